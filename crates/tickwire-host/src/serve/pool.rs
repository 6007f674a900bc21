//! The threads that run the matches. Each takes whichever match is due next, and a match is on one thread at a time.

use super::figures::Figures;
use super::lock;
use crate::failure::Failure;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant, SystemTime};
use tickwire_arena::Timings;
use tickwire_core::hosting::{HostedMatch, Progress};
use tickwire_replay::Recorder;

/// How often a match's figures are read, beside whenever its players change.
const READING: Duration = Duration::from_millis(100);
/// As much as a program's main thread usually has.
const STACK_BYTES: usize = 8 << 20;

/// Where `--record` puts a match.
#[derive(Clone)]
pub enum Recordings {
    None,
    File(PathBuf),
    Folder(PathBuf),
}

/// A match, with what the pool keeps of it.
pub struct Job {
    hosted: HostedMatch,
    /// `None` once it has started.
    recordings: Option<Recordings>,
    recorder: Option<Recorder>,
    counted: Figures,
    next_reading: Duration,
}

impl Job {
    pub fn new(hosted: HostedMatch, recordings: Recordings) -> Self {
        Self {
            hosted,
            recordings: Some(recordings),
            recorder: None,
            counted: Figures::default(),
            next_reading: Duration::ZERO,
        }
    }

    /// Makes its server and its recording, unless it has.
    pub fn start(&mut self) -> Result<(), Failure> {
        let Some(recordings) = self.recordings.take() else { return Ok(()) };
        self.hosted.start()?;
        let in_folder = |folder: &Path| {
            let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
            folder.join(format!("{seconds}-{}.tickwire", self.hosted.code()))
        };
        let path = match recordings {
            Recordings::None => None,
            Recordings::File(path) => Some(path),
            Recordings::Folder(folder) => Some(in_folder(&folder)),
        };
        if let Some(server) = self.hosted.server() {
            self.recorder = crate::replay::record(server, path.as_deref())?;
        }
        Ok(())
    }
}

/// What has come of the matches so far.
#[derive(Default)]
pub struct Totals {
    pub by_game: BTreeMap<String, Figures>,
    pub peak_players: u64,
    pub tick_times: Timings,
    /// The time that they have taken, over the number of threads that could share it.
    pub busy: Duration,
    /// That of the match that ended last.
    pub world_digest: u64,
    pub has_panicked: bool,
    /// The first recording that could not be written.
    pub failure: Option<Failure>,
}

#[derive(Default)]
pub struct State {
    pub totals: Totals,
    /// By when each is due, and then by order.
    due: BTreeMap<(Duration, u64), Box<Job>>,
    last_number: u64,
    /// Those that wait for orders.
    idle: Vec<Job>,
    /// The soonest that some thread will wake by itself. The others wait to be woken, so that they do not all wake for one match.
    alarm: Option<Duration>,
    /// By thread: since when it has been running its match.
    running: Vec<Option<Instant>>,
}

impl State {
    fn schedule(&mut self, job: Box<Job>, due: Duration) {
        self.last_number += 1;
        self.due.insert((due, self.last_number), job);
    }

    fn count(&mut self, job: &mut Job, figures: Figures) {
        let by_game = &mut self.totals.by_game;
        by_game.entry(job.hosted.game_name().into()).or_default().replace(&job.counted, &figures);
        job.counted = figures;
        let connected = by_game.values().map(|game| game.connected).sum();
        self.totals.peak_players = self.totals.peak_players.max(connected).max(figures.stats.peak_players);
    }

    /// Whether every thread has been in one update for this long.
    pub fn is_stuck(&self, patience: Duration) -> bool {
        self.running.iter().all(|since| since.is_some_and(|since| since.elapsed() > patience))
    }

    pub fn is_empty(&self) -> bool {
        self.due.is_empty() && self.idle.is_empty() && self.running.iter().all(Option::is_none)
    }
}

pub struct Pool {
    start: Instant,
    state: Mutex<State>,
    has_work: Condvar,
}

