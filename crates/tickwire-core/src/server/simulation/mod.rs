//! One tick of the authoritative world: inputs are written into the entities that they drive, the systems run, and
//! what each asked for is carried out. It leaves messages and `effects` for the next send, and knows nothing of
//! connections, so that a replay can drive it too.

mod effects;
mod players;

pub use effects::{EffectOrigin, PendingEffect};

use crate::base::{ClientId, Tick};
use crate::game::{Rules, Side, System};
use crate::instrumentation::{Actor, Stopwatch, Trace, WorldSample};
use crate::model::{CommandPerception, GLOBALS, Mistakes, Owner, Payload, Scene, Show, survive};
use crate::server::record::{Journal, REVISION, RecordedEvent, digests};
use crate::systems::{
    Authority, ReceivedCommand, Rewinder, Seen, ServerAction, ServerStep, Step, StepContext, SystemName, To,
};
use hecs::{Entity, EntityBuilder};
use rustc_hash::FxHashSet;
use std::sync::Arc;
use tickwire_wire::NetId;

pub struct Simulation {
    rules: Arc<Rules>,
    pub scene: Scene,
    pub authority: Authority,
    pub tick: Tick,
    pub effects: Vec<PendingEffect>,
    /// What this tick's systems have sent, and whom they have kicked.
    pub messages: Vec<(To, Payload)>,
    pub kicks: Vec<(ClientId, String)>,
    /// The entities that had an owner when inputs were last applied.
    owned: Vec<(Entity, Option<ClientId>)>,
    /// The tick and the system that is running, as a trace numbers them.
    at: (Tick, usize),
    pub trace: Option<Box<Trace>>,
    pub journal: Option<Box<Journal>>,
    /// Whether code that is not the game's has had the world.
    pub had_outside_access: bool,
    pub stopwatch: Stopwatch,
    /// Earlier than [`REVISION`] only in the replay of an older recording.
    pub revision: u32,
}

/// A recorded world is checked at intervals of a tick for every so many entities, so checking costs little.
const CHECKED_A_TICK: u32 = 256;

/// Before there are players, nothing can be rewound.
struct NoRewind;

impl Rewinder for NoRewind {
    fn rewind(&self, _: ClientId, _: Option<CommandPerception>, _: Tick) -> Option<Seen<'_>> {
        None
    }
}

impl Simulation {
    /// Makes the world, and runs `on_start`.
    pub fn start(rules: Arc<Rules>, id_key: [u8; 16]) -> Self {
        let mut resources = EntityBuilder::new();
        for (_, add) in &rules.resources {
            add(&mut resources);
        }
        let mut scene = Scene::default();
        scene.mistakes = Mistakes::logged().into();
        for (component, lanes) in &rules.globals {
            let globals = scene.entity_or_spawn(GLOBALS);
            rules.components[*component].write(&mut scene.world, globals, lanes);
        }
        let tick = Tick(rules.settings.world.first_tick);
        let mut simulation = Self {
            rules: Arc::clone(&rules),
            scene,
            authority: Authority::new(rules.settings.world.seed, &mut resources, id_key),
            tick,
            effects: Vec::new(),
            messages: Vec::new(),
            kicks: Vec::new(),
            owned: Vec::new(),
            at: (tick + 1, 0),
            trace: None,
            journal: None,
            had_outside_access: false,
            stopwatch: Stopwatch::default(),
            revision: REVISION,
        };
        for hook in rules.on_start.iter().filter(|_| !rules.shows_recording) {
            _ = simulation.run("on_start", &NoRewind, &**hook);
        }
        simulation
    }

    pub(crate) fn note(&mut self, event: RecordedEvent) {
        self.had_outside_access |= matches!(event, RecordedEvent::Outside);
        if let Some(journal) = &mut self.journal {
            journal.note(event);
        }
    }

    /// Records the commands from index `earlier` on.
    pub fn note_commands(&mut self, earlier: usize) {
        let Some(journal) = &mut self.journal else { return };
        for ReceivedCommand { from, payload, perception } in &self.authority.commands[earlier..] {
            let channel = payload.channel as u32;
            let lanes = payload.lanes.clone();
            let perception = perception.map(CommandPerception::key);
            journal.note(RecordedEvent::Command {
                from: *from,
                channel,
                request_number: payload.request_number,
                lanes,
                perception,
            });
        }
    }

