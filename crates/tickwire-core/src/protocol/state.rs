//! The state datagram. It decodes alone, given the baselines that its client has acknowledged.
//!
//! ```text
//! kind 2 | sequence 16 | send 16 | table 3 | has either 1: has character 1, character | has summary 1, summary
//! for the private feed, then the shared one:
//!     count of runs | first slot | each run's mark and length | each marked slot's bits
//! ```

use super::datagram::DatagramKind;
use super::entity::SlotKey;
use crate::base::SendNumber;
use tickwire_wire::{BitReader, BitWriter, Malformed, NetId, SECOND_BASELINE_GAP};

/// Tables that a client keeps: the fixed one, named 0, and seven learnt ones.
pub const TABLE_NAMES: u8 = 8;
/// Clock stamps count in this fraction of a tick.
pub const STAMPS_PER_TICK: u64 = 16;

#[derive(Clone, Copy, Debug, Default)]
pub struct StateHeader {
    pub sequence: u16,
    pub send: u16,
    pub table: u8,
    /// The player's character, or that it has none, from a change until that is acknowledged.
    pub character: Option<Option<NetId>>,
    /// Only in a send's first datagram.
    pub summary: Option<SendSummary>,
}

/// What is said once a send.
#[derive(Clone, Copy, Debug, Default)]
pub struct SendSummary {
    pub paused: bool,
    /// Whether the send may leave out entities that are entering.
    pub is_partial: bool,
    /// The most by which the server's clock was ahead of a client's stamp as it arrived, since the last send.
    pub lag: Option<u16>,
    /// The newest input received, in ticks after this send's.
    pub newest_input: Option<i32>,
    /// Inputs guessed so far, modulo 2^16, for a while after each.
    pub late_inputs: Option<u16>,
    /// Frames of effects put on the stream so far, modulo 256, in a game that has effects.
    pub effect_frames: Option<u8>,
    /// How many slots the private feed has, unless this send leaves it out.
    pub private_slots: Option<u32>,
}

fn write_some<T>(value: Option<T>, out: &mut BitWriter, write: impl FnOnce(&mut BitWriter, T)) {
    out.flag(value.is_some());
    if let Some(value) = value {
        write(out, value);
    }
}

fn read_some<'a, T>(
    input: &mut BitReader<'a>,
    read: impl FnOnce(&mut BitReader<'a>) -> Result<T, Malformed>,
) -> Result<Option<T>, Malformed> {
    input.flag()?.then(|| read(input)).transpose()
}

impl StateHeader {
    pub fn write(&self, out: &mut BitWriter) {
        DatagramKind::State.write(out);
        out.put(u64::from(self.sequence) | u64::from(self.send) << 16 | u64::from(self.table) << 32, 35);
        if !out.flag(self.character.is_some() || self.summary.is_some()) {
            return;
        }
        write_some(self.character, out, |out, character| {
            write_some(character, out, |out, id| SlotKey { id, owned: false }.write(out));
        });
        write_some(self.summary, out, |out, summary| {
            out.flag(summary.paused);
            out.flag(summary.is_partial);
            write_some(summary.lag, out, |out, lag| out.put(lag.into(), 16));
            write_some(summary.newest_input, out, BitWriter::signed);
            write_some(summary.late_inputs, out, |out, late| out.put(late.into(), 16));
            write_some(summary.effect_frames, out, |out, frames| out.put(frames.into(), 8));
            write_some(summary.private_slots, out, BitWriter::small);
        });
    }

    /// Reads what follows the kind.
    pub fn read(input: &mut BitReader<'_>) -> Result<Self, Malformed> {
        let header = Self {
            sequence: input.take(16)? as u16,
            send: input.take(16)? as u16,
            table: input.take(3)? as u8,
            ..Self::default()
        };
        if !input.flag()? {
            return Ok(header);
        }
        Ok(Self {
            character: read_some(input, |input| read_some(input, |input| Ok(SlotKey::read(input)?.id)))?,
            summary: read_some(input, |input| {
                Ok(SendSummary {
                    paused: input.flag()?,
                    is_partial: input.flag()?,
                    lag: read_some(input, |input| input.take(16))?.map(|lag| lag as u16),
                    newest_input: read_some(input, BitReader::signed)?,
                    late_inputs: read_some(input, |input| input.take(16))?.map(|late| late as u16),
                    effect_frames: read_some(input, |input| input.take(8))?.map(|frames| frames as u8),
                    private_slots: read_some(input, BitReader::small)?,
                })
            })?,
            ..header
        })
    }
}

/// What is made of the state from just before the baseline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SecondBaseline {
    /// Nothing, so the client need not have it.
    #[default]
    Unused,
    /// It shows how each lane was moving.
    ForTrends,
    /// That too, and an entity that was the same at both baselines has no bits: it still is.
    ForResting,
}

