//! Joins the places where faces leave what a plane keeps to those where they come back.

use super::{Faces, Point};
use crate::geometry::rank;
use glam::DVec3;

/// A point at which a face's border leaves what is kept, or comes back.
#[derive(Clone, Copy)]
pub(super) struct Passage {
    pub(super) face: u32,
    pub(super) point: u32,
    pub(super) is_exit: bool,
}

#[derive(Default)]
pub(super) struct Passages {
    pub(super) all: Vec<Passage>,
    unpaired: Vec<Passage>,
}

impl Passages {
    /// Pairs each face's exits and entries like brackets along the line that they lie on. A cap
    /// serves all layers, and each keeps to its own. So do shells that overlap within one.
    pub(super) fn pair<'a>(
        &mut self,
        point_at: impl Fn(u32) -> &'a Point,
        faces: &Faces,
        mut join: impl FnMut(u32, [u32; 2]),
    ) {
        let point_of = |passage: &Passage| point_at(passage.point);
        let line_of = |passage: &Passage| (passage.face, faces.origin_of(point_of(passage)).layer);
        self.all.sort_by_cached_key(line_of);
        for line in self.all.chunk_by_mut(|a, b| line_of(a) == line_of(b)) {
            let start = point_of(&line[0]).position;
            let offsets = line.iter().map(|passage| (point_of(passage).position - start).abs());
            let axis = offsets.fold(DVec3::ZERO, DVec3::max).max_position();
            let along = |passage: &Passage| point_of(passage).position[axis];
            line.sort_by_cached_key(|it| (rank(along(it)), it.point));
            for at in 0..line.len() {
                let open = self.unpaired.last().map(|passage| passage.is_exit);
                // At one point, what is open ends before anything more begins.
                if open == Some(line[at].is_exit)
                    && line.get(at + 1).is_some_and(|next| next.point == line[at].point)
                {
                    line.swap(at, at + 1);
                }
                let passage = line[at];
                if open != Some(!passage.is_exit) {
                    self.unpaired.push(passage);
                    continue;
                }
                let shell = faces.origin_of(point_of(&passage)).shell;
                let is_kin = |other: &Passage| faces.origin_of(point_of(other)).shell == shell;
                let kin = self.unpaired.iter().rposition(is_kin);
                let other = self.unpaired.remove(kin.unwrap_or(self.unpaired.len() - 1));
                let (exit, entry) =
                    if passage.is_exit { (passage, other) } else { (other, passage) };
                join(passage.face, [exit.point, entry.point]);
            }
            self.unpaired.clear();
        }
        self.all.clear();
    }
}
