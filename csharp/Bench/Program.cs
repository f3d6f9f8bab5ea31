using System.Text.Json;

namespace Tactus.Bench;

/// <summary>Times a frame of 1,000 characters in C# and in C++. See docs/performance.md.</summary>
internal static class Program
{
    private const int Characters = 1000;
    private const int Rounds = 301;
    private const int WarmUpFrames = 2;
    private const int TimedFrames = 2;

    // In ticks. It outlasts the run.
    private const int FadeLength = 1_000_000;

    private static int Main(string[] arguments)
    {
        if (arguments is not ([_] or [_, "--json"]))
        {
            Console.Error.WriteLine("Usage: Tactus.Bench PACK [--json]");
            return 2;
        }
        using var pack = Pack.Load(arguments[0]);
        var figures = new Dictionary<string, double>();
        Measure(pack, "single", hasFade: false, figures);
        Measure(pack, "blend", hasFade: true, figures);
        figures["csharp_vs_cpp"] = Math.Max(figures["single_csharp_vs_cpp"], figures["blend_csharp_vs_cpp"]);

        Console.WriteLine(arguments.Length == 2
            ? JsonSerializer.Serialize(figures)
            : string.Join('\n', figures.Select(figure => $"{figure.Key,-22}{figure.Value,9}")));
        return 0;
    }

    private static void Measure(Pack pack, string name, bool hasFade, Dictionary<string, double> figures)
    {
        using var library = new Library("", pack);
        byte[] saved = SavedCrowd(pack, library, hasFade);
        using var managed = new ManagedScene(library, saved);
        using var peer = new PeerScene(pack.ToBytes(), saved);

        var rounds = new (double Managed, double Peer)[Rounds];
        for (int round = 0; round < Rounds; round++)
        {
            // Each goes first in half of the rounds.
            if (round % 2 == 0)
            {
                rounds[round] = (Managed: TimeFrame(managed), Peer: TimeFrame(peer));
            }
            else
            {
                (rounds[round].Peer, rounds[round].Managed) = (TimeFrame(peer), TimeFrame(managed));
            }
        }
        if (!peer.HasSameBits(managed.Matrices) || peer.EventCount != managed.EventCount)
        {
            throw new InvalidOperationException("C# and C++ have different matrices or events.");
        }
        figures[$"{name}_csharp_us"] = Math.Round(Median(rounds.Select(round => round.Managed)) * 1e6);
        figures[$"{name}_cpp_us"] = Math.Round(Median(rounds.Select(round => round.Peer)) * 1e6);
        figures[$"{name}_csharp_vs_cpp"] = Math.Round(Median(rounds.Select(round => round.Managed / round.Peer)), 3);
    }

    private static double TimeFrame(IScene scene)
    {
        // The other scene has had the caches.
        scene.Run(WarmUpFrames);
        return scene.Run(TimedFrames) / TimedFrames;
    }

    private static double Median(IEnumerable<double> values) => values.Order().ElementAt(Rounds / 2);

    /// <summary>
    /// Each loops a random clip from a random phase, and may be part of the way into a fade to another.
    /// </summary>
    private static byte[] SavedCrowd(Pack pack, Library library, bool hasFade)
    {
        var random = new Random(1);
        (string Name, Fixed Length)[] clips = pack.GetClips();
        Cue Looping(int clip) => new(clips[clip].Name)
        {
            Loop = LoopMode.Loop,
            Offset = Fixed.FromRaw(random.NextInt64(clips[clip].Length.Raw + 1)),
        };

        using var world = new World();
        for (int character = 0; character < Characters; character++)
        {
            Entity entity = world.Spawn(library);
            int first = random.Next(clips.Length);
            world.Apply(entity, "base", Command.Play(Looping(first)));
            if (hasFade)
            {
                Cue second = Looping((first + random.Next(1, clips.Length)) % clips.Length) with { Blend = FadeLength };
                long start = -random.Next(FadeLength / 100, FadeLength * 9 / 10);
                world.Apply(entity, "base", Command.Play(second, start));
            }
        }
        world.EndTick();
        return world.Save();
    }
}