/// The states that an entity is coded against.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Baselines {
    /// How many sends ago the baseline was. Zero is for none.
    pub age: u32,
    pub second: SecondBaseline,
}

impl Baselines {
    pub const NONE: Self = Self { age: 0, second: SecondBaseline::Unused };

    #[inline]
    pub fn first(self, now: SendNumber) -> SendNumber {
        now.back(self.age.into())
    }

    /// Without a second, the first stands for it.
    #[inline]
    pub fn second(self, now: SendNumber) -> SendNumber {
        self.first(now).back(u64::from(self.second != SecondBaseline::Unused) * SECOND_BASELINE_GAP)
    }
}

/// What a datagram says of a slot. An empty slot joins whatever run it lies in, and has no bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Nothing: the budget or the entity's tier leaves it for a later send.
    Deferred,
    /// As the client last had it.
    Same,
    /// A key, then a whole entity.
    Enter,
    Leave,
    /// A whole entity, because its baseline is older than the server's history.
    Whole,
    Delta(Baselines),
}

impl Mark {
    const PLAIN: [Self; 5] = [Self::Deferred, Self::Same, Self::Enter, Self::Leave, Self::Whole];

    fn number(self) -> u32 {
        match self {
            Self::Delta(Baselines { age, second }) => 2 + age * 3 + second as u32,
            plain => Self::PLAIN.iter().position(|other| *other == plain).unwrap_or(0) as u32,
        }
    }

    fn from_number(number: u32) -> Self {
        Self::PLAIN.get(number as usize).copied().unwrap_or_else(|| {
            let seconds = [SecondBaseline::Unused, SecondBaseline::ForTrends, SecondBaseline::ForResting];
            Self::Delta(Baselines { age: (number - 2) / 3, second: seconds[(number - 2) as usize % 3] })
        })
    }
}

/// The marks of recent runs, latest first. A run names its mark by its place here, so that going back
/// and forth between two marks costs one bit; one past the end brings in a new mark.
#[derive(Default)]
struct Recent([Option<Mark>; 7]);

impl Recent {
    /// Those that the next run may have, which is never the mark of the last.
    fn choices(&self) -> impl Iterator<Item = Mark> {
        self.0[1..].iter().map_while(|mark| *mark)
    }

    fn promote(&mut self, mark: Mark) {
        let mut carried = Some(mark);
        for place in &mut self.0 {
            carried = std::mem::replace(place, carried);
            if carried.is_none_or(|carried| carried == mark) {
                break;
            }
        }
    }
}

#[derive(Default)]
pub struct MarkWriter {
    bits: BitWriter,
    recent: Recent,
    runs: u32,
    length: u32,
}

impl MarkWriter {
    /// More than the count, the first slot, the open run and one more run can take.
    pub const RESERVE: usize = 160;

    #[inline]
    pub fn current(&self) -> Option<Mark> {
        self.recent.0[0]
    }

    #[inline]
    pub fn push(&mut self, mark: Mark, count: u32) {
        if self.current() != Some(mark) {
            self.open(mark);
        }
        self.length += count;
    }

    fn open(&mut self, mark: Mark) {
        self.close();
        let place = self.recent.choices().position(|other| other == mark);
        self.bits.small(place.unwrap_or_else(|| self.recent.choices().count()) as u32);
        if place.is_none() {
            self.bits.small(mark.number());
        }
        self.recent.promote(mark);
        self.runs += 1;
    }

    fn close(&mut self) {
        if self.length > 0 {
            self.bits.small(std::mem::take(&mut self.length) - 1);
        }
    }

    #[inline]
    pub fn bits(&self) -> usize {
        self.bits.bits()
    }

    /// Writes the marks of the slots from `first` on, and starts again.
    pub fn finish(&mut self, first: usize, out: &mut BitWriter) {
        self.close();
        out.small(self.runs);
        if self.runs > 0 {
            out.small(first as u32);
            out.append(self.bits.as_bytes(), self.bits.bits());
        }
        self.bits.clear();
        self.recent = Recent::default();
        self.runs = 0;
    }
}

/// Replaces `runs` by each run's mark and slots, which must all lie below `most_slots`.
pub fn read_marks(
    input: &mut BitReader<'_>,
    most_slots: usize,
    runs: &mut Vec<(Mark, std::ops::Range<usize>)>,
) -> Result<(), Malformed> {
    runs.clear();
    let count = input.small()?;
    let mut recent = Recent::default();
    let mut next = if count > 0 { input.small()? as usize } else { 0 };
    for _ in 0..count {
        let known = recent.choices().nth(input.small()? as usize);
        let mark = match known {
            Some(mark) => mark,
            None => Mark::from_number(input.small()?),
        };
        recent.promote(mark);
        let last = next.saturating_add(input.small()? as usize);
        if last >= most_slots {
            return Err(Malformed);
        }
        runs.push((mark, next..last + 1));
        next = last + 1;
    }
    Ok(())
}
