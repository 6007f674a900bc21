//! Settings from a TOML file and from `--set`.

use crate::failure::Failure;
use std::{error::Error, time::Duration};
use std::{
    fmt::Display,
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};
use tickwire_arena::Hazards;
use tickwire_core::setting_keys::{Entries, Entry, refusal, setting_entries};
use tickwire_core::{Game, Link, Settings, SettingsError};
use tickwire_net::{Certificate, Limits, ListenOptions, Trust, WebOptions};
use toml::{Table, Value};

const LARGEST_FILE: u64 = 1 << 20;
const SHORTEST_SECRET: usize = 32;
/// Text that may also be written as an array.
const LISTS: &[&str] = &["arena.links", "web.origins"];
const LEVELS: &[&str] = &["error", "warn", "info", "debug", "off"];

tickwire_core::section! {
    Serve {
        /// How long a stopping server has to tell its players.
        drain_ms: u64 = 3_000, 0..=5_000;
        /// How long it stays once its last player has gone, or 0 for ever.
        stop_when_empty_ms: u64 = 0, 0..=86_400_000;
        /// Threads that share the matches, or 0 for one a core.
        threads: u64 = 0, 0..=256;
    }
}

tickwire_core::section! {
    QuicThreads {
        /// Threads that share a server's connections, or 0 for one to every two cores.
        threads: u64 = 0, 0..=64;
    }
}

tickwire_core::section! {
    Tickets {
        /// Whether, once there is a secret, nobody joins without one.
        required: bool = true;
    }
}

tickwire_core::section! {
    Arena {
        /// Threads for the bots, or 0 for one a core, as far as each has 32 bots.
        threads: u64 = 0, 0..=256;
    }
}

tickwire_core::section! {
    Bots {
        /// How many bots read the world. The rest read only their own entities, at half the frame rate, which is the
        /// same work for a server. At 0 it is all of up to 64, and 16 of more.
        watching: u64 = 0, 0..=10_000;
    }
}

tickwire_core::section! {
    Renewal {
        /// How long a self-signed certificate lasts.
        certificate_seconds: u64 = 13 * 24 * 3_600, 1..=365 * 24 * 3_600;
    }
}

#[derive(Default)]
pub struct Config {
    pub core: Settings,
    pub loopback: Link,
    pub hazards: Hazards,
    links: Option<String>,
    pub quic: Link,
    pub limits: Limits,
    pub serve: Serve,
    pub bots: Bots,
    pub arena: Arena,
    pub tickets: Tickets,
    pub ticket_secret_file: Option<String>,
    pub ticket_audience: Option<String>,
    pub admin_secret_file: Option<String>,
    pub admin_listen: Option<String>,
    pub inspector_secret_file: Option<String>,
    quic_threads: QuicThreads,
    renewal: Renewal,
    loopback_preset: Option<String>,
    quic_preset: Option<String>,
    pub fingerprint_file: Option<String>,
    certificate_file: Option<String>,
    key_file: Option<String>,
    pin_file: Option<String>,
    pin: Option<String>,
    origins: Option<String>,
    pub token: Option<String>,
    pub metrics_listen: Option<String>,
    pub log_level: Option<String>,
    pub log_format: Option<String>,
}

