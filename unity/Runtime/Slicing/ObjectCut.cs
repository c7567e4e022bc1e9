using System;
using System.Collections.Generic;
using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>The cut of one root, from reading it to showing its pieces.</summary>
    sealed class ObjectCut
    {
        public readonly GameObject Target;
        public readonly List<PieceData> Pieces = new List<PieceData>();

        readonly SliceSettings settings;
        readonly Cutter cutter;
        readonly CutSource source;
        readonly KerfSliceDesc desc;
        readonly KerfTransform toBody;
        readonly bool wasActive, wasLoose, isSupported;
        readonly CharacterPose? pose;
        readonly Breakable? breakable;
        readonly BakedPieces? baked;

        /// <summary>For each part, whether it may go to a piece as it is.</summary>
        readonly bool[] canStayWhole;

        /// <summary>The parts that ride on the nearest piece without being a part of it.</summary>
        readonly List<int> strays = new List<int>();

        /// <summary>The structure that this cut starts, if the object is anchored and is in none yet.</summary>
        Support? support;

        KerfCut? cut;
        KerfRigidBodyInfo whole;
        Vector3[][] loops = Array.Empty<Vector3[]>();
        KerfCutContact[] contacts = Array.Empty<KerfCutContact>();
        bool ownsSource;
        int firstMember;
        Aftermath? aftermath;

        public ObjectCut(GameObject target, SliceSettings settings, Cutter cutter, bool? isCharacter)
        {
            Problems.Throw(Problems.OfScale(target.transform.localToWorldMatrix), target);
            (Target, this.settings, this.cutter, wasActive) = (target, settings, cutter, target.activeInHierarchy);
            var kept = CutCache.Find(target, isCharacter);
            (source, ownsSource) = (kept ?? CutReader.Read(target, settings, isCharacter ?? Roots.IsCharacter(target)), kept == null);
            try
            {
                desc = settings.ToDesc(source.Model.NumberOf(settings.capMaterial));
                if (IsJointed) desc.Keep = KerfSide.Both;
                if (source.IsCharacter) (pose, wasLoose) = (CharacterPose.Of(source), source.IsLoose);
                toBody = (Matrix4x4.Rotate(Quaternion.Inverse(target.transform.rotation)) * target.transform.localToWorldMatrix).ToKerf();
                toBody.Translation = default;
                canStayWhole = FindMovableParts();

                breakable = Breakable.Of(target);
                if (cutter.Baked != null && cutter.Baked.Fits(source, target)) baked = cutter.Baked;
                bool isMember = target.TryGetComponent(out Piece piece) && piece.Support != null;
                if (breakable != null && !source.IsCharacter && !isMember) support = breakable.CreateSupport(target);
                isSupported = isMember || support != null;
            }
            catch
            {
                Dispose();
                throw;
            }
        }

        public bool WasCut { get; private set; }

        public KerfException? Failure { get; private set; }

        /// <summary>Whether the object is still there, as it was read.</summary>
        public bool IsStillWanted => Target != null && (Target.activeInHierarchy || !wasActive) && !Roots.IsCarried(Target) && source.IsIntact;

        /// <summary>Whether the pieces keep the skeleton. A fracture or a tool freezes a character.</summary>
        bool IsJointed => source.IsCharacter && cutter.Kind == CutKind.Slice;

        /// <summary>Touches nothing of Unity's, so it runs on any thread.</summary>
        public void Cut(KerfTransform place)
        {
            using var marker = Markers.Cut.Auto();
            try
            {
                if (baked is not null) Restore(baked);
                else if ((cut = cutter.Cut(source.Compound, desc, place, pose?.Native)) != null) Take(cut);
                if (!WasCut) return;
                FindWholeParts();
                Weigh();
                if (!source.IsCharacter && cutter.Kind == CutKind.Slice && !isSupported) DropStrays();

                foreach (var piece in Pieces) piece.Extract(source.Model, IsJointed);
                if (support != null) firstMember = support.Found(source.Compound, cut, Pieces, cutter.Kind == CutKind.Fracture);
            }
            catch (KerfException failure)
            {
                Failure = failure;
            }
        }

        public void CreateMeshes()
        {
            using var marker = Markers.WriteMeshes.Auto();
            foreach (var piece in Pieces) piece.CreateMeshes(source, IsJointed, settings.colliders);
        }

        /// <summary>A swing asks in every frame, so what was read is kept after a miss too.</summary>
        public void KeepSource()
        {
            if (!ownsSource || !(source.IsCharacter || cutter.Stroke != null || Roots.SliceableOf(Target) != null)) return;
            CutCache.Keep(Target, source);
            ownsSource = false;
        }

        /// <summary>Hands the pieces' data over to new objects, which are not active yet.</summary>
        public void Spawn(SliceResult result)
        {
            var pieces = new List<PieceData>(Pieces);
            Pieces.Clear();
            aftermath = IsJointed ? new Dismemberment(Target, source, pieces, settings, pose!, toBody) : (Aftermath)new Wreck(Target, source, pieces, settings, whole, cutter.Blows, strays);
            if (breakable != null) aftermath.PassOn(breakable);
            if (aftermath is Wreck wreck) wreck.Join(support, firstMember, cut, cutter.Kind);
            support = null;

            var toWorld = Target.transform.localToWorldMatrix;
            result.AddLoops(loops, toWorld);
            foreach (var contact in contacts) result.contacts.Add(new PieceContact(contact, aftermath.Pieces, toWorld.ToKerf()));
            result.pieces.AddRange(aftermath.Pieces);
            result.WasCut = true;
        }

        /// <summary>Points the cuts that wait at the pieces.</summary>
        public void Redirect()
        {
            if (IsJointed || settings.original != OriginalFate.Keep) CutQueue.Replace(Target, aftermath!.Pieces, IsJointed);
        }

        public void Show() => aftermath!.Show();

        public void Announce(SliceResult result) => aftermath!.Announce(result);

        /// <summary>Frees what was not handed over.</summary>
        public void Dispose()
        {
            foreach (var piece in Pieces) piece.Discard();
            Pieces.Clear();
            cut?.Dispose();
            support?.Dispose();
            pose?.Release();
            if (ownsSource) source.Compound.Dispose();
        }

        static Vector3[][] ReadLoops(KerfCut cut)
        {
            var info = cut.Info;
            var (loops, points) = (new KerfCutLoop[info.LoopCount], new Vector3[info.LoopPointCount]);
            cut.GetLoops(loops);
            cut.ReadLoopPoints(KerfBuffer.Floats<Vector3>(points));
            return Array.ConvertAll(loops, loop =>
            {
                var line = new Vector3[loop.PointCount + (loop.IsClosed ? 1 : 0)];
                for (int i = 0; i < line.Length; i++) line[i] = points[loop.FirstPoint + i % loop.PointCount];
                return line;
            });
        }

        bool[] FindMovableParts()
        {
            // Where something is thrown away, equal counts of triangles do not show that a part is untouched.
            var movable = new bool[source.Parts.Length];
            bool isLossless = cutter.Kind != CutKind.Carve && (cutter.Kind != CutKind.Slice || desc.Keep == KerfSide.Both);
            if (!isLossless || (!IsJointed && (source.IsCharacter || settings.original == OriginalFate.Keep))) return movable;
            for (int i = 0; i < movable.Length; i++)
            {
                var shown = source.Parts[i].Target;
                movable[i] = IsJointed || (shown != null && shown != Target && !source.HasPartUnder(shown.transform, i) && !IsInGroup(shown));
            }
            return movable;
        }

        static bool IsInGroup(GameObject part) =>
            part.GetComponentInParent<LODGroup>() is { } group && group != null && part.TryGetRenderer(out var renderer) && Lods.Draws(group, renderer);

        void Restore(BakedPieces from)
        {
            for (int i = 0; i < from.Count; i++) Pieces.Add(new PieceData(from.Restore(source.Compound.Context, i), KerfSide.Both));
            WasCut = true;
        }

        void Take(KerfCut made)
        {
            var info = made.Info;
            WasCut = info.PieceCount + info.DroppedPieceCount > 0 || (cutter.Kind == CutKind.Carve && info.Side == KerfSide.Back);
            for (int i = 0; i < info.PieceCount; i++)
            {
                var piece = made.GetPieceInfo(i);
                bool stays = cutter.Kind == CutKind.Carve || (cutter.Kind == CutKind.LocalFracture && (uint)piece.Cell == Native.KerfNative.KERF_CELL_UNBROKEN);
                Pieces.Add(new PieceData(made.GetPieceCompound(i), piece.Side) { Stays = stays });
            }
            if (IsJointed && Pieces.Count > 0) Dismemberment.FindMain(source, Pieces).Stays = true;
            if (WasCut && settings.loops) loops = ReadLoops(made);
            if (info.ContactCount > 0) made.GetContacts(contacts = new KerfCutContact[info.ContactCount]);
        }

        void FindWholeParts()
        {
            var sections = new KerfCompoundSection[source.Compound.Info.SectionCount];
            source.Compound.GetSections(sections);
            for (int part = 0; part < canStayWhole.Length; part++)
            {
                var (holder, holders) = (default(PieceData), 0);
                foreach (var piece in Pieces)
                {
                    if (canStayWhole[part] && piece.Has(part)) (holder, holders) = (piece, holders + 1);
                }
                if (holders == 1) holder!.IsWhole[part] = holder.Matches(sections, part);
            }
        }

        /// <summary>A child that touches nothing, such as a flame or a decal, should not drop off because its prop was cut elsewhere.</summary>
        void DropStrays()
        {
            static bool IsUntouched(PieceData piece) => Array.TrueForAll(piece.Sections, section => piece.IsWhole[section.Part]);
            if (Pieces.TrueForAll(IsUntouched)) return;
            foreach (var piece in Pieces.FindAll(IsUntouched))
            {
                foreach (var section in piece.Sections) strays.Add(section.Part);
                whole.Volume -= piece.Body.Volume;
                Pieces.Remove(piece);
                piece.Compound.Dispose();
            }
        }

        void Weigh()
        {
            if (!IsJointed) whole = source.Compound.GetRigidBody(toBody, pose?.Native);
            foreach (var piece in Pieces)
            {
                // A character that lives on keeps its own mass.
                if (!IsJointed || !piece.Stays || wasLoose) piece.Body = piece.Compound.GetRigidBody(toBody, IsJointed ? pose!.Native : null);
            }
        }
    }
}
