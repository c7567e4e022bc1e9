//! A terrain's cells as triangles, and those that lie in a region.

use super::grid::with_grid;
use super::{Diagonal, Spans, Terrain};
use crate::geometry::Aabb;
use glam::{DVec3, Vec3};

impl Terrain {
    /// The corners of a cell's two triangles, as steps along X and Z from its first sample.
    #[inline(always)]
    pub(super) fn halves(&self) -> &'static [[[u32; 2]; 3]; 2] {
        match self.options.diagonal {
            Diagonal::Main => &[[[0, 0], [0, 1], [1, 1]], [[0, 0], [1, 1], [1, 0]]],
            Diagonal::Anti => &[[[1, 0], [0, 1], [1, 1]], [[1, 0], [0, 0], [0, 1]]],
        }
    }

    #[inline(always)]
    pub(super) fn triangle_number(&self, [x, z]: [u32; 2], half: usize) -> u32 {
        2 * (z * self.cells[0] + x) + half as u32
    }

    /// One triangle of a cell, whose samples are given by row and column.
    #[inline(always)]
    pub(super) fn triangle(
        &self,
        [x, z]: [u32; 2],
        half: usize,
        samples: &[[f32; 2]; 2],
    ) -> [DVec3; 3] {
        let corner = |[right, up]: [u32; 2]| {
            self.position([x + right, z + up], samples[up as usize & 1][right as usize & 1])
        };
        let [a, b, c] = self.halves()[half];
        [corner(a), corner(b), corner(c)]
    }

    /// A cell's two triangles, or `None` for a hole.
    pub(crate) fn cell_triangles(&self, x: u32, z: u32) -> Option<[[DVec3; 3]; 2]> {
        let samples = with_grid!(&self.grid, grid => grid.cell([x, z]))?;
        Some([0, 1].map(|half| self.triangle([x, z], half, &samples)))
    }

    /// The cells that lie over or under a box.
    pub(crate) fn cells_under(&self, region: &Aabb) -> Spans {
        let span = |low: f32, high: f32, size: f64, cells: u32| {
            let (low, high) = (f64::from(low) / size - 1e-6, f64::from(high) / size + 1e-6);
            (low as u32).min(cells)..((high + 1.0) as u32).min(cells)
        };
        let (Aabb { min, max }, size) = (region, self.options.cell_size);
        let [x, z] = self.cells;
        Spans { x: span(min.x, max.x, size.x, x), z: span(min.z, max.z, size.y, z) }
    }

    /// Whether `accepts` holds for a triangle, among those in boxes that `enters` lets in.
    pub(crate) fn any_triangle(
        &self,
        enters: &dyn Fn(&Aabb) -> bool,
        accepts: &mut dyn FnMut(u32, [DVec3; 3]) -> bool,
    ) -> bool {
        let enters = |cells: &Spans, low, high| enters(&self.bounds_of(cells, low, high));
        let mut accepts = |cell @ [x, z]: [u32; 2]| {
            let mut halves = self.cell_triangles(x, z).into_iter().flatten().enumerate();
            halves.any(|(half, corners)| accepts(self.triangle_number(cell, half), corners))
        };
        with_grid!(&self.grid, grid => grid.any_cell(&enters, &mut accepts))
    }

    /// Whether `accepts` holds for a triangle whose box overlaps `region`.
    pub(crate) fn any_in_box(
        &self,
        region: &Aabb,
        mut accepts: impl FnMut([Vec3; 3]) -> bool,
    ) -> bool {
        let mut accepts = move |_, corners: [DVec3; 3]| {
            let corners = corners.map(|corner| corner.as_vec3());
            Aabb::of_triangle(corners).overlaps(region) && accepts(corners)
        };
        let cells = self.cells_under(region);
        if cells.area() > 64 {
            return self.any_triangle(&|bounds| bounds.overlaps(region), &mut accepts);
        }
        let mut triangles = cells.places().flat_map(|[x, z]| self.cell_triangles(x, z)).flatten();
        triangles.any(|corners| accepts(0, corners))
    }
}
