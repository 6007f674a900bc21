//! The C library with the `starter` sample's rules in it, so that it predicts that game.

tickwire_c::library!(tickwire_games::starter::game());