impl Pool {
    /// Its threads last as long as the process.
    pub fn start<'a>(
        threads: usize,
        games: impl Iterator<Item = &'a str>,
        start: Instant,
    ) -> Result<Arc<Self>, Failure> {
        let mut state = State { running: vec![None; threads], ..State::default() };
        state.totals.by_game = games.map(|name| (name.into(), Figures::default())).collect();
        let pool = Arc::new(Self { start, state: state.into(), has_work: Condvar::new() });
        for number in 0..threads {
            let pool = Arc::clone(&pool);
            let thread = thread::Builder::new().name("tickwire-match".into()).stack_size(STACK_BYTES);
            thread
                .spawn(move || pool.work(number))
                .map_err(|error| Failure::Run(format!("cannot start a thread: {error}")))?;
        }
        Ok(pool)
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    /// Takes new matches, and wakes the idle ones that have orders.
    pub fn add(&self, new: impl IntoIterator<Item = Job>) {
        let mut state = self.state();
        let mut woken: Vec<_> = state.idle.extract_if(.., |job| job.hosted.has_orders()).collect();
        woken.extend(new);
        for job in woken {
            state.schedule(job.into(), self.start.elapsed());
            self.has_work.notify_one();
        }
    }

    fn work(&self, thread: usize) {
        let mut state = self.state();
        loop {
            let now = self.start.elapsed();
            let next = state.due.first_key_value().map(|((due, _), _)| *due);
            if next.is_some_and(|due| due <= now)
                && let Some((_, job)) = state.due.pop_first()
            {
                if !state.due.is_empty() && state.alarm.is_none() {
                    self.has_work.notify_one();
                }
                state.running[thread] = Some(Instant::now());
                drop(state);
                state = self.run(job, now);
                state.running[thread] = None;
            } else if let Some(due) = next.filter(|due| state.alarm.is_none_or(|alarm| *due < alarm)) {
                state.alarm = Some(due);
                state =
                    self.has_work.wait_timeout(state, due - now).unwrap_or_else(PoisonError::into_inner).0;
                state.alarm.take_if(|alarm| *alarm == due);
            } else {
                state = self.has_work.wait(state).unwrap_or_else(PoisonError::into_inner);
            }
        }
    }

    fn run(&self, mut job: Box<Job>, now: Duration) -> MutexGuard<'_, State> {
        if let Err(failure) = job.start() {
            tracing::error!(code = job.hosted.code(), "{failure}");
        }
        let counts = |job: &mut Job| {
            job.hosted.server().map_or((0, 0), |it| (it.current_tick().0, it.players().len()))
        };
        let before = counts(&mut job);
        let progress = job.hosted.update(now);
        let took = self.start.elapsed() - now;
        let after = counts(&mut job);
        let due = match progress {
            Progress::Due(due) => Some(due),
            Progress::Idle => None,
            Progress::Over => return self.finish(*job),
        };
        let is_read = now >= job.next_reading || due.is_none() || before.1 != after.1;
        let figures = job.hosted.server().filter(|_| is_read).map(|server| Figures::of(server));

        let mut state = self.state();
        if let Some(figures) = figures {
            job.next_reading = now + READING;
            state.count(&mut job, figures);
        }
        let ticks = after.0.saturating_sub(before.0) as u32;
        for _ in 0..ticks {
            state.totals.tick_times.record(took / ticks);
        }
        let sharing = state.running.len().min(state.due.len() + state.running.iter().flatten().count());
        state.totals.busy += took / sharing.max(1) as u32;
        match due {
            Some(due) => state.schedule(job, due),
            None => state.idle.push(*job),
        }
        state
    }

    fn finish(&self, job: Job) -> MutexGuard<'_, State> {
        let Job { mut hosted, recorder, counted, .. } = job;
        let game = hosted.game_name().to_string();
        let has_panicked = hosted.has_panicked();
        let mut last = Figures {
            script_errors: counted.script_errors,
            failed: hosted.has_failed().into(),
            ..Figures::default()
        };
        let mut digest = None;
        let mut recorded = Ok(());
        if let Some(server) = hosted.server() {
            last.script_errors = Figures::of(server).script_errors;
            digest = Some(server.digest());
            recorded =
                crate::replay::finish(recorder, server).inspect_err(|failure| tracing::error!("{failure}"));
        } else {
            // It is cut short, after the tick that panicked.
            drop(recorder);
        }
        last.stats = hosted.close();

        let mut state = self.state();
        let totals = &mut state.totals;
        totals.by_game.entry(game).or_default().replace(&counted, &last);
        totals.peak_players = totals.peak_players.max(last.stats.peak_players);
        totals.world_digest = digest.unwrap_or(totals.world_digest);
        totals.has_panicked |= has_panicked;
        totals.failure = totals.failure.take().or(recorded.err());
        state
    }
}
