using System;
using System.Runtime.InteropServices;
using Kerf.Native;
using static Kerf.Native.KerfNative;

namespace Kerf
{
    public sealed unsafe partial class KerfMesh
    {
        public KerfCut Slice(KerfPlane plane) => Slice(KerfSliceDesc.By(plane));

        /// <summary>Cuts the mesh and its colliders, and leaves them as they are. With a transform, the plane is in the world. With a pose, the pieces still come back in bind space. A blade takes the plane's place.</summary>
        public KerfCut Slice(
            KerfSliceDesc desc, ReadOnlySpan<KerfHull> hulls = default, KerfTransform? transform = null, KerfPose? pose = null, KerfBlade? blade = null)
        {
            using var handles = new Handles<KerfHull>(hulls, nameof(hulls));
            SliceExtras extras;
            RawCut cut;
            fixed (ulong* first = handles)
            fixed (float* numbers = pose?.Numbers)
            {
                SliceExtras.Attach(&extras, ref desc, transform, pose, numbers, first, hulls.Length, blade);
                Check(kerf_mesh_slice(Raw, (RawSliceDesc*)&desc, &cut), blade);
            }
            return new KerfCut(Context, cut);
        }

        /// <summary>Makes all the cuts through the scheduler of the first mesh's context, or none if one fails.</summary>
        public static KerfCut[] SliceBatch(ReadOnlySpan<KerfSliceJob> jobs)
        {
            KerfLibrary.Require();
            int hullCount = 0, numberCount = 0;
            foreach (ref readonly var job in jobs) (hullCount, numberCount) = (hullCount + (job.Hulls?.Length ?? 0), numberCount + (job.Pose?.Numbers.Length ?? 0));
            var (meshes, cuts, hulls) = (new RawMesh[jobs.Length], new RawCut[jobs.Length], new RawHull[hullCount]);
            var (descs, extras, numbers) = (new KerfSliceDesc[jobs.Length], new SliceExtras[jobs.Length], new float[numberCount]);
            fixed (void* firstMesh = meshes, firstCut = cuts, firstHull = hulls, firstDesc = descs, firstExtras = extras, firstNumber = numbers)
            {
                (hullCount, numberCount) = (0, 0);
                for (int i = 0; i < jobs.Length; i++)
                {
                    var job = jobs[i];
                    (meshes[i], descs[i]) = (NotNull(job.Mesh, "a job's mesh").Raw, job.Desc);
                    job.Pose?.Numbers.CopyTo(numbers, numberCount);
                    SliceExtras.Attach(
                        (SliceExtras*)firstExtras + i, ref descs[i], job.Transform, job.Pose, (float*)firstNumber + numberCount, (ulong*)firstHull + hullCount,
                        job.Hulls?.Length ?? 0, job.Blade);
                    numberCount += job.Pose?.Numbers.Length ?? 0;
                    foreach (var hull in job.Hulls ?? Array.Empty<KerfHull>()) hulls[hullCount++] = NotNull(hull, "a job's hull").Raw;
                }
                KerfException.Check(kerf_mesh_slice_batch(
                    (RawMesh*)firstMesh, (RawSliceDesc*)firstDesc, (uint)jobs.Length, (uint)sizeof(KerfSliceDesc), (RawCut*)firstCut));
            }
            var results = new KerfCut[jobs.Length];
            for (int i = 0; i < jobs.Length; i++)
            {
                results[i] = new KerfCut(jobs[i].Mesh.Context, cuts[i]);
                GC.KeepAlive(jobs[i].Hulls);
                GC.KeepAlive(jobs[i].Blade);
            }
            return results;
        }

        /// <summary>Divides the mesh and its colliders into the pieces that would fall apart, without cutting it.</summary>
        public KerfCut SplitIslands(KerfSliceDesc? desc = null, ReadOnlySpan<KerfHull> hulls = default, KerfTransform? transform = null, KerfPose? pose = null)
        {
            using var handles = new Handles<KerfHull>(hulls, nameof(hulls));
            var full = desc ?? KerfSliceDesc.Default;
            SliceExtras extras;
            RawCut cut;
            fixed (ulong* first = handles)
            fixed (float* numbers = pose?.Numbers)
            {
                SliceExtras.Attach(&extras, ref full, transform, pose, numbers, first, hulls.Length);
                Check(kerf_mesh_split_islands(Raw, (RawSliceDesc*)&full, &cut));
            }
            return new KerfCut(Context, cut);
        }

        /// <summary>As `ReadVertices`, with positions, normals and tangents in a pose.</summary>
        public void ReadPosedVertices<T>(KerfPose pose, Span<T> vertices, ReadOnlySpan<KerfField> fields) where T : unmanaged =>
            ReadPosedVertices(pose, MemoryMarshal.AsBytes(vertices), sizeof(T), fields);

        public void ReadPosedVertices(KerfPose pose, Span<byte> bytes, int stride, ReadOnlySpan<KerfField> fields)
        {
            if (pose == null) throw new KerfException(KerfStatus.NullPointer, "pose is null");
            Span<RawVertexBuffer> room = fields.Length <= KerfField.MaxCount ? stackalloc RawVertexBuffer[fields.Length] : new RawVertexBuffer[fields.Length];
            fixed (RawVertexBuffer* buffers = room)
            fixed (byte* first = bytes)
            fixed (float* numbers = pose.Numbers)
            {
                var desc = pose.Describe(numbers);
                Check(kerf_mesh_read_posed_vertices(Raw, (RawPoseDesc*)&desc, buffers, KerfField.ToBuffers(fields, first, bytes.Length, stride, buffers)));
            }
        }

        /// <summary>A copy that is frozen in a pose, to cut or pick as a rigid mesh.</summary>
        public KerfMesh CreatePosed(KerfPose pose)
        {
            if (pose == null) throw new KerfException(KerfStatus.NullPointer, "pose is null");
            RawMesh posed;
            fixed (float* numbers = pose.Numbers)
            {
                var desc = pose.Describe(numbers);
                Check(kerf_mesh_create_posed(Raw, (RawPoseDesc*)&desc, &posed));
            }
            return new KerfMesh(Context, posed);
        }

        /// <summary>Gives their count. An empty span only counts.</summary>
        public int GetJoints(Span<KerfJointWeight> joints)
        {
            uint count;
            fixed (void* first = joints) Check(kerf_mesh_get_joints(Raw, (RawJointWeight*)first, (uint)joints.Length, 0, &count));
            return (int)count;
        }
    }

    public partial struct KerfSliceDesc
    {
        internal static KerfSliceDesc By(KerfPlane plane)
        {
            var desc = Default;
            desc.Plane = plane;
            return desc;
        }
    }

    /// <summary>The arguments of one cut in a batch.</summary>
    public struct KerfSliceJob
    {
        public KerfMesh Mesh;
        public KerfSliceDesc Desc;
        public KerfHull[]? Hulls;
        public KerfTransform? Transform;
        public KerfPose? Pose;
        public KerfBlade? Blade;
    }
}
