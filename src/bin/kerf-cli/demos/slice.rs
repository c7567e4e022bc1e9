//! A ring and its collider, cut twice.

use super::{Demo, Stage};
use crate::failure::Result;
use crate::pieces::{Pieces, cap_material};
use crate::shapes;
use kerf::convex::Hull;
use kerf::files::Materials;
use kerf::geometry::Plane;
use kerf::glam::DVec3;
use kerf::slice::{CapSection, Islands, SliceOptions, slice};

pub const DEMO: Demo = Demo { name: "slice", run };

fn run(stage: &mut Stage) -> Result<()> {
    let ring = shapes::torus(1.0, 0.42, [160, 64]);
    let mut materials = Materials::default();
    materials.add("ring", [0.85, 0.6, 0.25, 1.0]);
    let planes = [
        Plane::new(DVec3::new(1.0, 0.15, 0.2), 0.1)?,
        Plane::new(DVec3::new(0.1, 1.0, 0.12), 0.05)?,
    ];
    let mut options = SliceOptions::default();
    options.cap.section = CapSection::Material(cap_material(&mut materials));
    options.hull_options.max_vertices = 32;

    let work = format!("cut {} triangles, both halves capped", ring.triangles().len());
    stage.time(&work, || slice(&ring, &planes[0], &options))?;
    options.islands = Islands::Touching;
    stage.time("the same, into islands", || slice(&ring, &planes[0], &options))?;
    let hull = Hull::from_mesh(&shapes::torus(1.0, 0.43, [48, 24]), &options.hull_options)?;
    let shared = std::sync::Arc::new(hull.clone());
    let work = format!("split a hull of {} vertices", hull.vertices().len());
    stage.time(&work, || shared.split(&planes[0], &Default::default()))?;

    stage.model("whole", &ring, &materials)?;
    let mut pieces = Pieces::whole(ring, Some(hull));
    for plane in &planes {
        pieces.cut(plane, &options)?;
    }
    pieces.write(stage.job, &stage.folder, &materials)?;
    stage.picture("slice", pieces.draw(&materials));
    Ok(())
}
