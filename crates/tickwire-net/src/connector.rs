//! A client's side of QUIC.

use crate::connection::Connection;
use crate::driver::{EndpointId, OpenEndpoint};
use crate::endpoint::Endpoint;
use crate::quic::{ALPN, NO_STREAM, Quic, transport_config};
use crate::runtime::RUNTIME;
use crate::socket::UdpSocket;
use crate::{Limits, NetError, Trust};
use quinn_proto::crypto::rustls::QuicClientConfig;
use quinn_proto::{ClientConfig, ConnectionError, TransportErrorCode};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};
use tickwire_core::{Link, Transport};
use tokio::sync::{OnceCell, oneshot};
use tokio::task::JoinSet;

/// A server waits only a few seconds for a client's first words, so a connection left unused for longer
/// than this is opened again.
const LONGEST_UNUSED: Duration = Duration::from_secs(2);
/// So that a client whose every frame is that slow, or whose every handshake fails, comes to an outcome.
const MOST_REOPENINGS: u32 = 3;

/// Opens QUIC connections to servers. Those that it opens share a socket.
///
/// ```
/// # fn join(client: &mut tickwire::Client) -> Result<(), tickwire::net::NetError> {
/// use tickwire::net::{Connector, Trust};
///
/// let connector = Connector::new(Trust::SystemRoots)?;
/// client.connect(connector.connect("play.example.com:4433"), b"a login token");
/// # Ok(())
/// # }
/// ```
#[derive(Clone)]
pub struct Connector {
    trust: Trust,
    config: ClientConfig,
    link: Link,
    patience: Duration,
    /// For IPv4, and for IPv6.
    endpoints: Arc<[OnceCell<OpenEndpoint>; 2]>,
}

/// Why one of a host's addresses gave no connection.
enum Setback {
    /// Another address may do better.
    Local(String),
    /// A server answered.
    Final(String),
}

/// A connection, or why there is none, and when that became known.
type Outcome = (Result<Connection, String>, Instant);

/// A connection on which the server has said nothing yet, and which can therefore be opened again unnoticed.
pub struct Opening {
    connector: Connector,
    address: String,
    outcome: oneshot::Receiver<Outcome>,
    opened: Instant,
    reopenings: u32,
    /// What the client has written to the stream, to write again.
    pub written: Vec<u8>,
}

impl Opening {
    pub fn poll(&mut self) -> Option<Result<Connection, String>> {
        let (outcome, since) = self.outcome.try_recv().ok()?;
        if let Ok(connection) = &outcome
            && (since.elapsed() > LONGEST_UNUSED || connection.state().error.is_some())
            && self.reopen(connection)
        {
            return None;
        }
        self.opened = since;
        Some(outcome)
    }

    /// A client's handshake ends half a round trip before the server's. If its last packets are lost for
    /// long enough, the server gives up on a connection that the client took to be open, and may not say so.
    pub fn is_abandoned(&self, connection: &Connection) -> bool {
        let state = connection.state();
        match &state.error {
            Some(ConnectionError::ConnectionClosed(_) | ConnectionError::Reset) => true,
            Some(ConnectionError::ApplicationClosed(closed)) => closed.error_code == NO_STREAM,
            Some(_) => false,
            None => {
                self.opened.elapsed() > self.connector.patience
                    && state.quic.stats().frame_rx.handshake_done == 0
            }
        }
    }

    /// Begins another in place of `connection`, unless it has done so too often.
    pub fn reopen(&mut self, connection: &Connection) -> bool {
        if self.reopenings == MOST_REOPENINGS {
            return false;
        }
        connection.abort();
        self.reopenings += 1;
        self.outcome = self.connector.begin(&self.address);
        true
    }
}

impl Connector {
    /// One that believes these servers.
    pub fn new(trust: Trust) -> Result<Self, NetError> {
        let mut tls = trust.tls()?;
        tls.alpn_protocols = vec![ALPN.to_vec()];
        let tls =
            QuicClientConfig::try_from(tls).map_err(|error| NetError::Certificate(error.to_string()))?;
        let (mut config, patience) =
            (ClientConfig::new(Arc::new(tls)), Duration::from_millis(Limits::default().handshake_ms));
        config.transport_config(transport_config(false));
        Ok(Self { trust, config, link: Link::default(), patience, endpoints: Arc::default() })
    }

    /// The same on a socket of its own, with a bad link simulated beneath QUIC, both ways.
    pub fn over(self, link: Link) -> Self {
        Self { link, endpoints: Arc::default(), ..self }
    }

