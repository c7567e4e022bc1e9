using System;
using Kerf.Native;
using static Kerf.Native.KerfNative;

namespace Kerf
{
    /// <summary>Rigid members that are bonded where they touch, and held by anchors. It says what falls; your physics moves that.</summary>
    public sealed unsafe partial class KerfStructure : KerfObject
    {
        /// <summary>In the place of a group: the members that have not fallen.</summary>
        public const int Standing = -1;

        public static KerfStructure Create(KerfContext context, KerfStructureDesc? desc = null)
        {
            var full = desc ?? KerfStructureDesc.Default;
            RawStructure structure;
            NotNull(context, nameof(context)).Check(kerf_structure_create(context.Raw, (RawStructureDesc*)&full, &structure));
            return new KerfStructure(context, structure);
        }

        /// <summary>The structure that was saved, which goes on with the same bits.</summary>
        public static KerfStructure Restore(KerfContext context, ReadOnlySpan<byte> bytes)
        {
            RawStructure structure;
            fixed (byte* first = bytes)
                NotNull(context, nameof(context)).Check(kerf_structure_restore(context.Raw, first, (ulong)bytes.Length, &structure));
            return new KerfStructure(context, structure);
        }

        /// <summary>Copies all of it, with its members' compounds, and gives its size in bytes. An empty span only counts.</summary>
        public int Save(Span<byte> bytes)
        {
            ulong size;
            fixed (byte* first = bytes) Check(kerf_structure_save(Raw, first, (ulong)bytes.Length, &size));
            return SpanLength(size);
        }

        /// <summary>Adds a member, bonded to those that it touches, and gives its number.</summary>
        public int Add(KerfCompound compound, KerfTransform? transform = null, KerfMemberDesc? desc = null)
        {
            var full = desc ?? KerfMemberDesc.Default;
            full.compound = NotNull(compound, nameof(compound)).Raw;
            return Add(full, transform, compound);
        }

        /// <summary>Adds a member for each piece of a compound's cut, and gives the first one's number.</summary>
        public int Add(KerfCut cut, KerfTransform? transform = null, KerfMemberDesc? desc = null)
        {
            var full = desc ?? KerfMemberDesc.Default;
            full.cut = NotNull(cut, nameof(cut)).Raw;
            return Add(full, transform, cut);
        }

        /// <summary>Puts the pieces of a cut of a member's compound in its place, and gives the first one's number.</summary>
        public int Replace(int member, KerfCut cut, bool bondPieces = false)
        {
            uint first;
            Check(kerf_structure_replace(Raw, (uint)member, NotNull(cut, nameof(cut)).Raw, bondPieces ? 1u : 0u, &first), cut);
            return (int)first;
        }

        /// <summary>Breaks shards loose around `desc.Impact`, in the world, and gives the new members. `slice` says how inner faces look.</summary>
        public (int First, int Count) Hit(KerfFractureDesc desc, KerfSliceDesc? slice = null)
        {
            var faces = slice ?? KerfSliceDesc.Default;
            desc.slice = (RawSliceDesc*)&faces;
            uint first, count;
            Check(kerf_structure_hit(Raw, (RawFractureDesc*)&desc, &first, &count));
            return ((int)first, (int)count);
        }

        /// <summary>What only it held falls in the next step.</summary>
        public void Remove(int member) => Check(kerf_structure_remove(Raw, (uint)member));

        /// <summary>Holds every member that touches a sphere, a box, a capsule, a hull, or what lies behind a plane.</summary>
        public void AddAnchor(KerfShape volume) => Check(kerf_structure_add_anchor(Raw, (RawShapeDesc*)&volume.Desc), volume.Geometry);

        /// <summary>Weakens the bonds around a point, and gives how many broke.</summary>
        public int Damage(Double3 point, double radius, double amount = 1)
        {
            uint broken;
            Check(kerf_structure_damage(Raw, &point.X, radius, amount, &broken));
            return (int)broken;
        }

        /// <summary>Loads a member until the structure has borne it or the member has fallen.</summary>
        public void ApplyImpulse(int member, Double3 point, Double3 impulse) =>
            Check(kerf_structure_apply_impulse(Raw, (uint)member, &point.X, &impulse.X));

        /// <summary>Advances the loads. The groups that fall can be read until the next step.</summary>
        public KerfStructureInfo Step(int iterations = (int)KERF_STRUCTURE_ITERATIONS)
        {
            if (iterations < 0) throw KerfException.Invalid($"iterations is {iterations}; it must not be negative");
            var info = KerfStructureInfo.Sized;
            Check(kerf_structure_step(Raw, (uint)iterations, (RawStructureInfo*)&info));
            return info;
        }

        /// <summary>Lists a fallen group's members, or those that stand, and gives their count. An empty span only counts.</summary>
        public int GetMembers(int group, Span<int> members)
        {
            uint count;
            fixed (int* first = members) Check(kerf_structure_get_members(Raw, (uint)group, (uint*)first, (uint)members.Length, &count));
            return (int)count;
        }

        /// <summary>One that stands, or that fell in the last step.</summary>
        public KerfMemberInfo GetMember(int member) => GetMember(member, null);

        /// <summary>It is yours to dispose.</summary>
        public KerfCompound GetMemberCompound(int member)
        {
            RawCompound compound;
            GetMember(member, &compound);
            return new KerfCompound(Context, compound);
        }

        /// <summary>The mass, in the world, of a group that fell in the last step.</summary>
        public KerfRigidBodyInfo GetGroup(int group) => GetGroup(group, null);

        /// <summary>All of a fallen group as one compound, which stands under its first member's transform. It is yours to dispose.</summary>
        public KerfCompound GetGroupCompound(int group)
        {
            RawCompound compound;
            GetGroup(group, &compound);
            return new KerfCompound(Context, compound);
        }

        /// <summary>Lists the bonds, or those that loads broke in the last step, and gives their count. An empty span only counts.</summary>
        public int GetBonds(Span<KerfBond> bonds, bool broken = false)
        {
            uint count;
            fixed (void* first = bonds) Check(kerf_structure_get_bonds(Raw, broken ? 1u : 0u, (RawBond*)first, (uint)bonds.Length, 0, &count));
            return (int)count;
        }

        int Add(KerfMemberDesc desc, KerfTransform? transform, KerfObject source)
        {
            var place = transform.GetValueOrDefault();
            desc.transform = transform.HasValue ? (RawTransform*)&place : null;
            uint first;
            Check(kerf_structure_add(Raw, (RawMemberDesc*)&desc, &first), source);
            return (int)first;
        }

        KerfMemberInfo GetMember(int member, RawCompound* compound)
        {
            var info = KerfMemberInfo.Sized;
            Check(kerf_structure_get_member(Raw, (uint)member, (RawMemberInfo*)&info, compound));
            return info;
        }

        KerfRigidBodyInfo GetGroup(int group, RawCompound* compound)
        {
            var info = KerfRigidBodyInfo.Sized;
            Check(kerf_structure_get_group(Raw, (uint)group, (RawRigidBodyInfo*)&info, compound));
            return info;
        }
    }
}
