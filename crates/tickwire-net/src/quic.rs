//! One QUIC connection as a `Transport`: its settings, and how much it is given to send.

use crate::bottleneck::Bottleneck;
use crate::congestion::{self, Congestion, STANDING_QUEUE};
use crate::connection::Connection;
use crate::connector::Opening;
use quinn_proto::congestion::Controller;
use quinn_proto::{AckFrequencyConfig, TransportConfig, VarInt};
use std::net::SocketAddr;
use std::time::{Duration, Instant};
use std::{cell::Cell, sync::Arc};
use tickwire_core::Transport;

pub const ALPN: &[u8] = b"tickwire";
/// The code with which a server closes a connection whose stream never came.
pub const NO_STREAM: VarInt = VarInt::from_u32(1);
/// Datagrams waiting to go out. `datagram_room` keeps them to about one send.
const DATAGRAM_QUEUE: usize = 64 << 10;
/// What a client may write and still have written again. It is more than a hello, and less than a new stream takes.
const MOST_REWRITTEN: usize = 16 << 10;
/// What any path carries.
const USUAL_DATAGRAM: usize = 1_162;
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
    let mut config = TransportConfig::default();
    let mut acknowledgements = AckFrequencyConfig::default();
    let stream_window = if is_server { 64u32 << 10 } else { 512 << 10 };
    // Nearly every acknowledgement can ride on a packet that is going anyway.
    acknowledgements.ack_eliciting_threshold(8u8.into()).max_ack_delay(Some(congestion::MOST_ACK_DELAY));
    // The game uses one stream. HTTP/3, beneath a browser's WebTransport, needs the others.
    config
        .max_concurrent_bidi_streams(if is_server { 2u8 } else { 0 }.into())
        .max_concurrent_uni_streams(if is_server { 3u8 } else { 0 }.into())
        .stream_receive_window(stream_window.into())
        .receive_window(stream_window.into())
        .send_window(256 << 10)
        .datagram_receive_buffer_size(Some(datagram_buffer(is_server)))
        .datagram_send_buffer_size(DATAGRAM_QUEUE)
        .ack_frequency_config(Some(acknowledgements))
        .congestion_controller_factory(Arc::new(congestion::Factory::default()))
        // Jitter reorders packets that are a tick apart, and that is no loss.
        .packet_threshold(16)
        .initial_rtt(Duration::from_millis(100))
        .keep_alive_interval(Some(Duration::from_secs(5)));
    config.into()
}

/// Bytes of datagrams that may wait for the game.
pub fn datagram_buffer(is_server: bool) -> usize {
    if is_server { 16 << 10 } else { 256 << 10 }
}

enum State {
    Opening,
    Open(Connection),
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
    last_arrival: Instant,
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
            last_arrival: Instant::now(),
        }
    }

    pub fn open(connection: Connection) -> Self {
        Self::new(State::Open(connection), None)
    }

    pub fn opening(opening: Opening) -> Self {
        Self::new(State::Opening, Some(opening.into()))
    }

    fn connection(&self) -> Option<&Connection> {
        if let State::Open(connection) = &self.state { Some(connection) } else { None }
    }

    /// Notes a round trip. Returns the least, and the room that a bottleneck leaves.
    fn follow_path(
        &self,
        congestion: &Congestion,
        round_trip: Duration,
        now: Instant,
        within: Duration,
    ) -> (Duration, usize) {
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

    /// The connection, once it has opened.
    fn opened(&mut self) -> Option<&Connection> {
        if let (State::Opening, Some(opening)) = (&self.state, &mut self.opening) {
            self.state = match opening.poll()? {
                Ok(connection) => {
                    connection.write_stream(&opening.written);
                    State::Open(connection)
                }
                Err(cause) => State::Closed(Some(cause)),
            };
        }
        self.connection()
    }

    /// Returns whether it has begun again, on a connection that the server has given up on.
    fn reopen_if_abandoned(&mut self) -> bool {
        let (State::Open(connection), Some(opening)) = (&self.state, &mut self.opening) else { return false };
        if !opening.is_abandoned(connection) || !opening.reopen(connection) {
            return false;
        }
        self.state = State::Opening;
        true
    }
}

impl Transport for Quic {
    fn send_datagram(&mut self, datagram: &[u8]) {
        self.last_datagram = Instant::now();
        if let Some(connection) = self.connection() {
            connection.send_datagram(datagram);
        }
    }

    fn receive_datagram(&mut self, datagram: &mut Vec<u8>) -> bool {
        let Some(came) = self.connection().and_then(|it| it.receive_datagram(datagram)) else { return false };
        self.last_arrival = came;
        true
    }

    fn datagram_age(&self) -> Duration {
        self.last_arrival.elapsed()
    }

    fn write_stream(&mut self, bytes: &[u8]) -> usize {
        let taken = self.opened().map_or(0, |connection| connection.write_stream(bytes));
        match &mut self.opening {
            Some(opening) if opening.written.len() + taken <= MOST_REWRITTEN => {
                opening.written.extend(&bytes[..taken])
            }
            _ => self.opening = None,
        }
        taken
    }

    fn read_stream(&mut self, bytes: &mut Vec<u8>, most: usize) {
        let before = bytes.len();
        let Some(goes_on) = self.opened().map(|connection| connection.read_stream(bytes, most)) else {
            return;
        };
        if bytes.len() > before {
            self.opening = None;
        }
        self.stream_ended = !self.reopen_if_abandoned() && !goes_on;
    }

    fn max_datagram(&self) -> usize {
        let Some(connection) = self.connection() else { return USUAL_DATAGRAM };
        let mut state = connection.state();
        state.quic.datagrams().max_size().unwrap_or(USUAL_DATAGRAM).saturating_sub(state.prefix.len())
    }

    /// Asks quinn's congestion window for a little more than it carries, so that the window can grow.
    /// What is still queued then counts several times over: the queue must empty now and then, because
    /// the stream goes only when it has.
    fn datagram_room(&self, within: Duration) -> usize {
        let Some(mut state) = self.connection().map(Connection::state) else { return 0 };
        let Some(congestion) = Congestion::of(&state.quic) else { return LEAST_ROOM };
        let queued = state.queued_bytes();
        let round_trip =
            congestion.round_trip.unwrap_or_else(|| state.quic.rtt()).max(Duration::from_millis(1));
        drop(state);
        let now = Instant::now();
        let (least, at_bottleneck) = self.follow_path(&congestion, round_trip, now, within);
        let excess = round_trip.saturating_sub(least + STANDING_QUEUE);
        let ease = 0.5f64.powf(excess.div_duration_f64(HALVING_QUEUE));
        let rate = congestion.window() as f64 / round_trip.as_secs_f64() * 1.25 * ease;
        let carried = |time: Duration| (rate * time.as_secs_f64()) as usize;
        let silence = now.saturating_duration_since(self.last_datagram);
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

    fn peer_address(&self) -> Option<SocketAddr> {
        Some(self.connection()?.state().quic.remote_address())
    }

    fn close(&mut self) {
        self.state = State::Closed(None);
    }
}
