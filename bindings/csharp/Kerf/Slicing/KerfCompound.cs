using System;
using System.Text;
using Kerf.Native;
using static Kerf.Native.KerfNative;

namespace Kerf
{
    /// <summary>An immutable body of several meshes, with colliders, a skeleton and a mass. Cutting it gives compounds.</summary>
    public sealed unsafe partial class KerfCompound : KerfObject
    {
        public KerfCut Slice(KerfPlane plane) => Slice(KerfSliceDesc.By(plane));

        /// <summary>Cuts all of it, as `KerfMesh.Slice` does a mesh. `KerfCut.GetPieceCompound` gives the pieces.</summary>
        public KerfCut Slice(KerfSliceDesc desc, KerfTransform? transform = null, KerfPose? pose = null, KerfBlade? blade = null)
        {
            SliceExtras extras;
            RawCut cut;
            fixed (float* numbers = pose?.Numbers)
            {
                SliceExtras.Attach(&extras, ref desc, transform, pose, numbers, blade: blade);
                Check(kerf_compound_slice(Raw, (RawSliceDesc*)&desc, &cut), blade);
            }
            return new KerfCut(Context, cut);
        }

        /// <summary>Breaks all of it, as `KerfMesh.Fracture` does a mesh.</summary>
        public KerfCut Fracture(
            KerfFractureDesc desc, KerfStream points = default, KerfSliceDesc? slice = null, KerfTransform? transform = null, KerfPose? pose = null)
        {
            var faces = slice ?? KerfSliceDesc.Default;
            SliceExtras extras;
            RawCut cut;
            fixed (byte* first = points)
            fixed (float* numbers = pose?.Numbers)
            {
                SliceExtras.Attach(&extras, ref faces, transform, pose, numbers);
                if (points.Count > 0) desc.points = points.Raw(first);
                desc.slice = (RawSliceDesc*)&faces;
                Check(kerf_compound_fracture(Raw, (RawFractureDesc*)&desc, &cut));
            }
            return new KerfCut(Context, cut);
        }

        /// <summary>Takes a tool out of all of it, as `KerfMesh.Carve` does out of a mesh.</summary>
        public KerfCut Carve(KerfCarveDesc desc, KerfHull? tool = null, KerfSliceDesc? slice = null, KerfTransform? transform = null, KerfPose? pose = null)
        {
            var faces = slice ?? KerfSliceDesc.Default;
            SliceExtras extras;
            RawCut cut;
            fixed (float* numbers = pose?.Numbers)
            {
                SliceExtras.Attach(&extras, ref faces, transform, pose, numbers);
                desc.hull = tool?.Raw ?? default;
                desc.slice = (RawSliceDesc*)&faces;
                Check(kerf_compound_carve(Raw, (RawCarveDesc*)&desc, &cut), tool);
            }
            return new KerfCut(Context, cut);
        }

        /// <summary>Divides it into the pieces that would fall apart, without cutting it.</summary>
        public KerfCut SplitIslands(KerfSliceDesc? desc = null, KerfTransform? transform = null, KerfPose? pose = null)
        {
            var full = desc ?? KerfSliceDesc.Default;
            SliceExtras extras;
            RawCut cut;
            fixed (float* numbers = pose?.Numbers)
            {
                SliceExtras.Attach(&extras, ref full, transform, pose, numbers);
                Check(kerf_compound_split_islands(Raw, (RawSliceDesc*)&full, &cut));
            }
            return new KerfCut(Context, cut);
        }

        /// <summary>Weighs it in a pose and under a transform. `desc` has the motion of the body that it was cut from.</summary>
        public KerfRigidBodyInfo GetRigidBody(KerfTransform? transform = null, KerfPose? pose = null, KerfRigidBodyDesc? desc = null)
        {
            var (full, place, info) = (desc ?? KerfRigidBodyDesc.Default, transform.GetValueOrDefault(), KerfRigidBodyInfo.Sized);
            fixed (float* numbers = pose?.Numbers)
            {
                var described = pose?.Describe(numbers) ?? default;
                full.transform = transform.HasValue ? (RawTransform*)&place : null;
                full.pose = pose != null ? (RawPoseDesc*)&described : null;
                Check(kerf_compound_get_rigid_body(Raw, (RawRigidBodyDesc*)&full, (RawRigidBodyInfo*)&info));
            }
            return info;
        }

        /// <summary>A mesh to draw of some of its sections, with only their vertices and their parts' attributes.</summary>
        public KerfMesh CreateMesh(int firstSection, int sectionCount = 1)
        {
            RawMesh mesh;
            Check(kerf_compound_create_mesh(Raw, (uint)firstSection, (uint)sectionCount, &mesh));
            return new KerfMesh(Context, mesh);
        }

        /// <summary>Gives their count. An empty span only counts.</summary>
        public int GetSections(Span<KerfCompoundSection> sections)
        {
            uint count;
            fixed (void* first = sections) Check(kerf_compound_get_sections(Raw, (RawCompoundSection*)first, (uint)sections.Length, 0, &count));
            return (int)count;
        }

        /// <summary>Gives their count. An empty span only counts.</summary>
        public int GetJoints(Span<KerfCompoundJoint> joints)
        {
            uint count;
            fixed (void* first = joints) Check(kerf_compound_get_joints(Raw, (RawCompoundJoint*)first, (uint)joints.Length, 0, &count));
            return (int)count;
        }

        /// <summary>Gives their count. An empty span only counts.</summary>
        public int GetColliders(Span<KerfCompoundCollider> colliders)
        {
            uint count;
            fixed (void* first = colliders) Check(kerf_compound_get_colliders(Raw, (RawCompoundCollider*)first, (uint)colliders.Length, 0, &count));
            return (int)count;
        }

        /// <summary>A matrix of 16 floats for each joint. Gives their count; an empty span only counts.</summary>
        public int GetJointMatrices<T>(KerfJointMatrix which, Span<T> matrices) where T : unmanaged
        {
            Matrices.CheckSize<T>();
            uint count;
            fixed (void* first = matrices) Check(kerf_compound_get_joint_matrices(Raw, (uint)which, (float*)first, (uint)matrices.Length, 0, &count));
            return (int)count;
        }

        /// <summary>One for each collider. They are yours to dispose.</summary>
        public KerfHull[] GetHulls()
        {
            var raw = new RawHull[Info.ColliderCount];
            uint count;
            fixed (RawHull* first = raw) Check(kerf_compound_get_hulls(Raw, first, (uint)raw.Length, &count));
            return Array.ConvertAll(raw, hull => new KerfHull(Context, hull));
        }

        /// <summary>The name that a file gave; empty if there is none.</summary>
        public string GetName(KerfNameOf of, int index)
        {
            uint count;
            Check(kerf_compound_get_name(Raw, (uint)of, (uint)index, null, 0, &count));
            fixed (byte* name = new byte[count])
            {
                Check(kerf_compound_get_name(Raw, (uint)of, (uint)index, name, count, &count));
                return Encoding.UTF8.GetString(name, (int)count - 1);
            }
        }
    }
}
