//! What a server or a client keeps of its own work while it is asked to: a `trace` of each system, counts of bytes
//! and time, and a log of what passed. None costs anything until it is started. `diagnostics` makes sense of them.

mod byte_counts;
mod delivery_log;
mod evidence;
mod inspection;
mod rollback;
mod stopwatch;
mod trace;
mod world_sample;

pub use byte_counts::{ByteCounts, BytePart, FRAMING};
pub use delivery_log::{ConnectionId, ConnectionLog, DeliveryEvent, DeliveryLog};
pub use evidence::Evidence;
pub use inspection::{InspectorReport, InspectorRequest, ShotReport, StageCopy};
pub use rollback::{Cause, Difference, Nondeterminism, Rollback};
pub use stopwatch::Stopwatch;
pub use trace::{Actor, Trace, TraceStage};
pub use world_sample::{EntityComponent, WorldSample, value_difference};
