//! The UDP socket beneath QUIC, and a simulated link laid over it.

use crate::runtime::RUNTIME;
use quinn::udp::{RecvMeta, Transmit};
use quinn::{AsyncUdpSocket, Endpoint, EndpointConfig, Runtime, ServerConfig, TokioRuntime, UdpPoller};
use socket2::{Domain, Protocol, Socket, Type};
use std::collections::{BTreeMap, HashMap};
use std::io::{self, IoSliceMut};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};
use std::{net::SocketAddr, pin::Pin};
use tickwire_core::{Conditions, Link};
use tokio::time::Sleep;

/// The system's default drops packets at a few hundred connections.
const SOCKET_BUFFER: usize = 4 << 20;
/// What a simulated link holds: packets on their way, and peers. Past the first it drops, and past the second forgets.
const MOST_HELD: (usize, usize) = (65_536, 16_384);

pub fn endpoint(address: SocketAddr, server: Option<ServerConfig>, link: &Link) -> io::Result<Endpoint> {
    let _runtime = RUNTIME.enter();
    let socket = Socket::new(Domain::for_address(address), Type::DGRAM, Some(Protocol::UDP))?;
    // A system may allow less than these ask, and works all the same.
    _ = (socket.set_recv_buffer_size(SOCKET_BUFFER), socket.set_send_buffer_size(SOCKET_BUFFER));
    _ = address.is_ipv6().then(|| socket.set_only_v6(false));
    socket.bind(&address.into())?;
    let mut socket = TokioRuntime.wrap_udp_socket(socket.into())?;
    let mut perfect = Link::default();
    perfect.seed = link.seed;
    if *link != perfect {
        let (flows, packets, count, driver) = Default::default();
        let (alarm, buffer) = (Box::pin(tokio::time::sleep(Duration::ZERO)), vec![0; 1 << 16]);
        let held =
            Held { link: link.clone(), start: Instant::now(), flows, packets, count, alarm, driver, buffer };
        socket = Arc::new(Simulated { inner: socket, held: Mutex::new(held) });
    }
    Endpoint::new_with_abstract_socket(EndpointConfig::default(), server, socket, Arc::new(TokioRuntime))
}

pub fn tcp(address: SocketAddr) -> io::Result<tokio::net::TcpListener> {
    let _runtime = RUNTIME.enter();
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    _ = address.is_ipv6().then(|| socket.set_only_v6(false));
    socket.set_reuse_address(cfg!(unix))?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(1_024)?;
    tokio::net::TcpListener::from_std(socket.into())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Flow {
    peer: SocketAddr,
    is_outgoing: bool,
}

#[derive(Debug)]
struct Held {
    link: Link,
    start: Instant,
    flows: HashMap<Flow, Conditions>,
    /// By when each is due, and then by order.
    packets: BTreeMap<(Duration, u64), (Flow, Vec<u8>)>,
    count: u64,
    alarm: Pin<Box<Sleep>>,
    driver: Option<Waker>,
    buffer: Vec<u8>,
}

impl Held {
    fn hold(&mut self, flow: Flow, packet: &[u8]) {
        if self.flows.len() > MOST_HELD.1 {
            self.flows.clear();
        }
        let number = self.flows.len() as u64;
        let conditions = self.flows.entry(flow).or_insert_with(|| Conditions::new(self.link.clone(), number));
        let arrivals = conditions.arrivals(self.start.elapsed(), packet.len()).into_iter().flatten();
        for due in arrivals.take(MOST_HELD.0.saturating_sub(self.packets.len())) {
            self.count += 1;
            self.packets.insert((due, self.count), (flow, packet.to_vec()));
        }
    }
}

/// Delays, drops and doubles packets both ways. The endpoint is always waiting to receive, so that is
/// where packets are let go.
#[derive(Debug)]
struct Simulated {
    inner: Arc<dyn AsyncUdpSocket>,
    held: Mutex<Held>,
}

impl Simulated {
    fn held(&self) -> MutexGuard<'_, Held> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl AsyncUdpSocket for Simulated {
    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        Arc::clone(&self.inner).create_io_poller()
    }

    fn try_send(&self, transmit: &Transmit<'_>) -> io::Result<()> {
        let mut held = self.held();
        held.hold(Flow { peer: transmit.destination, is_outgoing: true }, transmit.contents);
        held.driver.take().into_iter().for_each(Waker::wake);
        Ok(())
    }

    fn poll_recv(
        &self,
        context: &mut Context<'_>,
        buffers: &mut [IoSliceMut<'_>],
        metas: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        let held = &mut *self.held();
        held.driver = Some(context.waker().clone());
        let (mut buffer, mut meta) = (std::mem::take(&mut held.buffer), [RecvMeta::default()]);
        for _ in 0..256 {
            let Poll::Ready(Ok(1..)) =
                self.inner.poll_recv(context, &mut [IoSliceMut::new(&mut buffer)], &mut meta)
            else {
                break;
            };
            let flow = Flow { peer: meta[0].addr, is_outgoing: false };
            buffer[..meta[0].len].chunks(meta[0].stride.max(1)).for_each(|packet| held.hold(flow, packet));
        }
        held.buffer = buffer;
        while let Some(next) = held.packets.first_entry() {
            if next.key().0 > held.start.elapsed() {
                held.alarm.as_mut().reset((held.start + next.key().0).into());
                _ = held.alarm.as_mut().poll(context).map(|()| context.waker().wake_by_ref());
                break;
            }
            let (Flow { peer, is_outgoing }, packet) = next.remove();
            if is_outgoing {
                _ = self.inner.try_send(&Transmit {
                    destination: peer,
                    ecn: None,
                    contents: &packet,
                    segment_size: None,
                    src_ip: None,
                });
            } else if let Some(room) = buffers[0].get_mut(..packet.len()) {
                room.copy_from_slice(&packet);
                metas[0] =
                    RecvMeta { addr: peer, len: packet.len(), stride: packet.len(), ..RecvMeta::default() };
                return Poll::Ready(Ok(1));
            }
        }
        Poll::Pending
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.inner.local_addr()
    }

    fn may_fragment(&self) -> bool {
        self.inner.may_fragment()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::net::UdpSocket;

    /// Windows reports an ICMP message about one peer as an error of the next read, such as `WSAENETRESET`.
    /// Elsewhere a connected socket does the same. quinn ends an endpoint on such an error, so this checks
    /// that the socket which we give it passes over them.
    #[test]
    fn an_error_about_one_peer_does_not_end_reading() {
        let ours = UdpSocket::bind("127.0.0.1:0").unwrap();
        let peer = UdpSocket::bind("127.0.0.1:0").unwrap();
        let address = peer.local_addr().unwrap();
        ours.connect(address).unwrap();
        peer.send_to(b"first", ours.local_addr().unwrap()).unwrap();
        // From now on the peer's port refuses our packets.
        peer.connect(address).unwrap();
        ours.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        ours.peek(&mut [0; 16]).unwrap();
        ours.send(b"refused").unwrap();
        std::thread::sleep(Duration::from_millis(100));

        let mut buffer = [0; 1_500];
        let mut meta = [RecvMeta::default()];
        let read = RUNTIME.block_on(async {
            let socket = TokioRuntime.wrap_udp_socket(ours)?;
            std::future::poll_fn(|context| {
                socket.poll_recv(context, &mut [IoSliceMut::new(&mut buffer)], &mut meta)
            })
            .await
        });
        assert_eq!(read.unwrap(), 1);
        assert_eq!(&buffer[..meta[0].len], b"first");
    }
}
