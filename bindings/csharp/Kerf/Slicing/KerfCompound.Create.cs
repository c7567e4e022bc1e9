using System;
using System.Collections.Generic;
using Kerf.Native;
using static Kerf.Native.KerfNative;

namespace Kerf
{
    public sealed unsafe partial class KerfCompound
    {
        /// <summary>Copies the meshes into one body. `parents` has each joint's, or -1.</summary>
        public static KerfCompound Create(
            KerfContext context, ReadOnlySpan<KerfPart> parts, ReadOnlySpan<KerfPartCollider> colliders = default, ReadOnlySpan<int> parents = default,
            KerfCompoundDesc? desc = null)
        {
            var (full, raw, places, maps) = (desc ?? KerfCompoundDesc.Default, new RawPart[parts.Length], new KerfTransform[parts.Length], new List<int>());
            foreach (ref readonly var part in parts) maps.AddRange(part.JointMap ?? Array.Empty<int>());
            RawCompound compound;
            fixed (RawPart* firstPart = raw)
            fixed (RawPartCollider* firstCollider = ToRaw(colliders))
            fixed (KerfTransform* firstPlace = places)
            fixed (int* firstParent = parents, firstMap = maps.ToArray())
            {
                for (int i = 0, mapped = 0; i < raw.Length; mapped += (int)raw[i++].joint_map_count)
                {
                    places[i] = parts[i].Transform ?? KerfTransform.Identity;
                    raw[i].mesh = NotNull(parts[i].Mesh, "a part's mesh").Raw;
                    raw[i].transform = (RawTransform*)(firstPlace + i);
                    raw[i].joint_map = (uint*)firstMap + mapped;
                    raw[i].joint_map_count = (uint)(parts[i].JointMap?.Length ?? 0);
                    (raw[i].is_attached, raw[i].joint) = Attachment(parts[i].Joint);
                }
                (full.part_count, full.collider_count, full.parent_count) = ((uint)raw.Length, (uint)colliders.Length, (uint)parents.Length);
                full.parts = firstPart;
                full.colliders = firstCollider;
                full.parents = (uint*)firstParent;
                NotNull(context, nameof(context)).Check(kerf_compound_create(context.Raw, (RawCompoundDesc*)&full, &compound));
            }
            foreach (ref readonly var part in parts) GC.KeepAlive(part.Mesh);
            foreach (ref readonly var collider in colliders) GC.KeepAlive(collider.Hull);
            return new KerfCompound(context, compound);
        }

        /// <summary>Reads a glTF, GLB or OBJ file with its attributes and its skin: from `contents`, or else from the disk.
        /// Buffers that it names come from `readBuffer`, or else from beside `path`.</summary>
        public static KerfCompound Load(
            KerfContext context, string? path, ReadOnlySpan<KerfPartCollider> colliders = default, KerfCompoundDesc? desc = null,
            ReadOnlySpan<byte> contents = default, KerfReadBuffer? readBuffer = null, bool allowOutsidePaths = false)
        {
            var (full, file) = (desc ?? KerfCompoundDesc.Default, KerfLevelFileDesc.Default);
            using var reader = new BufferReader(readBuffer, ref file);
            RawCompound compound;
            fixed (byte* data = contents, name = Utf8.From(path, nameof(path)))
            fixed (RawPartCollider* firstCollider = ToRaw(colliders))
            {
                (file.AllowOutsidePaths, file.size, full.collider_count) = (allowOutsidePaths, (ulong)contents.Length, (uint)colliders.Length);
                file.data = data;
                file.path = name;
                full.colliders = firstCollider;
                int status = kerf_compound_load(NotNull(context, nameof(context)).Raw, (RawLevelFileDesc*)&file, (RawCompoundDesc*)&full, &compound);
                if (status != KERF_STATUS_OK) throw KerfException.Last(status, reader.Failure);
            }
            foreach (ref readonly var collider in colliders) GC.KeepAlive(collider.Hull);
            return new KerfCompound(context, compound);
        }

        /// <summary>The compound that `Save` gave these bytes of, or that a `.kerf` file holds.</summary>
        public static KerfCompound Restore(KerfContext context, ReadOnlySpan<byte> bytes)
        {
            RawCompound compound;
            fixed (byte* first = bytes) NotNull(context, nameof(context)).Check(kerf_compound_restore(context.Raw, first, (ulong)bytes.Length, &compound));
            return new KerfCompound(context, compound);
        }

        /// <summary>Copies all of it, and gives its size in bytes. An empty span only counts.</summary>
        public int Save(Span<byte> bytes)
        {
            ulong size;
            fixed (byte* first = bytes) Check(kerf_compound_save(Raw, first, (ulong)bytes.Length, &size));
            return SpanLength(size);
        }

        static (uint, uint) Attachment(int? joint) => (joint.HasValue ? 1u : 0u, (uint)joint.GetValueOrDefault());

        static RawPartCollider[] ToRaw(ReadOnlySpan<KerfPartCollider> colliders)
        {
            var raw = new RawPartCollider[colliders.Length];
            for (int i = 0; i < raw.Length; i++)
            {
                var primitive = colliders[i].Primitive;
                raw[i] = new RawPartCollider { hull = colliders[i].Hull?.Raw ?? default, primitive = *(RawPrimitive*)&primitive };
                (raw[i].is_attached, raw[i].joint) = Attachment(colliders[i].Joint);
            }
            return raw;
        }
    }
}
