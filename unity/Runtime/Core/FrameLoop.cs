using System;
using System.Linq;
using UnityEngine;
using UnityEngine.LowLevel;
using UnityEngine.PlayerLoop;

namespace Kerf.Unity
{
    /// <summary>The package's work in each frame: it starts after every script's LateUpdate, and ends before renderers are updated.</summary>
    static class FrameLoop
    {
        static bool isInstalled;

        public static void Install()
        {
            if (!isInstalled) SetInstalled(true);
        }

        public static void Remove()
        {
            if (isInstalled) SetInstalled(false);
        }

        static void SetInstalled(bool install)
        {
            isInstalled = install;
            Application.quitting -= KerfRuntime.Shutdown;
            if (install) Application.quitting += KerfRuntime.Shutdown;

            var loop = PlayerLoop.GetCurrentPlayerLoop();
            Set(loop, typeof(PreLateUpdate), null, Update);
            Set(loop, typeof(PostLateUpdate), typeof(PostLateUpdate.UpdateAllRenderers), ClothWorld.End);
            PlayerLoop.SetPlayerLoop(loop);
        }

        static void Set(PlayerLoopSystem loop, Type phase, Type? before, PlayerLoopSystem.UpdateFunction update)
        {
            int at = Array.FindIndex(loop.subSystemList, system => system.type == phase);
            var systems = loop.subSystemList[at].subSystemList.Where(system => system.type != typeof(FrameLoop)).ToList();
            int next = before == null ? -1 : systems.FindIndex(system => system.type == before);
            if (isInstalled) systems.Insert(next < 0 ? systems.Count : next, new PlayerLoopSystem { type = typeof(FrameLoop), updateDelegate = update });
            loop.subSystemList[at].subSystemList = systems.ToArray();
        }

        static void Update()
        {
            KerfRuntime.FollowProfiler();
            CutQueue.Update();
            Picker.AddPending();
            if (!Application.isPlaying) return;
            Blade.SweepAll();
            Support.StepAll();
            Debris.Age(Time.deltaTime);
            ClothWorld.Begin(Time.deltaTime);
        }
    }
}
