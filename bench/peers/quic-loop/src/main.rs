//! The least that a QUIC server costs: quinn-proto driven by one loop that wakes once a tick, with no task, lock or
//! channel. It moves the datagrams of `tickwire-bench transport`, for that program's own clients.
//!
//! quic-loop PATH_OF_TICKWIRE_BENCH CLIENTS

use bytes::{Bytes, BytesMut};
use cpu_time::ProcessTime;
use quinn_proto::crypto::rustls::QuicServerConfig;
use quinn_proto::{
    AckFrequencyConfig, Connection, ConnectionHandle, DatagramEvent, Endpoint, ServerConfig, TransportConfig,
};
use quinn_udp::{BATCH_SIZE, RecvMeta, UdpSocketState};
use std::time::{Duration, Instant};
use std::{io::IoSliceMut, net::UdpSocket, process::Command, sync::Arc};

const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);
const WARM_UP: u32 = 60;
const MEASURED: u32 = 300;

fn config() -> (ServerConfig, String) {
    let made = rcgen::generate_simple_self_signed(["localhost".to_string()]).unwrap();
    let digest = ring::digest::digest(&ring::digest::SHA256, made.cert.der());
    let key = rustls::pki_types::PrivatePkcs8KeyDer::from(made.signing_key.serialize_der());
    #[allow(deprecated, reason = "the baseline must use the cryptography that Tickwire does")]
    let mut tls = rustls::ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![made.cert.der().clone()], key.into())
        .unwrap();
    tls.alpn_protocols = vec![b"tickwire".to_vec()];
    let (mut transport, mut acknowledgements) = (TransportConfig::default(), AckFrequencyConfig::default());
    acknowledgements.ack_eliciting_threshold(8u8.into()).max_ack_delay(Some(Duration::from_millis(50)));
    transport
        .ack_frequency_config(Some(acknowledgements))
        .max_concurrent_bidi_streams(2u8.into())
        .max_concurrent_uni_streams(0u8.into());
    let mut config = ServerConfig::with_crypto(Arc::new(QuicServerConfig::try_from(tls).unwrap()));
    config.transport_config(transport.into());
    (config, digest.as_ref().iter().map(|byte| format!("{byte:02x}")).collect())
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let (count, (config, fingerprint)) = (arguments[2].parse::<usize>().unwrap(), config());
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket2::SockRef::from(&socket).set_recv_buffer_size(4 << 20).unwrap();
    let state = UdpSocketState::new((&socket).into()).unwrap();
    let mut endpoint = Endpoint::new(Default::default(), Some(config.into()), true, None);
    let address = socket.local_addr().unwrap().to_string();
    let mut clients =
        Command::new(&arguments[1]).args(["transport-clients", &address, &arguments[2], &fingerprint]).spawn().unwrap();

    let (mut connections, mut out) = (Vec::<Connection>::new(), Vec::new());
    let (mut storage, mut metas) = (vec![0; BATCH_SIZE * 65_536], [RecvMeta::default(); BATCH_SIZE]);
    let (mut due, mut first, mut mark) = (Instant::now(), None, (ProcessTime::now(), Instant::now()));
    let (mut received, mut sent) = (0u64, 0u64);
    for tick in 0..3_600 {
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
        // Time lost to the handshakes is not made up for, which would shorten the measured span.
        due = if first.is_some_and(|first| tick >= first) { due + TICK } else { Instant::now() + TICK };
        if first.is_none() && connections.len() >= count {
            first = Some(tick + WARM_UP);
        }
        match first {
            Some(first) if tick == first => (mark, received, sent) = ((ProcessTime::now(), Instant::now()), 0, 0),
            Some(first) if tick == first + MEASURED => break,
            _ => {}
        }
        let (now, mut buffers) = (Instant::now(), storage.chunks_mut(65_536).map(IoSliceMut::new).collect::<Vec<_>>());
        while let Ok(batch) = state.recv((&socket).into(), &mut buffers, &mut metas) {
            for (meta, buffer) in metas.iter().zip(&buffers).take(batch) {
                for packet in buffer[..meta.len].chunks(meta.stride) {
                    out.clear();
                    match endpoint.handle(now, meta.addr, None, None, BytesMut::from(packet), &mut out) {
                        Some(DatagramEvent::ConnectionEvent(handle, event)) => {
                            connections[handle.0].handle_event(event)
                        }
                        Some(DatagramEvent::NewConnection(incoming)) => {
                            connections
                                .push(endpoint.accept(incoming, now, &mut out, None).map_err(|it| it.cause).unwrap().1);
                        }
                        _ => {}
                    }
                }
            }
        }
        // Acknowledgements and timers wait for a send, which they then ride on.
        let is_send = tick % 3 == 0;
        for (index, connection) in connections.iter_mut().enumerate() {
            received += std::iter::from_fn(|| connection.datagrams().recv()).count() as u64;
            if !is_send && !connection.is_handshaking() {
                continue;
            }
            if connection.poll_timeout().is_some_and(|timeout| timeout <= now) {
                connection.handle_timeout(now);
            }
            while let Some(event) = connection.poll_endpoint_events() {
                endpoint
                    .handle_event(ConnectionHandle(index), event)
                    .into_iter()
                    .for_each(|it| connection.handle_event(it));
            }
            while connection.poll().is_some() {}
            _ = connection.datagrams().send(Bytes::copy_from_slice(&[0; 400]), true);
            out.clear();
            while let Some(transmit) = connection.poll_transmit(now, 1, &mut out) {
                sent += u64::from(socket.send_to(&out[..transmit.size], transmit.destination).is_ok());
                out.clear();
            }
        }
    }
    let (cores, expected) = (mark.0.elapsed().div_duration_f64(mark.1.elapsed()), (count as u32 * MEASURED) as f64);
    _ = clients.kill().and_then(|()| clients.wait());
    println!(
        r#"{{"clients":{},"cores":{cores:.3},"received_share":{:.3},"packets_per_send":{:.3}}}"#,
        connections.len(),
        received as f64 / (expected / 2.0),
        sent as f64 / (expected / 3.0)
    );
}
