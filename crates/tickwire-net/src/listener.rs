//! A server's side of QUIC.

use crate::acceptor::{Acceptor, Shard};
use crate::driver::{EndpointId, OpenEndpoint};
use crate::endpoint::Endpoint;
use crate::gate::Gate;
use crate::quic::{ALPN, transport_config};
use crate::runtime::RUNTIME;
use crate::socket::UdpSocket;
use crate::webtransport::H3;
use crate::{Certificate, Fingerprint, Limits, NetError, WebOptions, socket, web};
use quinn_proto::ServerConfig;
use quinn_proto::crypto::rustls::QuicServerConfig;
use std::net::{SocketAddr, ToSocketAddrs};
use std::{error::Error, io, sync::Arc, time::Duration};
use tickwire_core::setting_keys::Entries;
use tickwire_core::{Link, Server, Transport};
use tokio::sync::{mpsc, watch};
use tokio::task::JoinSet;

const MOST_THREADS: usize = 64;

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
    /// Lets browsers in too.
    pub web: Option<WebOptions>,
    /// Threads that share its QUIC connections, up to 64. At 0, and anywhere but on Linux, there is one.
    pub threads: usize,
}

/// A UDP port that takes QUIC connections. Dropping it stops new ones, and leaves those that are open.
///
/// ```
/// use tickwire::net::{self, ListenOptions, Listener};
///
/// let mut server = tickwire::Server::new(&tickwire::Game::new("hosted"), net::entropy())?;
/// let mut listener = Listener::bind("127.0.0.1:0", ListenOptions::default())?;
/// // Before each tick:
/// listener.feed(&mut server);
/// server.tick();
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Listener {
    address: SocketAddr,
    gate: Gate,
    /// Each holds a permit, which bounds the queue.
    arrivals: mpsc::UnboundedReceiver<Box<dyn Transport>>,
    identity: watch::Receiver<web::Identity>,
    endpoints: Vec<OpenEndpoint>,
    _tasks: JoinSet<()>,
}

impl Listener {
    /// Listens on an address such as `127.0.0.1:4000`, `[::]:4000` (which takes IPv4 too) or `localhost:0`.
    pub fn bind(address: &str, options: ListenOptions) -> Result<Self, NetError> {
        let ListenOptions { certificate, mut limits, mut link, web, threads } = options;
        limits
            .entries("network.quic")
            .iter()
            .chain(&link.entries("network.quic"))
            .try_for_each(|entry| entry.check())?;
        let (config, identity) = server_config(&certificate, &limits)?;
        if web.is_some() && certificate.is_too_long_for_browsers() {
            tracing::warn!(
                "browsers refuse to pin a certificate that lasts this long, and will use WebSocket; \
                 keep `network.quic.certificate_seconds` to 13 days"
            );
        }
        let failed = |cause| NetError::Listen { address: address.into(), cause };
        let resolved = address.to_socket_addrs().map_err(failed)?.min_by_key(SocketAddr::is_ipv6);
        let resolved = resolved.ok_or_else(|| failed(io::ErrorKind::AddrNotAvailable.into()))?;
        let sockets = UdpSocket::bind(resolved, threads.min(MOST_THREADS)).map_err(failed)?;
        let address = sockets[0].source.local_addr().map_err(failed)?;
        let tcp = web.as_ref().map(|_| socket::tcp(address)).transpose().map_err(failed)?;

        let (arrived, arrivals) = mpsc::unbounded_channel();
        let (renewed, identity) = watch::channel(identity);
        let gate = Gate::default();
        let web = web.map(Arc::new);
        let acceptor = Arc::new(Acceptor::new(gate.clone(), limits.clone(), web.clone(), arrived.clone()));
        let all: Arc<[_]> =
            (0..sockets.len()).map(EndpointId::new).collect::<io::Result<_>>().map_err(failed)?;
        let mut endpoints = Vec::new();
        for ((place, id), socket) in (0..).zip(all.iter()).zip(sockets) {
            let shard = (all.len() > 1).then(|| Shard { place, all: Arc::clone(&all) });
            let mut endpoint = Endpoint::new(*id, socket, &link, shard);
            endpoint.listen(Arc::clone(&config), Arc::clone(&acceptor));
            endpoints.push(id.open(endpoint).map_err(failed)?);
        }
        let mut tasks = JoinSet::new();
        tasks.spawn_on(renew(all, acceptor, certificate, limits.clone(), renewed), RUNTIME.handle());
        if let Some((tcp, options)) = tcp.zip(web) {
            let site = web::Site { options, identity: identity.clone(), gate: gate.clone(), limits, arrived };
            tasks.spawn_on(site.serve(tcp), RUNTIME.handle());
        }
        Ok(Self { address, gate, arrivals, identity, endpoints, _tasks: tasks })
    }

