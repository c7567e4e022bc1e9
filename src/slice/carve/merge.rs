//! Joins a tool's faces with the mesh's that they continue.
//!
//! A face that stepped clear of the mesh's leaves a step of a few roundings. It is closed, and the
//! two are filled as one. So a slot that was carved in many strokes has the triangles of one.

use super::flush::Step;
use crate::Result;
use crate::geometry::{Aabb, rank, tolerance};
use crate::memory::try_with_capacity;
use crate::mesh::groups::{Group, Grouped};
use crate::mesh::{Mesh, is_collapsed};
use crate::solid::boolean::{Facets, Filler, MOST_SLIDE, NONE};
use crate::spatial::closest::area_normal;
use crate::spatial::{KeyTable, position_key};
use glam::{DVec3, Vec3};

/// A corner steps by twice the slack along each of three faces.
const STEP: f64 = MOST_SLIDE;
/// Art is full of points in rows along the axes, and of none along this.
const SKEW: DVec3 = DVec3::new(0.48, 0.6, 0.64);

/// `region` holds the tool, whose faces were within `slack` of the mesh's.
pub(super) fn merge_coplanar(
    mut mesh: Mesh,
    first_new: usize,
    steps: &[Step],
    region: &Aabb,
    slack: f64,
) -> Result<Mesh> {
    close_steps(&mut mesh.positions, first_new, steps, region, slack);
    let surface = mesh.solid()?;
    let (mut kept, mut near) =
        (Grouped::new(try_with_capacity(surface.triangles.len())?), Vec::new());
    for (group, triangles) in surface.iter() {
        for &triangle in triangles {
            match Aabb::of_triangle(mesh.corners(triangle)).overlaps(region) {
                true => near.push((triangle, group)),
                false => kept.triangles.push(triangle),
            }
        }
        kept.end_run(group);
    }
    near.sort_by_cached_key(|face| face.1.layer);
    let mut refilled = Grouped::default();
    for faces in near.chunk_by(|a, b| a.1.layer == b.1.layer) {
        refill(&mesh, faces, region, slack, &mut refilled)?;
    }
    kept.merge(&[refilled])?;
    mesh.as_piece(kept)
}

/// Moves each new vertex onto the first vertex beside it, or else back to where the tool's faces
/// were, so that the next tool is flush with them too. Equal positions stay equal.
fn close_steps(
    positions: &mut [Vec3],
    first_new: usize,
    steps: &[Step],
    region: &Aabb,
    slack: f64,
) {
    let reach = STEP * slack;
    let step_back = |place: DVec3, step: &Step| {
        let height = step.plane.signed_distance(place);
        let is_on_it = (height - step.length).abs() <= slack
            && step.bounds.including(place.as_vec3()) == step.bounds;
        if is_on_it { place - step.plane.normal() * height } else { place }
    };
    let within = positions.iter().enumerate().filter(|it| region.including(*it.1) == *region);
    let vertices: Vec<_> =
        within.map(|(vertex, at)| (at.as_dvec3().dot(SKEW), vertex, at.as_dvec3())).collect();
    let mut sorted = vertices.clone();
    sorted.sort_by_cached_key(|it| rank(it.0));
    for &(level, vertex, place) in vertices.iter().filter(|it| it.1 >= first_new) {
        let from = sorted.partition_point(|it| it.0 < level - reach);
        let others = sorted[from..].iter().take_while(|it| it.0 <= level + reach);
        let is_old_twin = |other: &(f64, usize, DVec3)| other.1 < first_new && other.2 == place;
        let near = others.filter(|it| it.2.distance(place) <= reach);
        positions[vertex] = match near.min_by_key(|it| (!is_old_twin(it), it.1)) {
            Some(target) if target.1 != vertex => positions[target.1],
            _ => steps.iter().fold(place, step_back).as_vec3(),
        };
    }
}

#[derive(Clone, Copy)]
struct HalfEdge {
    facet: u32,
    ends: [u32; 2],
    /// The facet's vertex at the first end.
    vertex: u32,
}

