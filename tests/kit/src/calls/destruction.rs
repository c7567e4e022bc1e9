//! Carving, and fracture that is local, rough or in a pattern.

use super::Session;
use super::compounds::take_piece;
use super::cuts::{keep_cut, with_desc};
use kerf::ffi::*;
use kerf::glam::DAffine3;

pub fn carve(s: &Session) -> Option<()> {
    with_desc(s, |mut slice| {
        let size = s.span(s.direction().abs() + 0.25).as_dvec3();
        let sized = DAffine3::from_translation(s.place().as_dvec3()) * DAffine3::from_scale(size);
        let mut desc = KerfCarveDesc {
            tool: s.below(5),
            sides: 3 + s.index(6),
            keep_removed: s.flag(),
            max_remaining_hulls: 1 + s.below(4),
            placement: crate::pick::transform(&(sized * s.turn())),
            ..Default::default()
        };
        if desc.tool == KERF_TOOL_HULL {
            (desc.hull, desc.placement) = (s.pick()?, s.transform());
        }
        let mut cut = KerfCut::default();
        if s.rarely(4) {
            desc.slice = &slice;
            s.trace(&slice);
            call!(s, kerf_compound_carve(s.pick()?, &desc, &mut cut))?;
            return take_piece(s, cut);
        }
        let hulls = if s.rarely(3) { s.pick_several::<KerfHull>(1, 2)? } else { Vec::new() };
        (slice.hulls, slice.hull_count) = (hulls.as_ptr(), hulls.len() as u32);
        desc.slice = &slice;
        s.trace(&slice);
        let mesh = s.pick::<KerfMesh>()?;
        call!(s, kerf_mesh_carve(mesh, &desc, &mut cut))?;
        keep_cut(s, mesh, &slice, cut)
    })
}

pub(super) fn blow(s: &Session) -> KerfFractureDesc {
    KerfFractureDesc {
        cell_count: 1 + s.below(5),
        seed: s.byte().into(),
        impact: s.place().into(),
        impact_radius: s.length(0.6),
        pattern: s.below(4),
        direction: if s.rarely(3) { s.span(s.vector()).into() } else { [0.0; 3] },
        rough_depth: s.slack(0.15),
        local: 1 - u32::from(s.rarely(3)),
        max_hulls: s.flag(),
        max_remaining_hulls: 1 + s.below(4),
        ..Default::default()
    }
}

pub fn hit(s: &Session) -> Option<()> {
    with_desc(s, |slice| {
        let (desc, mut cut) = (KerfFractureDesc { slice: &slice, ..blow(s) }, KerfCut::default());
        s.trace(&slice);
        if s.rarely(4) {
            call!(s, kerf_compound_fracture(s.pick()?, &desc, &mut cut))?;
            return take_piece(s, cut);
        }
        let mesh = s.pick::<KerfMesh>()?;
        call!(s, kerf_mesh_fracture(mesh, &desc, &mut cut))?;
        keep_cut(s, mesh, &slice, cut)
    })
}
