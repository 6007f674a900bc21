//! Fourth in a send: an entity's bits, against the baseline that a client has acknowledged.
//!
//! The bits name no client, so the `encoder` makes them once for each baseline, and `bulk` makes the most used ones
//! ahead. `tables` learns the codes that they are written in.

mod bulk;
mod encoder;
mod tables;
mod usual;

pub use bulk::BulkEncoder;
pub use encoder::{EncodedPage, EncoderCache, StateEncoder};
pub use tables::{LearntTable, TableChoice, TableLearner};
