//! What the lanes of a type mean.

use crate::lanes::{Lanes, join, split};
use std::{fmt, ops::Range};

/// The fields of one type, flattened: a vector is a field for each axis.
#[derive(Clone, Debug, Default)]
pub struct Schema {
    /// The type's name.
    pub name: String,
    /// In lane order.
    pub fields: Vec<Field>,
    /// Lanes in a value whose collections are all empty.
    pub lanes: usize,
}

/// One number, quaternion or collection.
#[derive(Clone, Debug)]
pub struct Field {
    /// Such as `position.x`.
    pub path: String,
    /// What it holds.
    pub kind: Kind,
    /// Its first lane, in a type of fixed size.
    pub lane: usize,
    /// The tag field, and the value of it, under which this field is present.
    pub(crate) guard: Option<(usize, i32)>,
    /// The first field of the vector that this is an axis of; otherwise itself.
    pub(crate) vector: usize,
    /// The field that is this one's change per second.
    pub(crate) rate: Option<usize>,
    /// Whether it is an input's one-shot press.
    pub press: bool,
    pub(crate) atomic: bool,
    pub(crate) tolerance: f64,
    pub(crate) bend: Option<f64>,
    pub(crate) snap: f64,
}

/// What a field holds.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the variants' docs name their fields")]
pub enum Kind {
    /// Zero or one.
    Bool,
    /// From `min` to `max`, in two lanes if `wide`.
    Integer { min: i128, max: i128, wide: bool },
    /// Which of these variants is held.
    Tag(Vec<String>),
    /// An `f32`, or an `f64` in two lanes if `wide`.
    Real { scale: Scale, wide: bool },
    /// Four lanes. Rounded by `step`, they are the largest part's index and the other three parts.
    Quat { step: Option<f64> },
    /// A [`Cut`](crate::Cut).
    Cut,
    /// A [`NetId`](crate::NetId), in two lanes.
    Id,
    /// A length in bytes, then the bytes.
    Text,
    /// Text that goes through a string table.
    Symbol,
    /// A count, then that many values.
    List(Schema),
}

/// How a float is rounded.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    /// Zero for an exact float.
    pub(crate) step: f64,
    /// As declared: that of a wrapping float is then shrunk to fit.
    pub(crate) declared_step: Option<f64>,
    pub(crate) steps_per_unit: f64,
    pub(crate) low: f64,
    pub(crate) high: f64,
    pub(crate) wraps: bool,
    /// The least and greatest rounded lane.
    pub(crate) limits: (i32, i32),
}

impl Kind {
    /// Lanes taken, or the fewest for a collection.
    pub fn lanes(&self) -> usize {
        match self {
            Self::Quat { .. } => 4,
            Self::Id | Self::Integer { wide: true, .. } | Self::Real { wide: true, .. } => 2,
            _ => 1,
        }
    }

    /// The step that each of its lanes is rounded to, if they are `f32`s and have one.
    pub fn step(&self) -> Option<f64> {
        match self {
            Self::Real { scale, wide: false } => scale.declared_step,
            Self::Quat { step } => *step,
            _ => None,
        }
    }

    pub(crate) fn is_collection(&self) -> bool {
        matches!(self, Self::Text | Self::Symbol | Self::List(_))
    }

    /// Takes one value of this kind.
    pub(crate) fn take<'a>(&self, lanes: &mut Lanes<'a>) -> &'a [i32] {
        let start = lanes.0;
        match self {
            Self::Text | Self::Symbol => {
                let bytes = lanes.take() as u32 as usize;
                lanes.skip(bytes.div_ceil(4));
            }
            Self::List(item) if item.is_fixed() => {
                let count = lanes.take().max(0) as usize;
                lanes.skip(count.saturating_mul(item.lanes));
            }
            Self::List(item) => {
                for _ in 0..lanes.take() {
                    item.skip(lanes);
                }
            }
            _ => _ = lanes.skip(self.lanes()),
        }
        &start[..start.len() - lanes.0.len()]
    }
}

impl Field {
    /// Its lanes, in a type of fixed size.
    pub fn range(&self) -> Range<usize> {
        self.lane..self.lane + self.kind.lanes()
    }

