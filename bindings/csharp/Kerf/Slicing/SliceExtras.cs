using Kerf.Native;

namespace Kerf
{
    /// <summary>What a `KerfSliceDesc` points to.</summary>
    unsafe struct SliceExtras
    {
        KerfTransform transform;
        KerfPoseDesc pose;

        /// <summary>`numbers` are the pose's. The caller keeps them, the hulls and `room` in place until Kerf returns.</summary>
        public static void Attach(
            SliceExtras* room, ref KerfSliceDesc desc, in KerfTransform? transform, KerfPose? pose, float* numbers, ulong* hulls = null, int hullCount = 0,
            KerfBlade? blade = null)
        {
            room->transform = transform.GetValueOrDefault();
            room->pose = pose?.Describe(numbers) ?? default;
            desc.transform = transform.HasValue ? (RawTransform*)&room->transform : null;
            desc.pose = pose != null ? (RawPoseDesc*)&room->pose : null;
            desc.hulls = (RawHull*)hulls;
            desc.hull_count = (uint)hullCount;
            desc.blade = blade?.Raw ?? default;
        }
    }
}
