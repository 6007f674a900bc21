//! A player's side.
//!
//! A frame reads what arrived (`receive`, `decode`, `store`), runs the ticks that its `clock` says are
//! due (`controls`, `outgoing`, `predict`), and has `draw` bring the `view` up to date. `session` leads it.

mod character;
mod clock;
mod connection;
mod controls;
mod decode;
mod draw;
mod effects;
mod events;
mod messages;
mod notebook;
mod outgoing;
mod past;
mod predict;
mod receive;
mod session;
mod snapshot;
mod stats;
mod steady;
mod store;
mod timeline;
mod untyped;
mod view;

pub use events::{Event, RequestError, RequestId, Status};
pub use stats::ClientStats;
pub use untyped::Untyped;
pub use view::Aids;

use crate::explain::{Evidence, Nondeterminism, Rollback};
use crate::game::{Channel, Effect, GLOBALS, Memories, Role, Rules, Sketch, effects_of, messages_of};
use crate::protocol::entity::Feed;
use crate::protocol::frames::{MAX_TOKEN_BYTES, ResumeToken};
use crate::{
    Actions, ClientId, Frame, Game, GameError, Moment, Owner, Reason, Seen, SendError, ShotNote, Tick,
    Transport,
};
use connection::Connection;
use controls::Controls;
use events::News;
use hecs::{Component, Entity, World};
use notebook::Notebook;
use session::{Host, Session};
use std::{any::TypeId, cell::RefCell, sync::Arc, time::Duration};
use tickwire_wire::{NetId, Wire, from_lanes, to_lanes};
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
    link: Option<(Box<dyn Transport>, Connection)>,
    resume: Option<ResumeToken>,
    controls: Controls,
    pub(crate) view: View,
    /// The last frame's news, and the next one's so far.
    news: News,
    coming: News,
    stats: ClientStats,
    sketch: Option<Sketch>,
    memories: Memories,
    /// It outlasts a connection, as a late reply may. A command that wants no reply has ticket 0.
    last_ticket: u32,
    now: Option<Duration>,
    pub(crate) notes: Option<RefCell<Vec<ShotNote>>>,
    notebook: Option<Box<Notebook>>,
    mistakes: Arc<crate::game::Mistakes>,
}

/// Connecting, and running.
impl Client {
    /// A client with no connection yet.
    pub fn new(game: &Game) -> Result<Self, GameError> {
        let (rules, (link, resume, view, news, coming, stats, now, notes)) =
            (game.rules()?, Default::default());
        let controls = Controls::new(&rules);
        Ok(Self {
            rules,
            status: Status::Idle,
            link,
            resume,
            controls,
            view,
            news,
            coming,
            stats,
            sketch: None,
            memories: Memories::default(),
            last_ticket: 0,
            now,
            notes,
            notebook: None,
            mistakes: crate::game::Mistakes::logged().into(),
        })
    }

    /// Leaves any present server, and asks to join one as a new player. The game's admission function
    /// sees `token`, which may be up to 8 KiB.
    pub fn connect(&mut self, transport: impl Transport, token: &[u8]) {
        self.end(Reason::Left);
        self.open(Box::new(transport), token, None);
        if token.len() > MAX_TOKEN_BYTES {
            self.end(Reason::Rejected(format!(
                "the token is {} bytes, and the limit is {MAX_TOKEN_BYTES}",
                token.len()
            )));
        }
    }

    /// Carries on as the same player over a new connection, within `connection.resume_ms` of a drop.
    pub fn resume(&mut self, transport: impl Transport) {
        self.end(Reason::Lost);
        self.open(Box::new(transport), &[], self.resume);
        if self.resume.is_none() {
            self.end(Reason::NothingToResume);
        }
    }

    /// Leaves the server for good.
    pub fn disconnect(&mut self) {
        self.end(Reason::Left);
    }

    fn open(&mut self, transport: Box<dyn Transport>, token: &[u8], resume: Option<ResumeToken>) {
        self.link = Some((transport, Connection::new(&self.rules, token, resume)));
        self.status = Status::Connecting;
        self.controls.forget_presses();
        self.notebook.iter_mut().for_each(|notebook| **notebook = Notebook::new(&self.rules));
    }

    fn host<'a>(&'a mut self, transport: &'a mut dyn Transport, elapsed: Duration) -> Host<'a> {
        let Self { rules, controls, view, coming, stats, notes, notebook, mistakes, now, .. } = self;
        Host {
            rules,
            transport,
            controls,
            view,
            news: coming,
            stats,
            notes: notes.as_ref(),
            notebook: notebook.as_deref_mut(),
            mistakes,
            now: now.unwrap_or_default(),
            elapsed,
        }
    }

