//! Divides each half of a cut into the pieces that would fall apart.

mod contact;
mod enclosure;
mod regroup;
mod shells;

use super::{Islands, SliceOptions};
use crate::Result;
use crate::geometry::{DisjointSets, Plane, Side};
use crate::limits::check_limit;
use crate::mesh::{Mesh, Section};
use contact::Contacts;
use enclosure::Enclosure;
pub(super) use shells::Labels;
use shells::Shells;

/// The pieces on each side. `has_simple_rim` says that the halves meet in one closed loop.
pub(super) fn divide(
    source: &Mesh,
    halves: [Option<Mesh>; 2],
    has_simple_rim: bool,
    plane: &Plane,
    options: &SliceOptions,
) -> Result<[Vec<Mesh>; 2]> {
    // Every shell of a half of one shell reaches the rim, so one loop means one shell.
    let is_known_whole = has_simple_rim && source.cache.one_shell.get().is_some();
    let mut pieces = [Vec::new(), Vec::new()];
    for (side, half) in Side::BOTH.into_iter().zip(halves) {
        let Some(half) = half else { continue };
        if is_known_whole {
            half.cache.one_shell.get_or_init(|| ());
        }
        pieces[side as usize] = match is_known_whole || options.islands == Islands::None {
            true => vec![half],
            false => divide_half(half, side, plane, source.bounds.diagonal(), options)?,
        };
    }
    // The converse spares the next cut of the same mesh, as when a game has many of one prop.
    if has_simple_rim
        && pieces
            .iter()
            .all(|side| matches!(&side[..], [only] if only.cache.one_shell.get().is_some()))
    {
        source.cache.one_shell.get_or_init(|| ());
    }
    Ok(pieces)
}

fn divide_half(
    half: Mesh,
    side: Side,
    plane: &Plane,
    size: f32,
    options: &SliceOptions,
) -> Result<Vec<Mesh>> {
    let labels = Labels::of(&half)?;
    if labels.count == 1 {
        half.cache.one_shell.get_or_init(|| ());
        return Ok(vec![half]);
    }
    let shells = Shells::new(&half, labels);
    let mut islands = DisjointSets::new(shells.len());
    let is_touching = options.islands == Islands::Touching;
    let gap = if is_touching { options.touch_tolerance * size } else { 0.0 };
    let neighbours = shells.neighbours(gap)?;
    if is_touching {
        let mut contacts = Contacts::new(&shells, gap);
        for &[a, b] in &neighbours {
            if islands.root(a) != islands.root(b) && contacts.touch(a, b) {
                islands.join(a, b);
            }
        }
    }
    if (1..shells.len() as u32).any(|shell| islands.root(shell) != 0) {
        Enclosure::new(&shells, plane, side).join_enclosed(&neighbours, is_touching, &mut islands);
    }

    let (island_of_shell, count) = islands.into_labels();
    if count == 1 {
        return Ok(vec![half]);
    }
    if options.min_volume == 0.0 {
        check_limit(count as u64, "pieces", options.limits.max_pieces, "max_pieces")?;
    }
    // Every piece lists every section.
    let overhead =
        count as u64 * (size_of::<Mesh>() + half.sections.len() * 3 * size_of::<Section>()) as u64;
    check_limit(overhead, "bytes of pieces", options.limits.max_bytes, "max_bytes")?;
    regroup::regroup(&shells, &island_of_shell, count)
}
