//! `Wire` for the standard library's types, glam's and ours.

use crate::builder::{Options, SchemaBuilder};
use crate::lanes::{Lanes, blank, join, read_text, split, write_text};
use crate::schema::Kind;
use crate::types::{Cut, NetId, Symbol};
use crate::value::Wire;
use glam::{DVec2, DVec3, IVec2, IVec3, Quat, UVec2, UVec3, Vec2, Vec3, Vec3A, Vec4};
use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, Hash};

macro_rules! wire {
    (
        [$($generics:tt)*] $ty:ty, $lanes:expr,
        |$schema:ident, $options:ident| $describe:expr,
        |$value:ident, $out:ident| $write:expr,
        |$input:ident| $read:expr
    ) => {
        impl<$($generics)*> Wire for $ty {
            const NAME: &'static str = stringify!($ty);
            const LANES: usize = $lanes;

            fn describe($schema: &mut SchemaBuilder, $options: Options) {
                $describe;
            }

            #[inline]
            fn write(&self, $out: &mut Vec<i32>) {
                let $value = self;
                $write;
            }

            #[inline]
            fn read($input: &mut Lanes<'_>) -> Self {
                $read
            }
        }
    };
}

macro_rules! integers {
    ($($narrow:ty),+; $($wide:ty: $as:ty),+) => {
        $(wire!([] $narrow, 1, |schema, options| schema.integer(Self::MIN.into(), Self::MAX.into(), options),
            |value, lanes| lanes.push(*value as i32), |lanes| lanes.take() as Self);)+
        $(wire!([] $wide, 2, |schema, options| schema.integer(<$as>::MIN.into(), <$as>::MAX.into(), options),
            |value, lanes| lanes.extend(split(*value as u64)), |lanes| wide(lanes) as Self);)+
    };
}

macro_rules! vectors {
    ($($ty:ty: $part:ty, $count:literal, $lanes_of:expr);+) => {
        $(wire!([] $ty, $count * <$part>::LANES, |schema, options| schema.vector($count, |axis| <$part>::describe(axis, options)),
            |value, lanes| lanes.extend_from_slice(value.to_array().map($lanes_of).as_flattened()),
            |lanes| Self::from_array(Wire::read(lanes)));)+
    };
}

macro_rules! tuple {
    ($($part:ident $index:tt),+) => {
        wire!([$($part: Wire),+] ($($part,)+), 0 $(+ $part::LANES)+,
            |schema, options| { $(schema.field::<$part>(stringify!($index), options);)+ },
            |value, lanes| { $(value.$index.write(lanes);)+ }, |lanes| ($($part::read(lanes),)+));
    };
}

/// Platforms make different NaNs, and lanes are compared bit for bit, so every NaN is written as one.
#[inline]
fn narrow_real(value: f32) -> [i32; 1] {
    [if value.is_nan() { 0x7fc0_0000 } else { value.to_bits() as i32 }]
}

#[inline]
fn wide_real(value: f64) -> [i32; 2] {
    split(if value.is_nan() { 0x7ff8 << 48 } else { value.to_bits() })
}

fn wide(lanes: &mut Lanes<'_>) -> u64 {
    join(&[lanes.take(), lanes.take()])
}

fn text(lanes: &mut Lanes<'_>) -> String {
    String::from_utf8_lossy(&read_text(lanes)).into_owned()
}

fn items<T: Wire, C: FromIterator<T>>(lanes: &mut Lanes<'_>) -> C {
    (0..lanes.take()).map(|_| T::read(lanes)).collect()
}

fn write_entries<'a, K: Wire, V: Wire>(
    entries: impl ExactSizeIterator<Item = (&'a K, &'a V)>,
    lanes: &mut Vec<i32>,
) {
    lanes.push(entries.len() as i32);
    for (key, value) in entries {
        key.write(lanes);
        value.write(lanes);
    }
}

fn describe_map<K: Wire, V: Wire>(schema: &mut SchemaBuilder, options: Options) {
    schema.list(|entry| {
        entry.field::<K>("key", Options::default());
        entry.field::<V>("value", options);
    });
}

