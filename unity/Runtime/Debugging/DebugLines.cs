using System;
using System.Collections.Generic;
using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>Draws what Kerf holds of the whole scene as gizmos, in play mode. Put one on any object.</summary>
    [DisallowMultipleComponent, AddComponentMenu("Kerf/Debug Lines")]
    public sealed class DebugLines : MonoBehaviour
    {
        [Tooltip("What to draw.")]
        public KerfDebugKinds kinds = KerfDebugKinds.All;

        /// <summary>Objects that no cut has read yet; null for one that cannot be. Filling their own caches would change what a later cut sees.</summary>
        readonly Dictionary<GameObject, CutSource?> previews = new Dictionary<GameObject, CutSource?>();

        readonly HashSet<GameObject> drawn = new HashSet<GameObject>();
        [NonSerialized] KerfDebugLine[] lines = Array.Empty<KerfDebugLine>();

        delegate int Source(KerfDebugKinds kinds, Span<KerfDebugLine> lines);

        void OnDrawGizmos()
        {
            if (!isActiveAndEnabled || !Application.isPlaying) return;
            Gizmos.matrix = Matrix4x4.identity;
            if ((kinds & KerfDebugKinds.Hulls) != 0) DrawAllHulls();

            // Its members' hulls are those of its pieces.
            foreach (var support in Support.All)
            {
                if (support.ToWorld is { } toWorld) Draw(support.Native.GetDebugLines, KerfDebugKinds.Bonds, toWorld);
            }
            ClothWorld.Wait();
            foreach (var body in ClothWorld.Enabled)
            {
                if (body.Built is var (cloth, space)) Draw(cloth.GetDebugLines, KerfDebugKinds.All, space.RigidMatrix());
            }
        }

        void OnDisable()
        {
            drawn.Clear();
            DropPreviews();
        }

        void DrawAllHulls()
        {
            drawn.Clear();
            foreach (var cache in CutCache.Enabled)
            {
                // A piece that carries others holds only its own hulls, and they hold theirs.
                var source = cache.TryGetComponent(out Piece _) ? cache.Source : CutCache.Find(cache.gameObject, null);
                if (source is { IsIntact: true } && drawn.Add(cache.gameObject)) DrawHulls(source, cache.transform);
            }
            foreach (var sliceable in Sliceable.Enabled)
            {
                var root = Roots.Of(sliceable.gameObject);
                if (drawn.Add(root) && Preview(root, sliceable.settings) is { } source) DrawHulls(source, root.transform);
            }
            DropPreviews();
        }

        CutSource? Preview(GameObject root, SliceSettings settings)
        {
            if (previews.TryGetValue(root, out var source) && (source == null || source.IsCurrentFor(root))) return source;
            source?.Compound.Dispose();
            try
            {
                return previews[root] = CutReader.Read(root, settings, Roots.IsCharacter(root));
            }
            catch (KerfException failure)
            {
                Problems.Log(failure, root);
                return previews[root] = null;
            }
        }

        /// <summary>Those that were not drawn this time.</summary>
        void DropPreviews()
        {
            foreach (var root in new List<GameObject>(previews.Keys))
            {
                if (!drawn.Contains(root) && previews.Remove(root, out var source)) source?.Compound.Dispose();
            }
        }

        void DrawHulls(CutSource source, Transform root)
        {
            if (source.Joints is not { } joints)
            {
                Draw(source.Compound.GetDebugLines, KerfDebugKinds.Hulls, root.localToWorldMatrix);
                return;
            }

            // A character's hulls are in the bind pose, and each rides its joint.
            var hulls = source.Compound.GetHulls();
            var colliders = new KerfCompoundCollider[hulls.Length];
            source.Compound.GetColliders(colliders);
            for (int i = 0; i < hulls.Length; i++)
            {
                int joint = colliders[i].Joint;
                if (source.Colliders[i] == null || (joint >= 0 && joints[joint] == null)) continue;
                Draw(hulls[i].GetDebugLines, KerfDebugKinds.Hulls, joint < 0 ? root.localToWorldMatrix : joints[joint]!.localToWorldMatrix * source.Model.BindPoses[joint]);
            }
            KerfObject.DisposeAll(hulls);
        }

        void Draw(Source source, KerfDebugKinds offered, Matrix4x4 toWorld)
        {
            int count = source(kinds & offered, default);
            if (count > lines.Length) lines = new KerfDebugLine[2 * count];
            foreach (ref readonly var line in lines.AsSpan(0, source(kinds & offered, lines)))
            {
                Gizmos.color = new Color32(line.Color.X, line.Color.Y, line.Color.Z, line.Color.W);
                Gizmos.DrawLine(toWorld.MultiplyPoint3x4(line.Start.ToUnity()), toWorld.MultiplyPoint3x4(line.End.ToUnity()));
            }
        }
    }
}
