//! The `serve` command. This thread runs the router, and a `pool` of others its matches.

mod admin;
mod admission;
mod agones;
mod figures;
mod monitor;
mod pool;
mod summary;
mod tickets;

use crate::arguments::Serve;
use crate::config::{Config, cores, read_secret};
use crate::failure::Failure;
use crate::scripts::Watcher;
use crate::{StockPage, files, output, signals};
use admission::Admission;
use agones::Agones;
use figures::Figures;
use monitor::Monitor;
use pool::{Job, Pool, Recordings};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{fs, thread};
use summary::Summary;
use tickwire_core::hosting::Hosting;
use tickwire_core::inspecting::allow_inspection;
use tickwire_core::scripting::{Scripted, Side};
use tickwire_core::{Game, Router, Server};
use tickwire_net::{Certificate, Fingerprint, ListenOptions, Listener, WebOptions};

const USUAL_FINGERPRINT_FILE: &str = "tickwire.fingerprint";
/// Between two rounds of the router.
const PERIOD: Duration = Duration::from_millis(10);
/// How long a stopping server waits for its matches' last ticks and recordings.
const LAST_TICKS: Duration = Duration::from_secs(10);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A game, and what watches its folder.
pub type ServedGame = (Game, Option<Watcher>);

/// All that runs while a server does.
struct Service {
    router: Arc<Mutex<Router>>,
    pool: Arc<Pool>,
    listener: Listener,
    admission: Admission,
    monitor: Arc<Monitor>,
    recordings: Recordings,
    start: Instant,
}

impl Service {
    fn route(&mut self) {
        let now = self.start.elapsed();
        let mut router = lock(&self.router);
        self.admission.feed(now, &mut self.listener, &mut router);
        self.pool
            .add(router.route_only(now).into_iter().map(|hosted| Job::new(hosted, self.recordings.clone())));
        let state = self.pool.state();
        let playing = Figures::sum(state.totals.by_game.values()).connected;
        self.admission.note_load(now, state.totals.busy, &self.listener, playing as usize);
        self.monitor.update(&router, &state, &self.listener, self.admission.is_admitting());
    }

    /// Tells the players, and waits for that to reach them.
    fn close(&mut self, patience: Duration) {
        let began = Instant::now();
        lock(&self.router).close();
        self.admission.close();
        loop {
            self.route();
            let has_matches = !self.pool.state().is_empty() && began.elapsed() < LAST_TICKS;
            if !has_matches && (lock(&self.router).is_finished() || began.elapsed() >= patience) {
                break;
            }
            thread::sleep(PERIOD);
        }
        tickwire_net::flush(patience.saturating_sub(began.elapsed()));
    }
}

