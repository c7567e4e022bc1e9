//! Closed test shapes, the same to the bit on every platform.

use crate::model::Model;
use kerf::glam::{Vec2, Vec3};
use std::collections::BTreeMap;
use std::f32::consts::TAU;

/// A box of eight shared vertices. Faces come as -X, +X, -Y, +Y, -Z, +Z, two triangles each.
pub fn cuboid(min: Vec3, max: Vec3) -> Model {
    let corner =
        |bits: usize| Vec3::from_array([0, 1, 2].map(|axis| [min, max][bits >> axis & 1][axis]));
    let faces =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    Model::new(
        (0..8).map(corner),
        faces.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).collect(),
    )
}

/// The cube from -0.5 to 0.5.
pub fn cube() -> Model {
    cuboid(Vec3::splat(-0.5), Vec3::splat(0.5))
}

/// The unit sphere of 20 × 4^`divisions` triangles.
pub fn icosphere(divisions: u32) -> Model {
    let golden = (1.0 + 5f32.sqrt()) / 2.0;
    let mut points = Vec::new();
    for (short, long) in [(1.0, golden), (1.0, -golden), (-1.0, golden), (-1.0, -golden)] {
        points.extend([
            Vec3::new(0.0, short, long),
            Vec3::new(short, long, 0.0),
            Vec3::new(long, 0.0, short),
        ]);
    }
    // A face is three corners that are an edge, of length 2, from each other.
    let mut triangles = Vec::new();
    for [a, b, c] in (0..12 * 12 * 12u32).map(|n| [n / 144, n / 12 % 12, n % 12]) {
        let [p, q, r] = [a, b, c].map(|corner| points[corner as usize]);
        let is_face = [p - q, q - r, r - p].iter().all(|edge| (edge.length() - 2.0).abs() < 0.1);
        if a < b && a < c && is_face && p.dot(q.cross(r)) > 0.0 {
            triangles.push([a, b, c]);
        }
    }
    points.iter_mut().for_each(|point| *point = point.normalize());
    for _ in 0..divisions {
        let mut middles = BTreeMap::new();
        let mut middle = |a: u32, b: u32| {
            *middles.entry((a.min(b), a.max(b))).or_insert_with(|| {
                points.push((points[a as usize] + points[b as usize]).normalize());
                points.len() as u32 - 1
            })
        };
        let quarters = |&[a, b, c]: &[u32; 3]| {
            let [ab, bc, ca] = [middle(a, b), middle(b, c), middle(c, a)];
            [[a, ab, ca], [b, bc, ab], [c, ca, bc], [ab, bc, ca]]
        };
        triangles = triangles.iter().flat_map(quarters).collect();
    }
    Model::new(points, triangles)
}

/// The point `step` of `steps` around the unit circle.
pub fn on_circle(step: u32, steps: u32) -> Vec2 {
    let angle = TAU * (step % steps) as f32 / steps as f32;
    Vec2::new(libm::cosf(angle), libm::sinf(angle))
}

/// Turns a closed, anticlockwise profile of (radius, height) about Y. The first and last
/// meridians are separate vertices, as a UV seam makes them.
pub fn lathe(profile: &[Vec2], steps: u32) -> Model {
    let count = profile.len() as u32;
    let meridian = |step| {
        let turn = on_circle(step, steps);
        profile.iter().map(move |point| Vec3::new(point.x * turn.x, point.y, point.x * turn.y))
    };
    let mut triangles = Vec::new();
    for (step, at) in (0..steps).flat_map(|step| (0..count).map(move |at| (step, at))) {
        let next = (at + 1) % count;
        let [a, b, c, d] = [(step, at), (step, next), (step + 1, next), (step + 1, at)]
            .map(|(step, at)| step * count + at);
        triangles.extend((profile[next as usize].x != 0.0).then_some([a, b, c]));
        triangles.extend((profile[at as usize].x != 0.0).then_some([a, c, d]));
    }
    Model::new((0..=steps).flat_map(meridian), triangles)
}

/// A ring of radius 1 about Y, 0.4 thick in radius, of 2 × `around` × `across` triangles.
pub fn torus(around: u32, across: u32) -> Model {
    let profile: Vec<_> = (0..across).map(|step| Vec2::X + 0.4 * on_circle(step, across)).collect();
    lathe(&profile, around)
}

/// The outer faces of the unit cubes at `cells`, each face with its own vertices.
pub fn blocks(cells: &[[i32; 3]]) -> Model {
    let (mut points, mut triangles) = (Vec::new(), Vec::new());
    for cell in cells {
        let low = Vec3::from_array(cell.map(|n| n as f32));
        let block = cuboid(low, low + 1.0);
        for (face, pair) in block.triangles.chunks(2).enumerate() {
            let mut neighbour = *cell;
            neighbour[face / 2] += [-1, 1][face % 2];
            if !cells.contains(&neighbour) {
                let first = points.len() as u32;
                let corners = [pair[0][0], pair[0][1], pair[0][2], pair[1][2]];
                points.extend(corners.map(|corner| block.vertices[corner as usize].position));
                triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
            }
        }
    }
    Model::new(points, triangles)
}
