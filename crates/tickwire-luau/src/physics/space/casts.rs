//! Casts against the world as a player saw it.

#[cfg(feature = "full-physics")]
use super::engine::rigid::RigidBody;
use super::engine::{Aim, Body, Hit, Hitbox, Miss, PhysicsDeclarations, Receipt, Solid, Targets, Vector};
use super::shapes;
use crate::api::{SEEN, with_seen};
use crate::arguments::{Arguments, Options, expect};
use crate::call::{Call, Context};
use crate::declare::Loader;
use crate::physics::callback::Callbacks;
use crate::types::{Role, ScriptType};
use crate::vm::{Class, Datum, FunctionId, Methods, Outcome, Table, Tag};
use std::sync::Arc;
use tickwire_core::Value;
use tickwire_core::scripting::{Parts, parts_of};
use tickwire_wire::{NetId, Wire, to_lanes};

const MOST_PARTS: usize = 64;

pub static TARGETS: Class = Class {
    name: "targets",
    methods: &[&[
        ("rewound", |call, arguments| {
            call.server(arguments)?;
            if !call.state.declared.borrow().targets.contains(&arguments.this) {
                return Err("declare these with `game:targets` first".into());
            }
            arguments.take::<Table>()?;
            aim(call, arguments, true)
        }),
        ("in_view", |call, arguments| aim(call, arguments, false)),
    ]],
};

static AIM: Class = Class {
    name: "an aim",
    methods: &[&[
        ("ignoring", |call, arguments| {
            narrow(call, arguments, |aim, arguments| arguments.take().map(|id| aim.ignored.push(id)))
        }),
        ("only", |call, arguments| {
            narrow(call, arguments, |aim, arguments| arguments.take().map(|keep| aim.filters.push(keep)))
        }),
        ("ray", |call, arguments| {
            let query = Query::Ray(arguments.take()?, arguments.take()?, arguments.take()?);
            ask(call, arguments.this, query)
        }),
        ("sweep", |call, arguments| {
            let query =
                Query::Sweep(shapes::solid(&arguments.take()?)?, arguments.take()?, arguments.take()?);
            ask(call, arguments.this, query)
        }),
        ("overlapping", |call, arguments| {
            ask(call, arguments.this, Query::Overlap(shapes::solid(&arguments.take()?)?))
        }),
    ]],
};

pub const FUNCTIONS: Methods = &[("targets", make_targets)];

enum AnyTargets {
    Bodies(Targets<Body>),
    Declared(Targets<Value>),
    #[cfg(feature = "full-physics")]
    Rigid(Targets<RigidBody>),
}

struct ScriptTargets {
    targets: AnyTargets,
    component: Arc<ScriptType>,
}

/// An `Aim` borrows its view, so a script holds the way to make it again.
#[derive(Clone)]
struct Aiming {
    targets: Arc<ScriptTargets>,
    seen: f64,
    is_rewound: bool,
    ignored: Vec<NetId>,
    filters: Vec<FunctionId>,
}

enum Query {
    Ray(Vector, Vector, f32),
    Sweep(Solid, Vector, f32),
    Overlap(Solid),
}

fn hitbox(call: &Call<'_, '_>, given: Datum) -> Outcome<Hitbox> {
    let mut options = Options::new("a hitbox", expect(given, "a hitbox")?);
    let position = shapes::vector(&options.take("position")?, "position")?;
    let hitbox = match options.take("rotation")? {
        Datum::Nil => Hitbox::at(position),
        rotation => Hitbox::turned(position, shapes::rotation(&rotation)?),
    };
    let parts = options.take("parts")?;
    options.finish()?;
    with_parts(call, hitbox, parts)
}

fn with_parts(call: &Call<'_, '_>, mut hitbox: Hitbox, parts: Table) -> Outcome<Hitbox> {
    let parts = parts.items;
    if parts.len() > MOST_PARTS {
        return Err(format!("a hitbox has at most {MOST_PARTS} parts"));
    }
    for part in parts {
        let mut part = Options::new("a part", expect(part, "a part")?);
        let name = call.state.name(&part.take::<String>("name")?)?;
        let shape = shapes::shape(&part.take("shape")?)?;
        let offset = match part.take("offset")? {
            Datum::Nil => Vector::ZERO,
            offset => shapes::vector(&offset, "offset")?,
        };
        part.finish()?;
        hitbox = hitbox.part(name, shape, offset);
    }
    Ok(hitbox)
}

fn make_targets(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    call.loader(arguments)?;
    let component = call.script_type(arguments)?;
    let function = arguments.take()?;
    let level = shapes::level(call, &arguments.take()?)?;
    // The instance holds these, so they must not hold it.
    let instance = call.state.instance.clone();
    let of_type = Arc::clone(&component);
    let hitbox_of = move |parts: &Parts| {
        let arguments = vec![of_type.to_table(parts).into()];
        let made =
            instance.upgrade().and_then(|it| it.state().run(function, Context::Nothing, arguments, hitbox));
        made.unwrap_or_else(|| Hitbox::at(Vector::ZERO))
    };
    let targets = if component.index as f64 == arguments.this {
        AnyTargets::Bodies(Targets::from_closure(move |body| hitbox_of(&[to_lanes(body), Vec::new()]), level))
    } else {
        let declared = component.as_one_of(&[Role::Component])?;
        AnyTargets::Declared(Targets::of_type(declared, move |value| hitbox_of(parts_of(value)), level))
    };
    Ok(Datum::object(&TARGETS, call.state.add_object(ScriptTargets { targets, component })))
}

