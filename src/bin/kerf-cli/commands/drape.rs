//! `drape`: lets a cloth fall onto a body or a floor, or hang from pins.

use super::Command;
use crate::args::{Args, FARTHEST, FORMAT, Flag};
use crate::failure::{Failure, Result};
use crate::formats::animation::Animation;
use crate::job::Job;
use crate::progress::Progress;
use crate::render::{BLUE, CLAY, Picture, RED};
use kerf::cloth::{Cloth, ClothOptions, ClothVertex, Collider, Material};
use kerf::files::Model;
use kerf::geometry::{Aabb, Plane};
use kerf::glam::{DVec3, Vec3};
use kerf::mesh::{Attribute, Mesh, MeshBuilder};

pub const COMMAND: Command = Command {
    name: "drape",
    about: "let a cloth settle on a body or a floor, or hang from pins",
    usage: "CLOTH [--body FILE] [--pin-box X0,Y0,Z0,X1,Y1,Z1]... [--floor Y] --seconds T --out DIR",
    takes_file: true,
    flags: &[
        Flag::repeated("body", "FILE", "a model that the cloth stays outside of"),
        Flag::repeated("pin-box", "X0,Y0,Z0,X1,Y1,Z1", "pin the vertices in this box"),
        Flag::value("floor", "Y", "a floor at this height"),
        Flag::value("seconds", "T", "how long to simulate, at most 3600"),
        Flag::value("out", "DIR", "the folder for cloth.glb"),
        Flag::value("material", "NAME", "silk, cotton, denim or leather (default cotton)"),
        Flag::value("thickness", "METERS", "the gap that collision keeps (default the material's)"),
        Flag::value("friction", "MU", "static and kinetic friction (default the material's)"),
        Flag::value("wind", "X,Y,Z", "the wind, in meters a second"),
        Flag::value("gusts", "FRACTION", "how far gusts stray from the wind (default 0)"),
        Flag::value("damping", "RATE", "how fast motion dies away, per second (default 4)"),
        Flag::value("sew", "DISTANCE", "sew together open borders that lie this close"),
        Flag::value("units-per-meter", "SCALE", "100 for a model in centimeters (default 1)"),
        Flag::value("substep-rate", "HZ", "substeps a second (default by the cloth's fineness)"),
        Flag::switch("no-self-collision", "let the cloth pass through itself"),
        Flag::switch("write-frames", "also write animation.glb"),
        FORMAT,
    ],
    run,
};

const FRAME_RATE: f32 = 60.0;

/// How fast stitches pull shut, in meters a second.
const SEWING_SPEED: f32 = 0.25;

pub const MATERIALS: [(&str, Material); 4] = [
    ("silk", Material::SILK),
    ("cotton", Material::COTTON),
    ("denim", Material::DENIM),
    ("leather", Material::LEATHER),
];

/// The command line, checked before any file is read.
struct Request {
    options: ClothOptions,
    seconds: f32,
    floor: Option<f32>,
    pin_boxes: Vec<Aabb>,
    sew: Option<f32>,
    substep_rate: Option<f32>,
}

fn run(args: &Args, job: &mut Job) -> Result<()> {
    let (path, out) = (args.file()?, args.required_path("out")?);
    let request = Request::read(args)?;
    let model = job.read_model(path)?;
    let bodies = args.values("body").map(|body| job.read_model(body.as_ref()));
    let bodies = bodies.collect::<Result<Vec<Model>>>()?;
    let mut cloth = request.make_cloth(&model.mesh, &bodies, job)?;

    let frames = (request.seconds * FRAME_RATE).ceil() as usize;
    let mut animation = args
        .has("write-frames")
        .then(|| Animation::new(vertex_positions(&cloth).collect(), frames));
    let progress = Progress::new("draping", frames);
    for frame in 0..frames {
        let seconds = (request.seconds - frame as f32 / FRAME_RATE).clamp(0.0, 1.0 / FRAME_RATE);
        cloth.step(if frame + 1 < frames { 1.0 / FRAME_RATE } else { seconds })?;
        if let Some(animation) = &mut animation {
            animation.record(vertex_positions(&cloth), frame + 1, (frame + 1) as f32 / FRAME_RATE);
        }
        progress.advance(1);
    }

    let draped = draped_mesh(&cloth, &model.mesh)?;
    let name = job.write_model(out, "cloth", &draped, &model.materials)?;
    job.summary.put("file", name);
    if let Some(animation) = animation {
        job.write(out.join("animation.glb"), animation.to_glb(model.mesh.triangles()));
    }
    report(&cloth, request.seconds, job)?;
    job.picture(|| draw(&cloth, &draped, &bodies, request.floor));
    Ok(())
}

