//! A spatial index, rebuilt for each send by one counting sort.

use crate::model::{Mobility, Reach};
use crate::server::send::capture::{Placement, Placements};
use glam::{UVec3, Vec3};
use std::ops::Range;

/// Points that one step of a search tests together.
pub const STRIDE: usize = 8;
/// The share of its `kept_within` at which an entity enters, and a little over for rounding.
const ENTERING: f32 = 1.000_001 / (Reach::LEAVING * Reach::LEAVING);

/// The static entities have the first ranks, and cells of their own, so that the others can be sorted without them.
#[derive(Default)]
pub struct Grid {
    /// The records that are relevant anywhere.
    pub everywhere: Vec<u32>,
    /// By mobility.
    layers: [Cells; 2],
    /// How many of `everywhere`, and of the ranks, are static.
    static_everywhere: usize,
    static_ranks: usize,
    /// By record: its rank, in an order that puts neighbours together.
    ranks: Vec<u32>,
    /// By rank: the record, its `kept_within`, and each axis of its position. The axes are a stride longer.
    pub records: Vec<u32>,
    kept_within: Vec<f32>,
    axes: [Vec<f32>; 3],
}

/// Cells wrap round on each axis, so that a world of any extent takes memory in proportion to its
/// entities. Far cells then share a place, and the test of distance tells them apart.
#[derive(Default)]
struct Cells {
    origin: Vec3,
    cells_per_unit: f32,
    /// Each a power of two.
    size: UVec3,
    /// Where each cell's ranks start, and then where the last one's end. Those that are nowhere come after.
    starts: Vec<u32>,
}

impl Grid {
    pub fn update(&mut self, placements: &Placements, radius: f32) {
        let count = placements.by_record.len();
        self.ranks.resize(count, 0);
        self.records.resize(count, 0);
        self.kept_within.resize(count, 0.0);
        for axis in &mut self.axes {
            axis.resize(count + STRIDE, 0.0);
        }
        if placements.renewed.contains(&Mobility::Static) {
            self.everywhere.clear();
            self.build(placements, Mobility::Static, 0, radius);
            self.static_everywhere = self.everywhere.len();
            self.static_ranks = placements.records[Mobility::Static as usize].len();
        }
        if placements.renewed.contains(&Mobility::Moving) {
            self.everywhere.truncate(self.static_everywhere);
            self.build(placements, Mobility::Moving, self.static_ranks, radius);
        }
    }

    fn build(&mut self, placements: &Placements, mobility: Mobility, first_rank: usize, radius: f32) {
        let records = &placements.records[mobility as usize];
        let placements = &placements.by_record[..];
        let cells = &mut self.layers[mobility as usize];
        let mut low = Vec3::MAX;
        let mut high = Vec3::MIN;
        let mut placed = 0;
        for &record in records {
            let Placement { position, kept_within } = placements[record as usize];
            if kept_within == f32::INFINITY {
                self.everywhere.push(record);
            } else if kept_within >= 0.0 {
                low = low.min(position);
                high = high.max(position);
                placed += 1;
            }
        }
        cells.cover(low, high, placed, radius);
        let nowhere = cells.size.element_product();
        cells.starts.clear();
        cells.starts.resize(nowhere as usize + 3, 0);
        cells.starts[0] = first_rank as u32;
        for &record in records {
            let Placement { position, kept_within } = placements[record as usize];
            let cell =
                if (0.0..f32::INFINITY).contains(&kept_within) { cells.place(position) } else { nowhere };
            self.ranks[record as usize] = cell;
            cells.starts[cell as usize + 2] += 1;
        }
        for cell in 1..cells.starts.len() {
            cells.starts[cell] += cells.starts[cell - 1];
        }
        for &record in records {
            let rank = &mut self.ranks[record as usize];
            let next = &mut cells.starts[*rank as usize + 1];
            *rank = *next;
            self.records[*next as usize] = record;
            *next += 1;
        }
        let ranks = first_rank..first_rank + records.len();
        let [xs, ys, zs] = self.axes.each_mut().map(|axis| &mut axis[ranks.clone()]);
        let ranked = self.records[ranks.clone()].iter().zip(&mut self.kept_within[ranks]);
        for (((record, kept_within), x), (y, z)) in ranked.zip(xs).zip(ys.iter_mut().zip(zs)) {
            let placement = placements[*record as usize];
            *kept_within = placement.kept_within;
            [*x, *y, *z] = placement.position.to_array();
        }
    }

    pub fn is_everywhere(&self, record: u32) -> bool {
        self.kept_within[self.rank(record)] == f32::INFINITY
    }

