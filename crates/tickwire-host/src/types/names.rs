//! Identifiers from a game's own names, which may be any text.

use std::collections::HashSet;

/// The identifiers of one scope.
pub struct Names(HashSet<String>);

impl Names {
    /// `reserved` are separated by spaces.
    pub fn without(reserved: &str) -> Self {
        Self(reserved.split_whitespace().map(String::from).collect())
    }

    pub fn take(&mut self, wanted: &str) -> String {
        let mut name = wanted.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        if !name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') {
            name.insert(0, '_');
        }
        while !self.0.insert(name.clone()) {
            name.push('_');
        }
        name
    }
}

pub fn pascal_case(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| word[..1].to_ascii_uppercase() + &word[1..]).collect()
}
