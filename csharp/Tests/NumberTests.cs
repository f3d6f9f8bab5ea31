using System.Numerics;
#if NET
using System.Text.Json;
#endif

namespace Tactus.Tests;

internal static class NumberTests
{
    public static void SumsSaturateAsInC()
    {
        var random = new Sequence(5);
        long[] edges = [0, 1, -1, long.MaxValue, long.MinValue, long.MaxValue - 1, long.MinValue + 1, 1L << 62];
        long[] raws = [.. edges, .. Enumerable.Range(0, 200).Select(_ => random.AnyMagnitude().Raw)];
        foreach (long a in raws)
        {
            Equal(tactus_fixed_subtract(0, a), (-Fixed.FromRaw(a)).Raw);
            Equal(tactus_fixed_divide(a, 1), ((Fixed)a).Raw);
            Equal(tactus_fixed_to_double(a), (double)Fixed.FromRaw(a));
            foreach (long b in raws)
            {
                Equal(tactus_fixed_add(a, b), (Fixed.FromRaw(a) + Fixed.FromRaw(b)).Raw);
                Equal(tactus_fixed_subtract(a, b), (Fixed.FromRaw(a) - Fixed.FromRaw(b)).Raw);
            }
        }
    }

    public static void CastsKeepTheFraction()
    {
        Equal(Fixed.Ratio(3, 2), (Fixed)1.5f);
        Equal(Fixed.Ratio(-1, 10), (Fixed)(-0.1));
        Equal(Fixed.Ratio(5, 4), (Fixed)1.25m);
        Equal(0, (Fixed)double.NaN);
        Equal(Fixed.MaxValue, (Fixed)1e30);
        Equal(Fixed.MaxValue, (Fixed)decimal.MaxValue);
        Equal(Fixed.MinValue, (Fixed)decimal.MinValue);
        Equal(0.25f, (float)Fixed.Ratio(1, 4));
        Equal(0.25m, (decimal)Fixed.Ratio(1, 4));
        Equal(-100_000_001, (int)Fixed.Ratio(-200_000_003, 2));
    }

    public static void TextGoesBothWays()
    {
        Equal("1.33 1.33333", FormattableString.Invariant($"{Fixed.Ratio(4, 3):F2} {Fixed.Ratio(4, 3)}"));
        Equal("-12.5", Fixed.Parse("-125e-1").ToString());
        Equal(Fixed.MinValue, Fixed.Parse(Fixed.MinValue.ToString()));
        Equal(Status.Refused, Throws<TactusException>(() => Fixed.Parse("1,5")).Status);
    }

    public static void APlacementsMatrixUndoesToModelSpace()
    {
        var placement = new Placement(new Vec3(1, 2, 3), Quat.FromAxisAngle(new Vec3(1, 2, 0), 1))
        {
            Scale = 2,
            Axes = (new Vec3(-1, 0, 0), new Vec3(1, 3, 0), new Vec3(0, 0, 1)),
        };
        var point = new Vector3(4, -5, 6);
        var inModel = (Vector3)placement.ToModelSpace((Vec3)point);
        True(Vector3.Distance(point, Vector3.Transform(inModel, placement.ToMatrix().ToMatrix4x4())) < 0.001f);
        True(placement != default && new Placement { Scale = 1 } == default);
    }

#if NET
    public static void ValuesSurviveASerializer()
    {
        static void Survives<T>(T value) =>
            Equal(value, JsonSerializer.Deserialize<T>(JsonSerializer.Serialize(value)));
        Survives(new Vec3(Fixed.Ratio(1, 3), -2, 3));
        Survives(new Quat(1, 0, 0, 0));
        Survives(new ClientView(5, 4));
        Survives(new Entity(3, 1));
        Survives(new Address(7, isReplacement: true));
    }
#endif

    public static void DefaultsAreNeutral()
    {
        Equal(new Quat(0, 0, 0, 1), default);
        Equal(0, new Quat(0, 1, 0, 0).W);
        Equal(new Vec3(1, 2, 3), default(Placement).ToModelSpace(new Vec3(1, 2, 3)));
        Equal(new Vec3(0, 1, 1), new Placement(new Vec3(1, 0, 1)) { Scale = 2 }.ToModelSpace(new Vec3(1, 2, 3)));
    }
}
