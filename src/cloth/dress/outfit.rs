//! Makes a cloth of a garment and its body.

use super::body::Body;
use super::capsules::{self, Clearance};
use super::holds::Fit;
use super::influences::{Influences, WIDTH};
use super::one_sided::drawn_normals;
use super::sheet::Sheet;
use super::steps;
use crate::Result;
use crate::cloth::detail::Detail;
use crate::cloth::drive::{Anchor, SkinWeights};
use crate::cloth::object::Cloth;
use crate::cloth::options::{ClothOptions, is_amount};
use crate::cloth::particles::{Paint, UNLIMITED};
use crate::cloth::room::Room;
use crate::cloth::ties::{BoneCapsule, Figure, Wearer};
use crate::error::ensure;
use crate::geometry::rank;
use crate::limits::check_limit;
use crate::memory::{try_collect, try_filled};
use crate::mesh::{Attribute, Mesh};
use crate::pick::MeshTree;
use crate::zone::Zone;
use glam::{Mat4, Vec3};
use std::sync::Arc;

/// A body's size in metres. Outside these `units_per_meter` is wrong.
const BODY_SIZES: std::ops::RangeInclusive<f32> = 0.03..=40.0;
/// Colliders stand off the skin by this share of the proxy's edge, for what shows between particles.
const MARGIN: f32 = 0.15;
/// And by how far this share of the drawn vertices lies behind the proxy, as in pleats.
const COVERED: f32 = 0.9;
/// A proxy cannot show folds as narrow as its edges, and would crumple like paper in trying. So it
/// is stiffened until so many edges stand out under their own weight.
const FOLD: f32 = 3.0;
/// For the margin, and for folds, no edge counts as longer than this share of the body's size.
const LONGEST_EDGES: [f32; 2] = [0.1, 0.035];
/// A backstop's radius, as a share of the body's size.
const BACKSTOP_RADIUS: f32 = 0.1;
pub(super) const MAX_CAPSULES: u32 = 1024;

/// What a garment collides with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BodyCollision {
    /// Capsules on the bones.
    #[default]
    Capsules,
    /// The body's whole skinned mesh.
    Mesh,
    /// Only the colliders that the host gives it.
    None,
}

/// How to dress a body. Whatever is given here is used as it is.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DressOptions<'a> {
    /// Gravity says which way is up.
    pub cloth: ClothOptions,
    /// The most particles that a proxy may have. Default 500.
    pub particle_count: u32,
    /// Default [`BodyCollision::Capsules`].
    pub collision: BodyCollision,
    /// The mesh to simulate. Its joints and weights go before the garment's, and those before the
    /// body's.
    pub proxy: Option<&'a Mesh>,
    /// [`Paint::MaxDistance`] for each vertex of the garment.
    pub max_distances: Option<&'a [f32]>,
    /// [`Paint::Backstop`] for each vertex of the garment.
    pub backstops: Option<&'a [f32]>,
    /// In place of fitted ones.
    pub capsules: Option<&'a [BoneCapsule]>,
}

impl Default for DressOptions<'_> {
    fn default() -> Self {
        let (cloth, collision, proxy, max_distances, backstops, capsules) = Default::default();
        Self { cloth, particle_count: 500, collision, proxy, max_distances, backstops, capsules }
    }
}

impl DressOptions<'_> {
    fn check(&self, garment: &Mesh) -> Result<()> {
        self.cloth.check()?;
        steps::check_particle_count(self.particle_count)?;
        for (values, name) in [(self.max_distances, "max_distances"), (self.backstops, "backstops")]
        {
            let Some(values) = values else { continue };
            let (given, count) = (values.len(), garment.positions().len());
            ensure!(given == count, "there are {given} {name} for the garment's {count} vertices");
            for (at, &value) in values.iter().enumerate() {
                ensure!(
                    is_amount(value),
                    "{name}[{at}] is {value}; it must be finite and not negative"
                );
            }
        }
        let count = self.capsules.map_or(0, <[_]>::len);
        let are_used = count == 0 || self.collision == BodyCollision::Capsules;
        ensure!(are_used, "capsules are given, but the garment is not to collide with capsules");
        Self::check_capsule_count(count)
    }

    pub(crate) fn check_capsule_count(count: usize) -> Result<()> {
        check_limit(count as u64, "capsules", MAX_CAPSULES, "for one garment")
    }
}

impl Cloth {
    /// Makes a garment, modelled on the bind pose of a skinned body, a cloth that holds on that body
    /// and stays outside it. The detail is the garment as it is drawn. Each frame needs only
    /// [`Self::set_transform`], [`Self::set_pose`] and a step.
    pub fn dress(garment: &Mesh, body: &Mesh, options: &DressOptions) -> Result<(Self, Detail)> {
        Self::dress_within(&Room::UNLIMITED, garment, body, options)
    }

