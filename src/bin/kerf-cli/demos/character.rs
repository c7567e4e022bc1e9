//! A limb with two joints, bent double, and a blade that passes through only one of its halves.

use super::{Demo, Stage};
use crate::failure::Result;
use crate::pieces::{Pieces, cap_material};
use crate::shapes;
use kerf::files::Materials;
use kerf::geometry::{Blade, Plane};
use kerf::glam::{DVec3, Mat4, Quat, Vec3, vec3};
use kerf::mesh::{Attribute, Mesh, MeshBuilder, Pose};
use kerf::slice::{CapSection, SliceOptions, sever, slice};

pub const DEMO: Demo = Demo { name: "character", run };

/// It lies along X, and its elbow is at the origin.
fn limb() -> Result<Mesh> {
    let ball = shapes::sphere(Vec3::ZERO, 1.0, 96);
    let positions: Vec<_> =
        ball.positions().iter().map(|at| vec3(2.0 * at.y, -0.35 * at.x, 0.35 * at.z)).collect();
    let shares = positions.iter().map(|at| (0.5 + at.x / 1.6).clamp(0.0, 1.0));
    let weights = shares.flat_map(|share| [1.0 - share, share]).collect();
    let joints = [0.0, 1.0].repeat(positions.len());
    let builder = MeshBuilder::new(positions, ball.triangles().to_vec());
    Ok(builder
        .attribute(Attribute::Joints, 2, joints)
        .attribute(Attribute::Weights, 2, weights)
        .build()?)
}

fn run(stage: &mut Stage) -> Result<()> {
    let (limb, mut materials) = (limb()?, Materials::default());
    materials.add("skin", [0.3, 0.55, 0.35, 1.0]);
    let turn = |way: f32| Mat4::from_quat(Quat::from_xyzw(0.0, 0.0, 0.42 * way, 1.0).normalize());
    let pose = Pose::new(vec![turn(-1.0), turn(1.0)]);
    let mut options = SliceOptions::default();
    options.cap.section = CapSection::Material(cap_material(&mut materials));
    let mut blade = Blade::default();
    for z in [1.0, -1.0] {
        blade.move_to(vec3(0.0, 0.8, z), vec3(2.0, 0.8, z))?;
    }

    let (mut posed, plane) = (options.clone(), Plane::new(DVec3::Y, 0.8)?);
    posed.pose = Some(pose.clone());
    let work = format!("cut {} skinned triangles in a pose", limb.triangles().len());
    stage.time(&work, || slice(&limb, &plane, &posed))?;
    stage.time("the same, with a blade", || sever(&limb, &blade, &posed))?;

    // The files have no skeleton, so the pieces are of the posed shape alone.
    let shape =
        MeshBuilder::new(limb.posed(&pose)?.positions().to_vec(), limb.triangles().to_vec());
    let mut pieces = Pieces::whole(shape.build()?, None::<kerf::convex::Hull>);
    pieces.sever(&blade, &options)?;
    pieces.write(stage.job, &stage.folder, &materials)?;
    stage.picture("character", pieces.draw(&materials));
    Ok(())
}
