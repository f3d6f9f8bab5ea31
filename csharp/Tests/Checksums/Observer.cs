using System.Runtime.InteropServices;

namespace Tactus.Tests;

/// <summary>Ports the class of that name: it hashes poses, properties, sounds, motion and hits.</summary>
internal sealed unsafe class Observer : IDisposable
{
    private const int ShapeCount = 3;

    private readonly Sample _sample = new();
    private readonly Pose _pose;

    // The shapes of one entity are only in the raw layer.
    private readonly tactus_hit_shapes* _shapes;

    public Observer(Library library)
    {
        _pose = new Pose(library);
        Fixed tenth = Fixed.Ratio(1, 10);
        using var rawLibrary = library.Borrow();
        fixed (byte* head = "head\0"u8.ToArray(), arm = "arm\0"u8.ToArray(), sword = "sword\0"u8.ToArray())
        {
            tactus_hit_shape* list = stackalloc tactus_hit_shape[ShapeCount];
            list[0].joint = head;
            list[0].shape =
                new() { kind = TACTUS_SPHERE, center = Raw(new Vec3(0, tenth, 0)), radius = (2 * tenth).Raw };
            list[1].joint = arm;
            list[1].shape = new() { kind = TACTUS_CAPSULE, to = Raw(new Vec3(0, -6 * tenth, 0)), radius = tenth.Raw };
            list[2].joint = sword;
            list[2].shape = Box(new Vec3(0, 0, 50), new Vec3(2, 6, 50), Quat.FromAxisAngle(new Vec3(0, 0, 1), 1));
            tactus_hit_shapes* made;
            Check(tactus_hit_shapes_create(rawLibrary, list, (UIntPtr)ShapeCount, &made));
            _shapes = made;
        }
    }

    public ulong Observe(World world, Fixed time)
    {
        var sum = new Checksum();
        foreach (Entity entity in world.GetEntities().Where(entity => entity.Index < 6))
        {
            world.Sample(entity, _sample, time);
            _pose.Update(_sample);
            sum.AddHash(HashSample());
        }
        return sum.Value;
    }

    public void Dispose()
    {
        tactus_hit_shapes_free(_shapes);
        _pose.Dispose();
        _sample.Dispose();
    }

    private static tactus_vec3 Raw(Vec3 v) => new() { x = v.X.Raw, y = v.Y.Raw, z = v.Z.Raw };

    private static tactus_quat Raw(Quat q) => new() { x = q.X.Raw, y = q.Y.Raw, z = q.Z.Raw, w = q.W.Raw };

    private static tactus_shape Box(Vec3 center, Vec3 halfSize, Quat rotation = default) =>
        new() { kind = TACTUS_BOX, center = Raw(center), half_size = Raw(halfSize), rotation = Raw(rotation) };

    private static (Fixed, Fixed, Fixed, Fixed) NumbersOf(Value value) => value.Kind switch
    {
        ValueKind.Bool => (Fixed.FromRaw(value.AsBool() ? 1 : 0), 0, 0, 0),
        ValueKind.Whole => (Fixed.FromRaw(value.AsWhole()), 0, 0, 0),
        ValueKind.Fixed => (value.AsFixed(), 0, 0, 0),
        ValueKind.Vec2 => (value.AsVec2().X, value.AsVec2().Y, 0, 0),
        ValueKind.Vec3 => (value.AsVec3().X, value.AsVec3().Y, value.AsVec3().Z, 0),
        ValueKind.Vec4 => value.AsVec4(),
        ValueKind.Quat => (value.AsQuat().X, value.AsQuat().Y, value.AsQuat().Z, value.AsQuat().W),
        _ => default,
    };

    private ulong HashSample()
    {
        var sum = new Checksum(_pose.Checksum());
        foreach ((_, Value value) in _sample.GetProperties().ToArray())
        {
            (Fixed x, Fixed y, Fixed z, Fixed w) = NumbersOf(value);
            sum.AddText(value.Kind == ValueKind.Text ? value.AsText() : "");
            sum.AddBytes(MemoryMarshal.AsBytes(new[] { x, y, z, w }.AsSpan()));
        }
        foreach (PlayingSound sound in _sample.GetSounds().ToArray())
        {
            sum.Add(sound.Position, sound.Speed, sound.Weight);
        }
        foreach (RootMotion motion in new[] { _sample.MotionTotal, _sample.MotionDelta })
        {
            sum.Add(motion.Position.X, motion.Position.Z, motion.Rotation.Y, motion.Rotation.W, motion.Scale.X);
        }
        AddHits(sum, _sample.MotionTotal);
        return sum.Value;
    }

    private void AddHits(Checksum sum, RootMotion total)
    {
        using var sample = _sample.Borrow();
        (tactus_vec3 position, tactus_quat rotation) = (Raw(total.Position), Raw(total.Rotation));
        Check(tactus_hit_shapes_place(_shapes, sample, &position, &rotation, TACTUS_ONE));

        Vec3 chest = total.Position + new Vec3(0, Fixed.Ratio(3, 2), 0);
        foreach (Vec3 from in new Vec3[] { new(3, 0, 0), new(0, 3, 0), new(1, -1, 3) })
        {
            (tactus_vec3 origin, tactus_vec3 direction) = (Raw(chest + from), Raw(-from));
            tactus_hit hit;
            Check(tactus_hit_shapes_raycast(_shapes, &origin, &direction, long.MaxValue, &hit));
            sum.Add(hit.shape >= 0 ? Fixed.FromRaw(hit.distance) : -1);
        }

        tactus_shape slab = Box(chest, new Vec3(1, Fixed.Ratio(1, 10), 1));
        UIntPtr* touched = stackalloc UIntPtr[ShapeCount];
        var count = (UIntPtr)ShapeCount;
        Check(tactus_hit_shapes_overlapping(_shapes, &slab, touched, &count));
        sum.AddHash((ulong)count);
    }
}
