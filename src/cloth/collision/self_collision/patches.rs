//! Groups the cloth's triangles into compact patches that fill the vector lanes.

use crate::cloth::collision::faces::Faces;
use crate::geometry::wide::LANES;
use crate::geometry::{Aabb, rank};
use glam::Vec3;
use std::mem::replace;

/// How many neighbours a patch knows, and how much of a fan is looked at. Missing one costs only
/// time.
const MAX_NEIGHBOURS: usize = 14;

const UNASSIGNED: u32 = u32::MAX;

/// Up to eight connected triangles. Spare lanes repeat the first, and own nothing.
#[derive(Clone, Copy, Default)]
pub(super) struct Patch {
    pub(super) corners: [[u32; LANES]; 3],
    /// For each edge, the far corner of the triangle across it; on a border, one of its own ends.
    pub(super) tips: [[u32; LANES]; 3],
    /// Its distinct particles, a bit for each that it owns, and each corner's place among them.
    particles: [u32; 3 * LANES],
    particle_count: u8,
    pub(super) own_particles: u32,
    pub(super) places: [[u8; LANES]; 3],
    /// For each edge, a bit for each lane that owns it.
    pub(super) own_edges: [u8; 3],
    /// Those of them that have no other triangle.
    pub(super) borders: [u8; 3],
    /// A bit for each lane in use.
    pub(super) used: u8,
    neighbour_count: u8,
    neighbours: [u32; MAX_NEIGHBOURS],
}

impl Patch {
    #[inline]
    pub(super) fn triangle(&self, lane: usize) -> [u32; 3] {
        [self.corners[0][lane], self.corners[1][lane], self.corners[2][lane]]
    }

    #[inline]
    pub(super) fn edge(&self, side: usize, lane: usize) -> [u32; 2] {
        [self.corners[side][lane], self.corners[(side + 1) % 3][lane]]
    }

    #[inline]
    pub(super) fn particles(&self) -> &[u32] {
        &self.particles[..usize::from(self.particle_count)]
    }

    /// A particle's place among them.
    fn take_in(&mut self, particle: u32) -> u8 {
        let place = self.particles().iter().position(|&it| it == particle).map(|it| it as u8);
        place.unwrap_or_else(|| {
            self.particles[usize::from(self.particle_count)] = particle;
            self.particle_count += 1;
            self.particle_count - 1
        })
    }

    /// The patches that share a particle with this one, itself included.
    #[inline]
    pub(super) fn neighbours(&self) -> &[u32] {
        &self.neighbours[..usize::from(self.neighbour_count)]
    }

    fn meet(&mut self, other: u32) {
        if self.neighbours().len() < MAX_NEIGHBOURS && !self.neighbours().contains(&other) {
            self.neighbours[usize::from(self.neighbour_count)] = other;
            self.neighbour_count += 1;
        }
    }
}

/// The faces of one patch.
struct Group {
    faces: [u32; LANES],
    count: usize,
    center: Vec3,
}

/// Patches in the order that a [`BoxTree`](super::boxes::BoxTree) needs.
pub(super) fn make_patches(faces: &Faces) -> Vec<Patch> {
    let mut homes = vec![UNASSIGNED; faces.list.len()];
    let mut groups = group_faces(faces, &mut homes);
    sort_in_space(&mut groups);
    for (index, group) in groups.iter().enumerate() {
        group.faces[..group.count].iter().for_each(|&face| homes[face as usize] = index as u32);
    }
    let mut reached = vec![UNASSIGNED; faces.rest.len()];
    groups.iter().map(|group| make_patch(faces, group, &homes, &mut reached)).collect()
}

/// The faces around those corners of `face` that do not yet have `mark` in `reached`.
fn new_faces_around(
    faces: &Faces,
    face: u32,
    reached: &mut [u32],
    mark: u32,
) -> impl Iterator<Item = u32> {
    let corners = faces.list[face as usize].corners.into_iter();
    let new = corners.filter(move |&corner| replace(&mut reached[corner as usize], mark) != mark);
    new.flat_map(|corner| faces.fan(corner).iter().take(MAX_NEIGHBOURS).copied())
}

