//! Settings from a TOML file and from `--set`.

use crate::failure::Failure;
use std::{fmt::Display, fs::File, io::Read, path::Path};
use tickwire_arena::Link;
use tickwire_core::settings::Entry;
use tickwire_core::{Settings, SettingsError};
use toml::{Table, Value};

const LARGEST_FILE: u64 = 1 << 20;
const LEVELS: &[&str] = &["error", "warn", "info", "debug", "off"];

#[derive(Default)]
pub struct Config {
    pub core: Settings,
    pub loopback: Link,
    loopback_preset: Option<String>,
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
        // A preset lies under the other settings wherever it is written, so they are applied twice.
        for _ in 0..2 {
            config.loopback = config.loopback_preset.as_deref().and_then(Link::preset).unwrap_or_default();
            table
                .iter()
                .try_for_each(|(key, value)| config.set(key, value))
                .map_err(|error| in_file(&Failure::from(error)))?;
            for assignment in assignments {
                let malformed = || Failure::Usage(format!("`--set` takes KEY=VALUE, not {assignment:?}"));
                let (key, text) = assignment.split_once('=').ok_or_else(malformed)?;
                config.set(key.trim(), &text.trim().parse().unwrap_or_else(|_| Value::from(text.trim())))?;
            }
        }
        Ok(config)
    }

    fn entries(&mut self) -> (Vec<Entry<'_>>, Vec<TextEntry<'_>>) {
        let numbers = [self.core.entries(), self.loopback.entries("network.loopback")];
        let texts = vec![
            ("network.loopback.preset", &mut self.loopback_preset, Link::PRESETS),
            ("log.level", &mut self.log_level, LEVELS),
            ("log.format", &mut self.log_format, &["text", "json"]),
        ];
        (numbers.into_iter().flatten().collect(), texts)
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
            *entry.value =
                number.filter(|number| entry.allowed.contains(number)).ok_or_else(|| entry.refuse(value))?;
        } else if let Some((_, place, choices)) = texts.iter_mut().find(|entry| entry.0 == key) {
            let text = value.as_str().filter(|text| choices.is_empty() || choices.contains(text));
            let allowed =
                if choices.is_empty() { "text".into() } else { format!("one of {}", choices.join(", ")) };
            **place = Some(
                text.ok_or_else(|| SettingsError::new(key, format!("must be {allowed}, not {value}")))?
                    .into(),
            );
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

fn read(path: &Path) -> Result<Table, Box<dyn std::error::Error>> {
    let mut text = String::new();
    let length = File::open(path)?.take(LARGEST_FILE + 1).read_to_string(&mut text);
    match length {
        Err(error) if error.kind() == std::io::ErrorKind::InvalidData => {
            Err("it is not UTF-8; save it as UTF-8".into())
        }
        Ok(length) if length as u64 > LARGEST_FILE => Err("a settings file is at most 1 MiB".into()),
        length => Ok(length.map(|_| text)?.parse()?),
    }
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
    SettingsError::new(key.escape_debug().to_string(), format!("is unknown; {place} {}", names.join(", ")))
}
