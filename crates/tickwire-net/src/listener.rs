//! A server's side of QUIC.

use crate::gate::{Gate, Permit};
use crate::quic::{ALPN, NO_STREAM, Open, Quic, Streams, transport_config};
use crate::runtime::{RUNTIME, time_handshake};
use crate::{Certificate, Fingerprint, Limits, NetError, WebOptions, socket, web};
use quinn::crypto::rustls::{HandshakeData, QuicServerConfig};
use quinn::{Connection, Endpoint, Incoming, ServerConfig};
use std::net::{SocketAddr, ToSocketAddrs};
use std::{error::Error, io, sync::Arc, time::Duration};
use tickwire_core::setting_keys::Entries;
use tickwire_core::{Link, Server, Transport};
use tokio::sync::{mpsc, watch};
use tokio::task::JoinSet;
use tokio::time::timeout;

const H3: &[u8] = b"h3";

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
    lateness: watch::Receiver<Duration>,
    _tasks: JoinSet<()>,
}

impl Listener {
    /// Listens on an address such as `127.0.0.1:4000`, `[::]:4000` (which takes IPv4 too) or `localhost:0`.
    pub fn bind(address: &str, options: ListenOptions) -> Result<Self, NetError> {
        let ListenOptions { certificate, mut limits, mut link, web } = options;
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
        let bind = || {
            let resolved = address
                .to_socket_addrs()?
                .min_by_key(SocketAddr::is_ipv6)
                .ok_or(io::ErrorKind::AddrNotAvailable)?;
            let endpoint = socket::endpoint(resolved, Some(config), &link)?;
            let bound = endpoint.local_addr()?;
            Ok((bound, endpoint, web.as_ref().map(|_| socket::tcp(bound)).transpose()?))
        };
        let (address, endpoint, tcp) =
            bind().map_err(|cause| NetError::Listen { address: address.into(), cause })?;
        let ((arrived, arrivals), (renewed, identity)) =
            (mpsc::unbounded_channel(), watch::channel(identity));
        let (gate, mut tasks) = (Gate::default(), JoinSet::new());
        tasks.spawn_on(renew(endpoint.clone(), certificate, limits.clone(), renewed), RUNTIME.handle());
        let (measured, lateness) = watch::channel(Duration::ZERO);
        tasks.spawn_on(measure_lateness(measured), RUNTIME.handle());
        let web = web.map(Arc::new);
        if let Some((tcp, options)) = tcp.zip(web.clone()) {
            let site = web::Site {
                options,
                identity: identity.clone(),
                gate: gate.clone(),
                limits: limits.clone(),
                arrived: arrived.clone(),
            };
            tasks.spawn_on(site.serve(tcp), RUNTIME.handle());
        }
        tasks.spawn_on(accept(endpoint, gate.clone(), limits, web, arrived), RUNTIME.handle());
        Ok(Self { address, gate, arrivals, identity, lateness, _tasks: tasks })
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

    /// How late the thread that runs every connection has lately been. It grows when that is overloaded.
    pub fn lateness(&self) -> Duration {
        *self.lateness.borrow()
    }

    /// Connections that are opening, open or closing.
    pub fn connections(&self) -> u64 {
        self.gate.connections()
    }
}

fn server_config(
    certificate: &Certificate,
    limits: &Limits,
) -> Result<(ServerConfig, web::Identity), NetError> {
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
        config,
        web::Identity {
            fingerprint,
            tls: matches!(certificate, Certificate::Files { .. }).then_some(over_tcp),
        },
    ))
}

async fn measure_lateness(measured: watch::Sender<Duration>) {
    loop {
        let due = tokio::time::Instant::now() + Duration::from_millis(50);
        tokio::time::sleep_until(due).await;
        // A timer fires ahead of the tasks that wait, and yielding goes behind them.
        tokio::task::yield_now().await;
        measured
            .send_modify(|mean| *mean = (*mean * 19 + due.elapsed().min(Duration::from_millis(250))) / 20);
    }
}

