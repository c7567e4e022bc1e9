using System;
using Kerf.Native;
using static Kerf.Native.KerfNative;

namespace Kerf
{
    public sealed unsafe partial class KerfCloth
    {
        /// <summary>A cloth of bone chains: chain after chain, each from its root to its tip.</summary>
        public static KerfCloth CreateChains(
            KerfContext context, ReadOnlySpan<KerfChainJoint> joints, KerfChainsDesc? desc = null, KerfClothMaterial? material = null,
            KerfClothSettings? settings = null)
        {
            var (full, givenMaterial, givenSettings) = (desc ?? KerfChainsDesc.Default, material.GetValueOrDefault(), settings.GetValueOrDefault());
            full.material = material.HasValue ? (RawClothMaterial*)&givenMaterial : null;
            full.settings = settings.HasValue ? (RawClothSettings*)&givenSettings : null;
            RawCloth cloth;
            fixed (KerfChainJoint* first = joints)
            {
                full.joints = (RawChainJoint*)first;
                full.joint_count = (uint)joints.Length;
                NotNull(context, nameof(context)).Check(kerf_cloth_create_chains(context.Raw, (RawChainsDesc*)&full, &cloth));
            }
            return new KerfCloth(context, cloth);
        }

        /// <summary>Writes where the simulation has each joint, and gives their count. An empty span only counts.</summary>
        public int GetChainPoses(Span<KerfChainPose> poses)
        {
            uint count;
            fixed (KerfChainPose* first = poses) Check(kerf_cloth_get_chain_poses(Raw, (RawChainPose*)first, (uint)poses.Length, 0, &count));
            return (int)count;
        }
    }
}
