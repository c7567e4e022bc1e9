//! A tree whose items come, move and go.

mod edit;
mod motion;

pub(crate) use edit::DynamicTree;
