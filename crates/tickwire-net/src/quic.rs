//! One QUIC connection as a `Transport`. The game's thread polls quinn directly, so a connection needs
//! no task and no queue of ours.

use crate::arrivals::Arrivals;
use crate::bottleneck::Bottleneck;
use crate::congestion::{self, Congestion, STANDING_QUEUE};
use crate::connector::Opening;
use crate::runtime::close_later;
use bytes::Bytes;
use quinn::congestion::Controller;
use quinn::{AckFrequencyConfig, Connection, RecvStream, SendStream, TransportConfig, VarInt};
use std::pin::pin;
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};
use std::{cell::Cell, sync::Arc};
use tickwire_core::Transport;
use web_transport_quinn as web;

pub const ALPN: &[u8] = b"tickwire";
/// The code with which a server closes a connection whose stream never came.
pub const NO_STREAM: VarInt = VarInt::from_u32(1);
/// Datagrams waiting to go out. `datagram_room` keeps them to about one send.
const DATAGRAM_QUEUE: usize = 64 << 10;
/// What a client may write and still have written again. It is more than a hello, and less than a new stream takes.
const MOST_REWRITTEN: usize = 16 << 10;
/// How long a closed connection has to deliver the rest of its stream.
const LINGER: Duration = Duration::from_secs(5);
/// Each wait of this much beyond a standing queue halves what is sent.
const HALVING_QUEUE: Duration = Duration::from_millis(30);
/// Less room than this would go mostly on a packet's own header, so it is saved up.
const LEAST_ROOM: usize = 128;
/// Bytes a second that only a queue's halvings take away. Input needs no more, and the queue may be on the way back.
const THIN_RATE: f64 = 4_000.0;
/// The longest wait for the least room. A side that sent nothing would never learn that the path has cleared.
const LONGEST_SILENCE: Duration = Duration::from_millis(100);

/// Buffers far below quinn's defaults, which would let one peer hold 250 MB of a server.
pub fn transport_config(is_server: bool) -> Arc<TransportConfig> {
    let (mut config, mut acknowledgements) = (TransportConfig::default(), AckFrequencyConfig::default());
    let (stream_window, datagram_buffer) =
        if is_server { (64u32 << 10, 16 << 10) } else { (512 << 10, 256 << 10) };
    // Nearly every acknowledgement can ride on a packet that is going anyway.
    acknowledgements.ack_eliciting_threshold(8u8.into()).max_ack_delay(Some(congestion::MOST_ACK_DELAY));
    // The game uses one stream. HTTP/3, beneath a browser's WebTransport, needs the others.
    config
        .max_concurrent_bidi_streams(if is_server { 2u8 } else { 0 }.into())
        .max_concurrent_uni_streams(if is_server { 3u8 } else { 0 }.into())
        .stream_receive_window(stream_window.into())
        .receive_window(stream_window.into())
        .send_window(256 << 10)
        .datagram_receive_buffer_size(Some(datagram_buffer))
        .datagram_send_buffer_size(DATAGRAM_QUEUE)
        .ack_frequency_config(Some(acknowledgements))
        .congestion_controller_factory(Arc::new(congestion::Factory::default()))
        // Jitter reorders packets that are a tick apart, and that is no loss.
        .packet_threshold(16)
        .initial_rtt(Duration::from_millis(100))
        .keep_alive_interval(Some(Duration::from_secs(5)));
    config.into()
}

fn poll_once<T>(future: impl Future<Output = T>) -> Poll<T> {
    pin!(future).poll(&mut Context::from_waker(Waker::noop()))
}

/// The connection's one stream, with what a browser's datagrams go through.
pub enum Streams {
    Native(SendStream, RecvStream),
    Browser(Box<web::Session>, web::SendStream, web::RecvStream),
}

impl Streams {
    async fn write(&mut self, bytes: &[u8]) -> Option<usize> {
        match self {
            Self::Native(send, _) => send.write(bytes).await.ok(),
            Self::Browser(_, send, _) => send.write(bytes).await.ok(),
        }
    }

    /// `None` at its end.
    async fn read(&mut self, most: usize) -> Option<Bytes> {
        let chunk = match self {
            Self::Native(_, receive) => receive.read_chunk(most, true).await.ok(),
            Self::Browser(.., receive) => receive.read_chunk(most, true).await.ok(),
        };
        Some(chunk??.bytes)
    }

