//! What a game has declared, before it is checked.

use super::script::ScriptSupport;
use crate::base::{ClientId, Reason, Settings};
use crate::model::{
    Actions, Applicant, Channel, ComponentType, GameError, MatchSetup, Mobility, Player, Reach,
};
use crate::systems::{Audience, ClientStep, Frame, ServerStep, Sight, Step, SystemName};
use glam::Vec3;
use hecs::{Entity, EntityBuilder, EntityRef, World};
use std::any::TypeId;
use std::sync::Arc;
use tickwire_wire::TypeKey;

macro_rules! shared {
    ($($signature:tt)+) => { Arc<dyn $($signature)+ + Send + Sync> };
}

/// Gives the input's lanes.
pub(crate) type Sampler = shared!(Fn(&Actions) -> Vec<i32>);

#[derive(Clone)]
pub(crate) enum System {
    Predicted(SystemName, shared!(Fn(&Step<'_>))),
    Server(SystemName, shared!(Fn(&ServerStep<'_>))),
    Client(SystemName, shared!(Fn(&ClientStep<'_>))),
}

impl System {
    /// Each with its place in a trace, from one. A script's two sides have different lists, so a place counts only
    /// the predicted systems, and those of one side share the gap before the next.
    pub fn with_places(systems: &[Self]) -> impl Iterator<Item = (usize, &Self)> {
        let mut last_predicted = 0;
        systems.iter().map(move |system| {
            let place = match system {
                Self::Client(..) => last_predicted + 1,
                Self::Server(..) => last_predicted + 2,
                Self::Predicted(..) => {
                    last_predicted += 3;
                    last_predicted
                }
            };
            (place, system)
        })
    }
}

/// Which function a type was declared with, to tell a repeated declaration from a rival one.
#[derive(Clone, Copy)]
pub(crate) struct Declarer {
    declared: TypeId,
    /// `None` for a closure that holds something, since two of one type may differ.
    function: Option<TypeId>,
}

impl Declarer {
    pub fn of<T: 'static, F: 'static>(_: &F) -> Self {
        Self { declared: TypeId::of::<T>(), function: (size_of::<F>() == 0).then(TypeId::of::<F>) }
    }

    /// For a type with no function to compare.
    pub fn once(declared: TypeId) -> Self {
        Self { declared, function: None }
    }

    pub fn conflicts_with(self, other: Self) -> bool {
        self.declared == other.declared && (self.function.is_none() || self.function != other.function)
    }
}

/// One component that gives entities a position.
#[derive(Clone)]
#[allow(clippy::type_complexity)]
pub(crate) struct Locator {
    pub source: Declarer,
    pub all: shared!(Fn(&World, Mobility, &mut Vec<(Entity, Vec3)>)),
    pub one: shared!(Fn(&World, Entity) -> Option<Vec3>),
}

#[derive(Clone, Default)]
#[allow(clippy::type_complexity)]
pub(crate) struct Declarations {
    pub name: String,
    pub settings: Settings,
    /// `replication.state_rate` as last chosen, while a lower tick rate holds it down.
    pub chosen_state_rate: Option<u64>,
    pub components: Vec<ComponentType>,
    pub channels: Vec<Channel>,
    /// The input component, and its default's lanes.
    pub input: Option<(ComponentType, Vec<i32>)>,
    pub forward_input: bool,
    /// The components of entities that the server assigns to players to predict.
    pub assignable_keys: Vec<TypeKey>,
    /// Data that both sides must have alike, such as a level: what each is called, and its hash.
    pub assets: Vec<(String, u64)>,
    pub perceived: Vec<TypeKey>,
    pub rate_limits: Vec<(TypeKey, f64)>,
    pub actions: Actions,
    pub sample: Option<(TypeKey, Sampler)>,
    pub character: Vec<shared!(Fn(&Player, &mut EntityBuilder))>,
    pub globals: Vec<(usize, Vec<i32>)>,
    pub resources: Vec<(Declarer, shared!(Fn(&mut EntityBuilder)))>,
    pub locators: Vec<Locator>,
    pub reach: Option<Reach>,
    pub filter: Option<shared!(Fn(&Sight<'_>, EntityRef<'_>) -> bool)>,
    /// Each with its component's place.
    pub audiences: Vec<(usize, Audience)>,
    pub admit: Vec<shared!(Fn(Applicant))>,
    pub systems: Vec<System>,
    pub on_start: Vec<shared!(Fn(&ServerStep<'_>))>,
    pub after_step: Vec<(SystemName, shared!(Fn(&ServerStep<'_>)))>,
    pub on_join: Vec<shared!(Fn(&ServerStep<'_>, &Player))>,
    pub on_leave: Vec<shared!(Fn(&ServerStep<'_>, &Player, &Reason))>,
    pub on_connected: Vec<shared!(Fn(&mut Frame<'_>, ClientId))>,
    pub on_disconnected: Vec<shared!(Fn(&mut Frame<'_>, &Reason))>,
    pub present: Vec<shared!(Fn(&mut Frame<'_>))>,
    /// Each option's name and choices.
    pub options: Vec<(String, Vec<String>)>,
    pub setup: MatchSetup,
    pub scripting: Option<ScriptSupport>,
    /// Whether a client takes the server's description in place of these.
    pub follows: bool,
    /// Whether its server only shows a recording, and so runs none of the game's hooks.
    pub shows_recording: bool,
    /// What an inspector must give to be told the server's side.
    pub inspector_secret: Option<String>,
    pub error: Option<GameError>,
}
