//! Triangles grouped by the part that they play in what a mesh encloses.
//!
//! [`crate::solid`] decides the groups. A cut deals triangles group by group, so its pieces
//! inherit the answer without a label on each triangle.

use crate::Result;
use crate::memory::{heap_bytes, try_reserve_exact};
use std::borrow::Cow;
use std::ops::Range;

/// The part that a triangle plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Role {
    /// It bounds a solid.
    Solid,
    /// It bounds a solid, but faces into it.
    Turned,
    /// It bounds nothing: a leaf, a banner or a cape.
    Sheet,
    /// It lies on another triangle, which counts for both.
    Doubled,
    /// Kerf made it, to close a hole or a crack in a solid. It is not drawn.
    Lid,
}

impl Role {
    /// Whether it is part of the closed surface around the solids.
    #[inline]
    pub(crate) fn bounds_solid(self) -> bool {
        matches!(self, Self::Solid | Self::Turned | Self::Lid)
    }
}

/// Solids that touch or overlap lie in different layers, and each layer is closed by itself.
/// So a cut never has to tell their outlines apart by geometry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Layer(u8);

impl Layer {
    /// Solids have this many, and as many again for those that are inside out.
    pub(crate) const COUNT: u32 = 64;
    /// Closed shells that are squashed flat. They are sheets, with caps of no area that keep
    /// their pieces closed.
    pub(crate) const FLATTENED: Self = Self(128);
    pub(crate) const SHEETS: Self = Self(129);
    pub(crate) const DOUBLED: Self = Self(130);

    pub(crate) fn new(number: u32, is_inside_out: bool) -> Self {
        Self((number % Self::COUNT + Self::COUNT * u32::from(is_inside_out)) as u8)
    }

    /// Whether it is closed, and so is capped.
    #[inline]
    pub(crate) fn is_solid(self) -> bool {
        self < Self::SHEETS
    }

    /// The role of a cap. On a shell that is drawn inside out it faces in too, to keep it closed.
    pub(crate) fn cap_role(self) -> Role {
        match u32::from(self.0) / Self::COUNT {
            0 => Role::Solid,
            1 => Role::Turned,
            _ => Role::Doubled,
        }
    }

    #[inline]
    pub(crate) fn key(self) -> u32 {
        self.0.into()
    }

    pub(crate) fn of_key(key: u32) -> Option<Self> {
        (key <= Self::DOUBLED.key()).then_some(Self(key as u8))
    }
}

/// What some triangles have in common. Groups sort by section, and lids come last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Group {
    pub(crate) section: u32,
    pub(crate) role: Role,
    pub(crate) layer: Layer,
}

impl Group {
    /// A section of a mesh that needs no correction.
    #[inline]
    pub(crate) fn plain(section: u32) -> Self {
        Self { section, role: Role::Solid, layer: Layer::default() }
    }

    #[inline]
    pub(crate) fn lids(layer: Layer) -> Self {
        Self { section: u32::MAX, role: Role::Lid, layer }
    }

    #[inline]
    pub(crate) fn is_plain(self) -> bool {
        self == Self::plain(self.section)
    }
}

/// A group's triangles in a list. They start where those of the run before end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub(crate) group: Group,
    pub(crate) end: u32,
}

pub(crate) fn ranges(runs: &[Run]) -> impl Iterator<Item = (Group, Range<usize>)> + Clone {
    runs.iter().scan(0, |start, run| {
        Some((run.group, std::mem::replace(start, run.end as usize)..run.end as usize))
    })
}

/// Triangles in the order of their groups. Those that bound a solid face out of it, whichever
/// way they are drawn.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grouped {
    pub(crate) triangles: Vec<[u32; 3]>,
    /// None is empty.
    pub(crate) runs: Vec<Run>,
}

impl Grouped {
    /// Has no run yet.
    pub(crate) fn new(triangles: Vec<[u32; 3]>) -> Self {
        Self { triangles, runs: Vec::new() }
    }

