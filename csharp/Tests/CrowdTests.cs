using System.Numerics;
using System.Runtime.InteropServices;

namespace Tactus.Tests;

internal static class CrowdTests
{
    public static void MembersReachTheTexturesAndAreCulled()
    {
        using var scene = new Scene();
        (Crowd crowd, CrowdView view) = (scene.Crowd, new CrowdView { DetailDistance = 0 });
        crowd.SetColors([scene.Entities[1]], [new Vector4(1, 0, 0, 1)]);
        crowd.Update(scene.World, view);
        Equal(3, Drawn(crowd));
        SameItems([0], crowd.GetChangedLayers(CrowdTexture.Placements).ToArray());
        Equal(TexelFormat.Rgba32F, crowd.GetTexture(CrowdTexture.Placements).Format);

        // Each member has the rows of its transform, and then its color.
        Vector4[] second = [new(1, 0, 0, 100), new(0, 1, 0, 0), new(0, 0, 1, 0), new(1, 0, 0, 1)];
        Span<Vector4> texels = MemoryMarshal.Cast<byte, Vector4>(FirstLayer(crowd, CrowdTexture.Placements));
        SameItems(second, texels[4..8].ToArray());

        crowd.ForgetChanges();
        view.Planes[0] = new Plane(Vector3.UnitX, -150);
        crowd.Update(scene.World, view);
        Equal(2, Drawn(crowd));
        Equal(0, crowd.GetChangedLayers(CrowdTexture.Placements).Length);
        crowd.Remove(scene.Entities[0]);
        crowd.Update(scene.World, view);
        Equal(1, Drawn(crowd));
    }

    public static void ASamplerStandsInForAWorld()
    {
        using Scene direct = new(), sampled = new();
        direct.Crowd.Update(direct.World, new CrowdView());
        bool Fill(Entity entity, Fixed time, Sample sample)
        {
            sampled.World.Sample(entity, sample, time);
            return true;
        }
        sampled.Crowd.Update(Fill, new CrowdView(), sampled.World.Now);
        SameItems(FirstLayer(direct.Crowd, CrowdTexture.Records), FirstLayer(sampled.Crowd, CrowdTexture.Records));
        Equal(direct.Crowd.Clock, sampled.Crowd.Clock);

        sampled.Crowd.Touch(sampled.Entities);
        Sampler throwing = (_, _, _) => throw new FormatException();
        Throws<FormatException>(() => sampled.Crowd.Update(throwing, new CrowdView(), 6));
        sampled.Crowd.Update(Fill, new CrowdView(), sampled.World.Now);
        Equal(3, Drawn(sampled.Crowd));
    }

    public static void AWarmFrameAllocatesNothing()
    {
        using var scene = new Scene();
        var view = new CrowdView();
        var transforms = new Matrix3x4[scene.Entities.Length];
        var texels = new byte[1 << 20];
        long allocated = 0;
        for (int frame = 0; frame < 5; frame++)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            Array.Fill(transforms, new Matrix3x4(Matrix4x4.CreateTranslation(frame, 0, 0)));
            scene.Crowd.Place(scene.Entities, transforms);
            scene.Crowd.Update(scene.World, view);
            True(scene.Crowd.GetChangedLayers(CrowdTexture.Placements).Length == 1);
            scene.Crowd.CopyLayer(CrowdTexture.Placements, 0, texels);
            scene.Crowd.ForgetChanges();
            scene.Crowd.GetBatches();
            allocated = GC.GetAllocatedBytesForCurrentThread() - before;
        }
        Equal(0, allocated);
    }

    public static void BadInputGetsAClearError()
    {
        using var scene = new Scene();
        using Pack plain = Files.Stored("puppet");
        Fails(Status.Refused, "crowd", () => _ = new Crowd(plain));
        var tooFew = Throws<ArgumentException>(() => scene.Crowd.Place(scene.Entities, new Matrix3x4[1]));
        Mentions("1 of them, for 3", tooFew.Message);
        Throws<ArgumentOutOfRangeException>(() => scene.Crowd.CopyLayer(CrowdTexture.Frames, 999, new byte[1]));
        Fails(Status.NoRoom, "bytes", () => scene.Crowd.CopyLayer(CrowdTexture.Frames, 0, new byte[1]));
    }

    private static int Drawn(Crowd crowd) => crowd.GetBatches().ToArray().Sum(batch => batch.InstanceCount);

    private static byte[] FirstLayer(Crowd crowd, CrowdTexture texture)
    {
        var texels = new byte[crowd.GetTexture(texture).BytesPerLayer];
        crowd.CopyLayer(texture, 0, texels);
        return texels;
    }

    /// <summary>Three walkers, 100 m apart.</summary>
    private sealed class Scene : IDisposable
    {
        public Scene()
        {
            using Pack pack = Files.Made("crowd");
            using var library = new Library("walker", pack);
            Crowd = new Crowd(pack);
            Entities = [World.Spawn(library), World.Spawn(library), World.Spawn(library)];
            foreach (Entity entity in Entities)
            {
                World.Apply(entity, "legs", Command.Play(new Cue("Walk") { Offset = entity.Index }));
                Crowd.Place([entity], [new Matrix3x4(Matrix4x4.CreateTranslation(100 * entity.Index, 0, 0))]);
            }
            World.Advance(5);
        }

        public World World { get; } = new();

        public Crowd Crowd { get; }

        public Entity[] Entities { get; }

        public void Dispose()
        {
            World.Dispose();
            Crowd.Dispose();
        }
    }
}
