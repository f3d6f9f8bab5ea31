using System.Reflection;

namespace Tactus.Tests;

/// <summary>Runs each public method of the classes whose names end with "Tests".</summary>
internal static class Runner
{
    private static int Main(string[] arguments)
    {
        if (arguments.Length is not (2 or 3))
        {
            Console.Error.WriteLine("Usage: Tactus.Tests CHECKOUT FOLDER_WITH_PACKS [PART_OF_A_NAME]");
            return 2;
        }
        Files.Checkout = arguments[0];
        Files.Packs = arguments[1];
        string filter = arguments.ElementAtOrDefault(2) ?? "";

        var tests = typeof(Runner).Assembly.GetTypes()
            .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
            .Where(test => NameOf(test).Contains(filter, StringComparison.Ordinal))
            .ToList();
        int passed = tests.Count(Passes);
        Console.WriteLine($"{passed} passed, {tests.Count - passed} failed");
        return passed == tests.Count && passed > 0 ? 0 : 1;
    }

    private static string NameOf(MethodInfo test) => $"{test.DeclaringType?.Name}.{test.Name}";

    private static bool Passes(MethodInfo test)
    {
        try
        {
            test.Invoke(null, null);
            return true;
        }
        catch (TargetInvocationException failure)
        {
            Console.WriteLine($"FAILED {NameOf(test)}\n{failure.InnerException}\n");
            return false;
        }
    }
}
