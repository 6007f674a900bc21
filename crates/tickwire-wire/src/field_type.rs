//! A type described at run time: what `#[derive(Wire)]` reads from source, as data.

use crate::builder::{Options, SchemaBuilder, SchemaError};
use crate::data::Data;
use crate::lanes::Lanes;
use crate::markers::{TURN, quat_step};
use crate::schema::Schema;
use crate::types::{Cut, NetId, Symbol};
use crate::value::Wire;
use glam::{Quat, Vec2, Vec3, Vec4};
use std::ops::{Range, RangeInclusive};

const MOST_DEPTH: usize = 32;
const MOST_FIELDS: usize = 1 << 16;

/// What a field holds. Each crosses the network just as the Rust type of the same name does.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the plain ones are named for their Rust types")]
pub enum FieldKind {
    Bool,
    U8,
    U16,
    U32,
    U64,
    I8,
    I16,
    I32,
    I64,
    F32,
    F64,
    Vec2,
    Vec3,
    Vec4,
    Quat,
    NetId,
    Cut,
    String,
    Symbol,
    /// So many of one type.
    Array(Box<FieldType>, usize),
    /// One, or none.
    Option(Box<FieldType>),
    /// Any number, as in a `Vec`. A map is a list of structs with a `key` and a `value`.
    List(Box<FieldType>),
    /// Named fields, in order. Those of a tuple are named `0`, `1` and so on.
    Struct(Vec<(String, FieldType)>),
    /// Named variants, each with its fields.
    Enum(Vec<(String, Vec<(String, FieldType)>)>),
}

/// Does `$leaf` with `$T` as the Rust type of a kind that has one, and matches the other kinds as given.
macro_rules! by_kind {
    ($kind:expr, $T:ident => $leaf:expr, $($rest:tt)*) => {
        by_kind!(@ $kind, $T, $leaf, [Bool bool, U8 u8, U16 u16, U32 u32, U64 u64, I8 i8, I16 i16, I32 i32, I64 i64,
            F32 f32, F64 f64, Vec2 Vec2, Vec3 Vec3, Vec4 Vec4, Quat Quat, NetId NetId, Cut Cut, String String,
            Symbol Symbol], $($rest)*)
    };
    (@ $kind:expr, $T:ident, $leaf:expr, [$($name:ident $type:ty),+], $($rest:tt)*) => {
        match $kind {
            $(FieldKind::$name => {
                type $T = $type;
                $leaf
            })+
            $($rest)*
        }
    };
}
pub(crate) use by_kind;

/// A kind of field, with its attributes. Each method is the `#[wire(...)]` attribute of that name, and on an array,
/// an option or a list it applies to what that holds. One that does not suit the kind is refused with the type.
#[derive(Clone, Debug)]
pub struct FieldType {
    pub(crate) kind: FieldKind,
    options: Options,
    has_bits: bool,
    /// Whether one step or wrap has replaced another.
    has_clash: bool,
    rate: Option<String>,
    is_skipped: bool,
    pub(crate) default: Option<Data>,
}

impl From<FieldKind> for FieldType {
    fn from(kind: FieldKind) -> Self {
        Self::new(kind)
    }
}

impl FieldType {
    /// With no attributes.
    pub fn new(kind: FieldKind) -> Self {
        Self {
            kind,
            options: Options::default(),
            has_bits: false,
            has_clash: false,
            rate: None,
            is_skipped: false,
            default: None,
        }
    }

    /// A [`FieldKind::Struct`] of these fields.
    pub fn fields(fields: impl IntoIterator<Item = (impl Into<String>, Self)>) -> Self {
        Self::new(FieldKind::Struct(fields.into_iter().map(|(name, field)| (name.into(), field)).collect()))
    }

    /// What it holds.
    pub fn kind(&self) -> &FieldKind {
        &self.kind
    }

    fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        let mut inner = &mut self;
        loop {
            match inner.kind {
                FieldKind::Array(ref mut item, _)
                | FieldKind::Option(ref mut item)
                | FieldKind::List(ref mut item) => inner = item,
                _ => break change(inner),
            }
        }
        self
    }

    /// Sent as the nearest multiple.
    pub fn step(self, step: f64) -> Self {
        self.with(|it| it.has_clash |= it.options.step.replace(step).is_some())
    }

    /// A quaternion as its three smallest parts, each of so many bits, from 3 to 20.
    pub fn bits(self, bits: u32) -> Self {
        self.step(quat_step(bits)).with(|it| it.has_bits = true)
    }

    /// Clamped to the range.
    pub fn range(self, range: RangeInclusive<f64>) -> Self {
        self.with(|it| it.options.range = Some(range.into_inner()))
    }

    /// Wraps round, and blends the short way.
    pub fn wrap(self, range: Range<f64>) -> Self {
        self.with(|it| it.has_clash |= it.options.wrap.replace((range.start, range.end)).is_some())
    }

    /// Wraps from -π to π.
    pub fn angle(self) -> Self {
        self.wrap(TURN.0..TURN.1)
    }

    /// That field, beside this one, is its change per second.
    pub fn rate(self, field: impl Into<String>) -> Self {
        Self { rate: Some(field.into()), ..self }
    }

    /// Switches at its tick and is never blended.
    pub fn atomic(self) -> Self {
        self.with(|it| it.options.atomic = true)
    }

    /// A bool of an input that reaches the server once.
    pub fn press(self) -> Self {
        self.with(|it| it.options.press = true)
    }

    /// A misprediction no larger than this causes no rollback.
    pub fn tolerance(self, tolerance: f64) -> Self {
        self.with(|it| it.options.tolerance = Some(tolerance))
    }

    /// Seconds in which half of a correction is shown. At 0 it is shown at once.
    pub fn bend(self, seconds: f64) -> Self {
        self.with(|it| it.options.bend = Some(seconds))
    }

    /// A correction longer than this is shown at once.
    pub fn snap(self, distance: f64) -> Self {
        self.with(|it| it.options.snap = Some(distance))
    }

    /// Not sent; the receiver has the default. Only a type's own fields can be skipped, not theirs.
    pub fn skip(self) -> Self {
        Self { is_skipped: true, ..self }
    }

    /// Its value in a new component, and in the neutral input. Without one it is zero, empty, none, the first
    /// variant, or for a quaternion the identity. A struct takes none: give its fields theirs.
    pub fn default(self, value: Data) -> Self {
        Self { default: Some(value), ..self }
    }
}

/// Where one field lies among a value's lanes.
#[derive(Clone, Debug)]
pub struct FieldPlace {
    /// Among the schema's flattened fields.
    fields: Range<usize>,
    /// Unless a collection at or before it can move them.
    lanes: Option<Range<usize>>,
}

impl FieldPlace {
    /// Its lanes in this value of the schema's type.
    #[inline]
    pub fn lanes(&self, schema: &Schema, exact: &[i32]) -> Range<usize> {
        if let Some(lanes) = &self.lanes {
            return lanes.clone();
        }
        let mut rest = Lanes(exact);
        let mut skip =
            |fields: Range<usize>| schema.fields[fields].iter().map(|it| it.kind.take(&mut rest).len()).sum();
        let start: usize = skip(0..self.fields.start);
        start..start + skip(self.fields.clone())
    }
}

#[doc(hidden)]
impl FieldType {
    /// What is sent of it, and a struct of its skipped fields.
    pub fn split_skipped(mut self) -> [Self; 2] {
        let mut skipped = Vec::new();
        if let FieldKind::Struct(fields) = &mut self.kind {
            for (name, field) in fields.extract_if(.., |(_, field)| field.is_skipped) {
                skipped.push((name, Self { is_skipped: false, ..field }));
            }
        }
        [self, Self::new(FieldKind::Struct(skipped))]
    }

    /// The schema that the derive would give a type of this name and form.
    pub fn schema(&self, name: &str) -> Result<Schema, SchemaError> {
        let mut builder = SchemaBuilder::named(name);
        if self.count_fields(0).is_some_and(|count| count <= MOST_FIELDS) {
            self.describe(&mut builder, true);
        } else {
            builder.refuse("it has over 65,536 fields, or nests over 32 deep; use a list, or flatten it");
        }
        builder.finish()
    }

