//! The keyboard, by the names that a browser gives its keys, which are what bindings use.

use macroquad::prelude::{KeyCode, get_keys_pressed, get_keys_released};

/// A key's name, and whether it went down or up.
pub type Change = (String, bool);

/// This frame's presses, and then its releases.
pub fn changes() -> Vec<Change> {
    let pressed = get_keys_pressed().into_iter().map(|key| (code(key), true));
    let released = get_keys_released().into_iter().map(|key| (code(key), false));
    pressed.chain(released).collect()
}

fn code(key: KeyCode) -> String {
    let name = match key {
        KeyCode::Up | KeyCode::Down | KeyCode::Left | KeyCode::Right => return format!("Arrow{key:?}"),
        KeyCode::Apostrophe => return "Quote".into(),
        KeyCode::GraveAccent => return "Backquote".into(),
        KeyCode::World1 | KeyCode::World2 => return "IntlBackslash".into(),
        KeyCode::Menu => return "ContextMenu".into(),
        key => format!("{key:?}").replace("Super", "Meta"),
    };
    if name.len() == 1 {
        format!("Key{name}")
    } else if let Some(digit) = name.strip_prefix("Key") {
        format!("Digit{digit}")
    } else if let Some(rest) = name.strip_prefix("Kp") {
        format!("Numpad{rest}")
    } else if let Some(rest) = name.strip_prefix("Left") {
        format!("{rest}Left")
    } else if let Some(rest) = name.strip_prefix("Right") {
        format!("{rest}Right")
    } else {
        name
    }
}
