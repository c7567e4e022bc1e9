using System;
using System.Linq;
using UnityEngine;
using UnityEngine.LowLevel;
using UnityEngine.PlayerLoop;

namespace Kerf.Unity
{
    /// <summary>The package's work in each frame, which runs after every script's LateUpdate.</summary>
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
            int phase = Array.FindIndex(loop.subSystemList, system => system.type == typeof(PreLateUpdate));
            var systems = loop.subSystemList[phase].subSystemList.Where(system => system.type != typeof(FrameLoop));
            if (install) systems = systems.Append(new PlayerLoopSystem { type = typeof(FrameLoop), updateDelegate = Update });
            loop.subSystemList[phase].subSystemList = systems.ToArray();
            PlayerLoop.SetPlayerLoop(loop);
        }

        static void Update()
        {
            CutQueue.Update();
            Picker.AddPending();
            if (Application.isPlaying) ClothWorld.Step(Time.deltaTime);
        }
    }
}
