//! States that earlier builds saved, against what those builds reported: see `docs/promises.md`.

use crate::assert_near;
use crate::state_layout::State;
use kerf::ffi::*;
use kerf::glam::Vec3;
use kerf_testkit::cloth::{Cloth, FRAME, Recipe};
use kerf_testkit::host::{Host, info, made, ok};
use kerf_testkit::model::Model;
use std::fmt::Debug;
use std::str::FromStr;

const FOLDERS: [&str; 2] = ["1.0/states", "format-2"];
const NAMES: [&str; 4] = ["cape", "patchwork", "drape", "flag"];

struct Stored {
    cloth: Cloth,
    /// Lines of a name and numbers.
    report: String,
    path: String,
}

impl Stored {
    fn open(host: &Host, folder: &str, name: &str) -> Self {
        let path = format!("{}/abi/{folder}/{name}", env!("CARGO_MANIFEST_DIR"));
        let cloth = Recipe::level(2).create(host);
        if name == "drape" {
            cloth.set_colliders(&pyramid_and_capsule(host));
        }
        ok(cloth.try_restore(&std::fs::read(format!("{path}.state")).unwrap()));
        Self { cloth, report: std::fs::read_to_string(format!("{path}.txt")).unwrap(), path }
    }

    fn all(host: &Host) -> impl Iterator<Item = Self> {
        FOLDERS.into_iter().flat_map(|folder| NAMES.map(|name| Self::open(host, folder, name)))
    }

    fn numbers<T: FromStr<Err: Debug>>(&self, name: &str) -> Vec<T> {
        let line = self.report.lines().find(|line| line.split(' ').next() == Some(name)).unwrap();
        line.split(' ').skip(1).map(|number| number.parse().unwrap()).collect()
    }

    fn points(&self, name: &str) -> Vec<Vec3> {
        self.numbers(name).chunks(3).map(Vec3::from_slice).collect()
    }

    #[track_caller]
    fn expect<T>(&self, name: &str, found: impl IntoIterator<Item = T>)
    where
        T: FromStr<Err: Debug> + PartialEq + Debug,
    {
        assert_eq!(Vec::from_iter(found), self.numbers(name), "{name} of {}", self.path);
    }
}

/// What the drape lies on. A state holds no colliders.
fn pyramid_and_capsule(host: &Host) -> [KerfCollider; 2] {
    let top = [[-0.35, -0.15], [-0.35, 0.15], [-0.05, 0.15], [-0.05, -0.15]];
    let corners = top.map(|[x, z]| Vec3::new(x, 0.0, z));
    let faces = vec![[0, 1, 2], [0, 2, 3], [1, 0, 4], [2, 1, 4], [3, 2, 4], [0, 3, 4]];
    let pyramid = Model::new(corners.into_iter().chain([Vec3::new(-0.2, -0.3, 0.0)]), faces);
    let (mesh, ends) = (pyramid.upload(host), [0.2, -0.12, -0.1, 0.2, -0.12, 0.1]);
    let shapes = KerfColliderDesc { ends, end_radii: [0.12; 2], ..Default::default() };
    [
        KerfColliderDesc { kind: KERF_SHAPE_KIND_MESH, mesh, ..shapes },
        KerfColliderDesc { kind: KERF_SHAPE_KIND_CAPSULE, ..shapes },
    ]
    .map(|desc| made(|to| unsafe { kerf_collider_create(host.context, &desc, to) }))
}

