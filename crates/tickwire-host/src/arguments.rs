//! The command line.

use clap::{Args, Parser, Subcommand};
use std::path::PathBuf;

/// Runs a Tickwire game.
#[derive(Parser)]
#[command(name = "tickwire", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Args, Default)]
pub struct Common {
    /// Which game, in a program that has several
    #[arg(long, value_name = "NAME")]
    pub game: Option<String>,
    /// A TOML file of settings
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// One setting, over the file's; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Print one JSON object in place of the report
    #[arg(long)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play a server against bots over a simulated network, in virtual time
    Arena {
        #[command(flatten)]
        common: Common,
        /// How many bots
        #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u16).range(1..=10_000))]
        bots: u16,
        /// Virtual seconds to play
        #[arg(long, default_value_t = 10.0, value_parser = seconds)]
        seconds: f64,
    },
    /// Run a dedicated server over QUIC
    Serve {
        #[command(flatten)]
        common: Common,
        /// Where to listen; [::]:4000 opens it to everyone, over IPv4 and IPv6
        #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:4000", value_parser = address)]
        listen: String,
        /// Let browsers in, and serve the page in this folder if one is given
        #[arg(long, value_name = "FOLDER")]
        web: Option<Option<PathBuf>>,
        /// Stop after this long
        #[arg(long, value_parser = seconds)]
        seconds: Option<f64>,
    },
    /// Play in a window: alone with bots, or on a server
    #[cfg(feature = "window")]
    Play {
        #[command(flatten)]
        common: Common,
        /// The server's host and port
        #[arg(long, value_name = "ADDR", value_parser = address)]
        connect: Option<String>,
        /// How many bots, when playing alone
        #[arg(long, default_value_t = 3, conflicts_with = "connect")]
        bots: u8,
    },
    /// Play bots against a server
    Bots {
        #[command(flatten)]
        common: Common,
        /// The server's host and port
        #[arg(long, value_name = "ADDR", value_parser = address)]
        connect: String,
        /// How many bots
        #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u16).range(1..=10_000))]
        bots: u16,
        /// Seconds to play
        #[arg(long, default_value_t = 10.0, value_parser = seconds)]
        seconds: f64,
    },
}

impl Command {
    pub fn take_common(&mut self) -> Common {
        match self {
            Self::Arena { common, .. } | Self::Serve { common, .. } | Self::Bots { common, .. } => {
                std::mem::take(common)
            }
            #[cfg(feature = "window")]
            Self::Play { common, .. } => std::mem::take(common),
        }
    }
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds| *seconds > 0.0 && *seconds <= 1e7)
        .ok_or("give a number above 0, up to 10000000")
}

fn address(text: &str) -> Result<String, &'static str> {
    let is_sound =
        text.rsplit_once(':').is_some_and(|(host, port)| !host.is_empty() && port.parse::<u16>().is_ok());
    if is_sound {
        Ok(text.into())
    } else {
        Err("give a host and a port, as in 127.0.0.1:4000, [::1]:4000 or localhost:4000")
    }
}
