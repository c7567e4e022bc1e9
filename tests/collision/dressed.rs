//! Garments that are dressed with nothing but the two meshes, on real characters.

use crate::oracle::{Surface, edges};
use kerf::ffi::*;
use kerf::glam::Vec3;
use kerf_testkit::assets::asset;
use kerf_testkit::dressing::{Dressed, body_of, coat, dense_skirt, part_of, poncho, t_shirt};
use kerf_testkit::host::{Host, buffer, ok};
use kerf_testkit::model::Model;
use kerf_testkit::rig::Rig;
use kerf_testkit::wardrobe::{Frame, run, tour};

/// Frames are measured so often a second.
const LOOKS: f32 = 10.0;

/// What a garment went through, in each frame that was measured.
#[derive(Default)]
struct Record {
    /// The percentage of the vertices that are inside the body.
    insides: Vec<f32>,
    /// The strain that 99 edges of 100 stay within.
    strains: Vec<f32>,
    shapes: Vec<(Vec<Vec3>, Frame)>,
}

fn percentile(values: &[f32], rank: usize) -> f32 {
    *values.to_vec().select_nth_unstable_by((values.len() - 1) * rank / 100, f32::total_cmp).1
}

/// Wears the garments as a group. Only vertices that `counts` takes may count as inside.
fn wear(
    rig: &Rig,
    garments: &[Model],
    frames: &[Frame],
    counts: impl Fn(Vec3) -> bool,
) -> Vec<Record> {
    let host = Host::default();
    let body = body_of(&host, rig);
    let worn: Vec<_> =
        garments.iter().map(|it| Dressed::new(&host, it.upload(&host), body)).collect();
    let cloths: Vec<_> = worn.iter().map(|it| it.cloth).collect();
    ok(unsafe { kerf_cloth_set_group(cloths.as_ptr(), cloths.len() as u32) });
    let mut records: Vec<_> = garments
        .iter()
        .map(|it| (it.positions(), edges(&it.triangles), Record::default()))
        .collect();
    for (number, frame) in frames.iter().enumerate() {
        worn.iter().for_each(|it| it.pose(frame));
        ok(unsafe { kerf_cloth_step(cloths.as_ptr(), cloths.len() as u32, frame.seconds) });
        let interval = (1.0 / (LOOKS * frame.seconds)).round() as usize;
        if !(frames.len() - 1 - number).is_multiple_of(interval) {
            continue;
        }
        let skin = Surface::new(&rig.skinned(&frame.matrices), &rig.triangles);
        for (dressed, (rest, edges, record)) in worn.iter().zip(&mut records) {
            let now = dressed.drawn();
            let sample = now.iter().zip(&*rest).step_by(1 + now.len() / 1000);
            let inside = sample.clone().filter(|it| counts(*it.1) && skin.contains(*it.0)).count();
            record.insides.push(100.0 * inside as f32 / sample.count() as f32);
            let length =
                |points: &[Vec3], [a, b]: [u32; 2]| points[a as usize].distance(points[b as usize]);
            let strains: Vec<_> =
                edges.iter().map(|&it| (length(&now, it) / length(rest, it) - 1.0).abs()).collect();
            record.strains.push(percentile(&strains, 99));
            record.shapes.push((now, frame.clone()));
        }
    }
    records.into_iter().map(|it| it.2).collect()
}

impl Record {
    /// At most 1% is inside, and 99 edges of 100 are within 30%, in so many frames of 100.
    #[track_caller]
    fn assert_holds(&self, name: &str, [inside_rank, strain_rank]: [usize; 2]) {
        let figures = [&self.insides, &self.strains]
            .map(|it| [50, 90, 95, 100].map(|rank| percentile(it, rank)));
        println!("{name}: inside {:.2?}, strain {:.2?}", figures[0], figures[1]);
        assert!(percentile(&self.insides, inside_rank) <= 1.0, "{name} is inside the body");
        assert!(percentile(&self.strains, strain_rank) <= 0.3, "{name} is strained");
    }

    /// In the last frame, the hem's mean drop from the top as a share of that at rest.
    fn hem(&self, rest: &Model) -> f32 {
        let (low, high) = rest.bounds();
        let height = |is_it: &dyn Fn(f32) -> bool| {
            let all = self.shapes.last().unwrap().0.iter().zip(&rest.vertices);
            let heights: Vec<f32> =
                all.filter(|it| is_it(it.1.position.y)).map(|it| it.0.y).collect();
            heights.iter().sum::<f32>() / heights.len() as f32
        };
        (height(&|y| y > high.y - 0.02) - height(&|y| y < low.y + 0.02)) / (high.y - low.y)
    }
}

