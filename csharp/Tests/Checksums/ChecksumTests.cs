using System.Globalization;
using static Tactus.FixedMath;

namespace Tactus.Tests;

/// <summary>
/// Reproduces the lines of tests/determinism/checksums.txt, with the drivers of its scenario ported to C#. Only
/// molang_functions is left out, since its numbers are wider than the C interface's.
/// </summary>
internal static class ChecksumTests
{
    public static void Versions()
    {
        Equal(Stored("rules_version"), TactusRuntime.RulesVersion.ToString(CultureInfo.InvariantCulture));
        using Pack mannequin = Files.Stored("mannequin");
        Matches("simulation_hash", mannequin.SimulationHash);
        using Pack wild = Files.Made("wild-0");
        Matches("pack_bytes", Hash.OfBytes(wild.ToBytes()));
    }

    public static void Arithmetic()
    {
        var random = new Sequence(1);
        var sum = new Checksum();
        Fixed Any() => random.AnyMagnitude();
        Quat AnyQuat() => new(Any(), Any(), Any(), Any());
        for (int trial = 0; trial < 1000; trial++)
        {
            (Quat p, Quat q) = (AnyQuat(), AnyQuat());
            (Fixed a, Fixed b) = (random.AnyMagnitude(), random.AnyMagnitude());
            Fixed t = Abs(a % 1);
            sum.Add(a + b, a - b, a * b, a / b, a % b, Lerp(a, b, t), Sqrt(a), Round(a), Ceiling(a));
            sum.Add(Sin(a), Cos(a), Tan(a), Asin(t), Acos(t), Atan2(a, b));
            sum.Add(Exp(a), Exp2(a % 40), Log(a), Log2(a), Pow(a, b % 4));
            sum.Add(Ease((Easing)(trial % 11), (EaseEnd)(trial % 3), t));

            var u = new Vec3(p.X, p.Y, p.Z);
            foreach (Vec3 v in new[] { u.Normalized(), Vec3.Cross(u, new Vec3(a, b, t)), q * u })
            {
                sum.Add(v.X, v.Y, v.Z, v.Length, Vec3.Dot(u, v));
            }
            foreach (Quat r in new[] { p * q, p.Normalized(), Quat.Slerp(p, q, t), Quat.FromAxisAngle(u, a) })
            {
                sum.Add(r.X, r.Y, r.Z, r.W);
            }
            sum.AddText(a.ToString());
        }
        Matches("math", sum.Value);
    }

    public static void Poses()
    {
        using Pack mannequin = Files.Stored("mannequin");
        Matches("mannequin_poses", RandomPoses.Run(mannequin, 500));
        var sum = new Checksum();
        for (int seed = 0; seed < 20; seed++)
        {
            using Pack wild = Files.Made($"wild-{seed}");
            sum.AddHash(RandomPoses.Run(wild, 25));
        }
        Matches("wild_poses", sum.Value);
    }

    public static void Playback() => Matches("playback", RandomGame.Run(hasMolang: false));

    public static void Molang() => Matches("molang", RandomGame.Run(hasMolang: true));

    public static void Graphs() => Matches("graph", GraphGame.Run());

    public static void Modifiers()
    {
        GameChecksums sums = ModifierGame.Run();
        Matches("modifier_states", sums.States.Value);
        Matches("modifier_samples", sums.Samples.Value);
    }

    private static string Stored(string name) => File.ReadLines(Path.Combine(Files.Determinism, "checksums.txt"))
        .Select(line => line.Split(' '))
        .Single(words => words[0] == name)[1];

    private static void Matches(string name, ulong found) => Equal($"{name} {Stored(name)}", $"{name} {found:x16}");

    private static void Matches(string game, GameChecksums found)
    {
        Matches($"{game}_states", found.States.Value);
        Matches($"{game}_events", found.Events.Value);
        Matches($"{game}_samples", found.Samples.Value);
        Matches($"{game}_saved_bytes", found.SavedBytes.Value);
    }
}