/// Grows each group from a seed, always by the free face nearest to its middle.
fn group_faces(faces: &Faces, homes: &mut [u32]) -> Vec<Group> {
    let center = |corners: [u32; 3]| {
        corners.iter().map(|&corner| faces.rest[corner as usize].position).sum::<Vec3>() / 3.0
    };
    let centers: Vec<Vec3> = faces.list.iter().map(|face| center(face.corners)).collect();
    let (mut groups, mut border) = (Vec::new(), Vec::new());
    // The latest seed on whose border each face lay, and whose group took in each particle.
    let (mut bordered, mut reached) =
        (vec![UNASSIGNED; homes.len()], vec![UNASSIGNED; faces.rest.len()]);
    for seed in 0..homes.len() as u32 {
        if homes[seed as usize] != UNASSIGNED {
            continue;
        }
        let mut group = Group { faces: [seed; LANES], count: 0, center: Vec3::ZERO };
        border.clear();
        border.push(seed);
        while group.count < LANES && !border.is_empty() {
            let distance = |at: usize| centers[border[at] as usize].distance_squared(group.center);
            let nearest = (0..border.len()).min_by_key(|&at| distance(at).to_bits());
            let face = border.swap_remove(nearest.unwrap_or(0));
            homes[face as usize] = groups.len() as u32;
            group.faces[group.count] = face;
            group.count += 1;
            group.center += (centers[face as usize] - group.center) / group.count as f32;
            for other in new_faces_around(faces, face, &mut reached, seed) {
                if homes[other as usize] == UNASSIGNED
                    && replace(&mut bordered[other as usize], seed) != seed
                {
                    border.push(other);
                }
            }
        }
        groups.push(group);
    }
    groups
}

/// Halves along the longest axis, at a multiple of a power of eight.
fn sort_in_space(groups: &mut [Group]) {
    if groups.len() <= LANES {
        return;
    }
    let bounds = groups.iter().fold(Aabb::EMPTY, |bounds, group| bounds.including(group.center));
    let axis = bounds.size().max_position();
    groups.sort_by_cached_key(|it| rank(it.center[axis]));
    let unit = LANES.pow((groups.len() - 1).ilog(LANES));
    let (low, high) = groups.split_at_mut(groups.len().div_ceil(unit) / 2 * unit);
    sort_in_space(low);
    sort_in_space(high);
}

fn make_patch(faces: &Faces, group: &Group, homes: &[u32], reached: &mut [u32]) -> Patch {
    let mut patch = Patch { used: u8::MAX >> (LANES - group.count), ..Patch::default() };
    patch.meet(homes[group.faces[0] as usize]);
    for (lane, &index) in group.faces.iter().enumerate() {
        let face = faces.list[index as usize];
        for side in 0..3 {
            patch.corners[side][lane] = face.corners[side];
            let (place, [from, to]) = (patch.take_in(face.corners[side]), face.edge(side));
            patch.places[side][lane] = place;
            patch.own_particles |= u32::from(face.own_corners >> side & 1) << place;
            let fan = faces.fan(from).iter().take(MAX_NEIGHBOURS).filter(|&&other| other != index);
            let across =
                fan.map(|&other| faces.list[other as usize].corners).find(|it| it.contains(&to));
            patch.borders[side] |= u8::from(across.is_none()) << lane & patch.used;
            patch.tips[side][lane] = across.map_or(from, |[a, b, c]| a ^ b ^ c ^ from ^ to);
            patch.own_edges[side] |= (face.own_edges >> side & 1) << lane & patch.used;
        }
        new_faces_around(faces, index, reached, group.faces[0])
            .for_each(|other| patch.meet(homes[other as usize]));
    }
    patch
}
