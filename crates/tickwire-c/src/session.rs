//! What a handle stands for: a client, the server that it plays on, and what its last update brought.

use crate::error::Outcome;
use crate::error::TickwireResult::{BadArgument, Failed};
use crate::events::{EventQueue, TickwireEventKind};
use crate::logs::Logs;
use crate::named_types::NamedTypes;
use crate::peer::Peer;
use crate::recovery::{Attempt, Recovery};
use std::time::Duration;
use tickwire::hecs::Entity;
use tickwire::{Client, Event, Game, Reason};
use tickwire_core::untyped::{Description, JsonMatches, UntypedClient};

/// How long closing waits for its goodbye to arrive.
const LONGEST_GOODBYE: Duration = Duration::from_millis(250);
const LONGEST_STEP_BACK: Duration = Duration::from_secs(1);

/// What a player joins with.
#[derive(Default)]
pub struct Greeting {
    pub token: String,
    /// A match request, as JSON. Empty for a quick match.
    pub request: String,
}

/// Working memory for reading the view, kept so that a frame allocates none.
#[derive(Default)]
pub struct Column {
    pub entities: Vec<Entity>,
    pub ids: Vec<u64>,
    pub lanes: Vec<i32>,
}

pub struct Session {
    pub client: Client,
    pub peer: Peer,
    pub types: NamedTypes,
    pub events: EventQueue,
    pub recovery: Recovery,
    pub column: Column,
    /// False until a stock client has been sent one.
    pub has_game: bool,
    /// That of the game in which `types` were last found.
    fingerprint: u64,
    greeting: Greeting,
    /// A move that has not been answered.
    next_request: Option<String>,
    logs: Logs,
    /// The time of the first update, and the time since that of the latest.
    start: Option<Duration>,
    now: Duration,
}

/// It gives way to the game of whatever server it joins.
fn placeholder() -> Game {
    let game = Game::new("libtickwire");
    #[cfg(feature = "luau")]
    let game = tickwire::luau::or_any_from_server(game);
    Description::following_any(game)
}

impl Session {
    pub fn new(game: Option<Game>, peer: Peer, greeting: Greeting, logs: Logs) -> Outcome<Self> {
        let has_game = game.is_some();
        let client = Client::new(&game.unwrap_or_else(placeholder)).map_err(|error| Failed.because(error))?;
        let mut session = Self {
            fingerprint: client.fingerprint(),
            client,
            peer,
            types: NamedTypes::default(),
            events: EventQueue::default(),
            recovery: Recovery::Off,
            column: Column::default(),
            has_game,
            greeting,
            next_request: None,
            logs,
            start: None,
            now: Duration::ZERO,
        };
        session.join();
        Ok(session)
    }

    fn join(&mut self) {
        self.client.join_json(self.peer.open(), self.greeting.token.as_bytes(), &self.greeting.request);
    }

    pub fn move_to(&mut self, request: &str) {
        self.client.move_to_json(request);
        self.next_request = Some(request.into());
    }

    pub fn update(&mut self, time: Duration) -> Outcome {
        let start = *self.start.get_or_insert(time);
        // The client would stand still until the time had caught up.
        if time + LONGEST_STEP_BACK < start + self.now {
            return Err(BadArgument
                .because(format_args!("`seconds` went back, from {:?} to {time:?}", start + self.now)));
        }
        self.now = self.now.max(time.saturating_sub(start));
        let _collecting = self.logs.collect();
        match self.recovery.take_due(self.now) {
            Some(Attempt::Resume) => self.client.resume(self.peer.open()),
            Some(Attempt::Rejoin) => self.join(),
            None => {}
        }
        self.peer.update(self.now);
        self.client.update(self.now);
        if self.fingerprint != self.client.fingerprint() {
            self.fingerprint = self.client.fingerprint();
            self.has_game = true;
            self.types.find_all(&self.client);
        }
        self.events.clear();
        for line in self.logs.take() {
            self.events.push_text(TickwireEventKind::Log, line);
        }
        self.events.push_frame(&self.client, &self.types);
        let mut ending = None;
        for event in self.client.events() {
            match event {
                Event::Connected(_) => self.recovery = Recovery::Ready,
                Event::Moving => self.greeting.request = self.next_request.take().unwrap_or_default(),
                Event::MoveRefused(_) => self.next_request = None,
                Event::Disconnected(reason) => ending = Some(reason.clone()),
                _ => {}
            }
        }
        if let Some(reason) = ending {
            self.on_ending(&reason);
        }
        Ok(())
    }

    fn on_ending(&mut self, reason: &Reason) {
        let was_trying = self.recovery.is_trying();
        self.recovery.on_ending(reason, self.now);
        if !self.recovery.is_trying() {
            self.events.push_reason(TickwireEventKind::Disconnected, reason);
        } else if !was_trying {
            self.events.push_reason(TickwireEventKind::Reconnecting, reason);
        }
    }

    pub fn close(&mut self) {
        self.recovery = Recovery::Off;
        self.client.disconnect();
        self.peer.close();
        tickwire::net::flush(LONGEST_GOODBYE);
    }
}