    /// The field at a path such as `wheels.0.radius`, through structs and arrays. The empty path is the whole.
    pub fn find(&self, schema: &Schema, path: &str) -> Option<(&Self, FieldPlace)> {
        let mut field = self;
        let mut first = 0;
        for name in path.split('.').filter(|_| !path.is_empty()) {
            field = match &field.kind {
                FieldKind::Struct(members) => {
                    let at = members.iter().position(|member| member.0 == name)?;
                    first += members[..at].iter().map(|member| member.1.flattened()).sum::<usize>();
                    &members[at].1
                }
                FieldKind::Array(item, count) => {
                    first += name.parse::<usize>().ok().filter(|index| index < count)? * item.flattened();
                    item
                }
                _ => return None,
            };
        }
        let fields = first..first + field.flattened();
        let lane_of = |at: usize| schema.fields.get(at).map_or(schema.lanes, |field| field.lane);
        let is_fixed = !schema.fields[..fields.end].iter().any(|field| field.kind.is_collection());
        let lanes = is_fixed.then(|| lane_of(fields.start)..lane_of(fields.end));
        Some((field, FieldPlace { fields, lanes }))
    }

    /// Whether its values are those of the Rust type `T`.
    pub fn is<T: 'static>(&self) -> bool {
        by_kind!(&self.kind, Own => std::any::TypeId::of::<Own>() == std::any::TypeId::of::<T>(), _ => false)
    }
}

