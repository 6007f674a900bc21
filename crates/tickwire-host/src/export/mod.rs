//! The `export` command: a recording's components as text, with no game.

mod json;
mod table;

use crate::arguments::{Export, ExportFormat};
use crate::failure::Failure;
use crate::replay;

use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::io::{self, BufWriter, ErrorKind, Write};
use tickwire_core::recording::{StateTypes, WorldState};
use tickwire_replay::Ending;
use tickwire_wire::Shape;

const KEYS: [&str; 2] = ["tick", "entity"];

struct Chosen {
    place: usize,
    key: String,
    shape: Shape,
}

fn choose(types: &StateTypes, wanted: &[String]) -> Result<Vec<Chosen>, Failure> {
    let names: Vec<_> = types.components.iter().map(|component| &component.schema.name).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(name)) {
        return Err(Failure::Usage(format!(
            "the recording has no component named {unknown:?}; it has {names:?}"
        )));
    }
    let chosen = types.components.iter().enumerate().map(|(place, component)| (place, &component.schema));
    let chosen = chosen.filter(|(_, schema)| wanted.is_empty() || wanted.contains(&schema.name));
    let key = |name: &str| {
        if KEYS.contains(&name.trim_end_matches('_')) { format!("{name}_") } else { name.into() }
    };
    Ok(chosen
        .map(|(place, schema)| Chosen { place, key: key(&schema.name), shape: Shape::of(schema) })
        .collect())
}

/// One for each entity that has any of the components.
fn rows<'a>(state: &'a WorldState, chosen: &'a [Chosen]) -> impl Iterator<Item = Result<Value, Failure>> {
    let mut entities = BTreeMap::<_, Vec<_>>::new();
    for component in chosen {
        for (id, value) in state.columns[component.place].rows() {
            entities.entry(id).or_default().push((component, value));
        }
    }
    entities.into_iter().map(|(id, values)| {
        let mut row = json!({ "tick": state.tick.0, "entity": id.to_bits() });
        for (component, value) in values {
            let refuse = || {
                Failure::Run(format!("a {:?} at tick {} is too large to print", component.key, state.tick))
            };
            row[&component.key] = json::to_json(&component.shape, value).ok_or_else(refuse)?;
        }
        Ok(row)
    })
}

enum Output {
    Lines(BufWriter<io::Stdout>),
    Table(Box<csv::Writer<io::Stdout>>, Vec<Vec<String>>),
}

fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

impl Output {
    fn start(format: ExportFormat, chosen: &[Chosen]) -> io::Result<Self> {
        if let ExportFormat::Jsonl = format {
            return Ok(Self::Lines(BufWriter::new(io::stdout())));
        }
        let mut columns = KEYS.map(|key| vec![key.to_string()]).to_vec();
        for component in chosen {
            table::add_columns(&component.shape, vec![component.key.clone()], &mut columns);
        }
        let mut out = csv::Writer::from_writer(io::stdout());
        out.write_record(columns.iter().map(|path| table::as_text(&path.join(".")))).map_err(io_error)?;
        Ok(Self::Table(out.into(), columns))
    }

    fn write(&mut self, row: &Value) -> io::Result<()> {
        match self {
            Self::Lines(out) => writeln!(out, "{row}"),
            Self::Table(out, columns) => {
                out.write_record(columns.iter().map(|it| table::cell(row, it))).map_err(io_error)
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Lines(out) => out.flush(),
            Self::Table(out, _) => out.flush(),
        }
    }
}

/// A reader that has had enough, as `head` has, is no failure.
fn unprinted(error: &io::Error) -> Result<(), Failure> {
    if error.kind() == ErrorKind::BrokenPipe {
        Ok(())
    } else {
        Err(Failure::Run(format!("cannot print: {error}")))
    }
}

pub fn run(Export { recorded, component, format }: &Export) -> Result<(), Failure> {
    let unreadable = |error| replay::unreadable("export", &recorded.file, &error);
    let mut states = replay::open_to("export", recorded)?.states().map_err(unreadable)?;
    let chosen = choose(states.types(), component)?;
    let mut out = match Output::start(*format, &chosen) {
        Ok(out) => out,
        Err(error) => return unprinted(&error),
    };
    while states.advance().map_err(|error| replay::unreadable_state("export", &recorded.file, &error))? {
        for row in rows(&states.state(), &chosen) {
            if let Err(error) = out.write(&row?) {
                return unprinted(&error);
            }
        }
    }
    if states.ending != Some(Ending::Complete) {
        eprintln!("{} is not whole; exported the states before it breaks off", recorded.file.display());
    }
    out.flush().or_else(|error| unprinted(&error))
}
