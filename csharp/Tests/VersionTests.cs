#if NET
using System.Reflection;
using System.Runtime.InteropServices;
using System.Runtime.Loader;

namespace Tactus.Tests;

internal static class VersionTests
{
    public static void AnOlderLibraryIsRefused() =>
        Mentions("interface version 0, but", RefusalOf("int tactus_interface_version(void) { return 0; }"));

    public static void ALibraryWithNoVersionIsRefused() =>
        Mentions("interface version 1, but", RefusalOf("int nothing;"));

    public static void TheAssemblyIsOfTheSameRelease() =>
        Equal(TactusRuntime.Version, typeof(World).Assembly.GetName().Version?.ToString(3));

    /// <summary>Makes a World in a second copy of the assembly, which is given a library built from the code.</summary>
    private static string RefusalOf(string code)
    {
        string library = Path.GetTempFileName();
        try
        {
            Equal((0, ""), Files.Run("cc", code, "-shared", "-o", library, "-x", "c", "-"));
            Assembly copy = new AssemblyLoadContext(null).LoadFromAssemblyPath(typeof(World).Assembly.Location);
            NativeLibrary.SetDllImportResolver(copy, (_, _, _) => NativeLibrary.Load(library));
            Type world = copy.GetType("Tactus.World")!;
            var failure = Throws<TargetInvocationException>(() => Activator.CreateInstance(world, [null]));
            True(failure.InnerException is NotSupportedException, failure.ToString());
            return failure.InnerException!.Message;
        }
        finally
        {
            File.Delete(library);
        }
    }
}
#endif
