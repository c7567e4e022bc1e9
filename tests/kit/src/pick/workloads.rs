//! What the benchmarks cast, and at what. Each ray is unrelated to the one before, and is exact
//! in `f32`, so that peers get the same rays.

use super::ground::Ground;
use super::{Pickable, add, mesh_shape, new_scene, ray, tree_of};
use crate::host::{Host, ok};
use crate::model::Model;
use crate::random::Random;
use crate::shapes::{cube, icosphere, torus};
use kerf::ffi::*;
use kerf::glam::{Affine3, DAffine3, Quat, Vec3, Vec3Swizzles};

pub const RAY_COUNT: usize = 20_000;

/// Rays from a camera, and rays that skim the surface.
pub struct Rays {
    pub camera: Vec<KerfRay>,
    pub grazing: Vec<KerfRay>,
}

impl Rays {
    /// Each maker gives an origin and a direction.
    fn new(
        camera: impl Fn(&mut Random) -> (Vec3, Vec3),
        grazing: impl Fn(&mut Random) -> (Vec3, Vec3),
    ) -> Self {
        let mut random = Random(3);
        let mut cast = |make: &dyn Fn(&mut Random) -> (Vec3, Vec3)| {
            let rays = (0..RAY_COUNT).map(|_| make(&mut random));
            rays.map(|(from, way)| ray(from.as_dvec3(), way.normalize().as_dvec3())).collect()
        };
        Self { camera: cast(&camera), grazing: cast(&grazing) }
    }

    pub fn kinds(&self) -> [(&'static str, &[KerfRay]); 2] {
        [("camera", &self.camera), ("grazing", &self.grazing)]
    }

    /// From high above to anywhere on the ground; and from just above it, within 3° of level.
    pub fn over_ground(ground: &Ground) -> Self {
        let spot = |random: &mut Random| {
            let [a, b, c] = ground.corners(random.below(ground.triangle_count() as usize) as u32);
            a.lerp(b, random.between(0.0, 1.0).into())
                .lerp(c, random.between(0.0, 1.0).into())
                .as_vec3()
        };
        let width = ground.position(ground.cells).x as f32;
        Self::new(
            |random| {
                let eye = spot(random) + Vec3::Y * width * random.between(0.15, 0.4);
                (eye, spot(random) - eye)
            },
            |random| {
                let eye = spot(random) + Vec3::Y * width * random.between(0.002, 0.02);
                (
                    eye,
                    (spot(random) - eye)
                        .with_y(0.0)
                        .normalize()
                        .with_y(random.between(-0.05, 0.01)),
                )
            },
        )
    }

    /// From all around to the model's surface; and along the surface, from a little before it.
    pub fn around_model(model: &Model) -> Self {
        let (min, max) = model.bounds();
        Self::new(
            |random| {
                let eye = (min + max) / 2.0 + random.direction() * (max - min).length();
                (eye, spot_on(model, random).0 - eye)
            },
            |random| skim(model, random, (max - min).length()),
        )
    }

    /// From eye height above a floor, looking anywhere; and along walls and floors.
    pub fn within_level(model: &Model) -> Self {
        let (min, max) = model.bounds();
        Self::new(
            |random| loop {
                let (spot, normal) = spot_on(model, random);
                if normal.y > 0.9 {
                    break (spot + Vec3::Y * 1.7, random.direction() * Vec3::new(1.0, 0.5, 1.0));
                }
            },
            |random| skim(model, random, (max - min).length()),
        )
    }
}

/// A point of a triangle that has an area, and its normal.
fn spot_on(model: &Model, random: &mut Random) -> (Vec3, Vec3) {
    loop {
        let corners = model.corners(model.triangles[random.below(model.triangles.len())]);
        let [a, b, c] = corners.map(|corner| corner.as_vec3());
        if let Some(normal) = (b - a).cross(c - a).try_normalize() {
            return (a.lerp(b, random.between(0.0, 1.0)).lerp(c, random.between(0.0, 1.0)), normal);
        }
    }
}

fn skim(model: &Model, random: &mut Random, size: f32) -> (Vec3, Vec3) {
    let (spot, normal) = spot_on(model, random);
    let way = random.direction().cross(normal).normalize() - normal * random.between(0.0, 0.02);
    (spot + normal * size * 5e-4 - way * size * 0.1, way)
}

/// A lumpy ring of 303,104 triangles.
pub fn large_mesh() -> Model {
    torus(512, 296).mapped(|point| {
        let wave = |rate: f32| (point.yzx() * rate).map(libm::sinf) * (0.3 / rate);
        point + wave(5.0) + wave(17.0) + wave(53.0)
    })
}

/// 10,000 turned and stretched props of four kinds, strewn over a field.
pub struct Props {
    pub models: [Model; 4],
    /// Each with the number of its model.
    pub instances: Vec<(usize, Affine3)>,
    pub rays: Rays,
}

impl Default for Props {
    fn default() -> Self {
        let (min, max) = (Vec3::ZERO, Vec3::new(500.0, 10.0, 500.0));
        let mut random = Random(5);
        let place = |number: usize| {
            let turn = Quat::from_axis_angle(random.direction(), random.between(0.0, 6.0));
            let scale = random.point(Vec3::splat(0.7), Vec3::splat(2.0));
            (
                number % 4,
                Affine3::from_scale_rotation_translation(scale, turn, random.point(min, max)),
            )
        };
        let rays = Rays::new(
            |random| {
                let eye = random.point(min, max) + Vec3::Y * random.between(50.0, 150.0);
                (eye, random.point(min, max) - eye)
            },
            |random| {
                let eye = random.point(min, max);
                (eye, random.point(min, max) - eye)
            },
        );
        let models = [icosphere(3), torus(48, 24), icosphere(2), cube()];
        Self { models, instances: (0..10_000).map(place).collect(), rays }
    }
}

impl Props {
    /// The scene, as a level's loader leaves it, and its instances.
    pub fn create(&self, host: &Host) -> (KerfScene, Vec<KerfInstance>) {
        let (scene, trees) = (new_scene(host), self.models.each_ref().map(|it| tree_of(host, it)));
        let place = |&(model, placed): &(usize, Affine3)| {
            let placed = DAffine3::from_cols_array(&placed.to_cols_array().map(f64::from));
            add(scene, &mesh_shape(trees[model], &placed), 0)
        };
        let instances = self.instances.iter().map(place).collect();
        ok(kerf_scene_optimize(scene));
        (scene, instances)
    }
}

/// Asks for what the peers give: distance, triangle, barycentrics and the face's normal.
pub fn plain_query() -> KerfQueryDesc {
    KerfQueryDesc { interpolate: 0, ..Default::default() }
}

/// Origins and directions as an engine keeps them. Each contender fills its own ray from these.
pub fn narrowed(rays: &[KerfRay]) -> Vec<[Vec3; 2]> {
    let narrow = |vector: [f64; 3]| Vec3::from(vector.map(|part| part as f32));
    rays.iter().map(|ray| [narrow(ray.origin), narrow(ray.direction)]).collect()
}

/// Casts one ray a call, and sums the distances.
pub fn cast_each(handle: impl Pickable, rays: &[[Vec3; 2]], query: &KerfQueryDesc) -> f64 {
    let mut hit = KerfHit::default();
    let distance = |[origin, direction]: &[Vec3; 2]| {
        ok(handle.try_cast(&ray(origin.as_dvec3(), direction.as_dvec3()), query, &mut hit));
        hit.distance
    };
    rays.iter().map(distance).sum()
}
