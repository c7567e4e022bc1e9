//! One section of a cloth's mesh, with vertices of its own.

use super::object::Cloth;
use super::render::{ClothVertex, Shading};
use crate::Result;
use crate::error::ensure;
use crate::memory::{heap_bytes, try_hold};
use crate::mesh::Mesh;

const UNUSED: u32 = u32::MAX;

/// The triangles that a cloth has left of a section, over only the vertices that they use.
#[derive(Default)]
pub(crate) struct ClothSection {
    /// For each of the cloth's vertices, its number here.
    numbers: Vec<u32>,
    /// For each vertex here, the one of the mesh whose other attributes it has.
    pub(crate) origins: Vec<u32>,
    pub(crate) triangles: Vec<[u32; 3]>,
}

impl ClothSection {
    /// Reuses its memory.
    pub(crate) fn gather(&mut self, cloth: &Cloth, mesh: &Mesh, section: usize) -> Result<()> {
        let count = mesh.sections.len();
        ensure!(section < count, "section is {section}, but the mesh has {count}");
        let Self { numbers, origins, triangles } = self;
        numbers.clear();
        origins.clear();
        triangles.clear();
        try_hold(numbers, cloth.vertex_count())?;
        try_hold(origins, cloth.vertex_count())?;
        try_hold(triangles, cloth.triangles().len())?;
        numbers.resize(cloth.vertex_count(), UNUSED);
        for (triangle @ [a, b, c], origin) in cloth.triangles().zip(cloth.triangle_origins()) {
            let count = mesh.triangles.len();
            ensure!(
                (origin as usize) < count,
                "the cloth has triangle {origin} of its mesh, but this mesh has {count}"
            );
            if mesh.sections[section].triangles.contains(&origin) && (a != b || b != c) {
                triangle.iter().for_each(|&vertex| numbers[vertex as usize] = 0);
                triangles.push(triangle);
            }
        }
        for (number, origin) in
            numbers.iter_mut().zip(cloth.vertex_origins()).filter(|it| *it.0 != UNUSED)
        {
            let count = mesh.positions.len();
            ensure!(
                (origin as usize) < count,
                "the cloth has vertex {origin} of its mesh, but this mesh has {count}"
            );
            *number = origins.len() as u32;
            origins.push(origin);
        }
        triangles
            .as_flattened_mut()
            .iter_mut()
            .for_each(|vertex| *vertex = numbers[*vertex as usize]);
        Ok(())
    }

    /// As [`Cloth::shade`], for the section's vertices.
    pub(crate) fn shade(
        &self,
        cloth: &Cloth,
        shading: Shading,
        visit: &mut dyn FnMut(usize, &[ClothVertex]),
    ) {
        cloth.shade(shading, &mut |first, mut vertices| {
            let numbers = &self.numbers[first..][..vertices.len()];
            for run in numbers.chunk_by(|&a, &b| (a == UNUSED) == (b == UNUSED)) {
                let own;
                (own, vertices) = vertices.split_at(run.len());
                if run[0] != UNUSED {
                    visit(run[0] as usize, own);
                }
            }
        });
    }

    pub(crate) fn bytes(&self) -> usize {
        heap_bytes(&self.numbers) + heap_bytes(&self.origins) + heap_bytes(&self.triangles)
    }
}
