//! A schema as plain data, for a client that has nothing else of the game.
//!
//! Recordings store this, in postcard's form. Add variants at the end, and change nothing else.

use crate::bits::Malformed;
use crate::builder::{MAX_DEPTH, Options, SchemaBuilder};
use crate::schema::{Field, Kind, Schema};
use serde::{Deserialize, Serialize};
use std::iter::Peekable;

const MOST_FIELDS: usize = 1 << 16;

/// A schema's fields in one flat list, so that reading it needs no recursion. A list's items follow it, one deeper.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outline {
    name: String,
    fields: Vec<Line>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Line {
    depth: usize,
    path: String,
    form: Form,
    guard: Option<(usize, i32)>,
    rate: Option<usize>,
    press: bool,
    atomic: bool,
    tolerance: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Form {
    Bool,
    Integer { min: i128, max: i128, wide: bool },
    Tag(Vec<String>),
    Real { wide: bool, step: Option<f64>, bounds: Option<(f64, f64)>, wraps: bool },
    Quat(Option<f64>),
    Cut,
    Id,
    Text,
    Symbol,
    List,
}

fn flatten(schema: &Schema, depth: usize, lines: &mut Vec<Line>) {
    for field in &schema.fields {
        // No `..`: a new attribute does not compile until it is in the outline, and so in a game's fingerprint,
        // or is named here as following from the rest or as changing only what is drawn.
        let Field { path, kind, guard, rate, press, atomic, tolerance, lane: _, vector: _, bend: _, snap: _ } =
            field;
        let form = match *kind {
            Kind::Bool => Form::Bool,
            Kind::Integer { min, max, wide } => Form::Integer { min, max, wide },
            Kind::Tag(ref names) => Form::Tag(names.clone()),
            Kind::Real { scale, wide } => {
                let bounds = scale.low.is_finite().then_some((scale.low, scale.high));
                Form::Real { wide, step: scale.declared_step, bounds, wraps: scale.wraps }
            }
            Kind::Quat { step } => Form::Quat(step),
            Kind::Cut => Form::Cut,
            Kind::Id => Form::Id,
            Kind::Text => Form::Text,
            Kind::Symbol => Form::Symbol,
            Kind::List(_) => Form::List,
        };
        lines.push(Line {
            depth,
            path: path.clone(),
            form,
            guard: *guard,
            rate: *rate,
            press: *press,
            atomic: *atomic,
            tolerance: *tolerance,
        });
        if let Kind::List(item) = kind {
            flatten(item, depth + 1, lines);
        }
    }
}

/// Goes through the builder, which checks a peer's schema as it does a game's own.
fn rebuild<'a>(
    lines: &mut Peekable<impl Iterator<Item = &'a Line>>,
    depth: usize,
) -> Result<Schema, Malformed> {
    let (mut builder, mut own) = (SchemaBuilder::default(), Vec::new());
    while let Some(line) = lines.next_if(|line| line.depth == depth) {
        let options = Options {
            press: line.press,
            atomic: line.atomic,
            tolerance: Some(line.tolerance),
            ..Options::default()
        };
        match line.form {
            Form::Integer { min, max, wide } => {
                let (least, most) = match (wide, min < 0) {
                    (false, false) => (0, u32::MAX.into()),
                    (false, true) => (i32::MIN.into(), i32::MAX.into()),
                    (true, false) => (0, u64::MAX.into()),
                    (true, true) => (i64::MIN.into(), i128::from(i64::MAX)),
                };
                (least <= min && min < max && max <= most)
                    .then(|| builder.push(Kind::Integer { min, max, wide }, options))
                    .ok_or(Malformed)?;
            }
            Form::Real { wide, step, bounds, wraps } => {
                let (wrap, range) = if wraps { (bounds, None) } else { (None, bounds) };
                builder.real(wide, Options { step, wrap, range, ..options });
            }
            Form::Quat(step) => builder.quat(Options { step, ..options }),
            Form::Tag(ref names) if !names.is_empty() => builder.push(Kind::Tag(names.clone()), options),
            Form::List if depth < MAX_DEPTH && lines.peek().is_some_and(|item| item.depth == depth + 1) => {
                builder.push(Kind::List(rebuild(lines, depth + 1)?), options);
            }
            Form::Tag(_) | Form::List => return Err(Malformed),
            Form::Bool => builder.push(Kind::Bool, options),
            Form::Cut => builder.push(Kind::Cut, options),
            Form::Id => builder.push(Kind::Id, options),
            Form::Text => builder.push(Kind::Text, options),
            Form::Symbol => builder.push(Kind::Symbol, options),
        }
        own.push(line);
    }
    let is_real = |at: usize| own.get(at).is_some_and(|line| matches!(line.form, Form::Real { .. }));
    for (at, line) in own.iter().enumerate() {
        let mut guards =
            std::iter::successors(Some((at, 0)), |(at, _)| own[*at].guard.filter(|guard| guard.0 < *at));
        let is_tag = |(tag, _): (usize, i32)| tag < at && matches!(own[tag].form, Form::Tag(_));
        let mut rates = std::iter::successors(line.rate, |rate| own.get(*rate)?.rate);
        if !line.guard.is_none_or(is_tag) || guards.nth(64).is_some() || rates.nth(64).is_some() {
            return Err(Malformed);
        }
        if let Some(rate) = line.rate {
            (is_real(at) && is_real(rate))
                .then(|| builder.link_rate(&(at..at + 1), &(rate..rate + 1)))
                .ok_or(Malformed)?;
        }
    }
    let mut schema = builder.finish().map_err(|_| Malformed)?;
    schema
        .fields
        .iter_mut()
        .zip(own)
        .for_each(|(field, line)| (field.path, field.guard) = (line.path.clone(), line.guard));
    Ok(schema)
}

impl Schema {
    /// It as plain data.
    pub fn outline(&self) -> Outline {
        let mut fields = Vec::new();
        flatten(self, 0, &mut fields);
        Outline { name: self.name.clone(), fields }
    }

    /// The schema of an outline, which may come from anyone.
    pub fn from_outline(outline: &Outline) -> Result<Self, Malformed> {
        let mut lines = outline.fields.iter().peekable();
        let schema = Some(())
            .filter(|()| outline.fields.len() <= MOST_FIELDS)
            .ok_or(Malformed)
            .and_then(|()| rebuild(&mut lines, 0))?;
        lines.next().map_or(Ok(Self { name: outline.name.clone(), ..schema }), |_| Err(Malformed))
    }
}
