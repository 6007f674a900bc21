//! Internal to Tickwire: declarations, protocol, server and client. Use it through the `tickwire` crate.
//!
//! Nothing here does I/O or reads a clock. Time and entropy are arguments, and bytes pass through a
//! [`Transport`].

// The derived code names `::tickwire`.
extern crate tickwire_wire as tickwire;

// A folder imports only those above it, and `client` does not import `server`. `tests/layers.rs` holds them to that.
mod drawing;

mod base;

mod model;

mod systems;

mod game;

mod protocol;

mod instrumentation;

mod server;

mod router;

mod client;

mod diagnostics;

mod dynamic;

mod devices;

mod embedded;

pub use base::{
    ClientId, Conditions, Direction, Link, MemoryTransport, Moment, Random, Reason, Settings, SettingsError,
    Tick, Transport, settings,
};
pub use client::{Aids, Client, ClientStats, Delay, Event, RequestError, RequestId, Status};
pub use devices::Devices;
pub use diagnostics::{Profile, Share, ShareKind, Timing, first_disagreement};
pub use drawing::{Camera, Figure, Mesh, Model, Sketch};
pub use dynamic::{
    DynamicDeclarations, DynamicEntity, Field, Inbound, Source, Type, Types, Use, Value, query,
};
pub use embedded::Embedded;
pub use game::Game;
pub use glam;
pub use instrumentation::{Cause, Difference, Nondeterminism, Rollback};
pub use model::{
    Actions, AlwaysRelevant, Applicant, Binding, GameError, InterestRadius, Lobby, MAX_COMMAND_BYTES,
    MAX_COMMANDS_PER_TICK, MAX_MESSAGE_BYTES, MatchInfo, MatchRequest, Owner, Player, Position, Priority,
    Reach, Room, SendError, Show, Static, Viewpoint,
};
pub use router::{Ban, Member, Router, RouterStats, Ticket};
pub use server::{Server, ServerStats, Traffic};
pub use systems::{
    Audience, Claim, ClientStep, Command, Effect, Frame, InOrder, KillCam, Ordered, Seen, ServerStep, Sight,
    Step, To, Unseen,
};

// What Tickwire's other crates need of the core, and its users do not.

/// Settings by their keys, for files and the command line.
pub mod setting_keys {
    pub use crate::base::{Entries, Entry, refusal, setting_entries};
}

/// Writing a server's ticks and states down, and playing them again, for the crate that keeps the file.
pub mod recording {
    pub use crate::game::with_setup;
    pub use crate::model::MatchSetup;
    pub use crate::server::world_state::{
        Happening, PlayerState, StateColumn, StateType, StateTypes, WorldState,
    };
    pub use crate::server::{
        JournalSink, Journaling, Playback, RecordedGame, RecordedTick, StateShower, StateSource,
    };
}

/// Running a router's matches on a pool of threads.
pub mod hosting {
    pub use crate::router::{HostedMatch, Hosting, Progress};
}

/// Comparing what two sides did, for the arena's report.
pub mod auditing {
    pub use crate::base::Cadence;
    pub use crate::client::live_moment;
    pub use crate::diagnostics::{Deliveries, DeliveryAudit, DeterminismCheck, ShotLog, note_shot};
    pub use crate::systems::{PartOutline, ShotNote, ShotOutcome};
}

/// Looking into a match as it is played, for the page.
pub mod inspecting {
    pub use crate::diagnostics::{Findings, Inspector, Pose, ServerSide};
    pub use crate::server::allow_inspection;
}

/// A game as plain data, and its values as bare lanes, for TypeScript, C and the index of targets.
pub mod untyped {
    pub use crate::client::{Declared, Delivery, DeliveryKind, JsonMatches, Role, UntypedClient};
    pub use crate::dynamic::UntypedType;
    pub use crate::game::Description;
}

/// What bots need: a place in the game, a memory, and a cheaper way to read.
pub mod bots {
    pub use crate::base::TypeMap;
    pub use crate::client::{Subscribing, Subscription};
    pub use crate::game::Extensions;
}

/// A game whose code is a script, for the crate that has the language.
pub mod scripting {
    pub use crate::base::prefetch;
    pub use crate::dynamic::{
        Parts, ScriptStep, actions_of, last_heard, parts_of, reply_to, request_id_number, request_number,
        reveal,
    };
    pub use crate::game::{MAX_SOURCE_BYTES, Script, ScriptDeclarations, ScriptLoader, Scripted, Side};
    pub use crate::model::{ActionKind, GLOBALS, action_names, intern, was_pressed_this_frame};
}

/// What rigid bodies need: an index of their own, a say in who predicts what, and both of a player's timelines.
pub mod physics_access {
    pub use crate::base::is_budget_tight;
    pub use crate::game::physics_declarations::{asset, assignable, present_first, refuse};
    pub use crate::model::{GLOBALS, intern};
    pub use crate::systems::physics_access::{
        assign_predictions, ids_in, interpolated, interpolated_in, is_predicted_in, note_mistake, note_reads,
        predicted, swap_cache, worlds,
    };
}
