//! `cargo xtask bench [AREA] [--check] [--only=TEXT]`: Kerf beside its peers, in one run.

#[cfg(feature = "cut")]
mod characters;
#[cfg(feature = "cloth")]
mod cloth;
#[cfg(feature = "cut")]
mod compounds;
#[cfg(feature = "bindings")]
mod cpp;
#[cfg(feature = "bindings")]
mod csharp;
#[cfg(feature = "cut")]
mod cut;
#[cfg(feature = "cut")]
mod destruction;
#[cfg(feature = "slice")]
mod hull;
#[cfg(any(
    feature = "slice",
    feature = "cloth",
    feature = "props",
    feature = "cut",
    feature = "pick"
))]
mod latency;
#[cfg(feature = "level")]
mod level_cave;
#[cfg(feature = "level")]
mod level_colliders;
#[cfg(feature = "pick")]
mod pick;
#[cfg(feature = "props")]
mod props;
#[cfg_attr(feature = "web", allow(dead_code))]
mod race;
mod report;
#[cfg(feature = "slice")]
mod slice;
#[cfg(any(feature = "slice", feature = "cut"))]
mod solids;
#[cfg(feature = "cut")]
mod support;
#[cfg(feature = "bindings")]
mod unreal;
#[cfg(feature = "slice")]
mod vtk;
#[cfg(feature = "web")]
mod web;

use kerf_testkit::allocations::CountingAllocator;
use report::Report;
use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

type Area = (&'static str, fn(&mut Report));

const AREAS: &[Area] = &[
    #[cfg(feature = "slice")]
    ("slice", slice::run),
    #[cfg(feature = "props")]
    ("props", props::run),
    #[cfg(feature = "cut")]
    ("cut", characters::run),
    #[cfg(feature = "cut")]
    ("cut", compounds::run),
    #[cfg(feature = "cut")]
    ("cut", destruction::run),
    #[cfg(feature = "cut")]
    ("cut", cut::run),
    #[cfg(feature = "cut")]
    ("cut", support::run),
    #[cfg(feature = "level")]
    ("level", level_colliders::run),
    #[cfg(feature = "level")]
    ("level", level_cave::run),
    #[cfg(feature = "cloth")]
    ("cloth", cloth::run),
    #[cfg(feature = "bindings")]
    ("bindings", cpp::run),
    #[cfg(feature = "bindings")]
    ("bindings", unreal::run),
    #[cfg(feature = "bindings")]
    ("bindings", csharp::run),
    #[cfg(feature = "pick")]
    ("pick", pick::run),
    #[cfg(feature = "web")]
    ("web", web::run),
];

fn main() -> ExitCode {
    let (mut check, mut only, mut chosen) = (false, String::new(), None);
    for argument in std::env::args().skip(1) {
        if argument == "--check" {
            check = true;
        } else if let Some(text) = argument.strip_prefix("--only=") {
            only = text.to_owned();
        } else if AREAS.iter().any(|(name, _)| *name == argument) {
            chosen = Some(argument);
        } else {
            eprintln!("usage: cargo xtask bench [AREA] [--check] [--only=TEXT]");
            return ExitCode::from(2);
        }
    }
    let mut report = Report::new(only);
    let mut area = "";
    for (name, run) in
        AREAS.iter().filter(|(name, _)| chosen.as_ref().is_none_or(|area| area == name))
    {
        // An area may have several entries in a row.
        if std::mem::replace(&mut area, name) != *name {
            report.begin_area(name);
        }
        run(&mut report);
    }
    if report.finish() || !check { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
