//! Covers a concave mesh with a few convex hulls.
//!
//! The mesh falls into its shells, and those that are not convex are cut by planes until there
//! are more parts than are wanted. Then the parts whose joint hull adds the least are merged,
//! which undoes the cuts that reached too far. Cuts are exact, so nothing is left uncovered.
//!
//! A hull is judged by the volume of its air, and by how deep it reaches into it. A mesh whose
//! notches lie in few planes is cut along those. Otherwise the worst part is cut by the plane that
//! removes the most air, again and again.

mod concavity;
mod merge;
mod notches;
mod options;
mod part;
mod proxy;
mod search;
mod support;

pub use options::DecomposeOptions;

use super::Hull;
use super::cook::Cooker;
use crate::Result;
use crate::error::ensure;
use crate::geometry::rank;
use crate::mesh::Mesh;
use crate::zone::Zone;
use part::{LazyHull, Part, Splitter, Volumes};

/// The progress once the notches have been tried, and once all the cutting is done.
const NOTCHES: f32 = 0.2;
const CUTTING: f32 = 0.8;

/// Notches are cut along if that takes at most this many planes, and parts, for each hull.
const NOTCH_PLANES_PER_HULL: usize = 4;
/// How many of a part's planes are tried before it is left as it is.
const NOTCH_TRIES: usize = 4;
/// A hull with less than this share of air is as good as exact.
const NO_AIR: f64 = 1e-5;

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

/// Decomposes a mesh, open or closed. `progress` is told how much is done, from 0 to 1, and
/// cancels the work by returning false.
pub fn decompose(
    mesh: &Mesh,
    options: &DecomposeOptions,
    progress: &mut dyn FnMut(f32) -> bool,
) -> Result<Decomposition> {
    let _zone = Zone::Decompose.enter();
    options.check()?;
    ensure!(!mesh.triangles.is_empty(), "the mesh has no triangles to decompose");
    let mut report = |done: f32| {
        ensure!(progress(done), Cancelled, "the decomposition was cancelled");
        Ok(())
    };
    report(0.0)?;
    let (mut splitter, mut whole) = Splitter::new(mesh, options)?;
    let filled = whole.wrap.filled;
    splitter.measure(&mut whole.wrap)?;
    let mut wraps = if options.max_hulls == 1
        || is_within(options.max_error, std::slice::from_mut(&mut whole), filled, &splitter)?
    {
        splitter.finish(&mut whole.wrap)?;
        vec![whole.wrap]
    } else {
        cover(&mut splitter, whole, options, &mut report)?
    };
    wraps.sort_by_cached_key(|it| !rank(it.volume));
    let error = Volumes::of(wraps.iter(), filled).error();
    let cooker = Cooker::new(&options.hull_options, None);
    let hulls = wraps.into_iter().filter_map(|wrap| wrap.hull);
    let hulls = hulls.map(|hull| cooker.cook_alone(hull)).collect::<Result<_>>()?;
    report(1.0)?;
    Ok(Decomposition { hulls, error })
}

/// The finished hulls of the better way to cut.
fn cover(
    splitter: &mut Splitter<'_>,
    whole: Part,
    options: &DecomposeOptions,
    report: &mut dyn FnMut(f32) -> Result<()>,
) -> Result<Vec<LazyHull>> {
    let (filled, mut start) = (whole.wrap.filled, 0.0);
    let wraps_of = |parts: Vec<Part>| parts.into_iter().map(|part| part.wrap).collect();
    let mut along_notches = None;
    if let Some(parts) = cut_along_notches(splitter, &whole, options, &mut || report(0.0))? {
        start = NOTCHES;
        let mut report = |done: f32| report(NOTCHES * done);
        let wraps = merge::merge(splitter, wraps_of(parts), filled, options, &mut report)?;
        let error = Volumes::of(wraps.iter(), filled).error();
        if error <= options.max_error.max(NO_AIR as f32)
            && wraps.iter().all(|it| it.concavity.is_none())
        {
            return Ok(wraps);
        }
        along_notches = Some(wraps);
    }
    let parts = cut_greedily(splitter, whole, options, &mut |done| {
        report(start + (CUTTING - start) * done)
    })?;
    let mut report = |done: f32| report((CUTTING + (1.0 - CUTTING) * done).min(1.0));
    let greedy = merge::merge(splitter, wraps_of(parts), filled, options, &mut report)?;
    let cost = |wraps: &[LazyHull]| -> f64 {
        wraps.iter().map(|wrap| wrap.volume + splitter.depth_penalty(wrap)).sum()
    };
    Ok(along_notches.filter(|wraps| cost(wraps) <= cost(&greedy)).unwrap_or(greedy))
}

