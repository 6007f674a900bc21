//! `tw.d2` and `tw.d3`: bodies, rewound casts and claim checks. `space` is the same for both, and `only` is not.

mod callback;

#[cfg(feature = "full-physics")]
pub use d3::only::mesh_of;

use crate::arguments::Arguments;
use crate::call::Call;
use crate::declare::{Loader, shared};
use crate::instance::State;
use crate::types::ScriptType;
use crate::vm::{Class, Datum, Outcome};
use tickwire_core::scripting::{Side, parts_of};
use tickwire_core::{Claim, Value};
use tickwire_physics::d2::PhysicsDeclarations;

#[path = "."]
mod d2 {
    #[cfg(feature = "full-physics")]
    #[path = "rigid2.rs"]
    mod only;
    #[path = "space/mod.rs"]
    mod space;

    pub(super) use space::space;

    use tickwire_physics::d2 as engine;
    use tickwire_wire::FieldKind;

    const VECTOR: FieldKind = FieldKind::Vec2;
    const ROTATION: FieldKind = FieldKind::F32;
}

#[cfg(feature = "full-physics")]
#[path = "."]
mod d3 {
    #[path = "rigid3.rs"]
    pub(super) mod only;
    #[path = "space/mod.rs"]
    mod space;

    pub(super) use space::space;

    use tickwire_physics::d3 as engine;
    use tickwire_wire::FieldKind;

    const VECTOR: FieldKind = FieldKind::Vec3;
    const ROTATION: FieldKind = FieldKind::Quat;
}

/// Declares the object of this number.
type Declarer = fn(&Call<'_, '_>, &Loader, f64) -> Outcome<Datum>;

/// One number of dimensions.
struct Space {
    name: &'static str,
    library: fn(&State) -> Outcome<Datum>,
    bodies: (&'static Class, Declarer),
    targets: (&'static Class, Declarer),
    #[cfg(feature = "full-physics")]
    rigid_bodies: (&'static Class, Declarer),
}

static SPACES: &[Space] = &[
    d2::space("d2"),
    #[cfg(feature = "full-physics")]
    d3::space("d3"),
];

pub fn libraries(state: &State) -> Outcome<Vec<(&'static str, Datum)>> {
    SPACES.iter().map(|space| Ok((space.name, (space.library)(state)?))).collect()
}

/// Has the space that the next argument is of declare it.
fn declare(
    call: &Call<'_, '_>,
    arguments: &mut Arguments,
    part: fn(&Space) -> (&'static Class, Declarer),
    otherwise: &str,
) -> Outcome<Datum> {
    let given = arguments.take()?;
    for space in SPACES {
        let (class, declarer) = part(space);
        if let Some(id) = class.id_of(&given) {
            return declarer(call, shared(call, arguments, space.name)?, id);
        }
    }
    Err(otherwise.into())
}

pub fn declare_bodies(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    declare(call, arguments, |space| space.bodies, "`bodies` takes `tw.d2` or `tw.d3`")
}

#[cfg(feature = "full-physics")]
pub fn declare_rigid_bodies(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    let otherwise = "`rigid_bodies` takes what `tw.d2.rigid.physics` or `tw.d3.rigid.physics` made";
    declare(call, arguments, |space| space.rigid_bodies, otherwise)
}

pub fn declare_targets(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    declare(
        call,
        arguments,
        |space| space.targets,
        "`targets` takes what `tw.d2.targets` or `tw.d3.targets` made",
    )
}

pub fn declare_claim_checks(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    let loader = call.loader(arguments)?;
    loader.note_layout(format_args!("claim checks"));
    let is_new = !std::mem::replace(&mut call.state.declared.borrow_mut().has_claim_checks, true);
    if loader.is_for(Side::Server, arguments)? && is_new {
        loader.edit(PhysicsDeclarations::claim_checks)
    } else {
        Ok(Datum::Nil)
    }
}

pub fn claim(call: &Call<'_, '_>, component: &ScriptType, claim: &Claim<Value>) -> Datum {
    Datum::record([
        ("from", claim.from.0.into()),
        ("entity", call.net_id(claim.entity).into()),
        ("tick", claim.tick.0.into()),
        ("value", component.to_table(parts_of(&claim.value)).into()),
    ])
}
