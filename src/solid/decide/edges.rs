//! Pairs triangles along their edges. A patch is all that is connected by such pairs.

use super::faces::{Faces, HalfEdge};
use super::wedges;
use crate::Result;
use crate::mesh::file_by_vertex;
use crate::spatial::DisjointSets;

pub(super) struct Pairing {
    /// Of triangles.
    pub(super) patches: DisjointSets,
    /// The sides that found no partner.
    pub(super) borders: Vec<HalfEdge>,
    /// Those of them that have their edge to themselves come first. This is their count.
    pub(super) open_count: usize,
    /// The triangles at edges where some may lie on others. It has repeats.
    pub(super) crowded: Vec<u32>,
    /// Whether each edge is used equally often in both directions.
    pub(super) is_closed: bool,
}

/// A side under the lower end of its edge. These sort by edge, and then by direction.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Use(u64);

impl Use {
    #[inline]
    fn new([from, to]: [u32; 2], side: u32) -> (u32, Self) {
        let edge = u64::from(from.max(to)) << 1 | u64::from(from < to);
        (from.min(to), Self(edge << 32 | u64::from(side)))
    }

    #[inline]
    fn higher_end(self) -> u64 {
        self.0 >> 33
    }

    #[inline]
    fn rises(self) -> bool {
        self.0 >> 32 & 1 == 1
    }

    #[inline]
    fn side(self) -> HalfEdge {
        HalfEdge(self.0 as u32)
    }
}

pub(super) fn pair_edges(faces: &Faces<'_>) -> Result<Pairing> {
    let sides = faces.candidates().map(|triangle| {
        let ([a, b, c], first) = (faces.corners[triangle as usize], 3 * triangle);
        [Use::new([a, b], first), Use::new([b, c], first + 1), Use::new([c, a], first + 2)]
    });
    let (mut uses, ends) = file_by_vertex(faces.weld.len(), sides)?;
    let (mut pairs, mut others, mut start) = (Vec::with_capacity(uses.len() / 2), Vec::new(), 0);
    let mut is_closed = true;
    for end in ends {
        let around = &mut uses[start..end as usize];
        around.sort_unstable();
        for edge in around.chunk_by(|a, b| a.higher_end() == b.higher_end()) {
            match *edge {
                [one, other] if one.rises() != other.rises() => {
                    pairs.push([one.side(), other.side()]);
                }
                _ => {
                    is_closed &= 2 * edge.partition_point(|it| !it.rises()) == edge.len();
                    others.push(start..start + edge.len());
                }
            }
            start += edge.len();
        }
    }

    let patches = DisjointSets::new(faces.corners.len());
    let alone = others.iter().filter(|range| range.len() == 1);
    let borders: Vec<_> = alone.map(|range| uses[range.start].side()).collect();
    let open_count = borders.len();
    let mut pairing = Pairing { patches, borders, open_count, crowded: Vec::new(), is_closed };
    for [one, other] in pairs {
        // The two sides of a leaf meet in a fold, as do two tiles that stand side by side. In a
        // closed mesh a fold may be a knife's edge, so only exact twins are kept apart.
        let is_fold = match is_closed {
            true => one.among(&faces.corners)[2] == other.among(&faces.corners)[2],
            false => may_fold(faces, one, other) && faces.is_fold(one, other),
        };
        if is_fold {
            pairing.borders.extend([one, other]);
            pairing.crowded.extend([one.triangle(), other.triangle()]);
        } else {
            pairing.patches.join(one.triangle(), other.triangle());
        }
    }
    for range in others.into_iter().filter(|range| range.len() > 1) {
        pairing.pair_fan(faces, &uses[range]);
    }
    Ok(pairing)
}

/// A quick test that nearly every pair fails.
#[inline]
fn may_fold(faces: &Faces<'_>, one: HalfEdge, other: HalfEdge) -> bool {
    let position = |vertex: u32| faces.mesh.positions[vertex as usize];
    let [from, to, apex] = one.among(&faces.corners).map(position);
    let (along, a, b) = (to - from, apex - from, position(other.among(&faces.corners)[2]) - from);
    a.dot(b) * along.dot(along) >= a.dot(along) * b.dot(along)
}

impl Pairing {
    fn pair_fan(&mut self, faces: &Faces<'_>, fan: &[Use]) {
        let sides: Vec<_> = fan.iter().map(|it| it.side()).collect();
        self.crowded.extend(sides.iter().map(|side| side.triangle()));
        let (falling, mut is_free) = (fan.partition_point(|it| !it.rises()), vec![true; fan.len()]);
        let pairs = wedges::pair(faces, &sides, falling, |side| self.patches.root(side.triangle()));
        for [one, other] in pairs {
            (is_free[one], is_free[other]) = (false, false);
            self.patches.join(sides[one].triangle(), sides[other].triangle());
        }
        self.borders.extend(sides.into_iter().zip(is_free).filter(|it| it.1).map(|it| it.0));
    }
}
