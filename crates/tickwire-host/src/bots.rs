//! The `bots` command: real clients against a real server.

use crate::arguments::Bots;
use crate::config::Config;
use crate::failure::Failure;
use crate::output;
use serde_json::{Value, json};
use std::time::{Duration, Instant};
use std::{fmt, thread};
use tickwire_arena::{BotReport, Brain, Shots, SteadyRates, bot_report, figures_of, total_of};
use tickwire_core::auditing::{Deliveries, ShotLog};
use tickwire_core::bots::{Subscribing, Subscription};
use tickwire_core::scripting::Scripted;
use tickwire_core::{Client, Game, Random, Reason, Status, Traffic};
use tickwire_net::Connector;

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// Between two bots' handshakes, each of which takes a server about 2 ms.
const JOIN_GAP: Duration = Duration::from_millis(4);
/// Past this many bots they share sockets, to stay within the usual limit on open files.
const MOST_SOCKETS: usize = 256;

struct Runner {
    client: Client,
    brain: Brain,
    was_admitted: bool,
    rates: SteadyRates,
    shots: Shots,
}

impl Runner {
    fn frame(&mut self, now: Duration) {
        let client = &mut self.client;
        client.update(now);
        self.was_admitted |= client.id().is_some();
        let buffer = || {
            let heard = client.server_time()?.saturating_sub(client.round_trip()? / 2);
            Some(
                (heard.as_secs_f64()
                    - tickwire_core::auditing::live_moment(client)?.ticks() / client.tick_rate()? as f64)
                    * 1e3,
            )
        };
        self.rates.note(now.as_secs_f64(), client, buffer());
        output::log_rollbacks(client);
        for note in client.take_shots() {
            self.shots.total += 1;
            self.shots.fired += 1;
            self.shots.seen_hits += u64::from(note.outcome.hit.is_some());
        }
        self.brain.play(client, now);
    }

    fn ending(&self) -> Option<&Reason> {
        if let Status::Disconnected(reason) = self.client.status() { Some(reason) } else { None }
    }

    fn report(&self, bot: usize, is_watching: bool) -> BotReport {
        let mut stats = self.client.stats();
        if !is_watching {
            // It predicts without the rest of the world, so its rollbacks say nothing of the game.
            stats.checks = 0;
            stats.rollbacks = 0;
        }
        let mut traffic = Traffic::default();
        traffic.inputs_late = stats.inputs_late;
        let deliveries = Deliveries {
            effects_predicted: stats.effects_predicted,
            effects_cancelled: stats.effects_cancelled,
            shadows_spawned: stats.shadows_spawned,
            shadows_matched: stats.shadows_matched,
            shadows_expired: stats.shadows_expired,
            ..Deliveries::default()
        };
        let figures =
            figures_of((&stats, &traffic), (&stats, &traffic), &self.rates, self.shots.clone(), deliveries);
        bot_report(bot, &self.client, None, figures)
    }
}

/// A server or a match that says that it is over drops nobody.
fn is_trouble(reason: &Reason) -> bool {
    !matches!(reason, Reason::Closing | Reason::MatchEnded(_))
}