    /// Hands a server the connections that have opened since the last call. Call it before each update.
    pub fn feed(&mut self, server: &mut Server) {
        std::iter::from_fn(|| self.accept()).for_each(|transport| server.accept(transport));
    }

    /// The next connection that has opened, for a program that shares one port among several servers.
    pub fn accept(&mut self) -> Option<Box<dyn Transport>> {
        self.arrivals.try_recv().ok()
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// What a client pins. It changes when the certificate is renewed.
    pub fn fingerprint(&self) -> Fingerprint {
        self.identity.borrow().fingerprint
    }

    /// Connections that a limit refused, or whose handshake failed, before they reached a server.
    pub fn refused(&self) -> u64 {
        self.gate.refused()
    }

    /// How late the threads that run its connections have lately been. It grows when they are overloaded.
    pub fn lateness(&self) -> Duration {
        self.endpoints.iter().map(|endpoint| endpoint.0.driver.lateness()).max().unwrap_or_default()
    }

    /// Connections that are opening, open or closing.
    pub fn connections(&self) -> u64 {
        self.gate.connections()
    }
}

fn server_config(
    certificate: &Certificate,
    limits: &Limits,
) -> Result<(Arc<ServerConfig>, web::Identity), NetError> {
    let (chain, key) = certificate.load()?;
    let fingerprint = Fingerprint::of(&chain[0]);
    let tls = || -> Result<(QuicServerConfig, _), Box<dyn Error>> {
        let builder = rustls::ServerConfig::builder_with_provider(crate::certificate::cryptography().into());
        let mut tls = builder
            .with_protocol_versions(&[&rustls::version::TLS13])?
            .with_no_client_auth()
            .with_single_cert(chain, key)?;
        let over_tcp = Arc::new(tls.clone());
        tls.alpn_protocols = vec![ALPN.to_vec(), H3.to_vec()];
        Ok((tls.try_into()?, over_tcp))
    };
    let (tls, over_tcp) = tls().map_err(|error| {
        NetError::Certificate(format!("the certificate and its key cannot be used: {error}"))
    })?;
    let mut config = ServerConfig::with_crypto(Arc::new(tls));
    config.transport_config(transport_config(true)).max_incoming(limits.max_handshakes as usize * 4);
    config.incoming_buffer_size(16 << 10).incoming_buffer_size_total(4 << 20);
    // No browser would take a self-signed certificate for a page.
    Ok((
        config.into(),
        web::Identity {
            fingerprint,
            tls: matches!(certificate, Certificate::Files { .. }).then_some(over_tcp),
        },
    ))
}

async fn renew(
    endpoints: Arc<[EndpointId]>,
    acceptor: Arc<Acceptor>,
    certificate: Certificate,
    limits: Limits,
    renewed: watch::Sender<web::Identity>,
) {
    loop {
        tokio::time::sleep(certificate.renewal()).await;
        match server_config(&certificate, &limits) {
            Ok((config, identity)) => {
                for endpoint in endpoints.iter() {
                    let config = Arc::clone(&config);
                    let acceptor = Arc::clone(&acceptor);
                    endpoint.run(|endpoint| endpoint.listen(config, acceptor));
                }
                renewed.send_replace(identity);
            }
            Err(error) => tracing::warn!(%error, "keeping the old certificate"),
        }
    }
}
