//! Arithmetic on exact lanes of fixed size: blending, extrapolating, comparing and bending.

use crate::lanes::Lanes;
use crate::schema::{Field, Kind, Schema};
use glam::{Quat, Vec4};

/// An offset of more seconds of travel than this belongs to something that has all but stopped.
const LONGEST_LEAD: f64 = 1.5;

fn quat(field: &Field, row: &[i32]) -> Quat {
    Quat::from_array(std::array::from_fn(|part| f32::from_bits(row[field.lane + part] as u32)))
}

fn set_quat(field: &Field, row: &mut [i32], value: Quat) {
    if value.is_finite() {
        row[field.range()].copy_from_slice(&value.to_array().map(|part| part.to_bits() as i32));
    }
}

/// Unlike glam's, this takes quaternions of any length, as a game may hold them.
fn slerp(from: Quat, to: Quat, fraction: f32) -> Quat {
    let (from, to) = (Vec4::from(from).normalize_or(Vec4::W), Vec4::from(to).normalize_or(Vec4::W));
    Quat::from_vec4(from).slerp(Quat::from_vec4(to), fraction)
}

impl Schema {
    /// Whether a [`Cut`](crate::Cut) was marked between two values.
    #[inline]
    pub fn is_cut(&self, a: &[i32], b: &[i32]) -> bool {
        self.fields.iter().any(|field| matches!(field.kind, Kind::Cut) && a[field.lane] != b[field.lane])
    }

    fn holds(&self, field: &Field, row: &[i32]) -> bool {
        field.guard.is_none_or(|(tag, value)| {
            row[self.fields[tag].lane] == value && self.holds(&self.fields[tag], row)
        })
    }

    #[inline]
    fn flows(&self, field: &Field, a: &[i32], b: &[i32]) -> bool {
        !field.atomic && (field.guard.is_none() || self.holds(field, a) && self.holds(field, b))
    }

    /// Moves `row` that fraction of the way to `to`. Discrete and atomic fields stay, as does
    /// everything across a cut, and anything whose blend would not be finite.
    pub fn blend(&self, row: &mut [i32], to: &[i32], fraction: f64) {
        if fraction <= 0.0 || self.is_cut(row, to) {
            return;
        }
        self.fields.iter().for_each(|field| self.blend_field(field, row, to, fraction));
    }

    #[inline]
    pub(crate) fn blend_field(&self, field: &Field, row: &mut [i32], to: &[i32], fraction: f64) {
        match &field.kind {
            Kind::Real { scale, .. } if self.flows(field, row, to) => {
                let from = field.real(row);
                let change = scale.difference(from, field.real(to)) * fraction;
                if change != 0.0 && change.is_finite() {
                    field.set_real(row, scale.wrap(from + change));
                }
            }
            Kind::Quat { .. } if self.flows(field, row, to) && !same_rotation(field, row, to, 0.0) => {
                set_quat(field, row, slerp(quat(field, row), quat(field, to), fraction as f32));
            }
            _ => {}
        }
    }

    /// Carries each field that has a `rate` on along it.
    pub fn extrapolate(&self, row: &mut [i32], seconds: f64) {
        for field in &self.fields {
            if let (Kind::Real { scale, .. }, Some(rate), false) = (&field.kind, field.rate, field.atomic) {
                let change = self.fields[rate].real(row) * seconds;
                if change != 0.0 && change.is_finite() {
                    field.set_real(row, scale.wrap(field.real(row) + change).max(scale.low).min(scale.high));
                }
            }
        }
    }

    /// Brings each number of `row` within the least and the most that `samples` have for it. Anything discrete that
    /// none of them has is taken from the last. Angles and rotations stay as they are.
    pub fn keep_among(&self, row: &mut [i32], samples: &[Vec<i32>]) {
        let Some(last) = samples.last() else { return };
        for field in &self.fields {
            match &field.kind {
                Kind::Real { scale, .. } if !scale.wraps => {
                    let numbers = || samples.iter().map(|sample| field.real(sample));
                    let least = numbers().fold(f64::INFINITY, f64::min);
                    field.set_real(row, field.real(row).max(least).min(numbers().fold(least, f64::max)));
                }
                Kind::Real { .. } | Kind::Quat { .. } => {}
                _ if samples.iter().any(|sample| sample[field.range()] == row[field.range()]) => {}
                _ => row[field.range()].copy_from_slice(&last[field.range()]),
            }
        }
    }

