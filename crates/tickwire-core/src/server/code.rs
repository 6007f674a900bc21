//! Stage 3 of a send: codes an entity once for each baseline and table, however many clients watch it.

use super::history::History;
use crate::protocol::entity::Table;
use tickwire_wire::{BitWriter, Lead};

/// An entity's bits. Its low byte is 0 if they are not made yet, their count plus one if the rest of
/// the word holds them, or `LONG` if the rest says where they are and how many.
#[derive(Clone, Copy, Default)]
pub struct Code(u64);

impl Code {
    const LONG: u64 = 255;

    fn new((bits, count): (u64, u32)) -> Self {
        Self(bits << 8 | u64::from(count + 1))
    }

    #[inline(always)]
    pub fn short(self) -> Option<(u64, u32)> {
        let count = u32::from(self.0 as u8).wrapping_sub(1);
        (count <= BitWriter::WIDEST).then_some((self.0 >> 8, count))
    }

    pub fn bits(self) -> usize {
        self.short().map_or((self.0 >> 8 & 0xf_ffff) as usize, |(_, count)| count as usize)
    }
}

/// Every record's code against the baseline of one age, in one table. Age 0 is from nothing.
#[derive(Default)]
struct Page {
    table: u64,
    age: u32,
    codes: Vec<Code>,
    /// Codes made on demand.
    made: usize,
}

#[derive(Default)]
struct Workshop {
    scratch: BitWriter,
    long: Vec<u8>,
}

/// The codes of one feed that this send has needed so far.
#[derive(Default)]
pub struct Coder {
    pages: Vec<Page>,
    pages_in_use: usize,
    /// Whether the clients hold each record several times over.
    is_popular: bool,
    workshop: Workshop,
}

/// One page, ready to read and to fill.
pub struct OpenPage<'a> {
    codes: &'a mut [Code],
    made: &'a mut usize,
    workshop: &'a mut Workshop,
    history: &'a History,
    table: &'a Table,
    age: u32,
}

impl Coder {
    pub fn begin_send(&mut self, history: &History, slots_in_all: usize) {
        self.is_popular = slots_in_all > history.records.len() * 4;
        // Pages that an outage called for are let go once it is over.
        self.pages.truncate(self.pages_in_use + 4);
        self.pages_in_use = 0;
        self.workshop.long.clear();
    }

    #[inline]
    pub fn page<'a>(&'a mut self, history: &'a History, table: &'a Table, age: u32) -> OpenPage<'a> {
        let number = if age == 0 { 0 } else { table.number };
        let found =
            self.pages[..self.pages_in_use].iter().position(|page| page.age == age && page.table == number);
        let index = found.unwrap_or_else(|| self.add_page(number, age, history.records.len()));
        let Page { codes, made, .. } = &mut self.pages[index];
        let mut page = OpenPage { codes, made, workshop: &mut self.workshop, history, table, age };
        // A page in such demand will be wanted nearly whole, and records in order are several times
        // quicker to code than records at random.
        if age > 0 && *page.made > 64 + history.records.len() / 16 && self.is_popular {
            *page.made = 0;
            page.fill_rest();
        }
        page
    }

    fn add_page(&mut self, table: u64, age: u32, records: usize) -> usize {
        self.pages_in_use += 1;
        self.pages.resize_with(self.pages.len().max(self.pages_in_use), Page::default);
        let page = &mut self.pages[self.pages_in_use - 1];
        (page.table, page.age, page.made) = (table, age, 0);
        page.codes.clear();
        page.codes.resize(records, Code::default());
        self.pages_in_use - 1
    }

    #[inline]
    pub fn append(&self, code: Code, out: &mut BitWriter) {
        match code.short() {
            Some((bits, count)) => out.put(bits, count),
            None => out.append(&self.workshop.long[(code.0 >> 28) as usize..], code.bits()),
        }
    }
}

impl OpenPage<'_> {
    #[inline(always)]
    pub fn code(&mut self, record: u32) -> Code {
        match self.codes[record as usize] {
            Code(0) => self.make(record),
            code => code,
        }
    }

    #[inline(never)]
    fn make(&mut self, record: u32) -> Code {
        *self.made += 1;
        self.fill(record)
    }

    #[inline(never)]
    fn fill_rest(&mut self) {
        let baseline = self.history.send - u64::from(self.age);
        for (record, entry) in (0..).zip(&self.history.records) {
            if self.codes[record as usize].0 == 0
                && !entry.shape.is_empty()
                && entry.shape_at(baseline) == entry.shape
            {
                self.fill(record);
            }
        }
    }

    #[inline(always)]
    fn fill(&mut self, record: u32) -> Code {
        let Self { history, table, age, .. } = *self;
        let (entry, format) = (&history.records[record as usize], &history.format);
        let baseline = history.send - u64::from(age);
        let short = if age == 0 {
            None
        } else if entry.changed <= baseline {
            Some(format.lead(table, entry.shape, Lead::Idle))
        } else if entry.shape_at(baseline) == entry.shape {
            format.short_delta(table, entry.shape, age, |component| history.rows(component, record, baseline))
        } else {
            None
        };
        self.codes[record as usize] = short.map_or_else(|| self.write_out(record), Code::new);
        self.codes[record as usize]
    }

    #[inline(never)]
    fn write_out(&mut self, record: u32) -> Code {
        let Self { history, table, age, workshop: Workshop { scratch, long }, .. } = self;
        let (entry, baseline) = (&history.records[record as usize], history.send - u64::from(*age));
        let rows = |component| history.rows(component, record, baseline);
        scratch.clear();
        match age {
            0 => history.format.write_whole(entry.shape, |component| rows(component).0, scratch),
            _ => history.format.write_delta(
                table,
                (entry.shape, entry.shape_at(baseline)),
                *age,
                rows,
                scratch,
            ),
        }
        scratch.as_word().map(|bits| Code::new((bits, scratch.bits() as u32))).unwrap_or_else(|| {
            let start = long.len() as u64;
            long.extend_from_slice(scratch.as_bytes());
            Code(start << 28 | (scratch.bits() as u64) << 8 | Code::LONG)
        })
    }
}
