//! The cells of a diagram with their corners shared, from which tools are made that fit each other.

use super::diagram::Diagram;
use super::pattern::Layout;
use super::relief::Relief;
use crate::Result;
use crate::error::error;
use crate::geometry::{Aabb, Random};
use crate::memory::{try_grow, try_with_capacity};
use crate::slice::carve::{Cutter, box_walls};
use crate::slice::wall::Wall;
use crate::solid::boolean::Tool;
use crate::solid::wireframe::{Clipper, HalfEdge, Wireframe};
use crate::spatial::{KeyTable, position_key};
use crate::sync::Jobs;
use glam::DVec3;
use std::collections::BTreeMap;
use std::ops::Range;

/// Sites in a grid meet more than four at a corner. They are shaken by these shares of the box's
/// size in turn, until the cells agree on who meets where.
const SHAKES: [f64; 7] = [0.0, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3];
/// The sides of the box count as sites from here on.
const FIRST_SIDE: u32 = u32::MAX - 6;

pub(super) struct Complex {
    pub(super) diagram: Diagram,
    points: Vec<DVec3>,
    /// Each cell's edges, by the site beyond their face.
    cells: Vec<Vec<HalfEdge>>,
}

impl Complex {
    pub(super) fn new(mut layout: Layout, bounds: &Aabb, jobs: &Jobs) -> Result<Self> {
        let mut random = Random(0);
        // Repeated sites would be shaken apart.
        let firsts = Diagram::firsts(&layout.points)?;
        for shake in SHAKES.map(|share| share * f64::from(bounds.diagonal())) {
            let back = layout.metric.inverse();
            let unit = shake / back.to_cols_array().iter().fold(0.0, |most, it| it.abs().max(most));
            for (site, &first) in firsts.iter().enumerate() {
                let offset = back
                    * DVec3::new(random.fraction(), random.fraction(), random.fraction())
                    * unit;
                layout.points[site] = layout.points[first as usize]
                    + offset * f64::from(u8::from(first as usize == site));
            }
            if let Some(complex) = Self::of(Diagram::new(&layout, bounds, jobs)?)? {
                return Ok(complex);
            }
        }
        Err(error!(
            InvalidArgument,
            "the cells' points lie too close together to tell which cells meet"
        ))
    }

    /// A corner is known by the four sites that meet there.
    fn of(diagram: Diagram) -> Result<Option<Self>> {
        let faces = Wireframe::of_box(DVec3::ZERO, DVec3::ONE).1;
        let (first_cap, mut clipper) = (faces.first_cap(), Clipper::new(faces));
        let (mut points, mut numbers, mut cells) =
            (Vec::new(), BTreeMap::new(), try_with_capacity(diagram.len())?);
        // Each edge of a shared face adds its hash on one side, and takes it away on the other.
        let mut balance = 0u64;
        for site in 0..diagram.len() {
            if diagram.extent(site..site + 1).is_none() {
                cells.push(Vec::new());
                continue;
            }
            let (frame, own) = (diagram.cell(site, &mut clipper)?, site as u32);
            let beyond = |face: u32| match face - first_cap {
                side @ ..6 => FIRST_SIDE + side,
                wall => diagram.neighbours(site)[wall as usize - 6],
            };
            let halves = frame.edges.iter().flat_map(|edge| edge.halves());
            let mut edges: Vec<_> =
                halves.map(|half| HalfEdge { face: beyond(half.face), ..half }).collect();
            let mut meeting = vec![([own; 4], 1); frame.points.len()];
            for edge in &edges {
                let (sites, count) = &mut meeting[edge.ends[0] as usize];
                let Some(place) = sites.get_mut(*count) else { return Ok(None) };
                (*place, *count) = (edge.face, *count + 1);
            }
            try_grow(&mut points, meeting.len())?;
            let number = |((mut sites, _), point): (([u32; 4], usize), u32)| {
                sites.sort_unstable();
                *numbers.entry(sites).or_insert_with(|| {
                    points.push(frame.position(point));
                    points.len() as u32 - 1
                })
            };
            let shared: Vec<_> = meeting.into_iter().zip(0..).map(number).collect();
            for HalfEdge { face, ends } in &mut edges {
                *ends = ends.map(|end| shared[end as usize]);
                if *face < FIRST_SIDE && diagram.is_wanted(*face) {
                    let hash = |[a, b]: [u32; 2], [c, d]: [u32; 2]| {
                        Random(
                            Random(u64::from(a) << 32 | u64::from(b)).bits()
                                ^ (u64::from(c) << 32 | u64::from(d)),
                        )
                        .bits()
                    };
                    balance = balance.wrapping_add(hash([own, *face], *ends));
                    balance = balance.wrapping_sub(hash([*face, own], [ends[1], ends[0]]));
                }
            }
            edges.sort_by_cached_key(|edge| (edge.face, edge.ends[0]));
            cells.push(edges);
        }
        Ok((balance == 0).then_some(Self { diagram, points, cells }))
    }

