//! Garments as artists make them, dressed in one call.

use crate::cloth::Cloth;
use crate::compound::Compound;
use crate::host::{Host, buffer, info, made, ok};
use crate::model::Model;
use crate::rig::Rig;
use crate::wardrobe::{Frame, Garment, skinned_mesh, transform_of};
use kerf::ffi::*;
use kerf::glam::{Mat4, Vec2, Vec3};
use std::f32::consts::TAU;
use std::iter::repeat;

/// The mannequin's skirt, of 6,000 vertices.
pub fn dense_skirt() -> Garment {
    Garment::skirt_of([120, 50])
}

/// A coat for the mannequin, with armholes, open at the front, that reaches over the skirt.
pub fn coat() -> Model {
    // Heights, with half of the width and of the depth there.
    let rings = [
        [1.56, 0.085, 0.09],
        [1.52, 0.17, 0.125],
        [1.42, 0.215, 0.16],
        [1.25, 0.215, 0.175],
        [1.05, 0.225, 0.195],
        [0.85, 0.29, 0.26],
        [0.65, 0.35, 0.32],
    ]
    .map(Vec3::from);
    let lengths: Vec<f32> = rings.windows(2).map(|it| it[0].distance(it[1])).collect();
    let mut coat = Garment::new([96, 64], false, "", |u, v| {
        let (mut ring, mut way) = (0, v * lengths.iter().sum::<f32>());
        while way > lengths[ring] && ring + 1 < lengths.len() {
            (ring, way) = (ring + 1, way - lengths[ring]);
        }
        let [y, wide, deep] = rings[ring].lerp(rings[ring + 1], way / lengths[ring]).into();
        let (x, z) = libm::sincosf(TAU * (0.02 + 0.96 * u));
        Vec3::new(wide * x, y, 0.015 + deep * z)
    })
    .model;
    let points = coat.positions();
    let is_armhole =
        |at: Vec3| at.x.abs() > 0.16 && at.with_x(0.0).distance(Vec3::new(0.0, 1.41, 0.0)) < 0.1;
    coat.triangles.retain(|it| !it.iter().any(|&at| is_armhole(points[at as usize])));
    without_unused(&coat)
}

/// A loose T-shirt for the mannequin: a front and a back that share their seams.
pub fn t_shirt() -> Model {
    // In cells of 2 cm, from between the feet.
    let is_cloth = |x: i32, y: i32| (-10..10).contains(&x) || y >= 67;
    let cells = (-22..22).flat_map(|x| (48..78).map(move |y| [x, y]));
    let cells: Vec<_> = cells.filter(|&[x, y]| is_cloth(x, y)).collect();
    let half = (4..=22).map(|x| [x, 78]).chain((10..=22).map(|x| [x, 67]));
    let at = |[x, y]: [i32; 2]| Vec2::new(x as f32, y as f32);
    let seams: Vec<_> = half.chain((48..67).map(|y| [10, y])).map(at).collect();
    let (mut points, mut triangles) = (Vec::<Vec3>::new(), Vec::new());
    let mut number = |x: i32, y: i32, side: f32| {
        let gaps = seams.iter().map(|it| it.distance(at([x.abs(), y])));
        let rise = 1.0 - gaps.fold(8.0, f32::min) / 8.0;
        let taper = 1.0 - 0.35 * ((x.abs() - 8) as f32 / 5.0).clamp(0.0, 1.0);
        let depth = side * 0.15 * taper * (1.0 - rise * rise).sqrt();
        let point = Vec3::new(0.02 * x as f32, 0.02 * y as f32, 0.01 + depth);
        points.iter().position(|&it| it == point).unwrap_or_else(|| {
            points.push(point);
            points.len() - 1
        }) as u32
    };
    for (side, &[x, y]) in [1.0, -1.0].into_iter().flat_map(|it| repeat(it).zip(&cells)) {
        let [a, b, c, d] =
            [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]].map(|[x, y]| number(x, y, side));
        triangles.extend(if side > 0.0 { [[a, b, c], [a, c, d]] } else { [[c, b, a], [d, c, a]] });
    }
    Model::new(points, triangles)
}

/// A poncho that lies on the mannequin's outstretched arms, to past the elbows.
pub fn poncho() -> Model {
    let place = |u: f32, v: f32| {
        let (x, z) = libm::sincosf(TAU * u);
        let depth = 0.09 + 0.25 * libm::powf(v, 0.7);
        Vec3::new((0.09 + 0.5 * v) * x, 1.56 - 0.1 * v - 0.4 * v * v * z * z, depth * z)
    };
    Garment::new([48, 21], true, "", place).model
}

fn without_unused(model: &Model) -> Model {
    let used = Vec::from_iter(std::collections::BTreeSet::from_iter(model.triangles.concat()));
    let triangles =
        model.triangles.iter().map(|it| it.map(|at| used.binary_search(&at).unwrap() as u32));
    Model::new(used.iter().map(|&at| model.vertices[at as usize].position), triangles.collect())
}

/// The part of a character's file that has this name, in the bind pose and without its joint.
pub fn part_of(host: &Host, path: &std::path::Path, name: &str) -> Model {
    let whole = Compound::load(host, path, &[]);
    let part = whole.parts().into_iter().find(|&it| whole.name(KERF_NAME_OF_PART, it) == name);
    let model = Model::read(whole.mesh_of_part(part.unwrap()));
    Model::new(model.positions(), model.triangles)
}

pub fn body_of(host: &Host, rig: &Rig) -> KerfMesh {
    skinned_mesh(host, (&rig.positions, &rig.triangles), &rig.joints, &rig.weights)
}

