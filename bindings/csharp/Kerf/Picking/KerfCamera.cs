using Kerf.Native;
using static Kerf.Native.KerfNative;

namespace Kerf
{
    public unsafe partial struct KerfCameraDesc
    {
        /// <summary>The defaults, with an engine's conventions for matrices and pixels.</summary>
        public static KerfCameraDesc For(KerfCameraPreset preset)
        {
            var camera = Default;
            KerfException.Check(kerf_camera_set_preset((RawCameraDesc*)&camera, (uint)preset));
            return camera;
        }

        /// <summary>The ray through a pixel, from the near plane to the far one.</summary>
        public readonly KerfRay GetRay(double x, double y)
        {
            KerfLibrary.Require();
            KerfRay ray;
            fixed (KerfCameraDesc* camera = &this) KerfException.Check(kerf_camera_get_ray((RawCameraDesc*)camera, x, y, (RawRay*)&ray));
            return ray;
        }

        public readonly KerfPixel GetPixel(Double3 point)
        {
            KerfLibrary.Require();
            KerfPixel pixel;
            fixed (KerfCameraDesc* camera = &this) KerfException.Check(kerf_camera_get_pixel((RawCameraDesc*)camera, &point.X, (RawPixel*)&pixel));
            return pixel;
        }
    }
}
