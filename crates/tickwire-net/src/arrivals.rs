//! When a connection's datagrams arrive, which quinn tells only by waking a reader.

use bytes::Bytes;
use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll, Wake, Waker};
use std::time::{Duration, Instant};

pub type Read = Pin<Box<dyn Future<Output = Option<Bytes>> + Send>>;

#[derive(Default)]
struct WakeTime(Mutex<Option<Instant>>);

impl WakeTime {
    fn replace(&self, time: Option<Instant>) -> Option<Instant> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), time)
    }
}

impl Wake for WakeTime {
    fn wake(self: Arc<Self>) {
        self.replace(Some(Instant::now()));
    }
}

#[derive(Default)]
pub struct Arrivals {
    /// Left waiting from one poll to the next.
    read: Option<Read>,
    woken: Arc<WakeTime>,
    /// Of the last datagram. It is known only for one that found the queue empty, and is zero for the rest.
    pub age: Duration,
}

impl Arrivals {
    pub fn poll(&mut self, begin: impl FnOnce() -> Read) -> Option<Bytes> {
        let woken = self.woken.replace(None);
        let waker = Waker::from(Arc::clone(&self.woken));
        let Poll::Ready(bytes) =
            self.read.get_or_insert_with(begin).as_mut().poll(&mut Context::from_waker(&waker))
        else {
            return None;
        };
        self.read = None;
        self.age = woken.map_or(Duration::ZERO, |woken| woken.elapsed());
        bytes
    }
}
