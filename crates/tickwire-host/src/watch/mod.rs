//! The `watch` command. A page joins a server whose world is the recording's, and steers it over HTTP.

mod playhead;

use crate::arguments::Watch;
use crate::config::Config;
use crate::failure::Failure;
use crate::{StockPage, replay, signals};
use playhead::Playhead;
use serde_json::json;
use std::fs::File;
use std::io::BufReader;
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};
use tickwire_core::Game;
use tickwire_core::scripting::{Scripted, Side};
use tickwire_net::{Listener, WatchRoutes};
use tickwire_replay::Recording;

/// Orders that may wait for a tick. Later ones are refused.
const MOST_ORDERS: usize = 16;

pub fn run(
    game: &Game,
    recording: Recording<BufReader<File>>,
    config: &Config,
    arguments: Watch,
    stock_page: StockPage,
) -> Result<(), Failure> {
    let is_stopping = signals::watch()?;
    let tick_rate = recording.settings().world.tick_rate;
    let mut viewer = recording
        .watch(game)
        .map_err(|error| replay::unreadable_state("watch", &arguments.recorded.file, &error))?;
    let mut web = config.web_options(game, arguments.web)?;
    web.built_in =
        game.script().map(|script| stock_page(Some(script.source(Side::Client)))).unwrap_or_default();
    if web.built_in.is_empty() && web.folder.is_none() {
        return Err(Failure::Usage(
            "a Rust game is drawn by its own page: build it with `tickwire web`, and pass `--web FOLDER`"
                .into(),
        ));
    }
    for difference in viewer.differences() {
        tracing::warn!(?difference, "the game has changed since the recording");
    }

    let mut playhead = Playhead::at(viewer.tick());
    let timeline = json!({
        "first": viewer.ticks().start().0,
        "last": viewer.ticks().end().0,
        "tickRate": tick_rate,
        "marks": viewer.marks().map(|mark| json!({ "tick": mark.tick, "text": mark.to_string() })).collect::<Vec<_>>(),
    });
    let status = Arc::new(Mutex::new(playhead.status(&viewer)));
    let latest = Arc::clone(&status);
    let (sender, orders) = mpsc::sync_channel(MOST_ORDERS);
    web.watch = Some(WatchRoutes::new(move |path, order| match (path, order) {
        ("timeline", None) => Some(timeline.to_string()),
        ("status", None) => Some(latest.lock().unwrap_or_else(PoisonError::into_inner).to_string()),
        ("order", Some(order)) => {
            sender.try_send(serde_json::from_slice(order).ok()?).ok().map(|()| "{}".into())
        }
        _ => None,
    }));
    let mut options = config.listen_options()?;
    options.web = Some(web);
    let mut listener = Listener::bind(&arguments.listen, options)?;
    let address = listener.address();
    tracing::info!(game = game.name(), %address, "listening");
    tracing::info!("to watch, open http://{address}/");

    let mut due = Instant::now();
    let mut has_been_joined = false;
    while !is_stopping() {
        listener.feed(viewer.server());
        // So that nobody misses the start.
        has_been_joined |= viewer.server().players().len() > 0;
        if has_been_joined {
            playhead.run(&mut viewer, orders.try_iter().take(MOST_ORDERS));
            *status.lock().unwrap_or_else(PoisonError::into_inner) = playhead.status(&viewer);
        }
        viewer.server().tick();
        due = (due + Duration::from_secs(1) / tick_rate as u32).max(Instant::now());
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
    }
    viewer.server().close();
    tickwire_net::flush(Duration::from_millis(config.serve.drain_ms));
    Ok(())
}