    /// Gives the triangles added since the last call to `group`.
    #[inline]
    pub(crate) fn end_run(&mut self, group: Group) {
        let end = self.triangles.len() as u32;
        match self.runs.last_mut() {
            Some(last) if last.group == group => last.end = end,
            last if last.as_ref().map_or(0, |last| last.end) == end => {}
            _ => self.runs.push(Run { group, end }),
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Group, &[[u32; 3]])> + Clone {
        ranges(&self.runs).map(|(group, range)| (group, &self.triangles[range]))
    }

    pub(crate) fn filter_map(&mut self, mut change: impl FnMut([u32; 3]) -> Option<[u32; 3]>) {
        let (mut start, mut kept) = (0, 0);
        self.runs.retain_mut(|run| {
            let first = kept;
            for index in std::mem::replace(&mut start, run.end)..run.end {
                if let Some(triangle) = change(self.triangles[index as usize]) {
                    self.triangles[kept as usize] = triangle;
                    kept += 1;
                }
            }
            run.end = kept;
            kept > first
        });
        self.triangles.truncate(kept as usize);
    }

    /// Puts each run of `additions` after its group's own triangles, working from the end so
    /// that each triangle moves once at most. The additions' runs may come in any order.
    pub(crate) fn merge(&mut self, additions: &[Self]) -> Result<()> {
        let added: usize = additions.iter().map(|addition| addition.triangles.len()).sum();
        try_reserve_exact(&mut self.triangles, added)?;
        let added_runs = additions.iter().flat_map(|addition| &addition.runs);
        if self.runs.last().into_iter().chain(added_runs).is_sorted_by_key(|run| run.group) {
            for (group, triangles) in additions.iter().flat_map(Self::iter) {
                self.triangles.extend_from_slice(triangles);
                self.end_run(group);
            }
            return Ok(());
        }
        let lists = [&*self].into_iter().chain(additions).enumerate();
        let mut parts: Vec<_> = lists
            .flat_map(|(list, it)| ranges(&it.runs).map(move |(group, range)| (group, list, range)))
            .collect();
        parts.sort_by_cached_key(|part| part.0);
        let Self { triangles, runs } = self;
        let mut end = triangles.len() + added;
        triangles.resize(end, [0; 3]);
        runs.clear();
        for (group, list, range) in parts.into_iter().rev() {
            if runs.last().is_none_or(|run| run.group != group) {
                runs.push(Run { group, end: end as u32 });
            }
            end -= range.len();
            match list.checked_sub(1) {
                Some(addition) => triangles[end..][..range.len()]
                    .copy_from_slice(&additions[addition].triangles[range]),
                None if end == range.start => {}
                None => triangles.copy_within(range, end),
            }
        }
        runs.reverse();
        Ok(())
    }
}

/// A mesh's triangles as a cut meets them: as in [`Grouped`], with the lids.
#[derive(Clone)]
pub(crate) struct Surface<'a> {
    pub(crate) triangles: &'a [[u32; 3]],
    pub(crate) runs: Cow<'a, [Run]>,
}

impl<'a> Surface<'a> {
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Group, &'a [[u32; 3]])> + Clone {
        let triangles = self.triangles;
        ranges(&self.runs).map(move |(group, range)| (group, &triangles[range]))
    }

    /// The closed, outward surface around the solids.
    pub(crate) fn solid_triangles(&self) -> impl Iterator<Item = [u32; 3]> + Clone {
        self.iter().filter(|(group, _)| group.role.bounds_solid()).flat_map(|it| it.1).copied()
    }

    pub(crate) fn has(&self, role: Role) -> bool {
        self.runs.iter().any(|run| run.group.role == role)
    }

    pub(crate) fn has_solid(&self) -> bool {
        self.runs.iter().any(|run| run.group.role.bounds_solid())
    }

    /// Whether it is one layer of solids that are drawn as they are.
    pub(crate) fn is_plain(&self) -> bool {
        self.runs.iter().all(|run| run.group.is_plain())
    }
}

/// How a mesh keeps its groups. The default is that of a plain mesh, and holds nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Decision {
    pub(crate) runs: Vec<Run>,
    /// Empty if they are the drawn ones.
    pub(crate) triangles: Vec<[u32; 3]>,
    /// Each drawn triangle's, if the runs have them in another order.
    pub(crate) roles: Vec<Role>,
}

impl Decision {
    pub(crate) fn bytes(&self) -> usize {
        heap_bytes(&self.runs) + heap_bytes(&self.triangles) + heap_bytes(&self.roles)
    }
}
