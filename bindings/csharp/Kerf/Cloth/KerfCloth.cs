using System;
using Kerf.Native;
using static Kerf.Native.KerfNative;

namespace Kerf
{
    /// <summary>A piece of cloth, or several. Its particles move, and its render vertices map onto them.</summary>
    public sealed unsafe partial class KerfCloth : KerfVertexSource
    {
        /// <summary>A new density or compliance costs about as much as creating the cloth.</summary>
        public KerfClothMaterial Material
        {
            get
            {
                var material = KerfClothMaterial.Sized;
                Check(kerf_cloth_get_material(Raw, (RawClothMaterial*)&material));
                return material;
            }
            set => Check(kerf_cloth_set_material(Raw, (RawClothMaterial*)&value));
        }

        public KerfClothSettings Settings
        {
            get
            {
                var settings = KerfClothSettings.Sized;
                Check(kerf_cloth_get_settings(Raw, (RawClothSettings*)&settings));
                return settings;
            }
            set => Check(kerf_cloth_set_settings(Raw, (RawClothSettings*)&value));
        }

        /// <summary>A cloth whose rest shape is the mesh.</summary>
        public static KerfCloth Create(
            KerfContext context, KerfMesh mesh, KerfClothDesc? desc = null, KerfClothMaterial? material = null, KerfClothSettings? settings = null)
        {
            var full = desc ?? KerfClothDesc.Default;
            full.mesh = NotNull(mesh, nameof(mesh)).Raw;
            var cloth = Create(context, full, material, settings);
            GC.KeepAlive(mesh);
            return cloth;
        }

        /// <summary>A cloth whose rest shape is `desc.Grid`.</summary>
        public static KerfCloth Create(KerfContext context, KerfClothDesc desc, KerfClothMaterial? material = null, KerfClothSettings? settings = null)
        {
            var (givenMaterial, givenSettings) = (material.GetValueOrDefault(), settings.GetValueOrDefault());
            desc.material = material.HasValue ? (RawClothMaterial*)&givenMaterial : null;
            desc.settings = settings.HasValue ? (RawClothSettings*)&givenSettings : null;
            RawCloth cloth;
            NotNull(context, nameof(context)).Check(kerf_cloth_create(context.Raw, (RawClothDesc*)&desc, &cloth));
            return new KerfCloth(context, cloth);
        }

        /// <summary>Advances different cloths by a frame's time, through the scheduler of the first one's context.</summary>
        public static void Step(ReadOnlySpan<KerfCloth> cloths, float seconds)
        {
            KerfLibrary.Require();
            using var handles = new Handles<KerfCloth>(cloths, nameof(cloths));
            fixed (ulong* first = handles) KerfException.Check(kerf_cloth_step((RawCloth*)first, handles.Count, seconds));
        }

        public void Step(float seconds)
        {
            var cloth = Raw;
            Check(kerf_cloth_step(&cloth, 1, seconds));
        }

        /// <summary>Moves the cloth's space there during the next step. The transform may only turn and move.</summary>
        public void SetTransform(KerfTransform transform) => Check(kerf_cloth_set_transform(Raw, (RawTransform*)&transform));

        /// <summary>Moves the cloth's space there at once, unfelt.</summary>
        public void Teleport(KerfTransform transform) => Check(kerf_cloth_teleport(Raw, (RawTransform*)&transform));

        /// <summary>Puts every particle back where it started, or where the pose has it.</summary>
        public void Reset() => Check(kerf_cloth_reset(Raw));

        public void BindSkin(KerfClothSkinDesc desc, KerfStream joints, KerfStream weights)
        {
            fixed (byte* firstJoint = joints, firstWeight = weights)
            {
                (desc.joints, desc.weights) = (joints.Raw(firstJoint), weights.Raw(firstWeight));
                Check(kerf_cloth_bind_skin(Raw, (RawClothSkinDesc*)&desc));
            }
        }

        public void UnbindSkin() => Check(kerf_cloth_bind_skin(Raw, null));

        /// <summary>For each joint, 16 floats from the bind pose to the cloth's space, with the translation in 12 to 14.</summary>
        public void SetPose<T>(ReadOnlySpan<T> matrices) where T : unmanaged
        {
            Matrices.CheckSize<T>();
            fixed (T* first = matrices) Check(kerf_cloth_set_pose(Raw, (float*)first, (uint)matrices.Length, 0));
        }

        /// <summary>Finds the triangle, the edge and the particle under a ray in the world.</summary>
        public bool Raycast(KerfRay ray, out KerfClothHit hit)
        {
            hit = KerfClothHit.Sized;
            fixed (KerfClothHit* result = &hit) Check(kerf_cloth_raycast(Raw, (RawRay*)&ray, (RawClothHit*)result));
            return hit.IsHit;
        }

        /// <summary>A removed triangle keeps its place, with one vertex three times.</summary>
        public void ReadIndices(KerfBuffer indices)
        {
            fixed (byte* first = indices)
            {
                var raw = indices.Raw(first);
                Check(kerf_cloth_read_indices(Raw, &raw));
            }
        }

        public void ReadData(KerfClothData data, KerfBuffer buffer)
        {
            fixed (byte* first = buffer)
            {
                var raw = buffer.Raw(first);
                Check(kerf_cloth_read_data(Raw, (uint)data, &raw));
            }
        }

        /// <summary>The size of what it has of a section of the mesh that it was made from.</summary>
        public KerfClothSectionInfo GetSectionInfo(KerfMesh mesh, int section) => ReadSection<byte>(mesh, section, default, default);

        /// <summary>Reads that section over only its own vertices. The fields may be any that the mesh has.</summary>
        public KerfClothSectionInfo ReadSection<T>(KerfMesh mesh, int section, Span<T> vertices, ReadOnlySpan<KerfField> fields, KerfBuffer indices = default)
            where T : unmanaged
        {
            Span<RawVertexBuffer> room = fields.Length <= KerfField.MaxCount ? stackalloc RawVertexBuffer[fields.Length] : new RawVertexBuffer[fields.Length];
            var info = KerfClothSectionInfo.Sized;
            var bytes = System.Runtime.InteropServices.MemoryMarshal.AsBytes(vertices);
            fixed (RawVertexBuffer* buffers = room)
            fixed (byte* first = bytes, firstIndex = indices)
            {
                var (raw, count) = (indices.Raw(firstIndex), KerfField.ToBuffers(fields, first, bytes.Length, sizeof(T), buffers));
                Check(kerf_cloth_read_section(
                    Raw, NotNull(mesh, nameof(mesh)).Raw, (uint)section, buffers, count, raw.components == 0 ? null : &raw, (RawClothSectionInfo*)&info), mesh);
            }
            return info;
        }

        /// <summary>Copies the state, for rollback, and gives its size in bytes. An empty span only counts.</summary>
        public int Save(Span<byte> state)
        {
            ulong size;
            fixed (byte* first = state) Check(kerf_cloth_save(Raw, first, (ulong)state.Length, &size));
            return SpanLength(size);
        }

        public void Restore(ReadOnlySpan<byte> state)
        {
            fixed (byte* first = state) Check(kerf_cloth_restore(Raw, first, (ulong)state.Length));
        }

        private protected override int Read(RawVertexBuffer* buffers, uint count) => kerf_cloth_read_vertices(Raw, buffers, count);
    }

    public unsafe partial struct KerfClothMaterial
    {
        public static KerfClothMaterial For(KerfFabric preset)
        {
            var material = Default;
            KerfException.Check(kerf_cloth_material_set_preset((RawClothMaterial*)&material, (uint)preset));
            return material;
        }
    }
}
