//! `inspect`: what a model holds, and what may trouble a cut.

use super::Command;
use crate::args::Args;
use crate::failure::Result;
use crate::job::Job;
use crate::render::{BLUE, CLAY, GREEN, Picture, RED, VIOLET, YELLOW};
use crate::summary::Record;
use kerf::glam::Vec3;
use kerf::mesh::{Mesh, MeshBuilder, Role, Section};

pub const COMMAND: Command = Command {
    name: "inspect",
    about: "report a model's counts, bounds, solids and sheets, faulty edges and volume",
    usage: "FILE",
    takes_file: true,
    flags: &[],
    run,
};

fn run(args: &Args, job: &mut Job) -> Result<()> {
    let model = job.read_model(args.file()?)?;
    let mesh = &model.mesh;
    let (topology, mass, bounds) = (mesh.topology(), mesh.mass_properties(), mesh.bounds());
    let (solidity, roles) = (mesh.solidity()?, mesh.roles()?);
    let corner = |corner: Vec3| (!bounds.is_empty()).then(|| corner.to_array());
    let attributes: Vec<_> = mesh.attributes().map(|(kind, _)| kind.to_string()).collect();
    let section = |section: &Section| {
        let color = model.materials.color(section.material);
        Record::default()
            .with("material", color.map(|_| section.material))
            .with("name", model.materials.name(section.material))
            .with("triangles", section.triangles.len())
    };
    job.summary
        .put("triangles", mesh.triangles().len())
        .put("vertices", mesh.positions().len())
        .put("welded_vertices", topology.welded_vertices)
        .put("attributes", attributes)
        .put("bounds_min", corner(bounds.min))
        .put("bounds_max", corner(bounds.max))
        .put("size", bounds.size().to_array())
        .put("shells", topology.shells)
        .put("closed", topology.is_closed())
        .put("open_edges", topology.open_edges)
        .put("non_manifold_edges", topology.non_manifold_edges)
        .put("collapsed_triangles", topology.collapsed_triangles)
        .put("solid_shells", solidity.solid_shells)
        .put("sheet_shells", solidity.sheet_shells)
        .put("solid_triangles", solidity.solid_triangles)
        .put("sheet_triangles", solidity.sheet_triangles)
        .put("turned_triangles", solidity.turned_triangles)
        .put("doubled_triangles", solidity.doubled_triangles)
        .put("lid_triangles", solidity.lid_triangles)
        .put("area", mass.area)
        .put("volume", mass.volume)
        .put("center_of_mass", mass.center.to_array())
        .table("materials", by_material(mesh).iter().map(section).collect());
    let lids = mesh.lids()?;
    job.picture(|| {
        let mut picture = Picture::default();
        if lids.is_empty() && roles.iter().all(|&role| role == Role::Solid) {
            picture.model(mesh, &model.materials, Vec3::ZERO);
        } else {
            draw_roles(&mut picture, mesh, &roles, lids);
        }
        draw_faulty_edges(&mut picture, mesh);
        picture
    });
    Ok(())
}

/// One section for each material, as long as all of that material's together.
fn by_material(mesh: &Mesh) -> Vec<Section> {
    let mut counts = std::collections::BTreeMap::new();
    for section in mesh.sections() {
        *counts.entry(section.material).or_default() += section.triangles.len() as u32;
    }
    counts.into_iter().map(|(material, count)| Section::new(0..count, material)).collect()
}

/// Solids are grey, their turned faces violet and their lids blue. Sheets are green.
fn draw_roles(picture: &mut Picture, mesh: &Mesh, roles: &[Role], lids: &[[u32; 3]]) {
    let with_role = |role: Role| {
        mesh.triangles().iter().zip(roles).filter(|it| *it.1 == role).map(|it| *it.0).collect()
    };
    for (triangles, color) in [
        (with_role(Role::Solid), CLAY),
        (with_role(Role::Turned), VIOLET),
        (with_role(Role::Sheet), GREEN),
        (lids.to_vec(), BLUE),
    ] {
        if let Ok(part) = MeshBuilder::new(mesh.positions().to_vec(), triangles).build() {
            picture.mesh(&part, color);
        }
    }
}

/// Open edges are red, and non-manifold ones yellow.
fn draw_faulty_edges(picture: &mut Picture, mesh: &Mesh) {
    let weld = mesh.weld_ids();
    let welded = mesh.triangles().iter().map(|triangle| triangle.map(|at| weld[at as usize]));
    let whole = welded.filter(|&[a, b, c]| a != b && b != c && c != a);
    let edges = whole.flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]);
    let mut edges: Vec<_> = edges.map(|(from, to)| [from.min(to), from.max(to)]).collect();
    edges.sort_unstable();
    for uses in edges.chunk_by(|a, b| a == b).filter(|uses| uses.len() != 2) {
        let ends = uses[0].map(|end| mesh.positions()[end as usize]);
        picture.line(ends, if uses.len() == 1 { RED } else { YELLOW }, 1.5);
    }
}
