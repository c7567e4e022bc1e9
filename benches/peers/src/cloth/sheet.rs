//! A pinned sheet against Jolt, and against itself after edits, on two threads and at ten times
//! the size.

use super::fabric::Fabric;
use super::jolt::{self, SoftBody};
use super::replay::{Contender, replay};
use crate::latency::{percentiles, seconds};
use crate::race::{median, race};
use crate::report::Figure::{Bytes, Percent, Seconds};
use crate::report::Target::{AtLeast, AtMost};
use crate::report::{Report, Target};
use kerf::ffi::*;
use kerf::glam::Vec3;
use kerf_testkit::allocations::measure;
use kerf_testkit::cloth::{Cloth, FRAME, race_sheet, worst_stretch};
use kerf_testkit::cloth_race::Extra::{self, Bending, SelfCollision, Tethers};
use kerf_testkit::cloth_race::{
    EDITS, LARGE_SIDE, SIDE, ball, edit_places, joined_sheet, obstruct, sheet,
};
use kerf_testkit::host::{Host, ok};
use kerf_testkit::model::Model;

/// A run from the release until the sheet has all but settled.
const FRAMES: usize = 240;
/// Runs whose steps are timed one by one.
const TIMED_RUNS: usize = 5;

pub fn run(report: &mut Report) {
    duel(report, "64x64, edges only", &[], None, AtLeast(1.8));
    duel(report, "with tethers", &[Tethers], None, AtLeast(1.0));
    duel_with_tethers(report);
    duel(report, "on a 9,800-triangle ball", &[], Some(&ball()), AtLeast(10.0));
    duel(report, "with tethers and self collision", &[Tethers, SelfCollision], None, AtMost(2.0));
    edits(report);
    joins(report);
    threads(report);
    growth(report);
}

fn scene(host: &Host, extras: &[Extra], obstacle: Option<&Model>) -> Cloth {
    let cloth = sheet(host, SIDE, extras);
    obstacle.map_or(cloth, |obstacle| obstruct(host, cloth, obstacle))
}

/// Every frame of several runs, the first after the release included.
fn single_steps(extras: &[Extra], obstacle: Option<&Model>) -> Vec<f64> {
    let mut times = Vec::with_capacity(TIMED_RUNS * FRAMES);
    for _ in 0..TIMED_RUNS {
        let host = Host::default();
        let cloth = scene(&host, extras, obstacle);
        times.extend((0..FRAMES).map(|_| seconds(|| cloth.step(FRAME))));
        assert!(cloth.positions().iter().all(|position| position.is_finite()));
    }
    times
}

impl Contender for Cloth {
    fn play(&mut self, _: usize) {
        self.step(FRAME);
    }

    fn positions(&self) -> Vec<Vec3> {
        Cloth::positions(*self)
    }
}

/// Jolt's sheet with the same edges and bending as Kerf's.
fn jolts_sheet(host: &Host, extras: &[Extra], has_tethers: bool) -> SoftBody {
    let cloth = sheet(host, SIDE, extras);
    let fabric = Fabric::of(cloth, race_sheet(SIDE), cloth.pins());
    SoftBody::new(&Fabric { has_braces: true, has_tethers, ..fabric }, 1)
}

/// Jolt has only its edges here, whatever Kerf has besides.
fn duel(
    report: &mut Report,
    name: &str,
    extras: &[Extra],
    obstacle: Option<&Model>,
    target: Target,
) {
    if !report.wants(name) {
        return;
    }
    if !cfg!(jolt) {
        return report.skip(name, jolt::ABSENT);
    }
    let records = replay(
        FRAMES,
        [&|host| Box::new(scene(host, extras, obstacle)), &|host| {
            let jolt = jolts_sheet(host, extras, false);
            obstacle.into_iter().for_each(|mesh| jolt.add_mesh(mesh));
            Box::new(jolt)
        }],
    );
    let rest = race_sheet(SIDE);
    let [own, other] =
        records.each_ref().map(|it| 100.0 * worst_stretch(&rest, &it.shapes[FRAMES - 1]));
    let [kerf, jolt] = records.map(|it| Seconds(it.mean_step()));
    let peer = if extras.contains(&Tethers) { "Jolt's edges" } else { "Jolt" };
    let label = format!("{name} (worst edge {own:.1}%)");
    report.row(&label, kerf, (&format!("{peer} ({other:.0}%)"), jolt), target);
    percentiles(report, name, single_steps(extras, obstacle));
    if extras == [Tethers] {
        let label = format!("{name}: the worst edge");
        report.row(&label, Percent(own.into()), ("the limit", Percent(2.5)), AtMost(1.0));
    }
}

