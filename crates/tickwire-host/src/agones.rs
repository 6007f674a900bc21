//! Speaks to the Agones sidecar's REST API, from a thread of its own so that no tick waits for it.

use crate::failure::Failure;
use crate::monitor::Monitor;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::sync::{Arc, OnceLock, mpsc};
use std::{thread, time::Duration};

const PORT_VARIABLE: &str = "AGONES_SDK_HTTP_PORT";
const PERIOD: Duration = Duration::from_secs(1);

pub struct Agones {
    stop: mpsc::Sender<()>,
    thread: thread::JoinHandle<()>,
    allocated: Arc<OnceLock<()>>,
}

impl Agones {
    /// `None` outside Agones.
    pub fn start(monitor: &Arc<Monitor>) -> Result<Option<Self>, Failure> {
        let Some(port) = std::env::var_os(PORT_VARIABLE) else { return Ok(None) };
        let malformed = || Failure::Usage(format!("{PORT_VARIABLE} must be a port, not {port:?}"));
        let port = port.to_str().and_then(|port| port.parse().ok()).ok_or_else(malformed)?;
        let (monitor, (stop, stopped)) = (Arc::clone(monitor), mpsc::channel());
        let mut sidecar = Sidecar { port, said: HashMap::new(), allocated: Arc::default() };
        let allocated = Arc::clone(&sidecar.allocated);
        Ok(Some(Self { stop, allocated, thread: thread::spawn(move || sidecar.follow(&monitor, &stopped)) }))
    }

    /// Whether a matchmaker has given this server a match.
    pub fn is_allocated(&self) -> bool {
        self.allocated.get().is_some()
    }

    pub fn shut_down(self) {
        drop(self.stop);
        _ = self.thread.join();
    }
}

struct Sidecar {
    port: u16,
    allocated: Arc<OnceLock<()>>,
    /// By path: the last body that it took, or `None` if the last call failed.
    said: HashMap<&'static str, Option<Value>>,
}

impl Sidecar {
    /// The sidecar may start after the server, so whatever fails is said again in the next round.
    fn follow(&mut self, monitor: &Monitor, stopped: &mpsc::Receiver<()>) {
        loop {
            let reading = monitor.read();
            if reading.is_healthy() {
                self.call("POST", "/health", json!({}));
            }
            // A matchmaker hands out the fingerprint with the address, so that is there first.
            let annotation = json!({ "key": "fingerprint", "value": reading.fingerprint.to_string() });
            if self.say("PUT", "/metadata/annotation", annotation) && self.say("POST", "/ready", json!({})) {
                self.say(
                    "PATCH",
                    "/v1beta1/counters/players",
                    json!({ "count": reading.players.to_string() }),
                );
            }
            if self.allocated.get().is_none()
                && let Ok(body) =
                    tickwire_net::http::call_local(self.port, "GET", "/gameserver", String::new())
                && serde_json::from_slice::<Value>(&body)
                    .is_ok_and(|server| server["status"]["state"] == "Allocated")
            {
                _ = self.allocated.set(());
            }
            if stopped.recv_timeout(PERIOD) != Err(mpsc::RecvTimeoutError::Timeout) {
                _ = (0..3).any(|tries| {
                    thread::sleep(PERIOD * tries);
                    self.call("POST", "/shutdown", json!({}))
                });
                return;
            }
        }
    }

    /// Calls unless it has taken this already.
    fn say(&mut self, method: &str, path: &'static str, body: Value) -> bool {
        self.said.get(path).is_some_and(|said| said.as_ref() == Some(&body)) || self.call(method, path, body)
    }

    fn call(&mut self, method: &str, path: &'static str, body: Value) -> bool {
        let outcome = tickwire_net::http::call_local(self.port, method, path, body.to_string());
        let was_failing = self.said.insert(path, outcome.is_ok().then_some(body)) == Some(None);
        if let (Err(error), false) = (&outcome, was_failing) {
            tracing::warn!(path, %error, "the Agones sidecar did not take a call; trying on");
        }
        outcome.is_ok()
    }
}
