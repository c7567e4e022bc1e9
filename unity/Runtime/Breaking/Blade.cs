using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Kerf.Unity
{
    /// <summary>Cuts each `Sliceable` and `ClothBody` that its edge passes through, except those of its wielder. It needs no collider.</summary>
    [DisallowMultipleComponent, AddComponentMenu("Kerf/Blade")]
    public sealed class Blade : MonoBehaviour
    {
        static readonly List<Blade> all = new List<Blade>();

        /// <summary>Where all that blades may cut stood in the last frame.</summary>
        static readonly Dictionary<MonoBehaviour, Vector3> lastPositions = new Dictionary<MonoBehaviour, Vector3>();

        [Tooltip("Where the edge starts, in this object's space. If it equals the tip, the edge is the longest axis of the mesh.")]
        public Vector3 hilt;

        [Tooltip("Where the edge ends, in this object's space.")]
        public Vector3 tip;

        [Tooltip("The least speed at which the edge enters an object, relative to that, in metres a second."), Min(0)]
        public float minSpeed = 1;

        [Tooltip("A move of more than this in one frame is a teleport, and cuts nothing. Zero never is."), Min(0)]
        public float teleportDistance = 5;

        [Tooltip("The layers that it cuts.")]
        public LayerMask layers = -1;

        [Tooltip("Raised after each cut of a prop or a character.")]
        public UnityEvent<SliceResult> onCut = new UnityEvent<SliceResult>();

        readonly List<Pass> passes = new List<Pass>();

        /// <summary>Objects whose failure has been logged.</summary>
        readonly HashSet<GameObject> refused = new HashSet<GameObject>();

        (Vector3 Hilt, Vector3 Tip)? last, fitted;

        internal static void SweepAll()
        {
            if (all.Count == 0)
            {
                lastPositions.Clear();
                return;
            }
            using var marker = Markers.Blades.Auto();

            // An event may add or destroy any of them. A disabled one stays until its cuts are done.
            for (int i = all.Count - 1; i >= 0; i = Math.Min(i, all.Count) - 1)
            {
                if (all[i].isActiveAndEnabled || all[i].passes.Count > 0) all[i].Sweep();
                else all.RemoveAt(i);
            }
            lastPositions.Clear();
            foreach (var target in Sliceable.Enabled) lastPositions[target] = target.transform.position;
            foreach (var cloth in ClothWorld.Enabled)
            {
                if (cloth is ClothBody body) lastPositions[body] = body.transform.position;
            }
        }

        static bool IsNear(MonoBehaviour target, (Vector3 Hilt, Vector3 Tip) before, (Vector3 Hilt, Vector3 Tip) now)
        {
            var swept = new Bounds(now.Hilt, Vector3.zero);
            swept.Encapsulate(now.Tip);
            swept.Encapsulate(before.Hilt);
            swept.Encapsulate(before.Tip);
            return target is ClothBody cloth ? cloth.IsNear(swept) : ((Sliceable)target).IsNear(swept);
        }

        /// <summary>The last frame's edge, carried along with a target. So a melon may fly through a blade that stands still.</summary>
        static (Vector3 Hilt, Vector3 Tip) SeenFrom(MonoBehaviour target, (Vector3 Hilt, Vector3 Tip) before)
        {
            var move = lastPositions.TryGetValue(target, out var then) ? target.transform.position - then : Vector3.zero;
            return (before.Hilt + move, before.Tip + move);
        }

        static float Travel((Vector3 Hilt, Vector3 Tip) before, (Vector3 Hilt, Vector3 Tip) now) => Mathf.Max((now.Hilt - before.Hilt).magnitude, (now.Tip - before.Tip).magnitude);

        bool IsJump(float travel) => !float.IsFinite(travel) || (teleportDistance > 0 && travel > teleportDistance);

        /// <summary>In the world; null if there is neither an edge nor a mesh to take one from.</summary>
        (Vector3 Hilt, Vector3 Tip)? FindEdge()
        {
            var edge = hilt.Equals(tip) ? fitted ??= FitToMesh() : (hilt, tip);
            return edge is var (from, to) ? (transform.TransformPoint(from), transform.TransformPoint(to)) : ((Vector3, Vector3)?)null;
        }

        (Vector3, Vector3)? FitToMesh()
        {
            var (longest, length) = (default((Vector3, Vector3)?), 0f);
            foreach (var filter in GetComponentsInChildren<MeshFilter>())
            {
                for (int axis = 0; axis < 3 && filter.sharedMesh != null; axis++)
                {
                    var (box, half, place) = (filter.sharedMesh.bounds, Vector3.zero, filter.transform.MatrixTo(transform));
                    half[axis] = box.extents[axis];
                    float reach = filter.transform.localToWorldMatrix.MultiplyVector(half).magnitude;
                    if (reach > length) (longest, length) = ((place.MultiplyPoint3x4(box.center - half), place.MultiplyPoint3x4(box.center + half)), reach);
                }
            }
            return longest;
        }

        void Sweep()
        {
            if (FindEdge() is not { } now)
            {
                Debug.LogError($"Kerf: '{name}': The blade has no edge. Set its Hilt and Tip, or put it on an object with a mesh.", this);
                enabled = false;
                return;
            }
            var before = last ?? now;
            if (isActiveAndEnabled && last != null)
            {
                foreach (var target in Sliceable.Enabled) Enter(target, SeenFrom(target, before), now);
                foreach (var cloth in ClothWorld.Enabled)
                {
                    if (cloth is ClothBody body) Enter(body, SeenFrom(body, before), now);
                }
            }
            last = now;
            for (int i = passes.Count - 1; i >= 0; i = Math.Min(i, passes.Count) - 1)
            {
                var pass = passes[i];
                if (Follow(pass, before, now)) continue;
                pass.Stroke.Dispose();
                passes.Remove(pass);
                if (pass.Cut is { IsDone: true, Result: { WasCut: true } }) Problems.Raise(onCut, pass.Cut.Result, this);
            }
        }

        void Enter(MonoBehaviour target, (Vector3 Hilt, Vector3 Tip) before, (Vector3 Hilt, Vector3 Tip) now)
        {
            float travel = Travel(before, now);
            if (travel == 0 || travel < minSpeed * Time.deltaTime || IsJump(travel) || !IsNear(target, before, now)) return;
            if ((layers.value & (1 << target.gameObject.layer)) == 0 || refused.Contains(target.gameObject) || IsWielders(target)) return;
            var stroke = new Stroke(target.gameObject);
            foreach (var pass in passes)
            {
                if (pass.Stroke.Target == stroke.Target && pass.IsInside) return;
            }
            passes.Add(new Pass(target, stroke, before));
        }

        /// <summary>Whether the blade hangs below it, or both below one character.</summary>
        bool IsWielders(MonoBehaviour target)
        {
            if (transform.IsChildOf(target.transform) || target.transform.IsChildOf(transform)) return true;
            for (var above = transform.parent; above != null; above = above.parent)
            {
                bool isCharacter = above.TryGetComponent(out Animator _) || above.TryGetComponent(out CharacterController _) || above.TryGetComponent(out Sliceable _);
                if (isCharacter && target.transform.IsChildOf(above)) return true;
            }
            return false;
        }

        /// <summary>Says whether the pass goes on. One cut is under way at a time, and the last sees the whole stroke.</summary>
        bool Follow(Pass pass, (Vector3 Hilt, Vector3 Tip) before, (Vector3 Hilt, Vector3 Tip) now)
        {
            if (pass.Cut is { IsDone: true } done && (done.Result.WasCut || done.Failure != null))
            {
                if (done.Failure != null && pass.Target != null) refused.Add(pass.Target.gameObject);
                return false;
            }
            bool isBusy = pass.Cut is { IsDone: false };
            if (pass.Target == null || !pass.Target.isActiveAndEnabled) return isBusy;
            try
            {
                before = SeenFrom(pass.Target, before);
                pass.IsInside &= isActiveAndEnabled && !IsJump(Travel(before, now));
                if (pass.IsInside)
                {
                    if (pass.Start is { } start) pass.Stroke.Move(start.Hilt, start.Tip);
                    pass.Stroke.Move(now.Hilt, now.Tip);
                    (pass.Start, pass.IsNew) = (null, pass.IsNew || pass.Stroke.Area > pass.Area);
                    pass.IsInside = IsNear(pass.Target, before, now);
                }
                if (isBusy || !pass.IsNew) return isBusy || pass.IsInside;
                (pass.IsNew, pass.Area) = (false, pass.Stroke.Area);
                if (pass.Target is ClothBody cloth) cloth.Cut(pass.Stroke);
                else pass.Cut = Slicer.SliceAsync(pass.Stroke, ((Sliceable)pass.Target).settings);
                return true;
            }
            catch (KerfException failure)
            {
                Problems.Log(failure, pass.Target);
                refused.Add(pass.Target.gameObject);
                return false;
            }
        }

        void OnEnable()
        {
            FrameLoop.Install();
            if (!all.Contains(this)) all.Add(this);
            (last, fitted) = (null, null);
            refused.Clear();
        }

        void OnDestroy()
        {
            all.Remove(this);
            foreach (var pass in passes) pass.Stroke.Dispose();
            passes.Clear();
        }

        void OnDrawGizmosSelected()
        {
            fitted = null;
            Gizmos.color = Color.red;
            if (FindEdge() is { } edge) Gizmos.DrawLine(edge.Hilt, edge.Tip);
        }

        /// <summary>The edge's way through one object.</summary>
        sealed class Pass
        {
            public readonly MonoBehaviour Target;
            public readonly Stroke Stroke;
            public (Vector3 Hilt, Vector3 Tip)? Start;
            public SliceOperation? Cut;
            public bool IsInside = true;

            /// <summary>Whether the stroke has grown since the last cut began.</summary>
            public bool IsNew;
            public double Area;

            public Pass(MonoBehaviour target, Stroke stroke, (Vector3, Vector3) start) => (Target, Stroke, Start) = (target, stroke, start);
        }
    }
}
