using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Tactus.Tests;

/// <summary>Compares the generated layer with what the C compiler makes of the headers.</summary>
internal static class RawLayerTests
{
    private static MethodInfo[] Imports => typeof(Api).GetMethods(BindingFlags.Public | BindingFlags.Static);

    // A handle has no fields.
    private static IEnumerable<Type> Structs => typeof(Api).Assembly.GetExportedTypes()
        .Where(type => type.Namespace == typeof(Api).Namespace && type.IsValueType && !type.IsNested)
        .Where(type => type.GetFields().Length > 0);

    public static void StructsAndConstantsEqualThoseOfC()
    {
        var constants = typeof(Api).GetFields().Where(field => field.FieldType != typeof(string));
        string[] claims = [.. Structs.SelectMany(LayoutOf), .. constants.Select(ValueOf)];
        True(claims.Length > 500, $"Only {claims.Length} were found.");
        Equal((0, ""), Compile(claims));
    }

    public static void AWrongLayoutWouldBeNoticed() =>
        Mentions("tactus_vec3", Compile(["sizeof(tactus_vec3) == 12"]).Output);

    public static void EveryFunctionOfTheHeadersIsImported()
    {
        string preprocessed = RunCompiler("", "-E").Output;
        var declared = Regex.Matches(preprocessed, @"\b(tactus_\w+)\(").Select(match => match.Groups[1].Value);
        True(declared.Contains("tactus_world_pose"));
        SameItems(declared.OrderBy(name => name), Imports.Select(import => import.Name).OrderBy(name => name));
    }

    public static void EveryImportIsInTheLibrary() => Array.ForEach(Imports, Marshal.Prelink);

    public static void NothingNeedsMarshalling()
    {
        var types = Imports.SelectMany(import => import.GetParameters().Append(import.ReturnParameter))
            .Select(parameter => parameter.ParameterType)
            .Concat(Structs.SelectMany(type => type.GetFields()).Select(field => field.FieldType));
        SameItems([], types.Where(type => !type.IsPointer && !type.IsValueType));
        SameItems([], types.Intersect([typeof(bool), typeof(char)]));
    }

    public static unsafe void SpansHaveTheLayoutOfC()
    {
        Equal(sizeof(tactus_entity), sizeof(Entity));
        Equal(sizeof(ulong), sizeof(Address));
        Equal(sizeof(long), sizeof(Fixed));
        Equal(sizeof(tactus_matrix), sizeof(Matrix3x4));
        Equal(sizeof(tactus_transform), sizeof(JointTransform));
    }

    private static string ValueOf(FieldInfo constant) => constant.GetRawConstantValue() switch
    {
        long.MinValue => $"{constant.Name} == INT64_MIN",
        var value => $"{constant.Name} == {value}",
    };

    private static IEnumerable<string> LayoutOf(Type type)
    {
        yield return $"sizeof({type.Name}) == {Marshal.SizeOf(type)}";
        foreach (FieldInfo field in type.GetFields())
        {
            string name = Regex.Replace(field.Name, @"_(\d+)$", "[$1]");
            int size = field.FieldType.IsPointer ? IntPtr.Size : Marshal.SizeOf(field.FieldType);
            yield return $"offsetof({type.Name}, {name}) == {Marshal.OffsetOf(type, field.Name)}";
            yield return $"sizeof((({type.Name}*)0)->{name}) == {size}";
        }
    }

    private static (int Status, string Output) Compile(string[] claims) =>
        RunCompiler(string.Concat(claims.Select(claim => $"_Static_assert({claim}, \"{claim}\");\n")), "-fsyntax-only");

    private static (int Status, string Output) RunCompiler(string code, string mode) => Files.Run(
        "cc",
        "#include <tactus/tactus.h>\n" + code,
        [mode, "-I", Path.Combine(Files.Checkout, "include"), "-x", "c", "-"]);
}
