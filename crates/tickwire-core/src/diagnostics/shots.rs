//! The casts that each side makes, noted so that they can be compared.

use crate::client::Client;
use crate::server::Server;
use crate::systems::{Seen, ShotNote, ShotOutcome};

/// A side whose casts can be noted.
pub trait ShotLog {
    /// Starts to note casts, and takes those noted since the last call.
    fn take_shots(&mut self) -> Vec<ShotNote>;
}

impl ShotLog for Server {
    fn take_shots(&mut self) -> Vec<ShotNote> {
        self.shots.get_or_insert_default().take()
    }
}

impl ShotLog for Client {
    fn take_shots(&mut self) -> Vec<ShotNote> {
        self.shots.get_or_insert_default().take()
    }
}

/// Notes a cast, if anyone is listening. `outcome` is given the view to cast in again, where the shooter's screen
/// is not `seen`.
pub fn note_shot(
    seen: &Seen<'_>,
    aim: [[f32; 3]; 2],
    outcome: impl FnOnce(Option<&Seen<'_>>) -> ShotOutcome,
) {
    if let Some(shots) = seen.shots {
        let on_screen = seen.on_screen.map(|poses| Seen {
            poses: Box::new(poses),
            on_screen: None,
            shots: None,
            ..*seen
        });
        shots.borrow_mut().push(ShotNote {
            player: seen.player,
            tick: seen.tick,
            aim: aim.map(|vector| vector.map(f32::to_bits)),
            moments: [seen.claimed, seen.used],
            outcome: outcome(on_screen.as_ref()),
        });
    }
}