/// With components and a function, that gives the parts of each body that has the first of them.
#[cfg(feature = "full-physics")]
pub fn make_rigid_targets(
    call: &Call<'_, '_>,
    arguments: &mut Arguments,
    mut targets: Targets<RigidBody>,
    body: f64,
) -> Outcome<Datum> {
    if let Some(listed) = arguments.take::<Option<Table>>()? {
        let read: Vec<_> = call.components(&listed.items)?.into_iter().map(|it| it.0).collect();
        read.iter().try_for_each(|component| component.replicable().map(drop))?;
        let function = arguments.take()?;
        let instance = call.state.instance.clone();
        targets = targets.refined(move |seen, id, plain| {
            let value_of = |it: &Arc<ScriptType>| Some(it.to_table(&it.replicable.as_ref()?.seen(seen, id)?));
            let values: Vec<Datum> = read.iter().map(|component| value_of(component).into()).collect();
            if matches!(values.first(), Some(Datum::Nil)) {
                return plain;
            }
            let bare = Hitbox::turned(plain.position(), plain.rotation());
            let finish =
                |call: &Call<'_, '_>, parts| with_parts(call, bare, expect(parts, "a hitbox's parts")?);
            instance
                .upgrade()
                .and_then(|it| it.state().run(function, Context::Nothing, values, finish))
                .unwrap_or(plain)
        });
    }
    let made = ScriptTargets { targets: AnyTargets::Rigid(targets), component: call.state.type_at(body)? };
    Ok(Datum::object(&TARGETS, call.state.add_object(made)))
}

pub fn declare_targets(call: &Call<'_, '_>, loader: &Loader, id: f64) -> Outcome<Datum> {
    let ScriptTargets { targets, component } = &*call.state.object(id)?;
    for earlier in &call.state.declared.borrow().targets {
        if call.state.object::<ScriptTargets>(*earlier).is_ok_and(|it| it.component.index == component.index)
        {
            return Err(format!("`{}` has targets already; give one hitbox every part", component.name));
        }
    }
    call.state.declared.borrow_mut().targets.push(id);
    loader.note_layout(format_args!("{}", component.index));
    loader.note_position(component, "position");
    loader.edit(|game| match targets {
        AnyTargets::Bodies(targets) => game.targets(targets),
        AnyTargets::Declared(targets) => game.targets(targets),
        #[cfg(feature = "full-physics")]
        AnyTargets::Rigid(targets) => game.targets(targets),
    })
}

fn aim(call: &Call<'_, '_>, arguments: &mut Arguments, is_rewound: bool) -> Outcome<Datum> {
    let targets = call.state.object(arguments.this)?;
    let aiming = Aiming {
        targets,
        seen: arguments.object(&SEEN)?,
        is_rewound,
        ignored: Vec::new(),
        filters: Vec::new(),
    };
    Ok(Datum::tagged(Tag::Object(&AIM, call.hold(aiming)?), []))
}

fn narrow(
    call: &Call<'_, '_>,
    arguments: &mut Arguments,
    change: fn(&mut Aiming, &mut Arguments) -> Outcome<()>,
) -> Outcome<Datum> {
    let mut aiming = Aiming::clone(&*call.held(arguments.this)?);
    call.state.vm.charge(aiming.ignored.len() + aiming.filters.len())?;
    change(&mut aiming, arguments)?;
    Ok(Datum::tagged(Tag::Object(&AIM, call.hold(aiming)?), []))
}

fn ask(call: &Call<'_, '_>, id: f64, query: Query) -> Outcome<Datum> {
    let aiming = call.held::<Aiming>(id)?;
    match &aiming.targets.targets {
        AnyTargets::Bodies(targets) => ask_of(call, targets, &aiming, query),
        AnyTargets::Declared(targets) => ask_of(call, targets, &aiming, query),
        #[cfg(feature = "full-physics")]
        AnyTargets::Rigid(targets) => ask_of(call, targets, &aiming, query),
    }
}

fn ask_of<C: Wire>(
    call: &Call<'_, '_>,
    targets: &Targets<C>,
    aiming: &Aiming,
    query: Query,
) -> Outcome<Datum> {
    let callbacks = Callbacks::new(call);
    with_seen(call, aiming.seen, |seen| {
        let aim: Aim<'_, C> = match call.context {
            Context::Server(step) if aiming.is_rewound => targets.rewound(step, seen),
            _ => targets.in_view(seen),
        };
        let aim = aim.only(|id| {
            !aiming.ignored.contains(&id)
                && aiming.filters.iter().all(|keep| callbacks.keeps(Some(*keep), id))
        });
        callbacks.finish(match query {
            Query::Ray(origin, direction, length) => receipt(aim.ray(origin, direction, length)),
            Query::Sweep(from, direction, length) => receipt(aim.sweep(from, direction, length)),
            Query::Overlap(solid) => Datum::list(aim.overlapping(solid).into_iter().map(hit)),
        })
    })
}

fn hit(Hit { target, part, contact, .. }: Hit) -> Datum {
    Datum::record(
        [("target", target.into()), ("part", part.into())].into_iter().chain(shapes::contact(contact)),
    )
}

fn receipt(Receipt { outcome, claimed, used, tested, .. }: Receipt) -> Datum {
    let wall = if let Err(Miss::Wall(contact, _)) = outcome {
        Some(Datum::record(shapes::contact(contact)))
    } else {
        None
    };
    Datum::record([
        ("hit", outcome.ok().map(hit).into()),
        ("miss", outcome.err().map(|miss| miss.to_string()).into()),
        ("wall", wall.into()),
        ("claimed", claimed.ticks().into()),
        ("used", used.ticks().into()),
        ("tested", Datum::list(tested.into_iter().map(|target| target.0))),
    ])
}
