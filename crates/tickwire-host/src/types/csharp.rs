//! A struct for each type, for the C# package. Those of fixed size are laid out as `libtickwire` copies them.

use super::names::{Names, pascal_case};
use super::{distinct, quoted};
use tickwire_core::untyped::Declared;
use tickwire_wire::Shape;

const OURS: &str = "global::Tickwire";
const INHERITED: &str = "Equals GetHashCode GetType MemberwiseClone ReferenceEquals ToString";
const PACKED: &str = "[global::System.Runtime.InteropServices.StructLayout(global::System.Runtime.InteropServices.LayoutKind.Sequential, Pack = 4)]";

/// A C# type, and the method of `ValueReader` and `ValueWriter` for it.
struct Type {
    name: String,
    method: &'static str,
    /// What that method is told to read or write within it.
    item: Option<Box<Type>>,
}

impl Type {
    fn fixed(name: impl Into<String>) -> Self {
        Self { name: name.into(), method: "Fixed", item: None }
    }

    fn is_fixed(&self) -> bool {
        self.method == "Fixed"
    }

    fn read(&self) -> String {
        match &self.item {
            Some(item) => format!("reader.{}(reader => {})", self.method, item.read()),
            None if self.method == "Text" => "reader.Text()".into(),
            None => format!("reader.{}<{}>()", self.method, self.name.trim_end_matches("[]")),
        }
    }

    fn write(&self, value: &str) -> String {
        let within = self.item.as_ref().map(|item| format!(", (writer, item) => {}", item.write("item")));
        format!("writer.{}({value}{})", self.method, within.unwrap_or_default())
    }
}

struct File {
    names: Names,
    text: String,
}

fn members_of(shape: &Shape) -> Vec<(String, Shape)> {
    match shape {
        Shape::Struct(members) => members.clone(),
        Shape::Tuple(items) => (0..).map(|place: usize| format!("Item{place}")).zip(items.clone()).collect(),
        Shape::Enum(variants) if !shape.is_plain_enum() => {
            let kinds = variants.iter().map(|(name, _)| (name.clone(), Shape::Struct(Vec::new()))).collect();
            [vec![("Kind".into(), Shape::Enum(kinds))], variants.clone()].concat()
        }
        other => vec![("Value".into(), other.clone())],
    }
}

impl File {
    /// Declares what it needs, by names that begin with `path`.
    fn type_of(&mut self, shape: &Shape, path: &str) -> Type {
        match shape {
            Shape::Bool => Type::fixed(format!("{OURS}.Bool32")),
            Shape::I32 => Type::fixed("int"),
            Shape::U32 => Type::fixed("uint"),
            Shape::I64 => Type::fixed("long"),
            Shape::U64 => Type::fixed("ulong"),
            Shape::F32 => Type::fixed("float"),
            Shape::F64 => Type::fixed("double"),
            Shape::Entity => Type::fixed(format!("{OURS}.Entity")),
            Shape::Quat => Type::fixed("global::System.Numerics.Quaternion"),
            Shape::Vector(axes) => Type::fixed(format!("global::System.Numerics.Vector{axes}")),
            Shape::Text => Type { name: "string".into(), method: "Text", item: None },
            Shape::List(item) => {
                let item = self.type_of(item, &format!("{path}Item"));
                let name = format!("{}[]", item.name);
                if item.is_fixed() {
                    Type { name, method: "Array", item: None }
                } else {
                    Type { name, method: "List", item: Some(item.into()) }
                }
            }
            // An empty struct takes a byte in C#.
            Shape::Option(item) if item.is_empty() => self.type_of(&Shape::Bool, path),
            Shape::Option(item) => {
                let item = self.type_of(item, path);
                let name = format!("{OURS}.Optional<{}>", item.name);
                if item.is_fixed() {
                    Type::fixed(name)
                } else {
                    Type { name, method: "Optional", item: Some(item.into()) }
                }
            }
            Shape::Enum(variants) if shape.is_plain_enum() => {
                let name = self.names.take(path);
                let mut names = Names::without("");
                let variants: Vec<_> =
                    variants.iter().map(|variant| names.take(&pascal_case(&variant.0))).collect();
                self.text += &format!("\n    public enum {name} {{ {} }}\n", variants.join(", "));
                Type::fixed(name)
            }
            Shape::Tuple(_) | Shape::Struct(_) | Shape::Enum(_) => {
                let name = self.names.take(path);
                self.structure(name, shape, None)
            }
        }
    }

