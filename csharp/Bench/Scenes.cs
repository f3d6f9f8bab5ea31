using System.Runtime.InteropServices;

namespace Tactus.Bench;

/// <summary>A saved World, whose frame is one tick and the model matrices of every entity.</summary>
internal interface IScene : IDisposable
{
    long EventCount { get; }

    /// <summary>Returns the thread's CPU time for them, in seconds.</summary>
    double Run(int frames);
}

internal sealed class ManagedScene : IScene
{
    private readonly World _world = new();
    private readonly Pose _pose;
    private readonly Entity[] _entities;

    public ManagedScene(Library library, byte[] savedWorld)
    {
        _world.EventFired += _ => EventCount++;
        _world.AddLibrary(library);
        _world.Load(savedWorld);
        _pose = new Pose(library);
        _entities = _world.GetEntities();
        Matrices = new Matrix3x4[_entities.Length * library.JointCount];
    }

    public long EventCount { get; private set; }

    public Matrix3x4[] Matrices { get; }

    public double Run(int frames)
    {
        double start = PeerScene.ThreadSeconds();
        for (int frame = 0; frame < frames; frame++)
        {
            _world.Advance(_world.Now + 1);
            _world.EndTick();
            _pose.WriteBatch(_world, _entities, new PoseBuffers { Matrices = Matrices });
        }
        return PeerScene.ThreadSeconds() - start;
    }

    public void Dispose()
    {
        _pose.Dispose();
        _world.Dispose();
    }
}

/// <summary>The same in C++, from bench/csharp_peer.cpp.</summary>
internal sealed unsafe class PeerScene(byte[] pack, byte[] savedWorld) : IScene
{
    private const string Peer = "tactus_bench_csharp";

    private readonly IntPtr _scene = Create(pack, pack.Length, savedWorld, savedWorld.Length);

    public long EventCount => EventCountOf(_scene);

    [DllImport(Peer, EntryPoint = "peer_thread_seconds")]
    public static extern double ThreadSeconds();

    public double Run(int frames) => Run(_scene, frames);

    public bool HasSameBits(ReadOnlySpan<Matrix3x4> matrices)
    {
        ReadOnlySpan<byte> bytes = MemoryMarshal.AsBytes(matrices);
        return bytes.SequenceEqual(new ReadOnlySpan<byte>(MatricesOf(_scene), bytes.Length));
    }

    public void Dispose() => Free(_scene);

    [DllImport(Peer, EntryPoint = "peer_create")]
    private static extern IntPtr Create(byte[] pack, int packSize, byte[] saved, int savedSize);

    [DllImport(Peer, EntryPoint = "peer_free")]
    private static extern void Free(IntPtr scene);

    [DllImport(Peer, EntryPoint = "peer_run")]
    private static extern double Run(IntPtr scene, int frames);

    [DllImport(Peer, EntryPoint = "peer_matrices")]
    private static extern void* MatricesOf(IntPtr scene);

    [DllImport(Peer, EntryPoint = "peer_event_count")]
    private static extern long EventCountOf(IntPtr scene);
}
