//! Rays at terrains, meshes and scenes, against Embree in robust mode.

mod crowd;
mod embree;
mod growth;

use crate::latency::frames;
use crate::race::race;
use crate::report::Figure::{Bytes, Seconds};
use crate::report::{Report, Target};
use embree::{Embree, HOW_TO_INSTALL};
use kerf::ffi::*;
use kerf::glam::Vec3;
use kerf_testkit::allocations::measure;
use kerf_testkit::assets::load;
use kerf_testkit::host::{Host, ok};
use kerf_testkit::model::Model;
use kerf_testkit::pick::ground::Ground;
use kerf_testkit::pick::workloads::{Props, Rays, cast_each, large_mesh, narrowed, plain_query};
use kerf_testkit::pick::{Pickable, tree_over};
use std::hint::black_box;

const NO_ASSETS: &str = "KERF_ASSETS is not set";

pub fn run(report: &mut Report) {
    let embree = Embree::load();
    let mut races = Races { report, embree: embree.as_ref(), host: Host::with_two_threads() };
    races.terrain("terrain 1025", || Some(Ground::hills([1024; 2])));
    races.terrain("terrain alps-montblanc.png", Ground::alps);
    races.mesh("mesh 303,104", || Some(large_mesh()), Rays::around_model, 1.0);
    races.mesh("mesh zdm2.glb", || load("scenes/zdm2.glb"), Rays::within_level, 1.1);
    races.scene("scene 10,000");
    races.threads("two threads");
    races.large_terrain("terrain 4097");
    crowd::run(races.report, races.embree, &races.host);
    growth::run(races.report, &races.host);
}

/// Casts every ray, and sums the distances.
type Peer<'a> = &'a dyn Fn(&[[Vec3; 2]]) -> f64;

struct Races<'a> {
    report: &'a mut Report,
    embree: Option<&'a Embree>,
    host: Host,
}