    async fn finish(&mut self) {
        match self {
            Self::Native(send, _) => _ = (send.finish(), send.stopped().await),
            Self::Browser(_, send, _) => {
                _ = (send.finish(), send.stopped().await);
                // A browser throws away what its page has not yet read when the connection closes.
                tokio::time::sleep(LINGER / 10).await;
            }
        }
    }
}

pub struct Open {
    pub connection: Connection,
    streams: Streams,
    /// Dropped when the connection is over, which gives its place back.
    permit: Option<Box<dyn Send>>,
    /// What quinn says is free in an empty queue of datagrams, which is less than the queue's size.
    empty_space: usize,
    arrivals: Arrivals,
}

impl Open {
    pub fn new(connection: Connection, streams: Streams, permit: Option<Box<dyn Send>>) -> Self {
        let empty_space = connection.datagram_send_buffer_space();
        Self { connection, streams, permit, empty_space, arrivals: Arrivals::default() }
    }
}

enum State {
    Opening,
    Open(Open),
    Closed(Option<String>),
}

pub struct Quic {
    state: State,
    /// A client's, until the server's first words.
    opening: Option<Box<Opening>>,
    stream_ended: bool,
    /// The least round trip seen. It creeps upwards, so that a path that has become longer is soon the norm.
    least_round_trip: Cell<Duration>,
    bottleneck: Cell<Bottleneck>,
    last_datagram: Instant,
}

impl Quic {
    fn new(state: State, opening: Option<Box<Opening>>) -> Self {
        Self {
            opening,
            state,
            stream_ended: false,
            least_round_trip: Duration::MAX.into(),
            bottleneck: Cell::default(),
            last_datagram: Instant::now(),
        }
    }

    pub fn open(open: Open) -> Self {
        Self::new(State::Open(open), None)
    }

    pub fn opening(opening: Opening) -> Self {
        Self::new(State::Opening, Some(opening.into()))
    }

    fn connection(&self) -> Option<&Connection> {
        if let State::Open(open) = &self.state { Some(&open.connection) } else { None }
    }

    /// Notes a round trip. Returns the least, and the room that a bottleneck leaves.
    fn follow_path(
        &self,
        congestion: &Congestion,
        round_trip: Duration,
        within: Duration,
    ) -> (Duration, usize) {
        let now = Instant::now();
        let least = self.least_round_trip.get().min(round_trip);
        self.bottleneck.set(self.bottleneck.get().note(now, congestion.throughput, round_trip, least));
        let room = self.bottleneck.get().room(now, congestion.throughput, least, within);
        let thin = (THIN_RATE * within.as_secs_f64()) as usize;
        let creep = match (room, congestion.throughput.rate(now) / THIN_RATE) {
            (None, _) | (_, ..1.0) => within / 200,
            // A thin stream all gets through, so the delay is not of our making.
            (_, ..1.5) => within / 20,
            _ => Duration::ZERO,
        };
        self.least_round_trip.set(least + creep);
        (least, room.map_or(usize::MAX, |room| room.max(thin)))
    }

    fn session(&self) -> Option<&web::Session> {
        if let State::Open(Open { streams: Streams::Browser(session, ..), .. }) = &self.state {
            Some(session)
        } else {
            None
        }
    }

    fn streams(&mut self) -> Option<&mut Streams> {
        if let (State::Opening, Some(opening)) = (&self.state, &mut self.opening) {
            self.state = match opening.poll()? {
                Ok(mut open) => {
                    if !opening.written.is_empty() {
                        _ = poll_once(open.streams.write(&opening.written));
                    }
                    State::Open(open)
                }
                Err(cause) => State::Closed(Some(cause)),
            };
        }
        if let State::Open(open) = &mut self.state { Some(&mut open.streams) } else { None }
    }

    /// Returns whether it has begun again, on a connection that the server has given up on.
    fn reopen_if_abandoned(&mut self) -> bool {
        let (State::Open(open), Some(opening)) = (&self.state, &mut self.opening) else { return false };
        if !opening.is_abandoned(&open.connection) || !opening.reopen(&open.connection) {
            return false;
        }
        self.state = State::Opening;
        true
    }
}

impl Transport for Quic {
    fn send_datagram(&mut self, datagram: &[u8]) {
        self.last_datagram = Instant::now();
        // One that has just become too large for the path is lost, like any other.
        match (self.session(), self.connection(), Bytes::copy_from_slice(datagram)) {
            (Some(session), _, bytes) => _ = session.send_datagram(bytes),
            (None, connection, bytes) => _ = connection.map(|connection| connection.send_datagram(bytes)),
        }
    }

