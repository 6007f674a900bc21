//! `tw.vector2` and the other constructors of fields, with their attributes.

use crate::arguments::{Arguments, Options, expect};
use crate::call::Call;
use crate::form::{Absent, Field, Form, Members, VARIANT_KEY};
use crate::vm::{Class, Datum, Methods, Outcome, Table};
use tickwire_wire::{FieldKind, FieldType};

static FIELD: Class = Class { name: "a field, such as `tw.number()`", methods: &[] };

/// As the engine's own, but checked before a copy is made.
const MOST_FIELDS: usize = 1 << 16;
const MOST_DEPTH: usize = 32;
/// Making a field copies all that is in it, and keeps that.
const WORK_A_FIELD: usize = 200;

/// A field, with how many it has in all and how deep they go.
struct Measured(Field, usize, usize);

macro_rules! plain {
    ($name:literal, $kind:ident) => {
        ($name, |call, arguments| finish(call, arguments, Field::plain(FieldKind::$kind), Extent::default()))
    };
}

pub const CONSTRUCTORS: Methods = &[
    plain!("bool", Bool),
    plain!("u8", U8),
    plain!("u16", U16),
    plain!("u32", U32),
    plain!("u64", U64),
    plain!("i8", I8),
    plain!("i16", I16),
    plain!("i32", I32),
    plain!("i64", I64),
    plain!("number", F32),
    plain!("f32", F32),
    plain!("f64", F64),
    plain!("vector2", Vec2),
    plain!("vector3", Vec3),
    plain!("vector4", Vec4),
    plain!("quat", Quat),
    plain!("entity", NetId),
    plain!("cut", Cut),
    plain!("string", String),
    plain!("symbol", Symbol),
    ("press", |call, arguments| {
        let plain = Field::plain(FieldKind::Bool);
        finish(
            call,
            arguments,
            Field { wire: plain.wire.press(), is_press: true, ..plain },
            Extent::default(),
        )
    }),
    ("array", |call, arguments| {
        compound(call, arguments, |extent, arguments| {
            let item = extent.field(call, &arguments.take()?, "an array's item")?;
            let count = arguments.take::<u32>()? as usize;
            extent.fields = extent.fields.saturating_mul(count.max(1));
            Ok(Form::Array(item.into(), count))
        })
    }),
    ("list", |call, arguments| {
        compound(call, arguments, |extent, arguments| {
            Ok(Form::List(extent.field(call, &arguments.take()?, "a list's item")?.into()))
        })
    }),
    ("optional", |call, arguments| {
        compound(call, arguments, |extent, arguments| {
            Ok(Form::Optional(extent.field(call, &arguments.take()?, "what is optional")?.into()))
        })
    }),
    ("map", |call, arguments| compound(call, arguments, |extent, arguments| map(call, extent, arguments))),
    ("struct", |call, arguments| {
        compound(call, arguments, |extent, arguments| {
            Ok(Form::Struct(extent.members(call, arguments.take()?)?))
        })
    }),
    ("enum", |call, arguments| compound(call, arguments, choice)),
    ("variants", |call, arguments| {
        compound(call, arguments, |extent, arguments| variants(call, extent, arguments))
    }),
];

/// The size of a field that is being made.
#[derive(Default)]
pub struct Extent {
    fields: usize,
    depth: usize,
}

impl Extent {
    fn field(&mut self, call: &Call<'_, '_>, datum: &Datum, what: &str) -> Outcome<Field> {
        let id = FIELD
            .id_of(datum)
            .ok_or_else(|| format!("{what} must be {}, not {}", FIELD.name, datum.describe()))?;
        let Measured(field, fields, depth) = &*call.state.object(id)?;
        self.fields = self.fields.saturating_add(*fields);
        self.depth = self.depth.max(*depth);
        self.check()?;
        call.state.vm.charge(field.copied_size() * depth * WORK_A_FIELD)?;
        Ok(field.clone())
    }

    fn check(&self) -> Outcome<()> {
        if self.fields > MOST_FIELDS || self.depth >= MOST_DEPTH {
            return Err(
                "this has over 65,536 fields, or nests over 32 deep; use a list, or flatten it".into()
            );
        }
        Ok(())
    }

    /// A table has no order, so they are laid out by name.
    pub fn members(&mut self, call: &Call<'_, '_>, table: Table) -> Outcome<Members> {
        let mut members = Vec::new();
        for (name, datum) in sorted_by_name(table)? {
            members.push((name.clone(), self.field(call, &datum, &format!("`{name}`"))?));
        }
        Ok(members)
    }
}

fn checked_name(datum: Datum) -> Outcome<String> {
    let name: String = expect(datum, "a name")?;
    if name.len() > 100 || name.contains(char::is_control) {
        return Err("a name is at most 100 bytes of one line".into());
    }
    Ok(name)
}

fn sorted_by_name(table: Table) -> Outcome<Vec<(String, Datum)>> {
    if !table.items.is_empty() {
        return Err("each field needs a name, as in `{ speed = tw.number() }`".into());
    }
    let named = table.fields.into_iter().map(|(name, datum)| Ok((checked_name(name)?, datum)));
    let mut named = named.collect::<Outcome<Vec<_>>>()?;
    named.sort_by(|first, second| first.0.cmp(&second.0));
    Ok(named)
}

