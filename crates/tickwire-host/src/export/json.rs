//! A value's lanes as JSON, in the form that the npm package gives.

use serde_json::{Value, json};
use tickwire_wire::Shape;

/// What making one JSON value costs, against passing over one variant.
const VALUE_EFFORT: usize = 128;

/// Of lanes that their schema has validated. `None` if it would be far larger than they are, as no game's type is.
pub fn to_json(shape: &Shape, lanes: &[i32]) -> Option<Value> {
    let mut reader = JsonReader { lanes, effort_left: (1 << 24) + 8 * VALUE_EFFORT * lanes.len() };
    let value = reader.read(shape);
    (reader.effort_left > 0).then_some(value)
}

struct JsonReader<'a> {
    lanes: &'a [i32],
    effort_left: usize,
}

impl JsonReader<'_> {
    fn lane(&mut self) -> u32 {
        self.lanes.split_off_first().map_or(0, |lane| *lane as u32)
    }

    fn wide(&mut self) -> u64 {
        u64::from(self.lane()) | u64::from(self.lane()) << 32
    }

    /// By its own shortest digits, not those of the `f64` that it widens to.
    fn float(&mut self) -> Value {
        f32::from_bits(self.lane()).to_string().parse::<f64>().ok().into()
    }

    fn axes(&mut self, count: usize) -> Value {
        Shape::AXES[..count].iter().map(|axis| (*axis, self.float())).collect()
    }

    fn read(&mut self, shape: &Shape) -> Value {
        self.effort_left = self.effort_left.saturating_sub(VALUE_EFFORT);
        match shape {
            _ if self.effort_left == 0 => Value::Null,
            Shape::Bool => (self.lane() != 0).into(),
            Shape::I32 => (self.lane() as i32).into(),
            Shape::U32 => self.lane().into(),
            Shape::I64 => (self.wide() as i64).into(),
            Shape::U64 | Shape::Entity => self.wide().into(),
            Shape::F32 => self.float(),
            Shape::F64 => f64::from_bits(self.wide()).into(),
            Shape::Quat => self.axes(4),
            Shape::Vector(axes) => self.axes(*axes),
            Shape::Text => {
                let length = (self.lane() as usize).min(self.lanes.len() * 4);
                let bytes: Vec<_> = (0..length.div_ceil(4)).flat_map(|_| self.lane().to_le_bytes()).collect();
                String::from_utf8_lossy(&bytes[..length]).into()
            }
            Shape::List(item) => {
                (0..self.lane()).map_while(|_| (self.effort_left > 0).then(|| self.read(item))).collect()
            }
            Shape::Option(item) => {
                let is_present = self.lane() != 0;
                Some(self.read(item)).filter(|_| is_present).into()
            }
            Shape::Tuple(items) => items.iter().map(|item| self.read(item)).collect(),
            Shape::Struct(members) => {
                members.iter().map(|(name, member)| (name, self.read(member))).collect()
            }
            Shape::Enum(variants) => {
                self.effort_left = self.effort_left.saturating_sub(variants.len());
                let chosen = self.lane() as usize;
                let mut value = json!({});
                for (place, (_, variant)) in variants.iter().enumerate().filter(|(_, it)| !it.1.is_empty()) {
                    let held = self.read(variant);
                    if place == chosen {
                        value = held;
                    }
                }
                let name = variants.get(chosen).map(|variant| &variant.0);
                if shape.is_plain_enum() { json!(name) } else { json!({ "kind": name, "value": value }) }
            }
        }
    }
}
