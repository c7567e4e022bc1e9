//! Slicing against VTK, parry3d and a plain copy. Times are for one cut.

use crate::latency::{frames, percentiles, seconds};
use crate::race::{median, race};
use crate::report::Figure::{Bytes, Seconds};
use crate::report::Report;
use crate::report::Target::{AtLeast, AtMost};
use crate::solids::Welded;
use kerf::ffi::{
    KERF_ISLANDS_CONNECTED, KERF_ISLANDS_NONE, KERF_ISLANDS_TOUCHING, KerfIslands, KerfSliceDesc,
    kerf_mesh_destroy,
};
use kerf_testkit::allocations::measure;
use kerf_testkit::host::{Host, ok};
use kerf_testkit::model::Model;
use kerf_testkit::random::Random;
use kerf_testkit::slice::{Cut, Workload, through};
use parry3d::query::SplitResult;
use parry3d::shape::{TriMesh, TriMeshFlags};
use std::hint::black_box;

/// Each workload, how many times as fast as parry3d it must be, and how many copies it may cost.
const TARGETS: [(&str, f64, Option<f64>); 7] = [
    ("sphere 1280", 25.0, None),
    ("sphere 20480", 50.0, Some(6.0)),
    ("sphere 327680", 50.0, Some(5.0)),
    ("torus 20480", 50.0, None),
    ("torus 327680", 50.0, None),
    ("spot.obj", 25.0, None),
    ("cheese.obj", 25.0, None),
];

/// The workloads whose cuts are also timed one by one, and how many cuts that is.
const TIMED_SINGLY: ([&str; 2], usize) = (["sphere 20480", "spot.obj"], 4000);

const ISLANDS: [KerfIslands; 3] =
    [KERF_ISLANDS_NONE, KERF_ISLANDS_CONNECTED, KERF_ISLANDS_TOUCHING];
const FIRST_CUT_ROUNDS: usize = 11;

pub fn run(report: &mut Report) {
    let workloads: Vec<_> =
        Workload::built_in().into_iter().chain(Workload::from_assets()).collect();
    against_vtk(report, &Workload::sphere(5));
    frames_against_vtk(report, &Workload::sphere(5));
    for (name, over_parry, copies) in TARGETS {
        match workloads.iter().find(|workload| workload.name == name) {
            Some(workload) => plain_cut(report, workload, over_parry, copies),
            None => report.skip(name, "KERF_ASSETS is not set"),
        }
    }
    for workload in &workloads {
        if workload.name.ends_with(" 20480") {
            round_trip(report, workload);
        }
    }
    workloads.iter().for_each(|workload| islands(report, workload));
    workloads.iter().for_each(|workload| first_islands(report, workload));
    scaling(report);
    crate::hull::run(report);
}

impl Welded {
    /// parry3d caps only a mesh that is marked as oriented.
    fn upload(&self) -> TriMesh {
        TriMesh::with_flags(self.points.clone(), self.triangles.clone(), TriMeshFlags::ORIENTED)
            .expect("a valid mesh")
    }
}

fn parry_halves(
    mesh: &TriMesh,
    (point, normal): (kerf::glam::Vec3, kerf::glam::Vec3),
) -> [TriMesh; 2] {
    let SplitResult::Pair(back, front) =
        mesh.local_split(normal.to_array().into(), normal.dot(point), 1e-6)
    else {
        panic!("parry3d missed the mesh");
    };
    assert!(back.indices().len() + front.indices().len() > mesh.indices().len());
    [front, back]
}

fn for_one_cut<const N: usize>(workload: &Workload, times: [f64; N]) -> [crate::report::Figure; N] {
    times.map(|time| Seconds(time / workload.planes.len() as f64))
}

fn against_vtk(report: &mut Report, workload: &Workload) {
    let name = format!("cut {}", workload.name);
    if !report.wants(&name) {
        return;
    }
    let mut vtk = match crate::vtk::slicing(workload) {
        Ok(vtk) => vtk,
        Err(reason) => return report.skip(&format!("{name} against VTK"), &reason),
    };
    let times = race([&mut workload.slicing(KERF_ISLANDS_NONE), &mut vtk]);
    let [kerf, vtk] = for_one_cut(workload, times);
    report.row(&name, kerf, ("VTK's plane clipper", vtk), AtLeast(28.0));
}

/// Kerf also finds the islands, as a game needs them. VTK leaves `spot.obj` without caps.
fn frames_against_vtk(report: &mut Report, Workload { name, model, planes }: &Workload) {
    let (name, mut random) = (format!("cut {name} with islands"), Random(1));
    if !report.wants(&name) {
        return;
    }
    let by = |normal| Workload {
        name: name.clone(),
        model: model.clone(),
        planes: vec![(planes[0].0, normal)],
    };
    let workloads: Vec<_> = (0..100).map(|_| by(random.direction())).collect();
    let mut vtk = match workloads.iter().map(crate::vtk::slicing).collect::<Result<Vec<_>, _>>() {
        Ok(vtk) => vtk,
        Err(reason) => return report.skip(&format!("{name} against VTK"), &reason),
    };
    let mut kerf: Vec<_> = workloads.iter().map(|it| it.slicing(KERF_ISLANDS_TOUCHING)).collect();
    frames(
        report,
        &name,
        kerf.len(),
        &mut |at| kerf[at](),
        ("VTK's plane clipper", &mut |at| vtk[at]()),
    );
}

