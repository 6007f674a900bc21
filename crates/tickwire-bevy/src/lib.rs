//! A Tickwire client's view as Bevy entities.
//!
//! Add a [`TickwirePlugin`], and put the client in a [`Session`]. In `PreUpdate` the plugin runs the
//! client's frame and brings Bevy's world to its view. `examples/walk.rs` is a whole program.

use bevy_app::{App, Plugin, PreUpdate};
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use std::ops::{Deref, DerefMut};
use std::time::Duration;
use std::{collections::HashMap, sync::Arc};
use tickwire::{Client, Effect, Embedded, NetId, Wire, hecs};
// The standard library's panics in a browser.
use web_time::Instant;

/// The client, as a non-send resource. Give input through it, from any system: `NonSendMut<Session>`.
pub struct Session {
    /// The client, to which a session also dereferences.
    pub client: Client,
    /// The server, in a game that runs its own.
    pub server: Option<tickwire::Server>,
    clock: Box<dyn FnMut() -> Duration>,
    entities: HashMap<NetId, Entity>,
}

impl From<Client> for Session {
    fn from(client: Client) -> Self {
        let start = Instant::now();
        Self { client, server: None, clock: Box::new(move || start.elapsed()), entities: HashMap::new() }
    }
}

impl From<Embedded> for Session {
    fn from(Embedded { server, client, .. }: Embedded) -> Self {
        Self { server: Some(server), ..client.into() }
    }
}

impl Session {
    /// Takes each frame's time from `clock`, rather than from the system.
    pub fn with_clock(self, clock: impl FnMut() -> Duration + 'static) -> Self {
        Self { clock: Box::new(clock), ..self }
    }

    /// The Bevy entity that a `NetId` names, while the client holds it.
    pub fn entity(&self, id: NetId) -> Option<Entity> {
        self.entities.get(&id).copied()
    }
}

impl Deref for Session {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl DerefMut for Session {
    fn deref_mut(&mut self) -> &mut Client {
        &mut self.client
    }
}

/// A component of the view. Every mirrored entity has `Net<NetId>`, and the player's own have `Net<Owner>`.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct Net<C: Send + Sync + 'static>(pub C);

impl<C: Send + Sync + 'static> Deref for Net<C> {
    type Target = C;

    fn deref(&self) -> &C {
        &self.0
    }
}

/// A message from the server, or one of the client's own [`Event`](tickwire::Event)s.
#[derive(Message, Clone, Debug)]
pub struct Heard<M: Send + Sync + 'static>(pub M);

/// An effect to play.
#[derive(Message, Clone, Debug)]
pub struct Played<E: Send + Sync + 'static>(pub Effect<E>);

/// A predicted effect that turned out not to happen.
#[derive(Message, Clone, Debug)]
pub struct Cancelled<E: Send + Sync + 'static>(pub Effect<E>);

/// The set of the plugin's system. Give input before it, for that input to count in the same frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct TickwireUpdate;

type Mirror = Arc<dyn Fn(&Session, &mut World) + Send + Sync>;

/// Says what to bring over from the view.
#[derive(Clone, Default)]
pub struct TickwirePlugin {
    mirrors: Vec<Mirror>,
    messages: Vec<fn(&mut App)>,
}

impl TickwirePlugin {
    /// Keeps a Bevy component made from each `C`. It is written only when it differs, so `Changed` works.
    pub fn map<C: hecs::Component, B: Component + PartialEq>(
        mut self,
        make: impl Fn(&C) -> B + Send + Sync + 'static,
    ) -> Self {
        self.mirrors.push(Arc::new(move |session, world| {
            for (id, value) in &mut session.view().query::<(&NetId, Option<&C>)>() {
                let Some(mut entity) =
                    session.entity(*id).and_then(|entity| world.get_entity_mut(entity).ok())
                else {
                    continue;
                };
                match (value.map(&make), entity.get::<B>()) {
                    (Some(new), old) if old != Some(&new) => _ = entity.insert(new),
                    (None, Some(_)) => _ = entity.remove::<B>(),
                    _ => {}
                }
            }
        }));
        self
    }

    /// Mirrors `C` as a [`Net<C>`].
    pub fn component<C: hecs::Component + Clone + PartialEq>(self) -> Self {
        self.map(|value: &C| Net(value.clone()))
    }

    /// Keeps the translation and rotation of a `Transform`, which it adds if need be. They are arrays,
    /// so that the two sides need not share a glam.
    pub fn transform<C: hecs::Component>(mut self, pose: fn(&C) -> ([f32; 3], [f32; 4])) -> Self {
        self.mirrors.push(Arc::new(move |session, world| {
            for (id, value) in &mut session.view().query::<(&NetId, &C)>() {
                let Some(mut entity) =
                    session.entity(*id).and_then(|entity| world.get_entity_mut(entity).ok())
                else {
                    continue;
                };
                let (mut transform, (translation, rotation)) =
                    (entity.get::<Transform>().copied().unwrap_or_default(), pose(value));
                transform.translation = translation.into();
                [transform.rotation.x, transform.rotation.y, transform.rotation.z, transform.rotation.w] =
                    rotation;
                if entity.get() != Some(&transform) {
                    entity.insert(transform);
                }
            }
        }));
        self
    }

    /// Writes each message `M` as a [`Heard<M>`].
    pub fn message<M: Wire>(mut self) -> Self {
        self.messages.push(|app| _ = app.add_message::<Heard<M>>());
        self.mirrors.push(Arc::new(|session, world| {
            _ = world.write_message_batch(session.messages::<M>().map(Heard))
        }));
        self
    }

    /// Writes each effect `E` as a [`Played<E>`], and each cancellation as a [`Cancelled<E>`].
    pub fn effect<E: Wire>(mut self) -> Self {
        self.messages.push(|app| _ = app.add_message::<Played<E>>().add_message::<Cancelled<E>>());
        self.mirrors.push(Arc::new(|session, world| {
            world.write_message_batch(session.effects::<E>().map(Played));
            world.write_message_batch(session.cancelled_effects::<E>().map(Cancelled));
        }));
        self
    }
}

impl Plugin for TickwirePlugin {
    fn build(&self, app: &mut App) {
        let mirrors = self.clone().component::<tickwire::Owner>().mirrors;
        self.messages.iter().for_each(|add| add(app));
        app.add_message::<Heard<tickwire::Event>>();
        app.add_systems(PreUpdate, (move |world: &mut World| update(world, &mirrors)).in_set(TickwireUpdate));
    }
}

fn update(world: &mut World, mirrors: &[Mirror]) {
    let Some(mut session) = world.remove_non_send::<Session>() else { return };
    let now = (session.clock)();
    session.server.iter_mut().for_each(|server| _ = server.update(now));
    session.client.update(now);
    for event in session.client.events() {
        match event {
            tickwire::Event::Spawned(_, id) => _ = session.entities.insert(*id, world.spawn(Net(*id)).id()),
            tickwire::Event::Despawned(_, id) => {
                _ = session.entities.remove(id).map(|entity| world.try_despawn(entity))
            }
            _ => {}
        }
        world.write_message(Heard(event.clone()));
    }
    mirrors.iter().for_each(|mirror| mirror(&session, world));
    world.insert_non_send(session);
}