fn refill(
    mesh: &Mesh,
    faces: &[([u32; 3], Group)],
    region: &Aabb,
    slack: f64,
    to: &mut Grouped,
) -> Result<()> {
    let (mut weld, mut positions) = (KeyTable::try_new(3 * faces.len())?, Vec::new());
    let mut point_at = |position: Vec3| {
        let (point, is_new) = weld.insert(position_key(position));
        positions.extend(is_new.then_some(position));
        point
    };
    let numbered = faces.iter().map(|&face| (face, mesh.corners(face.0).map(&mut point_at)));
    let (faces, triangles): (Vec<_>, Vec<_>) = numbered.filter(|it| !is_collapsed(it.1)).unzip();
    let mut facets = Facets::new(&triangles);
    facets.grow(0, mesh, &faces, slack);
    let (mut edges, mut normals) = (Vec::new(), vec![DVec3::ZERO; faces.len()]);
    for (at, (points, &facet)) in triangles.iter().zip(&facets.seeds).enumerate() {
        normals[facet as usize] += area_normal(mesh.corners(faces[at].0).map(Vec3::as_dvec3));
        for edge in (0..3).filter(|&edge| !facets.is_within(at, edge)) {
            let ends = [points[edge], points[(edge + 1) % 3]];
            edges.push(HalfEdge { facet, ends, vertex: faces[at].0[edge] });
        }
    }
    drop_straight_points(&mut edges, &positions, region, STEP * slack);
    edges.sort_by_cached_key(|edge| edge.facet);
    let (mut filler, mut vertices) = (Filler::default(), vec![NONE; positions.len()]);
    for edges in edges.chunk_by(|a, b| a.facet == b.facet) {
        let (facet, outline) = (edges[0].facet as usize, edges.iter().map(|it| it.ends));
        edges.iter().for_each(|edge| vertices[edge.ends[0] as usize] = edge.vertex);
        let plane = (normals[facet], tolerance::cap_noise(&mesh.bounds));
        filler.fill(&outline.collect::<Vec<_>>(), &positions, plane, false);
        to.triangles
            .extend(filler.filled.triangles.iter().map(|it| it.map(|it| vertices[it as usize])));
        to.end_run(faces[facet].1);
    }
    Ok(())
}

/// Leaves out the points at which two facets meet along a straight line, and no others do. All the
/// triangles at a point within `region` are at hand.
fn drop_straight_points(edges: &mut Vec<HalfEdge>, positions: &[Vec3], region: &Aabb, reach: f64) {
    // For each point, the edges that leave it and the ones that come to it.
    let mut links = vec![[Vec::new(), Vec::new()]; positions.len()];
    for (number, edge) in edges.iter().enumerate() {
        (0..2).for_each(|end| links[edge.ends[end] as usize][end].push(number));
    }
    for point in (0..positions.len()).filter(|&it| region.including(positions[it]) == *region) {
        let (&[a, b], &[c, d]) = (&links[point][0][..], &links[point][1][..]) else { continue };
        let pairs =
            if edges[c].facet == edges[a].facet { [(c, a), (d, b)] } else { [(d, a), (c, b)] };
        let [chord, back] =
            pairs.map(|(coming, leaving)| [edges[coming].ends[0], edges[leaving].ends[1]]);
        let [from, to] =
            chord.map(|end| positions[end as usize].as_dvec3() - positions[point].as_dvec3());
        if pairs.iter().all(|&(coming, leaving)| edges[coming].facet == edges[leaving].facet)
            && chord == [back[1], back[0]]
            && from.dot(to) < 0.0
            && from.cross(to).length() <= reach * from.distance(to)
        {
            for (coming, leaving) in pairs {
                let end = edges[leaving].ends[1];
                (edges[coming].ends[1], edges[leaving].facet) = (end, NONE);
                links[end as usize][1]
                    .iter_mut()
                    .filter(|it| **it == leaving)
                    .for_each(|it| *it = coming);
            }
        }
    }
    edges.retain(|edge| edge.facet != NONE);
}
