//! `Game`: the builder of declarations.

use super::declarations::{Declarations, Declarer, Locator, System};
use super::rules::Rules;
use super::script::Side;
use crate::base::{ClientId, Reason, Settings};
use crate::model::{
    ActionKind, Actions, Applicant, Binding, Channel, ChannelKind, ComponentType, GameError, Player,
    Position, Reach, each_holder,
};
use crate::systems::{Audience, ClientStep, Frame, ServerStep, Sight, Step, name_of};
use hecs::{Component, DynamicBundle, EntityRef};
use std::any::{Any, type_name};
use std::sync::{Arc, OnceLock};
use tickwire_wire::{Schema, TypeKey, Wire, to_lanes};

/// Everything that a game declares. The same value makes its server, its clients and its arena.
///
/// Nothing leaves the server unless it is declared here. A mistake is reported, with its cure, when a
/// server or client is made from the game, or by [`check`](Self::check).
///
/// ```
/// use tickwire::prelude::*;
///
/// #[derive(Wire, Clone)]
/// struct Fuel(u32);
///
/// fn burn(step: &Step) {
///     step.query::<&mut Fuel>().iter().for_each(|fuel| fuel.0 = fuel.0.saturating_sub(1));
/// }
///
/// let game = Game::new("rockets").player(|_| (Fuel(600),)).predicted_system(burn);
/// assert!(game.clone().replicate::<Fuel>().check().is_err()); // a predicted system writes it
/// assert!(game.predict::<Fuel>().check().is_ok());
/// ```
#[derive(Clone)]
pub struct Game {
    declared: Declarations,
    /// What the crates above this one keep in a game, such as its bot.
    pub(crate) extensions: Vec<Arc<dyn Any + Send + Sync>>,
    rules: OnceLock<Result<Arc<Rules>, GameError>>,
}

/// Starting a game.
impl Game {
    /// A game with nothing in it. A client joins only a server whose game has the same name.
    pub fn new(name: impl Into<String>) -> Self {
        Self::declaring(Declarations { name: name.into(), ..Declarations::default() })
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.declared.name
    }

    /// Changes its settings. A settings file and `--set` change them further.
    ///
    /// A lower `world.tick_rate` takes `replication.state_rate` down with it, unless that is changed too.
    pub fn configure(self, change: impl FnOnce(&mut Settings)) -> Self {
        self.edit(|game| {
            let Declarations { settings, chosen_state_rate, .. } = game;
            // `change` sees the rate as it was chosen, so that setting it to what it is held at still shows.
            let was_held = chosen_state_rate.is_some();
            let state_rate = chosen_state_rate.take().unwrap_or(settings.replication.state_rate);
            let tick_rate = settings.world.tick_rate;
            settings.replication.state_rate = state_rate;
            change(settings);
            let follows = settings.replication.state_rate == state_rate
                && (was_held || settings.world.tick_rate != tick_rate);
            if follows && state_rate > settings.world.tick_rate {
                *chosen_state_rate = Some(state_rate);
                settings.replication.state_rate = settings.world.tick_rate;
            }
        })
    }

    /// Its settings.
    pub fn settings(&self) -> &Settings {
        &self.declared.settings
    }

    /// Reports the first wrong declaration or setting.
    pub fn check(&self) -> Result<(), GameError> {
        self.rules().map(drop)
    }

    pub(crate) fn declaring(declared: Declarations) -> Self {
        Self { declared, extensions: Vec::new(), rules: OnceLock::new() }
    }

    pub(crate) fn rules(&self) -> Result<Arc<Rules>, GameError> {
        self.rules.get_or_init(|| Rules::new(self.declared.clone()).map(Arc::new)).clone()
    }

    /// Those of one server or client, which has a copy of the game's script to itself.
    pub(crate) fn rules_for(&self, side: Side) -> Result<Arc<Rules>, GameError> {
        match &self.declared.scripting {
            Some(support) => (support.start)(&self.declared, side).map(Arc::new),
            None => self.rules(),
        }
    }

    pub(crate) fn declarations(&self) -> &Declarations {
        &self.declared
    }

    pub(crate) fn into_declarations(self) -> Declarations {
        self.declared
    }

    pub(crate) fn edit(self, change: impl FnOnce(&mut Declarations)) -> Self {
        self.try_edit(|game| {
            change(game);
            Ok(())
        })
    }

    pub(crate) fn try_edit(
        mut self,
        change: impl FnOnce(&mut Declarations) -> Result<(), GameError>,
    ) -> Self {
        self.rules.take();
        if let Err(error) = change(&mut self.declared) {
            self.declared.error.get_or_insert(error);
        }
        self
    }

