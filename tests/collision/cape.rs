//! A cape on a skinned character.

use crate::oracle::Surface;
use crate::scenes::*;
use kerf::cloth::{Cloth, Collider, Paint, SkinWeights};
use kerf::glam::Vec3;
use kerf::mesh::{Attribute, MeshBuilder};
use kerf_testkit::assets::asset;
use kerf_testkit::rig::Rig;

const COLUMNS: u32 = 24;
const ROWS: u32 = 36;

/// Frames over which one animation fades into the next.
const FADE: u32 = 12;

/// A cape that hangs from an arc behind the shoulders, and rides the spine there.
fn cape(rig: &Rig) -> Cloth {
    let plain = kerf::cloth::grid(Vec3::ZERO, Vec3::X, Vec3::Y, COLUMNS, ROWS).unwrap();
    let shaped = plain.positions().iter().map(|&Vec3 { x, y: down, .. }| {
        let across = 2.0 * x - 1.0;
        let depth = -0.135 - 0.1 * down + 0.04 * across * across;
        Vec3::new(across * (0.17 + 0.15 * down), 1.47 - down, depth)
    });
    let mesh = MeshBuilder::new(shaped.collect(), plain.triangles().to_vec()).build().unwrap();
    let mut cloth = Cloth::new(&mesh, &layered()).unwrap();
    let count = cloth.vertex_count();
    let joint_count = rig.matrices(&rig.rest()).len() as u32;
    let spine = vec![rig.joint("spine_02") as u32; count];
    cloth.bind_skin(&SkinWeights::new(joint_count, 1, spine, vec![1.0; count]), 0.0).unwrap();
    let reach: Vec<f32> =
        (0..count as u32).map(|at| if at < COLUMNS { 0.0 } else { 9.0 }).collect();
    cloth.paint(Paint::MaxDistance, &reach).unwrap();
    cloth
}

#[test]
fn a_cape_follows_a_character_through_its_animations() {
    let Some(path) = asset("cloth/mannequiny.glb") else { return };
    let rig = Rig::read(&path);
    let mesh = MeshBuilder::new(rig.positions.clone(), rig.triangles.clone())
        .attribute(Attribute::Joints, 4, rig.joints.concat())
        .attribute(Attribute::Weights, 4, rig.weights.concat());
    let body = Collider::mesh(&mesh.build().unwrap()).unwrap();
    let mut cloth = cape(&rig);
    cloth.set_colliders(&[body.clone(), floor(0.0)]);

    let (mut pose, mut touches, mut pinches) = (rig.rest(), 0, 0);
    for (animation, (name, seconds)) in rig.animations().into_iter().enumerate() {
        let last = pose.clone();
        for frame in 0..FADE + (seconds / FRAME) as u32 {
            let sampled = rig.sample(animation, frame.saturating_sub(FADE) as f32 * FRAME);
            pose = last.blend(&sampled, (frame as f32 / FADE as f32).min(1.0));
            let matrices = rig.matrices(&pose);
            body.set_pose(&matrices).unwrap();
            cloth.set_pose(&matrices).unwrap();
            cloth.step(FRAME).unwrap();

            let skin = Surface::new(&rig.skinned(&matrices), &rig.triangles);
            for (particle, position) in cloth.positions().enumerate().skip(COLUMNS as usize) {
                touches += u32::from(skin.distance(position, 0.005) < 0.005);
                if skin.contains(position) {
                    pinches += 1;
                    let is_pinched = skin.pinches(position, 0.02);
                    assert!(is_pinched, "particle {particle} is inside in frame {frame} of {name}");
                }
            }
        }
    }
    assert!(touches > 5000 && pinches < touches / 200, "{touches} touches, {pinches} pinches");
}
