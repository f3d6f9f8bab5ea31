using System.Runtime.InteropServices;

namespace Tactus.Tests;

internal static class FinaliserTests
{
    public static void ObjectsMayGoInAnyOrder()
    {
        var random = new Sequence(7);
        int thread = 0, strayEvents = 0;
        void OnEvent(PlaybackEvent fired) => strayEvents += Environment.CurrentManagedThreadId != thread ? 1 : 0;
        for (int round = 0; round < 60; round++)
        {
            var all = new List<WeakReference>();
            var alive = new List<IDisposable>();
            OnOwnThread(() =>
            {
                thread = Environment.CurrentManagedThreadId;
                alive.AddRange(MakeEverything(OnEvent));
                all.AddRange(alive.Select(one => new WeakReference(one)));
                while (alive.Count > 0)
                {
                    DisposeOrAbandon(alive, random);

                    // There is no wait, so finalisers run while the rest are in use.
                    GC.Collect();
                    alive.ForEach(Use);
                }
            });
            Collect();
            SameItems([], all.Select(one => one.Target).OfType<object>());
        }
        Equal(0, strayEvents);
    }

    public static void AnAbandonedServerIsNotFreedWhileItsWorldIsInUse()
    {
        using Library library = Puppet.Load();
        var world = new World();
        WeakReference server = null!;
        OnOwnThread(() =>
        {
            var made = new Server(new NetTerms { Libraries = { library } });
            made.Track(1, world, world.Spawn(library));
            server = new WeakReference(made);
        });
        Collect();
        OnOwnThread(() => True(server.IsAlive));
        world.Dispose();
        Collect();
        True(!server.IsAlive);
    }

    public static void AnAbandonedWorldIsNotFreedWhileItsServerOrSceneIsInUse()
    {
        using Library library = Puppet.Load();
        var server = new Server(new NetTerms { Libraries = { library } });
        HitScene scene = null!;
        WeakReference served = null!, queried = null!;
        OnOwnThread(() =>
        {
            World first = new(), second = new();
            server.Track(1, first, first.Spawn(library));
            scene = new HitScene(second);
            (served, queried) = (new WeakReference(first), new WeakReference(second));
        });
        Collect();
        OnOwnThread(() => True(served.IsAlive && queried.IsAlive));
        server.Dispose();
        scene.Dispose();
        Collect();
        True(!served.IsAlive && !queried.IsAlive);
    }

    public static void AWorldOutlastsItsLastCall()
    {
        using Library library = Puppet.Load();
        var heard = new List<string>();
        World Make()
        {
            var world = new World();
            world.Apply(world.Spawn(library), "arms", Command.Play("Slash"));
            world.EventFired += fired =>
            {
                Collect();
                heard.Add(fired.Name);
            };
            return world;
        }
        Make().Advance(30);
        Equal(5, heard.Count);
    }

    public static void DisposedAndAbandonedObjectsGiveTheirMemoryBack()
    {
        byte[] bytes = File.ReadAllBytes(Path.Combine(Files.Packs, "crowd.tactus"));
        Collect();
        long before = HeapBytes(), held = 0;
        OnOwnThread(() =>
        {
            Pack[] packs = Enumerable.Range(0, 40).Select(_ => new Pack(bytes)).ToArray();
            held = HeapBytes() - before;
            Array.ForEach(packs[..20], pack => pack.Dispose());
            True(HeapBytes() - before < held * 3 / 4, "Disposing frees nothing.");
            GC.KeepAlive(packs);
        });
        Collect();
        True(held > 40 * bytes.Length / 2, $"They took only {held} bytes.");
        True(HeapBytes() - before < held / 4, "Finalising frees nothing.");
    }

    private static long HeapBytes()
    {
        HeapInfo info = GetHeapInfo();
        return info.Mapped + info.InUse;
    }

    [DllImport("libc", EntryPoint = "mallinfo2")]
    private static extern HeapInfo GetHeapInfo();

    private static void Collect()
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }

    /// <summary>No stale slot of a stack that has gone can keep an object alive.</summary>
    private static void OnOwnThread(Action action)
    {
        var task = new Task(action);
        var thread = new Thread(() => task.RunSynchronously());
        thread.Start();
        thread.Join();
        task.GetAwaiter().GetResult();
    }

    private static IDisposable[] MakeEverything(PlaybackHandler handler)
    {
        var match = new Match();

        // Handlers that refer to their owners must not keep them alive.
        (World world, Client client) = (match.World, match.Client);
        world.EventFired += handler;
        client.EventFired += handler;
        KeepInHandler(world, keep => world.EventFired += keep);
        KeepInHandler(client, keep => client.EventFired += keep);

        // It stops with a reset outstanding, which freeing must not raise.
        world.Apply(match.Hero, "legs", Command.Play("Slash"));
        match.Run(8);
        var sample = new Sample();
        world.Sample(match.Hero, sample);

        Pack pack = Files.Made("crowd");
        var crowd = new Crowd(pack);
        crowd.Update(world, new CrowdView());
        IDisposable[] readers = [sample, crowd, new Pose(match.Library), new HitScene(world), new HitScene(client)];
        return [pack, match.Library, world, match.Server, client, .. readers];
    }

    private static void KeepInHandler(object owner, Action<PlaybackHandler> subscribe) =>
        subscribe(_ => GC.KeepAlive(owner));

    private static void DisposeOrAbandon(List<IDisposable> alive, Sequence random)
    {
        int index = random.Below(alive.Count);
        if (random.OneIn(3))
        {
            alive[index].Dispose();
        }
        alive.RemoveAt(index);
    }

    private static void Use(IDisposable one)
    {
        switch (one)
        {
            case World world:
                world.Apply(world.GetEntities()[0], "legs", Command.Play("Slash"));
                world.Advance(world.Now + 4);
                break;
            case Server server:
                server.SetPriority(Match.HeroId, 2);
                break;
            case Client client:
                client.Update(client.Now + 9, _ => { });
                break;
            case Sample sample:
                Equal("Slash", sample.GetClips().ToArray()[0].Clip);
                break;
            case HitScene scene:
                scene.Update();
                Equal(null, scene.Raycast(default, new Vec3(1, 0, 0)));
                break;
            case Pose pose:
                Equal(new Vec3(0, 1, 0), pose.GetPosition(1));
                break;
            case Crowd crowd:
                True(crowd.GetSurface(0, 0).Indices.Length > 0);
                break;
            case Library library:
                Equal(1, library.JointIndex("hips"));
                break;
        }
    }

    /// <summary>Two fields of glibc's mallinfo2, on a 64-bit machine.</summary>
    [StructLayout(LayoutKind.Explicit, Size = 80)]
    private struct HeapInfo
    {
        [FieldOffset(32)]
        public long Mapped;

        [FieldOffset(56)]
        public long InUse;
    }
}
