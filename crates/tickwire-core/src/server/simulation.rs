//! The authoritative world, and the running of a game's systems on it.

use super::digest::digests;
use super::journal::{self, Journal};
use super::origin::{Origin, Sounding};
use super::profile::Stopwatch;
use super::turn::{Happening, REVISION};
use crate::explain::{Actor, Still, Trace};
use crate::game::{
    Authority, Context, GLOBALS, Incoming, Mistakes, Name, Order, Parcel, Perception, Rewinder, Rules, Scene,
    System, survive,
};
use crate::{ClientId, Owner, Player, Random, Reason, Seen, ServerStep, Show, Step, To};
use hecs::{Entity, EntityBuilder, World};
use std::sync::Arc;
use tickwire_wire::NetId;

pub struct Simulation {
    rules: Arc<Rules>,
    pub scene: Scene,
    pub authority: Authority,
    pub tick: u64,
    pub effects: Vec<Sounding>,
    /// What this tick's systems have sent, and whom they have kicked.
    pub mail: Vec<(To, Parcel)>,
    pub kicks: Vec<(ClientId, String)>,
    /// The entities that had an owner when inputs were last applied.
    owned: Vec<(Entity, Option<ClientId>)>,
    /// The tick and the system that is running, as a trace numbers them.
    at: (u64, usize),
    pub trace: Option<Box<Trace>>,
    pub journal: Option<Box<Journal>>,
    /// Whether code that is not the game's has had the world.
    pub was_meddled: bool,
    pub watch: Stopwatch,
    /// Earlier than [`REVISION`] only in the replay of an older recording.
    pub revision: u32,
}

/// Entities for each tick between two checks of a recorded world, so that checking costs little a tick.
const CHECKED_A_TICK: u32 = 256;

/// Before there are players, nothing can be rewound.
struct NoPast;

impl Rewinder for NoPast {
    fn rewind(&self, _: ClientId, _: Option<(Perception, u64)>, _: u64) -> Option<Seen<'_>> {
        None
    }
}

/// Unless another player has taken it over.
fn despawn_character(player: &Player, world: &mut World) {
    let is_taken =
        |character: &Entity| world.get::<&Owner>(*character).is_ok_and(|owner| owner.0 != player.id);
    if let Some(character) = player.character.filter(|character| !is_taken(character)) {
        _ = world.despawn(character);
    }
}

impl Simulation {
    /// Makes the world, and runs `on_start`.
    pub fn start(rules: Arc<Rules>, id_key: [u8; 16]) -> Self {
        let (mut resources, mut holder, mut scene) = (World::new(), EntityBuilder::new(), Scene::default());
        rules.resources.iter().for_each(|(_, add)| add(&mut holder));
        scene.mistakes = Mistakes::logged().into();
        let holder = resources.spawn(holder.build());
        for (component, lanes) in &rules.globals {
            let globals = scene.entity_or_spawn(GLOBALS);
            rules.replicas[*component].write(&mut scene.world, globals, lanes);
        }
        let (players, commands, claims, orders, verdicts, ids_made) = Default::default();
        let (random, resources) = (Random::new(rules.settings.world.seed, 0), (resources, holder));
        let authority =
            Authority { players, random, resources, commands, claims, orders, verdicts, id_key, ids_made };
        let (tick, (effects, mail, kicks, owned)) = (rules.settings.world.first_tick, Default::default());
        let (at, (trace, journal, watch)) = ((tick + 1, 0), Default::default());
        let mut simulation = Self {
            rules: Arc::clone(&rules),
            scene,
            authority,
            tick,
            effects,
            mail,
            kicks,
            owned,
            at,
            trace,
            journal,
            was_meddled: false,
            watch,
            revision: REVISION,
        };
        rules.on_start.iter().for_each(|hook| _ = simulation.run("on_start", &NoPast, &**hook));
        simulation
    }

    pub(super) fn note(&mut self, happening: Happening) {
        self.was_meddled |= matches!(happening, Happening::Outside);
        if let Some(journal) = &mut self.journal {
            journal.note(happening);
        }
    }

    /// Notes the commands that have come since there were so many.
    pub fn note_commands(&mut self, earlier: usize) {
        let Some(journal) = &mut self.journal else { return };
        for Incoming { from, parcel, perception } in &self.authority.commands[earlier..] {
            let (channel, lanes, perception) =
                (parcel.channel as u32, parcel.lanes.clone(), perception.map(journal::name_of));
            journal.note(Happening::Command {
                from: *from,
                channel,
                ticket: parcel.ticket,
                lanes,
                perception,
            });
        }
    }

