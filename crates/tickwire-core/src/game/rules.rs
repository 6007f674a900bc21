//! A game's declarations, checked and indexed for a server or a client to run.

use super::Sight;
use super::components::{NoInput, Owner, Show, Simulated};
use super::step::{Context, Step};
use super::{
    Actions, Applicant, Channel, ClientStep, Frame, Name, Player, Reach, Replica, Role, Scene, ServerStep,
    Shape,
};
use crate::{ClientId, Reason, Settings, SettingsError};
use glam::Vec3;
use hecs::{Entity, EntityBuilder, EntityRef, World};
use std::{any::TypeId, ops::Deref, sync::Arc};
use tickwire_wire::{Kind, SchemaError, to_lanes};

/// Tickwire declares four components of its own.
const MOST_COMPONENTS: usize = Shape::CAPACITY - 4;
/// Lanes over all components, which keeps the largest entity within the largest fragmented datagram.
const MOST_LANES: usize = 4_096;
/// Lanes of an input and the claims that ride with it, which keeps one tick's within a datagram.
const MOST_INPUT_LANES: usize = 128;

/// Why a game cannot start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// A declaration cannot work. Holds what is wrong and its cure.
    #[error("the game's declaration is wrong: {0}")]
    Declaration(String),
    /// A setting is out of range.
    #[error(transparent)]
    Settings(#[from] SettingsError),
}

impl From<SchemaError> for GameError {
    fn from(error: SchemaError) -> Self {
        Self::Declaration(error.to_string())
    }
}

macro_rules! shared {
    ($($signature:tt)+) => { Arc<dyn $($signature)+ + Send + Sync> };
}

