//! A skinned body, as a garment is fitted to it.

use super::influences::{Influences, Mix, WIDTH};
use super::sheet::Sheet;
use crate::Result;
use crate::error::{ensure, error};
use crate::geometry::{Aabb, Random};
use crate::memory::{try_collect, try_filled};
use crate::mesh::{Attribute, Mesh, MeshBuilder};
use crate::pick::{MeshTree, Ray, RayOptions};
use glam::Vec3;
use std::collections::BTreeMap;

/// So many points stand for the skin, however fine its mesh.
const SAMPLES: usize = 3000;
/// A garment's size over its body's. Outside these one of them is in another unit.
const SIZES: std::ops::RangeInclusive<f32> = 0.03..=8.0;
/// A garment comes within this share of the body's size of it.
const FARTHEST: f32 = 0.1;
/// Within this share of that size a point takes the weights of the skin under it.
const TOUCHING: f32 = 0.02;
/// Farther out it mixes those of the skin within so many times its gap.
const SPREAD: f32 = 3.0;
/// Skin outside a garment, as a hand beside a skirt, counts as so many times as far.
const OUTSIDE: f32 = 4.0;

/// A garment covers skin that faces it within this share of that size.
const COVERING: f32 = 0.15;
/// A joint has its whole grip on a garment that covers this share of its skin.
const COVERED: f32 = 0.35;
/// A garment that dips into the body by less than this share of its size is lifted out.
const SHALLOW: f32 = 0.02;

pub(super) struct Sample {
    pub(super) point: Vec3,
    normal: Vec3,
    pub(super) influences: Influences,
}

pub(super) struct Body {
    sheet: Sheet,
    influences: Vec<Influences>,
    tree: MeshTree,
    /// Spread evenly over its area.
    pub(super) samples: Vec<Sample>,
    pub(super) area: f32,
    /// Its longest side.
    pub(super) size: f32,
    pub(super) joint_count: u32,
}

impl Body {
    /// A part of the mesh that is the garment itself is left out.
    pub(super) fn new(mesh: &Mesh, garment: Option<&Sheet>) -> Result<Self> {
        let no_skin =
            || error!(InvalidArgument, "the body has no skin: its mesh needs joints and weights");
        let all = Influences::of_mesh(mesh)?.ok_or_else(no_skin)?;
        let weld = mesh.try_weld_ids()?;
        let is_skinned = |triangle: &&[u32; 3]| {
            triangle.iter().all(|&at| all[weld[at as usize] as usize].carries())
        };
        let triangles =
            mesh.triangles().iter().filter(is_skinned).map(|it| it.map(|at| weld[at as usize]));
        let triangles = try_collect(mesh.triangles().len(), triangles)?;
        let mut sheet = Sheet { points: mesh.positions().to_vec(), triangles };
        garment.map_or(Ok(()), |garment| leave_out(&mut sheet, garment))?;
        let area = sheet.area();
        ensure!(area > 0.0, "the body has no skinned triangle with an area, besides the garment's");
        let tree = sheet.tree()?;
        let joint_count = Influences::joints(&all).max().map_or(1, |last| last.saturating_add(1));
        let size = tree.bounds().size().max_element();
        let mut body =
            Self { sheet, influences: all, tree, samples: Vec::new(), area, size, joint_count };
        body.sample()?;
        Ok(body)
    }

    fn sample(&mut self) -> Result<()> {
        let (mut random, mut passed) = (Random(1), 0.5);
        crate::memory::try_reserve_exact(&mut self.samples, SAMPLES + 1)?;
        for triangle in 0..self.sheet.triangles.len() {
            passed +=
                f64::from(self.sheet.area_of(triangle)) / f64::from(self.area) * SAMPLES as f64;
            while self.samples.len() < (passed as usize).min(SAMPLES) {
                let (from_tip, along) =
                    ((random.fraction() as f32).sqrt(), random.fraction() as f32);
                let weights = Vec3::new(1.0 - from_tip, from_tip * along, from_tip * (1.0 - along));
                let [a, b, c] = self.sheet.corners(triangle);
                let point = a * weights.x + b * weights.y + c * weights.z;
                let normal = self.sheet.facing(triangle).normalize_or_zero();
                self.samples.push(Sample {
                    point,
                    normal,
                    influences: self.influences_on(triangle, weights),
                });
            }
        }
        Ok(())
    }

    fn influences_on(&self, triangle: usize, weights: Vec3) -> Influences {
        Influences::between(
            self.sheet.triangles[triangle].map(|at| &self.influences[at as usize]),
            weights,
        )
    }

    /// The way to a point from the nearest skin, and the influences there.
    pub(super) fn nearest(&self, point: Vec3) -> (Vec3, Influences) {
        let hit = self.tree.closest_point(point.as_dvec3(), f64::INFINITY);
        hit.map_or_else(Default::default, |hit| {
            (
                point - hit.point.as_vec3(),
                self.influences_on(hit.triangle as usize, hit.barycentrics),
            )
        })
    }

    pub(super) fn contains(&self, point: Vec3) -> Result<bool> {
        self.tree.try_contains(point.as_dvec3())
    }

    /// Refuses a garment that was not made for it.
    pub(super) fn check_fit(&self, garment: &Sheet) -> Result<()> {
        let bounds = Aabb::around(&garment.points);
        let (size, own) = (bounds.size().max_element(), self.size);
        ensure!(
            SIZES.contains(&(size / own)),
            "the garment is {size:.3} across and the body {own:.3}; one of them is in another unit"
        );
        let is_near =
            |it: &Vec3| self.tree.closest_point(it.as_dvec3(), f64::from(FARTHEST * own)).is_some();
        ensure!(
            garment.points.iter().any(is_near),
            "the garment is far from the body: it lies around {:.3}, and the body around {:.3}; \
             model it on the body's bind pose, in the same space and unit",
            bounds.center(),
            self.tree.bounds().center()
        );
        Ok(())
    }

