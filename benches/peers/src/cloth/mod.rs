//! The `cloth` area.

mod dressed;
mod fabric;
mod free_steps;
mod jolt;
mod mannequin;
mod rapier;
mod replay;
mod sheet;
mod skirt;

use crate::report::Report;

pub fn run(report: &mut Report) {
    free_steps::run(report);
    skirt::run(report);
    dressed::run(report);
    sheet::run(report);
}
