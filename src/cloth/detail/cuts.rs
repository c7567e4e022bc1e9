//! Parts a detailed mesh where its cloth was cut. Each triangle goes with the cloth under its
//! middle, and gets its own copies of the corners that lie beyond the cut.

use super::mesh::{Cuts, Detail, Rider};
use crate::Result;
use crate::cloth::object::Cloth;
use crate::cloth::surface::{NONE, Surface};
use crate::memory::{try_filled, try_grow};
use crate::spatial::DisjointSets;
use crate::spatial::closest::closest_weights;
use std::collections::BTreeMap;

/// What edits have done to the faces that were bound.
struct Edits<'a> {
    bound: &'a [[u32; 3]],
    surface: &'a Surface,
    /// For each particle that was bound, whether it is now several.
    is_split: Vec<bool>,
    parts: &'a [u32],
}

impl Edits<'_> {
    /// Whether a cut runs between a face and a living one near it.
    fn part(&self, face: u32, living: u32) -> bool {
        let [was, other_was] = [face, living].map(|at| self.bound[at as usize]);
        let [now, other] = [face, living].map(|at| self.surface.triangles[at as usize]);
        let (is, other_is) = (now.particles, other.particles);
        let pairs = (0..9).map(|at| (at / 3, at % 3));
        let mut shared = pairs.filter(|&(own, theirs)| was[own] == other_was[theirs]).peekable();
        if !now.is_alive || shared.peek().is_some() {
            return !now.is_alive || shared.any(|(own, theirs)| is[own] != other_is[theirs]);
        }
        if !was.iter().chain(&other_was).any(|&at| self.is_split[at as usize]) {
            return false;
        }
        let neighbours = is.iter().flat_map(|&at| self.surface.neighbours(at));
        let mut within_two = neighbours.flat_map(|at| self.surface.neighbours(at));
        self.parts[is[0] as usize] != self.parts[other_is[0] as usize]
            || !within_two.any(|at| other_is.contains(&at))
    }
}

impl Detail {
    /// Catches up with the cloth's cuts, tears and removals. Vertices may be appended, and a
    /// triangle over a removed one collapses. It costs nothing unless the cloth was edited.
    pub fn follow_cuts(&mut self, cloth: &Cloth) -> Result<()> {
        self.check(cloth)?;
        if self.cuts.seen == cloth.topology_version() {
            return Ok(());
        }
        let (surface, mut sets) = (&cloth.surface, DisjointSets::default());
        let mut became = try_filled(NONE, self.rest.points.len())?;
        let mut is_split = try_filled(false, self.rest.points.len())?;
        for (was, now) in self.rest.faces.iter().zip(&surface.triangles).filter(|it| it.1.is_alive)
        {
            for (&was, is) in was.iter().zip(now.particles) {
                let before = std::mem::replace(&mut became[was as usize], is);
                is_split[was as usize] |= before != NONE && before != is;
            }
        }
        let parts = surface.label_parts(&mut sets);
        let (cuts, copies) =
            self.cut_along(&Edits { bound: &self.rest.faces, surface, is_split, parts })?;
        try_grow(&mut self.riders, copies.len())?;
        try_grow(&mut self.texturing, copies.len())?;
        crate::memory::check()?;
        let count = self.bound_count();
        self.riders.splice(count.., copies);
        self.texturing.truncate(count);
        cuts.origins.iter().for_each(|&at| self.texturing.push(self.texturing[at as usize]));
        let is_new = (&cuts.origins, &cuts.changed) != (&self.cuts.origins, &self.cuts.changed);
        let version = self.cuts.version + u64::from(is_new);
        self.cuts = Cuts { seen: cloth.topology_version(), version, ..cuts };
        Ok(())
    }

    fn cut_along(&self, edits: &Edits) -> Result<(Cuts, Vec<Rider>)> {
        let (mut cuts, mut copies) = (Cuts::default(), Vec::<Rider>::new());
        let mut by_origin = BTreeMap::<u32, Vec<usize>>::new();
        for (number, &(corners, home)) in (0..).zip(&self.triangles) {
            let own_corner = |vertex: u32| {
                let rider = &self.riders[vertex as usize];
                if rider.face == home || !edits.part(rider.face, home) {
                    return vertex;
                }
                let known = by_origin.entry(vertex).or_default();
                let found = known.iter().copied().find(|&at| !edits.part(copies[at].face, home));
                let copy = found.unwrap_or_else(|| {
                    let (place, face) = (rider.rest_place(&self.rest), self.rest.corners(home));
                    let weights = closest_weights(place.as_dvec3(), face.map(|it| it.as_dvec3()));
                    known.push(copies.len());
                    copies.push(Rider::new(
                        &self.rest,
                        home,
                        weights.as_vec3(),
                        place,
                        rider.normal,
                    ));
                    cuts.origins.push(vertex);
                    copies.len() - 1
                });
                (self.bound_count() + copy) as u32
            };
            let is_removed = !edits.surface.triangles[home as usize].is_alive;
            let now = if is_removed { [corners[0]; 3] } else { corners.map(own_corner) };
            if now != corners {
                try_grow(&mut cuts.changed, 1)?;
                cuts.changed.push((number, now));
            }
        }
        Ok((cuts, copies))
    }

    /// How many vertices the mesh had when it was bound.
    pub(super) fn bound_count(&self) -> usize {
        self.riders.len() - self.cuts.origins.len()
    }

    /// A number that grows whenever [`Self::follow_cuts`] changes the triangles.
    pub fn topology_version(&self) -> u64 {
        self.cuts.version
    }

    /// The triangles, in the standard winding. One that was removed keeps its place, with one
    /// vertex three times.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [u32; 3]> + Clone {
        let mut changed = self.cuts.changed.iter().peekable();
        self.triangles.iter().enumerate().map(move |(number, &(corners, _))| {
            changed.next_if(|it| it.0 as usize == number).map_or(corners, |it| it.1)
        })
    }

    /// For each vertex, the one of the bound mesh whose other attributes it has.
    pub fn vertex_origins(&self) -> impl ExactSizeIterator<Item = u32> + Clone {
        let count = self.bound_count();
        let origin = move |at: usize| at.checked_sub(count).map(|copy| self.cuts.origins[copy]);
        (0..self.riders.len()).map(move |at| origin(at).unwrap_or(at as u32))
    }
}
