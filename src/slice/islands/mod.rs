//! Divides what a cut leaves into the pieces that would fall apart.
//!
//! Vertices are labelled by shell, shells are joined where they touch or enclose each other, and
//! only if several islands remain are the vertices and triangles dealt out.

mod block_cache;
mod blocks;
mod bounds;
mod contact;
mod enclosure;
mod labels;
mod mark;
mod meshes;
mod oriented;
mod riders;
mod shells;
mod submeshes;
mod touching;
mod triangles;
mod view;

pub(super) use mark::Mark;

use super::assemble::Assembly;
use super::deal::list_members;
use super::options::{Islands, SliceOptions};
use super::pieces::Part;
use super::task::Task;
use crate::Result;
use crate::geometry::{Aabb, Side, tolerance};
use crate::limits::check_limit;
use crate::memory::{try_collect, try_filled};
use crate::mesh::groups::Grouped;
use crate::mesh::{Forest, Inheritance, Mesh, Role, Section};
use crate::spatial::DisjointSets;
use crate::zone::Zone;
use block_cache::BlockCache;
use bounds::{ShellBounds, may_enclose};
use contact::NarrowPhase;
use labels::Labels;
use riders::Riders;
use shells::Shells;
use std::sync::Arc;
use submeshes::Submeshes;
use view::MeshView;

/// A mesh, and the marks of all its vertices.
type Island = (Arc<Mesh>, Mark);

/// The parts of the halves of a plane cut. `is_one_loop` says that they meet in one closed loop.
pub(super) fn divide(
    task: Task<'_>,
    halves: [Option<Assembly<'_>>; 2],
    is_one_loop: bool,
) -> Result<Vec<Part>> {
    let source = &task.subject.mesh.cache;
    // Every shell of a half of one shell reaches the rim, so one loop means one shell.
    let is_known_whole = is_one_loop && source.one_shell.get().is_some();
    let stays_whole = is_known_whole || task.options.islands == Islands::None;
    let forest = if stays_whole { None } else { forest_of(task)? };
    let (has_both, mut parts) = (halves.iter().all(Option::is_some), Vec::with_capacity(2));
    for (side, half) in Side::BOTH.into_iter().zip(halves) {
        let Some(half) = half else { continue };
        let part = |mesh| Part { mesh, side: Some(side), cell: 0, lies_on: Some(side) };
        if stays_whole {
            let mesh = half.into_mesh()?;
            if is_known_whole {
                mesh.cache.one_shell.get_or_init(|| ());
            }
            parts.push(part(Arc::new(mesh)));
        } else {
            let islands = Division::new(task.subject.mesh, task.options, &[]).of_assembly(
                half,
                &[],
                forest,
            )?;
            parts.extend(islands.into_iter().map(|(mesh, _)| part(mesh)));
        }
    }
    // The converse spares the next cut of the same mesh, as when a game has many of one prop.
    let are_whole =
        parts.len() == 2 && parts.iter().all(|part| part.mesh.cache.one_shell.get().is_some());
    if is_one_loop && has_both && are_whole {
        source.one_shell.get_or_init(|| ());
    }
    Ok(parts)
}

/// The parts of a mesh that a blade has opened, which has a mark for each vertex. `bridges` are
/// its triangles that meet the plane and were left whole.
pub(super) fn separate(
    task: Task<'_>,
    opened: Assembly<'_>,
    bridges: &[[u32; 3]],
    marks: &[Mark],
) -> Result<Vec<Part>> {
    let division = Division::new(task.subject.mesh, task.options, marks);
    let islands = division.of_assembly(opened, bridges, forest_of(task)?)?;
    let part = |(mesh, mark): Island| Part {
        mesh,
        side: mark.was_cut_on(),
        cell: 0,
        lies_on: mark.lies_on(),
    };
    let mut parts: Vec<_> = islands.into_iter().map(part).collect();
    parts.sort_by_cached_key(|part| part.side.map_or(2, |side| side as usize));
    Ok(parts)
}

/// The islands of a piece of `whole`.
pub(super) fn islands_of(
    whole: &Mesh,
    options: &SliceOptions,
    piece: Mesh,
) -> Result<Vec<Arc<Mesh>>> {
    let _zone = Zone::Islands.enter();
    let islands = Division::new(whole, options, &[]).of_mesh(piece)?;
    Ok(islands.into_iter().map(|(mesh, _)| mesh).collect())
}

/// The same for what a tool has left, whose caps may face each other across a narrow cut. The gap
/// is for shells that were modelled apart: a chip off one shell is loose, however near it lies.
pub(super) fn islands_of_carved(
    whole: &Mesh,
    was_one_shell: bool,
    options: &SliceOptions,
    piece: Mesh,
) -> Result<Vec<Arc<Mesh>>> {
    let _zone = Zone::Islands.enter();
    let mut division = Division { may_face: true, ..Division::new(whole, options, &[]) };
    if was_one_shell {
        division.gap = division.gap.min(tolerance::flush(&whole.bounds) as f32);
    }
    Ok(division.of_mesh(piece)?.into_iter().map(|(mesh, _)| mesh).collect())
}

/// Whether all of a mesh's triangles are connected.
pub(super) fn is_one_shell(mesh: &Mesh) -> Result<bool> {
    let cache = &mesh.cache;
    if cache.one_shell.get().is_none() && cache.several_shells.get().is_none() {
        let count = Labels::of(mesh, &mesh.solid()?)?.count;
        crate::memory::check()?;
        if count == 1 { &cache.one_shell } else { &cache.several_shells }.get_or_init(|| ());
    }
    Ok(cache.one_shell.get().is_some())
}

/// The parts of a mesh that has not been cut.
pub(super) fn of_uncut(mesh: &Mesh, options: &SliceOptions) -> Result<Vec<Part>> {
    let surface = mesh.solid_with(options.cap.close_open_loops)?;
    let triangles = try_collect(surface.triangles.len(), surface.triangles.iter().copied())?;
    let piece = mesh.as_piece(Grouped { triangles, runs: surface.runs.to_vec() })?;
    let part = |mesh| Part { mesh, side: None, cell: 0, lies_on: None };
    Ok(islands_of(mesh, options, piece)?.into_iter().map(part).collect())
}

fn forest_of(task: Task<'_>) -> Result<Option<&Forest>> {
    // Closing the sheets gives other lids than the mesh's own.
    let has_other_lids = task.options.cap.close_open_loops && task.surface.has(Role::Lid);
    let is_usable = task.subject.is_weld_sound() && !has_other_lids;
    if is_usable { task.subject.mesh.forest_on_reuse(task.surface) } else { Ok(None) }
}

/// Divides one mesh.
#[derive(Clone, Copy)]
struct Division<'a> {
    options: &'a SliceOptions,
    /// The widest that still counts as touching.
    gap: f32,
    /// Whether there may be caps of both sides of one cut.
    may_face: bool,
    /// Empty unless the mesh holds both sides of a cut.
    marks: &'a [Mark],
    /// The first of the vertices that the cut made.
    first_new: usize,
}