#[test]
fn stored_states_open_whole() {
    let host = Host::default();
    for stored in Stored::all(&host) {
        let (cloth, model) = (stored.cloth, stored.cloth.model());
        stored.expect("positions", cloth.positions().iter().flat_map(Vec3::to_array));
        stored.expect("velocities", cloth.velocities().iter().flat_map(Vec3::to_array));
        let (pins, count) = (cloth.pins(), cloth.info().particle_count);
        stored.expect("pinned", (0..count).map(|at| u32::from(pins.contains(&at))));
        stored.expect("stitches", cloth.stitches().concat());
        stored.expect("indices", model.triangles.concat());
        stored.expect("uvs", model.vertices.iter().flat_map(|it| it.uv.to_array()));
        stored.expect("vertex_particles", cloth.vertex_particles());
        stored.expect("vertex_origins", cloth.vertex_origins());
        stored.expect("triangle_origins", cloth.triangle_origins());
        stored.expect("winding", [cloth.info().winding]);

        // Masses are summed anew, and 1.0 weighed both sides of a two-sided mesh.
        let sides = if stored.path.ends_with("1.0/states/flag") { 2.0 } else { 1.0 };
        for (mass, reported) in cloth.masses().into_iter().zip(stored.numbers("masses")) {
            assert_near(mass * sides, reported, 8.0 * f32::EPSILON);
        }

        let it: KerfClothMaterial = info(|out| unsafe { kerf_cloth_get_material(cloth.0, out) });
        let fabric = [it.density, it.stretch_compliance, it.bend_compliance, it.thickness];
        let surface = [it.static_friction, it.kinetic_friction, it.drag, it.lift];
        stored.expect("material", [fabric, surface].concat());
        let it: KerfClothSettings = info(|out| unsafe { kerf_cloth_get_settings(cloth.0, out) });
        let settings: [&[f32]; 6] = [
            &it.gravity,
            &[it.damping, it.max_speed],
            &it.wind,
            &[it.air_density, it.gust_strength, it.gust_frequency, it.gust_seed as f32],
            &[it.linear_inertia, it.angular_inertia, it.substep_rate, it.max_step],
            &[it.sleep_speed, it.tether_scale, it.tear_strain, it.self_collision as f32],
        ];
        stored.expect("settings", settings.concat());
        assert_eq!(it.jump_speed, KerfClothSettings::default().jump_speed);
    }
}

/// No call reads these back, so they are looked up in a new state.
#[test]
fn stored_states_keep_their_paint_skin_drags_and_threads() {
    let host = Host::default();
    for folder in FOLDERS {
        let cape = Stored::open(&host, folder, "cape");
        let state = State::of(cape.cloth);
        for (index, paint) in (4..).zip(["mass", "stretch", "bend", "max_distance", "backstop"]) {
            cape.expect(&format!("paint_{paint}"), state.column("particles", index));
        }
        assert_eq!(state.words("skin"), [2, 0.4f32.to_bits()]);
        let weight = |binding: &[u32]| -> f32 {
            let on_second = binding[6..].chunks(2).filter(|influence| influence[0] == 1);
            on_second.map(|influence| f32::from_bits(influence[1])).sum()
        };
        cape.expect("second_joint_weights", state.words("bindings").chunks(22).map(weight));

        let state = State::of(Stored::open(&host, folder, "patchwork").cloth);
        let target = |row: &[u32]| (row[0], [1, 2, 3].map(|at| f32::from_bits(row[at])));
        assert_eq!(target(state.words("drags")), (53, [80.0, -44.5, 32.0]));
        assert_eq!(state.column("drags", 10), [0.05]);
        assert_eq!(
            state.words("pins").chunks(10).map(target).next_back(),
            Some((8, [74.5, 0.0, 11.0]))
        );
        let is_open = state.column("threads", 0).into_iter().map(|length| length > 0.0);
        assert_eq!(Vec::from_iter(is_open), [false, false, true]);
    }
}

/// The root of the mean square distance between corresponding points.
pub(crate) fn spread(a: &[Vec3], b: &[Vec3]) -> f32 {
    (a.iter().zip(b).map(|(a, b)| a.distance_squared(*b)).sum::<f32>() / a.len() as f32).sqrt()
}

/// Another release solves in another order, and finds its contacts anew, so the ways part. Lost
/// velocities would part them by about as much as the cloth travels; a tenth of that is allowed.
#[test]
fn stored_states_move_on_as_they_did() {
    let host = Host::default();
    for stored in Stored::all(&host) {
        for frame in 1..=3 {
            let expected = stored.points(&format!("frame_{frame}"));
            let travel = spread(&expected, &stored.points("positions"));
            let miss = spread(&stored.cloth.run(FRAME).positions(), &expected);
            assert!(miss < 0.1 * travel, "{} is {miss} off after {travel}", stored.path);
        }
    }
}