pub fn run(
    games: Vec<ServedGame>,
    config: &Config,
    arguments: Serve,
    stock_page: StockPage,
) -> Result<(), Failure> {
    let Serve { common, listen, web, seconds, record, .. } = arguments;
    let is_stopping = signals::watch()?;
    let is_told_to_drain = signals::watch_drain()?;
    let has_one_match = config.core.matches.max == 1;
    let secret_file = config.inspector_secret_file.as_deref();
    let inspector_secret = secret_file.map(|path| read_secret("inspector.secret_file", path)).transpose()?;
    let inspectable = |game: Game| inspector_secret.iter().cloned().fold(game, allow_inspection);
    let mut router =
        Router::new(games.iter().map(|(game, _)| inspectable(game.clone())), tickwire_net::entropy())?;
    tickets::set_up(&mut router, config)?;
    // A mistake in how a game starts would otherwise fail each of its matches, and only once players came.
    for (game, _) in games.iter().filter(|_| !has_one_match) {
        Server::new(game, [0; 32])?;
    }
    let options = listen_options(&games, config, web, stock_page)?;
    check_files(config, common.config.as_deref(), &options.certificate, record.as_deref())?;
    let web = options.web.clone();
    let has_tls = matches!(options.certificate, Certificate::Files { .. });
    let listener = Listener::bind(&listen, options)?;
    let mut fingerprint = listener.fingerprint();
    let monitor = Arc::new(Monitor::new(fingerprint, !has_one_match));
    config.metrics_listen.iter().try_for_each(|address| monitor.serve(address))?;
    publish(config, fingerprint)?;
    let router = Arc::new(Mutex::new(router));
    admin::start(&router, config)?;
    let recordings = recordings(record, has_one_match)?;
    let mut first: Vec<_> = lock(&router)
        .route_only(Duration::ZERO)
        .into_iter()
        .map(|it| Job::new(it, recordings.clone()))
        .collect();
    first.iter_mut().try_for_each(Job::start)?;
    let agones = Agones::start(&monitor, (!has_one_match).then(|| Arc::clone(&router)))?;
    announce(&games[0].0, &listener, web.as_ref().map(|_| if has_tls { "https" } else { "http" }));

    let start = Instant::now();
    let threads = if config.serve.threads == 0 { cores() } else { config.serve.threads as usize };
    let pool = Pool::start(
        threads.min(config.core.matches.max as usize),
        games.iter().map(|it| it.0.name()),
        start,
    )?;
    pool.add(first);
    let mut service = Service {
        router,
        pool,
        listener,
        admission: Admission::new(&config.core),
        monitor,
        recordings,
        start,
    };
    let mut last_occupied = None;
    while !is_stopping() && seconds.is_none_or(|seconds| start.elapsed().as_secs_f64() < seconds) {
        reload(&games, inspectable, &mut lock(&service.router), web.as_ref())?;
        service.route();
        if std::mem::replace(&mut fingerprint, service.listener.fingerprint()) != fingerprint {
            publish(config, fingerprint).unwrap_or_else(|error| tracing::error!("{error}"));
        }
        let mut router = lock(&service.router);
        if is_told_to_drain() && !router.is_draining() {
            tracing::info!("draining");
            router.drain();
        }
        let running = Figures::sum(service.pool.state().totals.by_game.values());
        let expects_players = agones.as_ref().is_some_and(Agones::has_reservation);
        if running.players > 0
            || expects_players
            || !has_one_match && (running.matches > 0 || router.visitors() > 0)
        {
            last_occupied = Some(Instant::now());
        }
        // A match that nobody turns up to ends too.
        last_occupied =
            last_occupied.or(agones.as_ref().is_some_and(Agones::is_allocated).then(Instant::now));
        let patience = Duration::from_millis(config.serve.stop_when_empty_ms);
        let is_deserted = !patience.is_zero() && last_occupied.is_some_and(|last| last.elapsed() > patience);
        if is_deserted || router.is_finished() || has_one_match && router.stats().failed > 0 {
            break;
        }
        drop(router);
        thread::sleep(PERIOD);
    }

    let ran = start.elapsed();
    tracing::info!(players = service.monitor.read().total.players, "stopping");
    service.close(Duration::from_millis(config.serve.drain_ms));
    agones.into_iter().for_each(Agones::shut_down);
    let router_stats = lock(&service.router).stats();
    let totals = &mut service.pool.state().totals;
    if has_one_match && totals.has_panicked {
        // The panic was the program's, and has been printed.
        std::panic::resume_unwind(Box::new(()));
    }
    output::print(&Summary::of(totals, router_stats, &service.listener, ran), common.json)?;
    if has_one_match && router_stats.failed > 0 {
        return Err(Failure::Run("the match could not start again".into()));
    }
    totals.failure.take().map_or(Ok(()), Err)
}

fn listen_options(
    games: &[ServedGame],
    config: &Config,
    web: Option<Option<PathBuf>>,
    stock_page: StockPage,
) -> Result<ListenOptions, Failure> {
    let mut options = config.listen_options()?;
    let sources: Vec<_> =
        games.iter().filter_map(|(game, _)| Some(game.script()?.source(Side::Client))).collect();
    let may_change = games.iter().any(|(_, watcher)| watcher.is_some());
    let built_in =
        if sources.is_empty() { Vec::new() } else { stock_page((!may_change).then_some(&sources.concat())) };
    if web.is_some() || !built_in.is_empty() {
        options.web.insert(config.web_options(&games[0].0, web.flatten())?).built_in = built_in;
    }
    Ok(options)
}

