//! Types that are declared while the program runs, for a game that has no Rust types of its own: a script's, or one
//! read from a file.
//!
//! `types` makes each [`Type`], and `declare` hands it to the same registration as a derived one, with one of the
//! `columns` to live in. The engine cannot tell the difference. The rest is how a game's code reaches such values:
//! by `field`, in a `value` or on an `entity`, and through the `access` that each generic method has a twin in.

mod access;
mod columns;
mod declare;
mod entity;
mod field;
mod script_access;
mod types;
mod untyped;
mod value;

pub use access::Inbound;
pub use declare::{DynamicDeclarations, Use};
pub use entity::{DynamicEntity, Source, query};
pub use field::Field;
pub use script_access::{
    ScriptStep, actions_of, last_heard, reply_to, request_id_number, request_number, reveal,
};
pub use types::{Type, Types};
pub use untyped::{UntypedType, parts_of};
pub use value::{Parts, Value};