/// A setting that is text: its key, its place, and its choices if it has fixed ones.
type TextEntry<'a> = (&'static str, &'a mut Option<String>, &'static [&'static str]);

impl Config {
    pub fn load(core: Settings, file: Option<&Path>, assignments: &[String]) -> Result<Self, Failure> {
        let in_file = |error: &dyn Display| {
            Failure::Usage(format!("{}: {error}", file.unwrap_or(Path::new("")).display()))
        };
        let table = file.map(read).transpose().map_err(|error| in_file(&error))?.unwrap_or_default();
        let mut config = Self { core, ..Self::default() };
        // It cannot be set to 0, so this shows afterwards whether the file or a `--set` has chosen one.
        let usual_state_rate = std::mem::take(&mut config.core.replication.state_rate);
        // A preset lies under the other settings wherever it is written, so they are applied twice.
        for _ in 0..2 {
            let link = |preset: &Option<String>| preset.as_deref().and_then(Link::preset).unwrap_or_default();
            (config.loopback, config.quic) = (link(&config.loopback_preset), link(&config.quic_preset));
            table
                .iter()
                .try_for_each(|(key, value)| config.set(key, value))
                .map_err(|error| in_file(&Failure::from(error)))?;
            for assignment in assignments {
                let malformed = || Failure::Usage(format!("`--set` takes KEY=VALUE, not {assignment:?}"));
                let (key, text) = assignment.split_once('=').ok_or_else(malformed)?;
                let (key, text) = (key.trim(), text.trim());
                // Text needs no quotes, even where it looks like a number.
                let is_text = config.entries().1.iter().any(|entry| entry.0 == key);
                let value =
                    text.parse().ok().filter(|value: &Value| value.is_str() || value.is_array() || !is_text);
                config.set(key, &value.unwrap_or_else(|| text.into()))?;
            }
        }
        if config.core.replication.state_rate == 0 {
            config.core.replication.state_rate = usual_state_rate.min(config.core.world.tick_rate);
        }
        config.core.check()?;
        Ok(config)
    }

    fn entries(&mut self) -> (Vec<Entry<'_>>, Vec<TextEntry<'_>>) {
        // QUIC finds its own datagram size.
        let quic = self
            .quic
            .entries("network.quic")
            .into_iter()
            .filter(|entry| !entry.key.ends_with("datagram_bytes"));
        let numbers = [
            setting_entries(&mut self.core),
            self.loopback.entries("network.loopback"),
            self.hazards.entries("arena"),
            self.arena.entries("arena"),
            quic.collect(),
            self.limits.entries("network.quic"),
            self.renewal.entries("network.quic"),
            self.quic_threads.entries("network.quic"),
            self.serve.entries("serve"),
            self.tickets.entries("tickets"),
            self.bots.entries("bots"),
        ];
        let texts = vec![
            ("network.loopback.preset", &mut self.loopback_preset, Link::PRESETS),
            ("arena.links", &mut self.links, &[]),
            ("network.quic.preset", &mut self.quic_preset, Link::PRESETS),
            ("network.quic.fingerprint_file", &mut self.fingerprint_file, &[]),
            ("network.quic.certificate_file", &mut self.certificate_file, &[]),
            ("network.quic.key_file", &mut self.key_file, &[]),
            ("network.quic.pin_file", &mut self.pin_file, &[]),
            ("network.quic.pin", &mut self.pin, &[]),
            ("web.origins", &mut self.origins, &[]),
            ("bots.token", &mut self.token, &[]),
            ("metrics.listen", &mut self.metrics_listen, &[]),
            ("tickets.secret_file", &mut self.ticket_secret_file, &[]),
            ("tickets.audience", &mut self.ticket_audience, &[]),
            ("admin.secret_file", &mut self.admin_secret_file, &[]),
            ("admin.listen", &mut self.admin_listen, &[]),
            ("inspector.secret_file", &mut self.inspector_secret_file, &[]),
            ("log.level", &mut self.log_level, LEVELS),
            ("log.format", &mut self.log_format, &["text", "json"]),
        ];
        (numbers.into_iter().flatten().collect(), texts)
    }

    /// The links that the arena's bots take in turn.
    pub fn links(&self) -> Result<Vec<Link>, SettingsError> {
        let unknown = |name| {
            refusal("arena.links", format!("must list some of {}, not {name:?}", Link::PRESETS.join(", ")))
        };
        listed(&self.links).map(|name| Link::preset(name).ok_or_else(|| unknown(name))).collect()
    }

    pub fn listen_options(&self) -> Result<ListenOptions, SettingsError> {
        let mut options = ListenOptions::default();
        (options.limits, options.link) = (self.limits.clone(), self.quic.clone());
        options.threads =
            if self.quic_threads.threads == 0 { cores() / 2 } else { self.quic_threads.threads as usize };
        options.certificate = match (&self.certificate_file, &self.key_file) {
            (None, None) => Certificate::SelfSigned(Duration::from_secs(self.renewal.certificate_seconds)),
            (Some(chain), Some(key)) => Certificate::Files { chain: chain.into(), key: key.into() },
            _ => {
                return Err(refusal(
                    "network.quic.certificate_file",
                    "and `network.quic.key_file` go together",
                ));
            }
        };
        Ok(options)
    }

    pub fn web_options(&self, game: &Game, folder: Option<PathBuf>) -> Result<WebOptions, Failure> {
        if let Some(folder) = folder.as_ref().filter(|folder| !folder.join("index.html").is_file()) {
            return Err(Failure::Usage(format!("`--web`: {} has no index.html", folder.display())));
        }
        let mut options = WebOptions::new(game)?;
        options.origins = listed(&self.origins).map(Into::into).collect();
        options.folder = folder;
        Ok(options)
    }

    pub fn trust(&self) -> Result<Trust, SettingsError> {
        let pin = |text: &str| Ok(Trust::Pin(text.parse()?));
        let (key, trust): (_, Result<_, Box<dyn Error>>) = match (&self.pin, &self.pin_file) {
            (None, None) => return Ok(Trust::SystemRoots),
            (Some(text), None) => ("network.quic.pin", pin(text)),
            (None, Some(path)) => {
                ("network.quic.pin_file", read_text(path.as_ref()).and_then(|text| pin(&text)))
            }
            _ => ("network.quic.pin", Err("give it or `network.quic.pin_file`, not both".into())),
        };
        trust.map_err(|error| refusal(key, format!("cannot be used: {error}")))
    }

    fn set(&mut self, key: &str, value: &Value) -> Result<(), SettingsError> {
        let (mut numbers, mut texts) = self.entries();
        if let Some(entry) = numbers.iter_mut().find(|entry| entry.key == key) {
            let number = match *value {
                Value::Integer(number) => u64::try_from(number).ok(),
                Value::Float(number) => (number >= 0.0 && number.fract() == 0.0).then_some(number as u64),
                Value::Boolean(on) => (entry.allowed == (0..=1)).then_some(on.into()),
                // TOML's integers end at 2^63, and a seed need not.
                Value::String(ref digits) => digits.parse().ok(),
                _ => None,
            };
            let number =
                number.filter(|number| entry.allowed.contains(number)).ok_or_else(|| entry.refuse(value))?;
            entry.value.set(number);
        } else if let Some((_, place, choices)) = texts.iter_mut().find(|entry| entry.0 == key) {
            let items = value.as_array().filter(|items| LISTS.contains(&key) && !items.is_empty());
            let joined = items.and_then(|items| {
                Some(items.iter().map(Value::as_str).collect::<Option<Vec<_>>>()?.join(","))
            });
            let text = value.as_str().or(joined.as_deref()).and_then(|text| match choices {
                [] => Some(text),
                _ => choices.iter().copied().find(|choice| choice.eq_ignore_ascii_case(text)),
            });
            let allowed =
                if choices.is_empty() { "text".into() } else { format!("one of {}", choices.join(", ")) };
            **place =
                Some(text.ok_or_else(|| refusal(key, format!("must be {allowed}, not {value}")))?.into());
        } else {
            let keys =
                numbers.into_iter().map(|entry| entry.key).chain(texts.iter().map(|entry| entry.0.into()));
            let keys: Vec<String> = keys.collect();
            let Value::Table(table) = value else { return Err(unknown(key, &keys)) };
            if table.is_empty() && names_under(&format!("{key}."), &keys).is_empty() {
                return Err(unknown(key, &keys));
            }
            table.iter().try_for_each(|(inner, value)| self.set(&format!("{key}.{inner}"), value))?;
        }
        Ok(())
    }
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The text of a file that a setting names, without the space that an editor or `echo` puts round it.
pub fn read_secret(key: &str, path: &str) -> Result<String, SettingsError> {
    let text = read_text(path.as_ref()).map_err(|error| refusal(key, format!("cannot be read: {error}")))?;
    let secret = text.trim_start_matches('\u{feff}').trim();
    if secret.len() < SHORTEST_SECRET {
        return Err(refusal(key, "must hold at least 32 characters, such as `openssl rand -hex 32` prints"));
    }
    Ok(secret.into())
}

/// The items of a setting that is a list.
fn listed(setting: &Option<String>) -> impl Iterator<Item = &str> {
    setting.iter().flat_map(|all| all.split(',')).map(str::trim)
}

fn read_text(path: &Path) -> Result<String, Box<dyn Error>> {
    let mut text = String::new();
    let length = File::open(path)?.take(LARGEST_FILE + 1).read_to_string(&mut text);
    match length {
        Err(error) if error.kind() == std::io::ErrorKind::InvalidData => {
            Err("it is not UTF-8; save it as UTF-8".into())
        }
        Ok(length) if length as u64 > LARGEST_FILE => Err("it is over 1 MiB".into()),
        length => Ok(length.map(|_| text)?),
    }
}

fn read(path: &Path) -> Result<Table, Box<dyn Error>> {
    Ok(read_text(path)?.parse()?)
}

fn names_under<'a>(prefix: &str, keys: &'a [String]) -> Vec<&'a str> {
    let mut names: Vec<_> =
        keys.iter().filter_map(|key| key.strip_prefix(prefix)?.split('.').next()).collect();
    names.sort_unstable();
    names.dedup();
    names
}

/// Names what the nearest table that does exist holds.
fn unknown(key: &str, keys: &[String]) -> SettingsError {
    let full = format!("{key}.");
    let tables = full.rmatch_indices('.').map(|(dot, _)| &full[..=dot]).chain([""]);
    let (table, names) = tables
        .map(|table| (table, names_under(table, keys)))
        .find(|found| !found.1.is_empty())
        .unwrap_or_default();
    let place = table.strip_suffix('.').map_or("the tables are".into(), |table| format!("`{table}` has"));
    refusal(key.escape_debug().to_string(), format!("is unknown; {place} {}", names.join(", ")))
}
