//! A flag in a gusty wind, and a sheet draped over a ball.

use super::{Demo, Stage};
use crate::commands::drape::draped_mesh;
use crate::failure::Result;
use crate::render::{BLUE, CLAY, INK, Picture, RED};
use crate::shapes::sphere;
use kerf::cloth::{Cloth, ClothOptions, Collider, grid};
use kerf::files::Materials;
use kerf::geometry::Plane;
use kerf::glam::{DVec3, Vec3};
use kerf::mesh::Mesh;
use std::time::Instant;

pub const DEMO: Demo = Demo { name: "cloth", run };

const FRAMES: u32 = 120;

fn run(stage: &mut Stage) -> Result<()> {
    flag(stage)?;
    drape(stage)
}

fn flag(stage: &mut Stage) -> Result<()> {
    let (columns, rows, top) = (36, 24, Vec3::Y * 1.8);
    let mesh = grid(top, Vec3::X * 1.2, Vec3::NEG_Y * 0.8, columns, rows)?;
    let mut options = ClothOptions::default();
    options.settings.wind = Vec3::new(7.0, 0.0, 1.0);
    options.settings.gust_strength = 0.4;
    let mut cloth = Cloth::new(&mesh, &options)?;
    cloth.pin(&(0..rows).map(|row| row * columns).collect::<Vec<_>>())?;
    let flown = simulate(stage, "a step of a flag of 864 particles", &mut cloth, &mesh)?;
    stage.model("flag", &flown, &Materials::default())?;
    let mut picture = Picture::default();
    picture.mesh(&flown, RED);
    picture.line([Vec3::Y * 0.4, top + Vec3::Y * 0.05], INK, 6.0);
    stage.picture("cloth-flag", picture);
    Ok(())
}

fn drape(stage: &mut Stage) -> Result<()> {
    let mesh = grid(Vec3::new(-0.5, 0.65, -0.5), Vec3::X, Vec3::Z, 36, 36)?;
    let ball = sphere(Vec3::Y * 0.4, 0.2, 48);
    let mut options = ClothOptions::default();
    options.settings.self_collision = true;
    let mut cloth = Cloth::new(&mesh, &options)?;
    cloth.set_colliders(&[Collider::mesh(&ball)?, Collider::plane(Plane::new(DVec3::Y, 0.0)?)?]);
    let what = "a step of 1,296 particles on a ball, with self collision";
    let draped = simulate(stage, what, &mut cloth, &mesh)?;
    stage.model("drape", &draped, &Materials::default())?;
    let mut picture = Picture::default();
    picture.mesh(&draped, BLUE);
    picture.mesh(&ball, CLAY);
    stage.picture("cloth-drape", picture);
    Ok(())
}

/// Records the mean time of a step.
fn simulate(stage: &mut Stage, what: &str, cloth: &mut Cloth, mesh: &Mesh) -> Result<Mesh> {
    let start = Instant::now();
    (0..FRAMES).try_for_each(|_| cloth.step(1.0 / 60.0))?;
    stage.record(what, start.elapsed() / FRAMES);
    draped_mesh(cloth, mesh)
}
