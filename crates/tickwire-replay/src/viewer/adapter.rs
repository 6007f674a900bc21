//! Turns states in a recording's types into states in those of the game as it is now. Types match by name.

use crate::ReplayError;
use tickwire_core::recording::{Happening, StateColumn, StateType, StateTypes, WorldState};
use tickwire_wire::Conversion;

/// For each recorded type: its place among the game's, unless it is gone.
type Matches = Vec<Option<(usize, Conversion)>>;

pub struct Adapter {
    components: Matches,
    channels: Matches,
    column_count: usize,
    pub differences: Vec<String>,
}

fn match_up(
    recorded: &[Option<&StateType>],
    present: &[Option<&StateType>],
    notes: &mut Vec<String>,
) -> Result<Matches, ReplayError> {
    let mut unmatched = present.to_vec();
    let mut matches = Vec::new();
    for old in recorded {
        let Some(old) = old else {
            matches.push(None);
            continue;
        };
        let is_it = |new: &mut &StateType| new.schema.name == old.schema.name;
        let Some((place, new)) =
            unmatched.iter_mut().enumerate().find_map(|(place, it)| Some((place, it.take_if(is_it)?)))
        else {
            notes.push(format!("`{}` is gone", old.schema.name));
            matches.push(None);
            continue;
        };
        let conversion = Conversion::new(&old.schema, &new.schema, new.default.as_deref(), notes);
        matches.push(Some((place, conversion.map_err(ReplayError::Conflict)?)));
    }
    notes.extend(
        unmatched
            .iter()
            .flatten()
            .map(|new| format!("`{}` is new, so the recording has none", new.schema.name)),
    );
    Ok(matches)
}

impl Adapter {
    pub fn new(recorded: &StateTypes, present: &StateTypes) -> Result<Self, ReplayError> {
        let [old_components, new_components] =
            [recorded, present].map(|it| it.components.iter().map(Some).collect::<Vec<_>>());
        let [old_channels, new_channels] =
            [recorded, present].map(|it| it.channels.iter().map(Option::as_ref).collect::<Vec<_>>());
        let mut differences = Vec::new();
        Ok(Self {
            components: match_up(&old_components, &new_components, &mut differences)?,
            channels: match_up(&old_channels, &new_channels, &mut differences)?,
            column_count: present.components.len(),
            differences,
        })
    }

    pub fn adapt(&self, recorded: WorldState) -> WorldState {
        let mut columns = vec![StateColumn::default(); self.column_count];
        for (column, matched) in recorded.columns.iter().zip(&self.components) {
            let Some((place, conversion)) = matched else { continue };
            for (id, value) in column.rows() {
                columns[*place].push_with(id, |lanes| conversion.apply(value, lanes));
            }
        }
        let adapt = |happening: Happening| {
            let (place, conversion) = self.channels[happening.channel as usize].as_ref()?;
            let mut lanes = Vec::new();
            conversion.apply(&happening.lanes, &mut lanes);
            Some(Happening { channel: *place as u32, lanes, ..happening })
        };
        WorldState {
            columns,
            happenings: recorded.happenings.into_iter().filter_map(adapt).collect(),
            ..recorded
        }
    }
}
