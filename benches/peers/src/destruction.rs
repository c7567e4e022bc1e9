//! Carving against manifold-rust, and local and rough fracture against Kerf's own first and flat.

use crate::latency::frames;
use crate::race::race;
use crate::report::Figure::Seconds;
use crate::report::Report;
use crate::report::Target::{AtLeast, AtMost};
use crate::solids::manifold_of;
use kerf::ffi::*;
use kerf::glam::Vec3;
use kerf_testkit::assets::load;
use kerf_testkit::destruction::{bullet, lump, shot, wall};
use kerf_testkit::fracture::cells;
use kerf_testkit::host::Host;
use kerf_testkit::hull::{Solid, hull_around};
use kerf_testkit::model::Model;
use kerf_testkit::random::Random;
use kerf_testkit::slice::Cut;
use manifold_rust::manifold::Manifold;

/// A carve is timed as the mean of this many tools.
const TOOLS: usize = 8;

pub fn run(report: &mut Report) {
    let (host, mut random) = (Host::default(), Random(1));
    for file in ["spot.obj", "cheese.obj"] {
        let name = format!("carve {file}");
        match load(&format!("meshes/{file}")) {
            Some(model) if report.wants(&name) => {
                let tools: Vec<_> = (0..TOOLS).map(|_| lump(&model, 0.06, &mut random)).collect();
                carving(report, &name, (&host, model.upload(&host), &manifold_of(&model)), &tools);
                carving_frames(report, &name, &host, &model);
            }
            Some(_) => {}
            None => report.skip(&name, "KERF_ASSETS is not set"),
        }
    }
    holes(report, &host);
    hits(report, &host);
    match load("meshes/spot.obj") {
        Some(model) => roughness(report, &model),
        None => report.skip("rough faces", "KERF_ASSETS is not set"),
    }
}

fn tool_of(host: &Host, points: &[Vec3]) -> (KerfCarveDesc, Manifold) {
    let hull = hull_around(host, points);
    (KerfCarveDesc { hull, ..Default::default() }, manifold_of(&Solid::read(hull).model()))
}

/// Kerf has all attributes and finds the islands; the peer has positions alone.
fn carving(
    report: &mut Report,
    name: &str,
    (host, mesh, solid): (&Host, KerfMesh, &Manifold),
    tools: &[Vec<Vec3>],
) {
    let tools: Vec<_> = tools.iter().map(|points| tool_of(host, points)).collect();
    let mut kerf =
        || tools.iter().for_each(|tool| assert!(Cut::carved(mesh, &tool.0).info.piece_count > 0));
    let mut manifold =
        || tools.iter().for_each(|tool| assert!(solid.difference(&tool.1).num_tri() > 0));
    let [kerf, manifold] =
        race([&mut kerf, &mut manifold]).map(|it| Seconds(it / tools.len() as f64));
    report.row(name, kerf, ("manifold-rust", manifold), AtLeast(20.0));
}

fn carving_frames(report: &Report, name: &str, host: &Host, model: &Model) {
    let (mesh, solid, mut random) = (model.upload(host), manifold_of(model), Random(3));
    let tools: Vec<_> = (0..100).map(|_| tool_of(host, &lump(model, 0.06, &mut random))).collect();
    let kerf = &mut |at: usize| assert!(Cut::carved(mesh, &tools[at].0).info.piece_count > 0);
    let manifold = &mut |at: usize| assert!(solid.difference(&tools[at].1).num_tri() > 0);
    frames(report, name, tools.len(), kerf, ("manifold-rust", manifold));
}

fn holes(report: &mut Report, host: &Host) {
    let (name, mut random) = ("carve the 300th hole in a wall", Random(2));
    if !report.wants(name) {
        return;
    }
    let (mut mesh, mut solid) = (wall().upload(host), manifold_of(&wall()));
    for _ in 1..300 {
        let (desc, tool) = tool_of(host, &bullet(&mut random));
        Cut::carved(mesh, &desc).replace(&mut mesh);
        solid = solid.difference(&tool);
    }
    let tools: Vec<_> = (0..TOOLS).map(|_| bullet(&mut random)).collect();
    carving(report, name, (host, mesh, &solid), &tools);
}

/// The wall's own colliders are carved within the time too, in the second row.
fn hits(report: &mut Report, host: &Host) {
    let name = "the 100th local hit, with its shards' hulls";
    if !report.wants(name) {
        return;
    }
    let strike = |number: u32, mesh: KerfMesh, hulls: &[KerfHull]| {
        let slice = KerfSliceDesc {
            hulls: hulls.as_ptr(),
            hull_count: hulls.len() as u32,
            ..Default::default()
        };
        let cut =
            Cut::fractured(mesh, &KerfFractureDesc { max_hulls: 1, slice: &slice, ..shot(number) });
        assert!(cut.info.piece_count > 19);
        cut
    };
    let whole = (wall().upload(host), vec![hull_around(host, &wall().positions())]);
    let mut worn = whole.clone();
    for number in 0..99 {
        let cut = strike(number, worn.0, &worn.1);
        worn = (cut.mesh(0), cut.hulls(0));
    }
    for (name, count) in [(name, 0), ("the same, with the wall's own colliders", usize::MAX)] {
        let with = |(mesh, hulls): &(KerfMesh, Vec<KerfHull>)| {
            drop(strike(99, *mesh, &hulls[..count.min(hulls.len())]))
        };
        let [last, first] = race([&mut || with(&worn), &mut || with(&whole)]).map(Seconds);
        report.row(name, last, ("the first", first), AtMost(3.0));
    }
}

fn roughness(report: &mut Report, model: &Model) {
    let name = "rough faces, for each triangle made";
    if !report.wants(name) {
        return;
    }
    let host = Host::default();
    let (mesh, flat) = (model.upload(&host), cells(100, 1));
    let rough = KerfFractureDesc { rough_depth: 0.005 * model.diagonal() as f32, ..flat };
    let made = |desc| {
        Cut::fractured(mesh, desc).models().iter().map(|it| it.triangles.len()).sum::<usize>()
            as f64
    };
    let run = |desc| assert!(Cut::fractured(mesh, desc).info.piece_count >= 100);
    let [slow, quick] = race([&mut || run(&rough), &mut || run(&flat)]);
    report.row(
        name,
        Seconds(slow / made(&rough)),
        ("flat faces", Seconds(quick / made(&flat))),
        AtMost(4.0),
    );
}
