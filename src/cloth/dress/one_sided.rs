//! Finds the one sheet that a garment is, under its thickness, its lining and its buttons.

use super::sheet::{Sheet, Side, edges};
use crate::Result;
use crate::geometry::{Aabb, rank};
use crate::memory::{try_collect, try_filled};
use crate::pick::{Ray, RayOptions};
use crate::spatial::DisjointSets;
use glam::Vec3;

/// A part is thick if this share of its area has a surface close behind it.
const LINED: f32 = 0.7;
/// Close is this share of the root of the part's area.
const THICKEST: f32 = 0.1;
/// That surface faces the other way by this cosine, and a triangle without one goes on from its
/// neighbour by it.
const ALIKE: f32 = 0.7;
/// One side of a thick part is mostly one piece. Every other wall of narrow pleats is not.
const WHOLE: f32 = 0.6;
/// A part of less than this share of the largest is a trimming, and only rides along.
const TRIMMING: f32 = 0.02;
/// Normals whose mean is shorter than this belong to two sides. So do those of a crease that opens
/// by under 23 degrees.
const CANCELLED: f32 = 0.2;

/// Sorts items into two kinds by what is known of pairs. What contradicts earlier news is ignored.
struct TwoKinds(DisjointSets);

impl TwoKinds {
    fn new(count: usize) -> Self {
        Self(DisjointSets::new(2 * count))
    }

    fn tell(&mut self, a: u32, b: u32, are_alike: bool) {
        let other = 2 * b + u32::from(!are_alike);
        if self.0.root(2 * a) != self.0.root(other ^ 1) {
            self.0.join(2 * a, other);
            self.0.join(2 * a + 1, other ^ 1);
        }
    }

    /// A number below twice the count for all that is known about the item, and its kind there.
    fn kind(&mut self, item: usize) -> (usize, bool) {
        let [own, other] = [0, 1].map(|kind| self.0.root(2 * item as u32 + kind) as usize);
        (own.min(other), own > other)
    }
}

/// Its triangles all face one way, and away from their middle.
pub(super) fn one_sided(garment: &Sheet) -> Result<Sheet> {
    let mut sheet = garment.clone();
    face_out(&mut sheet)?;
    let mut sheet = without_trimmings(without_outsides(&sheet, garment)?)?;
    face_out(&mut sheet)?;
    Ok(sheet)
}

fn pairs(sides: &[Side]) -> impl Iterator<Item = [Side; 2]> {
    edges(sides).filter_map(|sides| sides.try_into().ok())
}

/// For each of what `kinds` knows, by how much its first kind faces away from its middle more than
/// its second, were those turned over.
fn outwardness(sheet: &Sheet, kinds: &mut TwoKinds) -> Result<Vec<f64>> {
    let count = sheet.triangles.len();
    let (mut bounds, mut fluxes) =
        (try_filled(Aabb::EMPTY, 2 * count)?, try_filled(0.0, 2 * count)?);
    for at in 0..count {
        let set = kinds.kind(at).0;
        bounds[set] = bounds[set].including(sheet.middle(at));
    }
    for at in 0..count {
        let (set, is_second) = kinds.kind(at);
        let flux =
            sheet.facing(at).as_dvec3().dot((sheet.middle(at) - bounds[set].center()).as_dvec3());
        fluxes[set] += if is_second { -flux } else { flux };
    }
    Ok(fluxes)
}

fn face_out(sheet: &mut Sheet) -> Result<()> {
    let mut kinds = TwoKinds::new(sheet.triangles.len());
    pairs(&sheet.sides()?)
        .for_each(|[a, b]| kinds.tell(a.triangle, b.triangle, a.ascends != b.ascends));
    let fluxes = outwardness(sheet, &mut kinds)?;
    for (at, triangle) in sheet.triangles.iter_mut().enumerate() {
        let (set, is_second) = kinds.kind(at);
        if is_second != (fluxes[set] < 0.0) {
            triangle.swap(1, 2);
        }
    }
    Ok(())
}

/// For each triangle of a thick part, the one behind it, if any; and for each, whether its part is.
fn linings(sheet: &Sheet) -> Result<Vec<(Option<u32>, bool)>> {
    let (tree, (parts, count)) = (sheet.tree()?, sheet.parts());
    let part = |triangle: usize| parts[sheet.triangles[triangle][0] as usize] as usize;
    let (mut areas, mut lined) = (try_filled(0.0, count)?, try_filled(0.0, count)?);
    (0..sheet.triangles.len()).for_each(|at| areas[part(at)] += sheet.area_of(at));
    let options = RayOptions { interpolate: false, ..Default::default() };
    let behind = |at: usize| {
        let (normal, reach) =
            (sheet.facing(at).try_normalize()?, THICKEST * areas[part(at)].sqrt());
        // A lining may have no thickness at all, so the ray starts a little in front.
        let mut ray =
            Ray::new((sheet.middle(at) + normal * 0.02 * reach).as_dvec3(), -normal.as_dvec3())
                .ok()?;
        ray.max_distance = reach.into();
        let mut nearest = (f64::INFINITY, None);
        tree.for_each_hit(&ray, &options, &mut |hit| {
            if hit.normal.dot(normal) < -ALIKE && hit.distance < nearest.0 {
                nearest = (hit.distance, Some(hit.triangle));
            }
        });
        nearest.1
    };
    let all = 0..sheet.triangles.len();
    let mut found = try_collect(all.len(), all.clone().map(|at| (behind(at), false)))?;
    all.filter(|&at| found[at].0.is_some()).for_each(|at| lined[part(at)] += sheet.area_of(at));
    for (at, (lining, is_thick)) in found.iter_mut().enumerate() {
        *is_thick = lined[part(at)] > LINED * areas[part(at)];
        *lining = lining.filter(|_| *is_thick);
    }
    Ok(found)
}

