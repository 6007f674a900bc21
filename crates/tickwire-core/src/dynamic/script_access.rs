//! What a scripting language needs of a step or a client, beyond what Rust is offered.

use super::value::Value;
use crate::base::{ClientId, Tick};
use crate::client::{Client, RequestId};
use crate::model::{Actions, SendError};
use crate::systems::{Command, KillCam, ServerStep, Step};
use hecs::World;
use std::any::TypeId;
use tickwire_wire::{NetId, TypeKey};

/// A step of any kind.
pub trait ScriptStep {
    /// The world that it runs on.
    fn whole_world(&self) -> &World;

    /// Ticks a second.
    fn tick_rate(&self) -> u64;

    /// Whether this system may change the component that lives in that Rust type.
    fn may_write(&self, storage: TypeId) -> bool;

    /// Whether that component is declared `nearby`.
    fn is_nearby(&self, storage: TypeId) -> bool;

    /// Says that the system reads that component, for an explanation.
    fn note_read(&self, storage: TypeId, name: &'static str);
}

impl ScriptStep for Step<'_> {
    fn whole_world(&self) -> &World {
        &self.context.scene.world
    }

    fn tick_rate(&self) -> u64 {
        self.context.tick_rate
    }

    fn may_write(&self, storage: TypeId) -> bool {
        self.unwritable(storage).is_none()
    }

    fn is_nearby(&self, storage: TypeId) -> bool {
        self.context.components.iter().any(|component| component.key.storage == storage && component.nearby)
    }

    fn note_read(&self, storage: TypeId, name: &'static str) {
        self.check_read(storage, name);
    }
}

/// What [`reply_to`] needs of a command, which a script can keep as a number.
pub fn request_number<C>(command: &Command<C>) -> u32 {
    command.request_number
}

/// A request's id as a number.
pub fn request_id_number(id: RequestId) -> u32 {
    id.0
}

/// As [`ServerStep::reply`].
pub fn reply_to(
    step: &ServerStep<'_>,
    from: ClientId,
    request: TypeKey,
    request_number: u32,
    reply: Value,
) -> Result<(), SendError> {
    step.reply(&step.earlier_command(from, request, request_number)?, reply)
}

/// As [`Client::last_heard`], as lanes.
pub fn last_heard(client: &Client, component: TypeKey, id: NetId) -> Option<(Tick, Vec<i32>)> {
    client.last_heard_lanes(component, id)
}

/// As [`KillCam::revealing`].
pub fn reveal(kill_cam: KillCam, key: TypeKey) -> KillCam {
    kill_cam.revealing_key(key)
}

/// Unlike [`Client::actions`], this leaves an input that was handed over standing.
pub fn actions_of(client: &Client) -> &Actions {
    &client.sampler.actions
}
