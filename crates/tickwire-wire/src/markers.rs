//! Which attribute suits which type, so that a misuse does not compile.

use glam::{DVec2, DVec3, IVec2, IVec3, Quat, UVec2, UVec3, Vec2, Vec3, Vec3A, Vec4};
use std::collections::{BTreeMap, HashMap};
use std::f64::consts::{PI, SQRT_2};

/// The bounds of an `angle`.
pub const TURN: (f64, f64) = (-PI, PI);

/// The step at which a quaternion's part fills `bits` bits, with zero among its values.
pub fn quat_step(bits: u32) -> f64 {
    SQRT_2 / f64::from((1u32 << bits.clamp(3, 20)) - 2)
}

/// Compiles only when a field and its rate have one type.
pub fn rate_of<T>(_: Option<T>) {}

macro_rules! marker {
    ($name:ident, $message:literal, $($ty:ty),+ $(; $containers:ident)?) => {
        #[doc = $message]
        #[diagnostic::on_unimplemented(message = $message, label = "not for `{Self}`")]
        pub trait $name {
            /// Does nothing but need the trait.
            fn check() {}
        }
        $(impl $name for $ty {})+
        $(marker!($containers $name);)?
    };
    (containers $name:ident) => {
        impl<T: $name, const N: usize> $name for [T; N] {}
        impl<T: $name> $name for Option<T> {}
        impl<T: $name> $name for Vec<T> {}
        impl<T: $name> $name for crate::Tracked<T> {}
        impl<K, T: $name> $name for BTreeMap<K, T> {}
        impl<K, T: $name, S> $name for HashMap<K, T, S> {}
    };
}

marker!(Blended, "this attribute is for floats, float vectors and quaternions",
    f32, f64, Vec2, Vec3, Vec3A, Vec4, DVec2, DVec3, Quat; containers);
marker!(Wrapped, "`wrap` and `angle` are for floats and float vectors",
    f32, f64, Vec2, Vec3, Vec3A, Vec4, DVec2, DVec3; containers);
marker!(Ranged, "`range` is for numbers and vectors",
    f32, f64, Vec2, Vec3, Vec3A, Vec4, DVec2, DVec3, IVec2, IVec3, UVec2, UVec3,
    u8, u16, u32, u64, usize, i8, i16, i32, i64; containers);
marker!(Rotation, "`bits` is for a `Quat`; give other types a `step` or a `range`", Quat; containers);
marker!(Rated, "`rate` is for a float or a float vector", f32, f64, Vec2, Vec3, Vec3A, Vec4, DVec2, DVec3);
marker!(Pressed, "`press` is for a `bool`", bool);
impl<const N: usize> Pressed for [bool; N] {}
