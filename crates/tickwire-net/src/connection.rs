//! One QUIC connection, which its endpoint's thread and the game's both reach: how it opens, and how it closes.

use crate::acceptor::Acceptor;
use crate::arrivals::Arrivals;
use crate::driver::{EndpointId, lock};
use crate::gate::Permit;
use crate::quic::{NO_STREAM, Quic, datagram_buffer};
use crate::runtime::delay_flush;
use crate::webtransport::{H3, SessionSetUp};
use bytes::Bytes;
use quinn_proto::crypto::rustls::HandshakeData;
use quinn_proto::{ConnectionError, ConnectionEvent, Dir, Event, ReadError, StreamEvent, StreamId};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};
use tokio::sync::oneshot;

/// How long a closed connection has to deliver the rest of its stream.
const LINGER: Duration = Duration::from_secs(5);
/// A browser throws away what its page has not yet read when the connection closes.
const BROWSER_LINGER: Duration = Duration::from_millis(500);
/// An answer to a packet may wait this long after the last send, to go with the next; but not past this many packets.
const NEXT_SEND: Duration = Duration::from_millis(60);
const MOST_UNANSWERED: u8 = 6;
/// A timer this soon after a send holds back more of that send. Any later one, such as an acknowledgement's, can wait.
const PACING: Duration = Duration::from_millis(20);

pub type Connected = oneshot::Sender<Result<Connection, ConnectionError>>;

/// A connection that has no stream for the game yet.
pub enum Opening {
    Client(Connected),
    Server(Box<Applicant>),
}

pub struct Applicant {
    acceptor: Arc<Acceptor>,
    permit: Permit,
    _in_flight: Permit,
    is_connected: bool,
    browser: Option<SessionSetUp>,
}

pub struct SharedConnection {
    /// These spare the game's thread the locks, on the many ticks in which nothing has come.
    has_datagrams: AtomicBool,
    has_stream: AtomicBool,
    arrivals: Mutex<Arrivals>,
    endpoint: EndpointId,
    handle: usize,
    pub state: Mutex<State>,
}

pub struct State {
    pub quic: quinn_proto::Connection,
    /// The game's, once it is open.
    stream: Option<StreamId>,
    /// What a browser's datagrams begin with.
    pub prefix: Vec<u8>,
    opening: Option<Opening>,
    pub error: Option<ConnectionError>,
    /// When it is closed, whatever it is waiting for.
    deadline: Option<Instant>,
    /// Let go once it is closed.
    pub held: Vec<Box<dyn Send>>,
    /// Whether its endpoint has been asked to drive it.
    is_due: bool,
    last_driven: Instant,
    unanswered: u8,
    /// What quinn says is free in an empty queue of datagrams, which is less than the queue's size.
    empty_space: usize,
    /// Whether the stream had more than it could take, when last written.
    is_blocked: bool,
}

/// Appends at most `most` bytes of a stream. Returns whether it goes on, and whether the peer should hear of the room.
pub fn read_stream(
    quic: &mut quinn_proto::Connection,
    stream: StreamId,
    bytes: &mut Vec<u8>,
    most: usize,
) -> (bool, bool) {
    let end = bytes.len().saturating_add(most);
    let mut stream = quic.recv_stream(stream);
    let Ok(mut chunks) = stream.read(true) else { return (false, false) };
    let mut goes_on = true;
    while goes_on && bytes.len() < end {
        match chunks.next(end - bytes.len()) {
            Ok(Some(chunk)) => bytes.extend_from_slice(&chunk.bytes),
            Err(ReadError::Blocked) => break,
            Ok(None) | Err(ReadError::Reset(_)) => goes_on = false,
        }
    }
    (goes_on, chunks.finalize().should_transmit())
}

impl Opening {
    pub fn server(acceptor: Arc<Acceptor>, permit: Permit, in_flight: Permit) -> Self {
        Self::Server(
            Applicant { acceptor, permit, _in_flight: in_flight, is_connected: false, browser: None }.into(),
        )
    }