    fn refuse_if(self, wrong: bool, cure: impl FnOnce() -> String) -> Self {
        self.try_edit(|_| if wrong { Err(GameError::Declaration(cure())) } else { Ok(()) })
    }
}

/// State. Each of these replicates its component, and they combine.
impl Game {
    fn component<C: Wire>(self, mark: impl FnOnce(&mut ComponentType)) -> Self {
        self.try_edit(|game| ComponentType::of::<C>().map(|component| mark(game.component_mut(component))))
    }

    /// Sends `C` to every client that has its entity in interest. It switches value at its tick.
    #[doc(alias = "ghost", alias = "networked", alias = "sync var")]
    pub fn replicate<C: Wire>(self) -> Self {
        self.component::<C>(|_| ())
    }

    /// Blends the floats of `C` between received states.
    #[doc(alias = "snapshot interpolation", alias = "smoothing")]
    pub fn interpolate<C: Wire>(self) -> Self {
        self.component::<C>(|component_type| component_type.interpolated = true)
    }

    /// Lets predicted systems write `C`. A client that predicts its entity receives it bit for bit.
    #[doc(alias = "client-side prediction", alias = "reconciliation", alias = "rollback")]
    pub fn predict<C: Wire>(self) -> Self {
        self.component::<C>(|component_type| component_type.predicted = true)
    }

    /// Lets predicted systems read the `C` of any entity, through [`Step::nearby`].
    pub fn nearby<C: Wire>(self) -> Self {
        self.component::<C>(|component_type| component_type.nearby = true)
    }

    /// Sends `C` only to its entity's [`Owner`](crate::Owner).
    #[doc(alias = "owner only")]
    pub fn own<C: Wire>(self) -> Self {
        self.component::<C>(|component_type| component_type.own = true)
    }

    /// Sends `C` only to an audience, such as a team. A player who leaves that loses the component.
    pub fn visible_to<C: Wire>(self, audience: Audience) -> Self {
        self.try_edit(|game| game.add_audience(ComponentType::of::<C>()?, audience))
    }

    /// Sends the changes of `C` on only one send in so many.
    #[doc(alias = "update frequency")]
    pub fn send_every<C: Wire>(self, sends: u32) -> Self {
        self.component::<C>(|component_type| component_type.period = sends)
    }

    /// Lets each client set the `C` of its character, and sends that to the server as a claim for
    /// [`ServerStep::claims`]. Marking the component's `Cut` on the server overrules the client.
    #[doc(alias = "client authority")]
    pub fn claimed<C: Wire>(self) -> Self {
        self.component::<C>(|component_type| component_type.claimed = true)
    }

    /// Adds world-wide state, such as the time of day, which every client holds.
    pub fn global<G: Wire>(self, initial: G) -> Self {
        self.try_edit(|game| game.add_global(ComponentType::of::<G>()?, to_lanes(&initial)))
    }

    /// Adds state that only server systems reach. Each server makes its own.
    pub fn resource<R: Component>(self, make: impl Fn() -> R + Send + Sync + 'static) -> Self {
        let source = Declarer::of::<R, _>(&make);
        let is_second = self.declared.resources.iter().any(|earlier| earlier.0.conflicts_with(source));
        self.refuse_if(is_second, || format!("`{}` has two `resource` functions; keep one", type_name::<R>()))
            .edit(|game| game.resources.push((source, Arc::new(move |holder| _ = holder.add(make())))))
    }

    /// Gives each player a character with these components, and with an `Owner` and the input. A second call
    /// adds its components to the first's. Where both give one type, the later value stands.
    pub fn player<B: DynamicBundle>(self, make: impl Fn(&Player) -> B + Send + Sync + 'static) -> Self {
        self.edit(|game| {
            game.character.push(Arc::new(move |player, entity| _ = entity.add_bundle(make(player))))
        })
    }
}

/// Interest.
impl Game {
    /// Sends an entity that has a `C` only to the players within `reach` of its position. One with no
    /// position goes to everyone. Call it for each component that gives a position, with the same reach.
    #[doc(alias = "relevancy", alias = "relevance", alias = "area of interest", alias = "replication graph")]
    pub fn interest<C: Component, P: Position>(
        self,
        position: impl Fn(&C) -> P + Send + Sync + 'static,
        reach: impl Into<Reach>,
    ) -> Self {
        let source = Declarer::of::<C, _>(&position);
        let for_all = Arc::new(position);
        let for_one = Arc::clone(&for_all);
        let locator = Locator {
            source,
            all: Arc::new(move |world, mobility, found| {
                each_holder(world, mobility, |entity, value| found.push((entity, for_all(value).to_vec3())));
            }),
            one: Arc::new(move |world, entity| Some(for_one(&*world.get::<&C>(entity).ok()?).to_vec3())),
        };
        self.try_edit(|game| game.add_locator(type_name::<C>(), locator, reach.into()))
    }

