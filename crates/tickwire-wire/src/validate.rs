//! Checks exact lanes that did not come from a value of their type.

use crate::lanes::{Lanes, read_text};
use crate::pack::MAX_VALUE_LANES;
use crate::schema::{Kind, Schema};

impl Schema {
    /// Says what is wrong, unless the lanes are just one whole value. Numbers may be out of their ranges.
    pub fn validate(&self, lanes: &[i32]) -> Result<(), String> {
        let mut rest = Lanes(lanes);
        self.validate_next(&mut rest, &mut { MAX_VALUE_LANES })?;
        match rest.0.len() {
            0 => Ok(()),
            extra => Err(format!("it has {} bytes too many", extra * 4)),
        }
    }

    /// Items that have no lanes still take time, so `items_left` bounds them all.
    fn validate_next(&self, lanes: &mut Lanes<'_>, items_left: &mut usize) -> Result<(), String> {
        for field in &self.fields {
            let refuse = |problem: &str| Err(format!("{problem} at `{}`", field.path));
            if lanes.0.len() < field.kind.lanes() {
                return refuse("it ends");
            }
            let first = lanes.0[0] as u32 as usize;
            match &field.kind {
                Kind::Bool if first > 1 => return refuse("it has neither 0 nor 1"),
                Kind::Tag(names) if first >= names.len() => return refuse("it has no variant's number"),
                Kind::Text | Kind::Symbol if first.div_ceil(4) >= lanes.0.len() => {
                    return refuse("it ends within the text");
                }
                Kind::Text | Kind::Symbol => {
                    if String::from_utf8(read_text(lanes)).is_err() {
                        return refuse("it is not UTF-8");
                    }
                }
                Kind::List(_) if first > *items_left => return refuse("it has too many items"),
                Kind::List(item) => {
                    *items_left -= first;
                    for _ in 0..lanes.take() {
                        item.validate_next(lanes, items_left)?;
                    }
                }
                kind => _ = lanes.skip(kind.lanes()),
            }
        }
        Ok(())
    }
}
