//! A header with a struct for each type of fixed size, laid out as `libtickwire` copies it.

use super::names::{Names, pascal_case};
use super::{distinct, quoted};
use tickwire_core::untyped::Declared;
use tickwire_wire::Shape;

/// With the macros that compilers and common headers define.
const KEYWORDS: &str = "alignas alignof and asm auto bool break case catch char class concept const constexpr continue \
    default delete do double else enum explicit export extern false float for friend goto if inline int long mutable \
    namespace new not nullptr operator or private protected public register requires restrict return short signed \
    sizeof static struct switch template this throw true try typedef typename typeof union unsigned using virtual void \
    volatile while xor and_eq bitand bitor compl consteval constinit decltype noexcept not_eq or_eq xor_eq \
    errno far linux near signals slots stderr stdin stdout unix";

/// Two question marks in a row would begin a trigraph.
fn literal(text: &str) -> String {
    quoted(text).replace("??", "?\\?")
}

struct Header {
    names: Names,
    /// The constants of the enums in the type that is being declared.
    constants: String,
}

impl Header {
    fn structure<'a>(
        &mut self,
        members: impl IntoIterator<Item = (&'a str, &'a Shape)>,
        path: &str,
        depth: usize,
    ) -> String {
        let mut names = Names::without(KEYWORDS);
        let indent = "    ".repeat(depth);
        let mut text = String::from("struct {\n");
        for (name, shape) in members.into_iter().filter(|member| !member.1.is_empty()) {
            let member =
                self.member(&names.take(name), shape, &format!("{path}{}", pascal_case(name)), depth + 1);
            text += &format!("{indent}    {member};\n");
        }
        text + &indent + "}"
    }

    fn member(&mut self, name: &str, shape: &Shape, path: &str, depth: usize) -> String {
        if let Some((item, count)) = shape.as_array() {
            return self.member(&format!("{name}[{count}]"), item, path, depth);
        }
        let of_axes = |count: usize| format!("struct {{ float {}; }}", Shape::AXES[..count].join(", "));
        let type_name = match shape {
            Shape::I32 => "int32_t".into(),
            Shape::I64 => "int64_t".into(),
            Shape::U64 | Shape::Entity => "uint64_t".into(),
            Shape::F32 => "float".into(),
            Shape::F64 => "double".into(),
            Shape::Quat => of_axes(4),
            Shape::Vector(axes) => of_axes(*axes),
            Shape::Option(item) => {
                self.structure([("has_value", &Shape::Bool), ("value", item)], path, depth)
            }
            Shape::Tuple(items) => {
                let names: Vec<_> = (0..items.len()).map(|place| format!("item{place}")).collect();
                self.structure(names.iter().map(String::as_str).zip(items), path, depth)
            }
            Shape::Struct(members) => {
                self.structure(members.iter().map(|(name, it)| (&**name, it)), path, depth)
            }
            Shape::Enum(variants) => {
                let constant = |(name, _): &(String, _)| self.names.take(&format!("{path}_{name}"));
                let constants: Vec<_> = variants.iter().map(constant).collect();
                self.constants += &format!("enum {{ {} }};\n", constants.join(", "));
                if shape.is_plain_enum() {
                    "uint32_t".into()
                } else {
                    let held = variants.iter().map(|(name, it)| (&**name, it));
                    self.structure([("kind", &Shape::U32)].into_iter().chain(held), path, depth)
                }
            }
            Shape::Bool | Shape::U32 | Shape::Text | Shape::List(_) => "uint32_t".into(),
        };
        format!("{type_name} {name}")
    }
}

pub fn source(game: &str, declared: &[Declared<'_>]) -> String {
    let mut header = Header { names: Names::without(KEYWORDS), constants: String::new() };
    let mut text = String::from(
        "/* Made by `tickwire types`. */\n#pragma once\n#include <stdint.h>\n#pragma pack(push, 4)\n",
    );
    for Declared { schema, .. } in distinct(declared) {
        let name = header.names.take(&(pascal_case(game) + &pascal_case(&schema.name)));
        let shape = Shape::of(schema);
        text += &format!("\n#define {name}_NAME {}\n", literal(&schema.name));
        text += &format!("#define {name}_SHAPE {}\n", literal(&shape.to_string()));
        if !schema.is_fixed() {
            text += "/* Its size varies, so it has no struct. */\n";
        } else if !shape.is_empty() {
            let structure = match &shape {
                Shape::Struct(members) => {
                    header.structure(members.iter().map(|(name, it)| (&**name, it)), &name, 0)
                }
                other => header.structure([("value", other)], &name, 0),
            };
            text += &format!("{}typedef {structure} {name};\n", std::mem::take(&mut header.constants));
        }
    }
    text + "\n#pragma pack(pop)\n"
}
