//! Frame rates, hitches, jumps, far places and growing skeletons.

use crate::{assert_near, farthest, placed};
use kerf::ffi::*;
use kerf::glam::{DVec3, Mat4, Quat, Vec3};
use kerf_testkit::cloth::{Cloth, FRAME, Recipe, worst_stretch};
use kerf_testkit::host::{Host, ok};
use kerf_testkit::random::Random;

const SIDE: u32 = 16;

/// How a host moves the top of a banner.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    Pins,
    Drags,
    Pose,
    Transform,
}

const WAYS: [Way; 4] = [Way::Pins, Way::Drags, Way::Pose, Way::Transform];

/// An upright square metre.
struct Banner {
    cloth: Cloth,
    way: Way,
    top: Vec<Vec3>,
}

impl Banner {
    fn new(host: &Host, way: Way, recipe: Recipe) -> Self {
        let cloth = recipe.create(host);
        if way == Way::Pose {
            cloth.bind_to_two_joints(|_| 0.0);
            cloth.paint(KERF_PAINT_MAX_DISTANCE, |at| if at < SIDE { 0.0 } else { f32::MAX });
        } else if way != Way::Drags {
            cloth.pin(0..SIDE);
        }
        Self { cloth, way, top: cloth.positions()[..SIDE as usize].to_vec() }
    }

    /// Steps, and gives the particles as seen from `place`.
    fn step(&self, place: Mat4, seconds: f32) -> Vec<Vec3> {
        let top = (0..).zip(self.top.iter().map(|&it| place.transform_point3(it)));
        match self.way {
            Way::Pins => top.for_each(|(at, to)| self.cloth.move_to(at, to)),
            Way::Drags => top.for_each(|(at, to)| self.cloth.drag(at, to, 0.0)),
            Way::Pose => self.cloth.set_pose(&[place; 2]),
            Way::Transform => ok(unsafe {
                kerf_cloth_set_transform(self.cloth.0, &kerf_testkit::wardrobe::transform_of(place))
            }),
        }
        self.cloth.step(seconds);
        let back = if self.way == Way::Transform { Mat4::IDENTITY } else { place.inverse() };
        self.cloth.positions().into_iter().map(|it| back.transform_point3(it)).collect()
    }
}

fn still_air() -> Recipe {
    Recipe::upright(SIDE).with(|it| it.settings.air_density = 0.0)
}

fn shifted(by: Vec3) -> Mat4 {
    Mat4::from_translation(by)
}

#[test]
fn a_banner_that_rises_steadily_does_not_shake() {
    let host = Host::default();
    // The last is 60 fps with time slowed fifty-fold.
    for (rate, jitter) in [
        (72.0, 0.0),
        (90.0, 0.0),
        (144.0, 0.0),
        (165.0, 0.0),
        (240.0, 0.0),
        (60.0, 0.5),
        (3000.0, 0.0),
    ] {
        for way in WAYS {
            let (banner, mut random) = (Banner::new(&host, way, Recipe::upright(SIDE)), Random(1));
            let (mut time, mut settled) = (0.0, None);
            while time < 2.5 {
                let seconds =
                    if time < 2.0 { FRAME } else { (1.0 + jitter * random.direction().x) / rate };
                time += f64::from(seconds);
                let shape = banner.step(shifted(Vec3::Y * (3.0 * time) as f32), seconds);
                if time > 2.0 {
                    let shake = farthest(settled.get_or_insert_with(|| shape.clone()), &shape);
                    assert!(shake < 1e-3, "it shakes by {shake} m at {rate} fps, by {way:?}");
                }
            }
        }
    }
}

#[test]
fn slowed_time_falls_on_the_parabola_in_every_frame() {
    let host = Host::default();
    let recipe = Recipe::level(3).in_space().with(|it| it.settings.gravity = [0.0, -9.81, 0.0]);
    let (sheet, seconds) = (recipe.create(&host).run(0.2), FRAME / 100.0);
    for frame in 0..100 {
        let before = sheet.positions()[0].y;
        sheet.step(seconds);
        let speed = (before - sheet.positions()[0].y) / seconds;
        assert_near(speed, 9.81 * (0.2 + frame as f32 * seconds), 0.02);
    }
}

#[test]
fn a_hitch_does_not_throw_a_travelling_banner() {
    let host = Host::default();
    for way in [Way::Pins, Way::Pose, Way::Transform] {
        let banner = Banner::new(&host, way, Recipe::upright(SIDE));
        let (mut time, mut before) = (0.0, Vec::new());
        for frame in 0..200 {
            let seconds = if frame == 180 { 0.5 } else { FRAME };
            time += seconds;
            let shape = banner.step(shifted(Vec3::Y * 2.0 * time), seconds);
            if frame < 180 {
                before = shape;
            } else {
                assert!(
                    farthest(&before, &shape) < 2e-3,
                    "{} m by {way:?}",
                    farthest(&before, &shape)
                );
            }
        }
    }
}

