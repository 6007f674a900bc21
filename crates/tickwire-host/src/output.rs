//! Reports on standard output, and logs on standard error.

use crate::config::Config;
use crate::failure::Failure;
use serde::Serialize;
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

pub fn print(report: &(impl Serialize + Display), json: bool) -> Result<(), Failure> {
    let text = if json {
        serde_json::to_string(report).expect("reports are plain data") + "\n"
    } else {
        report.to_string()
    };
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::Run(format!("cannot print the report: {error}")))
        }
        _ => Ok(()),
    }
}

/// At `log.level = "debug"`, says what a client can tell of its last frame's rollbacks.
pub fn log_rollbacks(client: &mut tickwire_core::Client) {
    if tracing::enabled!(tracing::Level::DEBUG) {
        client.start_explaining();
        client.rollbacks().iter().for_each(|rollback| tracing::debug!("rollback at {rollback}"));
    }
}

/// A command whose point is its report is `quiet`: it logs only trouble, unless told otherwise.
pub fn start_logs(config: &Config, quiet: bool) {
    let chosen = config.log_level.as_deref().and_then(|level| level.parse().ok());
    let level = chosen.unwrap_or(LevelFilter::INFO);
    // What a script prints is shown even then.
    let filter = Targets::new().with_target("tickwire_luau", level);
    let filter = filter.with_default(chosen.unwrap_or(if quiet { LevelFilter::WARN } else { level }));
    let logs = tracing_subscriber::fmt().with_writer(io::stderr).with_max_level(level).with_target(false);
    // It would report a full disk or a closed pipe on that same standard error, and panic.
    let logs = logs.log_internal_errors(false);
    // A game that has set up logging of its own keeps it.
    _ = if config.log_format.as_deref() == Some("json") {
        logs.json().finish().with(filter).try_init()
    } else {
        logs.finish().with(filter).try_init()
    };
}
