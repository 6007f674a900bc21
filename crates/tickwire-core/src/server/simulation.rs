//! The authoritative world, and the running of a game's systems on it.

use super::origin::{Origin, Sounding};
use super::session::Sessions;
use crate::game::{Authority, GLOBALS, Order, Parcel, Rewinder, Rules, Scene, System};
use crate::protocol::cadence::Cadence;
use crate::{ClientId, Owner, Player, Random, Reason, ServerStep, Step, To};
use hecs::{Entity, EntityBuilder, World};
use siphasher::sip::SipHasher13;
use std::{hash::Hasher, sync::Arc};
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
    pub fn new(rules: Arc<Rules>, id_key: [u8; 16]) -> Self {
        let (mut resources, mut holder, mut scene) = (World::new(), EntityBuilder::new(), Scene::default());
        rules.resources.iter().for_each(|add| add(&mut holder));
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
        Self { rules, scene, authority, tick, effects, mail, kicks, owned }
    }

    /// Runs a server system or a hook.
    pub fn run<R>(&mut self, rewinder: &dyn Rewinder, system: impl FnOnce(&ServerStep<'_>) -> R) -> R {
        let (settings, authority) = (&self.rules.settings, &self.authority);
        let is_send = Cadence::of(settings).is_send(self.tick);
        let result = system(&ServerStep { step: self.step(None), authority, rewinder, settings, is_send });
        self.commit();
        result
    }

    fn step(&self, predicted: Option<&'static str>) -> Step<'_> {
        Step {
            context: self.rules.context(&self.scene, self.tick, self.rules.settings.world.tick_rate),
            predicted,
        }
    }

    pub fn run_systems(&mut self, rewinder: &dyn Rewinder) {
        let rules = Arc::clone(&self.rules);
        for system in &rules.systems {
            match system {
                System::Predicted(name, system) => {
                    system(&self.step(Some(name)));
                    self.commit();
                }
                System::Server(system) => self.run(rewinder, &**system),
                System::Client(_) => {}
            }
        }
        rules.after_step.iter().for_each(|hook| self.run(rewinder, &**hook));
        self.authority.commands.clear();
    }

    fn commit(&mut self) {
        // A source may be about to be despawned, or to be spawned: look before and after.
        let (first, Scene { world, pending, .. }) = (self.effects.len(), &mut self.scene);
        for (effect, source, owner) in pending.get_mut().effects.drain(..) {
            self.effects.push(Sounding {
                effect,
                source,
                owner,
                origin: Origin::of(&self.rules, world, source),
            });
        }
        self.scene.commit(|_| ());
        for Sounding { source, origin, .. } in &mut self.effects[first..] {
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

    pub fn edit(&mut self, player: ClientId, change: impl FnOnce(&mut Player)) {
        self.authority.players.get_mut(&player).map(change);
    }

    fn embody(&mut self, id: ClientId, entity: Entity) {
        self.authority.players.values_mut().for_each(|other| _ = other.character.take_if(|it| *it == entity));
        self.edit(id, |player| player.character = Some(entity));
    }

    fn drive(&mut self, entity: Entity) {
        self.rules.replicas[self.rules.input].write(&mut self.scene.world, entity, &self.rules.neutral_input);
    }

    fn respawn(&mut self, id: ClientId) {
        let (Some(player), Some(make)) = (self.authority.players.get(&id), &self.rules.character) else {
            return;
        };
        let (mut components, net_id) = (EntityBuilder::new(), self.authority.next_id());
        make(player, &mut components);
        despawn_character(player, &mut self.scene.world);
        let entity = self.scene.world.spawn(components.add(Owner(id)).add(net_id).build());
        self.scene.name(entity, net_id);
        self.drive(entity);
        self.edit(id, |player| player.character = Some(entity));
    }

    pub fn join(&mut self, player: Player, rewinder: &dyn Rewinder) {
        let (id, rules) = (player.id, Arc::clone(&self.rules));
        self.authority.players.insert(id, player);
        self.respawn(id);
        for hook in &rules.on_join {
            self.run(rewinder, |step| step.player(id).map(|player| hook(step, player)));
        }
    }

    pub fn leave(&mut self, id: ClientId, reason: &Reason, rewinder: &dyn Rewinder) -> Option<Player> {
        for hook in &Arc::clone(&self.rules).on_leave {
            self.run(rewinder, |step| step.player(id).map(|player| hook(step, player, reason)));
        }
        let (player, world) = (self.authority.players.remove(&id)?, &mut self.scene.world);
        despawn_character(&player, world);
        let owned = world.query_mut::<(Entity, &Owner)>().into_iter().filter(|(_, owner)| owner.0 == id);
        for entity in owned.map(|(entity, _)| entity).collect::<Vec<_>>() {
            _ = world.remove_one::<Owner>(entity);
        }
        Some(player)
    }

    /// Gives a `NetId` to each entity that was spawned straight into the world.
    pub fn name_newcomers(&mut self) {
        let world = &mut self.scene.world;
        let nameless: Vec<Entity> = world.query_mut::<Entity>().without::<&NetId>().into_iter().collect();
        for entity in nameless {
            let id = self.authority.next_id();
            _ = self.scene.world.insert_one(entity, id);
            self.scene.name(entity, id);
        }
    }

    /// Writes each player's input into the entities that it drives, and the neutral one into those let go.
    pub fn apply_inputs(&mut self, sessions: &Sessions) {
        let (world, rules) = (&mut self.scene.world, &self.rules);
        self.owned.retain(|(entity, _)| !world.satisfies::<&Owner>(*entity));
        self.owned.iter_mut().for_each(|(_, owner)| *owner = None);
        self.owned.extend(
            world.query_mut::<(Entity, &Owner)>().into_iter().map(|(entity, owner)| (entity, Some(owner.0))),
        );
        for (entity, owner) in &self.owned {
            let session = owner.and_then(|owner| sessions.get(&owner));
            let input = session.map_or(&rules.neutral_input, |session| &session.intake.inputs.current.input);
            rules.replicas[rules.input].overwrite(world, *entity, input);
        }
        self.owned.retain(|(_, owner)| owner.is_some());
    }

    pub fn digest(&self) -> u64 {
        let (world, mut hasher, mut lanes) = (&self.scene.world, SipHasher13::new(), Vec::new());
        let mut entities: Vec<_> =
            world.query::<(&NetId, Entity)>().iter().map(|(id, entity)| (*id, entity)).collect();
        entities.sort_unstable();
        for (id, entity) in entities {
            for (component, replica) in self.rules.replicas.iter().enumerate() {
                lanes.clear();
                if replica.read(world, entity, &mut lanes) {
                    hasher.write(&id.to_bits().to_le_bytes());
                    lanes
                        .iter()
                        .chain([&(component as i32)])
                        .for_each(|lane| hasher.write(&lane.to_le_bytes()));
                }
            }
        }
        hasher.finish()
    }
}
