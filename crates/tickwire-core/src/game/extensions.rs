//! What the crates above this one keep in a game, such as its bot.

use super::builder::Game;
use std::any::Any;
use std::sync::Arc;

/// Values that a game carries for others, by type.
pub trait Extensions {
    /// Adds one, in place of any other of its type.
    fn with_extension(self, extension: impl Any + Send + Sync) -> Self;

    /// The one of this type.
    fn extension<T: Any>(&self) -> Option<&T>;
}

impl Extensions for Game {
    fn with_extension(mut self, extension: impl Any + Send + Sync) -> Self {
        self.extensions.push(Arc::new(extension));
        self
    }

    fn extension<T: Any>(&self) -> Option<&T> {
        self.extensions.iter().rev().find_map(|extension| extension.downcast_ref())
    }
}
