//! Builds the mesh on each side of the plane.
//!
//! A half's vertices are its old ones in their old order, then the rim's, then the cap's. Each
//! of its sections holds the untouched triangles, then the split ones, then any cap.

use super::cap::{Cap, CapPainter};
use super::classify::{NUMBER_MASK, Sides};
use super::deal::{copy_members, deal_triangles, deal_whole, make_room};
use super::lean;
use super::outline::Chains;
use super::rim::Rim;
use super::{CapSection, CutLoop, SliceOptions};
use crate::Result;
use crate::geometry::{Aabb, Plane, Side};
use crate::limits::check_limit;
use crate::memory::try_with_capacity;
use crate::mesh::{Mesh, Section};

pub(super) struct Halves {
    /// `None` for a side that is not kept.
    pub(super) meshes: [Option<Mesh>; 2],
    pub(super) loops: Vec<CutLoop>,
    /// Whether all that lies in the plane is one closed loop.
    pub(super) has_simple_rim: bool,
}

/// Triangles in the order of their sections.
#[derive(Default)]
struct Sectioned {
    triangles: Vec<[u32; 3]>,
    /// Where each section ends.
    ends: Vec<usize>,
}

impl Halves {
    /// `given` is the plane as the caller gave it, and `plane` the same in the mesh's space.
    pub(super) fn of(
        mesh: &Mesh,
        plane: &Plane,
        given: &Plane,
        sides: &Sides,
        options: &SliceOptions,
    ) -> Result<Self> {
        let (whole, touching) = deal(mesh, plane, sides)?;
        let mut rim = Rim::new(mesh, plane, &sides.codes, sides.counts, touching.triangles.len());
        let is_lean = |section: u32| {
            options.lean
                || mesh.sections[section as usize].is_cap
                || mesh.cache.capped_sections.contains(&section)
        };
        let mut split = split(&touching, is_lean, &mut rim);
        if !rim.spans.is_empty() {
            let renumberings = rim.replace(&lean::replacements(mesh, &rim));
            split
                .iter_mut()
                .zip(renumberings)
                .for_each(|(half, renumber)| half.filter_map(renumber));
        }
        let (cap, outline) = Cap::over(mesh, &mut rim, plane, &options.cap)?;

        let parts = Parts {
            mesh,
            sides,
            rim: &rim,
            cap: &cap,
            painter: CapPainter::new(plane, given, options),
            options,
        };
        let mut meshes = [None, None];
        for ((side, whole), split) in Side::BOTH.into_iter().zip(whole).zip(split) {
            if options.keep.is_none_or(|kept| kept == side) {
                meshes[side as usize] = Some(parts.assemble(side, whole, &split)?);
            }
        }
        let loops_of = |chains: &Chains, is_closed| -> Vec<_> {
            let positions =
                |chain: &[u32]| chain.iter().map(|&point| rim.points[point as usize].0).collect();
            chains.iter().map(|chain| CutLoop { points: positions(chain), is_closed }).collect()
        };
        let mut loops = loops_of(&outline.closed, true);
        loops.extend(loops_of(&outline.open, false));
        let has_simple_rim =
            loops.len() == 1 && outline.closed.len() == 1 && visits_all(&outline.closed, &rim);
        Ok(Self { meshes, loops, has_simple_rim })
    }
}

fn visits_all(chains: &Chains, rim: &Rim<'_>) -> bool {
    let mut is_visited = vec![false; rim.points.len()];
    chains.points.iter().for_each(|&point| is_visited[point as usize] = true);
    is_visited.iter().filter(|is_visited| !**is_visited).count() == rim.removed_points
}

/// Gives the triangles that lie wholly on each side, and those that touch the plane.
fn deal(mesh: &Mesh, plane: &Plane, sides: &Sides) -> Result<([Sectioned; 2], Sectioned)> {
    assert!(sides.codes.len() >= mesh.positions.len());
    // A guess that is usually enough, so that the list neither moves nor wastes much.
    let total = mesh.triangles.len();
    let for_the_cut = total.isqrt() * 16 + 256;
    let guess = |side: usize| {
        (total as u64 * sides.counts[side] as u64 / mesh.positions.len() as u64) as usize
            + for_the_cut
    };
    let mut halves = [try_with_capacity(guess(0))?, try_with_capacity(guess(1))?];
    let mut touching = Sectioned { triangles: try_with_capacity(for_the_cut)?, ends: Vec::new() };
    let mut ends = [Vec::new(), Vec::new()];
    for (section, bounds) in mesh.sections.iter().zip(&mesh.section_bounds) {
        let triangles = &mesh.triangles[section.range()];
        // Twice the thickness leaves room for the rounding in the vertices' classes.
        match bounds.side_of(plane, 2.0 * sides.thickness) {
            Some(side) => deal_whole(triangles, &sides.codes, &mut halves[side as usize])?,
            // SAFETY: a mesh's indices are in range, and each vertex has a code.
            None => unsafe {
                deal_triangles(triangles, &sides.codes, &mut halves, &mut touching.triangles)?
            },
        }
        ends.iter_mut().zip(&halves).for_each(|(ends, half)| ends.push(half.len()));
        touching.ends.push(touching.triangles.len());
    }
    Ok((paired(halves, ends), touching))
}

