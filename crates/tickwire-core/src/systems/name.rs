//! What a system is called, in errors, explanations and profiles.

use std::panic::Location;
use std::sync::Arc;

pub(crate) type SystemName = Arc<str>;

/// A function's path, or for a closure the function that holds it and the line that declares it.
#[track_caller]
pub(crate) fn name_of<S>() -> SystemName {
    name(std::any::type_name::<S>(), Location::caller())
}

fn name(path: &str, declared: &Location<'_>) -> SystemName {
    let mut depth = 0;
    let is_outside_brackets = |letter: &char| {
        depth += i32::from(*letter == '<') - i32::from(*letter == '>');
        depth == 0 && *letter != '>'
    };
    let path: String = path.chars().filter(is_outside_brackets).collect();
    let file = declared.file().rsplit(['/', '\\']).next().unwrap_or_default();
    let line = declared.line();
    let column = declared.column();
    match path.split_once("::{{closure}}") {
        Some((holder, _)) => {
            format!("closure in {} ({file}:{line}:{column})", holder.rsplit(':').next().unwrap_or_default())
                .into()
        }
        None if path.contains('(') => format!("system at {file}:{line}:{column}").into(),
        None => path.into(),
    }
}
