//! The little HTTP that operating a server takes: a page of metrics, an API for its operator, and calls to a sidecar.

use crate::NetError;
use crate::runtime::{RUNTIME, wait};
use bytes::Bytes;
use http_body_util::{BodyExt, Full, Limited};
use hyper::{Request, Response, body::Incoming, header, server, service::service_fn};
use hyper_util::rt::TokioIo;
use std::net::{SocketAddr, TcpListener};
use std::{error::Error, sync::Arc, time::Duration};
use tokio::{net::TcpStream, sync::Semaphore, time::timeout};

const MOST_CONNECTIONS: usize = 64;
const LONGEST_BODY: usize = 64 << 10;
const PATIENCE: Duration = Duration::from_secs(2);

pub(crate) async fn accept(listener: &tokio::net::TcpListener) -> (TcpStream, SocketAddr) {
    loop {
        match listener.accept().await {
            Ok(accepted) => return accepted,
            // Out of file descriptors, most likely, which spinning would not mend.
            Err(_) => tokio::time::sleep(PATIENCE / 10).await,
        }
    }
}

/// A request, with all of its body.
#[allow(missing_docs)]
pub struct Call<'a> {
    pub method: &'a str,
    pub path: &'a str,
    pub authorization: &'a [u8],
    pub body: &'a [u8],
}

/// Answers each request with the status and the text that `page` gives, which is of this content type.
pub fn serve(
    address: &str,
    content_type: &'static str,
    page: impl Fn(Call<'_>) -> (u16, String) + Send + Sync + 'static,
) -> Result<SocketAddr, NetError> {
    let _runtime = RUNTIME.enter();
    let bind = || {
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        Ok((listener.local_addr()?, tokio::net::TcpListener::from_std(listener)?))
    };
    let (bound, listener) = bind().map_err(|cause| NetError::Listen { address: address.into(), cause })?;
    let (page, places) = (Arc::new(page), Arc::new(Semaphore::new(MOST_CONNECTIONS)));
    RUNTIME.spawn(async move {
        while let Ok(place) = Arc::clone(&places).acquire_owned().await {
            let (stream, _) = accept(&listener).await;
            let page = Arc::clone(&page);
            let answer = service_fn(move |request: Request<Incoming>| {
                let page = Arc::clone(&page);
                async move {
                    let (head, body) = request.into_parts();
                    let authorization =
                        head.headers.get(header::AUTHORIZATION).map_or(&[][..], |it| it.as_bytes());
                    let (status, text) = match Limited::new(body, LONGEST_BODY).collect().await {
                        Ok(body) => page(Call {
                            method: head.method.as_str(),
                            path: head.uri.path(),
                            authorization,
                            body: &body.to_bytes(),
                        }),
                        Err(_) => (413, String::new()),
                    };
                    let response =
                        Response::builder().status(status).header(header::CONTENT_TYPE, content_type);
                    response.body(Full::new(Bytes::from(text)))
                }
            });
            tokio::spawn(async move {
                let mut http = server::conn::http1::Builder::new();
                _ = timeout(
                    PATIENCE,
                    http.keep_alive(false)
                        .max_buf_size(16 << 10)
                        .serve_connection(TokioIo::new(stream), answer),
                )
                .await;
                drop(place);
            });
        }
    });
    Ok(bound)
}

/// Sends JSON to a port of this machine, and returns the body of an answer of success.
pub fn call_local(
    port: u16,
    method: &str,
    path: &str,
    json: String,
) -> Result<Bytes, Box<dyn Error + Send + Sync>> {
    let request =
        Request::builder().method(method).uri(path).header(header::HOST, format!("localhost:{port}"));
    let request =
        request.header(header::CONTENT_TYPE, "application/json").body(Full::new(Bytes::from(json)))?;
    let call = async move {
        let stream = TcpStream::connect(("localhost", port)).await?;
        let (mut sender, connection) = hyper::client::conn::http1::handshake(TokioIo::new(stream)).await?;
        tokio::spawn(timeout(PATIENCE, connection));
        let response = sender.send_request(request).await?;
        match response.status() {
            status if status.is_success() => {
                Ok(Limited::new(response.into_body(), 1 << 20).collect().await?.to_bytes())
            }
            status => Err(format!("it answered {status}").into()),
        }
    };
    wait(async { timeout(PATIENCE, call).await? })
}
