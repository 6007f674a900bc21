//! One tick of the server, stage by stage.

use super::Server;
use super::client_connection::{ConnectionRewinder, Connections, prefetched, with_players};
use super::connection::ReadContext;
use super::rewind::RewindContext;
use super::routing::Notice;
use super::send::{MessageWriter, OutgoingMessage, SendSource, SendState};
use super::simulation::Simulation;
use crate::base::{ClientId, Reason};
use crate::systems::ReceivedClaim;
use std::sync::Arc;
use std::time::Duration;

/// The longest that a message waits for a send.
const MESSAGE_WAIT_MS: u64 = 33;

fn input_of(connections: &Connections, player: ClientId) -> Option<&[i32]> {
    connections.get(&player).map(|connection| &connection.inputs.current.input[..])
}

/// Running.
impl Server {
    /// Runs the ticks that are due by `now`, the time since any fixed start, and returns when the next is.
    pub fn update(&mut self, now: Duration) -> Duration {
        let (start, done) = *self.schedule.get_or_insert((now, 0));
        let rate = u128::from(self.cadence.tick_rate);
        let second = Duration::from_secs(1).as_nanos();
        let due = ((now.saturating_sub(start).as_nanos() * rate / second) as u64 + 1).max(done);
        let run = (due - done).min(self.rules.settings.world.catch_up_ticks);
        for _ in 0..run {
            self.tick();
        }
        self.stats.ticks_skipped += due - done - run;
        self.schedule = Some((start, due));
        start + Duration::from_nanos((u128::from(due) * second).div_ceil(rate) as u64)
    }

    /// Runs one tick: reads what has arrived, steps the game, and sends what is due.
    pub fn tick(&mut self) {
        self.simulation.stopwatch.start();
        self.finish_reload();
        self.simulation.begin_tick();
        self.stats.ticks += 1;

        self.read_connections();
        self.poll_handshakes();
        self.advance_inputs();
        self.simulation.stopwatch.lap("reading clients");

        if !self.paused {
            self.with_rewinder(|simulation, rewinder| {
                simulation.step(|id| input_of(rewinder.connections, id), rewinder)
            });
        }

        // No system will ever read them.
        if self.rules.shows_recording {
            self.simulation.authority.commands.clear();
        }

        self.post_messages();
        for (player, reason) in std::mem::take(&mut self.simulation.kicks) {
            self.kick(player, reason);
        }
        self.pass_on_match_control();
        self.simulation.stopwatch.lap("messages");

        if self.cadence.is_send(self.simulation.tick) {
            self.send();
        }
        self.show_past();
        self.report_to_inspectors();
        if self.has_backlog || !self.is_send_near() {
            self.flush_streams();
        }
        self.closing.flush(self.simulation.tick);
        self.simulation.stopwatch.lap("messages");
        self.simulation.end_tick();
    }

