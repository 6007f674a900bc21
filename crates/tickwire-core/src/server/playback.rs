//! Runs a game again from its recorded ticks, with no network.

use super::record::{InputChange, REVISION, RecordedEvent, RecordedTick, RecordedView, digests};
use super::simulation::Simulation;
use crate::base::{ClientId, Moment, Tick};
use crate::game::{Game, Rules, Side};
use crate::model::{ChannelKind, CommandPerception, ComponentType, GameError, Payload, Player};
use crate::protocol::{manifest_difference, manifest_hash};
use crate::systems::{PREDICTED_POSE, PoseSource, ReceivedClaim, ReceivedCommand, Rewinder, Seen, Unseen};
use hecs::World;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;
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
    /// False if it was given other rules than the recorded ones, which it then keeps throughout.
    follows_reloads: bool,
    /// How many checks it has passed, and the tick of the last.
    pub passed: (u64, Tick),
    /// The tick of the first check that it failed, and the components that differed there.
    pub failed: Option<(Tick, Vec<&'static str>)>,
    /// The first tick after which code that is not the game's had the world.
    pub first_outside_access: Option<Tick>,
}

fn require(holds: bool) -> Result<(), Malformed> {
    if holds { Ok(()) } else { Err(Malformed) }
}

impl Playback {
    /// The first way in which a game's declarations are not those of a recording, given its manifest and the
    /// hash of that.
    pub fn difference(game: &Game, manifest: &[String], hash: u64) -> Result<Option<String>, GameError> {
        let ours = game.rules()?.recorded_manifest();
        let sides = [("the recording", manifest), ("this program", &ours)];
        Ok((manifest_hash(&ours) != hash).then(|| manifest_difference(sides[0], sides[1])))
    }

    /// `id_key` and `source` are those of the recorded server.
    pub fn new(game: &Game, id_key: [u8; 16], source: &[u8]) -> Result<Self, GameError> {
        let rules = game.rules_for(Side::Server)?;
        let follows_reloads = rules.script().is_some_and(|script| script.source(Side::Server) == source);
        let mut simulation = Simulation::start(Arc::clone(&rules), id_key);
        simulation.revision = 0;
        let passed = (0, simulation.tick);
        Ok(Self {
            rules,
            simulation,
            inputs: BTreeMap::new(),
            waiting_lanes: 0,
            follows_reloads,
            passed,
            failed: None,
            first_outside_access: None,
        })
    }

    /// The world.
    pub fn world(&self) -> &World {
        &self.simulation.scene.world
    }

    /// The last tick run.
    pub fn tick(&self) -> Tick {
        self.simulation.tick
    }

    /// As `Server::digest`.
    pub fn digest(&self) -> u64 {
        self.simulation.digest()
    }

    /// Plays one recorded tick, which may come from anyone.
    pub fn play(&mut self, RecordedTick { events, mut views }: RecordedTick) -> Result<(), Malformed> {
        let rules = Arc::clone(&self.rules);
        views.sort_unstable_by_key(|view| view.key);
        for view in &mut views {
            view.poses.sort_unstable_by_key(|pose| (pose.0, pose.1));
            let is_sound = |(_, component, lanes): &(_, u32, Option<Vec<i32>>)| {
                let component_type = rules.components.get(*component as usize & !PREDICTED_POSE);
                component_type.is_some_and(|component_type| {
                    lanes.as_ref().is_none_or(|lanes| component_type.schema.allows(lanes))
                })
            };
            require(view.poses.iter().all(is_sound))?;
        }
        for (happened, event) in (1..).zip(events) {
            self.apply(event, &RecordedRewinder { components: &rules.components, views: &views, happened })?;
        }
        let Simulation { effects, messages, kicks, authority, .. } = &mut self.simulation;
        effects.clear();
        messages.clear();
        kicks.clear();
        authority.control.get_mut().moves.clear();
        authority.control.get_mut().kill_cams.clear();
        authority.verdicts.get_mut().clear();
        Ok(())
    }

