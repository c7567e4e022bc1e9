using Kerf.Native;
using static Kerf.Native.KerfNative;

namespace Kerf
{
    /// <summary>A render mesh that follows a cloth, which it keeps alive.</summary>
    public sealed unsafe class KerfClothDetail : KerfVertexSource
    {
        internal KerfClothDetail(KerfContext context, RawClothDetail raw) : base(context, raw.id) { }

        /// <summary>For raw calls. Keep this object alive while you use it.</summary>
        public RawClothDetail Raw => new RawClothDetail { id = Id };

        public static KerfClothDetail Create(KerfCloth cloth, KerfMesh mesh)
        {
            RawClothDetail detail;
            NotNull(cloth, nameof(cloth)).Check(kerf_cloth_detail_create(cloth.Raw, NotNull(mesh, nameof(mesh)).Raw, &detail), mesh);
            return new KerfClothDetail(cloth.Context, detail);
        }

        private protected override int Read(RawVertexBuffer* buffers, uint count) => kerf_cloth_detail_read_vertices(Raw, buffers, count);

        private protected override int Destroy(ulong id) => kerf_cloth_detail_destroy(new RawClothDetail { id = id });
    }
}