    fn end(&mut self, reason: Reason) {
        if let Some((mut transport, connection)) = self.link.take() {
            self.resume = connection.resume;
            connection.close(&reason, &mut self.host(&mut *transport, Duration::ZERO));
            self.coming.events.push(Event::Disconnected(reason.clone()));
            self.status = Status::Disconnected(reason);
        }
    }

    /// Runs one frame: reads what has arrived, runs zero or more ticks, and brings the view to `now`,
    /// which is the time since any fixed start.
    pub fn update(&mut self, now: Duration) {
        let before = self.now.unwrap_or(now);
        let elapsed = now.saturating_sub(before);
        self.now = Some(before + elapsed);
        self.notebook.iter_mut().for_each(|notebook| notebook.evidence.clear());
        if let Some((mut transport, mut connection)) = self.link.take() {
            let outcome = connection.update(&mut self.host(&mut *transport, elapsed));
            self.status = if connection.session.is_some() { Status::Connected } else { Status::Connecting };
            self.link = Some((transport, connection));
            outcome.unwrap_or_else(|reason| self.end(reason));
        }
        self.news = std::mem::take(&mut self.coming);
        self.coming.log = std::mem::take(&mut self.news.log);
        let (News { effects, cancelled, messages, .. }, channels, player) =
            (&self.news, &self.rules.channels, (self.id(), self.view.character));
        self.sketch = self.sketch.take().map(|last| Sketch { centre: last.centre, ..Sketch::default() });
        let mut frame = Frame {
            view: &mut self.view.world,
            elapsed,
            sketch: self.sketch.as_mut(),
            channels,
            effects,
            cancelled,
            messages,
            player,
            entities: &self.view.by_id,
            memories: &mut self.memories,
        };
        for event in &self.news.events {
            match event {
                Event::Connected(id) => self.rules.on_connected.iter().for_each(|hook| hook(&mut frame, *id)),
                Event::Disconnected(reason) => {
                    self.rules.on_disconnected.iter().for_each(|hook| hook(&mut frame, reason))
                }
                _ => {}
            }
        }
        self.rules.present.iter().for_each(|system| system(&mut frame));
    }

    /// Where its connection stands.
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// The player that it is, while connected.
    pub fn id(&self) -> Option<ClientId> {
        self.session().map(|session| session.id)
    }

    /// What it has done so far.
    pub fn stats(&self) -> ClientStats {
        self.stats
    }

    /// As [`Server::mistakes`](crate::Server::mistakes), for the systems that run on this client.
    pub fn mistakes(&self) -> Vec<String> {
        self.mistakes.all()
    }

    /// Starts to log what passes over each new connection, and takes what has been logged.
    pub(crate) fn take_passages(&mut self) -> Vec<crate::deliveries::Passages> {
        self.coming.log.is_wanted = true;
        self.coming.log.take_all()
    }

    fn session(&self) -> Option<&Session> {
        self.link.as_ref()?.1.session.as_deref()
    }

    fn session_mut(&mut self) -> Result<(&Rules, &mut Session), SendError> {
        let session = self.link.as_mut().and_then(|link| link.1.session.as_deref_mut());
        Ok((&self.rules, session.ok_or(SendError::NotConnected)?))
    }
}

/// Explanations. They cost nothing until they are started.
impl Client {
    /// Starts to keep what each system does to the predicted entities, for [`rollbacks`](Self::rollbacks).
    pub fn start_explaining(&mut self) {
        self.notebook.get_or_insert_with(|| Notebook::new(&self.rules).into());
    }

    /// The rollbacks of the last frame, with as much of each cause as a client can tell alone. It runs
    /// predicted systems again, on copies. [`Server::explain`](crate::Server::explain) tells the rest.
    pub fn rollbacks(&self) -> Vec<Rollback> {
        self.evidence().iter().filter_map(|evidence| evidence.guess(&self.rules)).collect()
    }

    pub(crate) fn evidence(&self) -> &[Evidence] {
        self.notebook.as_ref().map_or(&[], |notebook| &notebook.evidence)
    }

    pub(crate) fn check_determinism(&mut self) -> Result<u64, Box<Nondeterminism>> {
        let checked = self.tick_rate().zip(self.notebook.as_mut());
        checked.map_or(Ok(0), |(tick_rate, notebook)| notebook.check_determinism(&self.rules, tick_rate))
    }
}

/// Input and commands.
impl Client {
    /// The game's actions, to set from a keyboard or a pad. They take over from `set_input`.
    pub fn actions(&mut self) -> &mut Actions {
        self.controls.direct = None;
        &mut self.controls.actions
    }

