//! A module of types, for annotating a script's values.

use super::names::{Names, pascal_case};
use super::{distinct, quoted};
use tickwire_core::untyped::Declared;
use tickwire_wire::Shape;

fn fields(shape: &Shape) -> Vec<String> {
    match shape {
        Shape::Struct(members) => {
            members.iter().map(|(name, it)| format!("[{}]: {}", quoted(name), type_of(it))).collect()
        }
        other => vec![format!("value: {}", type_of(other))],
    }
}

fn type_of(shape: &Shape) -> String {
    match shape {
        Shape::Bool => "boolean".into(),
        Shape::Text => "string".into(),
        Shape::Entity => "number?".into(),
        Shape::I32 | Shape::U32 | Shape::I64 | Shape::U64 | Shape::F32 | Shape::F64 => "number".into(),
        Shape::Vector(..4) => "vector".into(),
        Shape::Vector(_) | Shape::Quat => "{ x: number, y: number, z: number, w: number }".into(),
        Shape::List(item) => match &**item {
            Shape::Struct(entry) if entry.iter().map(|member| &member.0).eq(["key", "value"]) => {
                format!("{{ [{}]: {} }}", type_of(&entry[0].1), type_of(&entry[1].1))
            }
            _ => format!("{{ {} }}", type_of(item)),
        },
        Shape::Option(item) => format!("({})?", type_of(item)),
        Shape::Tuple(_) => {
            format!("{{ {} }}", shape.as_array().map_or("any".into(), |(item, _)| type_of(item)))
        }
        Shape::Struct(_) => format!("{{ {} }}", fields(shape).join(", ")),
        Shape::Enum(variants) => {
            let variant = |(name, held): &(String, Shape)| {
                if shape.is_plain_enum() {
                    return quoted(name);
                }
                format!(
                    "{{ {} }}",
                    [vec![format!("kind: {}", quoted(name))], fields(held)].concat().join(", ")
                )
            };
            variants.iter().map(variant).collect::<Vec<_>>().join(" | ")
        }
    }
}

pub fn source(declared: &[Declared<'_>]) -> String {
    let mut names = Names::without("");
    let declare = |it: &Declared<'_>| {
        format!(
            "export type {} = {}\n",
            names.take(&pascal_case(&it.schema.name)),
            type_of(&Shape::of(it.schema))
        )
    };
    format!(
        "--!strict\n-- Made by `tickwire types`.\n\n{}\nreturn {{}}\n",
        distinct(declared).map(declare).collect::<String>()
    )
}
