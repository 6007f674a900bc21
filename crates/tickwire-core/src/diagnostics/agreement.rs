//! Checks a client's view against the server's world, by brute force and with no help from replication.

use crate::client::Client;
use crate::game::Rules;
use crate::model::{AlwaysRelevant, InterestRadius, Owner, Reach, Room};
use crate::server::Server;
use crate::systems::Sight;
use glam::Vec3;
use hecs::EntityRef;
use tickwire_wire::NetId;

/// The first way in which a client's view is not just its entities, at the server's values.
///
/// While a game runs, a view is ahead of the server or behind it. Call [`Server::set_paused`] and let
/// both run on, and this must come to `None`. It checks the live view, even while the past is shown.
pub fn first_disagreement(server: &Server, client: &Client) -> Option<String> {
    let Some(player) = server.players().find(|player| player.connected && Some(player.id) == client.id())
    else {
        return Some("the client is not connected".into());
    };
    let rules = &*server.rules;
    let world = server.world();
    let centre = server.centre(player.id);
    let sight = server.sight(player);
    let mut theirs = Vec::new();
    let mut ours = Vec::new();
    let mut held = 0;
    for entity in world {
        let Some(id) = entity.get::<&NetId>().map(|id| *id) else { continue };
        let is_own = entity.get::<&Owner>().is_some_and(|owner| owner.0 == player.id);
        let is_public = || rules.is_public(world, entity.entity());
        let within = |margin| is_own || in_interest(rules, (&sight, centre), entity, margin) && is_public();
        let shown = match client.view.by_id.get(&id).copied() {
            Some(_) if !within(Reach::LEAVING) => return Some(format!("{id:?} is held, outside interest")),
            None if within(1.0) && !client.is_capped() => return Some(format!("{id:?} is missing")),
            None => continue,
            Some(shown) => shown,
        };
        held += 1;
        for (component, component_type) in rules.components.iter().enumerate().take(rules.simulated) {
            theirs.clear();
            ours.clear();
            let audience = rules.audiences.iter().find(|audience| audience.0 == component);
            let is_for_player = audience.map_or(is_own || rules.public.has(component), |(_, audience)| {
                is_public() && audience.includes(&sight, entity)
            });
            let is_due = is_for_player && component_type.read(world, entity.entity(), &mut theirs);
            if component_type.read(&client.view.world, shown, &mut ours) != is_due {
                return Some(format!(
                    "{id:?} {} `{}`",
                    if is_due { "lacks" } else { "still has" },
                    component_type.key.name
                ));
            }
            // A predicted rich value is only checked as it is rounded.
            if (rules.stepped & rules.rich).has(component) && is_due {
                component_type.schema.settle(&mut ours);
            }
            let is_tolerated = || {
                component_type.is_stepped()
                    && component_type.schema.first_difference(&theirs, &ours).is_none()
            };
            if is_due
                && theirs != ours
                && !is_tolerated()
                && !component_type.schema.arrives_as(&theirs, &ours)
            {
                return Some(format!("{id:?} has another `{}`", component_type.key.name));
            }
        }
    }
    let shown = client.view.world.query::<&NetId>().iter().count();
    (shown != held).then(|| format!("{} entities are held that no longer exist", shown - held))
}

fn in_interest(
    rules: &Rules,
    (sight, centre): (&Sight<'_>, Option<Vec3>),
    entity: EntityRef<'_>,
    margin: f32,
) -> bool {
    let position = rules.locate(sight.world, entity.entity());
    let is_near = position.zip(rules.reach.as_ref()).is_none_or(|(position, reach)| {
        let radius = entity.get::<&InterestRadius>().map_or(reach.radius(), |own| own.within(reach.radius()));
        centre.is_some_and(|centre| position.distance_squared(centre) <= (radius * margin).powi(2))
    });
    (is_near || entity.has::<AlwaysRelevant>())
        && entity.get::<&Room>().is_none_or(|room| sight.player.rooms.contains(&room))
        && rules.is_visible(sight, entity)
        && !rules.delays(sight.player)
}
