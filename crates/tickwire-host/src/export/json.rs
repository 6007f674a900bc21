//! A value's lanes as JSON, in the form that the npm package gives.

use serde_json::{Value, json};
use tickwire_wire::{MAX_VALUE_LANES, Shape};

/// Lanes that their schema has validated.
pub struct JsonReader<'a>(pub &'a [i32]);

impl JsonReader<'_> {
    fn lane(&mut self) -> u32 {
        self.0.split_off_first().map_or(0, |lane| *lane as u32)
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

    pub fn read(&mut self, shape: &Shape) -> Value {
        match shape {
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
                let length = (self.lane() as usize).min(self.0.len() * 4);
                let bytes: Vec<_> = (0..length.div_ceil(4)).flat_map(|_| self.lane().to_le_bytes()).collect();
                String::from_utf8_lossy(&bytes[..length]).into()
            }
            Shape::List(item) => {
                (0..self.lane().min(MAX_VALUE_LANES as u32)).map(|_| self.read(item)).collect()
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
                let chosen = self.lane() as usize;
                let held: Vec<_> =
                    variants.iter().map(|(name, variant)| (name, self.read(variant))).collect();
                match held.into_iter().nth(chosen) {
                    Some((name, _)) if shape.is_plain_enum() => json!(name),
                    Some((name, value)) => json!({ "kind": name, "value": value }),
                    None => Value::Null,
                }
            }
        }
    }
}
