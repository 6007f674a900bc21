//! Builds a type's schema, and checks what the compiler could not.

use crate::schema::{Field, Kind, Scale, Schema};
use std::ops::Range;

/// How deeply collections may nest.
pub const MAX_DEPTH: usize = 8;

/// A field's attributes, as [`Wire`](crate::Wire) documents them.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs)]
pub struct Options {
    pub step: Option<f64>,
    pub range: Option<(f64, f64)>,
    pub wrap: Option<(f64, f64)>,
    pub press: bool,
    pub atomic: bool,
    pub tolerance: Option<f64>,
    pub bend: Option<f64>,
    pub snap: Option<f64>,
}

/// A field whose attributes cannot work.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{field}`: {cure}")]
pub struct SchemaError {
    field: String,
    cure: &'static str,
}

/// Collects a type's fields.
#[derive(Default)]
pub struct SchemaBuilder {
    schema: Schema,
    path: Vec<String>,
    guard: Option<(usize, i32)>,
    depth: usize,
    error: Option<SchemaError>,
}

impl SchemaBuilder {
    pub(crate) fn named(name: &str) -> Self {
        Self { schema: Schema { name: name.into(), ..Schema::default() }, ..Self::default() }
    }

    /// Returns the fields that `describe` adds.
    pub(crate) fn member(&mut self, name: &str, describe: impl FnOnce(&mut Self)) -> Range<usize> {
        let first = self.schema.fields.len();
        self.path.push(name.into());
        describe(self);
        self.path.pop();
        first..self.schema.fields.len()
    }

    /// Makes each of `rates` the change per second of the matching one of `values`.
    pub fn link_rate(&mut self, values: &Range<usize>, rates: &Range<usize>) {
        for (value, rate) in values.clone().zip(rates.clone()) {
            let mut chain = std::iter::successors(Some(rate), |field| self.schema.fields[*field].rate);
            if chain.any(|field| field == value) {
                return self.refuse("its `rate` attributes form a circle; remove one");
            }
            self.schema.fields[value].rate = Some(rate);
        }
    }

    /// Adds an enum's tag, and returns its field.
    pub fn tag(&mut self, names: &[&str]) -> usize {
        self.push(Kind::Tag(names.iter().map(|name| name.to_string()).collect()), Options::default());
        self.schema.fields.len() - 1
    }

    /// Adds the fields that are present while `tag` holds the variant `name`.
    pub fn variant(&mut self, tag: usize, name: &str, describe: impl FnOnce(&mut Self)) {
        let Kind::Tag(names) = &self.schema.fields[tag].kind else { return };
        let value = names.iter().position(|other| other == name).unwrap_or(0);
        let outer = self.guard.replace((tag, value as i32));
        self.path.push(name.into());
        describe(self);
        self.path.pop();
        self.guard = outer;
    }

    pub(crate) fn finish(self) -> Result<Schema, SchemaError> {
        self.error.map_or(Ok(self.schema), Err)
    }

    pub(crate) fn push(&mut self, kind: Kind, options: Options) {
        let amounts = [options.tolerance, options.bend, options.snap];
        if amounts.into_iter().flatten().any(|amount| amount.is_nan() || amount < 0.0) {
            self.refuse("`tolerance`, `bend` and `snap` cannot be negative");
        }
        let lane = self.schema.lanes;
        self.schema.lanes += kind.lanes();
        self.schema.fields.push(Field {
            path: self.path.join("."),
            kind,
            lane,
            guard: self.guard,
            vector: self.schema.fields.len(),
            rate: None,
            press: options.press,
            atomic: options.atomic,
            tolerance: options.tolerance.unwrap_or(0.0),
            bend: options.bend,
            snap: options.snap.unwrap_or(f64::INFINITY),
        });
    }

    pub(crate) fn integer(&mut self, least: i128, most: i128, options: Options) {
        let (mut min, mut max) = (least, most);
        if let Some((low, high)) = options.range {
            // An f64 holds the largest 64-bit bounds only roughly.
            let fits = low >= least as f64 && high <= most as f64 && low < high;
            if fits && low.fract() == 0.0 && high.fract() == 0.0 {
                (min, max) = ((low as i128).max(least), (high as i128).min(most));
            } else {
                self.refuse("its `range` must be whole numbers that its type can hold, the lower first");
            }
        }
        self.push(Kind::Integer { min, max, wide: most > u32::MAX.into() }, options);
    }

    pub(crate) fn real(&mut self, wide: bool, options: Options) {
        let bounds = options.wrap.or(options.range);
        if bounds.is_some_and(|(low, high)| !(low.is_finite() && high.is_finite() && low < high)) {
            self.refuse("its bounds must be finite, the lower first");
        }
        let step = self.step(options);
        let reach = bounds.map_or(0.0, |(low, high)| low.abs().max(high.abs()));
        if step.is_some_and(|step| reach / step > f64::from(1 << 29)) {
            self.refuse("its bounds lie more than 2^29 steps from zero; use a larger `step`");
        }
        let usable = self.error.is_none();
        let scale = Scale::new(step, bounds.filter(|_| usable), options.wrap.is_some() && usable);
        self.push(Kind::Real { scale, wide }, options);
    }

    pub(crate) fn quat(&mut self, options: Options) {
        let step = self.step(options);
        if step.is_some_and(|step| !(1e-6..=0.25).contains(&step)) {
            self.refuse("a quaternion's `step` must be from 0.000001 to 0.25");
        }
        self.push(Kind::Quat { step }, options);
    }

    pub(crate) fn vector(&mut self, axes: usize, describe: impl Fn(&mut Self)) {
        let first = self.schema.fields.len();
        for axis in &["x", "y", "z", "w"][..axes] {
            self.member(axis, &describe);
        }
        self.schema.fields[first..].iter_mut().for_each(|field| field.vector = first);
    }

    pub(crate) fn list(&mut self, describe: impl FnOnce(&mut Self)) {
        let mut item = Self { depth: self.depth + 1, ..Self::default() };
        item.schema.name = self.path_with_type() + "[]";
        if item.depth > MAX_DEPTH {
            self.refuse("collections nest more than 8 deep, or the type holds itself; flatten it");
        } else if self.error.is_none() {
            describe(&mut item);
            self.error = item.error;
            if item.schema.fields.is_empty() {
                self.refuse("its items hold nothing; send a count instead");
            }
        }
        self.push(Kind::List(item.schema), Options::default());
    }

    fn step(&mut self, options: Options) -> Option<f64> {
        let step = options.step.filter(|step| step.is_normal() && *step > 0.0);
        if step != options.step {
            self.refuse("its `step` must be a finite number above zero");
        }
        step
    }

    fn path_with_type(&self) -> String {
        self.path.iter().fold(self.schema.name.clone(), |path, part| path + "." + part)
    }

    /// Says that the type cannot work, and what to do about it.
    pub fn refuse(&mut self, cure: &'static str) {
        let field = self.path_with_type();
        self.error.get_or_insert(SchemaError { field, cure });
    }
}
