//! The game, if any, that this copy of the library was built around.

use tickwire::Game;

/// Makes this crate a copy of `libtickwire` that predicts a Rust game. Give it the [`Game`](tickwire::Game), which is
/// made anew for each client.
///
/// ```
/// tickwire_c::library!(tickwire_games::starter::game());
/// # fn main() {}
/// ```
#[macro_export]
macro_rules! library {
    ($game:expr) => {
        const _: () = {
            #[unsafe(no_mangle)]
            fn tickwire_built_in_game() -> ::std::option::Option<$crate::Game> {
                ::std::convert::Into::into($game)
            }
        };
    };
}

// SAFETY: `library!` defines it, with this signature.
unsafe extern "Rust" {
    safe fn tickwire_built_in_game() -> Option<Game>;
}

pub fn game() -> Option<Game> {
    tickwire_built_in_game()
}
