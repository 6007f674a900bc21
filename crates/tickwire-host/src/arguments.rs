//! The command line.

use clap::{Args, Parser, Subcommand};
use std::path::PathBuf;

/// Runs a Tickwire game.
#[derive(Parser)]
#[command(name = "tickwire", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Common {
    /// Which game, in a program that has several
    #[arg(long, global = true, value_name = "NAME")]
    pub game: Option<String>,
    /// A TOML file of settings
    #[arg(long, global = true, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// One setting, over the file's; may be repeated
    #[arg(long, global = true, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Print one JSON object in place of the report
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play a server against bots over a simulated network, in virtual time
    Arena {
        /// How many bots
        #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u16).range(1..=10_000))]
        bots: u16,
        /// Virtual seconds to play
        #[arg(long, default_value_t = 10.0, value_parser = seconds)]
        seconds: f64,
    },
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds| *seconds > 0.0 && *seconds <= 1e7)
        .ok_or("give a number above 0, up to 10000000")
}
