//! The predicted entities at one tick, as exact lanes.

use super::store::Store;
use crate::game::{Rules, Scene, Shape};
use hecs::Entity;
use tickwire_wire::NetId;

#[derive(Clone, Copy)]
pub struct Member {
    pub id: NetId,
    /// Its predicted and claimed components.
    pub shape: Shape,
    /// Those that this client claims, and so is the judge of.
    pub claimed: Shape,
    start: usize,
}

#[derive(Clone, Default)]
pub struct Snapshot {
    pub tick: u64,
    /// In order of id.
    pub members: Vec<Member>,
    lanes: Vec<i32>,
}

impl Snapshot {
    /// Refills it from what prediction has made.
    pub fn take(&mut self, rules: &Rules, scene: &Scene, tick: u64) {
        self.tick = tick;
        self.members.clear();
        self.lanes.clear();
        for (entity, id) in &mut scene.world.query::<(Entity, &NetId)>() {
            let (start, lanes) = (self.lanes.len(), &mut self.lanes);
            let shape = rules
                .stepped
                .iter()
                .filter(|at| rules.replicas[*at].read(&scene.world, entity, lanes))
                .collect();
            self.members.push(Member { id: *id, shape, claimed: Shape::EMPTY, start });
        }
        self.members.sort_unstable_by_key(|member| member.id);
    }

    /// Refills it from the server's word at a send whose private feed is whole.
    pub fn hear(&mut self, rules: &Rules, store: &Store, send: u64, paused: bool) {
        self.tick = store.cadence.tick_of(send);
        self.members.clear();
        self.lanes.clear();
        for known in store.with_private.iter().filter_map(|id| store.get(*id)) {
            let owned = known.private[1].at(send);
            if let Some(state) =
                owned.or(known.private[0].at(send)).filter(|state| state.shape.has(rules.simulated))
            {
                let (shape, start) = (state.shape & rules.stepped, self.lanes.len());
                shape
                    .iter()
                    .for_each(|at| self.lanes.extend(&state.row[store.private.place(state.shape, at)]));
                // A paused server takes no claims, so its word stands.
                let claimed = if owned.is_some() && !paused { rules.claimed } else { Shape::EMPTY };
                self.members.push(Member { id: known.id, shape, claimed, start });
            }
        }
    }

    pub fn member(&self, id: NetId) -> Option<&Member> {
        self.members.binary_search_by_key(&id, |member| member.id).ok().map(|at| &self.members[at])
    }

    pub fn lanes(&self, rules: &Rules, member: &Member, component: usize) -> Option<&[i32]> {
        let width = |component: usize| rules.replicas[component].schema.lanes;
        let before: usize = member.shape.iter().take_while(|earlier| *earlier < component).map(width).sum();
        member.shape.has(component).then(|| &self.lanes[member.start + before..][..width(component)])
    }

    /// How a prediction differs from this, the server's word, if it does.
    pub fn first_difference(&self, rules: &Rules, predicted: &Self) -> Option<Difference> {
        if let Some(extra) = predicted.members.iter().find(|ours| self.member(ours.id).is_none()) {
            return Some(Difference { entity: extra.id, component: None });
        }
        self.members.iter().find_map(|theirs| {
            let Some(ours) = predicted.member(theirs.id) else {
                return Some(Difference { entity: theirs.id, component: None });
            };
            let differs = |component: &usize| {
                let schema = &rules.replicas[*component].schema;
                match (self.lanes(rules, theirs, *component), predicted.lanes(rules, ours, *component)) {
                    (Some(a), Some(b)) if theirs.claimed.has(*component) => schema.is_cut(a, b),
                    (Some(a), Some(b)) => schema.first_difference(a, b).is_some(),
                    _ => true,
                }
            };
            let component = (theirs.shape | ours.shape).iter().find(differs)?;
            Some(Difference { entity: theirs.id, component: Some(component) })
        })
    }

    /// A difference, for a person to read.
    pub fn explain(
        &self,
        rules: &Rules,
        predicted: &Self,
        Difference { entity, component }: Difference,
    ) -> String {
        let Some(component) = component else {
            return format!(
                "{entity:?} exists only on the {}",
                if self.member(entity).is_some() { "server" } else { "client" }
            );
        };
        let schema = &rules.replicas[component].schema;
        let [theirs, ours] = [self, predicted].map(|side| side.lanes(rules, side.member(entity)?, component));
        let shown = theirs.zip(ours).and_then(|(theirs, ours)| {
            let field = schema.first_difference(theirs, ours)?;
            Some(format!(
                ".{} is {}, not {}",
                field.path,
                schema.show(field, theirs),
                schema.show(field, ours)
            ))
        });
        format!("{entity:?} {}{}", schema.name, shown.unwrap_or(" is on one side only".into()))
    }
}

#[derive(Clone, Copy)]
pub struct Difference {
    entity: NetId,
    component: Option<usize>,
}