    /// Hands over a connection that has opened, or tells of one that never will.
    pub fn finish(self, shared: &Arc<SharedConnection>) {
        let mut state = lock(&shared.state);
        let error = state.stream.is_none().then(|| state.error.clone().unwrap_or(ConnectionError::TimedOut));
        match (self, error) {
            (Self::Client(outcome), error) => {
                drop(state);
                _ = outcome.send(error.map_or_else(|| Ok(Connection(Arc::clone(shared))), Err));
            }
            (Self::Server(applicant), None) => {
                state.held.push(Box::new(applicant.permit));
                drop(state);
                _ = applicant.acceptor.arrived.send(Box::new(Quic::open(Connection(Arc::clone(shared)))));
            }
            (Self::Server(applicant), Some(_))
                if applicant.browser.as_ref().is_some_and(SessionSetUp::was_for_schema) => {}
            (Self::Server(applicant), Some(_)) => applicant.acceptor.gate.count_refusal(),
        }
    }
}

impl State {
    pub fn next_due(&mut self) -> Option<Instant> {
        [self.quic.poll_timeout(), self.deadline].into_iter().flatten().min()
    }

    pub fn queued_bytes(&mut self) -> usize {
        self.empty_space.saturating_sub(self.quic.datagrams().send_buffer_space())
    }

    fn close(&mut self, now: Instant) {
        let code = if self.stream.is_some() { 0u8.into() } else { NO_STREAM };
        self.deadline = None;
        self.quic.close(now, code, Bytes::new());
    }

    fn seek_stream(&mut self, now: Instant) {
        if self.quic.is_handshaking() || self.quic.is_closed() {
            return;
        }
        let Some(Opening::Server(applicant)) = &mut self.opening else {
            self.stream = self.quic.streams().open(Dir::Bi);
            return;
        };
        if !std::mem::replace(&mut applicant.is_connected, true) {
            // The stream has a wait of its own: on a long path, one lost packet takes most of the handshake's.
            self.deadline = Some(now + applicant.acceptor.patience());
            let data = self
                .quic
                .crypto_session()
                .handshake_data()
                .and_then(|it| it.downcast::<HandshakeData>().ok());
            if data.is_some_and(|data| data.protocol.as_deref() == Some(H3)) {
                let Some(web) = applicant.acceptor.web.clone() else { return self.close(now) };
                applicant.browser = Some(SessionSetUp::new(web));
            }
        }
        match applicant.browser.as_mut().map(|browser| browser.advance(&mut self.quic)) {
            None => self.stream = self.quic.streams().accept(Dir::Bi),
            Some(Ok(None)) => {}
            Some(Ok(Some((stream, prefix)))) => {
                self.stream = Some(stream);
                self.prefix = prefix;
            }
            Some(Err(_)) => self.close(now),
        }
    }
}

/// On the endpoint's thread.
impl SharedConnection {
    pub fn new(
        endpoint: EndpointId,
        handle: usize,
        mut quic: quinn_proto::Connection,
        opening: Opening,
        deadline: Instant,
    ) -> Arc<Self> {
        Arc::new(Self {
            has_datagrams: false.into(),
            has_stream: true.into(),
            arrivals: Arrivals::new(datagram_buffer(quic.side().is_server())).into(),
            endpoint,
            handle,
            state: Mutex::new(State {
                empty_space: quic.datagrams().send_buffer_space(),
                quic,
                stream: None,
                prefix: Vec::new(),
                opening: Some(opening),
                error: None,
                deadline: Some(deadline),
                held: Vec::new(),
                is_due: false,
                last_driven: Instant::now(),
                unanswered: 0,
                is_blocked: false,
            }),
        })
    }

    /// Takes a packet. If the answer can wait for the game's next send, says for how long.
    pub fn receive(&self, packet: ConnectionEvent, now: Instant) -> Option<Instant> {
        let mut state = lock(&self.state);
        state.quic.handle_event(packet);
        self.take_events(&mut state, now);
        state.unanswered = state.unanswered.saturating_add(1);
        let is_calm = state.opening.is_none() && state.deadline.is_none() && state.error.is_none();
        let has_backlog = state.is_blocked || !state.is_due && state.queued_bytes() > 0;
        let latest = state.last_driven + NEXT_SEND;
        let urgent = state.quic.poll_timeout().filter(|timer| *timer < state.last_driven + PACING);
        let due = urgent.unwrap_or(latest);
        (is_calm && !has_backlog && state.unanswered < MOST_UNANSWERED && due > now).then_some(due)
    }