/// Hips, a chest, a head and two legs, each an ellipsoid, that the mannequin's skirts fit. Joint 0
/// is the trunk.
pub fn doll(host: &Host) -> KerfMesh {
    let (mut body, mut joints) = (Model::new([], Vec::new()), Vec::new());
    for (joint, middle, radii) in [
        (0.0, [0.0, 0.98, 0.02], [0.17, 0.16, 0.13]),
        (0.0, [0.0, 1.26, 0.02], [0.17, 0.26, 0.12]),
        (0.0, [0.0, 1.62, 0.02], [0.1, 0.12, 0.1]),
        (1.0, [0.09, 0.48, 0.02], [0.075, 0.48, 0.075]),
        (2.0, [-0.09, 0.48, 0.02], [0.075, 0.48, 0.075]),
    ] {
        let ball = crate::shapes::icosphere(3);
        let radius = ball.vertices[0].position.length();
        body = body.with(&ball.mapped(|at| Vec3::from(middle) + at / radius * Vec3::from(radii)));
        joints.resize(body.vertices.len(), [joint, 0.0, 0.0, 0.0]);
    }
    let weights = vec![[1.0, 0.0, 0.0, 0.0]; joints.len()];
    skinned_mesh(host, (&body.positions(), &body.triangles), &joints, &weights)
}

/// The doll walks on the spot, a stride a second.
pub fn stride(frame: u32) -> Frame {
    let (hip, swing) = (Vec3::Y * 0.9, 0.6 * libm::sinf(TAU * (frame + 1) as f32 / 60.0));
    let leg = |turn| {
        Mat4::from_translation(hip) * Mat4::from_rotation_x(turn) * Mat4::from_translation(-hip)
    };
    let matrices = vec![Mat4::IDENTITY, leg(swing), leg(-swing)];
    Frame { seconds: crate::cloth::FRAME, matrices, place: Vec3::ZERO, animation: 0 }
}

/// A cloth and the garment that it carries.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dressed {
    pub cloth: KerfCloth,
    pub detail: KerfClothDetail,
}

impl Dressed {
    pub fn try_new(host: &Host, desc: &KerfDressDesc) -> Result<Self, KerfStatus> {
        Self::of(|it| unsafe {
            kerf_cloth_dress(host.context, desc, &mut it.cloth, &mut it.detail)
        })
    }

    /// With nothing but the two meshes.
    #[track_caller]
    pub fn new(host: &Host, garment: KerfMesh, body: KerfMesh) -> Self {
        let desc = KerfDressDesc { garment, body, ..Default::default() };
        Self::try_new(host, &desc).unwrap_or_else(|_| panic!("{}", crate::host::last_error()))
    }

    pub fn try_load(host: &Host, bytes: &[u8]) -> Result<Self, KerfStatus> {
        let (data, size) = (bytes.as_ptr().cast(), bytes.len() as u64);
        Self::of(|it| unsafe {
            kerf_cloth_restore_dressed(host.context, data, size, &mut it.cloth, &mut it.detail)
        })
    }

    fn of(make: impl FnOnce(&mut Self) -> KerfStatus) -> Result<Self, KerfStatus> {
        let mut dressed = Self::default();
        let status = make(&mut dressed);
        if status == KERF_STATUS_OK { Ok(dressed) } else { Err(status) }
    }

    pub fn save(self) -> Vec<u8> {
        let size = made(|size| unsafe {
            kerf_cloth_save_dressed(self.detail, std::ptr::null_mut(), 0, size)
        });
        let mut bytes = vec![0; size as usize];
        made(|out| unsafe {
            kerf_cloth_save_dressed(self.detail, bytes.as_mut_ptr().cast(), size, out)
        });
        bytes
    }

    pub fn destroy(self) {
        ok(kerf_cloth_detail_destroy(self.detail));
        ok(kerf_cloth_destroy(self.cloth));
    }

    pub fn proxy(self) -> Cloth {
        Cloth(self.cloth)
    }

    pub fn pose(self, frame: &Frame) {
        ok(unsafe {
            kerf_cloth_set_transform(self.cloth, &transform_of(Mat4::from_translation(frame.place)))
        });
        self.proxy().set_pose(&frame.matrices);
    }

    pub fn play(self, frame: &Frame) {
        self.pose(frame);
        self.proxy().step(frame.seconds);
    }

    pub fn follow_cuts(self) -> KerfClothDetailInfo {
        info(|out| unsafe { kerf_cloth_detail_follow_cuts(self.detail, out) })
    }

    /// Each vertex's position and normal.
    pub fn read(self, vertices: &mut [[Vec3; 2]]) {
        let whole = buffer(vertices, KERF_FORMAT_F32, 3);
        let fields = [(KERF_ATTRIBUTE_POSITION, 0), (KERF_ATTRIBUTE_NORMAL, 12)].map(
            |(attribute, offset)| {
                let buffer = KerfBuffer { data: whole.data.wrapping_byte_add(offset), ..whole };
                KerfVertexBuffer { attribute, set: 0, buffer }
            },
        );
        ok(unsafe { kerf_cloth_detail_read_vertices(self.detail, fields.as_ptr(), 2) });
    }

    pub fn drawn(self) -> Vec<Vec3> {
        let mut vertices = vec![[Vec3::ZERO; 2]; self.follow_cuts().vertex_count as usize];
        self.read(&mut vertices);
        vertices.into_iter().map(|[position, _]| position).collect()
    }

    pub fn triangles(self) -> Vec<[u32; 3]> {
        let mut triangles = vec![[0; 3]; self.follow_cuts().index_count as usize / 3];
        let indices = buffer(triangles.as_flattened_mut(), KERF_FORMAT_U32, 1);
        ok(unsafe { kerf_cloth_detail_read_indices(self.detail, &indices) });
        triangles
    }
}
