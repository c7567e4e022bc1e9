//! `carve`: takes convex tools out of a model.

use super::{Command, fracture, slice};
use crate::args::{Args, FORMAT, Flag};
use crate::failure::{Failure, Result};
use crate::hulls;
use crate::job::Job;
use crate::pieces::Pieces;
use crate::progress::Progress;
use kerf::convex::{Hull, HullOptions};
use kerf::files::Model;
use kerf::slice::{CarveOptions, carve};
use std::path::Path;
use std::time::Instant;

pub const COMMAND: Command = Command {
    name: "carve",
    about: "take convex tools out of a model and its colliders",
    usage: "FILE (--tool FILE)... [--hulls] --out DIR",
    takes_file: true,
    flags: &[
        Flag::repeated("tool", "FILE", "a model whose convex hull is taken away, where it stands"),
        Flag::value("out", "DIR", "the folder for piece-N.glb, largest first"),
        Flag::switch("connected", "split what is left by connectivity alone"),
        Flag::switch("hulls", "carve a convex hull around the model along with it"),
        Flag::value("max-hulls", "N", "start from a decomposition, and keep to N hulls"),
        hulls::TRIANGLES,
        hulls::INSET,
        fracture::CAPS,
        slice::LIDS,
        fracture::MIN_VOLUME,
        FORMAT,
    ],
    run,
};

fn run(args: &Args, job: &mut Job) -> Result<()> {
    let (file, folder) = (args.file()?, args.required_path("out")?);
    let paths: Vec<_> = args.values("tool").map(Path::new).collect();
    if paths.is_empty() {
        return Err(args.missing("tool"));
    }
    let mut options = CarveOptions::default();
    options.slice = slice::options(args)?;
    options.max_remaining_hulls = args.number("max-hulls")?.unwrap_or(options.max_remaining_hulls);
    let tools = paths.iter().map(|path| read_tool(job, path)).collect::<Result<Vec<_>>>()?;
    let Model { mesh, materials, hulls, .. } =
        slice::read_for_cutting(job, file, &mut options.slice)?;
    let hulls = hulls::for_cutting(args, &mesh, hulls)?;
    let (volume, bounds) = (mesh.mass_properties().volume, mesh.bounds());

    let mut pieces = Pieces::whole(mesh, hulls);
    let (progress, start, mut misses) =
        (Progress::new("Carving", tools.len()), Instant::now(), 0usize);
    for (tool, path) in tools.iter().zip(paths) {
        let has_met = pieces.damage(options.slice.limits, |mesh, hulls| {
            options.slice.hulls = hulls.to_vec();
            carve(mesh, tool, &options)
        })?;
        if !has_met {
            misses += 1;
            job.warn(format!(
                "{} takes nothing; the model reaches from {} to {}",
                path.display(),
                bounds.min,
                bounds.max
            ));
        }
        progress.advance(1);
    }
    let microseconds = start.elapsed().as_micros() as u64;
    drop(progress);

    pieces.put_largest_first();
    if pieces.is_empty() {
        job.warn("nothing is left of the model".into());
    }
    job.summary.put("input_volume", volume).put("missed_tools", misses);
    fracture::finish(job, folder, pieces, materials, microseconds)
}

fn read_tool(job: &mut Job, path: &Path) -> Result<Hull> {
    let mesh = job.read_model_at_rest(path)?.mesh;
    Hull::from_mesh(&mesh, &HullOptions::default()).map_err(|_| {
        Failure::Input(format!(
            "{}: the tool is flat or empty; it must span a volume",
            path.display()
        ))
    })
}