    fn trace(&mut self, actor: Actor, name: impl Into<Name>) {
        let Some(trace) = &mut self.trace else { return };
        let mut entities = self.scene.world.query::<(&NetId, Entity, Option<&Owner>, Option<&Show>)>();
        let is_predicted = |(.., owner, show): &(_, _, Option<_>, Option<&Show>)| {
            show.map_or(owner.is_some(), |show| *show == Show::Predicted)
        };
        let predicted = entities.iter().filter(is_predicted).map(|(id, entity, ..)| (*id, entity));
        trace.push(
            self.at,
            (actor, &name.into()),
            Still::of(&self.rules, &self.scene.world, predicted),
            Vec::new(),
        );
        self.watch.lap("explaining");
    }

    pub fn begin_tick(&mut self) {
        self.note(Happening::Tick);
        self.tick += 1;
        self.scene.begin_tick();
        self.name_newcomers();
        self.trace(Actor::Server, "Server::world_mut");
    }

    /// Call it once the players have this tick's guesses, round trips and claims.
    pub fn take_inputs<'a>(&mut self, input_of: impl Fn(ClientId) -> Option<&'a [i32]>) {
        let Authority { players, claims, .. } = &mut self.authority;
        players
            .values_mut()
            .for_each(|player| _ = player.character.take_if(|it| !self.scene.world.contains(*it)));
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
        self.note(Happening::Step);
        self.apply_inputs(input_of);
        self.watch.lap("reading clients");
        self.trace(Actor::Input, "input");
        let rules = Arc::clone(&self.rules);
        for system in &rules.systems {
            self.at.1 += 1;
            match system {
                System::Predicted(name, system) => {
                    let witness = self.trace.as_deref().map(|trace| trace as _);
                    system(&Step {
                        context: Context { witness, ..self.context() },
                        name,
                        is_predicted: true,
                    });
                    self.commit();
                    self.watch.lap_system(name);
                    self.trace(Actor::Predicted, name.clone());
                }
                System::Server(name, system) => _ = self.run(name, rewinder, &**system),
                System::Client(..) => {}
            }
        }
        self.at.1 += 1;
        rules.after_step.iter().for_each(|(name, hook)| _ = self.run(name, rewinder, &**hook));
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
        journal.end_turn();
        self.watch.lap("recording");
    }

    /// Runs a function of the program's as a server system, between ticks.
    pub fn run_outside<R>(
        &mut self,
        rewinder: &dyn Rewinder,
        system: impl FnOnce(&ServerStep<'_>) -> R,
    ) -> R {
        self.note(Happening::Outside);
        self.name_newcomers();
        self.watch.start();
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
            let overheard = self.journal.as_ref().map(|journal| journal.overhear(rewinder));
            let rewinder = overheard.as_ref().map_or(rewinder, |overheard| overheard as _);
            let step = Step { context: self.context(), name, is_predicted: false };
            survive(|| {
                system(&ServerStep {
                    step,
                    authority: &self.authority,
                    rewinder,
                    settings: &self.rules.settings,
                })
            })
        };
        self.commit();
        self.watch.lap_system(name);
        self.trace(Actor::Server, name);
        result
    }

    fn context(&self) -> Context<'_> {
        self.rules.context(&self.scene, self.tick, self.rules.settings.world.tick_rate)
    }

    fn commit(&mut self) {
        // A source may be about to be despawned, or to be spawned: look before and after.
        let (first, Scene { world, pending, .. }) = (self.effects.len(), &mut self.scene);
        for (effect, source, owner) in pending.get_mut().effects.drain(..) {
            self.effects.push(Sounding {
                effect,
                source,
                named: Vec::new(),
                owner,
                origin: Origin::of(&self.rules, world, source),
            });
        }
        self.scene.commit(|_| ());
        for Sounding { effect, source, named, origin, owner } in &mut self.effects[first..] {
            *named = self.scene.named_by(&self.rules.channels[effect.channel].schema, &effect.lanes);
            *owner = owner.or_else(|| self.scene.world.get::<&Owner>(*source).ok().map(|it| it.0));
            *origin = origin.or_else(|| Origin::of(&self.rules, &self.scene.world, *source));
        }
        for order in self.authority.orders.take() {
            match order {
                Order::Send(to, parcel) => self.mail.push((to, parcel)),
                Order::Kick(player, reason) => self.kicks.push((player, reason)),
                Order::Look(player, viewpoint) => self.edit(player, |player| player.viewpoint = viewpoint),
                Order::Rooms(player, rooms) => self.edit(player, |player| player.rooms = rooms),
                Order::Embody(player, entity) => self.embody(player, entity),
                Order::Respawn(player) => self.respawn(player),
                Order::Drive(entity) => self.drive(entity),
            }
        }
    }

    pub fn set_connected(&mut self, player: ClientId, connected: bool) {
        self.note(Happening::Connected(player, connected));
        self.edit(player, |player| player.connected = connected);
    }

    fn edit(&mut self, player: ClientId, change: impl FnOnce(&mut Player)) {
        self.authority.players.get_mut(&player).map(change);
    }

    fn embody(&mut self, id: ClientId, entity: Entity) {
        if self.revision > 0 && self.authority.players.get(&id).is_some_and(|it| it.character != Some(entity))
        {
            self.authority.claims.retain(|claim| claim.0 != id);
        }
        self.authority.players.values_mut().for_each(|other| _ = other.character.take_if(|it| *it == entity));
        self.edit(id, |player| player.character = Some(entity));
    }

    fn drive(&mut self, entity: Entity) {
        self.rules.replicas[self.rules.input].write(&mut self.scene.world, entity, &self.rules.neutral_input);
    }

    fn respawn(&mut self, id: ClientId) {
        let (Some(player), [earlier @ .., last]) =
            (self.authority.players.get(&id), &self.rules.character[..])
        else {
            return;
        };
        let (mut components, net_id) = (EntityBuilder::new(), self.authority.next_id());
        if self.revision > 0 {
            earlier.iter().for_each(|make| make(player, &mut components));
            self.authority.claims.retain(|claim| claim.0 != id);
        }
        last(player, &mut components);
        despawn_character(player, &mut self.scene.world);
        let entity = self.scene.world.spawn(components.add(Owner(id)).add(net_id).build());
        self.scene.name(entity, net_id);
        self.drive(entity);
        self.edit(id, |player| player.character = Some(entity));
    }

    pub fn join(&mut self, player: Player, rewinder: &dyn Rewinder) {
        let (id, rules) = (player.id, Arc::clone(&self.rules));
        self.note(Happening::Join { id, identity: player.identity.clone(), seat: player.seat as u32 });
        self.authority.players.insert(id, player);
        self.respawn(id);
        self.trace(Actor::Server, "player");
        self.watch.lap("reading clients");
        for hook in &rules.on_join {
            _ = self.run("on_join", rewinder, |step| step.player(id).map(|player| hook(step, player)));
        }
    }

    pub fn leave(&mut self, id: ClientId, reason: &Reason, rewinder: &dyn Rewinder) -> Option<Player> {
        self.note(Happening::Leave(id, reason.clone()));
        self.watch.start();
        for hook in &Arc::clone(&self.rules).on_leave {
            _ = self
                .run("on_leave", rewinder, |step| step.player(id).map(|player| hook(step, player, reason)));
        }
        let (player, world) = (self.authority.players.remove(&id)?, &mut self.scene.world);
        despawn_character(&player, world);
        let owned = world.query_mut::<(Entity, &Owner)>().into_iter().filter(|(_, owner)| owner.0 == id);
        for entity in owned.map(|(entity, _)| entity).collect::<Vec<_>>() {
            _ = world.remove_one::<Owner>(entity);
        }
        self.trace(Actor::Server, "on_leave");
        Some(player)
    }

    /// Gives a `NetId` to each entity that was spawned straight into the world.
    fn name_newcomers(&mut self) {
        let world = &mut self.scene.world;
        let nameless: Vec<Entity> = world.query_mut::<Entity>().without::<&NetId>().into_iter().collect();
        for entity in nameless {
            let id = self.authority.next_id();
            _ = self.scene.world.insert_one(entity, id);
            self.scene.name(entity, id);
        }
    }

    /// Writes each player's input into the entities that it drives, and the neutral one into those let go.
    fn apply_inputs<'a>(&mut self, input_of: impl Fn(ClientId) -> Option<&'a [i32]>) {
        let (world, rules) = (&mut self.scene.world, &self.rules);
        self.owned.retain(|(entity, _)| !world.satisfies::<&Owner>(*entity));
        self.owned.iter_mut().for_each(|(_, owner)| *owner = None);
        self.owned.extend(
            world.query_mut::<(Entity, &Owner)>().into_iter().map(|(entity, owner)| (entity, Some(owner.0))),
        );
        for (entity, owner) in &self.owned {
            let input = owner.and_then(&input_of).map_or(&rules.neutral_input[..], |input| input);
            rules.replicas[rules.input].overwrite(world, *entity, input);
        }
        self.owned.retain(|(_, owner)| owner.is_some());
    }

    pub fn digest(&self) -> u64 {
        digests(&self.rules, &self.scene.world).0
    }

    pub(super) fn check(&self) -> Happening {
        let (digest, parts) = digests(&self.rules, &self.scene.world);
        Happening::Check(digest, parts)
    }
}
