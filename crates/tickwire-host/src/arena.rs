//! The `arena` command.

use crate::config::Config;
use crate::failure::Failure;
use crate::{arguments, files, output, page, replay};
use indicatif::{ProgressBar, ProgressStyle};
use std::io::Write;
use tickwire_arena::Arena;
use tickwire_core::Game;

/// Virtual seconds between two updates of the progress bar.
const STRIDE: f64 = 0.25;

/// With fewer, waking a thread for each tick costs more processor time than it is worth.
const BOTS_A_THREAD: u16 = 32;

pub fn run(game: Game, config: &Config, arguments: &arguments::Arena) -> Result<(), Failure> {
    files::check_distinct(
        &[("--config", arguments.common.config.as_deref())],
        &[("--record", arguments.record.as_deref()), ("--report", arguments.report.as_deref())],
    )?;
    let (link, links, seconds, json) =
        (&config.loopback, config.links()?, arguments.crowd.seconds, arguments.common.json);
    if !json && links.is_empty() {
        let (loss, doubled) = (link.loss_ppm as f64 / 1e4, link.duplicate_ppm as f64 / 1e4);
        eprintln!(
            "link: {} ms one way, {} ms of jitter, {loss}% lost, {doubled}% doubled",
            link.latency_ms, link.jitter_ms
        );
    }
    let mut arena = Arena::new(game).bots(arguments.crowd.bots.into()).link(link.clone()).links(links);
    let threads = match config.arena.threads {
        0 => std::thread::available_parallelism()
            .map_or(1, usize::from)
            .min(usize::from(arguments.crowd.bots / BOTS_A_THREAD)),
        chosen => chosen as usize,
    };
    arena = arena.threads(threads).hazards(|hazards| *hazards = config.hazards.clone());
    if arguments.explain || arguments.report.is_some() || tracing::enabled!(tracing::Level::DEBUG) {
        arena = arena.explain();
    }
    if arguments.check_determinism {
        arena = arena.check_determinism();
    }
    let mut playing = arena.start()?;
    // Before the match, so that a wrong path does not waste it.
    let page = arguments.report.as_deref().map(files::create_report).transpose()?;
    let recorder = replay::record(playing.server(), arguments.record.as_deref())?;
    // It draws on standard error, and only if that is a terminal.
    let style =
        ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left").expect("the template is valid");
    let progress = ProgressBar::new((seconds / STRIDE).ceil() as u64).with_style(style);
    for stride in progress.wrap_iter(0..progress.length().unwrap_or(0)) {
        playing.advance(STRIDE.min(seconds - stride as f64 * STRIDE));
    }
    let recorded = replay::finish(recorder, playing.server());
    let report = playing.finish();
    progress.finish_and_clear();
    output::print(&report, json)?;
    let written = page.map_or(Ok(()), |mut file| file.write_all(page::render(&report).as_bytes()));
    written.map_err(|error| Failure::Run(format!("cannot write the report: {error}"))).and(recorded)?;
    match report.determinism.and_then(|determinism| determinism.fault) {
        Some(fault) => Err(Failure::Run(fault.to_string())),
        None if !report.mistakes.is_empty() => Err(Failure::Run(report.mistakes.join("; "))),
        None if report.converged => Ok(()),
        None => Err(Failure::Run("the bots did not converge on the server's state".into())),
    }
}