    #[inline(always)]
    pub fn rank(&self, record: u32) -> usize {
        self.ranks[record as usize] as usize
    }

    #[inline(always)]
    pub fn distance_squared(&self, rank: usize, centre: Vec3) -> f32 {
        Vec3::from(self.axes.each_ref().map(|axis| axis[rank])).distance_squared(centre)
    }

    /// Whether a client that holds it from there keeps it.
    #[inline(always)]
    pub fn is_in_reach(&self, rank: usize, centre: Vec3) -> bool {
        self.distance_squared(rank, centre) <= self.kept_within[rank]
    }

    /// Visits the ranks within `radius` of `centre`, and their own, whose mark is at most `unmarked`. `marks` is a stride
    /// longer than there are ranks.
    #[inline(never)]
    pub fn search(
        &self,
        centre: Vec3,
        radius: f32,
        (marks, unmarked): (&[u8], u8),
        mut visit: impl FnMut(usize),
    ) {
        let mut search_run = |run: Range<usize>| {
            for first in run.clone().step_by(STRIDE) {
                let [x, y, z] = self.axes.each_ref().map(|axis| &axis[first..first + STRIDE]);
                let marks = &marks[first..first + STRIDE];
                let is_found = |at: usize| {
                    (Vec3::new(x[at], y[at], z[at]).distance_squared(centre) <= radius * radius)
                        & (marks[at] <= unmarked)
                };
                // Few strides hold anything, and this test of a whole one vectorises.
                if (0..STRIDE).fold(0u32, |any, at| any | u32::from(is_found(at))) != 0 {
                    for at in (0..STRIDE.min(run.end - first)).filter(|at| is_found(*at)) {
                        let rank = first + at;
                        if self.distance_squared(rank, centre) <= self.kept_within[rank] * ENTERING {
                            visit(rank);
                        }
                    }
                }
            }
        };
        for cells in &self.layers[..1 + usize::from(self.static_ranks > 0)] {
            cells.runs(centre, radius, &mut search_run);
        }
    }
}

impl Cells {
    /// Sizes them for so many points between two corners.
    fn cover(&mut self, low: Vec3, high: Vec3, points: usize, radius: f32) {
        // Cells are counted from near zero where possible: an outlier as origin would cost precision.
        self.origin = Vec3::ZERO.max(low).min(high);
        self.cells_per_unit = 2.0 / radius;
        let cells = ((high - low) * self.cells_per_unit).as_uvec3().min(UVec3::splat((1 << 10) - 2));
        self.size = cells.map(|cells| if cells == 0 { 1 } else { (cells + 2).next_power_of_two() });
        while self.size.element_product() as usize > points * 2 + 1 {
            let longest = self.size.max_position();
            self.size[longest] /= 2;
        }
    }

    #[inline]
    fn place(&self, position: Vec3) -> u32 {
        let [x, y, z] = self.cell(position);
        self.row(y, z) + (x as u32 & (self.size.x - 1))
    }

    /// Never decreases along an axis, which is all that the search needs of it.
    #[inline]
    fn cell(&self, position: Vec3) -> [i32; 3] {
        // Adding this leaves the nearest whole number in a float's low bits, in a fraction of a cast's time.
        const SHIFT: f32 = (3 << 22) as f32;
        let cells =
            ((position - self.origin) * self.cells_per_unit).clamp(Vec3::splat(-4e6), Vec3::splat(4e6));
        (cells + SHIFT).to_array().map(|at| at.to_bits().wrapping_sub(SHIFT.to_bits()) as i32)
    }

    #[inline]
    fn row(&self, y: i32, z: i32) -> u32 {
        ((z as u32 & (self.size.z - 1)) * self.size.y + (y as u32 & (self.size.y - 1))) * self.size.x
    }

    /// Visits runs of ranks that include, once each, all within `radius` of `centre`.
    #[inline]
    fn runs(&self, centre: Vec3, radius: f32, mut visit: impl FnMut(Range<usize>)) {
        let low = self.cell(centre - radius);
        let high = self.cell(centre + radius);
        let count = |axis: usize| high[axis].abs_diff(low[axis]).saturating_add(1).min(self.size[axis]);
        let first = low[0] as u32 & (self.size.x - 1);
        let end = first + count(0);
        for (y, z) in (0..count(2)).flat_map(|z| (0..count(1)).map(move |y| (y, z))) {
            let row = self.row(low[1].wrapping_add(y as i32), low[2].wrapping_add(z as i32));
            let start = |x: u32| self.starts[(row + x) as usize] as usize;
            visit(start(first)..start(end.min(self.size.x)));
            if end > self.size.x {
                visit(start(0)..start(end - self.size.x));
            }
        }
    }
}
