//! Handles are numbers that are never used twice, so a stale one is found out and never followed.

use crate::error::TickwireResult::{BadHandle, Panicked};
use crate::error::{Failure, Outcome, TickwireResult, guard};
use crate::session::Session;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// One player: its connection, its view, and its server if it hosts one.
pub struct TickwireClient(());

type Sessions = BTreeMap<usize, Arc<Mutex<Session>>>;

static SESSIONS: Mutex<Sessions> = Mutex::new(BTreeMap::new());
static NEXT_HANDLE: AtomicUsize = AtomicUsize::new(1);

fn sessions() -> MutexGuard<'static, Sessions> {
    SESSIONS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn unknown(client: *mut TickwireClient) -> Failure {
    BadHandle.because(if client.is_null() {
        "the client is null"
    } else {
        "the client has been freed, or is not one"
    })
}

pub fn open(session: Session) -> *mut TickwireClient {
    let handle = NEXT_HANDLE.fetch_add(1, Ordering::Relaxed);
    sessions().insert(handle, Arc::new(Mutex::new(session)));
    std::ptr::without_provenance_mut(handle)
}

pub fn close(client: *mut TickwireClient) -> Outcome {
    let session = sessions().remove(&client.addr()).ok_or_else(|| unknown(client))?;
    // One that has panicked is dropped with no goodbye.
    if let Ok(mut session) = session.lock() {
        session.close();
    }
    Ok(())
}

pub fn with_session(
    client: *mut TickwireClient,
    call: impl FnOnce(&mut Session) -> Outcome,
) -> TickwireResult {
    guard(|| {
        let session = sessions().get(&client.addr()).cloned().ok_or_else(|| unknown(client))?;
        let mut session =
            session.lock().map_err(|_| Panicked.because("an earlier call on this client panicked"))?;
        call(&mut session)
    })
}
