using System.Numerics;

namespace Tactus.Tests;

internal static class PoseTests
{
    public static void ABatchEqualsOneAtATime()
    {
        using Pack pack = Files.Stored("mannequin");
        using var library = new Library("hero", pack);
        using var world = new World();
        using var pose = new Pose(library);
        using var sample = new Sample();
        Entity[] entities = library.GetClipNames().Select(clip => Playing(world, library, clip)).ToArray();
        world.Advance(20);
        Fixed time = Fixed.Ratio(35, 2);

        foreach (Skin? skin in new[] { null, pack.GetSkins().Single() })
        {
            int each = skin?.Joints.Count ?? library.JointCount;
            var matrices = new Matrix3x4[entities.Length * each];
            var transforms = new JointTransform[entities.Length * library.JointCount];
            var weights = new float[entities.Length * library.MorphCount];
            var buffers = new PoseBuffers
            {
                Matrices = matrices,
                Skin = skin,
                Transforms = transforms,
                MorphWeights = weights,
            };
            pose.WriteBatch(world, entities, buffers, time);

            var own = new Matrix3x4[each];
            var ownTransforms = new JointTransform[library.JointCount];
            for (int index = 0; index < entities.Length; index++)
            {
                world.Sample(entities[index], sample, time);
                pose.Update(sample);
                pose.WriteMatrices(own, skin);
                pose.WriteTransforms(ownTransforms);
                Near(own, matrices.AsSpan(index * each, each));
                SameItems(ownTransforms, transforms.Skip(index * library.JointCount).Take(library.JointCount));
                Equal((float)pose.GetMorphWeight(0), weights[index]);
            }
        }
    }

    public static void MatricesAndTransformsSuitSystemNumerics()
    {
        using Library library = Puppet.Load();
        using var pose = new Pose(library);
        int hips = library.JointIndex("hips");
        Equal(("hips", 0), library.GetJoint(hips));
        pose.SetLocal(hips, new Vec3(1, 2, 3), Quat.FromAxisAngle(new Vec3(1, 2, 0), 1), new Vec3(2, 2, 2));
        var matrices = new Matrix3x4[library.JointCount];
        var transforms = new JointTransform[library.JointCount];
        pose.WriteMatrices(matrices);
        pose.WriteTransforms(transforms);

        JointTransform local = transforms[hips];
        Matrix4x4 expected = Matrix4x4.CreateScale(local.Scale) * Matrix4x4.CreateFromQuaternion(local.Rotation)
            * Matrix4x4.CreateTranslation(local.Translation);
        Near([new Matrix3x4(expected)], [matrices[hips]]);
        Equal(expected, new Matrix3x4(expected).ToMatrix4x4());
        Equal(new Vector3(1, 2, 3), matrices[hips].Translation);
    }

    public static void AClientsBatchIsWhatTheServerHad()
    {
        using var match = new Match();
        using var pose = new Pose(match.Library);
        match.World.Apply(match.Hero, "legs", Command.Play("Walk"));
        match.Run(15);
        Matrix3x4[] shown = new Matrix3x4[match.Library.JointCount], had = new Matrix3x4[shown.Length];
        pose.WriteBatch(match.Client, [Match.HeroId], new PoseBuffers { Matrices = shown }, Fixed.Ratio(1, 2));
        Fixed time = match.Client.Now + Fixed.Ratio(1, 2);
        pose.WriteBatch(match.World, [match.Hero], new PoseBuffers { Matrices = had }, time);
        SameItems(had, shown);
        pose.WriteBatch(match.World, [match.Hero], new PoseBuffers { Matrices = had }, match.Client.Now);
        True(!had.SequenceEqual(shown), "It does not move.");
    }

    public static void BuffersThatAreTooSmallAreRefused()
    {
        using Library library = Puppet.Load();
        using var world = new World();
        using var pose = new Pose(library);
        Entity[] entities = [world.Spawn(library), world.Spawn(library)];
        var matrices = new Matrix3x4[(2 * library.JointCount) - 1];
        Throws<TactusException>(() => pose.WriteBatch(world, entities, new PoseBuffers { Matrices = matrices }));
        Throws<ArgumentException>(() => pose.WriteBatch(world, entities, default));
        Equal(Status.NoRoom, Throws<TactusException>(() => pose.WriteMatrices(new Matrix3x4[1])).Status);
    }

    public static void ARayHitsWhereAClientSawIt()
    {
        using Pack plain = Files.Stored("puppet");
        using Pack pack = plain.WithCharacter("""{"hit_shapes": [{"joint": "root", "type": "sphere", "radius": 1}]}""");
        using var library = new Library("target", pack);
        using var world = new World();
        using var scene = new HitScene(world);
        Entity target = world.Spawn(library);
        for (int tick = 1; tick <= 10; tick++)
        {
            world.Advance(tick);
            world.Place(target, new Placement(new Vec3(tick, 0, 0)));
            scene.Update();
        }
        (Vec3 origin, Vec3 direction, ClientView view) = (new Vec3(4, 0, 5), new Vec3(0, 0, -1), new ClientView(4));
        Hit hit = scene.Raycast(origin, direction, view: view) ?? default;
        Equal((target, (Fixed)4, new Vec3(4, 0, 1)), (hit.Entity, hit.Distance, hit.Point));
        Equal(null, scene.Raycast(origin, direction));
        Equal(null, scene.Raycast(origin, direction, length: 3, view));
        Equal(null, scene.Raycast(origin, direction, view: view, ignore: target));
    }

    private static Entity Playing(World world, Library library, string clip)
    {
        Entity entity = world.Spawn(library);
        world.Apply(entity, "base", Command.Play(clip));
        return entity;
    }

    private static void Near(Span<Matrix3x4> expected, Span<Matrix3x4> found)
    {
        for (int index = 0; index < expected.Length; index++)
        {
            (Matrix3x4 a, Matrix3x4 b) = (expected[index], found[index]);
            float error = (a.X - b.X).Length() + (a.Y - b.Y).Length() + (a.Z - b.Z).Length();
            True(error < 1e-3f, $"Matrix {index} is out by {error}.");
        }
    }
}
