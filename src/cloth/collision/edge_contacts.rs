//! Keeps the cloth between its particles outside rigid colliders, so that no corner pokes through.
//!
//! An animated mesh meets particles alone. Its fingers then slip through the weave, where edges
//! would hook on them.

use super::budget::{Budget, cost};
use super::contact_cache::{ContactCache, SETTLING};
use super::edge_search::{EdgeSearch, Elements};
use super::faces::Faces;
use super::mesh_query::Nearby;
use super::response::{Pushes, Response, blend, displace};
use super::solid_contacts::{Substep, around};
use crate::Result;
use crate::cloth::points::{Point, load_block};
use crate::geometry::lanes::with_lanes;
use crate::geometry::wide::{LANES, Wide, bits, each, lanes_of, least, most, row};
use crate::memory::heap_bytes;
use crate::record::{Reader, Writer, record, require};
use fearless_simd::{f32x8, prelude::*};
use glam::Vec3;

/// How many thicknesses edges and faces keep from colliders. It is less than particles keep, so
/// that on a gentle curve they need no contacts.
const CLEARANCE: f32 = 0.5;
/// The most substeps between two searches of moving cloth.
const MAX_LIFETIME: f32 = 10.0;
/// They are fewer if a particle would pass a collider by more edges than this meanwhile.
const TRUST: f32 = 1.5;
/// The contacts that there is room for, for each particle.
const ROOM: usize = 4;

/// A particle's marks. Its edges and faces are to be searched; they may touch a solid; it is inside
/// a collider; a contact at it took a blow, which may have stretched the cloth far from any particle.
const DUE: u32 = 1;
const NEAR_SOLID: u32 = 2;
const EMBEDDED: u32 = 4;
const STRUCK: u32 = 8;

/// A contact at a point of an edge or a face. An edge repeats a particle, with no weight.
#[derive(Clone, Copy, Default)]
struct Contact {
    particles: [u32; 3],
    weights: [f32; 3],
    normal: Vec3,
    /// Where the point was when it was found. It rides the surface.
    anchor: Vec3,
    /// How far the anchor is from being pushed.
    gap: f32,
    motion: Vec3,
    friction: f32,
    /// Its latest push.
    load: f32,
    /// Where it stuck, seen from the anchor.
    grip: Vec3,
}
record!(Contact: particles, weights, normal, anchor, gap, motion, friction, load, grip);

impl Contact {
    #[inline]
    fn offset(&self, points: &[Point]) -> Vec3 {
        blend(points, self.particles, self.weights, self.anchor)
    }

    #[inline]
    fn overlap(&self, offset: Vec3) -> f32 {
        -(self.normal.dot(offset) + self.gap)
    }
}

/// Where a particle was when its edges and faces were last searched, and its marks.
#[derive(Clone, Copy, Default)]
struct Corner {
    anchor: Vec3,
    marks: u32,
}
record!(Corner: anchor, marks);

#[derive(Clone, Default)]
pub(super) struct EdgeContacts {
    contacts: Vec<Contact>,
    corners: Vec<Corner>,
    /// The substep of this step in which it searches again.
    expiry: f32,
    nearby: Nearby,
}

impl EdgeContacts {
    /// Drops the contacts of edges and faces that are gone, and makes room for all that there may be.
    pub(super) fn fit(&mut self, faces: &Faces) {
        self.contacts.retain(|contact| {
            let holds = |&face: &u32| {
                contact.particles.iter().all(|at| faces.list[face as usize].corners.contains(at))
            };
            faces.fan(contact.particles[0]).iter().any(holds)
        });
        self.corners.resize(faces.rest.len(), Corner { anchor: Vec3::ZERO, marks: DUE });
        self.contacts.reserve_exact((ROOM * faces.rest.len()).saturating_sub(self.contacts.len()));
    }

