//! The game's methods that declare types, their uses, and settings.

use super::fields::Extent;
use super::{Loader, Stage};
use crate::arguments::{Arguments, expect};
use crate::call::Call;
use crate::form::{Field, Form, Members};
use crate::physics;
use crate::types::{Role, ScriptType, TYPE};
use crate::vm::{Datum, Methods, Outcome, Table};
use std::sync::Arc;
use tickwire_core::scripting::Side;
use tickwire_core::setting_keys::{Entry, setting_entries};
use tickwire_core::untyped::UntypedType;
use tickwire_core::{DynamicDeclarations, Reach, Type, Use};

macro_rules! makes {
    ($name:literal, $role:ident $(, $usage:ident)?) => {
        ($name, |call, arguments| {
            let made = make_type(call, arguments, Role::$role)?;
            $(declare(call, arguments, &made, Use::$usage)?;)?
            Ok(made.handle())
        })
    };
}

pub const METHODS: Methods = &[
    makes!("component", Component),
    makes!("message", Message, Message),
    makes!("unreliable_message", Message, UnreliableMessage),
    makes!("command", Command, Command),
    makes!("unreliable_command", Command, UnreliableCommand),
    makes!("effect", Effect, Effect),
    makes!("confirmed_effect", Effect, ConfirmedEffect),
    makes!("reply", Reply),
    ("input", input),
    ("global", global),
    ("request", request),
    ("type", |call, arguments| {
        let name: String = arguments.take()?;
        Ok(call
            .state
            .type_named(&name)
            .ok_or_else(|| format!("the game has no type named `{name}`"))?
            .handle())
    }),
    ("replicate", |call, arguments| mark(call, arguments, &Use::Replicate)),
    ("interpolate", |call, arguments| mark(call, arguments, &Use::Interpolate)),
    ("predict", |call, arguments| mark(call, arguments, &Use::Predict)),
    ("nearby", |call, arguments| mark(call, arguments, &Use::Nearby)),
    ("own", |call, arguments| mark(call, arguments, &Use::Own)),
    ("claimed", |call, arguments| mark(call, arguments, &Use::Claimed)),
    ("perceived", |call, arguments| {
        let perceived = call.script_type(arguments)?;
        perceived.as_one_of(&[Role::Command, Role::Request, Role::Input])?;
        call.state.declared.borrow_mut().is_input_perceived |= perceived.role == Role::Input;
        declare(call, arguments, &perceived, Use::Perceived)
    }),
    ("send_every", |call, arguments| {
        let component = call.script_type(arguments)?;
        let sends = arguments.take()?;
        let replicable = component.replicable()?;
        let loader = shared(call, arguments, &format!("{} {sends}", component.name))?;
        loader.edit(|game| replicable.declare(game, Use::SendEvery(sends)))
    }),
    ("forward_input", |call, arguments| shared(call, arguments, "")?.edit(|game| game.forward_input())),
    ("rate_limit", rate_limit),
    ("interest", interest),
    ("configure", configure),
    ("option", option),
    ("bodies", physics::declare_bodies),
    #[cfg(feature = "full-physics")]
    ("rigid_bodies", physics::declare_rigid_bodies),
    ("targets", physics::declare_targets),
    ("claim_checks", physics::declare_claim_checks),
];

/// For a declaration that both sides make, and that a reload cannot change.
pub fn shared<'a>(call: &Call<'a, '_>, arguments: &Arguments, subject: &str) -> Outcome<&'a Loader> {
    let loader = call.loader(arguments)?;
    loader.require_shared(arguments)?;
    loader.note_layout(format_args!("{} {subject}", arguments.method));
    Ok(loader)
}

fn make_type(call: &Call<'_, '_>, arguments: &mut Arguments, role: Role) -> Outcome<Arc<ScriptType>> {
    let loader = call.loader(arguments)?;
    // The server may have components that it keeps to itself.
    if !(role == Role::Component && loader.side == Side::Server && loader.stage.get() == Stage::Own) {
        loader.require_shared(arguments)?;
    }
    let name = call.state.name(&arguments.take::<String>()?)?;
    if call.state.type_named(name).is_some() {
        return Err(format!("the game has a type named `{name}` already"));
    }
    let members = Extent::default().members(call, arguments.take::<Option<Table>>()?.unwrap_or_default())?;
    let whole = Field::compound(Form::Struct(members.clone())).wire;
    let is_component = matches!(role, Role::Component | Role::Input | Role::Global);
    let types = &mut *loader.types.borrow_mut();
    let declared = if is_component { types.component(name, whole) } else { types.message(name, whole) };
    let declared = declared.map_err(|error| error.to_string())?;
    call.state.vm.charge(declared.schema().fields.len() * 100)?;
    loader.note_layout(format_args!("{role:?} {name} {}", declared.key().hash));

    let (mut skipped, sent): (Members, Members) = members.into_iter().partition(|member| member.1.is_skipped);
    for (_, field) in &mut skipped {
        field.is_skipped = false;
    }
    call.state.add_type(|index| {
        let component = is_component.then(|| Arc::new(declared.clone()));
        Ok(ScriptType {
            storage: component.clone().map(|it| it as _),
            replicable: component.map(|it| it as _),
            declared: Some(declared),
            ..ScriptType::new(&call.state.vm, index, name, role, [sent, skipped])?
        })
    })
}

fn engine_type(of_script: &ScriptType) -> Outcome<&Type> {
    of_script.as_one_of(&[of_script.role])
}

