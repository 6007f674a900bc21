//! Keys by their place on X11.
//!
//! macroquad reports the letter that the layout puts on a key, and nothing for one that is not Latin. So a
//! second connection to the X server listens to the same window, and reads the keys' own numbers.

use super::keys::Change;
use std::error::Error;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ConnectionExt, EventMask, PropMode, Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

/// The keys that a layout changes: the number of each row's first, and the row.
const ROWS: [(u8, &str); 7] = [
    (10, "Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0 Minus Equal"),
    (24, "KeyQ KeyW KeyE KeyR KeyT KeyY KeyU KeyI KeyO KeyP BracketLeft BracketRight"),
    (38, "KeyA KeyS KeyD KeyF KeyG KeyH KeyJ KeyK KeyL Semicolon Quote Backquote"),
    (51, "Backslash KeyZ KeyX KeyC KeyV KeyB KeyN KeyM Comma Period Slash"),
    (94, "IntlBackslash"),
    (97, "IntlRo"),
    (132, "IntlYen"),
];
/// A window manager puts frames round a window, but not many.
const DEEPEST: u32 = 4;
/// Frames in which the window is looked for. A search can miss it while it is being given its frame.
const MOST_SEARCHES: u32 = 60;

fn placed_keys() -> impl Iterator<Item = (u8, &'static str)> {
    ROWS.into_iter().flat_map(|(first, row)| (first..).zip(row.split(' ')))
}

fn code_at(number: u8) -> Option<&'static str> {
    placed_keys().find(|key| key.0 == number).map(|key| key.1)
}

pub struct Keyboard {
    connection: RustConnection,
    root: Window,
    title: String,
    /// macroquad does not say which window is its own, so that opens with this title, which no other has.
    pub first_title: String,
    searches: u32,
    is_attached: bool,
}

impl Keyboard {
    pub fn connect(title: &str) -> Option<Self> {
        let (connection, screen) = x11rb::connect(None).ok()?;
        let root = connection.setup().roots.get(screen)?.root;
        let first_title = format!("Tickwire {:x}", connection.setup().resource_id_base);
        Some(Self { connection, root, title: title.into(), first_title, searches: 0, is_attached: false })
    }

    /// Replaces those of a frame's changes that follow the layout.
    pub fn correct(&mut self, changes: &mut Vec<Change>) {
        if !self.is_attached {
            if self.searches < MOST_SEARCHES {
                self.searches += 1;
                self.is_attached = self.find(self.root, DEEPEST).is_some_and(|it| self.attach(it).is_ok());
            }
            return;
        }
        changes.retain(|(code, _)| placed_keys().all(|key| key.1 != code));
        let mut events = std::iter::from_fn(|| self.connection.poll_for_event().ok()?).peekable();
        while let Some(event) = events.next() {
            match event {
                Event::KeyPress(key) => changes.extend(code_at(key.detail).map(|code| (code.into(), true))),
                Event::KeyRelease(key) => {
                    // A held key repeats as a release and a press at one instant.
                    let is_repeat = |next: &Event| matches!(next, Event::KeyPress(next) if next.detail == key.detail && next.time == key.time);
                    if !events.peek().is_some_and(is_repeat) {
                        changes.extend(code_at(key.detail).map(|code| (code.into(), false)));
                    }
                }
                // Their releases will go to another window.
                Event::FocusOut(_) => changes.extend(placed_keys().map(|key| (key.1.into(), false))),
                _ => {}
            }
        }
    }

    fn find(&self, window: Window, depth: u32) -> Option<Window> {
        let name = self.connection.get_property(false, window, AtomEnum::WM_NAME, AtomEnum::ANY, 0, 16);
        if name.ok()?.reply().ok()?.value == self.first_title.as_bytes() {
            return Some(window);
        }
        let depth = depth.checked_sub(1)?;
        let children = self.connection.query_tree(window).ok()?.reply().ok()?.children;
        // The newest is on top, which is last.
        children.into_iter().rev().find_map(|child| self.find(child, depth))
    }

    /// Listens to the window, and gives it its real title.
    fn attach(&self, window: Window) -> Result<(), Box<dyn Error>> {
        let atom = |name: &str| -> Result<u32, Box<dyn Error>> {
            Ok(self.connection.intern_atom(false, name.as_bytes())?.reply()?.atom)
        };
        let text = atom("UTF8_STRING")?;
        for name in ["WM_NAME", "WM_ICON_NAME", "_NET_WM_NAME", "_NET_WM_ICON_NAME"] {
            self.connection.change_property8(
                PropMode::REPLACE,
                window,
                atom(name)?,
                text,
                self.title.as_bytes(),
            )?;
        }
        let events = EventMask::KEY_PRESS | EventMask::KEY_RELEASE | EventMask::FOCUS_CHANGE;
        let attributes = ChangeWindowAttributesAux::new().event_mask(events);
        Ok(self.connection.change_window_attributes(window, &attributes)?.check()?)
    }
}
