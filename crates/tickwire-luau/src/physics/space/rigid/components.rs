//! The components of rigid bodies. Each has its fields in the order of the Rust type's.

use super::super::super::{ROTATION, VECTOR, only};
use super::super::add;
use super::super::engine::Vector;
use super::super::engine::rigid::{Attached, Character, Joint, RigidBody};
use crate::form::{Field, Form, members};
use crate::instance::State;
use crate::storage::Native;
use crate::types::ScriptType;
use crate::vm::{Datum, Outcome};
use std::sync::Arc;
use tickwire_core::Position;
use tickwire_wire::{FieldKind, Wire, from_lanes, to_lanes};

fn optional(field: Field) -> Field {
    Field::compound(Form::Optional(field.into()))
}

/// The `rest` of a body that sleeps.
pub fn asleep() -> Datum {
    let lanes = to_lanes(&RigidBody::default().asleep()).into_iter().zip(to_lanes(&RigidBody::default()));
    lanes.filter(|(asleep, awake)| asleep != awake).map(|it| f64::from(it.0)).next().into()
}

/// `RigidBody` is first.
pub fn add_all(state: &State) -> Outcome<Vec<Arc<ScriptType>>> {
    let number = || Field::plain(FieldKind::F32);
    let vector = || Field::plain(VECTOR);
    let switch = || Field::plain(FieldKind::Bool);
    let entity = || optional(Field::plain(FieldKind::NetId));
    let pair = || optional(Field::compound(Form::Array(number().into(), 2)));
    let body = members([
        ("kind", Field::plain(FieldKind::U16)),
        ("position", vector()),
        ("velocity", vector()),
        ("spin", Field::plain(only::SPIN)),
        ("cut", Field::plain(FieldKind::Cut)),
        ("rest", Field::plain(FieldKind::U8)),
        ("rotation", Field::plain(ROTATION)),
    ]);
    let character = [
        members([("crouching", switch()), ("grounded", switch()), ("ground", entity()), ("drift", vector())]),
        members([("walk", vector()), ("jump", number()), ("crouch", switch())]),
    ];
    let steered = Native {
        write: |it: &Character, parts| {
            it.write(&mut parts[0]);
            (it.walk, it.jump, it.crouch).write(&mut parts[1]);
        },
        read: |parts| {
            let mut character: Character = from_lanes(&parts[0]);
            (character.walk, character.jump, character.crouch) = from_lanes::<(Vector, _, _)>(&parts[1]);
            character
        },
        position: None,
    };
    let attached = members([
        ("parent", entity()),
        ("position", vector()),
        ("cut", Field::plain(FieldKind::Cut)),
        ("rotation", Field::plain(ROTATION)),
    ]);
    let mut kinds = ["Fixed", "Ball", "Hinge", "Slider"].map(|name| (name.into(), Vec::new())).to_vec();
    kinds.push(("Rope".into(), members([("length", number())])));
    kinds.push((
        "Spring".into(),
        members([("length", number()), ("stiffness", number()), ("damping", number())]),
    ));
    let joint = members([
        ("kind", Field::compound(Form::Variants(kinds))),
        ("other", entity()),
        ("anchor", vector()),
        ("other_anchor", vector()),
        ("axis", vector()),
        ("limits", pair()),
        ("motor", pair()),
    ]);
    let placed = Native { position: Some(|it: &RigidBody| it.position.to_vec3()), ..Native::of_wire() };
    Ok(vec![
        add(state, [body, Vec::new()], placed)?,
        add(state, character, steered)?,
        add(state, [attached, Vec::new()], Native::<Attached>::of_wire())?,
        add(state, [joint, Vec::new()], Native::<Joint>::of_wire())?,
    ])
}
