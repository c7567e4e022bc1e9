using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using static Kerf.Native.KerfNative;

namespace Kerf
{
    /// <summary>Any failure of Kerf. The call that threw it changed nothing.</summary>
    public sealed class KerfException : Exception
    {
        public KerfException(KerfStatus status, string message, Exception? cause = null) : base(message, cause)
        {
            Status = status;
        }

        public KerfStatus Status { get; }

        /// <summary>Throws this thread's last error, unless a raw call's status is OK.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void Check(int status)
        {
            if (status != KERF_STATUS_OK) throw Last(status);
        }

        internal static unsafe KerfException Last(int status, Exception? cause = null) =>
            new KerfException((KerfStatus)status, Marshal.PtrToStringUTF8((IntPtr)kerf_last_error())!, cause);

        internal static KerfException Invalid(string message) => new KerfException(KerfStatus.InvalidArgument, message);

        internal static void CheckRoom(int room, int needed, string name)
        {
            if (room < needed)
                throw new KerfException(KerfStatus.BufferTooSmall, $"{name} holds {room} elements, but {needed} are needed");
        }
    }
}