    fn trace(&mut self, actor: Actor, name: impl Into<SystemName>) {
        let Some(trace) = &mut self.trace else { return };
        let mut entities = self.scene.world.query::<(&NetId, Entity, Option<&Owner>, Option<&Show>)>();
        let assigned: FxHashSet<_> = self.scene.assigned.borrow().iter().map(|it| it.1).collect();
        let is_predicted = |(_, entity, owner, show): &(_, _, Option<_>, Option<&Show>)| {
            show.map_or(owner.is_some() || assigned.contains(entity), |show| *show == Show::Predicted)
        };
        let predicted = entities.iter().filter(is_predicted).map(|(id, entity, ..)| (*id, entity));
        trace.push(
            self.at,
            (actor, &name.into()),
            WorldSample::of(&self.rules, &self.scene.world, predicted),
            Vec::new(),
        );
        self.stopwatch.lap("explaining");
    }

    /// From the next tick on. The rules must be able to follow the present ones.
    pub fn replace_rules(&mut self, rules: Arc<Rules>) {
        if let Some(script) = rules.script() {
            self.note(RecordedEvent::Script(script.source(Side::Server).to_vec()));
        }
        rules.inherit(&self.rules);
        self.rules = rules;
    }

    pub fn begin_tick(&mut self) {
        self.note(RecordedEvent::Tick);
        self.tick = self.tick + 1;
        self.scene.begin_tick();
        self.assign_net_ids();
        self.trace(Actor::Server, "Server::world_mut");
    }

