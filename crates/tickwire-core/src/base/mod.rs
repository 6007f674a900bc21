//! What everything else stands on, and that knows nothing of any game: ids, ticks and sends, settings, the
//! [`Transport`] that bytes pass through, random numbers and threads.

mod cadence;
mod counters;
mod ids;
mod link;
mod memory_transport;
mod prefetch;
mod random;
mod reason;
mod sample_window;
mod setting_table;
pub mod settings;
mod time;
mod transport;
mod type_map;
mod worker_pool;

pub use cadence::Cadence;
pub use ids::ClientId;
pub use link::{Conditions, Direction, Link};
pub use memory_transport::MemoryTransport;
pub use prefetch::{prefetch, prefetch_after};
pub use random::Random;
pub use reason::Reason;
pub use sample_window::SampleWindow;
pub use setting_table::{Entries, Entry, SettingsError, refusal};
pub use settings::{Interpolation, Settings, is_budget_tight, setting_entries};
pub use time::{Moment, SendNumber, Tick, expand};
pub use transport::Transport;
pub use type_map::TypeMap;
pub use worker_pool::WorkerPool;

pub(crate) use counters::counters;