/// Rough hulls understate the error, so true ones have the last word.
fn is_within(error: f32, parts: &mut [Part], filled: f64, splitter: &Splitter<'_>) -> Result<bool> {
    let error_of = |parts: &[Part]| Volumes::of(parts.iter().map(|it| &it.wrap), filled).error();
    if error_of(parts) > error || parts.iter().any(|part| part.wrap.concavity.is_some()) {
        return Ok(false);
    }
    parts.iter_mut().try_for_each(|part| splitter.finish(&mut part.wrap))?;
    Ok(error_of(parts) <= error)
}

/// Convex parts, unless that would take too many.
fn cut_along_notches(
    splitter: &mut Splitter<'_>,
    whole: &Part,
    options: &DecomposeOptions,
    report: &mut dyn FnMut() -> Result<()>,
) -> Result<Option<Vec<Part>>> {
    let most = NOTCH_PLANES_PER_HULL * options.max_hulls as usize;
    if notches::notch_planes(splitter, whole, most).is_none() {
        return Ok(None);
    }
    let (mut open, mut convex) = (splitter.islands(whole.frame.clone())?, Vec::new());
    let most_parts = most + open.len();
    'parts: while let Some(part) = open.pop() {
        report()?;
        let planes = notches::notch_planes(splitter, &part, most).unwrap_or_default();
        for plane in planes.iter().take(NOTCH_TRIES) {
            let smaller = splitter.cut(&part, plane)?;
            if convex.len() + open.len() + smaller.len() > most_parts {
                return Ok(None);
            } else if smaller.len() > 1 {
                open.extend(smaller);
                continue 'parts;
            }
        }
        convex.push(part);
    }
    convex.iter_mut().try_for_each(|part| splitter.measure(&mut part.wrap))?;
    Ok(Some(convex).filter(|parts| !parts.is_empty()))
}

fn cut_greedily(
    splitter: &mut Splitter<'_>,
    whole: Part,
    options: &DecomposeOptions,
    report: &mut dyn FnMut(f32) -> Result<()>,
) -> Result<Vec<Part>> {
    let (filled, wanted) = (whole.wrap.filled, options.max_hulls as usize);
    let mut parts = Vec::new();
    if whole.frame.groups().1 > 1 {
        parts = splitter.islands(whole.frame)?;
        parts.iter_mut().try_for_each(|part| splitter.measure(&mut part.wrap))?;
    } else {
        parts.push(whole);
    }
    // However many small shells there are, the large ones get their cuts.
    let (first, more) = (parts.len(), wanted + (wanted / 8).min(32) + 1);
    let enough = 0.75 * options.max_error;
    while parts.len() < first + more && !is_within(enough, &mut parts, filled, splitter)? {
        report((parts.len() - first) as f32 / more as f32)?;
        let volumes = Volumes::of(parts.iter().map(|part| &part.wrap), filled);
        let is_open = |part: &Part| {
            let is_airy = volumes.error() > enough && part.wrap.air() > NO_AIR * volumes.hulls;
            !part.is_final && (is_airy || part.wrap.concavity.is_some())
        };
        let cost = |wrap: &LazyHull| wrap.air() + splitter.depth_penalty(wrap);
        let open = (0..parts.len()).filter(|&at| is_open(&parts[at]));
        let Some(worst) = open.max_by_key(|&at| cost(&parts[at].wrap).to_bits()) else { break };
        match search::best_cut(splitter, &parts[worst])? {
            Some(smaller) => {
                parts.swap_remove(worst);
                parts.extend(smaller);
            }
            None => parts[worst].is_final = true,
        }
    }
    Ok(parts)
}
