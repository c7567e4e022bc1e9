//! Fills loops that cross, so that no two triangles that turn opposite ways overlap.
//!
//! The loops are split where they cross. For each winding number, the region that reaches it is
//! then an ordinary one, and is filled once. The surface still has each split edge whole, so
//! slivers of no width join that to its parts: the filling uses each loop edge exactly once.

use super::Outline;
use super::levels::level_edges;
use super::ring::Ring;
use super::snap::{Arrangement, Budget, GRID_SIDE, Pixel, progress, snap_round};
use super::triangulate::{
    Triangulation, area_of, area_tolerance, families, fill_family, triangulate,
};
use crate::mesh::{Blend, is_collapsed};
use glam::Vec2;

const NONE: u32 = u32::MAX;
/// Places on the grid are exact, but products of them round by about this many pixels.
const GRID_NOISE: f32 = 1.0;

#[derive(Default)]
pub(crate) struct Untangled {
    pub(crate) triangles: Vec<[u32; 3]>,
    /// Those that cover where the surface is inside out. They face in, so they are drawn only if
    /// the mesh has to stay closed as drawn.
    pub(crate) turned: Vec<[u32; 3]>,
    /// New points on the loops' edges. Their numbers follow those of the places.
    pub(crate) crossings: Vec<Blend>,
    /// Whether some outer loops were filled together.
    pub(crate) is_joined: bool,
    /// Twice that of `turned`.
    turned_area: f64,
}

/// Mends `filled`, the triangulation of `loops`, if it needs that. Outer loops keep their own
/// triangles, unless one covers a part of another that is inside out.
///
/// With `may_be_mirrored`, as in a pose, the loops' area says which way is out, and a loop that
/// turns the other way by itself is a mirrored limb.
#[inline]
pub(crate) fn untangle<'a>(
    mut filled: Triangulation,
    loops: impl Iterator<Item = &'a [u32]>,
    places: &[Vec2],
    noise: f32,
    may_be_mirrored: bool,
) -> Untangled {
    if filled.is_folded || filled.has_opposite_families {
        let rings: Vec<_> = loops.map(|points| Ring::new(points, places)).collect();
        let budget = Budget::for_edges(rings.iter().map(|ring| ring.points.len()).sum());
        let is_mirrored = may_be_mirrored && filled.is_inside_out;
        let mut untangler = Untangler { places, noise, is_mirrored, budget };
        if let Some(untangled) = untangler.fill(&rings, may_be_mirrored) {
            return untangled;
        }
    }
    let turned = filled.take_folds(places);
    Untangled { triangles: filled.triangles, turned, ..Untangled::default() }
}

struct Untangler<'a> {
    places: &'a [Vec2],
    noise: f32,
    /// Whether the solid lies on the loops' right.
    is_mirrored: bool,
    budget: Budget,
}

