//! What a host can ask of a level.

use super::{LevelForm, Space};
use crate::Result;
use crate::convex::{DecomposeOptions, HullOptions};
use crate::error::ensure;

/// What the marks in nodes' names mean: Unreal's, such as `UCX_`, and Godot's, such as `-colonly`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Marks {
    /// A marked node gives the shape that its mark asks for, and a collision-only node replaces
    /// the one that it is named after. Other nodes give their own shape.
    #[default]
    Honor,
    /// As [`Self::Honor`], but nodes without a mark give nothing.
    Require,
    /// They mean nothing.
    Ignore,
}

/// How nodes become colliders. Lengths are in the host's world.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LevelOptions {
    /// How much of each transform is baked.
    pub form: LevelForm,
    /// The host's axes, unit and winding.
    pub space: Space,
    /// If there are any, only nodes whose name, or an ancestor's, matches one of these patterns
    /// give colliders. `*` stands for any text and `?` for one character.
    pub include: Vec<String>,
    /// Nodes whose name matches one of these give none, nor do those below them.
    pub exclude: Vec<String>,
    /// What the marks in names mean.
    pub marks: Marks,
    /// Whether a node without a mark gives its convex hull.
    pub convex: bool,
    /// Above 1, such a node is decomposed into at most this many hulls, a collider each.
    pub max_hulls: u32,
    /// As [`DecomposeOptions::max_error`].
    pub max_hull_error: f32,
    /// The caps on hulls. Flat geometry always gets a thin one.
    pub hull_options: HullOptions,
    /// Joins vertices that lie within this distance. Zero joins those at equal positions.
    pub weld_distance: Option<f32>,
    /// Whether triangles without area are dropped.
    pub drop_degenerate: bool,
    /// If above zero, vertices are removed while the old surface and the new stay within this
    /// distance of each other.
    pub simplify_error: f32,
}

impl Default for LevelOptions {
    fn default() -> Self {
        Self {
            form: LevelForm::default(),
            space: Space::default(),
            include: Vec::new(),
            exclude: Vec::new(),
            marks: Marks::default(),
            convex: false,
            max_hulls: 1,
            max_hull_error: DecomposeOptions::default().max_error,
            hull_options: HullOptions::default(),
            weld_distance: None,
            drop_degenerate: false,
            simplify_error: 0.0,
        }
    }
}

impl LevelOptions {
    pub(crate) fn check(&self) -> Result<()> {
        for (name, length) in [
            ("weld_distance", self.weld_distance.unwrap_or(0.0)),
            ("simplify_error", self.simplify_error),
        ] {
            ensure!(
                (0.0..f32::INFINITY).contains(&length),
                "{name} is {length}; it must be finite and not negative"
            );
        }
        self.decompose_options().check()
    }

    pub(super) fn decompose_options(&self) -> DecomposeOptions {
        let (max_hulls, max_error) = (self.max_hulls, self.max_hull_error);
        DecomposeOptions { max_hulls, max_error, hull_options: self.hull_options }
    }
}
