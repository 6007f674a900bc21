//! A game whose code is a script. Each server and client runs a copy of its own, and takes new source as it runs.
//!
//! The core knows no language. It holds source as bytes, and a [`ScriptLoader`] turns those into declarations.

use super::builder::Game;
use super::declarations::{Declarations, System};
use super::rules::Rules;
use crate::base::{Settings, Tick, setting_entries};
use crate::model::GameError;
use std::any::Any;
use std::sync::Arc;

/// The most source that a server sends, which is what one frame of the stream holds.
pub const MAX_SOURCE_BYTES: usize = crate::model::MAX_MESSAGE_BYTES;

/// Which side a copy of a script runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Side {
    Server,
    Client,
}

/// Makes one side's game from source.
pub type ScriptLoader = fn(&[u8], Side) -> Result<Game, GameError>;

/// One running copy of a script.
pub trait Script: Any + Send + Sync {
    /// What that side needs. A client's holds nothing of the server's own.
    fn source(&self, side: Side) -> &[u8];

    /// Tells one client's source from another. It is never 0.
    fn source_hash(&self) -> u64;

    /// A hash of what that side's world depends on. New source can take over a world only if this is the same.
    fn layout(&self, side: Side) -> u64;

    /// Declares the game again, on a new copy.
    fn restart(&self, side: Side) -> Result<Game, GameError>;

    /// Takes over what outlasts a reload.
    fn inherit(&self, earlier: &dyn Script);

    /// Runs at the end of each frame of the `Client` that it is given.
    fn on_frame(&self, client: &mut dyn Any);

    /// How often its code has failed or been stopped.
    fn error_count(&self) -> u64;

    /// Why it cannot go on, if one of its functions has had to be stopped twice running.
    fn runaway(&self) -> Option<String>;

    /// The first few different failures.
    fn errors(&self) -> Vec<String>;
}

/// What a script has declared. Whatever Rust adds to the game comes after that in each list.
#[derive(Clone)]
pub(crate) struct ScriptPart {
    pub script: Arc<dyn Script>,
    lengths: Vec<usize>,
    has_sample: bool,
    has_filter: bool,
}

/// It holds functions, so that a game with no script links none of them.
#[derive(Clone)]
#[allow(clippy::type_complexity)]
pub(crate) struct ScriptSupport {
    pub part: Option<ScriptPart>,
    load: ScriptLoader,
    /// Whether a client gives up its game for any that a server sends.
    takes_any: bool,
    /// In a running side's rules: the game that they were made from.
    origin: Option<Arc<Declarations>>,
    pub start: fn(&Declarations, Side) -> Result<Rules, GameError>,
    pub replace: fn(&Rules, Side, &[u8], Tick) -> Result<Rules, GameError>,
}

/// Does something with each list of a game's code.
macro_rules! each_list {
    ($work:ident) => {
        $work!(systems, character, resources, locators, admit, on_start, after_step, on_join, on_leave);
        $work!(on_connected, on_disconnected, present);
    };
}

impl ScriptPart {
    pub fn systems(&self) -> usize {
        self.lengths[0]
    }

    /// Puts another copy's code in the place of this one's.
    fn splice(&self, declared: &mut Declarations, mut fresh: Declarations) {
        let mut lengths = self.lengths.iter();
        macro_rules! splice {
            ($($list:ident),+) => {$(
                fresh.$list.extend(declared.$list.drain(..).skip(*lengths.next().unwrap_or(&0)));
                declared.$list = fresh.$list;
            )+};
        }
        each_list!(splice);
        if self.has_sample || declared.sample.is_none() {
            declared.sample = fresh.sample;
            declared.actions = fresh.actions;
        }
        if self.has_filter || declared.filter.is_none() {
            declared.filter = fresh.filter;
        }
        declared.scripting = fresh.scripting;
    }
}

/// The rules of a game with `fresh` as its script, or in its place.
fn combine(origin: Arc<Declarations>, side: Side, fresh: Option<Game>) -> Result<Rules, GameError> {
    let mut declared = Declarations::clone(&origin);
    if let Some(mut fresh) = fresh.map(Game::into_declarations) {
        let support = origin.scripting.as_ref();
        let layout = fresh.script().map(|script| script.layout(side));
        let part = support.and_then(|support| support.part.as_ref());
        if let Some(part) = part.filter(|part| Some(part.script.layout(side)) == layout) {
            part.splice(&mut declared, fresh);
        } else if support.is_some_and(|support| support.takes_any) {
            keep_chosen_settings(&mut declared.settings, &mut fresh.settings);
            declared = Declarations { follows: origin.follows, ..fresh };
        } else {
            return Err(GameError::Declaration("the script declares other types or settings".into()));
        }
    }
    if let Some(support) = &mut declared.scripting {
        support.origin = Some(origin);
    }
    Rules::new(declared)
}

