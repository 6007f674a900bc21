//! The authoritative side. A tick passes through these folders, in this order:
//!
//! 1. `connection` reads what clients have sent.
//! 2. `record` writes that down as the simulation takes it, if the match is being recorded.
//! 3. `simulation` runs the game's systems.
//! 4. `send` turns the world into each client's datagrams.
//! 5. `rewind` rebuilds, from what was sent, what a player saw, when a later system asks.
//! 6. `past` shows kill-cams and delayed spectators what was sent seconds ago.
//!
//! The files here lead the stages: `tick` runs them in order, over each player's `client_connection`.

mod client_connection;
mod connection;
mod inspection;
mod membership;
mod past;
mod playback;
mod record;
mod recording;
mod reload;
mod rewind;
mod routing;
mod send;
mod simulation;
mod state_reading;
mod state_showing;
mod tick;
mod tunnelling;

pub use connection::{ServerStats, Traffic};
pub use inspection::allow_inspection;
pub use playback::Playback;
pub use record::{JournalSink, RecordedTick};
pub use recording::{Journaling, RecordedGame};
pub use {record::world_state, state_reading::StateSource, state_showing::StateShower};

pub(crate) use connection::{
    BannedIdentities, BufferedTransport, ClosingConnections, Credentials, LONGEST_FRAME, Place, Referral,
    check_version,
};
pub(crate) use routing::{Notice, Routing};

use crate::base::{Cadence, ClientId, Reason, Tick, Transport, WorkerPool};
use crate::game::{Game, Rules, Side};
use crate::instrumentation::{ByteCounts, ConnectionLog};
use crate::model::{GameError, Player};
use crate::systems::{ServerStep, ShotNote, Sight};
use client_connection::Connections;
use connection::{Handshake, PlayerRegistry, ReadOutput};
use glam::Vec3;
use hecs::{Entity, World};
use record::RecordedEvent;
use send::Replicator;
use simulation::Simulation;
use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;
use tickwire_wire::NetId;

/// Handshakes that may be under way beyond the free places.
const SPARE_HANDSHAKES: usize = 256;

/// The authoritative side of a game. Hand it connections with [`accept`](Self::accept), and call
/// [`update`](Self::update) with the time, or [`tick`](Self::tick) at the tick rate.
///
/// ```
/// use std::time::Duration;
/// use tickwire::{MemoryTransport, prelude::*};
///
/// let game = Game::new("lobby");
/// let mut server = Server::new(&game, [0; 32])?;
/// let mut client = Client::new(&game)?;
/// let (near, far) = MemoryTransport::pair();
/// server.accept(far);
/// client.connect(near, b"a login token");
/// for frame in 0..10 {
///     let now = Duration::from_secs(frame) / 60;
///     client.update(now);
///     server.update(now);
/// }
/// assert_eq!(server.players().map(|player| player.id).next(), client.id());
/// # Ok::<(), tickwire::GameError>(())
/// ```
pub struct Server {
    pub(crate) rules: Arc<Rules>,
    /// During a reload: the first tick of the new rules, and those rules.
    next_rules: Option<(Tick, Arc<Rules>)>,
    pub(crate) cadence: Cadence,
    pub(crate) simulation: Simulation,
    replicator: Replicator,
    registry: PlayerRegistry,
    handshakes: Vec<Handshake>,
    connections: Connections,
    closing: ClosingConnections,
    /// While it is one of a router's matches.
    pub(crate) routing: Option<Routing>,
    pool: WorkerPool,
    /// One for each thread.
    read_outputs: Vec<ReadOutput>,
    /// Whether the last send left anything waiting on a stream.
    has_backlog: bool,
    /// Its traffic is that of the connections that have ended.
    stats: ServerStats,
    /// When the first tick was due, and how many have been due since.
    schedule: Option<(Duration, u64)>,
    paused: bool,
    /// Why new players are turned away, while they are.
    refusing: Option<Reason>,
    next_warning: Tick,
    /// While casts are noted.
    pub(crate) shots: Option<RefCell<Vec<ShotNote>>>,
    /// While deliveries are audited: what passed over the connections that have ended.
    ended_logs: Option<Vec<ConnectionLog>>,
    /// While it keeps a profile: the bits of the connections that have ended.
    ended_byte_counts: Option<ByteCounts>,
    /// While its states are recorded, or kept to be shown.
    state_tap: Option<Box<state_reading::StateTap>>,
    past: Option<Box<past::Past>>,
    /// While there are any.
    inspectors: Option<Box<inspection::Inspectors>>,
}

impl Server {
    /// Starts a game. Resume tokens and `NetId`s come from `entropy`, so a server that strangers can
    /// reach needs 32 bytes from the system's secure source. A test can pass anything.
    pub fn new(game: &Game, entropy: [u8; 32]) -> Result<Self, GameError> {
        let rules = game.rules_for(Side::Server)?;
        let pool = WorkerPool::new(&rules.settings)?;
        let server = Self::with_rules(rules, pool, entropy);
        let mistake = server.simulation.scene.mistakes.all().into_iter().next();
        mistake.map_or(Ok(server), |mistake| Err(GameError::Declaration(mistake)))
    }

