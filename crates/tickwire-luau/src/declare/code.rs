//! The game's methods that take functions: systems, hooks, controls and bots.

use super::keys::is_key_code;
use super::{ActionKind, Loader, defaults, shared};
use crate::api;
use crate::arguments::{Arguments, expect};
use crate::call::{Call, Context};
use crate::instance::{Instance, State};
use crate::types::{Role, ScriptType};
use crate::vm::{Datum, FunctionId, Methods, Outcome};
use std::cell::RefCell;
use std::sync::Arc;
use tickwire_core::scripting::{ScriptDeclarations, Side};
use tickwire_core::{
    Audience, Binding, DynamicDeclarations, DynamicEntity, Frame, Game, Room, ServerStep, Sight, Use,
};

/// Of systems and hooks together, each of which costs every tick something.
const WORK_A_FUNCTION: usize = 10_000;

pub const METHODS: Methods = &[
    ("predicted_system", |call, arguments| system(call, arguments, None)),
    ("server_system", |call, arguments| system(call, arguments, Some(Side::Server))),
    ("client_system", |call, arguments| system(call, arguments, Some(Side::Client))),
    ("player", player),
    ("resource", resource),
    ("on_start", |call, arguments| {
        hook(call, arguments, Side::Server, |game, hook| game.on_start(move |step| hook.on_server(step, [])))
    }),
    ("after_step", |call, arguments| {
        hook(call, arguments, Side::Server, |game, hook| {
            let name = name_of(call.state, hook.function);
            game.after_step(move |step| hook.on_server(step, [])).name_last_system(&name, true)
        })
    }),
    ("on_join", |call, arguments| {
        hook(call, arguments, Side::Server, |game, hook| {
            game.on_join(move |step, player| hook.on_server(step, [api::player(player, step.world())]))
        })
    }),
    ("on_leave", |call, arguments| {
        hook(call, arguments, Side::Server, |game, hook| {
            game.on_leave(move |step, player, reason| {
                hook.on_server(step, [api::player(player, step.world()), reason.to_string().into()]);
            })
        })
    }),
    ("admit", admit),
    ("visible_if", |call, arguments| {
        hook(call, arguments, Side::Server, |game, hook| {
            game.visible_if(move |sight, entity| hook.sees(sight, entity))
        })
    }),
    ("visible_to", visible_to),
    ("present", |call, arguments| {
        call.state.declared.borrow_mut().has_present = true;
        hook(call, arguments, Side::Client, |game, hook| {
            game.present(move |frame| hook.on_frame(frame, None))
        })
    }),
    ("on_connected", |call, arguments| {
        hook(call, arguments, Side::Client, |game, hook| {
            game.on_connected(move |frame, id| hook.on_frame(frame, Some(id.0.into())))
        })
    }),
    ("on_disconnected", |call, arguments| {
        hook(call, arguments, Side::Client, |game, hook| {
            game.on_disconnected(move |frame, reason| hook.on_frame(frame, Some(reason.to_string().into())))
        })
    }),
    ("on_frame", |call, arguments| {
        hook(call, arguments, Side::Client, |game, hook| {
            call.state.declared.borrow_mut().frame_hooks.push(hook.function);
            game
        })
    }),
    ("bot", |call, arguments| {
        if call.state.declared.borrow().bot.is_some() {
            return Err("the game has a `bot` already; join the two into one".into());
        }
        hook(call, arguments, Side::Client, |game, hook| {
            call.state.declared.borrow_mut().bot = Some(hook.function);
            game
        })
    }),
    ("button", |call, arguments| action(call, arguments, ActionKind::Button)),
    ("axis", |call, arguments| action(call, arguments, ActionKind::Axis)),
    ("stick", |call, arguments| action(call, arguments, ActionKind::Stick)),
    ("bind", bind),
    ("sample", sample),
];

/// One of a script's functions, for the engine to keep.
struct Hook {
    instance: Arc<Instance>,
    function: FunctionId,
}

impl Hook {
    fn on_server<const N: usize>(&self, step: &ServerStep<'_>, more: [Datum; N]) {
        let arguments = [api::step(step)].into_iter().chain(more).collect();
        self.instance.state().notify(self.function, Context::Server(step), arguments);
    }

    fn sees(&self, sight: &Sight<'_>, entity: hecs::EntityRef<'_>) -> bool {
        let id = entity.get::<&tickwire_wire::NetId>().map(|id| *id);
        let arguments = vec![api::sight(sight), id.into()];
        let context = Context::Sight(sight, entity.entity());
        let finish = |_: &Call<'_, '_>, result| Ok(!matches!(result, Datum::Nil | Datum::Bool(false)));
        self.instance.state().run(self.function, context, arguments, finish).unwrap_or(false)
    }

