using System;
using System.Collections.Generic;
using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>The cut of one object, from reading it to making its pieces.</summary>
    sealed class ObjectCut
    {
        public readonly GameObject Target;
        public readonly List<PieceData> Pieces = new List<PieceData>();

        readonly SliceSettings settings;
        readonly CutSource source;
        readonly bool ownsSource, wasActive;
        readonly CutMaterials materials;
        readonly KerfTransform toBody;
        Vector3[][] loops = Array.Empty<Vector3[]>();
        KerfCutContact[] contacts = Array.Empty<KerfCutContact>();
        KerfBody whole;

        public ObjectCut(GameObject target, SliceSettings settings)
        {
            CutSource.Check(target);
            (Target, this.settings, wasActive) = (target, settings, target.activeInHierarchy);
            ownsSource = !target.TryGetComponent(out Sliceable sliceable);
            source = ownsSource ? CutSource.Read(target, settings) : sliceable.GetSource(settings);
            materials = new CutMaterials(target, source.Solid.Mesh, settings.capMaterial);
            toBody = (Matrix4x4.Rotate(Quaternion.Inverse(target.transform.rotation)) * target.transform.localToWorldMatrix).ToKerf();
            toBody.Translation = default;
        }

        public bool WasCut { get; private set; }

        public KerfException? Failure { get; private set; }

        /// <summary>Whether the object is still there, as it was read.</summary>
        public bool IsStillWanted => Target != null && (Target.activeInHierarchy || !wasActive) && source.IsCurrentFor(Target);

        /// <summary>Touches nothing of Unity's, so it runs on any thread.</summary>
        public void Cut(Cutter cutter, KerfTransform place)
        {
            try
            {
                using var cut = cutter(source.Solid, settings.ToDesc(materials.CapSlot), place, null);
                if (cut == null) return;
                var info = cut.Info;
                WasCut = info.PieceCount + info.DroppedPieceCount > 0;
                if (!WasCut) return;
                whole = source.Solid.Measure(toBody);
                for (int i = 0; i < info.PieceCount; i++)
                {
                    var solid = KerfSolid.Take(cut, i);
                    Pieces.Add(new PieceData(solid, cut.GetPieceInfo(i).Side, solid.Measure(toBody)));
                }
                if (settings.loops) loops = ReadLoops(cut);
                if (info.ContactCount > 0) cut.GetContacts(contacts = new KerfCutContact[info.ContactCount]);
            }
            catch (KerfException failure)
            {
                Failure = failure;
            }
        }

        public void CreateMeshes()
        {
            string name = Target.name;
            foreach (var piece in Pieces) piece.CreateMeshes(source.Layout, name, settings.colliders);
        }

        /// <summary>Hands the pieces' data over to new objects.</summary>
        public List<Piece> Spawn(SliceResult result)
        {
            double volume = 0;
            foreach (var data in Pieces) volume += data.Body.Volume;
            // Pieces that vanish take their mass with them.
            volume = Math.Max(volume, whole.Volume);
            double mass = Target.TryGetComponent(out Rigidbody body) ? body.mass : settings.density * volume;

            var spawned = new List<Piece>(Pieces.Count);
            foreach (var data in Pieces)
            {
                var piece = Debris.Take(settings.debris);
                piece.Become(data, Target, new CutSource(data.Solid, source.Layout, data.Mesh!), materials.For(data.Mesh!), settings);
                if (settings.rigidbodies)
                {
                    var apart = (Target.transform.rotation * (data.Body.Center - whole.Center).ToUnity()).normalized * settings.separationSpeed;
                    Bodies.Launch(piece.Body!, data.Body, mass * (volume > 0 ? data.Body.Volume / volume : 1.0 / Pieces.Count), Target, apart);
                }
                spawned.Add(piece);
            }
            Pieces.Clear();

            var toWorld = Target.transform.localToWorldMatrix;
            result.AddLoops(loops, toWorld);
            foreach (var contact in contacts) result.contacts.Add(new PieceContact(contact, spawned, toWorld.ToKerf()));
            result.pieces.AddRange(spawned);
            result.WasCut = true;
            return spawned;
        }

        /// <summary>Frees what was not handed over.</summary>
        public void Dispose()
        {
            foreach (var piece in Pieces) piece.Discard();
            Pieces.Clear();
            if (ownsSource) source.Solid.Dispose();
        }

        public static Vector3[][] ReadLoops(KerfCut cut)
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
    }
}
