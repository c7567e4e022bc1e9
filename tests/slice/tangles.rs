//! Caps on closed surfaces that pass through themselves, against the winding number.

use kerf::ffi::*;
use kerf::glam::{DVec2, DVec3, Mat4, Vec2, Vec3, Vec3Swizzles, vec2};
use kerf_testkit::character::{Character, pose_desc};
use kerf_testkit::cross_section::{Plane, ROUNDINGS, distance};
use kerf_testkit::fracture::{cells, cells_of};
use kerf_testkit::host::Host;
use kerf_testkit::mass::mesh_mass;
use kerf_testkit::model::Model;
use kerf_testkit::random::Random;
use kerf_testkit::shapes::{cuboid, icosphere, lathe, on_circle};
use kerf_testkit::slice::{Cut, cap_triangles};

const SAMPLES: usize = 60;

/// Each is one closed shell with a positive volume.
fn tangles() -> Vec<Model> {
    let ring = |place: &dyn Fn(Vec2) -> Vec2| {
        lathe(&(0..14).map(|step| place(on_circle(step, 14))).collect::<Vec<_>>(), 9)
    };
    // Its cross-section is a figure of eight, whose smaller lobe is inside out.
    let twisted = ring(&|at| vec2(3.0 + at.x, at.y * (at.x + 0.3)));
    // Its cross-section has an inner loop, which is solid twice.
    let curled = ring(&|at| vec2(4.0, 0.0) + at * (0.5 + at.x));
    // A dent that comes out at the far side.
    let pierced = icosphere(2).mapped(|at| at - Vec3::Y * 9.0 * (at.y - 0.7).max(0.0));
    let (mut crumpled, mut random) = (icosphere(2), Random(1));
    for vertex in &mut crumpled.vertices {
        vertex.position += random.point(Vec3::splat(-0.4), Vec3::splat(0.4));
    }
    let far_off = twisted.clone().mapped(|at| at + Vec3::splat(300.0));
    vec![twisted, curled, pierced, crumpled, far_off]
}

/// The triangles of a piece's caps that lie in the plane, laid flat.
fn flat_caps(piece: &Model, plane: &Plane, slack: f64) -> Vec<[DVec2; 3]> {
    let corners = cap_triangles(piece).into_iter().map(|it| piece.corners(it));
    let local = corners.map(|corners| corners.map(|corner| plane.local(corner)));
    local
        .filter(|it| it.iter().all(|at| at.z.abs() < slack))
        .map(|it| it.map(|at| at.xy()))
        .collect()
}

/// How many triangles cover a point that turn anticlockwise, and how many clockwise.
fn covers(triangles: &[[DVec2; 3]], at: DVec2) -> [i32; 2] {
    [1.0, -1.0].map(|sign| {
        let holds = |[a, b, c]: &&[DVec2; 3]| {
            [(a, b), (b, c), (c, a)].iter().all(|&(p, q)| sign * (p - at).perp_dot(q - at) > 0.0)
        };
        triangles.iter().filter(holds).count() as i32
    })
}

/// Checks the cap of `back` in the middle of its own triangles, where a wrong one must show. It
/// gives the least and the greatest winding number that it met.
#[track_caller]
fn check_cap(whole: &Model, back: &Model, plane: &Plane, draws_turned: bool) -> [i32; 2] {
    let slack = ROUNDINGS * whole.rounding();
    let (caps, mut range) = (flat_caps(back, plane, slack), [0, 0]);
    for [a, b, c] in caps.iter().step_by(caps.len().div_ceil(SAMPLES).max(1)) {
        let at = 0.31 * a + 0.33 * b + 0.36 * c;
        let point = plane.world(at);
        if distance(whole, point) > slack {
            let winding = whole.winding_number(point.as_vec3()).round() as i32;
            let expected = [winding.max(0), if draws_turned { (-winding).max(0) } else { 0 }];
            assert_eq!(covers(&caps, at), expected, "{plane}, at {point}");
            range = [range[0].min(winding), range[1].max(winding)];
        }
    }
    range
}

#[track_caller]
fn assert_closed_and_as_large(whole: &Model, pieces: &[Model]) {
    assert!(pieces.iter().all(Model::is_closed));
    let sum: f64 = pieces.iter().map(Model::volume).sum();
    assert!((sum - whole.volume()).abs() <= ROUNDINGS * whole.rounding() * whole.area());
}

