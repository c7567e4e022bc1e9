//! A wall with a door, a window and bullet holes; and a hit on each kind of material.

use super::{Demo, Stage};
use crate::failure::Result;
use crate::pieces::{Pieces, cap_material};
use crate::render::Picture;
use crate::shapes::block;
use kerf::files::Materials;
use kerf::geometry::Transform;
use kerf::glam::{DMat3, DVec3, Vec3};
use kerf::slice::{CapSection, CarveOptions, FractureOptions, Impact, Pattern, Roughness};
use kerf::slice::{Scatter, Sites, ToolShape, carve, fracture};

pub const CARVING: Demo = Demo { name: "carve", run: run_carving };
pub const PATTERNS: Demo = Demo { name: "patterns", run: run_patterns };

fn run_carving(stage: &mut Stage) -> Result<()> {
    let (wall, mut materials) = (block([[0.0; 3], [4.0, 3.0, 0.2]]), Materials::default());
    materials.add("plaster", [0.8, 0.77, 0.7, 1.0]);
    let mut options = CarveOptions::default();
    options.slice.cap.section = CapSection::Material(cap_material(&mut materials));
    stage.model("whole", &wall, &materials)?;
    // The tools' axis, Y, points into the wall.
    let place = |[width, height, x, y]: [f64; 4]| {
        let axes = DMat3::from_cols(DVec3::X * width, DVec3::Z * -0.6, DVec3::Y * height);
        Transform::new(axes, DVec3::new(x, y, 0.1))
    };
    let mut tools = vec![
        (ToolShape::Box, place([0.9, 2.0, 1.0, 1.0])?),
        (ToolShape::Cylinder(24), place([0.8, 0.8, 2.9, 2.2])?),
    ];
    for shot in (0..30).map(f64::from) {
        let [x, y] = [1.9 + 2.0 * (shot * 0.755).fract(), 0.2 + 1.4 * (shot * 0.57).fract()];
        tools.push((ToolShape::Cone(12), place([0.18, 0.18, x, y])?));
    }
    let mut pieces = Pieces::whole(wall, Vec::<kerf::convex::Hull>::new());
    let mut last = std::time::Duration::ZERO;
    for (shape, placement) in tools {
        let (tool, start) = (shape.hull()?, std::time::Instant::now());
        options.placement = placement;
        pieces.damage(options.slice.limits, |mesh, _| carve(mesh, &tool, &options))?;
        last = start.elapsed();
    }
    stage.record("the 32nd hole in a wall", last);
    pieces.write(stage.job, &stage.folder, &materials)?;
    stage.picture("carve", pieces.draw(&materials));
    Ok(())
}

fn run_patterns(stage: &mut Stage) -> Result<()> {
    let mut picture = Picture::default();
    picture.eye = Vec3::new(0.3, 0.25, 1.0).normalize();
    let wood = Pattern::Wood { grain: None };
    let panels = [
        ("stone", Pattern::Stone, 0.2, [0.62, 0.6, 0.56], Some(Roughness::new(0.015))),
        ("glass", Pattern::Glass, 0.006, [0.55, 0.78, 0.85], None),
        ("wood", wood, 0.04, [0.62, 0.42, 0.22], None),
        ("brick", Pattern::Brick { up: None }, 0.12, [0.66, 0.3, 0.22], None),
    ];
    for (at, (name, pattern, depth, [r, g, b], roughness)) in panels.into_iter().enumerate() {
        let (panel, mut materials) = (block([[0.0; 3], [2.0, 1.5, depth]]), Materials::default());
        materials.add(name, [r, g, b, 1.0]);
        let inside = materials.add("cap", [0.8 * r, 0.8 * g, 0.8 * b, 1.0]);
        let (mut options, mut scatter) = (FractureOptions::default(), Scatter::new(40, 1));
        (options.local, options.pattern, options.roughness) = (true, pattern, roughness);
        (options.max_hulls, options.slice.cap.section) = (0, CapSection::Material(inside));
        let point = Vec3::new(1.0, 0.75, depth);
        scatter.impact = Some(Impact { point, radius: 0.55 });
        let sites = Sites::Scattered(scatter);
        let work = format!("break 40 shards out of {name}");
        let cut = stage.time(&work, || fracture(&panel, &sites, &options))?;
        Pieces::shattered(&cut, point).write(stage.job, &stage.folder.join(name), &materials)?;
        let corner = Vec3::new(2.3 * (at % 2) as f32, -1.8 * (at / 2) as f32, 0.0);
        for (number, piece) in cut.pieces.iter().enumerate() {
            let burst = 0.25 * (piece.mesh.bounds().center() - point) + 0.3 * Vec3::Z;
            picture.model(&piece.mesh, &materials, corner + burst * number.min(1) as f32);
        }
    }
    stage.picture("patterns", picture);
    Ok(())
}