fn map(call: &Call<'_, '_>, extent: &mut Extent, arguments: &mut Arguments) -> Outcome<Form> {
    let key = extent.field(call, &arguments.take()?, "a map's key")?;
    if !matches!(key.form, Form::Integer(..) | Form::Text | Form::Entity | Form::Choice(_)) {
        return Err("a map's key is a whole number, a string, a symbol, an enum or an entity".into());
    }
    Ok(Form::Map([key, extent.field(call, &arguments.take()?, "a map's value")?].into()))
}

fn choice(extent: &mut Extent, arguments: &mut Arguments) -> Outcome<Form> {
    let names = arguments.take::<Table>()?.items;
    extent.fields = names.len();
    names.into_iter().map(checked_name).collect::<Outcome<_>>().map(Form::Choice)
}

fn variants(call: &Call<'_, '_>, extent: &mut Extent, arguments: &mut Arguments) -> Outcome<Form> {
    let mut variants = Vec::new();
    for (name, fields) in sorted_by_name(arguments.take()?)? {
        let members = extent.members(call, expect(fields, format_args!("`{name}`"))?)?;
        if members.iter().any(|member| member.0 == VARIANT_KEY) {
            return Err(format!(
                "`{VARIANT_KEY}` names the variant, so `{name}` needs another name for that field"
            ));
        }
        extent.fields += 1;
        variants.push((name, members));
    }
    Ok(Form::Variants(variants))
}

fn compound(
    call: &Call<'_, '_>,
    arguments: &mut Arguments,
    make: impl FnOnce(&mut Extent, &mut Arguments) -> Outcome<Form>,
) -> Outcome<Datum> {
    let mut extent = Extent::default();
    let form = make(&mut extent, arguments)?;
    finish(call, arguments, Field::compound(form), extent)
}

fn finish(call: &Call<'_, '_>, arguments: &mut Arguments, field: Field, extent: Extent) -> Outcome<Datum> {
    call.loader(arguments)?;
    extent.check()?;
    call.state.vm.charge(field.copied_size() * WORK_A_FIELD)?;
    let mut options = arguments.options()?;
    let field = with_attributes(field, &mut options)?;
    options.finish()?;
    Ok(Datum::object(&FIELD, call.state.add_object(Measured(field, extent.fields + 1, extent.depth + 1))))
}

fn range_of(form: &Form, min: Option<f64>, max: Option<f64>) -> Outcome<Option<(f64, f64)>> {
    match (form, min, max) {
        // A peer could otherwise send one that no number holds.
        (Form::Integer(least, greatest), ..) if min.or(max).is_some() || *greatest > u32::MAX.into() => {
            Ok(Some((min.unwrap_or(*least).max(*least), max.unwrap_or(*greatest).min(*greatest))))
        }
        (_, Some(min), Some(max)) => Ok(Some((min, max))),
        (_, None, None) => Ok(None),
        _ => Err("give both `min` and `max`".into()),
    }
}

type Attribute = (&'static str, fn(FieldType, f64) -> FieldType);

fn with_attributes(mut field: Field, options: &mut Options) -> Outcome<Field> {
    let numbers: [Attribute; 4] = [
        ("step", FieldType::step),
        ("bits", |wire, bits| wire.bits(bits as u32)),
        ("tolerance", FieldType::tolerance),
        ("snap", FieldType::snap),
    ];
    for (name, apply) in numbers {
        if let Some(number) = options.take(name)? {
            field.is_stepped |= name == "step";
            field.wire = apply(field.wire, number);
        }
    }
    field.range = range_of(&field.form, options.take("min")?, options.take("max")?)?;
    if let Some((min, max)) = field.range {
        field.wire = field.wire.range(min..=max);
    }
    if let Some(wrap) = options.take::<Option<Table>>("wrap")? {
        let [Datum::Number(low), Datum::Number(high)] = wrap.items[..] else {
            return Err("`wrap` is two numbers, as in `{ 0, 360 }`".into());
        };
        field.wire = field.wire.wrap(low..high);
        field.range = Some((low, high));
    }
    if options.take::<Option<bool>>("angle")? == Some(true) {
        field.wire = field.wire.angle();
        field.range = Some((-std::f64::consts::PI, std::f64::consts::PI));
    }
    if options.take::<Option<bool>>("atomic")? == Some(true) {
        field.wire = field.wire.atomic();
    }
    if let Some(rate) = options.take::<Option<String>>("rate")? {
        field.wire = field.wire.rate(rate);
    }
    match options.take("bend")? {
        Datum::Nil => {}
        Datum::Bool(false) => field.wire = field.wire.bend(0.0),
        seconds => field.wire = field.wire.bend(expect(seconds, "`bend`")?),
    }
    field.is_skipped = options.take::<Option<bool>>("skip")? == Some(true);
    Ok(match options.take("default")? {
        Datum::Nil => field,
        default => {
            let data =
                field.to_data(&default, Absent::Default).map_err(|error| format!("`default{error}"))?;
            let mut lanes = Vec::new();
            field
                .wire
                .write_data(Some(&data), &mut lanes)
                .map_err(|error| error.within("default").to_string())?;
            Field { default_size: lanes.len() / 4, ..field.with_default(data) }
        }
    })
}
