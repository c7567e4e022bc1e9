//! Closed in, closed out: seeded planes through real and generated meshes.

use kerf::ffi::*;
use kerf::glam::{DVec3, Vec3};
use kerf_testkit::assets::load;
use kerf_testkit::host::{Host, ok, same_on_every_path};
use kerf_testkit::model::Model;
use kerf_testkit::random::Random;
use kerf_testkit::shapes::{blocks, icosphere, torus};
use kerf_testkit::slice::{Cut, cap_triangles, through};

/// What a mesh must keep through a cut.
struct Whole {
    volume: f64,
    /// The area by which a cap's triangles may overlap.
    overlap: f64,
}

impl Whole {
    fn of(model: &Model) -> Self {
        assert!(model.is_closed());
        Self { volume: model.volume(), overlap: 1e-6 * model.area() }
    }

    /// Cuts, checks the halves, and gives them.
    #[track_caller]
    fn check(&self, mesh: KerfMesh, desc: &KerfSliceDesc, volume: f64) -> (Cut, Vec<Model>) {
        let cut = Cut::of(mesh, desc);
        let (halves, plane) = (cut.models(), desc.plane);
        if cut.info.side == KERF_SIDE_BOTH {
            assert!(
                cut.info.open_loop_count == 0 && halves.iter().all(Model::is_closed),
                "{plane:?} leaves a hole"
            );
            let sum: f64 = halves.iter().map(Model::volume).sum();
            assert!(
                (sum - volume).abs() <= 1e-5 * self.volume,
                "{plane:?} gives {sum} of {volume}"
            );
            let overlap = inside_out_area(&halves[1], DVec3::from(plane.normal).normalize());
            assert!(overlap <= self.overlap, "{plane:?} gives a cap that overlaps by {overlap}");
        }
        (cut, halves)
    }
}

/// The area of the newest cap's triangles that face against `normal`.
fn inside_out_area(back: &Model, normal: DVec3) -> f64 {
    let is_new = |triangle: &[u32; 3]| {
        back.vertices[triangle[0] as usize].normal.as_dvec3().distance(normal) < 1e-6
    };
    let corners =
        cap_triangles(back).into_iter().filter(is_new).map(|triangle| back.corners(triangle));
    corners.map(|[a, b, c]| (c - a).cross(b - a).dot(normal).max(0.0) / 2.0).sum()
}

/// A plane through one, two or three of the mesh's own vertices, or along an axis through one.
fn through_vertices(model: &Model, random: &mut Random) -> KerfSliceDesc {
    let mut triangle = || model.triangles[random.below(model.triangles.len())];
    let ([a, b, c], [far, ..], [other, ..]) =
        (model.corners(triangle()), model.corners(triangle()), model.corners(triangle()));
    let any = random.direction().as_dvec3();
    let normals = [
        any,
        DVec3::AXES[random.below(3)],
        (b - a).cross(any),
        (b - a).cross(c - a),
        (far - a).cross(other - a),
    ];
    let normal = normals[random.below(5)].normalize_or(any);
    KerfSliceDesc {
        plane: KerfPlane { normal: normal.into(), distance: normal.dot(a) },
        ..Default::default()
    }
}

fn survives_planes(model: &Model, count: usize, seed: u64) {
    let (host, whole, mut random) = (Host::default(), Whole::of(model), Random(seed));
    let (mesh, (min, max)) = (model.upload(&host), model.bounds());
    let mut hits = 0;
    for _ in 0..count {
        for desc in [
            through(random.point(min, max), random.direction()),
            through_vertices(model, &mut random),
        ] {
            hits += whole.check(mesh, &desc, whole.volume).1.len() / 2;
        }
    }
    assert!(hits > count, "only {hits} planes cut the mesh");
}

/// Cuts the larger half again and again, so that planes cross the caps of all the earlier ones.
fn survives_a_chain(model: &Model, seed: u64) {
    let (host, whole, mut random) = (Host::default(), Whole::of(model), Random(seed));
    let (mut mesh, mut rest, mut chips, mut cuts) = (model.upload(&host), model.clone(), 0.0, 0);
    while cuts < 200 {
        // Chips near the outside leave enough for all the cuts.
        let normal = random.direction();
        let mut points = rest.positions();
        let rank = points.len() / 16 + random.below(4);
        let point =
            *points.select_nth_unstable_by(rank, |a, b| b.dot(normal).total_cmp(&a.dot(normal))).1;
        let off_vertex =
            if cuts % 2 == 0 { 0.0 } else { 1e-3 * rest.bounds().0.distance(rest.bounds().1) };
        let (cut, mut halves) =
            whole.check(mesh, &through(point - normal * off_vertex, normal), rest.volume());
        if let Some(back) = halves.pop() {
            ok(kerf_mesh_destroy(std::mem::replace(&mut mesh, cut.mesh(1))));
            (rest, chips, cuts) = (back, chips + halves[0].volume(), cuts + 1);
            let (count, most) = (rest.triangles.len(), 2 * model.triangles.len() + 40 * cuts);
            assert!(count <= most, "{count} triangles after {cuts} cuts");
        }
    }
    assert!(((chips + rest.volume()) / whole.volume - 1.0).abs() < 1e-5);
    assert!(rest.sections.len() <= model.sections.len().max(1) + 1);
}

