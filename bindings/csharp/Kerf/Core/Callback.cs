using System;
using System.Runtime.InteropServices;

namespace Kerf
{
    /// <summary>A managed object that native code calls back during one call, through its `user` pointer.</summary>
    abstract unsafe class Callback : IDisposable
    {
        GCHandle self;

        /// <summary>What the host's code threw. It cannot cross native frames, so it waits here.</summary>
        public Exception? Failure { get; protected set; }

        public void Dispose()
        {
            if (self.IsAllocated) self.Free();
        }

        protected static T From<T>(IntPtr user) where T : Callback => (T)GCHandle.FromIntPtr(user).Target!;

        protected void* ToUser() => (void*)GCHandle.ToIntPtr(self = GCHandle.Alloc(this));
    }
}
