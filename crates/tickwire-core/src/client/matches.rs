//! Choosing a match, and moving to another.

use super::Client;
use super::connection::{Event, Status};
use crate::base::{Reason, Transport};
use crate::model::{Lobby, MAX_REQUEST_BYTES, MatchInfo, MatchRequest};
use crate::protocol::ClientFrame;

/// A client that asks to move far faster than it is answered is refused past this many unsent bytes.
const MOST_UNSENT: usize = 256 << 10;

/// What the router has last said, as JSON. Each is empty where it does not apply.
#[derive(Default)]
pub struct Whereabouts {
    pub current_match: String,
    pub lobby: String,
    /// A move that was asked for during a handshake, which would not hear it.
    pub next_move: Option<String>,
}

/// Matches.
impl Client {
    /// As [`connect`](Self::connect), to the match that `request` describes.
    pub fn join(&mut self, transport: impl Transport, token: &[u8], request: &MatchRequest) {
        self.connect_to(Box::new(transport), token, &request.to_json());
    }

    /// Asks for another match, from this one or from the lobby, on the connection that it has. It plays on until
    /// there is a place for it. Then come `Event::Moving` and `Event::Connected`; or else `Event::MoveRefused`.
    pub fn move_to(&mut self, request: &MatchRequest) {
        self.move_to_json(&request.to_json());
    }

    /// The match that it is in, or was last in, as that was on joining. There is none on a server of one match.
    pub fn current_match(&self) -> Option<MatchInfo> {
        serde_json::from_str(&self.whereabouts.current_match).ok()
    }

    /// The matches that it could join, while its status is `Waiting`. The server renews this each second.
    pub fn lobby(&self) -> Option<Lobby> {
        serde_json::from_str(self.whereabouts_json()[1]).ok()
    }
}

/// The same in JSON, for a page.
#[allow(missing_docs)]
pub trait JsonMatches {
    fn join_json(&mut self, transport: Box<dyn Transport>, token: &[u8], request: &str);
    fn move_to_json(&mut self, request: &str);
    /// Its match, and its lobby.
    fn whereabouts_json(&self) -> [&str; 2];
}

impl JsonMatches for Client {
    fn join_json(&mut self, transport: Box<dyn Transport>, token: &[u8], request: &str) {
        self.connect_to(transport, token, request);
    }

    fn move_to_json(&mut self, request: &str) {
        let refusal = match &mut self.connection {
            None => Reason::Lost,
            Some(_) if request.len() > MAX_REQUEST_BYTES => {
                Reason::NoMatch("a request is at most 8 KiB".into())
            }
            Some(_) if self.status == Status::Connecting => {
                self.whereabouts.next_move = Some(request.into());
                return;
            }
            Some(connection) if connection.commands.outbox.backlog() > MOST_UNSENT => Reason::Flooding,
            Some(connection) => return connection.commands.outbox.push(&ClientFrame::Move(request)),
        };
        self.next_output.events.push(Event::MoveRefused(refusal));
    }

    fn whereabouts_json(&self) -> [&str; 2] {
        let Whereabouts { current_match, lobby, .. } = &self.whereabouts;
        [current_match, if self.status == Status::Waiting { lobby } else { "" }]
    }
}
