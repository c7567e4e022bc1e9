//! Game art, cut and broken as a game does it, against Kerf's own bare cut. No peer is needed.

use crate::latency::seconds;
use crate::race::{median, race};
use crate::report::Figure::Seconds;
use crate::report::Report;
use crate::report::Target::AtMost;
use kerf::ffi::{KERF_ISLANDS_NONE, KerfFractureDesc, KerfMesh, kerf_mesh_destroy};
use kerf_testkit::assets::load;
use kerf_testkit::host::{Host, ok};
use kerf_testkit::mass::mesh_mass;
use kerf_testkit::messy::{Messy, fence, leaf_cards, straw};
use kerf_testkit::model::Model;
use kerf_testkit::props::{Hulls, props};
use kerf_testkit::slice::{Cut, Workload, through};
use std::hint::black_box;

const NO_ASSETS: &str = "KERF_ASSETS is not set";
const BARE: &str = "its bare cut";

/// How many fresh meshes a first call is timed on.
const FRESH_MESHES: usize = 41;

/// A workload's name, its seconds, and those of its bare cut.
type Timed = (String, [f64; 2]);

pub fn run(report: &mut Report) {
    let workload = |(name, model): (String, Model)| Workload::new(&name, model);
    let props: Vec<_> = props().into_iter().map(workload).collect();
    let asset = |path: &str| Some(Workload::new(path.rsplit('/').next()?, load(path)?));
    let mannequin = asset("cloth/mannequiny.glb");

    let name = "islands and hulls";
    let timed = each(report, name, &props, |prop| with_hulls(prop, Hulls::WithinTheCap));
    if let (Some(middle), Some(worst)) = (timed.get(timed.len() / 2), timed.last()) {
        row(report, &format!("{name}, median"), middle, 3.0);
        row(report, &format!("{name}, worst"), worst, 8.0);
    }
    let name = "hulls over the cap";
    for timed in each(report, name, mannequin.as_slice(), |it| with_hulls(it, Hulls::OverTheCap)) {
        row(report, name, &timed, 12.0);
    }

    let name = "deciding what is solid";
    let mut art = props;
    art.extend(mannequin.into_iter().chain(asset("props/tree/scene.gltf")));
    if let Some(worst) = each(report, name, &art, deciding).last() {
        row(report, &format!("{name}, worst"), worst, 30.0);
    }
    for closed in [Workload::sphere(5)].into_iter().chain(asset("meshes/spot.obj")) {
        first_cut(report, &closed);
    }

    ten_times(report, leaf_cards, 600);
    ten_times(report, fence, 100);
    ten_times(report, straw, 100);
}

/// Times and prints each workload that is wanted, and gives them from the best ratio to the worst.
fn each(
    report: &mut Report,
    name: &str,
    workloads: &[Workload],
    time: impl Fn(&Workload) -> Timed,
) -> Vec<Timed> {
    if workloads.is_empty() && report.wants(name) {
        report.skip(name, NO_ASSETS);
    }
    let wanted = workloads.iter().filter(|it| report.wants(&format!("{name}: {}", it.name)));
    let mut timed: Vec<_> = wanted.map(time).collect();
    timed.sort_by(|(_, a), (_, b)| (a[0] / a[1]).total_cmp(&(b[0] / b[1])));
    for (workload, [time, bare]) in timed.iter().filter(|_| workloads.len() > 1) {
        report.note(&format!("{name}: {workload}"), Seconds(*time), (BARE, Seconds(*bare)));
    }
    timed
}

fn row(report: &mut Report, name: &str, (workload, [time, bare]): &Timed, most: f64) {
    let name = format!("{name}: {workload}");
    report.row(&name, Seconds(*time), (BARE, Seconds(*bare)), AtMost(most));
}

fn with_hulls(workload: &Workload, hulls: Hulls) -> Timed {
    let (mut whole_job, count) = workload.slicing_with_hulls(hulls);
    let times = race([&mut whole_job, &mut workload.slicing(KERF_ISLANDS_NONE)]);
    let name = format!("{} ({count})", workload.name);
    (name, times.map(|time| time / workload.planes.len() as f64))
}

/// The seconds of `first` on a fresh mesh, without its creation, and those of a later bare cut.
/// The two take turns. `first` is also given the number of the round.
fn on_fresh_meshes(workload: &Workload, first: impl Fn(KerfMesh, usize)) -> [f64; 2] {
    let (host, mut bare) = (Host::default(), workload.slicing(KERF_ISLANDS_NONE));
    let round = |round| {
        let mesh = workload.model.upload(&host);
        let time = seconds(|| first(mesh, round));
        ok(kerf_mesh_destroy(mesh));
        // The first turn warms the caches, as in a race.
        bare();
        (time, seconds(&mut bare) / workload.planes.len() as f64)
    };
    let (firsts, bares) = (0..FRESH_MESHES).map(round).unzip();
    [firsts, bares].map(median)
}

/// A mesh decides on first need, and its mass needs the answer.
fn deciding(workload: &Workload) -> Timed {
    let weigh = |mesh, _| assert!(black_box(mesh_mass(mesh)).area > 0.0);
    (workload.name.clone(), on_fresh_meshes(workload, weigh))
}

/// A closed mesh's plain cut has nothing to decide, so the first costs little more than the rest.
fn first_cut(report: &mut Report, workload: &Workload) {
    let name = format!("first plain cut: {}", workload.name);
    if !report.wants(&name) {
        return;
    }
    let cut = |mesh, round: usize| {
        let (point, normal) = workload.planes[round % workload.planes.len()];
        assert!(Cut::of(mesh, &through(point, normal)).index_count() > 0);
    };
    let [first, later] = on_fresh_meshes(workload, cut).map(Seconds);
    report.note(&name, first, ("a later cut", later));
}

/// 1,200 and 12,000 triangles into 20 cells, with the default settings.
fn ten_times(report: &mut Report, shape: fn(usize) -> Messy, count: usize) {
    let [few, many] = [count, 10 * count].map(shape);
    let name = format!("ten times the shells: {}", many.name);
    if !report.wants(&name) {
        return;
    }
    let (host, desc) = (Host::default(), KerfFractureDesc { cell_count: 20, ..Default::default() });
    let [mut few, mut many] = [few, many].map(|shape| {
        let mesh = shape.model.upload(&host);
        let pieces = Cut::fractured(mesh, &desc).info.piece_count;
        assert!(pieces >= desc.cell_count);
        move || assert_eq!(Cut::fractured(mesh, &desc).info.piece_count, pieces)
    });
    let [few, many] = race([&mut few, &mut many]).map(Seconds);
    report.row(&name, many, ("1,200 triangles", few), AtMost(13.0));
}
