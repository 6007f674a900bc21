//! A Luau error in words, with its module and line.

use super::sandbox;
use luau::{Error, LuaRef};

const MOST_CALLERS: usize = 4;
const MOST_LEVELS: usize = 16;
const LONGEST_MESSAGE: usize = 1_000;

/// The innermost lines of the game's own that are running, as `module:line`.
pub fn running_lines(lua: LuaRef<'_>) -> Vec<String> {
    let line_at = |level| {
        let line = lua.inspect_stack(level, |frame| {
            Some(format!("{}:{}", frame.short_source(), frame.current_line()?))
        });
        line.ok().flatten().flatten().filter(|line| !line.starts_with(sandbox::NAME))
    };
    (0..MOST_LEVELS).filter_map(line_at).take(MOST_CALLERS).collect()
}

pub fn cause_of(error: &Error) -> String {
    match error {
        Error::CallbackError { cause, .. } => cause_of(cause),
        Error::RuntimeError(message) | Error::SyntaxError { message, .. } => message.clone(),
        Error::MemoryError(_) => "not enough memory".into(),
        other => other.to_string(),
    }
}

/// Splits `module:line: ` from the start of a message.
fn split_place(message: &str) -> Option<(&str, &str)> {
    let (place, rest) = message.split_once(": ")?;
    let (module, line) = place.rsplit_once(':')?;
    let is_module = module == sandbox::NAME || module.ends_with(".luau") || module.ends_with(".lua");
    (is_module && line.parse::<u32>().is_ok()).then_some((place, rest))
}

/// `lines` is never empty. The result is one line of text, whatever the script put in its message.
pub fn describe(message: &str, lines: &[String]) -> String {
    // Each coroutine that an error leaves puts its own line in front.
    let innermost = std::iter::successors(split_place(message), |(_, rest)| split_place(rest)).last();
    let (place, cause) = match innermost {
        Some((place, cause)) if !place.starts_with(sandbox::NAME) => (place, cause),
        Some((_, cause)) => (&*lines[0], cause),
        None => (&*lines[0], message),
    };
    let cause = &cause[..cause.floor_char_boundary(LONGEST_MESSAGE)];
    let hint = match cause {
        "attempt to modify a readonly table" => {
            "; the globals are frozen, and so is every table that a predicted system can reach, so keep state in components"
        }
        "not enough memory" => "; a script may hold 128 MiB",
        "attempt to index nil with 'new'" => "; if that is `Vector3.new`, write `vector.create`",
        "attempt to index nil with 'wait'" => {
            "; a system cannot wait, so keep the tick at which something is due"
        }
        "attempt to index vector with 'Magnitude'" => "; write `vector.magnitude(v)`",
        "attempt to index vector with 'Unit'" => "; write `vector.normalize(v)`",
        _ => "",
    };
    let callers: Vec<_> = lines.iter().map(String::as_str).skip_while(|line| *line == place).collect();
    let callers = if callers.is_empty() { String::new() } else { format!(" (from {})", callers.join(", ")) };
    format!("{place}: {cause}{hint}{callers}").replace(char::is_control, " ")
}
