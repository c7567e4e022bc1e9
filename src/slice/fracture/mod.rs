//! Breaks a mesh into the cells of a Voronoi diagram.
//!
//! The mesh becomes a wireframe once. That is clipped to ever smaller boxes around groups of
//! cells, so a cell's own planes meet only what is near it. The boxes lie outside the cells and
//! leave no trace. Only what is left in a cell is triangulated and given attributes.
//!
//! Rough cells, and the hole that a local fracture leaves, are tools that are carved with.

mod complex;
mod contacts;
mod crater;
mod diagram;
mod frame;
mod layout;
mod local;
mod options;
mod pattern;
mod relief;
mod rough;
mod scatter;
mod shard;
mod shards;
mod shatter;

pub use options::FractureOptions;
pub use pattern::Pattern;
pub use relief::Roughness;
pub use scatter::{Impact, Scatter, Sites};

use super::result::Cut;
use super::subject::frozen;
use crate::Result;
use crate::error::error;
use crate::geometry::Side;
use crate::mesh::Mesh;
use crate::zone::Zone;
use complex::Complex;
use crater::Hit;
use diagram::Diagram;
use glam::DMat3;
use relief::Relief;

/// Gives a piece for each island in each site's cell, in the order of the sites, and the contacts
/// between them. A closed mesh gives closed pieces.
///
/// A local fracture first gives the islands that stay, largest first, with [`super::Piece::UNBROKEN`]
/// for a cell. If it breaks nothing there are no pieces, and [`Cut::missed`] is the front.
///
/// ```
/// use kerf::glam::Vec3;
/// use kerf::mesh::MeshBuilder;
/// use kerf::slice::{FractureOptions, Scatter, Sites, fracture};
///
/// let corners = vec![Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
/// let mesh = MeshBuilder::new(corners, vec![[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]).build()?;
/// let cut = fracture(&mesh, &Sites::Scattered(Scatter::new(20, 7)), &FractureOptions::default())?;
/// assert_eq!(cut.pieces.len(), 20);
/// # Ok::<(), kerf::Error>(())
/// ```
pub fn fracture(mesh: &Mesh, sites: &Sites, options: &FractureOptions) -> Result<Cut> {
    let _zone = Zone::Fracture.enter();
    crate::fault::point!();
    let (fracture, options) = (options, &options.slice);
    options.check(mesh)?;
    let hulls = fracture.check(sites)?;
    let (mesh, options) = &frozen(mesh, options)?;
    let mesh = &**mesh;
    let to_world = options.transform.map_or(DMat3::IDENTITY, |transform| transform.linear());
    let hit = fracture.local.then(|| hit_of(sites, fracture.roughness, to_world)).transpose()?;
    if mesh.triangles.is_empty() {
        return Ok(Cut { missed: hit.map(|_| Side::Front), ..Cut::default() });
    }

    let surface = &mesh.solid_with(options.cap.close_open_loops)?;
    let sites = match hit {
        // Nothing stays, and cells that follow the radius would be larger than the mesh.
        Some(hit) if hit.engulfs(&mesh.bounds) => {
            &Sites::Scattered(Scatter::new(hit.count as u32, hit.seed))
        }
        Some(hit) => return local::fracture((mesh, surface), hit, (fracture, options, &hulls)),
        None => sites,
    };
    let layout = layout::whole((mesh, surface), sites, fracture.pattern, to_world)?;
    let Some(roughness) = fracture.roughness else {
        let diagram = Diagram::new(&layout, &mesh.bounds, &options.jobs)?;
        let cells = shatter::shatter(mesh, surface, options, &diagram)?;
        return shards::finish(cells, &diagram, options, &hulls);
    };
    let seed = if let Sites::Scattered(scatter) = sites { scatter.seed } else { 0 };
    let relief = Relief::new(roughness, to_world, seed);
    // The box's own sides move with the noise, and must stay clear of the mesh.
    let room = mesh.bounds.grown(relief.reach().max_element() as f32);
    let complex = Complex::new(layout, &room, &options.jobs)?;
    rough::check_size(mesh, &complex, &relief, options)?;
    let cells = rough::shatter((mesh, surface), options, &complex, &relief)?;
    shards::finish(cells, &complex.diagram, options, &hulls)
}

fn hit_of(sites: &Sites, roughness: Option<Roughness>, to_world: DMat3) -> Result<Hit> {
    let &Sites::Scattered(Scatter { count, seed, impact: Some(Impact { point, radius }) }) = sites
    else {
        return Err(error!(
            InvalidArgument,
            "a local fracture needs a count of cells, and an impact with a radius"
        ));
    };
    Ok(Hit {
        point: point.as_dvec3(),
        radius: radius.into(),
        depth: roughness.map_or(0.0, |it| it.depth.into()),
        count: count as usize,
        seed,
        to_world,
    })
}
