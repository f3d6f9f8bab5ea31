#if !NET
namespace System.Runtime.CompilerServices
{
    /// <summary>
    /// .NET Standard lacks it, and init accessors need it. Without those, a serializer would read every value as zero.
    /// </summary>
    internal static class IsExternalInit
    {
    }
}
#endif