    /// One of the game's own types has its `declaration`, and the interfaces that follow from that.
    fn structure(&mut self, name: String, shape: &Shape, declaration: Option<(&str, String)>) -> Type {
        let mut names = Names::without(&format!("{INHERITED} {name}"));
        let shared = shape.as_array().map(|(item, _)| self.type_of(item, &format!("{name}Item")));
        let mut is_fixed = !shape.is_empty();
        let mut fields = String::new();
        let mut reads = String::new();
        let mut writes = String::new();
        for (member, shape) in members_of(shape).iter().filter(|member| !member.1.is_empty()) {
            let member = names.take(&pascal_case(member));
            let own = shared.is_none().then(|| self.type_of(shape, &format!("{name}{member}")));
            let Some(its) = shared.as_ref().or(own.as_ref()) else { continue };
            is_fixed &= its.is_fixed();
            fields += &format!("        public {} {member};\n", its.name);
            reads += &format!("            this.{member} = {};\n", its.read());
            writes += &format!("            {};\n", its.write(&format!("this.{member}")));
        }
        if let (Some(item), Shape::Tuple(items)) = (shared.filter(Type::is_fixed), shape) {
            let span = format!(
                "global::System.Runtime.InteropServices.MemoryMarshal.CreateSpan(ref Item0, {})",
                items.len()
            );
            fields += &format!("\n        public ref {} this[int index] => ref {span}[index];\n", item.name);
        }
        let mut interfaces = format!("{OURS}.IValue");
        if let Some((declared, more)) = declaration {
            interfaces = format!("{OURS}.IGameType{more}");
            fields += &format!("\n        string {OURS}.IGameType.Name => {};\n", quoted(declared));
            fields += &format!("        string {OURS}.IGameType.Shape => {};\n", quoted(&shape.to_string()));
        }
        self.text += &format!(
            "\n    {PACKED}\n    public partial struct {name} : {interfaces}\n    {{\n{fields}\n        \
             void {OURS}.IValue.Read({OURS}.ValueReader reader)\n        {{\n{reads}        }}\n\n        \
             void {OURS}.IValue.Write({OURS}.ValueWriter writer)\n        {{\n{writes}        }}\n    }}\n"
        );
        Type { name, method: if is_fixed { "Fixed" } else { "Value" }, item: None }
    }
}

pub fn source(game: &str, declared: &[Declared<'_>]) -> String {
    let mut file = File { names: Names::without(""), text: String::new() };
    // The game's own names are taken first, so that none gives way to a nested type's.
    let named: Vec<_> =
        distinct(declared).map(|it| (it.schema, file.names.take(&pascal_case(&it.schema.name)))).collect();
    for (schema, name) in &named {
        let reply = declared.iter().filter(|it| it.schema.name == schema.name).find_map(|it| it.reply);
        let reply = reply.and_then(|reply| named.iter().find(|it| it.0.name == reply.name));
        let more = reply.map(|(_, reply)| format!(", {OURS}.IRequest<{reply}>")).unwrap_or_default();
        file.structure(name.clone(), &Shape::of(schema), Some((&schema.name, more)));
    }
    let namespace = Names::without("").take(&format!("{}Game", pascal_case(game)));
    format!(
        "// <auto-generated>Made by `tickwire types`.</auto-generated>\n#pragma warning disable CS1591\n\nnamespace {namespace}\n{{{}}}\n",
        file.text
    )
}
