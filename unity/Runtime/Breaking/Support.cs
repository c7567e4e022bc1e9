using System;
using System.Buffers;
using System.Collections.Generic;
using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>The structure that holds up the pieces of an anchored object, and drops those that it no longer can.</summary>
    sealed class Support
    {
        /// <summary>The foot reaches this far up, in metres, so that it holds all of a base that is not quite level.</summary>
        const float FootHeight = 0.01f;

        public static readonly List<Support> All = new List<Support>();

        public readonly KerfStructure Native;

        readonly Dictionary<int, Piece> members = new Dictionary<int, Piece>();
        readonly double strength;
        readonly Vector3? footUp;

        /// <summary>Where the object stood at its first cut. The structure stays there, and all its pieces share the object's space.</summary>
        readonly Matrix4x4 place;
        readonly Quaternion rotation;

        bool isAtRest;

        /// <summary>Throws if one of the anchors cannot serve.</summary>
        public Support(Transform root, List<Collider> anchors, bool anchorBottom, double strength)
        {
            (place, rotation) = (root.localToWorldMatrix, root.rotation);
            var desc = KerfStructureDesc.Default;
            desc.Gravity = Physics.gravity.ToKerf();
            (Native, this.strength) = (KerfStructure.Create(KerfRuntime.Context, desc), strength);
            if (anchorBottom) footUp = Physics.gravity.sqrMagnitude > 0 ? -Physics.gravity.normalized : Vector3.up;
            try
            {
                foreach (var anchor in anchors)
                {
                    if (anchor != null) AddAnchor(anchor);
                }
            }
            catch
            {
                Native.Dispose();
                throw;
            }
        }

        /// <summary>From where the structure stays to where its pieces are now; null if none shows.</summary>
        public Matrix4x4? ToWorld => First is { } first && first.gameObject.activeInHierarchy ? first.transform.localToWorldMatrix * place.inverse : (Matrix4x4?)null;

        Piece? First
        {
            get
            {
                foreach (var piece in members.Values) return piece;
                return null;
            }
        }

        public static void StepAll()
        {
            if (All.Count == 0) return;
            using var marker = Markers.Structures.Auto();
            for (int i = All.Count - 1; i >= 0; i = Math.Min(i, All.Count) - 1) All[i].Update();
        }

        /// <summary>Before the context goes. What stands stays where it is.</summary>
        public static void ForgetAll()
        {
            while (All.Count > 0) All[0].Dispose();
        }

        /// <summary>Fills it with an object's pieces, on any thread, and gives the first one's number. Without a cut they were baked.</summary>
        public int Found(KerfCompound whole, KerfCut? cut, List<PieceData> pieces, bool isBonded)
        {
            var place = this.place.ToKerf();
            if (footUp is { } up) Native.AddAnchor(KerfShape.Of(new KerfPlane(up.ToKerf(), Lowest(whole, place, up.ToKerf()) + FootHeight)));
            var desc = KerfMemberDesc.Default;
            desc.Strength = strength;
            if (pieces.Count == 0) return 0;
            if (cut != null) return Native.Replace(Native.Add(whole, place, desc), cut, isBonded);
            int last = 0;
            foreach (var piece in pieces) last = Native.Add(piece.Compound, place, desc);
            return last + 1 - pieces.Count;
        }

        /// <summary>Puts a cut's pieces in a member's place, and gives the first one's number.</summary>
        public int Replace(Piece member, KerfCut? cut, int pieceCount, bool isBonded)
        {
            Forget(member);
            if (cut != null && pieceCount > 0) return Native.Replace(member.Member, cut, isBonded);
            Native.Remove(member.Member);
            return 0;
        }

        public void Enrol(int member, Piece piece)
        {
            if (!All.Contains(this)) All.Add(this);
            (members[member], piece.Support, piece.Member, piece.IsLimited) = (piece, this, member, false);
        }

        /// <summary>Takes out a member that no piece stands for.</summary>
        public void Drop(int member) => Native.Remove(member);

        /// <summary>Takes out a piece that has left the scene.</summary>
        public void Lose(Piece piece)
        {
            Forget(piece);
            Native.Remove(piece.Member);
        }

        /// <summary>The piece whose colliders are nearest to a point in the world; null if none stands.</summary>
        public Piece? Nearest(Vector3 point)
        {
            var (nearest, least) = (default(Piece), double.PositiveInfinity);
            foreach (var piece in members.Values)
            {
                var source = CutCache.Find(piece.gameObject, null);
                double distance = source == null ? double.MaxValue : Originals.DistanceTo(source.Compound, piece.transform.InverseTransformPoint(point));
                if (nearest is null || distance < least) (nearest, least) = (piece, distance);
            }
            return nearest;
        }

        /// <summary>Knocks out the nearest piece and all within the radius, weakens the bonds around, and loads what is left.</summary>
        public void Hit(in Blow local)
        {
            var blow = local.Under(place);
            var byDistance = new List<(double Distance, Piece Piece)>();
            foreach (var (member, piece) in members) byDistance.Add(((Native.GetMember(member).Center - blow.Point.ToKerf()).Length, piece));
            byDistance.Sort((a, b) => (a.Distance, a.Piece.Member).CompareTo((b.Distance, b.Piece.Member)));

            int count = 0;
            for (; count < byDistance.Count && (count == 0 || byDistance[count].Distance <= blow.Radius); count++)
            {
                Lose(byDistance[count].Piece);
                Release(byDistance[count].Piece, blow.Push);
            }
            if (count == byDistance.Count) return;
            Native.Damage(blow.Point.ToKerf(), blow.Radius);
            Native.ApplyImpulse(byDistance[count].Piece.Member, blow.Point.ToKerf(), blow.Impulse.ToKerf());
        }

        /// <summary>Advances the loads, and drops what has lost its hold.</summary>
        public void Step(int iterations)
        {
            if (Native.IsDisposed) return;
            var info = Native.Step(iterations);
            isAtRest = info.IsAtRest;
            for (int group = 0; group < info.GroupCount; group++) Fell(group);
            if (members.Count == 0) Dispose();
        }

        public void Dispose()
        {
            foreach (var piece in members.Values) piece.Support = null;
            members.Clear();
            All.Remove(this);
            Native.Dispose();
        }

        static double Lowest(KerfCompound whole, KerfTransform place, Double3 up)
        {
            using var mesh = whole.CreateMesh(0, whole.Info.SectionCount);
            int count = mesh.Info.VertexCount;
            var points = ArrayPool<Float3>.Shared.Rent(count);
            mesh.ReadVertices<Float3>(points, KerfField.Position());
            double lowest = double.PositiveInfinity;
            for (int i = 0; i < count; i++) lowest = Math.Min(lowest, Double3.Dot(up, place.Apply(points[i])));
            ArrayPool<Float3>.Shared.Return(points);
            return lowest;
        }

        static void Release(Piece piece, Vector3 push)
        {
            var motion = piece.transform.parent == null ? default : new Motion(piece.transform.parent.gameObject, keepsSettings: false);
            piece.Loosen();
            if (piece.Body == null) return;
            motion.Give(piece.Body, push);
        }

        void Update()
        {
            if (First is { } first)
            {
                // It waits while its parent is inactive.
                if (!first.gameObject.activeInHierarchy) return;
                if (first.transform.parent != null && Roots.IsMoved(first.transform.parent.gameObject)) ReleaseAll();
            }
            if (!isAtRest) Step((int)Kerf.Native.KerfNative.KERF_STRUCTURE_ITERATIONS);
        }

        /// <summary>Kinematic pieces would fight the body that moves their parent.</summary>
        void ReleaseAll()
        {
            while (First is { } piece)
            {
                Lose(piece);
                Release(piece, Vector3.zero);
            }
        }

        void AddAnchor(Collider anchor)
        {
            Problems.Throw(Problems.OfScale(anchor.transform.localToWorldMatrix), anchor);
            if (ColliderShape.TryRead(anchor, out var shape))
            {
                Native.AddAnchor(shape.ToShape().At(anchor.transform.RigidMatrix().ToKerf()));
                return;
            }
            if (!Colliders.IsConvex(anchor))
                Problems.Throw("It cannot be an anchor. Use a box, a sphere, a capsule or a readable convex mesh, or switch on Anchor Bottom.", anchor);
            using var hull = Colliders.ToHull(anchor, Matrix4x4.identity);
            Native.AddAnchor(KerfShape.Of(hull).At(anchor.transform.localToWorldMatrix.ToKerf()));
        }

        void Forget(Piece piece)
        {
            members.Remove(piece.Member);
            (piece.Support, isAtRest) = (null, false);
        }

        /// <summary>A group falls as one body, which its first piece has.</summary>
        void Fell(int group)
        {
            var numbers = new int[Native.GetMembers(group, default)];
            Native.GetMembers(group, numbers);
            Piece? first = null;
            double mass = 0;
            foreach (int number in numbers)
            {
                if (!members.Remove(number, out var piece)) continue;
                if (piece.Body != null) mass += piece.Body.mass;
                if (first == null)
                {
                    first = piece;
                    continue;
                }
                piece.Loosen();
                piece.Ride(first);
            }
            if (first == null) return;
            Release(first, Vector3.zero);
            if (numbers.Length == 1 || first.Body == null) return;

            var (shape, back) = (Native.GetGroup(group), Quaternion.Inverse(rotation));
            var turn = back * shape.PrincipalRotation.ToRotation();
            shape.Center = (back * (shape.Center - place.ToKerf().Translation).ToUnity()).ToKerf();
            shape.PrincipalRotation = new Double4(turn.x, turn.y, turn.z, turn.w);
            Bodies.Weigh(first.Body, shape, mass / shape.Volume);
            first.Carry(shape);
        }
    }
}