fn split(touching: &Sectioned, is_lean: impl Fn(u32) -> bool, rim: &mut Rim<'_>) -> [Sectioned; 2] {
    let mut halves = [(); 2].map(|()| Vec::with_capacity(touching.triangles.len() * 2));
    let mut ends = [Vec::new(), Vec::new()];
    let mut start = 0;
    for (&end, section) in touching.ends.iter().zip(0..) {
        let lean_section = is_lean(section).then_some(section);
        touching.triangles[start..end]
            .iter()
            .for_each(|&triangle| rim.split(triangle, lean_section, &mut halves));
        ends.iter_mut().zip(&halves).for_each(|(ends, half)| ends.push(half.len()));
        start = end;
    }
    paired(halves, ends)
}

fn paired(
    [front, back]: [Vec<[u32; 3]>; 2],
    [front_ends, back_ends]: [Vec<usize>; 2],
) -> [Sectioned; 2] {
    [
        Sectioned { triangles: front, ends: front_ends },
        Sectioned { triangles: back, ends: back_ends },
    ]
}

impl Sectioned {
    fn filter_map(&mut self, change: impl Fn([u32; 3]) -> Option<[u32; 3]>) {
        let (mut start, mut kept) = (0, 0);
        for end in &mut self.ends {
            for index in start..*end {
                if let Some(triangle) = change(self.triangles[index]) {
                    self.triangles[kept] = triangle;
                    kept += 1;
                }
            }
            start = std::mem::replace(end, kept);
        }
        self.triangles.truncate(kept);
    }

    /// Empty past the last section, where a new cap section goes.
    fn range(&self, section: usize) -> std::ops::Range<usize> {
        let end_of = |section: usize| self.ends[section.min(self.ends.len() - 1)];
        section.checked_sub(1).map_or(0, end_of)..end_of(section)
    }
}

/// What both halves are made from.
struct Parts<'a> {
    mesh: &'a Mesh,
    sides: &'a Sides,
    rim: &'a Rim<'a>,
    cap: &'a Cap,
    painter: CapPainter<'a>,
    options: &'a SliceOptions,
}

