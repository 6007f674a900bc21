//! Lays one client's slots into datagrams.

use crate::protocol::{Baselines, Feed, Mark, MarkWriter, SecondBaseline, StateHeader};
use crate::server::send::capture::SendHistory;
use crate::server::send::encode::StateEncoder;
use crate::server::send::interest::{QUIET_SLOTS, SettledRuns, Slot, Span, is_quiet};
use tickwire_wire::BitWriter;

/// One feed's part of a send.
pub struct FeedSource<'a> {
    pub feed: Feed,
    pub encoder: StateEncoder<'a>,
    pub slots: &'a [Slot],
    pub settled: &'a SettledRuns,
    /// Which slots to speak of, if not all.
    pub chosen: Option<&'a [bool]>,
}

/// Datagrams being made. Nothing about the client changes until they are taken, so a send that turns
/// out too large can be made again.
#[derive(Default)]
pub struct Packer {
    pub spans: Vec<(Feed, Span)>,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    datagram: BitWriter,
    marks: MarkWriter,
    payload: BitWriter,
}

impl Packer {
    pub fn datagrams(&self) -> impl Iterator<Item = &[u8]> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(start, end)| &self.bytes[*start..*end])
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        self.ends.clear();
        self.spans.clear();
    }

    pub fn bytes(&self) -> usize {
        self.bytes.len()
    }

    /// Makes datagrams of at most `size` bytes, numbered from `sequence`. Gives up, and returns false,
    /// once they come to more than `most` bytes.
    pub fn pack(
        &mut self,
        mut header: StateHeader,
        sequence: u64,
        sources: &mut [FeedSource<'_>; 2],
        size: usize,
        most: usize,
    ) -> bool {
        self.clear();
        let mut next = [0; 2];
        loop {
            let sequence = sequence + self.ends.len() as u64;
            header.sequence = sequence as u16;
            self.datagram.clear();
            header.write(&mut self.datagram);
            // The last bit is kept for the count of a second section that has no runs.
            let mut room = size * 8 - 1;
            let mut is_empty = true;
            for (source, next) in sources.iter_mut().zip(&mut next) {
                let first = *next;
                *next = self.section(
                    source,
                    first,
                    sequence,
                    room.saturating_sub(self.datagram.bits()),
                    is_empty,
                );
                self.marks.finish(first, &mut self.datagram);
                self.datagram.append(self.payload.as_bytes(), self.payload.bits());
                is_empty &= *next == first;
                room = if *next < source.slots.len() { 0 } else { room };
            }
            self.bytes.extend_from_slice(self.datagram.as_bytes());
            self.ends.push(self.bytes.len());
            if self.bytes.len() > most || next == sources.each_ref().map(|source| source.slots.len()) {
                return self.bytes.len() <= most;
            }
            header.summary = None;
        }
    }

    /// Marks and codes the slots from `first` that fit in `room` bits, and returns the first that does not.
    /// An empty datagram takes one slot of any size, and is sent in fragments if it must be.
    fn section(
        &mut self,
        source: &mut FeedSource<'_>,
        first: usize,
        sequence: u64,
        room: usize,
        is_empty: bool,
    ) -> usize {
        let FeedSource { feed, ref mut encoder, slots, settled, chosen } = *source;
        let wanted = encoder.table.second_baseline;
        let history = encoder.history;
        let send = history.send;
        let room = room.saturating_sub(MarkWriter::RESERVE);
        let mut at = first;
        let mut span_start = first;
        let mut end_span = |slots: std::ops::Range<usize>| {
            let span =
                Span { sequence, send, slots: slots.start as u32..slots.end as u32, acknowledged: false };
            if !slots.is_empty() {
                self.spans.push((feed, span));
            }
        };
        self.payload.clear();
        while let Some(&Slot { state, record }) = slots.get(at) {
            let mark = match chosen {
                Some(chosen) if !chosen[at] => Mark::Deferred,
                _ => mark_of(history, &slots[at..], self.marks.current(), wanted),
            };
            let code = match mark {
                _ if state == Slot::EMPTY => None,
                Mark::Delta(baselines) => Some(encoder.code(baselines, record)),
                Mark::Enter | Mark::Whole => Some(encoder.code(Baselines::NONE, record)),
                Mark::Deferred | Mark::Same | Mark::Leave => None,
            };
            let bits = code.map_or(0, |code| code.bits()) + if mark == Mark::Enter { 65 } else { 0 };
            if self.marks.bits() + self.payload.bits() + bits >= room && !(is_empty && at == first) {
                break;
            }
            self.marks.push(mark, 1);
            if mark == Mark::Enter {
                history.records[record as usize].key.write(&mut self.payload);
            }
            if let Some(code) = code {
                encoder.append(code, &mut self.payload);
            }
            at += 1;
            match (mark, chosen) {
                (Mark::Deferred, _) => end_span(std::mem::replace(&mut span_start, at)..at - 1),
                (Mark::Delta(baselines), None) => {
                    // Nearly every slot has the baseline of the one before it: the loop that matters.
                    let has_those = Slot::test_for(baselines, send, wanted);
                    let room = room.saturating_sub(self.marks.bits());
                    let taken = encoder.with_made(baselines, |codes| {
                        let code = |slot: &Slot| {
                            if has_those(slot) {
                                codes.get(slot.record as usize)?.short()
                            } else {
                                (slot.state == Slot::EMPTY).then_some((0, 0))
                            }
                        };
                        let rest = &slots[at..];
                        let run = if baselines.second == SecondBaseline::ForResting && settled.is_empty() {
                            rest
                        } else {
                            busy_part(history, rest)
                        };
                        self.payload.put_run(room, run.iter().map_while(code))
                    });
                    self.marks.push(mark, taken as u32);
                    at += taken;
                }
                (Mark::Same, None) => {
                    let first_busy = settled.gaps(at..slots.len()).find_map(|gap| {
                        let idle = idle_run(history, &slots[gap.clone()]);
                        (idle < gap.len()).then_some(gap.start + idle)
                    });
                    let end = first_busy.unwrap_or(slots.len());
                    self.marks.push(mark, (end - at) as u32);
                    at = end;
                }
                _ => {}
            }
        }
        end_span(span_start..at);
        at
    }
}