impl Request {
    fn read(args: &Args) -> Result<Self> {
        let mut options = ClothOptions::default();
        let ClothOptions { material, settings, units_per_meter, .. } = &mut options;
        *material = args.choice("material", &MATERIALS)?.unwrap_or(Material::COTTON);
        material.thickness = args.number_in("thickness", 0.0..=1e3)?.unwrap_or(material.thickness);
        if let Some(friction) = args.number_in("friction", 0.0..=1e3)? {
            (material.static_friction, material.kinetic_friction) = (friction, friction);
        }
        settings.wind =
            args.lists("wind")?.pop().map_or(Vec3::ZERO, |wind| DVec3::from(wind).as_vec3());
        settings.gust_strength = args.number_in("gusts", 0.0..=1e3)?.unwrap_or(0.0);
        settings.damping = args.number_in("damping", 0.0..=1e6)?.unwrap_or(4.0);
        settings.self_collision = !args.has("no-self-collision");
        // The speed that is reported must be the solver's own.
        settings.sleep_speed = 0.0;
        *units_per_meter = args.number_in("units-per-meter", 1e-6..=1e6)?.unwrap_or(1.0);
        let pin_box = |corners: [f64; 6]| {
            let [a, b] = [0, 3].map(|at| DVec3::from_slice(&corners[at..]).as_vec3());
            Aabb { min: a.min(b), max: a.max(b) }
        };
        Ok(Self {
            options,
            seconds: args
                .number_in("seconds", 0.0..=3600.0)?
                .ok_or_else(|| args.missing("seconds"))?,
            floor: args.number_in("floor", -FARTHEST..=FARTHEST)?,
            pin_boxes: args.lists("pin-box")?.into_iter().map(pin_box).collect(),
            sew: args.distance("sew")?,
            substep_rate: args.number_in("substep-rate", 30.0..=1e5)?,
        })
    }

    fn make_cloth(&self, mesh: &Mesh, bodies: &[Model], job: &mut Job) -> Result<Cloth> {
        if mesh.triangles().is_empty() {
            return Err(Failure::Input("the cloth has no triangles".into()));
        }
        let mut options = self.options;
        let rate = self.substep_rate.unwrap_or_else(|| substep_rate(mesh, options.units_per_meter));
        options.settings.substep_rate = rate;
        let mut cloth = Cloth::new(mesh, &options)?;
        for (number, pin_box) in (1..).zip(&self.pin_boxes) {
            let is_within = |&(_, at): &(u32, Vec3)| at.clamp(pin_box.min, pin_box.max) == at;
            let pins: Vec<u32> =
                (0..).zip(cloth.positions()).filter(is_within).map(|pin| pin.0).collect();
            if pins.is_empty() {
                job.warn(format!("pin box {number} holds no vertex of the cloth"));
            }
            cloth.pin(&pins)?;
        }
        if let Some(distance) = self.sew {
            let pairs = cloth.pair_borders(distance)?;
            if pairs.is_empty() {
                job.warn(format!(
                    "no two borders lie within {distance} of each other, so nothing is sewn"
                ));
            }
            cloth.sew(&pairs, SEWING_SPEED)?;
        }
        let floor = self.floor.map(|height| Collider::plane(Plane::new(DVec3::Y, height.into())?));
        let colliders = bodies.iter().map(|body| Collider::mesh(&body.mesh)).chain(floor);
        cloth.set_colliders(&colliders.collect::<kerf::Result<Vec<_>>>()?);
        Ok(cloth)
    }
}

/// Enough substeps that the cloth hardly stretches under its own weight: the error grows with its
/// length, and with the square of a substep over an edge. Past 30 a frame, rounding stirs it.
fn substep_rate(mesh: &Mesh, units_per_meter: f32) -> f32 {
    let shortest_edge = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|corner| mesh.positions()[corner as usize]);
        a.distance(b).min(b.distance(c)).min(c.distance(a)) / units_per_meter
    };
    let mut edges: Vec<f32> = mesh.triangles().iter().map(shortest_edge).collect();
    // A waistband is a small part of a garment, but carries all of it.
    let short = *edges.select_nth_unstable_by(mesh.triangles().len() / 20, f32::total_cmp).1;
    let length = mesh.bounds().size().max_element() / units_per_meter;
    FRAME_RATE * (0.4 * length.sqrt() / short.max(1e-9)).ceil().clamp(10.0, 30.0)
}

