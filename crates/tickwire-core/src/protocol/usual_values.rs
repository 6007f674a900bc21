//! The values of one component that many entities begin with, so that each need not repeat them.
//!
//! ```text
//! a whole value, if there are any   1, its place | 0, its lanes
//! ```

use tickwire_wire::{BitReader, BitWriter, Layout, Malformed};

pub const MOST_USUAL: usize = 6;

#[derive(Clone, Default)]
pub struct UsualValues(pub Vec<Vec<i32>>);

impl UsualValues {
    pub fn write_value(&self, layout: &Layout, lanes: &[i32], out: &mut BitWriter) {
        let place = self.0.iter().position(|usual| usual == lanes);
        if !self.0.is_empty() {
            out.flag(place.is_some());
        }
        match place {
            Some(place) => out.small(place as u32),
            None => layout.write_whole(lanes, out),
        }
    }

    /// The usual value that comes next, unless lanes do.
    pub fn read_place(&self, input: &mut BitReader<'_>) -> Result<Option<&[i32]>, Malformed> {
        if self.0.is_empty() || !input.flag()? {
            return Ok(None);
        }
        Ok(Some(self.0.get(input.small()? as usize).ok_or(Malformed)?))
    }

    pub fn write(&self, layout: &Layout, out: &mut BitWriter) {
        out.small(self.0.len() as u32);
        for usual in &self.0 {
            layout.write_whole(usual, out);
        }
    }

    pub fn read(layout: &Layout, input: &mut BitReader<'_>) -> Result<Self, Malformed> {
        let count = Some(input.small()? as usize).filter(|count| *count <= MOST_USUAL).ok_or(Malformed)?;
        let mut all = vec![Vec::new(); count];
        all.iter_mut().try_for_each(|usual| layout.read_whole(input, usual))?;
        Ok(Self(all))
    }
}
