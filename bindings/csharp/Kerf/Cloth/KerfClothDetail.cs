using System;
using Kerf.Native;
using static Kerf.Native.KerfNative;

namespace Kerf
{
    /// <summary>A render mesh that follows a cloth, which it keeps alive.</summary>
    public sealed unsafe partial class KerfClothDetail : KerfVertexSource
    {
        public static KerfClothDetail Create(KerfCloth cloth, KerfMesh mesh)
        {
            RawClothDetail detail;
            NotNull(cloth, nameof(cloth)).Check(kerf_cloth_detail_create(cloth.Raw, NotNull(mesh, nameof(mesh)).Raw, &detail), mesh);
            return new KerfClothDetail(cloth.Context, detail);
        }

        /// <summary>Parts it where its cloth was cut or torn, and gives its counts.</summary>
        public KerfClothDetailInfo FollowCuts()
        {
            var info = KerfClothDetailInfo.Sized;
            Check(kerf_cloth_detail_follow_cuts(Raw, (RawClothDetailInfo*)&info));
            return info;
        }

        public void ReadIndices(KerfBuffer indices)
        {
            fixed (byte* first = indices)
            {
                var raw = indices.Raw(first);
                Check(kerf_cloth_detail_read_indices(Raw, &raw));
            }
        }

        /// <summary>For each vertex, the mesh's vertex whose other attributes it has.</summary>
        public void ReadOrigins(KerfBuffer origins)
        {
            fixed (byte* first = origins)
            {
                var raw = origins.Raw(first);
                Check(kerf_cloth_detail_read_origins(Raw, &raw));
            }
        }

        /// <summary>Copies it, its cloth and the body within, and gives their size in bytes. An empty span only counts.</summary>
        public int SaveDressed(Span<byte> bytes)
        {
            ulong size;
            fixed (byte* first = bytes) Check(kerf_cloth_save_dressed(Raw, first, (ulong)bytes.Length, &size));
            return SpanLength(size);
        }

        private protected override int Read(RawVertexBuffer* buffers, uint count) => kerf_cloth_detail_read_vertices(Raw, buffers, count);
    }
}