    fn on_frame(&self, frame: &mut Frame<'_>, more: Option<Datum>) {
        let arguments = [api::frame(frame)].into_iter().chain(more).collect();
        self.instance.state().notify(self.function, Context::Frame(RefCell::new(frame)), arguments);
    }
}

/// Declares the next argument, a function that only one side runs.
fn hook(
    call: &Call<'_, '_>,
    arguments: &mut Arguments,
    side: Side,
    add: impl FnOnce(Game, Hook) -> Game,
) -> Outcome<Datum> {
    let loader = call.loader(arguments)?;
    let hook = Hook { instance: Arc::clone(&loader.instance), function: arguments.take()? };
    call.state.vm.charge(WORK_A_FUNCTION)?;
    if loader.is_for(side, arguments)? { loader.edit(|game| add(game, hook)) } else { Ok(Datum::Nil) }
}

fn name_of(state: &State, function: FunctionId) -> String {
    match state.vm.locate(function) {
        (Some(name), place) => format!("{name} ({place})"),
        (None, place) => place,
    }
}

/// They wait until loading ends, since a later one may ask to go before an earlier.
pub struct System {
    function: FunctionId,
    /// `None` for a predicted one.
    side: Option<Side>,
}

impl System {
    pub fn predicted_function(&self) -> Option<FunctionId> {
        self.side.is_none().then_some(self.function)
    }
}

fn system(call: &Call<'_, '_>, arguments: &mut Arguments, side: Option<Side>) -> Outcome<Datum> {
    let loader = call.loader(arguments)?;
    match side {
        Some(side) => _ = loader.is_for(side, arguments)?,
        None => loader.require_shared(arguments)?,
    }
    call.state.vm.charge(WORK_A_FUNCTION)?;
    let function = arguments.take()?;
    let mut options = arguments.options()?;
    let before: Option<FunctionId> = options.take("before")?;
    options.finish()?;
    let mut systems = loader.systems.borrow_mut();
    let place = match before {
        Some(before) => systems.iter().position(|system| system.function == before),
        None => Some(systems.len()),
    };
    systems.insert(
        place.ok_or("`before` must be the function of a system that is declared already")?,
        System { function, side },
    );
    Ok(Datum::Nil)
}

pub fn add_systems(loader: &Loader, state: &State) -> Outcome<()> {
    for System { function, side } in loader.systems.take() {
        let hook = Hook { instance: Arc::clone(&loader.instance), function };
        let add = |game: Game| match side {
            None => game.predicted_system(move |step| {
                hook.instance.state().notify(function, Context::Predicted(step), vec![api::step(step)]);
            }),
            Some(Side::Server) => game.server_system(move |step| hook.on_server(step, [])),
            Some(Side::Client) => game.client_system(move |step| {
                hook.instance.state().notify(function, Context::ClientSystem(step), vec![api::step(step)]);
            }),
        };
        if side.is_none_or(|side| side == loader.side) {
            loader.edit(|game| add(game).name_last_system(&name_of(state, function), false))?;
        }
    }
    Ok(())
}

fn player(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    let loader = call.loader(arguments)?;
    let is_wanted = loader.is_for(Side::Server, arguments)?;
    for given in arguments.rest() {
        let instance = Arc::clone(&loader.instance);
        let function = if let Datum::Function(function) = given { Some(function) } else { None };
        let fixed = if function.is_some() { Vec::new() } else { call.components(&[given])? };
        call.state.vm.charge(WORK_A_FUNCTION)?;
        if !is_wanted {
            continue;
        }
        loader.edit(|game| {
            game.player_with(move |player, character| {
                let made = function.and_then(|function| {
                    let arguments = vec![api::player(player, &hecs::World::new())];
                    instance
                        .state()
                        .run(function, Context::Nothing, arguments, |call, made| call.components(&[made]))
                });
                for (component, parts) in fixed.iter().cloned().chain(made.into_iter().flatten()) {
                    if let Some(storage) = &component.storage {
                        storage.add(character, parts);
                    }
                }
            })
        })?;
    }
    Ok(Datum::Nil)
}

fn resource(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    call.loader(arguments)?.is_for(Side::Server, arguments)?;
    let name = format!("resource `{}`", call.state.name(&arguments.take::<String>()?)?);
    let resources = &mut call.state.declared.borrow_mut().resources;
    if resources.iter().any(|resource| resource.0 == name) {
        return Err(format!("the game has a {name} already"));
    }
    resources.push((name, arguments.take()?));
    Ok(Datum::object(&api::RESOURCE, resources.len() - 1))
}

