//! One call of a script's function, and what the methods that it calls back can reach.

use crate::arguments::Arguments;
use crate::declare::Loader;
use crate::form::Absent;
use crate::instance::{OVERHEAD_BYTES, State, WORK_A_CALL, WORLD_IS_FULL};
use crate::types::{Role, ScriptType, TYPE};
use crate::vm::{CallOptions, Datum, FunctionId, Mode, Outcome, Table, Tag, mix};
use hecs::{Entity, EntityBuilder, World};
use rustc_hash::FxHashMap;
use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use tickwire_arena::Bot;
use tickwire_core::scripting::{Parts, ScriptStep};
use tickwire_core::{Actions, Applicant, Client, ClientStep, Frame, ServerStep, Sight, Step, Tick, Value};
use tickwire_wire::NetId;

/// Objects that one call can hold.
const MOST_HELD: usize = 1 << 20;

/// What the engine has handed to the function that is running.
pub enum Context<'a, 'f> {
    Loading(&'a Loader),
    Predicted(&'a Step<'a>),
    Server(&'a ServerStep<'a>),
    ClientSystem(&'a ClientStep<'a>),
    Frame(RefCell<&'a mut Frame<'f>>),
    Bot(RefCell<&'a mut Bot<'f>>),
    Client(RefCell<&'a mut Client>),
    /// With the entity that it is asked about.
    Sight(&'a Sight<'a>, Entity),
    Sample(&'a Actions),
    Admission(RefCell<Option<Applicant>>),
    #[cfg(not(target_family = "wasm"))]
    Test(&'a crate::testing::TestBench),
    /// A function that only makes a value.
    Nothing,
}

impl Context<'_, '_> {
    pub fn tick(&self) -> Option<Tick> {
        match self {
            Self::Predicted(step) => Some(step.tick()),
            Self::Server(step) => Some(step.tick()),
            Self::ClientSystem(step) => Some(step.tick()),
            Self::Sight(sight, _) => Some(sight.tick),
            _ => None,
        }
    }
}

pub struct Call<'a, 'f> {
    pub state: &'a State,
    pub context: Context<'a, 'f>,
    /// With how often it has been called.
    function: Option<(FunctionId, u64)>,
    /// What it has spawned, which the world does not have yet.
    pub born: RefCell<FxHashMap<NetId, Entity>>,
    held: RefCell<Vec<Rc<dyn Any>>>,
}

impl<'a, 'f> Call<'a, 'f> {
    pub fn new(state: &'a State, context: Context<'a, 'f>, function: Option<(FunctionId, u64)>) -> Self {
        if !matches!(context, Context::Nothing) {
            state.rows.borrow_mut().begin_call();
        }
        Self { state, context, function, born: RefCell::default(), held: RefCell::default() }
    }

    /// Calls a function that the script has just passed, within this same call.
    pub fn call_back(&self, function: FunctionId, arguments: Vec<Datum>) -> Outcome<Datum> {
        self.state.vm.call(self, Self::NESTED, function, arguments)
    }

    pub const NESTED: CallOptions = CallOptions { mode: Mode::Free, work: WORK_A_CALL, is_timed: true };

    /// Where `math.random` starts from.
    pub fn random_seed(&self) -> u64 {
        let (function, calls) = self.function.map_or((0, 0), |(function, calls)| (function.number(), calls));
        match &self.context {
            Context::Predicted(step) => mix(function, step.tick().0),
            Context::Server(step) => step.random().range(0..=u64::MAX),
            Context::Bot(bot) => bot.borrow().random().range(0..=u64::MAX),
            _ => mix(!function, calls),
        }
    }
}

/// Each of these fails where the function that is running has no such thing.
impl<'a> Call<'a, '_> {
    pub fn loader(&self, arguments: &Arguments) -> Outcome<&'a Loader> {
        let Context::Loading(loader) = self.context else {
            return Err(format!(
                "`{}` is for when the game loads; call it at the top of a module",
                arguments.method
            ));
        };
        Ok(loader)
    }

    fn any_step(&self) -> Option<&'a Step<'a>> {
        match self.context {
            Context::Predicted(step) => Some(step),
            Context::Server(step) => Some(step),
            Context::ClientSystem(step) => Some(step),
            _ => None,
        }
    }

    pub fn step(&self, arguments: &Arguments) -> Outcome<&'a Step<'a>> {
        self.any_step().ok_or_else(|| format!("`{}` is for systems", arguments.method))
    }

    pub fn server(&self, arguments: &Arguments) -> Outcome<&'a ServerStep<'a>> {
        let Context::Server(step) = self.context else {
            return Err(format!("`{}` is for server systems and the server's hooks", arguments.method));
        };
        Ok(step)
    }

    pub fn with_client<R>(&self, arguments: &Arguments, work: impl FnOnce(&mut Client) -> R) -> Outcome<R> {
        let in_cast = |_| format!("`{}` cannot be called in the middle of a cast", arguments.method);
        match &self.context {
            Context::Bot(bot) => Ok(work(&mut **bot.try_borrow_mut().map_err(in_cast)?)),
            Context::Client(client) => Ok(work(&mut **client.try_borrow_mut().map_err(in_cast)?)),
            _ => Err(format!("`{}` is for a bot, and for `on_frame`", arguments.method)),
        }
    }

    pub fn with_world<R>(&self, work: impl FnOnce(&World) -> Outcome<R>) -> Outcome<R> {
        match (&self.context, self.any_step()) {
            (_, Some(step)) => work(step.whole_world()),
            (Context::Frame(frame), _) => work(frame.borrow().view),
            (Context::Bot(bot), _) => work(bot.borrow().view()),
            (Context::Client(client), _) => work(client.borrow().view()),
            (Context::Sight(sight, _), _) => work(sight.world),
            _ => Err("this function has no world to look at".into()),
        }
    }
}

/// Entities and their components.
impl Call<'_, '_> {
    pub fn entity(&self, id: NetId) -> Option<Entity> {
        match &self.context {
            Context::Frame(frame) => frame.borrow().entity(id),
            Context::Bot(bot) => bot.borrow().entity(id),
            Context::Client(client) => client.borrow().entity(id),
            Context::Sight(sight, asked) => {
                let has_id = |entity: &Entity| sight.world.get::<&NetId>(*entity).is_ok_and(|it| *it == id);
                [*asked].into_iter().chain(sight.player.character).find(has_id).or_else(|| {
                    self.state.vm.charge(sight.world.len() as usize).ok()?;
                    sight.world.iter().map(|entity| entity.entity()).find(has_id)
                })
            }
            _ => self.any_step()?.entity(id).or_else(|| self.born.borrow().get(&id).copied()),
        }
    }

    pub fn net_id(&self, entity: Entity) -> Option<NetId> {
        self.with_world(|world| Ok(world.get::<&NetId>(entity).ok().map(|id| *id))).ok().flatten()
    }

    pub fn script_type(&self, arguments: &mut Arguments) -> Outcome<Arc<ScriptType>> {
        self.state.type_at(arguments.object(&TYPE)?)
    }

    /// A value that `new` made, or a row. A type stands for its default.
    pub fn typed(&self, datum: &Datum) -> Outcome<(Arc<ScriptType>, Parts)> {
        let (id, table, absent) = match (datum, TYPE.id_of(datum)) {
            (_, Some(id)) => (id, &Table::default(), Absent::Default),
            (Datum::Table(table), _) if let Tag::Value(index) = table.tag => {
                (index as f64, &**table, Absent::Nil)
            }
            _ => {
                return Err(format!(
                    "expected a value such as `Health.new({{ points = 9 }})`, not {}",
                    datum.describe()
                ));
            }
        };
        let of_type = self.state.type_at(id)?;
        let parts = of_type.to_parts(table, absent)?;
        self.state.vm.charge((parts[0].len() + parts[1].len()) / 4)?;
        Ok((of_type, parts))
    }

    /// The next argument, as a value to send.
    pub fn value(&self, arguments: &mut Arguments, roles: &[Role]) -> Outcome<Value> {
        let (of_type, parts) = self.typed(&arguments.take()?)?;
        of_type.value(parts, roles)
    }

    /// Each is a value, a type, or a list of those.
    pub fn components(&self, given: &[Datum]) -> Outcome<Vec<(Arc<ScriptType>, Parts)>> {
        let mut components = Vec::new();
        for datum in given {
            let items = match datum {
                Datum::Table(list) if matches!(list.tag, Tag::Plain) && list.fields.is_empty() => {
                    &list.items[..]
                }
                one => std::slice::from_ref(one),
            };
            for item in items {
                let component = self.typed(item)?;
                component.0.storage()?;
                components.push(component);
            }
        }
        Ok(components)
    }

    pub fn bundle(
        &self,
        step: &Step<'_>,
        components: Vec<(Arc<ScriptType>, Parts)>,
    ) -> Outcome<EntityBuilder> {
        if !self.state.has_room(step.whole_world()) {
            return Err(WORLD_IS_FULL.into());
        }
        let mut builder = EntityBuilder::new();
        self.state.note_growth(OVERHEAD_BYTES);
        for (component, parts) in components {
            self.state.note_growth(OVERHEAD_BYTES + 4 * (parts[0].len() + parts[1].len()));
            component.storage()?.add(&mut builder, parts);
        }
        Ok(builder)
    }

    /// Brings the world up to date with what a system has written. Only a system's writes count.
    pub fn store_rows(&self) -> Outcome<()> {
        let Some(step) = self.any_step() else { return Ok(()) };
        let world = step.whole_world();
        let may_write =
            |it: &ScriptType| it.storage.as_ref().is_some_and(|storage| step.may_write(storage.rust_type()));
        let (growth, stored) =
            self.state.rows.borrow().store(&self.state.vm, world, may_write, self.state.has_room(world));
        self.state.note_growth(4 * growth);
        stored
    }

    /// Runs Rust that reads and writes components, in the middle of a system.
    pub fn with_rows_stored<R>(&self, work: impl FnOnce() -> R) -> Outcome<R> {
        self.store_rows()?;
        let result = work();
        self.with_world(|world| {
            self.state.vm.charge(world.len() as usize * 8)?;
            self.state.rows.borrow_mut().refresh(&self.state.vm, world)
        })?;
        Ok(result)
    }
}

/// Objects that last only for this call. Their numbers say which call that is.
impl Call<'_, '_> {
    pub fn hold(&self, object: impl Any) -> Outcome<f64> {
        let mut held = self.held.borrow_mut();
        if held.len() == MOST_HELD {
            return Err("one call has made too many objects".into());
        }
        held.push(Rc::new(object));
        Ok(self.first_held_id() + (held.len() - 1) as f64)
    }

    pub fn held<T: Any>(&self, id: f64) -> Outcome<Rc<T>> {
        let index = id - self.first_held_id();
        let object = self.held.borrow().get(index as usize).filter(|_| index >= 0.0).cloned();
        object
            .and_then(|it| it.downcast().ok())
            .ok_or_else(|| "this is from an earlier call, and lasted only for that".into())
    }

    fn first_held_id(&self) -> f64 {
        f64::from(self.state.vm.call_number() as u32) * MOST_HELD as f64
    }
}