    /// Does all but send. Returns its opening, if that has come to an end.
    pub fn advance(&self, state: &mut State, now: Instant) -> Option<Opening> {
        state.is_due = false;
        state.last_driven = now;
        state.unanswered = 0;
        if state.quic.poll_timeout().is_some_and(|timer| timer <= now) {
            state.quic.handle_timeout(now);
        }
        self.take_events(state, now);
        if state.opening.is_some() {
            state.seek_stream(now);
            if state.stream.is_some() {
                state.deadline = None;
            }
        }
        if state.deadline.is_some_and(|deadline| deadline <= now) {
            state.close(now);
        }
        let has_ended = state.stream.is_some() || state.quic.is_closed();
        state.opening.take_if(|_| has_ended)
    }

    fn take_events(&self, state: &mut State, now: Instant) {
        while let Some(event) = state.quic.poll() {
            match event {
                Event::ConnectionLost { reason } => {
                    state.error = Some(reason);
                    state.deadline = None;
                    self.has_stream.store(true, Relaxed);
                }
                Event::Stream(StreamEvent::Readable { .. } | StreamEvent::Opened { .. }) => {
                    self.has_stream.store(true, Relaxed);
                }
                Event::Stream(StreamEvent::Finished { id } | StreamEvent::Stopped { id, .. })
                    if Some(id) == state.stream && state.deadline.is_some() =>
                {
                    state.deadline = Some(if state.prefix.is_empty() { now } else { now + BROWSER_LINGER });
                }
                _ => {}
            }
        }
        // Until the stream is open, a browser's prefix is not known.
        while state.stream.is_some()
            && let Some(datagram) = state.quic.datagrams().recv()
        {
            if let Some(datagram) = datagram.strip_prefix(&state.prefix[..]) {
                let mut arrivals = lock(&self.arrivals);
                arrivals.push(datagram, now);
                self.has_datagrams.store(true, Relaxed);
            }
        }
    }
}

/// The game's hold on an open connection. Dropping it closes that, once its stream is delivered.
pub struct Connection(Arc<SharedConnection>);

impl Connection {
    pub fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.0.state)
    }

    fn drive(&self, mut state: MutexGuard<'_, State>) {
        if !std::mem::replace(&mut state.is_due, true) {
            drop(state);
            self.0.endpoint.drive(self.0.handle);
        }
    }

    pub fn send_datagram(&self, datagram: &[u8]) {
        let mut state = self.state();
        if !state.quic.is_closed() {
            let bytes = [&state.prefix, datagram].concat().into();
            // One that has just become too large for the path is lost, like any other.
            _ = state.quic.datagrams().send(bytes, true);
            self.drive(state);
        }
    }

    /// Says when it came.
    pub fn receive_datagram(&self, datagram: &mut Vec<u8>) -> Option<Instant> {
        if !self.0.has_datagrams.load(Relaxed) {
            return None;
        }
        let mut arrivals = lock(&self.0.arrivals);
        let came = arrivals.pop(datagram);
        self.0.has_datagrams.store(!arrivals.is_empty(), Relaxed);
        came
    }

    pub fn write_stream(&self, bytes: &[u8]) -> usize {
        let mut state = self.state();
        let Some(stream) = state.stream else { return 0 };
        let taken = state.quic.send_stream(stream).write(bytes).unwrap_or(0);
        state.is_blocked = taken < bytes.len();
        if taken > 0 {
            self.drive(state);
        }
        taken
    }

    /// Returns whether the stream goes on.
    pub fn read_stream(&self, bytes: &mut Vec<u8>, most: usize) -> bool {
        if most == 0 || !self.0.has_stream.load(Relaxed) {
            return true;
        }
        let mut state = self.state();
        let Some(stream) = state.stream else { return false };
        let before = bytes.len();
        let (goes_on, has_made_room) = read_stream(&mut state.quic, stream, bytes, most);
        let may_have_more = bytes.len() - before == most;
        let goes_on = goes_on && (may_have_more || state.error.is_none());
        self.0.has_stream.store(may_have_more || !goes_on, Relaxed);
        if has_made_room {
            self.drive(state);
        }
        goes_on
    }

    /// Closes it with no regard for what is on the stream.
    pub fn abort(&self) {
        let mut state = self.state();
        state.close(Instant::now());
        self.drive(state);
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        let mut state = self.state();
        let Some(stream) = state.stream.filter(|_| !state.quic.is_closed()) else { return };
        let is_delivering = state.quic.send_stream(stream).finish().is_ok();
        state.deadline = Some(Instant::now() + if is_delivering { LINGER } else { Duration::ZERO });
        state.held.push(Box::new(delay_flush()));
        self.drive(state);
    }
}
