using System;
using Kerf.Native;
using static Kerf.Native.KerfNative;

namespace Kerf
{
    /// <summary>Instances of shapes that are picked together. It keeps their geometry alive, and follows its edits.</summary>
    public sealed unsafe partial class KerfScene : KerfRayTarget
    {
        public static KerfScene Create(KerfContext context)
        {
            RawScene scene;
            NotNull(context, nameof(context)).Check(kerf_scene_create(context.Raw, &scene));
            return new KerfScene(context, scene);
        }

        /// <summary>`user` comes back with the instance's hits.</summary>
        public KerfInstance Add(KerfShape shape, uint layers = 1, ulong user = 0)
        {
            KerfInstance instance;
            Check(kerf_scene_add(Raw, (RawShapeDesc*)&shape.Desc, layers, user, (RawInstance*)&instance), shape.Geometry);
            return instance;
        }

        /// <summary>Adds each of a level's colliders. Collider `i` gets the user value `firstUser + i`.</summary>
        public KerfInstance[] AddLevel(KerfLevel level, uint layers = 1, ulong firstUser = 0)
        {
            var instances = new KerfInstance[NotNull(level, nameof(level)).Info.ColliderCount];
            fixed (KerfInstance* first = instances)
                Check(kerf_scene_add_level(Raw, level.Raw, layers, firstUser, (RawInstance*)first, (uint)instances.Length), level);
            return instances;
        }

        public void Remove(KerfInstance instance) => Check(kerf_scene_remove(Raw, RawOf(instance)));

        public void SetTransform(KerfInstance instance, KerfTransform transform) =>
            Check(kerf_scene_set_transform(Raw, RawOf(instance), (RawTransform*)&transform));

        /// <summary>Moves many instances, several times as fast as a call for each.</summary>
        public void SetTransforms(ReadOnlySpan<KerfInstance> instances, ReadOnlySpan<KerfTransform> transforms)
        {
            if (instances.Length != transforms.Length)
                throw KerfException.Invalid($"there are {transforms.Length} transforms for {instances.Length} instances");
            fixed (KerfInstance* moved = instances)
            fixed (KerfTransform* places = transforms)
                Check(kerf_scene_set_transforms(Raw, (RawInstance*)moved, (uint)instances.Length, 0, (RawTransform*)places, 0));
        }

        public void SetEnabled(KerfInstance instance, bool enabled) => Check(kerf_scene_set_enabled(Raw, RawOf(instance), enabled ? 1u : 0u));

        public void SetLayers(KerfInstance instance, uint layers) => Check(kerf_scene_set_layers(Raw, RawOf(instance), layers));

        /// <summary>Rebuilds the tree for the quickest queries, as after loading a level.</summary>
        public void Optimize() => Check(kerf_scene_optimize(Raw));

        /// <summary>Finds what is under a pixel. A radius, in world units, forgives a near miss.</summary>
        public bool Pick(in KerfCameraDesc camera, double x, double y, out KerfHit hit, double radius = 0, KerfQuery query = default)
        {
            KerfQueryDesc room;
            fixed (KerfInstance* ignore = query)
            fixed (void* view = &camera, result = &hit)
                Check(kerf_scene_pick(Raw, (RawCameraDesc*)view, x, y, radius, query.Raw(ignore, &room), (RawHit*)result));
            return hit.IsHit;
        }

        /// <summary>Lists the instances behind the rectangle between two pixels, and gives their count. An empty span only counts.</summary>
        public int Select(in KerfCameraDesc camera, Double2 corner, Double2 opposite, KerfSelectMode mode, Span<KerfSelected> selected, KerfQuery query = default)
        {
            var corners = new Double4(corner.X, corner.Y, opposite.X, opposite.Y);
            KerfQueryDesc room;
            uint count;
            fixed (KerfInstance* ignore = query)
            fixed (void* view = &camera, first = selected)
            {
                Check(kerf_scene_select(
                    Raw, (RawCameraDesc*)view, &corners.X, (uint)mode, query.Raw(ignore, &room), (RawSelected*)first, (uint)selected.Length, 0, &count));
            }
            return (int)count;
        }

        /// <summary>Lists the instances that touch a sphere, a box, a capsule or a hull, and gives their count. An empty span only counts.</summary>
        public int Overlap(KerfShape volume, Span<KerfSelected> touched, KerfQuery query = default)
        {
            KerfQueryDesc room;
            uint count;
            fixed (KerfInstance* ignore = query)
            fixed (KerfSelected* first = touched)
            {
                Check(
                    kerf_scene_overlap(Raw, (RawShapeDesc*)&volume.Desc, query.Raw(ignore, &room), (RawSelected*)first, (uint)touched.Length, 0, &count),
                    volume.Geometry);
            }
            return (int)count;
        }

        private protected override int Cast(RawRay* ray, RawQueryDesc* query, RawHit* hit) => kerf_scene_raycast(Raw, ray, query, hit);

        private protected override int CastBatch(RawRay* rays, uint count, RawQueryDesc* query, RawHit* hits) =>
            kerf_scene_raycast_batch(Raw, rays, count, 0, query, hits, 0);

        static RawInstance RawOf(KerfInstance instance) => new RawInstance { id = instance.Id };
    }
}
