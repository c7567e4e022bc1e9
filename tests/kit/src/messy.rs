//! Shapes with the faults of game art, each beside what its artist meant.

use crate::model::Model;
use crate::random::Random;
use crate::shapes::{cube, cuboid, lathe};
use kerf::glam::{Affine3, Quat, Vec2, Vec3};
use std::f32::consts::{PI, TAU};

/// A sheet's default thickness, as a share of the diagonal of the mesh that it came in.
const THICKNESS: f64 = 1e-3;

#[derive(Clone, Debug, Default)]
pub struct Messy {
    pub name: String,
    /// What Kerf is given.
    pub model: Model,
    /// Its solids, closed and facing out. Those that overlap each count.
    pub solids: Model,
    /// Its sheets, each face once.
    pub sheets: Model,
    /// Whether some faces point into a solid, which misleads the winding number.
    pub has_turned_faces: bool,
}

impl Messy {
    fn solid(name: &str, model: Model, solids: Model) -> Self {
        assert!(solids.is_closed() && solids.volume() > 0.0, "{name}");
        Self { name: name.to_owned(), model, solids, ..Self::default() }
    }

    fn sheet(name: &str, model: Model) -> Self {
        Self { name: name.to_owned(), sheets: model.clone(), model, ..Self::default() }
    }

    fn turned(self) -> Self {
        Self { has_turned_faces: true, ..self }
    }

    pub fn has_solid(&self) -> bool {
        !self.solids.triangles.is_empty()
    }

    pub fn thickness(&self) -> f64 {
        THICKNESS * self.model.diagonal()
    }

    pub fn volume(&self) -> f64 {
        self.solids.volume() + self.sheets.area() * self.thickness()
    }

    pub fn mapped(self, map: impl Fn(Vec3) -> Vec3) -> Self {
        let [model, solids, sheets] =
            [self.model, self.solids, self.sheets].map(|it| it.mapped(&map));
        Self { model, solids, sheets, ..self }
    }

    pub fn with(self, other: &Self) -> Self {
        Self {
            name: format!("{} with {}", self.name, other.name),
            model: self.model.with(&other.model),
            solids: self.solids.with(&other.solids),
            sheets: self.sheets.with(&other.sheets),
            has_turned_faces: self.has_turned_faces || other.has_turned_faces,
        }
    }

    /// Turned at random, scaled by 0.01 to 100, and moved by up to three times its size. Seed 0
    /// leaves it as it is.
    pub fn placed(&self, seed: u64) -> Self {
        if seed == 0 {
            return self.clone();
        }
        let mut random = Random(seed);
        let scale = libm::powf(10.0, random.between(-2.0, 2.0));
        let turn = Quat::from_axis_angle(random.direction(), random.between(0.0, TAU));
        let reach = 3.0 * scale * self.model.diagonal() as f32;
        let offset = random.direction() * random.between(0.0, reach);
        let place = Affine3::from_scale_rotation_translation(Vec3::splat(scale), turn, offset);
        let name = format!("{}, placed by seed {seed}", self.name);
        Self { name, ..self.clone().mapped(|point| place.transform_point3(point)) }
    }
}

/// Every kind of solid with a fault.
pub fn solids() -> Vec<Messy> {
    vec![
        bottomless_box(),
        box_with_a_turned_triangle(),
        box_with_a_loose_side(),
        box_with_doubled_faces(),
        box_with_t_junctions(),
        sphere_with_a_seam(),
        mirrored_cubes(),
        frame(),
        wall_with_buried_dishes(),
        open_column(),
        bottomless_ring_wall(),
        floor_tile(),
    ]
}

/// Every kind of sheet.
pub fn sheets() -> Vec<Messy> {
    vec![leaf_cards(40), two_sided_cards(40), cape(), banner()]
}

/// The solids, the sheets, and a shape of both.
pub fn all() -> Vec<Messy> {
    solids().into_iter().chain(sheets()).chain([tree()]).collect()
}

/// The model without the triangles whose corners all pass the test.
fn without(model: &Model, is_hidden: impl Fn(Vec3) -> bool) -> Model {
    let hidden = |corner: &u32| is_hidden(model.vertices[*corner as usize].position);
    let kept = model.triangles.iter().filter(|triangle| !triangle.iter().all(hidden));
    flat_shaded(kept.map(|&triangle| model.corners(triangle).map(|corner| corner.as_vec3())))
}

