//! Makes several particles one.

use super::build::MAX_TRIANGLES_AT_PARTICLE;
use super::{Cloth, Paint};
use crate::Result;
use crate::error::ensure;
use crate::memory::try_collect;
use crate::spatial::DisjointSets;
use glam::DVec3;

impl Cloth {
    /// Makes each pair one particle, at its centre of mass or where its held one is. The held one
    /// or else the lowest lives on. Render vertices stay apart, so UVs are kept; a triangle that
    /// gets two corners on one particle is removed.
    pub fn weld(&mut self, pairs: &[[u32; 2]]) -> Result<()> {
        self.check_living(pairs.as_flattened(), "pairs")?;
        let numbers = || try_collect(self.particles.len(), 0..self.particles.len() as u32);
        let (mut sets, mut heirs) = (DisjointSets::from_parents(numbers()?), numbers()?);
        pairs.iter().for_each(|&[a, b]| sets.join(a, b));
        let joined = pairs.iter().filter(|[a, b]| a != b).flatten();
        let mut members: Vec<_> =
            joined.map(|&at| (sets.root(at), !self.is_held(at), at)).collect();
        members.sort_unstable();
        members.dedup();
        let groups = members.chunk_by(|a, b| a.0 == b.0);
        let groups: Vec<Vec<u32>> = groups.map(|it| it.iter().map(|it| it.2).collect()).collect();
        for group in &groups {
            let count: usize = group.iter().map(|&at| self.surface.fan_len(at)).sum();
            ensure!(
                count <= MAX_TRIANGLES_AT_PARTICLE,
                LimitExceeded,
                "the weld would put {count} triangles on particle {}; the limit is {MAX_TRIANGLES_AT_PARTICLE}",
                group[0]
            );
        }

        for group in &groups {
            self.gather(group);
            group.iter().for_each(|&particle| heirs[particle as usize] = group[0]);
        }
        let heir = |particle: u32| heirs[particle as usize];
        self.surface.vertices.iter_mut().for_each(|vertex| vertex.particle = heir(vertex.particle));
        let mut touched = groups.concat();
        let absorbed = groups.iter().flat_map(|group| &group[1..]);
        let corners: Vec<u32> = absorbed.flat_map(|&at| self.surface.fan(at)).collect();
        for corner in corners {
            let [a, b, c] = self.surface.particles_from(corner).map(heir);
            if a == b || b == c || c == a {
                self.kill_triangle(corner / 3, &mut touched);
            } else {
                self.surface.move_corner(corner, self.surface.vertex_at(corner));
            }
        }
        if touched.iter().any(|&particle| self.surface.stitches_at(particle).next().is_some()) {
            let stitches = &mut self.surface.stitches;
            for stitch in stitches.iter_mut() {
                stitch.ends = stitch.ends.map(heir);
                stitch.ends.sort_unstable();
            }
            stitches.sort_by_key(|stitch| stitch.ends);
            stitches.dedup_by_key(|stitch| stitch.ends);
            self.rebuild_stitches();
        }
        self.finish_edit(touched);
        Ok(())
    }

    /// Gives the group's first particle the mass, the place and the momentum of them all.
    fn gather(&mut self, group: &[u32]) {
        let (mut mass, mut unpainted, mut places) = (0.0, 0.0, [DVec3::ZERO; 3]);
        for at in group.iter().map(|&particle| particle as usize) {
            let data = &self.particles[at];
            let own = f64::from(data.mass).max(1e-60);
            mass += own;
            unpainted += own / f64::from(data.painted(Paint::Mass));
            let own_places = [self.current[at].position, self.previous[at].position, data.start];
            places
                .iter_mut()
                .zip(own_places)
                .for_each(|(sum, place)| *sum += place.as_dvec3() * own);
        }
        let first = group[0] as usize;
        self.particles[first].paints[Paint::Mass as usize] = (mass / unpainted) as f32;
        if !self.is_held(group[0]) {
            [
                self.current[first].position,
                self.previous[first].position,
                self.particles[first].start,
            ] = places.map(|sum| (sum / mass).as_vec3());
        }
    }
}