impl Parts<'_> {
    fn assemble(&self, side: Side, whole: Sectioned, split: &Sectioned) -> Result<Mesh> {
        let Self { mesh, rim, cap, options, .. } = *self;
        let (members, used) = (&self.sides.members[side as usize], &rim.used[side as usize]);
        let first_of_cap = self.sides.counts[side as usize] + used.len();
        let (vertex_count, width) = (first_of_cap + cap.points.len(), mesh.layout.width());
        check_limit(
            vertex_count as u64,
            "vertices in a piece",
            options.limits.max_vertices,
            "max_vertices",
        )?;

        let mut positions = try_with_capacity(vertex_count)?;
        copy_members(&mesh.positions, 1, members, &mut positions);
        positions.extend(self.new_points(side).map(|point| rim.points[point as usize].0));
        let mut rows = try_with_capacity(vertex_count * width)?;
        copy_members(&mesh.rows, width, members, &mut rows);
        rim.append_rows(used.iter().copied(), &mut rows);
        rim.append_rows(cap.points.iter().map(|&point| rim.points[point as usize].1), &mut rows);
        self.painter.paint(
            side,
            &mesh.layout,
            &positions[first_of_cap..],
            &mut rows[first_of_cap * width..],
        );

        let bounds = Aabb::around(&positions);
        let (mut sections, mut section_bounds) =
            (mesh.sections.clone(), mesh.section_bounds.clone());
        let cap_section = self.cap_section(&mut sections);
        section_bounds.resize(sections.len(), Aabb::EMPTY);
        if let Some(index) = cap_section {
            section_bounds[index] =
                section_bounds[index].union(Aabb::around(&positions[first_of_cap..]));
        }
        section_bounds.iter_mut().for_each(|section| *section = section.intersection(bounds));
        let turn = if side == Side::Back { [0, 1, 2] } else { [0, 2, 1] };
        let cap_triangles = cap
            .triangles
            .iter()
            .map(|triangle| turn.map(|corner| triangle[corner] + first_of_cap as u32));
        let triangles = interleave(
            whole,
            split,
            cap_section.map(|index| (index, cap_triangles)),
            &mut sections,
        )?;
        check_limit(
            triangles.len() as u64,
            "triangles in a piece",
            options.limits.max_triangles,
            "max_triangles",
        )?;

        let mut cache = mesh.cache.for_a_piece();
        let is_news = |index: &usize| {
            !sections[*index].is_cap && !cache.capped_sections.contains(&(*index as u32))
        };
        let newly_capped = cap_section.filter(is_news);
        cache.capped_sections.extend(newly_capped.map(|index| index as u32));
        // A weld id may name an unused vertex, which no piece has.
        if let Some(weld) = mesh.cache.weld.get().filter(|_| mesh.unused.is_empty()) {
            let carried = self.carry_weld(weld, side, vertex_count)?;
            cache.weld.get_or_init(|| carried);
        }
        let (layout, winding) = (mesh.layout.clone(), mesh.winding);
        Ok(Mesh {
            positions,
            rows,
            layout,
            triangles,
            sections,
            section_bounds,
            unused: Vec::new(),
            bounds,
            winding,
            cache,
        })
    }

    /// The rim's point for each vertex that the cut adds to a half.
    fn new_points(&self, side: Side) -> impl Iterator<Item = u32> {
        let on_rim = self.rim.used[side as usize]
            .iter()
            .map(|&vertex| self.rim.vertices[vertex as usize].point);
        on_rim.chain(self.cap.points.iter().copied())
    }

    /// The section that takes the cap, added if need be.
    fn cap_section(&self, sections: &mut Vec<Section>) -> Option<usize> {
        match self.options.cap.section {
            _ if self.cap.triangles.is_empty() => None,
            CapSection::None => None,
            CapSection::Index(index) => Some(index as usize),
            CapSection::Material(material) => {
                let existing = sections
                    .iter()
                    .position(|section| section.is_cap && section.material == material);
                existing.or_else(|| {
                    sections.push(Section { triangles: 0..0, material, is_cap: true });
                    Some(sections.len() - 1)
                })
            }
        }
    }

    fn carry_weld(&self, weld: &[u32], side: Side, vertex_count: usize) -> Result<Vec<u32>> {
        let mut ids = try_with_capacity(vertex_count)?;
        copy_members(weld, 1, &self.sides.members[side as usize], &mut ids);
        ids.iter_mut().for_each(|id| *id = self.sides.codes[*id as usize] & NUMBER_MASK);
        let mut first_at_point = vec![u32::MAX; self.rim.points.len()];
        for point in self.new_points(side) {
            let first = &mut first_at_point[point as usize];
            *first = (*first).min(ids.len() as u32);
            ids.push(*first);
        }
        Ok(ids)
    }
}

/// Opens a gap after each section of `whole` for its split triangles and the cap, working from
/// the end so that each triangle moves once at most. Sets the sections' ranges.
fn interleave(
    mut whole: Sectioned,
    split: &Sectioned,
    mut cap: Option<(usize, impl ExactSizeIterator<Item = [u32; 3]>)>,
    sections: &mut [Section],
) -> Result<Vec<[u32; 3]>> {
    let mut triangles = std::mem::take(&mut whole.triangles);
    let added = split.triangles.len() + cap.as_ref().map_or(0, |(_, cap)| cap.len());
    make_room(&mut triangles, added)?;
    let mut end = triangles.len() + added;
    triangles.resize(end, [0; 3]);
    for (index, section) in sections.iter_mut().enumerate().rev() {
        let mut start = end;
        if let Some((_, cap)) = cap.take_if(|(cap_index, _)| *cap_index == index) {
            start -= cap.len();
            triangles[start..end].iter_mut().zip(cap).for_each(|(to, from)| *to = from);
        }
        let (own_split, own_whole) = (&split.triangles[split.range(index)], whole.range(index));
        triangles[start - own_split.len()..start].copy_from_slice(own_split);
        start -= own_split.len() + own_whole.len();
        if start != own_whole.start {
            triangles.copy_within(own_whole, start);
        }
        section.triangles = start as u32..end as u32;
        end = start;
    }
    if triangles.capacity() > triangles.len() + triangles.len() / 2 + 64 {
        triangles.shrink_to_fit();
    }
    Ok(triangles)
}
