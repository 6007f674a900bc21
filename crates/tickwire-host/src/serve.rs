//! The `serve` command.

use crate::StockPage;
use crate::admission::Admission;
use crate::agones::Agones;
use crate::arguments::Serve;
use crate::config::Config;
use crate::failure::Failure;
use crate::files;
use crate::monitor::Monitor;
use crate::output;
use crate::scripts::Watcher;
use crate::summary::Summary;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fs, thread};
use tickwire_arena::Timings;
use tickwire_core::scripting::{Scripted, Side};
use tickwire_core::{Game, Server};
use tickwire_net::{Certificate, Fingerprint, Listener};

const USUAL_FINGERPRINT_FILE: &str = "tickwire.fingerprint";

pub fn run(
    game: &Game,
    config: &Config,
    arguments: Serve,
    stock_page: StockPage,
    watcher: Option<Watcher>,
) -> Result<(), Failure> {
    let Serve { common, listen, web, seconds, record, .. } = arguments;
    let is_stopping = crate::signals::watch()?;
    let mut server = Server::new(game, tickwire_net::entropy())?;
    let mut options = config.listen_options()?;
    check_files(config, common.config.as_deref(), &options.certificate, record.as_deref())?;
    let source = game.script().map(|script| watcher.is_none().then(|| script.source(Side::Client)));
    let built_in = source.map(stock_page).unwrap_or_default();
    if web.is_some() || !built_in.is_empty() {
        options.web.insert(config.web_options(game, web.flatten())?).built_in = built_in;
    }
    let web = options.web.clone();
    let scheme = options
        .web
        .as_ref()
        .map(|_| if matches!(options.certificate, Certificate::Files { .. }) { "https" } else { "http" });
    let mut listener = Listener::bind(&listen, options)?;
    let mut fingerprint = listener.fingerprint();
    let monitor = Arc::new(Monitor::new(fingerprint));
    config.metrics_listen.iter().try_for_each(|address| monitor.serve(address))?;
    publish(config, fingerprint)?;
    let mut recorder = crate::replay::record(&mut server, record.as_deref())?;
    let agones = Agones::start(&monitor)?;
    announce(game, &listener);
    scheme.into_iter().for_each(|scheme| tracing::info!("browsers go to {scheme}://{}/", listener.address()));

    let start = Instant::now();
    let mut match_start = start;
    let mut tick_times = Timings::default();
    let mut admission = Admission::new(&config.core);
    let mut last_occupied = None;
    // Servers that have been replaced, and are still telling their players so.
    let mut ended = Vec::new();
    while !is_stopping() && seconds.is_none_or(|seconds| start.elapsed().as_secs_f64() < seconds) {
        if let Some(Ok(game)) = watcher.as_ref().and_then(Watcher::poll)
            && must_restart(&mut server, &game)
            && let Ok(next) =
                Server::new(&game, tickwire_net::entropy()).inspect_err(|error| tracing::error!("{error}"))
        {
            crate::replay::finish(recorder, &mut server)?;
            server.close_to_restart();
            ended.push(std::mem::replace(&mut server, next));
            match_start = Instant::now();
            tick_times = Timings::default();
            recorder = crate::replay::record(&mut server, record.as_deref())?;
            web.iter().try_for_each(|web| web.set_game(&game))?;
        }
        let began = start.elapsed();
        let before = server.stats();
        ended.retain_mut(|server: &mut Server| {
            server.set_paused(true);
            server.update(began);
            server.has_connections()
        });
        admission.feed(began, &mut listener, &mut server);
        let next = server.update(began);
        let (took, stats) = (start.elapsed() - began, server.stats());
        (before.ticks..stats.ticks)
            .for_each(|_| tick_times.record(took / (stats.ticks - before.ticks) as u32));
        admission.note_update(began + took, took, &listener, &server);
        monitor.update(&server, &listener, &tick_times, admission.is_admitting());
        if std::mem::replace(&mut fingerprint, listener.fingerprint()) != fingerprint {
            publish(config, fingerprint).unwrap_or_else(|error| tracing::error!("{error}"));
        }
        last_occupied = if server.players().len() > 0 { Some(began) } else { last_occupied };
        // A match that nobody turns up to ends too.
        last_occupied = last_occupied.or(agones.as_ref().is_some_and(Agones::is_allocated).then_some(began));
        let patience = Duration::from_millis(config.serve.stop_when_empty_ms);
        if !patience.is_zero() && last_occupied.is_some_and(|last| began - last > patience) {
            break;
        }
        thread::sleep(next.saturating_sub(start.elapsed()));
    }

    tracing::info!(players = server.players().len(), "stopping");
    let summary = Summary::of(&server, &listener, &tick_times, match_start.elapsed());
    let recorded = crate::replay::finish(recorder, &mut server);
    let deadline = Instant::now() + Duration::from_millis(config.serve.drain_ms);
    admission.close(&mut server);
    server.close();
    server.set_paused(true);
    monitor.close();
    while server.has_connections() && Instant::now() < deadline {
        listener.feed(&mut server);
        thread::sleep(server.update(start.elapsed()).saturating_sub(start.elapsed()));
    }
    tickwire_net::flush(deadline.saturating_duration_since(Instant::now()));
    agones.into_iter().for_each(Agones::shut_down);
    output::print(&summary, common.json).and(recorded)
}

/// Has the server take new rules, unless they cannot take over its world.
pub fn must_restart(server: &mut Server, game: &Game) -> bool {
    let reloaded = server.reload(game);
    match reloaded {
        Ok(tick) => tracing::info!(from_tick = tick.0, "reloaded the rules, and kept the world"),
        Err(_) => tracing::warn!("the game's schema or settings changed, so the match restarts"),
    }
    reloaded.is_err()
}

fn check_files(
    config: &Config,
    settings: Option<&Path>,
    certificate: &Certificate,
    record: Option<&Path>,
) -> Result<(), Failure> {
    let mut inputs = vec![("--config", settings)];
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

fn announce(game: &Game, listener: &Listener) {
    let address = listener.address();
    tracing::info!(game = game.name(), %address, "listening");
    if address.ip().is_loopback() {
        tracing::info!(
            "only this machine can connect; to open it, pass --listen [::]:{0} and allow UDP port {0}",
            address.port()
        );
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