    fn receive_datagram(&mut self, datagram: &mut Vec<u8>) -> bool {
        let State::Open(Open { connection, streams, arrivals, .. }) = &mut self.state else { return false };
        let bytes = arrivals.poll(|| match streams {
            Streams::Browser(session, ..) => {
                let session = web::Session::clone(session);
                Box::pin(async move { session.read_datagram().await.ok() })
            }
            Streams::Native(..) => {
                let connection = connection.clone();
                Box::pin(async move { connection.read_datagram().await.ok() })
            }
        });
        bytes.map(|bytes| bytes[..].clone_into(datagram)).is_some()
    }

    fn datagram_age(&self) -> Duration {
        if let State::Open(open) = &self.state { open.arrivals.age } else { Duration::ZERO }
    }

    fn write_stream(&mut self, bytes: &[u8]) -> usize {
        let Some(Poll::Ready(Some(taken))) = self.streams().map(|streams| poll_once(streams.write(bytes)))
        else {
            return 0;
        };
        match &mut self.opening {
            Some(opening) if opening.written.len() + taken <= MOST_REWRITTEN => {
                opening.written.extend(&bytes[..taken])
            }
            _ => self.opening = None,
        }
        taken
    }

    fn read_stream(&mut self, bytes: &mut Vec<u8>, most: usize) {
        let end = bytes.len().saturating_add(most);
        while bytes.len() < end && !self.stream_ended {
            match self.streams().map(|streams| poll_once(streams.read(end - bytes.len()))) {
                Some(Poll::Ready(Some(chunk))) => {
                    bytes.extend_from_slice(&chunk);
                    self.opening = None;
                }
                Some(Poll::Ready(None)) => self.stream_ended = !self.reopen_if_abandoned(),
                Some(Poll::Pending) if self.reopen_if_abandoned() => {}
                _ => break,
            }
        }
    }

    fn max_datagram(&self) -> usize {
        // A browser's datagram begins with its session's number.
        let header = if self.session().is_some() { 8 } else { 0 };
        self.connection().and_then(Connection::max_datagram_size).unwrap_or(1_162).saturating_sub(header)
    }

    /// Asks quinn's congestion window for a little more than it carries, so that the window can grow.
    /// What is still queued then counts several times over: the queue must empty now and then, because
    /// the stream goes only when it has.
    fn datagram_room(&self, within: Duration) -> usize {
        let State::Open(Open { connection, empty_space, .. }) = &self.state else { return 0 };
        let Some(congestion) = Congestion::of(connection) else { return LEAST_ROOM };
        let queued = empty_space.saturating_sub(connection.datagram_send_buffer_space());
        let round_trip =
            congestion.round_trip.unwrap_or_else(|| connection.rtt()).max(Duration::from_millis(1));
        let (least, at_bottleneck) = self.follow_path(&congestion, round_trip, within);
        let excess = round_trip.saturating_sub(least + STANDING_QUEUE);
        let ease = 0.5f64.powf(excess.div_duration_f64(HALVING_QUEUE));
        let rate = congestion.window() as f64 / round_trip.as_secs_f64() * 1.25 * ease;
        let carried = |time: Duration| (rate * time.as_secs_f64()) as usize;
        let silence = self.last_datagram.elapsed();
        if carried(within.max(silence)) < LEAST_ROOM && silence < LONGEST_SILENCE {
            return 0;
        }
        carried(within).min(at_bottleneck).clamp(LEAST_ROOM, DATAGRAM_QUEUE / 2).saturating_sub(queued * 4)
    }

    fn is_closed(&self) -> bool {
        self.stream_ended || matches!(self.state, State::Closed(_))
    }

    fn is_opening(&self) -> bool {
        matches!(self.state, State::Opening)
    }

    fn failure(&self) -> Option<String> {
        if let State::Closed(cause) = &self.state { cause.clone() } else { None }
    }

    fn close(&mut self) {
        if let State::Open(Open { connection, mut streams, permit, .. }) =
            std::mem::replace(&mut self.state, State::Closed(None))
        {
            close_later(async move {
                _ = tokio::time::timeout(LINGER, streams.finish()).await;
                connection.close(0u8.into(), b"");
                drop(permit);
            });
        }
    }
}

impl Drop for Quic {
    fn drop(&mut self) {
        self.close();
    }
}
