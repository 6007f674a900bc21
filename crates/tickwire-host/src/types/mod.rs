//! The `types` command: a game's types, as source in another language.

mod c;
mod csharp;
mod luau;
mod names;
mod typescript;

use crate::arguments::Language;
use crate::failure::Failure;
use std::collections::HashSet;
use std::io::Write;
use tickwire_core::untyped::{Declared, UntypedClient};
use tickwire_core::{Client, Game};

pub fn print(game: &Game, language: Language) -> Result<(), Failure> {
    let client = Client::new(game)?;
    let declared: Vec<_> = client.declared().collect();
    let source = match language {
        Language::C => c::source(game.name(), &declared),
        Language::Csharp => csharp::source(game.name(), &declared),
        Language::Luau => luau::source(&declared),
        Language::Typescript => typescript::source(&declared),
    };
    std::io::stdout()
        .write_all(source.as_bytes())
        .map_err(|error| Failure::Run(format!("cannot print: {error}")))
}

/// One type may be both a component and a message.
fn distinct<'a>(declared: &'a [Declared<'a>]) -> impl Iterator<Item = &'a Declared<'a>> {
    let mut seen = HashSet::new();
    declared.iter().filter(move |it| seen.insert((&it.schema.name, it.schema.lines())))
}

/// A string literal, in any of the languages.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
