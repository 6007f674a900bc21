//! What Tickwire's other crates need of the core, and its users do not.
#![allow(missing_docs, reason = "none of it is offered to users")]

pub use crate::client::Untyped;
pub use crate::deliveries::{Deliveries, DeliveryAudit};
pub use crate::game::{Description, Memories, ShotNote, ShotOutcome};
pub use crate::server::{Playback, Sink, Turn};
pub use crate::setting::{Entries, Entry, refusal};

use crate::{Client, Game, GameError, Nondeterminism, Seen, Server, Settings};
use std::{any::Any, sync::Arc};

/// Every setting, under its full key.
pub fn settings_entries(settings: &mut Settings) -> Vec<Entry<'_>> {
    crate::settings::entries(settings)
}

/// Keeps something in a game, such as its bot.
pub fn extend(mut game: Game, extension: impl Any + Send + Sync) -> Game {
    game.extensions.push(Arc::new(extension));
    game
}

pub fn extension<T: Any>(game: &Game) -> Option<&T> {
    game.extensions.iter().rev().find_map(|extension| extension.downcast_ref())
}

pub fn describe(game: &Game) -> Result<Description, GameError> {
    Ok(Description::of(&*game.rules()?))
}

/// A game with no code, whose clients only interpolate.
pub fn described(bytes: &[u8]) -> Result<Game, GameError> {
    Description::declarations(bytes).map(Game::declaring)
}

/// Notes a cast, if anyone is listening. `outcome` is given the view to cast in again, where the shooter's screen
/// is not `seen`.
pub fn note_shot(
    seen: &Seen<'_>,
    aim: [[f32; 3]; 2],
    outcome: impl FnOnce(Option<&Seen<'_>>) -> ShotOutcome,
) {
    if let Some(notes) = seen.notes {
        let on_screen =
            seen.on_screen.map(|past| Seen { past: Box::new(past), on_screen: None, notes: None, ..*seen });
        notes.borrow_mut().push(ShotNote {
            player: seen.player,
            tick: seen.tick,
            aim: aim.map(|vector| vector.map(f32::to_bits)),
            moments: [seen.claimed, seen.used],
            outcome: outcome(on_screen.as_ref()),
        });
    }
}

/// Starts to note casts, and takes those noted since the last call.
pub fn take_server_shots(server: &mut Server) -> Vec<ShotNote> {
    server.notes.get_or_insert_default().take()
}

pub fn take_client_shots(client: &mut Client) -> Vec<ShotNote> {
    client.notes.get_or_insert_default().take()
}

/// Has a client read only its own entities. It acknowledges the rest, so a server does all the same work.
pub fn blindfold(client: &mut Client) {
    client.view.is_blind = true;
}

/// Runs again the ticks that an explaining client has predicted since the last call, and counts them.
pub fn check_determinism(client: &mut Client) -> Result<u64, Box<Nondeterminism>> {
    client.check_determinism()
}

/// Returns the key of the server's `NetId`s, or `None` if it has run a tick already.
pub fn start_journal(server: &mut Server, sink: Sink) -> Option<[u8; 16]> {
    server.start_journal(sink)
}

pub fn end_journal(server: &mut Server) {
    server.end_journal();
}

/// The declarations that a recording holds, a line for each fact.
pub fn manifest(game: &Game) -> Result<Vec<String>, GameError> {
    Ok(game.rules()?.recorded_manifest())
}

/// The name, manifest and settings of the game that a server runs.
pub fn declared(server: &Server) -> (&str, Vec<String>, &Settings) {
    let rules = server.rules();
    (&rules.name, rules.recorded_manifest(), &rules.settings)
}

pub use crate::protocol::frames::{fingerprint, first_difference};
