//! A game's bot: a function that plays through a real client.

use std::ops::{Deref, DerefMut};
use std::{sync::Arc, time::Duration};
use tickwire_core::bots::{Extensions, TypeMap};
use tickwire_core::scripting::Scripted;
use tickwire_core::{Client, Game, Random};

#[derive(Clone)]
struct Behaviour(Arc<dyn Fn(&mut Bot<'_>) + Send + Sync>);

/// Adds [`bot`](Self::bot) to [`Game`].
pub trait BotBehaviour {
    /// Says how bots play. It runs on each of a bot's frames, once it is connected.
    ///
    /// A game has one behaviour. A second takes the place of the first, as a test may want, and logs a warning.
    fn bot(self, play: impl Fn(&mut Bot<'_>) + Send + Sync + 'static) -> Self;
}

impl BotBehaviour for Game {
    fn bot(self, play: impl Fn(&mut Bot<'_>) + Send + Sync + 'static) -> Self {
        if self.extension::<Behaviour>().is_some() {
            tracing::warn!(game = self.name(), "a second `bot` takes the place of the first");
        }
        self.with_extension(Behaviour(Arc::new(play)))
    }
}

/// How a bot plays whatever script its client runs.
#[derive(Clone)]
struct ScriptBehaviour(fn(&mut Bot<'_>));

/// Has bots play a script's own way, unless Rust gives that same script's game a `bot`.
pub fn with_script_bot(game: Game, play: fn(&mut Bot<'_>)) -> Game {
    game.with_extension(ScriptBehaviour(play))
}

/// What one bot keeps from frame to frame.
pub struct Brain {
    behaviour: Option<Behaviour>,
    script_behaviour: Option<ScriptBehaviour>,
    random: Random,
    memories: TypeMap,
    /// Seconds added to its clock, so that bots do not all act on the same frame.
    phase: f64,
    last_frame: Option<Duration>,
}

impl Brain {
    /// One that has yet to play.
    pub fn new(game: &Game, random: Random) -> Self {
        let behaviour = game.extension().cloned();
        let is_overridden = behaviour.is_some() && game.script().is_some();
        let script_behaviour = game.extension().filter(|_| !is_overridden).cloned();
        let phase = random.range(0.0..60.0);
        Self { behaviour, script_behaviour, random, memories: TypeMap::default(), phase, last_frame: None }
    }

    /// Plays one frame, just after the client's update.
    pub fn play(&mut self, client: &mut Client, now: Duration) {
        let play: &dyn Fn(&mut Bot<'_>) = match (&self.script_behaviour, &self.behaviour) {
            _ if client.id().is_none() => return,
            (Some(ScriptBehaviour(play)), _) if client.script().is_some() => play,
            (_, Some(Behaviour(play))) => &**play,
            _ => return,
        };
        let clock = |time: Duration| time.as_secs_f64() + self.phase;
        let span = (self.last_frame.replace(now).map(clock), clock(now));
        play(&mut Bot { client, random: &self.random, memories: &mut self.memories, span });
    }
}

/// One frame of a bot. It has all that a [`Client`] has, and so sees only what a player would.
///
/// ```
/// use tickwire::prelude::*;
///
/// #[derive(Wire, Default)]
/// struct Stick(Vec2);
///
/// let game = Game::new("wander").input::<Stick>().bot(|bot| {
///     if bot.every(0.5) {
///         let direction = bot.random().direction();
///         bot.set_input(Stick(direction));
///     }
/// });
/// assert!(Arena::new(game).bots(2).run(2.0)?.inputs.sent > 200);
/// # Ok::<(), tickwire::GameError>(())
/// ```
pub struct Bot<'a> {
    client: &'a mut Client,
    random: &'a Random,
    memories: &'a mut TypeMap,
    span: (Option<f64>, f64),
}

impl<'a> Bot<'a> {
    /// This bot's own seeded stream.
    pub fn random(&self) -> &'a Random {
        self.random
    }

    /// True on its first frame, and then once in every so many seconds.
    pub fn every(&self, seconds: f64) -> bool {
        self.span.0.is_none_or(|before| (before / seconds).floor() != (self.span.1 / seconds).floor())
    }

    /// State of this bot's own, one value of each type.
    pub fn memory<T: Default + Send + 'static>(&mut self) -> &mut T {
        self.memories.get()
    }
}

impl Deref for Bot<'_> {
    type Target = Client;

    fn deref(&self) -> &Client {
        self.client
    }
}

impl DerefMut for Bot<'_> {
    fn deref_mut(&mut self) -> &mut Client {
        self.client
    }
}