fn recordings(path: Option<PathBuf>, has_one_match: bool) -> Result<Recordings, Failure> {
    let Some(path) = path else { return Ok(Recordings::None) };
    if has_one_match {
        return Ok(Recordings::File(path));
    }
    fs::create_dir_all(&path).map_err(|error| {
        Failure::Usage(format!(
            "with many matches `--record` names a folder, and {} cannot be one: {error}",
            path.display()
        ))
    })?;
    Ok(Recordings::Folder(path))
}

/// Takes the rules of each game that has been saved.
fn reload(
    games: &[ServedGame],
    inspectable: impl Fn(Game) -> Game,
    router: &mut Router,
    web: Option<&WebOptions>,
) -> Result<(), Failure> {
    for (place, (_, watcher)) in games.iter().enumerate() {
        if let Some(Ok(game)) = watcher.as_ref().and_then(Watcher::poll) {
            web.filter(|_| place == 0).map(|web| web.set_game(&game)).transpose()?;
            router.reload(place, inspectable(game))?;
        }
    }
    Ok(())
}

fn check_files(
    config: &Config,
    settings: Option<&Path>,
    certificate: &Certificate,
    record: Option<&Path>,
) -> Result<(), Failure> {
    let mut inputs = vec![
        ("--config", settings),
        ("tickets.secret_file", config.ticket_secret_file.as_deref().map(Path::new)),
        ("admin.secret_file", config.admin_secret_file.as_deref().map(Path::new)),
        ("inspector.secret_file", config.inspector_secret_file.as_deref().map(Path::new)),
    ];
    if let Certificate::Files { chain, key } = certificate {
        inputs.push(("network.quic.certificate_file", Some(chain)));
        inputs.push(("network.quic.key_file", Some(key)));
    }
    let fingerprint = Path::new(config.fingerprint_file.as_deref().unwrap_or(USUAL_FINGERPRINT_FILE));
    files::check_distinct(
        &inputs,
        &[("network.quic.fingerprint_file", Some(fingerprint)), ("--record", record)],
    )
}

/// `scheme` is that of its page, if it has one.
fn announce(game: &Game, listener: &Listener, scheme: Option<&str>) {
    let address = listener.address();
    tracing::info!(game = game.name(), %address, "listening");
    if address.ip().is_loopback() {
        tracing::info!(
            "only this machine can connect; to open it, pass --listen [::]:{0} and allow UDP port {0}",
            address.port()
        );
    }
    if let Some(scheme) = scheme {
        tracing::info!("browsers go to {scheme}://{address}/");
    }
}

/// Logs the fingerprint and writes it out, in one move so that no client reads half of it.
fn publish(config: &Config, fingerprint: Fingerprint) -> Result<(), Failure> {
    let path = config.fingerprint_file.as_deref().unwrap_or(USUAL_FINGERPRINT_FILE);
    let draft = format!("{path}.{}.new", std::process::id());
    let written = match fs::symlink_metadata(path) {
        // Moving a file there would replace the link or the device.
        Ok(found) if !found.is_file() => fs::write(path, format!("{fingerprint}\n")),
        _ => fs::write(&draft, format!("{fingerprint}\n")).and_then(|()| fs::rename(&draft, path)),
    };
    tracing::info!(%fingerprint, file = written.is_ok().then_some(path), "clients pin this with network.quic.pin_file or network.quic.pin");
    let Err(error) = written else { return Ok(()) };
    _ = fs::remove_file(draft);
    let problem =
        format!("cannot write the fingerprint to {path:?} (`network.quic.fingerprint_file`): {error}");
    if config.fingerprint_file.is_some() {
        return Err(Failure::Usage(problem));
    }
    tracing::warn!("{problem}");
    Ok(())
}
