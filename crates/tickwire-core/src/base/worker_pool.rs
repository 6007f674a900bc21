//! The threads that share a server's work. Which thread does what never shows in the result.

use super::setting_table::{SettingsError, refusal};
use super::settings::Settings;

/// The calling thread, and any others that `replication.threads` asks for.
pub struct WorkerPool {
    size: usize,
    #[cfg(all(feature = "threads", not(target_family = "wasm")))]
    threads: Option<rayon_core::ThreadPool>,
}

impl WorkerPool {
    /// The calling thread alone.
    pub fn single() -> Self {
        Self {
            size: 1,
            #[cfg(all(feature = "threads", not(target_family = "wasm")))]
            threads: None,
        }
    }

    /// Working memory for each thread.
    pub fn per_thread<W: Default>(&self) -> Vec<W> {
        (0..self.size).map(|_| W::default()).collect()
    }

    /// Does each job once, on as many threads as there are `workers`.
    pub fn share<W: Send, J>(
        &self,
        workers: &mut [W],
        jobs: impl Iterator<Item = J> + Send,
        work: impl Fn(&mut W, J) + Sync,
    ) {
        #[cfg(all(feature = "threads", not(target_family = "wasm")))]
        if let Some(threads) =
            self.threads.as_ref().filter(|_| jobs.size_hint().1.is_none_or(|most| most > BATCH_JOBS))
        {
            return share_among(threads, workers, jobs, &work);
        }
        for job in jobs {
            work(&mut workers[0], job);
        }
    }

    /// The same for jobs that need no working memory.
    pub fn each<J>(&self, jobs: impl Iterator<Item = J> + Send, work: impl Fn(J) + Sync) {
        self.share(&mut vec![(); self.size], jobs, |(), job| work(job));
    }

    #[cfg(not(all(feature = "threads", not(target_family = "wasm"))))]
    pub fn new(settings: &Settings) -> Result<Self, SettingsError> {
        if settings.replication.threads > 1 && !cfg!(target_family = "wasm") {
            Err(refusal("replication.threads", "must be 1 without Tickwire's `threads` feature"))
        } else {
            Ok(Self::single())
        }
    }

    #[cfg(all(feature = "threads", not(target_family = "wasm")))]
    pub fn new(settings: &Settings) -> Result<Self, SettingsError> {
        let size = settings.replication.threads as usize;
        let pool = || {
            rayon_core::ThreadPoolBuilder::new()
                .num_threads(size - 1)
                .thread_name(|_| "tickwire-send".into())
                .build()
        };
        let refused =
            |error| refusal("replication.threads", format!("is more than the system will start: {error}"));
        Ok(Self { size, threads: (size > 1).then(pool).transpose().map_err(refused)? })
    }
}

/// Jobs that a thread takes at a time. For fewer, waking another costs more than it saves.
#[cfg(all(feature = "threads", not(target_family = "wasm")))]
const BATCH_JOBS: usize = 32;

#[cfg(all(feature = "threads", not(target_family = "wasm")))]
fn share_among<W: Send, J>(
    threads: &rayon_core::ThreadPool,
    workers: &mut [W],
    jobs: impl Iterator<Item = J> + Send,
    work: &(impl Fn(&mut W, J) + Sync),
) {
    let jobs = std::sync::Mutex::new(jobs.fuse());
    let take = || jobs.lock().ok().map(|mut jobs| std::array::from_fn::<_, BATCH_JOBS, _>(|_| jobs.next()));
    let drain = |worker: &mut W| {
        while let Some(batch @ [Some(_), ..]) = take() {
            for job in batch.into_iter().flatten() {
                work(worker, job);
            }
        }
    };
    let (own, others) = workers.split_at_mut(1);
    threads.in_place_scope(|scope| {
        for worker in others {
            scope.spawn(|_| drain(worker));
        }
        drain(&mut own[0]);
    });
}
