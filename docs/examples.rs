//! Runs the manual's examples as tests.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("first-game.md")]
#[doc = include_str!("luau.md")]
#[doc = include_str!("declarations.md")]
#[doc = include_str!("run-time-types.md")]
#[doc = include_str!("prediction.md")]
#[doc = include_str!("rigid-bodies.md")]
#[doc = include_str!("lag-compensation.md")]
#[doc = include_str!("sending-less.md")]
#[doc = include_str!("messages.md")]
#[doc = include_str!("arena.md")]
#[doc = include_str!("explaining.md")]
#[doc = include_str!("replays.md")]
#[doc = include_str!("servers.md")]
#[doc = include_str!("browser.md")]
struct Manual;