/// How many of these, from the first, are idle.
#[inline]
fn idle_run(history: &SendHistory, slots: &[Slot]) -> usize {
    // Most have the baseline of the first, and need no more than a comparison.
    let Some((state, baseline)) = slots.first().and_then(|it| Some((it.state, it.baseline(history.send)?)))
    else {
        return 0;
    };
    let is_idle = |slot: &&Slot| {
        if slot.state == state {
            history.changed[slot.record as usize] <= baseline
        } else {
            slot.is_idle(history)
        }
    };
    slots.iter().take_while(is_idle).count()
}

/// As many as probably have no quiet stretch. It looks at few, since nearly all of most worlds are busy.
#[inline]
fn busy_part<'a>(history: &SendHistory, slots: &'a [Slot]) -> &'a [Slot] {
    let ends_busy = |end: &usize| !is_quiet(history, &slots[end.saturating_sub(QUIET_SLOTS)..*end]);
    &slots[..[256, 2 * QUIET_SLOTS].map(|end| slots.len().min(end)).into_iter().find(ends_busy).unwrap_or(0)]
}

/// That of the first of `slots`.
#[inline]
fn mark_of(history: &SendHistory, slots: &[Slot], current: Option<Mark>, wanted: SecondBaseline) -> Mark {
    let slot = slots[0];
    let Some(baseline) = slot.baseline(history.send) else {
        return match slot.state {
            Slot::LEAVING => Mark::Leave,
            Slot::ENTERING => Mark::Enter,
            _ => current.filter(|mark| matches!(mark, Mark::Delta(_))).unwrap_or(Mark::Same),
        };
    };
    match slot.baselines(history, wanted).map(Mark::Delta) {
        Some(delta) if current == Some(delta) && !is_quiet(history, slots) => delta,
        _ if history.changed[slot.record as usize] <= baseline => Mark::Same,
        delta => delta.unwrap_or(Mark::Whole),
    }
}
