namespace Tactus.Tests;

/// <summary>The pack has one picture of 64 by 64 pixels, cut into four frames of 100 ms.</summary>
internal static class TileTests
{
    public static void ATileShowsTheFrameOfItsTime()
    {
        using Pack pack = Files.Made("tiles");
        using var tiles = new TileSet(pack);
        int index = tiles.TileIndex("beetle.png");
        Equal(("beetle.png", 4), (tiles.GetTile(index).Name, tiles.GetTile(index).FrameCount));
        ulong[] times = [0, 99, 100, 399, 400];
        SameItems([0, 0, 1, 3, 0], times.Select(time => tiles.GetFrame(index, time).Frame));
        Equal(2, tiles.GetFrame(index, 0, shiftMilliseconds: 250).Frame);
        Throws<KeyNotFoundException>(() => tiles.TileIndex("lava"));
    }

    public static void AnArrayHasItsPixelsAndItsTable()
    {
        using Pack pack = Files.Made("tiles");
        using var tiles = new TileSet(pack);
        Equal((1, 1, (32, 32, 4)), (tiles.TileCount, tiles.ArrayCount, tiles.GetArraySize(0)));
        Equal((0, 0, 4), tiles.GetArraySize(0, TileMap.Normal));

        byte[] first = new byte[32 * 32 * 4], second = new byte[first.Length];
        tiles.CopyLayer(0, 0, first);
        tiles.CopyLayer(0, 1, second);
        True(!first.SequenceEqual(second));
        Equal(Status.NoRoom, Throws<TactusException>(() => tiles.CopyLayer(0, 0, new byte[first.Length - 1])).Status);

        // The first texel begins with the number of frames, and the length of the loop.
        (int width, int height, float[] floats) = tiles.GetLayerTable(0);
        Equal((width * height * 4, 4f, 400f), (floats.Length, floats[0], floats[1]));
    }
}
