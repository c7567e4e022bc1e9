//! Carries out a plan.

use super::marks::Kind;
use super::plan::{Plan, Recipe, check_size};
use super::{Hierarchy, Level, LevelCollider, LevelOptions, LevelShape, Placement, clean};
use crate::convex::{Hull, decompose};
use crate::geometry::lanes::with_lanes;
use crate::geometry::{MAX_COORDINATE, check_points};
use crate::limits::check_limit;
use crate::memory::{try_collect, try_filled, try_grow, try_with_capacity};
use crate::mesh::draft::Draft;
use crate::mesh::weld::try_weld_ids;
use crate::mesh::{Section, Winding};
use crate::spatial::DisjointSets;
use crate::{Limits, Result};
use glam::{DAffine3, Vec3};
use std::collections::BTreeMap;
use std::sync::Arc;

/// A shape before it is a mesh.
type Part = (Draft, Option<Hull>);

/// The shapes made so far. Hulls can be larger than what they wrap, which no plan foresees.
#[derive(Default)]
struct Shapes {
    list: Vec<LevelShape>,
    triangles: u64,
    vertices: u64,
    bytes: u64,
}

impl Shapes {
    fn add(&mut self, shape: Option<LevelShape>, limits: &Limits) -> Result<()> {
        let Some(shape) = shape else { return Ok(()) };
        self.triangles += shape.mesh.triangles().len() as u64;
        self.vertices += shape.mesh.positions().len() as u64;
        self.bytes += shape.bytes() as u64;
        check_limit(self.list.len() as u64 + 1, "colliders", limits.max_nodes, "max_nodes")?;
        check_size(self.triangles, self.vertices, self.bytes, limits)?;
        try_grow(&mut self.list, 1)?;
        self.list.push(shape);
        Ok(())
    }
}

/// A collider for each instance of each node.
pub(super) fn apart(
    scene: &dyn Hierarchy,
    plan: Plan,
    options: &LevelOptions,
    limits: &Limits,
) -> Result<Level> {
    let mut shapes = Shapes { list: try_with_capacity(plan.recipes.len())?, ..Shapes::default() };
    let mut made = try_with_capacity(plan.recipes.len())?;
    for_each_baked(scene, &plan.recipes, |recipe, draft| {
        let first = shapes.list.len() as u32;
        for part in parts(draft, recipe.kind, options)? {
            shapes.add(finish(part, recipe.stretch, options)?, limits)?;
        }
        made.push(first..shapes.list.len() as u32);
        Ok(())
    })?;

    let shapes_of = |collider: &LevelCollider| made[collider.shape as usize].clone();
    let count: u64 = plan.colliders.iter().map(|it| shapes_of(it).len() as u64).sum();
    check_limit(count, "colliders", limits.max_nodes, "max_nodes")?;
    let colliders = plan
        .colliders
        .iter()
        .flat_map(|it| shapes_of(it).map(|shape| LevelCollider { shape, ..it.clone() }));
    let colliders = try_collect(count as usize, colliders)?;
    Ok(Level { colliders, shapes: shapes.list, ..Level::default() })
}

/// One collider for all the nodes, or one for each hull of their decomposition.
pub(super) fn merged(
    scene: &dyn Hierarchy,
    plan: Plan,
    options: &LevelOptions,
    limits: &Limits,
) -> Result<Level> {
    let mut whole = Draft {
        positions: try_with_capacity(plan.total.vertices as usize)?,
        triangles: try_with_capacity(plan.total.triangles as usize)?,
        ..Draft::default()
    };
    for_each_baked(scene, &plan.recipes, |recipe, draft| {
        let kind = if options.convex { Kind::Triangles } else { recipe.kind };
        parts(draft, kind, options)?.into_iter().try_for_each(|(part, _)| whole.append(part))
    })?;
    let mut shapes = Shapes::default();
    for part in parts(whole, Kind::unmarked(options), options)? {
        shapes.add(finish(part, 1.0, options)?, limits)?;
    }
    let colliders = (0..shapes.list.len() as u32).map(|shape| LevelCollider {
        name: "".into(),
        node: None,
        instance: 0,
        shape,
        placement: Placement::IDENTITY,
        is_collision_only: false,
    });
    let colliders = try_collect(shapes.list.len(), colliders)?;
    Ok(Level { colliders, shapes: shapes.list, ..Level::default() })
}

