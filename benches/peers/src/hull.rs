//! Splitting a hull, against building a new one around each half.

use crate::race::race;
use crate::report::{Figure::Seconds, Report, Target};
use kerf_testkit::host::Host;
use kerf_testkit::hull::{Solid, SplitWorkload, split};
use parry3d::math::Vector;
use parry3d::transformation::convex_hull;

pub fn run(report: &mut Report) {
    let name = "split a 32-vertex hull";
    if !report.wants(name) {
        return;
    }
    let host = Host::default();
    let workload = SplitWorkload::new(&host);
    // The peer is handed each half's points, so its time leaves out finding them.
    let points_of = |half| -> Vec<_> {
        Solid::read(half).vertices.iter().map(|at| Vector::new(at.x, at.y, at.z)).collect()
    };
    let halves = workload.cuts.iter().flat_map(|cut| split(workload.hull, cut).0);
    let halves: Vec<_> = halves.flatten().map(points_of).collect();
    let vertices: usize = halves.iter().map(Vec::len).sum();

    let cuts = workload.cuts.len();
    let [kerf, parry] = race([
        &mut || {
            assert_eq!((0..cuts).map(|cut| workload.run(cut) as usize).sum::<usize>(), vertices)
        },
        &mut || {
            let found: usize = halves.iter().map(|points| convex_hull(points).0.len()).sum();
            // It may pass over a point that is almost in line with two others.
            assert!(found.abs_diff(vertices) * 100 <= vertices);
        },
    ])
    .map(|seconds| Seconds(seconds / cuts as f64));
    report.row(name, kerf, ("parry3d convex_hull", parry), Target::AtLeast(10.0));
}
