//! The UDP socket beneath QUIC, read and written in batches.

use crate::runtime::RUNTIME;
use quinn_udp::{BATCH_SIZE, EcnCodepoint, RecvMeta, Transmit, UdpSocketState};
use socket2::{Domain, Protocol, Socket, Type};
use std::io::{self, IoSliceMut};
use std::net::SocketAddr;

/// The system's default drops packets at a few hundred connections.
const SOCKET_BUFFER: usize = 4 << 20;
/// The system may join this much from one peer into one read.
const LARGEST_READ: usize = 1 << 16;
/// What may wait for a socket that is full. More is lost.
const MOST_UNSENT: usize = 4 << 20;

/// One thread's memory for reading.
pub struct ReadBuffers(Vec<u8>);

impl ReadBuffers {
    pub fn new() -> Self {
        Self(vec![0; BATCH_SIZE * LARGEST_READ])
    }
}

pub struct UdpSocket {
    pub source: mio::net::UdpSocket,
    pub state: UdpSocketState,
    /// What is yet to be sent, and its bytes one after another.
    unsent: Vec<quinn_proto::Transmit>,
    unsent_bytes: Vec<u8>,
}

fn bind_udp(address: SocketAddr, is_shared: bool) -> io::Result<Socket> {
    let socket = Socket::new(Domain::for_address(address), Type::DGRAM, Some(Protocol::UDP))?;
    // A system may allow less than these ask, and works all the same.
    _ = socket.set_recv_buffer_size(SOCKET_BUFFER);
    _ = socket.set_send_buffer_size(SOCKET_BUFFER);
    if address.is_ipv6() {
        _ = socket.set_only_v6(false);
    }
    if is_shared {
        #[cfg(target_os = "linux")]
        socket.set_reuse_port(true)?;
    }
    socket.bind(&address.into())?;
    Ok(socket)
}

impl UdpSocket {
    /// As many as `wanted` on one port, among which the system shares peers out. Only Linux does, so elsewhere there is one.
    pub fn bind(address: SocketAddr, wanted: usize) -> io::Result<Vec<Self>> {
        // Bound alone first, since a shared socket would join another program's rather than fail.
        let alone = std::net::UdpSocket::from(bind_udp(address, false)?);
        if wanted <= 1 || !cfg!(target_os = "linux") {
            return Ok(vec![Self::new(alone)?]);
        }
        let address = alone.local_addr()?;
        drop(alone);
        (0..wanted).map(|_| Self::new(bind_udp(address, true)?.into())).collect()
    }

    fn new(socket: std::net::UdpSocket) -> io::Result<Self> {
        let state = UdpSocketState::new((&socket).into())?;
        let source = mio::net::UdpSocket::from_std(socket);
        Ok(Self { source, state, unsent: Vec::new(), unsent_bytes: Vec::new() })
    }

    /// Reads one batch. `None` if there was nothing.
    pub fn read<'a>(
        &self,
        buffers: &'a mut ReadBuffers,
    ) -> Option<impl Iterator<Item = (RecvMeta, &'a [u8])> + use<'a>> {
        let mut metas = [RecvMeta::default(); BATCH_SIZE];
        let mut chunks = buffers.0.chunks_mut(LARGEST_READ);
        let mut slices: [_; BATCH_SIZE] =
            std::array::from_fn(|_| IoSliceMut::new(chunks.next().unwrap_or_default()));
        let count =
            match self.source.try_io(|| self.state.recv((&self.source).into(), &mut slices, &mut metas)) {
                Ok(count) => count,
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => return None,
                // Windows reports an ICMP message about one peer as an error of the next read.
                Err(_) => 0,
            };
        let reads = metas.into_iter().zip(buffers.0.chunks(LARGEST_READ)).take(count);
        Some(
            reads.flat_map(|(meta, read)| {
                read[..meta.len].chunks(meta.stride.max(1)).map(move |it| (meta, it))
            }),
        )
    }

    pub fn queue(&mut self, transmit: quinn_proto::Transmit, bytes: &[u8]) {
        if self.unsent_bytes.len() < MOST_UNSENT {
            self.unsent_bytes.extend_from_slice(&bytes[..transmit.size]);
            self.unsent.push(transmit);
        }
    }

    pub fn unsent(&self) -> usize {
        self.unsent.len()
    }

    pub fn flush(&mut self) {
        let mut sent = 0;
        let mut sent_bytes = 0;
        for unsent in &self.unsent {
            let transmit = Transmit {
                destination: unsent.destination,
                ecn: unsent.ecn.and_then(|ecn| EcnCodepoint::from_bits(ecn as u8)),
                contents: &self.unsent_bytes[sent_bytes..][..unsent.size],
                segment_size: unsent.segment_size,
                src_ip: unsent.src_ip,
            };
            // It fails only when the socket is full. Any other trouble is a lost packet.
            if self.state.send((&self.source).into(), &transmit).is_err() {
                break;
            }
            sent += 1;
            sent_bytes += unsent.size;
        }
        self.unsent.drain(..sent);
        self.unsent_bytes.drain(..sent_bytes);
    }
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

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    /// A connected socket reports an ICMP message as Windows does for any, such as with `WSAENETRESET`.
    #[test]
    fn an_error_about_one_peer_does_not_end_reading() {
        let ours = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
        let peer = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
        let address = peer.local_addr().unwrap();
        ours.connect(address).unwrap();
        peer.send_to(b"first", ours.local_addr().unwrap()).unwrap();
        // From now on the peer's port refuses our packets.
        peer.connect(address).unwrap();
        ours.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        ours.peek(&mut [0; 16]).unwrap();
        ours.send(b"refused").unwrap();
        std::thread::sleep(Duration::from_millis(100));

        let socket = UdpSocket::new(ours).unwrap();
        let mut buffers = ReadBuffers::new();
        let mut read = Vec::new();
        while let Some(batch) = socket.read(&mut buffers) {
            read.extend(batch.map(|(_, packet)| packet.to_vec()));
        }
        assert_eq!(read, [b"first"]);
    }
}
