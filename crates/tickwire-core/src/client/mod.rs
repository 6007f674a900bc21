//! A player's side. A value reaches the screen through these folders, in this order:
//!
//! 1. `connection` holds the transport, and sends commands.
//! 2. `receive` turns the server's bytes into stored states.
//! 3. `input` samples the player's input for each tick that is due, and sends it.
//! 4. `predict` runs those ticks, and rolls back where the server disagrees.
//! 5. `view` writes the world that a renderer reads.
//!
//! The files here lead the stages: `update` begins a frame, `dispatch` hands out what has arrived, and `session` runs
//! the rest in order. `past` runs a second client for a kill-cam. `controls`, `matches`, `other_views`, `reading`, `script` and `time` are the remainder of [`Client`]'s methods.

mod connection;
mod controls;
mod dispatch;
mod input;
mod matches;
mod other_views;
mod past;
mod predict;
mod reading;
mod receive;
mod script;
mod session;
mod time;
mod untyped;
mod update;
mod view;

pub use connection::{ClientStats, Event, RequestError, RequestId, Status};
pub use matches::JsonMatches;
pub(crate) use other_views::OtherView;
pub use predict::RollbackLog;
pub use receive::Subscription;
pub use time::{Delay, live_moment};
pub(crate) use untyped::world_lanes;
pub use untyped::{Declared, Delivery, DeliveryKind, Role, UntypedClient};
pub use view::Aids;

use crate::base::{ClientId, Reason, Transport, TypeMap};
use crate::drawing::Sketch;
use crate::game::{Game, Rules, Side};
use crate::instrumentation::ConnectionLog;
use crate::model::{GameError, MAX_REQUEST_BYTES, Mistakes};
use crate::protocol::{MAX_TOKEN_BYTES, Resumption};
use crate::systems::ShotNote;
use connection::{FrameContext, FrameOutput, ServerConnection};
use input::InputSampler;
use matches::Whereabouts;
use past::Past;
use session::Session;
use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;
use view::View;

/// A player's side of a game. Each frame, give it input, call [`update`](Self::update) with the time,
/// and draw its [`view`](Self::view).
///
/// Events, messages, replies and effects are those of the last `update`, and the next replaces them.
///
/// ```
/// use std::time::Duration;
/// use tickwire::{Embedded, prelude::*};
///
/// #[derive(Wire, Clone)]
/// struct Tree(u8);
///
/// let game = Game::new("wood").replicate::<Tree>().on_start(|step| _ = step.spawn((Tree(7),)));
/// let Embedded { mut server, mut client, .. } = Embedded::new(&game, [0; 32])?;
/// let mut heights = Vec::new();
/// for frame in 0..60 {
///     let now = Duration::from_secs(frame) / 60;
///     server.update(now);
///     client.update(now);
///     for event in client.events() {
///         if let Event::Spawned(entity, _) = event {
///             heights.extend(client.view().get::<&Tree>(*entity).map(|tree| tree.0));
///         }
///     }
/// }
/// assert_eq!(heights, [7]);
/// # Ok::<(), tickwire::GameError>(())
/// ```
pub struct Client {
    pub(crate) rules: Arc<Rules>,
    status: Status,
    pub(crate) connection: Option<ServerConnection>,
    /// Once that connection is admitted.
    pub(crate) session: Option<Box<Session>>,
    resume: Option<Resumption>,
    whereabouts: Whereabouts,
    pub(crate) sampler: InputSampler,
    /// The live one, even while the past is shown.
    pub(crate) view: View,
    past: Past,
    /// The last frame's output, and the next one's so far.
    pub(crate) output: FrameOutput,
    next_output: FrameOutput,
    stats: ClientStats,
    pub(crate) sketch: Option<Sketch>,
    memories: TypeMap,
    /// It outlasts a connection, as a late reply may. A command that wants no reply has number 0.
    last_request_number: u32,
    now: Option<Duration>,
    subscription: Subscription,
    mistakes: Arc<Mistakes>,
    /// While casts are noted.
    pub(crate) shots: Option<RefCell<Vec<ShotNote>>>,
    /// While it explains.
    pub(crate) rollback_log: Option<Box<RollbackLog>>,
    /// Working memory.
    datagram: Vec<u8>,
}