fn admit(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    hook(call, arguments, Side::Server, |game, hook| {
        game.admit(move |applicant| {
            let arguments = vec![api::applicant(&applicant)];
            hook.instance.state().notify(
                hook.function,
                Context::Admission(RefCell::new(Some(applicant))),
                arguments,
            );
        })
    })
}

fn visible_to(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    let component = call.script_type(arguments)?;
    let replicable = component.replicable()?;
    let loader = shared(call, arguments, component.name)?;
    let audience = match arguments.take()? {
        Datum::Function(function) => {
            let hook = Hook { instance: Arc::clone(&loader.instance), function };
            Audience::when(move |sight, entity| hook.sees(sight, entity))
        }
        Datum::Text(text) if text == "all_but_owner" => Audience::all_but_owner(),
        Datum::Table(table) => {
            room_in(&component, &expect::<String>(table.get("room_in").clone(), "`room_in`")?)?
        }
        other => {
            let given = other.describe();
            return Err(format!(
                "an audience is \"all_but_owner\", {{ room_in = field }} or a function, not {given}"
            ));
        }
    };
    loader.edit(|game| replicable.declare(game, Use::VisibleTo(audience)))
}

/// The players in the room that a field of the component names.
fn room_in(component: &ScriptType, field: &str) -> Outcome<Audience> {
    let declared = component.as_one_of(&[Role::Component])?.clone();
    let refusal =
        |_| format!("`room_in` names a `tw.u32` field, and `{}` has none called `{field}`", component.name);
    let field = declared.field::<u32>(field).map_err(refusal)?;
    Ok(Audience::when(move |sight, entity| {
        let entity = DynamicEntity::from(entity);
        entity.has(&declared) && sight.player.rooms.contains(&Room(entity.get(&field)))
    }))
}

pub fn add_action(loader: &Loader, state: &State, name: &str, kind: ActionKind) -> Outcome<Datum> {
    let name = state.name(name)?;
    state.declared.borrow_mut().actions.push((name, kind));
    loader.edit(|game| match kind {
        ActionKind::Button => game.button(name),
        ActionKind::Axis => game.axis(name),
        ActionKind::Stick => game.stick(name),
    })
}

fn action(call: &Call<'_, '_>, arguments: &mut Arguments, kind: ActionKind) -> Outcome<Datum> {
    let loader = call.loader(arguments)?;
    let name: String = arguments.take()?;
    if loader.is_for(Side::Client, arguments)? {
        add_action(loader, call.state, &name, kind)
    } else {
        Ok(Datum::Nil)
    }
}

fn bind(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    let loader = call.loader(arguments)?;
    let name: String = arguments.take()?;
    let binding = match &*expect::<String>(arguments.take()?, "a binding")? {
        "Movement" => Binding::Movement,
        "Sideways" => Binding::Sideways,
        "Pointer" => Binding::Pointer,
        "Look" => Binding::Look,
        "Click" => Binding::Click,
        "RightClick" => Binding::RightClick,
        "Nothing" => Binding::Nothing,
        code if is_key_code(code) => Binding::Key(call.state.name(code)?),
        code => {
            return Err(format!(
                "{code:?} is no binding; use \"Movement\", \"Sideways\", \"Pointer\", \"Look\", \"Click\", \"RightClick\", \
                 \"Nothing\", or a browser's code for a key, such as \"KeyE\" or \"Space\""
            ));
        }
    };
    if !loader.is_for(Side::Client, arguments)? {
        return Ok(Datum::Nil);
    }
    defaults::add_actions(loader, call.state, |field| field == name)?;
    loader.edit(|game| game.bind(&name, binding))
}

fn sample(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    call.loader(arguments)?.has_sample.set(true);
    let input = call.state.declared.borrow().input.clone().ok_or("declare `game:input` before `sample`")?;
    let declared = input.as_one_of(&[Role::Input])?.clone();
    hook(call, arguments, Side::Client, |game, hook| {
        game.sample_into(&declared, move |actions, value| {
            let finish = |_: &Call<'_, '_>, given| input.value(input.complete(given)?, &[Role::Input]);
            if let Some(sampled) = hook.instance.state().run(
                hook.function,
                Context::Sample(actions),
                vec![api::actions()],
                finish,
            ) {
                *value = sampled;
            }
        })
    })
}