    /// Hands over the input itself, which stands until the next call, on any connection. Each call with a `press` field set
    /// is one press. Panics unless `I` is the game's input.
    #[track_caller]
    pub fn set_input<I: Wire>(&mut self, input: I) {
        let declared = &self.rules.replicas[self.rules.input];
        assert!(
            declared.type_id == TypeId::of::<I>(),
            "the game's input is `{}`, not `{}`",
            declared.name,
            I::NAME
        );
        self.controls.set(&self.rules, to_lanes(&input));
    }

    /// Changes a `claimed` component of the player's character, if it has one, from outside a client
    /// system: from an engine's own physics, say. Leave its `Cut` alone.
    pub fn claim<C: Wire>(&mut self, change: impl FnOnce(&mut C)) -> bool {
        let character = self.view.character;
        let Ok((rules, session)) = self.session_mut() else { return false };
        let is_claimed = rules.claimed.iter().any(|at| rules.replicas[at].type_id == TypeId::of::<C>());
        let entity = session.predictor.owned(character).filter(|_| is_claimed);
        let world = &mut session.predictor.scene.world;
        entity.and_then(|entity| world.query_one_mut::<&mut C>(entity).ok()).map(change).is_some()
    }

    /// Sends a command with the next tick.
    pub fn command<C: Wire>(&mut self, command: C) -> Result<(), SendError> {
        let channel = Channel::find::<C>(&self.rules.channels, Role::Command)?.0;
        self.command_lanes(channel, to_lanes(&command), None).map(drop)
    }

    /// Sends a command that the game declares with `request`. [`replies`](Self::replies) gives exactly
    /// one outcome for it, by `timeout` at the latest.
    pub fn request<C: Wire>(&mut self, command: C, timeout: Duration) -> Result<RequestId, SendError> {
        let undeclared = SendError::Undeclared { name: C::NAME, declaration: Role::Reply.declaration() };
        let found = Channel::find::<C>(&self.rules.channels, Role::Command).ok();
        let channel = found.filter(|found| found.1.reply.is_some()).ok_or(undeclared)?.0;
        self.command_lanes(channel, to_lanes(&command), Some(timeout)).map(RequestId)
    }
}

/// The view, and the last frame's news. Asking for a type that the game does not declare is a panic.
impl Client {
    /// The world as it should be drawn. Each replicated entity has its `NetId`.
    pub fn view(&self) -> &World {
        &self.view.world
    }

    /// The view, to add components or entities of the renderer's own. Nothing here reaches the server.
    pub fn view_mut(&mut self) -> &mut World {
        &mut self.view.world
    }

    /// What the `present` systems drew in the last frame. They start to once this has been called.
    pub fn sketch(&mut self) -> &Sketch {
        self.sketch.get_or_insert_default()
    }

    /// The same for the server's last word on each entity, with nothing predicted or blended.
    pub fn sketch_last_heard(&self) -> Sketch {
        let (mut view, mut sketch, mut lanes) = (World::new(), Sketch::default(), Vec::new());
        let mut entities = rustc_hash::FxHashMap::default();
        for (store, known) in self
            .session()
            .iter()
            .flat_map(|it| it.store.entries.iter().flatten().map(|known| (&it.store, known)))
        {
            let entity = *entities.entry(known.id).or_insert(view.spawn((known.id,)));
            for (component, replica) in self.rules.replicas.iter().enumerate() {
                if store.last_heard(&self.rules, known, component, &mut lanes) {
                    replica.write(&mut view, entity, &lanes);
                }
            }
        }
        let (channels, elapsed) = (&self.rules.channels, Duration::ZERO);
        let mut frame = Frame {
            view: &mut view,
            elapsed,
            sketch: Some(&mut sketch),
            channels,
            effects: &[],
            cancelled: &[],
            messages: &[],
            player: (self.id(), self.view.character),
            entities: &entities,
            memories: &mut Memories::default(),
        };
        self.rules.present.iter().for_each(|system| system(&mut frame));
        sketch
    }

    /// Switches that show what each aid is worth. They change the view alone.
    pub fn aids(&mut self) -> &mut Aids {
        &mut self.view.aids
    }

    /// The entity of the view that a `NetId` names, while the client holds it.
    pub fn entity(&self, id: NetId) -> Option<Entity> {
        self.view.by_id.get(&id).copied()
    }

    /// The player's character in the view, if it has one: what the server has as `Player::character`.
    pub fn character(&self) -> Option<Entity> {
        self.entity(self.view.character?)
    }

    /// The entities of the view that follow the player's input, such as its character and a vehicle.
    pub fn driven(&self) -> Vec<Entity> {
        let (world, input) = (&self.view.world, &self.rules.replicas[self.rules.input]);
        world.query::<Entity>().with::<&Owner>().iter().filter(|entity| input.is_on(world, *entity)).collect()
    }