    fn with_rules(rules: Arc<Rules>, pool: WorkerPool, entropy: [u8; 32]) -> Self {
        let cadence = Cadence::of(&rules.settings);
        let mut registry = PlayerRegistry::new(entropy);
        let simulation = Simulation::start(Arc::clone(&rules), registry.secret());
        let past = past::Past::if_wanted(&rules);
        Self {
            replicator: Replicator::new(&rules, cadence, &pool),
            rules,
            next_rules: None,
            cadence,
            simulation,
            registry,
            handshakes: Vec::new(),
            connections: Connections::new(),
            closing: ClosingConnections::default(),
            routing: None,
            read_outputs: pool.per_thread(),
            pool,
            has_backlog: false,
            stats: ServerStats::default(),
            schedule: None,
            paused: false,
            refusing: None,
            next_warning: Tick(0),
            shots: None,
            ended_logs: None,
            ended_byte_counts: None,
            state_tap: past.is_some().then(Box::default),
            past,
            inspectors: None,
        }
    }

    /// Takes a new connection, whose handshake the next ticks carry out.
    pub fn accept(&mut self, transport: impl Transport) {
        let peer = BufferedTransport::new(Box::new(transport), self.ended_byte_counts.is_some());
        let settings = &self.rules.settings.connection;
        let deadline = self.simulation.tick + self.cadence.ticks(settings.timeout_ms);
        if self.handshakes.len() + self.connections.len() < settings.max_players as usize + SPARE_HANDSHAKES {
            self.handshakes.push(Handshake::new(peer, deadline));
        } else {
            self.refuse(peer, Reason::Full);
        }
    }

    /// Runs a function as a server system, now, between ticks. What it sends goes out with the next tick.
    pub fn run<R>(&mut self, system: impl FnOnce(&ServerStep<'_>) -> R) -> R {
        self.with_rewinder(|simulation, rewinder| simulation.run_outside(rewinder, system))
    }

    /// The world.
    pub fn world(&self) -> &World {
        &self.simulation.scene.world
    }

    /// The world, to change between ticks. New entities get their `NetId` on the next tick.
    pub fn world_mut(&mut self) -> &mut World {
        self.simulation.note(RecordedEvent::Outside);
        &mut self.simulation.scene.world
    }

    /// The living entity that a `NetId` names.
    pub fn entity(&self, id: NetId) -> Option<Entity> {
        self.simulation.scene.entity(id)
    }

    /// The last tick run.
    pub fn current_tick(&self) -> Tick {
        self.simulation.tick
    }

    /// Every player, in order of joining.
    pub fn players(&self) -> impl ExactSizeIterator<Item = &Player> {
        self.simulation.authority.players.values()
    }

    /// Holds the world still, or lets it go on. Ticks count and state flows, but no system runs on
    /// either side, and commands wait.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// Whether new players may join. Dropped ones may always resume.
    pub fn set_admitting(&mut self, admitting: bool) {
        if matches!(self.refusing, None | Some(Reason::Busy)) {
            self.refusing = (!admitting).then_some(Reason::Busy);
        }
    }

    /// Whether any connection is left: a player's, a handshake, or one that is still being told why it ends.
    pub fn has_connections(&self) -> bool {
        !(self.connections.is_empty() && self.handshakes.is_empty() && self.closing.is_empty())
    }

    /// A hash of the exact value of every replicated component, in order of `NetId`. An entity that has
    /// none yet is left out.
    pub fn digest(&self) -> u64 {
        self.simulation.digest()
    }

    /// What the server has done since it started.
    pub fn stats(&self) -> ServerStats {
        let mut stats = ServerStats { oversized: self.replicator.capture.rich.oversized, ..self.stats };
        for connection in self.connections.values() {
            stats.traffic += connection.peer.traffic;
        }
        stats
    }

    /// What has passed over a player's present connection.
    pub fn traffic(&self, player: ClientId) -> Option<Traffic> {
        self.connections.get(&player).map(|connection| connection.peer.traffic)
    }

    /// The first 64 mistakes that the game's systems have made, each with its cure: using an effect, a command
    /// or a resource that the game does not declare, say. The server goes on, and logs each once as an error.
    /// The first 64 errors of a script follow those.
    pub fn mistakes(&self) -> Vec<String> {
        self.rules.with_script_errors(self.simulation.scene.mistakes.all())
    }
}

/// What `diagnostics` reads.
impl Server {
    pub(crate) fn start_counting_bytes(&mut self) {
        self.ended_byte_counts.get_or_insert_default();
        let players = self.connections.values_mut().map(|connection| &mut connection.peer);
        for peer in players.chain(self.handshakes.iter_mut().map(|handshake| &mut handshake.peer)) {
            peer.byte_counts.get_or_insert_default();
        }
    }

    pub(crate) fn byte_counts(&self) -> ByteCounts {
        let mut total = self.ended_byte_counts.clone().unwrap_or_default();
        for counts in self.connections.values().filter_map(|connection| connection.peer.byte_counts.as_ref())
        {
            total.add(counts);
        }
        total
    }

    /// Starts to log what passes over each new connection, and takes what has been logged.
    pub(crate) fn take_delivery_logs(&mut self) -> Vec<ConnectionLog> {
        let mut logs = std::mem::take(self.ended_logs.get_or_insert_default());
        logs.extend(self.connections.values_mut().flat_map(|connection| connection.peer.log.take_all()));
        logs
    }

    pub(crate) fn is_connected(&self, player: ClientId, admitted: Tick) -> bool {
        self.connections.get(&player).is_some_and(|connection| connection.admitted == admitted)
    }

    pub(crate) fn sight<'a>(&'a self, player: &'a Player) -> Sight<'a> {
        let Simulation { scene, authority, tick, .. } = &self.simulation;
        Sight {
            world: &scene.world,
            player,
            tick: *tick,
            resources: &authority.resources,
            mistakes: &scene.mistakes,
        }
    }

    /// Where a player's interest was last measured from.
    pub(crate) fn centre(&self, player: ClientId) -> Option<Vec3> {
        self.connections.get(&player)?.send.interest.centre
    }
}