fn plain_cut(report: &mut Report, workload: &Workload, over_parry: f64, copies: Option<f64>) {
    let name = format!("cut {}", workload.name);
    if !report.wants(&name) {
        return;
    }
    let mesh = Welded::of(&workload.model).upload();
    let mut parry =
        || workload.planes.iter().for_each(|&plane| drop(black_box(parry_halves(&mesh, plane))));
    let times =
        race([&mut workload.slicing(KERF_ISLANDS_NONE), &mut workload.copying(), &mut parry]);
    let [kerf, copy, parry] = for_one_cut(workload, times);
    report.row(&name, kerf, ("parry3d", parry), AtLeast(over_parry));
    if let Some(copies) = copies {
        report.row(&name, kerf, ("memcpy", copy), AtMost(copies));
    }
    let (names, count) = TIMED_SINGLY;
    if names.contains(&workload.name.as_str()) {
        let mut cut = workload.slicing_in_turn(KERF_ISLANDS_NONE);
        percentiles(report, &name, (0..count).map(|_| seconds(&mut cut)).collect());
    }
}

fn round_trip(report: &mut Report, workload: &Workload) {
    let name = format!("create, cut and read {}", workload.name);
    if !report.wants(&name) {
        return;
    }
    let (welded, mut points, mut triangles) = (Welded::of(&workload.model), Vec::new(), Vec::new());
    let mut parry = || {
        for half in workload.planes.iter().flat_map(|&plane| parry_halves(&welded.upload(), plane))
        {
            half.vertices().clone_into(&mut points);
            half.indices().clone_into(&mut triangles);
            black_box((&points, &triangles));
        }
    };
    let [kerf, parry] = for_one_cut(workload, race([&mut workload.round_trip(), &mut parry]));
    report.row(&name, kerf, ("parry3d", parry), AtLeast(20.0));
}

fn islands(report: &mut Report, workload: &Workload) {
    if !report.wants(&format!("islands {}", workload.name)) {
        return;
    }
    let [mut plain, mut connected, mut touching] = ISLANDS.map(|islands| workload.slicing(islands));
    let [plain, connected, touching] =
        for_one_cut(workload, race([&mut plain, &mut connected, &mut touching]));
    for (kind, time) in [("connected", connected), ("touching", touching)] {
        report.note(&format!("{kind} islands {}", workload.name), time, ("the plain cut", plain));
    }
}

/// A mesh remembers how it connects, so its first cut costs more than those that `islands` times.
fn first_islands(report: &mut Report, workload: &Workload) {
    let name = format!("first cut of {}", workload.name);
    if !report.wants(&name) {
        return;
    }
    let (host, mut rounds) = (Host::default(), [const { Vec::new() }; 3]);
    for _ in 0..FIRST_CUT_ROUNDS {
        for (islands, rounds) in ISLANDS.into_iter().zip(&mut rounds) {
            let first_cut = |&(point, normal): &_| {
                let mesh = workload.model.upload(&host);
                let desc = KerfSliceDesc { islands, ..through(point, normal) };
                let time = seconds(|| assert!(Cut::of(mesh, &desc).index_count() > 0));
                ok(kerf_mesh_destroy(mesh));
                time
            };
            rounds.push(workload.planes.iter().map(first_cut).sum());
        }
    }
    let [plain, connected, touching] = for_one_cut(workload, rounds.map(median));
    for (kind, time) in [("connected", connected), ("touching", touching)] {
        report.note(&format!("{name}: {kind}"), time, ("the plain first cut", plain));
    }
}

fn scaling(report: &mut Report) {
    let name = "ten times the triangles: torus 204800";
    if !report.wants(name) {
        return;
    }
    let (small, large) = (Workload::torus(160, 64), Workload::torus(512, 200));
    let times = race([
        &mut small.slicing(KERF_ISLANDS_NONE),
        &mut large.slicing(KERF_ISLANDS_NONE),
        &mut small.copying(),
        &mut large.copying(),
    ]);
    let [small_cut, large_cut, ..] = for_one_cut(&small, times);
    // No cut can scale better than the memory under it does.
    report.row(
        name,
        large_cut,
        ("torus 20480", small_cut),
        AtMost((times[3] / times[2]).max(15.0)),
    );

    let (host, (point, normal)) = (Host::default(), large.planes[0]);
    let (cut, usage) = measure(|| Cut::of(large.model.upload(&host), &through(point, normal)));
    let bytes =
        |model: &Model| size_of_val(&model.vertices[..]) + size_of_val(&model.triangles[..]);
    let in_and_out = bytes(&large.model) + cut.models().iter().map(bytes).sum::<usize>();
    report.row(
        "peak memory: torus 204800",
        Bytes(usage.peak as f64),
        ("input plus output", Bytes(in_and_out as f64)),
        AtMost(3.0),
    );
}
