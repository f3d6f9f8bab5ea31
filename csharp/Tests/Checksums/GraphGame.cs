namespace Tactus.Tests;

/// <summary>Ports graph_checksums() and GraphDriver. The random graphs themselves come in packs.</summary>
internal static class GraphGame
{
    private static readonly string[] s_suffixes = ["", "", "", ":start", ":next"];

    public static GameChecksums Run()
    {
        var sums = new GameChecksums();
        for (ulong seed = 0; seed < 15; seed++)
        {
            using Pack pack = Files.Made($"graph-{seed}");
            using var library = new Library("graph", pack);
            using var observer = new Observer(library);
            using var world = new World();
            world.EventFired += fired => sums.Events.AddHash(fired.Id);
            Entity entity = world.Spawn(library);
            string[] requests = RequestsOf(world, entity);
            world.Apply(entity, "base", Command.Play("graph"));
            for (long tick = 1; tick <= 80; tick++)
            {
                world.Advance(tick);
                Drive(world, entity, library, requests, new Sequence(Hash.Combine(seed, (ulong)tick)));
                sums.States.AddHash(world.Checksum());
                sums.Samples.AddHash(observer.Observe(world, tick + Fixed.Ratio(tick % 3, 3)));
            }
            sums.SavedBytes.AddBytes(world.Save());
        }
        return sums;
    }

    private static unsafe string[] RequestsOf(World world, Entity entity)
    {
        using var sample = new Sample();
        world.Sample(entity, sample);

        // By the raw layer, since thousands of exceptions would be slow.
        bool IsParameter(string name)
        {
            using var raw = sample.Borrow();
            long* values = stackalloc long[4];
            var count = (UIntPtr)4;
            fixed (byte* text = System.Text.Encoding.UTF8.GetBytes(name + '\0'))
            {
                return tactus_sample_parameter(raw, text, values, &count) == TACTUS_OK;
            }
        }
        return Enumerable.Range(0, 200)
            .SelectMany(node => s_suffixes.Select(suffix => $"node {node}{suffix}"))
            .Where(IsParameter)
            .ToArray();
    }

    private static void Drive(World world, Entity entity, Library library, string[] requests, Sequence random)
    {
        int choice = random.Below(40);
        if (choice < 6 && requests.Length > 0)
        {
            Request(world, entity, library, requests, new Sequence(random.Bits()));
        }
        else if (choice is >= 6 and < 12)
        {
            world.SetParameter(entity, choice < 9 ? "a" : "b", AnyAmount(random));
        }
        else if (choice is >= 12 and < 18)
        {
            world.SetParameter(entity, "stick", new Vec2(AnyAmount(random), AnyAmount(random)));
        }
        else if (choice == 18)
        {
            world.SetParameter(entity, "strike", 1);
        }
        else if (choice == 19)
        {
            world.Apply(entity, "base", AnyCommand(random));
        }
    }

    private static void Request(World world, Entity entity, Library library, string[] requests, Sequence random)
    {
        string name = random.Choose(requests);
        string[] choices = library.GetChoices(name);
        if (choices.Length == 0)
        {
            world.SetParameter(entity, name, random.Below(30));
        }
        else
        {
            world.Request(entity, name, random.Choose(choices));
        }
    }

    private static Fixed AnyAmount(Sequence random) => Fixed.Ratio(random.Below(41) - 16, 20);

    private static Command AnyCommand(Sequence random) => random.Below(9) switch
    {
        0 => Command.Play(new Cue("Walk") { Blend = 6 }),
        1 => Command.SetSpeed(2 * AnyAmount(random)),
        2 => Command.SetSpeed(1),
        3 => Command.Pause(),
        4 or 5 => Command.Resume(),
        _ => Command.Play(new Cue("graph") { Blend = random.Below(8) }),
    };
}
