using System.Text;

namespace Tactus.Tests;

/// <summary>A running hash.</summary>
internal sealed class Checksum(ulong start = 0)
{
    public ulong Value { get; private set; } = start;

    public void AddHash(ulong hash) => Value = Hash.Combine(Value, hash);

    public void Add(params Fixed[] numbers) => Array.ForEach(numbers, number => AddHash((ulong)number.Raw));

    public void Add(params Vec3[] vectors) => Array.ForEach(vectors, v => Add(v.X, v.Y, v.Z));

    public void AddBytes(ReadOnlySpan<byte> bytes) => Value = Hash.OfBytes(bytes, Value);

    public void AddText(string text) => AddBytes(Encoding.UTF8.GetBytes(text));
}

/// <summary>The four lines of checksums.txt that a game has.</summary>
internal sealed class GameChecksums
{
    public Checksum Events { get; } = new();

    public Checksum States { get; } = new();

    public Checksum Samples { get; } = new();

    public Checksum SavedBytes { get; } = new();
}
