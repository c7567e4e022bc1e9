//! Welds, drops degenerate triangles and simplifies.

use super::{LevelOptions, simplify};
use crate::Result;
use crate::geometry::tolerance::rounding_of;
use crate::mesh::draft::Draft;
use crate::mesh::weld::{snap_together, try_weld_ids};
use glam::Vec3;

/// The options' lengths are the world's, and the draft will be `stretch` times as large there.
pub(super) fn clean(draft: &mut Draft, stretch: f64, options: &LevelOptions) -> Result<()> {
    let simplifies = options.simplify_error > 0.0;
    let weld = options.weld_distance.or(simplifies.then_some(0.0));
    if weld.is_none() && !options.drop_degenerate {
        return Ok(());
    }
    if let Some(distance) = weld {
        snap_together(&mut draft.positions, (f64::from(distance) / stretch).min(1e13) as f32)?;
        let ids = try_weld_ids(&draft.positions)?;
        draft.triangles.as_flattened_mut().iter_mut().for_each(|at| *at = ids[*at as usize]);
    }
    if simplifies {
        retain_triangles(draft, |[a, b, c]| a != b && b != c && c != a);
        simplify::simplify(draft, f64::from(options.simplify_error) / stretch)?;
        retain_triangles(draft, |[a, b, _]| a != b);
    }
    if options.drop_degenerate {
        retain_triangles(draft, has_area);
    }
    draft.drop_unused_positions()
}

/// Whether it is higher than the rounding of its longest side.
fn has_area(corners: [Vec3; 3]) -> bool {
    let [a, b, c] = corners.map(Vec3::as_dvec3);
    let longest_squared =
        a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
    (b - a).cross(c - a).length() > rounding_of(longest_squared)
}

fn retain_triangles(draft: &mut Draft, keep: impl Fn([Vec3; 3]) -> bool) {
    let mut kept = 0;
    for section in std::mem::take(&mut draft.sections) {
        for at in section.range() {
            let triangle = draft.triangles[at];
            draft.triangles[kept] = triangle;
            kept += usize::from(keep(triangle.map(|vertex| draft.positions[vertex as usize])));
        }
        draft.end_section(kept as u32, section.material);
    }
    draft.triangles.truncate(kept);
}
