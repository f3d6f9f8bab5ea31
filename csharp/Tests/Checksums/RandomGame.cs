namespace Tactus.Tests;

/// <summary>Ports playback_checksums(): a random game, which often rolls back.</summary>
internal static class RandomGame
{
    private const int MaxPuppets = 6;
    private static readonly string[] s_controllers = ["base", "base", "arms", "face"];

    public static GameChecksums Run(bool hasMolang)
    {
        var sums = new GameChecksums();
        using Library library = Puppet.Load(hasMolang ? "imp" : "puppet");
        using var observer = new Observer(library);
        using var world = new World(new WorldOptions { Start = -50 });
        world.EventFired += fired =>
        {
            sums.Events.AddHash(fired.Id + (ulong)fired.Occasion);
            if (fired.Occasion <= Occasion.Replay && !fired.IsCosmetic && fired.Name is "hit" or "halfway")
            {
                world.Apply(fired.Entity, "face", new RandomCommands(new Sequence(fired.Id), world.Now).Next());
            }
        };

        var random = new Sequence(2);
        for (int step = 0; step < (hasMolang ? 240 : 500); step++)
        {
            world.Advance(world.Now + 1);
            ulong input = random.Bits();
            if (hasMolang)
            {
                GiveMolangInput(world, new Sequence(~input));
            }
            GiveInput(world, library, new Sequence(input));
            sums.States.AddHash(world.Checksum());
            sums.Samples.AddHash(observer.Observe(world, world.Now + Fixed.Ratio(step % 3, 3)));
            if (step % 20 == 19)
            {
                world.Rewind(world.Now - random.Below(9));
                byte[] saved = world.Save();
                world.Load(saved);
                sums.SavedBytes.AddBytes(saved);
            }
        }
        return sums;
    }

    private static Entity? AnyPuppet(World world, Sequence random)
    {
        int index = random.Below(MaxPuppets);
        return world.GetEntities().Cast<Entity?>().FirstOrDefault(entity => entity?.Index == index);
    }

    private static void GiveInput(World world, Library library, Sequence random)
    {
        for (int left = random.Below(3); left > 0; left--)
        {
            Entity? found = AnyPuppet(world, random);
            int choice = random.Below(60);
            if (found is not Entity entity)
            {
                world.Spawn(library);
            }
            else if (choice == 0)
            {
                world.Destroy(entity);
            }
            else if (choice < 8)
            {
                world.SetParameter(entity, choice < 3 ? "strike" : "pace", random.Below(3));
            }
            else
            {
                world.Apply(entity, random.Choose(s_controllers), new RandomCommands(random, world.Now).Next());
            }
        }
        if (!random.OneIn(4))
        {
            world.EndTick();
        }
    }

    private static void GiveMolangInput(World world, Sequence random)
    {
        if (AnyPuppet(world, random) is not Entity entity)
        {
            return;
        }
        int choice = random.Below(12);
        if (choice == 0)
        {
            world.Apply(entity, "mind", Command.Play(new Cue("animate") { Blend = random.Below(9) }));
        }
        else if (choice == 1)
        {
            world.Apply(entity, random.OneIn(2) ? "mind" : "move", new RandomCommands(random, world.Now).Next());
        }
        else if (choice < 6)
        {
            world.SetVariable(entity, choice == 2 ? "query.look" : "query.speed", Fixed.Ratio(random.Below(7), 3));
        }
    }
}
