//! Turns a hierarchy of nodes into colliders.
//!
//! Names choose the nodes. A plan then divides each one's transform into a part that is baked and
//! a part that the host applies, and sizes the result. Only then is any geometry read.

mod clean;
mod form;
mod hierarchy;
mod level;
mod marks;
mod nodes;
mod options;
mod plan;
mod select;
mod shapes;
mod simplify;

pub use form::{LevelForm, Placement, Space};
pub(crate) use hierarchy::{Extent, Hierarchy, Visit};
pub use level::{Level, LevelCollider, LevelShape};
pub use nodes::LevelNode;
pub use options::{LevelOptions, Marks};

use crate::zone::Zone;
use crate::{Limits, Result};

impl Level {
    pub(crate) fn build(
        scene: &dyn Hierarchy,
        options: &LevelOptions,
        limits: &Limits,
    ) -> Result<Self> {
        let _zone = Zone::Level.enter();
        options.check()?;
        let plan = plan::Plan::of(scene, options, limits)?;
        let skipped_primitives = plan.skipped_primitives;
        let level = match options.form {
            LevelForm::Merged => shapes::merged(scene, plan, options, limits)?,
            _ => shapes::apart(scene, plan, options, limits)?,
        };
        Ok(Self { skipped_primitives, ..level })
    }
}
