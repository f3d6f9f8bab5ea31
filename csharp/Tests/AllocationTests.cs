using System.Buffers;

namespace Tactus.Tests;

internal static class AllocationTests
{
    public static void AWarmTickAllocatesNothing()
    {
        using var game = new Game();
        game.Run(200);
        int[] callsBefore = [.. game.Calls];
        long before = GC.GetAllocatedBytesForCurrentThread();
        game.Run(200);
        Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);
        int[] calls = game.Calls.Zip(callsBefore, (now, then) => now - then).ToArray();
        True(calls.Min() > 0, $"A handler was not exercised: {string.Join(", ", calls)}");
    }

    public static void AnAllocationWouldBeNoticed()
    {
        using var world = new World();
        long before = GC.GetAllocatedBytesForCurrentThread();
        world.Save();
        True(GC.GetAllocatedBytesForCurrentThread() > before);
    }

    /// <summary>Does on each tick all that a game might, with every kind of handler.</summary>
    private sealed class Game : IDisposable
    {
        private readonly Match _match = new();
        private readonly Sample _sample = new();
        private readonly ArrayBufferWriter<byte> _saved = new();
        private readonly Entity[] _entities = new Entity[1];
        private readonly Address[] _addresses = new Address[1];
        private readonly Pose _pose;
        private readonly HitScene _scene;
        private readonly Matrix3x4[] _matrices;
        private readonly JointTransform[] _transforms;

        public Game()
        {
            _pose = new Pose(_match.Library);
            _scene = new HitScene(_match.World);
            _matrices = new Matrix3x4[_match.Library.JointCount];
            _transforms = new JointTransform[_matrices.Length];
            _match.World.EventFired += fired =>
                Count(0, fired.Name == "hit" && fired.GetArgument(1).AsText() == "edge");
            _match.Client.EventFired += fired => Count(1, fired.Clip == "Slash" && fired.Controller == "legs");
            _match.Client.Corrected += correction => Count(2, correction.Controller == "arms");
            _match.Server.Judge = request => Count(3, request.Command.Cue.Clip == "Walk");
            _match.Server.Limiter = input => Count(4, input.Name == "pace");
            _match.Client.Director = (_, _, exact) =>
                Count(5, exact.GetProperties().Length > 1) ? Command.Play("Blink") : null;
        }

        /// <summary>How often each handler has found what it looks for.</summary>
        public int[] Calls { get; } = new int[6];

        public void Run(int ticks)
        {
            for (int tick = 0; tick < ticks; tick++)
            {
                if (tick % 20 == 0)
                {
                    _match.World.Apply(_match.Hero, "legs", Command.Play(new Cue("Slash") { Blend = 3 }));
                    _match.Client.Apply(Match.HeroId, "arms", Command.Play(tick % 40 == 0 ? "Walk" : "Turn"));
                }
                _match.World.SetParameter(_match.Hero, "strike", tick % 2);
                _match.World.Place(_match.Hero, new Placement(new Vec3(FixedMath.Sin(tick) * 2, 0, 0)));
                _match.Client.SetParameter(Match.HeroId, "pace", Fixed.Ratio(tick, 100));
                _match.Run(1);
                ReadWorld(_match.World);
                ReadClient(_match.Client);
            }
        }

        public void Dispose()
        {
            _match.Dispose();
            _sample.Dispose();
            _pose.Dispose();
            _scene.Dispose();
        }

        private bool Count(int handler, bool isFound)
        {
            Calls[handler] += isFound ? 1 : 0;
            return isFound;
        }

        private void ReadWorld(World world)
        {
            _saved.Clear();
            world.Save(_saved);
            world.Checksum();
            world.GetEntities(_entities);
            world.Sample(_match.Hero, _sample, world.Now - Fixed.Ratio(1, 2));
            _pose.Update(_sample);
            _pose.WriteMatrices(_matrices);
            _pose.WriteBatch(world, _entities, new PoseBuffers { Matrices = _matrices, Transforms = _transforms });
            _scene.Update();
            _scene.Raycast(_pose.GetPosition(1), new Vec3(1, 0, 0), view: _match.Client.GetView());
        }

        private void ReadClient(Client client)
        {
            client.GetEntities(_addresses);
            client.GetChanged();
            client.Sample(Match.HeroId, _sample);
            _sample.GetClips();
            _sample.GetSounds();
            _sample.GetController("legs");
            _sample.GetProperty("glow");
            RootMotion.Between(_sample.MotionDelta, _sample.MotionTotal);
            _pose.WriteBatch(client, _addresses, new PoseBuffers { Matrices = _matrices });
        }
    }
}
