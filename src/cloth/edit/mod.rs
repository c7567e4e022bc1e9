//! Edits of a cloth's triangles and stitches.

mod cut;
mod editor;
mod merge;
mod parts;
mod seams;
mod sew;
mod weld;

pub(crate) use editor::Editor;

use super::object::Cloth;
use super::room::Room;
use crate::Result;
use crate::geometry::Blade;
use seams::Borders;

impl Cloth {
    fn editor(&mut self) -> Editor<'_> {
        Editor::new(self, Room::UNLIMITED)
    }

    fn borders(&self) -> Borders<'_> {
        Borders { surface: &self.surface, particles: &self.particles }
    }

    /// Removes every triangle at these particles.
    pub fn remove_particles(&mut self, particles: &[u32]) -> Result<()> {
        self.editor().remove_particles(particles)
    }

    /// Removes the triangles on these edges, each given by its two particles.
    pub fn remove_edges(&mut self, edges: &[[u32; 2]]) -> Result<()> {
        self.editor().remove_edges(edges)
    }

    /// Removes triangles. One that is gone already is skipped.
    pub fn remove_triangles(&mut self, triangles: &[u32]) -> Result<()> {
        self.editor().remove_triangles(triangles)
    }

    /// Cuts along the edges between successive particles. An end that is not on a border stays
    /// whole, so a slit in the middle of the cloth takes two edges at least.
    pub fn split(&mut self, path: &[u32]) -> Result<()> {
        self.editor().split(path)
    }

    /// Cuts along the edges nearest to where a stroke, in the cloth's space, passes through it.
    /// The particles that are split lose their stitches.
    pub fn cut(&mut self, blade: &Blade) -> Result<()> {
        self.editor().cut(blade)
    }

    /// Joins each pair by a stitch that pulls shut at `speed`, in m/s. A pair that is already sewn,
    /// or is one particle twice, is skipped.
    pub fn sew(&mut self, pairs: &[[u32; 2]], speed: f32) -> Result<()> {
        self.editor().sew(pairs, speed)
    }

    /// Takes out every stitch at these particles.
    pub fn unsew(&mut self, particles: &[u32]) -> Result<()> {
        self.editor().unsew(particles)
    }

    /// Makes each pair one particle, at its centre of mass or where its held one is. The held one
    /// or else the lowest lives on. Render vertices stay apart, so UVs are kept; a triangle that
    /// gets two corners on one particle is removed.
    pub fn weld(&mut self, pairs: &[[u32; 2]]) -> Result<()> {
        self.editor().weld(pairs)
    }

    /// The particles along an open border through `stops`, by the shortest way from each to the
    /// next.
    pub fn border_through(&self, stops: &[u32]) -> Result<Vec<u32>> {
        self.borders().border_through(stops)
    }

    /// Pairs the particles of two paths by how far along they lie, first with first and last with
    /// last. Each particle of the path that has fewer gets a partner of its own.
    pub fn pair_paths(&self, first: &[u32], second: &[u32]) -> Result<Vec<[u32; 2]>> {
        self.borders().pair_paths(first, second)
    }

    /// Pairs each particle of an open border with the nearest one across a seam, if that is within
    /// `distance` now. Particles that follow each other on one border are no pair.
    pub fn pair_borders(&self, distance: f32) -> Result<Vec<[u32; 2]>> {
        self.borders().pair_borders(distance)
    }

    /// Makes a cloth of each part that neither triangles nor stitches join to the main one, and
    /// removes it from this. The main part has the most pins, and of those the most mass. The new
    /// cloths keep their motion, pins, paint, skin and colliders, and number their elements anew.
    pub fn detach(&mut self) -> Result<Vec<Self>> {
        let mut editor = self.editor();
        let parts = editor.loose_parts();
        let cloths = editor.copy_parts(&parts)?;
        editor.remove_parts(parts);
        Ok(cloths)
    }

    /// Appends a copy of `other`, as it lies and moves in the world. Its particles, vertices and
    /// triangles are numbered after this cloth's, and the offsets are added to their origins. Its
    /// density and stiffness are kept as paint, and its colliders join this cloth's; all else is
    /// this cloth's. If both have a skin, they must share a skeleton.
    pub fn merge(
        &mut self,
        other: &Self,
        vertex_origin_offset: u32,
        triangle_origin_offset: u32,
    ) -> Result<()> {
        self.editor().merge(other.clone(), [vertex_origin_offset, triangle_origin_offset])
    }
}
