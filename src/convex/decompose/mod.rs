//! Covers a concave mesh with a few convex hulls.
//!
//! The part whose hull holds the most air is cut by the plane that removes the most, until there
//! are more parts than are wanted. Then the parts whose joint hull adds the least are merged,
//! which undoes the cuts that reached too far. Cuts are exact, so nothing is left uncovered.

mod merge;
mod part;
mod search;
mod sketch;
mod support;

use super::cook::Cooker;
use super::{Hull, HullOptions};
use crate::Result;
use crate::error::ensure;
use crate::limits::check_limit;
use crate::mesh::Mesh;
use part::{Carver, Part};

/// The work grows with the square of the count.
const MAX_HULLS: u32 = 1024;
/// The share of the progress that cutting takes.
const CUTTING: f32 = 0.8;

/// How to decompose.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DecomposeOptions {
    /// From 1 to 1,024. Default 16.
    pub max_hulls: u32,
    /// No more hulls are used than it takes to come within this [error](Decomposition::error).
    /// Default 0.02.
    pub max_error: f32,
    /// The caps on each hull. A flat part always gets a thin one.
    pub hull_options: HullOptions,
}

impl Default for DecomposeOptions {
    fn default() -> Self {
        Self { max_hulls: 16, max_error: 0.02, hull_options: HullOptions::default() }
    }
}

impl DecomposeOptions {
    pub(crate) fn check(&self) -> Result<()> {
        let Self { max_hulls, max_error, .. } = *self;
        ensure!(max_hulls > 0, "max_hulls is 0; a decomposition needs at least one");
        check_limit(max_hulls.into(), "hulls", MAX_HULLS, "for max_hulls")?;
        ensure!(
            (0.0..=1.0).contains(&max_error),
            "the hulls' error may be {max_error}; it is a share of their volume, from 0 to 1"
        );
        self.hull_options.check()
    }
}

/// Hulls that together enclose a mesh.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decomposition {
    /// The largest first.
    pub hulls: Vec<Hull>,
    /// The share of the sum of their volumes that the mesh does not fill. It is above the error
    /// that was asked for if the count or the caps did not allow that.
    pub error: f32,
}

/// The volume of some hulls, and of what fills them.
#[derive(Clone, Copy)]
struct Tally {
    hulls: f64,
    filled: f64,
}

impl Tally {
    fn error(self) -> f32 {
        if self.hulls > self.filled { (1.0 - self.filled / self.hulls) as f32 } else { 0.0 }
    }
}

/// Decomposes a mesh, open or closed. `progress` is told how much is done, from 0 to 1, and
/// cancels the work by returning false.
pub fn decompose(
    mesh: &Mesh,
    options: &DecomposeOptions,
    progress: &mut dyn FnMut(f32) -> bool,
) -> Result<Decomposition> {
    options.check()?;
    ensure!(!mesh.triangles.is_empty(), "the mesh has no triangles to decompose");
    let mut report = |done: f32| {
        ensure!(progress(done), Cancelled, "the decomposition was cancelled");
        Ok(())
    };
    report(0.0)?;
    let (mut carver, whole) = Carver::new(mesh, options.hull_options)?;
    let filled = whole.filled;
    let parts = cut_up(&mut carver, whole, options, &mut |done| report(CUTTING * done))?;
    let wraps = parts.into_iter().map(|part| part.wrap).collect();
    let mut report_merging = |done: f32| report((CUTTING + (1.0 - CUTTING) * done).min(1.0));
    let mut wraps = merge::merge(&carver, wraps, filled, options, &mut report_merging)?;
    wraps.sort_by(|a, b| b.volume.total_cmp(&a.volume));
    let volume = wraps.iter().map(|wrap| wrap.volume).sum();
    let cooker = Cooker::new(&options.hull_options, None);
    let hulls = wraps.into_iter().filter_map(|wrap| wrap.hull);
    let hulls = hulls.map(|hull| cooker.cook_alone(hull)).collect::<Result<_>>()?;
    report(1.0)?;
    Ok(Decomposition { hulls, error: Tally { hulls: volume, filled }.error() })
}

fn cut_up(
    carver: &mut Carver<'_>,
    whole: Part,
    options: &DecomposeOptions,
    report: &mut dyn FnMut(f32) -> Result<()>,
) -> Result<Vec<Part>> {
    let (filled, wanted) = (whole.filled, options.max_hulls as usize);
    let tally =
        |parts: &[Part]| Tally { hulls: parts.iter().map(|it| it.wrap.volume).sum(), filled };
    let mut parts = vec![whole];
    // Rough hulls understate the error, so true ones have the last word.
    let is_within = |error: f32, parts: &mut [Part], carver: &Carver<'_>| {
        if tally(parts).error() <= error {
            parts.iter_mut().try_for_each(|part| carver.finish(&mut part.wrap))?;
        }
        Result::Ok(tally(parts).error() <= error)
    };
    if wanted == 1 || is_within(options.max_error, &mut parts, carver)? {
        return Ok(parts);
    }
    let islands = carver.islands(parts[0].frame.clone())?;
    if islands.len() > 1 {
        parts = islands;
        parts.iter_mut().try_for_each(|part| carver.apply_caps(&mut part.wrap))?;
    }
    let most = wanted + (wanted / 4).min(32) + 2;
    while parts.len() < most && !is_within(0.75 * options.max_error, &mut parts, carver)? {
        report(parts.len() as f32 / most as f32)?;
        let least = 1e-5 * tally(&parts).hulls;
        let open = (0..parts.len()).filter(|&at| !parts[at].is_final && parts[at].air() > least);
        let Some(worst) = open.max_by_key(|&at| parts[at].air().to_bits()) else { break };
        match search::best_cut(carver, &parts[worst])? {
            Some(smaller) => {
                parts.swap_remove(worst);
                parts.extend(smaller);
            }
            None => parts[worst].is_final = true,
        }
    }
    Ok(parts)
}