    /// Call it once the players have this tick's guesses, round trips and claims.
    pub fn take_inputs<'a>(&mut self, input_of: impl Fn(ClientId) -> Option<&'a [i32]>) {
        let Authority { players, claims, .. } = &mut self.authority;
        for player in players.values_mut() {
            _ = player.character.take_if(|it| !self.scene.world.contains(*it));
        }
        players::guide_spectators(players, &self.scene.world);
        if let Some(journal) = &mut self.journal {
            let neutral = &self.rules.neutral_input[..];
            journal.note_inputs(
                players.values().map(|player| (player, input_of(player.id).map_or(neutral, |input| input))),
                claims,
            );
        }
    }

    /// Applies the inputs, and runs every system.
    pub fn step<'a>(&mut self, input_of: impl Fn(ClientId) -> Option<&'a [i32]>, rewinder: &dyn Rewinder) {
        self.note(RecordedEvent::Step);
        self.apply_inputs(input_of);
        self.stopwatch.lap("reading clients");
        self.trace(Actor::Input, "input");
        let rules = Arc::clone(&self.rules);
        for (place, system) in System::with_places(&rules.systems) {
            self.at.1 = self.at.1.max(place);
            match system {
                System::Predicted(name, system) => {
                    let read_observer = self.trace.as_deref().map(|trace| trace as _);
                    system(&Step {
                        context: StepContext { read_observer, ..self.context() },
                        name,
                        is_predicted: true,
                    });
                    self.commit();
                    self.stopwatch.lap_system(name);
                    self.trace(Actor::Predicted, name.clone());
                }
                System::Server(name, system) => _ = self.run(name, rewinder, &**system),
                System::Client(..) => {}
            }
        }
        self.at.1 = usize::MAX;
        for (name, hook) in &rules.after_step {
            _ = self.run(name, rewinder, &**hook);
        }
        self.authority.commands.clear();
    }

    pub fn end_tick(&mut self) {
        self.at = (self.tick + 1, 0);
        let is_due = self.journal.as_ref().is_some_and(|journal| journal.next_check <= self.tick);
        let check = is_due.then(|| self.check());
        let Some(journal) = &mut self.journal else { return };
        if let Some(check) = check {
            let period = u64::from(self.scene.world.len().div_ceil(CHECKED_A_TICK));
            journal.next_check = self.tick + period.min(self.rules.settings.world.tick_rate);
            journal.note(check);
        }
        journal.end_tick();
        self.stopwatch.lap("recording");
    }

    /// Runs a function of the program's as a server system, between ticks.
    pub fn run_outside<R>(
        &mut self,
        rewinder: &dyn Rewinder,
        system: impl FnOnce(&ServerStep<'_>) -> R,
    ) -> R {
        self.note(RecordedEvent::Outside);
        self.assign_net_ids();
        self.stopwatch.start();
        // A replay does not run it, and must not be given its answers.
        let journal = self.journal.take();
        let result = self.run("Server::run", rewinder, system);
        self.journal = journal;
        // The caller is owed a result, so here the mistake is its own.
        result.unwrap_or_else(|mistake| panic!("{mistake}"))
    }

    /// Runs a server system or a hook, unless a mistake stops it.
    fn run<R>(
        &mut self,
        name: &str,
        rewinder: &dyn Rewinder,
        system: impl FnOnce(&ServerStep<'_>) -> R,
    ) -> Result<R, String> {
        let result = {
            let journaled = self.journal.as_ref().map(|journal| journal.journaled(rewinder));
            let rewinder = journaled.as_ref().map_or(rewinder, |journaled| journaled as _);
            let step = Step { context: self.context(), name, is_predicted: false };
            survive(|| {
                system(&ServerStep {
                    step,
                    authority: &self.authority,
                    rewinder,
                    settings: &self.rules.settings,
                    setup: &self.rules.setup,
                })
            })
        };
        self.commit();
        self.stopwatch.lap_system(name);
        self.trace(Actor::Server, name);
        result
    }

    fn context(&self) -> StepContext<'_> {
        self.rules.context(&self.scene, self.tick, self.rules.settings.world.tick_rate)
    }

    fn commit(&mut self) {
        // A source may be about to be despawned, or to be spawned: look before and after.
        let first = self.effects.len();
        let Scene { world, pending, .. } = &mut self.scene;
        for (effect, source, owner) in pending.get_mut().effects.drain(..) {
            self.effects.push(PendingEffect {
                effect,
                source,
                named: Vec::new(),
                owner,
                origin: EffectOrigin::of(&self.rules, world, source),
            });
        }
        self.scene.commit(|_| ());
        for PendingEffect { effect, source, named, origin, owner } in &mut self.effects[first..] {
            *named = self.scene.named_by(&self.rules.channels[effect.channel].schema, &effect.lanes);
            *owner = owner.or_else(|| self.scene.world.get::<&Owner>(*source).ok().map(|it| it.0));
            *origin = origin.or_else(|| EffectOrigin::of(&self.rules, &self.scene.world, *source));
        }
        for action in self.authority.actions.take() {
            match action {
                ServerAction::Send(to, payload) => self.messages.push((to, payload)),
                ServerAction::Kick(player, reason) => self.kicks.push((player, reason)),
                ServerAction::Look(player, viewpoint) => {
                    self.edit(player, |player| player.viewpoint = viewpoint)
                }
                ServerAction::Rooms(player, rooms) => self.edit(player, |player| player.rooms = rooms),
                ServerAction::Embody(player, entity) => self.embody(player, entity),
                ServerAction::Respawn(player) => self.respawn(player),
                ServerAction::Drive(entity) => self.drive(entity),
            }
        }
    }

    /// Gives a `NetId` to each entity that was spawned straight into the world.
    fn assign_net_ids(&mut self) {
        let world = &mut self.scene.world;
        let nameless: Vec<Entity> = world.query_mut::<Entity>().without::<&NetId>().into_iter().collect();
        for entity in nameless {
            let id = self.authority.next_id();
            _ = self.scene.world.insert_one(entity, id);
            self.scene.name(entity, id);
        }
    }

    pub fn digest(&self) -> u64 {
        digests(&self.rules, &self.scene.world).0
    }

    pub(crate) fn check(&self) -> RecordedEvent {
        let (digest, parts) = digests(&self.rules, &self.scene.world);
        RecordedEvent::Check(digest, parts)
    }
}
