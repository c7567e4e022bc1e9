//! The benchmarks' workloads for posed cuts and blades.

use crate::assets::load;
use crate::character::{Character, pose_desc, rectangle};
use crate::host::Host;
use crate::slice::{Cut, Workload, through};
use kerf::ffi::*;
use kerf::glam::Vec3;

/// Cuts by each descriptor, and checks that the result is what it was the first time.
fn repeating<T>(mesh: KerfMesh, descs: Vec<KerfSliceDesc>, keep_alive: T) -> impl FnMut() {
    let first = |desc: &KerfSliceDesc| Cut::of(mesh, desc).index_count();
    let expected: Vec<u32> = descs.iter().map(first).collect();
    assert!(!expected.contains(&0), "a cut misses");
    move || {
        let _alive = &keep_alive;
        for (desc, indices) in descs.iter().zip(&expected) {
            assert_eq!(Cut::of(mesh, desc).index_count(), *indices);
        }
    }
}

/// Four cuts of the skinned mannequin, in mid-animation or as it is bound.
pub fn cutting_the_mannequin(is_posed: bool) -> Option<impl FnMut()> {
    let (host, (character, rig)) = (Host::default(), Character::load("cloth/mannequiny.glb")?);
    let animations = rig.animations();
    let run = animations
        .iter()
        .position(|(name, _)| name.starts_with("run"))
        .expect("the mannequin runs");
    let matrices = rig.matrices(&rig.sample(run, 0.3 * animations[run].1));
    let pose = Box::new(pose_desc(&matrices, &[]));
    let (model, pointer) = match is_posed {
        true => (character.posed(&matrices, 0.0), &raw const *pose),
        false => (character.model.clone(), std::ptr::null()),
    };
    let desc = |(point, normal)| KerfSliceDesc { pose: pointer, ..through(point, normal) };
    let descs = Workload::new("", model).planes.into_iter().map(desc).collect();
    Some(repeating(character.upload(&host), descs, (host, pose, matrices)))
}

/// The middle of a body's left arm, near the elbow.
pub fn elbow(body: &crate::model::Model) -> Vec3 {
    let mut near = body.positions();
    near.retain(|at| (at.x - 0.32).abs() < 0.01 && at.y > 0.0);
    near.iter().sum::<Vec3>() / near.len() as f32
}

/// One cut with islands through a body's elbow: by a blade, or by all of its plane.
pub fn cutting_an_arm(is_bounded: bool) -> Option<impl FnMut()> {
    let (host, body) = (Host::default(), load("cloth/makehuman_body.obj")?);
    let mut desc =
        KerfSliceDesc { islands: KERF_ISLANDS_TOUCHING, ..through(elbow(&body), Vec3::Y) };
    if is_bounded {
        desc.blade = rectangle(&host, elbow(&body), Vec3::X * 0.12, Vec3::Z * 0.15);
    }
    Some(repeating(body.upload(&host), vec![desc], host))
}