    /// Hides from a player each entity, otherwise in its interest, for which `visible` is false. It runs
    /// on every send for every such pair. A player always has its own entities.
    #[doc(alias = "relevancy", alias = "fog of war")]
    pub fn visible_if(
        self,
        visible: impl Fn(&Sight<'_>, EntityRef<'_>) -> bool + Send + Sync + 'static,
    ) -> Self {
        let second = self.declared.filter.is_some();
        self.refuse_if(second, || "it has two `visible_if` filters; join them into one".into())
            .edit(|game| game.filter = Some(Arc::new(visible)))
    }
}

/// Input.
impl Game {
    /// Names the input component. Its default is the neutral input.
    pub fn input<I: Wire + Default>(self) -> Self {
        self.try_edit(|game| game.set_input(ComponentType::of::<I>()?, to_lanes(&I::default())))
    }

    /// Sends the input of each [`Show::Predicted`](crate::Show) entity to the clients that predict it,
    /// so that they step it on its last known input rather than on none.
    pub fn forward_input(self) -> Self {
        self.edit(|game| game.forward_input = true)
    }

    /// Has the input, or a command, carry the moment that its player saw, for rewinding.
    #[doc(alias = "lag compensation", alias = "lag_compensation")]
    pub fn perceived<T: Wire>(self) -> Self {
        self.edit(|game| game.perceived.push(TypeKey::of::<T>()))
    }

    fn action(mut self, name: &'static str, kind: ActionKind) -> Self {
        let is_new = self.declared.actions.declare(name, kind);
        self.refuse_if(!is_new, || format!("it has two actions named {name:?}; rename one"))
    }

    /// Names an action that is down or up.
    pub fn button(self, name: &'static str) -> Self {
        self.action(name, ActionKind::Button)
    }

    /// Names an action that is one number.
    pub fn axis(self, name: &'static str) -> Self {
        self.action(name, ActionKind::Axis)
    }

    /// Names an action that is two axes.
    pub fn stick(self, name: &'static str) -> Self {
        self.action(name, ActionKind::Stick)
    }

    /// Says what works an action, in place of its default.
    pub fn bind(mut self, name: &str, binding: Binding) -> Self {
        let bound = self.declared.actions.bind(name, binding);
        self.try_edit(|_| bound.map_err(GameError::Declaration))
    }

    /// Turns the actions into the input, once a tick.
    pub fn sample<I: Wire>(self, sample: impl Fn(&Actions) -> I + Send + Sync + 'static) -> Self {
        let sample = Arc::new(move |actions: &Actions| to_lanes(&sample(actions)));
        self.try_edit(|game| game.set_sample(TypeKey::of::<I>(), sample))
    }
}

fn channel_of<T: Wire>(kind: ChannelKind) -> Result<Channel, GameError> {
    Ok(Channel::new(TypeKey::of::<T>(), kind, Schema::of::<T>()?))
}

/// Messages, commands and effects.
impl Game {
    fn channel<T: Wire>(self, kind: ChannelKind, mark: impl FnOnce(&mut Channel)) -> Self {
        self.try_edit(|game| game.add_channel(channel_of::<T>(kind)?).map(mark))
    }

    /// Lets the server send `M`. Messages arrive once and in order, or the connection ends.
    #[doc(alias = "RPC", alias = "client RPC", alias = "RemoteEvent")]
    pub fn message<M: Wire>(self) -> Self {
        self.channel::<M>(ChannelKind::Message, |_| ())
    }

    /// Lets the server send an `M` that may be lost. One that a later tick's has overtaken is dropped.
    pub fn unreliable_message<M: Wire>(self) -> Self {
        self.channel::<M>(ChannelKind::Message, |channel| channel.reliable = false)
    }

    /// Lets clients send `C`. Commands arrive once and in order, or the connection ends.
    #[doc(alias = "RPC", alias = "server RPC", alias = "RemoteEvent")]
    pub fn command<C: Wire>(self) -> Self {
        self.channel::<C>(ChannelKind::Command, |_| ())
    }

    /// Lets clients send a `C` that may be lost. One that a later one has overtaken is dropped.
    pub fn unreliable_command<C: Wire>(self) -> Self {
        self.channel::<C>(ChannelKind::Command, |channel| channel.reliable = false)
    }

