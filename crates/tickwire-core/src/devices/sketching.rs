//! A client's picture, for the stock page and the window.

use crate::client::Client;
use crate::drawing::Sketch;

/// Drawing.
impl Client {
    /// What the `present` systems drew in the last frame. They start to once this has been called.
    pub fn sketch(&mut self) -> &Sketch {
        self.sketch.get_or_insert_default()
    }

    /// The same for the server's last word on each entity, with nothing predicted or blended.
    pub fn sketch_last_heard(&self) -> Sketch {
        self.sketch_of(self.last_heard_view())
    }
}
