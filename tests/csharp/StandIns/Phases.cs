namespace UnityEngine.PlayerLoop
{
    public struct Update { }

    public struct PreLateUpdate { }
}
