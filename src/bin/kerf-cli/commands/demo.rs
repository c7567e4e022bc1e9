//! `demo`: every feature on built-in shapes.

use super::Command;
use crate::args::{Args, FORMAT, Flag};
use crate::demos::{self, Stage};
use crate::failure::Result;
use crate::job::Job;
use crate::progress::Progress;
use kerf::geometry::InstructionSet;
use std::path::Path;

pub const COMMAND: Command = Command {
    name: "demo",
    about: "run every feature on built-in shapes, and write models, pictures and timings",
    usage: "[--out DIR]",
    takes_file: false,
    flags: &[
        Flag::value("out", "DIR", "the folder to write to (default kerf-demo)"),
        Flag::value("only", "NAME", "run one feature's demo"),
        FORMAT,
    ],
    run,
};

fn run(args: &Args, job: &mut Job) -> Result<()> {
    let folder = args.path("out").unwrap_or(Path::new("kerf-demo"));
    let names: Vec<_> = demos::ALL.iter().map(|demo| (demo.name, demo.name)).collect();
    let only = args.choice("only", &names)?;
    let progress = Progress::new("Running the demos", demos::ALL.len());
    let mut timings = Vec::new();
    for demo in demos::ALL.iter().filter(|demo| only.is_none_or(|name| name == demo.name)) {
        (demo.run)(&mut Stage::new(demo.name, folder, job, &mut timings))?;
        progress.advance(1);
    }
    job.summary
        .put("folder", folder.to_string_lossy())
        .put("simd", InstructionSet::current().name())
        .table("timings", timings);
    job.write(folder.join("timings.txt"), job.summary.to_text());
    if cfg!(debug_assertions) {
        job.warn("this is a debug build; add --release for real timings".into());
    }
    Ok(())
}
