//! `tw.d2` and `tw.d3`: bodies, rewound casts and claim checks. `space` is the same for both.

mod callback;

use crate::arguments::Arguments;
use crate::call::Call;
use crate::declare::shared;
use crate::types::ScriptType;
use crate::vm::{Datum, Outcome};
use tickwire_core::scripting::{Side, parts_of};
use tickwire_core::{Claim, Value};
use tickwire_physics::d2::PhysicsDeclarations;

#[path = "."]
pub mod d2 {
    #[path = "space/mod.rs"]
    mod space;

    pub use space::*;

    use tickwire_physics::d2 as engine;
    use tickwire_wire::FieldKind;

    const VECTOR: FieldKind = FieldKind::Vec2;
    const ROTATION: FieldKind = FieldKind::F32;
}

#[path = "."]
pub mod d3 {
    #[path = "space/mod.rs"]
    mod space;

    pub use space::*;

    use tickwire_physics::d3 as engine;
    use tickwire_wire::FieldKind;

    const VECTOR: FieldKind = FieldKind::Vec3;
    const ROTATION: FieldKind = FieldKind::Quat;
}

pub fn declare_bodies(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    let given = arguments.take()?;
    if let Some(body) = d2::SPACE.id_of(&given) {
        d2::declare_bodies(call, shared(call, arguments, "2")?, body)
    } else if let Some(body) = d3::SPACE.id_of(&given) {
        d3::declare_bodies(call, shared(call, arguments, "3")?, body)
    } else {
        Err("`bodies` takes `tw.d2` or `tw.d3`".into())
    }
}

pub fn declare_targets(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    let given = arguments.take()?;
    if let Some(id) = d2::TARGETS.id_of(&given) {
        d2::declare_targets(call, shared(call, arguments, "2")?, id)
    } else if let Some(id) = d3::TARGETS.id_of(&given) {
        d3::declare_targets(call, shared(call, arguments, "3")?, id)
    } else {
        Err("`targets` takes what `tw.d2.targets` or `tw.d3.targets` made".into())
    }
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
