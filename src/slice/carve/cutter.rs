//! A tool in a mesh's own space, with the planes of its faces.

use crate::Result;
use crate::convex::Hull;
use crate::geometry::{Aabb, Plane, Transform, tolerance};
use crate::slice::wall::Wall;
use crate::solid::boolean::Tool;
use crate::solid::wireframe::{Clipper, HalfEdge, Wireframe};
use glam::DVec3;

/// A tool that is more than this many times the mesh's size is trimmed, to keep the grid fine.
const OVERSIZE: f32 = 256.0;

#[derive(Default)]
pub(in crate::slice) struct Cutter {
    pub(in crate::slice) tool: Tool,
    pub(in crate::slice) walls: Vec<Wall>,
}

/// The sides of a box, as [`Wireframe::of_box`] numbers them.
pub(in crate::slice) fn box_walls(min: DVec3, max: DVec3) -> [Wall; 6] {
    [0, 1, 2, 3, 4, 5].map(|side| {
        let (outward, level) =
            if side % 2 == 0 { (-1.0, min[side / 2]) } else { (1.0, max[side / 2]) };
        Wall {
            plane: Plane::of_unit_normal(DVec3::AXES[side / 2] * outward, level * outward),
            cells: None,
        }
    })
}

impl Cutter {
    /// A hull that `placement` puts in the world, in the space of the object there. There is none
    /// if it is clear of the object's `bounds`.
    pub(super) fn of_hull(
        hull: &Hull,
        placement: &Transform,
        object: &Transform,
        bounds: &Aabb,
    ) -> Result<Option<Self>> {
        let back = object.linear().inverse();
        let (linear, shift) =
            (back * placement.linear(), back * (placement.translation() - object.translation()));
        let (for_normals, is_mirrored) = (linear.inverse().transpose(), linear.determinant() < 0.0);
        let mut cutter = Self::default();
        let Self { tool, walls } = &mut cutter;
        tool.points.extend(hull.vertices().iter().map(|it| linear * it.as_dvec3() + shift));
        for (face, wall) in hull.faces().zip(0..) {
            let (hub, normal) = (face.corners[0], for_normals * face.plane.normal());
            walls.push(Wall {
                plane: Plane::through(tool.points[hub as usize], normal)?,
                cells: None,
            });
            for edge in face.corners[1..].windows(2) {
                tool.triangles.push(if is_mirrored {
                    [hub, edge[1], edge[0]]
                } else {
                    [hub, edge[0], edge[1]]
                });
                tool.walls.push(wall);
            }
        }
        let reach = tool.points.iter().fold(Aabb::EMPTY, |all, it| all.including(it.as_vec3()));
        if !reach.overlaps(bounds) {
            return Ok(None);
        }
        if reach.diagonal() <= OVERSIZE * bounds.diagonal() {
            return Ok(Some(cutter));
        }
        let room = bounds.grown(bounds.diagonal() + tolerance::diagram_margin(bounds) as f32);
        Self::of_box(&room, walls).map(|it| Some(it).filter(|it| !it.tool.triangles.is_empty()))
    }

    /// What lies of a box behind some walls.
    pub(in crate::slice) fn of_box(bounds: &Aabb, others: &[Wall]) -> Result<Self> {
        let (min, max) = (bounds.min.as_dvec3(), bounds.max.as_dvec3());
        let (mut frame, faces) = Wireframe::of_box(min, max);
        let (first, mut walls) = (faces.first_cap(), box_walls(min, max).to_vec());
        if !others.is_empty() {
            let thickness = 1e-3 * tolerance::rounding(bounds);
            let slabs: Vec<_> = others.iter().map(|wall| (wall.plane, thickness)).collect();
            Clipper::new(faces).clip(&frame.clone(), &slabs, walls.len() as u32, &mut frame)?;
            walls.extend_from_slice(others);
        }
        let mut edges: Vec<_> = frame.edges.iter().flat_map(|edge| edge.halves()).collect();
        edges.sort_by_cached_key(|edge| edge.face);
        let mut tool =
            Tool { points: frame.points.iter().map(|it| it.position).collect(), ..Tool::default() };
        for border in edges.chunk_by(|a, b| a.face == b.face) {
            let hub = border[0].ends[0];
            for &HalfEdge { face, ends: [from, to] } in
                border.iter().filter(|it| !it.ends.contains(&hub))
            {
                tool.triangles.push([hub, from, to]);
                tool.walls.push(face - first);
            }
        }
        Ok(Self { tool, walls })
    }

    pub(super) fn planes(&self) -> Vec<Plane> {
        self.walls.iter().map(|wall| wall.plane).collect()
    }
}
