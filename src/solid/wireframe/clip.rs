//! Keeps what lies behind some planes.
//!
//! Where an edge crosses a plane, one of its faces leaves and the other comes back. A new edge
//! joins each such exit to an entry of the same face, and has the cap on its other side. Any way
//! of pairing them leaves every face closed, so rounding cannot open the solid.
//!
//! Each point is tested against all the planes at once, and each edge goes straight to the first
//! plane that crosses it. So an edge that none crosses is looked at once, however many there are.

use super::passages::{Passage, Passages};
use super::{Edge, Faces, NONE, Point, Wireframe};
use crate::Result;
use crate::geometry::Plane;
use crate::geometry::lanes::with_lanes;
use crate::memory::{extend_where, try_grow};
use fearless_simd::{f64x4, prelude::*};

/// The most planes in one pass: a bit for each.
const BATCH: usize = 32;
/// The lists after the planes' own, for the edges that stay and those that do not.
const KEPT: usize = BATCH;
const LOST: usize = BATCH + 1;

/// A plane, and how near a point must be to lie in it.
pub(crate) type Slab = (Plane, f64);

/// Four slabs: X, Y and Z of their normals, their distances and their thicknesses.
type Block = [[f64; 4]; 5];

#[derive(Clone, Copy, Default)]
struct Mark {
    /// A bit for each plane that the point is in front of.
    beyond: u32,
    /// Its number among those that stay.
    number: u32,
}

/// Clips the wireframes of one mesh, and keeps its memory between clips.
pub(crate) struct Clipper {
    pub(crate) faces: Faces,
    blocks: Vec<Block>,
    /// The points that were given, then those that planes have added.
    points: Vec<Point>,
    marks: Vec<Mark>,
    /// For each plane, the edges that it is the first to cross.
    lists: [Vec<Edge>; LOST + 1],
    /// Edges that are in no list yet.
    loose: Vec<Edge>,
    /// For each crossing: its point, the face that leaves and the face that comes back.
    crossings: Vec<[u32; 3]>,
    /// For each face, how often it comes back and where it last did. Zero between planes.
    pub(super) entries: Vec<(u32, u32)>,
    pub(super) passages: Passages,
    spare: Wireframe,
}

impl Clipper {
    pub(crate) fn new(faces: Faces) -> Self {
        Self {
            faces,
            blocks: Vec::new(),
            points: Vec::new(),
            marks: Vec::new(),
            lists: std::array::from_fn(|_| Vec::new()),
            loose: Vec::new(),
            crossings: Vec::new(),
            entries: Vec::new(),
            passages: Passages::default(),
            spare: Wireframe::default(),
        }
    }

    /// Writes to `to` what lies behind all the slabs, at least one. Their caps are numbered from
    /// `first_cap`, which is above any that `from` has.
    pub(crate) fn clip(
        &mut self,
        from: &Wireframe,
        slabs: &[Slab],
        first_cap: u32,
        to: &mut Wireframe,
    ) -> Result<()> {
        let first_face = self.faces.first_cap() + first_cap;
        let missing = (first_face as usize + slabs.len()).saturating_sub(self.entries.len());
        try_grow(&mut self.entries, missing)?;
        self.entries.resize(self.entries.len() + missing, (0, 0));
        let (mut done, mut one_by_one, mut spare) = (0, 0, std::mem::take(&mut self.spare));
        while done < slabs.len() {
            let count = if done < one_by_one { 1 } else { BATCH.min(slabs.len() - done) };
            let source = if done == 0 { from } else { &*to };
            if self.pass(source, &slabs[done..][..count], first_face + done as u32, &mut spare)? {
                std::mem::swap(to, &mut spare);
                done += count;
            } else {
                one_by_one = done + count;
            }
        }
        self.spare = spare;
        Ok(())
    }