    /// Lets clients send the command `C`, which the server answers with an `R`.
    #[doc(alias = "RPC", alias = "RemoteFunction")]
    pub fn request<C: Wire, R: Wire>(self) -> Self {
        self.try_edit(|game| {
            game.add_request(channel_of::<C>(ChannelKind::Command)?, channel_of::<R>(ChannelKind::Reply)?)
        })
    }

    /// Refuses the commands `C` that a player sends beyond this many a second. A second's worth may
    /// come at once. The sender is told, and it is no strike. Of two limits, the lower applies.
    pub fn rate_limit<C: Wire>(self, per_second: f64) -> Self {
        self.edit(|game| game.rate_limits.push((TypeKey::of::<C>(), per_second)))
    }

    /// Lets systems emit `E`. A client that predicts it delivers it at once, and cancels it if wrong.
    pub fn effect<E: Wire>(self) -> Self {
        self.channel::<E>(ChannelKind::Effect, |_| ())
    }

    /// Lets systems emit an `E` that clients deliver only when the server has emitted it.
    pub fn confirmed_effect<E: Wire>(self) -> Self {
        self.channel::<E>(ChannelKind::Effect, |channel| channel.confirmed_only = true)
    }
}

/// Systems, which run each tick in the order declared, and hooks.
impl Game {
    /// Adds a system that runs on the server, and ahead of it on clients. It also runs once on an empty
    /// world as the game starts, to check what it writes.
    #[track_caller]
    pub fn predicted_system<S: Fn(&Step<'_>) + Send + Sync + 'static>(self, system: S) -> Self {
        self.system(System::Predicted(name_of::<S>(), Arc::new(system)))
    }

    fn system(self, system: System) -> Self {
        self.edit(|game| game.systems.push(system))
    }

    /// Adds a system that runs on the server alone.
    #[track_caller]
    pub fn server_system<S: Fn(&ServerStep<'_>) + Send + Sync + 'static>(self, system: S) -> Self {
        self.system(System::Server(name_of::<S>(), Arc::new(system)))
    }

    /// Adds a system that runs on clients alone, once a tick and never in a replay.
    #[track_caller]
    pub fn client_system<S: Fn(&ClientStep<'_>) + Send + Sync + 'static>(self, system: S) -> Self {
        self.system(System::Client(name_of::<S>(), Arc::new(system)))
    }

    /// Adds a system that runs on a client's view each frame, to add what only a renderer needs.
    pub fn present(self, system: impl Fn(&mut Frame<'_>) + Send + Sync + 'static) -> Self {
        self.edit(|game| game.present.push(Arc::new(system)))
    }

    /// Runs on the server before its first tick.
    pub fn on_start(self, hook: impl Fn(&ServerStep<'_>) + Send + Sync + 'static) -> Self {
        self.edit(|game| game.on_start.push(Arc::new(hook)))
    }

    /// Runs on the server each tick, after every system.
    #[track_caller]
    pub fn after_step<S: Fn(&ServerStep<'_>) + Send + Sync + 'static>(self, hook: S) -> Self {
        let name = name_of::<S>();
        self.edit(|game| game.after_step.push((name, Arc::new(hook))))
    }

    /// Decides who may join. Without it, everyone may, up to `connection.max_players`.
    ///
    /// With several, such as a list of bans and a login, each is asked in turn and all must accept.
    pub fn admit(self, decide: impl Fn(Applicant) + Send + Sync + 'static) -> Self {
        self.edit(|game| game.admit.push(Arc::new(decide)))
    }

    /// Runs on the server when a player has joined and has its character. Resuming is not joining.
    pub fn on_join(self, hook: impl Fn(&ServerStep<'_>, &Player) + Send + Sync + 'static) -> Self {
        self.edit(|game| game.on_join.push(Arc::new(hook)))
    }

    /// Runs on the server when a player leaves for good, before its character is despawned.
    pub fn on_leave(self, hook: impl Fn(&ServerStep<'_>, &Player, &Reason) + Send + Sync + 'static) -> Self {
        self.edit(|game| game.on_leave.push(Arc::new(hook)))
    }

    /// Runs on a client when it is admitted.
    pub fn on_connected(self, hook: impl Fn(&mut Frame<'_>, ClientId) + Send + Sync + 'static) -> Self {
        self.edit(|game| game.on_connected.push(Arc::new(hook)))
    }

    /// Runs on a client when its connection ends or is refused.
    pub fn on_disconnected(self, hook: impl Fn(&mut Frame<'_>, &Reason) + Send + Sync + 'static) -> Self {
        self.edit(|game| game.on_disconnected.push(Arc::new(hook)))
    }
}
