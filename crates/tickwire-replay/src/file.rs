//! A recording's file. Every version of it must stay readable.
//!
//! ```text
//! "tickwire replay\n" | version 32
//! for each block:  length 32 | checksum of the length 32 | deflated content | checksum of the content 32
//! ```
//!
//! The first block holds the header, and then the source of the game's script if it has one. An empty block is the end.
//! Numbers are little-endian. Each CRC-32 carries on from the one before, so that no block can be left out or moved.
//!
//! In version 1, each block between those holds some ticks. In version 2, each begins with a byte for its [`Content`].
//! The last two blocks are then not compressed, so that the index can be found from the end.

use crate::ReplayError;
use serde::{Deserialize, Serialize};
use std::io::{self, Read, Seek, SeekFrom, Write};
use tickwire_core::recording::MatchSetup;

const MAGIC: &[u8; 16] = b"tickwire replay\n";
const VERSION: u32 = 2;
/// The most that a block holds, deflated or not. Only a single tick of over this much would pass it.
pub const LARGEST_BLOCK: usize = 16 << 20;
/// A block's length and checksums, and deflate's own header for bytes that it stores.
const STORED_BLOCK_OVERHEAD: u64 = 12 + 5;
/// The block that says where the index is, and the end.
const TAIL_BYTES: u64 = 2 * STORED_BLOCK_OVERHEAD + 1 + 8;

/// What a block holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    /// The types of the states. It follows the header.
    Catalogue,
    Ticks,
    /// States, of which the first depends on no earlier one.
    Keyframe,
    States,
    Index,
    /// The offset of the index.
    IndexPlace,
    /// The world has grown too large for its states to be recorded.
    NoMoreStates,
    /// Any byte from this up is for what a later release may add, and a reader may pass over.
    Optional = 128,
}

pub enum Block {
    Holding(Content, Vec<u8>),
    End,
    /// The file ends before its end.
    Cut,
}

#[derive(Serialize, Deserialize)]
pub struct Header {
    pub game: String,
    pub fingerprint: u64,
    /// What the fingerprint is of, to name a difference by.
    pub manifest: Vec<String>,
    /// The match's code and options are here too, with their text in the key: `code=K7WQ2M`, `option.mode=duel`.
    pub settings: Vec<(String, u64)>,
    /// What the server made its `NetId`s from. No token can be derived from it.
    pub id_key: [u8; 16],
}

impl Header {
    pub fn add_setup(&mut self, MatchSetup { code, options }: MatchSetup) {
        self.settings.extend((!code.is_empty()).then(|| (format!("code={code}"), 0)));
        self.settings.extend(options.iter().map(|(name, value)| (format!("option.{name}={value}"), 0)));
    }

    pub fn setup(&self) -> MatchSetup {
        let texts = || self.settings.iter().filter_map(|(key, _)| key.split_once('='));
        let option = |(key, value): (&str, &str)| Some((key.strip_prefix("option.")?.into(), value.into()));
        MatchSetup {
            code: texts().find(|(key, _)| *key == "code").unwrap_or_default().1.into(),
            options: texts().filter_map(option).collect(),
        }
    }
}

fn carry_on(checksum: &mut u32, bytes: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new_with_initial(*checksum);
    hasher.update(bytes);
    *checksum = hasher.finalize();
    checksum.to_le_bytes()
}

pub struct BlockWriter {
    out: Box<dyn Write + Send>,
    checksum: u32,
    /// Where the next block will begin.
    pub offset: u64,
}

impl BlockWriter {
    pub fn new(mut out: Box<dyn Write + Send>) -> io::Result<Self> {
        let start = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
        out.write_all(&start).map(|()| Self { out, checksum: VERSION, offset: start.len() as u64 })
    }

    pub fn write(&mut self, content: Content, bytes: &[u8]) -> io::Result<()> {
        self.write_bare(&[&[content as u8], bytes].concat())
    }

    pub fn end(mut self, index: &[u8]) -> io::Result<()> {
        let place = [&[Content::IndexPlace as u8][..], &self.offset.to_le_bytes()].concat();
        self.write(Content::Index, index)?;
        for content in [&place[..], &[]] {
            let length = content.len() as u8;
            self.write_deflated(&[&[1, length, 0, !length, !0], content].concat())?;
        }
        Ok(())
    }

    pub fn write_bare(&mut self, content: &[u8]) -> io::Result<()> {
        let deflated = miniz_oxide::deflate::compress_to_vec(content, 1);
        if content.len().max(deflated.len()) > LARGEST_BLOCK {
            return Err(io::Error::other(format!("one tick took over {} MiB", LARGEST_BLOCK >> 20)));
        }
        self.write_deflated(&deflated)
    }

    fn write_deflated(&mut self, deflated: &[u8]) -> io::Result<()> {
        let length = (deflated.len() as u32).to_le_bytes();
        let sums = [&length[..], deflated].map(|bytes| carry_on(&mut self.checksum, bytes));
        let block = [&length[..], &sums[0], deflated, &sums[1]].concat();
        self.offset += block.len() as u64;
        self.out.write_all(&block)?;
        self.out.flush()
    }
}