    /// The value of a float field, from the whole row.
    #[inline]
    pub(crate) fn real(&self, row: &[i32]) -> f64 {
        read_real(&row[self.lane..], matches!(self.kind, Kind::Real { wide: true, .. }))
    }

    #[inline]
    pub(crate) fn set_real(&self, row: &mut [i32], value: f64) {
        write_real(&mut row[self.lane..], matches!(self.kind, Kind::Real { wide: true, .. }), value);
    }
}

#[inline]
pub(crate) fn read_real(lanes: &[i32], wide: bool) -> f64 {
    if wide { f64::from_bits(join(lanes)) } else { f32::from_bits(lanes[0] as u32).into() }
}

#[inline]
pub(crate) fn write_real(lanes: &mut [i32], wide: bool, value: f64) {
    if wide {
        lanes[..2].copy_from_slice(&split(value.to_bits()));
    } else {
        lanes[0] = (value as f32).to_bits() as i32;
    }
}

impl Schema {
    /// Whether every value has the same number of lanes.
    pub fn is_fixed(&self) -> bool {
        !self.fields.iter().any(|field| field.kind.is_collection())
    }

    /// Passes over one value.
    pub(crate) fn skip(&self, lanes: &mut Lanes<'_>) {
        for field in &self.fields {
            field.kind.take(lanes);
        }
    }

    /// A line for each field, with all that its bytes depend on. Recordings hold these, so their words never change.
    pub fn lines(&self) -> Vec<String> {
        self.lines_under(&self.name)
    }

    /// What [`lines`](Self::lines) leaves out, in words: tolerances, and the digits of a step past an `f32`'s.
    pub fn finer_points(&self) -> Vec<String> {
        let mut points = Vec::new();
        for Field { path, kind, tolerance, .. } in &self.fields {
            if *tolerance > 0.0 {
                points.push(format!("`{path}` has a tolerance of {tolerance}"));
            }
            let step = match kind {
                Kind::Real { scale, .. } => scale.declared_step,
                Kind::Quat { step } => *step,
                Kind::List(item) => {
                    points.extend(item.finer_points());
                    None
                }
                _ => None,
            };
            if let Some(step) = step.filter(|step| step.to_string() != (*step as f32).to_string()) {
                points.push(format!("`{path}` has a step of {step}"));
            }
        }
        points
    }

    fn lines_under(&self, prefix: &str) -> Vec<String> {
        let mut lines = Vec::new();
        for field in &self.fields {
            let path = [prefix, &field.path].join(if field.path.is_empty() { "" } else { "." });
            let rate =
                field.rate.map(|rate| format!(", rate {}", self.fields[rate].path)).unwrap_or_default();
            let marks = [(field.press, ", press"), (field.atomic, ", atomic")];
            let marks: String = marks.iter().filter(|mark| mark.0).map(|mark| mark.1).collect();
            lines.push(format!("{path}: {}{rate}{marks}", field.kind));
            if let Kind::List(item) = &field.kind {
                lines.extend(item.lines_under(&format!("{path}[]")));
            }
        }
        lines
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool => f.write_str("bool"),
            Self::Integer { min, max, wide } => {
                write!(f, "{}integer {min}..={max}", if *wide { "wide " } else { "" })
            }
            Self::Tag(names) => write!(f, "one of {}", names.join(", ")),
            Self::Real { scale: Scale { step, low, high, wraps, .. }, wide } => {
                f.write_str(if *wide { "f64" } else { "f32" })?;
                if *step > 0.0 {
                    write!(f, " in steps of {}", *step as f32)?;
                }
                match (wraps, low.is_finite()) {
                    (true, _) => write!(f, " wrapping {low}..{high}"),
                    (false, true) => write!(f, " within {low}..={high}"),
                    (false, false) => Ok(()),
                }
            }
            Self::Quat { step: Some(step) } => write!(f, "quaternion in steps of {}", *step as f32),
            Self::Quat { step: None } => f.write_str("quaternion"),
            Self::Cut => f.write_str("cut"),
            Self::Id => f.write_str("NetId"),
            Self::Text => f.write_str("text"),
            Self::Symbol => f.write_str("symbol"),
            Self::List(_) => f.write_str("list"),
        }
    }
}
