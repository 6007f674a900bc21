//! The server that a client plays on.

use std::time::Duration;
use tickwire::Transport;
use tickwire::net::{Connector, Listener};
use tickwire_arena::Practice;

pub enum Peer {
    Remote { connector: Connector, address: String },
    Hosted { practice: Box<Practice>, listener: Option<Listener> },
}

impl Peer {
    pub fn open(&mut self) -> Box<dyn Transport> {
        match self {
            Self::Remote { connector, address } => Box::new(connector.connect(address)),
            Self::Hosted { practice, .. } => Box::new(practice.join()),
        }
    }

    pub fn listener(&self) -> Option<&Listener> {
        if let Self::Hosted { listener, .. } = self { listener.as_ref() } else { None }
    }

    pub fn update(&mut self, now: Duration) {
        if let Self::Hosted { practice, listener } = self {
            if let Some(listener) = listener {
                listener.feed(practice.server());
            }
            practice.update(now);
        }
    }

    pub fn close(&mut self) {
        if let Self::Hosted { practice, .. } = self {
            practice.server().close();
        }
    }
}
