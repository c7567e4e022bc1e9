//! Fracture against manifold-rust, and decomposition against V-HACD.

use crate::race::race;
use crate::report::Figure::{Hulls, Percent, Seconds};
use crate::report::Report;
use crate::report::Target::{AtLeast, AtMost};
use crate::solids::{Welded, manifold_of};
use kerf::convex::{Hull, HullOptions};
use kerf::geometry::Plane;
use kerf::glam::{DVec3, Vec3};
use kerf::mesh::MeshBuilder;
use kerf::slice::Scatter;
use kerf_testkit::assets::load;
use kerf_testkit::fracture::{cells, covering_error, decomposing, fracturing};
use kerf_testkit::model::Model;
use manifold_rust::manifold::Manifold;
use parry3d::transformation::vhacd::{VHACD, VHACDParameters};

const SEED: u64 = 1;

pub fn run(report: &mut Report) {
    match load("meshes/spot.obj") {
        Some(model) => fracture(report, &model),
        None => report.skip("fracture spot.obj", "KERF_ASSETS is not set"),
    }
    for file in ["spot.obj", "elephant.obj", "wingnut.obj"] {
        let name = format!("decompose {file}");
        match load(&format!("meshes/{file}")) {
            Some(model) if report.wants(&name) => decomposition(report, &name, &model),
            Some(_) => {}
            None => report.skip(&name, "KERF_ASSETS is not set"),
        }
    }
}

/// Kerf scatters its points and finds the cells and contacts within its time. No side makes hulls.
fn fracture(report: &mut Report, model: &Model) {
    let name = "fracture spot.obj into 100 cells";
    let mut hundred = fracturing(model, cells(100, SEED));
    if report.wants(name) {
        let (solid, cells) = (manifold_of(model), voronoi_cells(model, 100));
        let mut manifold = || {
            let volume: f64 = cells.iter().map(|cell| solid.intersection(cell).volume()).sum();
            assert!((volume / solid.volume() - 1.0).abs() < 1e-4);
        };
        let [kerf, manifold] = race([&mut hundred, &mut manifold]).map(Seconds);
        report.row(name, kerf, ("manifold-rust", manifold), AtLeast(40.0));
    }
    let name = "ten times the cells: spot.obj into 1000";
    if report.wants(name) {
        let [few, many] = race([&mut hundred, &mut fracturing(model, cells(1000, SEED))]);
        report.row(name, Seconds(many), ("100 cells", Seconds(few)), AtMost(13.0));
    }
}

/// The cells of Kerf's points as convex solids, which manifold-rust is given for nothing.
fn voronoi_cells(model: &Model, count: u32) -> Vec<Manifold> {
    let mesh = MeshBuilder::new(model.positions(), model.triangles.clone()).build().unwrap();
    let points = Scatter::new(count, SEED).points(&mesh, &Default::default()).unwrap();
    let (min, max) = model.bounds();
    let sides = DVec3::AXES.map(|axis| [(max + 0.01, axis), (min - 0.01, -axis)]);
    let cell = |own: &Vec3| {
        let others = points.iter().filter(|&other| other != own);
        let bisectors = others.map(|other| (own.midpoint(*other), (other - own).as_dvec3()));
        let walls = bisectors.chain(sides.into_iter().flatten());
        let planes = walls.map(|(point, normal)| Plane::through(point.as_dvec3(), normal).unwrap());
        let hull = Hull::from_planes(&planes.collect::<Vec<_>>(), &HullOptions::default()).unwrap();
        manifold_of(&Model::new(hull.vertices().iter().copied(), hull.triangles().collect()))
    };
    points.iter().map(cell).collect()
}

/// V-HACD runs as parry3d's own colliders run it. Kerf may use as many hulls as that gave.
fn decomposition(report: &mut Report, name: &str, model: &Model) {
    let Welded { points, triangles } = Welded::of(model);
    let vhacd = || {
        VHACD::decompose(&VHACDParameters::default(), &points, &triangles, true)
            .compute_exact_convex_hulls(&points, &triangles)
    };
    let as_model = |(points, triangles): (Vec<parry3d::math::Vector>, _)| {
        Model::new(points.iter().map(|point| Vec3::from(point.to_array())), triangles)
    };
    let theirs: Vec<_> = vhacd().into_iter().map(as_model).collect();
    let (mut kerf, ours) = decomposing(model, theirs.len() as u32);
    let [kerf, parry] = race([&mut kerf, &mut || assert_eq!(vhacd().len(), theirs.len())]);
    report.row(name, Seconds(kerf), ("parry3d's V-HACD", Seconds(parry)), AtLeast(10.0));

    let [our_count, count] = [&ours, &theirs].map(|hulls| Hulls(hulls.len() as f64));
    report.row(&format!("{name}: hulls"), our_count, ("parry3d's V-HACD", count), AtMost(1.0));
    let error = |hulls| covering_error(model, hulls, 400).iter().sum::<f64>() / model.volume();
    let [our_error, error] = [&ours[..], &theirs].map(error).map(|share| Percent(100.0 * share));
    report.row(&format!("{name}: error"), our_error, ("parry3d's V-HACD", error), AtMost(1.0));
}
