//! What an inspector and a server say to each other, in `Inspect` and `Inspection` frames.

use super::trace::{Actor, TraceStage};
use super::world_sample::WorldSample;
use crate::base::Tick;
use crate::game::Rules;
use crate::systems::{PartOutline, ShotNote};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use tickwire_wire::NetId;

#[derive(Serialize, Deserialize)]
pub enum InspectorRequest {
    /// With the secret.
    Begin(String),
    /// What the server's systems did to these entities, from the end of one tick to the end of another.
    Trace {
        after: Tick,
        until: Tick,
        entities: Vec<NetId>,
    },
    End,
}

#[derive(Serialize, Deserialize)]
pub enum InspectorReport {
    Accepted,
    Refused(String),
    /// The bits that this connection has been sent since it was accepted, by what they were for.
    Bits(Vec<(String, u64)>),
    Shot(ShotReport),
    /// Answers the oldest `Trace` that has had no answer. It is empty if it would be too long.
    Trace(Vec<StageCopy>),
}

/// One side's account of a cast.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ShotReport {
    pub is_servers: bool,
    pub tick: u64,
    pub origin: [f32; 3],
    pub direction: [f32; 3],
    /// The moment that the shooter says it saw, and the one that was used.
    pub claimed: f64,
    pub used: f64,
    /// The target and its part, or nothing for a miss.
    pub hit: String,
    pub words: String,
    pub parts: Vec<PartOutline>,
}

impl ShotReport {
    pub fn of(note: &ShotNote, is_servers: bool) -> Self {
        let [origin, direction] = note.aim.map(|vector| vector.map(f32::from_bits));
        let [claimed, used] = note.moments.map(|moment| moment.ticks());
        Self {
            is_servers,
            tick: note.tick.0,
            origin,
            direction,
            claimed,
            used,
            hit: note
                .outcome
                .hit
                .as_ref()
                .map(|(target, part)| format!("{target:?} {part}"))
                .unwrap_or_default(),
            words: note.outcome.words.clone(),
            parts: note.outcome.parts.clone(),
        }
    }
}

type Cells = Vec<(NetId, usize, Vec<i32>)>;

/// A [`TraceStage`] on the wire.
#[derive(Serialize, Deserialize)]
pub struct StageCopy {
    /// The last place is the largest number, and a page's numbers are the shorter.
    at: (Tick, u32),
    actor: Actor,
    name: String,
    /// Unless it is as in the stage before.
    after: Option<Cells>,
    read: Cells,
    undeclared: Option<String>,
}

fn cells_of(sample: &WorldSample, is_wanted: impl Fn(NetId) -> bool) -> Cells {
    let wanted = sample.cells().filter(|cell| is_wanted(cell.0));
    wanted.map(|cell| (cell.0, cell.1, sample.get(cell).unwrap_or_default().to_vec())).collect()
}

fn sample_of(rules: &Rules, cells: Cells) -> Option<WorldSample> {
    if !cells.is_sorted_by_key(|cell| (cell.0, cell.1)) {
        return None;
    }
    let mut sample = WorldSample::default();
    for (id, component, lanes) in cells {
        rules.components.get(component)?.schema.validate(&lanes).ok()?;
        sample.set((id, component), Some(&lanes));
    }
    Some(sample)
}

impl StageCopy {
    /// Of the stages, keeping those entities that are wanted.
    pub fn of<'a>(
        stages: impl Iterator<Item = &'a TraceStage>,
        is_wanted: impl Fn(NetId) -> bool,
    ) -> Vec<Self> {
        let mut last = None;
        let copy = |stage: &TraceStage| {
            let after = cells_of(&stage.after, &is_wanted);
            let has_changed = last.as_ref() != Some(&after);
            Self {
                at: (stage.at.0, stage.at.1.try_into().unwrap_or(u32::MAX)),
                actor: stage.actor,
                name: stage.name.to_string(),
                after: has_changed.then(|| last.insert(after).clone()),
                read: cells_of(&stage.read, |_| true),
                undeclared: stage.undeclared.as_deref().map(String::from),
            }
        };
        stages.map(copy).collect()
    }

    /// Gives `None` for what no server's trace could hold.
    pub fn restore(rules: &Rules, copies: Vec<Self>) -> Option<Vec<TraceStage>> {
        let is_misplaced = |copy: &Self| copy.actor.is_predicted() && copy.at.1 == 0;
        if !copies.is_sorted_by_key(|copy| copy.at) || copies.iter().any(is_misplaced) {
            return None;
        }
        let mut after = Arc::default();
        let mut stages = Vec::new();
        for copy in copies {
            if let Some(cells) = copy.after {
                after = Arc::new(sample_of(rules, cells)?);
            }
            stages.push(TraceStage {
                at: (copy.at.0, copy.at.1 as usize),
                actor: copy.actor,
                name: copy.name.into(),
                after: Arc::clone(&after),
                read: sample_of(rules, copy.read)?,
                effects: Vec::new(),
                undeclared: copy.undeclared.map(Into::into),
            });
        }
        Some(stages)
    }
}
