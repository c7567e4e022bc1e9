//! Lists the shapes to make, and refuses them before any is made if they pass a limit.

use super::form::Bake;
use super::marks::{Kind, Role};
use super::select;
use super::{Extent, Hierarchy, LevelCollider, LevelForm, LevelOptions, LevelShape, Visit};
use crate::limits::check_limit;
use crate::memory::{try_filled, try_grow};
use crate::mesh::Mesh;
use crate::{Limits, Result};
use std::collections::BTreeMap;
use std::sync::Arc;

/// How to make one shape, or one for each shell.
pub(super) struct Recipe {
    /// The first node that needs it.
    pub(super) node: usize,
    pub(super) owner: usize,
    pub(super) kind: Kind,
    pub(super) bake: Bake,
    /// The most that a collider which uses it lengthens a line.
    pub(super) stretch: f64,
}

pub(super) struct Plan {
    pub(super) recipes: Vec<Recipe>,
    /// Each one's `shape` is still the number of a recipe.
    pub(super) colliders: Vec<LevelCollider>,
    /// What all the recipes hold together.
    pub(super) total: Extent,
    pub(super) skipped_primitives: u64,
}

struct Planner<'a> {
    scene: &'a dyn Hierarchy,
    options: &'a LevelOptions,
    limits: &'a Limits,
    plan: Plan,
    /// By owner.
    extents: Vec<Option<Extent>>,
    /// By node.
    names: Vec<Option<Arc<str>>>,
    shared: BTreeMap<(usize, Kind, [u32; 9]), usize>,
}

impl Plan {
    pub(super) fn of(
        scene: &dyn Hierarchy,
        options: &LevelOptions,
        limits: &Limits,
    ) -> Result<Self> {
        let mut planner = Planner {
            scene,
            options,
            limits,
            plan: Self {
                recipes: Vec::new(),
                colliders: Vec::new(),
                total: Extent::default(),
                skipped_primitives: 0,
            },
            extents: try_filled(None, scene.node_count())?,
            names: try_filled(None, scene.node_count())?,
            shared: BTreeMap::new(),
        };
        for (visit, role) in scene.visits().iter().zip(select::roles(scene, options)?) {
            if let Some((role, owner)) = role.zip(scene.owner(visit.node)) {
                planner.add(visit, role, owner).map_err(|error| scene.blame(visit.node, error))?;
            }
        }
        Ok(planner.plan)
    }
}

impl Planner<'_> {
    fn add(&mut self, visit: &Visit, role: Role, owner: usize) -> Result<()> {
        let (scene, node) = (self.scene, visit.node);
        let extent = self.extents[owner].map_or_else(|| scene.extent(owner), Ok)?;
        self.extents[owner] = Some(extent);
        self.plan.skipped_primitives += extent.skipped_primitives;
        if extent.triangles == 0 {
            return Ok(());
        }
        let placements = scene.placements(visit)?;
        let count = (self.plan.colliders.len() + placements.len()) as u64;
        check_limit(count, "colliders", self.limits.max_nodes, "max_nodes")?;
        try_grow(&mut self.plan.colliders, placements.len())?;
        let name = self.names[node].get_or_insert_with(|| scene.name(node).into()).clone();
        for (instance, world) in (0..).zip(&placements) {
            let (bake, placement) = self.options.form.divide(world, &self.options.space)?;
            let recipe =
                Recipe { node, owner, kind: role.kind, bake, stretch: placement.stretch() };
            let shape = self.find_or_add(recipe, extent)? as u32;
            let (name, node, is_collision_only) =
                (name.clone(), Some(node as u32), role.is_collision_only);
            self.plan.colliders.push(LevelCollider {
                name,
                node,
                instance,
                shape,
                placement,
                is_collision_only,
            });
            self.check_size()?;
        }
        Ok(())
    }

    fn find_or_add(&mut self, recipe: Recipe, extent: Extent) -> Result<usize> {
        let Plan { recipes, total, .. } = &mut self.plan;
        if matches!(self.options.form, LevelForm::Rigid | LevelForm::Shared) {
            let bits = recipe
                .bake
                .transform
                .matrix3
                .to_cols_array()
                .map(|part| (part as f32 + 0.0).to_bits());
            let number =
                *self.shared.entry((recipe.owner, recipe.kind, bits)).or_insert(recipes.len());
            if let Some(known) = recipes.get_mut(number) {
                known.stretch = known.stretch.max(recipe.stretch);
                return Ok(number);
            }
        }
        total.vertices += extent.vertices;
        total.triangles += extent.triangles;
        total.sections += extent.sections;
        try_grow(recipes, 1)?;
        recipes.push(recipe);
        Ok(recipes.len() - 1)
    }

    fn check_size(&self) -> Result<()> {
        let (Plan { recipes, colliders, total, .. }, limits) = (&self.plan, self.limits);
        let records = recipes.len() * size_of::<(LevelShape, Mesh)>() + size_of_val(&colliders[..]);
        let bytes =
            16 * total.vertices + 12 * total.triangles + 40 * total.sections + records as u64;
        check_size(total.triangles, total.vertices, bytes, limits)
    }
}

/// Refuses a level whose shapes together come to this much.
pub(super) fn check_size(triangles: u64, vertices: u64, bytes: u64, limits: &Limits) -> Result<()> {
    check_limit(triangles, "triangles", limits.max_triangles, "max_triangles")?;
    check_limit(vertices, "vertices", limits.max_vertices, "max_vertices")?;
    check_limit(bytes, "bytes", limits.max_bytes, "max_bytes")
}
