//! The `arena` command.

use crate::config::Config;
use crate::failure::Failure;
use crate::output;
use indicatif::{ProgressBar, ProgressStyle};
use tickwire_arena::Arena;
use tickwire_core::Game;

/// Virtual seconds between two updates of the progress bar.
const STRIDE: f64 = 0.25;

pub fn run(game: Game, config: &Config, bots: usize, seconds: f64, json: bool) -> Result<(), Failure> {
    let link = &config.loopback;
    if !json {
        let (loss, doubled) = (link.loss_ppm as f64 / 1e4, link.duplicate_ppm as f64 / 1e4);
        eprintln!(
            "link: {} ms one way, {} ms of jitter, {loss}% lost, {doubled}% doubled",
            link.latency_ms, link.jitter_ms
        );
    }
    let mut playing = Arena::new(game).bots(bots).link(link.clone()).start()?;
    // It draws on standard error, and only if that is a terminal.
    let style =
        ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left").expect("the template is valid");
    let progress = ProgressBar::new((seconds / STRIDE).ceil() as u64).with_style(style);
    for stride in progress.wrap_iter(0..progress.length().unwrap_or(0)) {
        playing.advance(STRIDE.min(seconds - stride as f64 * STRIDE));
    }
    let report = playing.finish();
    progress.finish_and_clear();
    output::print(&report, json)?;
    if report.converged {
        Ok(())
    } else {
        Err(Failure::Run("the bots did not converge on the server's state".into()))
    }
}