/// Both as a game would ship them: with bending, and with tethers or long-range attachments.
fn duel_with_tethers(report: &mut Report) {
    let (name, extras) = ("with tethers and bending", [Tethers, Bending]);
    if !report.wants(name) {
        return;
    }
    if !cfg!(jolt) {
        return report.skip(name, jolt::ABSENT);
    }
    let [kerf, jolt] = replay(
        FRAMES,
        [&|host| Box::new(sheet(host, SIDE, &extras)), &|host| {
            Box::new(jolts_sheet(host, &extras, true))
        }],
    );
    let peer = "Jolt with LRA";
    report.row(name, Seconds(kerf.mean_step()), (peer, Seconds(jolt.mean_step())), AtLeast(7.0));
    let [own, other] = [kerf, jolt].map(|it| it.stretch(&race_sheet(SIDE)));
    report.row(&format!("{name}: median stretch"), own.median, (peer, other.median), AtMost(1.0));
    report.note(&format!("{name}: peak stretch"), own.peak, (peer, other.peak));
    percentiles(report, name, single_steps(&extras, None));
}

/// An edit's cost includes whatever it adds to the next step.
fn edits(report: &mut Report) {
    for (name, edit) in EDITS {
        if !report.wants(name) {
            continue;
        }
        let host = Host::default();
        let [edited, plain] = [(); 2].map(|()| sheet(&host, SIDE, &[Tethers]).run(0.5));
        let mut times = [const { Vec::new() }; 2];
        for place in edit_places() {
            let version = edited.info().topology_version;
            let own = seconds(|| edit(edited, place));
            let [after, step] = [edited, plain].map(|cloth| seconds(|| cloth.step(FRAME)));
            assert!(edited.info().topology_version > version);
            times[0].push(own + (after - step).max(0.0));
            times[1].push(step);
        }
        let [edit, step] = times.map(|times| Seconds(median(times)));
        report.row(name, edit, ("a step with tethers", step), AtMost(1.0));
    }
}

fn race_steps(cloths: [Cloth; 2]) -> [f64; 2] {
    race([&mut || cloths[0].step(FRAME), &mut || cloths[1].step(FRAME)])
}

fn joins(report: &mut Report) {
    for (name, weld) in
        [("two halves, merged and sewn", false), ("two halves, merged and welded", true)]
    {
        if report.wants(name) {
            let host = Host::default();
            let cloths = [joined_sheet(&host, weld), sheet(&host, SIDE, &[Tethers])];
            let [joined, whole] = race_steps(cloths.map(|cloth| cloth.run(0.5))).map(Seconds);
            report.row(name, joined, ("made whole", whole), AtMost(1.1));
        }
    }
}

fn threads(report: &mut Report) {
    let name = "32 cloths on two threads";
    if !report.wants(name) {
        return;
    }
    let hosts = [Host::with_worker(), Host::default()];
    let batches = hosts.each_ref().map(|host| [(); 32].map(|()| sheet(host, SIDE, &[Tethers]).0));
    // SAFETY: each batch has 32 handles.
    let step = |batch: &[KerfCloth; 32]| ok(unsafe { kerf_cloth_step(batch.as_ptr(), 32, FRAME) });
    let [two, one] = race([&mut || step(&batches[0]), &mut || step(&batches[1])]).map(Seconds);
    report.row(name, two, ("one thread", one), AtLeast(1.8));
}

fn growth(report: &mut Report) {
    let name = "ten times the particles";
    if !report.wants(name) {
        return;
    }
    let host = Host::default();
    let [large, small] =
        [LARGE_SIDE, SIDE].map(|side| measure(|| sheet(&host, side, &[Tethers]).run(0.1)));
    let [slow, fast] = race_steps([large.0, small.0]).map(Seconds);
    report.row(&format!("{name}: time"), slow, ("64x64", fast), AtMost(13.0));
    let [more, less] = [large, small].map(|(_, usage)| Bytes(usage.held as f64));
    report.row(&format!("{name}: memory"), more, ("64x64", less), AtMost(11.0));
}
