//! A solid as points and edges alone, for clipping by many planes in a row.
//!
//! Each edge knows its two faces, and a face is nothing but the edges that name it. So a clip
//! needs no search for shared edges, triangulates nothing and blends no attribute. What is left
//! in the end becomes a mesh once.

mod build;
mod clip;
mod deal;
mod fates;
mod in_plane;
mod passages;

pub(crate) use clip::Clipper;

use crate::geometry::Plane;
use crate::mesh::Mesh;
use crate::mesh::groups::Layer;
use crate::spatial::DisjointSets;
use glam::{DVec3, Vec3};

pub(crate) const NONE: u32 = u32::MAX;

/// A plane, and how near a point must be to lie in it.
pub(crate) type Slab = (Plane, f64);

#[derive(Clone, Copy)]
pub(crate) struct Point {
    pub(crate) position: DVec3,
    /// The points of the whole wireframe, lower first, on whose edge it lies. They are equal if
    /// it is that point. Off the edges, the first is one nearby and the second is [`NONE`].
    pub(crate) between: [u32; 2],
}

#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(crate) ends: [u32; 2],
    /// The face whose border runs from the first end to the second, and the one that runs back.
    pub(crate) faces: [u32; 2],
}

/// An edge as one face has it.
#[derive(Clone, Copy)]
pub(crate) struct HalfEdge {
    pub(crate) face: u32,
    pub(crate) ends: [u32; 2],
}

impl Edge {
    #[inline]
    pub(crate) fn halves(&self) -> [HalfEdge; 2] {
        let [from, to] = self.ends;
        [
            HalfEdge { face: self.faces[0], ends: [from, to] },
            HalfEdge { face: self.faces[1], ends: [to, from] },
        ]
    }
}

/// What a point of the whole wireframe stands for. A vertex has one for each layer that uses it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Origin {
    /// One of the mesh's vertices there.
    pub(crate) vertex: u32,
    pub(crate) shell: u32,
    pub(crate) layer: Layer,
}

/// What the faces' numbers mean. The triangles of the mesh's surface come first, then the void
/// beside a sheet, then one face across whatever a pose has torn open, and then the caps.
#[derive(Default)]
pub(crate) struct Faces {
    pub(crate) void: u32,
    /// For each face before the caps, whether it bounds no solid.
    sheets: Vec<bool>,
    /// Each triangle's points in the whole wireframe, or [`NONE`] if it is not in that.
    pub(crate) corners: Vec<[u32; 3]>,
    origins: Vec<Origin>,
}

impl Faces {
    #[inline]
    pub(crate) fn first_cap(&self) -> u32 {
        self.sheets.len() as u32
    }

    #[inline]
    pub(crate) fn is_sheet(&self, face: u32) -> bool {
        self.sheets.get(face as usize).is_some_and(|&is_sheet| is_sheet)
    }

    #[inline]
    pub(crate) fn origin_of(&self, point: &Point) -> Origin {
        self.origins[point.between[0] as usize]
    }

    /// Where the corners of a triangle are, facing out if it bounds a solid.
    pub(crate) fn triangle(&self, mesh: &Mesh, face: u32) -> [Vec3; 3] {
        let vertex = |point: u32| self.origins.get(point as usize).map_or(0, |it| it.vertex);
        mesh.corners(self.corners[face as usize].map(vertex))
    }
}

#[derive(Clone, Default)]
pub(crate) struct Wireframe {
    pub(crate) points: Vec<Point>,
    pub(crate) edges: Vec<Edge>,
}

impl Wireframe {
    /// A box, whose sides are the first six caps.
    pub(crate) fn of_box(min: DVec3, max: DVec3) -> (Self, Faces) {
        let faces =
            Faces { sheets: vec![true], origins: vec![Origin::default()], ..Faces::default() };
        let corner = |bits: u32| {
            let pick = |axis: usize| if bits >> axis & 1 == 0 { min[axis] } else { max[axis] };
            Point { position: DVec3::new(pick(0), pick(1), pick(2)), between: [0; 2] }
        };
        let mut frame = Self { points: (0..8).map(corner).collect(), edges: Vec::new() };
        for axis in 0..3 {
            let (next, last) = ((axis + 1) % 3, (axis + 2) % 3);
            for (a, b) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                let from = a << next | b << last;
                let sides = [2 * next + a, 2 * last + b].map(|side| faces.first_cap() + side);
                let faces = if a == b { sides } else { [sides[1], sides[0]] };
                frame.edges.push(Edge { ends: [from, from | 1 << axis], faces });
            }
        }
        (frame, faces)
    }

    #[inline]
    pub(crate) fn position(&self, point: u32) -> DVec3 {
        self.points[point as usize].position
    }

    /// Twice the area of a triangle of points, along its normal.
    fn area_of(&self, corners: [u32; 3]) -> DVec3 {
        let [a, b, c] = corners.map(|corner| self.position(corner));
        (b - a).cross(c - a)
    }

    /// For each point, the number of the group that edges connect it to; and how many there are.
    pub(crate) fn groups(&self) -> (Vec<u32>, usize) {
        let mut sets = DisjointSets::new(self.points.len());
        sets.join_ends(self.edges.iter().map(|edge| edge.ends));
        sets.into_labels()
    }

    /// Deals the points into `count` frames by their labels, which no edge may cross. Points
    /// with a higher label are left out.
    pub(crate) fn divide(&self, labels: &[u32], count: usize) -> Vec<Self> {
        let mut frames = vec![Self::default(); count];
        let place = |(point, &label): (&Point, &u32)| {
            frames.get_mut(label as usize).map_or(NONE, |frame| {
                frame.points.push(*point);
                frame.points.len() as u32 - 1
            })
        };
        let numbers: Vec<u32> = self.points.iter().zip(labels).map(place).collect();
        for edge in &self.edges {
            let ends = edge.ends.map(|end| numbers[end as usize]);
            frames[labels[edge.ends[0] as usize] as usize].edges.push(Edge { ends, ..*edge });
        }
        frames
    }
}