/// Reads each mesh once, and keeps it until its last use, which takes it without a copy.
fn for_each_baked(
    scene: &dyn Hierarchy,
    recipes: &[Recipe],
    mut take: impl FnMut(&Recipe, Draft) -> Result<()>,
) -> Result<()> {
    let mut last_use = try_filled(0, scene.node_count())?;
    recipes.iter().enumerate().for_each(|(at, recipe)| last_use[recipe.owner] = at);
    let mut kept = BTreeMap::new();
    for (at, recipe) in recipes.iter().enumerate() {
        let mut bake = || {
            let mut draft =
                kept.remove(&recipe.owner).map_or_else(|| scene.geometry(recipe.owner), Ok)?;
            if at < last_use[recipe.owner] {
                kept.insert(
                    recipe.owner,
                    Draft::bare(&draft.positions, &draft.triangles, &draft.sections)?,
                );
            }
            if recipe.bake.transform != DAffine3::IDENTITY {
                transform(&mut draft.positions, recipe.bake.transform)?;
            }
            if recipe.bake.turns_over {
                draft.turn_over();
            }
            take(recipe, draft)
        };
        bake().map_err(|error| scene.blame(recipe.node, error))?;
    }
    Ok(())
}

fn transform(points: &mut [Vec3], by: DAffine3) -> Result<()> {
    let all_fit = with_lanes!(_simd => transform_each(points, by));
    if all_fit { Ok(()) } else { check_points(points, "its transformed positions") }
}

/// The compiler vectorises this for each instruction set.
#[inline(always)]
fn transform_each(points: &mut [Vec3], by: DAffine3) -> bool {
    let fits = |part: f32| part.abs() <= MAX_COORDINATE;
    let mut all_fit = true;
    for point in points {
        *point = by.transform_point3(point.as_dvec3()).as_vec3();
        all_fit &= fits(point.x) & fits(point.y) & fits(point.z);
    }
    all_fit
}

fn parts(draft: Draft, kind: Kind, options: &LevelOptions) -> Result<Vec<Part>> {
    let Some(&Section { material, .. }) = draft.sections.first() else { return Ok(Vec::new()) };
    let part_of = |hull: Hull| {
        let triangles = try_collect(hull.triangle_count(), hull.triangles())?;
        let mut part = Draft { triangles, ..Draft::bare(hull.vertices(), &[], &[])? };
        part.end_section(hull.triangle_count() as u32, material);
        Ok((part, Some(hull)))
    };
    let thickening = options.hull_options.thickening();
    let wrap = |points: &[Vec3]| part_of(Hull::from_points(points, &thickening)?);
    match kind {
        Kind::Triangles => Ok(vec![(draft, None)]),
        Kind::Hull => Ok(vec![wrap(&draft.positions)?]),
        Kind::HullForEachShell => {
            let shells = shells(&draft)?;
            let mut parts = try_with_capacity(shells.len())?;
            for points in shells {
                parts.push(wrap(&points)?);
            }
            Ok(parts)
        }
        Kind::Decomposition => {
            let mesh = draft.into_bare_mesh(Winding::Standard);
            let hulls = decompose(&mesh, &options.decompose_options(), &mut |_| true)?.hulls;
            hulls.into_iter().map(part_of).collect()
        }
    }
}

/// The positions of each group of triangles that connect through positions.
fn shells(draft: &Draft) -> Result<Vec<Vec<Vec3>>> {
    let mut sets = DisjointSets::from_parents(try_weld_ids(&draft.positions)?);
    for &[a, b, c] in &draft.triangles {
        sets.join(a, b);
        sets.join(a, c);
    }
    let (labels, count) = sets.into_labels();
    let mut shells = try_filled(Vec::new(), count)?;
    for (label, &position) in labels.into_iter().zip(&draft.positions) {
        try_grow(&mut shells[label as usize], 1)?;
        shells[label as usize].push(position);
    }
    Ok(shells)
}

/// Gives nothing if no triangle is left.
fn finish(
    (mut draft, hull): Part,
    stretch: f64,
    options: &LevelOptions,
) -> Result<Option<LevelShape>> {
    if hull.is_none() {
        clean::clean(&mut draft, stretch, options)?;
    }
    let shape = |draft: Draft| LevelShape {
        mesh: Arc::new(draft.into_bare_mesh(options.space.winding())),
        hull: hull.map(Arc::new),
    };
    Ok((!draft.triangles.is_empty()).then(|| shape(draft)))
}
