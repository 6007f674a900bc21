//! A collection against an earlier one that the reader has: only what changed.
//!
//! ```text
//! list  for each stretch that differs: 1 | items kept | changed | removed | inserted | those changed | those inserted
//!       0, and the rest is kept
//! text  bytes kept at its start | at its end | the length of what lies between | those bytes
//! ```

use crate::bits::{BitWriter, Malformed};
use crate::lanes::{Lanes, read_text, write_text};
use crate::pack::{Source, Symbols};
use crate::schema::Schema;

/// How many items on the two lists are searched for a place where they agree again.
const REACH: usize = 64;
/// So many equal items in a row are no accident.
const AGREEING: usize = 4;

/// A list's items, by index.
struct Items<'a> {
    lanes: &'a [i32],
    count: usize,
    width: usize,
    /// Where each starts and the last ends, if they differ in width.
    starts: Vec<usize>,
}

impl<'a> Items<'a> {
    fn new(item: &Schema, list: &'a [i32]) -> Self {
        let count = list[0] as usize;
        let lanes = &list[1..];
        let mut starts = Vec::new();
        if !item.is_fixed() {
            let mut rest = Lanes(lanes);
            starts.push(0);
            for _ in 0..count {
                item.skip(&mut rest);
                starts.push(lanes.len() - rest.0.len());
            }
        }
        Self { lanes, count, width: item.lanes, starts }
    }

    #[inline]
    fn get(&self, first: usize, count: usize) -> &'a [i32] {
        let start = |index: usize| self.starts.get(index).copied().unwrap_or(index * self.width);
        &self.lanes[start(first)..start(first + count)]
    }
}

/// Two lists, and how far they have been compared.
struct Comparison<'a> {
    old: Items<'a>,
    new: Items<'a>,
    at: (usize, usize),
}

/// The most items, up to `most`, of which `agree(first, count)` holds.
fn agreeing(most: usize, agree: impl Fn(usize, usize) -> bool) -> usize {
    let mut count = 0;
    for stride in [256, 16, 1] {
        while count + stride <= most && agree(count, stride) {
            count += stride;
        }
    }
    count
}

impl Comparison<'_> {
    fn left(&self) -> (usize, usize) {
        (self.old.count - self.at.0, self.new.count - self.at.1)
    }

    fn agree(&self, (old, new): (usize, usize), count: usize) -> bool {
        self.old.get(self.at.0 + old, count) == self.new.get(self.at.1 + new, count)
    }

    fn drop_equal_ends(&mut self) {
        let (old, new) = self.left();
        let agree = |done, count| self.agree((old - done - count, new - done - count), count);
        let count = agreeing(old.min(new), agree);
        self.old.count -= count;
        self.new.count -= count;
    }

    fn skip_equal(&mut self) -> usize {
        let (old, new) = self.left();
        let count = agreeing(old.min(new), |done, count| self.agree((done, done), count));
        self.at = (self.at.0 + count, self.at.1 + count);
        count
    }

    /// How many items of each lie before the next place where they agree.
    fn next_stretch(&self) -> (usize, usize) {
        let (old, new) = self.left();
        let agrees_after = |skipped: &(usize, usize)| {
            let room = old.saturating_sub(skipped.0).min(new.saturating_sub(skipped.1));
            room > 0 && self.agree(*skipped, room.min(AGREEING))
        };
        let near = (1..=REACH).flat_map(|count| [(count, count), (0, count), (count, 0)]);
        let by_length = (old.saturating_sub(new), new.saturating_sub(old));
        let unmatched = if old.min(new) <= REACH { (old, new) } else { (REACH, REACH) };
        near.chain((old != new).then_some(by_length)).find(agrees_after).unwrap_or(unmatched)
    }
}

pub(crate) fn pack_list(
    item: &Schema,
    (list, before): (&[i32], &[i32]),
    symbols: &mut Option<&mut Symbols>,
    out: &mut BitWriter,
) {
    let mut lists = Comparison { old: Items::new(item, before), new: Items::new(item, list), at: (0, 0) };
    lists.drop_equal_ends();
    loop {
        let kept = lists.skip_equal();
        if !out.flag(lists.left() != (0, 0)) {
            return;
        }
        let (old, new) = lists.next_stretch();
        let changed = old.min(new);
        for count in [kept, changed, old - changed, new - changed] {
            out.small(count as u32);
        }
        for index in 0..new {
            let previous = (index < changed).then(|| lists.old.get(lists.at.0 + index, 1));
            let mut lanes = Lanes(lists.new.get(lists.at.1 + index, 1));
            item.pack_one(&mut lanes, previous, symbols, out, &mut |_, _| ());
        }
        lists.at = (lists.at.0 + old, lists.at.1 + new);
    }
}

pub(crate) fn unpack_list(
    item: &Schema,
    before: &[i32],
    source: &mut Source<'_, '_>,
    exact: &mut Vec<i32>,
) -> Result<(), Malformed> {
    let old = Items::new(item, before);
    let start = exact.len();
    exact.push(0);
    let mut count = old.count;
    let mut at = 0;
    while source.input.flag()? {
        let most_lanes = source.most_lanes;
        let mut number =
            |most: usize| Some(source.input.small()? as usize).filter(|it| *it <= most).ok_or(Malformed);
        let kept = number(old.count - at)?;
        let changed = number(old.count - at - kept)?;
        let removed = number(old.count - at - kept - changed)?;
        let inserted = number(most_lanes)?;
        exact.extend(old.get(at, kept));
        for index in 0..changed + inserted {
            item.unpack_one(source, (index < changed).then(|| old.get(at + kept + index, 1)), exact)?;
        }
        at += kept + changed + removed;
        count = count + inserted - removed;
    }
    exact.extend(old.get(at, old.count - at));
    exact[start] = count as i32;
    Ok(())
}

pub(crate) fn pack_text(text: &[i32], before: &[i32], out: &mut BitWriter) {
    let new = read_text(&mut Lanes(text));
    let old = read_text(&mut Lanes(before));
    let start = new.iter().zip(&old).take_while(|(new, old)| new == old).count();
    let end =
        new[start..].iter().rev().zip(old[start..].iter().rev()).take_while(|(new, old)| new == old).count();
    let between = &new[start..new.len() - end];
    for count in [start, end, between.len()] {
        out.small(count as u32);
    }
    out.append(between, between.len() * 8);
}

pub(crate) fn unpack_text(
    before: &[i32],
    source: &mut Source<'_, '_>,
    exact: &mut Vec<i32>,
) -> Result<(), Malformed> {
    let old = read_text(&mut Lanes(before));
    let (start, rest) = old.split_at_checked(source.input.small()? as usize).ok_or(Malformed)?;
    let replaced = rest.len().checked_sub(source.input.small()? as usize).ok_or(Malformed)?;
    let mut text = start.to_vec();
    for _ in 0..source.input.small()? {
        text.push(source.input.take(8)? as u8);
    }
    text.extend(&rest[replaced..]);
    write_text(str::from_utf8(&text).map_err(|_| Malformed)?.as_bytes(), exact);
    Ok(())
}
