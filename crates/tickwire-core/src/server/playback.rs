//! Runs a game again from its recorded turns, with no network.

use super::digest::digests;
use super::simulation::Simulation;
use super::turn::{Change, Happening, Turn, View};
use crate::game::{Incoming, Parcel, Past, Perception, Replica, Rewinder, Role, Rules};
use crate::{ClientId, Game, GameError, Moment, Player, Seen, Tick, Unseen};
use hecs::World;
use std::{collections::BTreeMap, sync::Arc, time::Duration};
use tickwire_wire::{Malformed, NetId};

/// What one tick's commands may come to: 256 MiB.
const MOST_WAITING_LANES: usize = 64 << 20;

/// A world that follows a recording.
pub struct Playback {
    rules: Arc<Rules>,
    simulation: Simulation,
    inputs: BTreeMap<ClientId, Vec<i32>>,
    /// In the commands that wait for the systems to run.
    waiting_lanes: usize,
    /// How many checks it has passed, and the tick of the last.
    pub passed: (u64, Tick),
    /// The tick of the first check that it failed, and the components that differed there.
    pub failed: Option<(Tick, Vec<&'static str>)>,
    /// The first tick after which code that is not the game's had the world.
    pub meddled: Option<Tick>,
}

fn require(holds: bool) -> Result<(), Malformed> {
    holds.then_some(()).ok_or(Malformed)
}

impl Playback {
    /// `id_key` is that of the recorded server.
    pub fn new(game: &Game, id_key: [u8; 16]) -> Result<Self, GameError> {
        let rules = game.rules()?;
        let mut simulation = Simulation::start(Arc::clone(&rules), id_key);
        simulation.revision = 0;
        let passed = (0, Tick(simulation.tick));
        Ok(Self {
            rules,
            simulation,
            inputs: BTreeMap::new(),
            waiting_lanes: 0,
            passed,
            failed: None,
            meddled: None,
        })
    }

    /// The world.
    pub fn world(&self) -> &World {
        &self.simulation.scene.world
    }

    /// The last tick run.
    pub fn tick(&self) -> Tick {
        Tick(self.simulation.tick)
    }

    /// As `Server::digest`.
    pub fn digest(&self) -> u64 {
        self.simulation.digest()
    }

    /// Plays one turn, which may come from anyone.
    pub fn play(&mut self, Turn { happenings, mut views }: Turn) -> Result<(), Malformed> {
        let rules = Arc::clone(&self.rules);
        views.sort_unstable_by_key(|view| view.question);
        for view in &mut views {
            view.poses.sort_unstable_by_key(|pose| (pose.0, pose.1));
            let is_sound = |(_, component, lanes): &(_, u32, Option<Vec<i32>>)| {
                let replica = rules.replicas.get(*component as usize);
                replica.is_some_and(|replica| lanes.as_ref().is_none_or(|lanes| replica.schema.allows(lanes)))
            };
            require(view.poses.iter().all(is_sound))?;
        }
        for (happened, happening) in (1..).zip(happenings) {
            self.apply(happening, &Answers { replicas: &rules.replicas, views: &views, happened })?;
        }
        let Simulation { effects, mail, kicks, authority, .. } = &mut self.simulation;
        effects.clear();
        mail.clear();
        kicks.clear();
        authority.verdicts.get_mut().clear();
        Ok(())
    }