    /// A factor on each joint's weights. An arm carries a sleeve, but not a cape that only lies
    /// behind it.
    pub(super) fn grips(&self, garment: &Sheet) -> Result<BTreeMap<u32, f32>> {
        let (tree, mut skins) = (garment.tree()?, BTreeMap::<u32, [f32; 2]>::new());
        for Sample { point, normal, influences } in &self.samples {
            // The garment may dip under the skin.
            let start = *point - *normal * (0.25 * SHALLOW * self.size);
            let Ok(mut ray) = Ray::new(start.as_dvec3(), normal.as_dvec3()) else { continue };
            ray.max_distance = f64::from(COVERING * self.size);
            let is_covered = tree.raycast(&ray, &RayOptions::default()).is_some();
            for (joint, weight) in influences.0 {
                let [all, covered] = skins.entry(joint).or_default();
                (*all, *covered) =
                    (*all + weight, *covered + if is_covered { weight } else { 0.0 });
            }
        }
        let grip = |[all, covered]: [f32; 2]| (covered / (COVERED * all + 1e-9)).clamp(0.05, 1.0);
        Ok(skins
            .into_iter()
            .map(|(joint, skin)| (joint, grip(skin) * grip(skin) * grip(skin)))
            .collect())
    }

    /// The weights for a point of a garment whose normal there points away from the body. They are
    /// a mix by inverse distance (Shepard, 1968), so they are the smoother the looser it hangs.
    pub(super) fn influences_at(
        &self,
        point: Vec3,
        normal: Vec3,
        grips: &BTreeMap<u32, f32>,
    ) -> Influences {
        let squared = |way: Vec3| {
            let behind = (-way.dot(normal)).max(0.0);
            (way.length_squared() + (OUTSIDE * OUTSIDE - 1.0) * behind * behind)
                / (self.size * self.size)
        };
        let distances = || self.samples.iter().map(|it| squared(point - it.point) + 1e-6);
        let edge = 1.0 / (SPREAD * SPREAD * distances().fold(f32::MAX, f32::min));
        let mut mix = Mix::default();
        for (sample, distance) in
            self.samples.iter().zip(distances()).filter(|it| it.1 * edge < 1.0)
        {
            let weight = 1.0 / (distance * edge) - 1.0;
            mix.add(&sample.influences, weight * weight);
        }
        let (way, under) = self.nearest(point);
        let grip = |joint| grips.get(&joint).copied().unwrap_or(1.0);
        let (under, around) = (Mix::of(&under).scaled(grip).finish(), mix.scaled(grip).finish());
        let looseness = (way.length() / (TOUCHING * self.size)).min(1.0);
        Influences::between([&under, &around, &around], Vec3::new(1.0 - looseness, looseness, 0.0))
    }

    /// The nearest place outside the body for a point just under its skin. One that is deeper was
    /// tucked in on purpose, and stays.
    pub(super) fn surfaced(&self, point: Vec3) -> Result<Vec3> {
        let (reach, way) = (SHALLOW * self.size, self.nearest(point).0);
        if way.length() < reach && self.contains(point)? {
            // Shells overlap, so the nearest skin may itself be buried.
            let around = (0..27)
                .map(|at| Vec3::from([at % 3, at / 3 % 3, at / 9].map(|it| it as f32 - 1.0)));
            let ways = [-way].into_iter().chain(around).filter_map(Vec3::try_normalize);
            for place in (1..=10).flat_map(|step| {
                ways.clone().map(move |way| point + way * (0.1 * reach * step as f32))
            }) {
                if !self.contains(place)? && self.nearest(place).0.length() > 0.08 * reach {
                    return Ok(place);
                }
            }
        }
        Ok(point)
    }

    /// With joints and weights alone, and swollen by `margin`.
    pub(super) fn collider(&self, margin: f32) -> Result<Mesh> {
        let mut triangles = self.sheet.triangles.clone();
        let used = self.tree.mesh().compact(&mut triangles)?;
        let normals = self.sheet.normals()?;
        let points =
            used.iter().map(|&at| self.sheet.points[at as usize] + normals[at as usize] * margin);
        let influences =
            try_collect(used.len(), used.iter().map(|&at| self.influences[at as usize]))?;
        with_influences(MeshBuilder::new(try_collect(used.len(), points)?, triangles), &influences)
            .build()
    }
}

pub(super) fn with_influences(mesh: MeshBuilder, all: &[Influences]) -> MeshBuilder {
    mesh.attribute(Attribute::Joints, WIDTH, Influences::joints(all).map(|it| it as f32).collect())
        .attribute(Attribute::Weights, WIDTH, Influences::weights(all).collect())
}

/// Drops the parts of a body that lie wholly on a garment.
fn leave_out(body: &mut Sheet, garment: &Sheet) -> Result<()> {
    let (tree, (parts, count)) = (garment.tree()?, body.parts());
    let (tolerance, mut is_own) =
        (1e-3 * f64::from(tree.bounds().diagonal()), try_filled(false, count)?);
    for (at, triangle) in body.triangles.iter().enumerate() {
        let is_own = &mut is_own[parts[triangle[0] as usize] as usize];
        *is_own = *is_own || tree.closest_point(body.middle(at).as_dvec3(), tolerance).is_none();
    }
    body.triangles.retain(|triangle| is_own[parts[triangle[0] as usize] as usize]);
    Ok(())
}
