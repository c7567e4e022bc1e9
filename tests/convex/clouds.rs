//! Points to build hulls from.

use kerf::glam::{Quat, Vec3};
use kerf_testkit::random::Random;
use kerf_testkit::shapes::{cube, on_circle};

pub fn cube_corners() -> Vec<Vec3> {
    cube().positions()
}

/// A lattice that fills the cube from -0.5 to 0.5.
pub fn lattice(side: u32) -> Vec<Vec3> {
    let at = |n: u32| [n % side, n / side % side, n / side / side];
    let point = |n| Vec3::from(at(n).map(|step| step as f32 / (side - 1) as f32 - 0.5));
    (0..side.pow(3)).map(point).collect()
}

pub fn on_sphere(count: usize, random: &mut Random) -> Vec<Vec3> {
    (0..count).map(|_| random.direction()).collect()
}

/// Radius 1, from -1 to 1 along Z.
pub fn prism(sides: u32) -> Vec<Vec3> {
    (0..sides).flat_map(|step| [-1.0, 1.0].map(|z| on_circle(step, sides).extend(z))).collect()
}

pub fn turned(points: &[Vec3], random: &mut Random) -> Vec<Vec3> {
    let turn = Quat::from_axis_angle(random.direction(), random.between(0.0, 6.0));
    points.iter().map(|&point| turn * point).collect()
}

/// Round, flat-sided, thin, long and pointed shapes, at sizes and places that try precision.
pub fn awkward(random: &mut Random) -> Vec<Vec3> {
    let count = 4 + random.below(120);
    let shape = match random.below(5) {
        0 => on_sphere(count, random),
        1 => lattice(2 + random.below(5) as u32),
        2 => prism(count as u32),
        3 => prism(count as u32).into_iter().step_by(2).chain([Vec3::Z]).collect(),
        _ => (0..count + 8).map(|_| random.point(Vec3::NEG_ONE, Vec3::ONE)).collect(),
    };
    let stretch =
        [Vec3::ONE, Vec3::new(1.0, 1.0, 1e-3), Vec3::new(1.0, 1e-2, 1e-2)][random.below(3)];
    let shape: Vec<_> = shape.into_iter().map(|point| point * stretch).collect();
    let shape = if random.below(3) == 0 { shape } else { turned(&shape, random) };
    let (size, away) = ([1e-5, 1.0, 1e5][random.below(3)], [0.0, 0.0, 100.0][random.below(3)]);
    let offset = random.direction() * away;
    shape.into_iter().map(|point| (point + offset) * size).collect()
}
