//! Streams a server's ticks and states to a file.

use crate::ReplayError;
use crate::file::{BlockWriter, Content, Header, encode};
use crate::state::{Catalogue, StateWriter};
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tickwire_core::Server;
use tickwire_core::recording::{Journaling, RecordedGame, RecordedTick, StateSource, WorldState};
use tickwire_core::setting_keys::setting_entries;

/// Blocks a second, of each kind. A kill loses at most those that are being gathered.
const BLOCK_RATE: u64 = 4;
const BLOCK_BYTES: usize = 256 << 10;

/// Records a server as it runs: its joins, leaves, inputs and commands, and every answer that its systems
/// got from the network's side. It records the state at each send too, for watching. Tokens are left out; identities, and all that players say, are not.
///
/// What the program itself does to the world, through `Server::run` or `Server::world_mut`, shows when it is watched, but cannot be replayed.
///
/// ```
/// use tickwire::{Game, Server, replay::Recorder};
///
/// let mut server = Server::new(&Game::new("recorded"), [0; 32])?;
/// let recorder = Recorder::start(&mut server, std::io::sink())?; // or a `File`
/// server.tick();
/// recorder.finish(&mut server)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "demo")]
pub struct Recorder(Arc<Mutex<Tape>>);

struct Tape {
    /// After a failure, the game goes on without it.
    out: io::Result<BlockWriter>,
    gathered_ticks: Vec<u8>,
    ticks: u64,
    states: StateWriter,
    /// The tick by which the gathered states are written.
    next_state_block: u64,
    ticks_per_block: u64,
}

impl Tape {
    fn write(&mut self, write: impl FnOnce(&mut BlockWriter, &mut StateWriter) -> io::Result<()>) {
        if let Ok(out) = &mut self.out
            && let Err(error) = write(out, &mut self.states)
        {
            tracing::error!(%error, "the recording has stopped");
            self.out = Err(error);
        }
    }

    fn add_tick(&mut self, tick: &RecordedTick) {
        self.gathered_ticks = encode(tick, std::mem::take(&mut self.gathered_ticks));
        self.ticks += 1;
        if self.ticks.is_multiple_of(self.ticks_per_block) || self.gathered_ticks.len() > BLOCK_BYTES {
            self.flush_ticks();
        }
    }

    fn add_state(&mut self, state: &mut WorldState) {
        let tick = state.tick.0;
        self.write(|out, states| states.add(state, out));
        if tick >= self.next_state_block || self.states.gathered.len() > BLOCK_BYTES {
            self.write(|out, states| states.flush(out));
            self.next_state_block = tick + self.ticks_per_block;
        }
    }

    fn flush_ticks(&mut self) {
        let gathered = std::mem::take(&mut self.gathered_ticks);
        if !gathered.is_empty() {
            self.write(|out, _| out.write(Content::Ticks, &gathered));
        }
    }

    fn flush(&mut self) {
        self.flush_ticks();
        self.write(|out, states| states.flush(out));
    }
}

impl Drop for Tape {
    fn drop(&mut self) {
        self.flush();
    }
}

fn lock(tape: &Mutex<Tape>) -> MutexGuard<'_, Tape> {
    tape.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Recorder {
    /// Starts to record a server that has not yet run a tick. `out` is written four times a second, from
    /// within the tick, and needs no buffer.
    pub fn start(server: &mut Server, out: impl Write + Send + 'static) -> Result<Self, ReplayError> {
        if server.stats().ticks > 0 {
            return Err(ReplayError::TooLate);
        }
        let recorder = Self::of_states(server, Box::new(out), true)?;
        let tape = Arc::clone(&recorder.0);
        server.start_journal(Box::new(move |tick| lock(&tape).add_tick(tick)));
        Ok(recorder)
    }

    /// Starts to record a server at any time. The file can be watched and exported, but not replayed. A server has one
    /// recorder at a time, so any other stops here.
    pub fn start_midway(server: &mut Server, out: impl Write + Send + 'static) -> Result<Self, ReplayError> {
        server.end_journal();
        Self::of_states(server, Box::new(out), false)
    }

    fn of_states(
        server: &mut Server,
        out: Box<dyn Write + Send>,
        has_ticks: bool,
    ) -> Result<Self, ReplayError> {
        let RecordedGame { name, manifest, manifest_hash, mut settings, id_key, source, setup } =
            server.recorded_game();
        let tick_rate = settings.world.tick_rate;
        let settings =
            setting_entries(&mut settings).into_iter().map(|entry| (entry.key, entry.value.get())).collect();
        let mut header = Header { game: name, fingerprint: manifest_hash, manifest, settings, id_key };
        header.add_setup(setup);
        let catalogue = Catalogue { has_ticks, types: server.state_types() };
        let mut out = BlockWriter::new(out)?;
        out.write_bare(&[encode(&header, Vec::new()), source].concat())?;
        out.write(Content::Catalogue, &catalogue.to_bytes())?;
        let tape = Arc::new(Mutex::new(Tape {
            out: Ok(out),
            gathered_ticks: Vec::new(),
            ticks: 0,
            states: StateWriter::new(catalogue, tick_rate),
            next_state_block: 0,
            ticks_per_block: tick_rate.div_ceil(BLOCK_RATE),
        }));
        let servers = Arc::clone(&tape);
        server.tap_states(Some(Box::new(move |state| lock(&servers).add_state(state))));
        Ok(Self(tape))
    }

    /// Ends the recording at the server's present world. Without this it reads as cut short. Reports any
    /// write that has failed.
    pub fn finish(self, server: &mut Server) -> Result<(), ReplayError> {
        // Unless another recorder has taken this one's place.
        if Arc::strong_count(&self.0) > 1 {
            server.end_journal();
            server.tap_states(None);
        }
        let mut tape = lock(&self.0);
        tape.flush();
        let out = std::mem::replace(&mut tape.out, Err(io::ErrorKind::NotConnected.into()))?;
        Ok(out.end(&tape.states.index_bytes())?)
    }
}
