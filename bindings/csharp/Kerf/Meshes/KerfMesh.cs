using System;
using Kerf.Native;
using static Kerf.Native.KerfNative;

namespace Kerf
{
    /// <summary>An immutable triangle mesh.</summary>
    public sealed unsafe partial class KerfMesh : KerfVertexSource
    {
        /// <summary>The first use welds the mesh.</summary>
        public KerfTopologyInfo Topology
        {
            get
            {
                var info = KerfTopologyInfo.Sized;
                Check(kerf_mesh_get_topology(Raw, (RawTopologyInfo*)&info));
                return info;
            }
        }

        /// <summary>Which shells are solids and which are sheets. Read it on a worker to spare the first cut that decision.</summary>
        public KerfSolidityInfo Solidity
        {
            get
            {
                var info = KerfSolidityInfo.Sized;
                Check(kerf_mesh_get_solidity(Raw, (RawSolidityInfo*)&info));
                return info;
            }
        }

        public KerfMassInfo Mass
        {
            get
            {
                var info = KerfMassInfo.Sized;
                Check(kerf_mesh_get_mass(Raw, (RawMassInfo*)&info));
                return info;
            }
        }

        /// <summary>A mesh of positions alone.</summary>
        public static KerfMesh Create(KerfContext context, ReadOnlySpan<Float3> positions, KerfStream indices) =>
            Create(context, new KerfVertices().With(positions, KerfField.Position()), indices);

        /// <summary>Copies the host's data. Without indices the vertices are taken in threes; without sections there is one.
        /// `kinds`, one for each section, overrule what Kerf takes for a solid or a sheet.</summary>
        public static KerfMesh Create(
            KerfContext context, KerfVertices vertices, KerfStream indices, ReadOnlySpan<KerfSection> sections = default, KerfMeshDesc? desc = null,
            ReadOnlySpan<KerfSectionKind> kinds = default)
        {
            int sectionCount = Math.Max(sections.Length, 1);
            if (!kinds.IsEmpty && kinds.Length != sectionCount)
                throw KerfException.Invalid($"there are {kinds.Length} kinds for {sectionCount} sections");
            var full = desc ?? KerfMeshDesc.Default;
            // Kerf takes null for no indices, and an empty span pins to null.
            byte none;
            RawMesh mesh;
            fixed (byte* firstIndex = indices)
            fixed (KerfSection* firstSection = sections)
            fixed (KerfSectionKind* firstKind = kinds)
            {
                var stream = indices.Raw(firstIndex);
                if (stream.data == null) stream.data = &none;
                if (stream.components != 0) full.indices = stream;
                full.sections = (RawSection*)firstSection;
                full.section_count = (uint)sections.Length;
                full.section_kinds = (uint*)firstKind;
                NotNull(context, nameof(context)).Check(vertices.CreateMesh(context.Raw, full, &mesh));
            }
            return new KerfMesh(context, mesh);
        }

        /// <summary>Gives their count. An empty span only counts.</summary>
        public int GetAttributes(Span<KerfVertexAttribute> attributes)
        {
            uint count;
            fixed (void* first = attributes) Check(kerf_mesh_get_attributes(Raw, (RawVertexAttribute*)first, (uint)attributes.Length, 0, &count));
            return (int)count;
        }

        /// <summary>Gives their count. An empty span only counts.</summary>
        public int GetSections(Span<KerfSection> sections)
        {
            uint count;
            fixed (void* first = sections) Check(kerf_mesh_get_sections(Raw, (RawSection*)first, (uint)sections.Length, 0, &count));
            return (int)count;
        }

        public void ReadIndices(KerfBuffer indices)
        {
            fixed (byte* first = indices)
            {
                var raw = indices.Raw(first);
                Check(kerf_mesh_read_indices(Raw, &raw));
            }
        }

        /// <summary>For each vertex, the number of the first vertex at its position.</summary>
        public void ReadWeldIds(KerfBuffer ids)
        {
            fixed (byte* first = ids)
            {
                var raw = ids.Raw(first);
                Check(kerf_mesh_read_weld_ids(Raw, &raw));
            }
        }

        /// <summary>Each triangle's <see cref="KerfRole"/>, as a whole number.</summary>
        public void ReadRoles(KerfBuffer roles)
        {
            fixed (byte* first = roles)
            {
                var raw = roles.Raw(first);
                Check(kerf_mesh_read_roles(Raw, &raw));
            }
        }

        private protected override int Read(RawVertexBuffer* buffers, uint count) => kerf_mesh_read_vertices(Raw, buffers, count);
    }
}