    /// Gives up, with false, if a point lies in one of several planes.
    fn pass(
        &mut self,
        from: &Wireframe,
        slabs: &[Slab],
        first_face: u32,
        to: &mut Wireframe,
    ) -> Result<bool> {
        self.blocks.clear();
        self.blocks.extend(slabs.chunks(4).map(block_of));
        self.points.clear();
        self.marks.clear();
        try_grow(&mut self.points, from.points.len())?;
        self.points.extend_from_slice(&from.points);
        let is_touching = self.test_new_points(0)?;
        if is_touching && slabs.len() > 1 {
            return Ok(false);
        }
        to.points.clear();
        to.edges.clear();
        self.keep_points(0, to)?;
        self.deal(&from.edges, to)?;
        self.lists[..slabs.len()].iter_mut().for_each(Vec::clear);
        self.lists[KEPT].clear();
        for (number, slab) in slabs.iter().enumerate() {
            self.list_loose_edges()?;
            if !self.lists[number].is_empty() {
                self.cut_edges(number, slab)?;
                self.join_crossings(first_face + number as u32);
                if self.test_new_points(number + 1)? {
                    return Ok(false);
                }
            }
        }
        self.list_loose_edges()?;
        self.keep_points(from.points.len(), to)?;
        try_grow(&mut to.edges, self.lists[KEPT].len())?;
        let number = |point: u32| self.marks[point as usize].number;
        let renumbered =
            |&Edge { ends: [a, b], faces }: &Edge| Edge { ends: [number(a), number(b)], faces };
        to.edges.extend(self.lists[KEPT].iter().map(renumbered));
        if is_touching {
            self.settle(to, &slabs[0], first_face);
        }
        Ok(true)
    }

    /// Tests the points that have no mark yet against the planes from `first` on, and says
    /// whether any lies in one.
    fn test_new_points(&mut self, first: usize) -> Result<bool> {
        let (known, marks) = (self.marks.len(), &mut self.marks);
        try_grow(marks, self.points.len() - known)?;
        marks.resize(self.points.len(), Mark::default());
        let (points, marks) = (&self.points[known..], &mut marks[known..]);
        Ok(with_lanes!(simd => test_points(simd, points, &self.blocks, first, marks)))
    }

    /// Copies out the points from `first` on that stay, and numbers them.
    fn keep_points(&mut self, first: usize, to: &mut Wireframe) -> Result<()> {
        try_grow(&mut to.points, self.points.len() - first)?;
        let mut count = to.points.len() as u32;
        let marked = self.points[first..].iter().zip(&mut self.marks[first..]);
        let numbered = marked.map(|(point, mark)| {
            mark.number = count;
            count += u32::from(mark.beyond == 0);
            (*point, mark.beyond == 0)
        });
        extend_where(&mut to.points, numbered);
        Ok(())
    }

    /// Copies out the edges that are behind all the planes, and leaves loose those that one
    /// crosses before another has taken them.
    fn deal(&mut self, edges: &[Edge], to: &mut Wireframe) -> Result<()> {
        self.loose.clear();
        try_grow(&mut to.edges, edges.len())?;
        try_grow(&mut self.loose, edges.len())?;
        let (marks, mut loose) = (&self.marks[..], self.loose.as_mut_ptr());
        // SAFETY: both lists have room for every edge, and pass only places that were written.
        unsafe {
            let mut kept = to.edges.as_mut_ptr().add(to.edges.len());
            for edge in edges {
                let (a, b) = (marks[edge.ends[0] as usize], marks[edge.ends[1] as usize]);
                let either = a.beyond | b.beyond;
                kept.write(Edge { ends: [a.number, b.number], faces: edge.faces });
                kept = kept.add(usize::from(either == 0));
                loose.write(*edge);
                loose = loose.add(usize::from((a.beyond ^ b.beyond) & either.wrapping_neg() != 0));
            }
            to.edges.set_len(kept.offset_from_unsigned(to.edges.as_ptr()));
            self.loose.set_len(loose.offset_from_unsigned(self.loose.as_ptr()));
        }
        Ok(())
    }

    fn list_loose_edges(&mut self) -> Result<()> {
        self.lists[LOST].clear();
        for edge in &self.loose {
            let (a, b) = (
                self.marks[edge.ends[0] as usize].beyond,
                self.marks[edge.ends[1] as usize].beyond,
            );
            let first = (a | b).trailing_zeros() as usize;
            let is_lost = a & b & (a | b).wrapping_neg() != 0;
            let list = &mut self.lists[std::hint::select_unpredictable(is_lost, LOST, first)];
            try_grow(list, 1)?;
            list.push(*edge);
        }
        self.loose.clear();
        Ok(())
    }

