//! The TCP side of a server that browsers join: its page, what that page must know, and WebSocket.

use crate::gate::{Gate, Permit};
use crate::{Fingerprint, Limits, WatchRoutes, websocket};
use bytes::Bytes;
use http_body_util::{BodyExt, Full, StreamBody, combinators::UnsyncBoxBody};
use hyper::body::Frame;
use hyper::{HeaderMap, Request, Response, StatusCode, body::Incoming, header, service::service_fn};
use hyper_util::rt::TokioIo;
use std::net::SocketAddr;
use std::path::{Component, Path, PathBuf};
use std::{sync::Arc, time::Duration};
use tickwire_core::Transport;
use tickwire_core::{Game, GameError};
use tokio::io::AsyncReadExt;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use tokio::sync::{mpsc, watch};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

/// How long one request may take, a page's largest file included.
const PATIENCE: Duration = Duration::from_secs(30);
/// Where a page gets the game's declarations, over HTTP or over WebTransport.
pub const SCHEMA_PATH: &str = "/tickwire/schema";

/// How browsers join: by WebTransport on the server's UDP port, or by WebSocket on the TCP port of the
/// same number, which also serves the page. That port has TLS if the certificate comes from files.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WebOptions {
    /// A folder of files to serve. Hidden ones are not.
    pub folder: Option<PathBuf>,
    /// The origins whose pages may join, such as `https://example.com`. With none, any may.
    pub origins: Vec<String>,
    /// Served where the folder has no such file. One whose name ends in `.gz` is served without that ending.
    #[doc(hidden)]
    pub built_in: Vec<(&'static str, &'static [u8])>,
    /// On a server that shows a recording.
    #[doc(hidden)]
    pub watch: Option<WatchRoutes>,
    /// Clones share it, so that it can follow a game that changes.
    schema: watch::Sender<Bytes>,
}

// A panic leaves nothing in it half changed.
impl std::panic::UnwindSafe for WebOptions {}
impl std::panic::RefUnwindSafe for WebOptions {}

impl WebOptions {
    /// For this game, with no page and any origin.
    pub fn new(game: &Game) -> Result<Self, GameError> {
        let options = Self {
            folder: None,
            origins: Vec::new(),
            built_in: Vec::new(),
            watch: None,
            schema: watch::Sender::default(),
        };
        options.set_game(game).map(|()| options)
    }

    #[doc(hidden)]
    pub fn set_game(&self, game: &Game) -> Result<(), GameError> {
        self.schema.send_replace(tickwire_core::untyped::Description::of_game(game)?.to_bytes().into());
        Ok(())
    }

    pub(crate) fn schema(&self) -> Bytes {
        self.schema.borrow().clone()
    }

    /// With whether it is compressed.
    fn built_in_file(&self, path: &str) -> Option<(&'static str, Body, bool)> {
        let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
        let (found, contents) = self.built_in.iter().find(|file| file.0.trim_end_matches(".gz") == name)?;
        Some((kind_of(name.as_ref()), whole(*contents), *found != name))
    }

    pub(crate) fn allows(&self, headers: &HeaderMap) -> bool {
        let is_it = |origin: &String| {
            headers.get(header::ORIGIN).is_some_and(|given| given == origin.trim_end_matches('/'))
        };
        self.origins.is_empty() || self.origins.iter().any(is_it)
    }

    async fn file(&self, path: &str) -> Option<(&'static str, Body)> {
        // Decoded before it is checked, since `%2e%2e` is `..`.
        let path = percent_encoding::percent_decode_str(path).decode_utf8().ok()?;
        let path = Path::new(if path == "/" { "index.html" } else { path.strip_prefix('/')? });
        let is_plain =
            |part| matches!(part, Component::Normal(name) if !name.as_encoded_bytes().starts_with(b"."));
        let whole = self.folder.as_ref().filter(|_| path.components().all(is_plain))?.join(path);
        let kind = kind_of(path);
        let file = tokio::fs::File::open(whole).await.ok()?;
        file.metadata().await.ok().filter(|it| it.is_file())?;
        // In pieces, so that many slow readers of a large file hold little memory.
        let pieces = futures_util::stream::try_unfold(file, async |mut file| {
            let mut piece = Vec::with_capacity(32 << 10);
            Ok((file.read_buf(&mut piece).await? > 0).then(|| (Frame::data(piece.into()), file)))
        });
        Some((kind, StreamBody::new(pieces).boxed_unsync()))
    }
}

type Body = UnsyncBoxBody<Bytes, std::io::Error>;