pub struct BlockReader<R> {
    input: R,
    checksum: u32,
    pub version: u32,
    /// Where the next block begins, and where the last one did.
    pub read: u64,
    pub block: u64,
}

impl<R: Read> BlockReader<R> {
    pub fn new(input: R) -> Result<Self, ReplayError> {
        let mut reader = Self { input, checksum: 0, version: 0, read: 0, block: 0 };
        let start = reader.take(MAGIC.len() + 4)?;
        if start.is_empty() || !MAGIC.starts_with(&start[..start.len().min(MAGIC.len())]) {
            return Err(ReplayError::NotARecording);
        }
        let version =
            start.get(MAGIC.len()..).and_then(|rest| rest.try_into().ok()).ok_or(ReplayError::NoHeader)?;
        match u32::from_le_bytes(version) {
            version @ 1..=VERSION => Ok(Self { checksum: version, version, ..reader }),
            other => Err(ReplayError::Version(other)),
        }
    }

    /// Fewer than `count` only where the file ends.
    fn take(&mut self, count: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.read += self.input.by_ref().take(count as u64).read_to_end(&mut bytes)? as u64;
        Ok(bytes)
    }

    pub fn corrupt(&self) -> ReplayError {
        ReplayError::Corrupt(self.block)
    }

    /// So many bytes and their checksum, or `None` if the file ends first.
    fn checked(&mut self, count: usize) -> Result<Option<Vec<u8>>, ReplayError> {
        let mut bytes = self.take(count + 4)?;
        if bytes.len() < count + 4 {
            return Ok(None);
        }
        let sum = bytes.split_off(count);
        if sum == carry_on(&mut self.checksum, &bytes) { Ok(Some(bytes)) } else { Err(self.corrupt()) }
    }

    pub fn next(&mut self) -> Result<Block, ReplayError> {
        use Content::*;
        let Some(mut bytes) = self.next_bare()? else { return Ok(Block::Cut) };
        if bytes.is_empty() {
            return Ok(Block::End);
        }
        if self.version == 1 {
            return Ok(Block::Holding(Ticks, bytes));
        }
        let byte = bytes.remove(0).min(Optional as u8);
        let known = [Catalogue, Ticks, Keyframe, States, Index, IndexPlace, NoMoreStates, Optional];
        let content = known.into_iter().find(|content| *content as u8 == byte);
        Ok(Block::Holding(content.ok_or(self.corrupt())?, bytes))
    }

    /// The next block's content, or `None` if the file was cut short before its end.
    pub fn next_bare(&mut self) -> Result<Option<Vec<u8>>, ReplayError> {
        self.block = self.read;
        let Some(&[a, b, c, d]) = self.checked(4)?.as_deref() else { return Ok(None) };
        let length =
            Some(u32::from_le_bytes([a, b, c, d]) as usize).filter(|length| *length <= LARGEST_BLOCK);
        let Some(deflated) = self.checked(length.ok_or(self.corrupt())?)? else { return Ok(None) };
        let content = miniz_oxide::inflate::decompress_to_vec_with_limit(&deflated, LARGEST_BLOCK);
        let content = content.map_err(|_| self.corrupt())?;
        if content.is_empty() && !self.take(1)?.is_empty() {
            return Err(ReplayError::Corrupt(self.read - 1));
        }
        Ok(Some(content))
    }
}

impl<R: Read + Seek> BlockReader<R> {
    /// Goes to the block at an offset. The bytes before it are the checksum that it carries on from.
    pub fn jump(&mut self, offset: u64) -> Result<(), ReplayError> {
        let before = offset.checked_sub(4).filter(|before| *before < 1 << 62).ok_or(self.corrupt())?;
        self.read = self.input.seek(SeekFrom::Start(before))?;
        self.checksum = u32::from_le_bytes(self.take(4)?.try_into().map_err(|_| self.corrupt())?);
        Ok(())
    }

    /// `None` for a file that does not end as a finished one does.
    pub fn index(&mut self) -> Result<Option<Vec<u8>>, ReplayError> {
        let tail = self.input.seek(SeekFrom::End(0))?.saturating_sub(TAIL_BYTES);
        let Ok(Block::Holding(Content::IndexPlace, place)) = self.jump(tail).and_then(|()| self.next())
        else {
            return Ok(None);
        };
        self.jump(u64::from_le_bytes(place.try_into().map_err(|_| self.corrupt())?))?;
        match self.next()? {
            Block::Holding(Content::Index, index) => Ok(Some(index)),
            _ => Err(self.corrupt()),
        }
    }
}

pub fn encode(value: &impl Serialize, onto: Vec<u8>) -> Vec<u8> {
    postcard::to_extend(value, onto).expect("a recording holds nothing that postcard refuses")
}