    /// The first field in which two values differ by more than its tolerance, which is zero unless declared.
    pub fn first_difference(&self, a: &[i32], b: &[i32]) -> Option<&Field> {
        if !self.is_fixed() {
            let [mut a, mut b] = [a, b].map(Lanes);
            return self.fields.iter().find(|field| field.kind.take(&mut a) != field.kind.take(&mut b));
        }
        self.fields.iter().filter(|field| a[field.range()] != b[field.range()]).find(|field| {
            match &field.kind {
                Kind::Real { scale, .. } if field.tolerance > 0.0 => {
                    let error = scale.difference(field.real(a), field.real(b)).abs();
                    error.is_nan() || error > field.tolerance
                }
                Kind::Quat { .. } => !same_rotation(field, a, b, field.tolerance as f32),
                _ => true,
            }
        })
    }

    /// One field of a value, for a person to read.
    pub fn show(&self, field: &Field, row: &[i32]) -> String {
        // Collections before it move it along.
        let mut rest = Lanes(row);
        for earlier in self.fields.iter().take_while(|earlier| earlier.lane < field.lane) {
            earlier.kind.take(&mut rest);
        }
        let row = &row[row.len() - rest.0.len() - field.lane..];
        match &field.kind {
            Kind::Text | Kind::Symbol => format!("{} bytes", rest.take()),
            Kind::List(_) => format!("{} items", rest.take()),
            Kind::Real { wide: false, .. } => (field.real(row) as f32).to_string(),
            Kind::Real { .. } => field.real(row).to_string(),
            Kind::Quat { .. } => quat(field, row).to_string(),
            Kind::Bool => (row[field.lane] != 0).to_string(),
            Kind::Tag(names) => names.get(row[field.lane] as usize).cloned().unwrap_or_default(),
            Kind::Integer { min: 0.., wide: false, .. } => (row[field.lane] as u32).to_string(),
            Kind::Integer { min: ..0, wide: true, .. } => {
                (crate::lanes::join(&row[field.lane..]) as i64).to_string()
            }
            Kind::Integer { wide: true, .. } | Kind::Id => crate::lanes::join(&row[field.lane..]).to_string(),
            _ => row[field.lane].to_string(),
        }
    }
}

fn same_rotation(field: &Field, a: &[i32], b: &[i32], tolerance: f32) -> bool {
    let (a, b) = (quat(field, a), quat(field, b));
    a.abs_diff_eq(b, tolerance) || a.abs_diff_eq(-b, tolerance)
}

/// What is left of the corrections to one value: how far what is shown lies from what is true.
#[derive(Clone, Debug)]
pub struct Offset {
    /// By lane: a float's difference, or the vector part and then the scalar of a rotation.
    lanes: Vec<f64>,
    /// The true value when last seen, to notice a cut.
    last: Vec<i32>,
}

impl Offset {
    /// No offset.
    pub fn new(schema: &Schema) -> Self {
        Self { lanes: vec![0.0; schema.lanes], last: Vec::new() }
    }

    /// Whether it would change nothing.
    pub fn is_zero(&self) -> bool {
        self.lanes.iter().all(|lane| *lane == 0.0)
    }

    fn rotation(&self, field: &Field) -> Quat {
        let parts = Vec4::from_array(std::array::from_fn(|part| self.lanes[field.lane + part] as f32));
        Quat::from_vec4(parts.normalize_or(Vec4::W))
    }

    fn set_rotation(&mut self, field: &Field, rotation: Quat) {
        let parts = if rotation.is_finite() { rotation.to_array().map(f64::from) } else { [0.0; 4] };
        self.lanes[field.range()].copy_from_slice(&parts);
    }

    /// Takes up a jump of the true value from `before` to `after`, so that what is shown stays put.
    pub fn absorb(&mut self, schema: &Schema, before: &[i32], after: &[i32]) {
        if schema.is_cut(before, after) {
            return self.lanes.fill(0.0);
        }
        self.notice_cut(schema, after);
        for field in schema.fields.iter().filter(|field| field.bend != Some(0.0)) {
            match &field.kind {
                _ if !schema.flows(field, before, after) => {}
                Kind::Real { scale, .. } => {
                    let jump = scale.difference(field.real(after), field.real(before));
                    let offset = scale.difference(0.0, self.lanes[field.lane] + jump);
                    self.lanes[field.lane] = if offset.is_finite() { offset } else { 0.0 };
                }
                Kind::Quat { .. } => {
                    let jump = quat(field, before) * quat(field, after).conjugate();
                    self.set_rotation(field, self.rotation(field) * jump);
                }
                _ => {}
            }
        }
        for axes in schema.fields.chunk_by(|a, b| a.vector == b.vector) {
            let length = match axes[0].kind {
                Kind::Quat { .. } => self.rotation(&axes[0]).angle_between(Quat::IDENTITY).into(),
                _ => axes.iter().map(|axis| self.lanes[axis.lane].powi(2)).sum::<f64>().sqrt(),
            };
            if length > axes[0].snap {
                axes.iter().for_each(|axis| self.lanes[axis.range()].fill(0.0));
            }
        }
    }

