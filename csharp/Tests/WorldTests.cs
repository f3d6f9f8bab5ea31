using System.Buffers;

namespace Tactus.Tests;

internal static class WorldTests
{
    public static void EventsHaveTheirNamesAndArguments()
    {
        using Library library = Puppet.Load();
        using var world = new World();
        Entity hero = world.Spawn(library);
        var heard = new List<string>();
        world.EventFired += fired =>
        {
            Equal((hero, "arms", "Slash"), (fired.Entity, fired.Controller, fired.Clip));
            heard.Add($"{fired.Tick} {fired.Kind} {fired.Name} {fired.Undo}".Trim());
            if (fired.Name == "hit")
            {
                Equal(2, fired.ArgumentCount);
                Equal(Fixed.Ratio(5, 2), fired.GetArgument(0).AsFixed());
                Equal("edge", fired.GetArgument(1).AsText());
            }
        };
        world.Apply(hero, "arms", Command.Play("Slash"));
        world.Advance(30);
        SameItems(["3 Key arm disarm", "6 Key hit", "7 Key sparks", "12 Key disarm arm", "18 Finish finish"], heard);
    }

    public static void ASampleShowsAFadeAfterARollback()
    {
        using Pack pack = Files.Stored("mannequin");
        using var library = new Library("hero", pack);
        using var world = new World();
        Entity hero = world.Spawn(library);
        world.Apply(hero, "legs", Command.Play("Walk"));
        world.Advance(30);
        world.Rewind(25);
        world.Apply(hero, "legs", Command.Play(new Cue("Run") { Blend = 8 }));
        world.Advance(30);

        using var sample = new Sample();
        world.Sample(hero, sample);
        var shares = sample.GetClips().ToArray().Select(clip => $"{clip.Controller} {clip.Clip} {clip.Share}");
        SameItems(["legs Walk 0.375", "legs Run 0.625"], shares);
        ControllerStatus legs = sample.GetController("legs");
        Equal((true, "Run", (Fixed)5), (legs.IsPlaying, legs.Clip, legs.Position));
        True(!sample.GetController("arms").IsPlaying && !sample.IsStill);
    }

    public static void InputsCanBeReadBack()
    {
        using Pack imp = Files.Stored("imp");
        using var library = new Library("imp", imp, """
            {"parameters": ["pace", {"name": "stick", "type": "vector2"}, {"name": "turn", "type": "rotation"}]}
            """);
        using var world = new World();
        using var sample = new Sample();
        Entity hero = world.Spawn(library);
        world.SetParameter(hero, "pace", 3);
        world.SetParameter(hero, "stick", new Vec2(1, -1));
        world.SetParameter(hero, "turn", new Quat(0, 1, 0, 0));
        world.SetVariable(hero, "query.speed", 4);
        world.Place(hero, new Placement(new Vec3(1, 2, 3)));
        world.Sample(hero, sample);
        Equal(3, sample.GetParameter("pace").AsFixed());
        Equal(new Vec3(1, -1, 0), sample.GetParameter("stick").AsVec3());
        Equal(new Quat(0, 1, 0, 0), sample.GetParameter("turn").AsQuat());
        Equal(4, sample.GetVariable("query.speed"));
        Equal(null, sample.GetVariable("query.look"));
        Placement placed = sample.GetPlacement();
        Equal((new Vec3(1, 2, 3), (Fixed)1, false), (placed.Position, placed.Scale, placed.Axes.HasValue));
        world.Place(hero, new Placement { Scale = 0 });
        world.Sample(hero, sample);
        Equal(0, sample.GetPlacement().Scale);
        Throws<InvalidCastException>(() => sample.GetParameter("pace").AsVec3());
    }

    public static void SavedStateLoadsAndCompares()
    {
        using Library library = Puppet.Load();
        using World world = new(), other = new();
        Entity hero = world.Spawn(library);
        world.Apply(hero, "legs", Command.Play("Walk"));
        world.Advance(9);
        var saved = new ArrayBufferWriter<byte>();
        world.Save(saved);
        other.AddLibrary(library);
        other.Load(saved.WrittenSpan);
        Equal(world.Checksum(), other.Checksum());
        Equal(null, other.Compare(saved.WrittenSpan));

        other.Apply(hero, "legs", Command.SetRate(2));
        Mentions("legs", other.Compare(saved.WrittenSpan));
        other.Load(hero, world.Save(hero));
        Equal(world.Checksum(hero), other.Checksum(hero));
    }

    public static void LongListsAndNamesArriveWhole()
    {
        string prefix = new string('é', 40) + "/";
        using Pack pack = Files.Stored("puppet");
        using var library = new Library(new string('x', 200), [(pack, prefix)], new string(' ', 5000) + "{}");
        using var world = new World();
        Entity[] spawned = Enumerable.Range(0, 100).Select(_ => world.Spawn(library)).ToArray();
        SameItems(spawned, world.GetEntities());
        Fails(Status.NoRoom, "100", () => world.GetEntities(new Entity[99]));

        using var sample = new Sample();
        world.Apply(spawned[0], "腕", Command.Play(prefix + "Walk"));
        world.Sample(spawned[0], sample);
        ShownClip shown = sample.GetClips().ToArray().Single();
        Equal(("腕", prefix + "Walk"), (shown.Controller, shown.Clip));
    }

    public static void BadInputGetsAClearError()
    {
        using Library library = Puppet.Load();
        using Pack pack = Files.Stored("puppet");
        var world = new World();
        Entity hero = world.Spawn(library);
        Fails(Status.Refused, "Fly", () => world.Apply(hero, "legs", Command.Play("Fly")));
        Fails(Status.Refused, "stale", () => world.Destroy(default));
        Fails(Status.Refused, "masques", () => _ = new Library("a", pack, """{"masques": []}"""));
        Fails(Status.BadArgument, "name is null", () => world.Apply(hero, "legs", default));
        Fails(Status.BadArgument, "loop mode", () => world.Apply(hero, "legs", Command.SetLoop((LoopMode)9)));
        Fails(Status.Refused, "checksums.txt: ", () => Pack.Load(Path.Combine(Files.Determinism, "checksums.txt")));
        Equal("controller", Throws<ArgumentNullException>(() => world.Apply(hero, null!, Command.Pause())).ParamName);
        Equal("library", Throws<ArgumentNullException>(() => world.Spawn(null!)).ParamName);
        Equal("name", Throws<ArgumentException>(() => world.SetParameter(hero, "pace\0x", 1)).ParamName);
        Equal("joint", Throws<ArgumentOutOfRangeException>(() => library.GetJoint(-1)).ParamName);
        Mentions("wing", Throws<KeyNotFoundException>(() => library.JointIndex("wing")).Message);

        world.Dispose();
        world.Dispose();
        Equal("World", Throws<ObjectDisposedException>(() => world.Advance(1)).ObjectName);
    }
}