fn kind_of(path: &Path) -> &'static str {
    mime_guess::from_path(path).first_raw().unwrap_or("application/octet-stream")
}

fn whole(content: impl Into<Bytes>) -> Body {
    Full::new(content.into()).map_err(|never| match never {}).boxed_unsync()
}

/// The server's present certificate.
#[derive(Clone)]
pub struct Identity {
    pub fingerprint: Fingerprint,
    /// Unless it is self-signed.
    pub tls: Option<Arc<rustls::ServerConfig>>,
}

#[derive(Clone)]
pub struct Site {
    pub options: Arc<WebOptions>,
    pub identity: watch::Receiver<Identity>,
    pub gate: Gate,
    pub limits: Limits,
    pub arrived: mpsc::UnboundedSender<Box<dyn Transport>>,
}

impl Site {
    pub async fn serve(self, listener: TcpListener) {
        loop {
            let (stream, peer) = crate::http::accept(&listener).await;
            let Some(permit) = self.gate.enter(peer.ip(), &self.limits) else {
                self.gate.count_refusal();
                continue;
            };
            let (site, tls) = (self.clone(), self.identity.borrow().tls.clone());
            _ = stream.set_nodelay(true);
            // Otherwise the kernel would take megabytes for a client that has stopped reading.
            #[cfg(any(target_os = "linux", target_os = "android"))]
            let _ = socket2::SockRef::from(&stream).set_tcp_notsent_lowat(16 << 10);
            tokio::spawn(timeout(PATIENCE, async move {
                match tls {
                    Some(tls) => {
                        site.converse(
                            tokio_rustls::TlsAcceptor::from(tls).accept(stream).await.ok()?,
                            peer,
                            permit,
                        )
                        .await
                    }
                    None => site.converse(stream, peer, permit).await,
                }
            }));
        }
    }

    async fn converse(
        &self,
        stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
        peer: SocketAddr,
        permit: Permit,
    ) -> Option<()> {
        let (permit, mut http) = (Arc::new(permit), hyper::server::conn::http1::Builder::new());
        let service = service_fn(|request| self.answer(request, peer, Arc::clone(&permit)));
        http.max_buf_size(64 << 10).serve_connection(TokioIo::new(stream), service).with_upgrades().await.ok()
    }

    async fn answer(
        &self,
        request: Request<Incoming>,
        peer: SocketAddr,
        permit: Arc<Permit>,
    ) -> hyper::http::Result<Response<Body>> {
        if let Some(response) = self.options.watch.as_ref().and_then(|routes| routes.answer(&request)) {
            return Ok(response?.map(whole));
        }
        let plain =
            |status, text: &'static str| Response::builder().status::<StatusCode>(status).body(whole(text));
        let found = match request.uri().path() {
            "/tickwire/socket" if !self.options.allows(request.headers()) => {
                return plain(StatusCode::FORBIDDEN, "origin");
            }
            "/tickwire/socket" => {
                let Ok(response) = create_response_with_body(&request, Body::default) else {
                    return plain(StatusCode::BAD_REQUEST, "this is a WebSocket");
                };
                let arrived = self.arrived.clone();
                tokio::spawn(async move {
                    let io = TokioIo::new(hyper::upgrade::on(request).await.ok()?);
                    websocket::carry(io, peer, |socket| _ = arrived.send(Box::new(socket))).await;
                    drop(permit);
                    Some(())
                });
                return Ok(response);
            }
            SCHEMA_PATH => Some(("application/octet-stream", whole(self.options.schema()))),
            "/tickwire/fingerprint" => {
                // A certificate from files is checked against the browser's roots instead.
                let Identity { fingerprint, tls } = self.identity.borrow().clone();
                Some((
                    "text/plain",
                    whole(if tls.is_some() { String::new() } else { fingerprint.to_string() }),
                ))
            }
            path => self.options.file(path).await,
        };
        let found = found.map(|(kind, body)| (kind, body, false));
        let Some((kind, body, is_compressed)) =
            found.or_else(|| self.options.built_in_file(request.uri().path()))
        else {
            return plain(StatusCode::NOT_FOUND, "not found");
        };
        let mut response =
            Response::builder().header(header::CONTENT_TYPE, kind).header(header::CACHE_CONTROL, "no-cache");
        if is_compressed {
            response = response.header(header::CONTENT_ENCODING, "gzip");
        }
        response
            .header(header::CONNECTION, "close")
            .header(header::ACCESS_CONTROL_ALLOW_ORIGIN, "*")
            .body(body)
    }
}
