//! Names that were not known when the program was compiled.

use std::sync::{Mutex, PoisonError};

/// The API gives a type's name as a `&'static str`. Each different one is kept once, for good.
pub fn intern(name: &str) -> &'static str {
    static NAMES: Mutex<Vec<&'static str>> = Mutex::new(Vec::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    let at = names.binary_search(&name).unwrap_or_else(|at| {
        names.insert(at, String::from(name).leak());
        at
    });
    names[at]
}
