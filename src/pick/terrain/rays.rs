//! Rays, heights and lines of sight on a terrain.

use super::grid::{Grid, with_grid};
use super::{Diagonal, Sample, Terrain};
use crate::Result;
use crate::geometry::Aabb;
use crate::geometry::lanes::with_lanes;
use crate::pick::cast::Cast;
use crate::pick::contact::{Contact, Surface, Visitor, keep_nearest};
use crate::pick::placement::Placement;
use crate::pick::ray::{MAX_WORLD, check_point};
use crate::pick::{Hit, Ray, RayOptions};
use crate::spatial::closest::blend;
use glam::{DVec2, DVec3, Vec2, Vec3};

impl Terrain {
    /// The nearest hit. The front of a terrain faces up.
    #[inline(always)]
    pub fn raycast(&self, ray: &Ray, options: &RayOptions) -> Option<Hit> {
        self.nearest_hit(ray, options)
    }

    /// What a ray straight down at (x, z) hits, with a distance of zero. `None` over a hole and
    /// beyond the border.
    pub fn surface_at(&self, x: f64, z: f64) -> Option<Hit> {
        let above = DVec3::new(x, self.bounds.max.y.into(), z);
        let ray = Ray::checked(above, DVec3::NEG_Y, f64::INFINITY).ok()?;
        let (options, mut best) = (RayOptions::default(), None);
        let mut cast = Cast::new(&ray, None, &options, &self.bounds, f64::INFINITY);
        let column: Aabb = crate::pick::rounded_out(above, above);
        for cell @ [x, z] in self.cells_under(&column).places() {
            for (half, corners) in self.cell_triangles(x, z).into_iter().flatten().enumerate() {
                let triangle = self.triangle_number(cell, half);
                cast.offer(triangle, corners, &mut keep_nearest(&mut best, false));
            }
        }
        let contact = best?;
        let point = above.with_y(blend(contact.corners, contact.weights).y);
        Some(Hit { distance: 0.0, point, ..self.hit(&ray, None, &contact, &options) })
    }

    /// The height of [`Self::surface_at`], within a rounding and several times as fast.
    #[inline]
    pub fn height_at(&self, x: f64, z: f64) -> Option<f64> {
        let place = DVec2::new(x, z) / self.options.cell_size;
        let cell @ [column, row] = [place.x as u32, place.y as u32];
        let is_within = place.min_element() >= 0.0 && column < self.cells[0] && row < self.cells[1];
        let corners = is_within.then(|| with_grid!(&self.grid, grid => grid.cell(cell)));
        // On the rim of the terrain or of a hole, the next cell may be the one.
        let Some(corners) = corners.flatten() else {
            return self.surface_at(x, z).map(|hit| hit.point.y);
        };
        let (mut along, mut rows) =
            (place - DVec2::from(cell.map(f64::from)), corners.map(|row| row.map(f64::from)));
        if self.options.diagonal == Diagonal::Anti {
            (along.x, rows) = (1.0 - along.x, rows.map(|[left, right]| [right, left]));
        }
        let [[first, beside], [ahead, last]] = rows;
        let middle = if along.x > along.y { beside } else { ahead };
        let sample =
            first + (middle - first) * along.max_element() + (last - middle) * along.min_element();
        Some(self.options.height_offset + sample * self.options.height_scale)
    }

    /// Whether the segment between two points crosses no ground. It is first raised by a
    /// millionth of the terrain's size, so a point that lies on the ground does not hide itself.
    pub fn has_line_of_sight(&self, from: DVec3, to: DVec3) -> Result<bool> {
        check_point(from, MAX_WORLD, "from")?;
        check_point(to, MAX_WORLD, "to")?;
        if from == to || self.bounds.is_empty() {
            return Ok(true);
        }
        let size = self.bounds.reach().max_element();
        let mut ray = Ray::new(from, to - from)?;
        ray.origin.y += f64::from(size) * 1e-6;
        let (options, mut found) = (RayOptions::default(), None);
        self.trace(&ray, None, &options, from.distance(to), &mut keep_nearest(&mut found, true));
        Ok(found.is_none())
    }

    fn blend_normals(&self, [x, z]: [u32; 2], steps: &[[u32; 2]; 3], weights: [f32; 3]) -> Vec3 {
        (0..3).map(|at| self.normal_at([x + steps[at][0], z + steps[at][1]]) * weights[at]).sum()
    }

    #[inline]
    pub(super) fn uv_at(&self, place: Vec2) -> Vec2 {
        place / Vec2::new(self.cells[0] as f32, self.cells[1] as f32)
    }

    /// The unit normal at a sample, from the slopes between its neighbours.
    #[inline]
    pub(super) fn normal_at(&self, place: [u32; 2]) -> Vec3 {
        let [along_x, along_z] = with_grid!(&self.grid, grid => self.rises(grid, place));
        let (scale, size) = (self.options.height_scale, self.options.cell_size);
        let normal =
            DVec3::new(-along_x * scale * size.y, size.x * size.y, -along_z * scale * size.x);
        (normal * normal.length_recip()).as_vec3()
    }

    /// How much the samples rise in one cell along X and along Z.
    #[inline(always)]
    fn rises<T: Sample>(&self, grid: &Grid<T>, [x, z]: [u32; 2]) -> [f64; 2] {
        let (left, right) = (x.saturating_sub(1), (x + 1).min(self.cells[0]));
        let (front, back) = (z.saturating_sub(1), (z + 1).min(self.cells[1]));
        let rise = |from, to, cells: u32| {
            f64::from(grid.sample(to) - grid.sample(from)) * if cells == 2 { 0.5 } else { 1.0 }
        };
        [rise([left, z], [right, z], right - left), rise([x, front], [x, back], back - front)]
    }
}

impl Surface for Terrain {
    fn trace(
        &self,
        ray: &Ray,
        placement: Option<&Placement>,
        options: &RayOptions,
        limit: f64,
        visit: &mut Visitor<'_>,
    ) {
        if !self.bounds.is_empty() {
            with_grid!(&self.grid, grid => with_lanes!(simd => {
                let mut cast = Cast::new(ray, placement, options, &self.bounds, limit);
                self.walk(simd, grid, &mut cast, visit)
            }));
        }
    }

    #[inline(always)]
    fn hit(
        &self,
        ray: &Ray,
        placement: Option<&Placement>,
        contact: &Contact,
        options: &RayOptions,
    ) -> Hit {
        let (number, half) = (contact.triangle / 2, contact.triangle as usize % 2);
        let cell @ [x, z] = [number % self.cells[0], number / self.cells[0]];
        let (steps, weights) = (&self.halves()[half], contact.weights.as_vec3().to_array());
        let step = |at: usize| {
            Vec2::new(steps[at][0] as i32 as f32, steps[at][1] as i32 as f32) * weights[at]
        };
        let uv = self.uv_at(Vec2::new(x as f32, z as f32) + (step(0) + step(1) + step(2)));
        let smooth_normal = options.interpolate.then(|| self.blend_normals(cell, steps, weights));
        Hit { cell, uv, ..contact.hit(ray, placement, smooth_normal) }
    }
}
