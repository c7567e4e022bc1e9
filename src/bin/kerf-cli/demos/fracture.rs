//! A vase that is struck on its side, and a ring that is covered with hulls.

use super::{Demo, Stage};
use crate::failure::Result;
use crate::pieces::{Pieces, cap_material};
use crate::shapes;
use kerf::convex::{DecomposeOptions, decompose};
use kerf::files::Materials;
use kerf::glam::{Vec2, Vec3};
use kerf::mesh::Mesh;
use kerf::slice::{CapSection, FractureOptions, Impact, Scatter, Sites, fracture};

pub const DEMO: Demo = Demo { name: "fracture", run };
pub const DECOMPOSITION: Demo = Demo { name: "decompose", run: run_decomposition };

/// The radius and height of the vase's wall: up the outside, and down the inside.
const PROFILE: [[f32; 2]; 17] = [
    [0.0, 0.0],
    [0.35, 0.0],
    [0.55, 0.3],
    [0.66, 0.65],
    [0.62, 0.95],
    [0.44, 1.25],
    [0.27, 1.5],
    [0.28, 1.7],
    [0.4, 1.9],
    [0.33, 1.9],
    [0.21, 1.7],
    [0.2, 1.48],
    [0.38, 1.21],
    [0.55, 0.93],
    [0.59, 0.66],
    [0.32, 0.1],
    [0.0, 0.1],
];

fn vase() -> Mesh {
    let last = PROFILE.len() - 1;
    shapes::surface([last as u32, 64], |uv| {
        let (step, turn) = ((uv.x * last as f32) as usize, shapes::on_circle(uv.y));
        let turned = |flat: Vec2| Vec3::new(turn.x * flat.x, flat.y, turn.y * flat.x);
        let [before, at, after] =
            [step.saturating_sub(1), step, last.min(step + 1)].map(|it| Vec2::from(PROFILE[it]));
        (turned(at), turned((before - after).perp().normalize()))
    })
}

fn run(stage: &mut Stage) -> Result<()> {
    let (vase, mut materials) = (vase(), Materials::default());
    materials.add("glaze", [0.35, 0.55, 0.8, 1.0]);
    let (mut options, mut scatter) = (FractureOptions::default(), Scatter::new(60, 1));
    options.slice.cap.section = CapSection::Material(cap_material(&mut materials));
    let point = Vec3::new(0.4, 0.8, 0.5);
    scatter.impact = Some(Impact { point, radius: 0.7 });
    let sites = Sites::Scattered(scatter);

    let work = format!("break {} triangles into 60 cells, with hulls", vase.triangles().len());
    stage.time(&work, || fracture(&vase, &sites, &options))?;
    options.max_hulls = 0;
    let cut = stage.time("the same, without hulls", || fracture(&vase, &sites, &options))?;
    stage.model("whole", &vase, &materials)?;
    let pieces = Pieces::shattered(&cut, point);
    pieces.write(stage.job, &stage.folder, &materials)?;
    stage.picture("fracture", pieces.draw(&materials));
    Ok(())
}

fn run_decomposition(stage: &mut Stage) -> Result<()> {
    let (ring, mut materials) = (shapes::torus(1.0, 0.3, [96, 32]), Materials::default());
    materials.add("ring", [0.85, 0.6, 0.25, 1.0]);
    let mut options = DecomposeOptions::default();
    (options.max_hulls, options.hull_options.max_vertices) = (8, 48);
    let work = format!("cover {} triangles with 8 hulls of 48 vertices", ring.triangles().len());
    let hulls = stage.time(&work, || decompose(&ring, &options, &mut |_| true))?.hulls;
    let pieces = Pieces::whole(ring, hulls);
    pieces.write(stage.job, &stage.folder, &materials)?;
    stage.picture("decompose", pieces.draw(&materials));
    Ok(())
}
