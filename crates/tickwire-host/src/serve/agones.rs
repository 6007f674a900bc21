//! Speaks to the Agones sidecar's REST API, from a thread of its own so that no tick waits for it.

use super::lock;
use super::monitor::Monitor;
use crate::failure::Failure;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};
use tickwire_core::Router;

const PORT_VARIABLE: &str = "AGONES_SDK_HTTP_PORT";
const PERIOD: Duration = Duration::from_secs(1);
/// How long a code that an allocation has put in the list keeps its place, until a player comes with its ticket.
const RESERVATION: Duration = Duration::from_secs(60);
/// The most that a list holds.
const LONGEST_LIST: usize = 1_000;
/// The most changes to the list of matches in one round, so that health is still told on time.
const MOST_CHANGES: usize = 50;

pub struct Agones {
    stop: mpsc::Sender<()>,
    thread: thread::JoinHandle<()>,
    allocation: Arc<Allocation>,
}

#[derive(Default)]
struct Allocation {
    is_made: AtomicBool,
    has_reservation: AtomicBool,
}

impl Agones {
    /// `None` outside Agones. A server of many matches gives its router.
    pub fn start(
        monitor: &Arc<Monitor>,
        router: Option<Arc<Mutex<Router>>>,
    ) -> Result<Option<Self>, Failure> {
        let Some(port) = std::env::var_os(PORT_VARIABLE) else { return Ok(None) };
        let malformed = || Failure::Usage(format!("{PORT_VARIABLE} must be a port, not {port:?}"));
        let port = port.to_str().and_then(|port| port.parse().ok()).ok_or_else(malformed)?;
        let monitor = Arc::clone(monitor);
        let (stop, stopped) = mpsc::channel();
        let mut sidecar =
            Sidecar { port, said: HashMap::new(), allocation: Arc::default(), kept_until: BTreeMap::new() };
        let allocation = Arc::clone(&sidecar.allocation);
        let thread = thread::spawn(move || sidecar.follow(&monitor, router.as_deref(), &stopped));
        Ok(Some(Self { stop, allocation, thread }))
    }

    /// Whether a matchmaker has given this server a match.
    pub fn is_allocated(&self) -> bool {
        self.allocation.is_made.load(Ordering::Relaxed)
    }

    /// Whether an allocation has named a match whose players are yet to come.
    pub fn has_reservation(&self) -> bool {
        self.allocation.has_reservation.load(Ordering::Relaxed)
    }

    pub fn shut_down(self) {
        drop(self.stop);
        _ = self.thread.join();
    }
}

struct Sidecar {
    port: u16,
    allocation: Arc<Allocation>,
    /// By path: the last body that it took, or `None` if the last call failed.
    said: HashMap<&'static str, Option<Value>>,
    /// By code in the list of matches: until when it stays there with no match running.
    kept_until: BTreeMap<String, Instant>,
}

impl Sidecar {
    /// The sidecar may start after the server, so whatever fails is said again in the next round.
    fn follow(&mut self, monitor: &Monitor, router: Option<&Mutex<Router>>, stopped: &mpsc::Receiver<()>) {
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
                    json!({ "count": reading.total.players.to_string() }),
                );
                if let Some(router) = router {
                    self.say(
                        "PUT",
                        "/metadata/label",
                        json!({ "key": "admitting", "value": reading.is_admitting.to_string() }),
                    );
                    self.tell_matches(router);
                }
            }
            if !self.allocation.is_made.load(Ordering::Relaxed)
                && self.get("/gameserver").is_some_and(|it| it["status"]["state"] == "Allocated")
            {
                self.allocation.is_made.store(true, Ordering::Relaxed);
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

    /// Allocations add to the list of matches too, so that is changed a value at a time and never replaced.
    fn tell_matches(&mut self, router: &Mutex<Router>) {
        let router = lock(router);
        let running: BTreeSet<_> = router.matches().into_iter().map(|info| info.code).collect();
        let members = running.iter().flat_map(|code| router.members(code));
        let identities: BTreeSet<_> =
            members.map(|it| it.identity).filter(|it| !it.is_empty()).take(LONGEST_LIST).collect();
        drop(router);
        self.say("PATCH", "/v1beta1/counters/matches", json!({ "count": running.len().to_string() }));
        self.say("PATCH", "/v1beta1/lists/players", json!({ "values": identities }));

        let Some(list) = self.get("/v1beta1/lists/matches") else { return };
        let listed: Vec<_> =
            list["values"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
        let now = Instant::now();
        self.kept_until.retain(|code, _| listed.iter().any(|other| other.eq_ignore_ascii_case(code)));
        self.kept_until.extend(running.iter().map(|code| (code.clone(), now)));
        let mut changes = Vec::new();
        for value in &listed {
            let code = value.to_ascii_uppercase();
            if !running.contains(&code) && *self.kept_until.entry(code).or_insert(now + RESERVATION) <= now {
                changes.push(("/v1beta1/lists/matches:removeValue", *value));
            }
        }
        let has_reservation = self.kept_until.values().any(|until| *until > now);
        self.allocation.has_reservation.store(has_reservation, Ordering::Relaxed);
        let unlisted =
            running.iter().filter(|code| !listed.iter().any(|other| other.eq_ignore_ascii_case(code)));
        changes.extend(unlisted.map(|code| ("/v1beta1/lists/matches:addValue", code.as_str())));
        for (path, value) in changes.into_iter().take(MOST_CHANGES) {
            self.call("POST", path, json!({ "value": value }));
        }
    }

    fn get(&self, path: &str) -> Option<Value> {
        serde_json::from_slice(&tickwire_net::http::call_local(self.port, "GET", path, String::new()).ok()?)
            .ok()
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
