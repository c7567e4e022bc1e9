//! `dress`: puts a garment on a character, and plays an animation.

use super::Command;
use super::drape::{MATERIALS, moved_mesh};
use crate::args::{Args, FORMAT, Flag};
use crate::failure::{Failure, Result};
use crate::formats::animation::Animation;
use crate::job::Job;
use crate::progress::Progress;
use crate::render::{BLUE, CLAY, Picture};
use kerf::cloth::dress::{BodyCollision, DressOptions};
use kerf::cloth::{Cloth, ClothVertex, Detail, Material};
use kerf::files::Player;
use kerf::geometry::Transform;
use kerf::glam::{DMat3, DVec3, Mat4, Vec3};
use kerf::mesh::{Mesh, Pose};
use kerf::pick::MeshTree;
use std::time::{Duration, Instant};

pub const COMMAND: Command = Command {
    name: "dress",
    about: "put a garment on a skinned character, and play an animation",
    usage: "CHARACTER --garment FILE --animation NAME [--speed V] [--fps F] --seconds T --out DIR",
    takes_file: true,
    flags: &[
        Flag::value("garment", "FILE", "a model made on the character's rest pose"),
        Flag::value("animation", "NAME", "the animation to loop, by name or number"),
        Flag::value(
            "speed",
            "V",
            "meters a second that the character travels along +Z (default 0)",
        ),
        Flag::value("fps", "F", "frames a second (default 60)"),
        Flag::value("seconds", "T", "how long to simulate, at most 3600"),
        Flag::value("out", "DIR", "the folder for cloth.glb and body.glb"),
        Flag::value("particles", "N", "the most particles of the proxy (default 500)"),
        Flag::value("material", "NAME", "silk, cotton, denim or leather (default cotton)"),
        Flag::value("collide", "WITH", "capsules, mesh or none (default capsules)"),
        Flag::value("units-per-meter", "SCALE", "100 for models in centimeters (default 1)"),
        Flag::switch("self-collision", "keep the garment from passing through itself"),
        Flag::switch("write-frames", "also write animation.glb"),
        Flag::switch("write-garment", "also write garment.bin, for kerf_cloth_restore_dressed"),
        FORMAT,
    ],
    run,
};

/// Seconds in which the rest pose fades into the animation, and the character gets up to speed.
const FADE: f64 = 0.5;

/// A dressed character on its way.
pub struct Wearing {
    pub cloth: Cloth,
    pub detail: Detail,
    pub vertices: Vec<ClothVertex>,
    /// What each frame took: the pose, the step and reading the vertices.
    times: Vec<Duration>,
}

impl Wearing {
    pub fn new((cloth, detail): (Cloth, Detail)) -> Result<Self> {
        let mut vertices = Vec::new();
        detail.read_vertices(&cloth, &mut vertices)?;
        Ok(Self { cloth, detail, vertices, times: Vec::new() })
    }

    /// `way` is how far along +Z the character has come.
    pub fn play(&mut self, pose: &[Mat4], way: f64, seconds: f32) -> kerf::Result<()> {
        let start = Instant::now();
        self.cloth.set_transform(&Transform::new(DMat3::IDENTITY, DVec3::Z * way)?)?;
        self.cloth.set_pose(pose)?;
        self.cloth.step(seconds)?;
        self.detail.read_vertices(&self.cloth, &mut self.vertices)?;
        self.times.push(start.elapsed());
        Ok(())
    }

    /// The median and the worst.
    pub fn frame_times(&mut self) -> [Duration; 2] {
        self.times.sort_unstable();
        [self.times.get(self.times.len() / 2), self.times.last()]
            .map(|it| it.copied().unwrap_or_default())
    }

    fn positions(&self) -> impl Iterator<Item = Vec3> {
        self.vertices.iter().map(|vertex| vertex.position)
    }
}

fn read_options(args: &Args) -> Result<DressOptions<'static>> {
    use BodyCollision::{Capsules, Mesh, None};
    let mut options = DressOptions::default();
    options.particle_count = args.number("particles")?.unwrap_or(options.particle_count);
    let kinds = [("capsules", Capsules), ("mesh", Mesh), ("none", None)];
    options.collision = args.choice("collide", &kinds)?.unwrap_or_default();
    options.cloth.material = args.choice("material", &MATERIALS)?.unwrap_or(Material::COTTON);
    options.cloth.units_per_meter = args.number_in("units-per-meter", 1e-6..=1e6)?.unwrap_or(1.0);
    options.cloth.settings.self_collision = args.has("self-collision");
    Ok(options)
}

/// The library names the fields of its options.
fn with_flags(error: kerf::Error) -> Failure {
    let text = error.to_string().replace("particle_count", "--particles");
    Failure::Input(text.replace("units_per_meter", "--units-per-meter"))
}

