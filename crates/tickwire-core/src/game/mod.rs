//! Declaring a game. The [`Game`] builder gathers `declarations`; `checks` refuses the wrong ones; and the result is
//! the [`Rules`] that a server or a client runs. Their `description` is what two peers must agree on. A
//! `script` declares a game through the same builder.

mod builder;
mod checks;
mod declarations;
mod description;
mod extensions;
mod manifest;
mod options;
pub mod physics_declarations;
mod register;
mod rules;
mod script;

pub use builder::Game;
pub use description::Description;
pub use extensions::Extensions;
pub use options::with_setup;
pub use script::{MAX_SOURCE_BYTES, Script, ScriptDeclarations, ScriptLoader, Scripted, Side};

pub(crate) use declarations::{Declarations, Declarer, Locator, System};
pub(crate) use rules::Rules;
