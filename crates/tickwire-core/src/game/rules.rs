//! A game's declarations, checked and indexed for a server or a client to run.

use super::checks::{check_components, mark_channels};
use super::declarations::{Declarations, System};
use super::description::Description;
use crate::base::Tick;
use crate::model::{
    ChannelKind, ComponentSet, ComponentType, GameError, NoInput, Owner, Player, Scene, Show, Simulated,
    survive,
};
use crate::systems::{Audience, Sight, Step, StepContext};
use glam::Vec3;
use hecs::{Entity, EntityRef, World};
use std::ops::Deref;
use tickwire_wire::to_lanes;

#[derive(Clone)]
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
    /// Whether the input or any command is `perceived`.
    pub perceives: bool,
    pub has_effects: bool,
    /// Components that anyone may be sent.
    pub public: ComponentSet,
    /// Those for an owner, and those for an audience.
    pub own: ComponentSet,
    pub restricted: ComponentSet,
    /// Predicted and claimed components.
    pub stepped: ComponentSet,
    pub claimed: ComponentSet,
    pub interpolated: ComponentSet,
    pub nearby: ComponentSet,
    pub rich: ComponentSet,
    pub assignable: ComponentSet,
    /// A hash of its [`Description`](super::Description): everything that two peers must agree on.
    pub fingerprint: u64,
    /// After a reload on a client: the first tick of these rules, and the systems of the ticks before it.
    pub earlier_systems: (Tick, Vec<System>),
}

impl Deref for Rules {
    type Target = Declarations;

    fn deref(&self) -> &Declarations {
        &self.declared
    }
}

impl Rules {
    pub fn new(mut declared: Declarations) -> Result<Self, GameError> {
        if let Some(error) = declared.error.take() {
            return Err(error);
        }
        declared.settings.check()?;
        let (input, neutral_input) = match declared.input.clone() {
            Some(input) => input,
            None => (ComponentType::of::<NoInput>()?, to_lanes(&NoInput)),
        };
        check_components(&declared, &input)?;
        let input_perceived = mark_channels(&mut declared, &input)?;
        let presses =
            input.schema.fields.iter().filter(|field| field.press).map(|field| field.lane).collect();
        let first = declared.components.len();
        let private = |component_type| ComponentType { own: true, ..component_type };
        let built_in = [
            private(ComponentType::of::<Owner>()?),
            ComponentType::of::<Show>()?,
            private(ComponentType::of::<Simulated>()?),
        ];
        declared.components.extend(built_in.into_iter().chain([private(input)]));
        let those = |test: fn(&ComponentType) -> bool| {
            (0..first + 4).filter(|at| test(&declared.components[*at])).collect()
        };
        let mut rules = Self {
            owner: first,
            show: first + 1,
            simulated: first + 2,
            input: first + 3,
            neutral_input,
            presses,
            input_perceived,
            perceives: !declared.perceived.is_empty(),
            has_effects: declared.channels.iter().any(|channel| channel.kind == ChannelKind::Effect),
            public: those(|component_type| !component_type.own && !component_type.restricted),
            own: those(|component_type| component_type.own),
            restricted: those(|component_type| component_type.restricted),
            stepped: those(ComponentType::is_stepped),
            claimed: those(|component_type| component_type.claimed),
            interpolated: those(|component_type| component_type.interpolated),
            nearby: those(|component_type| component_type.nearby),
            rich: those(ComponentType::is_rich),
            assignable: (0..first)
                .filter(|at| declared.assignable_keys.contains(&declared.components[*at].key))
                .collect(),
            fingerprint: 0,
            earlier_systems: Default::default(),
            declared,
        };
        rules.components[rules.input].schema.clone().settle(&mut rules.neutral_input);
        rules.fingerprint = Description::of(&rules).fingerprint();
        rules.try_predicted_systems()?;
        Ok(rules)
    }

    /// For a server that shows this one's past. It asks the game nothing, since what would be hidden is taken out first.
    pub fn for_showing(&self) -> Self {
        let mut rules = self.clone();
        let declared = &mut rules.declared;
        declared.shows_recording = true;
        declared.filter = None;
        declared.scripting = None;
        declared.inspector_secret = None;
        declared.resources.clear();
        declared.globals.clear();
        for (_, audience) in &mut declared.audiences {
            *audience = Audience::when(|_, _| true);
        }
        declared.settings.connection.resume_ms = 0;
        declared.settings.rewind.kill_cam_ms = 0;
        declared.settings.matches.spectator_delay_ms = 0;
        rules
    }

    /// Whether a player is sent only the past.
    #[inline]
    pub fn delays(&self, player: &Player) -> bool {
        player.is_spectator && self.settings.matches.spectator_delay_ms > 0 && !self.shows_recording
    }

    pub fn context<'a>(&'a self, scene: &'a Scene, tick: Tick, tick_rate: u64) -> StepContext<'a> {
        let components = &self.components[..];
        let channels = &self.channels[..];
        StepContext {
            scene,
            heard: None,
            components,
            channels,
            tick,
            tick_rate,
            replaying: false,
            read_observer: None,
        }
    }

    pub fn systems_at(&self, tick: Tick) -> &[System] {
        let (until, earlier) = &self.earlier_systems;
        if tick < *until { earlier } else { &self.systems }
    }

    pub fn locate(&self, world: &World, entity: Entity) -> Option<Vec3> {
        self.locators.iter().find_map(|locator| (locator.one)(world, entity))
    }

    /// Whether an entity has anything that anyone may be sent.
    pub fn is_public(&self, world: &World, entity: Entity) -> bool {
        self.public.iter().any(|component| self.components[component].is_on(world, entity))
    }

    /// Runs each predicted system on an empty world, to catch a broken rule at start. A script's would show nothing.
    fn try_predicted_systems(&self) -> Result<(), GameError> {
        let scene = Scene::default();
        let part = self.scripting.as_ref().and_then(|support| support.part.as_ref());
        for system in self.systems.iter().skip(part.map_or(0, |part| part.systems())) {
            if let System::Predicted(name, run) = system {
                let context = self.context(&scene, Tick(0), self.settings.world.tick_rate);
                run(&Step { context, name, is_predicted: true });
            }
        }
        scene.mistakes.all().into_iter().next().map_or(Ok(()), |mistake| Err(GameError::Declaration(mistake)))
    }

    /// Whether the game's own filter, if it has one, lets a player see an entity.
    #[inline]
    pub fn is_visible(&self, sight: &Sight<'_>, entity: EntityRef<'_>) -> bool {
        self.filter.as_ref().is_none_or(|visible| {
            self.shows_recording && sight.player.is_spectator
                || survive(|| visible(sight, entity)).unwrap_or(false)
        })
    }
}
