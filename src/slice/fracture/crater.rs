//! Lays a pattern within the radius of a hit.
//!
//! The cells that break loose are ringed by guards: sites whose own cells stay. A guard is added
//! wherever a cell would reach out of the radius, so there are as few as will do, and the hole has
//! few faces.

use super::diagram::Diagram;
use super::frame::Frame;
use super::pattern::{BRICK, Bond, Layout, Pattern, wall_frame, web, wood_metric};
use crate::Result;
use crate::geometry::{Aabb, Plane, Random};
use crate::mesh::Mesh;
use crate::solid::Columns;
use crate::solid::wireframe::{Clipper, Wireframe};
use crate::sync::Jobs;
use glam::{BVec3, DMat3, DVec3, Vec3};
use std::f64::consts::PI;

/// Sites lie within this share of the radius.
const SITE_REACH: f64 = 0.65;
/// A guard ends a cell between these shares of the radius, which makes the hole jagged.
const RIM: [f64; 2] = [0.72, 0.92];
/// An object that lies within this share of the radius of the hit, through its thickness, breaks
/// right through. Stone and wood chip sooner than glass and bricks do.
const THIN: [f64; 2] = [0.35, 0.8];
/// A brick that has less than this share of itself in the wall is not laid.
const FLUSH_JOINT: f64 = 0.01;
/// Places tried for a site within the solid.
const TRIES: usize = 24;
/// Each guard takes a good part of a cell, so this many are never needed.
const MOST_GUARDS: usize = 128;

/// A local fracture's arguments.
pub(super) struct Hit {
    /// In the mesh's own space.
    pub(super) point: DVec3,
    /// In the world.
    pub(super) radius: f64,
    /// How far rough faces stray from their cells.
    pub(super) depth: f64,
    pub(super) count: usize,
    pub(super) seed: u64,
    pub(super) to_world: DMat3,
}

impl Hit {
    /// Whether all of a box is within the radius.
    pub(super) fn engulfs(&self, &Aabb { min, max }: &Aabb) -> bool {
        let corner =
            |bits: u8| Vec3::select(BVec3::new(bits & 1 > 0, bits & 2 > 0, bits > 3), max, min);
        (0..8).all(|it| {
            (self.to_world * (corner(it).as_dvec3() - self.point)).length() <= self.radius
        })
    }

    /// The box around a ball at the hit, in the mesh's own space.
    pub(super) fn bounds(&self, radius: f64) -> Aabb {
        let rows = self.to_world.inverse().transpose();
        let half = DVec3::from([0, 1, 2].map(|axis| rows.col(axis).length())) * radius;
        Aabb { min: (self.point - half).as_vec3(), max: (self.point + half).as_vec3() }
    }
}

/// The space that may break, in a frame: a ball, or a disc right through what is thin.
struct Reach {
    frame: Frame,
    center: DVec3,
    radius: f64,
    stray: f64,
    is_disc: bool,
}

impl Reach {
    fn new(frame: Frame, hit: &Hit, thin: f64) -> Self {
        // Rough faces stay within the radius too.
        let (stray, whole) = (hit.depth, hit.radius - hit.depth.min(hit.radius / 2.0));
        let center = frame.from_local * hit.point;
        let depth = (center.z - frame.low.z).max(frame.high.z - center.z);
        let is_disc = depth < thin * whole;
        let radius = if is_disc { (whole * whole - depth * depth).sqrt() } else { whole };
        Self {
            frame,
            center: if is_disc { center.with_z(frame.middle().z) } else { center },
            radius,
            stray,
            is_disc,
        }
    }

    /// The part of an offset that counts.
    fn across(&self, offset: DVec3) -> DVec3 {
        if self.is_disc { offset.with_z(0.0) } else { offset }
    }

    fn distance(&self, place: DVec3) -> f64 {
        self.across(place - self.center).length()
    }
}