#[test]
fn a_skirt_and_a_coat_over_it_stay_on_the_mannequin_at_any_frame_rate() {
    let Some(rig) = asset("cloth/mannequiny.glb").map(|path| Rig::read(&path)) else { return };
    let (garments, animations) =
        ([dense_skirt().model, coat()], Vec::from_iter((0..10).chain([0])));
    for rate in [30.0, 60.0, 144.0] {
        let records = wear(&rig, &garments, &tour(&rig, rate, &animations), |_| true);
        // The aim is every frame. A kick passes it, and so do arms raised through a coat's shoulders.
        records[0].assert_holds("the skirt", [95, 90]);
        records[1].assert_holds("the coat", [50, 50]);
        assert!(records.iter().zip(&garments).all(|(record, rest)| record.hem(rest) > 0.8));
        for (shape, frame) in &records[0].shapes {
            let hips =
                frame.matrices[rig.joint("spine_01")].transform_point3(Vec3::new(0.0, 1.05, 0.02));
            let middle = shape[..120].iter().sum::<Vec3>() / 120.0;
            assert!(middle.distance(hips) < 0.05, "the waistband is at {middle}, not {hips}");
        }
    }
}

#[test]
fn the_knights_and_the_mages_own_capes_stay_on() {
    for name in ["Knight", "Mage"] {
        let Some(path) = asset(&format!("characters/{name}.glb")) else { return };
        let (rig, cape) =
            (Rig::read(&path), [part_of(&Host::default(), &path, &format!("{name}_Cape"))]);
        let moves = [
            "Running_A",
            "1H_Melee_Attack_Chop",
            "2H_Melee_Attack_Spin",
            "Dodge_Backward",
            "Cheer",
            "Idle",
        ];
        for rate in [30.0, 60.0, 144.0] {
            // The artist tucked the top of each cape into the shoulders and under the hair.
            let top = cape[0].bounds().1.y;
            let frames = tour(&rig, rate, &moves.map(|it| rig.animation(it)));
            let record = wear(&rig, &cape, &frames, |rest| rest.y < top - 0.25).remove(0);
            record.assert_holds(name, [90, 95]);
            assert!(record.hem(&cape[0]) > 0.8);
        }
    }
}

/// The points of a garment that ride the mannequin's skin.
fn holds(rig: &Rig, garment: &Model) -> Vec<Vec3> {
    let (host, mut limits) = (Host::default(), vec![[0f32; 2]; garment.vertices.len()]);
    let (up, out) = ([0.0, 1.0, 0.0], buffer(&mut limits, KERF_FORMAT_F32, 2));
    let (mesh, body) = (garment.upload(&host), body_of(&host, rig));
    ok(unsafe { kerf_mesh_find_holds(mesh, body, up.as_ptr(), &out) });
    garment.positions().into_iter().zip(limits).filter(|it| it.1[0] == 0.0).map(|it| it.0).collect()
}

#[test]
fn an_arm_holds_a_loose_sleeve_but_not_a_poncho() {
    let Some(rig) = asset("cloth/mannequiny.glb").map(|path| Rig::read(&path)) else { return };
    // The shoulders end 0.2 m from the middle.
    let held = holds(&rig, &poncho());
    assert!(!held.is_empty() && held.iter().all(|it| it.x.abs() < 0.25), "{held:?}");

    let (shirt, frames) = ([t_shirt()], run(&rig, 60.0, 2.0));
    let record = wear(&rig, &shirt, &frames, |_| true).remove(0);
    for (side, joint) in [(1.0, "upperarm.l"), (-1.0, "upperarm.r")] {
        let is_cuff = |at: &usize| shirt[0].vertices[*at].position.x * side > 0.43;
        let cuff = Vec::from_iter((0..shirt[0].vertices.len()).filter(is_cuff));
        for (shape, frame) in &record.shapes {
            let middle = cuff.iter().map(|&at| shape[at]).sum::<Vec3>() / cuff.len() as f32;
            let arm = Vec3::new(0.44 * side, 1.43, -0.01);
            let gap = middle.distance(frame.matrices[rig.joint(joint)].transform_point3(arm));
            // The cuff's radius.
            assert!(gap < 0.11, "the cuff is {gap} m from {joint}");
        }
    }
}
