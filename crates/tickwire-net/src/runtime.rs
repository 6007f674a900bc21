//! The one background thread that runs TCP connections, look-ups and timed chores.

use std::sync::LazyLock;
use std::time::Duration;
use tokio::runtime::{Builder, Runtime};
use tokio::sync::watch;

pub static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| {
    let mut runtime = Builder::new_multi_thread();
    runtime.worker_threads(1).thread_name("tickwire-tcp").enable_all();
    runtime.build().expect("the system can start a thread")
});

/// Each closing connection holds a receiver.
static CLOSING: LazyLock<watch::Sender<()>> = LazyLock::new(|| watch::Sender::new(()));

/// [`flush`] waits until this is dropped.
pub fn delay_flush() -> impl Send {
    CLOSING.subscribe()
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
