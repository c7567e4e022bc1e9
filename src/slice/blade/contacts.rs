//! Finds where each step of a stroke meets a mesh's surface.

use super::timeline::Timeline;
use crate::Result;
use crate::geometry::{Aabb, Facet};
use crate::memory::{try_collect, try_grow};
use crate::slice::subject::Subject;
use glam::{DVec3, Vec3};

/// So many steps in a row share a box.
const CHUNK: usize = 8;

/// A step that sweeps an area.
pub(super) struct Step {
    pub(super) number: u32,
    facets: Vec<(Facet, DVec3)>,
    bounds: Aabb,
    /// The ends of the lines along which it meets the surface.
    pub(super) hits: Vec<DVec3>,
    /// Whether the edge passes through the surface as the step starts, and as it ends.
    pub(super) is_in_contact: [bool; 2],
}

impl Step {
    /// Twice its area long.
    pub(super) fn normal(&self) -> DVec3 {
        self.facets.iter().map(|facet| facet.1).sum()
    }

    fn meet(&mut self, ends: [[Vec3; 2]; 2], corners @ [a, b, c]: [DVec3; 3]) -> Result<()> {
        let mut is_near = false;
        for (facet, normal) in &self.facets {
            let [p, q, r] = corners.map(|corner| (corner - facet.0[0]).dot(*normal) > 0.0);
            if p != q || q != r {
                is_near = true;
                try_grow(&mut self.hits, 6)?;
                let hit =
                    |(from, to): (DVec3, DVec3)| Some(from.lerp(to, facet.crossing(from, to)?));
                self.hits.extend([(a, b), (b, c), (c, a)].into_iter().filter_map(hit));
            }
        }
        if is_near {
            let [[hilt, tip], [next_hilt, next_tip]] = ends.map(|ends| ends.map(Vec3::as_dvec3));
            let borders = [(hilt, tip), (next_hilt, next_tip), (hilt, next_hilt), (tip, next_tip)];
            for (border, (from, to)) in borders.into_iter().enumerate() {
                if let Some(along) = Facet(corners).crossing(from, to) {
                    self.hits.push(from.lerp(to, along));
                    self.is_in_contact.iter_mut().skip(border).take(1).for_each(|is| *is = true);
                }
            }
        }
        Ok(())
    }
}

/// The steps that meet the surface, in order.
pub(super) fn steps_in_contact(
    subject: &Subject<'_>,
    timeline: &Timeline<'_>,
) -> Result<Vec<Step>> {
    let step = |number: u32| {
        let [from, to] = timeline.step(number);
        let bounds = from.into_iter().chain(to).fold(Aabb::EMPTY, Aabb::including);
        bounds.overlaps(&subject.bounds).then(|| Step {
            number,
            facets: Facet::between(from, to).map(|facet| (facet, facet.normal())).collect(),
            bounds,
            hits: Vec::new(),
            is_in_contact: [false; 2],
        })
    };
    let mut steps: Vec<Step> = (0..timeline.now()).filter_map(step).collect();
    if steps.is_empty() {
        return Ok(steps);
    }
    let around = |steps: &[Step]| steps.iter().fold(Aabb::EMPTY, |all, it| all.union(it.bounds));
    let chunks: Vec<Aabb> = steps.chunks(CHUNK).map(around).collect();
    let codes = outcodes(&subject.positions, &steps, timeline, around(&steps))?;
    for &triangle @ [a, b, c] in &subject.mesh.triangles {
        if codes[a as usize] & codes[b as usize] & codes[c as usize] != 0 {
            continue;
        }
        let corners = subject.corners(triangle);
        let own = Aabb::of_triangle(corners);
        for (steps, _) in steps.chunks_mut(CHUNK).zip(&chunks).filter(|it| it.1.overlaps(&own)) {
            for step in steps.iter_mut().filter(|step| step.bounds.overlaps(&own)) {
                step.meet(timeline.step(step.number), corners.map(Vec3::as_dvec3))?;
            }
        }
    }
    steps.retain(|step| !step.hits.is_empty());
    Ok(steps)
}

/// For each position, a bit for each side of the steps' box that it lies beyond, and of the slab
/// around them. A swing is nearly flat, so the slab leaves few triangles.
fn outcodes(
    positions: &[Vec3],
    steps: &[Step],
    timeline: &Timeline,
    bounds: Aabb,
) -> Result<Vec<u8>> {
    let normal = steps.iter().map(Step::normal).sum::<DVec3>().normalize_or(DVec3::Y).as_vec3();
    let ends = steps.iter().flat_map(|step| timeline.step(step.number)).flatten();
    let (low, high) = ends
        .map(|end| normal.dot(end))
        .fold((f32::MAX, f32::MIN), |(low, high), it| (low.min(it), high.max(it)));
    let slack = crate::geometry::tolerance::BOX_TEST * bounds.reach().element_sum();
    let (low, high) = (bounds.min.extend(low - slack), bounds.max.extend(high + slack));
    let code = |position: &Vec3| {
        let place = position.extend(normal.dot(*position));
        (place.cmplt(low).bitmask() << 4 | place.cmpgt(high).bitmask()) as u8
    };
    try_collect(positions.len(), positions.iter().map(code))
}
