//! What is solid and what is a sheet in messy art, through the C ABI and with default settings.

#![allow(clippy::undocumented_unsafe_blocks, reason = "every block is one call of an export")]

mod art;
mod asking;
mod built;
mod caps;
mod cases;
mod masses;
mod oracles;
mod poses;
mod read_back;
mod shapes;
mod winding;

use kerf::ffi::*;
use kerf_testkit::character::rectangle;
use kerf_testkit::cross_section::Plane;
use kerf_testkit::host::Host;
use kerf_testkit::mass::{mass_fault, mesh_mass};
use kerf_testkit::messy::Messy;
use kerf_testkit::model::Model;
use kerf_testkit::slice::{Cut, cap_area};

/// How far a volume or an area may be off, as a share of the whole. The shapes' own faults, such
/// as a side that is 1e-5 out of place, and the roundings of a placed shape stay well within it.
const TOLERANCE: f64 = 1e-4;

/// What is wrong, if anything is.
type Verdict = Result<(), String>;

fn require(holds: bool, fault: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(fault()) }
}

fn near(what: &str, actual: f64, expected: f64, whole: f64) -> Verdict {
    let is_near = (actual - expected).abs() <= TOLERANCE * whole;
    require(is_near, || format!("{what} is {actual}, not {expected}"))
}

/// Judges every case before it fails, so that the message shows how far a fault reaches.
#[track_caller]
fn assert_all(verdicts: impl IntoIterator<Item = (String, Verdict)>) {
    let verdicts: Vec<_> = verdicts.into_iter().collect();
    let fault =
        |(name, verdict): &(String, Verdict)| Some(format!("{name}: {}", verdict.as_ref().err()?));
    let faults: Vec<_> = verdicts.iter().filter_map(fault).collect();
    assert!(
        faults.is_empty(),
        "{} of {} fail:\n{}",
        faults.len(),
        verdicts.len(),
        faults.join("\n")
    );
}

/// Each shape as it was made, and then in `count` random places, with the seed of each.
fn placements(shapes: Vec<Messy>, count: u64) -> impl Iterator<Item = (Messy, u64)> {
    shapes.into_iter().zip(0..).flat_map(move |(shape, index)| {
        let seeds = [0].into_iter().chain((1..=count).map(move |turn| 1000 * index + turn));
        seeds.map(move |seed| (shape.placed(seed), seed))
    })
}

fn twenty_cells(seed: u64) -> KerfFractureDesc {
    KerfFractureDesc { cell_count: 20, seed, ..Default::default() }
}

/// A blade that sweeps all of the plane near the model, with the same front.
fn blade_along(host: &Host, plane: Plane, model: &Model) -> KerfSliceDesc {
    let along = plane.normal.any_orthonormal_vector() * 2.0 * model.diagonal();
    let [middle, along, across] =
        [plane.point, along, plane.normal.cross(along)].map(|it| it.as_vec3());
    KerfSliceDesc { blade: rectangle(host, middle, along, across), ..Default::default() }
}

/// Lids are not drawn, so a piece's triangles do not tell its volume.
fn volumes(cut: &Cut) -> Vec<f64> {
    cut.map_meshes(|piece| mesh_mass(piece).volume)
}

/// Whether each piece could be a rigid body, and they add up to `whole`.
fn sound_masses(cut: &Cut, whole: f64) -> Verdict {
    let faults: Vec<_> = cut.map_meshes(mass_fault).into_iter().flatten().collect();
    require(faults.is_empty(), || {
        format!(
            "{} of {} pieces are unsound; of one, {}",
            faults.len(),
            cut.info.piece_count,
            faults[0]
        )
    })?;
    near("the pieces' volume", volumes(cut).iter().sum(), whole, whole)
}

/// Whether a cut along the plane has given the caps and the volumes of what the artist meant.
fn cut_as_meant(shape: &Messy, plane: Plane, cut: &Cut) -> Verdict {
    let (pieces, whole) = (cut.models(), shape.volume());
    let [solids, sheets] = [&shape.solids, &shape.sheets].map(|part| plane.front_of(part));
    let caps = pieces.iter().map(cap_area).sum();
    near("the area of both sides' caps", caps, 2.0 * solids.cap_area, shape.solids.area())?;
    sound_masses(cut, whole)?;
    let sides: Vec<_> = (0..cut.info.piece_count).map(|piece| cut.side(piece)).collect();
    // A blade names no side for a shell that it has not met.
    let is_in_front = |piece: usize| match sides[piece] {
        KERF_SIDE_BOTH => plane.front_of(&pieces[piece]).area > pieces[piece].area() / 2.0,
        side => side == KERF_SIDE_FRONT,
    };
    let in_front = volumes(cut).into_iter().enumerate().filter(|(piece, _)| is_in_front(*piece));
    let expected = solids.volume + sheets.area * shape.thickness();
    near("the volume in front", in_front.map(|(_, volume)| volume).sum(), expected, whole)
}

/// Whether a fracture has given sound pieces, with inner faces and contacts where there is a solid.
fn broken_soundly(cut: &Cut, model: &Model, volume: f64, has_solid: bool) -> Verdict {
    sound_masses(cut, volume)?;
    let (contacts, areas) = (cut.contacts(), cut.models().iter().map(cap_area).collect::<Vec<_>>());
    require(contacts.is_empty() != has_solid, || format!("it has {} contacts", contacts.len()))?;
    let has_faces = areas.iter().any(|&area| area > 0.0);
    require(has_faces == has_solid, || format!("the inner faces' areas are {areas:?}"))?;
    // A smaller face may be no more than a rounding along an edge.
    let least = model.diagonal() * model.rounding() * kerf_testkit::cross_section::ROUNDINGS;
    areas.iter().zip(0..).try_for_each(|(&area, piece)| {
        let touches = contacts.iter().any(|contact| contact.pieces.contains(&piece));
        require(touches || area <= least, || {
            format!("piece {piece} has inner faces of {area} and no contact")
        })
    })
}
