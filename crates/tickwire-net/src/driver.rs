//! The threads that run QUIC. Each is one loop over its endpoints, with no task or timer for a connection.

use crate::endpoint::{Endpoint, Round};
use mio::{Events, Interest, Poll, Registry, Token, Waker};
use quinn_udp::RecvMeta;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

const WAKER: Token = Token(0);
/// With this many, a packet comes or goes every few hundred microseconds.
const MANY_CONNECTIONS: usize = 128;
/// Being woken for each packet costs more than the packet does, so a thread with many lets them gather for this long.
const GATHERING: Duration = Duration::from_millis(3);
/// Packets that may wait for one thread, having come to another.
const MOST_FORWARDED: usize = 1_024;
const LATENESS_PERIOD: Duration = Duration::from_millis(50);

static DRIVERS: Mutex<Vec<&'static Driver>> = Mutex::new(Vec::new());

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How long the busiest thread has worked for open connections, in all.
pub fn busy_time() -> Duration {
    Duration::from_micros(
        lock(&DRIVERS).iter().map(|driver| driver.busy_micros.load(Relaxed)).max().unwrap_or(0),
    )
}

type Command = Box<dyn FnOnce(&mut Endpoint) + Send>;

/// What other threads have for it.
#[derive(Default)]
struct Inbox {
    opened: Vec<(usize, Endpoint)>,
    commands: Vec<(usize, Command)>,
    /// Each an endpoint, and its connection that has something to send.
    due: Vec<(usize, usize)>,
    needs_waking: bool,
}

pub struct Driver {
    registry: Registry,
    waker: Waker,
    inbox: Mutex<Inbox>,
    busy_micros: AtomicU64,
    lateness_micros: AtomicU64,
}

/// Names an endpoint to other threads.
#[derive(Clone, Copy)]
pub struct EndpointId {
    pub driver: &'static Driver,
    number: usize,
}

impl EndpointId {
    /// For one that is yet to open, on the thread of this number.
    pub fn new(thread: usize) -> io::Result<Self> {
        static LAST: AtomicUsize = AtomicUsize::new(WAKER.0);
        let mut drivers = lock(&DRIVERS);
        while drivers.len() <= thread {
            drivers.push(Driver::start()?);
        }
        Ok(Self { driver: drivers[thread], number: LAST.fetch_add(1, Relaxed) + 1 })
    }

    pub fn open(self, mut endpoint: Endpoint) -> io::Result<OpenEndpoint> {
        self.driver.registry.register(endpoint.source(), Token(self.number), Interest::READABLE)?;
        self.driver.post(|inbox| inbox.opened.push((self.number, endpoint)));
        Ok(OpenEndpoint(self))
    }

    /// Does something on its thread, unless it has gone.
    pub fn run(self, command: impl FnOnce(&mut Endpoint) + Send + 'static) {
        self.driver.post(|inbox| inbox.commands.push((self.number, Box::new(command))));
    }

    pub fn forward(self, meta: RecvMeta, packet: &[u8]) {
        let packet = packet.to_vec();
        let command = Box::new(move |endpoint: &mut Endpoint| endpoint.receive_forwarded(meta, &packet));
        self.driver.post(|inbox| {
            if inbox.commands.len() < MOST_FORWARDED {
                inbox.commands.push((self.number, command));
            }
        });
    }

    pub fn drive(self, connection: usize) {
        self.driver.post(|inbox| inbox.due.push((self.number, connection)));
    }
}

/// Dropping it stops new connections. The socket closes after the last of the others.
pub struct OpenEndpoint(pub EndpointId);

impl Drop for OpenEndpoint {
    fn drop(&mut self) {
        self.0.run(Endpoint::release);
    }
}

impl Driver {
    fn start() -> io::Result<&'static Self> {
        let poll = Poll::new()?;
        let driver = Box::leak(Box::new(Self {
            registry: poll.registry().try_clone()?,
            waker: Waker::new(poll.registry(), WAKER)?,
            inbox: Mutex::default(),
            busy_micros: 0.into(),
            lateness_micros: 0.into(),
        }));
        let driver = &*driver;
        thread::Builder::new().name("tickwire-quic".into()).spawn(move || driver.run(poll))?;
        Ok(driver)
    }

    /// How long a packet has lately waited behind others, at worst.
    pub fn lateness(&self) -> Duration {
        Duration::from_micros(self.lateness_micros.load(Relaxed))
    }

    fn post(&self, add: impl FnOnce(&mut Inbox)) {
        let mut inbox = lock(&self.inbox);
        add(&mut inbox);
        if std::mem::take(&mut inbox.needs_waking) {
            drop(inbox);
            _ = self.waker.wake();
        }
    }

    /// Returns whether the thread may sleep, having asked to be woken.
    fn begin_waiting(&self) -> bool {
        let mut inbox = lock(&self.inbox);
        inbox.needs_waking = inbox.opened.is_empty() && inbox.commands.is_empty() && inbox.due.is_empty();
        inbox.needs_waking
    }

    fn run(&self, mut poll: Poll) {
        let mut endpoints = BTreeMap::<usize, Endpoint>::new();
        let mut events = Events::with_capacity(1_024);
        let mut taken = Inbox::default();
        let mut round = Round::new();
        let mut longest = (Duration::ZERO, Instant::now());
        loop {
            let mut timeout = Some(Duration::ZERO);
            if round.is_crowded {
                if !endpoints.values().any(|endpoint| endpoint.is_readable) {
                    thread::sleep(GATHERING.saturating_sub(round.began.elapsed()));
                }
            } else if self.begin_waiting() {
                let decays = (!self.lateness().is_zero()).then_some(longest.1);
                let due = endpoints.values().filter_map(Endpoint::next_due).chain(decays).min();
                timeout = due.map(|due| due.saturating_duration_since(Instant::now()));
            }
            _ = poll.poll(&mut events, timeout);
            round.began = Instant::now();

            std::mem::swap(&mut taken, &mut lock(&self.inbox));
            taken.needs_waking = false;
            endpoints.extend(taken.opened.drain(..));
            for (number, command) in taken.commands.drain(..) {
                if let Some(endpoint) = endpoints.get_mut(&number) {
                    command(endpoint);
                }
            }
            for (number, connection) in taken.due.drain(..) {
                if let Some(endpoint) = endpoints.get_mut(&number) {
                    endpoint.ready.push(connection);
                }
            }
            for event in &events {
                if let Some(endpoint) = endpoints.get_mut(&event.token().0) {
                    endpoint.is_readable = true;
                }
            }
            endpoints.retain(|_, endpoint| endpoint.run_round(&mut round));
            round.is_crowded =
                endpoints.values().map(Endpoint::connections).sum::<usize>() > MANY_CONNECTIONS;

            let took = round.began.elapsed();
            let worked = took.saturating_sub(std::mem::take(&mut round.handshake_time));
            self.busy_micros.fetch_add(worked.as_micros() as u64, Relaxed);
            longest.0 = longest.0.max(took);
            if round.began >= longest.1 {
                let mean = (self.lateness() * 19 + longest.0.min(5 * LATENESS_PERIOD)) / 20;
                self.lateness_micros.store(mean.as_micros() as u64, Relaxed);
                longest = (Duration::ZERO, round.began + LATENESS_PERIOD);
            }
        }
    }
}
