//! Skinned shapes that are open, cut as they stand in a pose.

use crate::*;
use kerf::glam::{Mat4, Quat, Vec3};
use kerf_testkit::character::{Character, pose_desc};
use kerf_testkit::messy::{bottomless_box, cape, open_column};
use kerf_testkit::random::Random;

/// `share` is the weight of joint 1 at a place, and joint 0 has the rest.
fn skinned(model: &Model, share: impl Fn(Vec3) -> f32) -> Character {
    let weights = model.positions().into_iter().map(share).map(|it| [1.0 - it, it, 0.0, 0.0]);
    let joints = vec![[0.0, 1.0, 0.0, 0.0]; model.vertices.len()];
    Character { model: model.clone(), joints, weights: weights.collect(), morph: Vec::new() }
}

fn turn(random: &mut Random, most: f32) -> Mat4 {
    Mat4::from_quat(Quat::from_axis_angle(random.direction(), random.between(0.0, most)))
}

/// Each part rides one joint, so the pose changes no area or volume and the answers are exact.
#[test]
fn a_posed_cut_caps_open_solids_and_not_a_cape() {
    let aside = |shape: Messy, x: f32| shape.mapped(|point| point + Vec3::X * x);
    let shape =
        aside(bottomless_box(), -2.0).with(&aside(open_column(), 1.0)).with(&aside(cape(), 2.0));
    let share = |point: Vec3| f32::from(point.x > 0.0);
    let (host, character, mut random) = (Host::default(), skinned(&shape.model, share), Random(1));
    let mesh = character.upload(&host);
    assert_all((0..30).map(|round| {
        let body = turn(&mut random, 3.0);
        let matrices = [body, body * turn(&mut random, 0.5)];
        let pose = pose_desc(&matrices, &[]);
        let [posed, solids] =
            [&shape.model, &shape.solids].map(|it| skinned(it, share).posed(&matrices, 0.0));
        let plane = loop {
            let plane = Plane::random(&posed, &mut random);
            if plane.winding(&posed).is_crossed() {
                break plane;
            }
        };
        let desc = if round % 2 == 0 { plane.desc() } else { blade_along(&host, plane, &posed) };
        let cut = Cut::of(mesh, &KerfSliceDesc { pose: &pose, ..desc });
        let caps = cut.models().iter().map(cap_area).sum();
        let verdict =
            near("the caps' area", caps, 2.0 * plane.front_of(&solids).cap_area, solids.area())
                .and_then(|()| {
                    cut.models().iter().try_for_each(|piece| caps::within(&shape.solids, piece))
                })
                .and_then(|()| sound_masses(&cut, shape.volume()));
        (format!("round {round}, {plane}"), verdict)
    }));
}

/// The ends stay flat, so the sound twin in the same pose is what the lids enclose.
#[test]
fn an_open_column_that_bends_is_cut_and_broken_as_a_solid() {
    let (shape, share) = (open_column(), |point: Vec3| (point.y - 0.5).clamp(0.0, 1.0));
    let (host, character, mut random) = (Host::default(), skinned(&shape.model, share), Random(2));
    let mesh = character.upload(&host);
    assert_all((0..20).map(|round| {
        let knee = Mat4::from_translation(Vec3::Y);
        let matrices = [Mat4::IDENTITY, knee * turn(&mut random, 0.8) * knee.inverse()];
        let pose = pose_desc(&matrices, &[]);
        let posed = skinned(&shape.solids, share).posed(&matrices, 0.0);
        let plane = Plane::random(&posed, &mut random);
        let slice = KerfSliceDesc { pose: &pose, ..plane.desc() };

        // A slice's pieces come back in bind space, and a fracture's stay in the pose.
        let cut = Cut::of(mesh, &slice);
        let shards =
            Cut::fractured(mesh, &KerfFractureDesc { slice: &slice, ..twenty_cells(round) });
        // Skinning is not linear, so the cut points lie off the bind pose's edges, in the twin too.
        let twin = Cut::of(skinned(&shape.solids, share).upload(&host), &slice);
        let volume = twin.models().iter().map(Model::volume).sum();
        let is_capped = cut.models().iter().all(|half| cap_area(half) > 0.0);
        let verdict = require(is_capped, || "no cap".to_owned())
            .and_then(|()| sound_masses(&cut, volume))
            .and_then(|()| broken_soundly(&shards, &posed, posed.volume(), true));
        (format!("round {round}, {plane}"), verdict)
    }));
}
