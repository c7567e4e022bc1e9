//! The reversed copy that makes a mesh two-sided. It is drawn but not simulated, and follows the
//! front through edits.

use super::surface::{Back, NONE, Surface, Vertex, next_corner, previous_corner};
use glam::Vec3;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// Two triangles on an edge lie folded onto each other if their normals' dot product is below this.
/// The halves of a bent quad and those of its other diagonal still do.
const FOLDED: f32 = -0.5;

impl Surface {
    /// Takes the back faces of a two-sided mesh out of the simulation.
    ///
    /// A *side* is a set of triangles that run smoothly into each other. It is the back of a
    /// larger or earlier one that has all its particles and all its border edges, and no finer
    /// triangles between them, whatever its diagonals.
    pub(super) fn find_back_faces(&mut self) {
        let normal = |triangle: u32| {
            let [a, b, c] = self.rest_from(3 * triangle);
            (b - a).cross(c - a).normalize_or_zero()
        };
        let normals: Vec<Vec3> = (0..self.triangles.len() as u32).map(normal).collect();
        // Each triangle's side, by its seed; and the sides' triangles, one side after the other.
        let (mut sides, mut members) = (vec![NONE; normals.len()], Vec::new());
        let mut spans = Vec::new();
        for (seed, _) in self.live_triangles() {
            if sides[seed as usize] == NONE {
                let first = members.len();
                self.flood_side(seed, &normals, &mut sides, &mut members);
                spans.push(first..members.len());
            }
        }
        spans.sort_by_cached_key(|span| Reverse(span.len()));
        let (mut is_front, mut backs) = (vec![false; normals.len()], Vec::new());
        for side in spans.into_iter().map(|span| &members[span]) {
            let found = self.backs_of(side, &normals, &sides, &is_front);
            is_front[side[0] as usize] = found.is_empty();
            backs.extend(found);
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

    /// Marks the triangles of a side with its seed, and appends them to `members`.
    fn flood_side(&self, seed: u32, normals: &[Vec3], sides: &mut [u32], members: &mut Vec<u32>) {
        let mut next = members.len();
        members.push(seed);
        sides[seed as usize] = seed;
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

    /// How the triangles of a side follow a front; nothing if they are the back of none.
    fn backs_of(
        &self,
        members: &[u32],
        normals: &[Vec3],
        sides: &[u32],
        is_front: &[bool],
    ) -> Vec<Back> {
        let own = members[0];
        let side = |corner: u32| sides[corner as usize / 3];
        // A sliver faces no way.
        let probe = *members.iter().find(|&&at| normals[at as usize] != Vec3::ZERO).unwrap_or(&own);
        let behind = self.fan(self.particles_from(3 * probe)[0]).filter(|&corner| {
            is_front[side(corner) as usize]
                && normals[corner as usize / 3].dot(normals[probe as usize]) <= FOLDED
        });
        let follow = |front: u32, triangle: u32| {
            let corners = [0, 1, 2].map(|at| 3 * triangle + at);
            let on = |side_of: u32, corner| {
                self.opposite_corners(corner).find(|&other| side(other) == side_of)
            };
            let is_bordered = corners.iter().all(|&at| on(own, at).or(on(front, at)).is_some());
            // The front triangle that runs against one of a corner's edges lies behind it.
            let leader = |corner: u32| {
                let mut fan = self.fan(self.particles_from(corner)[0]);
                (on(front, corner).map(next_corner))
                    .or_else(|| on(front, previous_corner(corner)))
                    .or_else(|| fan.find(|&other| side(other) == front))
            };
            let [a, b, c] = corners.map(leader);
            is_bordered.then_some(Back { triangle, leaders: [a?, b?, c?] })
        };
        // The flat side of a pillow has only the rim's particles, and so has none of the dome's
        // triangles.
        let covers = |front: &u32| {
            let particles = members.iter().flat_map(|&at| self.particles_from(3 * at));
            let particles = BTreeSet::from_iter(particles);
            let firsts = particles.iter().flat_map(|&at| self.fan(at)).filter(|at| at % 3 == 0);
            let is_within = |at| self.particles_from(at).iter().all(|it| particles.contains(it));
            firsts.filter(|&at| side(at) == *front && is_within(at)).count() >= members.len()
        };
        let all_follow = |front| {
            let backs: Option<_> = members.iter().map(|&at| follow(front, at)).collect();
            backs.filter(|_| covers(&front))
        };
        BTreeSet::from_iter(behind.map(side)).into_iter().find_map(all_follow).unwrap_or_default()
    }

    /// Flips each diagonal of the back that crosses one of the front. Then each back face has one
    /// front, which it can follow wherever an edit takes that.
    pub(super) fn align_back_faces(&mut self) {
        let mut diagonals = BTreeMap::new();
        for index in 0..self.backs.len() {
            for at in 0..3 {
                let leaders = self.backs[index].leaders;
                let [from, to] = [leaders[at], leaders[(at + 1) % 3]];
                if from / 3 == to / 3 {
                    continue;
                }
                match diagonals.remove(&[to, from]) {
                    Some(other) => self.flip_back_faces([(index, at), other]),
                    None => _ = diagonals.insert([from, to], (index, at)),
                }
            }
        }
    }

    /// Takes two back faces, each with the corner where their common edge starts. Does nothing
    /// unless they cover the two fronts that lead those corners.
    fn flip_back_faces(&mut self, halves: [(usize, usize); 2]) {
        let [first, second] = halves.map(|(index, at)| {
            let Back { triangle, leaders } = self.backs[index];
            let corner = 3 * triangle + at as u32;
            (leaders[at], self.vertex_at(corner), self.vertex_at(previous_corner(corner)))
        });
        let flipped =
            [[first, second], [second, first]].map(|[(tip, start, apex), (.., other)]| {
                ([tip, previous_corner(tip), next_corner(tip)], [start, other, apex])
            });
        // An edit may have moved the fronts to other particles, but not in the rest shape.
        let rest = |vertex: u32| self.vertices[vertex as usize].rest;
        if flipped.iter().all(|(to, own)| to.map(|at| self.rest_at(at)) == own.map(rest)) {
            for ((index, _), (leaders, vertices)) in halves.into_iter().zip(flipped) {
                self.backs[index].leaders = leaders;
                let back = &mut self.triangles[self.backs[index].triangle as usize];
                back.vertices = vertices;
                back.particles = vertices.map(|vertex| self.vertices[vertex as usize].particle);
            }
        }
    }

    /// Moves the back faces to the particles that an edit gave their fronts. One whose fronts were
    /// removed or parted goes.
    pub(super) fn update_back_faces(&mut self) {
        self.align_back_faces();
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