/// What a player has changed from the defaults stands over a script's own settings.
fn keep_chosen_settings(chosen: &mut Settings, script: &mut Settings) {
    let mut defaults = Settings::default();
    let pairs = setting_entries(chosen).into_iter().zip(setting_entries(&mut defaults));
    for ((chosen, default), entry) in pairs.zip(setting_entries(script)) {
        let is_the_servers = ["world.", "replication."].iter().any(|table| entry.key.starts_with(table));
        if !is_the_servers && chosen.value.get() != default.value.get() {
            entry.value.set(chosen.value.get());
        }
    }
}

fn start(declared: &Declarations, side: Side) -> Result<Rules, GameError> {
    let fresh = declared.script().map(|script| script.restart(side)).transpose()?;
    combine(Arc::new(declared.clone()), side, fresh)
}

/// Ticks before `from` keep their systems, since a client may yet replay them.
fn replace(rules: &Rules, side: Side, source: &[u8], from: Tick) -> Result<Rules, GameError> {
    let Some(ScriptSupport { load, origin: Some(origin), .. }) = &rules.scripting else {
        return Err(GameError::Declaration("this game runs no script".into()));
    };
    let mut replaced = combine(Arc::clone(origin), side, Some(load(source, side)?))?;
    replaced.earlier_systems = (from, rules.systems.clone());
    Ok(replaced)
}

impl Declarations {
    pub fn script(&self) -> Option<&dyn Script> {
        Some(&*self.scripting.as_ref()?.part.as_ref()?.script)
    }
}

impl Rules {
    /// Whether these can take over the world that `earlier` has run.
    pub fn can_follow(&self, earlier: &Self, side: Side) -> bool {
        let layout = |rules: &Self| rules.script().map(|script| script.layout(side));
        self.fingerprint == earlier.fingerprint && layout(self) == layout(earlier)
    }

    pub fn inherit(&self, earlier: &Self) {
        if let Some((script, earlier)) = self.script().zip(earlier.script()) {
            script.inherit(earlier);
        }
    }

    /// The engine's own, then the script's.
    pub fn with_script_errors(&self, mut mistakes: Vec<String>) -> Vec<String> {
        mistakes.extend(self.script().map(Script::errors).unwrap_or_default());
        mistakes
    }
}

/// What a scripting language does to a game.
pub trait ScriptDeclarations {
    /// Says that everything declared so far is this script's.
    fn with_script(self, script: Arc<dyn Script>, load: ScriptLoader) -> Self;

    /// Has its clients give it up for the script of whatever server they join, if that has one.
    fn taking_any_script(self, load: ScriptLoader) -> Self;

    /// Names the last system, or with `is_after_step` the last such hook.
    fn name_last_system(self, name: &str, is_after_step: bool) -> Self;

    /// The first declaration that was refused as it was made.
    fn refusal(&self) -> Option<&GameError>;
}

impl ScriptDeclarations for Game {
    fn with_script(self, script: Arc<dyn Script>, load: ScriptLoader) -> Self {
        self.edit(|game| {
            let mut lengths = Vec::new();
            macro_rules! measure {
                ($($list:ident),+) => { $(lengths.push(game.$list.len());)+ };
            }
            each_list!(measure);
            let has_sample = game.sample.is_some();
            let part = Some(ScriptPart { script, lengths, has_sample, has_filter: game.filter.is_some() });
            game.scripting =
                Some(ScriptSupport { part, load, takes_any: false, origin: None, start, replace });
        })
    }

    fn taking_any_script(self, load: ScriptLoader) -> Self {
        self.edit(|game| {
            let part = game.scripting.take().and_then(|support| support.part);
            game.scripting =
                Some(ScriptSupport { part, load, takes_any: true, origin: None, start, replace });
        })
    }

    fn name_last_system(self, name: &str, is_after_step: bool) -> Self {
        self.edit(|game| {
            let last = if is_after_step {
                game.after_step.last_mut().map(|hook| &mut hook.0)
            } else {
                game.systems.last_mut().map(|system| match system {
                    System::Predicted(name, _) | System::Server(name, _) | System::Client(name, _) => name,
                })
            };
            if let Some(last) = last {
                *last = name.into();
            }
        })
    }

    fn refusal(&self) -> Option<&GameError> {
        self.declarations().error.as_ref()
    }
}

/// A game, a server or a client, which may be running a script.
pub trait Scripted {
    /// That copy of it.
    fn script(&self) -> Option<&dyn Script>;

    /// On a client, that of the game that it runs now, which may be one that a server sent.
    fn game_name(&self) -> &str;

    /// How often that has failed or been stopped.
    fn script_errors(&self) -> u64 {
        self.script().map_or(0, Script::error_count)
    }
}

impl Scripted for Game {
    fn script(&self) -> Option<&dyn Script> {
        self.declarations().script()
    }

    fn game_name(&self) -> &str {
        self.name()
    }
}
