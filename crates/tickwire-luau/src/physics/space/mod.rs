//! One number of dimensions: its components and `shapes`, `bodies` that slide, `rigid` ones, `casts` and `claims`.

mod bodies;
mod casts;
mod claims;
#[cfg(feature = "full-physics")]
pub(super) mod rigid;
pub(super) mod shapes;

use super::{ROTATION, VECTOR, engine};
use crate::call::Call;
use crate::declare::{Loader, add_native};
use crate::form::{Field, Members, members};
use crate::instance::State;
use crate::physics::Space;
use crate::storage::Native;
use crate::types::ScriptType;
use crate::vm::{Class, Datum, Outcome, Tag};
use engine::{Body, Character, Collider, PhysicsDeclarations, Solid};
use std::sync::Arc;
use tickwire_core::Position;
use tickwire_wire::{Data, FieldKind, Wire, from_lanes};

/// Its number is that of its `Body`'s type.
static SPACE: Class = Class { name: "`tw.d2` or `tw.d3`", methods: &[] };

pub(in crate::physics) const fn space(name: &'static str) -> Space {
    Space {
        name,
        library,
        bodies: (&SPACE, declare_bodies),
        targets: (&casts::TARGETS, casts::declare_targets),
        #[cfg(feature = "full-physics")]
        rigid_bodies: (&rigid::physics::PHYSICS, rigid::physics::declare),
    }
}

pub(super) fn add<C: Wire + Clone>(
    state: &State,
    parts: [Members; 2],
    native: Native<C>,
) -> Outcome<Arc<ScriptType>> {
    let native = Arc::new(native);
    add_native(state, C::NAME, parts, Arc::clone(&native) as _, Some(native))
}

/// Each has its fields in the order of the Rust type's.
fn components(state: &State) -> Outcome<[Arc<ScriptType>; 4]> {
    let number = |default| Field::plain(FieldKind::F32).with_default(Data::Float(default));
    let bits = |default| Field::plain(FieldKind::U16).with_default(Data::Integer(default));
    let vector = || Field::plain(VECTOR);
    let switch = || Field::plain(FieldKind::Bool);
    let body =
        members([("position", vector()), ("velocity", vector()), ("cut", Field::plain(FieldKind::Cut))]);
    let collider = members([
        ("shape", shapes::shape_field()),
        ("mass", number(1.0)),
        ("bounce", number(0.0)),
        ("friction", number(0.0)),
        ("gravity", number(1.0)),
        ("groups", bits(1)),
        ("meets", bits(u16::MAX.into())),
        ("sensor", switch()),
    ]);
    let character = Native {
        write: |it: &Character, parts| {
            it.write(&mut parts[0]);
            (it.walk, it.jump).write(&mut parts[1]);
        },
        read: |parts| {
            let (walk, jump) = from_lanes(&parts[1]);
            Character { walk, jump, ..from_lanes(&parts[0]) }
        },
        position: None,
    };
    Ok([
        add(
            state,
            [body, Vec::new()],
            Native { position: Some(|it: &Body| it.position.to_vec3()), ..Native::of_wire() },
        )?,
        add(state, [collider, Vec::new()], Native::<Collider>::of_wire())?,
        add(
            state,
            [members([("grounded", switch())]), members([("walk", vector()), ("jump", number(0.0))])],
            character,
        )?,
        add(
            state,
            [shapes::solid_members(), Vec::new()],
            Native { position: Some(|it: &Solid| it.position.to_vec3()), ..Native::of_wire() },
        )?,
    ])
}

fn library(state: &State) -> Outcome<Datum> {
    let components = components(state)?;
    let body = components[0].index as f64;
    let functions =
        [shapes::FUNCTIONS, bodies::FUNCTIONS, casts::FUNCTIONS, claims::FUNCTIONS].into_iter().flatten();
    let functions = functions.map(|(name, function)| (*name, Datum::Method(name, *function, body)));
    let components = components.iter().map(|component| (component.name, component.handle()));
    #[cfg(feature = "full-physics")]
    let components = components.chain([("rigid", rigid::library(state)?)]);
    Ok(Datum::tagged(Tag::Object(&SPACE, body), functions.chain(components)))
}

fn declare_bodies(call: &Call<'_, '_>, loader: &Loader, body: f64) -> Outcome<Datum> {
    loader.note_position(&call.state.type_at(body)?, "position");
    loader.edit(PhysicsDeclarations::bodies)
}
