//! Bad input gets a status and a message, and leaves the cloth as it was.

use crate::motion::flag;
use crate::placed;
use kerf::ffi::*;
use kerf::glam::{DVec3, Mat4, Vec3};
use kerf_testkit::cloth::{Cloth, FRAME, Recipe, race_sheet};
use kerf_testkit::host::{Host, buffer, ok, refused, stream};
use kerf_testkit::model::Model;
use kerf_testkit::random::Random;

const BAD: [f32; 4] = [-1.0, f32::NAN, f32::INFINITY, f32::NEG_INFINITY];

/// A cloth that must not change.
struct Witness(Cloth, Vec<u8>);

impl Witness {
    fn of(cloth: Cloth) -> Self {
        Self(cloth, cloth.save())
    }

    #[track_caller]
    fn sees(&self, status: KerfStatus, words: &str) {
        refused(status, KERF_STATUS_INVALID_ARGUMENT, words);
        assert!(self.0.save() == self.1, "the cloth has changed");
    }
}

type Field = (&'static str, fn(&mut Recipe) -> &mut f32);

macro_rules! fields {
    ($part:ident: $($name:ident)*) => { [$((stringify!($name), |it| &mut it.$part.$name)),*] };
}

const MATERIAL: [Field; 8] = fields!(material: density stretch_compliance bend_compliance thickness static_friction kinetic_friction drag lift);
const SETTINGS: [Field; 12] = fields!(settings: damping max_speed air_density gust_strength gust_frequency
    linear_inertia angular_inertia substep_rate max_step sleep_speed tether_scale tear_strain);

#[test]
fn negative_and_non_finite_numbers_are_refused_by_name() {
    let host = Host::default();
    let witness = Witness::of(flag(&host, 3.0, 0.2).run(0.1));
    let cloth = witness.0.0;
    for bad in BAD {
        witness.sees(unsafe { kerf_cloth_step(&cloth, 1, bad) }, "seconds");
        witness.sees(unsafe { kerf_cloth_drag(cloth, 5, [0.0; 3].as_ptr(), bad) }, "compliance");
        for property in 0..5 {
            let values = Vec::from_iter((0..144).map(|at| if at == 77 { bad } else { 2.0 }));
            let values = stream(&values, KERF_FORMAT_F32, 1);
            witness.sees(unsafe { kerf_cloth_paint(cloth, property, &values) }, "values[77]");
        }
        for (number, (name, field)) in MATERIAL.into_iter().chain(SETTINGS).enumerate() {
            let recipe = Recipe::level(3).with(|it| *field(it) = bad);
            witness.sees(recipe.try_create(&host, &mut KerfCloth::default()), name);
            let status = match number < MATERIAL.len() {
                true => unsafe { kerf_cloth_set_material(cloth, &recipe.material) },
                false => unsafe { kerf_cloth_set_settings(cloth, &recipe.settings) },
            };
            witness.sees(status, name);
        }
        let seam = KerfClothSewDesc {
            pairs: [1, 9].as_ptr(),
            pair_count: 1,
            speed: bad,
            ..Default::default()
        };
        witness.sees(unsafe { kerf_cloth_sew(cloth, &seam) }, "speed");
        let seam = KerfClothSewDesc { max_gap: 2.0 * bad, ..Default::default() };
        witness.sees(unsafe { kerf_cloth_sew(cloth, &seam) }, "max_gap");
    }
    for bad in [f32::NAN, f32::INFINITY, 1e13] {
        let moves = [0.0, bad].map(|y| KerfClothMove { particle: 5, position: [0.0, y, 0.0] });
        witness.sees(unsafe { kerf_cloth_move(cloth, moves.as_ptr(), 2, 0) }, "positions[1]");
        witness.sees(unsafe { kerf_cloth_drag(cloth, 5, [bad; 3].as_ptr(), 0.0) }, "target");
        let settings = KerfClothSettings { wind: [bad; 3], ..Default::default() };
        witness.sees(unsafe { kerf_cloth_set_settings(cloth, &settings) }, "wind");
    }
    let scaled = KerfTransform { x_axis: [2.0, 0.0, 0.0], ..Default::default() };
    witness.sees(unsafe { kerf_cloth_set_transform(cloth, &scaled) }, "may only turn and move");
    assert_eq!(host.info().live_objects, 1);
}

#[test]
fn elements_that_do_not_exist_are_refused() {
    let host = Host::default();
    let flag = flag(&host, 3.0, 0.2).run(0.1);
    flag.remove(KERF_CLOTH_ELEMENT_PARTICLE, &[50]);
    let (witness, cloth, far) = (Witness::of(flag), flag.0, [1, 1000]);
    let range = "[1] is 1000, out of range";
    witness.sees(unsafe { kerf_cloth_set_pinned(cloth, far.as_ptr(), 2, 1) }, range);
    let moves = far.map(|particle| KerfClothMove { particle, position: [0.0; 3] });
    witness.sees(unsafe { kerf_cloth_move(cloth, moves.as_ptr(), 2, 0) }, range);
    witness
        .sees(unsafe { kerf_cloth_drag(cloth, 144, [0.0; 3].as_ptr(), 0.0) }, "144, out of range");
    witness.sees(unsafe { kerf_cloth_split(cloth, far.as_ptr(), 2) }, range);
    for (element, count) in [(0, 2), (KERF_CLOTH_ELEMENT_EDGE, 1), (2, 2), (3, 2)] {
        witness.sees(unsafe { kerf_cloth_remove(cloth, element, far.as_ptr(), count) }, range);
    }
    witness.sees(unsafe { kerf_cloth_remove(cloth, 4, far.as_ptr(), 1) }, "KERF_CLOTH_ELEMENT_");
    witness.sees(
        unsafe { kerf_cloth_split(cloth, [1, 13, 25, 99].as_ptr(), 4) },
        "no edge joins particles 25 and 99",
    );
    witness.sees(unsafe { kerf_cloth_split(cloth, far.as_ptr(), 1) }, "2 or more");
    for weld in [0, 1] {
        for (pair, words) in [(far, range), ([1, 50], "no triangle")] {
            let seam = KerfClothSewDesc {
                pairs: pair.as_ptr(),
                pair_count: 1,
                weld,
                ..Default::default()
            };
            witness.sees(unsafe { kerf_cloth_sew(cloth, &seam) }, words);
        }
    }
    let inner = [0, 100];
    let seam = KerfClothSewDesc {
        first_border: inner.as_ptr(),
        first_border_count: 2,
        ..Default::default()
    };
    witness.sees(unsafe { kerf_cloth_sew(cloth, &seam) }, "first_border: no open border");
    witness.sees(
        unsafe { kerf_cloth_sew(cloth, &KerfClothSewDesc { max_gap: 1.0, ..seam }) },
        "one of",
    );
    witness.sees(kerf_cloth_merge(cloth, cloth, 0, 0), "itself");
    let other = Recipe::level(2).create(&host);
    witness.sees(kerf_cloth_merge(cloth, other.0, u32::MAX, 0), "origin offset");
    let other = Recipe::level(2).with(|it| it.desc.units_per_meter = 100.0).create(&host);
    witness.sees(kerf_cloth_merge(cloth, other.0, 0, 0), "units_per_meter");
    refused(
        unsafe { kerf_cloth_split(cloth, std::ptr::null(), 2) },
        KERF_STATUS_NULL_POINTER,
        "path",
    );
}

#[test]
fn a_bad_skin_or_pose_is_refused() {
    let host = Host::default();
    let sheet = Recipe::level(2).create(&host);
    let bind = |joint: u16, weight: f32, count: usize| {
        let (joints, weights) = ([0, 1, joint, 0], [1.0, 1.0, weight, 1.0]);
        let desc = KerfClothSkinDesc {
            joint_count: 2,
            joints: stream(&joints[..count], KERF_FORMAT_U16, 1),
            weights: stream(&weights, KERF_FORMAT_F32, 1),
            ..Default::default()
        };
        unsafe { kerf_cloth_bind_skin(sheet.0, &desc) }
    };
    let pose = |matrices: &[Mat4]| unsafe {
        kerf_cloth_set_pose(sheet.0, matrices.as_ptr().cast(), matrices.len() as u32, 0)
    };
    let witness = Witness::of(sheet);
    witness.sees(pose(&[Mat4::IDENTITY; 2]), "not bound");
    witness.sees(bind(2, 1.0, 4), "joints[2] names joint 2");
    witness.sees(bind(1, 1.0, 3), "3 vertices");
    BAD.into_iter().chain([0.0]).for_each(|weight| witness.sees(bind(1, weight, 4), "weights[2]"));
    ok(bind(1, 1.0, 4));
    let witness = Witness::of(sheet);
    witness.sees(pose(&[Mat4::ZERO]), "2 joints");
    witness.sees(pose(&[Mat4::ZERO, Mat4::NAN]), "matrices[1]");
}

#[test]
fn a_cloth_that_cannot_be_made_is_refused_quickly() {
    let host = Host::default();
    let create = |host: &Host, recipe: Recipe| recipe.try_create(host, &mut KerfCloth::default());
    let collapsed = Model::new([Vec3::X, Vec3::X, Vec3::Y], vec![[0, 1, 2]]);
    for (recipe, words) in [
        (Recipe::default(), "one of mesh and grid"),
        (Recipe::level(1), "2 by 2"),
        (Recipe::grid(Vec3::ZERO, Vec3::X, Vec3::X, [3; 2]), "coincide"),
        (Recipe::grid(Vec3::NAN, Vec3::X, Vec3::Z, [3; 2]), "finite"),
        (Recipe::level(2).with(|it| it.desc.bending = 4), "KERF_BENDING_"),
        (Recipe::level(2).with(|it| it.desc.units_per_meter = 0.0), "units_per_meter"),
        (Recipe::level(2).with(|it| it.settings.struct_size = 0), "struct_size"),
        (Recipe::of_model(&host, &collapsed), "no triangle"),
    ] {
        refused(create(&host, recipe), KERF_STATUS_INVALID_ARGUMENT, words);
    }
    refused(create(&host, Recipe::level(u32::MAX)), KERF_STATUS_LIMIT_EXCEEDED, "max_particles");
    let tips = (0..20_000).map(|at| Vec3::new(0.0, 1.0, at as f32));
    let book = Model::new(
        [Vec3::ZERO, Vec3::X].into_iter().chain(tips),
        (2..20_002).map(|at| [0, 1, at]).collect(),
    );
    refused(
        create(&host, Recipe::of_model(&host, &book)),
        KERF_STATUS_LIMIT_EXCEEDED,
        "shares an edge",
    );

    let small =
        Host::with(&KerfContextDesc { max_particles: 99, max_bytes: 40_000, ..Default::default() });
    refused(
        create(&small, Recipe::of_model(&host, &race_sheet(10))),
        KERF_STATUS_LIMIT_EXCEEDED,
        "max_particles",
    );
    refused(create(&small, Recipe::level(9)), KERF_STATUS_LIMIT_EXCEEDED, "max_bytes");
}

#[test]
fn short_and_unfit_buffers_are_refused_and_left_alone() {
    let host = Host::default();
    let (sheet, mut room) = (Recipe::level(20).create(&host), [[7u8; 12]; 400]);
    let whole = buffer(&mut room, KERF_FORMAT_F32, 3);
    let fields = |attribute, buffer| {
        let both = [(KERF_ATTRIBUTE_POSITION, whole), (attribute, buffer)];
        let both = both.map(|(attribute, buffer)| KerfVertexBuffer { attribute, set: 0, buffer });
        unsafe { kerf_cloth_read_vertices(sheet.0, both.as_ptr(), 2) }
    };
    let short = KerfBuffer { capacity: 399, ..whole };
    refused(fields(KERF_ATTRIBUTE_NORMAL, short), KERF_STATUS_BUFFER_TOO_SMALL, "buffers[1]");
    refused(fields(KERF_ATTRIBUTE_COLOR, whole), KERF_STATUS_INVALID_ARGUMENT, "has no");
    let narrow = KerfBuffer { format: KERF_FORMAT_U8, components: 1, ..whole };
    let table = |data| unsafe { kerf_cloth_read_data(sheet.0, data, &narrow) };
    refused(table(KERF_CLOTH_DATA_VERTEX_ORIGINS), KERF_STATUS_INVALID_ARGUMENT, "399");
    refused(table(KERF_CLOTH_DATA_POSITIONS), KERF_STATUS_INVALID_ARGUMENT, "components");
    refused(table(99), KERF_STATUS_INVALID_ARGUMENT, "KERF_CLOTH_DATA_");
    assert_eq!(room, [[7; 12]; 400]);
}

#[test]
fn no_accepted_extreme_makes_anything_non_finite() {
    let extremes = [0.0, 1e-38, 1e-6, 1.0, 30.0, 1e3, 1e6, 1e12, f32::MAX];
    for seed in 0..150 {
        let (host, mut random) = (Host::default(), Random(seed));
        let size = [1e-12, 1e-4, 1.0, 1e5, 9e11][random.below(5)];
        let mut recipe = Recipe::grid(Vec3::ZERO, Vec3::X * size, Vec3::Z * size, [4; 2]);
        (recipe.desc.bending, recipe.desc.units_per_meter) =
            (seed as u32 % 4, [1e-6, 1.0, 1e6][random.below(3)]);
        let cloth = recipe.create(&host).pin([0, 3]);
        cloth.bind_to_two_joints(|vertex| vertex as f32 / 15.0);
        for _ in 0..30 {
            let (value, particle) =
                (extremes[random.below(extremes.len())], random.below(16) as u32);
            let vector = random.direction() * value;
            let mut changed = recipe;
            *[&MATERIAL[..], &SETTINGS].concat()[random.below(20)].1(&mut changed) = value;
            (changed.settings.wind, changed.settings.gravity) = (vector.into(), vector.into());
            let way = KerfClothMove { particle, position: vector.into() };
            let pose = [Mat4::from_scale(vector), Mat4::from_translation(vector)];
            let status = unsafe {
                match random.below(9) {
                    0 => kerf_cloth_set_material(cloth.0, &changed.material),
                    1 | 2 => kerf_cloth_set_settings(cloth.0, &changed.settings),
                    3 => kerf_cloth_move(cloth.0, &way, 1, 0),
                    4 => kerf_cloth_drag(cloth.0, particle, way.position.as_ptr(), value),
                    5 => kerf_cloth_set_pose(cloth.0, pose.as_ptr().cast(), 2, 0),
                    6 => kerf_cloth_set_transform(
                        cloth.0,
                        &placed(value.into(), DVec3::from(vector).clamp_length_max(1e14)),
                    ),
                    7 => kerf_cloth_paint(
                        cloth.0,
                        particle % 5,
                        &stream(&vec![value; cloth.info().vertex_count as usize], 0, 1),
                    ),
                    _ => kerf_cloth_step(&cloth.0, 1, value.min(0.05)),
                }
            };
            assert!([KERF_STATUS_OK, KERF_STATUS_INVALID_ARGUMENT].contains(&status));
            for vertex in cloth.run(FRAME).model().vertices {
                assert!(
                    vertex.position.is_finite()
                        && vertex.normal.is_finite()
                        && vertex.tangent.is_finite(),
                    "seed {seed}"
                );
            }
            assert!(cloth.velocities().iter().all(|velocity| velocity.is_finite()), "seed {seed}");
            assert!(cloth.info().mass.is_finite(), "seed {seed}");
            ok(cloth.try_restore(&cloth.save()));
        }
    }
}

#[test]
fn seams_that_would_take_minutes_are_refused() {
    let host = Host::default();
    let ribbon = Recipe::grid(Vec3::ZERO, Vec3::X * 100.0, Vec3::Z, [6000, 2]).create(&host);
    let everything = KerfClothSewDesc { max_gap: 1e9, ..Default::default() };
    refused(
        unsafe { kerf_cloth_sew(ribbon.0, &everything) },
        KERF_STATUS_LIMIT_EXCEEDED,
        "max_gap",
    );
    let pairs = Vec::from_iter((1..6000).flat_map(|at| [0, at]));
    let knot =
        KerfClothSewDesc { pairs: pairs.as_ptr(), pair_count: 5999, weld: 1, ..Default::default() };
    refused(unsafe { kerf_cloth_sew(ribbon.0, &knot) }, KERF_STATUS_LIMIT_EXCEEDED, "triangles");
    assert_eq!(ribbon.info().topology_version, 0);
}
