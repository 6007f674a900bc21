//! A frame, from the transport to the game's `present` systems.

use super::Client;
use super::connection::{Event, FrameContext, Status};
use super::matches::JsonMatches;
use super::session::{ClientParts, Session};
use super::view::{ReceivedPoses, shown_predicted};
use crate::base::{Moment, Reason};
use crate::drawing::Sketch;
use crate::game::{Description, Side};
use crate::model::Perception;
use crate::protocol::{Resumption, ServerFrame};
use crate::systems::Frame;
use std::sync::Arc;
use std::time::Duration;

/// Lanes of messages past which the rest of the stream waits for the next frame.
const MOST_LANES_A_FRAME: usize = 1 << 22;

/// Running.
impl Client {
    /// Runs one frame: reads what has arrived, runs zero or more ticks, and brings the view to `now`,
    /// which is the time since any fixed start.
    pub fn update(&mut self, now: Duration) {
        let before = self.now.unwrap_or(now);
        let elapsed = now.saturating_sub(before);
        self.now = Some(before + elapsed);
        if let Some(log) = &mut self.rollback_log {
            log.evidence.clear();
        }
        let change = self.change_view();
        let now = before + elapsed;
        if let Err(reason) =
            self.update_connection(now, elapsed).and_then(|()| self.update_past(now, elapsed))
        {
            self.end(reason);
        }
        self.merge_past_output(change);
        if let Some(request) = self.whereabouts.next_move.take() {
            self.move_to_json(&request);
        }
        self.output = std::mem::take(&mut self.next_output);
        self.next_output.log = std::mem::take(&mut self.output.log);
        self.present(elapsed);
        if let Some(part) = self.rules.scripting.as_ref().and_then(|support| support.part.as_ref()) {
            Arc::clone(&part.script).on_frame(self);
            self.sampler.actions.end_frame();
        }
    }

