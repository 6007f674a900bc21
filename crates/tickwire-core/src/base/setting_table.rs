//! One setting, reachable by its name, and the declaring of a table of them.
#![allow(missing_docs, reason = "only the error is offered to users")]

use std::ops::RangeInclusive;

/// A setting that is unknown or out of range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{key}` {problem}")]
#[non_exhaustive]
pub struct SettingsError {
    /// The setting's full name.
    pub key: String,
    /// What is wrong, and what is allowed.
    pub problem: String,
}

pub fn refusal(key: impl Into<String>, problem: impl Into<String>) -> SettingsError {
    SettingsError { key: key.into(), problem: problem.into() }
}

/// A setting's place. A switch counts as 0 or 1.
pub trait Number {
    fn get(&self) -> u64;
    fn set(&mut self, value: u64);
}

impl Number for u64 {
    fn get(&self) -> u64 {
        *self
    }

    fn set(&mut self, value: u64) {
        *self = value;
    }
}

impl Number for bool {
    fn get(&self) -> u64 {
        (*self).into()
    }

    fn set(&mut self, value: u64) {
        *self = value != 0;
    }
}

pub struct Entry<'a> {
    pub key: String,
    pub value: &'a mut dyn Number,
    pub allowed: RangeInclusive<u64>,
}

impl Entry<'_> {
    /// The error for a value, as the user wrote it, that this setting cannot take.
    pub fn refuse(&self, given: impl std::fmt::Display) -> SettingsError {
        match (self.allowed.start(), self.allowed.end()) {
            (0, 1) => refusal(&self.key, format!("must be true or false, not {given}")),
            (min, max) => {
                refusal(&self.key, format!("must be a whole number from {min} to {max}, not {given}"))
            }
        }
    }

    pub fn check(&self) -> Result<(), SettingsError> {
        if self.allowed.contains(&self.value.get()) { Ok(()) } else { Err(self.refuse(self.value.get())) }
    }
}

pub trait Entries {
    /// Each setting, with its key under `table`.
    fn entries(&mut self, table: &str) -> Vec<Entry<'_>>;
}

/// Declares a table of settings, so that each one's default and range stand once.
#[macro_export]
macro_rules! section {
    ($(#[$doc:meta])* $name:ident { $($(#[$meaning:meta])* $key:ident: $type:ty = $default:expr $(, $allowed:expr)?;)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct $name {
            $(
                $(#[$meaning])*
                #[doc = concat!("\n\nDefault `", stringify!($default), $("`, within `", stringify!($allowed),)? "`.")]
                pub $key: $type,
            )+
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $default),+ }
            }
        }

        impl $crate::setting_keys::Entries for $name {
            fn entries(&mut self, table: &str) -> Vec<$crate::setting_keys::Entry<'_>> {
                vec![$($crate::setting_keys::Entry {
                    key: format!("{table}.{}", stringify!($key)),
                    value: &mut self.$key,
                    allowed: [$($allowed,)? 0..=1][0].clone(),
                }),+]
            }
        }
    };
}
