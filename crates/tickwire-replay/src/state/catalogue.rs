//! The types of a recording's states, and how their values are rounded to be stored.

use crate::file::encode;
use serde::{Deserialize, Serialize};
use tickwire_core::recording::{StateColumn, StateType, StateTypes};
use tickwire_wire::{Malformed, Outline, Schema};

/// Several times what a game can declare.
const MOST_TYPES: usize = 4096;

/// In postcard's form. `has_ticks` is its first byte, so that a replay need read no more.
#[derive(Serialize, Deserialize)]
struct Stored {
    has_ticks: bool,
    components: Vec<Outline>,
    channels: Vec<Option<StoredChannel>>,
}

#[derive(Serialize, Deserialize)]
struct StoredChannel {
    schema: Outline,
    is_notable: bool,
}

#[derive(Clone)]
pub struct Catalogue {
    /// False if the recording began in the middle of its match.
    pub has_ticks: bool,
    pub types: StateTypes,
}

/// Applies `change` to each lane that has a step, in a type whose size is fixed.
fn each_stepped(schema: &Schema, lanes: &mut [i32], change: impl Fn(i32, f64) -> i32) {
    for field in &schema.fields {
        let Some(step) = field.kind.step() else { continue };
        for value in lanes.chunks_exact_mut(schema.lanes) {
            for lane in &mut value[field.range()] {
                *lane = change(*lane, step);
            }
        }
    }
}

impl Catalogue {
    pub fn to_bytes(&self) -> Vec<u8> {
        let channel =
            |it: &StateType| StoredChannel { schema: it.schema.outline(), is_notable: it.is_notable };
        let stored = Stored {
            has_ticks: self.has_ticks,
            components: self.types.components.iter().map(|it| it.schema.outline()).collect(),
            channels: self.types.channels.iter().map(|it| it.as_ref().map(channel)).collect(),
        };
        encode(&stored, Vec::new())
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Malformed> {
        let Stored { has_ticks, components, channels } =
            postcard::from_bytes(bytes).map_err(|_| Malformed)?;
        if components.len().max(channels.len()) > MOST_TYPES {
            return Err(Malformed);
        }
        let read = |outline: &Outline, is_notable| -> Result<_, Malformed> {
            Ok(StateType {
                schema: Schema::from_outline(outline)?,
                default: None,
                is_interpolated: false,
                is_notable,
            })
        };
        let channels =
            channels.iter().map(|it| it.as_ref().map(|it| read(&it.schema, it.is_notable)).transpose());
        let types = StateTypes {
            components: components.iter().map(|outline| read(outline, false)).collect::<Result<_, _>>()?,
            channels: channels.collect::<Result<_, _>>()?,
        };
        Ok(Self { has_ticks, types })
    }

    fn fixed(&self, place: usize) -> Option<&Schema> {
        Some(&self.types.components[place].schema).filter(|schema| schema.is_fixed())
    }

    /// Turns floats that have a step into counts of it, whose changes are small numbers.
    pub fn round(&self, place: usize, column: &mut StateColumn) {
        let count = |lane: i32, step: f64| (f64::from(f32::from_bits(lane as u32)) / step).round() as i32;
        if let Some(schema) = self.fixed(place) {
            each_stepped(schema, &mut column.lanes, count);
        }
    }

    pub fn restore(&self, place: usize, column: &mut StateColumn) {
        let float = |count: i32, step: f64| ((f64::from(count) * step) as f32).to_bits() as i32;
        if let Some(schema) = self.fixed(place) {
            each_stepped(schema, &mut column.lanes, float);
        }
    }
}