    /// An error ends the connection.
    pub(super) fn update_connection(&mut self, now: Duration, elapsed: Duration) -> Result<(), Reason> {
        let Some(connection) = &mut self.connection else { return Ok(()) };
        let context = &mut FrameContext {
            rules: &self.rules,
            output: &mut self.next_output,
            stats: &mut self.stats,
            now,
            elapsed,
        };
        connection.flush(context.stats);
        let has_stream = connection.fill(context.stats);
        let mut lanes = 0;
        let mut script = None;
        while lanes < MOST_LANES_A_FRAME
            && let Some(frame) = connection.stream.next(context.rules)?
        {
            match (frame, &mut self.session) {
                (ServerFrame::Script { from, source }, _) => {
                    let support = context.rules.scripting.as_ref().ok_or(Reason::Malformed)?;
                    script = Some((support.replace)(context.rules, Side::Client, source, from));
                    break;
                }
                (ServerFrame::Description(bytes), None) if context.rules.follows => {
                    script = Some(Description::follow(bytes, context.rules));
                    break;
                }
                (ServerFrame::MoveRefused(reason), _) => {
                    context.output.events.push(Event::MoveRefused(reason))
                }
                (ServerFrame::Moving, Some(session)) => {
                    session.end(&mut connection.commands, context);
                    connection.leave_match(context);
                    context.output.events.push(Event::Moving);
                    self.session = None;
                    self.past.close();
                    self.resume = None;
                    self.status = Status::Connecting;
                    self.whereabouts.current_match.clear();
                    self.sampler.forget_presses();
                    // The next match's rules must not come in the frame that has this one's last messages.
                    break;
                }
                (ServerFrame::Match { tag, info }, None) => {
                    connection.transport.tag = Some(tag);
                    self.whereabouts.current_match = info.into();
                    self.whereabouts.lobby.clear();
                    self.status = Status::Connecting;
                }
                (ServerFrame::Lobby(lobby), None) => {
                    if !lobby.is_empty() {
                        self.whereabouts.lobby = lobby.into();
                    }
                    self.status = Status::Waiting;
                }
                (ServerFrame::TunnelOpens { number, through }, Some(_)) => {
                    self.past.open(&self.rules, number, through);
                    // Each is a client to make, so a frame takes only a few.
                    lanes += MOST_LANES_A_FRAME / 4;
                }
                (ServerFrame::Tunnelled(bytes), Some(_)) => self.past.give_stream(bytes)?,
                (ServerFrame::TunnelCloses, Some(_)) => self.past.close(),
                (frame, Some(session)) => {
                    lanes += session
                        .read_stream_frame(frame, &mut connection.commands, context)
                        .map_err(|_| Reason::Malformed)?;
                }
                (ServerFrame::Welcome(welcome), None) => {
                    let mut session = Session::new(context.rules, &welcome, self.subscription);
                    session.predictor.scene.mistakes = Arc::clone(&self.mistakes);
                    let acks = session.receiver.decoder.acks;
                    connection.commands.perception = Perception { moment: Moment::at(welcome.tick), acks };
                    if context.output.log.is_wanted {
                        context.output.log.start(welcome.id, welcome.tick);
                        connection.commands.unlogged = Some(Vec::new());
                    }
                    self.view.clear(&mut context.output.events);
                    context.output.events.push(Event::Connected(welcome.id));
                    self.session = Some(Box::new(session));
                    let attempt = self.resume.map_or(0, |last| last.attempt);
                    self.resume = Some(Resumption { token: welcome.resume, attempt });
                    self.status = Status::Connected;
                }
                (_, None) => return Err(Reason::Malformed),
            }
        }
        let has_datagrams = self
            .session
            .as_mut()
            .is_some_and(|it| it.read_datagrams(&mut self.datagram, connection, &mut self.past, context));
        if lanes < MOST_LANES_A_FRAME && !has_stream && script.is_none() {
            connection.check_open()?;
        }
        connection.check_timeout(context, has_stream || has_datagrams, self.session.is_some())?;
        if let Some(session) = &mut self.session {
            let mut parts = ClientParts {
                sampler: &mut self.sampler,
                view: &mut self.view,
                shots: self.shots.as_ref(),
                rollback_log: self.rollback_log.as_deref_mut(),
            };
            session.run_frame(connection, &mut parts, context);
        }
        script.map_or(Ok(()), |loaded| self.take_script(loaded))
    }

    /// Runs the game's hooks and `present` systems on the finished view.
    fn present(&mut self, elapsed: Duration) {
        if let Some(sketch) = &mut self.sketch {
            *sketch = Sketch { centre: sketch.centre, look: sketch.look, ..Sketch::default() };
        }
        let id = self.id();
        let kill_cam = self.kill_cam();
        let (view, session, connection) = match self.past.shown_mut() {
            Some(past) => (&mut past.view, &past.session, &past.connection),
            None => (&mut self.view, &self.session, &self.connection),
        };
        let session = session.as_deref().filter(|_| !self.rules.present.is_empty());
        let connected = session.zip(connection.as_ref()).filter(|_| view.aids.interpolation);
        let received = connected.map(|(session, connection)| {
            ReceivedPoses::at(&self.rules, &session.receiver.store, connection.commands.perception.moment)
                .seen(session.id, session.input.tick)
        });
        let shown = &view.shown;
        let is_predicted =
            |id| session.is_some_and(|it| shown_predicted(shown, &it.receiver.store, id).is_some());
        let mut frame = Frame {
            player: (id, view.character),
            kill_cam,
            view: &mut view.world,
            elapsed,
            sketch: self.sketch.as_mut(),
            delivered: self.output.delivered(&self.rules.channels),
            entities: &view.by_id,
            received: received.as_ref(),
            is_predicted: &is_predicted,
            memories: &mut self.memories,
        };
        for event in &self.output.events {
            if let Event::Connected(id) = event {
                for hook in &self.rules.on_connected {
                    hook(&mut frame, *id);
                }
            } else if let Event::Disconnected(reason) = event {
                for hook in &self.rules.on_disconnected {
                    hook(&mut frame, reason);
                }
            }
        }
        for system in &self.rules.present {
            system(&mut frame);
        }
    }
}
