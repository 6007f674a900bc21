//! Turns a value of one version of a type into a value of another. Fields match by name.

use crate::lanes::{Lanes, join, split};
use crate::schema::{Field, Kind, Schema, read_real, write_real};

/// Where a field of the new version comes from. Each number is a field of the old.
enum Source {
    Default(Vec<i32>),
    Same(usize),
    Number(usize, Kind),
    /// With the new number of each old variant.
    Variant(usize, Vec<i32>),
    List(usize, Conversion),
}

/// From one schema to another.
pub struct Conversion {
    old: Vec<Kind>,
    sources: Vec<Source>,
}

fn noun(kind: &Kind) -> &'static str {
    match kind {
        Kind::Bool => "a bool",
        Kind::Integer { .. } | Kind::Real { .. } => "a number",
        Kind::Tag(names) if names[..] == ["None", "Some"] => "optional",
        Kind::Tag(_) => "an enum",
        Kind::Quat { .. } => "a quaternion",
        Kind::Cut => "a cut",
        Kind::Id => "an entity",
        Kind::Text | Kind::Symbol => "text",
        Kind::List(_) => "a list",
    }
}

fn blank(kind: &Kind) -> Vec<i32> {
    match kind {
        Kind::Quat { .. } => vec![0, 0, 0, 1f32.to_bits() as i32],
        _ => vec![0; kind.lanes()],
    }
}

fn full_path(within: &str, field: &Field) -> String {
    [within, &field.path].join(if field.path.is_empty() { "" } else { "." })
}

/// Whether `outer` is a plain value where the other version has something with `inner` in it.
fn is_in_place_of(outer: &Field, inner: &Field) -> bool {
    let rest = inner.path.strip_prefix(&outer.path);
    rest.is_some_and(|rest| rest.starts_with('.') || outer.path.is_empty() && !rest.is_empty())
}

fn convert_number(old: &Kind, lanes: &[i32], new: &Kind, out: &mut Vec<i32>) {
    let whole = match *old {
        Kind::Integer { min: 0.., wide: true, .. } => Some(i128::from(join(lanes))),
        Kind::Integer { wide: true, .. } => Some((join(lanes) as i64).into()),
        Kind::Integer { min: 0.., .. } => Some((lanes[0] as u32).into()),
        Kind::Integer { .. } => Some(lanes[0].into()),
        _ => None,
    };
    let real = whole.map_or_else(|| read_real(lanes, old.lanes() == 2), |whole| whole as f64);
    let mut converted = [0; 2];
    if let Kind::Integer { min, max, .. } = *new {
        converted = split(whole.unwrap_or(real.round() as i128).clamp(min, max) as u64);
    } else if let Kind::Real { scale, wide } = *new {
        let largest = if wide { f64::MAX } else { f32::MAX.into() };
        let fitted = if scale.wraps { scale.wrap(real) } else { real.max(scale.low).min(scale.high) };
        write_real(&mut converted, wide, fitted.clamp(-largest, largest));
    }
    out.extend(&converted[..new.lanes()]);
}

impl Conversion {
    /// `default` is a value of the new version, for the fields that the old one lacks. Each difference is added to
    /// `notes`, and one that cannot be bridged is the error.
    pub fn new(
        old: &Schema,
        new: &Schema,
        default: Option<&[i32]>,
        notes: &mut Vec<String>,
    ) -> Result<Self, String> {
        Self::within(&new.name, old, new, default, notes)
    }

    fn within(
        within: &str,
        old: &Schema,
        new: &Schema,
        default: Option<&[i32]>,
        notes: &mut Vec<String>,
    ) -> Result<Self, String> {
        let mut default = default.map(Lanes);
        let is_gone = |field: &Field| new.fields.iter().all(|it| it.path != field.path);
        let mut sources = Vec::new();
        let mut is_kept = vec![false; old.fields.len()];
        for field in &new.fields {
            let path = full_path(within, field);
            let default =
                default.as_mut().map_or_else(|| blank(&field.kind), |it| field.kind.take(it).to_vec());
            let Some(place) = old.fields.iter().position(|it| it.path == field.path) else {
                if let Some(plain) = old.fields.iter().find(|it| is_in_place_of(it, field) && is_gone(it)) {
                    return Err(format!(
                        "`{}` was {}, and now has fields",
                        full_path(within, plain),
                        noun(&plain.kind)
                    ));
                }
                if old.fields.iter().any(|it| is_in_place_of(field, it)) {
                    return Err(format!("`{path}` had fields, and is now {}", noun(&field.kind)));
                }
                notes.push(format!("`{path}` is new, and has its default"));
                sources.push(Source::Default(default));
                continue;
            };
            is_kept[place] = true;
            sources.push(match (&old.fields[place].kind, &field.kind) {
                (was, is) if noun(was) != noun(is) && !matches!((was, is), (Kind::Tag(_), Kind::Tag(_))) => {
                    return Err(format!("`{path}` was {}, and is now {}", noun(was), noun(is)));
                }
                (Kind::Tag(were), Kind::Tag(are)) => {
                    let number = |name: &String| {
                        are.iter().position(|it| it == name).map(|it| it as i32).unwrap_or_else(|| {
                            notes
                                .push(format!("`{path}` no longer has `{name}`, which shows as its default"));
                            default[0]
                        })
                    };
                    Source::Variant(place, were.iter().map(number).collect())
                }
                (Kind::List(was), Kind::List(is)) => {
                    Source::List(place, Self::within(&format!("{path}[]"), was, is, None, notes)?)
                }
                (was, is @ (Kind::Integer { .. } | Kind::Real { .. }))
                    if was.to_string() != is.to_string() =>
                {
                    notes.push(format!("`{path}` was {was}, and is now {is}"));
                    Source::Number(place, is.clone())
                }
                _ => Source::Same(place),
            });
        }
        let dropped = old.fields.iter().zip(is_kept).filter(|(_, is_kept)| !is_kept);
        notes.extend(dropped.map(|(field, _)| format!("`{}` is gone", full_path(within, field))));
        Ok(Self { old: old.fields.iter().map(|field| field.kind.clone()).collect(), sources })
    }

    /// Appends the new version of a value that has passed [`Schema::validate`].
    pub fn apply(&self, value: &[i32], out: &mut Vec<i32>) {
        self.apply_next(&mut Lanes(value), out, &mut Vec::new());
    }

    fn apply_next<'a>(&self, value: &mut Lanes<'a>, out: &mut Vec<i32>, fields: &mut Vec<&'a [i32]>) {
        fields.clear();
        fields.extend(self.old.iter().map(|kind| kind.take(value)));
        for source in &self.sources {
            match source {
                Source::Default(lanes) => out.extend(lanes),
                Source::Same(place) => out.extend(fields[*place]),
                Source::Number(place, kind) => convert_number(&self.old[*place], fields[*place], kind, out),
                Source::Variant(place, numbers) => out.push(numbers[fields[*place][0] as usize]),
                Source::List(place, item) => {
                    let mut items = Lanes(fields[*place]);
                    let count = items.take();
                    let mut item_fields = Vec::new();
                    out.push(count);
                    for _ in 0..count {
                        item.apply_next(&mut items, out, &mut item_fields);
                    }
                }
            }
        }
    }
}
