//! A client's connection, from its hello to its end.

use super::events::{Event, RequestError};
use super::outgoing::Commands;
use super::session::{Host, Session};
use crate::Reason;
use crate::game::{MAX_MESSAGE_BYTES, Rules};
use crate::protocol::frames::{self, Down, Hello, ResumeToken, Up, VERSION, Welcome};
use crate::protocol::stream::Inbox;
use std::time::Duration;

const LONGEST_FRAME: usize = MAX_MESSAGE_BYTES + (128 << 10);
/// Stream bytes, and unpacked lanes, past which the rest waits for the next frame.
const MOST_PER_FRAME: (usize, usize) = (LONGEST_FRAME + 8, 1 << 22);

pub struct Connection {
    pub session: Option<Box<Session>>,
    pub resume: Option<ResumeToken>,
    /// Holds the hello until a session takes it over.
    greeting: Commands,
    inbox: Inbox,
    datagram: Vec<u8>,
    heard: Option<Duration>,
}

fn is_sound(welcome: &Welcome) -> bool {
    let Welcome { cadence, tick, sequence, mapped, depth, .. } = *welcome;
    cadence.is_valid() && tick.max(sequence) < 1 << 44 && mapped <= 1_000_000 && (2..=2_048).contains(&depth)
}

impl Connection {
    pub fn new(rules: &Rules, token: &[u8], resume: Option<ResumeToken>) -> Self {
        let (mut greeting, fingerprint) = (Commands::default(), rules.fingerprint);
        let extrapolation_ms = rules.settings.interpolation.extrapolation_ms as u16;
        greeting.outbox.push(&Up::Version(VERSION));
        greeting.outbox.push(&Up::Hello(Hello {
            fingerprint,
            token: token.to_vec(),
            resume,
            extrapolation_ms,
        }));
        Self { session: None, resume, greeting, inbox: Inbox::default(), datagram: Vec::new(), heard: None }
    }

    /// Runs one frame. An error ends the connection.
    pub fn update(&mut self, host: &mut Host<'_>) -> Result<(), Reason> {
        host.stats.bytes_sent += self.greeting.outbox.flush(host.transport, usize::MAX) as u64;
        let arrived = self.inbox.fill(host.transport, MOST_PER_FRAME.0);
        host.stats.bytes_received += arrived as u64;
        let is_drained = self.read_stream(host)?;
        let datagrams =
            self.session.as_mut().is_some_and(|session| session.read_datagrams(&mut self.datagram, host));
        let heard = self
            .heard
            .filter(|_| arrived == 0 && !datagrams && !host.transport.is_opening())
            .unwrap_or(host.now);
        self.heard = Some(heard);
        // Before admission the server's own timeout has a second to arrive, since it names the cause.
        let patience =
            host.rules.settings.connection.timeout_ms + if self.session.is_some() { 0 } else { 1_000 };
        if is_drained && arrived == 0 && host.transport.is_closed() {
            return Err(host.transport.failure().map_or(Reason::Lost, Reason::Unreachable));
        } else if host.now.saturating_sub(heard) > Duration::from_millis(patience) {
            return Err(Reason::TimedOut);
        }
        self.session.iter_mut().for_each(|session| session.frame(host));
        Ok(())
    }

    /// Returns whether it read every whole frame.
    fn read_stream(&mut self, host: &mut Host<'_>) -> Result<bool, Reason> {
        self.session.iter_mut().for_each(|session| session.lanes_read = 0);
        while self.session.as_ref().is_none_or(|session| session.lanes_read < MOST_PER_FRAME.1) {
            let Some(frame) = self.inbox.next(LONGEST_FRAME).map_err(|_| Reason::Malformed)? else {
                return Ok(true);
            };
            match (frame, &mut self.session) {
                (Down::Goodbye(reason), _) => return Err(reason),
                (Down::Manifest(theirs), _) => {
                    let difference = frames::first_difference(
                        ("the server", &theirs),
                        ("the client", &host.rules.manifest()),
                    );
                    return Err(Reason::Mismatch(difference));
                }
                (Down::Welcome(welcome), None) if is_sound(&welcome) => {
                    host.view.clear(&mut host.news.events);
                    host.news.events.push(Event::Connected(welcome.id));
                    self.resume = Some(welcome.resume);
                    let mut session = Session::new(host.rules, &welcome, std::mem::take(&mut self.greeting));
                    session.predictor.scene.mistakes = host.mistakes.clone();
                    if host.news.log.is_wanted {
                        host.news.log.start(welcome.id, welcome.tick);
                        session.commands.unlogged = Some(Vec::new());
                    }
                    self.session = Some(Box::new(session));
                }
                (frame, Some(session)) => session.read_frame(frame, host).map_err(|_| Reason::Malformed)?,
                (_, None) => return Err(Reason::Malformed),
            }
        }
        Ok(false)
    }

    /// Sends what is waiting, says why it ends if that is the client's choice, and closes the transport.
    pub fn close(mut self, reason: &Reason, host: &mut Host<'_>) {
        if let Some(session) = &mut self.session {
            session.effects.abandon(host.news, host.stats);
            session.deliver_messages(host, 0, Duration::MAX);
            session.log_progress(host.news);
            host.news.log.note(|| crate::deliveries::Passage::Ended);
        }
        let commands = self.session.as_mut().map_or(&mut self.greeting, |session| &mut session.commands);
        commands.fail_requests(Duration::MAX, RequestError::Disconnected, host.news);
        if *reason == Reason::Left {
            commands.end_tick(host.transport, host.stats);
            commands.outbox.push(&Up::Goodbye);
            commands.outbox.flush(host.transport, usize::MAX);
        }
        host.transport.close();
    }
}