#[test]
fn a_jump_on_the_move_leaves_a_banner_as_its_twin() {
    let host = Host::default();
    let turn = Mat4::from_rotation_translation(
        Quat::from_rotation_y(std::f32::consts::PI),
        Vec3::X * 10.0,
    );
    for (way, says_so) in
        [(Way::Transform, true), (Way::Transform, false), (Way::Pose, false), (Way::Pins, false)]
    {
        // A row of pins does not tell which way it has turned.
        for jump in [shifted(Vec3::new(2.0, 1.0, 0.0)), shifted(Vec3::Z * -30.0), turn]
            .into_iter()
            .take(if way == Way::Pins { 2 } else { 3 })
        {
            let [twin, jumper] = [(); 2].map(|()| Banner::new(&host, way, still_air()));
            for frame in 0..70 {
                let time = frame as f32 * FRAME;
                let place = shifted(
                    Vec3::Z * if time < 0.5 { 5.0 * time * time } else { 5.0 * time - 1.25 },
                );
                let moved = if frame < 50 { place } else { jump * place };
                if says_so && frame == 50 {
                    ok(unsafe {
                        kerf_cloth_teleport(
                            jumper.cloth.0,
                            &kerf_testkit::wardrobe::transform_of(moved),
                        )
                    });
                }
                let apart = farthest(&twin.step(place, FRAME), &jumper.step(moved, FRAME));
                assert!(
                    apart < 2e-3,
                    "{apart} m in frame {frame}, by {way:?}, said: {says_so}, {jump}"
                );
            }
        }
    }
}

#[test]
fn a_banner_that_spawns_at_speed_hangs_as_one_at_rest() {
    let host = Host::default();
    let recipe = still_air().with(|it| it.settings.damping = 0.0);
    for way in [Way::Transform, Way::Pose] {
        for speed in [5.0, 200.0] {
            let [twin, spawned] = [(); 2].map(|()| Banner::new(&host, way, recipe));
            for frame in 0..20 {
                let place = shifted(Vec3::new(0.4, 0.0, speed * frame as f32 * FRAME));
                let apart =
                    farthest(&twin.step(Mat4::IDENTITY, FRAME), &spawned.step(place, FRAME));
                assert!(apart < 2e-3, "{apart} m in frame {frame} at {speed} m/s, by {way:?}");
            }
        }
    }
}

#[test]
fn only_a_change_past_the_jump_speed_is_a_jump() {
    let host = Host::default();
    for (speed, jump_speed, is_felt) in
        [(70.0, 75.0, true), (80.0, 75.0, false), (80.0, 90.0, true)]
    {
        let sheet = still_air()
            .with(|it| it.settings.jump_speed = jump_speed)
            .create(&host)
            .pin(0..SIDE)
            .run(0.5);
        ok(unsafe {
            kerf_cloth_set_transform(sheet.0, &placed(0.0, DVec3::Z * speed * f64::from(FRAME)))
        });
        assert_eq!(sheet.run(FRAME).top_speed() > 1.0, is_felt, "{speed} m/s against {jump_speed}");
    }
}

#[test]
fn a_sheet_far_from_its_origin_falls_as_at_the_origin() {
    let host = Host::default();
    let [near, far] = [0.0, 1000.0].map(|height| {
        let sheet =
            Recipe::grid(Vec3::Y * height, Vec3::X, Vec3::Z, [9; 2]).create(&host).pin([0, 8]);
        Vec::from_iter(sheet.run(0.7).positions().into_iter().map(|it| it - Vec3::Y * height))
    });
    assert!(near[80].y < -0.3 && farthest(&near, &far) < 2e-3, "{} m apart", farthest(&near, &far));
}

#[test]
fn a_cape_grows_with_its_skeleton() {
    let host = Host::default();
    for frames in [1.0, 60.0] {
        let banner = Banner::new(&host, Way::Pose, Recipe::upright(SIDE));
        for frame in 0..300 {
            let scale = 1.0 + ((frame - 10) as f32 / frames).clamp(0.0, 1.0);
            let shape = banner.step(Mat4::from_scale(Vec3::splat(scale)), FRAME);
            let hem = shape[shape.len() - 1];
            assert!(hem.distance(Vec3::new(1.0, -1.0, 0.0)) < 0.1, "the hem is thrown to {hem}");
        }
        let KerfBounds { min, max } = banner.cloth.info().bounds;
        assert_near(min[1], -2.0, 0.01);
        assert_near(max[0] - min[0], 2.0, 0.01);
    }
}

#[test]
fn a_whipped_banner_is_no_rubber() {
    let host = Host::default();
    let banner = Recipe::upright(40).create(&host).pin(0..40);
    let (rest, mut stretches) = (banner.model(), Vec::new());
    for frame in 0..90 {
        // Up to 9 m/s, twice a second.
        let phase = 12.0 * frame as f32 * FRAME;
        let way = Vec3::new(0.3 * (0.7 * phase).sin(), 0.0, 0.7 * (1.0 - phase.cos()));
        (0..40).for_each(|at| banner.move_to(at, rest.vertices[at as usize].position + way));
        let stretch = worst_stretch(&rest, &banner.run(FRAME).positions());
        assert!(stretch < 1.0, "an edge grows by {stretch} in frame {frame}");
        stretches.push(stretch);
    }
    stretches.sort_by(f32::total_cmp);
    assert!(stretches[45] < 0.3, "in the median frame the worst edge grows by {}", stretches[45]);
}