fn vertex_positions(cloth: &Cloth) -> impl Iterator<Item = Vec3> {
    let positions: Vec<Vec3> = cloth.positions().collect();
    cloth.vertex_particles().map(move |particle| positions[particle as usize])
}

/// The input mesh, with the cloth's positions, normals and tangents.
pub fn draped_mesh(cloth: &Cloth, input: &Mesh) -> Result<Mesh> {
    let mut vertices = Vec::new();
    cloth.read_vertices(&mut vertices);
    moved_mesh(input, Some(&vertices))
}

/// The input mesh without its skin, and with these positions, normals and tangents.
pub fn moved_mesh(input: &Mesh, vertices: Option<&[ClothVertex]>) -> Result<Mesh> {
    let positions = vertices.map(|all| all.iter().map(|vertex| vertex.position).collect());
    let mut builder = MeshBuilder::new(
        positions.unwrap_or_else(|| input.positions().to_vec()),
        input.triangles().to_vec(),
    )
    .sections(input.sections().to_vec());
    if let Some(vertices) = vertices {
        let normals = vertices.iter().flat_map(|vertex| vertex.normal.to_array());
        builder = builder.attribute(Attribute::Normal, 3, normals.collect());
    }
    for (attribute, components) in input.attributes() {
        builder = match (attribute, vertices) {
            (Attribute::Joints | Attribute::Weights, _) | (Attribute::Normal, Some(_)) => builder,
            (Attribute::Tangent, Some(vertices)) => {
                let tangents = vertices.iter().flat_map(|vertex| vertex.tangent.to_array());
                builder.attribute(attribute, 4, tangents.collect())
            }
            _ => {
                let values = input.attribute(attribute).into_iter().flatten().flatten();
                builder.attribute(attribute, components, values.copied().collect())
            }
        };
    }
    Ok(builder.build()?)
}

fn report(cloth: &Cloth, seconds: f32, job: &mut Job) -> kerf::Result<()> {
    let strains: Vec<f32> = cloth.strains().map(|(_, strain)| strain.max(0.0)).collect();
    let mean =
        strains.iter().map(|&strain| f64::from(strain)).sum::<f64>() / strains.len().max(1) as f64;
    let ClothOptions { material, settings, units_per_meter, .. } = *cloth.options();
    let overlap = cloth.overlap()?;
    job.summary
        .put("particles", cloth.particle_count())
        .put("triangles", cloth.triangles().len())
        .put("pins", cloth.pins().count())
        .put("stitches", cloth.stitches().len())
        .put("seconds", seconds)
        .put("substep_rate", settings.substep_rate)
        .put("thickness", material.thickness * units_per_meter)
        .put("max_stretch_percent", 100.0 * strains.iter().copied().fold(0.0, f32::max))
        .put("mean_stretch_percent", 100.0 * mean as f32)
        .put("inside_particle_count", overlap.inside_particle_count)
        .put("max_particle_penetration", overlap.particle_depth)
        .put("max_edge_penetration", overlap.edge_depth)
        .put("self_crossings", overlap.crossing_count)
        .put("max_speed", cloth.velocities().map(Vec3::length).fold(0.0, f32::max));
    Ok(())
}

/// Pins are red dots.
fn draw(cloth: &Cloth, draped: &Mesh, bodies: &[Model], floor: Option<f32>) -> Picture {
    let mut picture = Picture::default();
    picture.mesh(draped, BLUE);
    bodies.iter().for_each(|body| picture.mesh(&body.mesh, CLAY));
    if let Some(height) = floor {
        let bounds =
            bodies.iter().map(|body| body.mesh.bounds()).fold(draped.bounds(), Aabb::union);
        let (center, half) =
            (bounds.center().with_y(height), 0.6 * bounds.size().with_y(0.0).max_element());
        let at = |uv: kerf::glam::Vec2| {
            let corner = center + Vec3::new(uv.y - 0.5, 0.0, uv.x - 0.5) * 2.0 * half;
            (corner.map(|part| part.clamp(-FARTHEST, FARTHEST)), Vec3::Y)
        };
        picture.mesh(&crate::shapes::surface([1, 1], at), CLAY);
    }
    let positions: Vec<Vec3> = cloth.positions().collect();
    cloth.pins().for_each(|pin| picture.line([positions[pin as usize]; 2], RED, 5.0));
    picture
}
