//! Makes a cloth from a mesh, and a mesh from a grid.

use super::points::{Point, put};
use super::room::{Room, reserve_up_to};
use super::space::Space;
use super::surface::{Vertex, with_spare};
use super::{Cloth, ClothOptions, Particle};
use crate::Result;
use crate::error::ensure;
use crate::geometry::Transform;
use crate::limits::{MAX_ELEMENTS, check_limit};
use crate::memory::{try_reserve_exact, try_with_capacity};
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
        Self::within(Room::UNLIMITED, mesh, options)
    }

    pub(crate) fn within(room: Room, mesh: &Mesh, options: &ClothOptions) -> Result<Self> {
        options.check()?;
        let firsts = (0..).zip(mesh.try_weld_ids()?).filter(|&(vertex, &first)| vertex == first);
        let [particles, vertices, triangles] =
            [firsts.count(), mesh.positions().len(), mesh.triangles().len()];
        room.admit_particles(particles as u64)?;
        room.admit(Self::estimate_bytes(vertices, triangles))?;
        let mut cloth = Self::empty(*options, mesh.winding(), room);
        cloth.reserve(particles, vertices, triangles)?;
        let mut uvs = mesh.attribute(Attribute::Uv(0)).into_iter().flatten();
        for ((origin, &rest), &first) in (0..).zip(mesh.positions()).zip(mesh.try_weld_ids()?) {
            let particle = match cloth.surface.vertices.get(first as usize) {
                Some(earlier) => earlier.particle,
                None => cloth.add_particle(Particle::at(rest), [rest; 2]),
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
        cloth.check_crowding(MAX_TRIANGLES_ON_EDGE)?;
        cloth.finish_building();
        Ok(cloth)
    }

    pub(super) fn empty(options: ClothOptions, winding: Winding, room: Room) -> Self {
        Self {
            options,
            winding,
            room,
            batch_mark: 0,
            surface: Default::default(),
            particles: Vec::new(),
            current: Vec::new(),
            previous: Vec::new(),
            step_start: Vec::new(),
            air_normals: Vec::new(),
            constraints: Default::default(),
            tethers: Default::default(),
            skin: None,
            moves: Vec::new(),
            drags: Vec::new(),
            space: Space::at(Transform::IDENTITY),
            clock: Default::default(),
            collision: Default::default(),
            scratch: Default::default(),
        }
    }

    /// Makes room for so many more elements.
    pub(super) fn reserve(
        &mut self,
        particles: usize,
        vertices: usize,
        triangles: usize,
    ) -> Result<()> {
        self.surface.reserve(particles, vertices, triangles)?;
        try_reserve_exact(&mut self.particles, with_spare(particles))?;
        try_reserve_exact(&mut self.current, with_spare(particles))?;
        try_reserve_exact(&mut self.previous, with_spare(particles))
    }

    /// Appends a particle, with where it is and where it was a substep ago. It has no mass until it
    /// is repaired.
    pub(super) fn add_particle(&mut self, data: Particle, [now, before]: [Vec3; 2]) -> u32 {
        put(&mut self.current, self.particles.len(), Point { position: now, inverse_mass: 0.0 });
        put(
            &mut self.previous,
            self.particles.len(),
            Point { position: before, inverse_mass: 0.0 },
        );
        self.particles.push(data);
        self.air_normals.clear();
        self.surface.add_particle()
    }

    pub(super) fn check_crowding(&self, limit: usize) -> Result<()> {
        for (triangle, [a, b, c]) in self.surface.live_triangles() {
            let is_crowded = |ends| self.surface.corners_on_edge(ends).nth(limit).is_some();
            ensure!(
                ![[a, b], [b, c], [c, a]].into_iter().any(is_crowded),
                LimitExceeded,
                "triangle {triangle} shares an edge with {limit} others or more"
            );
            ensure!(
                [a, b, c].iter().all(|&at| self.surface.fan_len(at) <= MAX_TRIANGLES_AT_PARTICLE),
                LimitExceeded,
                "triangle {triangle} shares a corner with {MAX_TRIANGLES_AT_PARTICLE} others or more"
            );
        }
        Ok(())
    }

    /// Makes the constraints of everything that was appended.
    pub(super) fn finish_building(&mut self) {
        self.surface.index_stitches(0);
        self.tethers.pins_changed = true;
        self.repair_all();
        self.constraints.trim();
        // With these taken now, neither the first step nor the first read passes a limit.
        let particles = self.current.capacity();
        reserve_up_to(&mut self.step_start, particles);
        reserve_up_to(&mut self.air_normals, particles);
        self.scratch.reserve(particles, self.surface.vertices.capacity());
        if self.options.tethers {
            self.tethers.reserve(particles);
        }
    }
}