    pub(crate) fn with_rewinder<R>(
        &mut self,
        work: impl FnOnce(&mut Simulation, &ConnectionRewinder<'_>) -> R,
    ) -> R {
        let context = RewindContext {
            rules: &self.rules,
            cadence: self.cadence,
            history: &self.replicator.capture.shared,
            private: &self.replicator.capture.private,
            shots: self.shots.as_ref(),
        };
        work(&mut self.simulation, &ConnectionRewinder { context, connections: &self.connections })
    }

    fn read_connections(&mut self) {
        let context = ReadContext {
            rules: &self.rules,
            cadence: self.cadence,
            tick: self.simulation.tick,
            paused: self.paused,
        };
        self.pool.share(
            &mut self.read_outputs,
            prefetched(&mut self.connections),
            |output, (_, connection)| {
                connection.read(context, output);
            },
        );
        let commands = &mut self.simulation.authority.commands;
        let waiting = commands.len();
        let mut ended = Vec::new();
        let mut moves = Vec::new();
        let mut inspections = Vec::new();
        let mut malformed_from = None;
        for output in &mut self.read_outputs {
            commands.append(&mut output.commands);
            ended.append(&mut output.ended);
            moves.append(&mut output.moves);
            inspections.append(&mut output.inspections);
            malformed_from = output.malformed_from.take().or(malformed_from);
        }
        // Sorted, so that it does not matter which thread read what. The `cfg!` keeps the sort out of a page.
        if cfg!(all(feature = "threads", not(target_family = "wasm"))) && self.read_outputs.len() > 1 {
            commands[waiting..].sort_by_key(|command| command.from);
            ended.sort_by_key(|ending| ending.0);
            moves.sort_by_key(|request| request.0);
        }
        self.simulation.note_commands(waiting);
        if let Some(player) = malformed_from.filter(|_| self.may_warn()) {
            tracing::warn!(%player, "malformed packet; others within a second are counted, not logged");
        }
        for (id, request) in moves {
            self.notify(Notice::Request(id, request));
        }
        for (id, request) in inspections {
            self.answer_inspector(id, request);
        }
        for (id, reason) in ended {
            self.end(id, reason);
        }
    }

    /// True at most once a second, so that no peer can fill the log.
    pub(crate) fn may_warn(&mut self) -> bool {
        if self.simulation.tick < self.next_warning {
            return false;
        }
        self.next_warning = self.simulation.tick + self.cadence.tick_rate;
        true
    }

    fn advance_inputs(&mut self) {
        let Simulation { authority, tick, scene, .. } = &mut self.simulation;
        let hold_ticks = self.cadence.ticks(self.rules.settings.input.hold_ms);
        authority.claims.clear();
        for player in authority.players.values_mut() {
            player.input_guessed = true;
        }
        let connections = self.connections.iter_mut().map(|(id, connection)| (*id, &mut **connection));
        for (player, connection) in with_players(connections, authority.players.values_mut()) {
            if let Some(is_guessed) = connection.inputs.advance(&self.rules, *tick, hold_ticks) {
                player.input_guessed = is_guessed;
                connection.peer.traffic.input_ticks += 1;
                connection.peer.traffic.inputs_late +=
                    u64::from(is_guessed) + std::mem::take(&mut connection.inputs.wrongly_repeated);
            }
            player.round_trip =
                self.cadence.to_duration(connection.acknowledgements.round_trip.ticks(self.cadence));
            for (tick, character, component, lanes) in connection.inputs.claims.drain(..) {
                if player.character.is_some() && scene.entity(character) == player.character {
                    authority.claims.push(ReceivedClaim { from: player.id, tick, component, lanes });
                }
            }
        }
        self.simulation.take_inputs(|id| input_of(&self.connections, id));
    }

    /// Counts the claims that this tick's systems judged, and hands the systems' messages to the connections.
    pub(crate) fn post_messages(&mut self) {
        let Simulation { authority, messages, scene, tick, .. } = &mut self.simulation;
        for (player, is_accepted) in authority.verdicts.get_mut().drain(..) {
            let connection = self.connections.get_mut(&player);
            let traffic =
                connection.map_or(&mut self.stats.traffic, |connection| &mut connection.peer.traffic);
            traffic.claims_made += 1;
            traffic.claims_rejected += u64::from(!is_accepted);
        }
        let delayed = self.past.as_mut().map(|past| past.take_delayed_messages(*tick)).unwrap_or_default();
        if messages.is_empty() && delayed.is_empty() {
            return;
        }
        let mut outgoing = Vec::new();
        for (to, payload) in messages.drain(..) {
            if let Some(tap) = &mut self.state_tap {
                tap.note_message(&to, &payload, authority.players.values());
            }
            let named = scene.named_by(&self.rules.channels[payload.channel].schema, &payload.lanes);
            outgoing.push((to, Arc::new(OutgoingMessage { payload, named })));
        }
        if let Some(past) = &mut self.past {
            past.delay_messages(*tick, &outgoing);
        }
        for (player, connection) in
            with_players(prefetched(&mut self.connections), authority.players.values())
        {
            let SendState { stream, budget, .. } = &mut connection.send;
            let is_delayed = self.rules.delays(player);
            let earlier = if is_delayed { &delayed[..] } else { &[] };
            let present = outgoing.iter().filter(|(to, _)| !is_delayed || !to.is_broadcast());
            for (_, message) in earlier.iter().chain(present).filter(|(to, _)| to.includes(player)) {
                stream.messages.post(&self.rules, message, &mut connection.peer, &mut budget.messages);
            }
            stream.messages.end_messages(&mut connection.peer);
        }
    }

    fn send(&mut self) {
        self.tap_state();
        let Simulation { scene, authority, effects, stopwatch, tick, .. } = &mut self.simulation;
        let source = SendSource {
            scene,
            resources: &authority.resources,
            effects,
            stopwatch,
            tick: *tick,
            paused: self.paused,
        };
        let clients = with_players(prefetched(&mut self.connections), authority.players.values());
        let clients = clients.map(|(player, connection)| connection.destination(player));
        self.has_backlog = self.replicator.send(&self.rules, source, clients, &self.pool);
        let unsendable = std::mem::take(&mut self.replicator.capture.rich.unsendable);
        for component in unsendable.iter().filter(|_| !self.rules.shows_recording) {
            scene.mistakes.note(format!(
                "`{}` is on an entity with nothing that everyone may see, so it reaches nobody; add any replicated component",
                self.rules.components[component].key.name
            ));
        }
        if self.rules.settings.replication.learn {
            let next = ClientId(self.replicator.last_sampled.0.wrapping_add(1));
            let in_turn = self.connections.range(next..).chain(self.connections.range(..next));
            self.replicator
                .learn(in_turn.map(|(id, connection)| (*id, &connection.send)), self.connections.len());
            stopwatch.lap("learning codes");
        }
    }

    /// Whether messages should wait for a send, and share its packet.
    fn is_send_near(&self) -> bool {
        let tick = self.simulation.tick;
        let next_send = self.cadence.tick_of(self.cadence.send_by(tick) + 1);
        self.cadence.is_send(tick) || next_send.since(tick) <= self.cadence.ticks(MESSAGE_WAIT_MS)
    }

    fn flush_streams(&mut self) {
        let mut too_slow = Vec::new();
        for (id, connection) in &mut self.connections {
            if connection.send.flush(self.simulation.tick, &mut connection.peer)
                && MessageWriter::is_overflowing(&connection.peer)
            {
                too_slow.push(*id);
            }
        }
        for id in too_slow {
            self.end(id, Reason::TooSlow);
        }
    }
}