impl<'a> Division<'a> {
    fn new(whole: &Mesh, options: &'a SliceOptions, marks: &'a [Mark]) -> Self {
        let is_touching = options.islands != Islands::Connected;
        let gap = if is_touching { options.touch_tolerance * whole.bounds.diagonal() } else { 0.0 };
        let may_face = !marks.is_empty()
            || (0..whole.sections.len() as u32).any(|section| whole.holds_caps(section));
        Self { options, gap, may_face, marks, first_new: usize::MAX }
    }

    fn of_assembly(
        mut self,
        assembly: Assembly<'_>,
        bridges: &[[u32; 3]],
        forest: Option<&Forest>,
    ) -> Result<Vec<Island>> {
        let _zone = Zone::Islands.enter();
        self.first_new = assembly.untouched.count;
        let Some((weld, added_ids)) = &assembly.weld else {
            return self.of_mesh(assembly.into_mesh()?);
        };
        let origins = list_members(assembly.untouched.members, assembly.untouched.count)?;
        let labels = Labels::of_assembly(&assembly, [weld, added_ids], &origins, bridges, forest)?;
        let count = labels.count;
        if count <= 1 {
            return Ok(self.whole(assembly.into_mesh()?, count));
        }
        let added = assembly.new_vertices()?;
        match self.split(&MeshView::of_assembly(&assembly, origins, &added, added_ids), labels)? {
            Some(islands) => Ok(islands),
            None => Ok(self.whole(assembly.into_mesh_with(Some(added))?, count)),
        }
    }

    fn of_mesh(self, mesh: Mesh) -> Result<Vec<Island>> {
        // A new piece has an answer to what is solid only if it has inherited one.
        let decision = mesh.cache.decision.get();
        let surface = decision.map_or_else(|| mesh.surface_as_drawn(), |it| mesh.surface_of(it));
        let labels = Labels::of(&mesh, &surface)?;
        let (count, pieces) = (labels.count, Inheritance::new(&mesh, decision.is_some()));
        if count > 1
            && let Some(islands) = self.split(&MeshView::of_mesh(&pieces, &surface)?, labels)?
        {
            return Ok(islands);
        }
        Ok(self.whole(mesh, count))
    }