    fn apply(&mut self, happening: Happening, answers: &Answers<'_>) -> Result<(), Malformed> {
        let Self { rules, simulation, inputs, .. } = self;
        match happening {
            Happening::Tick => simulation.begin_tick(),
            Happening::Join { id, identity, seat } => {
                let (players, most) = (&simulation.authority.players, rules.settings.connection.max_players);
                require((players.len() as u64).max(seat.into()) < most && !players.contains_key(&id))?;
                simulation.join(Player::new(id, identity, seat as usize), answers);
            }
            Happening::Leave(id, reason) => _ = (inputs.remove(&id), simulation.leave(id, &reason, answers)),
            Happening::Connected(id, connected) => simulation.set_connected(id, connected),
            Happening::Command { from, channel, ticket, mut lanes, perception } => {
                let declared = rules.channels.get(channel as usize).ok_or(Malformed)?;
                require(declared.role == Role::Command && declared.schema.allows(&lanes))?;
                self.waiting_lanes = lanes.len()
                    + 32
                    + if simulation.authority.commands.is_empty() { 0 } else { self.waiting_lanes };
                require(self.waiting_lanes <= MOST_WAITING_LANES)?;
                declared.schema.make_finite(&mut lanes);
                let parcel = Parcel { channel: channel as usize, ticket, lanes };
                simulation.authority.commands.push(Incoming {
                    from,
                    parcel,
                    perception: perception.map(|name| (Perception::default(), name)),
                });
            }
            Happening::Inputs(changes, claims) => {
                for (id, change) in changes {
                    let player = simulation.authority.players.get_mut(&id).ok_or(Malformed)?;
                    match change {
                        Change::Guessed(guessed) => player.input_guessed = guessed,
                        Change::RoundTrip(nanos) => player.round_trip = Duration::from_nanos(nanos),
                        Change::Input(mut lanes) => {
                            let schema = &rules.replicas[rules.input].schema;
                            require(schema.allows(&lanes))?;
                            schema.make_finite(&mut lanes);
                            inputs.insert(id, lanes);
                        }
                    }
                }
                let claim = |(from, tick, component, lanes): (_, u64, u32, Vec<i32>)| {
                    let replica = rules.replicas.get(component as usize).filter(|replica| replica.claimed);
                    let is_sound = replica.is_some_and(|it| it.schema.allows(&lanes))
                        && (1..=simulation.tick).contains(&tick);
                    require(is_sound).map(|()| (from, tick, component as usize, lanes))
                };
                simulation.authority.claims = claims.into_iter().map(claim).collect::<Result<_, _>>()?;
                simulation.take_inputs(|id| inputs.get(&id).map(Vec::as_slice));
            }
            Happening::Step => simulation.step(|id| inputs.get(&id).map(Vec::as_slice), answers),
            Happening::Revision(revision) => {
                require(revision <= super::turn::REVISION)?;
                simulation.revision = revision;
            }
            Happening::Outside => self.meddled = self.meddled.or(Some(Tick(simulation.tick))),
            Happening::Check(..) if self.failed.is_some() => {}
            Happening::Check(recorded, parts) => match digests(rules, &simulation.scene.world) {
                (digest, _) if digest == recorded => self.passed = (self.passed.0 + 1, self.tick()),
                (_, ours) => {
                    let differing =
                        rules.replicas.iter().zip(parts.iter().zip(&ours)).filter(|(_, (a, b))| a != b);
                    self.failed = Some((Tick(simulation.tick), differing.map(|it| it.0.name).collect()));
                }
            },
        }
        Ok(())
    }
}

/// Gives each call of `rewind` the answer that the recorded one got. A command has its perception's name in
/// place of the tick that it arrived on.
struct Answers<'a> {
    replicas: &'a [Replica],
    views: &'a [View],
    happened: u32,
}

impl Rewinder for Answers<'_> {
    fn rewind(&self, player: ClientId, perception: Option<(Perception, u64)>, tick: u64) -> Option<Seen<'_>> {
        let question = (self.happened, player, perception.map(|perception| perception.1));
        let view = &self.views[self.views.binary_search_by_key(&question, |view| view.question).ok()?];
        let (claimed, used) = (Moment(view.moments.0), Moment(view.moments.1));
        Some(Seen {
            past: Box::new(view),
            on_screen: None,
            replicas: self.replicas,
            player,
            tick: Tick(tick),
            claimed,
            used,
            notes: None,
        })
    }
}

impl Past for &View {
    fn pose(&self, id: NetId, component: usize, lanes: &mut Vec<i32>) -> Result<(), Unseen> {
        let at = self.poses.binary_search_by_key(&(id, component as u32), |pose| (pose.0, pose.1));
        let pose = &self.poses[at.map_err(|_| Unseen::NotHeld)?].2;
        pose.as_ref().map(|pose| lanes.clone_from(pose)).ok_or(Unseen::NoComponent)
    }

    fn ids(&self) -> Vec<NetId> {
        self.ids.clone()
    }
}
