//! The authoritative side.
//!
//! A tick reads what arrived (`lobby`, `intake`, `inputs`), runs the game (`simulation`) and posts its
//! `mail`. A send then goes through `capture`, `interest`, `code`, `budget` and `pack`, led by `replicate`.

mod audit;
mod budget;
mod capture;
mod code;
mod column;
mod courier;
mod crew;
mod digest;
mod grid;
mod hindsight;
mod history;
mod inputs;
mod insight;
mod intake;
mod interest;
mod journal;
mod link;
mod lobby;
mod mail;
mod membership;
mod origin;
mod pack;
mod playback;
mod press;
mod profile;
mod recipient;
mod replicate;
mod rewind;
mod rich;
mod roster;
mod round_trip;
mod session;
mod simulation;
mod slots;
mod stats;
mod tables;
mod turn;

pub use journal::Sink;
pub use playback::Playback;
pub use profile::{Profile, Share, ShareKind, Timing};
pub use stats::{ServerStats, Traffic};
pub use turn::Turn;

use crate::cadence::Cadence;
use crate::game::Rules;
use crate::{ClientId, Game, GameError, Player, Reason, ServerStep, ShotNote, Tick, To, Transport};
use glam::Vec3;
use hecs::{Entity, World};
use hindsight::Hindsight;
use link::{Farewells, Link};
use lobby::Guest;
use mail::Mail;
use replicate::Replicator;
use roster::Roster;
use session::Sessions;
use simulation::Simulation;
use std::{cell::RefCell, sync::Arc, time::Duration};
use tickwire_wire::NetId;

/// Handshakes that may be under way beyond the free places.
const SPARE_GUESTS: usize = 256;

/// The longest that a message waits for a send.
const MESSAGE_WAIT_MS: u64 = 33;

/// The authoritative side of a game. Hand it connections with [`accept`](Self::accept), and call
/// [`update`](Self::update) with the time, or [`tick`](Self::tick) at the tick rate.
///
/// ```
/// use std::time::Duration;
/// use tickwire::{MemoryTransport, prelude::*};
///
/// let game = Game::new("lobby");
/// let (mut server, mut client) = (Server::new(&game, [0; 32])?, Client::new(&game)?);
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
    rules: Arc<Rules>,
    cadence: Cadence,
    simulation: Simulation,
    replicator: Replicator,
    roster: Roster,
    guests: Vec<Guest>,
    /// One for each connected player.
    sessions: Sessions,
    farewells: Farewells,
    crew: crew::Crew,
    /// One for each thread.
    readers: Vec<intake::Reader>,
    /// Whether the last send left anything waiting on a stream.
    has_backlog: bool,
    /// Its traffic is that of the connections that have ended.
    stats: ServerStats,
    /// When the first tick was due, and how many have been due since.
    schedule: Option<(Duration, u64)>,
    paused: bool,
    /// Why new players are turned away, while they are.
    refusing: Option<Reason>,
    next_warning: u64,
    pub(crate) notes: Option<RefCell<Vec<ShotNote>>>,
    /// While deliveries are audited: what passed over the connections that have ended.
    passages: Option<Vec<crate::deliveries::Passages>>,
    /// While it keeps a profile: the bits of the connections that have ended.
    ended_tabs: Option<profile::Tab>,
}

fn input_of(sessions: &Sessions, player: ClientId) -> Option<&[i32]> {
    sessions.get(&player).map(|session| &session.intake.inputs.current.input[..])
}

