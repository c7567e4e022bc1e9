using System;
using UnityEngine.PlayerLoop;

namespace UnityEngine.LowLevel
{
    public struct PlayerLoopSystem
    {
        public Type type;
        public PlayerLoopSystem[] subSystemList;
        public UpdateFunction updateDelegate;

        public delegate void UpdateFunction();
    }

    public class PlayerLoop
    {
        static PlayerLoopSystem[] phases = Array.ConvertAll(
            new[] { typeof(Update), typeof(PreLateUpdate) }, phase => new PlayerLoopSystem { type = phase, subSystemList = new PlayerLoopSystem[1] });

        public static PlayerLoopSystem GetCurrentPlayerLoop() => new PlayerLoopSystem { subSystemList = (PlayerLoopSystem[])phases.Clone() };

        public static void SetPlayerLoop(PlayerLoopSystem loop) => phases = loop.subSystemList;

        internal static void Run()
        {
            foreach (var phase in phases)
            {
                foreach (var system in phase.subSystemList) system.updateDelegate?.Invoke();
            }
        }
    }
}
