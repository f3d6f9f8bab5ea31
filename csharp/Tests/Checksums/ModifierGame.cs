namespace Tactus.Tests;

/// <summary>
/// Ports modifier_checksums(): every modifier, with attachments and queries. Its last ticks are wild.
/// </summary>
internal sealed class ModifierGame(World world, Library library, Sequence random, bool isWild)
{
    private static readonly Fixed s_cm = Fixed.Ratio(1, 100);

    public static GameChecksums Run()
    {
        using Pack pack = Files.Made("modified");
        using var library = new Library("", pack);
        using var world = new World();
        using var scene = new HitScene(world);
        Entity[] entities = [world.Spawn(library), world.Spawn(library), world.Spawn(library)];
        var sums = new GameChecksums();
        for (long tick = 1; tick <= 60; tick++)
        {
            world.Advance(tick);
            var game = new ModifierGame(world, library, new Sequence((ulong)tick), isWild: tick > 30);
            foreach (Entity entity in entities)
            {
                game.SetInputs(entity);
                game.Play(entity);
                game.Move(entity, entities);
            }
            sums.States.AddHash(world.Checksum());
            sums.Samples.AddHash(game.Observe(scene, new ClientView(tick - Fixed.Ratio(tick % 3, 3))));
        }
        return sums;
    }

    private static void AddHit(Checksum sum, Hit? found)
    {
        if (found is Hit hit)
        {
            sum.Add(new Vec3(hit.Entity.Index, hit.Shape, hit.Distance), hit.Point, hit.Normal);
        }
    }

    private Fixed Number(Fixed most)
    {
        if (isWild && random.OneIn(3))
        {
            return random.OneIn(4) ? 0 : random.AnyMagnitude();
        }
        return most * Fixed.Ratio(random.Below(2001) - 1000, 1000);
    }

    private Vec3 Vector(Fixed most) => new(Number(most), Number(most), Number(most));

    private Quat Rotation() => new(Number(1), Number(1), Number(1), Number(1));

    private ParameterValue AnyValue(string name, ParameterType type)
    {
        string input = name.Split('.')[^1];
        if (type == ParameterType.Rotation)
        {
            return Rotation();
        }
        if (type == ParameterType.Vector3)
        {
            Vec3 center = input == "position" ? default : new Vec3(0, 1, 0);
            return center + Vector(input is "target" or "pole" ? 1 : 60 * s_cm);
        }
        bool isRare = name == "bare.weight" && !random.OneIn(4);
        return isRare ? 0 : Number(input == "weight" ? 3 : 30 * s_cm);
    }

    private void SetInputs(Entity entity)
    {
        foreach ((string name, ParameterType type) in library.GetModifierInputs())
        {
            if (random.OneIn(5))
            {
                world.SetParameter(entity, name, AnyValue(name, type));
            }
        }
    }

    private void Play(Entity entity)
    {
        if (random.OneIn(8))
        {
            bool adds = random.OneIn(3);
            string controller = adds ? "added" : "base";
            var settings = new ControllerSettings { Mixing = adds ? Mixing.Add : Mixing.Replace, Transition = 5 };
            world.Apply(entity, controller, Command.Configure(settings));
            world.Apply(entity, controller, Command.Play(random.Choose(library.GetClipNames())));
        }
    }

    private void Move(Entity entity, Entity[] entities)
    {
        var placement = new Placement(Vector(3), Rotation()) { Scale = 1 + Number(20 * s_cm) };
        Entity parent = random.Choose(entities);
        string joint = random.OneIn(2) ? "grip" : "head";
        var offset = new Placement(Vector(20 * s_cm), Rotation());
        int choice = random.Below(20);
        if (choice == 0)
        {
            try
            {
                world.Attach(entity, parent, joint, offset);
            }
            catch (TactusException refusal) when (refusal.Status == Status.Refused)
            {
                // It would have made a cycle.
            }
        }
        else if (choice == 1)
        {
            world.Detach(entity, placement);
        }
        else if (choice < 10)
        {
            world.Place(entity, placement, isTeleport: choice == 2);
        }
    }

    private ulong Observe(HitScene scene, ClientView view)
    {
        var sum = new Checksum();
        using var sample = new Sample();
        using var pose = new Pose(library);
        foreach (Entity entity in world.GetEntities())
        {
            world.Sample(entity, sample, view.Time);
            pose.Update(sample);
            sum.AddHash(pose.Checksum());
            Placement at = scene.GetPlacement(entity, view) ?? default;
            Vec3 head = at.Position + (at.Rotation * (pose.GetPosition(library.JointIndex("head")) * at.Scale));
            sum.Add(at.Position, (at.Axes?.X ?? new Vec3(1, 0, 0)) * at.Scale);
            AddHit(sum, scene.Raycast(head + new Vec3(4, 0, 1), new Vec3(-4, 0, -1), view: view));
            var box = Shape.Box(head + new Vec3(0, 3, 0), new Vec3(30 * s_cm, 5 * s_cm, 20 * s_cm));
            AddHit(sum, scene.Sweep(box, new Vec3(0, -5, 0), view));
        }
        var hits = new Hit[3];
        foreach (Hit hit in hits.Take(scene.Swing(world.GetEntities()[0], 1, hits, view)))
        {
            AddHit(sum, hit);
        }
        return sum.Value;
    }
}
