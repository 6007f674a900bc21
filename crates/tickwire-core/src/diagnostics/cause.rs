//! Finds a rollback's cause, from the client's trace and perhaps the server's.

use super::rerun::{Given, first_unrepeatable};
use crate::game::Rules;
use crate::instrumentation::{
    Actor, Cause, Difference, EntityComponent, Evidence, Rollback, TraceStage, WorldSample,
};
use std::collections::BTreeSet;

/// The nearby entities that are tried one by one, before the first that differs is named.
const MOST_SUSPECTS: usize = 512;

/// Where the two traces parted for the last time.
struct Parting<'a> {
    stage: &'a TraceStage,
    /// Whether the other side ran the same system.
    is_shared: bool,
    difference: Difference,
}

impl Evidence {
    /// What the client can tell alone.
    pub fn guess(&self, rules: &Rules) -> Option<Rollback> {
        let mut ticks =
            self.stages.chunk_by(|a, b| a.at.0 == b.at.0).filter(|tick| tick[0].actor == Actor::Input);
        let cause =
            match ticks.find_map(|tick| first_unrepeatable(rules, self.tick_rate, tick, self.is_whole)) {
                Some(found) => Cause::NotDeterministic { system: found.system },
                None if self.was_late => Cause::LateInput,
                None => Cause::Unknown,
            };
        Some(Rollback { tick: self.tick, difference: self.noticed(rules)?, cause, exact: false })
    }

    fn noticed(&self, rules: &Rules) -> Option<Difference> {
        self.predicted.misprediction(rules, &self.actual, self.claimant, |_| true)
    }

    /// The same with the server's trace, if that reaches back far enough.
    pub fn diagnose(&self, rules: &Rules, server: &[&TraceStage]) -> Option<Rollback> {
        let first = self.stages.first()?.at.0;
        let start = server.partition_point(|stage| stage.at.0 < first).checked_sub(1)?;
        let server = &server[..server.partition_point(|stage| stage.at.0 <= self.tick)];
        let Some(Parting { stage, is_shared, difference }) = self.parting(rules, &server[start..]) else {
            let difference = self.noticed(rules)?;
            // The server traces every player's entities, so one that has changed hands is in its trace throughout.
            let owner = (difference.entity, rules.owner);
            let (tick, cause) = match server[start..]
                .windows(2)
                .rfind(|pair| pair[0].after.get(owner) != pair[1].after.get(owner))
            {
                Some(pair) => (pair[1].at.0, Cause::ServerSystem { system: pair[1].name.to_string() }),
                None => (self.tick, Cause::Interest),
            };
            return Some(Rollback { tick, difference, cause, exact: true });
        };
        let system = stage.name.to_string();
        let cause = match stage.actor {
            _ if is_shared => self.blame(rules, stage, server, &difference),
            Actor::Client => Cause::ClientSystem { system },
            Actor::Server | Actor::Input => Cause::ServerSystem { system },
            Actor::Predicted | Actor::Replayed => Cause::ServerSystem { system: "Server::set_paused".into() },
        };
        Some(Rollback { tick: stage.at.0, difference, cause, exact: true })
    }

