//! Reads back a state datagram that is about to be sent, to say what each of its bits is for.

use crate::game::Rules;
use crate::instrumentation::{ByteCounts, BytePart};
use crate::model::ComponentSet;
use crate::protocol::{
    CodeTable, DatagramKind, Feed, Mark, SecondBaseline, SlotKey, StateHeader, read_marks,
};
use crate::server::send::capture::SendHistory;
use crate::server::send::interest::Slot;
use tickwire_wire::{BitReader, Lead, Malformed};

const HEADERS: BytePart = BytePart::Overhead("datagram headers");
const MARKS: BytePart = BytePart::Overhead("which entities follow");
const ENTERING: BytePart = BytePart::Overhead("ids of entering entities");
const SHAPES: BytePart = BytePart::Overhead("which components follow");
const IDLE: BytePart = BytePart::Overhead("unchanged entities");

/// One feed as a client has it.
pub struct AuditedFeed<'a> {
    pub feed: Feed,
    pub history: &'a SendHistory,
    pub table: &'a CodeTable,
    pub slots: &'a [Slot],
}

struct Auditor<'a> {
    rules: &'a Rules,
    byte_counts: &'a mut ByteCounts,
    input: BitReader<'a>,
}

pub fn audit_datagram(
    rules: &Rules,
    feeds: &[AuditedFeed<'_>; 2],
    datagram: &[u8],
    byte_counts: &mut ByteCounts,
) -> Result<(), Malformed> {
    let mut auditor = Auditor { rules, byte_counts, input: BitReader::new(datagram) };
    let mut runs = Vec::new();
    auditor.weigh(HEADERS, |input| DatagramKind::read(input).and_then(|_| StateHeader::read(input)))?;
    for audited in feeds {
        auditor.weigh(MARKS, |input| read_marks(input, audited.slots.len(), &mut runs))?;
        for (mark, run) in &runs {
            let filled = audited.slots[run.clone()].iter().filter(|slot| slot.state != Slot::EMPTY);
            filled.into_iter().try_for_each(|slot| auditor.entity(audited, *mark, slot.record))?;
        }
    }
    auditor.input.finish()?;
    auditor.byte_counts.attribute_sent(HEADERS, auditor.input.left());
    Ok(())
}

impl Auditor<'_> {
    fn weigh<T>(
        &mut self,
        part: BytePart,
        read: impl FnOnce(&mut BitReader<'_>) -> Result<T, Malformed>,
    ) -> Result<T, Malformed> {
        let before = self.input.left();
        read(&mut self.input).inspect(|_| self.byte_counts.attribute_sent(part, before - self.input.left()))
    }

    fn entity(&mut self, audited: &AuditedFeed<'_>, mark: Mark, record: u32) -> Result<(), Malformed> {
        let history = audited.history;
        let format = &audited.history.format;
        let mut base = ComponentSet::EMPTY;
        let mut lead = Some(Lead::Reshaped);
        match mark {
            Mark::Deferred | Mark::Same | Mark::Leave => return Ok(()),
            Mark::Enter => _ = self.weigh(ENTERING, SlotKey::read)?,
            Mark::Whole => {}
            Mark::Delta(baselines)
                if baselines.second == SecondBaseline::ForResting
                    && history.was_resting(record, baselines) =>
            {
                return Ok(());
            }
            Mark::Delta(baselines) => {
                base = history.records[record as usize].archetype_at(baselines.first(history.send));
                lead = match format.leader(base) {
                    Some(leader) => self.component(audited, leader, true)?,
                    None => Some(if self.weigh(IDLE, |input| input.flag())? {
                        Lead::Reshaped
                    } else {
                        Lead::Idle
                    }),
                };
            }
        }
        let (archetype, done) = match lead {
            Some(Lead::Idle) => return Ok(()),
            Some(Lead::Reshaped) => (self.weigh(SHAPES, |input| format.read_archetype(input))?, 0),
            None => (base & !format.omitted(audited.table, base), 1),
        };
        let mut rest = (archetype & format.with_lanes).iter().skip(done);
        rest.try_for_each(|component| {
            let usual = &audited.table.usual[component];
            let part = BytePart::Field(audited.feed, component, None);
            let is_whole = base.is_empty() && !usual.0.is_empty();
            if is_whole && self.weigh(part, |input| Ok(usual.read_place(input)?.is_some()))? {
                return Ok(());
            }
            self.component(audited, component, base.has(component)).map(drop)
        })
    }

    fn component(
        &mut self,
        audited: &AuditedFeed<'_>,
        component: usize,
        is_delta: bool,
    ) -> Result<Option<Lead>, Malformed> {
        let layout = &audited.history.format.layouts[component];
        let fields = &self.rules.components[component].schema.fields;
        let codes = is_delta.then(|| &audited.table.codes[component]);
        let before = self.input.left();
        let lead = layout.weigh(codes, &mut self.input, |lane, bits| {
            let field = lane.and_then(|lane| fields.iter().rposition(|field| field.lane <= lane));
            self.byte_counts.attribute_sent(BytePart::Field(audited.feed, component, field), bits);
        })?;
        Ok(lead.inspect(|lead| {
            self.byte_counts
                .attribute_sent(if *lead == Lead::Idle { IDLE } else { SHAPES }, before - self.input.left())
        }))
    }
}