/// `excerpt` is what lies of `mesh` around the hit, and `room` the box that the cells are kept in.
pub(super) fn layout(
    mesh: &Mesh,
    excerpt: &Mesh,
    room: &Aabb,
    hit: &Hit,
    pattern: Pattern,
) -> Result<Layout> {
    let (mut random, to_world) = (Random(hit.seed), hit.to_world);
    if let Pattern::Brick { up } = pattern {
        return Ok(bricks(
            mesh,
            &Reach::new(wall_frame(excerpt, up, to_world)?, hit, THIN[1]),
            hit.count,
        ));
    }
    let reach = Reach::new(
        Frame::of(excerpt, to_world)?,
        hit,
        THIN[usize::from(pattern == Pattern::Glass)],
    );
    let (sites, metric) = match pattern {
        Pattern::Glass => {
            (web(reach.center, [SITE_REACH * reach.radius; 2], hit.count, &mut random), to_world)
        }
        Pattern::Wood { grain } => {
            (scatter(excerpt, &reach, hit.count, &mut random)?, wood_metric(mesh, grain, to_world)?)
        }
        _ => (scatter(excerpt, &reach, hit.count, &mut random)?, to_world),
    };
    let mut layout =
        Layout::of_all(sites.iter().map(|&it| reach.frame.to_local * it).collect(), metric);
    add_guards(&mut layout, to_world, &reach, room, &mut random)?;
    Ok(layout)
}

/// Sites within the solid where there is any, a little closer together near the middle.
fn scatter(excerpt: &Mesh, reach: &Reach, count: usize, random: &mut Random) -> Result<Vec<DVec3>> {
    let solids: Vec<_> = excerpt.solid()?.solid_triangles().collect();
    let (columns, frame) = (Columns::of(excerpt, &solids)?, &reach.frame);
    let mut place = || loop {
        let offset =
            DVec3::new(random.fraction(), random.fraction(), random.fraction()) * 2.0 - 1.0;
        if reach.across(offset).length_squared() <= 1.0 {
            let scale =
                SITE_REACH * reach.radius * (1.0 - 0.4 * random.fraction() * random.fraction());
            let place = reach.center + offset * scale;
            break if reach.is_disc {
                place.with_z(reach.center.z + offset.z * frame.size().z / 2.0)
            } else {
                place
            };
        }
    };
    let tries = if solids.is_empty() { 0 } else { TRIES };
    let site = |_| {
        let inside =
            (0..tries).map(|_| place()).find(|&it| columns.holds((frame.to_local * it).as_vec3()));
        inside.unwrap_or_else(&mut place)
    };
    Ok((0..count).map(site).collect())
}

/// Up to `count` whole bricks, nearest first, and those around them as guards.
fn bricks(mesh: &Mesh, reach: &Reach, count: usize) -> Layout {
    let (frame, corner) = (&reach.frame, reach.across(BRICK).length() / 2.0);
    // So many fill a disc, or the half of a ball under a surface.
    let filled = match reach.is_disc {
        true => (count as f64 * BRICK.x * BRICK.y / PI).sqrt(),
        false => libm::cbrt(1.5 * count as f64 * BRICK.element_product() / PI),
    };
    // However few are asked for, the brick under the hit must fit.
    let height = reach.radius / (corner + filled.max(corner));
    // The bond starts at the mesh's corner, so that hits line up, and repeats every two bricks.
    let (start, size) = (frame.from_local * mesh.bounds.min.as_dvec3(), BRICK * height);
    let mut origin = reach.center - (reach.center - start).rem_euclid(2.0 * size);
    if reach.is_disc {
        origin.z = reach.center.z - size.z / 2.0;
    }
    let bond = Bond { origin, size, is_one_leaf: reach.is_disc };
    let around = reach.radius + 1.5 * size;
    let breaks = |site: DVec3| reach.distance(site) <= reach.radius - corner * height;
    let mut sites = bond.sites(reach.center - around, reach.center + around);
    // A joint that is flush with the wall's end would shave its skin off.
    let within = (frame.size() + size) / 2.0 - FLUSH_JOINT * size;
    sites.retain(|&site| (site - frame.middle()).abs().cmplt(within).all());
    sites.sort_by_cached_key(|&site| (!breaks(site), reach.distance(site).to_bits()));
    let wanted = sites.partition_point(|&site| breaks(site)).min(count);
    Layout {
        points: sites.iter().map(|&it| frame.to_local * it).collect(),
        wanted,
        metric: bond.metric(frame),
    }
}

