//! A cut through `kerf.hpp` against the same cut through `kerf.h`.

use crate::race::race;
use crate::report::{Figure::Seconds, Report, Target::AtMost};
use kerf::ffi::*;
use kerf_testkit::host::{Host, made};
use kerf_testkit::slice::{Workload, through};

type Cut = unsafe extern "C" fn(KerfMesh, *const KerfHull, u32, *const KerfPlane) -> u32;

unsafe extern "C" {
    fn cut_in_c(mesh: KerfMesh, hulls: *const KerfHull, count: u32, plane: *const KerfPlane)
    -> u32;
    fn cut_in_cpp(
        mesh: KerfMesh,
        hulls: *const KerfHull,
        count: u32,
        plane: *const KerfPlane,
    ) -> u32;
}

pub fn run(report: &mut Report) {
    for (divisions, hull_count) in [(3, 0), (3, 1), (5, 0)] {
        let workload = Workload::sphere(divisions);
        let name = format!(
            "kerf.hpp: {}{}",
            workload.name,
            [", no hull", ", a hull"][hull_count as usize]
        );
        if !report.wants(&name) {
            continue;
        }
        let host = Host::default();
        let mesh = workload.model.upload(&host);
        let caps = KerfHullCaps { max_vertices: 32, ..KerfHullDesc::default().caps };
        let desc = KerfHullDesc { mesh, caps, ..Default::default() };
        // SAFETY: the descriptor and the output are live.
        let hull = made(|hull| unsafe { kerf_hull_create(host.context, &desc, hull) });
        let planes: Vec<_> =
            workload.planes.iter().map(|&(at, normal)| through(at, normal).plane).collect();
        let cut_all = |cut: Cut| -> u32 {
            // SAFETY: there is one hull, and the plane is live.
            planes.iter().map(|plane| unsafe { cut(mesh, &hull, hull_count, plane) }).sum()
        };
        let total = cut_all(cut_in_c);
        assert!(total as usize > 3 * workload.model.triangles.len() * planes.len());
        let [cpp, c] = race([&mut || assert_eq!(cut_all(cut_in_cpp), total), &mut || {
            assert_eq!(cut_all(cut_in_c), total)
        }])
        .map(|seconds| Seconds(seconds / planes.len() as f64));
        report.row(&name, cpp, ("the C calls", c), AtMost(1.05));
    }
}
