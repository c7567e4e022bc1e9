using System;
using System.Linq;
using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>One renderer of a character, as it was read and as it stands.</summary>
    sealed class CharacterMesh
    {
        public readonly Renderer Renderer;
        public readonly CutSource Source;
        public readonly CutMaterials Materials;

        /// <summary>Empty for a mesh without a skin.</summary>
        public readonly Transform[] Bones = Array.Empty<Transform>();
        public readonly KerfPose? Pose;

        /// <summary>What its posed vertices are relative to: the character, or without a skin the renderer.</summary>
        public readonly Transform Space;

        public CharacterMesh(Renderer renderer, CutSource source, Transform character, SliceSettings settings)
        {
            (Renderer, Source, Space) = (renderer, source, renderer.transform);
            Materials = new CutMaterials(renderer.gameObject, source.Solid.Mesh, settings.capMaterial);
            if (renderer is not SkinnedMeshRenderer skin) return;
            Pose = new KerfPose();
            Pose.SetMorphWeights(source.Layout.BlendShapes!.GetTargetWeights(skin));
            if (Skeleton.Of(skin) is not { } skeleton) return;
            if (skeleton.Bones.Any(bone => bone != null && !bone.IsChildOf(character)))
                Problems.Throw("Its bones lie outside the object that is cut. Cut the object that holds the skeleton too.", skin);
            (Bones, Space) = (skeleton.Bones, character);
            Pose.SetMatrices<Matrix4x4>(skeleton.GetPose(character.worldToLocalMatrix, Matrix4x4.identity));
        }
    }
}