#[derive(Clone)]
pub(crate) enum System {
    Predicted(Name, shared!(Fn(&Step<'_>))),
    Server(Name, shared!(Fn(&ServerStep<'_>))),
    Client(Name, shared!(Fn(&ClientStep<'_>))),
}

/// Which function a type was declared with, to tell a repeated declaration from a rival one.
#[derive(Clone, Copy)]
pub(crate) struct Source {
    declared: TypeId,
    /// `None` for a closure that holds something, since two of one type may differ.
    function: Option<TypeId>,
}

impl Source {
    pub fn of<T: 'static, F: 'static>(_: &F) -> Self {
        Self { declared: TypeId::of::<T>(), function: (size_of::<F>() == 0).then(TypeId::of::<F>) }
    }

    pub fn conflicts_with(self, other: Self) -> bool {
        self.declared == other.declared && (self.function.is_none() || self.function != other.function)
    }
}

/// One component that gives entities a position.
#[derive(Clone)]
#[allow(clippy::type_complexity)]
pub(crate) struct Locator {
    pub source: Source,
    pub all: shared!(Fn(&mut World, &mut Vec<(Entity, Vec3)>)),
    pub one: shared!(Fn(&World, Entity) -> Option<Vec3>),
}

#[derive(Clone, Default)]
#[allow(clippy::type_complexity)]
pub(crate) struct Declarations {
    pub name: String,
    pub settings: Settings,
    /// `replication.state_rate` as last chosen, while a lower tick rate holds it down.
    pub chosen_state_rate: Option<u64>,
    pub replicas: Vec<Replica>,
    pub channels: Vec<Channel>,
    /// The input component, and its default's lanes.
    pub input: Option<(Replica, Vec<i32>)>,
    pub forward_input: bool,
    pub perceived: Vec<(TypeId, &'static str)>,
    pub rate_limits: Vec<(TypeId, &'static str, f64)>,
    pub actions: Actions,
    pub sample: Option<(TypeId, shared!(Fn(&Actions) -> Vec<i32>))>,
    pub character: Vec<shared!(Fn(&Player, &mut EntityBuilder))>,
    pub globals: Vec<(usize, Vec<i32>)>,
    pub resources: Vec<(Source, shared!(Fn(&mut EntityBuilder)))>,
    pub locators: Vec<Locator>,
    pub reach: Option<Reach>,
    pub filter: Option<shared!(Fn(&Sight<'_>, EntityRef<'_>) -> bool)>,
    pub admit: Vec<shared!(Fn(Applicant))>,
    pub systems: Vec<System>,
    pub on_start: Vec<shared!(Fn(&ServerStep<'_>))>,
    pub after_step: Vec<(Name, shared!(Fn(&ServerStep<'_>)))>,
    pub on_join: Vec<shared!(Fn(&ServerStep<'_>, &Player))>,
    pub on_leave: Vec<shared!(Fn(&ServerStep<'_>, &Player, &Reason))>,
    pub on_connected: Vec<shared!(Fn(&mut Frame<'_>, ClientId))>,
    pub on_disconnected: Vec<shared!(Fn(&mut Frame<'_>, &Reason))>,
    pub present: Vec<shared!(Fn(&mut Frame<'_>))>,
    pub error: Option<GameError>,
}

pub(crate) struct Rules {
    declared: Declarations,
    /// The places of the components that Tickwire declares.
    pub owner: usize,
    pub show: usize,
    pub simulated: usize,
    pub input: usize,
    pub neutral_input: Vec<i32>,
    /// The input's lanes that are presses.
    pub presses: Vec<usize>,
    pub input_perceived: bool,
    /// Whether the input or any command is.
    pub perceives: bool,
    pub has_effects: bool,
    /// Components that anyone may be sent.
    pub public: Shape,
    /// Predicted and claimed components.
    pub stepped: Shape,
    pub claimed: Shape,
    pub interpolated: Shape,
    pub nearby: Shape,
    pub rich: Shape,
    /// A hash of its [`Description`](super::Description): everything that two peers must agree on.
    pub fingerprint: u64,
}

impl Deref for Rules {
    type Target = Declarations;

    fn deref(&self) -> &Declarations {
        &self.declared
    }
}

fn require(holds: bool, cure: impl FnOnce() -> String) -> Result<(), GameError> {
    if holds { Ok(()) } else { Err(GameError::Declaration(cure())) }
}

impl Rules {
    pub fn new(mut declared: Declarations) -> Result<Self, GameError> {
        declared.error.take().map_or(Ok(()), Err)?;
        declared.settings.check()?;
        let (input, neutral_input) = match declared.input.clone() {
            Some(input) => input,
            None => (Replica::of::<NoInput>()?, to_lanes(&NoInput)),
        };
        check_components(&declared, &input)?;
        let input_perceived = mark_channels(&mut declared, &input)?;
        let presses =
            input.schema.fields.iter().filter(|field| field.press).map(|field| field.lane).collect();
        let first = declared.replicas.len();
        let private = |replica| Replica { own: true, ..replica };
        let built_in =
            [private(Replica::of::<Owner>()?), Replica::of::<Show>()?, private(Replica::of::<Simulated>()?)];
        declared.replicas.extend(built_in.into_iter().chain([private(input)]));
        let those =
            |test: fn(&Replica) -> bool| (0..first + 4).filter(|at| test(&declared.replicas[*at])).collect();
        let mut rules = Self {
            owner: first,
            show: first + 1,
            simulated: first + 2,
            input: first + 3,
            neutral_input,
            presses,
            input_perceived,
            perceives: !declared.perceived.is_empty(),
            has_effects: declared.channels.iter().any(|channel| channel.role == Role::Effect),
            public: those(|replica| !replica.own),
            stepped: those(Replica::is_stepped),
            claimed: those(|replica| replica.claimed),
            interpolated: those(|replica| replica.interpolated),
            nearby: those(|replica| replica.nearby),
            rich: those(Replica::is_rich),
            fingerprint: 0,
            declared,
        };
        rules.replicas[rules.input].schema.clone().settle(&mut rules.neutral_input);
        rules.fingerprint = super::Description::of(&rules).fingerprint();
        rules.try_predicted_systems()?;
        Ok(rules)
    }

    pub fn context<'a>(&'a self, scene: &'a Scene, tick: u64, tick_rate: u64) -> Context<'a> {
        let (replicas, channels) = (&self.replicas[..], &self.channels[..]);
        Context { scene, heard: None, replicas, channels, tick, tick_rate, replaying: false, witness: None }
    }

    pub fn locate(&self, world: &World, entity: Entity) -> Option<Vec3> {
        self.locators.iter().find_map(|locator| (locator.one)(world, entity))
    }

    /// Whether an entity has anything that anyone may be sent.
    pub fn is_public(&self, world: &World, entity: Entity) -> bool {
        self.public.iter().any(|component| self.replicas[component].is_on(world, entity))
    }

    /// Runs each predicted system on an empty world, to catch a broken rule at start.
    fn try_predicted_systems(&self) -> Result<(), GameError> {
        let scene = Scene::default();
        for system in &self.systems {
            if let System::Predicted(name, run) = system {
                let context = self.context(&scene, 0, self.settings.world.tick_rate);
                run(&Step { context, name, is_predicted: true });
            }
        }
        scene.mistakes.all().into_iter().next().map_or(Ok(()), |mistake| Err(GameError::Declaration(mistake)))
    }

    /// Whether the game's own filter, if it has one, lets a player see an entity.
    #[inline]
    pub fn is_visible(&self, sight: &Sight<'_>, entity: EntityRef<'_>) -> bool {
        self.filter.as_ref().is_none_or(|visible| super::survive(|| visible(sight, entity)).unwrap_or(false))
    }
}

fn check_components(declared: &Declarations, input: &Replica) -> Result<(), GameError> {
    let replicas = &declared.replicas;
    require(replicas.len() <= MOST_COMPONENTS, || {
        format!("it replicates {} components and the limit is {MOST_COMPONENTS}; merge some", replicas.len())
    })?;
    for replica @ Replica { name, schema, type_id, .. } in replicas {
        require(![TypeId::of::<Owner>(), TypeId::of::<Show>()].contains(type_id), || {
            format!("Tickwire replicates `{name}` itself; remove its declaration")
        })?;
        require(*type_id != input.type_id, || {
            format!("`{name}` is the input; to send it to other players, use `.forward_input()` instead")
        })?;
        require(schema.is_fixed() || !(replica.is_stepped() || replica.interpolated), || {
            format!(
                "`{name}` holds text or a collection, so it cannot be predicted, claimed or interpolated; \
                 move that field to a component of its own and `.replicate` that"
            )
        })?;
        require(!schema.fields.iter().any(|field| field.press), || {
            format!("`{name}` has a `press` field, which only an input can; remove the attribute")
        })?;
        require(!(replica.own && replica.interpolated), || {
            format!("`{name}` is `own`, so it is predicted or shown as last received; remove `.interpolate`")
        })?;
        require(!(replica.claimed && replica.predicted), || {
            format!("`{name}` is both claimed and predicted; keep one")
        })?;
        require(
            !replica.claimed || schema.fields.iter().any(|field| matches!(field.kind, Kind::Cut)),
            || {
                format!(
                    "`{name}` is claimed, so the server needs a way to overrule it; give it a `Cut` field"
                )
            },
        )?;
    }
    let lanes =
        |test: fn(&&Replica) -> bool| replicas.iter().filter(test).map(|one| one.schema.lanes).sum::<usize>();
    require(lanes(|replica| !replica.is_rich()) <= MOST_LANES, || {
        format!("its components hold over {MOST_LANES} numbers in all; put long arrays in a `Vec`")
    })?;
    let small = input.schema.lanes + lanes(|replica| replica.claimed) <= MOST_INPUT_LANES;
    require(small && input.schema.is_fixed(), || {
        format!(
            "the input `{}` must hold no text or collection, and with any claimed components at most \
             {MOST_INPUT_LANES} numbers; send the rest as a command",
            input.name
        )
    })?;
    require(declared.sample.as_ref().is_none_or(|sample| sample.0 == input.type_id), || {
        "`sample` must return the input; declare its type with `.input::<...>()`".into()
    })?;
    require(declared.actions.is_empty() || declared.sample.is_some(), || {
        "it has actions but nothing reads them; add `.sample(|actions| ...)`".into()
    })?;
    require(declared.reach.as_ref().is_none_or(Reach::is_valid), || {
        "each radius of interest must be finite, above zero and wider than the last, with `every` at least 1"
            .into()
    })
}

/// Applies `perceived` and `rate_limit` to their commands, and returns whether the input is perceived.
fn mark_channels(declared: &mut Declarations, input: &Replica) -> Result<bool, GameError> {
    let Declarations { channels, perceived, rate_limits, .. } = declared;
    let command = |channels: &[Channel], type_id| {
        channels.iter().position(|channel| channel.type_id == type_id && channel.role == Role::Command)
    };
    for &(type_id, name) in perceived.iter().filter(|perceived| perceived.0 != input.type_id) {
        let cure = || format!("`{name}` is perceived, so declare it as the input or as a command");
        let at = command(channels, type_id).ok_or_else(|| GameError::Declaration(cure()))?;
        channels[at].perceived = true;
    }
    for &(type_id, name, rate) in rate_limits.iter() {
        let cure =
            || format!("`{name}` has a rate limit, so declare it as a command, with a rate above zero");
        let at = command(channels, type_id)
            .filter(|_| rate > 0.0)
            .ok_or_else(|| GameError::Declaration(cure()))?;
        channels[at].rate = Some(channels[at].rate.map_or(rate, |earlier| earlier.min(rate)));
    }
    Ok(perceived.iter().any(|perceived| perceived.0 == input.type_id))
}
