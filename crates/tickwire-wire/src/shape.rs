//! A schema as the tree that its type was written as, for another language's types.

use crate::schema::{Field, Kind, Schema};
use std::fmt;

/// A peer's schema may nest its paths deeper than any type does. The rest of such a path is one name.
const DEEPEST: usize = 64;

/// Its parts lie in lanes in this order, each variant's and an absent option's too.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Shape {
    Bool,
    I32,
    U32,
    I64,
    U64,
    F32,
    F64,
    Entity,
    Text,
    Quat,
    /// So many `f32`s.
    Vector(usize),
    List(Box<Shape>),
    Option(Box<Shape>),
    Tuple(Vec<Shape>),
    Struct(Vec<(String, Shape)>),
    Enum(Vec<(String, Shape)>),
}

/// A field, and what is left of its path.
type Branch<'a> = (&'a str, &'a Field);

impl Shape {
    /// The names of a vector's or a quaternion's parts.
    pub const AXES: [&str; 4] = ["x", "y", "z", "w"];

    /// That of a whole type.
    pub fn of(schema: &Schema) -> Self {
        Self::of_fields(schema, 0)
    }

    fn of_fields(schema: &Schema, depth: usize) -> Self {
        Self::of_branches(&schema.fields.iter().map(|field| (&*field.path, field)).collect::<Vec<_>>(), depth)
    }

    fn of_branches(branches: &[Branch<'_>], depth: usize) -> Self {
        if let [("", field), rest @ ..] = branches {
            return Self::of_field(field, rest, depth);
        }
        if let [(_, first), _, ..] = branches
            && branches.len() <= Self::AXES.len()
            && branches.iter().zip(Self::AXES).all(|((path, field), axis)| {
                *path == axis
                    && field.vector == first.vector
                    && matches!(field.kind, Kind::Real { wide: false, .. })
            })
        {
            return Self::Vector(branches.len());
        }
        let mut members = Self::members(branches, depth);
        match &members[..] {
            [(name, _)] if name == "0" => members.remove(0).1,
            [(name, _), ..] if name == "0" => {
                Self::Tuple(members.into_iter().map(|member| member.1).collect())
            }
            _ => Self::Struct(members),
        }
    }

    fn members<'a>(branches: &[Branch<'a>], depth: usize) -> Vec<(String, Self)> {
        let split = |path: &'a str| path.split_once('.').filter(|_| depth < DEEPEST).unwrap_or((path, ""));
        let member = |group: &[Branch<'a>]| {
            let inner: Vec<_> = group.iter().map(|(path, field)| (split(path).1, *field)).collect();
            (split(group[0].0).0.to_string(), Self::of_branches(&inner, depth + 1))
        };
        branches.chunk_by(|a, b| depth < DEEPEST && split(a.0).0 == split(b.0).0).map(member).collect()
    }

    /// `variants` are the fields that follow a tag.
    fn of_field(field: &Field, variants: &[Branch<'_>], depth: usize) -> Self {
        match &field.kind {
            Kind::Bool => Self::Bool,
            Kind::Integer { min: 0.., wide: false, .. } | Kind::Cut => Self::U32,
            Kind::Integer { min: 0.., wide: true, .. } => Self::U64,
            Kind::Integer { wide: false, .. } => Self::I32,
            Kind::Integer { wide: true, .. } => Self::I64,
            Kind::Real { wide: false, .. } => Self::F32,
            Kind::Real { wide: true, .. } => Self::F64,
            Kind::Quat { .. } => Self::Quat,
            Kind::Id => Self::Entity,
            Kind::Text | Kind::Symbol => Self::Text,
            Kind::List(item) => Self::List(Self::of_fields(item, depth + 1).into()),
            Kind::Tag(names) => {
                let mut held = Self::members(variants, depth).into_iter().peekable();
                let variant = |name: &String| {
                    held.next_if(|member| member.0 == *name)
                        .unwrap_or((name.clone(), Self::Struct(Vec::new())))
                };
                let mut variants: Vec<_> = names.iter().map(variant).collect();
                if names[..] == ["None", "Some"] {
                    Self::Option(variants.remove(1).1.into())
                } else {
                    Self::Enum(variants)
                }
            }
        }
    }

    /// Whether it has no lanes at all.
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Struct(members) if members.is_empty())
    }

    /// Whether it is an enum whose variants hold nothing, so that its value is just a name.
    pub fn is_plain_enum(&self) -> bool {
        matches!(self, Self::Enum(variants) if variants.iter().all(|variant| variant.1.is_empty()))
    }

    /// The one shape of a tuple's items, if they are all alike as an array's are, and their number.
    pub fn as_array(&self) -> Option<(&Self, usize)> {
        let Self::Tuple(items) = self else { return None };
        items.iter().all(|item| *item == items[0]).then(|| (&items[0], items.len()))
    }
}

/// Programs hold this text to check their types by, so it never changes.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = |members: &[(String, Self)], separator| {
            let member = |(name, shape): &(String, Self)| {
                if shape.is_empty() { name.clone() } else { format!("{name}:{shape}") }
            };
            members.iter().map(member).collect::<Vec<_>>().join(separator)
        };
        match self {
            Self::Bool => f.write_str("bool"),
            Self::I32 => f.write_str("i32"),
            Self::U32 => f.write_str("u32"),
            Self::I64 => f.write_str("i64"),
            Self::U64 => f.write_str("u64"),
            Self::F32 => f.write_str("f32"),
            Self::F64 => f.write_str("f64"),
            Self::Entity => f.write_str("entity"),
            Self::Text => f.write_str("text"),
            Self::Quat => f.write_str("quat"),
            // As a struct, since a schema that came from a server does not tell the two apart.
            Self::Vector(axes) => write!(f, "{{{}:f32}}", Self::AXES[..*axes].join(":f32,")),
            Self::List(item) => write!(f, "[{item}]"),
            Self::Option(item) => write!(f, "{item}?"),
            Self::Tuple(items) => match self.as_array() {
                Some((item, count)) => write!(f, "[{item};{count}]"),
                None => write!(f, "({})", items.iter().map(Self::to_string).collect::<Vec<_>>().join(",")),
            },
            Self::Struct(members) => write!(f, "{{{}}}", named(members, ",")),
            Self::Enum(variants) => write!(f, "<{}>", named(variants, "|")),
        }
    }
}