    /// The same, giving up on a silent server after this long rather than five seconds.
    pub fn timeout(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// Begins to connect to `host:port`, and returns at once with what to hand to `Client::connect` or
    /// `Client::resume`. If it fails, the client ends with `Reason::Unreachable` and the cause.
    ///
    /// The game may load for any time before the client's next update.
    pub fn connect(&self, address: &str) -> impl Transport + use<> {
        let outcome = self.begin(address);
        Quic::opening(Opening {
            connector: self.clone(),
            address: address.into(),
            outcome,
            opened: Instant::now(),
            reopenings: 0,
            written: Vec::new(),
        })
    }

    fn begin(&self, address: &str) -> oneshot::Receiver<Outcome> {
        let (connector, address, (sender, outcome)) = (self.clone(), address.to_string(), oneshot::channel());
        RUNTIME.spawn(async move {
            let silent = format!(
                "no answer from {address} in {:?}; is a server there, and its UDP port open?",
                connector.patience
            );
            let opened = tokio::time::timeout(connector.patience, connector.open(&address)).await;
            _ = sender.send((opened.unwrap_or(Err(silent)), Instant::now()));
        });
        outcome
    }

    /// Tries each of a host's addresses, a moment apart, and takes the first that answers.
    async fn open(&self, address: &str) -> Result<Connection, String> {
        let unknown =
            |error: &dyn std::fmt::Display| format!("{address:?} is not a known host and a port: {error}");
        let resolved = tokio::net::lookup_host(address).await.map_err(|error| unknown(&error))?;
        let host = address.rsplit_once(':').map_or(address, |(host, _)| host).trim_matches(['[', ']']);
        let (mut attempts, mut cause) = (JoinSet::new(), unknown(&"it has no address"));
        for (turn, peer) in (0..8).zip(resolved) {
            let (connector, host) = (self.clone(), host.to_string());
            attempts.spawn(async move {
                tokio::time::sleep(Duration::from_millis(100) * turn).await;
                connector.attempt(peer, &host).await
            });
        }
        while let Some(Ok(outcome)) = attempts.join_next().await {
            match outcome {
                Ok(open) => return Ok(open),
                Err(Setback::Final(cause)) => return Err(cause),
                Err(Setback::Local(other)) => cause = other,
            }
        }
        Err(cause)
    }

    async fn attempt(&self, peer: SocketAddr, host: &str) -> Result<Connection, Setback> {
        let any = if peer.is_ipv6() {
            (Ipv6Addr::UNSPECIFIED, 0).into()
        } else {
            (Ipv4Addr::UNSPECIFIED, 0).into()
        };
        let local = |error: &dyn std::fmt::Display| Setback::Local(format!("cannot reach {peer}: {error}"));
        let endpoint = self.endpoints[usize::from(peer.is_ipv6())].get_or_try_init(async || {
            let id = EndpointId::new(0)?;
            id.open(Endpoint::new(id, UdpSocket::bind(any, 1)?.remove(0), &self.link, None))
        });
        let OpenEndpoint(endpoint) = endpoint.await.map_err(|error| local(&error))?;
        let (tell_begun, begun) = oneshot::channel();
        let (tell_outcome, outcome) = oneshot::channel();
        let config = self.config.clone();
        let host = host.to_string();
        // Past the time at which `begin` gives up and says why.
        let patience = self.patience * 2;
        endpoint
            .run(move |it| _ = tell_begun.send(it.connect(config, (peer, &host), patience, tell_outcome)));
        begun.await.map_err(|error| local(&error))?.map_err(|error| local(&error))?;
        outcome.await.map_err(|error| local(&error))?.map_err(|error| self.explain(&error))
    }

    fn explain(&self, error: &ConnectionError) -> Setback {
        Setback::Final(match (error, self.trust) {
            (ConnectionError::ConnectionClosed(closed), _)
                if closed.error_code == TransportErrorCode::CONNECTION_REFUSED =>
            {
                "the server is full, or has too many connections from this address".into()
            }
            (ConnectionError::TransportError(error), Trust::SystemRoots) => {
                format!(
                    "{}; if the server's certificate is self-signed, pin its fingerprint: give it in the client's options, or pass `--set network.quic.pin_file=tickwire.fingerprint`",
                    error.reason
                )
            }
            (ConnectionError::TransportError(error), _) => {
                error.reason.trim_start_matches("unexpected error: ").into()
            }
            (error, _) => error.to_string(),
        })
    }
}