    /// Walks both traces in step. `server` begins with the last stage before the client's first.
    fn parting<'a>(&'a self, rules: &Rules, server: &[&'a TraceStage]) -> Option<Parting<'a>> {
        let stills = self.stages.iter().map(|stage| &*stage.after).chain([&self.actual]);
        let ids: BTreeSet<_> = stills.flat_map(WorldSample::cells).map(|cell| cell.0).collect();
        let mut ours = &self.stages[0].after;
        let mut theirs = &server[0].after;
        let compare = |ours: &WorldSample, theirs: &WorldSample| {
            ours.misprediction(rules, theirs, self.claimant, |id| ids.contains(&id))
        };
        let mut client = self.stages.iter().peekable();
        let mut server = server[1..].iter().copied().peekable();
        let mut parting = None;
        let mut differed = compare(ours, theirs).is_some();
        loop {
            let Some(at) = [client.peek(), server.peek()].into_iter().flatten().map(|stage| stage.at).min()
            else {
                return parting;
            };
            let here = client.next_if(|stage| stage.at == at);
            let there = server.next_if(|stage| stage.at == at);
            ours = here.map_or(ours, |stage| &stage.after);
            theirs = there.map_or(theirs, |stage| &stage.after);
            let difference = compare(ours, theirs);
            if std::mem::replace(&mut differed, difference.is_some()) != differed {
                let is_shared = here.is_some() && there.is_some_and(|stage| stage.actor.is_predicted());
                parting = difference.zip(there.or(here)).map(|(difference, stage)| Parting {
                    stage,
                    is_shared,
                    difference,
                });
            }
        }
    }

    /// Both sides ran a predicted system on the same state, to different ends. Gives the client each
    /// thing that the server had in turn, until one changes the outcome.
    fn blame(
        &self,
        rules: &Rules,
        stage: &TraceStage,
        server: &[&TraceStage],
        outcome: &Difference,
    ) -> Cause {
        let tick = stage.at.0;
        let system = stage.name.to_string();
        let of_tick = self.stages.iter().filter(|other| other.at.0 == tick && other.at <= stage.at);
        let stages = of_tick.cloned().collect::<Vec<_>>();
        let earlier = server.partition_point(|other| other.at < stage.at);
        if let Some(found) =
            (0..3).find_map(|_| first_unrepeatable(rules, self.tick_rate, &stages, self.is_whole))
        {
            return Cause::NotDeterministic { system: found.system };
        }
        let given = Given::of(&stages);
        let theirs = &*server[earlier - 1].after;
        let result = |given: &Given| given.run(rules, self.tick_rate, &stages).pop().unwrap_or_default().0;
        let usual = result(&given);
        let matters = |changed: &Given| {
            let is_outcome = |(id, component): &EntityComponent| {
                *id == outcome.entity && (rules.stepped.has(*component) || *component == rules.simulated)
            };
            result(changed).unequal(&usual).iter().any(is_outcome)
        };
        let with = |cells: &[EntityComponent], source: &WorldSample| {
            let mut changed = given.clone();
            for cell in cells {
                changed.start.set(*cell, source.get(*cell));
            }
            changed
        };
        let is_common = |cell: &EntityComponent| given.start.has(rules, cell.0) && theirs.has(rules, cell.0);
        let unequal: Vec<_> = given.start.unequal(theirs).into_iter().filter(is_common).collect();
        let inputs = unequal.iter().filter(|cell| cell.1 == rules.input);
        let (own, others): (Vec<EntityComponent>, Vec<EntityComponent>) =
            inputs.partition(|cell| given.start.get((cell.0, rules.owner)).is_some());
        for (cells, cause) in [(&own, Cause::LateInput), (&others, Cause::OthersInput)] {
            if !cells.is_empty() && matters(&with(cells, theirs)) {
                return cause;
            }
        }
        let heard = unequal.iter().filter(|cell| cell.1 < rules.owner && !rules.stepped.has(cell.1));
        if let Some(&cell) = { heard }.find(|cell| matters(&with(&[**cell], theirs))) {
            let change =
                server[..earlier].windows(2).rfind(|pair| pair[0].after.get(cell) != pair[1].after.get(cell));
            return match (nearby(rules, system, (&given.start, theirs), cell), change) {
                (Cause::Nearby { rounded: false, .. }, Some(change)) => {
                    Cause::ServerSystem { system: change[1].name.to_string() }
                }
                (cause, _) => cause,
            };
        }
        if let Some(cause) = blame_reads(rules, (&given, &stages), server, matters) {
            return cause;
        }
        // Such as the driver of a car that this client predicts.
        let is_other_player = |id| !given.start.has(rules, id) && theirs.get((id, rules.input)).is_some();
        let other_players: Vec<_> = theirs.cells().filter(|cell| is_other_player(cell.0)).collect();
        if !other_players.is_empty() && matters(&with(&other_players, theirs)) {
            return Cause::OthersInput;
        }
        let strayed = |cell: &EntityComponent| {
            rules.stepped.has(cell.1) && stages[stages.len() - 2].after.get(*cell) != theirs.get(*cell)
        };
        let mut undeclared = server[..=earlier].iter().rev().take_while(|other| other.at.0 == tick);
        match undeclared.find_map(|other| Some((other.name.to_string(), other.undeclared.as_deref()?))) {
            _ if unequal.iter().any(strayed) => Cause::Tolerance,
            Some((system, query)) => Cause::Undeclared { system, query: without_paths(query) },
            // The client's runs are repeatable, and nothing has shown that the server's are not.
            None if own.is_empty() || self.is_whole => Cause::Unknown,
            None => Cause::LateInput,
        }
    }
}

/// `(&a::B, &mut c::D)` as `(&B, &mut D)`.
fn without_paths(name: &str) -> String {
    let pieces = name.split_inclusive(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter));
    pieces.filter_map(|piece| piece.rsplit("::").next()).collect()
}

/// Looks for a `nearby` value that changes the outcome.
fn blame_reads(
    rules: &Rules,
    (given, stages): (&Given, &[TraceStage]),
    server: &[&TraceStage],
    matters: impl Fn(&Given) -> bool,
) -> Option<Cause> {
    stages.iter().enumerate().rev().filter(|(_, stage)| stage.actor.is_predicted()).find_map(
        |(index, stage)| {
            let ours = &stage.read;
            let theirs = &server.iter().rfind(|other| other.at == stage.at)?.read;
            let unequal: Vec<_> =
                ours.unequal(theirs).into_iter().filter(|cell| !given.start.has(rules, cell.0)).collect();
            let changes = |cells: &[EntityComponent]| {
                let mut changed = given.clone();
                for cell in cells {
                    changed.reads[index].set(*cell, theirs.get(*cell));
                }
                !cells.is_empty() && matters(&changed)
            };
            if !changes(&unequal) {
                return None;
            }
            let entity = unequal
                .chunk_by(|a, b| a.0 == b.0)
                .take(MOST_SUSPECTS)
                .find(|cells| changes(cells))
                .unwrap_or(&unequal);
            let cell =
                entity.iter().take(MOST_SUSPECTS).find(|cell| changes(&[**cell])).unwrap_or(&entity[0]);
            Some(nearby(rules, stage.name.to_string(), (ours, theirs), *cell))
        },
    )
}

fn nearby(
    rules: &Rules,
    system: String,
    (ours, theirs): (&WorldSample, &WorldSample),
    cell: EntityComponent,
) -> Cause {
    let values = ours.get(cell).zip(theirs.get(cell));
    let rounded =
        values.is_some_and(|(ours, theirs)| rules.components[cell.1].schema.arrives_as(theirs, ours));
    Cause::Nearby { system, read: ours.describe(rules, theirs, cell), rounded }
}