/// Each triangle with vertices of its own.
fn flat_shaded(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> Model {
    let points: Vec<_> = triangles.into_iter().flatten().collect();
    let count = points.len() as u32 / 3;
    Model::new(points, (0..count).map(|index| [0, 1, 2].map(|corner| 3 * index + corner)).collect())
}

/// Quads over the unit square. They face where the step in U, crossed with that in V, points.
fn patch(columns: u32, rows: u32, place: impl Fn(f32, f32) -> Vec3) -> Model {
    let grid = |columns, rows| (0..rows).flat_map(move |v| (0..columns).map(move |u| (u, v)));
    let point = |(u, v)| place(u as f32 / columns as f32, v as f32 / rows as f32);
    let quad = |(u, v)| {
        let (low, high) = (v * (columns + 1) + u, (v + 1) * (columns + 1) + u);
        [[low, low + 1, high + 1], [low, high + 1, high]]
    };
    Model::new(grid(columns + 1, rows + 1).map(point), grid(columns, rows).flat_map(quad).collect())
}

fn joined(parts: impl IntoIterator<Item = Model>) -> Model {
    parts.into_iter().fold(Model::default(), |all, part| all.with(&part))
}

/// From the origin to (1, 1, 1), open at z = 0.
pub fn bottomless_box() -> Messy {
    let sound = cuboid(Vec3::ZERO, Vec3::ONE);
    Messy::solid("a bottomless box", without(&sound, |point| point.z == 0.0), sound)
}

pub fn box_with_a_turned_triangle() -> Messy {
    let mut model = cube();
    model.triangles[2].swap(1, 2);
    Messy::solid("a box with a turned triangle", model, cube()).turned()
}

/// One side is 1e-5 out of place.
pub fn box_with_a_loose_side() -> Messy {
    let side = patch(1, 1, |u, v| Vec3::new(0.5 + 1e-5, u - 0.5, v - 0.5));
    let model = without(&cube(), |point| point.x == 0.5).with(&side);
    Messy::solid("a box with a loose side", model, cube())
}

pub fn box_with_doubled_faces() -> Messy {
    Messy::solid("a box with doubled faces", cube().with(&cube().inside_out()), cube()).turned()
}

/// Each face is divided differently, so that its vertices lie along its neighbours' edges.
pub fn box_with_t_junctions() -> Messy {
    let face = |(face, parts): (usize, u32)| {
        let [out, a, b] = [0, 1, 2].map(|step| Vec3::AXES[(face / 2 + step) % 3]);
        let sign = [-1.0, 1.0][face % 2];
        patch(parts, parts, |u, v| sign * (0.5 * out + (u - 0.5) * a) + (v - 0.5) * b)
    };
    let model = joined([1, 2, 3, 5, 7, 4].into_iter().enumerate().map(face));
    Messy::solid("a box with T-junctions", model, cube())
}

/// A UV sphere as a loop over sines makes it: its seam is off by sin(2π), and its lower pole is
/// a ring of radius sin(π).
pub fn sphere_with_a_seam() -> Messy {
    let point = |u: f32, radius: f32, v: f32| {
        Vec3::new(radius * libm::cosf(TAU * u), libm::cosf(PI * v), radius * libm::sinf(TAU * u))
    };
    let model = patch(24, 12, |u, v| point(u, libm::sinf(PI * v), v));
    let sound = patch(24, 12, |u, v| point(u % 1.0, libm::sinf(PI * (v % 1.0)), v));
    Messy::solid("a sphere with a seam", model, sound)
}

/// Two cubes apart. One is the other's mirror image, with its faces left as they were.
pub fn mirrored_cubes() -> Messy {
    let right = cube().mapped(|point| point + Vec3::X);
    let left = right.clone().mapped(|point| point * Vec3::new(-1.0, 1.0, 1.0));
    Messy::solid("mirrored cubes", right.clone().with(&left), right.with(&left.inside_out()))
        .turned()
}

/// Four closed bars that overlap at the corners, where they share vertices.
pub fn frame() -> Messy {
    let bars = [(-0.5, -0.4), (0.4, 0.5)].into_iter().flat_map(|(low, high)| {
        [
            cuboid(Vec3::new(-0.5, -0.05, low), Vec3::new(0.5, 0.05, high)),
            cuboid(Vec3::new(low, -0.05, -0.5), Vec3::new(high, 0.05, 0.5)),
        ]
    });
    let model = joined(bars);
    Messy::solid("a frame", model.clone(), model)
}

/// Closed boxes on a coarse grid, so that many share corners, abut or overlap. No two are equal.
pub fn heap_of_boxes(seed: u64) -> Messy {
    let (mut random, mut boxes) = (Random(seed), Vec::new());
    let count = 2 + random.below(9);
    while boxes.len() < count {
        let [min, size] =
            [3, 2].map(|steps| Vec3::from([(); 3].map(|_| random.below(steps) as f32)));
        let next = cuboid(min, min + size + 1.0);
        if !boxes.contains(&next) {
            boxes.push(next);
        }
    }
    let model = joined(boxes);
    Messy::solid(&format!("heap {seed}"), model.clone(), model)
}

/// A closed wall with bricks, which are bevelled dishes whose open backs are pushed into it.
pub fn wall_with_buried_dishes() -> Messy {
    let wall = cuboid(Vec3::new(-1.0, -1.0, -0.25), Vec3::new(1.0, 1.0, 0.25));
    let brick = |(x, y)| {
        cube().mapped(|point| {
            let (bevel, z) = if point.z > 0.0 { (0.8, 0.32) } else { (1.0, 0.22) };
            Vec3::new(x + 0.5 * bevel * point.x, y + 0.3 * bevel * point.y, z)
        })
    };
    let bricks =
        joined([(-0.6, -0.6), (0.1, -0.5), (0.6, 0.1), (-0.3, 0.0), (0.2, 0.7)].map(brick));
    let model = wall.clone().with(&without(&bricks, |point| point.z == 0.22));
    Messy::solid("a wall with buried dishes", model, wall.with(&bricks))
}

/// From y = 0 to 2, with no foot and no top.
pub fn open_column() -> Messy {
    let shaft = (0..=4).map(|ring| Vec2::new(0.3 - 0.01 * ring as f32, 0.5 * ring as f32));
    let profile: Vec<_> = [Vec2::ZERO].into_iter().chain(shaft).chain([2.0 * Vec2::Y]).collect();
    let sound = lathe(&profile, 12);
    let model = without(&without(&sound, |point| point.y == 0.0), |point| point.y == 2.0);
    Messy::solid("an open column", model, sound)
}

/// A well: its one missing face is a ring, and the middle is air.
pub fn bottomless_ring_wall() -> Messy {
    let sound = lathe(&[[0.7, 0.0], [1.0, 0.0], [1.0, 0.8], [0.7, 0.8]].map(Vec2::from), 16);
    Messy::solid("a bottomless ring wall", without(&sound, |point| point.y == 0.0), sound)
}

pub fn floor_tile() -> Messy {
    let sound = cuboid(Vec3::new(-2.0, 0.0, -2.0), Vec3::new(2.0, 0.15, 2.0));
    Messy::solid("a floor tile", without(&sound, |point| point.y == 0.0), sound)
}

/// Quads of two triangles that pass through each other, in a crown of the same size for any count.
pub fn leaf_cards(count: usize) -> Messy {
    cards(count, 1.0)
}

/// Squares with this side, whose middles fill a cube with a side of 2.
pub fn cards(count: usize, side: f32) -> Messy {
    let mut random = Random(1);
    let card = |_| {
        let middle = random.point(Vec3::NEG_ONE, Vec3::ONE);
        let (a, b) = random.direction().any_orthonormal_pair();
        patch(1, 1, |u, v| middle + side * ((u - 0.5) * a + (v - 0.5) * b))
    };
    Messy::sheet("leaf cards", joined((0..count).map(card)))
}

/// Leaf cards with each face twice, back to back. They are closed, and enclose nothing.
pub fn two_sided_cards(count: usize) -> Messy {
    let cards = leaf_cards(count);
    let model = cards.model.clone().with(&cards.model.clone().inside_out());
    Messy { name: "two-sided cards".to_owned(), model, ..cards }
}

/// It wraps nearly half way around a body, and flares towards its hem.
pub fn cape() -> Messy {
    let point = |u: f32, v: f32| {
        let (angle, radius) = (0.9 * PI * u, 0.2 + 0.25 * v.sqrt());
        Vec3::new(radius * libm::cosf(angle), 1.5 - 1.1 * v, radius * libm::sinf(angle))
    };
    Messy::sheet("a cape", patch(12, 10, point))
}

pub fn banner() -> Messy {
    let wave = |u: f32, v: f32| (0.03 + 0.07 * v) * libm::sinf(2.5 * TAU * u + 2.0 * v);
    Messy::sheet("a banner", patch(20, 10, |u, v| Vec3::new(u, -2.0 * v, wave(u, v))))
}

/// An open trunk that reaches into a crown of cards.
pub fn tree() -> Messy {
    open_column().with(&leaf_cards(60).mapped(|point| point + 2.0 * Vec3::Y))
}

/// `count` closed boxes of 12 triangles: two rails, and pickets that they pass through.
pub fn fence(count: usize) -> Messy {
    let length = 0.15 * (count - 2) as f32;
    let rail = |y: f32| cuboid(Vec3::new(-0.05, y, 0.01), Vec3::new(length, y + 0.1, 0.06));
    let picket = |index| {
        let foot = Vec3::X * 0.15 * index as f32;
        cuboid(foot, foot + Vec3::new(0.1, 1.2, 0.02))
    };
    let model = joined([0.2, 0.9].map(rail).into_iter().chain((0..count - 2).map(picket)));
    Messy::solid("a fence", model.clone(), model)
}

/// `count` thin, closed stalks of 12 triangles, in a heap of the same size for any count.
pub fn straw(count: usize) -> Messy {
    let mut random = Random(2);
    let stalk = |_| {
        let middle = random.point(Vec3::splat(-0.5), Vec3::splat(0.5));
        let turn = Quat::from_rotation_arc(Vec3::X, random.direction());
        cube().mapped(|point| middle + turn * (point * Vec3::new(1.0, 0.01, 0.01)))
    };
    let model = joined((0..count).map(stalk));
    Messy::solid("straw", model.clone(), model)
}