fn declare(call: &Call<'_, '_>, arguments: &Arguments, of_script: &ScriptType, usage: Use) -> Outcome<Datum> {
    let declared = engine_type(of_script)?;
    shared(call, arguments, of_script.name)?.edit(|game| game.declare(declared, [usage]))
}

fn input(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    let made = make_type(call, arguments, Role::Input)?;
    declare(call, arguments, &made, Use::Input)?;
    call.state.declared.borrow_mut().input = Some(Arc::clone(&made));
    Ok(made.handle())
}

fn global(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    let made = make_type(call, arguments, Role::Global)?;
    declare(call, arguments, &made, Use::Global(engine_type(&made)?.value()))?;
    Ok(made.handle())
}

fn request(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    let made = make_type(call, arguments, Role::Request)?;
    let reply = call.script_type(arguments)?;
    call.loader(arguments)?.note_layout(format_args!("answered with {}", reply.name));
    declare(call, arguments, &made, Use::Request(reply.as_one_of(&[Role::Reply])?.clone()))?;
    call.state.declared.borrow_mut().answers.push(reply.index);
    Ok(made.handle())
}

fn mark(call: &Call<'_, '_>, arguments: &mut Arguments, usage: &Use) -> Outcome<Datum> {
    let mut components = vec![call.script_type(arguments)?];
    for other in arguments.rest() {
        let id = TYPE
            .id_of(&other)
            .ok_or_else(|| format!("`{}` takes components, not {}", arguments.method, other.describe()))?;
        components.push(call.state.type_at(id)?);
    }
    for component in components {
        let replicable = component.replicable()?;
        let loader = shared(call, arguments, &format!("{} {}", component.index, component.name))?;
        loader.edit(|game| replicable.declare(game, usage.clone()))?;
        loader.note_position(&component, "position");
    }
    Ok(Datum::Nil)
}

fn rate_limit(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    let loader = call.loader(arguments)?;
    let command = call.script_type(arguments)?;
    let declared = command.as_one_of(&[Role::Command, Role::Request])?;
    let per_second = arguments.take()?;
    if !loader.is_for(Side::Server, arguments)? {
        return Ok(Datum::Nil);
    }
    loader.edit(|game| game.declare(declared, [Use::RateLimit(per_second)]))
}

/// A radius, or rings such as `{ { radius = 50 }, { radius = 200, every = 4 } }`.
fn reach_of(given: Datum) -> Outcome<Reach> {
    let Datum::Table(rings) = given else { return expect::<f32>(given, "a reach").map(Reach::from) };
    let mut reach = None;
    for ring in rings.items {
        let mut ring = crate::arguments::Options::new("a ring", expect(ring, "a ring")?);
        let radius: f32 = ring.take("radius")?;
        let every = ring.take::<Option<u32>>("every")?.unwrap_or(1);
        ring.finish()?;
        reach = Some(match reach {
            None if every == 1 => Reach::from(radius),
            None => return Err("the first ring has the full rate, so it takes no `every`".into()),
            Some(inner) => Reach::tier(inner, radius, every),
        });
    }
    reach.ok_or_else(|| "a reach is a radius, or a list of rings".into())
}

fn interest(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    let loader = call.loader(arguments)?;
    let component = call.script_type(arguments)?;
    let path: String = arguments.take()?;
    let reach = reach_of(arguments.take()?)?;
    let locate = component
        .replicable()?
        .interest(&path)
        .ok_or_else(|| format!("`{}.{path}` is not a vector", component.name))?;
    loader.note_position(&component, &path);
    if !loader.is_for(Side::Server, arguments)? {
        return Ok(Datum::Nil);
    }
    loader.edit(|game| locate(game, reach))
}

/// Sets entries from tables within tables, or from keys with dots.
pub fn apply_settings(entries: &mut [Entry<'_>], prefix: &str, table: Table) -> Outcome<()> {
    if !table.items.is_empty() {
        return Err("each setting needs a name".into());
    }
    for (key, value) in table.fields {
        let key = format!("{prefix}{}", expect::<String>(key, "a setting's name")?);
        let number = match value {
            Datum::Table(inner) => {
                apply_settings(entries, &format!("{key}."), *inner)?;
                continue;
            }
            Datum::Bool(is_on) => f64::from(u8::from(is_on)),
            other => expect(other, format_args!("the setting `{key}`"))?,
        };
        let entry = entries
            .iter_mut()
            .find(|entry| entry.key == key)
            .ok_or_else(|| format!("there is no setting `{key}`"))?;
        if number as u64 as f64 != number || !entry.allowed.contains(&(number as u64)) {
            return Err(format!("the setting {}", entry.refuse(number)));
        }
        entry.value.set(number as u64);
    }
    Ok(())
}

fn configure(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    let loader = shared(call, arguments, "")?;
    let table = arguments.take()?;
    let mut outcome = Ok(());
    loader.edit(|game| {
        game.configure(|settings| {
            let mut entries = setting_entries(settings);
            outcome = apply_settings(&mut entries, "", table);
            for entry in entries {
                loader.note_layout(format_args!("{}", entry.value.get()));
            }
        })
    })?;
    outcome.map(|()| Datum::Nil)
}

fn option(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    let name: String = arguments.take()?;
    let choices = arguments.take::<Option<Table>>()?.unwrap_or_default().items;
    let choices =
        choices.into_iter().map(|it| expect::<String>(it, "a choice")).collect::<Outcome<Vec<_>>>()?;
    shared(call, arguments, &name)?.edit(|game| game.option(&name, choices.iter().map(String::as_str)))
}
