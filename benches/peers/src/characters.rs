//! Posed cuts and blades against the plain cuts that they extend.

use crate::race::race;
use crate::report::Figure::Seconds;
use crate::report::Report;
use crate::report::Target::AtMost;
use kerf_testkit::character_cuts::{cutting_an_arm, cutting_the_mannequin};

pub fn run(report: &mut Report) {
    let posed = "posed cut of mannequiny.glb";
    compare(report, [posed, "its rigid cut"], cutting_the_mannequin, 4.0, 3.0);
    let blade = "blade through an arm of makehuman_body.obj";
    compare(report, [blade, "the plane with islands"], cutting_an_arm, 1.0, 2.0);
}

fn compare<W: FnMut()>(
    report: &mut Report,
    [name, plain_name]: [&str; 2],
    workload: fn(bool) -> Option<W>,
    cuts: f64,
    target: f64,
) {
    if !report.wants(name) {
        return;
    }
    let Some((mut extended, mut plain)) = workload(true).zip(workload(false)) else {
        return report.skip(name, "KERF_ASSETS is not set");
    };
    let [extended, plain] = race([&mut extended, &mut plain]).map(|time| Seconds(time / cuts));
    report.row(name, extended, (plain_name, plain), AtMost(target));
}
