#if !NET
using System;

namespace Tactus
{
    /// <summary>Has IL2CPP and Mono's AOT compiler make a native entry point. They know it by its name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type delegateType) => DelegateType = delegateType;

        public Type DelegateType { get; }
    }
}
#endif