#[test]
fn a_cap_covers_each_point_as_often_as_the_surface_winds_around_it() {
    let (mut random, mut range) = (Random(2), [0, 0]);
    for tangle in tangles() {
        for _ in 0..12 {
            // The piece is cut again, through its cap.
            let host = Host::default();
            let (mut mesh, mut whole) = (tangle.upload(&host), tangle.clone());
            for _ in 0..2 {
                let plane = Plane::random(&whole, &mut random);
                let cut = Cut::of(mesh, &plane.desc());
                let halves = cut.models();
                assert_closed_and_as_large(&whole, &halves);
                let [least, most] = check_cap(&whole, &halves[1], &plane, true);
                range = [range[0].min(least), range[1].max(most)];
                (mesh, whole) = (cut.mesh(1), halves[1].clone());
            }
        }
    }
    assert!(range[0] < 0 && range[1] > 1, "the shapes are not tangled: {range:?}");
}

#[test]
fn in_an_open_mesh_what_is_inside_out_is_closed_by_lids() {
    let mut random = Random(3);
    for tangle in tangles() {
        let corner = tangle.bounds().1 + 1.0;
        let mut cup = cuboid(corner, corner + 0.1);
        cup.triangles.truncate(10);
        let (host, both) = (Host::default(), tangle.clone().with(&cup));
        let mesh = both.upload(&host);
        for _ in 0..8 {
            let plane = Plane::random(&tangle, &mut random);
            let cut = Cut::of(mesh, &plane.desc());
            let back = &cut.models()[1];
            check_cap(&tangle, back, &plane, false);
            assert_eq!(plane.misjudged(&both, std::slice::from_ref(back)).map(|it| it.point), None);
            assert!(cut.map_meshes(mesh_mass).iter().all(|mass| mass.volume > 0.0));
        }
    }
}

#[test]
fn crossings_that_are_made_in_a_pose_come_back_there_in_that_pose() {
    let (host, mut random, model) = (Host::default(), Random(6), tangles().swap_remove(0));
    let shares = model.positions().into_iter().map(|at| 0.5 + at.x / 10.0);
    let weights = shares.map(|share| [1.0 - share, share, 0.0, 0.0]).collect();
    let joints = vec![[0.0, 1.0, 0.0, 0.0]; model.vertices.len()];
    let character = Character { model, joints, weights, morph: Vec::new() };
    let matrices = [Mat4::from_rotation_x(1.0), Mat4::from_rotation_x(1.3)];
    let (mesh, pose) = (character.upload(&host), pose_desc(&matrices, &[]));
    let (whole, mut least) = (character.posed(&matrices, 0.0), 0);
    for _ in 0..12 {
        let plane = Plane::random(&whole, &mut random);
        let cut = Cut::of(mesh, &KerfSliceDesc { pose: &pose, ..plane.desc() });
        let halves = cut.map_meshes(|piece| character.read_like(piece).posed(&matrices, 0.0));
        assert!(cut.models().iter().all(Model::is_closed));
        least = least.min(check_cap(&whole, &halves[1], &plane, true)[0]);
        // A point that strayed from the plane would take its triangles out of the check.
        let slack = ROUNDINGS * whole.rounding();
        assert_eq!(flat_caps(&halves[1], &plane, slack).len(), cap_triangles(&halves[1]).len());
    }
    assert!(least < 0, "no plane met a part that is inside out");
}

#[test]
fn islands_and_cuts_without_caps_lose_nothing() {
    let mut random = Random(4);
    for tangle in tangles() {
        let host = Host::default();
        let mesh = tangle.upload(&host);
        for islands in [KERF_ISLANDS_TOUCHING, KERF_ISLANDS_CONNECTED].repeat(4) {
            let desc = KerfSliceDesc { islands, ..Plane::random(&tangle, &mut random).desc() };
            assert_closed_and_as_large(&tangle, &Cut::of(mesh, &desc).models());
            let bare = Cut::of(mesh, &KerfSliceDesc { cap_mode: KERF_CAP_MODE_NONE, ..desc });
            let area: f64 = bare.models().iter().map(Model::area).sum();
            assert!((area - tangle.area()).abs() <= 1e-4 * area);
        }
    }
}

#[test]
fn a_fracture_fills_its_inner_faces_alike() {
    let (mut random, mut least) = (Random(5), 0);
    for tangle in tangles() {
        let (host, (min, max)) = (Host::default(), tangle.bounds());
        let mesh = tangle.upload(&host);
        assert_closed_and_as_large(&tangle, &Cut::fractured(mesh, &cells(9, 1)).models());
        for _ in 0..4 {
            let sites = [(); 3].map(|()| random.point(min, max));
            let cut = Cut::fractured(mesh, &cells_of(&sites));
            let [own, other] = [sites[0], sites[1]].map(Vec3::as_dvec3);
            let wall = Plane { point: own.midpoint(other), normal: DVec3::normalize(other - own) };
            for (_, shard) in (0..).zip(cut.models()).filter(|it| cut.cell(it.0) == 0) {
                least = least.min(check_cap(&tangle, &shard, &wall, true)[0]);
            }
        }
    }
    assert!(least < 0, "no wall met a part that is inside out");
}
