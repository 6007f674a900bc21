//! Players in the world: joining and leaving, their characters, and the entities that they drive.

use super::Simulation;
use crate::base::{ClientId, Reason};
use crate::instrumentation::Actor;
use crate::model::{Owner, Player, Viewpoint};
use crate::server::record::RecordedEvent;
use crate::systems::Rewinder;
use hecs::{Entity, EntityBuilder, World};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Unless another player has taken it over.
fn despawn_character(player: &Player, world: &mut World) {
    let is_taken =
        |character: &Entity| world.get::<&Owner>(*character).is_ok_and(|owner| owner.0 != player.id);
    if let Some(character) = player.character.filter(|character| !is_taken(character)) {
        _ = world.despawn(character);
    }
}

/// A spectator with nowhere to look from follows the first player that has a character.
pub fn guide_spectators(players: &mut BTreeMap<ClientId, Player>, world: &World) {
    let Some(followed) = players.values().find_map(|player| player.character) else { return };
    for spectator in players.values_mut().filter(|player| player.is_spectator && player.character.is_none()) {
        let has_viewpoint = match spectator.viewpoint {
            Viewpoint::Character => false,
            Viewpoint::Entity(entity) => world.contains(entity),
            Viewpoint::Point(_) => true,
        };
        if !has_viewpoint {
            spectator.viewpoint = Viewpoint::Entity(followed);
        }
    }
}

impl Simulation {
    pub fn set_connected(&mut self, player: ClientId, connected: bool) {
        self.note(RecordedEvent::Connected(player, connected));
        self.edit(player, |player| player.connected = connected);
    }

    pub(crate) fn edit(&mut self, player: ClientId, change: impl FnOnce(&mut Player)) {
        if let Some(player) = self.authority.players.get_mut(&player) {
            change(player);
        }
    }

    pub(crate) fn embody(&mut self, id: ClientId, entity: Entity) {
        if self.revision > 0 && self.authority.players.get(&id).is_some_and(|it| it.character != Some(entity))
        {
            self.authority.claims.retain(|claim| claim.from != id);
        }
        for other in self.authority.players.values_mut() {
            _ = other.character.take_if(|it| *it == entity);
        }
        self.edit(id, |player| player.character = Some(entity));
    }

    pub(crate) fn drive(&mut self, entity: Entity) {
        self.rules.components[self.rules.input].write(
            &mut self.scene.world,
            entity,
            &self.rules.neutral_input,
        );
    }

    pub(crate) fn respawn(&mut self, id: ClientId) {
        let Some(player) = self.authority.players.get(&id).filter(|it| !it.is_spectator) else { return };
        let Some((last, earlier)) = self.rules.character.split_last() else { return };
        let mut components = EntityBuilder::new();
        let net_id = self.authority.next_id();
        if self.revision > 0 {
            for make in earlier {
                make(player, &mut components);
            }
            self.authority.claims.retain(|claim| claim.from != id);
        }
        last(player, &mut components);
        despawn_character(player, &mut self.scene.world);
        let entity = self.scene.world.spawn(components.add(Owner(id)).add(net_id).build());
        self.scene.name(entity, net_id);
        self.drive(entity);
        self.edit(id, |player| player.character = Some(entity));
    }

    pub fn join(&mut self, player: Player, rewinder: &dyn Rewinder) {
        let id = player.id;
        let rules = Arc::clone(&self.rules);
        let identity = player.identity.clone();
        self.note(if player.is_spectator {
            RecordedEvent::Spectate(id, identity)
        } else {
            RecordedEvent::Join { id, identity, seat: player.seat as u32 }
        });
        self.authority.players.insert(id, player);
        if rules.shows_recording {
            return;
        }
        self.respawn(id);
        self.trace(Actor::Server, "player");
        self.stopwatch.lap("reading clients");
        for hook in &rules.on_join {
            _ = self.run("on_join", rewinder, |step| step.player(id).map(|player| hook(step, player)));
        }
    }

    pub fn leave(&mut self, id: ClientId, reason: &Reason, rewinder: &dyn Rewinder) -> Option<Player> {
        if self.rules.shows_recording {
            return self.authority.players.remove(&id);
        }
        self.note(RecordedEvent::Leave(id, reason.clone()));
        self.stopwatch.start();
        for hook in &Arc::clone(&self.rules).on_leave {
            _ = self
                .run("on_leave", rewinder, |step| step.player(id).map(|player| hook(step, player, reason)));
        }
        let player = self.authority.players.remove(&id)?;
        let world = &mut self.scene.world;
        despawn_character(&player, world);
        let owned = world.query_mut::<(Entity, &Owner)>().into_iter().filter(|(_, owner)| owner.0 == id);
        for entity in owned.map(|(entity, _)| entity).collect::<Vec<_>>() {
            _ = world.remove_one::<Owner>(entity);
        }
        self.trace(Actor::Server, "on_leave");
        Some(player)
    }

    /// Writes each player's input into the entities that it drives, and the neutral one into those let go.
    pub(crate) fn apply_inputs<'a>(&mut self, input_of: impl Fn(ClientId) -> Option<&'a [i32]>) {
        let world = &mut self.scene.world;
        let rules = &self.rules;
        self.owned.retain(|(entity, _)| !world.satisfies::<&Owner>(*entity));
        for (_, owner) in &mut self.owned {
            *owner = None;
        }
        self.owned.extend(
            world.query_mut::<(Entity, &Owner)>().into_iter().map(|(entity, owner)| (entity, Some(owner.0))),
        );
        for (entity, owner) in &self.owned {
            let input = owner.and_then(&input_of).map_or(&rules.neutral_input[..], |input| input);
            rules.components[rules.input].overwrite(world, *entity, input);
        }
        self.owned.retain(|(_, owner)| owner.is_some());
    }
}
