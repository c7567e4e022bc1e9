//! The cap's triangles.

use super::rim::Rim;
use super::task::Task;
use crate::geometry::tolerance;
use crate::mesh::groups::{Group, Grouped, Layer};
use crate::mesh::{Inheritance, Role};
use crate::solid::polygon::{Outline, Untangled, places_in, triangulate, untangle};
use crate::zone::Zone;
use glam::{Vec2, Vec3};

/// The triangles that close the back half; the front half takes them turned over.
#[derive(Default)]
pub(super) struct Cap {
    /// For each of the cap's vertices, its point on the rim.
    pub(super) points: Vec<u32>,
    pub(super) drawn: Grouped,
    /// What closes the solids without being drawn. Its corners are points on the rim.
    pub(super) lids: Grouped,
}

impl Cap {
    /// Chains the rim into its outline, and fills the solids' loops. It gives nothing if the
    /// mesh is taken as drawn and its outline is not that of simple solids.
    pub(super) fn over(
        Task { subject, surface, is_decided, plane, options }: Task<'_>,
        rim: &mut Rim<'_>,
        pieces: &mut Inheritance<'_>,
    ) -> Option<(Self, Outline)> {
        let _zone = Zone::Caps.enter();
        let origin = rim.points.first().map_or(Vec3::ZERO, |point| point.position).as_dvec3();
        let offsets = rim.points.iter().map(|point| point.position.as_dvec3() - origin);
        let (mut places, edges) = (places_in(plane.normal(), offsets), rim.take_edges());
        let outline = Outline::trace(&edges, &places);
        let is_simple = !outline.has_branches && outline.closed.points.len() == edges.len();
        if !is_decided && !is_simple {
            return None;
        }

        // A solid's chain is open only where a pose has torn a seam, and is then capped as it is.
        let chains = outline.closed.iter().chain(outline.open.iter().filter(|it| it.len() > 2));
        let layer_of = |chain: &[u32]| rim.points[chain[0] as usize].layer;
        let mut loops: Vec<_> = chains.filter(|chain| layer_of(chain).is_solid()).collect();
        loops.sort_by_cached_key(|chain| layer_of(chain));
        let (mut cap, noise) = (Self::default(), tolerance::cap_noise(&subject.bounds));
        let (is_posed, mut all_crossings) = (subject.skinner.is_some(), Vec::new());
        for loops in loops.chunk_by(|a, b| layer_of(a) == layer_of(b)) {
            let filled = triangulate(loops.iter().copied(), &places, noise);
            // What a shell that is inside out holds may be no cavity.
            let is_nested = filled.is_inside_out && loops.len() > 1;
            if !is_decided && (filled.is_folded || filled.has_flat_loop || is_nested) {
                return None;
            }
            let Untangled { mut triangles, turned, crossings, is_joined, .. } =
                untangle(filled, loops.iter().copied(), &places, noise, is_posed);
            // The loops may be those of two shells, which the decision keeps apart.
            if !is_decided && is_joined {
                return None;
            }
            if !turned.is_empty() {
                let has_lids = surface.has(Role::Lid);
                let list = if has_lids { &mut cap.lids.triangles } else { &mut triangles };
                list.extend(turned);
            }
            if !crossings.is_empty() {
                // The next layer numbers its own after these, and has no need of their places.
                places.resize(places.len() + crossings.len(), Vec2::ZERO);
                all_crossings.extend(crossings);
            }
            cap.add(triangles, layer_of(loops[0]), options.cap.section.place(pieces));
        }
        if !all_crossings.is_empty() {
            rim.add_cap_points(&all_crossings, &cap.lids.triangles);
        }
        cap.number_vertices(places.len());
        Some((cap, outline))
    }

    fn add(&mut self, mut triangles: Vec<[u32; 3]>, layer: Layer, section: Option<u32>) {
        let list = if section.is_some() { &mut self.drawn } else { &mut self.lids };
        if list.triangles.is_empty() {
            list.triangles = triangles;
        } else {
            list.triangles.append(&mut triangles);
        }
        self.lids.end_run(Group::lids(layer));
        if let Some(section) = section {
            self.drawn.end_run(Group { section, role: layer.cap_role(), layer });
        }
    }

    /// Gives each point that is drawn a vertex.
    fn number_vertices(&mut self, point_count: usize) {
        let (mut numbers, corners) =
            (vec![0; point_count], self.drawn.triangles.as_flattened_mut());
        corners.iter().for_each(|&point| numbers[point as usize] = 1);
        self.points = (0..point_count as u32).collect();
        if numbers.contains(&0) {
            self.points.retain(|&at| numbers[at as usize] == 1);
            self.points.iter().zip(0..).for_each(|(&at, number)| numbers[at as usize] = number);
            corners.iter_mut().for_each(|point| *point = numbers[*point as usize]);
        }
    }
}