pub fn run(
    game: &Game,
    config: &Config,
    Bots { common, connect, wanted, crowd }: Bots,
) -> Result<(), Failure> {
    let (count, seconds) = (usize::from(crowd.bots), crowd.seconds);
    let watching = match (config.bots.watching as usize, count) {
        (0, ..=64) => count,
        (0, _) => 16,
        (chosen, _) => chosen.min(count),
    };
    let is_stopping = crate::signals::watch()?;
    let mut connector =
        Connector::new(config.trust()?)?.timeout(Duration::from_millis(config.limits.handshake_ms));
    let (start, mut runners, mut frame) = (Instant::now(), Vec::<Runner>::new(), Duration::ZERO);
    let mut frames = 0;
    let token = config.token.as_deref().unwrap_or_default().as_bytes();
    // A run lasts until every handshake has an outcome, so that a silent server is named as such.
    let is_on = |runners: &[Runner]| {
        let mut live =
            runners.iter().filter(|runner| runner.ending().is_none_or(|it| *it == Reason::Restarting));
        runners.len() < count
            || live.any(|runner| !runner.was_admitted || start.elapsed().as_secs_f64() < seconds)
    };
    while is_on(&runners) && !is_stopping() {
        while runners.len() < count && JOIN_GAP * runners.len() as u32 <= start.elapsed() {
            let (number, mut link, mut client) = (runners.len(), config.quic.clone(), Client::new(game)?);
            if number >= watching {
                client.subscribe(Subscription::OwnEntities);
            }
            if number.is_multiple_of(count.div_ceil(MOST_SOCKETS)) {
                link.seed = Random::new(link.seed, number as u64).range(0..=u64::MAX);
                connector = connector.over(link);
            }
            client.join(connector.connect(&connect), token, &wanted.request(number));
            let (brain, (was_admitted, rates, shots)) =
                (Brain::new(game, Random::new(config.quic.seed, number as u64)), Default::default());
            runners.push(Runner { client, brain, was_admitted, rates, shots });
        }
        for (number, runner) in
            runners.iter_mut().enumerate().filter(|it| it.1.ending() == Some(&Reason::Restarting))
        {
            runner.client.join(connector.connect(&connect), token, &wanted.request(number));
        }
        frames += 1;
        let due = runners
            .iter_mut()
            .enumerate()
            .filter(|(number, _)| *number < watching || (number + frames) % 2 == 0);
        due.for_each(|(_, runner)| runner.frame(start.elapsed()));
        frame = start.elapsed().max(frame + FRAME);
        thread::sleep(frame.saturating_sub(start.elapsed()));
    }

    let trouble = runners.iter().filter_map(Runner::ending).find(|reason| is_trouble(reason)).cloned();
    let is_dropped = |runner: &&Runner| runner.was_admitted && runner.ending().is_some_and(is_trouble);
    let report = Report {
        game: runners.first().map_or(game.name(), |runner| runner.client.game_name()).into(),
        script_errors: runners.iter().map(|runner| runner.client.script_errors()).sum(),
        seconds: start.elapsed().as_secs_f64(),
        admitted: runners.iter().filter(|runner| runner.was_admitted).count(),
        watching,
        dropped: runners.iter().filter(is_dropped).count(),
        per_bot: runners.iter().enumerate().map(|(bot, runner)| runner.report(bot, bot < watching)).collect(),
    };
    runners.iter_mut().for_each(|runner| runner.client.disconnect());
    tickwire_net::flush(Duration::from_secs(2));
    output::print(&report, common.json)?;
    if report.admitted == count && report.dropped == 0 {
        let failing = runners.iter().find(|runner| runner.client.script_errors() > 0);
        return failing.map_or(Ok(()), |runner| Err(Failure::Run(runner.client.mistakes().join("; "))));
    }
    let cause = trouble
        .map_or("the run was cut short".into(), |reason| reason.to_string().replace(char::is_control, " "));
    Err(Failure::Run(format!(
        "{} of {count} bots were admitted, and {} dropped: {cause}",
        report.admitted, report.dropped
    )))
}

struct Report {
    game: String,
    seconds: f64,
    admitted: usize,
    dropped: usize,
    watching: usize,
    script_errors: u64,
    per_bot: Vec<BotReport>,
}

/// Blanks the figures that take both sides to know.
fn client_side(mut figures: Value) -> Value {
    let unknown = [
        "effects/duplicated",
        "effects/lost",
        "messages/duplicated",
        "shots/confirmed",
        "shots/agreed",
        "shots/mispredicted",
        "claims/made",
        "claims/rejected",
    ];
    unknown.iter().for_each(|key| _ = figures.pointer_mut(&format!("/{key}")).map(Value::take));
    figures
}

impl serde::Serialize for Report {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut report = client_side(json!(total_of(&self.per_bot)));
        (report["game"], report["seconds"]) = (json!(self.game), json!(self.seconds));
        report["bots"] =
            json!({ "admitted": self.admitted, "dropped": self.dropped, "watching": self.watching });
        report["script"] = json!({ "errors": self.script_errors });
        report["per_bot"] = self.per_bot.iter().map(|bot| client_side(json!(bot))).collect();
        report.serialize(serializer)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { game, seconds, admitted, dropped, watching, per_bot, .. } = self;
        let mut figures = total_of(per_bot);
        writeln!(
            f,
            "{game}, {} bots for {seconds:.1} s: {admitted} admitted, {dropped} dropped\n",
            per_bot.len()
        )?;
        if *watching < per_bot.len() {
            writeln!(
                f,
                "  the first {watching} read the whole world, and the rest only their own entities (`bots.watching`)"
            )?;
        }
        // These rows compare the two sides, and only one is here.
        (figures.effects, figures.messages, figures.shots) = Default::default();
        write!(f, "{figures}")?;
        tickwire_arena::write_bots(f, per_bot)
    }
}
