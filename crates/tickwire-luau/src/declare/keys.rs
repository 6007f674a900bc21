//! The names that a browser gives the keys of a keyboard.

const SINGLE: &str = "Backquote Backslash Backspace BracketLeft BracketRight CapsLock Comma ContextMenu Delete End Enter \
    Equal Escape Home Insert IntlBackslash IntlRo IntlYen Minus NumLock PageDown PageUp Pause Period PrintScreen Quote \
    ScrollLock Semicolon Slash Space Tab";
const DIGITS: &str = "0 1 2 3 4 5 6 7 8 9";
const SIDES: &str = "Left Right";
/// How a name may begin, and how it may then end.
const FAMILIES: &[(&str, &str)] = &[
    ("", SINGLE),
    ("Key", "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z"),
    ("Digit", DIGITS),
    ("Numpad", DIGITS),
    ("Numpad", "Add Comma Decimal Divide Enter Equal Multiply Subtract"),
    ("F", "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24"),
    ("Arrow", "Left Right Up Down"),
    ("Shift", SIDES),
    ("Control", SIDES),
    ("Alt", SIDES),
    ("Meta", SIDES),
];

pub fn is_key_code(code: &str) -> bool {
    FAMILIES
        .iter()
        .any(|(start, ends)| code.strip_prefix(start).is_some_and(|end| ends.split(' ').any(|it| it == end)))
}