    pub(crate) fn dress_within(
        room: &Room,
        garment: &Mesh,
        body: &Mesh,
        options: &DressOptions,
    ) -> Result<(Self, Detail)> {
        let _zone = Zone::Dress.enter();
        options.check(garment)?;
        room.admit(Detail::estimate_bytes(garment) as u64)?;
        let whole = Sheet::welded(garment, "garment")?;
        let body = Body::new(body, Some(&whole))?;
        body.check_fit(&whole)?;
        let unit = options.cloth.units_per_meter;
        ensure!(
            BODY_SIZES.contains(&(body.size / unit)),
            "the body is {} m across, since units_per_meter is {unit}; that must be 1 for metres, \
             or 100 for centimetres",
            body.size / unit
        );
        let mut cloth = match options.proxy {
            Some(proxy) => {
                body.check_fit(&Sheet::welded(proxy, "proxy")?).map_err(|it| it.within("proxy"))?;
                Self::within(room, proxy, proxy.winding(), &options.cloth)?
            }
            None => {
                let proxy = steps::proxy(garment, options.particle_count)?;
                Self::within(room, &proxy, proxy.winding(), &options.cloth)?
            }
        };
        let detail = match garment.attribute(Attribute::Normal) {
            Some(_) => Detail::new(&cloth, garment)?,
            None => {
                Detail::with_normals(&cloth, garment, &mut drawn_normals(garment)?.into_iter())?
            }
        };
        if options.proxy.is_none() {
            cloth.lift_out_of(&body)?;
        }
        let triangles = cloth.surface.live_triangles().map(|it| it.1).collect();
        let sheet =
            Sheet { points: cloth.particles.data.iter().map(|it| it.start).collect(), triangles };
        let fitting = Fitting { garment, body: &body, fit: Fit::new(&sheet, &body)?, options };
        let wearer = fitting.figure()?.map(Wearer::new).transpose()?;
        let sources = fitting.nearest_vertices()?;
        fitting.bind(&mut cloth, room, &sources, wearer.as_ref())?;
        fitting.paint(&mut cloth, &sources)?;
        cloth.wear(wearer)?;
        Ok((cloth, detail))
    }

    /// Changes the rest shape too, so that the cloth is at ease there.
    fn lift_out_of(&mut self, body: &Body) -> Result<()> {
        for vertex in &mut self.surface.vertices {
            vertex.rest = body.surfaced(vertex.rest)?;
            self.particles.data[vertex.particle as usize].start = vertex.rest;
        }
        self.particles.rest_at(|_, it| it.start, self.options.units_per_meter);
        Ok(())
    }

    pub(super) fn wear(&mut self, wearer: Option<Wearer>) -> Result<()> {
        let joints = self.drive.skin.as_ref().map_or(0, |skin| skin.joint_count);
        self.ties.pose = try_filled(Mat4::IDENTITY, joints as usize)?;
        (self.ties.is_dressed, self.ties.wearer) = (true, wearer);
        Ok(())
    }
}

struct Fitting<'a> {
    garment: &'a Mesh,
    body: &'a Body,
    fit: Fit<'a>,
    options: &'a DressOptions<'a>,
}

/// The nearest corner of the nearest triangle.
fn nearest_vertex(tree: &MeshTree, point: Vec3) -> usize {
    let hit = tree.closest_point(point.as_dvec3(), f64::INFINITY);
    hit.map_or(0, |hit| {
        tree.mesh().triangles()[hit.triangle as usize][hit.barycentrics.max_position()] as usize
    })
}

