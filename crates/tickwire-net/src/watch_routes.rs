//! The routes by which a page steers a recording that it is watching.

use hyper::{Request, Response, StatusCode, header};
use std::{fmt, sync::Arc};

/// An order is in a header of our own, which a page from another origin cannot send.
const ORDER: &str = "tickwire-order";

type Answer = dyn Fn(&str, Option<&[u8]>) -> Option<String> + Send + Sync;

/// What is under `/tickwire/watch/`.
#[derive(Clone)]
pub struct WatchRoutes(Arc<Answer>);

impl fmt::Debug for WatchRoutes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("WatchRoutes")
    }
}

impl WatchRoutes {
    /// `answer` is given the rest of the path, and any order. It gives JSON, or refuses.
    pub fn new(answer: impl Fn(&str, Option<&[u8]>) -> Option<String> + Send + Sync + 'static) -> Self {
        Self(Arc::new(answer))
    }

    /// `None` for a request that is not for these.
    pub(crate) fn answer<B>(&self, request: &Request<B>) -> Option<hyper::http::Result<Response<String>>> {
        let response =
            Response::builder().header(header::CACHE_CONTROL, "no-store").header(header::CONNECTION, "close");
        if request.uri() == "/" {
            return Some(
                response.status(StatusCode::FOUND).header(header::LOCATION, "/?watch").body(String::new()),
            );
        }
        let path = request.uri().path().strip_prefix("/tickwire/watch/")?;
        Some(match (self.0)(path, request.headers().get(ORDER).map(|order| order.as_bytes())) {
            Some(json) => response.header(header::CONTENT_TYPE, "application/json").body(json),
            None => response.status(StatusCode::BAD_REQUEST).body(String::new()),
        })
    }
}
