//! The reversed copy that makes a mesh two-sided. It is drawn but not simulated, and follows the
//! front through edits.

use super::surface::{Back, NONE, Surface, Vertex};
use glam::Vec3;
use std::collections::BTreeMap;

/// Two triangles on an edge lie folded onto each other if their normals' dot product is below this.
/// The halves of a bent quad and those of its other diagonal still do.
const FOLDED: f32 = -0.5;

impl Surface {
    /// Takes the back faces of a two-sided mesh out of the simulation.
    ///
    /// A *side* is a set of triangles that run smoothly into each other. A side is the back of an
    /// earlier one that has all its particles and all its border edges, whatever its diagonals.
    pub(super) fn find_back_faces(&mut self) {
        let normal = |triangle: u32| {
            let [a, b, c] = self.rest_from(3 * triangle);
            (b - a).cross(c - a).normalize_or_zero()
        };
        let normals: Vec<Vec3> = (0..self.triangles.len() as u32).map(normal).collect();
        let (mut sides, mut members) = (vec![NONE; normals.len()], Vec::new());
        let mut backs = Vec::new();
        for (seed, _) in self.live_triangles() {
            if sides[seed as usize] == NONE {
                self.flood_side(seed, &normals, &mut sides, &mut members);
                let found = self.backs_of(&members, &normals, &sides);
                // A third copy then follows the front too.
                found.iter().for_each(|back| sides[back.triangle as usize] = NONE - 1);
                backs.extend(found);
            }
        }
        backs.iter().for_each(|back| self.kill_triangle(back.triangle));
        backs.sort_unstable_by_key(|back| back.triangle);
        self.backs = backs;
    }

    /// The corners that run along a corner's edge the other way.
    fn opposite_corners(&self, corner: u32) -> impl Iterator<Item = u32> {
        let [from, to] = self.edge_at(corner);
        self.corners_on_edge([from, to]).filter(move |&other| self.edge_at(other)[0] == to)
    }

    /// Marks the triangles of a side with its seed, and lists them.
    fn flood_side(&self, seed: u32, normals: &[Vec3], sides: &mut [u32], members: &mut Vec<u32>) {
        members.clear();
        members.push(seed);
        sides[seed as usize] = seed;
        let mut next = 0;
        while let Some(&triangle) = members.get(next) {
            next += 1;
            for corner in 3 * triangle..3 * triangle + 3 {
                let agreement =
                    |other: u32| normals[other as usize].dot(normals[triangle as usize]);
                let tip = self.particles_from(corner)[2];
                let onward = self
                    .opposite_corners(corner)
                    .filter(|&other| self.particles_from(other)[2] != tip)
                    .map(|other| other / 3)
                    .filter(|&other| sides[other as usize] == NONE && agreement(other) > FOLDED)
                    .max_by(|&a, &b| agreement(a).total_cmp(&agreement(b)));
                let is_joined = |other: u32| sides[other as usize / 3] == seed;
                if let Some(other) =
                    onward.filter(|_| !self.opposite_corners(corner).any(is_joined))
                {
                    sides[other as usize] = seed;
                    members.push(other);
                }
            }
        }
    }

    /// How the triangles of a side follow an earlier side; nothing if they are not its back.
    fn backs_of(&self, members: &[u32], normals: &[Vec3], sides: &[u32]) -> Vec<Back> {
        let own = members[0];
        let side = |corner: u32| sides[corner as usize / 3];
        let facing = |corner: u32, triangle: u32| {
            normals[corner as usize / 3].dot(normals[triangle as usize])
        };
        let at_seed = self.fan(self.particles_from(3 * own)[0]);
        let behind = at_seed.filter(|&corner| side(corner) < own && facing(corner, own) <= FOLDED);
        let follow = |front: u32, triangle: u32| {
            let particles = self.particles_from(3 * triangle);
            let is_bordered = (3 * triangle..3 * triangle + 3).all(|corner| {
                self.opposite_corners(corner).any(|other| [own, front].contains(&side(other)))
            });
            // Each corner follows the front triangle that shares most with its own.
            let leader = |particle: u32| {
                let shared = |&corner: &u32| {
                    self.particles_from(corner).iter().filter(|at| particles.contains(at)).count()
                };
                self.fan(particle).filter(|&corner| side(corner) == front).max_by_key(shared)
            };
            let [a, b, c] = particles.map(leader);
            is_bordered.then_some(Back { triangle, leaders: [a?, b?, c?] })
        };
        let mut fronts: Vec<u32> = behind.map(side).collect();
        fronts.dedup();
        let all_follow = |front| members.iter().map(|&triangle| follow(front, triangle)).collect();
        fronts.into_iter().find_map(all_follow).unwrap_or_default()
    }

    /// Moves the back faces to the particles that an edit gave their fronts. One whose fronts were
    /// removed or parted goes.
    pub(super) fn update_back_faces(&mut self) {
        let (mut backs, mut copies) = (std::mem::take(&mut self.backs), BTreeMap::new());
        backs.retain(|&Back { triangle, leaders }| {
            let fronts = leaders.map(|corner| self.triangles[corner as usize / 3]);
            let shares_an_edge = |[a, b]: [usize; 2]| {
                fronts[a].particles.iter().filter(|at| fronts[b].particles.contains(at)).count() > 1
            };
            let particles = leaders.map(|corner| self.particles_from(corner)[0]);
            let mut back = self.triangles[triangle as usize];
            let holds = fronts.iter().all(|front| front.is_alive)
                && (particles == back.particles
                    || [[0, 1], [1, 2], [2, 0]]
                        .into_iter()
                        .filter(|&it| shares_an_edge(it))
                        .count()
                        > 1);
            for (vertex, leader) in back.vertices.iter_mut().zip(leaders).filter(|_| holds) {
                let (old, particle) =
                    (self.vertices[*vertex as usize], self.particles_from(leader)[0]);
                let of_front = self.vertex_at(leader);
                if self.vertices[of_front as usize].origin == old.origin {
                    *vertex = of_front;
                } else if old.particle != particle {
                    *vertex = *copies.entry([*vertex, particle]).or_insert_with(|| {
                        self.vertices.push(Vertex { particle, ..old });
                        self.vertices.len() as u32 - 1
                    });
                }
            }
            if holds {
                back.particles = particles;
                self.triangles[triangle as usize] = back;
            }
            holds
        });
        self.backs = backs;
    }

    /// The back face with this triangle's number, if it is one.
    pub(super) fn back_face(&self, triangle: u32) -> Option<&Back> {
        let found = self.backs.binary_search_by_key(&triangle, |back| back.triangle);
        found.ok().map(|index| &self.backs[index])
    }
}
