//! What a cut makes in its plane: the rim, the parts of split triangles, and the cap.

use super::cap::Cap;
use super::lean;
use super::paint::{CapPainter, CapStyle};
use super::result::CutLoop;
use super::rim::Rim;
use super::task::Task;
use crate::Result;
use crate::geometry::Aabb;
use crate::mesh::Inheritance;
use crate::mesh::groups::{Grouped, Layer};
use crate::solid::crack_width;
use crate::solid::polygon::Outline;

pub(super) struct Incision<'a> {
    pub(super) task: Task<'a>,
    pub(super) rim: Rim<'a>,
    pub(super) cap: Cap,
    pub(super) painter: CapPainter<'a>,
    pub(super) pieces: Inheritance<'a>,
    outline: Outline,
}

impl<'a> Incision<'a> {
    /// Splits `touching`, and also gives its parts on each side. `codes` number the vertices that
    /// are off the plane, and each side's new ones are numbered from its entry in `counts`.
    /// It gives nothing if the cut must first ask what is solid.
    pub(super) fn new(
        task: Task<'a>,
        codes: &'a [u32],
        counts: [usize; 2],
        touching: &Grouped,
    ) -> Result<Option<(Self, [Grouped; 2])>> {
        let Task { subject, plane, options, .. } = task;
        let (mesh, count) = (subject.mesh, touching.triangles.len());
        let has_layers = touching.runs.windows(2).any(|it| it[0].group.layer != it[1].group.layer);
        let mut rim = Rim::new(subject, plane, codes, counts, count, has_layers)?;
        let mut parts = [(); 2].map(|()| Grouped::new(Vec::with_capacity(count * 2)));
        for run @ (group, _) in touching.iter() {
            let is_lean = options.lean || mesh.holds_caps(group.section);
            rim.split(run, is_lean, parts.each_mut().map(|part| &mut part.triangles));
            parts.iter_mut().for_each(|part| part.end_run(group));
        }
        if !rim.spans.is_empty() {
            let renumberings = rim.replace(&lean::replacements(subject, &rim));
            parts
                .iter_mut()
                .zip(renumberings)
                .for_each(|(part, renumber)| part.filter_map(renumber));
        }
        let mut pieces = Inheritance::new(mesh, task.is_decided);
        let Some((cap, outline)) = Cap::over(task, &mut rim, &mut pieces) else { return Ok(None) };
        let mut painter = CapStyle::new(options).painter(plane);
        if let Some(skinner) = &subject.skinner {
            let rows = cap.points.iter().map(|&point| rim.row(rim.points[point as usize].vertex));
            painter.unpose(rows.map(|row| skinner.motion(row)))?;
        }
        Ok(Some((Self { task, rim, cap, painter, pieces, outline }, parts)))
    }

    /// Where the plane met the drawn surface: the closed loops, then the open ones.
    pub(super) fn loops(&self) -> Vec<CutLoop> {
        let position = |point: u32| self.rim.points[point as usize].position;
        let is_shown = |chain: &&[u32]| self.rim.points[chain[0] as usize].layer != Layer::DOUBLED;
        let crack = crack_width(&self.task.subject.bounds) as f32;
        let mut gaps = self.rim.gaps.clone();
        gaps.retain(|&[from, to]| position(from).distance(position(to)) > crack);
        gaps.sort_unstable();
        let is_drawn = |from: &u32, to: &u32| gaps.binary_search(&[*from, *to]).is_err();

        let (mut loops, mut open) = (Vec::new(), Vec::new());
        let line = |chain: &[u32], is_closed: bool| CutLoop {
            points: chain.iter().map(|&point| position(point)).collect(),
            is_closed,
        };
        let mut add_open = |chain: &[u32]| {
            open.extend(
                chain.chunk_by(is_drawn).filter(|it| it.len() > 1).map(|it| line(it, false)),
            );
        };
        let mut layers_at = vec![0u8; if gaps.is_empty() { 0 } else { self.rim.points.len() }];
        for point in self.rim.points.iter().take(layers_at.len()) {
            layers_at[point.place as usize] += 1;
        }
        for chain in self.outline.closed.iter().filter(is_shown) {
            let follows_gap =
                |&at: &usize| !is_drawn(&chain[(at + chain.len() - 1) % chain.len()], &chain[at]);
            let start = (0..if gaps.is_empty() { 0 } else { chain.len() }).find(follows_gap);
            let turned = start.map(|start| [&chain[start..], &chain[..start]].concat());
            // There is no gap to see where a shell ends on another, as a lean-to does.
            let is_alone =
                |point: u32| layers_at[self.rim.points[point as usize].place as usize] == 1;
            let ends_alone =
                |it: &[u32]| it.len() > 1 && (is_alone(it[0]) || is_alone(it[it.len() - 1]));
            match turned.filter(|turned| turned.chunk_by(is_drawn).any(ends_alone)) {
                Some(turned) => add_open(&turned),
                None => loops.push(line(chain, true)),
            }
        }
        self.outline.open.iter().filter(is_shown).for_each(add_open);
        loops.append(&mut open);
        loops
    }

    /// A box around each cross-section, its lids included.
    pub(super) fn boxes(&self) -> Vec<Aabb> {
        let around = |chain: &[u32]| {
            let positions = chain.iter().map(|&point| self.rim.points[point as usize].position);
            positions.fold(Aabb::EMPTY, Aabb::including)
        };
        self.outline.closed.iter().chain(self.outline.open.iter()).map(around).collect()
    }

    /// Whether all that lies in the plane is one closed loop.
    pub(super) fn is_one_loop(&self) -> bool {
        let Outline { closed, open, .. } = &self.outline;
        if closed.len() != 1 || open.len() != 0 || self.task.subject.skinner.is_some() {
            return false;
        }
        if !self.outline.has_branches {
            return closed.points.len() + self.rim.removed_points == self.rim.points.len();
        }
        let mut is_visited = vec![false; self.rim.points.len()];
        closed.points.iter().for_each(|&point| is_visited[point as usize] = true);
        is_visited.iter().filter(|is_visited| !**is_visited).count() == self.rim.removed_points
    }
}
