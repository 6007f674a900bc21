//! What the two sides say to each other: `frames` on the `stream`, and the `state`, `input` and `payloads` that go
//! in a `datagram`. Each layout stands above the code that writes it and reads it. The `interpolator` is here too,
//! since both sides must do its arithmetic alike.

mod datagram;
mod entity;
mod frames;
mod input;
mod interpolator;
mod payloads;
mod prerequisite;
mod recovery;
mod rich;
mod screen;
mod state;
mod stream;
mod tagged;
mod tunnel;
mod usual_values;

pub use datagram::{DatagramKind, Fragmenter, Reassembler, size_limit};
pub use entity::{CodeTable, Feed, FeedFormat, SlotKey};
pub use frames::{
    ClientFrame, Hello, MAX_TOKEN_BYTES, ResumeToken, Resumption, ServerFrame, VERSION, Welcome,
    manifest_difference, manifest_hash,
};
pub use input::{
    InputHeader, MOST_TICKS, ServerCounters, TickInput, read_input_datagram, write_input_datagram,
};
pub use interpolator::{Interpolator, NextState};
pub use payloads::{UnreliableBatcher, UnreliableFilter, end_batch};
pub use prerequisite::Prerequisite;
pub use recovery::Recovery;
pub use rich::{NO_VERSION, RichForm, RichUpdate, rich_version};
pub use screen::{DrawnValue, LateArrival, MOST_SCREEN_BYTES, ScreenReport};
pub use state::{
    Baselines, Mark, MarkWriter, STAMPS_PER_TICK, SecondBaseline, SendSummary, StateHeader, TABLE_NAMES,
    read_marks,
};
pub use stream::{Inbox, Outbox};
pub use tagged::TaggedTransport;
pub use tunnel::{TUNNEL_HEADER, TUNNELLED, Tunnel};
pub use usual_values::{MOST_USUAL, UsualValues};
