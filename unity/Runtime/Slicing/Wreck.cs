using System;
using System.Collections.Generic;
using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>Replaces an object by rigid pieces.</summary>
    sealed class Wreck : Aftermath
    {
        readonly List<PieceData> data;
        readonly List<CutSource> sources = new List<CutSource>();
        readonly List<int> strays;
        readonly KerfRigidBodyInfo whole;
        readonly List<Blow> blows;
        readonly Motion motion;
        readonly double density;
        Support? support;
        bool isFractured;

        public Wreck(GameObject target, CutSource source, List<PieceData> data, SliceSettings settings, in KerfRigidBodyInfo whole, List<Blow> blows, List<int> strays)
            : base(target, source, settings)
        {
            (this.data, this.whole, this.blows, this.strays) = (data, whole, blows, strays);
            motion = new Motion(target, keepsSettings: !source.IsCharacter);

            // Pieces that vanish take their mass with them. A controller's mass is for handling, and no measure of the body.
            double volume = 0;
            foreach (var piece in data) volume += piece.Body.Volume;
            density = !source.IsCharacter && target.TryGetComponent(out Rigidbody body) ? body.mass / Math.Max(volume, whole.Volume) : settings.density;
            foreach (var piece in data) Pieces.Add(Build(piece));
        }

        /// <summary>Makes the pieces members of `founded`, from `first` on; or of the structure that their object is in.</summary>
        public void Join(Support? founded, int first, KerfCut? cut, CutKind kind)
        {
            (support, isFractured) = (founded, kind == CutKind.Fracture);
            bool isPiece = Target.TryGetComponent(out Piece member);
            if (founded == null && Settings.original != OriginalFate.Keep && isPiece && member.Support != null)
                first = (support = member.Support).Replace(member, cut, data.Count, isFractured);
            foreach (var piece in Pieces) piece.IsShard = isFractured || (isPiece && member.IsShard);
            for (int i = 0; i < Pieces.Count && support != null; i++)
            {
                if (kind == CutKind.LocalFracture && !data[i].Stays) support.Drop(first + i);
                else support.Enrol(first + i, Pieces[i]);
                if (Pieces[i].IsStanding) Pieces[i].StandBeside(Target.transform);
            }
        }

        public override void Show()
        {
            for (int i = 0; i < Pieces.Count; i++)
            {
                var piece = Pieces[i];
                if (piece.Body != null && piece.Support != null) Bodies.Hold(piece.Body);
                piece.gameObject.SetActive(true);
                if (piece.Body == null) continue;
                Bodies.Weigh(piece.Body, data[i].Body, density);
                if (piece.Support != null) continue;
                var apart = (piece.transform.rotation * (data[i].Body.Center - whole.Center).ToUnity()).normalized * Settings.separationSpeed;
                motion.Give(piece.Body, data[i].Stays ? Vector3.zero : apart + (blows.Count > 0 ? blows[0].Push : Vector3.zero));
            }
            if (Target != null && Settings.original != OriginalFate.Keep)
            {
                if (Pieces.Count > 0) Originals.HandOver(Target, Source, Pieces, data, sources, strays);
                Originals.Retire(Target, Settings.original);
            }

            // Only now do the pieces have the children that the cut left whole.
            for (int i = 0; i < Pieces.Count && Source.Model.IsConcave && Settings.colliders; i++)
            {
                if (Pieces[i].Support != null) Pieces[i].UseDrawnMeshes(sources[i]);
            }
            for (int i = 0; i < blows.Count && isFractured; i++) support?.Hit(blows[i]);
            support?.Step(0);
        }

        Piece Build(PieceData piece)
        {
            var made = Debris.Take(Settings.template);
            made.Adopt(Target, piece, Settings);
            var source = new CutSource(piece.Compound, Source.Model);
            source.Colliders = made.SetColliders(piece.HullMeshes, Source.ModelsFor(piece.Colliders));

            bool isRootFree = true;
            for (int part = 0; part < piece.Meshes.Length; part++)
            {
                if (piece.Meshes[part] is not { } mesh) continue;
                var from = Source.Parts[part];
                var home = isRootFree ? made.gameObject : Objects.CreateChild(made.gameObject, from.Target!.name);
                home.GetOrAdd<MeshFilter>().sharedMesh = home.GetComponent<OwnedMeshes>().Add(mesh);
                Renderers.Dress(home.GetOrAdd<MeshRenderer>(), from.Target!, Source.Model.MaterialsFor(part, from, mesh));
                if (from.Target!.TryGetComponent(out Pickable _) || Target.TryGetComponent(out Pickable _)) home.GetOrAdd<Pickable>();
                source.Parts[part] = new ShownPart { Target = home, Mesh = mesh, Place = Matrix4x4.identity };
                isRootFree = false;
            }
            made.gameObject.layer = Target.layer;
            made.SetBody(Settings.rigidbodies);
            CutCache.Keep(made.gameObject, source);
            sources.Add(source);
            return made;
        }
    }
}