fn add_guards(
    layout: &mut Layout,
    to_world: DMat3,
    reach: &Reach,
    room: &Aabb,
    random: &mut Random,
) -> Result<()> {
    let (diagram, frame) = (Diagram::new(layout, room, &Jobs::default())?, &reach.frame);
    let place_of = |site: usize| frame.from_local * diagram.site(site);
    // The outermost go first, and their guards serve the others too.
    let mut sites: Vec<_> =
        (0..diagram.len()).filter(|&it| diagram.extent(it..it + 1).is_some()).collect();
    sites.sort_by_cached_key(|&site| !reach.distance(place_of(site)).to_bits());
    // What a grain does to lengths in the frame.
    let grain = (layout.metric != to_world)
        .then(|| (to_world * frame.to_local).transpose() * layout.metric * frame.to_local);
    let through = frame.from_local.row(2);
    let slab = [
        Plane::new(through, frame.high.z + reach.stray)?,
        Plane::new(-through, reach.stray - frame.low.z)?,
    ];
    let slab = slab.map(|plane| plane.moved(1e-4 * f64::from(room.diagonal())));
    let (mut clipper, mut spare) =
        (Clipper::new(Wireframe::of_box(DVec3::ZERO, DVec3::ONE).1), Wireframe::default());
    for site in sites {
        let (own, mut cell) = (place_of(site), diagram.cell(site, &mut clipper)?);
        let (mut caps, mut planes) = (6 + diagram.neighbours(site).len(), slab.to_vec());
        let farthest = |cell: &Wireframe| {
            let places = cell.points.iter().map(|point| frame.from_local * point.position);
            let farthest = places.max_by(|&a, &b| reach.distance(a).total_cmp(&reach.distance(b)));
            farthest.filter(|&place| reach.distance(place) > reach.radius)
        };
        if farthest(&cell).is_none() {
            continue;
        }
        for &guard in &layout.points[layout.wanted..] {
            planes.push(diagram.bisector_with(site, guard)?);
        }
        for _ in 0..MOST_GUARDS {
            let slabs: Vec<_> =
                planes.drain(..).map(|plane| (plane, diagram.thickness())).collect();
            clipper.clip(&cell, &slabs, caps as u32, &mut spare)?;
            std::mem::swap(&mut cell, &mut spare);
            caps += slabs.len();
            let Some(corner) = farthest(&cell) else { break };
            // The guard mirrors the site in the point at which the way to the corner passes the rim.
            let rim = reach.radius * (RIM[0] + (RIM[1] - RIM[0]) * random.fraction());
            let (start, way) = (reach.across(own - reach.center), reach.across(corner - own));
            let (along, length) = (start.dot(way), way.length_squared());
            let share = ((along * along + length * (rim * rim - start.length_squared())).sqrt()
                - along)
                / length;
            // Straight ahead, a guard's own splinter would reach back through the hole. So it
            // leans along the grain, and its face still passes through that point.
            let way = grain.map_or(way, |grain| {
                let way = corner - own;
                grain.inverse() * way * (way.dot(grain * way) / way.length_squared())
            });
            let guard = frame.to_local * (own + way * (2.0 * share));
            layout.points.push(guard);
            planes.push(diagram.bisector_with(site, guard)?);
        }
    }
    Ok(())
}