    /// Visits the nearest particle of each contact that bears a load, with its normal.
    pub(super) fn visit_contacts(&self, visit: &mut dyn FnMut(u32, Vec3)) {
        for contact in self.contacts.iter().filter(|contact| contact.load > 0.0) {
            visit(contact.particles[Vec3::from(contact.weights).max_position()], contact.normal);
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.corners.is_empty()
    }

    pub(super) fn forget(&mut self) {
        self.contacts.clear();
        self.corners.iter_mut().for_each(|corner| corner.marks = DUE);
    }

    /// Every particle and collider has moved so.
    pub(super) fn shift(&mut self, by: Vec3) {
        self.contacts.iter_mut().for_each(|contact| contact.anchor += by);
        self.corners.iter_mut().for_each(|corner| corner.anchor += by);
    }

    pub(super) fn begin_step(&mut self) {
        self.expiry = 0.0;
    }

    /// Moves the planes on by a substep.
    pub(super) fn advance(&mut self) {
        self.contacts.iter_mut().for_each(|contact| contact.anchor += contact.motion);
    }

    pub(super) fn solve(
        &mut self,
        response: &Response,
        (current, previous): (&mut [Point], &[Point]),
        pushes: &mut Pushes,
        budget: &mut Budget,
    ) {
        for contact in &mut self.contacts {
            let offset = contact.offset(current);
            if contact.overlap(offset) <= 0.0 || !budget.take(cost::CONTACT) {
                (contact.grip, contact.load) = (offset, 0.0);
                continue;
            }
            let before = contact.overlap(contact.offset(previous) + contact.motion);
            let push = response.push_out(contact.overlap(offset), before);
            contact.load = push;
            if push > 0.0 {
                let friction = response.friction(
                    contact.normal,
                    offset,
                    &mut contact.grip,
                    push * contact.friction,
                );
                displace(
                    current,
                    contact.particles,
                    contact.weights,
                    contact.normal * push - friction,
                );
                for particle in contact.particles {
                    pushes.note(particle as usize / LANES, push);
                    if response.is_blow(push) {
                        self.corners[particle as usize].marks |= STRUCK;
                        pushes.struck[particle as usize / LANES] |=
                            1 << (particle as usize % LANES);
                    }
                }
            }
        }
    }

    /// Searches again where the cloth or a collider has moved, if it is time. Says whether a new
    /// contact cannot wait for the next substep.
    pub(super) fn refresh(
        &mut self,
        substep: &Substep,
        faces: &Faces,
        cache: &mut ContactCache,
        (current, previous): (&[Point], &[Point]),
        (hardest, budget): (f32, &mut Budget),
    ) -> bool {
        let response = substep.response;
        let is_struck =
            hardest > response.spacing || (hardest > response.thickness && cache.has_news());
        if substep.passed < self.expiry && !is_struck {
            return false;
        }
        let (speed, is_due) = with_lanes!(simd => self.mark(simd, substep, faces, cache, (current, previous), budget));
        let lifetime =
            (TRUST * response.spacing / speed).floor().max(1.0).min(MAX_LIFETIME.min(substep.left));
        self.expiry = substep.passed + lifetime;
        if !is_due {
            return false;
        }
        let corners = &self.corners;
        let marks = |particles: &[u32]| {
            particles.iter().fold(0, |all, &at| all | corners[at as usize].marks)
        };
        // An edge may lie on two bumps, and would rock between them if it let go of the first.
        let mut room = corners.len();
        self.contacts.retain(|contact| {
            let is_resting = contact.load > 1e-3 * response.easing
                && contact.motion == Vec3::ZERO
                && contact.offset(previous).length() < response.thickness;
            room -= usize::from(is_resting && room > 0);
            (is_resting && room > 0) || marks(&contact.particles) & DUE == 0
        });

        let (kept, contacts) = (self.contacts.len(), &mut self.contacts);
        let mut search =
            EdgeSearch { substep, current, previous, lifetime, nearby: &mut self.nearby, budget };
        let mut waiting = [Elements::default(); 2];
        let mut flush = |elements: &mut Elements, are_faces: bool| {
            if elements.count > 0 && search.budget.take(2 * cost::TRIANGLES) {
                add_contacts(&mut search, elements, are_faces, (contacts, ROOM * corners.len()));
            }
            (elements.count, elements.near_meshes) = (0, 0);
        };
        for face in &faces.list {
            let all = marks(&face.corners);
            if all & DUE == 0 {
                continue;
            }
            let suspects = if substep.meshes.groups.is_empty() {
                0
            } else if all & STRUCK != 0 {
                !0
            } else {
                with_lanes!(simd => suspects(simd, substep, cache, face.corners, previous, lifetime))
            };
            let [a, b, c] = face.corners;
            for (side, particles) in
                [[a, b, b], [b, c, c], [c, a, a], [a, b, c]].into_iter().enumerate()
            {
                let (own, is_suspect) = (marks(&particles), suspects >> side & 1);
                let is_near = is_suspect == 1 || own & (NEAR_SOLID | STRUCK) != 0;
                if is_near && own & (DUE | EMBEDDED) == DUE && (face.own_edges | 8) >> side & 1 == 1
                {
                    let elements = &mut waiting[side / 3];
                    for (row, particle) in elements.corners.iter_mut().zip(particles) {
                        // Spare lanes repeat the first, so that the box around them all stays small.
                        if elements.count == 0 {
                            row.fill(particle)
                        } else {
                            row[elements.count] = particle
                        }
                    }
                    elements.near_meshes |= is_suspect << elements.count;
                    elements.count += 1;
                    if elements.count == LANES {
                        flush(elements, side == 3);
                    }
                }
            }
        }
        flush(&mut waiting[0], false);
        flush(&mut waiting[1], true);
        self.corners.iter_mut().for_each(|corner| corner.marks &= !(DUE | STRUCK));
        let limit = CLEARANCE * response.thickness;
        self.contacts[kept..].iter().any(|contact| contact.overlap(contact.offset(current)) > limit)
    }

    /// Marks the particles. Gives the most that one of them moves against a collider near it in a
    /// substep, and whether any is due.
    #[inline(always)]
    fn mark<S: Simd>(
        &mut self,
        simd: S,
        substep: &Substep,
        faces: &Faces,
        cache: &mut ContactCache,
        (current, previous): (&[Point], &[Point]),
        budget: &mut Budget,
    ) -> (f32, bool) {
        let Response { thickness, scale, .. } = *substep.response;
        let (zero, ahead) = (f32x8::splat(simd, 0.0), MAX_LIFETIME.min(substep.left));
        let (mut fastest, mut any_due) = (zero, false);
        let blocks = current.as_chunks::<LANES>().0.iter().zip(previous.as_chunks().0);
        for (index, ((points, start_points), corners)) in
            blocks.zip(self.corners.chunks_mut(LANES)).enumerate()
        {
            let (rows, start_rows) = (load_block(simd, points), load_block(simd, start_points));
            let (starts, radii) = (
                Wide::from_rows(start_rows).0,
                row(simd, &faces.radii.as_chunks().0[index]) * scale,
            );
            let travel = Wide::from_rows(rows).0 - starts;
            let region =
                around(start_rows, each!(I => start_rows[I] + (rows[I] - start_rows[I]) * ahead));
            let margin = radii.reduce_max() + thickness;
            let ([mut embedded, mut due], mut near) = (cache.take_news(index), 0);
            if due != 0 {
                fastest = most(fastest, cache.squared_speeds(index, travel));
            }
            for group in substep.solids.iter().flat_map(|solids| &solids.groups) {
                let found =
                    bits(group.squared_gaps(simd, &region).simd_le(margin * margin)) & group.used;
                if !budget.take(cost::BOXES + cost::SOLID * found.count_ones()) {
                    break;
                }
                for collider in
                    lanes_of(found).map(|lane| &substep.colliders[group.colliders[lane] as usize])
                {
                    let Some(solid) = collider.solid.as_ref().filter(|it| !it.is_flat()) else {
                        continue;
                    };
                    let (distances, normals) = solid.distances(starts);
                    let way = travel - collider.place.motions_at(starts - normals * distances);
                    // A curve of this radius rises between the corners of a face by less.
                    let round = solid.sharpness() + thickness;
                    let rise = (radii * radii * 1.3 + round * round).sqrt() - round;
                    let is_near = (distances + least(normals.dot(way), zero) * ahead)
                        .simd_lt(rise + 1.25 * thickness);
                    fastest = most(fastest, is_near.select(way.dot(way), zero));
                    (near, embedded) =
                        (near | bits(is_near), embedded | bits(distances.simd_lt(zero)));
                    due |= if collider.is_moving { bits(is_near) } else { 0 };
                }
            }
            for (lane, (corner, start)) in corners.iter_mut().zip(start_points).enumerate() {
                let [is_near, is_embedded, is_due] =
                    [near, embedded, due].map(|it| it >> lane & 1 == 1);
                let has_moved =
                    corner.anchor.distance_squared(start.position) > (SETTLING * thickness).powi(2);
                let was_near = corner.marks & NEAR_SOLID != 0;
                let is_due = is_due
                    || is_near != was_near
                    || (is_near && has_moved)
                    || corner.marks & (DUE | STRUCK) != 0;
                corner.marks = corner.marks & STRUCK
                    | (u32::from(is_due) * DUE)
                    | (u32::from(is_near) * NEAR_SOLID)
                    | (u32::from(is_embedded) * EMBEDDED);
                corner.anchor = if is_due { start.position } else { corner.anchor };
                any_due |= is_due;
            }
        }
        (fastest.reduce_max().sqrt(), any_due)
    }

    pub(super) fn save(&self, writer: &mut Writer) {
        writer.slice(&self.corners);
        writer.slice(&self.contacts);
    }

    /// Unless it `is_fitted` to all `count` particles, an edit has come since it was.
    pub(super) fn restore(
        &mut self,
        reader: &mut Reader,
        count: usize,
        is_fitted: bool,
    ) -> Result<()> {
        let corners = reader.list(|_| true)?;
        let contacts = reader
            .list(|it: &Contact| it.particles.iter().all(|&at| (at as usize) < corners.len()))?;
        require(corners.len() <= count && contacts.len() <= ROOM * corners.len())?;
        require(!is_fitted || [0, count].contains(&corners.len()))?;
        corners.refill(&mut self.corners);
        contacts.refill(&mut self.contacts);
        Ok(())
    }

    pub(super) fn estimate_bytes(particles: u64) -> u64 {
        (ROOM * size_of::<Contact>() + size_of::<Corner>()) as u64 * particles
    }

    pub(super) fn bytes(&self) -> usize {
        heap_bytes(&self.contacts) + heap_bytes(&self.corners)
    }
}

/// A bit for each edge of a face whose middle is too low over the planes of its ends, and a fourth
/// for the face's own middle.
#[inline(always)]
fn suspects<S: Simd>(
    simd: S,
    substep: &Substep,
    cache: &ContactCache,
    corners: [u32; 3],
    points: &[Point],
    lifetime: f32,
) -> u32 {
    let [a, b, c] = corners.map(|at| &points[at as usize]);
    let (a, b, c) = (a.load(simd), b.load(simd), c.load(simd));
    let middles = [(a + b) * 0.5, (b + c) * 0.5, (c + a) * 0.5, (a + b + c) / 3.0];
    let middles = Wide::from_rows(each!(I => middles[I].combine(middles[I]))).0;
    let (height, mut suspects) = (CLEARANCE * substep.response.thickness, 0);
    for (particle, beside) in corners.into_iter().zip([0b1101, 0b1011, 0b1110]) {
        suspects |=
            beside & cache.under_planes(particle, middles, height, [substep.passed, lifetime]);
    }
    suspects
}

fn add_contacts(
    search: &mut EdgeSearch,
    elements: &Elements,
    are_faces: bool,
    (contacts, room): (&mut Vec<Contact>, usize),
) {
    let found = search.run(elements, are_faces);
    for lane in lanes_of(found.lanes) {
        if contacts.len() >= room || !search.budget.take(cost::CONTACT) {
            return search.budget.give_up();
        }
        let (particles, [v, w]) =
            (elements.corners.map(|it| it[lane]), found.weights.map(|it| it[lane]));
        // A pin may lie inside a collider, and then nothing can get its edges out.
        let has_pin = particles.iter().any(|&at| search.current[at as usize].inverse_mass == 0.0);
        if found.heights[lane] >= 0.0 || !has_pin {
            let (weights, motion) = ([1.0 - v - w, v, w], found.motions.get(lane));
            let origin = search.previous[particles[0] as usize].position;
            contacts.push(Contact {
                particles,
                weights,
                normal: found.normals.get(lane),
                anchor: origin + blend(search.previous, particles, weights, origin) + motion,
                gap: found.heights[lane] - CLEARANCE * search.substep.response.thickness,
                motion,
                friction: found.frictions[lane],
                load: 0.0,
                grip: Vec3::ZERO,
            });
        }
    }
}
