//! A server's side of QUIC.

use crate::gate::{Gate, Permit};
use crate::quic::{ALPN, Open, Quic, transport_config};
use crate::runtime::RUNTIME;
use crate::{Certificate, Fingerprint, Limits, NetError, socket};
use quinn::crypto::rustls::QuicServerConfig;
use quinn::{Endpoint, Incoming, ServerConfig};
use std::net::{SocketAddr, ToSocketAddrs};
use std::{error::Error, io, sync::Arc, time::Duration};
use tickwire_core::{Link, Server};
use tokio::sync::{Semaphore, mpsc, watch};
use tokio::task::JoinSet;

/// How to listen.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ListenOptions {
    /// Self-signed by default.
    pub certificate: Certificate,
    /// Limits on connections.
    pub limits: Limits,
    /// A bad link to simulate beneath QUIC, both ways. Perfect by default.
    pub link: Link,
}

/// A UDP port that takes QUIC connections. Dropping it stops new ones, and leaves those that are open.
pub struct Listener {
    address: SocketAddr,
    gate: Gate,
    /// Each holds a permit, which bounds the queue.
    arrivals: mpsc::UnboundedReceiver<Quic>,
    fingerprint: watch::Receiver<Fingerprint>,
    _tasks: JoinSet<()>,
}

impl Listener {
    /// Listens on an address such as `127.0.0.1:4000`, `[::]:4000` (which takes IPv4 too) or `localhost:0`.
    pub fn bind(address: &str, options: ListenOptions) -> Result<Self, NetError> {
        let ListenOptions { certificate, mut limits, mut link } = options;
        limits
            .entries("network.quic")
            .iter()
            .chain(&link.entries("network.quic"))
            .try_for_each(|entry| entry.check())?;
        let (config, fingerprint) = server_config(&certificate, &limits)?;
        let bind = || {
            let resolved = address
                .to_socket_addrs()?
                .min_by_key(SocketAddr::is_ipv6)
                .ok_or(io::ErrorKind::AddrNotAvailable)?;
            let endpoint = socket::endpoint(resolved, Some(config), &link)?;
            Ok((endpoint.local_addr()?, endpoint))
        };
        let (address, endpoint) =
            bind().map_err(|cause| NetError::Listen { address: address.into(), cause })?;
        let ((arrived, arrivals), (renewed, fingerprint)) =
            (mpsc::unbounded_channel(), watch::channel(fingerprint));
        let (gate, mut tasks) = (Gate::default(), JoinSet::new());
        tasks.spawn_on(renew(endpoint.clone(), certificate, limits.clone(), renewed), RUNTIME.handle());
        tasks.spawn_on(accept(endpoint, gate.clone(), limits, arrived), RUNTIME.handle());
        Ok(Self { address, gate, arrivals, fingerprint, _tasks: tasks })
    }

    /// Hands a server the connections that have opened since the last call. Call it before each update.
    pub fn feed(&mut self, server: &mut Server) {
        while let Ok(transport) = self.arrivals.try_recv() {
            server.accept(transport);
        }
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// What a client pins. It changes when the certificate is renewed.
    pub fn fingerprint(&self) -> Fingerprint {
        *self.fingerprint.borrow()
    }

    /// Connections that are opening, open or closing.
    pub fn connections(&self) -> u64 {
        self.gate.connections()
    }
}

fn server_config(
    certificate: &Certificate,
    limits: &Limits,
) -> Result<(ServerConfig, Fingerprint), NetError> {
    let (chain, key) = certificate.load()?;
    let fingerprint = Fingerprint::of(&chain[0]);
    let tls = || -> Result<QuicServerConfig, Box<dyn Error>> {
        let builder = rustls::ServerConfig::builder_with_provider(crate::certificate::cryptography().into());
        let mut tls = builder
            .with_protocol_versions(&[&rustls::version::TLS13])?
            .with_no_client_auth()
            .with_single_cert(chain, key)?;
        tls.alpn_protocols = vec![ALPN.to_vec()];
        Ok(tls.try_into()?)
    };
    let tls = tls().map_err(|error| {
        NetError::Certificate(format!("the certificate and its key cannot be used: {error}"))
    })?;
    let mut config = ServerConfig::with_crypto(Arc::new(tls));
    config.transport_config(transport_config(true)).max_incoming(limits.max_handshakes as usize * 4);
    config.incoming_buffer_size(16 << 10).incoming_buffer_size_total(4 << 20);
    Ok((config, fingerprint))
}

async fn renew(
    endpoint: Endpoint,
    certificate: Certificate,
    limits: Limits,
    renewed: watch::Sender<Fingerprint>,
) {
    loop {
        tokio::time::sleep(certificate.renewal()).await;
        match server_config(&certificate, &limits) {
            Ok((config, fingerprint)) => {
                endpoint.set_server_config(Some(config));
                renewed.send_replace(fingerprint);
            }
            Err(error) => tracing::warn!(%error, "keeping the old certificate"),
        }
    }
}

async fn accept(endpoint: Endpoint, gate: Gate, limits: Limits, arrived: mpsc::UnboundedSender<Quic>) {
    let handshakes = Arc::new(Semaphore::new(limits.max_handshakes as usize));
    while let Some(incoming) = endpoint.accept().await {
        let is_pressed = handshakes.available_permits() <= limits.max_handshakes as usize / 2;
        if is_pressed && !incoming.remote_address_validated() {
            // A retry costs the server no memory, and a forged address never answers it.
            _ = incoming.retry();
            continue;
        }
        match (
            gate.enter(incoming.remote_address().ip(), &limits),
            Arc::clone(&handshakes).try_acquire_owned(),
        ) {
            (None, _) => incoming.refuse(),
            // The client sends its first packet again, by when there may be room.
            (_, Err(_)) => incoming.ignore(),
            (Some(permit), Ok(in_flight)) => {
                let (arrived, patience) = (arrived.clone(), Duration::from_millis(limits.handshake_ms));
                tokio::spawn(async move {
                    if let Ok(Ok(open)) = tokio::time::timeout(patience, handshake(incoming, permit)).await {
                        _ = arrived.send(Quic::open(open));
                    }
                    drop(in_flight);
                });
            }
        }
    }
}

async fn handshake(incoming: Incoming, permit: Permit) -> Result<Open, quinn::ConnectionError> {
    let connection = incoming.await?;
    Ok(Open { streams: connection.accept_bi().await?, connection, permit: Some(Box::new(permit)) })
}
