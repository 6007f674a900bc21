//! The one background thread that runs every connection in a process.

use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};
use tokio::runtime::{Builder, Handle, Runtime};
use tokio::sync::watch;

pub static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| {
    let mut runtime = Builder::new_multi_thread();
    runtime.worker_threads(1).thread_name("tickwire-net").on_thread_park(doze).enable_all();
    runtime.build().expect("the system can start a thread")
});

/// Each connection is a task. With this many, a packet comes or goes every few tens of microseconds.
const MANY_TASKS: usize = 128;
const DOZE: Duration = Duration::from_millis(2);

/// Being woken for each packet costs more than the packet does, so a busy thread lets them gather.
fn doze() {
    if Handle::current().metrics().num_alive_tasks() > MANY_TASKS {
        std::thread::sleep(DOZE);
    }
}

static HANDSHAKE_TIME: Mutex<Duration> = Mutex::new(Duration::ZERO);

/// Does a handshake's cryptography, and leaves it out of [`busy_time`].
pub fn time_handshake<T>(work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let outcome = work();
    *HANDSHAKE_TIME.lock().unwrap_or_else(PoisonError::into_inner) += start.elapsed();
    outcome
}

/// How long the thread has worked for open connections, in all. Zero where tokio does not count it.
pub fn busy_time() -> Duration {
    let all = cfg_select! {
        target_has_atomic = "64" => RUNTIME.metrics().worker_total_busy_duration(0),
        _ => Duration::ZERO,
    };
    all.saturating_sub(*HANDSHAKE_TIME.lock().unwrap_or_else(PoisonError::into_inner))
}

/// Each closing connection holds a receiver.
static CLOSING: LazyLock<watch::Sender<()>> = LazyLock::new(|| watch::Sender::new(()));

/// Runs a task that [`flush`] waits for.
pub fn close_later(task: impl Future<Output = ()> + Send + 'static) {
    let pending = CLOSING.subscribe();
    RUNTIME.spawn(async move {
        task.await;
        drop(pending);
    });
}

/// Waits for a task from a plain thread, even one that is inside somebody else's runtime.
pub fn wait<T: Send + 'static>(task: impl Future<Output = T> + Send + 'static) -> T {
    let (sender, receiver) = std::sync::mpsc::channel();
    RUNTIME.spawn(async move { sender.send(task.await).is_ok() });
    receiver.recv().expect("the runtime lasts as long as the process")
}

/// Waits, for at most `timeout`, until each closed connection has delivered its last words. Call it
/// before the process exits, so that the other side hears a goodbye rather than times out.
pub fn flush(timeout: Duration) {
    wait(async move { _ = tokio::time::timeout(timeout, CLOSING.closed()).await });
}