async fn renew(
    endpoint: Endpoint,
    certificate: Certificate,
    limits: Limits,
    renewed: watch::Sender<web::Identity>,
) {
    loop {
        tokio::time::sleep(certificate.renewal()).await;
        match server_config(&certificate, &limits) {
            Ok((config, identity)) => {
                endpoint.set_server_config(Some(config));
                renewed.send_replace(identity);
            }
            Err(error) => tracing::warn!(%error, "keeping the old certificate"),
        }
    }
}

async fn accept(
    endpoint: Endpoint,
    gate: Gate,
    limits: Limits,
    web: Option<Arc<WebOptions>>,
    arrived: mpsc::UnboundedSender<Box<dyn Transport>>,
) {
    let (handshakes, mut share) = (Gate::default(), limits.clone());
    (share.max_connections, share.max_per_address) =
        (limits.max_handshakes, limits.max_handshakes.div_ceil(4));
    while let Some(incoming) = endpoint.accept().await {
        // A forged address must not use up the share of its real owner, either.
        if handshakes.connections() >= share.max_per_address / 2 && !incoming.remote_address_validated() {
            // A retry costs the server no memory, and a forged address never answers it.
            _ = incoming.retry();
            continue;
        }
        let address = incoming.remote_address().ip();
        match (gate.enter(address, &limits), handshakes.enter(address, &share)) {
            (None, _) => {
                gate.count_refusal();
                incoming.refuse();
            }
            // The client sends its first packet again, by when there may be room.
            (_, None) => incoming.ignore(),
            (Some(permit), Some(in_flight)) => {
                let (arrived, web, gate) = (arrived.clone(), web.clone(), gate.clone());
                let patience = Duration::from_millis(limits.handshake_ms);
                tokio::spawn(async move {
                    match handshake(incoming, patience, permit, web).await {
                        Some(Visit::Player(open)) => _ = arrived.send(Box::new(Quic::open(*open))),
                        Some(Visit::Schema) => {}
                        None => gate.count_refusal(),
                    }
                    drop(in_flight);
                });
            }
        }
    }
}

/// What a connection was for.
enum Visit {
    Player(Box<Open>),
    /// A page that cannot use HTTP asked for the schema, and has been sent it.
    Schema,
}

async fn handshake(
    incoming: Incoming,
    patience: Duration,
    permit: Permit,
    web: Option<Arc<WebOptions>>,
) -> Option<Visit> {
    let connecting = time_handshake(|| incoming.accept()).ok()?;
    let connection = timeout(patience, connecting).await.ok()?.ok()?;
    // The stream has a wait of its own: on a long path, one lost packet takes most of the handshake's.
    let visit = timeout(patience, accept_stream(connection.clone(), permit, web)).await;
    if visit.is_err() {
        connection.close(NO_STREAM, b"");
    }
    visit.ok()?
}

async fn accept_stream(
    connection: Connection,
    permit: Permit,
    web: Option<Arc<WebOptions>>,
) -> Option<Visit> {
    let protocol = connection.handshake_data()?.downcast::<HandshakeData>().ok()?.protocol?;
    let streams = if protocol == H3 {
        let (web, request) = (web?, web_transport_quinn::Request::accept(connection.clone()).await.ok()?);
        if !web.allows(&request.headers) {
            _ = request.reject(hyper::StatusCode::FORBIDDEN).await;
            return None;
        }
        let wants_schema = request.url.path() == web::SCHEMA_PATH;
        let session = request.ok().await.ok()?;
        let (mut send, receive) = session.accept_bi().await.ok()?;
        if wants_schema {
            send.write_all(&web.schema()).await.ok()?;
            send.finish().ok()?;
            // The page closes it, since a browser throws away what is unread when the server does.
            connection.closed().await;
            return Some(Visit::Schema);
        }
        Streams::Browser(session.into(), send, receive)
    } else {
        connection.accept_bi().await.map(|(send, receive)| Streams::Native(send, receive)).ok()?
    };
    Some(Visit::Player(Open::new(connection, streams, Some(Box::new(permit))).into()))
}
