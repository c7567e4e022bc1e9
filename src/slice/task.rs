//! One cut's arguments, and when it asks what is solid.

use super::options::{CapSection, SliceOptions};
use super::subject::Subject;
use crate::Result;
use crate::geometry::Plane;
use crate::mesh::Closure;
use crate::mesh::groups::Surface;

#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub(super) subject: &'a Subject<'a>,
    pub(super) surface: &'a Surface<'a>,
    /// If not, `surface` is the mesh as drawn, and a cut in doubt gives up.
    pub(super) is_decided: bool,
    /// In the mesh's space.
    pub(super) plane: &'a Plane,
    pub(super) options: &'a SliceOptions,
}

impl Task<'_> {
    /// Runs `cut` on a closed mesh as it is drawn, which nearly always serves, and on the solid
    /// surface if that gives nothing. The first try is made even if the answer is at hand, so
    /// that no result depends on which calls came before.
    pub(super) fn run<T: Default>(
        subject: &Subject<'_>,
        plane: &Plane,
        options: &SliceOptions,
        mut cut: impl FnMut(Task<'_>) -> Result<Option<T>>,
    ) -> Result<T> {
        let mesh = subject.mesh;
        // Without caps the pieces need lids, which only a decided mesh hands on.
        if mesh.closure != Closure::Unknown && options.cap.section != CapSection::None {
            let surface = &mesh.surface_as_drawn();
            if let Some(done) = cut(Task { subject, surface, is_decided: false, plane, options })? {
                return Ok(done);
            }
        }
        let surface = &mesh.solid_with(options.cap.close_open_loops)?;
        Ok(cut(Task { subject, surface, is_decided: true, plane, options })?.unwrap_or_default())
    }
}
