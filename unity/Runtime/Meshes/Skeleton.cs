using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>The bones of a skinned mesh, as they were when it was read.</summary>
    sealed class Skeleton
    {
        public readonly Transform[] Bones;
        public readonly Matrix4x4[] BindPoses;
        readonly Matrix4x4[] pose;

        public Skeleton(SkinnedMeshRenderer skin)
        {
            (Bones, BindPoses) = (skin.bones, skin.sharedMesh.bindposes);
            if (Bones.Length < BindPoses.Length)
            {
                string counts = $"It has {Bones.Length} bones for {BindPoses.Length} bind poses.";
                Problems.Throw($"{counts} Switch off Optimize Game Objects in the model's Rig settings.", skin);
            }
            pose = new Matrix4x4[BindPoses.Length];
            for (int i = 0; i < pose.Length; i++) pose[i] = Matrix4x4.identity;
        }

        /// <summary>Null for a mesh that has blend shapes but no bones.</summary>
        public static Skeleton? Of(SkinnedMeshRenderer skin) => skin.sharedMesh.bindposes.Length > 0 ? new Skeleton(skin) : null;

        /// <summary>For each bone, `fromWorld * bone * bindPose * toBind`, in an array that the next call reuses. A destroyed bone stays where it was.</summary>
        public Matrix4x4[] GetPose(Matrix4x4 fromWorld, Matrix4x4 toBind)
        {
            for (int i = 0; i < pose.Length; i++)
            {
                if (Bones[i] != null) pose[i] = fromWorld * Bones[i].localToWorldMatrix * BindPoses[i] * toBind;
            }
            return pose;
        }
    }
}
