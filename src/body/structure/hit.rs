//! Breaks members where a hit lands.

use super::bonding::Newcomer;
use super::loads::around;
use super::member::{Member, MemberId};
use super::state::Structure;
use crate::Result;
use crate::error::{ensure, error};
use crate::geometry::check_points;
use crate::limits::check_limit;
use crate::memory::{try_collect, try_grow};
use crate::slice::{FractureOptions, Impact, Piece, Scatter, Sites};
use crate::spatial::closest::{area_normal, blend, closest_weights};
use glam::{DVec3, Vec3};
use std::f64::consts::PI;
use std::ops::Range;

impl Structure {
    /// Breaks shards loose from the members within an impact's radius, as a local fracture does, and
    /// gives the ids of the pieces. What stays of a member takes its place, and the shards fall in
    /// the next step. The impact is in the world, and the members share the count of cells.
    /// `options.local` and the transform in `options` are not used.
    pub fn hit(&mut self, scatter: &Scatter, options: &FractureOptions) -> Result<Range<MemberId>> {
        let no_impact =
            || error!(InvalidArgument, "a hit needs an impact with a radius above zero");
        let Impact { point, radius } = scatter.impact.ok_or_else(no_impact)?;
        ensure!(
            options.slice.pose.is_none(),
            "there is a pose, but members are in their bind pose"
        );
        let mut options = FractureOptions { local: true, ..options.clone() };
        // A hit that meets nothing is held to the same rules.
        options.check(&Sites::Scattered(*scatter))?;

        let (graph, region) = (&self.graph, around(point.as_dvec3(), radius.into()));
        let near = graph.near(&region);
        let area = |&slot| match near.len() {
            1 => 1.0,
            _ => area_within(&graph.nodes[slot].member, point.as_dvec3(), radius.into()),
        };
        let areas = try_collect(near.len(), near.iter().map(area))?;
        let whole: f64 = areas.iter().sum();
        let (mut newcomers, mut replaced) = (Vec::new(), Vec::new());
        for (slot, area) in near.into_iter().zip(areas) {
            let member = &graph.nodes[slot].member;
            let transform = member.options.transform;
            let offset = point.as_dvec3() - transform.translation();
            let point = (transform.linear().inverse() * offset).as_vec3();
            check_points(&[point], "the impact in a member's space")?;
            // With no surface in reach, the hit is deep within one member.
            let share = f64::from(scatter.count) * if whole > 0.0 { area / whole } else { 1.0 };
            let (count, impact) = ((share + 0.5) as u32, Some(Impact { point, radius }));
            let sites = Sites::Scattered(Scatter { count: count.max(1), impact, ..*scatter });
            options.slice.transform = Some(transform);
            let cut = member.compound.fracture(&sites, &options)?;
            let total = (newcomers.len() + cut.pieces.len()) as u64;
            check_limit(total, "pieces", options.slice.limits.max_pieces, "max_pieces")?;
            replaced.extend((!cut.cut.has_missed()).then_some(slot));
            try_grow(&mut newcomers, cut.pieces.len())?;
            for (compound, piece) in cut.pieces.into_iter().zip(&cut.cut.pieces) {
                let (options, is_shard) = (member.options, piece.cell != Piece::UNBROKEN);
                newcomers.push(Newcomer {
                    compound,
                    options,
                    parent: Some(slot),
                    is_shard,
                    side: None,
                });
            }
        }
        self.admit(&newcomers, &replaced, false)
    }
}

/// About how much of its surface is within a ball. A pane then counts as much as a wall, and the
/// frame around it not at all.
fn area_within(member: &Member, center: DVec3, radius: f64) -> f64 {
    let (mesh, transform) = (&member.compound.mesh, member.options.transform);
    let within = |&triangle: &[u32; 3]| {
        let place = |at: Vec3| transform.apply(at.as_dvec3()) - center;
        let corners @ [a, b, c] = mesh.corners(triangle).map(place);
        if a.min(b).min(c).max_element() > radius || a.max(b).max(c).min_element() < -radius {
            return 0.0;
        }
        let nearest = blend(corners, closest_weights(DVec3::ZERO, corners));
        let disc = PI * (radius * radius - nearest.length_squared());
        disc.min(area_normal(corners).length() / 2.0).max(0.0)
    };
    mesh.triangles().iter().map(within).sum::<f64>().min(2.0 * PI * radius * radius)
}
