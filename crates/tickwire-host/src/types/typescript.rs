//! The interface that the npm package's `connect` and `host` take as their type argument.

use super::quoted;
use tickwire_core::untyped::{Declared, Role};
use tickwire_wire::{Schema, Shape};

fn of_axes(count: usize) -> String {
    type_of(&Shape::Struct(Shape::AXES[..count].iter().map(|axis| (axis.to_string(), Shape::F32)).collect()))
}

fn type_of(shape: &Shape) -> String {
    let each = |members: &[(String, Shape)], write: &dyn Fn(String, String) -> String| -> Vec<String> {
        members.iter().map(|(name, shape)| write(quoted(name), type_of(shape))).collect()
    };
    match shape {
        Shape::Bool => "boolean".into(),
        Shape::Text => "string".into(),
        Shape::I64 | Shape::U64 | Shape::Entity => "bigint".into(),
        Shape::I32 | Shape::U32 | Shape::F32 | Shape::F64 => "number".into(),
        Shape::Quat => of_axes(4),
        Shape::Vector(axes) => of_axes(*axes),
        Shape::List(item) => format!("({})[]", type_of(item)),
        Shape::Option(item) => format!("{} | null", type_of(item)),
        Shape::Tuple(items) => format!("[{}]", items.iter().map(type_of).collect::<Vec<_>>().join(", ")),
        Shape::Struct(members) => {
            format!("{{ {} }}", each(members, &|name, it| format!("{name}: {it}")).join("; "))
        }
        Shape::Enum(variants) if shape.is_plain_enum() => each(variants, &|name, _| name).join(" | "),
        Shape::Enum(variants) => {
            each(variants, &|name, it| format!("{{ kind: {name}; value: {it} }}")).join(" | ")
        }
    }
}

fn table<'a>(title: &str, rows: impl Iterator<Item = (&'a Schema, &'a Schema)>) -> String {
    let row = |(named, schema): (&Schema, _)| {
        format!("    {}: {};\n", quoted(&named.name), type_of(&Shape::of(schema)))
    };
    format!("  {title}: {{\n{}  }};\n", rows.map(row).collect::<String>())
}

pub fn source(declared: &[Declared<'_>]) -> String {
    let of = |roles: &'static [Role]| {
        declared.iter().filter(|it| roles.contains(&it.role)).map(|it| (it.schema, it.schema))
    };
    [
        "// Made by `tickwire types`.\nexport interface Game {\n".into(),
        of(&[Role::Input]).map(|(input, _)| format!("  input: {};\n", type_of(&Shape::of(input)))).collect(),
        table("components", of(&[Role::Component, Role::Input])),
        table("commands", of(&[Role::Command])),
        table("replies", declared.iter().filter_map(|it| Some((it.schema, it.reply?)))),
        table("messages", of(&[Role::Message])),
        table("effects", of(&[Role::Effect])),
        "}\n".into(),
    ]
    .concat()
}