fn run(args: &Args, job: &mut Job) -> Result<()> {
    let (path, out, options) = (args.file()?, args.required_path("out")?, read_options(args)?);
    let garment = args.required_path("garment")?;
    let name = job.animation().ok_or_else(|| args.missing("animation"))?.to_owned();
    let seconds =
        args.number_in("seconds", 0.0..=3600.0)?.ok_or_else(|| args.missing("seconds"))?;
    let (seconds, rate) =
        (f64::from(seconds), f64::from(args.number_in("fps", 1.0..=1000.0)?.unwrap_or(60.0)));
    let speed = f64::from(
        args.number_in("speed", -1e3..=1e3)?.unwrap_or(0.0) * options.cloth.units_per_meter,
    );
    let (character, garment) = (job.read_model_at_rest(path)?, job.read_model_at_rest(garment)?);
    let dressed = Cloth::dress(&garment.mesh, &character.mesh, &options).map_err(with_flags)?;
    let mut wearing = Wearing::new(dressed)?;
    if args.has("write-garment") {
        job.write(out.join("garment.bin"), wearing.cloth.save_dressed(&wearing.detail)?);
    }

    let frames = (seconds * rate - 1e-4).ceil() as usize;
    let mut animation =
        args.has("write-frames").then(|| Animation::new(wearing.positions().collect(), frames));
    let pose = job.read_scene(path, |file, read_options| {
        let (mut player, progress) =
            (Player::open(file, read_options, &name)?, Progress::new("dressing", frames));
        let (mut pose, mut before) = (player.pose(0.0, 0.0)?, 0.0);
        for frame in 1..=frames {
            let time = (frame as f64 / rate).min(seconds);
            let share = (time / FADE).min(1.0);
            pose = player.pose(time % player.seconds().max(1e-9), share)?;
            let way = speed * (time - FADE * share * (1.0 - 0.5 * share));
            wearing.play(&pose, way, (time - std::mem::replace(&mut before, time)) as f32)?;
            animation.iter_mut().for_each(|it| it.record(wearing.positions(), frame, time as f32));
            progress.advance(1);
        }
        Ok(pose)
    })?;

    let posed = character.mesh.posed(&Pose::new(pose))?;
    let (cloth, body) =
        (moved_mesh(&garment.mesh, Some(&wearing.vertices))?, moved_mesh(&posed, None)?);
    let files = [("cloth", &cloth, &garment), ("body", &body, &character)]
        .map(|(stem, mesh, model)| job.write_model(out, stem, mesh, &model.materials));
    job.summary.put("files", files.into_iter().collect::<Result<Vec<_>>>()?.join(", "));
    if let Some(animation) = animation {
        job.write(out.join("animation.glb"), animation.to_glb(garment.mesh.triangles()));
    }
    job.summary.put("frames", frames);
    report(&mut wearing, &garment.mesh, MeshTree::new(posed.into())?, job);
    job.picture(|| draw(&cloth, &body));
    Ok(())
}

fn report(wearing: &mut Wearing, garment: &Mesh, body: MeshTree, job: &mut Job) {
    let edges = garment.triangles().iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let stretch = |ends: [u32; 2]| {
        let [a, b] = ends.map(|end| end as usize);
        let rest =
            Some(garment.positions()[a].distance(garment.positions()[b])).filter(|&it| it > 0.0)?;
        Some(
            100.0
                * (wearing.vertices[a].position.distance(wearing.vertices[b].position) / rest
                    - 1.0)
                    .abs(),
        )
    };
    let mut stretches: Vec<f32> = edges.filter_map(stretch).collect();
    stretches.sort_by(f32::total_cmp);
    let percentile =
        |rank: usize| stretches.get(stretches.len().saturating_sub(1) * rank / 100).copied();
    let is_inside = |point: &Vec3| body.contains(point.as_dvec3());
    let [median, worst] = wearing.frame_times().map(|time| 1e3 * time.as_secs_f64());
    job.summary
        .put("particles", wearing.cloth.particle_count())
        .put("vertices", wearing.vertices.len())
        .put("stretch_percent_of_99_edges_in_100", percentile(99))
        .put("max_stretch_percent", percentile(100))
        .put("inside_particle_count", wearing.cloth.positions().filter(is_inside).count())
        .put("inside_vertex_count", wearing.positions().filter(is_inside).count())
        .put("median_step_milliseconds", median)
        .put("worst_step_milliseconds", worst);
}

pub fn draw(cloth: &Mesh, body: &Mesh) -> Picture {
    let mut picture = Picture::default();
    picture.eye = Vec3::new(1.0, 0.25, 0.55);
    picture.trusts_normals = true;
    picture.mesh(cloth, BLUE);
    picture.trusts_normals = false;
    picture.mesh(body, CLAY);
    picture
}
