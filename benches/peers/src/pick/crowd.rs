//! A scene whose instances walk, and rays that lie in flat ground.

use super::embree::{Embree, HOW_TO_INSTALL};
use crate::race::{median, race};
use crate::report::Figure::Seconds;
use crate::report::{Report, Target};
use kerf_testkit::host::Host;
use kerf_testkit::pick::crowd::{Crowd, move_singly, move_together, plains, widened};
use kerf_testkit::pick::workloads::{cast_each, narrowed, plain_query};
use std::time::Instant;

/// 300 m.
const STEPS: usize = 600;

pub fn run(report: &mut Report, embree: Option<&Embree>, host: &Host) {
    if report.wants("a ray in ") {
        for (name, skim) in plains(host) {
            let [within, above] = race([&mut || skim(0.0), &mut || skim(0.01)]).map(Seconds);
            report.row(
                &format!("a ray in {name}"),
                within,
                ("one 1 cm above", above),
                Target::AtMost(10.0),
            );
        }
    }
    match embree {
        _ if !report.wants("10,000 units") => {}
        Some(embree) => walk(report, embree, host),
        None => report.skip("10,000 units", HOW_TO_INSTALL),
    }
}

fn timed(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

fn walk(report: &mut Report, embree: &Embree, host: &Host) {
    let mut crowd = Crowd::default();
    let (together, singly) = (crowd.props.create(host), crowd.props.create(host));
    let meshes =
        crowd.props.models.each_ref().map(|it| embree.mesh(&it.positions(), &it.triangles));
    let peer =
        embree.instances(crowd.props.instances.iter().map(|&(at, placed)| (&meshes[at], placed)));
    let move_peer = peer.mover(crowd.props.instances.len());
    let step = |_| {
        let places = crowd.walk();
        let wide = widened(&places);
        [
            timed(|| move_together(together.0, &together.1, &wide)),
            timed(|| move_singly(singly.0, &singly.1, &wide)),
            timed(|| move_peer(&places)),
        ]
    };
    let frames: Vec<_> = (0..STEPS).map(step).collect();
    let [one_call, calls, other] =
        [0, 1, 2].map(|at| Seconds(median(frames.iter().map(|it| it[at]).collect())));
    report.row(
        "10,000 units, moved in one call",
        one_call,
        ("Embree", other),
        Target::AtLeast(3.0),
    );
    report.note("10,000 units, a call each", calls, ("Embree", other));
    report.note(
        "10,000 units, their first move in one call",
        Seconds(frames[0][0]),
        ("the median", one_call),
    );
    report.note(
        "10,000 units, their first move, a call each",
        Seconds(frames[0][1]),
        ("the median", calls),
    );

    let (fresh, query) = (crowd.props.create(host).0, plain_query());
    for (kind, rays) in crowd.props.rays.kinds() {
        let rays = narrowed(rays);
        let sum = cast_each(fresh, &rays, &query);
        assert!((peer.cast_each(&rays) / sum - 1.0).abs() < 0.005, "Embree disagrees");
        let [mut first, mut second, mut third] = [together.0, singly.0, fresh].map(|scene| {
            let (rays, query) = (&rays, &query);
            move || assert_eq!(cast_each(scene, rays, query), sum)
        });
        let times =
            race([&mut first, &mut second, &mut third]).map(|it| Seconds(it / rays.len() as f64));
        for (how, time) in ["in one call", "a call each"].into_iter().zip(times) {
            report.row(
                &format!("10,000 units, moved {how}: {kind} rays"),
                time,
                ("a fresh scene", times[2]),
                Target::AtMost(1.5),
            );
        }
    }
}
