//! A pleated skirt on a doll that runs.

use super::{Demo, Stage};
use crate::commands::drape::moved_mesh;
use crate::commands::dress::{Wearing, draw};
use crate::failure::Result;
use crate::shapes::{on_circle, sphere, surface};
use kerf::cloth::Cloth;
use kerf::cloth::dress::DressOptions;
use kerf::files::Materials;
use kerf::glam::{Mat4, Vec2, Vec3, vec3};
use kerf::mesh::{Attribute, Mesh, MeshBuilder, Pose};

pub const DEMO: Demo = Demo { name: "dress", run };

const HIP: Vec3 = vec3(0.0, 0.9, 0.0);

/// Joint 0 is the trunk, and 1 and 2 are the legs.
fn doll() -> Result<Mesh> {
    let ball = sphere(Vec3::ZERO, 1.0, 24);
    let (mut positions, mut triangles, mut joints) = (Vec::new(), Vec::new(), Vec::new());
    for (joint, middle, radii) in [
        (0.0, vec3(0.0, 0.96, 0.0), vec3(0.17, 0.16, 0.13)),
        (0.0, vec3(0.0, 1.24, 0.0), vec3(0.17, 0.26, 0.12)),
        (0.0, vec3(0.0, 1.6, 0.0), vec3(0.1, 0.12, 0.1)),
        (1.0, vec3(0.09, 0.48, 0.0), vec3(0.075, 0.48, 0.075)),
        (2.0, vec3(-0.09, 0.48, 0.0), vec3(0.075, 0.48, 0.075)),
    ] {
        triangles
            .extend(ball.triangles().iter().map(|it| it.map(|at| at + positions.len() as u32)));
        positions.extend(ball.positions().iter().map(|&at| middle + at * radii));
        joints.resize(positions.len(), joint);
    }
    let weights = vec![1.0; joints.len()];
    let builder = MeshBuilder::new(positions, triangles).attribute(Attribute::Joints, 1, joints);
    Ok(builder.attribute(Attribute::Weights, 1, weights).build()?)
}

fn skirt() -> Result<Mesh> {
    let at = |uv: Vec2| {
        let flare = (0.18 + 0.012 * on_circle(20.0 * uv.x.fract()).x) * uv.y;
        let around = on_circle(uv.x.fract()) * (Vec2::new(0.175, 0.14) + flare);
        (vec3(around.x, 1.04 - 0.6 * uv.y, around.y), Vec3::Y)
    };
    let mesh = surface([120, 48], at);
    Ok(MeshBuilder::new(mesh.positions().to_vec(), mesh.triangles().to_vec()).build()?)
}

fn run(stage: &mut Stage) -> Result<()> {
    let (doll, skirt) = (doll()?, skirt()?);
    let dress = || Cloth::dress(&skirt, &doll, &DressOptions::default());
    let mut wearing =
        Wearing::new(stage.time("dress a doll in a skirt of 5,929 vertices", dress)?)?;
    let mut pose = Vec::new();
    for time in (1..=105u8).map(|frame| f32::from(frame) / 60.0) {
        let leg = |way: f32| {
            let turn = Mat4::from_rotation_x(way * 0.55 * on_circle(time).y);
            Mat4::from_translation(HIP) * turn * Mat4::from_translation(-HIP)
        };
        pose = vec![Mat4::IDENTITY, leg(1.0), leg(-1.0)];
        wearing.play(&pose, f64::from(0.6 * time * time), 1.0 / 60.0)?;
    }
    stage.record("its frame: pose, step and read", wearing.frame_times()[0]);
    let cloth = moved_mesh(&skirt, Some(&wearing.vertices))?;
    let body = moved_mesh(&doll.posed(&Pose::new(pose))?, None)?;
    stage.model("cloth", &cloth, &Materials::default())?;
    stage.model("body", &body, &Materials::default())?;
    stage.picture("dress", draw(&cloth, &body));
    Ok(())
}
