//! Tells a player's inspector the server's side of that player's game, once it has given the secret.

use super::Server;
use super::client_connection::ClientConnection;
use crate::base::{ClientId, Tick};
use crate::game::Game;
use crate::instrumentation::{BytePart, InspectorReport, InspectorRequest, ShotReport, StageCopy};
use crate::protocol::ServerFrame;
use std::collections::{BTreeMap, BTreeSet};
use subtle::ConstantTimeEq;
use tickwire_wire::NetId;

const BITS_EVERY_MS: u64 = 250;
/// A connection with this much waiting is sent no more reports, and no report is longer.
const MOST_BYTES: usize = 256 << 10;
const MOST_TRACED_TICKS: u64 = 64;

/// Lets an inspector that gives this secret see into the game's servers.
pub fn allow_inspection(game: Game, secret: String) -> Game {
    game.edit(|game| game.inspector_secret = Some(secret))
}

pub struct Inspectors {
    /// Each with the tick on which its connection was admitted.
    players: BTreeMap<ClientId, Tick>,
    /// Whether something else had asked for these first, and so still wants them afterwards.
    had_trace: bool,
    had_shots: bool,
}

/// Returns false if there is no room for it.
fn tell(connection: &mut ClientConnection, report: &InspectorReport) -> bool {
    let bytes = postcard::to_allocvec(report).unwrap_or_default();
    let is_brief = bytes.len() < 256;
    let has_room = is_brief || connection.peer.outbox.backlog() + bytes.len() <= MOST_BYTES;
    if has_room {
        connection.peer.outbox.push(&ServerFrame::Inspection(&bytes));
        connection.peer.count(|counts| counts.queue(BytePart::Overhead("the inspector"), bytes.len() * 8));
    }
    has_room
}

impl Server {
    pub(super) fn answer_inspector(&mut self, player: ClientId, request: InspectorRequest) {
        let Some(admitted) = self.connections.get(&player).map(|connection| connection.admitted) else {
            return;
        };
        let is_accepted =
            self.inspectors.as_ref().is_some_and(|it| it.players.get(&player) == Some(&admitted));
        let report = match request {
            InspectorRequest::Begin(secret) => self.admit_inspector(player, admitted, &secret),
            InspectorRequest::Trace { after, until, entities } if is_accepted => {
                InspectorReport::Trace(self.copy_trace(after, until, entities.into_iter().collect()))
            }
            InspectorRequest::End => return self.dismiss_inspector(player),
            InspectorRequest::Trace { .. } => return,
        };
        if let Some(connection) = self.connections.get_mut(&player)
            && !tell(connection, &report)
        {
            tell(connection, &InspectorReport::Trace(Vec::new()));
        }
        self.has_backlog = true;
    }

    fn admit_inspector(&mut self, player: ClientId, admitted: Tick, given: &str) -> InspectorReport {
        let Some(secret) = &self.rules.inspector_secret else {
            return InspectorReport::Refused("the server has no `inspector.secret_file`".into());
        };
        if !bool::from(secret.as_bytes().ct_eq(given.as_bytes())) {
            return InspectorReport::Refused("that is not the server's secret".into());
        }
        let had_trace = self.simulation.trace.is_some();
        let had_shots = self.shots.is_some();
        let first = || Box::new(Inspectors { players: BTreeMap::new(), had_trace, had_shots });
        if self.inspectors.get_or_insert_with(first).players.insert(player, admitted).is_none()
            && self.may_warn()
        {
            tracing::warn!(%player, "is inspecting the match, which slows it");
        }
        self.start_explaining();
        self.shots.get_or_insert_default();
        if let Some(connection) = self.connections.get_mut(&player) {
            connection.peer.byte_counts.get_or_insert_default();
        }
        InspectorReport::Accepted
    }

    fn dismiss_inspector(&mut self, player: ClientId) {
        let Some(inspectors) = &mut self.inspectors else { return };
        inspectors.players.remove(&player);
        if let Some(connection) =
            self.connections.get_mut(&player).filter(|_| self.ended_byte_counts.is_none())
        {
            connection.peer.byte_counts = None;
        }
        if let Some(last) = self.inspectors.take_if(|inspectors| inspectors.players.is_empty()) {
            self.simulation.trace.take_if(|_| !last.had_trace);
            self.shots.take_if(|_| !last.had_shots);
        }
    }

    fn copy_trace(&self, after: Tick, until: Tick, entities: BTreeSet<NetId>) -> Vec<StageCopy> {
        let Some(trace) = self.simulation.trace.as_ref().filter(|_| until.since(after) <= MOST_TRACED_TICKS)
        else {
            return Vec::new();
        };
        let first = trace.stages.partition_point(|stage| stage.at.0 <= after).saturating_sub(1);
        let stages = trace.stages.range(first..).take_while(|stage| stage.at.0 <= until);
        // Another player's input may be the cause, so what drives anything is kept too.
        let inputs =
            stages.clone().flat_map(|stage| stage.after.cells()).filter(|cell| cell.1 == self.rules.input);
        let driven: BTreeSet<_> = inputs.map(|cell| cell.0).collect();
        let keeps_driven = driven.len() <= 16;
        StageCopy::of(stages, |id| entities.contains(&id) || keeps_driven && driven.contains(&id))
    }

    /// Call it at the end of each tick.
    pub(super) fn report_to_inspectors(&mut self) {
        let Some(inspectors) = &self.inspectors else { return };
        let tick = self.simulation.tick;
        let mut gone = Vec::new();
        for (&player, &admitted) in &inspectors.players {
            let Some(connection) = self.connections.get_mut(&player).filter(|it| it.admitted == admitted)
            else {
                gone.push(player);
                continue;
            };
            if let Some(shots) = &self.shots {
                for note in shots.borrow().iter().filter(|note| note.player == player && note.tick == tick) {
                    tell(connection, &InspectorReport::Shot(ShotReport::of(note, true)));
                }
            }
            if let Some(counts) = &connection.peer.byte_counts
                && tick.0.is_multiple_of(self.cadence.ticks(BITS_EVERY_MS).max(1))
            {
                let mut by_name = BTreeMap::<String, u64>::new();
                for (part, bits) in &counts.down {
                    *by_name.entry(part.name(&self.rules).into()).or_default() += bits;
                }
                tell(connection, &InspectorReport::Bits(by_name.into_iter().collect()));
            }
        }
        if let Some(shots) = self.shots.as_mut().filter(|_| !inspectors.had_shots) {
            shots.get_mut().clear();
        }
        for player in gone {
            self.dismiss_inspector(player);
        }
    }
}
