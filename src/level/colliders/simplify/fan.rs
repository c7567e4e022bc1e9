//! Puts the triangles around a vertex in order.

/// A triangle, by its other two corners.
pub(super) struct Wedge {
    pub(super) from: u32,
    pub(super) to: u32,
    pub(super) material: u32,
}

/// The neighbours of a vertex that can be removed: one ring, or the rims of sheets that all run
/// between the same two neighbours, as along a border or a seam.
pub(super) struct Fan {
    /// Each has three or more vertices, and starts at the one that the vertex would move to.
    pub(super) rims: Vec<Vec<u32>>,
    pub(super) is_ring: bool,
}

impl Fan {
    pub(super) fn of(wedges: &[Wedge]) -> Option<Self> {
        // A sheet goes on across an edge that has just two triangles, alike in facing and material.
        let leaving = |neighbour: u32| {
            let mut before = wedges.iter().filter(|wedge| wedge.to == neighbour);
            let mut after = wedges.iter().filter(|wedge| wedge.from == neighbour);
            let (last, next) = (before.next()?, after.next()?);
            let is_plain = before.next().is_none() && after.next().is_none();
            (is_plain && last.material == next.material).then_some(next)
        };
        let rim_from = |first: &Wedge| {
            let sheet = std::iter::successors(Some(first), |wedge| {
                leaving(wedge.to).filter(|next| next.from != first.from)
            });
            [first.from].into_iter().chain(sheet.map(|wedge| wedge.to)).collect::<Vec<_>>()
        };
        let mut rims: Vec<_> =
            wedges.iter().filter(|wedge| leaving(wedge.from).is_none()).map(rim_from).collect();
        let is_ring = rims.is_empty();
        if is_ring {
            rims.push(rim_from(wedges.first()?));
        }
        if rims.iter().map(|rim| rim.len() - 1).sum::<usize>() != wedges.len() {
            return None;
        }
        let (start, end) = (rims[0][0], *rims[0].last()?);
        for rim in &mut rims {
            if is_ring {
                rim.pop();
            } else if rim[0] != start {
                rim.reverse();
            }
        }
        let spans = |rim: &Vec<u32>| start != end && rim[0] == start && rim.last() == Some(&end);
        rims.iter()
            .all(|rim| rim.len() >= 3 && (is_ring || spans(rim)))
            .then_some(Self { rims, is_ring })
    }

    /// The two neighbours along the border or the seam.
    pub(super) fn ends(&self) -> Option<[u32; 2]> {
        let rim = &self.rims[0];
        (!self.is_ring).then(|| [rim[0], rim[rim.len() - 1]])
    }

    /// How many neighbours the vertex may move to.
    pub(super) fn choices(&self) -> usize {
        if self.is_ring { self.rims[0].len() } else { 2 }
    }

    pub(super) fn next_choice(&mut self) {
        for rim in &mut self.rims {
            if self.is_ring { rim.rotate_left(1) } else { rim.reverse() }
        }
    }
}