    fn whole(self, mesh: Mesh, shell_count: usize) -> Vec<Island> {
        match shell_count {
            0 => {}
            1 => _ = mesh.cache.one_shell.get_or_init(|| ()),
            _ => _ = mesh.cache.several_shells.get_or_init(|| ()),
        }
        vec![(Arc::new(mesh), self.marks.iter().fold(Mark::default(), |all, &mark| all | mark))]
    }

    /// The islands that several shells form, unless they form one.
    fn split(self, view: &MeshView<'_>, mut labels: Labels) -> Result<Option<Vec<Island>>> {
        let options = self.options;
        let (island_of_shell, count) = self.group(view, &labels)?.into_labels();
        if count == 1 {
            return Ok(None);
        }
        if options.min_volume == 0.0 {
            check_limit(count as u64, "pieces", options.limits.max_pieces, "max_pieces")?;
        }
        // Every piece lists every section.
        let overhead = size_of::<Mesh>() + view.pieces.sections.len() * 3 * size_of::<Section>();
        let bytes = count as u64 * overhead as u64;
        check_limit(bytes, "bytes of pieces", options.limits.max_bytes, "max_bytes")?;
        if count < labels.count {
            labels.of_vertex.iter_mut().for_each(|label| *label = island_of_shell[*label as usize]);
            labels.count = count;
        }
        let islands = Submeshes::new(view, &labels)?;
        let (mut shell_counts, marks) = (try_filled(0u32, count)?, self.marks_by(&labels)?);
        island_of_shell.iter().for_each(|&island| shell_counts[island as usize] += 1);
        let marks = try_collect(count, islands.order.iter().map(|&island| marks[island]))?;
        let meshes = islands.into_meshes(|island| shell_counts[island] == 1)?;
        try_collect(count, meshes.into_iter().zip(marks)).map(Some)
    }

    /// The marks of all the vertices that have each label.
    fn marks_by(self, labels: &Labels) -> Result<Vec<Mark>> {
        let mut marks = try_filled(Mark::default(), labels.count)?;
        for (&mark, &label) in self.marks.iter().zip(&labels.of_vertex) {
            // Marks mostly repeat, and a store for each would make the next wait.
            let all = &mut marks[label as usize];
            if *all | mark != *all {
                *all = *all | mark;
            }
        }
        Ok(marks)
    }

    /// Joins the shells that stay together.
    fn group(self, view: &MeshView<'_>, labels: &Labels) -> Result<DisjointSets> {
        let count = labels.count as u32;
        let mut islands = DisjointSets::from_parents(try_collect(count as usize, 0..count)?);
        let is_touching = self.options.islands != Islands::Connected;
        let boxes = ShellBounds::new(view, labels)?;
        let may_join = |a: Aabb, b: Aabb| match is_touching {
            true => a.grown(self.gap).overlaps(&b),
            false => may_enclose(a, b) || may_enclose(b, a),
        };
        let rig = self.options.rig.as_deref().filter(|_| is_touching);
        if rig.is_none() && boxes.are_all_loose(may_join) {
            return Ok(islands);
        }
        let shells = &Shells::new(view, labels, boxes)?;
        let mut blocks = BlockCache::new(shells);
        let riders =
            rig.map(|rig| Riders::new(rig, (view, labels, shells), self.first_new)).transpose()?;
        if is_touching {
            let are_kin = |a, b| riders.as_ref().is_none_or(|riders| riders.are_kin(a, b));
            let test = NarrowPhase::new(&mut blocks, self.marks, self.gap, self.may_face)?;
            touching::join_touching(shells, test, &are_kin, &mut islands)?;
        }
        let marks = if self.marks.is_empty() { Vec::new() } else { self.marks_by(labels)? };
        enclosure::join_enclosed(&mut blocks, &marks, is_touching, &mut islands)?;
        if let Some(riders) = riders {
            let test = NarrowPhase::new(&mut blocks, self.marks, self.gap, self.may_face)?;
            riders.settle(test, &mut islands)?;
        }
        // A vertex whose triangles have all collapsed is no piece.
        let first = shells.filled.first().copied().unwrap_or(0);
        let bare = (0..count).filter(|&shell| shells.bounds[shell as usize].is_empty());
        bare.for_each(|shell| islands.join(shell, first));
        Ok(islands)
    }
}
