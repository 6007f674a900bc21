//! Server-authoritative multiplayer, tied to no engine.
//!
//! A [`Game`] declares its components, input and systems once. A [`Server`] and its [`Client`]s then
//! replicate, predict and interpolate it, and an [`Arena`] tests it with bots on a bad network.
//!
//! ```
//! use tickwire::prelude::*;
//!
//! #[derive(Wire, Clone, Default)]
//! struct Mover {
//!     #[wire(step = 0.01)]
//!     position: Vec2,
//! }
//!
//! #[derive(Wire, Clone, Default)]
//! struct Stick(#[wire(step = 0.01, range = -1.0..=1.0)] Vec2);
//!
//! let game = Game::new("walk")
//!     .player(|_| (Mover::default(),))
//!     .input::<Stick>()
//!     .predict::<Mover>()
//!     .interpolate::<Mover>()
//!     .predicted_system(|step| {
//!         for (mover, stick) in &mut step.query::<(&mut Mover, &Stick)>() {
//!             mover.position += stick.0 * 7.0 * step.dt();
//!         }
//!     })
//!     .bot(|bot| {
//!         let direction = bot.random().direction();
//!         bot.set_input(Stick(direction));
//!     });
//!
//! let report = Arena::new(game).bots(4).latency_ms(80).run(5.0)?;
//! assert!(report.converged);
//! assert_eq!(report.prediction.rollbacks, 0);
//! # Ok::<(), tickwire::GameError>(())
//! ```

pub use tickwire_arena::{Arena, Bot, BotBehaviour};
pub use tickwire_core::{
    Actions, Aids, AlwaysRelevant, Applicant, Audience, Binding, Camera, Claim, Client, ClientId,
    ClientStats, ClientStep, Command, Delay, Effect, Embedded, Event, Figure, Frame, Game, GameError,
    InOrder, InterestRadius, KillCam, MAX_COMMAND_BYTES, MAX_COMMANDS_PER_TICK, MAX_MESSAGE_BYTES,
    MemoryTransport, Mesh, Model, Moment, Ordered, Owner, Player, Position, Priority, Random, Reach, Reason,
    RequestError, RequestId, Room, Seen, SendError, Server, ServerStats, ServerStep, Settings, SettingsError,
    Show, Sight, Sketch, Static, Status, Step, Tick, To, Traffic, Transport, Unseen, Viewpoint,
};
#[cfg(all(feature = "host", not(target_family = "wasm")))]
pub use tickwire_host::run;
#[cfg(feature = "physics")]
pub use tickwire_physics::{d2, d3};
#[cfg(all(feature = "host", target_family = "wasm"))]
pub use tickwire_web::run;
#[doc(hidden)]
pub use tickwire_wire::__derive;
pub use tickwire_wire::{Cut, NetId, Symbol, Tracked, Wire};
pub use {glam, hecs};

/// Stepping a match by hand, and what it reports.
pub mod arena {
    pub use tickwire_arena::{
        Account, BotReport, Claims, Delays, Determinism, Dispute, Effects, Example, Explanation, Figures,
        Hazards, Inputs, Interpolation, Match, Messages, Percentiles, Prediction, Report, Rollbacks,
        RoutedMatches, Script, Shadows, Shots, Stretch,
    };
    pub use tickwire_core::{Direction, Link, first_disagreement};
}

/// Components, inputs, messages and effects that are declared while the program runs, with no Rust types.
///
/// A [`Type`](dynamic::Type) stands wherever a derived type would, and the game then behaves and crosses the network
/// just the same.
///
/// ```
/// use tickwire::dynamic::{self, DynamicDeclarations, FieldKind, FieldType, Types, Use};
/// use tickwire::prelude::*;
///
/// let fuel = Types::new().component("Fuel", FieldType::fields([("burnt", FieldType::new(FieldKind::U32))]))?;
/// let burnt = fuel.field::<u32>("burnt")?;
/// let full = fuel.value();
/// let game = Game::new("rockets")
///     .declare(&fuel, [Use::Predict])
///     .player_with(move |_, character| _ = full.clone().add_to(character))
///     .predicted_system(move |step| {
///         for rocket in dynamic::query(step, &[&fuel]) {
///             rocket.set(&burnt, rocket.get(&burnt) + 1);
///         }
///     });
/// let report = Arena::new(game).latency_ms(50).run(2.0)?;
/// assert!(report.converged && report.prediction.rollbacks == 0);
/// # Ok::<(), tickwire::GameError>(())
/// ```
pub mod dynamic {
    pub use tickwire_core::{
        DynamicDeclarations, DynamicEntity, Field, Inbound, Source, Type, Types, Use, Value, query,
    };
    pub use tickwire_wire::{Data, DataError, FieldKind, FieldType};
}

/// Games written in Luau. Each is a [`Game`] like any other, to which Rust can add.
///
/// ```no_run
/// let game = tickwire::luau::load("my-game")?;
/// let report = tickwire::Arena::new(game).bots(4).latency_ms(80).run(5.0)?;
/// assert_eq!(report.script.errors, 0);
/// # Ok::<(), tickwire::GameError>(())
/// ```
#[cfg(feature = "luau")]
pub mod luau {
    #[cfg(not(target_family = "wasm"))]
    pub use tickwire_luau::load;
    #[doc(hidden)]
    pub use tickwire_luau::{DEFINITIONS, used_memory};
    pub use tickwire_luau::{declared_type, from_modules, from_recording, or_any_from_server};
}

/// Many matches on one server, and how players find theirs.
pub mod matches {
    pub use tickwire_core::{Ban, Lobby, MatchInfo, MatchRequest, Member, Router, RouterStats, Ticket};
}

/// Why a prediction was wrong, and where bytes and time went.
pub mod explain {
    pub use tickwire_core::{Cause, Difference, Nondeterminism, Profile, Rollback, Share, ShareKind, Timing};
}

/// The tables of [`Settings`].
pub mod settings {
    pub use tickwire_core::settings::{
        Bending, Connection, Input, Interpolation, Matches, Prediction, Replication, Rewind, World,
    };
}

/// Recording a server, and playing that again or looking through it.
pub mod replay {
    pub use tickwire_replay::{Ending, Outcome, Recorder, Recording, Replay, ReplayError, Viewer};
}

/// QUIC: a listener for a server, and a connector for its clients. Neither needs an async runtime of yours.
#[cfg(all(feature = "net", not(target_family = "wasm")))]
pub mod net {
    pub use tickwire_net::{
        Certificate, Connector, Fingerprint, Limits, ListenOptions, Listener, NetError, Trust, WebOptions,
        entropy, flush,
    };
}

/// What nearly every game names.
pub mod prelude {
    pub use crate::{
        Actions, AlwaysRelevant, Arena, Binding, Bot, BotBehaviour, Client, ClientId, ClientStep, Cut, Event,
        Figure, Frame, Game, NetId, Owner, Player, Priority, Reach, Reason, Room, Seen, Server, ServerStep,
        Show, Sight, Sketch, Step, Symbol, Tick, To, Viewpoint, Wire,
    };
    pub use glam::{Quat, Vec2, Vec3, vec2, vec3};
    pub use hecs::Entity;
}
