//! Compounds against the same work on one mesh, and against copies.

use crate::race::race;
use crate::report::Figure::Seconds;
use crate::report::Report;
use crate::report::Target::{AtLeast, AtMost};
use kerf_testkit::compound_cuts::{Beheading, baking};
use kerf_testkit::host::Host;

pub fn run(report: &mut Report) {
    if !report.wants("compound: ") {
        return;
    }
    let host = Host::default();
    let (Some(knight), Some(mannequin), Some((mut loading, mut fracturing))) =
        (Beheading::of_the_knight(), Beheading::of_the_mannequin(), baking(&host))
    else {
        return report.skip("compound: all", "KERF_ASSETS is not set");
    };
    for (name, scene) in [("Knight.glb", &knight), ("mannequiny.glb", &mannequin)] {
        let [whole, joined, idle] = race([
            &mut scene.cutting_the_compound(),
            &mut scene.cutting_the_joined_mesh(),
            &mut scene.wounding(),
        ])
        .map(Seconds);
        report.row(
            &format!("compound: behead {name}"),
            whole,
            ("its joined mesh", joined),
            AtMost(1.3),
        );
        report.row(
            &format!("compound: a frame in the neck of {name}"),
            idle,
            ("that cut", whole),
            AtMost(0.3),
        );
        let (mut posing, mut copying) = scene.posing();
        let [posing, copying] = race([&mut posing, &mut copying]).map(Seconds);
        report.row(
            &format!("compound: pose a piece of {name}"),
            posing,
            ("memcpy", copying),
            AtMost(8.0),
        );
    }
    let [loading, fracturing] = race([&mut loading, &mut fracturing]).map(Seconds);
    report.row(
        "compound: load 100 baked pieces",
        loading,
        ("fracturing", fracturing),
        AtLeast(10.0),
    );
}
