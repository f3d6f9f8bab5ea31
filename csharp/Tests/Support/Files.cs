using System.Diagnostics;

namespace Tactus.Tests;

internal static class Files
{
    public static string Checkout { get; set; } = "";

    /// <summary>The folder of the packs that scripts/csharp makes.</summary>
    public static string Packs { get; set; } = "";

    public static string Determinism => Path.Combine(Checkout, "tests", "determinism");

    public static Pack Stored(string name) => Pack.Load(Path.Combine(Determinism, $"{name}-v1.tactus"));

    public static Pack Made(string name) => Pack.Load(Path.Combine(Packs, $"{name}.tactus"));

    /// <summary>Runs a program with some input. The output has its errors too.</summary>
    public static (int Status, string Output) Run(string program, string input, params string[] arguments)
    {
        var start = new ProcessStartInfo(program, string.Join(" ", arguments.Select(one => $"\"{one}\"")))
        {
            UseShellExecute = false,
            RedirectStandardInput = true,
            RedirectStandardOutput = true,
            RedirectStandardError = true,
        };
        using Process process = Process.Start(start)!;
        Task<string> output = process.StandardOutput.ReadToEndAsync();
        Task<string> errors = process.StandardError.ReadToEndAsync();
        process.StandardInput.Write(input);
        process.StandardInput.Close();
        process.WaitForExit();
        return (process.ExitCode, output.Result + errors.Result);
    }
}
