namespace Tactus.Native
{
    /// <summary>
    /// Every function and constant of the C interface, under its C name. It is generated from the headers.
    /// </summary>
    /// <remarks>
    /// Get a handle with <see cref="NativeObject{T}.Borrow()"/>, and pass each status to
    /// <see cref="TactusException.Check"/>.
    /// </remarks>
    public static partial class Api
    {
        /// <summary>The name that the native library is loaded by.</summary>
#if TACTUS_STATIC_LINK
        public const string LibraryName = "__Internal";
#else
        public const string LibraryName = "tactus";
#endif
    }
}