macro_rules! closed_assets {
    ($($test:ident $name:literal)*) => {$(
        #[test]
        fn $test() {
            let Some(model) = load(concat!("meshes/", $name)) else { return };
            survives_planes(&model, 1000, 1);
            survives_a_chain(&model, 2);
        }
    )*};
}

closed_assets! {
    spot "spot.obj"
    blub "blub.obj"
    wingnut "wingnut.obj"
    elephant "elephant.obj"
    cheese "cheese.obj"
    knot "knot1.obj"
    hollow_spot "spot_hollow.obj"
    fox "Fox.glb"
}

#[test]
fn a_torus_with_a_seam() {
    survives_planes(&torus(24, 12), 1000, 3);
    survives_a_chain(&torus(24, 12), 4);
}

/// Full of faces in the plane, edges shared by four faces and loops that touch.
#[test]
fn random_heaps_of_blocks() {
    let mut random = Random(9);
    for seed in 0..30 {
        let cells: Vec<_> =
            (0..125).filter(|_| random.below(5) < 3).map(|n| [n / 25, n / 5 % 5, n % 5]).collect();
        survives_planes(&blocks(&cells), 60, seed);
    }
}

#[test]
fn scrambled_vertices_still_give_closed_halves() {
    let mut random = Random(13);
    for _ in 0..200 {
        let mut tangle = icosphere(2);
        tangle.vertices.iter_mut().for_each(|vertex| {
            vertex.position = random.point(Vec3::splat(-2.0), Vec3::splat(2.0)).round()
        });
        let host = Host::default();
        let cut = Cut::of(tangle.upload(&host), &through_vertices(&tangle, &mut random));
        assert!(cut.models().iter().all(Model::is_closed));
    }
}

#[test]
fn triangle_soup_keeps_its_area_whatever_is_asked() {
    let mut random = Random(17);
    for round in 0..600 {
        let points: Vec<_> =
            (0..12).map(|_| random.point(Vec3::splat(-2.0), Vec3::splat(2.0)).round()).collect();
        let soup = Model::new(
            points,
            (0..40).map(|_| [(); 3].map(|()| random.below(12) as u32)).collect(),
        );
        let desc = KerfSliceDesc {
            cap_open_loops: round % 2,
            islands: round % 3,
            ..through_vertices(&soup, &mut random)
        };
        let pieces = kerf_testkit::slice::pieces(&soup, &desc);
        let area: f64 = pieces.iter().map(|piece| piece.area_of(piece.section(0))).sum();
        assert!(pieces.is_empty() || (area / soup.area() - 1.0).abs() < 1e-5);
    }
}

fn hash_of_cuts(models: &[Model]) -> u64 {
    let (host, mut random, mut hash) = (Host::default(), Random(21), 0);
    for model in models {
        let (mesh, (min, max)) = (model.upload(&host), model.bounds());
        for islands in [KERF_ISLANDS_NONE, KERF_ISLANDS_TOUCHING, KERF_ISLANDS_CONNECTED].repeat(4)
        {
            for desc in [
                through(random.point(min, max), random.direction()),
                through_vertices(model, &mut random),
            ] {
                let cut = Cut::of(
                    mesh,
                    &KerfSliceDesc { islands, cap_uv_rotation: 0.7, cap_open_loops: 1, ..desc },
                );
                hash = cut.models().iter().fold(hash, |hash, piece| piece.hash(hash));
            }
        }
    }
    hash
}

#[test]
fn shapes_give_the_same_bits_everywhere() {
    let shapes = [
        icosphere(4),
        torus(40, 20).with(&icosphere(2)),
        crate::cases::slab(&["#.#", ".#.", "###"]),
    ];
    assert_eq!(same_on_every_path(|| hash_of_cuts(&shapes)), 7153558674341768375);
}

#[test]
fn assets_give_the_same_bits_everywhere() {
    let models = [
        "meshes/spot.obj",
        "meshes/cheese.obj",
        "meshes/cakeBirthday.glb",
        "meshes/plane_holes.obj",
    ]
    .map(load);
    let Some(models) = models.into_iter().collect::<Option<Vec<_>>>() else { return };
    assert_eq!(same_on_every_path(|| hash_of_cuts(&models)), 6096101129637787575);
}

/// The cake has inner walls, so it is not closed, and its outlines branch.
#[test]
fn the_cut_cake_is_solid() {
    let Some(cake) = load("meshes/cakeBirthday.glb") else { return };
    let (mut random, (min, max), mut inside) = (Random(6), cake.bounds(), 0);
    for _ in 0..100 {
        let (point, normal) = (random.point(min, max), random.direction());
        let Some(back) = kerf_testkit::slice::pieces(&cake, &through(point, normal)).pop() else {
            continue;
        };
        let cap = cap_triangles(&back);
        for _ in 0..30 {
            let sample = point + (random.point(min, max) - point).reject_from(normal);
            let covers = |&triangle: &[u32; 3]| {
                let [a, b, c] = back.corners(triangle).map(|corner| corner - sample.as_dvec3());
                [a.cross(b), b.cross(c), c.cross(a)]
                    .iter()
                    .all(|turn| turn.dot(normal.as_dvec3()) > 0.0)
            };
            let (winding, is_capped) = (cake.winding_number(sample), cap.iter().any(covers));
            let is_right = if is_capped { winding > 0.1 } else { winding < 0.6 };
            assert!(is_right, "{sample} by {normal} winds {winding}");
            inside += usize::from(is_capped);
        }
    }
    assert!(inside > 500);
}
