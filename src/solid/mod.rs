//! What a mesh encloses, its mass, and the many-plane clipper.

pub(crate) mod wireframe;
