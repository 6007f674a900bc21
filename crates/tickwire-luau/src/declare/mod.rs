//! Loading a program: its modules run, and what they declare becomes a [`Game`].
//!
//! `library` is what `require("@tickwire")` gives, with its `fields`. The methods of the game that it makes declare a
//! `schema` and `code`, and `defaults` stand in for the code that a game leaves out.

mod code;
mod defaults;
mod fields;
mod keys;
mod library;
mod schema;

pub use defaults::random_input;
pub use library::{MAYBE, WITHOUT, add_native};
#[cfg(not(target_family = "wasm"))]
pub use schema::apply_settings;
pub use schema::shared;

use crate::arguments::Arguments;
use crate::call::{Call, Context};
use crate::form::{Field, Form};
use crate::instance::{Instance, State, WORK_A_CALL};
use crate::program::{CLIENT_MODULE, LIBRARY, Program, SERVER_MODULE};
use crate::types::ScriptType;
use crate::vm::{CallOptions, Class, Datum, FunctionId, Mode, Outcome};
use siphasher::sip::SipHasher13;
use std::cell::{Cell, RefCell};
use std::hash::Hasher;
use std::sync::Arc;
use tickwire_core::scripting::{ActionKind, ScriptDeclarations, Side};
use tickwire_core::{Frame, Game, GameError, Types};

pub static GAME: Class = Class { name: "the game", methods: &[schema::METHODS, code::METHODS] };

/// Loading may build a level, so it has more than a call does.
const WORK_TO_LOAD: u64 = 10 * WORK_A_CALL;

/// What calls need to know of the declarations, once loading is over.
#[derive(Default)]
pub struct Declared {
    pub actions: Vec<(&'static str, ActionKind)>,
    pub input: Option<Arc<ScriptType>>,
    pub is_input_perceived: bool,
    pub has_present: bool,
    /// Each one's name, and the function that makes it.
    pub resources: Vec<(String, FunctionId)>,
    /// The types that requests are answered with.
    pub answers: Vec<usize>,
    pub bot: Option<FunctionId>,
    pub frame_hooks: Vec<FunctionId>,
    /// The objects that `game:targets` was given.
    pub targets: Vec<f64>,
    pub has_claim_checks: bool,
    pub tests: Vec<(String, FunctionId)>,
}

/// Whose modules are running.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Shared,
    Own,
    Tests,
}

