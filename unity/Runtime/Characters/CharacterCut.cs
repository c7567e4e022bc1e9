using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>Cuts all of a character's renderers. Nothing in the scene changes until every native cut has succeeded.</summary>
    sealed class CharacterCut
    {
        readonly Transform character;
        readonly SliceSettings settings;
        readonly List<CharacterMesh> meshes = new List<CharacterMesh>();
        readonly List<Shard> shards = new List<Shard>();
        readonly List<CharacterMesh> untouched = new List<CharacterMesh>();

        /// <summary>Sources that were read for this cut, and that no `Sliceable` holds yet.</summary>
        readonly Dictionary<GameObject, CutSource> fresh = new Dictionary<GameObject, CutSource>();
        readonly SliceResult result = new SliceResult();

        CharacterCut(GameObject character, SliceSettings settings) => (this.character, this.settings) = (character.transform, settings);

        public static SliceResult Run(GameObject character, SliceSettings? settings, Cutter cutter)
        {
            Problems.ThrowIfGone(character, "character");
            Problems.Throw(Problems.OfScale(character.transform.localToWorldMatrix), character);
            var cut = new CharacterCut(character, settings ?? Slicer.SettingsOf(character));
            Parts? parts;
            try
            {
                cut.Read();
                parts = cut.Cut(cutter);
            }
            catch
            {
                foreach (var shard in cut.shards.Where(shard => !shard.IsWhole)) shard.Solid.Dispose();
                foreach (var source in cut.fresh.Values) source.Solid.Dispose();
                throw;
            }
            // A swing asks in every frame, so what was read is kept after a miss too.
            foreach (var (target, source) in cut.fresh) Sliceable.On(target, cut.settings).Keep(source);
            if (parts != null) cut.Apply(parts);
            return cut.result;
        }

        void Read()
        {
            foreach (var renderer in character.GetComponentsInChildren<Renderer>())
            {
                var target = renderer.gameObject;
                if (!renderer.enabled || target.GetComponentInParent<ClothBody>() != null) continue;
                // A rigid attachment that cannot be cut is handed on whole.
                bool canCut = renderer is MeshRenderer && (Problems.OfMeshOn(target) ?? Problems.OfScale(target.transform.localToWorldMatrix)) == null;
                if (!canCut && renderer is not SkinnedMeshRenderer) continue;
                bool isKept = target.TryGetComponent(out Sliceable sliceable) && sliceable.HasSource;
                var source = isKept ? sliceable.GetSource(settings) : fresh[target] = CutSource.Read(target, settings);
                meshes.Add(new CharacterMesh(renderer, source, character, settings));
            }
            if (meshes.Count == 0) Problems.Throw("There is no renderer to cut. Pass the active object that holds the character's meshes and bones.", character);
        }

        /// <summary>Null if nothing was cut.</summary>
        Parts? Cut(Cutter cutter)
        {
            foreach (var mesh in meshes)
            {
                var desc = settings.ToDesc(mesh.Materials.CapSlot);
                desc.Keep = KerfSide.Both;
                using var cut = cutter(mesh.Source.Solid, desc, mesh.Space.localToWorldMatrix.ToKerf(), mesh.Pose);
                if (cut == null || cut.Info.PieceCount + cut.Info.DroppedPieceCount == 0)
                {
                    untouched.Add(mesh);
                    continue;
                }
                Take(mesh, cut);
                if (settings.loops) result.AddLoops(ObjectCut.ReadLoops(cut), mesh.Space.localToWorldMatrix);
            }
            if (untouched.Count == meshes.Count) return null;
            var parts = new Parts(shards);
            foreach (var mesh in untouched.Where(mesh => mesh.Renderer is SkinnedMeshRenderer)) ShareOut(mesh, parts);
            return parts;
        }

        List<Shard> Take(CharacterMesh mesh, KerfCut cut)
        {
            int first = shards.Count;
            for (int i = 0; i < cut.Info.PieceCount; i++) shards.Add(new Shard(mesh, KerfSolid.Take(cut, i), cut.GetPieceInfo(i).Side));
            return shards.GetRange(first, shards.Count - first);
        }

        /// <summary>A skin that the cut missed goes with its bones; a pair of gloves goes with two hands.</summary>
        void ShareOut(CharacterMesh mesh, Parts parts)
        {
            var whole = new Shard(mesh, mesh.Source.Solid, KerfSide.Both);
            var islands = new List<Shard>();
            if (whole.Weights.Keys.Select(bone => parts.OwnerOf(bone)).Distinct().Count() > 1)
            {
                var oneCell = KerfFractureDesc.Default;
                (oneCell.CellCount, oneCell.MaxHulls) = (1, 0);
                using var cut = mesh.Source.Solid.Mesh.Fracture(oneCell, slice: settings.ToDesc(mesh.Materials.CapSlot));
                if (cut.Info.PieceCount > 1) islands = Take(mesh, cut);
            }
            if (islands.Count == 0 && parts.OwnerOf(whole) != parts.Main)
            {
                islands.Add(whole);
                shards.Add(whole);
            }
            whole.DisposePosed();
            foreach (var (island, owner) in islands.ConvertAll(island => (island, parts.OwnerOf(island)))) owner.Shards.Add(island);
        }

        void Apply(Parts parts)
        {
            var changed = meshes.FindAll(mesh => !untouched.Contains(mesh) || shards.Exists(shard => shard.From == mesh));
            var rig = new Rig(character, meshes.SelectMany(mesh => mesh.Bones).Concat(changed.Select(mesh => mesh.Renderer.transform)), parts);
            // The old native meshes go only when their pieces stand; one that moves whole has a new owner by then.
            var replaced = changed.ConvertAll(mesh => mesh.Renderer.GetComponent<Sliceable>().Surrender());

            foreach (var part in parts.All.Where(part => part != parts.Main)) result.pieces.Add(Sever(part, rig));
            Show(parts.Main, bone => bone);
            foreach (var mesh in changed.Where(mesh => !parts.Main.Shards.Exists(shard => shard.From == mesh))) mesh.Renderer.enabled = false;
            rig.RemoveLostBodies(parts.Main);
            if (character.TryGetComponent(out Piece earlier) && earlier.Body != null) MakeRigid(earlier, parts.Main, bone => bone);

            foreach (var shard in shards) shard.DisposePosed();
            foreach (var source in replaced.Where(source => !shards.Exists(shard => shard.Solid == source.Solid))) source.Solid.Dispose();
            result.WasCut = true;
            Debris.Trim(result.Pieces.Count);
        }

        Piece Sever(Part part, Rig rig)
        {
            var piece = Piece.Create();
            piece.Adopt(character.gameObject, part.Side, Measure(part), settings);
            var copies = rig.Copy(piece.transform, part);
            Show(part, bone => copies[bone]);
            if (settings.rigidbodies && rig.HasBodies(part)) rig.CopyRagdoll(piece.gameObject, part, copies);
            else MakeRigid(piece, part, bone => copies[bone]);
            if (settings.debris) Debris.Track(piece);
            return piece;
        }

        /// <summary>The first shard of a renderer takes that renderer's place, and goes last since the others are dressed after it.</summary>
        void Show(Part part, Func<Transform, Transform> boneOf)
        {
            foreach (var group in part.Shards.GroupBy(shard => shard.From))
            {
                var home = boneOf(group.Key.Renderer.transform).gameObject;
                foreach (var shard in group.Skip(1)) shard.Show(Objects.CreateChild(home, home.name), boneOf, settings);
                group.First().Show(home, boneOf, settings);
            }
        }

        /// <summary>In the space of a Rigidbody on the character.</summary>
        KerfBody Measure(Part part)
        {
            var toBody = character.RigidMatrix().inverse;
            return part.Shards.Aggregate(default(KerfBody), (sum, shard) => sum + shard.Posed.Measure((toBody * shard.From.Space.localToWorldMatrix).ToKerf()));
        }

        /// <summary>Makes a part without a ragdoll one body, frozen in its pose.</summary>
        void MakeRigid(Piece piece, Part part, Func<Transform, Transform> boneOf)
        {
            foreach (var space in part.Shards.Select(shard => boneOf(shard.From.Space).gameObject).Distinct())
            {
                foreach (var old in space.GetComponents<MeshCollider>()) Colliders.Remove(old);
            }
            foreach (var shard in part.Shards.Where(_ => settings.colliders))
            {
                var space = boneOf(shard.From.Space).gameObject;
                foreach (var hull in shard.Posed.Hulls) Colliders.AddConvex(space, space.GetOrAdd<OwnedMeshes>().Add(MeshTransfer.Write(hull, new Mesh { name = space.name })));
            }
            if (settings.rigidbodies) piece.Body = piece.gameObject.GetOrAdd<Rigidbody>();
            piece.gameObject.SetActive(true);
            var (shape, anchor) = (Measure(part), part.Shards.FirstOrDefault()?.Anchor);
            if (settings.rigidbodies) Bodies.Launch(piece.Body!, shape, settings.density * shape.Volume, (anchor != null ? anchor : character).gameObject, default);
        }
    }
}
