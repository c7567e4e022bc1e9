//! What carries cloth does so at any frame rate, and through hitches and jumps.

use crate::scenes::*;
use kerf::cloth::{Cloth, ClothOptions, Collider, Paint, SkinWeights, grid};
use kerf::glam::{Mat4, Vec3};
use kerf::mesh::{Attribute, MeshBuilder};
use kerf_testkit::random::Random;
use kerf_testkit::shapes::{cuboid, icosphere};

/// Moves a slab whose top lies at zero, by its transform or by its vertices.
type Mover = Box<dyn Fn(Vec3)>;

fn slabs() -> [(&'static str, Collider, Mover); 3] {
    let slab = cuboid(Vec3::new(-1.0, -0.2, -1.0), Vec3::new(1.0, 0.0, 1.0));
    let solid = Collider::cuboid(Vec3::NEG_Y * 0.1, Vec3::new(1.0, 0.1, 1.0)).unwrap();
    let [rigid, deforming] = [(); 2].map(|()| mesh_collider(&slab));
    let by_transform = |it: Collider| Box::new(move |at| it.set_transform(&moved_to(at)));
    let by_vertices = deforming.clone();
    let by_vertices =
        move |at| by_vertices.set_vertices(&slab.clone().mapped(|it| it + at).positions()).unwrap();
    [
        ("box", solid.clone(), by_transform(solid)),
        ("mesh", rigid.clone(), by_transform(rigid)),
        ("deforming mesh", deforming, Box::new(by_vertices)),
    ]
}

fn napkin_on(slab: &Collider) -> Cloth {
    let mut napkin = sheet(Vec3::Y * 0.004, 0.5, 16, &ClothOptions::default());
    napkin.set_colliders(std::slice::from_ref(slab));
    run(&mut napkin, 0.3);
    napkin
}

#[test]
fn a_napkin_does_not_slip_at_any_frame_rate() {
    // The last is 60 fps with time slowed twenty-fold.
    for (rate, jitter) in [
        (30.0, 0.0),
        (60.0, 0.0),
        (60.0, 0.03),
        (90.0, 0.4),
        (144.0, 0.0),
        (240.0, 0.0),
        (1200.0, 0.0),
    ] {
        for (name, slab, mover) in slabs() {
            let (mut napkin, mut random, mut time) = (napkin_on(&slab), Random(1), 0.0);
            let start = center(&napkin).x;
            while time < 2.0 {
                let seconds = (1.0 + jitter * random.direction().x) / rate;
                time += f64::from(seconds);
                let way = (0.25 * time * time) as f32;
                mover(Vec3::X * way);
                napkin.step(seconds).unwrap();
                let slip = center(&napkin).x - start - way;
                // The slab gains its speed frame by frame, and Coulomb friction takes a moment
                // to pass each gain on: 2 mm in all at 30 fps.
                let physical = 2.0 * rate * (0.5 / rate).powi(2) / (2.0 * 0.4 * 9.81);
                assert!(
                    slip.abs() < physical + 5e-4,
                    "it slips {slip} m on the {name} at {rate} fps"
                );
            }
        }
    }
}

#[test]
fn a_napkin_stays_on_a_lift_through_a_hitch() {
    for (name, slab, mover) in slabs() {
        let (mut napkin, mut time) = (napkin_on(&slab), 0.0f32);
        for frame in 0..100 {
            let seconds = if frame == 70 { 0.5 } else { FRAME };
            time += seconds;
            let height = if time < 1.0 { time * time } else { 2.0 * time - 1.0 };
            mover(Vec3::Y * height);
            napkin.step(seconds).unwrap();
            let bounds = napkin.bounds();
            let (low, high) = (bounds.min.y - height, bounds.max.y - height);
            assert!(
                low > 0.0 && high < 0.006,
                "{low} to {high} m over the {name} in frame {frame}"
            );
        }
    }
}

#[test]
fn a_collider_that_jumps_sweeps_nothing_but_one_that_travels_does() {
    let is_thrown = |heights: [f32; 4], jump_speed: f32| {
        let mut options = in_vacuum();
        (options.settings.gravity, options.settings.jump_speed) = (Vec3::ZERO, jump_speed);
        let (mut cloth, ball) =
            (sheet(Vec3::ZERO, 0.6, 21, &options), Collider::sphere(Vec3::ZERO, 0.1).unwrap());
        cloth.set_colliders(std::slice::from_ref(&ball));
        for height in heights {
            ball.set_transform(&moved_to(Vec3::Y * height));
            cloth.step(FRAME).unwrap();
        }
        top_speed(&cloth) > 1.0
    };
    assert!(!is_thrown([-1.0, -1.0, -1.0, 0.3], 75.0), "78 m/s at once is a jump");
    assert!(is_thrown([-0.9, -0.9, -0.9, 0.3], 75.0), "72 m/s is none");
    assert!(!is_thrown([-0.3, -0.3, -0.3, 0.3], 30.0), "the setting decides");
    assert!(is_thrown([-8.0, -5.0, -2.0, 1.0], 75.0), "steady travel is never one");
}

/// A cape on a swaying skinned ball that travels at 5 m/s, and from frame 40 on `jump` farther.
fn cape_on_a_ball(jump: Vec3, by_pose: bool, says_so: bool) -> Vec<Vec3> {
    let ball = icosphere(3).mapped(|at| at * 0.2 + Vec3::new(0.25, -0.35, -0.22));
    let count = ball.vertices.len();
    let mesh = MeshBuilder::new(ball.positions(), ball.triangles)
        .attribute(Attribute::Joints, 1, vec![0.0; count])
        .attribute(Attribute::Weights, 1, vec![1.0; count]);
    let body = Collider::mesh(&mesh.build().unwrap()).unwrap();
    let mut cape = Cloth::new(
        &grid(Vec3::ZERO, Vec3::X * 0.5, Vec3::NEG_Y * 0.5, 16, 16).unwrap(),
        &in_vacuum(),
    )
    .unwrap();
    cape.bind_skin(&SkinWeights::new(1, 1, vec![0; 256], vec![1.0; 256]), 0.0).unwrap();
    cape.paint(
        Paint::MaxDistance,
        &Vec::from_iter((0..256).map(|at| if at < 16 { 0.0 } else { 9.0 })),
    )
    .unwrap();
    cape.set_colliders(std::slice::from_ref(&body));
    let mut shift = Vec3::ZERO;
    for frame in 0..50 {
        shift = Vec3::X * 5.0 * frame as f32 * FRAME + if frame < 40 { Vec3::ZERO } else { jump };
        // It leans back, so that the cape lies on the ball.
        let lean = Mat4::from_rotation_x(-0.02 * frame as f32);
        let (pose, place) = if by_pose {
            (Mat4::from_translation(shift) * lean, Vec3::ZERO)
        } else {
            (lean, shift)
        };
        if says_so && frame == 40 {
            cape.teleport(&moved_to(place)).unwrap();
            body.teleport();
        }
        body.set_transform(&moved_to(place));
        body.set_pose(&[pose]).unwrap();
        cape.set_transform(&moved_to(place)).unwrap();
        cape.set_pose(&[pose]).unwrap();
        cape.step(FRAME).unwrap();
    }
    cape.positions().map(|at| if by_pose { at - shift } else { at }).collect()
}

#[test]
fn a_cape_and_its_body_jump_together_without_a_trace() {
    for (by_pose, says_so) in [(false, true), (false, false), (true, false)] {
        let twin = cape_on_a_ball(Vec3::ZERO, by_pose, false);
        assert!(twin[248].z > 0.2, "the ball does not hold the cape up");
        let jumped = cape_on_a_ball(Vec3::new(3.0, 0.0, -30.0), by_pose, says_so);
        let apart = twin.iter().zip(jumped).map(|(a, b)| a.distance(b)).fold(0.0, f32::max);
        assert!(apart < 0.01, "{apart} m from its twin; by pose: {by_pose}, said: {says_so}");
    }
}
