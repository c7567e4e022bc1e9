//! Hulls through the C ABI, a check of their shape, and the splitting workload.

use crate::host::{Host, buffer, info, list, made, ok, stream};
use crate::model::Model;
use crate::random::Random;
use kerf::ffi::*;
use kerf::glam::{DVec3, Vec3};

/// A descriptor that borrows `points`.
pub fn points_desc(points: &[Vec3]) -> KerfHullDesc {
    KerfHullDesc { points: stream(points, KERF_FORMAT_F32, 3), ..Default::default() }
}

#[track_caller]
pub fn create(host: &Host, desc: &KerfHullDesc) -> KerfHull {
    made(|hull| unsafe { kerf_hull_create(host.context, desc, hull) })
}

#[track_caller]
pub fn hull_around(host: &Host, points: &[Vec3]) -> KerfHull {
    create(host, &points_desc(points))
}

pub fn hull_info(hull: KerfHull) -> KerfHullInfo {
    info(|info| unsafe { kerf_hull_get_info(hull, info) })
}

pub fn hull_mass(hull: KerfHull) -> KerfMassInfo {
    info(|info| unsafe { kerf_hull_get_mass(hull, info) })
}

/// A split by the plane through `point`.
pub fn split_through(point: Vec3, normal: Vec3) -> KerfHullSplitDesc {
    let (point, normal) = (point.as_dvec3(), normal.as_dvec3());
    let plane = KerfPlane { normal: normal.into(), distance: normal.dot(point) };
    KerfHullSplitDesc { plane, ..Default::default() }
}

/// The front and the back, and how many halves were dropped.
#[track_caller]
pub fn split(hull: KerfHull, desc: &KerfHullSplitDesc) -> ([Option<KerfHull>; 2], u32) {
    let (mut front, mut back, mut dropped) = Default::default();
    ok(unsafe { kerf_hull_split(&hull, 1, desc, &mut front, &mut back, &mut dropped) });
    ([front, back].map(|half| Some(half).filter(|half| half.id != 0)), dropped)
}

/// All that can be read from a hull.
#[derive(Clone, Debug, PartialEq)]
pub struct Solid {
    pub vertices: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    pub faces: Vec<KerfHullFace>,
    pub corners: Vec<u32>,
}

impl Solid {
    pub fn read(hull: KerfHull) -> Self {
        Self::read_wound(hull, KERF_WINDING_STANDARD)
    }

    pub fn read_wound(hull: KerfHull, winding: KerfWinding) -> Self {
        let counts = hull_info(hull);
        let mut vertices = vec![Vec3::ZERO; counts.vertex_count as usize];
        let mut triangles = vec![[0; 3]; counts.index_count as usize / 3];
        let mut corners = vec![0; counts.face_index_count as usize];
        let indices = |values: &mut [u32]| buffer(values, KERF_FORMAT_U32, 1);
        unsafe {
            ok(kerf_hull_read_vertices(hull, &buffer(&mut vertices, KERF_FORMAT_F32, 3)));
            ok(kerf_hull_read_indices(hull, winding, &indices(triangles.as_flattened_mut())));
            ok(kerf_hull_read_face_indices(hull, winding, &indices(&mut corners)));
        }
        let faces =
            list(|to, room, count| unsafe { kerf_hull_get_faces(hull, to, room, 0, count) });
        assert_eq!(faces.len(), counts.face_count as usize);
        Self { vertices, triangles, faces, corners }
    }

    pub fn model(&self) -> Model {
        Model::new(self.vertices.iter().copied(), self.triangles.clone())
    }

    pub fn volume(&self) -> f64 {
        self.model().volume()
    }

    pub fn corners_of(&self, face: &KerfHullFace) -> &[u32] {
        &self.corners[face.first_index as usize..][..face.index_count as usize]
    }

    /// The gap between neighbouring floats at its farthest vertex, at most.
    pub fn rounding(&self) -> f64 {
        let reach = self.vertices.iter().fold(Vec3::ZERO, |most, vertex| most.max(vertex.abs()));
        reach.as_dvec3().length() * f64::from(f32::EPSILON)
    }

    /// How far the farthest of the points lies in front of a face; negative if all are inside.
    pub fn overshoot(&self, points: &[Vec3]) -> f64 {
        let heights = self.faces.iter().flat_map(|face| points.iter().map(|&at| height(face, at)));
        heights.fold(f64::MIN, f64::max)
    }

    /// Asserts that it is a closed solid, convex and with flat faces to within `tolerance`.
    #[track_caller]
    pub fn assert_convex(&self, tolerance: f64) {
        let model = self.model();
        assert!(self.vertices.len() >= 4 && model.is_closed() && model.volume() > 0.0);
        assert_eq!(self.triangles.len(), 2 * self.vertices.len() - 4);
        assert_eq!(self.vertices.len() + self.faces.len(), self.corners.len() / 2 + 2);
        let overshoot = self.overshoot(&self.vertices);
        assert!(overshoot <= tolerance, "a vertex is {overshoot} outside, past {tolerance}");
        for face in &self.faces {
            assert!(face.index_count >= 3 && DVec3::from(face.plane.normal).is_normalized());
            for &corner in self.corners_of(face) {
                let off = height(face, self.vertices[corner as usize]).abs();
                assert!(off <= tolerance, "a corner is {off} off its face, past {tolerance}");
            }
        }
    }
}

fn height(face: &KerfHullFace, point: Vec3) -> f64 {
    DVec3::from(face.plane.normal).dot(point.as_dvec3()) - face.plane.distance
}

/// The benchmark: a hull of 32 points on a sphere, and 64 planes that pass through it.
pub struct SplitWorkload {
    pub hull: KerfHull,
    pub cuts: Vec<KerfHullSplitDesc>,
}

impl SplitWorkload {
    pub fn new(host: &Host) -> Self {
        let mut random = Random(32);
        let points: Vec<_> = (0..32).map(|_| random.direction()).collect();
        let hull = hull_around(host, &points);
        assert_eq!(hull_info(hull).vertex_count, 32);
        let cut = |_| split_through(0.25 * random.direction(), random.direction());
        Self { hull, cuts: (0..64).map(cut).collect() }
    }

    /// Makes one cut, frees its halves, and gives the count of their vertices.
    pub fn run(&self, cut: usize) -> u32 {
        let (halves, _) = split(self.hull, &self.cuts[cut]);
        let consume = |half: KerfHull| {
            let count = hull_info(half).vertex_count;
            ok(kerf_hull_destroy(half));
            count
        };
        halves.into_iter().map(|half| consume(half.expect("the plane passes through"))).sum()
    }
}
