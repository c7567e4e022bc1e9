using System;
using System.Linq;
using System.Runtime.InteropServices;
using Kerf.Native;
using Kerf.Tests;
using Kerf.Unity;
using NUnit.Framework;
using StandIns;
using Unity.Collections;
using UnityEngine;

namespace Kerf.Alone
{
    /// <summary>Runs on Mono, whose application domains are what Unity reloads.</summary>
    sealed class Reloads
    {
        public const string SessionFlag = "--session";

        const string ContextKey = "context";

        /// <summary>The life of one domain, up to the moment before it is unloaded. It gives the count of objects that were alive.</summary>
        public static unsafe int RunSession(int number)
        {
            Engine.EnterPlayMode();
            UnityEngine.Profiling.Profiler.enabled = true;
            Lifetime.FillScene(new NativeArray<Ray>(1, Allocator.Persistent), new NativeArray<PickHit>(1, Allocator.Persistent));
            var context = KerfRuntime.Context;
            // Left to its finaliser, which runs after the context has gone.
            Shapes.Box(context);
            int alive = context.Info.LiveObjects;
            AppDomain.CurrentDomain.SetData(ContextKey, context.Raw.id);
            if (number % 2 == 1) Engine.ExitPlayMode();
            Engine.BeginReload();

            // A user's own, which the next domain must not run into.
            if (number % 3 == 0) KerfProfiler.Set(_ => 0, (_, _) => { });
            return Engine.Log.Count == 0 ? alive : -1;
        }

        [Test]
        public unsafe void AHundredReloadsLeaveNothingAlive()
        {
            KerfLibrary.Require();
            KerfLibrary.SetAllocator(Host.host_get_allocate(), Host.host_get_free(), IntPtr.Zero);
            long settled = 0;
            for (int number = 0; number < 100; number++)
            {
                var domain = AppDomain.CreateDomain($"scripts {number}");
                Check.Between(8, 20, domain.ExecuteAssembly(typeof(Reloads).Assembly.Location, new[] { SessionFlag, $"{number}" }));
                var (context, info) = (new RawContext { id = (ulong)domain.GetData(ContextKey) }, new RawContextInfo { struct_size = (uint)sizeof(RawContextInfo) });
                // Before the finalisers, which must have nothing left to do.
                Assert.AreEqual(KerfNative.KERF_STATUS_STALE_HANDLE, KerfNative.kerf_context_get_info(context, &info));
                AppDomain.Unload(domain);
                using (var own = KerfContext.Create()) Shapes.Box(own);
                // The first sessions leave a page of handles, and this thread's scratch memory.
                if (number == 3) settled = Host.host_get_live_bytes();
            }
            Check.Between(1, settled, Host.host_get_live_bytes());
        }
    }

    abstract class BadLibrary
    {
        protected static void Expect(string cause)
        {
            Engine.EnterPlayMode();
            UnityEngine.Profiling.Profiler.enabled = true;
            var cube = GameObject.CreatePrimitive(PrimitiveType.Cube);
            foreach (var call in new TestDelegate[] { () => KerfContext.Create(), () => _ = KerfSliceDesc.Default, () => Slicer.Slice(cube, new Plane(Vector3.up, 0)) })
                StringAssert.Contains("install the package's archive again", Check.Refused(cause, call).Message);
            cube.AddComponent<ClothBody>();
            cube.AddComponent<Cave>();
            cube.AddComponent<Pickable>();
            Engine.Frames(3);
            Engine.Log.ForEach(line => StringAssert.Contains(cause, line));
            Assert.AreEqual((3, true, 0), (Engine.Log.Count, cube.activeSelf, cube.transform.childCount));
            Engine.ExitPlayMode();
        }
    }

    sealed class MissingLibrary : BadLibrary
    {
        [Test]
        public void IsNamed() => Expect("could not be loaded");
    }

    sealed class OldLibrary : BadLibrary
    {
        [Test]
        public void IsNamed() => Expect("is version 0.0.7, but this binding needs");
    }

    /// <summary>With the binding as iOS compiles it, and the library already in the process.</summary>
    sealed class LinkedLibrary
    {
        [Test]
        public void IsFound()
        {
            var import = (DllImportAttribute)typeof(KerfNative).GetMethod(nameof(KerfNative.kerf_version)).GetCustomAttributes(false).Single(mark => mark is DllImportAttribute);
            Assert.AreEqual("__Internal", import.Value);
            using var context = KerfContext.Create();
            Assert.AreEqual(2, Shapes.Box(context).Slice(new KerfPlane(Shapes.V(1, 0, 0), 0)).Info.PieceCount);
        }

        /// <summary>It is compiled as a release build, too.</summary>
        [Test]
        public void AReleaseBuildSetsNoHooks()
        {
            Engine.EnterPlayMode();
            UnityEngine.Profiling.Profiler.enabled = true;
            Assert.IsTrue(Slicer.Slice(GameObject.CreatePrimitive(PrimitiveType.Cube), new Plane(Vector3.up, 0)).WasCut && !Engine.Profiled.Contains("Kerf slice"));
            Engine.ExitPlayMode();
        }
    }
}