integers!(u8, u16, u32, i8, i16, i32; u64: u64, i64: i64, usize: u64);
vectors!(Vec2: f32, 2, narrow_real; Vec3: f32, 3, narrow_real; Vec3A: f32, 3, narrow_real; Vec4: f32, 4, narrow_real;
    DVec2: f64, 2, wide_real; DVec3: f64, 3, wide_real; IVec2: i32, 2, |part| [part]; IVec3: i32, 3, |part| [part];
    UVec2: u32, 2, |part| [part as i32]; UVec3: u32, 3, |part| [part as i32]);
tuple!(A 0, B 1);
tuple!(A 0, B 1, C 2);
tuple!(A 0, B 1, C 2, D 3);

wire!([] bool, 1, |schema, options| schema.push(Kind::Bool, options),
    |value, lanes| lanes.push((*value).into()), |lanes| lanes.take() != 0);
wire!([] f32, 1, |schema, options| schema.real(false, options),
    |value, lanes| lanes.push(narrow_real(*value)[0]),
    |lanes| f32::from_bits(lanes.take() as u32));
wire!([] f64, 2, |schema, options| schema.real(true, options),
    |value, lanes| lanes.extend(wide_real(*value)),
    |lanes| f64::from_bits(wide(lanes)));
wire!([] Quat, 4, |schema, options| schema.quat(options),
    |value, lanes| Vec4::from(*value).write(lanes), |lanes| Self::from_array(Wire::read(lanes)));
wire!([] NetId, 2, |schema, options| schema.push(Kind::Id, options),
    |value, lanes| value.to_bits().write(lanes), |lanes| Self::from_bits(wide(lanes)));
wire!([] Cut, 1, |schema, options| schema.push(Kind::Cut, options),
    |value, lanes| value.0.write(lanes), |lanes| Self(lanes.take() as u16));
wire!([] String, 1, |schema, options| schema.push(Kind::Text, options),
    |value, lanes| write_text(value.as_bytes(), lanes), |lanes| text(lanes));
wire!([] Symbol, 1, |schema, options| schema.push(Kind::Symbol, options),
    |value, lanes| write_text(value.as_bytes(), lanes), |lanes| text(lanes).as_str().into());

wire!([T: Wire, const N: usize] [T; N], N * T::LANES,
    |schema, options| for index in 0..N { schema.field::<T>(&index.to_string(), options); },
    |value, lanes| for item in value { item.write(lanes) },
    |lanes| std::array::from_fn(|_| T::read(lanes)));
wire!([T: Wire] Option<T>, 1 + T::LANES,
    |schema, options| {
        let tag = schema.tag(&["None", "Some"]);
        schema.variant(tag, "Some", |schema| T::describe(schema, options))
    },
    |value, lanes| {
        value.is_some().write(lanes);
        match value {
            Some(inner) => inner.write(lanes),
            None => blank(lanes, T::LANES),
        }
    },
    |lanes| if bool::read(lanes) { Some(T::read(lanes)) } else { lanes.skip(T::LANES); None });
wire!([T: Wire] Vec<T>, 1, |schema, options| schema.list(|item| T::describe(item, options)),
    |value, lanes| {
        lanes.push(value.len() as i32);
        value.iter().for_each(|item| item.write(lanes))
    },
    |lanes| items::<T, _>(lanes));
wire!([K: Wire + Ord, V: Wire] BTreeMap<K, V>, 1, |schema, options| describe_map::<K, V>(schema, options),
    |value, lanes| write_entries(value.iter(), lanes), |lanes| items::<(K, V), _>(lanes));
// In key order, so that equal maps have equal lanes.
wire!([K: Wire + Ord + Hash, V: Wire, S: BuildHasher + Default + Send + Sync + 'static] HashMap<K, V, S>, 1,
    |schema, options| describe_map::<K, V>(schema, options),
    |value, lanes| write_entries(value.iter().collect::<BTreeMap<_, _>>().into_iter(), lanes),
    |lanes| items::<(K, V), _>(lanes));
