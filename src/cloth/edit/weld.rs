//! Makes several particles one.

use super::editor::Editor;
use crate::Result;
use crate::cloth::build::MAX_TRIANGLES_AT_PARTICLE;
use crate::cloth::particles::{Paint, Places};
use crate::error::ensure;
use crate::memory::try_collect;
use crate::spatial::DisjointSets;
use glam::DVec3;

impl Editor<'_> {
    pub(crate) fn weld(&mut self, pairs: &[[u32; 2]]) -> Result<()> {
        self.cloth.surface.check_living(pairs.as_flattened(), "pairs")?;
        let numbers =
            || try_collect(self.cloth.particles.len(), 0..self.cloth.particles.len() as u32);
        let (mut sets, mut heirs) = (DisjointSets::from_parents(numbers()?), numbers()?);
        pairs.iter().for_each(|&[a, b]| sets.join(a, b));
        let joined = pairs.iter().filter(|[a, b]| a != b).flatten();
        let mut members: Vec<_> = joined
            .map(|&at| (sets.root(at), !self.cloth.particles.data[at as usize].is_held, at))
            .collect();
        members.sort_unstable();
        members.dedup();
        let groups = members.chunk_by(|a, b| a.0 == b.0);
        let groups: Vec<Vec<u32>> = groups.map(|it| it.iter().map(|it| it.2).collect()).collect();
        for group in &groups {
            let count: usize = group.iter().map(|&at| self.cloth.surface.fan_len(at)).sum();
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
        self.cloth
            .surface
            .vertices
            .iter_mut()
            .for_each(|vertex| vertex.particle = heir(vertex.particle));
        let mut touched = groups.concat();
        let absorbed = groups.iter().flat_map(|group| &group[1..]);
        let corners: Vec<u32> = absorbed.flat_map(|&at| self.cloth.surface.fan(at)).collect();
        for corner in corners {
            let [a, b, c] = self.cloth.surface.particles_from(corner).map(heir);
            if a == b || b == c || c == a {
                self.kill_triangle(corner / 3, &mut touched);
            } else {
                self.cloth.surface.move_corner(corner, self.cloth.surface.vertex_at(corner));
            }
        }
        if touched.iter().any(|&particle| self.cloth.surface.stitches_at(particle).next().is_some())
        {
            let stitches = &mut self.cloth.surface.stitches;
            for stitch in stitches.iter_mut() {
                stitch.ends = stitch.ends.map(heir);
                stitch.ends.sort_unstable();
            }
            stitches.sort_by_cached_key(|stitch| stitch.ends);
            stitches.dedup_by_key(|stitch| stitch.ends);
            self.rebuild_stitches();
        }
        self.finish_edit(touched);
        Ok(())
    }

    /// Gives the group's first particle the mass, the place and the momentum of them all.
    fn gather(&mut self, group: &[u32]) {
        let (mut mass, mut unpainted, mut places) = (0.0, 0.0, [DVec3::ZERO; 4]);
        for at in group.iter().map(|&particle| particle as usize) {
            let data = &self.cloth.particles.data[at];
            let own = f64::from(data.mass).max(1e-60);
            mass += own;
            unpainted += own / f64::from(data.painted(Paint::Mass));
            let Places { current, previous, shown } = self.cloth.particles.places(at);
            let own_places = [current, previous, shown, data.start];
            places
                .iter_mut()
                .zip(own_places)
                .for_each(|(sum, place)| *sum += place.as_dvec3() * own);
        }
        let first = group[0] as usize;
        self.cloth.particles.data[first].paints[Paint::Mass as usize] = (mass / unpainted) as f32;
        if !self.cloth.particles.data[first].is_held {
            let [current, previous, shown, start] = places.map(|sum| (sum / mass).as_vec3());
            self.cloth.particles.set_places(first, Places { current, previous, shown });
            self.cloth.particles.data[first].start = start;
        }
    }
}
