//! One state, as a change from the one before.
//!
//! This is stored data, in postcard's form. Change nothing without a new version of the file's format.

use super::Catalogue;
use serde::{Deserialize, Serialize};
use tickwire_core::Tick;
use tickwire_core::recording::{Happening, PlayerState, StateColumn, WorldState};
use tickwire_wire::{Malformed, NetId, Schema};

/// The numbers in one state, with four more for each value. No keyframe could hold more.
const LARGEST_STATE: usize = 32 << 20;

#[derive(Serialize, Deserialize)]
enum Edit {
    Remove,
    /// For each lane that differs: how many to pass over, and what to add.
    Change(Vec<(u32, i32)>),
    /// Keeps so many lanes of the start and of the end, with these between.
    Splice(u32, u32, Vec<i32>),
}

#[derive(Default, Serialize, Deserialize)]
struct ColumnChange {
    /// Each after so many rows that stay as they are.
    edits: Vec<(u32, Edit)>,
    /// In order of id.
    added: Vec<(NetId, Vec<i32>)>,
}

#[derive(Serialize, Deserialize)]
pub struct Frame {
    pub tick: Tick,
    /// Each with its place, in order.
    columns: Vec<(u32, ColumnChange)>,
    /// If they are not as before.
    pub players: Option<Vec<PlayerState>>,
    pub happenings: Vec<Happening>,
}

impl Edit {
    fn between(before: &[i32], after: &[i32]) -> Self {
        if before.len() != after.len() {
            let start = before.iter().zip(after).take_while(|(a, b)| a == b).count();
            let end = before[start..]
                .iter()
                .rev()
                .zip(after[start..].iter().rev())
                .take_while(|(a, b)| a == b)
                .count();
            return Self::Splice(start as u32, end as u32, after[start..after.len() - end].to_vec());
        }
        let mut changes = Vec::new();
        let mut next = 0;
        for (lane, (was, is)) in (0..).zip(before.iter().zip(after)).filter(|(_, (was, is))| was != is) {
            changes.push((lane - next, is.wrapping_sub(*was)));
            next = lane + 1;
        }
        Self::Change(changes)
    }

    fn apply(&self, before: &[i32]) -> Result<Option<Vec<i32>>, Malformed> {
        match self {
            Self::Remove => Ok(None),
            Self::Change(changes) => {
                let mut after = before.to_vec();
                let mut lanes = after.iter_mut();
                for (passed, change) in changes {
                    let lane = lanes.nth(*passed as usize).ok_or(Malformed)?;
                    *lane = lane.wrapping_add(*change);
                }
                Ok(Some(after))
            }
            Self::Splice(start, end, between) => {
                let (start, rest) = before.split_at_checked(*start as usize).ok_or(Malformed)?;
                let end = &rest[rest.len().checked_sub(*end as usize).ok_or(Malformed)?..];
                Ok(Some([start, between, end].concat()))
            }
        }
    }
}

impl ColumnChange {
    fn between(before: &StateColumn, after: &StateColumn) -> Self {
        let mut change = Self::default();
        let mut unchanged = 0;
        for row in before.beside(after) {
            match row {
                (id, None, value) => change.added.push((id, value.unwrap_or_default().to_vec())),
                (_, was, is) if was == is => unchanged += 1,
                (_, Some(was), is) => {
                    let edit = is.map_or(Edit::Remove, |is| Edit::between(was, is));
                    change.edits.push((std::mem::take(&mut unchanged), edit));
                }
            }
        }
        change
    }

    fn apply(&self, before: &StateColumn, schema: &Schema) -> Result<StateColumn, Malformed> {
        let mut after = StateColumn::default();
        let mut added = self.added.iter().peekable();
        let mut keep = |row: Option<(NetId, &[i32])>| {
            while let Some((id, value)) = added.next_if(|new| row.is_none_or(|row| new.0 < row.0)) {
                schema.validate(value).map_err(|_| Malformed)?;
                after.push_with(*id, |lanes| lanes.extend(value));
            }
            if let Some((id, value)) = row {
                after.push_with(id, |lanes| lanes.extend(value));
            }
            Ok(())
        };
        let mut rows = before.rows();
        for (unchanged, edit) in &self.edits {
            rows.by_ref().take(*unchanged as usize).try_for_each(|row| keep(Some(row)))?;
            let (id, was) = rows.next().ok_or(Malformed)?;
            if let Some(value) = edit.apply(was)? {
                schema.validate(&value).map_err(|_| Malformed)?;
                keep(Some((id, &value)))?;
            }
        }
        rows.try_for_each(|row| keep(Some(row)))?;
        keep(None)?;
        after.ids.is_sorted_by(|a, b| a < b).then_some(after).ok_or(Malformed)
    }
}

impl Frame {
    /// It takes the happenings. A keyframe is a change from the default state.
    pub fn between(before: &WorldState, after: &mut WorldState) -> Self {
        let empty = StateColumn::default();
        let mut columns = Vec::new();
        for (place, column) in after.columns.iter().enumerate() {
            let earlier = before.columns.get(place).unwrap_or(&empty);
            if earlier != column {
                columns.push((place as u32, ColumnChange::between(earlier, column)));
            }
        }
        let players = (before.players != after.players).then(|| after.players.clone());
        Self { tick: after.tick, columns, players, happenings: std::mem::take(&mut after.happenings) }
    }

    /// It may come from anyone.
    pub fn apply(
        &self,
        state: &mut WorldState,
        Catalogue { types, .. }: &Catalogue,
    ) -> Result<(), Malformed> {
        if !self.columns.is_sorted_by(|a, b| a.0 < b.0) {
            return Err(Malformed);
        }
        state.columns.resize_with(types.components.len(), StateColumn::default);
        for (place, change) in &self.columns {
            let column = state.columns.get_mut(*place as usize).ok_or(Malformed)?;
            *column = change.apply(column, &types.components[*place as usize].schema)?;
        }
        for Happening { channel, lanes, .. } in &self.happenings {
            let channel = types.channels.get(*channel as usize).and_then(Option::as_ref).ok_or(Malformed)?;
            channel.schema.validate(lanes).map_err(|_| Malformed)?;
        }
        state.tick = self.tick;
        state.happenings.clone_from(&self.happenings);
        if let Some(players) = &self.players {
            state.players.clone_from(players);
        }
        let size: usize = state.columns.iter().map(|column| column.lanes.len() + 4 * column.ids.len()).sum();
        (size <= LARGEST_STATE).then_some(()).ok_or(Malformed)
    }
}
