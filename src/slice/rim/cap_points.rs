//! Adds the points at which an outline crosses itself. Only the cap uses them.

use super::{Rim, RimPoint, RimVertex, UNNUMBERED};
use crate::geometry::Side;
use crate::mesh::Blend;
use crate::spatial::{KeyTable, position_key};
use glam::Vec3;

impl Rim<'_> {
    /// Adds a point and a vertex for each blend of two points. `lids` are triangles of points.
    #[cold]
    pub(in crate::slice) fn add_cap_points(&mut self, blends: &[Blend], lids: &[[u32; 3]]) {
        let (layout, first) = (&self.subject.mesh.layout, self.points.len() as u32);
        let (mut by_position, mut places) = (KeyTable::new(blends.len()), Vec::new());
        let mut row = vec![0.0; layout.width()];
        for &Blend { ends, t } in blends {
            let [from, to] = ends.map(|end| self.points[end as usize]);
            let between = |a: Vec3, b: Vec3| a.as_dvec3().lerp(b.as_dvec3(), t.into()).as_vec3();
            let position = between(from.position, to.position);
            layout.blend(self.row(from.vertex), self.row(to.vertex), t, &mut row);
            self.rows.extend_from_slice(&row);

            let (point, vertex) = (self.points.len() as u32, self.vertices.len() as u32);
            let mut place = point;
            if let Some(skinner) = &self.subject.skinner {
                let [start, end] = [from, to].map(|it| self.bind_positions[it.place as usize]);
                self.bind_positions.resize(place as usize, Vec3::ZERO);
                self.bind_positions.push(skinner.unpose(&row, position, between(start, end)));
            } else {
                // The pieces' weld goes by places, so one position must not have two.
                let (number, is_new) = by_position.insert(position_key(position));
                let known = self.by_position.get(position_key(position));
                places.extend(is_new.then_some(known.unwrap_or(point)));
                place = places[number as usize];
            }
            self.points.push(RimPoint { position, vertex, place, layer: from.layer });
            self.vertices.push(RimVertex { point, uses: 0, numbers: [UNNUMBERED; 2] });
        }
        // Lids have no vertices of their own, and take the rim's.
        for &point in lids.as_flattened().iter().filter(|&&point| point >= first) {
            for side in [Side::Front, Side::Back] {
                self.number(self.points[point as usize].vertex, side);
            }
        }
    }
}
