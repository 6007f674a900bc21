//! Controls, a picture and a bot for a game that declares none, so that its shared module alone can be played.

use super::code::add_action;
use super::{ActionKind, Loader};
use crate::form::{Field, Form};
use crate::instance::State;
use crate::types::{Role, ScriptType};
use crate::vm::{Datum, Outcome, Table};
use std::sync::Arc;
use tickwire_core::{Actions, DynamicDeclarations, Figure, Frame, Owner, Random};

const OWN: u32 = 0x4fd1ffff;
const OTHER: u32 = 0xffb454ff;
const RADIUS: f32 = 0.6;

fn action_kind(field: &Field) -> Option<ActionKind> {
    match field.form {
        Form::Bool => Some(ActionKind::Button),
        Form::F32 | Form::F64 => Some(ActionKind::Axis),
        Form::Vector2 => Some(ActionKind::Stick),
        _ => None,
    }
}

/// Declares an action for each wanted field of the input that has none of its name.
pub fn add_actions(loader: &Loader, state: &State, is_wanted: impl Fn(&str) -> bool) -> Outcome<()> {
    let input = state.declared.borrow().input.clone();
    for (name, field) in input.iter().flat_map(|input| input.fields()).filter(|field| is_wanted(&field.0)) {
        let is_new = state.declared.borrow().actions.iter().all(|action| action.0 != name);
        if let Some(kind) = action_kind(field).filter(|_| is_new) {
            add_action(loader, state, name, kind)?;
        }
    }
    Ok(())
}

fn add_controls(loader: &Loader, state: &State) -> Outcome<()> {
    let Some(input) = state.declared.borrow().input.clone() else { return Ok(()) };
    add_actions(loader, state, |_| true)?;
    let mut worked = Vec::new();
    for (name, field) in input.fields() {
        let action = state.declared.borrow().actions.iter().copied().find(|action| action.0 == name);
        worked.extend(
            action
                .filter(|action| Some(action.1) == action_kind(field))
                .map(|action| (action, field.is_press)),
        );
    }
    let declared = input.as_one_of(&[Role::Input])?.clone();
    let sample = move |actions: &Actions| {
        let fields = worked.iter().map(|&((name, kind), is_press)| match kind {
            ActionKind::Button => {
                (name, if is_press { actions.pressed(name) } else { actions.held(name) }.into())
            }
            ActionKind::Axis => (name, actions.axis(name).into()),
            ActionKind::Stick => (name, actions.stick(name).into()),
        });
        input.value(input.complete(Datum::record(fields))?, &[Role::Input])
    };
    loader.edit(|game| {
        game.sample_into(&declared, move |actions, value| {
            if let Ok(sampled) = sample(actions) {
                *value = sampled;
            }
        })
    })?;
    Ok(())
}

/// A disc for everything that has a position.
fn draw(frame: &mut Frame<'_>, positions: &[(Arc<ScriptType>, String)]) {
    let Frame { view, sketch: Some(sketch), .. } = frame else { return };
    for archetype in view.archetypes() {
        let mut storages = positions
            .iter()
            .filter_map(|(component, field)| Some((component.storage.as_ref()?, component, field)));
        let Some((storage, component, field)) = storages.find(|it| archetype.has_dynamic(it.0.rust_type()))
        else {
            continue;
        };
        let is_own = archetype.has::<Owner>();
        storage.each(archetype, &mut |_, parts| {
            let Datum::Vector(position) = *component.to_table(parts).get(field) else { return };
            sketch.draw(position.truncate(), if is_own { OWN } else { OTHER }, Figure::Disc(RADIUS));
            if is_own {
                sketch.follow(position.truncate());
            }
        });
    }
}

pub fn add(loader: &Loader, state: &State) -> Outcome<()> {
    if !loader.has_sample.get() {
        add_controls(loader, state)?;
    }
    if !state.declared.borrow().has_present {
        let positions = loader.positions.take();
        let picture =
            loader.stock_picture.take().unwrap_or_else(|| Box::new(move |frame| draw(frame, &positions)));
        loader.edit(|game| game.present(picture))?;
    }
    Ok(())
}

fn random_value(field: &Field, random: &Random) -> Datum {
    let (low, high) = field.range.unwrap_or((-1.0, 1.0));
    let number = || low + (high - low) * random.range(0.0..1.0);
    match &field.form {
        Form::Bool => random.chance(if field.is_press { 0.25 } else { 0.5 }).into(),
        Form::Integer(least, greatest) => number().round().clamp(*least, *greatest).into(),
        Form::F32 | Form::F64 => number().into(),
        Form::Vector2 | Form::Vector3 => glam::DVec3::new(number(), number(), number()).as_vec3().into(),
        Form::Array(item, count) => Datum::list((0..*count).map(|_| random_value(item, random))),
        Form::Optional(item) if random.chance(0.5) => random_value(item, random),
        Form::Struct(members) => random_fields(members.iter(), random),
        Form::Choice(names) => random.pick(names).map(String::as_str).into(),
        _ => Datum::Nil,
    }
}

fn random_fields<'a>(fields: impl Iterator<Item = &'a (String, Field)>, random: &Random) -> Datum {
    let fields = fields.map(|(name, field)| (name.as_str().into(), random_value(field, random)));
    Table { fields: fields.collect(), ..Table::default() }.into()
}

pub fn random_input(input: &ScriptType, random: &Random) -> Datum {
    random_fields(input.fields(), random)
}
