//! Checking the movement and the hits that clients claim.

use super::engine::{Attack, Body, Level, Movement};
use super::shapes;
use crate::api::{SEEN, with_seen};
use crate::arguments::{Arguments, Options, expect};
use crate::call::Call;
use crate::physics::callback::Callbacks;
use crate::types::{Role, ScriptType};
use crate::vm::{Class, Datum, FunctionId, Methods, Outcome, Table};
use std::sync::Arc;
use tickwire_core::{ServerStep, Value};
use tickwire_wire::Wire;

static MOVEMENT: Class = Class { name: "a movement", methods: &[&[("judge", judge_movement)]] };
static ATTACK: Class = Class { name: "an attack", methods: &[&[("judge", judge_attack)]] };

pub const FUNCTIONS: Methods = &[("movement", make_movement), ("attack", make_attack)];

struct ScriptMovement(Movement<Value>, Arc<ScriptType>);

enum AnyAttack {
    Bodies(Attack<Body>),
    Declared(Attack<Value>),
}

fn field_name(options: &mut Options, name: &'static str) -> Outcome<String> {
    Ok(options.take::<Option<String>>(name)?.unwrap_or_else(|| name.into()))
}

fn make_movement(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    call.loader(arguments)?;
    let component = call.script_type(arguments)?;
    let declared = component.as_one_of(&[Role::Component])?;
    let mut options = arguments.options()?;
    let position =
        declared.field(&field_name(&mut options, "position")?).map_err(|error| error.to_string())?;
    let cut = declared.field(&field_name(&mut options, "cut")?).map_err(|error| error.to_string())?;
    let mut movement = Movement::of_fields(&position, &cut, options.take("speed")?);
    if let Some(burst) = options.take("burst")? {
        movement = movement.burst(burst);
    }
    let movement = movement.level(shapes::level(call, &options.take("level")?)?);
    options.finish()?;
    Ok(Datum::object(&MOVEMENT, call.state.add_object(ScriptMovement(movement, component))))
}

fn with_options<C: Wire>(mut attack: Attack<C>, options: &mut Options, level: Level) -> Outcome<Attack<C>> {
    if let Some(tolerances) = options.take::<Option<Table>>("tolerances")? {
        let mut tolerances = Options::new("tolerances", tolerances);
        attack = attack.tolerances(tolerances.take("range")?, tolerances.take("cooldown")?);
        tolerances.finish()?;
    }
    if options.take::<Option<bool>>("only_hits_cool_down")? == Some(true) {
        attack = attack.only_hits_cool_down();
    }
    Ok(attack.level(level))
}

fn make_attack(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    call.loader(arguments)?;
    let name = call.state.name(&arguments.take::<String>()?)?;
    let component = call.script_type(arguments)?;
    let mut options = arguments.options()?;
    let path = field_name(&mut options, "position")?;
    let range = options.take("range")?;
    let cooldown = options.take("cooldown")?;
    let level = shapes::level(call, &options.take("level")?)?;
    let attack = if component.index as f64 == arguments.this && path == "position" {
        AnyAttack::Bodies(with_options(
            Attack::new(name, |body: &Body| body.position, range, cooldown),
            &mut options,
            level,
        )?)
    } else {
        let position =
            component.as_one_of(&[Role::Component])?.field(&path).map_err(|error| error.to_string())?;
        AnyAttack::Declared(with_options(
            Attack::of_field(name, &position, range, cooldown),
            &mut options,
            level,
        )?)
    };
    options.finish()?;
    Ok(Datum::object(&ATTACK, call.state.add_object(attack)))
}

fn referee<'a>(call: &Call<'a, '_>, arguments: &mut Arguments) -> Outcome<&'a ServerStep<'a>> {
    if !call.state.declared.borrow().has_claim_checks {
        return Err("declare `game:claim_checks()` first".into());
    }
    arguments.take::<Table>()?;
    call.server(arguments)
}

fn judge_movement(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    let ScriptMovement(movement, component) = &*call.state.object(arguments.this)?;
    let step = referee(call, arguments)?;
    let speed: Option<FunctionId> = arguments.take()?;
    let callbacks = Callbacks::new(call);
    let refusals = call.with_rows_stored(|| match speed {
        Some(speed) => movement.judge_at(step, |claim| {
            let claim = crate::physics::claim(call, component, claim);
            callbacks.ask(speed, claim, |answer| expect(answer, "a speed")).unwrap_or(0.0)
        }),
        None => movement.judge(step),
    })?;
    let refusals = refusals.iter().map(|(player, reason)| {
        Datum::record([("player", player.0.into()), ("reason", reason.to_string().into())])
    });
    callbacks.finish(Datum::list(refusals))
}

fn judge_attack(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    let attack = call.state.object::<AnyAttack>(arguments.this)?;
    let step = referee(call, arguments)?;
    let seen = arguments.object(&SEEN)?;
    let target = arguments.take::<Option<_>>()?.unwrap_or_default();
    call.store_rows()?;
    let verdict = with_seen(call, seen, |seen| {
        Ok(match &*attack {
            AnyAttack::Bodies(attack) => attack.judge(step, seen, target),
            AnyAttack::Declared(attack) => attack.judge(step, seen, target),
        })
    })?;
    Ok(Datum::record([match verdict {
        Ok(_) => ("target", target.into()),
        Err(refusal) => ("refusal", refusal.to_string().into()),
    }]))
}
