//! A spatial index, rebuilt for each send by one counting sort.

use super::capture::Spot;
use glam::{UVec3, Vec3};

#[derive(Clone, Copy, Default)]
pub struct Point {
    pub position: Vec3,
    pub record: u32,
}

/// Cells wrap round on each axis, so that a world of any extent takes memory in proportion to its
/// entities. Far cells then share a place, and the test of distance tells them apart.
#[derive(Default)]
pub struct Grid {
    /// The records that are relevant anywhere.
    pub everywhere: Vec<u32>,
    origin: Vec3,
    cells_per_unit: f32,
    /// Each a power of two.
    size: UVec3,
    /// Where each cell's points start, and then where the last one's end.
    starts: Vec<u32>,
    points: Vec<Point>,
    unsorted: Vec<(u32, Point)>,
}

impl Grid {
    pub fn build(&mut self, spots: &[Spot], radius: f32) {
        self.everywhere.clear();
        self.unsorted.clear();
        let (mut low, mut high) = (Vec3::MAX, Vec3::MIN);
        for (record, &Spot { position, kept_within }) in (0..).zip(spots) {
            if kept_within == f32::INFINITY {
                self.everywhere.push(record);
            } else if kept_within >= 0.0 {
                (low, high) = (low.min(position), high.max(position));
                self.unsorted.push((0, Point { position, record }));
            }
        }
        // Cells are counted from near zero where possible: an outlier as origin would cost precision.
        (self.origin, self.cells_per_unit) = (Vec3::ZERO.max(low).min(high), 2.0 / radius);
        let cells = ((high - low) * self.cells_per_unit).as_uvec3().min(UVec3::splat((1 << 10) - 2));
        self.size = cells.map(|cells| (cells + 1).next_power_of_two());
        while self.size.element_product() as usize > self.unsorted.len() * 2 + 1 {
            let longest = self.size.max_position();
            self.size[longest] /= 2;
        }
        self.starts.clear();
        self.starts.resize(self.size.element_product() as usize + 2, 0);
        for index in 0..self.unsorted.len() {
            let [x, y, z] = self.cell(self.unsorted[index].1.position);
            let place = self.row(y, z) + (x as u32 & (self.size.x - 1));
            self.unsorted[index].0 = place;
            self.starts[place as usize + 2] += 1;
        }
        (1..self.starts.len()).for_each(|cell| self.starts[cell] += self.starts[cell - 1]);
        self.points.resize(self.unsorted.len(), Point::default());
        for &(place, point) in &self.unsorted {
            let next = &mut self.starts[place as usize + 1];
            self.points[*next as usize] = point;
            *next += 1;
        }
    }

    /// Never decreases along an axis, which is all that the search needs of it.
    #[inline]
    fn cell(&self, position: Vec3) -> [i32; 3] {
        ((position - self.origin) * self.cells_per_unit)
            .to_array()
            .map(|at| (at as i32).saturating_sub((at < 0.0).into()))
    }

    #[inline]
    fn row(&self, y: i32, z: i32) -> u32 {
        ((z as u32 & (self.size.z - 1)) * self.size.y + (y as u32 & (self.size.y - 1))) * self.size.x
    }

    /// Visits runs of points that include, once each, all within `radius` of `centre`.
    #[inline]
    pub fn search(&self, centre: Vec3, radius: f32, mut visit: impl FnMut(&[Point])) {
        let (low, high) = (self.cell(centre - radius), self.cell(centre + radius));
        let count = |axis: usize| high[axis].abs_diff(low[axis]).saturating_add(1).min(self.size[axis]);
        let first = low[0] as u32 & (self.size.x - 1);
        let end = first + count(0);
        for (y, z) in (0..count(2)).flat_map(|z| (0..count(1)).map(move |y| (y, z))) {
            let row = self.row(low[1].wrapping_add(y as i32), low[2].wrapping_add(z as i32));
            let start = |x: u32| self.starts[(row + x) as usize] as usize;
            visit(&self.points[start(first)..start(end.min(self.size.x))]);
            if end > self.size.x {
                visit(&self.points[start(0)..start(end - self.size.x)]);
            }
        }
    }
}
