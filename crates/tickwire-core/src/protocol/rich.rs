//! A rich component's new value, as a frame carries it.

use crate::base::{SendNumber, Tick};
use crate::model::MAX_MESSAGE_BYTES;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use tickwire_wire::{Malformed, NetId};

/// Fewer bytes are not worth compressing.
const LEAST_COMPRESSED: usize = 256;

/// The version of a predicted value that is too large to send.
pub const NO_VERSION: i32 = -1;

/// What the private feed says of a predicted rich value that last changed on this send.
pub fn rich_version(changed: SendNumber) -> i32 {
    changed.0 as i32 & i32::MAX
}

/// A value from `tick` on, or that it is gone.
#[derive(Debug, Serialize, Deserialize)]
pub struct RichUpdate<'a> {
    pub id: NetId,
    pub component: u8,
    pub tick: Tick,
    pub form: RichForm,
    pub bytes: &'a [u8],
}

/// How its bytes are to be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RichForm(u8);

impl RichForm {
    pub const GONE: Self = Self(0);
    const PRESENT: u8 = 1;
    const EDIT: u8 = 2;
    const SYMBOLS: u8 = 4;
    const COMPRESSED: u8 = 8;

    /// Compresses packed bytes if that makes them fewer, and says what they then are.
    pub fn of(packed: &[u8], is_edit: bool, has_symbols: bool) -> (Self, Cow<'_, [u8]>) {
        let flag = |is_set: bool, flag: u8| if is_set { flag } else { 0 };
        let form = Self::PRESENT | flag(is_edit, Self::EDIT) | flag(has_symbols, Self::SYMBOLS);
        let compressed =
            (packed.len() >= LEAST_COMPRESSED).then(|| lz4_flex::block::compress_prepend_size(packed));
        match compressed.filter(|compressed| compressed.len() < packed.len()) {
            Some(compressed) => (Self(form | Self::COMPRESSED), compressed.into()),
            None => (Self(form), packed.into()),
        }
    }

    /// Whether it is packed against the last value.
    pub fn is_edit(self) -> bool {
        self.0 & Self::EDIT != 0
    }

    /// Whether it uses the connection's symbols.
    pub fn has_symbols(self) -> bool {
        self.0 & Self::SYMBOLS != 0
    }
}

impl RichUpdate<'_> {
    pub fn packed(&self) -> Result<Cow<'_, [u8]>, Malformed> {
        if self.form.0 & RichForm::COMPRESSED == 0 {
            return Ok(self.bytes.into());
        }
        let (size, compressed) = self.bytes.split_first_chunk().ok_or(Malformed)?;
        let size = Some(u32::from_le_bytes(*size) as usize).filter(|size| *size <= MAX_MESSAGE_BYTES);
        let mut packed = vec![0; size.ok_or(Malformed)?];
        let length = lz4_flex::block::decompress_into(compressed, &mut packed).map_err(|_| Malformed)?;
        packed.truncate(length);
        Ok(packed.into())
    }
}