    fn notice_cut(&mut self, schema: &Schema, row: &[i32]) {
        if !self.last.is_empty() && schema.is_cut(&self.last, row) {
            self.lanes.fill(0.0);
        }
        row.clone_into(&mut self.last);
    }

    /// The share of a vector's offset that must be kept over `seconds`, so that it goes on at half its speed at least.
    /// Otherwise something fast that is handed from prediction to interpolation would be drawn going backwards.
    fn least_kept(&self, schema: &Schema, axes: &[Field], row: &[i32], seconds: f64) -> f64 {
        let mut ahead = 0.0;
        let mut speed_squared = 0.0;
        for (axis, rate) in axes.iter().filter_map(|axis| Some((axis, schema.fields[axis.rate?].real(row)))) {
            ahead += self.lanes[axis.lane] * rate;
            speed_squared += rate * rate;
        }
        let lead = ahead / speed_squared;
        if lead > 0.0 && lead < LONGEST_LEAD { 1.0 - 0.5 * seconds / lead } else { 0.0 }
    }

    /// Lets `seconds` pass and adds what remains to `row`. A field that declares no `bend` halves in
    /// `half_life` seconds. Returns whether anything remains.
    pub fn apply(&mut self, schema: &Schema, row: &mut [i32], seconds: f64, half_life: f64) -> bool {
        self.notice_cut(schema, row);
        for axes in schema.fields.chunk_by(|a, b| a.vector == b.vector) {
            let half_life = axes[0].bend.unwrap_or(half_life);
            let least_kept = if half_life > 0.0 { self.least_kept(schema, axes, row, seconds) } else { 0.0 };
            for field in axes {
                if self.lanes[field.range()].iter().any(|lane| *lane != 0.0) {
                    let kept = libm::exp2(-seconds / half_life.max(1e-9)).max(least_kept);
                    self.apply_field(schema, field, row, kept);
                }
            }
        }
        !self.is_zero()
    }

    /// Adds to `row` what would remain after `seconds`, times `share`, and stays as it is.
    pub fn add_to(&self, schema: &Schema, row: &mut [i32], seconds: f64, half_life: f64, share: f64) {
        if self.last.is_empty() || schema.is_cut(&self.last, row) {
            return;
        }
        for field in &schema.fields {
            let half_life = field.bend.unwrap_or(half_life);
            if half_life == 0.0
                || !schema.holds(field, row)
                || self.lanes[field.range()].iter().all(|it| *it == 0.0)
            {
                continue;
            }
            let kept = libm::exp2(-seconds / half_life) * share;
            if let Kind::Real { scale, .. } = &field.kind {
                field.set_real(row, scale.wrap(field.real(row) + self.lanes[field.lane] * kept));
            } else {
                set_quat(
                    field,
                    row,
                    slerp(Quat::IDENTITY, self.rotation(field), kept as f32) * quat(field, row),
                );
            }
        }
    }

    fn apply_field(&mut self, schema: &Schema, field: &Field, row: &mut [i32], kept: f64) {
        match &field.kind {
            Kind::Real { scale, .. } if schema.holds(field, row) => {
                let offset = self.lanes[field.lane] * kept;
                let visible = offset.abs() > (scale.step / 10.0).max(1e-4);
                self.lanes[field.lane] = if visible { offset } else { 0.0 };
                field.set_real(row, scale.wrap(field.real(row) + self.lanes[field.lane]));
            }
            Kind::Quat { .. } if schema.holds(field, row) && self.rotation(field).xyz().length() > 1e-4 => {
                let rotation = slerp(Quat::IDENTITY, self.rotation(field), kept as f32);
                self.set_rotation(field, rotation);
                set_quat(field, row, rotation * quat(field, row));
            }
            _ => self.lanes[field.range()].fill(0.0),
        }
    }
}