    /// A copy of the `C` of the player's character, or else of another entity that it drives.
    pub fn mine<C: Component + Clone>(&self) -> Option<C> {
        let of_character = self.character().and_then(|character| self.copy_of(character));
        of_character.or_else(|| self.driven().into_iter().find_map(|entity| self.copy_of(entity)))
    }

    /// A copy of some world-wide state, once it has arrived.
    pub fn global<G: Component + Clone>(&self) -> Option<G> {
        self.copy_of(self.entity(GLOBALS)?)
    }

    fn copy_of<C: Component + Clone>(&self, entity: Entity) -> Option<C> {
        self.view.world.get::<&C>(entity).ok().map(|value| C::clone(&value))
    }

    /// The view without bending: what the server rewinds to for an input or command given now.
    pub fn seen(&self) -> Option<Seen<'_>> {
        let session = self.session()?;
        let (who, moment) = ((session.id, session.input_tick), session.commands.perception.moment);
        Some(session::seen(&self.rules, &session.store, who, moment, None))
    }

    /// The newest value received of an entity's public component, and the server's tick for it: a ghost to
    /// draw beside a prediction, say.
    pub fn last_heard<C: Wire>(&self, id: NetId) -> Option<(Tick, C)> {
        let (store, mut lanes) = (&self.session()?.store, Vec::new());
        let known = store.get(id)?;
        let (state, component) = (
            known.shared.live()?,
            self.rules.replicas.iter().position(|it| it.type_id == TypeId::of::<C>())?,
        );
        let is_held =
            store.value(&self.rules, known, (Feed::Shared, state), (component, u64::MAX), &mut lanes);
        is_held.then(|| (Tick(store.cadence.tick_of(state.until)), from_lanes(&lanes)))
    }

    /// Whether `replication.mapped` is leaving entities out.
    pub fn is_capped(&self) -> bool {
        self.session().is_some_and(|session| session.capped)
    }

    /// What happened.
    pub fn events(&self) -> &[Event] {
        &self.news.events
    }

    /// The messages of one type, in the order sent. One that names an entity in this client's interest comes once
    /// the view shows the tick that it was sent on, or after about a second.
    #[track_caller]
    pub fn messages<M: Wire>(&self) -> impl Iterator<Item = M> {
        messages_of(&self.rules.channels, &self.news.messages)
    }

    /// The outcomes of the requests that are answered with an `R`.
    #[track_caller]
    pub fn replies<R: Wire>(&self) -> impl Iterator<Item = (RequestId, Result<R, RequestError>)> {
        let channel = Channel::place::<R>(&self.rules.channels, Role::Reply);
        let replies = self.news.replies.iter().filter(move |reply| reply.0 == channel);
        replies.map(|(_, id, outcome)| (*id, outcome.as_deref().map(from_lanes).map_err(|error| *error)))
    }

    /// The effects of one type to play now.
    #[track_caller]
    pub fn effects<E: Wire>(&self) -> impl Iterator<Item = Effect<E>> {
        effects_of(&self.rules.channels, &self.news.effects)
    }

    /// The effects of one type that were predicted, and turned out not to happen.
    #[track_caller]
    pub fn cancelled_effects<E: Wire>(&self) -> impl Iterator<Item = Effect<E>> {
        effects_of(&self.rules.channels, &self.news.cancelled)
    }
}

/// Time. Each is `None` until the client has measured it.
impl Client {
    /// The server's ticks a second.
    pub fn tick_rate(&self) -> Option<u64> {
        self.session().map(|session| session.cadence.tick_rate)
    }

    /// The last tick whose input was sampled. It runs ahead of the server's.
    pub fn tick(&self) -> Option<Tick> {
        self.session().map(|session| Tick(session.input_tick)).filter(|tick| tick.0 > 0)
    }

    /// The moment at which interpolated entities are shown. It runs behind the server's, and never back.
    pub fn moment(&self) -> Option<Moment> {
        let session = self.session()?;
        session.view_clock.earliest_arrival().map(|_| session.commands.perception.moment)
    }

    /// The round trip, to within about a tick.
    pub fn round_trip(&self) -> Option<Duration> {
        let session = self.session()?;
        // The server reads once a tick and a client once a frame, which adds about a tick between them.
        let ticks = session.input_clock.least_lag()? + session.view_clock.earliest_arrival()? - 1.0;
        Some(session.cadence.to_duration(ticks.max(0.0)))
    }

    /// The server's time now: its tick, times the length of one.
    pub fn server_time(&self) -> Option<Duration> {
        let session = self.session()?;
        let heard = session.cadence.to_ticks(self.now?) - session.view_clock.earliest_arrival()?;
        Some(session.cadence.to_duration(heard) + self.round_trip()? / 2)
    }
}