impl Fitting<'_> {
    fn up(&self) -> Vec3 {
        (-self.options.cloth.settings.gravity).normalize_or(Vec3::Y)
    }

    /// The proxy's mean edge, but no more than a share of the body's size.
    fn edge(&self, longest: f32) -> f32 {
        self.fit.sheet.spacing_for(self.fit.sheet.points.len()).min(longest * self.body.size)
    }

    /// For each particle, the garment's vertex that speaks for it.
    fn nearest_vertices(&self) -> Result<Vec<usize>> {
        let (points, triangles) =
            (self.garment.positions().to_vec(), self.garment.triangles().to_vec());
        let (tree, particles) = (Sheet { points, triangles }.tree()?, &self.fit.sheet.points);
        try_collect(particles.len(), particles.iter().map(|&point| nearest_vertex(&tree, point)))
    }

    fn bind(
        &self,
        cloth: &mut Cloth,
        room: &Room,
        sources: &[usize],
        wearer: Option<&Wearer>,
    ) -> Result<()> {
        let of_proxy = self.options.proxy.map(Influences::of_mesh).transpose()?.flatten();
        let (of_garment, of_body) =
            (Influences::of_mesh(self.garment)?, self.fit.influences(self.up())?);
        let of_vertex = |(vertex, particle): (usize, u32)| {
            let at = particle as usize;
            let given = [
                of_proxy.as_ref().map(|it| it[vertex]),
                of_garment.as_ref().map(|it| it[sources[at]]),
            ];
            let given = given.into_iter().flatten().find(Influences::carries);
            given.unwrap_or(of_body[at])
        };
        let all =
            try_collect(cloth.vertex_count(), cloth.vertex_particles().enumerate().map(of_vertex))?;
        let joints: Vec<u32> = Influences::joints(&all).collect();
        let own = joints.iter().max().map_or(0, |last| last.saturating_add(1));
        let count = own.max(self.body.joint_count).max(wearer.map_or(Ok(0), Wearer::joint_count)?);
        let weights = SkinWeights::new(count, WIDTH, joints, Influences::weights(&all).collect());
        cloth.bind_skin_within(
            room,
            &weights,
            BACKSTOP_RADIUS * self.body.size / cloth.options.units_per_meter,
        )?;
        // Backstops lie towards the body, whichever way the triangles face.
        if let Some(skin) = &mut cloth.drive.skin {
            for (at, &normal) in self.fit.normals.iter().enumerate() {
                skin.bindings[at].normal = normal;
                skin.set_anchor(at, Anchor { normal, ..skin.anchor(at) });
            }
        }
        Ok(())
    }

    fn paint(&self, cloth: &mut Cloth, sources: &[usize]) -> Result<()> {
        let mut limits = self.fit.limits(self.up())?;
        let given = [self.options.max_distances, self.options.backstops];
        for (own, &source) in limits.iter_mut().zip(sources) {
            *own = [0, 1].map(|limit| given[limit].map_or(own[limit], |values| values[source]));
        }
        if let Some(distances) = given[0] {
            // A pin between the particles must not be lost.
            let tree = self.fit.sheet.tree()?;
            let pins = self.garment.positions().iter().zip(distances).filter(|it| *it.1 == 0.0);
            pins.for_each(|(&point, _)| limits[nearest_vertex(&tree, point)][0] = 0.0);
        }
        for (limit, paint) in [Paint::MaxDistance, Paint::Backstop].into_iter().enumerate() {
            let values = cloth.vertex_particles().map(|at| limits[at as usize][limit]);
            cloth.paint(paint, &try_collect(values.len(), values)?)?;
        }
        let ClothOptions { material, units_per_meter, .. } = self.options.cloth;
        let length = FOLD * self.edge(LONGEST_EDGES[1]) / units_per_meter;
        let stiffness = material.density * 9.81 * length * length * length;
        let factor = (1.0 + stiffness * material.bend_compliance).min(UNLIMITED);
        cloth.paint(Paint::Bend, &try_filled(factor, cloth.vertex_count())?)
    }

    fn figure(&self) -> Result<Option<Figure>> {
        let sheet = self.fit.sheet;
        Ok(match (self.options.collision, self.options.capsules) {
            (BodyCollision::None, _) => None,
            (BodyCollision::Mesh, _) => {
                Some(Figure::Mesh(Arc::new(self.body.collider(self.margin()?)?)))
            }
            (_, Some(given)) => Some(Figure::Capsules(given.to_vec())),
            _ => {
                let area = sheet.area() / sheet.points.len() as f32;
                let clearance = Clearance { margin: self.margin()?, points: &sheet.points, area };
                Some(Figure::Capsules(capsules::fit(self.body, clearance)))
            }
        })
    }

    fn margin(&self) -> Result<f32> {
        let Fit { sheet, normals, .. } = &self.fit;
        let (tree, drawn) = (sheet.tree()?, self.garment.positions());
        let depth = |point: &Vec3| {
            let hit = tree.closest_point(point.as_dvec3(), f64::INFINITY)?;
            let normal = normals[sheet.triangles[hit.triangle as usize][0] as usize];
            Some((hit.point.as_vec3() - *point).dot(normal).max(0.0))
        };
        let mut depths: Vec<f32> =
            drawn.iter().step_by(drawn.len().div_ceil(1000)).filter_map(depth).collect();
        depths.sort_by_cached_key(|&depth| rank(depth));
        let behind = depths.get((COVERED * depths.len() as f32) as usize).copied().unwrap_or(0.0);
        let edge = self.edge(LONGEST_EDGES[0]);
        Ok(MARGIN * edge + behind.min(edge))
    }
}
