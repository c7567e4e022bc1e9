//! Makes a cloth from a mesh, and a mesh from a grid.

use super::object::{Change, Cloth};
use super::options::ClothOptions;
use super::particles::{Particle, Places};
use super::room::{Room, estimate_bytes};
use super::surface::{Surface, Vertex};
use crate::Result;
use crate::error::ensure;
use crate::limits::{MAX_ELEMENTS, check_limit};
use crate::memory::try_with_capacity;
use crate::mesh::{Attribute, Mesh, MeshBuilder, Winding};
use glam::{Vec2, Vec3};

/// Work on an edge grows with the square of its triangles.
const MAX_TRIANGLES_ON_EDGE: usize = 64;
/// So does the work of an edit at a particle.
pub(super) const MAX_TRIANGLES_AT_PARTICLE: usize = 1024;

/// A parallelogram of `columns` by `rows` vertices, row after row from `origin`. A row spans
/// `across` and a column `down`; U and V run from 0 to 1 along them. It faces `down × across`.
pub fn grid(origin: Vec3, across: Vec3, down: Vec3, columns: u32, rows: u32) -> Result<Mesh> {
    ensure!(
        columns >= 2 && rows >= 2,
        "the grid has {columns} by {rows} vertices; it needs 2 by 2"
    );
    let count = u64::from(columns) * u64::from(rows);
    check_limit(count, "vertices", MAX_ELEMENTS / 2, "2^27")?;
    let count = count as usize;
    let mut uvs = try_with_capacity(2 * count)?;
    let (mut positions, mut triangles) = (try_with_capacity(count)?, try_with_capacity(2 * count)?);
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let (u, v) = (column as f32 / (columns - 1) as f32, row as f32 / (rows - 1) as f32);
        positions.push(origin + across * u + down * v);
        uvs.extend([u, v]);
        if row + 1 < rows && column + 1 < columns {
            let [a, b, c, d] =
                [0, 1, columns, columns + 1].map(|step| row * columns + column + step);
            // Diagonals alternate, so that the cloth folds alike to both sides.
            let is_even = (row + column) % 2 == 0;
            triangles.extend(if is_even { [[a, c, d], [a, d, b]] } else { [[a, c, b], [b, c, d]] });
        }
    }
    MeshBuilder::new(positions, triangles).attribute(Attribute::Uv(0), 2, uvs).build()
}

impl Cloth {
    /// Makes a cloth whose rest shape is `mesh`. Vertices at one position share a particle;
    /// particles are numbered in the order of their first vertices.
    pub fn new(mesh: &Mesh, options: &ClothOptions) -> Result<Self> {
        Self::within(&Room::UNLIMITED, mesh, mesh.winding(), options)
    }

    /// The host reads the triangles back in `winding`.
    pub(crate) fn within(
        room: &Room,
        mesh: &Mesh,
        winding: Winding,
        options: &ClothOptions,
    ) -> Result<Self> {
        options.check()?;
        let firsts = (0..).zip(mesh.try_weld_ids()?).filter(|&(vertex, &first)| vertex == first);
        let [particles, vertices, triangles] =
            [firsts.count(), mesh.positions().len(), mesh.triangles().len()];
        room.admit_particles(particles as u64)?;
        room.admit(estimate_bytes(vertices, triangles))?;
        let mut cloth = Self::empty(*options, winding);
        cloth.options.settings.level = 0;
        cloth.reserve([particles, vertices, triangles])?;
        let mut uvs = mesh.attribute(Attribute::Uv(0)).into_iter().flatten();
        for ((origin, &rest), &first) in (0..).zip(mesh.positions()).zip(mesh.try_weld_ids()?) {
            let particle = match cloth.surface.vertices.get(first as usize) {
                Some(earlier) => earlier.particle,
                None => cloth.add_particle(Particle::at(rest), Places::default()),
            };
            let uv =
                uvs.next().map_or(Vec2::ZERO, |uv| Vec2::new(uv[0], *uv.get(1).unwrap_or(&0.0)));
            cloth.surface.vertices.push(Vertex { particle, origin, rest, uv });
        }
        for (origin, &vertices) in (0..).zip(mesh.triangles()) {
            cloth.surface.add_triangle(vertices, origin, true);
        }
        ensure!(
            cloth.surface.live_triangles().next().is_some(),
            "the mesh has no triangle with three distinct corners"
        );
        cloth.surface.check_crowding(MAX_TRIANGLES_ON_EDGE)?;
        cloth.surface.find_back_faces();
        cloth.particles.rest_at(|_, data| data.start, options.units_per_meter);
        cloth.changed(Change::Everything);
        Ok(cloth)
    }
}

impl Surface {
    pub(super) fn check_crowding(&self, limit: usize) -> Result<()> {
        for (triangle, [a, b, c]) in self.live_triangles() {
            let is_crowded = |ends| self.corners_on_edge(ends).nth(limit).is_some();
            ensure!(
                ![[a, b], [b, c], [c, a]].into_iter().any(is_crowded),
                LimitExceeded,
                "triangle {triangle} shares an edge with {limit} others or more"
            );
            ensure!(
                [a, b, c].iter().all(|&at| self.fan_len(at) <= MAX_TRIANGLES_AT_PARTICLE),
                LimitExceeded,
                "triangle {triangle} shares a corner with {MAX_TRIANGLES_AT_PARTICLE} others or more"
            );
        }
        Ok(())
    }
}