impl Races<'_> {
    /// `targets` are for camera rays and for grazing ones.
    fn rays(
        &mut self,
        name: &str,
        handle: impl Pickable,
        rays: &Rays,
        peer: (&str, Peer),
        targets: [f64; 2],
    ) {
        for ((kind, rays), target) in rays.kinds().into_iter().zip(targets) {
            let (query, narrow) = (plain_query(), narrowed(rays));
            let sum = cast_each(handle, &narrow, &query);
            let [kerf, other] = race([
                &mut || assert_eq!(cast_each(handle, &narrow, &query), sum),
                // Peers round otherwise, and let a few rays through.
                &mut || {
                    assert!((peer.1(&narrow) / sum - 1.0).abs() < 0.005, "{} disagrees", peer.0)
                },
            ])
            .map(|seconds| Seconds(seconds / rays.len() as f64));
            self.report.row(
                &format!("{name}, {kind} rays"),
                kerf,
                (peer.0, other),
                Target::AtLeast(target),
            );
            let batches: Vec<_> = narrow.chunks_exact(100).collect();
            let kerf = &mut |at: usize| _ = black_box(cast_each(handle, batches[at], &query));
            let other = &mut |at: usize| _ = black_box(peer.1(batches[at]));
            let workload = format!("{name}, 100 {kind} rays");
            frames(self.report, &workload, batches.len(), kerf, (peer.0, other));
        }
    }

    fn terrain(&mut self, name: &str, ground: fn() -> Option<Ground>) {
        if !self.report.wants(name) {
            return;
        }
        let Some(ground) = ground() else { return self.report.skip(name, NO_ASSETS) };
        let ((terrain, usage), rays) =
            (measure(|| ground.create(&self.host)), Rays::over_ground(&ground));
        let [columns, rows] = ground.cells.map(|cells| cells + 1);
        let positions = (0..columns * rows).map(|at| ground.position([at % columns, at / columns]));
        let positions: Vec<_> = positions.map(|position| position.as_vec3()).collect();
        if let Some(embree) = self.embree_for(name) {
            let corners = |number| ground.triangle(number).map(|[x, z]| z * columns + x);
            let scene = embree
                .mesh(&positions, &(0..ground.triangle_count()).map(corners).collect::<Vec<_>>());
            self.rays(name, terrain, &rays, ("Embree", &|rays| scene.cast_each(rays)), [1.5; 2]);
        }
        self.bytes(name, usage.held, ground.triangle_count() as usize, 2.0);
    }

    fn mesh(
        &mut self,
        name: &str,
        model: fn() -> Option<Model>,
        rays: fn(&Model) -> Rays,
        target: f64,
    ) {
        if !self.report.wants(name) {
            return;
        }
        let Some(model) = model() else { return self.report.skip(name, NO_ASSETS) };
        let (mesh, positions, rays) = (model.upload(&self.host), model.positions(), rays(&model));
        let (tree, usage) = measure(|| tree_over(mesh));
        if let Some(embree) = self.embree_for(name) {
            let scene = embree.mesh(&positions, &model.triangles);
            self.rays(name, tree, &rays, ("Embree", &|rays| scene.cast_each(rays)), [target; 2]);
            let [kerf, other] =
                race([&mut || ok(kerf_mesh_tree_destroy(tree_over(mesh))), &mut || {
                    drop(embree.mesh(&positions, &model.triangles))
                }])
                .map(Seconds);
            self.report.row(
                &format!("{name}, build"),
                kerf,
                ("Embree", other),
                Target::AtMost(1.5),
            );
        }
        self.bytes(name, usage.held, model.triangles.len(), 56.0);
    }

    fn scene(&mut self, name: &str) {
        if self.report.wants(name)
            && let Some(embree) = self.embree_for(name)
        {
            let props = Props::default();
            let meshes =
                props.models.each_ref().map(|it| embree.mesh(&it.positions(), &it.triangles));
            let peer =
                embree.instances(props.instances.iter().map(|&(at, placed)| (&meshes[at], placed)));
            let scene = props.create(&self.host).0;
            self.rays(name, scene, &props.rays, ("Embree", &|rays| peer.cast_each(rays)), [1.0; 2]);
        }
    }

    fn threads(&mut self, name: &str) {
        if !self.report.wants(name) {
            return;
        }
        let (ground, props) = (Ground::hills([1024; 2]), Props::default());
        let model = large_mesh();
        let terrain = ground.create(&self.host);
        self.two_threads(&format!("{name}, terrain"), terrain, &Rays::over_ground(&ground));
        let tree = tree_over(model.upload(&self.host));
        self.two_threads(&format!("{name}, mesh"), tree, &Rays::around_model(&model));
        self.two_threads(&format!("{name}, scene"), props.create(&self.host).0, &props.rays);
    }

    fn two_threads(&mut self, name: &str, handle: impl Pickable, rays: &Rays) {
        // Each half has both kinds, and is long beside the start of a thread.
        let rays = [rays.camera.as_slice(), &rays.grazing].concat().repeat(2);
        let narrow = narrowed(&rays);
        let (first, second) = narrow.split_at(rays.len() / 2);
        let cast = |rays| cast_each(handle, rays, &plain_query());
        let (sum, mut hits) = (cast(first), vec![KerfHit::default(); rays.len()]);
        let [one, calls, batch] = race([
            &mut || assert_eq!([cast(first), cast(second)], [sum; 2]),
            &mut || {
                std::thread::scope(|scope| {
                    scope.spawn(|| assert_eq!(cast(second), sum));
                    assert_eq!(cast(first), sum);
                })
            },
            &mut || ok(handle.try_batch(&rays, &plain_query(), &mut hits)),
        ])
        .map(|seconds| Seconds(seconds / rays.len() as f64));
        assert_eq!(hits[first.len()..].iter().map(|hit| hit.distance).sum::<f64>(), sum);
        for (kind, two) in [("single calls", calls), ("a batch", batch)] {
            self.report.note(&format!("{name}, {kind}"), one, ("on two threads", two));
        }
    }

    fn large_terrain(&mut self, name: &str) {
        if !self.report.wants(name) {
            return;
        }
        let [large, small] = [4096, 1024].map(|side| {
            let ground = Ground::hills([side; 2]);
            (ground.create(&self.host), Rays::over_ground(&ground))
        });
        for ((kind, far), (_, near)) in large.1.kinds().into_iter().zip(small.1.kinds()) {
            let (far, near) = (&narrowed(far), &narrowed(near));
            let [kerf, base] =
                race([&mut || assert!(cast_each(large.0, far, &plain_query()) > 0.0), &mut || {
                    assert!(cast_each(small.0, near, &plain_query()) > 0.0)
                }])
                .map(|seconds| Seconds(seconds / far.len() as f64));
            self.report.row(
                &format!("{name}, {kind} rays"),
                kerf,
                ("terrain 1025", base),
                Target::AtMost(2.0),
            );
        }
    }

    fn bytes(&mut self, name: &str, held: isize, triangles: usize, most: f64) {
        let (name, each) = (format!("{name}, bytes a triangle"), held as f64 / triangles as f64);
        self.report.row(&name, Bytes(each), ("the budget", Bytes(most)), Target::AtMost(1.0));
    }
}

impl<'a> Races<'a> {
    fn embree_for(&mut self, name: &str) -> Option<&'a Embree> {
        if self.embree.is_none() {
            self.report.skip(&format!("{name} against Embree"), HOW_TO_INSTALL);
        }
        self.embree
    }
}