    fn cut_edges(&mut self, number: usize, (plane, thickness): &Slab) -> Result<()> {
        let edges = &self.lists[number];
        self.crossings.clear();
        try_grow(&mut self.crossings, edges.len())?;
        try_grow(&mut self.points, edges.len())?;
        try_grow(&mut self.loose, 2 * edges.len())?;
        for Edge { ends, faces } in edges {
            let turn = (self.marks[ends[0] as usize].beyond >> number & 1) as usize;
            let (mut point, faces) = (ends[turn], [faces[turn], faces[1 - turn]]);
            let (inner, outer) =
                (&self.points[point as usize], &self.points[ends[1 - turn] as usize]);
            let depth = -plane.signed_distance(inner.position);
            if depth > *thickness {
                let new =
                    between(inner, outer, depth / (depth + plane.signed_distance(outer.position)));
                self.loose.push(Edge { ends: [point, self.points.len() as u32], faces });
                point = self.points.len() as u32;
                self.points.push(new);
            }
            self.crossings.push([point, faces[0], faces[1]]);
            let entry = &mut self.entries[faces[1] as usize];
            *entry = (entry.0 + 1, point);
        }
        Ok(())
    }

    fn join_crossings(&mut self, cap: u32) {
        let Self { faces, entries, crossings, passages, loose, .. } = self;
        let mut join = |face: u32, ends: [u32; 2]| {
            if let Some(edge) = faces.rim_edge(face, ends, cap) {
                loose.push(edge);
            }
        };
        let mut is_tangled = false;
        for &[point, face, _] in crossings.iter().filter(|crossing| crossing[1] != faces.void) {
            match entries[face as usize] {
                (1, entry) => join(face, [point, entry]),
                _ => is_tangled = true,
            }
        }
        if is_tangled {
            for &[point, leaving, entering] in &*crossings {
                for (face, is_exit) in [(leaving, true), (entering, false)] {
                    if face != faces.void && entries[face as usize].0 > 1 {
                        passages.all.push(Passage { face, point, is_exit });
                    }
                }
            }
            passages.pair(&self.points, faces, join);
        }
        crossings.iter().for_each(|crossing| entries[crossing[2] as usize].0 = 0);
    }
}

/// Every point is far behind the planes that fill up a block.
fn block_of(slabs: &[Slab]) -> Block {
    let mut block = [[0.0; 4], [0.0; 4], [0.0; 4], [1.0; 4], [0.0; 4]];
    for (lane, (plane, thickness)) in slabs.iter().enumerate().take(4) {
        let normal = plane.normal();
        (block[0][lane], block[1][lane], block[2][lane]) = (normal.x, normal.y, normal.z);
        (block[3][lane], block[4][lane]) = (plane.distance(), *thickness);
    }
    block
}

/// The heights have the bits of [`Plane::signed_distance`].
#[inline(always)]
fn test_points<S: Simd>(
    simd: S,
    points: &[Point],
    blocks: &[Block],
    first: usize,
    marks: &mut [Mark],
) -> bool {
    let mut is_touching = false;
    for (number, block) in blocks.iter().enumerate().skip(first / 4) {
        let load = |row: usize| f64x4::from_slice(simd, &block[row]);
        let (x, y, z, distance, thickness) = (load(0), load(1), load(2), load(3), load(4));
        let wanted = 15 << first.saturating_sub(4 * number);
        let mut nearest = f64x4::splat(simd, f64::MAX);
        for (Point { position, .. }, mark) in points.iter().zip(&mut *marks) {
            let height = x * position.x + y * position.y + z * position.z - distance;
            mark.beyond |= (height.simd_gt(thickness).to_bitmask() as u32 & wanted) << (4 * number);
            nearest = nearest.min(height.abs());
        }
        is_touching |= nearest.simd_le(thickness).to_bitmask() as u32 & wanted != 0;
    }
    is_touching
}

impl Faces {
    /// The edge along which a face ends in the plane, unless it only touches that.
    #[inline]
    pub(super) fn rim_edge(&self, face: u32, ends: [u32; 2], cap: u32) -> Option<Edge> {
        let beyond = if self.is_sheet(face) { self.void } else { cap };
        (ends[0] != ends[1]).then_some(Edge { ends, faces: [face, beyond] })
    }
}

#[inline]
fn between(from: &Point, to: &Point, share: f64) -> Point {
    let ([a, b], [c, d]) = (from.between, to.between);
    let (low, high) = (a.min(c), b.max(d));
    let is_end = |vertex: u32| (vertex == low) | (vertex == high);
    let is_on_edge = (high != NONE) & is_end(a) & is_end(b) & is_end(c) & is_end(d);
    let nearer = if share <= 0.5 { a } else { c };
    Point {
        position: from.position + (to.position - from.position) * share,
        between: if is_on_edge { [low, high] } else { [nearer, NONE] },
    }
}