impl Untangler<'_> {
    /// Gives nothing if the budget runs out.
    #[cold]
    fn fill(&mut self, rings: &[Ring<'_>], may_be_mirrored: bool) -> Option<Untangled> {
        let tolerance = area_tolerance(rings, self.noise);
        let mut parts = Vec::new();
        for family in families(rings, self.places, self.noise) {
            let part = self.fill_alone(&family, tolerance)?;
            parts.push((bounds_of(&family), family, part));
        }

        // Only a family near a turned triangle can overlap one.
        let turned = parts.iter().filter(|it| !it.2.turned.is_empty());
        let turned: Vec<_> = turned.map(|it| it.0).collect();
        self.budget.spend_tests(turned.len().saturating_mul(parts.len()))?;
        let is_near = |[min, max]: [Vec2; 2]| {
            turned.iter().any(|other| min.cmple(other[1]).all() && max.cmpge(other[0]).all())
        };
        let (mut near, far): (Vec<_>, Vec<_>) = parts.into_iter().partition(|it| is_near(it.0));
        let mut all = Untangled::default();
        if near.len() > 1 {
            let rings: Vec<_> = near.iter().flat_map(|it| &it.1).copied().collect();
            let joined = self.fill_by_levels(&rings)?;
            // What overlaps with opposite signs has now cancelled. Rounding changes an area by
            // the noise times its width.
            let apart: f64 = near.iter().map(|it| it.2.turned_area).sum();
            if apart - joined.turned_area > f64::from(self.noise) * apart.sqrt() {
                all = Untangled { is_joined: true, ..joined };
                near.clear();
            }
        }
        for (_, _, mut part) in near.into_iter().chain(far) {
            if may_be_mirrored && part.triangles.is_empty() {
                std::mem::swap(&mut part.triangles, &mut part.turned);
            }
            all.append(part, self.places.len() as u32);
        }
        Some(all)
    }

    fn fill_alone(&mut self, family: &[Ring<'_>], tolerance: f64) -> Option<Untangled> {
        let (filling, is_folded) = fill_family(family, self.places, self.noise, tolerance);
        let area = if self.is_mirrored { -area_of(family) } else { area_of(family) };
        if is_folded {
            self.fill_by_levels(family)
        } else if area < -area_tolerance(family, self.noise) {
            Some(Untangled { turned: filling.triangles, turned_area: -area, ..Default::default() })
        } else {
            Some(Untangled { triangles: filling.triangles, ..Default::default() })
        }
    }

    fn fill_by_levels(&mut self, rings: &[Ring<'_>]) -> Option<Untangled> {
        let [min, max] = bounds_of(rings).map(Vec2::as_dvec2);
        let finest = (max - min).max_element() / f64::from(GRID_SIDE);
        let pixel_size = f64::from(self.noise).max(finest);
        let pixel_of = |point: u32| -> Pixel {
            let place = (self.places[point as usize].as_dvec2() - min) / pixel_size;
            place.to_array().map(|coordinate| (coordinate + 0.5) as i64)
        };
        let edges: Vec<_> = rings.iter().flat_map(Ring::edges).collect();
        let segments: Vec<_> = edges.iter().map(|edge| edge.map(pixel_of)).collect();
        let arrangement = snap_round(&segments, &mut self.budget)?;
        let (mut all, points) = split_edges(&edges, &arrangement, self.places.len() as u32);

        let centre = |&[x, y]: &Pixel| Vec2::new(x as f32, y as f32);
        let centres: Vec<_> = arrangement.pixels.iter().map(centre).collect();
        let levels = level_edges(&arrangement, &mut self.budget)?;
        for level in levels.chunk_by(|a, b| a.level == b.level) {
            self.budget.spend_tests(centres.len())?;
            let border: Vec<_> = level.iter().map(|edge| edge.ends).collect();
            let loops = Outline::trace(&border, &centres).closed;
            let triangles = triangulate(loops.iter(), &centres, GRID_NOISE).triangles.into_iter();
            let triangles = triangles.map(|corners| corners.map(|pixel| points[pixel as usize]));
            let is_clockwise = level[0].level < 0;
            let triangles =
                triangles.map(|[a, b, c]| if is_clockwise { [a, c, b] } else { [a, b, c] });
            if is_clockwise == self.is_mirrored {
                all.triangles.extend(triangles);
            } else {
                all.turned.extend(triangles);
                let area: f64 = loops.iter().map(|it| Ring::new(it, &centres).area).sum();
                all.turned_area += area * pixel_size * pixel_size;
            }
        }
        Some(all)
    }
}

/// The crossings, and the slivers between each edge and its route. Also gives each pixel's point:
/// one of the loops' own if there is any, or else a crossing, numbered from `first_new`.
fn split_edges(
    edges: &[[u32; 2]],
    Arrangement { pixels, routes }: &Arrangement,
    first_new: u32,
) -> (Untangled, Vec<u32>) {
    let (mut all, mut points) = (Untangled::default(), vec![NONE; pixels.len()]);
    edges.iter().zip(routes.iter()).for_each(|(edge, route)| points[route[0] as usize] = edge[0]);
    for (&ends @ [from, to], route) in edges.iter().zip(routes.iter()) {
        let segment = [route[0], route[route.len() - 1]].map(|end| pixels[end as usize]);
        for pixel in route.iter().map(|&pixel| pixel as usize) {
            if points[pixel] == NONE {
                let [part, whole] = [pixels[pixel], segment[1]].map(|it| progress(segment, it));
                points[pixel] = first_new + all.crossings.len() as u32;
                all.crossings.push(Blend { ends, t: (part as f64 / whole as f64) as f32 });
            }
        }
        let path = route.iter().map(|&pixel| points[pixel as usize]);
        let fan = path.clone().zip(path.skip(1).chain([to])).map(|(near, far)| [from, far, near]);
        all.triangles.extend(fan.filter(|&sliver| !is_collapsed(sliver)));
    }
    (all, points)
}

impl Untangled {
    /// Both number their crossings from `first_new`.
    fn append(&mut self, other: Self, first_new: u32) {
        let shift = self.crossings.len() as u32;
        let renumber = |corners: [u32; 3]| {
            corners.map(|point| if point < first_new { point } else { point + shift })
        };
        self.triangles.extend(other.triangles.into_iter().map(renumber));
        self.turned.extend(other.turned.into_iter().map(renumber));
        self.crossings.extend(other.crossings);
    }
}

fn bounds_of(rings: &[Ring<'_>]) -> [Vec2; 2] {
    let including = |[min, max]: [Vec2; 2], it: &Ring<'_>| [min.min(it.min), max.max(it.max)];
    rings.iter().fold([Vec2::MAX, Vec2::MIN], including)
}