    /// A face as a fan around its lowest corner, which both its sides choose.
    fn fan<'a>(&'a self, border: &'a [HalfEdge]) -> impl Iterator<Item = [DVec3; 3]> + 'a {
        let hub = border[0].ends[0];
        let far = border.iter().filter(move |edge| !edge.ends.contains(&hub));
        far.map(move |edge| [hub, edge.ends[0], edge.ends[1]].map(|it| self.points[it as usize]))
    }

    /// About how many triangles the cells' rough faces have in all.
    pub(super) fn rough_count(&self, relief: &Relief) -> f64 {
        let borders = self.cells.iter().flat_map(|edges| edges.chunk_by(|a, b| a.face == b.face));
        let of_face = |border: &[HalfEdge]| {
            let counted = |[a, b, c]: [DVec3; 3]| {
                if border[0].face < FIRST_SIDE { [a, b, c] } else { [b, c, c] }
            };
            self.fan(border).map(|it| relief.count(counted(it))).sum::<f64>()
        };
        borders.map(of_face).sum()
    }

    /// The surface around the wanted cells among `sites`.
    pub(super) fn cutter(&self, sites: Range<usize>, relief: Option<&Relief>) -> Result<Cutter> {
        let (diagram, mut walls, mut soup) = (&self.diagram, Vec::new(), Vec::new());
        let [min, max] = diagram.bounds();
        for site in sites.clone() {
            for border in self.cells[site].chunk_by(|a, b| a.face == b.face) {
                let (beyond, wall) = (border[0].face, walls.len() as u32);
                let mut add = |corners: [DVec3; 3]| soup.push((corners.map(DVec3::as_vec3), wall));
                match (beyond.checked_sub(FIRST_SIDE), relief) {
                    (None, _)
                        if sites.contains(&(beyond as usize)) && diagram.is_wanted(beyond) =>
                    {
                        continue;
                    }
                    (_, None) => self.fan(border).for_each(add),
                    (None, Some(relief)) => {
                        self.fan(border).for_each(|it| relief.divide(it, &mut add))
                    }
                    // A side of the box is clear of the mesh, and needs no points within.
                    (Some(_), Some(relief)) => {
                        let ends = || {
                            border.iter().map(|edge| edge.ends.map(|it| self.points[it as usize]))
                        };
                        let middle = ends().map(|it| it[0]).sum::<DVec3>() / border.len() as f64;
                        ends().for_each(|it| {
                            relief.divide_edge(it, &mut |[from, to]| add([middle, from, to]))
                        });
                    }
                }
                walls.push(match beyond.checked_sub(FIRST_SIDE) {
                    Some(side) => box_walls(min, max)[side as usize],
                    None => {
                        let cells = [site as u32, beyond].map(|it| diagram.given_number(it));
                        Wall { plane: diagram.bisector(site, beyond as usize)?, cells: Some(cells) }
                    }
                });
            }
        }
        let mut tool = Tool { is_rough: relief.is_some(), ..Tool::default() };
        let mut weld = KeyTable::try_new(3 * soup.len())?;
        (tool.triangles, tool.walls) =
            (try_with_capacity(soup.len())?, try_with_capacity(soup.len())?);
        for (corners, wall) in soup {
            tool.walls.push(wall);
            tool.triangles.push(corners.map(|corner| {
                let (number, is_new) = weld.insert(position_key(corner));
                if is_new {
                    tool.points.push(
                        relief.map_or(corner.as_dvec3(), |it| it.displace(corner.as_dvec3())),
                    );
                }
                number
            }));
        }
        Ok(Cutter { tool, walls })
    }
}
