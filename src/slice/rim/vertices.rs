//! Makes and numbers the rim's vertices.

use super::{Rim, RimPoint, RimVertex, UNNUMBERED, side_of};
use crate::geometry::Side;
use crate::mesh::Blend;
use crate::slice::classify::crossing;
use crate::slice::subject::Subject;
use crate::spatial::position_key;
use glam::Vec3;
use std::hint::select_unpredictable;

impl Rim<'_> {
    /// The rim's vertex on an edge that crosses the plane, or at a vertex that is given twice.
    pub(super) fn vertex(&mut self, a: u32, b: u32) -> u32 {
        self.vertex_on(a, b, side_of(self.codes[a as usize]) == Side::Front)
    }

    #[inline(always)]
    pub(super) fn vertex_on(&mut self, a: u32, b: u32, is_a_front: bool) -> u32 {
        // Going from back to front always gives the same bits for the same positions.
        let (from, to) =
            (select_unpredictable(is_a_front, b, a), select_unpredictable(is_a_front, a, b));
        self.by_edge.number([from, to, self.group.layer.key()])
    }

    /// Makes the vertices that have a number and nothing else yet.
    pub(super) fn add_vertices(&mut self) {
        let (Subject { mesh, positions, .. }, plane) = (self.subject, *self.plane);
        let (edges, width) = (&self.by_edge.keys()[self.vertices.len()..], mesh.layout.width());
        self.positions.clear();
        self.positions.resize(edges.len(), Vec3::ZERO);
        self.blends.clear();
        self.blends.extend(edges.iter().zip(&mut self.positions).map(|(&[from, to, _], at)| {
            let t;
            (*at, t) = match from == to {
                true => (positions[from as usize], 0.0),
                false => crossing(&plane, positions[from as usize], positions[to as usize]),
            };
            Blend { ends: [from, to], t }
        }));
        let first = self.rows.len();
        self.rows.resize(first + edges.len() * width, 0.0);
        mesh.layout.blend_all(&mesh.rows, &self.blends, &mut self.rows[first..]);
        (0..edges.len()).for_each(|new| self.place_vertex(self.positions[new], self.blends[new]));
    }

    /// Finds or adds the point of the next vertex, whose row is there already.
    #[inline(always)]
    fn place_vertex(&mut self, position: Vec3, Blend { ends: [from, to], t }: Blend) {
        let Subject { mesh, skinner, .. } = self.subject;
        let (mut place, mut is_new) = self.by_position.insert(position_key(position));
        if let Some((skinner, [by_guess, by_all])) = skinner.as_ref().zip(self.in_pose.as_mut()) {
            let [start, end] = [from, to].map(|vertex| mesh.positions[vertex as usize]);
            let guess = start + (end - start) * t;
            let row =
                &self.rows[self.vertices.len() * mesh.layout.width()..][..mesh.layout.width()];
            let joint = skinner.heaviest_joint(row);
            (place, is_new) = by_all.insert([place, by_guess.insert(position_key(guess)).0, joint]);
            // Edges with other weights may round to one place, which the cap has only once.
            if is_new {
                let bound = if from == to { guess } else { skinner.unpose(row, position, guess) };
                self.bind_positions.push(bound);
            }
        }
        let (mut point, layer) = (place, self.group.layer);
        if let Some(by_layer) = &mut self.by_layer {
            (point, is_new) = by_layer.insert([place, layer.key(), 0]);
        }
        if is_new {
            let vertex = self.vertices.len() as u32;
            self.points.push(RimPoint { position, vertex, place, layer });
        }
        // Both halves use a vertex on an edge. One of the mesh's own is numbered on need.
        let (vertex, mut numbers) = (self.vertices.len() as u32, [UNNUMBERED; 2]);
        if from != to {
            for (side, used) in self.used.iter_mut().enumerate() {
                numbers[side] = self.first_numbers[side] + used.len() as u32;
                used.push(vertex);
            }
        }
        self.vertices.push(RimVertex { point, uses: 0, numbers });
    }

    /// A rim vertex's number in one half.
    pub(super) fn number(&mut self, vertex: u32, side: Side) -> u32 {
        let (number, used) = (
            &mut self.vertices[vertex as usize].numbers[side as usize],
            &mut self.used[side as usize],
        );
        if *number == UNNUMBERED {
            *number = self.first_numbers[side as usize] + used.len() as u32;
            used.push(vertex);
        }
        *number
    }
}
