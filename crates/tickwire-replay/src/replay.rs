//! Plays a recording again, and checks it.

use crate::ReplayError;
use crate::file::{Block, BlockReader, Content};
use serde::Serialize;
use std::{fmt, io::Read};
use tickwire_core::Tick;
use tickwire_core::recording::{Playback, RecordedTick};

/// A recording being played.
pub struct Replay<R> {
    game: String,
    first_tick: Tick,
    blocks: BlockReader<R>,
    playback: Playback,
    block: Vec<u8>,
    played: usize,
    ending: Option<Ending>,
    stops_at_damage: bool,
    /// Where the damaged block begins, and the last tick that was played whole.
    damage: Option<(u64, Tick)>,
}

/// Why a replay stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// It reached the end of the recording.
    Complete,
    /// The file ends early, as when its server was killed. All before the cut was played.
    CutShort,
    /// The world differed from the recorded one.
    Differed,
    /// Part of the file is damaged, as after a power cut, and all before it was played. Only after
    /// [`Replay::stop_at_damage`].
    Damaged,
}

/// What a replay came to. It reads as text through `Display`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The game's name.
    pub game: String,
    /// Why it stopped.
    pub ending: Ending,
    /// Ticks played.
    pub ticks: u64,
    /// Checks of the world that it passed.
    pub checks: u64,
    /// The tick of the last of those.
    pub last_agreement: Tick,
    /// The tick of the first check that failed. A world of up to 256 entities is checked on every tick.
    pub first_difference: Option<Tick>,
    /// The components that differed there. Each has one chance in 256 of being missed.
    pub components: Vec<String>,
    /// The first tick after which the recorded program used `Server::run` or `Server::world_mut`.
    pub first_outside_access: Option<Tick>,
    /// The hash of the world where it stopped, as an arena's report and a server's summary give it.
    pub world_digest: String,
    /// The offset in the file of the damaged block that it stopped at.
    pub damaged_at: Option<u64>,
}

impl<R: Read> Replay<R> {
    pub(crate) fn new(
        game: String,
        blocks: BlockReader<R>,
        playback: Playback,
        stops_at_damage: bool,
    ) -> Self {
        let first_tick = playback.tick();
        Self {
            game,
            first_tick,
            blocks,
            playback,
            block: Vec::new(),
            played: 0,
            ending: None,
            stops_at_damage,
            damage: None,
        }
    }

    /// The same, but damage ends it with [`Ending::Damaged`] rather than failing with [`ReplayError::Corrupt`].
    pub fn stop_at_damage(self) -> Self {
        Self { stops_at_damage: true, ..self }
    }

    /// Plays one tick. Returns false once it has stopped.
    pub fn step(&mut self) -> Result<bool, ReplayError> {
        let before = self.tick();
        match self.play_tick() {
            Err(ReplayError::Corrupt(byte)) if self.stops_at_damage => {
                self.damage = Some((byte, before));
                self.ending = Some(Ending::Damaged);
            }
            outcome => outcome?,
        }
        Ok(self.ending.is_none())
    }

    fn play_tick(&mut self) -> Result<(), ReplayError> {
        let before = self.tick();
        while self.ending.is_none() && self.tick() == before {
            if self.played < self.block.len() {
                let (turn, rest) =
                    RecordedTick::read(&self.block[self.played..]).map_err(|_| self.blocks.corrupt())?;
                self.played = self.block.len() - rest.len();
                self.playback.play(turn).map_err(|_| self.blocks.corrupt())?;
                self.ending = self.playback.failed.as_ref().map(|_| Ending::Differed);
                continue;
            }
            match self.blocks.next()? {
                Block::Cut => self.ending = Some(Ending::CutShort),
                Block::End => self.ending = Some(Ending::Complete),
                Block::Holding(Content::Ticks, block) => (self.block, self.played) = (block, 0),
                Block::Holding(..) => {}
            }
        }
        Ok(())
    }

    /// The last tick played.
    pub fn tick(&self) -> Tick {
        self.playback.tick()
    }

    /// The server's world at that tick.
    pub fn world(&self) -> &hecs::World {
        self.playback.world()
    }

    /// Plays the rest.
    pub fn finish(mut self) -> Result<Outcome, ReplayError> {
        let ending = loop {
            if let (false, Some(ending)) = (self.step()?, self.ending) {
                break ending;
            }
        };
        let Playback { passed: (checks, last_agreement), ref failed, first_outside_access, .. } =
            self.playback;
        Ok(Outcome {
            ending,
            damaged_at: self.damage.map(|damage| damage.0),
            ticks: self.damage.map_or(self.tick(), |damage| damage.1).0 - self.first_tick.0,
            checks,
            last_agreement,
            first_difference: failed.as_ref().map(|failed| failed.0),
            components: failed.iter().flat_map(|failed| &failed.1).map(ToString::to_string).collect(),
            first_outside_access,
            world_digest: format!("{:016x}", self.playback.digest()),
            game: self.game,
        })
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { game, ticks, checks, last_agreement, world_digest, .. } = self;
        match (self.first_difference, self.ending) {
            (Some(tick), _) => {
                writeln!(
                    f,
                    "{game}: the world DIFFERS from the recorded one at tick {tick}; it last agreed at tick {last_agreement}"
                )?;
                if !self.components.is_empty() {
                    writeln!(f, "  it differs in {}", self.components.join(", "))?;
                }
                match self.first_outside_access {
                    Some(tick) => writeln!(
                        f,
                        "  after tick {tick} the recorded program reached into the world, which no recording holds"
                    )?,
                    None => writeln!(
                        f,
                        "  a system has changed since, or reads something that is not the game's: a clock, a static, a file"
                    )?,
                }
            }
            (None, Ending::Complete) => writeln!(
                f,
                "{game}: replayed all {ticks} ticks, and the world agreed at all {checks} checks"
            )?,
            (None, Ending::Damaged) => writeln!(
                f,
                "{game}: the file is damaged; replayed the {ticks} ticks before the damage, and the world agreed at all {checks} checks"
            )?,
            (None, _) => writeln!(
                f,
                "{game}: the file was cut short; replayed the {ticks} ticks before the cut, and the world agreed at all {checks} checks"
            )?,
        }
        writeln!(f, "  world digest {world_digest}")
    }
}
