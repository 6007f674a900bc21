//! Streams a server's ticks to a file.

use crate::ReplayError;
use crate::file::{BlockWriter, Header};
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tickwire_core::Server;
use tickwire_core::recording::{Journaling, RecordedGame, RecordedTick};
use tickwire_core::setting_keys::setting_entries;

/// Blocks a second. A kill loses at most the one that is being gathered.
const BLOCK_RATE: u64 = 4;
const BLOCK_BYTES: usize = 256 << 10;

/// Records a server as it runs: its joins, leaves, inputs and commands, and every answer that its systems
/// got from the network's side. Tokens are left out; identities, and all that players say, are not.
///
/// What the program itself does to the world, through `Server::run` or `Server::world_mut`, is not recorded.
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
    gathered: Vec<u8>,
    ticks: u64,
    ticks_per_block: u64,
}

fn encode(value: &impl serde::Serialize, onto: Vec<u8>) -> Vec<u8> {
    postcard::to_extend(value, onto).expect("a recording holds nothing that postcard refuses")
}

impl Tape {
    fn add(&mut self, tick: &RecordedTick) {
        self.gathered = encode(tick, std::mem::take(&mut self.gathered));
        self.ticks += 1;
        if self.ticks.is_multiple_of(self.ticks_per_block) || self.gathered.len() > BLOCK_BYTES {
            self.flush();
        }
    }

    fn flush(&mut self) {
        if let Ok(out) = &mut self.out
            && !self.gathered.is_empty()
            && let Err(error) = out.write(&self.gathered)
        {
            tracing::error!(%error, "the recording has stopped");
            self.out = Err(error);
        }
        self.gathered.clear();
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
        let mut out = BlockWriter::new(Box::new(out))?;
        let unstarted = Err(io::ErrorKind::NotConnected.into());
        let tape =
            Arc::new(Mutex::new(Tape { out: unstarted, gathered: Vec::new(), ticks: 0, ticks_per_block: 1 }));
        let servers = Arc::clone(&tape);
        let started = server.start_journal(Box::new(move |tick| lock(&servers).add(tick)));
        let RecordedGame { name, manifest, manifest_hash, mut settings, id_key, source, setup } =
            started.ok_or(ReplayError::TooLate)?;
        lock(&tape).ticks_per_block = settings.world.tick_rate.div_ceil(BLOCK_RATE);
        let settings =
            setting_entries(&mut settings).into_iter().map(|entry| (entry.key, entry.value.get())).collect();
        let mut header = Header { game: name, fingerprint: manifest_hash, manifest, settings, id_key };
        header.add_setup(setup);
        out.write(&[encode(&header, Vec::new()), source].concat())?;
        lock(&tape).out = Ok(out);
        Ok(Self(tape))
    }

    /// Ends the recording at the server's present world. Without this it reads as cut short. Reports any
    /// write that has failed.
    pub fn finish(self, server: &mut Server) -> Result<(), ReplayError> {
        server.end_journal();
        let mut tape = lock(&self.0);
        tape.flush();
        Ok(std::mem::replace(&mut tape.out, Err(io::ErrorKind::NotConnected.into()))?.write(&[])?)
    }
}
