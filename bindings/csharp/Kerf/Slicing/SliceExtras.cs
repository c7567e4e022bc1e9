using Kerf.Native;

namespace Kerf
{
    /// <summary>What a `KerfSliceDesc` points to.</summary>
    unsafe struct SliceExtras
    {
        KerfTransform transform;
        KerfPoseDesc pose;

        public static void Attach(SliceExtras* room, ref KerfSliceDesc desc, in KerfTransform? transform, KerfPose? pose, float* numbers)
        {
            room->transform = transform.GetValueOrDefault();
            room->pose = pose?.Describe(numbers) ?? default;
            desc.transform = transform.HasValue ? (RawTransform*)&room->transform : null;
            desc.pose = pose != null ? (RawPoseDesc*)&room->pose : null;
        }
    }
}
