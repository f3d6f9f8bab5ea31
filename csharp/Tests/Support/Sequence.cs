namespace Tactus.Tests;

/// <summary>The random numbers of tests/support/random.hpp.</summary>
internal sealed class Sequence(ulong seed)
{
    private ulong _state = seed;

    public ulong Bits() => _state = Hash.Combine(_state, 0);

    public int Below(long bound) => checked((int)(Bits() % (ulong)bound));

    public bool OneIn(int count) => Below(count) == 0;

    public T Choose<T>(IReadOnlyList<T> items) => items[Below(items.Count)];

    /// <summary>Small and large magnitudes are equally likely, and so are both signs.</summary>
    public Fixed AnyMagnitude() => Fixed.FromRaw((long)Bits() >> Below(64));
}