impl Server {
    /// Starts a game. Resume tokens and `NetId`s come from `entropy`, so a server that strangers can
    /// reach needs 32 bytes from the system's secure source. A test can pass anything.
    pub fn new(game: &Game, entropy: [u8; 32]) -> Result<Self, GameError> {
        let (rules, mut roster) = (game.rules()?, Roster::new(entropy));
        let (cadence, crew) = (Cadence::of(&rules.settings), crew::Crew::new(&rules.settings)?);
        let simulation = Simulation::start(Arc::clone(&rules), roster.secret());
        if let Some(mistake) = simulation.scene.mistakes.all().into_iter().next() {
            return Err(GameError::Declaration(mistake));
        }
        Ok(Self {
            cadence,
            simulation,
            replicator: Replicator::new(&rules, cadence, &crew),
            rules: Arc::clone(&rules),
            roster,
            guests: Vec::new(),
            sessions: Sessions::new(),
            farewells: Farewells::default(),
            readers: crew.equip(),
            crew,
            has_backlog: false,
            stats: ServerStats::default(),
            schedule: None,
            paused: false,
            refusing: None,
            next_warning: 0,
            notes: None,
            passages: None,
            ended_tabs: None,
        })
    }

    /// Takes a new connection, whose handshake the next ticks carry out.
    pub fn accept(&mut self, transport: impl Transport) {
        let (link, settings) =
            (Link::new(Box::new(transport), self.ended_tabs.is_some()), &self.rules.settings.connection);
        let deadline = self.simulation.tick + self.cadence.ticks(settings.timeout_ms);
        match self.guests.len() + self.sessions.len() < settings.max_players as usize + SPARE_GUESTS {
            true => self.guests.push(Guest::new(link, deadline)),
            false => self.refuse(link, Reason::Full),
        }
    }

    /// Runs the ticks that are due by `now`, the time since any fixed start, and returns when the next is.
    pub fn update(&mut self, now: Duration) -> Duration {
        let (start, done) = *self.schedule.get_or_insert((now, 0));
        let (rate, second) = (u128::from(self.cadence.tick_rate), Duration::from_secs(1).as_nanos());
        let due = ((now.saturating_sub(start).as_nanos() * rate / second) as u64 + 1).max(done);
        let run = (due - done).min(self.rules.settings.world.catch_up_ticks);
        (0..run).for_each(|_| self.tick());
        self.stats.ticks_skipped += due - done - run;
        self.schedule = Some((start, due));
        start + Duration::from_nanos((u128::from(due) * second).div_ceil(rate) as u64)
    }

    /// Runs one tick: reads what has arrived, steps the game, and sends what is due.
    pub fn tick(&mut self) {
        self.simulation.watch.start();
        self.simulation.begin_tick();
        self.stats.ticks += 1;
        self.read_sessions();
        self.admit_guests();
        self.advance_inputs();
        self.simulation.watch.lap("reading clients");
        if !self.paused {
            self.with_hindsight(|simulation, hindsight| {
                simulation.step(|id| input_of(hindsight.sessions, id), hindsight)
            });
        }
        self.post_mail();
        for (player, reason) in std::mem::take(&mut self.simulation.kicks) {
            self.kick(player, reason);
        }
        self.simulation.watch.lap("messages");
        let (cadence, tick) = (self.cadence, self.simulation.tick);
        if cadence.is_send(tick) {
            self.has_backlog = self.replicator.send(
                &self.rules,
                &mut self.simulation,
                &mut self.sessions,
                &self.crew,
                self.paused,
            );
        }
        if self.has_backlog || !self.is_send_near() {
            self.flush_streams();
        }
        self.farewells.flush(tick);
        self.simulation.watch.lap("messages");
        self.simulation.end_tick();
    }

    /// Whether messages should wait for a send, and share its packet.
    fn is_send_near(&self) -> bool {
        let (cadence, tick) = (self.cadence, self.simulation.tick);
        cadence.is_send(tick)
            || cadence.tick_of(cadence.send_by(tick) + 1) - tick <= cadence.ticks(MESSAGE_WAIT_MS)
    }

