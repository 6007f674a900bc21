//! A WebSocket as a `Transport`, for browsers without WebTransport. Each message is one byte, 0 for a
//! datagram and 1 for part of the stream, and then its content.

use crate::delivery::{Delivery, Kind};
use bytes::Bytes;
use futures_util::{Sink, SinkExt, StreamExt};
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use tickwire_core::Transport;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::sync::mpsc;
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::{Message, Role, WebSocketConfig};

const LONGEST_MESSAGE: usize = 16 << 10;
/// Messages that wait each way.
const QUEUE: usize = 64;
/// How long a write may make no progress.
const PATIENCE: Duration = Duration::from_secs(30);
/// How far past the window datagrams are still sent: as far as the fragments of one large entity go.
const MOST_OVERSHOOT: i64 = 64 << 10;

pub struct WebSocket {
    outgoing: Option<mpsc::Sender<Vec<u8>>>,
    /// Each with when it came.
    datagrams: mpsc::Receiver<(Bytes, Instant)>,
    last_age: Duration,
    peer: SocketAddr,
    stream: mpsc::Receiver<Bytes>,
    unread: Bytes,
    delivery: Arc<Mutex<Delivery>>,
}

fn lock(delivery: &Mutex<Delivery>) -> MutexGuard<'_, Delivery> {
    delivery.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Hands over the transport, and then carries its messages until either side closes.
pub async fn carry(
    io: impl AsyncRead + AsyncWrite + Unpin,
    peer: SocketAddr,
    arrived: impl FnOnce(WebSocket),
) {
    let config = WebSocketConfig::default().read_buffer_size(4 << 10).write_buffer_size(LONGEST_MESSAGE);
    let config = config.max_write_buffer_size(1 << 20);
    let config = config.max_message_size(Some(LONGEST_MESSAGE + 1)).max_frame_size(Some(LONGEST_MESSAGE + 1));
    let (mut sink, mut source) =
        WebSocketStream::from_raw_socket(io, Role::Server, Some(config)).await.split();
    let (outgoing, mut to_send) = mpsc::channel(QUEUE);
    let (datagram_came, datagrams) = mpsc::channel(QUEUE);
    let (stream_came, stream) = mpsc::channel(QUEUE);
    let delivery = Arc::new(Mutex::new(Delivery::new()));
    arrived(WebSocket {
        outgoing: Some(outgoing),
        datagrams,
        last_age: Duration::ZERO,
        peer,
        stream,
        unread: Bytes::new(),
        delivery: Arc::clone(&delivery),
    });
    let read = async {
        while let Some(Ok(message)) = source.next().await {
            match message {
                Message::Binary(bytes) => match bytes.first() {
                    Some(0) => _ = datagram_came.try_send((bytes.slice(1..), Instant::now())),
                    Some(_) => _ = stream_came.send(bytes.slice(1..)).await,
                    None => {}
                },
                Message::Pong(bytes) if let Ok(number) = bytes[..].try_into() => {
                    lock(&delivery).handle_pong(u64::from_le_bytes(number), Instant::now());
                }
                _ => {}
            }
        }
    };
    let write = async {
        // The first batch is empty, so that its ping measures the path with no queue.
        let mut batch = Vec::new();
        loop {
            let Ok(Ok(())) = timeout(PATIENCE, write_batch(&mut sink, &mut batch, &delivery)).await else {
                return;
            };
            if to_send.recv_many(&mut batch, QUEUE).await == 0 {
                break;
            }
        }
        // Reading goes on meanwhile: closing with bytes unread would reset the connection, goodbye and all.
        _ = timeout(PATIENCE, sink.close()).await;
        tokio::time::sleep(Duration::from_millis(500)).await;
    };
    tokio::select! { () = read => {}, () = write => {} }
}

/// Writes some messages, and a ping behind them.
async fn write_batch<S: Sink<Message> + Unpin>(
    sink: &mut S,
    batch: &mut Vec<Vec<u8>>,
    delivery: &Mutex<Delivery>,
) -> Result<(), S::Error> {
    let number = lock(delivery).ping(Instant::now());
    for message in batch.drain(..) {
        sink.feed(Message::binary(message)).await?;
    }
    sink.send(Message::Ping(number.to_le_bytes().to_vec().into())).await
}

impl WebSocket {
    fn send(&self, kind: Kind, content: &[u8]) -> bool {
        let Some(Ok(place)) = self.outgoing.as_ref().map(mpsc::Sender::try_reserve) else { return false };
        // Counted first, so that the ping which follows it covers it.
        lock(&self.delivery).note_sent(kind, content.len());
        place.send([&[kind as u8], content].concat());
        true
    }

    /// For a peer that answers no pings, only the queue to the socket limits it.
    fn room(&self, kind: Kind) -> i64 {
        lock(&self.delivery).room(kind).unwrap_or(i32::MAX.into())
    }
}

impl Transport for WebSocket {
    fn send_datagram(&mut self, datagram: &[u8]) {
        if self.room(Kind::Datagram) > -MOST_OVERSHOOT {
            self.send(Kind::Datagram, datagram);
        }
    }

    fn receive_datagram(&mut self, datagram: &mut Vec<u8>) -> bool {
        let Ok((bytes, came)) = self.datagrams.try_recv() else { return false };
        bytes[..].clone_into(datagram);
        self.last_age = came.elapsed();
        true
    }

    fn datagram_age(&self) -> Duration {
        self.last_age
    }

    fn write_stream(&mut self, bytes: &[u8]) -> usize {
        let room = self.room(Kind::Stream).max(0) as usize;
        let part = &bytes[..bytes.len().min(LONGEST_MESSAGE).min(room)];
        if !part.is_empty() && self.send(Kind::Stream, part) { part.len() } else { 0 }
    }

    fn read_stream(&mut self, bytes: &mut Vec<u8>, most: usize) {
        let end = bytes.len().saturating_add(most);
        for _ in 0..=QUEUE {
            bytes.extend_from_slice(&self.unread.split_to(self.unread.len().min(end - bytes.len())));
            match Some(()).filter(|()| self.unread.is_empty()).and_then(|()| self.stream.try_recv().ok()) {
                Some(next) => self.unread = next,
                None => break,
            }
        }
    }

    fn max_datagram(&self) -> usize {
        1_400
    }

    /// Nothing while the client is behind, so that newer state supersedes what would only have queued.
    fn datagram_room(&self, _: Duration) -> usize {
        if self.outgoing.as_ref().is_none_or(|queue| queue.capacity() <= QUEUE - 8) {
            return 0;
        }
        (self.room(Kind::Datagram).max(0) as usize).min(self.max_datagram() * QUEUE / 2)
    }

    fn is_closed(&self) -> bool {
        self.stream.is_closed() && self.stream.is_empty() && self.unread.is_empty()
    }

    fn peer_address(&self) -> Option<SocketAddr> {
        Some(self.peer)
    }

    fn close(&mut self) {
        self.outgoing = None;
    }
}
