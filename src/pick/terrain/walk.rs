//! Walks a ray down the pyramid, sixteen boxes or thirty-two triangles a step.

use super::grid::{Grid, child_of};
use super::tile::{Ranges, Tile};
use super::{Diagonal, Sample, Terrain};
use crate::geometry::lanes::prefetch;
use crate::geometry::tolerance::BOX_TEST;
use crate::pick::cast::Cast;
use crate::pick::contact::Visitor;
use crate::pick::probe::Probe;
use fearless_simd::{f32x4, f32x8, prelude::*};
use glam::{DVec3, Vec3};
use std::hint::select_unpredictable;

/// The tiles, and the levels above the longest side.
const MAX_LEVELS: usize = 11;
/// The column and the row of each lane in two rows of four.
const COLUMNS: [f32; 8] = [0.0, 1.0, 2.0, 3.0, 0.0, 1.0, 2.0, 3.0];
const ROWS: [f32; 8] = [0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0];

/// Each mask of two rows of children: as it is, mirrored along X, along Z, and along both.
const MIRRORED: [[u8; 256]; 4] = {
    let mut table = [[0; 256]; 4];
    let mut at = 0;
    while at < 4 * 256 * 8 {
        let (way, byte, bit) = (at >> 11, at >> 3 & 255, at & 7);
        table[way][byte] |= (byte as u8 >> bit & 1) << (bit ^ [0, 3, 4, 7][way]);
        at += 1;
    }
    table
};

/// What a walk needs of a ray, with heights taken from the terrain's offset.
struct Walker {
    probe: Probe,
    /// A cell's sides, and the height of one step of a sample.
    scale: Vec3,
    near: (Vec3, Vec3),
    far: (Vec3, Vec3),
    /// 1 along the axes that the ray runs down, so that it enters boxes by their high side.
    backward: Vec3,
    meets_high_first: bool,
    /// Turns a child's lane into its turn along the ray, and back.
    mirror: u32,
    blur: f32,
    /// The least rise within a box that the ray can meet: a level ray meets no level ground.
    least_rise: f32,
}

impl Terrain {
    /// Offers the cast every triangle that it may meet, until one is certainly the nearest.
    #[inline(always)]
    pub(super) fn walk<S: Simd, T: Sample>(
        &self,
        simd: S,
        grid: &Grid<T>,
        cast: &mut Cast<'_>,
        visit: &mut Visitor<'_>,
    ) {
        let walker = self.walker(cast);
        if walker.least_rise > 0.0 && self.options.height_scale == 0.0 {
            return;
        }
        let mut limit = walker.probe.steps_to(cast.limit);
        let (top, mut waiting) = (grid.levels.len(), [0; MAX_LEVELS]);
        let (mut level, mut place) = (top, [0, 0]);
        loop {
            let mut turns = walker.children(simd, grid.ranges(level, place), level, place, limit);
            while level == 0 && turns != 0 {
                let (tile, lane) = (grid.tiles.at(place), turns.trailing_zeros() ^ walker.mirror);
                turns &= turns - 1;
                let block = child_of(place, lane);
                let halves = walker.triangles(simd, tile, block, self.options.diagonal);
                if halves != 0 {
                    if self.offer(cast, tile, block, halves, visit) {
                        return;
                    }
                    limit = walker.probe.steps_to(cast.limit);
                }
            }
            while turns == 0 {
                if level == top {
                    return;
                }
                (level, place) = (level + 1, [place[0] / 4, place[1] / 4]);
                turns = waiting[level];
            }
            waiting[level] = turns & (turns - 1);
            let child = |turns: u32| child_of(place, turns.trailing_zeros() ^ walker.mirror);
            if level == 1 {
                // A large terrain's tiles come from main memory, so the next is fetched early.
                let next = select_unpredictable(waiting[1] != 0, waiting[1], turns);
                prefetch(grid.tiles.at(child(turns)), size_of::<Tile<T>>());
                prefetch(grid.tiles.at(child(next)), size_of::<Tile<T>>());
            }
            (level, place) = (level - 1, child(turns));
        }
    }