    fn with_hindsight<R>(&mut self, work: impl FnOnce(&mut Simulation, &Hindsight<'_>) -> R) -> R {
        let Self { rules, cadence, replicator, sessions, notes, .. } = self;
        let history = &replicator.capture.shared;
        work(
            &mut self.simulation,
            &Hindsight { rules, cadence: *cadence, history, sessions, notes: notes.as_ref() },
        )
    }

    fn read_sessions(&mut self) {
        let now = intake::Now {
            rules: &self.rules,
            cadence: self.cadence,
            tick: self.simulation.tick,
            paused: self.paused,
        };
        self.crew.share(&mut self.readers, session::warmed(&mut self.sessions), |reader, session| {
            reader.read(now, &mut session.intake, (&mut session.link, &mut session.recipient));
        });
        let (commands, mut ended, mut struck) = (&mut self.simulation.authority.commands, Vec::new(), None);
        let waiting = commands.len();
        for reader in &mut self.readers {
            commands.append(&mut reader.commands);
            ended.append(&mut reader.ended);
            struck = reader.struck.take().or(struck);
        }
        if crew::IS_THREADED && self.readers.len() > 1 {
            commands[waiting..].sort_by_key(|command| command.from);
            ended.sort_by_key(|ending| ending.0);
        }
        self.simulation.note_commands(waiting);
        if let Some(player) = struck.filter(|_| self.may_warn()) {
            tracing::warn!(%player, "malformed packet; others within a second are counted, not logged");
        }
        ended.into_iter().for_each(|(id, reason)| self.end(id, reason));
    }

    /// True at most once a second, so that no peer can fill the log.
    fn may_warn(&mut self) -> bool {
        let may = self.simulation.tick >= self.next_warning;
        self.next_warning =
            if may { self.simulation.tick + self.cadence.tick_rate } else { self.next_warning };
        may
    }

    fn advance_inputs(&mut self) {
        let Simulation { authority, tick, scene, .. } = &mut self.simulation;
        let (hold_ticks, mut sessions) =
            (self.cadence.ticks(self.rules.settings.input.hold_ms), self.sessions.values_mut());
        authority.claims.clear();
        for player in authority.players.values_mut() {
            player.input_guessed = true;
            let Some(session) = player.connected.then(|| sessions.next()).flatten() else { continue };
            if let Some(guessed) = session.intake.inputs.advance(&self.rules, *tick, hold_ticks) {
                player.input_guessed = guessed;
                session.link.traffic.input_ticks += 1;
                session.link.traffic.inputs_late += u64::from(guessed);
            }
            player.round_trip = self.cadence.to_duration(session.recipient.round_trip.ticks(self.cadence));
            for (tick, character, component, lanes) in session.intake.inputs.claims.drain(..) {
                if player.character.is_some() && scene.entity(character) == player.character {
                    authority.claims.push((player.id, tick, component, lanes));
                }
            }
        }
        self.simulation.take_inputs(|id| input_of(&self.sessions, id));
    }

    fn post_mail(&mut self) {
        let Simulation { authority, mail, scene, .. } = &mut self.simulation;
        for (player, accepted) in authority.verdicts.get_mut().drain(..) {
            let traffic = self
                .sessions
                .get_mut(&player)
                .map_or(&mut self.stats.traffic, |session| &mut session.link.traffic);
            traffic.claims_made += 1;
            traffic.claims_rejected += u64::from(!accepted);
        }
        if mail.is_empty() {
            return;
        }
        let address = |(to, parcel): (To, crate::game::Parcel)| {
            let named = scene.named_by(&self.rules.channels[parcel.channel].schema, &parcel.lanes);
            (to, Arc::new(mail::Message { parcel, named }))
        };
        let mail: Vec<_> = mail.drain(..).map(address).collect();
        for (player, session) in
            authority.players.values().filter(|player| player.connected).zip(self.sessions.values_mut())
        {
            for (to, parcel) in mail.iter() {
                let is_addressed = match to {
                    To::All => true,
                    To::AllBut(other) => *other != player.id,
                    To::Some(players) => players.contains(&player.id),
                    To::Room(room) => player.rooms.contains(room),
                };
                if is_addressed {
                    session.mail.post(
                        &self.rules,
                        parcel,
                        &mut session.link,
                        &mut session.recipient.budget.messages,
                    );
                }
            }
            session.mail.end_messages(&mut session.link);
        }
    }

    fn flush_streams(&mut self) {
        let waiting =
            self.sessions.iter_mut().filter_map(|(id, session)| session.flush().then_some((*id, session)));
        let too_slow: Vec<_> =
            waiting.filter(|(_, session)| Mail::is_overflowing(&session.link)).map(|it| it.0).collect();
        too_slow.into_iter().for_each(|id| self.end(id, Reason::TooSlow));
    }

    /// Runs a function as a server system, now, between ticks. What it sends goes out with the next tick.
    pub fn run<R>(&mut self, system: impl FnOnce(&ServerStep<'_>) -> R) -> R {
        self.with_hindsight(|simulation, hindsight| simulation.run_outside(hindsight, system))
    }

    /// The world.
    pub fn world(&self) -> &World {
        &self.simulation.scene.world
    }

    /// The world, to change between ticks. New entities get their `NetId` on the next tick.
    pub fn world_mut(&mut self) -> &mut World {
        self.simulation.note(turn::Happening::Outside);
        &mut self.simulation.scene.world
    }

    /// The living entity that a `NetId` names.
    pub fn entity(&self, id: NetId) -> Option<Entity> {
        self.simulation.scene.entity(id)
    }

    /// The last tick run.
    pub fn current_tick(&self) -> Tick {
        Tick(self.simulation.tick)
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
        if self.refusing != Some(Reason::Closing) {
            self.refusing = (!admitting).then_some(Reason::Busy);
        }
    }

    /// Whether any connection is left: a player's, a handshake, or one that is still being told why it ends.
    pub fn has_connections(&self) -> bool {
        !(self.sessions.is_empty() && self.guests.is_empty() && self.farewells.is_empty())
    }

    /// A hash of the exact value of every replicated component, in order of `NetId`. An entity that has
    /// none yet is left out.
    pub fn digest(&self) -> u64 {
        self.simulation.digest()
    }

    /// What the server has done since it started.
    pub fn stats(&self) -> ServerStats {
        let mut stats = ServerStats { oversized: self.replicator.capture.rich.oversized, ..self.stats };
        self.sessions.values().for_each(|session| stats.traffic += session.link.traffic);
        stats
    }

    /// What has passed over a player's present connection.
    pub fn traffic(&self, player: ClientId) -> Option<Traffic> {
        self.sessions.get(&player).map(|session| session.link.traffic)
    }

    /// The first 64 mistakes that the game's systems have made, each with its cure: using an effect, a command
    /// or a resource that the game does not declare, say. The server goes on, and logs each once as an error.
    pub fn mistakes(&self) -> Vec<String> {
        self.simulation.scene.mistakes.all()
    }

    /// Starts to log what passes over each new connection, and takes what has been logged.
    pub(crate) fn take_passages(&mut self) -> Vec<crate::deliveries::Passages> {
        let mut passages = std::mem::take(self.passages.get_or_insert_default());
        passages.extend(self.sessions.values_mut().flat_map(|session| session.link.log.take_all()));
        passages
    }

    pub(crate) fn is_connected(&self, player: ClientId, admitted: u64) -> bool {
        self.sessions.get(&player).is_some_and(|session| session.recipient.admitted_at == admitted)
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn sight<'a>(&'a self, player: &'a Player) -> crate::Sight<'a> {
        crate::Sight {
            world: self.world(),
            player,
            tick: self.current_tick(),
            resources: &self.simulation.authority.resources,
            mistakes: &self.simulation.scene.mistakes,
        }
    }

    /// Where a player's interest was last measured from.
    pub(crate) fn centre(&self, player: ClientId) -> Option<Vec3> {
        self.sessions.get(&player)?.recipient.centre
    }
}