    fn apply(&mut self, event: RecordedEvent, rewinder: &RecordedRewinder<'_>) -> Result<(), Malformed> {
        let Self { rules, simulation, inputs, .. } = self;
        match event {
            RecordedEvent::Tick => simulation.begin_tick(),
            RecordedEvent::Join { id, identity, seat } => {
                let players = &simulation.authority.players;
                let most = rules.settings.connection.max_players;
                require((players.len() as u64).max(seat.into()) < most && !players.contains_key(&id))?;
                simulation.join(Player::new(id, identity, seat as usize), rewinder);
            }
            RecordedEvent::Spectate(id, identity) => {
                let players = &simulation.authority.players;
                require(
                    (players.len() as u64) < rules.settings.connection.max_players
                        && !players.contains_key(&id),
                )?;
                simulation.join(Player { is_spectator: true, ..Player::new(id, identity, 0) }, rewinder);
            }
            RecordedEvent::Leave(id, reason) => {
                inputs.remove(&id);
                simulation.leave(id, &reason, rewinder);
            }
            RecordedEvent::Connected(id, connected) => simulation.set_connected(id, connected),
            RecordedEvent::Command { from, channel, request_number, mut lanes, perception } => {
                let declared = rules.channels.get(channel as usize).ok_or(Malformed)?;
                require(declared.kind == ChannelKind::Command && declared.schema.allows(&lanes))?;
                self.waiting_lanes = lanes.len()
                    + 32
                    + if simulation.authority.commands.is_empty() { 0 } else { self.waiting_lanes };
                require(self.waiting_lanes <= MOST_WAITING_LANES)?;
                declared.schema.make_finite(&mut lanes);
                let payload = Payload { channel: channel as usize, request_number, lanes };
                simulation.authority.commands.push(ReceivedCommand {
                    from,
                    payload,
                    perception: perception.map(CommandPerception::Recorded),
                });
            }
            RecordedEvent::Inputs(changes, claims) => {
                for (id, change) in changes {
                    let player = simulation.authority.players.get_mut(&id).ok_or(Malformed)?;
                    match change {
                        InputChange::Guessed(guessed) => player.input_guessed = guessed,
                        InputChange::RoundTrip(nanos) => player.round_trip = Duration::from_nanos(nanos),
                        InputChange::Input(mut lanes) => {
                            let schema = &rules.components[rules.input].schema;
                            require(schema.allows(&lanes))?;
                            schema.make_finite(&mut lanes);
                            inputs.insert(id, lanes);
                        }
                    }
                }
                let claim = |(from, tick, component, lanes): (_, Tick, u32, Vec<i32>)| {
                    let component_type = rules
                        .components
                        .get(component as usize)
                        .filter(|component_type| component_type.claimed);
                    let is_sound = component_type.is_some_and(|it| it.schema.allows(&lanes))
                        && (Tick(1)..=simulation.tick).contains(&tick);
                    require(is_sound).map(|()| ReceivedClaim {
                        from,
                        tick,
                        component: component as usize,
                        lanes,
                    })
                };
                simulation.authority.claims = claims.into_iter().map(claim).collect::<Result<_, _>>()?;
                simulation.take_inputs(|id| inputs.get(&id).map(Vec::as_slice));
            }
            RecordedEvent::Step => simulation.step(|id| inputs.get(&id).map(Vec::as_slice), rewinder),
            RecordedEvent::Revision(revision) => {
                require(revision <= REVISION)?;
                simulation.revision = revision;
            }
            RecordedEvent::Script(_) if !self.follows_reloads => {}
            RecordedEvent::Script(source) => {
                let support = rules.scripting.as_ref().ok_or(Malformed)?;
                let next = (support.replace)(rules, Side::Server, &source, Tick(0)).map_err(|_| Malformed)?;
                require(next.can_follow(rules, Side::Server))?;
                *rules = Arc::new(next);
                simulation.replace_rules(Arc::clone(rules));
            }
            RecordedEvent::Outside => {
                self.first_outside_access = self.first_outside_access.or(Some(simulation.tick))
            }
            RecordedEvent::Check(..) if self.failed.is_some() => {}
            RecordedEvent::Check(recorded, parts) => match digests(rules, &simulation.scene.world) {
                (digest, _) if digest == recorded => self.passed = (self.passed.0 + 1, self.tick()),
                (_, ours) => {
                    let differing =
                        rules.components.iter().zip(parts.iter().zip(&ours)).filter(|(_, (a, b))| a != b);
                    self.failed = Some((simulation.tick, differing.map(|it| it.0.key.name).collect()));
                }
            },
        }
        Ok(())
    }
}

/// Gives each call of `rewind` the answer that the recorded one got.
struct RecordedRewinder<'a> {
    components: &'a [ComponentType],
    views: &'a [RecordedView],
    happened: u32,
}

impl Rewinder for RecordedRewinder<'_> {
    fn rewind(
        &self,
        player: ClientId,
        perception: Option<CommandPerception>,
        tick: Tick,
    ) -> Option<Seen<'_>> {
        let key = (self.happened, player, perception.map(CommandPerception::key));
        let view = &self.views[self.views.binary_search_by_key(&key, |view| view.key).ok()?];
        let claimed = Moment(view.moments.0);
        let used = Moment(view.moments.1);
        Some(Seen {
            poses: Box::new(view),
            on_screen: None,
            components: self.components,
            player,
            tick,
            claimed,
            used,
            shots: None,
        })
    }
}

impl PoseSource for &RecordedView {
    fn pose(&self, id: NetId, component: usize, lanes: &mut Vec<i32>) -> Result<(), Unseen> {
        let at = self.poses.binary_search_by_key(&(id, component as u32), |pose| (pose.0, pose.1));
        let pose = &self.poses[at.map_err(|_| Unseen::NotHeld)?].2;
        pose.as_ref().map(|pose| lanes.clone_from(pose)).ok_or(Unseen::NoComponent)
    }

    fn predicted_pose(&self, id: NetId, component: usize, lanes: &mut Vec<i32>) -> bool {
        self.pose(id, component + PREDICTED_POSE, lanes).is_ok()
    }

    fn ids(&self) -> Vec<NetId> {
        self.ids.clone()
    }
}