    #[inline(always)]
    fn walker(&self, cast: &Cast<'_>) -> Walker {
        let options = &self.options;
        let mut probe = Probe::new(cast, DVec3::new(0.0, options.height_offset, 0.0), self.reach);
        // Unlike a mesh's, these boxes are worked out on the way, and so are rounded.
        probe.margin += self.reach * BOX_TEST;
        let [near, far] = probe.box_ray().slabs();
        let backward = probe.pace.cmplt(Vec3::ZERO);
        Walker {
            scale: DVec3::new(options.cell_size.x, options.height_scale, options.cell_size.y)
                .as_vec3(),
            near,
            far,
            backward: Vec3::from(backward),
            meets_high_first: backward.y != (options.height_scale < 0.0),
            mirror: u32::from(backward.x) * 3 + u32::from(backward.z) * 12,
            blur: probe.blur(self.reach),
            least_rise: if cast.level_axes() & 0b010 != 0 { f32::from_bits(1) } else { 0.0 },
            probe,
        }
    }

    /// Tests a block's triangles, and says whether the walk may end.
    #[inline(always)]
    fn offer<T: Sample>(
        &self,
        cast: &mut Cast<'_>,
        tile: &Tile<T>,
        block: [u32; 2],
        mut halves: u32,
        visit: &mut Visitor<'_>,
    ) -> bool {
        let mut is_nearest = false;
        while halves != 0 {
            let (half, lane) =
                (halves.trailing_zeros() as usize / 16, halves.trailing_zeros() % 16);
            halves &= halves - 1;
            let cell = child_of(block, lane);
            let corners = self.triangle(cell, half, &tile.corners(cell));
            // Blocks come in the ray's order, except where it runs exactly between two.
            is_nearest |= cast.offer(self.triangle_number(cell, half), corners, visit);
        }
        is_nearest || cast.limit < 0.0
    }
}

#[inline(always)]
fn widen<S: Simd, T: Sample>(simd: S, samples: &[T]) -> f32x8<S> {
    let mut values = [0.0; 8];
    for (value, &sample) in values.iter_mut().zip(&samples[..8]) {
        *value = sample.into();
    }
    f32x8::load_array(simd, values)
}

impl Walker {
    /// A bit for each child that the ray may meet, lowest first along the ray.
    #[inline(always)]
    fn children<S: Simd, T: Sample>(
        &self,
        simd: S,
        ranges: &Ranges<T>,
        level: usize,
        place: [u32; 2],
        limit: f32,
    ) -> u32 {
        let side = self.scale * (4 << (2 * level)) as f32;
        let ((near_origin, near_pace), (far_origin, far_pace)) = (self.near, self.far);
        let (near_side, far_side) = (self.backward, 1.0 - self.backward);
        let x = f32x8::load_array(simd, COLUMNS) + (place[0] as i32 * 4) as f32;
        let enter = (((x + near_side.x) * side.x - near_origin.x) * near_pace.x).max(0.0);
        let leave = (((x + far_side.x) * side.x - far_origin.x) * far_pace.x).min(limit);
        let sides = [&ranges.low, &ranges.high];
        let first = usize::from(self.meets_high_first);
        let mut turns = 0;
        for rows in 0..2 {
            let z = f32x8::load_array(simd, ROWS) + (place[1] as i32 * 4 + rows as i32 * 2) as f32;
            let near_y = widen(simd, &sides[first][rows * 8..]);
            let far_y = widen(simd, &sides[1 - first][rows * 8..]);
            let enter = enter
                .max(((z + near_side.z) * side.z - near_origin.z) * near_pace.z)
                .max((near_y * self.scale.y - near_origin.y) * near_pace.y);
            let leave = leave
                .min(((z + far_side.z) * side.z - far_origin.z) * far_pace.z)
                .min((far_y * self.scale.y - far_origin.y) * far_pace.y);
            let exists = ((far_y - near_y) * [1.0, -1.0][first]).simd_ge(self.least_rise);
            let lanes = (enter.simd_le(leave) & exists).to_bitmask() as u8;
            let way = (self.mirror >> 1 & 3) as usize;
            turns |= u32::from(MIRRORED[way][usize::from(lanes)])
                << ((rows as u32 * 8) ^ (self.mirror & 8));
        }
        turns
    }

