using System;

namespace Kerf
{
    /// <summary>Marks a static method that native code calls. IL2CPP knows the attribute by its name alone.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type delegateType) { }
    }
}
