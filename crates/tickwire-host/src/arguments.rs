//! The command line.

use crate::failure::Failure;
use clap::{Args, Parser, Subcommand, ValueEnum};
use std::path::PathBuf;
use tickwire_core::MatchRequest;

/// Runs a Tickwire game.
#[derive(Parser)]
#[command(name = "tickwire", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Args, Clone)]
pub struct Common {
    #[cfg_attr(
        feature = "luau",
        doc = "Which game: a Luau game's folder or file, or one of this program's by name. `serve` takes several"
    )]
    #[cfg_attr(not(feature = "luau"), doc = "Which game, in a program that has several")]
    #[arg(long, value_name = "GAME")]
    pub game: Vec<String>,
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

impl Common {
    pub fn only_game(&self) -> Result<Option<&str>, Failure> {
        if self.game.len() > 1 {
            return Err(Failure::Usage("only `serve` takes `--game` more than once".into()));
        }
        Ok(self.game.first().map(String::as_str))
    }
}

/// With none of these, it is a quick match.
#[derive(Args)]
pub struct WantedMatch {
    /// Join the match that has this code
    #[arg(long = "match", value_name = "CODE", requires = "connect")]
    code: Option<String>,
    /// Choose one of the game's options for a quick match; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = option, requires = "connect")]
    option: Vec<(String, String)>,
    /// Present this ticket. Each lets one player in, so give one for each bot
    #[arg(long, value_name = "JWT", requires = "connect")]
    ticket: Vec<String>,
}

impl WantedMatch {
    pub fn request(&self, player: usize) -> MatchRequest {
        let mut request = self.code.as_ref().map_or_else(MatchRequest::quick, MatchRequest::code);
        for (name, value) in &self.option {
            request = request.option(name, value);
        }
        match self.ticket.get(player).or(self.ticket.last()) {
            Some(ticket) => request.ticket(ticket),
            None => request,
        }
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Play a server against bots over a simulated network, in virtual time
    Arena(Arena),
    /// Run a dedicated server over QUIC
    Serve(Serve),
    /// Play in a window: alone with bots, or on a server
    #[cfg(feature = "window")]
    Play(Play),
    /// Play bots against a server
    Bots(Bots),
    /// Run a recorded match again, and check that its world comes out the same
    Replay(Replay),
    /// Look through a recorded match in a browser
    Watch(Watch),
    /// Print a recording's components: a row for each entity and send
    Export(Export),
    /// Print a game's types, for a client in another language
    Types(Types),
    /// Run a Luau game's own tests, in the arena
    #[cfg(feature = "luau")]
    Test(Test),
}

#[derive(Args)]
pub struct Crowd {
    /// How many bots
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    pub bots: u16,
    /// Seconds to play
    #[arg(long, default_value_t = 10.0, value_parser = seconds)]
    pub seconds: f64,
}

#[derive(Args)]
pub struct Arena {
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub crowd: Crowd,
    /// Say why each rollback happened, and where bytes and time went
    #[arg(long)]
    pub explain: bool,
    /// Write that explanation as a web page too
    #[arg(long, value_name = "FILE.html")]
    pub report: Option<PathBuf>,
    /// Run predicted systems twice a tick, and fail if one does not repeat itself
    #[arg(long)]
    pub check_determinism: bool,
    /// Record the match, for `replay`
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

#[derive(Args)]
pub struct Serve {
    #[command(flatten)]
    pub common: Common,
    /// Where to listen; [::]:4000 opens it to everyone, over IPv4 and IPv6
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:4000", value_parser = address)]
    pub listen: String,
    /// Let browsers in, and serve the page in this folder if one is given
    #[arg(long, value_name = "FOLDER")]
    pub web: Option<Option<PathBuf>>,
    /// Stop after this long
    #[arg(long, value_parser = seconds)]
    pub seconds: Option<f64>,
    /// Record the match, for `replay`. With many matches, this is a folder for their files
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Run a Luau game's rules as they are saved, keeping the world
    #[arg(long, hide = cfg!(not(feature = "luau")))]
    pub watch: bool,
}

#[cfg(feature = "window")]
#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    pub common: Common,
    /// The server's host and port
    #[arg(long, value_name = "ADDR", value_parser = address)]
    pub connect: Option<String>,
    #[command(flatten)]
    pub wanted: WantedMatch,
    /// How many bots, when playing alone
    #[arg(long, default_value_t = 3, conflicts_with = "connect")]
    pub bots: u8,
    /// Run a Luau game's rules as they are saved, keeping the world
    #[arg(long, hide = cfg!(not(feature = "luau")), conflicts_with = "connect")]
    pub watch: bool,
}

#[derive(Args)]
pub struct Bots {
    #[command(flatten)]
    pub common: Common,
    /// The server's host and port
    #[arg(long, value_name = "ADDR", value_parser = address)]
    pub connect: String,
    #[command(flatten)]
    pub wanted: WantedMatch,
    #[command(flatten)]
    pub crowd: Crowd,
}

#[derive(Args)]
pub struct Replay {
    #[command(flatten)]
    pub common: Common,
    /// What `--record` wrote
    pub file: PathBuf,
    /// If the file is damaged, replay the ticks before the damage
    #[arg(long)]
    pub until_damage: bool,
}

#[derive(Args)]
pub struct Recorded {
    /// What `--record` wrote
    pub file: PathBuf,
    /// If the file is damaged, take the states before the damage
    #[arg(long)]
    pub until_damage: bool,
}

#[derive(Args)]
pub struct Watch {
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub recorded: Recorded,
    /// Where to serve the page. Anyone who can reach it sees all of the recording
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:4000", value_parser = address)]
    pub listen: String,
    /// The game's page, which a Rust game needs
    #[arg(long, value_name = "FOLDER")]
    pub web: Option<PathBuf>,
}

#[derive(Args)]
pub struct Export {
    #[command(flatten)]
    pub recorded: Recorded,
    /// Only this component; may be repeated
    #[arg(long, value_name = "NAME")]
    pub component: Vec<String>,
    /// A JSON object on each line, or a table
    #[arg(long, default_value = "jsonl")]
    pub format: ExportFormat,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ExportFormat {
    Jsonl,
    Csv,
}

#[derive(Args)]
pub struct Types {
    /// Which game
    #[arg(long, value_name = "GAME")]
    pub game: Option<String>,
    /// Which language
    #[arg(long)]
    pub language: Language,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Language {
    C,
    Csharp,
    Luau,
    Typescript,
}

#[cfg(feature = "luau")]
#[derive(Args)]
pub struct Test {
    #[command(flatten)]
    pub common: Common,
    /// Run only the tests whose names have this in them
    #[arg(default_value = "", hide_default_value = true)]
    pub filter: String,
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds| *seconds > 0.0 && *seconds <= 1e7)
        .ok_or("give a number above 0, up to 10000000")
}

fn option(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(name, value)| (name.into(), value.into()))
        .ok_or("give a name and a value, as in mode=duel")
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
