//! The steps of dressing, each by itself.

use super::body::{Body, with_influences};
use super::capsules::{self, Clearance};
use super::holds::Fit;
use super::influences::Influences;
use super::one_sided::one_sided;
use super::remesh::reduced;
use super::sheet::Sheet;
use crate::Result;
use crate::cloth::ties::BoneCapsule;
use crate::error::error;
use crate::limits::{MAX_ELEMENTS, check_limit};
use crate::memory::try_collect;
use crate::mesh::{Attribute, Mesh, MeshBuilder};
use glam::Vec3;

/// A larger mesh is measured through a proxy of so many points, or else as it is.
const MEASURED: usize = 2000;

/// One sheet of at most `particle_count` vertices, with even triangles and the garment's borders.
/// Of a thick garment it is the inner side, and small loose parts such as buttons are left out.
pub fn proxy(garment: &Mesh, particle_count: u32) -> Result<Mesh> {
    check_particle_count(particle_count)?;
    let sheet = one_sided(&Sheet::welded(garment, "garment")?)?;
    let mut mesh = reduced(sheet, particle_count as usize)?.in_blocks()?.to_mesh()?;
    mesh.winding = garment.winding();
    Ok(mesh)
}

/// The garment with four joints and weights for each vertex, in place of any that it had. They are
/// the body's where it is tight, and a smooth mix where it hangs loose.
pub fn transfer_weights(garment: &Mesh, body: &Mesh, up: Vec3) -> Result<Mesh> {
    let (sheet, body) = measured(garment, body)?;
    let own = Fit::new(&sheet, &body)?.influences(direction(up)?)?;
    let all = carried(&sheet, garment, |corners, weights| {
        Influences::between(corners.map(|at| &own[at]), weights)
    })?;
    let mut builder = MeshBuilder::new(garment.positions().to_vec(), garment.triangles().to_vec())
        .sections(garment.sections().to_vec());
    for (attribute, width) in
        garment.attributes().filter(|it| !matches!(it.0, Attribute::Joints | Attribute::Weights))
    {
        let values = garment.attribute(attribute).into_iter().flatten().flatten();
        builder = builder.attribute(attribute, width, values.copied().collect());
    }
    let mut mesh = with_influences(builder, &all).build()?;
    mesh.winding = garment.winding();
    Ok(mesh)
}

/// For each vertex of the garment, its max distance and its backstop. The first is zero at what
/// holds it up: a waistband, a collar or the shoulders.
pub fn find_holds(garment: &Mesh, body: &Mesh, up: Vec3) -> Result<Vec<[f32; 2]>> {
    let (sheet, body) = measured(garment, body)?;
    let limits = Fit::new(&sheet, &body)?.limits(direction(up)?)?;
    carried(&sheet, garment, |corners, weights| {
        // Rounding must not free a vertex that lies between held ones.
        let weights = Vec3::select(weights.cmplt(Vec3::splat(0.05)), Vec3::ZERO, weights);
        [0, 1].map(|limit| {
            Vec3::from(corners.map(|at| limits[at][limit])).dot(weights) / weights.element_sum()
        })
    })
}

/// One or two capsules for each joint that carries a fair share of the skin.
pub fn fit_capsules(body: &Mesh) -> Result<Vec<BoneCapsule>> {
    Ok(capsules::fit(&Body::new(body, None)?, Clearance::default()))
}

pub(super) fn check_particle_count(count: u32) -> Result<()> {
    check_limit(count.into(), "particles", MAX_ELEMENTS, "2^28")
}

fn direction(up: Vec3) -> Result<Vec3> {
    up.try_normalize().ok_or_else(|| error!(InvalidArgument, "up is {up}, which is no direction"))
}

fn measured(garment: &Mesh, body: &Mesh) -> Result<(Sheet, Body)> {
    let whole = Sheet::welded(garment, "garment")?;
    let body = Body::new(body, Some(&whole))?;
    body.check_fit(&whole)?;
    let sheet = one_sided(&whole)?;
    match reduced(sheet.clone(), MEASURED) {
        Err(error) if error.kind() == crate::ErrorKind::InvalidArgument => Ok((sheet, body)),
        outcome => Ok((outcome?, body)),
    }
}

/// A value for each vertex of `mesh`, from the corners of the sheet's nearest triangle.
fn carried<T: Default>(
    sheet: &Sheet,
    mesh: &Mesh,
    mix: impl Fn([usize; 3], Vec3) -> T,
) -> Result<Vec<T>> {
    let tree = sheet.tree()?;
    let value = |point: &Vec3| {
        let hit = tree.closest_point(point.as_dvec3(), f64::INFINITY)?;
        Some(mix(sheet.triangles[hit.triangle as usize].map(|at| at as usize), hit.barycentrics))
    };
    try_collect(
        mesh.positions().len(),
        mesh.positions().iter().map(|it| value(it).unwrap_or_default()),
    )
}