/// Keeps the inner side of each thick part, which is what touches the body. A lining that is a part
/// of its own shows only `as_drawn`, and triangles that were turned by mistake only once `mended`.
fn without_outsides(mended: &Sheet, as_drawn: &Sheet) -> Result<Sheet> {
    let thick =
        |linings: &[(Option<u32>, bool)]| linings.iter().filter(|it| it.0.is_some()).count();
    let (mut sheet, mut lined) = (as_drawn, linings(as_drawn)?);
    if mended.triangles != as_drawn.triangles {
        let other = linings(mended)?;
        if thick(&other) > thick(&lined) {
            (sheet, lined) = (mended, other);
        }
    }
    if thick(&lined) == 0 {
        return Ok(sheet.clone());
    }
    let normal = |at: u32| sheet.facing(at as usize).normalize_or_zero();
    let (sides, mut kinds) = (sheet.sides()?, TwoKinds::new(lined.len()));
    for (at, lining) in (0..).zip(&lined) {
        lining.0.iter().for_each(|&other| kinds.tell(at, other, false));
    }
    // The flattest edges go first, so that a rim is where the kinds meet.
    let neighbours = pairs(&sides)
        .map(|[a, b]| (normal(a.triangle).dot(normal(b.triangle)), [a.triangle, b.triangle]));
    let mut neighbours = try_collect(sides.len() / 2, neighbours)?;
    neighbours.sort_by_cached_key(|it| !rank(it.0));
    for (_, [a, b]) in
        neighbours.iter().filter(|it| it.1.iter().all(|&at| lined[at as usize].0.is_some()))
    {
        kinds.tell(*a, *b, true);
    }
    let fluxes = outwardness(sheet, &mut kinds)?;
    let is_kept = |at: usize| {
        let (set, is_second) = kinds.kind(at);
        !lined[at].1 || lined[at].0.is_some() && is_second == (fluxes[set] > 0.0)
    };
    let mut kept = try_collect(lined.len(), (0..lined.len()).map(is_kept))?;
    // Rays miss at folds and near rims, so holes are closed from their edges.
    for _ in 0..3 {
        let before = kept.clone();
        for &(_, [a, b]) in neighbours.iter().take_while(|it| it.0 > ALIKE) {
            for (from, to) in [(a as usize, b as usize), (b as usize, a as usize)] {
                kept[to] |= before[from] && lined[to].0.is_none();
            }
        }
    }
    let chosen = |is_wanted: &dyn Fn(usize) -> bool| {
        let triangles = sheet.triangles.iter().enumerate().filter(|it| is_wanted(it.0));
        Sheet::compacted(&sheet.points, try_collect(lined.len(), triangles.map(|it| *it.1))?)
    };
    let pieces = |is_wanted: &dyn Fn(usize) -> bool| -> Result<usize> {
        let mut areas = areas_of_parts(&chosen(is_wanted)?)?.1;
        areas.sort_by_cached_key(|&area| !rank(area));
        let enough = WHOLE * areas.iter().sum::<f32>();
        Ok(areas.iter().scan(0.0, |sum, area| (*sum < enough).then(|| *sum += area)).count())
    };
    let is_shredded = pieces(&|at| kept[at] && lined[at].1)? > 2 * pieces(&|at| lined[at].1)?;
    chosen(&|at| is_shredded || kept[at])
}

/// Each point's part, and each part's area.
fn areas_of_parts(sheet: &Sheet) -> Result<(Vec<u32>, Vec<f32>)> {
    let (parts, count) = sheet.parts();
    let mut areas = try_filled(0.0, count)?;
    for (at, triangle) in sheet.triangles.iter().enumerate() {
        areas[parts[triangle[0] as usize] as usize] += sheet.area_of(at);
    }
    Ok((parts, areas))
}

fn without_trimmings(mut sheet: Sheet) -> Result<Sheet> {
    let (parts, areas) = areas_of_parts(&sheet)?;
    let least = TRIMMING * areas.iter().copied().fold(0.0, f32::max);
    sheet.triangles.retain(|triangle| areas[parts[triangle[0] as usize] as usize] >= least);
    Sheet::compacted(&sheet.points, sheet.triangles)
}

/// A mesh's own normals, for one that has none. They are zero where its two sides share a vertex.
pub(super) fn drawn_normals(mesh: &crate::mesh::Mesh) -> Result<Vec<Vec3>> {
    let sheet = Sheet { points: mesh.positions().to_vec(), triangles: mesh.triangles().to_vec() };
    // Weighed by their angles, two sides cancel however each is split into triangles.
    let mut sums = try_filled((Vec3::ZERO, 0.0), sheet.points.len())?;
    for (at, triangle) in sheet.triangles.iter().enumerate() {
        let (corners, facing) = (sheet.corners(at), sheet.facing(at));
        let Some(normal) = facing.try_normalize() else { continue };
        for (corner, &vertex) in triangle.iter().enumerate() {
            let [a, b] = [1, 2].map(|next| corners[(corner + next) % 3] - corners[corner]);
            let angle = libm::atan2f(2.0 * facing.length(), a.dot(b));
            let (sum, total) = &mut sums[vertex as usize];
            (*sum, *total) = (*sum + normal * angle, *total + angle);
        }
    }
    let mut normals = sheet.normals()?;
    for (normal, (sum, total)) in normals.iter_mut().zip(sums) {
        if sum.length() < CANCELLED * total {
            *normal = Vec3::ZERO;
        }
    }
    Ok(normals)
}