    /// A bit for each solid cell's first triangle that the ray's line may cross, and sixteen
    /// places up for its second. An edge from `p` along `e` has the sign of `dot(step × p, e)`.
    #[inline(always)]
    fn triangles<S: Simd, T: Sample>(
        &self,
        simd: S,
        tile: &Tile<T>,
        block: [u32; 2],
        diagonal: Diagonal,
    ) -> u32 {
        let (Probe { origin, step, .. }, scale) = (&self.probe, self.scale);
        let (left, front) = ((block[0] % 4 * 4) as usize, (block[1] % 4 * 4) as usize);
        let lane = front + left / 4;
        let rise = (tile.blocks.high[lane].into() - tile.blocks.low[lane].into()) * scale.y.abs();
        let doubt = 3.0 * self.blur * (scale.x + scale.z + rise) + self.blur * self.blur;
        // The other diagonal is this one in a mirror: it starts a column on and runs back.
        let start = usize::from(diagonal == Diagonal::Anti);
        let run = [scale.x, -scale.x][start];
        let x = f32x8::load_array(simd, COLUMNS) + (block[0] as i32 * 4 + start as i32) as f32;
        let x = x * scale.x - origin.x;
        let half_width =
            0.5001 * (scale.x * step.z.abs() + scale.z * step.x.abs()) + 4.0 * self.blur;
        let mut halves = 0;
        for rows in 0..2 {
            let z = f32x8::load_array(simd, ROWS) + (block[1] as i32 * 4 + rows as i32 * 2) as f32;
            let z = z * scale.z - origin.z;
            let mut heights = [x; 4];
            for (corner, heights) in heights.iter_mut().enumerate() {
                let (row, column) = (front + rows * 2 + corner / 2, left + ((corner % 2) ^ start));
                let four = |row: usize| {
                    let samples = &tile.samples[row][column..][..4];
                    let at = |column: usize| samples[column].into();
                    f32x4::load_array(simd, [at(0), at(1), at(2), at(3)])
                };
                *heights = four(row).combine(four(row + 1));
            }
            let [first, beside, ahead, last] = heights;
            let y = first * scale.y - origin.y;
            let along_x = (z * step.y - y * step.z) * run;
            let along_y = (x * step.z - z * step.x) * scale.y;
            let along_z = (y * step.x - x * step.y) * scale.z;
            // Seen from above, which also rules out the cells beside a ray that lies in their plane.
            let from_middle = (x + 0.5 * run) * step.z - (z + 0.5 * scale.z) * step.x;
            let is_far = from_middle.abs().simd_gt(half_width);
            let (to_beside, to_ahead, to_last) = (beside - first, ahead - first, last - first);
            let beside_edge = along_x + to_beside * along_y;
            let ahead_edge = along_z + to_ahead * along_y;
            let diagonal_edge = along_x + along_z + to_last * along_y;
            // A triangle's three edges add up to the ray's step across its area.
            let flat = step.y * run * scale.z;
            let (tilt_x, tilt_z) = (step.x * scale.z * scale.y, step.z * run * scale.y);
            let ahead_area = -(to_ahead * tilt_z + (last - ahead) * tilt_x - flat);
            let beside_area = to_beside * tilt_x + (last - beside) * tilt_z - flat;
            for (half, (edge, area)) in
                [(ahead_edge, ahead_area), (beside_edge, beside_area)].into_iter().enumerate()
            {
                let (second, third) = (-diagonal_edge, area - edge + diagonal_edge);
                let is_beside = edge.min(second).min(third).simd_lt(-doubt)
                    & edge.max(second).max(third).simd_gt(doubt);
                halves |=
                    u32::from(!(is_beside | is_far).to_bitmask() as u8) << (16 * half + 8 * rows);
            }
        }
        halves & (u32::from(tile.solid[lane]) * 0x1_0001)
    }
}