impl FieldType {
    /// What it holds directly. An array's item is given once.
    fn children(&self) -> Vec<&Self> {
        match &self.kind {
            FieldKind::Array(item, _) | FieldKind::Option(item) | FieldKind::List(item) => vec![item],
            FieldKind::Struct(members) => members.iter().map(|member| &member.1).collect(),
            FieldKind::Enum(variants) => {
                variants.iter().flat_map(|it| &it.1).map(|member| &member.1).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Bounds the work of describing it. `None` if it nests too deeply.
    fn count_fields(&self, depth: usize) -> Option<usize> {
        let mut count = match &self.kind {
            FieldKind::Vec2 | FieldKind::Vec3 | FieldKind::Vec4 => self.flattened(),
            FieldKind::Option(_) | FieldKind::List(_) => 1,
            FieldKind::Enum(variants) => variants.len(),
            _ => 0,
        };
        for child in self.children() {
            count =
                count.saturating_add(child.count_fields(Some(depth + 1).filter(|it| *it <= MOST_DEPTH)?)?);
        }
        let times = if let FieldKind::Array(_, times) = self.kind { times.max(1) } else { 1 };
        Some(count.max(1).saturating_mul(times))
    }

    /// How many of a schema's fields it becomes.
    fn flattened(&self) -> usize {
        let inner = || self.children().into_iter().map(Self::flattened).sum::<usize>();
        match &self.kind {
            FieldKind::Vec2 => 2,
            FieldKind::Vec3 => 3,
            FieldKind::Vec4 => 4,
            FieldKind::Array(_, count) => count * inner(),
            FieldKind::Struct(_) => inner(),
            FieldKind::Option(_) | FieldKind::Enum(_) => 1 + inner(),
            _ => 1,
        }
    }

    /// Its lanes while it is absent.
    pub(crate) fn blank_lanes(&self) -> usize {
        let inner = || self.children().into_iter().map(Self::blank_lanes).sum::<usize>();
        by_kind!(&self.kind, T => T::LANES,
            FieldKind::Array(_, count) => count * inner(),
            FieldKind::Struct(_) => inner(),
            FieldKind::Option(_) | FieldKind::Enum(_) => 1 + inner(),
            FieldKind::List(_) => 1,
        )
    }

    fn is_float(&self) -> bool {
        use FieldKind::{F32, F64, Vec2, Vec3, Vec4};
        matches!(self.kind, F32 | F64 | Vec2 | Vec3 | Vec4)
    }

    /// What the derive refuses when it compiles.
    fn misuse(&self, may_press: bool) -> Option<&'static str> {
        use FieldKind::{Bool, I8, I16, I32, I64, Quat, U8, U16, U32, U64};
        let Options { step, range, wrap, press, atomic, tolerance, bend, snap } = self.options;
        let is_quat = matches!(self.kind, Quat);
        let is_integer = matches!(self.kind, U8 | U16 | U32 | U64 | I8 | I16 | I32 | I64);
        let blends = atomic || [step, tolerance, bend, snap].iter().any(Option::is_some);
        let misuses = [
            (self.has_bits && !is_quat, "`bits` is for a `Quat`; give other types a `step` or a `range`"),
            (
                blends && !self.is_float() && !is_quat,
                "`step`, `atomic`, `tolerance`, `bend` and `snap` are for floats, float vectors and quaternions",
            ),
            (wrap.is_some() && !self.is_float(), "`wrap` and `angle` are for floats and float vectors"),
            (range.is_some() && !self.is_float() && !is_integer, "`range` is for numbers and vectors"),
            (
                range.is_some() && wrap.is_some(),
                "`range` cannot be combined with `wrap` or `angle`; keep one",
            ),
            (
                press && !(may_press && matches!(self.kind, Bool)),
                "`press` is for a `bool` or an array of them",
            ),
            (self.has_clash, "it has two of `step` and `bits`, or of `wrap` and `angle`; keep one"),
            (
                self.default.is_some() && matches!(self.kind, FieldKind::Struct(_)),
                "a struct has no `default`; give each of its fields one",
            ),
            (self.is_skipped, "only a type's own fields can be skipped; move this one there"),
        ];
        misuses.into_iter().find(|misuse| misuse.0).map(|misuse| misuse.1)
    }

    fn describe(&self, builder: &mut SchemaBuilder, may_press: bool) {
        if let Some(misuse) = self.misuse(may_press) {
            builder.refuse(misuse);
        }
        by_kind!(&self.kind, T => T::describe(builder, self.options),
            FieldKind::Array(item, count) => {
                for index in 0..*count {
                    builder.member(&index.to_string(), |builder| item.describe(builder, may_press));
                }
            }
            FieldKind::Option(item) => {
                let tag = builder.tag(&["None", "Some"]);
                builder.variant(tag, "Some", |builder| item.describe(builder, false));
            }
            FieldKind::List(item) => builder.list(|builder| item.describe(builder, false)),
            FieldKind::Struct(members) => describe_members(members, builder),
            FieldKind::Enum(variants) => {
                if variants.is_empty() {
                    builder.refuse("an enum needs a variant");
                }
                check_names(variants, builder);
                let tag = builder.tag(&variants.iter().map(|variant| &*variant.0).collect::<Vec<_>>());
                for (name, members) in variants {
                    builder.variant(tag, name, |builder| describe_members(members, builder));
                }
            }
        );
        if self.children().iter().any(|it| it.rate.is_some())
            && !matches!(self.kind, FieldKind::Struct(_) | FieldKind::Enum(_))
        {
            builder.refuse("`rate` is for a field of a struct, and names one beside it");
        }
    }
}

fn check_names<T>(named: &[(String, T)], builder: &mut SchemaBuilder) {
    let mut names = std::collections::BTreeSet::new();
    if !named.iter().all(|(name, _)| !name.is_empty() && !name.contains('.') && names.insert(name)) {
        builder.refuse("each of its fields and variants needs a name of its own, with no dot in it");
    }
}

fn describe_members(members: &[(String, FieldType)], builder: &mut SchemaBuilder) {
    check_names(members, builder);
    let mut places = Vec::new();
    for (name, member) in members {
        places.push(builder.member(name, |builder| member.describe(builder, true)));
    }
    for ((name, member), place) in members.iter().zip(&places) {
        let Some(rate) = &member.rate else { continue };
        let is_alike =
            |other: &FieldType| std::mem::discriminant(&other.kind) == std::mem::discriminant(&member.kind);
        match members.iter().position(|other| other.0 == *rate && rate != name && is_alike(&other.1)) {
            Some(rate) if member.is_float() => builder.link_rate(place, &places[rate]),
            _ => {
                let cure =
                    "`rate` is for a float or a float vector, and names another field of that kind beside it";
                builder.member(name, |builder| builder.refuse(cure));
            }
        }
    }
}