/// Connecting.
impl Client {
    /// A client with no connection yet.
    pub fn new(game: &Game) -> Result<Self, GameError> {
        Ok(Self::with_rules(game.rules_for(Side::Client)?))
    }

    fn with_rules(rules: Arc<Rules>) -> Self {
        Self {
            sampler: InputSampler::new(&rules),
            rules,
            status: Status::Idle,
            connection: None,
            session: None,
            resume: None,
            whereabouts: Whereabouts::default(),
            view: View::default(),
            past: Past::default(),
            output: FrameOutput::default(),
            next_output: FrameOutput::default(),
            stats: ClientStats::default(),
            sketch: None,
            memories: TypeMap::default(),
            last_request_number: 0,
            now: None,
            subscription: Subscription::default(),
            mistakes: Mistakes::logged().into(),
            shots: None,
            rollback_log: None,
            datagram: Vec::new(),
        }
    }

    /// Leaves any present server, and asks to join one as a new player. The game's admission function
    /// sees `token`, which may be up to 8 KiB. On a server of many matches, this is a quick match.
    pub fn connect(&mut self, transport: impl Transport, token: &[u8]) {
        self.connect_to(Box::new(transport), token, "");
    }

    fn connect_to(&mut self, transport: Box<dyn Transport>, token: &[u8], request: &str) {
        self.end(Reason::Left);
        self.open(transport, token, None, request);
        for (what, bytes, most) in
            [("token", token.len(), MAX_TOKEN_BYTES), ("request", request.len(), MAX_REQUEST_BYTES)]
        {
            if bytes > most {
                self.end(Reason::Rejected(format!("the {what} is {bytes} bytes, and the limit is {most}")));
            }
        }
    }

    /// Carries on as the same player over a new connection, within `connection.resume_ms` of a drop.
    pub fn resume(&mut self, transport: impl Transport) {
        self.end(Reason::Lost);
        let resume = self.resume.map(|last| Resumption { attempt: last.attempt.saturating_add(1), ..last });
        self.open(Box::new(transport), &[], resume, "");
        if self.resume.is_none() {
            self.end(Reason::NothingToResume);
        }
    }

    /// Leaves the server for good.
    pub fn disconnect(&mut self) {
        self.end(Reason::Left);
    }

    fn open(
        &mut self,
        transport: Box<dyn Transport>,
        token: &[u8],
        resume: Option<Resumption>,
        request: &str,
    ) {
        self.connection = Some(ServerConnection::new(&self.rules, transport, token, resume, request));
        self.whereabouts = Whereabouts::default();
        self.resume = resume;
        self.status = Status::Connecting;
        self.sampler.forget_presses();
        if let Some(log) = &mut self.rollback_log {
            **log = RollbackLog::new(&self.rules);
        }
    }

    fn end(&mut self, reason: Reason) {
        let Some(mut connection) = self.connection.take() else { return };
        self.past.close();
        let mut context = FrameContext {
            rules: &self.rules,
            output: &mut self.next_output,
            stats: &mut self.stats,
            now: self.now.unwrap_or_default(),
            elapsed: Duration::ZERO,
        };
        if let Some(mut session) = self.session.take() {
            session.end(&mut connection.commands, &mut context);
        }
        connection.close(&reason, &mut context);
        self.next_output.events.push(Event::Disconnected(reason.clone()));
        self.status = Status::Disconnected(reason);
    }

    /// Where its connection stands.
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// The player that it is, while connected.
    pub fn id(&self) -> Option<ClientId> {
        self.session.as_ref().map(|session| session.id)
    }

    /// What it has done so far.
    pub fn stats(&self) -> ClientStats {
        self.stats
    }

    /// As [`Server::mistakes`](crate::Server::mistakes), for the systems that run on this client.
    pub fn mistakes(&self) -> Vec<String> {
        self.rules.with_script_errors(self.mistakes.all())
    }

    /// Starts to log what passes over each new connection, and takes what has been logged.
    pub(crate) fn take_delivery_logs(&mut self) -> Vec<ConnectionLog> {
        self.next_output.log.is_wanted = true;
        self.next_output.log.take_all()
    }
}

/// A client that can read less than it is sent.
pub trait Subscribing {
    /// It applies from the next admission on.
    fn subscribe(&mut self, subscription: Subscription);
}

impl Subscribing for Client {
    fn subscribe(&mut self, subscription: Subscription) {
        self.subscription = subscription;
    }
}
