using System;
using System.Runtime.InteropServices;

namespace Kerf
{
    /// <summary>Is told how much is done, from 0 to 1, on the calling thread. Returning false or throwing ends the call with `KerfStatus.Cancelled`.</summary>
    public delegate bool KerfProgress(float done);

    sealed unsafe class ProgressReporter : Callback
    {
        static readonly Hook hook = Report;
        static readonly IntPtr hookAddress = Marshal.GetFunctionPointerForDelegate(hook);

        readonly KerfProgress? progress;

        public ProgressReporter(KerfProgress? progress, ref KerfDecomposeDesc desc)
        {
            if ((this.progress = progress) == null) return;
            desc.progress = (void*)hookAddress;
            desc.user = ToUser();
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate uint Hook(IntPtr user, float done);

        [MonoPInvokeCallback(typeof(Hook))]
        static uint Report(IntPtr user, float done)
        {
            var reporter = From<ProgressReporter>(user);
            try
            {
                return reporter.progress!(done) ? 0u : 1u;
            }
            catch (Exception failure)
            {
                reporter.Failure = failure;
                return 1;
            }
        }
    }
}