type Picture = Box<dyn Fn(&mut Frame<'_>) + Send + Sync>;

pub struct Loader {
    pub instance: Arc<Instance>,
    side: Side,
    pub stage: Cell<Stage>,
    game: RefCell<Option<Game>>,
    types: RefCell<Types>,
    systems: RefCell<Vec<code::System>>,
    /// Each component that the stock picture can show, and its position's field.
    positions: RefCell<Vec<(Arc<ScriptType>, String)>>,
    /// What draws a game that has no `present`, where that is not a disc at each of those.
    pub stock_picture: Cell<Option<Picture>>,
    has_sample: Cell<bool>,
    /// The server's, and a client's.
    layouts: RefCell<[SipHasher13; 2]>,
}

impl Loader {
    pub fn edit(&self, change: impl FnOnce(Game) -> Game) -> Outcome<Datum> {
        let game = change(self.game.take().ok_or("call `tw.game` first")?);
        let refusal = game.refusal().map(ToString::to_string);
        self.game.replace(Some(game));
        refusal.map_or(Ok(Datum::Nil), Err)
    }

    /// Both sides must declare it alike.
    pub fn require_shared(&self, arguments: &Arguments) -> Outcome<()> {
        if self.stage.get() == Stage::Shared {
            return Ok(());
        }
        Err(format!(
            "both sides need `{}`, so call it in {} or a module that this requires",
            arguments.method, self.instance.program.entry
        ))
    }

    /// Whether something that only `side` needs applies here. A shared module declares it for both.
    pub fn is_for(&self, side: Side, arguments: &Arguments) -> Outcome<bool> {
        if self.side != side && self.stage.get() != Stage::Shared {
            let (name, module) = if side == Side::Server {
                ("the server's", SERVER_MODULE)
            } else {
                ("a client's", CLIENT_MODULE)
            };
            return Err(format!("`{}` is {name}, so call it in {module}", arguments.method));
        }
        Ok(self.side == side)
    }

    /// Notes something that a world depends on, so that a reload cannot change it.
    pub fn note_layout(&self, words: std::fmt::Arguments<'_>) {
        let sides = if self.stage.get() == Stage::Shared { 2 } else { 1 };
        for layout in &mut self.layouts.borrow_mut()[..sides] {
            layout.write(format!("{words}\n").as_bytes());
        }
    }

    /// Has the stock picture show a component, if that field of it is a vector.
    pub fn note_position(&self, component: &Arc<ScriptType>, field: &str) {
        let is_vector =
            |(name, it): &(String, Field)| name == field && matches!(it.form, Form::Vector2 | Form::Vector3);
        let mut positions = self.positions.borrow_mut();
        if component.fields().any(is_vector) && positions.iter().all(|known| known.0.index != component.index)
        {
            positions.push((Arc::clone(component), field.into()));
        }
    }

    fn run_modules(&self, state: &State, tests: &[&str]) -> Outcome<Game> {
        let program = &self.instance.program;
        let call = Call::new(state, Context::Loading(self), None);
        let options = |mode| CallOptions { mode, work: WORK_TO_LOAD, is_timed: true };
        state.vm.provide(LIBRARY, library::make(state)?)?;

        let game = state.vm.require(&call, options(Mode::Shared), &program.entry)?;
        if GAME.id_of(&game).is_none() {
            return Err(format!(
                "{} must return the game that `tw.game` made, not {}",
                program.entry,
                game.describe()
            ));
        }
        state.vm.freeze_reach(self.systems.borrow().iter().filter_map(code::System::predicted_function))?;

        self.stage.set(Stage::Own);
        if let Some(module) = program.module_of(self.side) {
            let Datum::Function(declare) = state.vm.require(&call, options(Mode::Free), module)? else {
                return Err(format!("{module} must return a function, which is given the game"));
            };
            state.vm.call(&call, options(Mode::Free), declare, vec![Datum::object(&GAME, 0)])?;
        }
        code::add_systems(self, state)?;
        if self.side == Side::Client {
            defaults::add(self, state)?;
        }

        self.stage.set(Stage::Tests);
        for module in tests {
            state.vm.require(&call, options(Mode::Free), module)?;
        }
        state.vm.end_loading();
        self.game.take().ok_or_else(|| "call `tw.game` first".into())
    }
}

/// Runs a program's modules for one side, in a new instance.
pub fn declare(program: &Arc<Program>, side: Side) -> Result<Game, GameError> {
    declare_with_tests(program, side, &[])
}

pub fn declare_with_tests(program: &Arc<Program>, side: Side, tests: &[&str]) -> Result<Game, GameError> {
    let instance = Instance::new(program, if side == Side::Server { "server" } else { "client" });
    let instance = instance.map_err(GameError::Script)?;
    let loader = Loader {
        instance: Arc::clone(&instance),
        side,
        stage: Cell::new(Stage::Shared),
        game: RefCell::default(),
        types: RefCell::default(),
        systems: RefCell::default(),
        positions: RefCell::default(),
        stock_picture: Cell::default(),
        has_sample: Cell::default(),
        layouts: RefCell::default(),
    };
    let game = loader.run_modules(&instance.state(), tests).map_err(GameError::Script)?;
    _ = instance.layouts.set(loader.layouts.take().map(|layout| layout.finish()));
    Ok(tickwire_arena::with_script_bot(game.with_script(instance, crate::load_source), crate::api::play_bot))
}
