using System;
using System.Runtime.InteropServices;
using static Kerf.Native.KerfNative;

namespace Kerf
{
    /// <summary>What concerns the native library as a whole.</summary>
    public static unsafe class KerfLibrary
    {
        const string Cure =
            "Put the library of this release and platform (kerf.dll, libkerf.so or libkerf.dylib) beside the program. " +
            "In Unity, install the package's archive again and restart the editor.";

        static volatile bool isLoaded;

        /// <summary>Major * 1000000 + minor * 1000 + patch.</summary>
        public static int Version
        {
            get
            {
                try
                {
                    return (int)kerf_version();
                }
                catch (Exception cause) when (cause is TypeLoadException || cause is BadImageFormatException)
                {
                    throw new KerfException(KerfStatus.Unsupported, $"Kerf's native library could not be loaded. {Cure}", cause);
                }
            }
        }

        /// <summary>The vector instructions of the whole process. All give the same bits.</summary>
        public static KerfSimd Simd
        {
            get
            {
                Require();
                return (KerfSimd)kerf_simd_get();
            }
            set
            {
                Require();
                KerfException.Check(kerf_simd_set((uint)value));
            }
        }

        /// <summary>Throws if the library is missing or too old. Every first call does this by itself.</summary>
        public static void Require()
        {
            if (isLoaded) return;
            int version = Version;
            if (version < KERF_VERSION)
            {
                string versions = $"is version {Describe(version)}, but this binding needs {Describe((int)KERF_VERSION)}";
                throw new KerfException(KerfStatus.Unsupported, $"Kerf's native library {versions}. {Cure}");
            }
            isLoaded = true;
        }

        /// <summary>
        /// Routes all of Kerf's memory through two C functions, as `kerf_allocator_set` describes. They
        /// must be native code, because they are called for longer than managed code lives.
        /// </summary>
        public static void SetAllocator(IntPtr allocate, IntPtr free, IntPtr user)
        {
            Require();
            if (allocate == IntPtr.Zero || free == IntPtr.Zero)
                throw new KerfException(KerfStatus.NullPointer, "allocate or free is null");
            KerfException.Check(kerf_allocator_set(
                Marshal.GetDelegateForFunctionPointer<kerf_allocator_set_allocate_delegate>(allocate),
                Marshal.GetDelegateForFunctionPointer<kerf_allocator_set_free_delegate>(free),
                (void*)user));
        }

        static string Describe(int version) => $"{version / 1000000}.{version / 1000 % 1000}.{version % 1000}";
    }
}
