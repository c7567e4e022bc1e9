//! Breaks a mesh into the cells of a Voronoi diagram.
//!
//! The mesh becomes a wireframe once. That is clipped to ever smaller boxes around groups of
//! cells, so a cell's own planes meet only what is near it. The boxes lie outside the cells and
//! leave no trace. Only what is left in a cell is triangulated and given attributes.

mod contacts;
mod diagram;
mod scatter;
mod shard;
mod shatter;

pub use scatter::{Impact, Scatter, Sites};

use super::lids;
use super::options::SliceOptions;
use super::pieces::{self, Colliders, Part};
use super::result::Cut;
use crate::Result;
use crate::convex::{DecomposeOptions, HullOptions};
use crate::geometry::check_points;
use crate::mesh::Mesh;
use diagram::Diagram;
use glam::DMat3;
use std::borrow::Cow;

/// How to fracture.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FractureOptions {
    /// The most colliders for each piece. Default 1, its convex hull; more decompose it.
    pub max_hulls: u32,
    /// The caps, islands, least volume, hull caps and limits. With a transform the cells are not
    /// stretched in the world, and with a pose the pieces are frozen in it.
    /// [`Islands::None`](super::Islands::None) acts as `Touching`. `keep`, `lean` and `hulls` are
    /// not used.
    pub slice: SliceOptions,
}

impl Default for FractureOptions {
    fn default() -> Self {
        Self { max_hulls: 1, slice: SliceOptions::default() }
    }
}

/// Gives a piece for each island in each site's cell, in the order of the sites, and the contacts
/// between them. A closed mesh gives closed pieces.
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
    crate::fault::point!();
    let FractureOptions { max_hulls, slice: options } = options;
    options.check(mesh)?;
    let hull_options = HullOptions { thicken_flat: true, ..options.hull_options };
    let hulls = DecomposeOptions { max_hulls: *max_hulls, hull_options, ..Default::default() };
    if *max_hulls > 0 {
        hulls.check()?;
    }
    let mesh = &*lids::drawn_on_request(mesh, options)?;
    let posed = options.pose.as_ref().map(|pose| mesh.posed(pose)).transpose()?;
    let mesh = posed.as_ref().unwrap_or(mesh);
    match sites {
        Sites::Scattered(scatter) => scatter.check(&options.limits)?,
        Sites::Points(points) => {
            Sites::check_count(points.len(), &options.limits)?;
            check_points(points, "points")?;
        }
    }
    if mesh.triangles.is_empty() {
        return Ok(Cut::default());
    }

    let surface = mesh.solid_with(options.cap.close_open_loops)?;
    let points = match sites {
        Sites::Scattered(scatter) => Cow::Owned(scatter.generate(mesh, &surface)?),
        Sites::Points(points) => Cow::Borrowed(&points[..]),
    };
    let to_world = options.transform.map_or(DMat3::IDENTITY, |transform| transform.linear());
    let diagram = Diagram::new(&points, &mesh.bounds, to_world)?;
    let (mut parts, mut patches, mut sites) = (Vec::new(), Vec::new(), vec![0; points.len()]);
    for mut shattered in shatter::shatter(mesh, &surface, options, &diagram)? {
        let cell = diagram.given_number(shattered.site);
        sites[cell as usize] = shattered.site as usize;
        let islands = shattered.patches.iter_mut().filter_map(|patch| patch.piece.as_mut());
        islands.for_each(|island| *island += parts.len() as u32);
        patches.append(&mut shattered.patches);
        let part = |mesh| Part { mesh, side: None, cell, lies_on: None };
        parts.extend(shattered.islands.into_iter().map(part));
    }
    let walls_of = |cell: u32| {
        let site = sites[cell as usize];
        diagram
            .neighbours(site)
            .iter()
            .map(|&other| diagram.bisector(site, other as usize))
            .collect()
    };
    let colliders = Colliders::New { options: &hulls, walls_of: &walls_of };
    let (cut, numbers) = pieces::finish(parts, options, colliders)?;
    for patch in &mut patches {
        patch.piece = patch.piece.and_then(|part| numbers[part as usize]);
    }
    Ok(Cut { contacts: contacts::between_pieces(&patches)?, ..cut })
}
