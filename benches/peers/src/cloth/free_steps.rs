//! What collision costs, in free steps: steps of the same cloth in the same motion, with no
//! collider and no self collision.

use super::mannequin::{IN_STRIDE, Mannequin};
use super::replay::{Contender, Record, replay};
use crate::report::Figure::Seconds;
use crate::report::Report;
use crate::report::Target::AtMost;
use kerf::glam::Vec3;
use kerf_testkit::cloth_ordeals::{FRAMES, ORDEALS, Ordeal, Twin};
use kerf_testkit::cloth_race::skin_to_thighs;
use kerf_testkit::wardrobe::Body::{self, Capsules, Mesh};
use kerf_testkit::wardrobe::{Garment, Outfit};

/// The most free steps that any step may cost.
const WORST: f64 = 16.0;
const FREE: &str = "the median free step";

#[derive(Clone, Copy, PartialEq)]
enum Extra {
    Nothing,
    SelfCollision,
    SkinnedToThighs,
}

pub fn run(report: &mut Report) {
    use Extra::*;
    let (skirt, cape) = (Garment::skirt(), Garment::cape());
    for (name, garment, body, extra, most) in [
        ("skirt on the mesh", &skirt, Mesh, Nothing, Some(3.0)),
        ("cape on the mesh", &cape, Mesh, Nothing, Some(3.0)),
        ("self-colliding skirt, mesh", &skirt, Mesh, SelfCollision, Some(8.0)),
        ("self-colliding cape, mesh", &cape, Mesh, SelfCollision, Some(8.0)),
        ("skirt on capsules", &skirt, Capsules, Nothing, Some(1.7)),
        ("self-colliding skirt, capsules", &skirt, Capsules, SelfCollision, None),
        ("thigh-skinned skirt, mesh", &skirt, Mesh, SkinnedToThighs, None),
    ] {
        let Some(mannequin) = Mannequin::for_workload(report, name) else { continue };
        let dress = |host: &_, body, self_collision| {
            let outfit = Outfit::new(host, &mannequin.rig, garment, body, self_collision);
            if extra == SkinnedToThighs {
                skin_to_thighs(outfit.cloth, &mannequin.rig, garment);
            }
            mannequin.wearing(outfit)
        };
        let worn = |host: &_| dress(host, body, extra == SelfCollision);
        let [worn, free] =
            replay(mannequin.frames.len(), [&worn, &|host| dress(host, Body::None, false)]);
        let [step, free_step] = [&worn, &free].map(|it| Seconds(it.median_step(IN_STRIDE)));
        let label = format!("{name}: median");
        match most {
            Some(most) => report.row(&label, step, (FREE, free_step), AtMost(most)),
            None => report.note(&label, step, (FREE, free_step)),
        }
        worst_steps(report, name, [worn, free], IN_STRIDE);
    }
    for (name, set_up) in ORDEALS {
        if report.wants(name) {
            let [colliding, free] = [Twin::Colliding, Twin::Free]
                .map(|twin| move |host: &_| Box::new(set_up(host, twin)) as Box<dyn Contender>);
            worst_steps(report, name, replay(FRAMES as usize, [&colliding, &free]), 0);
        }
    }
}

/// The free step is the median from frame `first` on. A cloth's very first step allocates and
/// measures its tethers, so it is shown apart.
fn worst_steps(report: &mut Report, name: &str, [colliding, free]: [Record; 2], first: usize) {
    assert!(colliding.shapes != free.shapes, "{name}: nothing collides");
    let free_step = (FREE, Seconds(free.median_step(first)));
    let warm = colliding.times.iter().copied().enumerate().skip(1);
    let (frame, worst) = warm.max_by(|a, b| a.1.total_cmp(&b.1)).expect("a run has several frames");
    report.row(&format!("{name}: worst, frame {frame}"), Seconds(worst), free_step, AtMost(WORST));
    report.note(&format!("{name}: first step"), Seconds(colliding.times[0]), free_step);
}

impl Contender for Ordeal {
    fn play(&mut self, frame: usize) {
        Ordeal::play(self, frame as u32);
    }

    fn positions(&self) -> Vec<Vec3> {
        self.cloth.positions()
    }
}
