using System;
using System.Collections.Generic;
using Tactus.Native;
using static Tactus.Marshalling;
using static Tactus.Native.Api;
using static Tactus.TactusException;

namespace Tactus
{
    /// <summary>
    /// A pack's animated tiles, and the texture arrays that they are drawn from. Any number of threads may share it.
    /// </summary>
    public sealed unsafe class TileSet : NativeObject<tactus_tile_set>
    {
        /// <summary>A pack with no tiles gives an empty set.</summary>
        public TileSet(Pack pack) : base(set => tactus_tile_set_free((tactus_tile_set*)set))
        {
            using var borrowed = Pack.Borrow(pack, nameof(pack));
            tactus_tile_set* made;
            Check(tactus_tile_set_create(borrowed, &made));
            Own(made, pack.NativeBytes);

            var info = new tactus_tile_set_info { struct_size = SizeOf<tactus_tile_set_info>() };
            Check(tactus_tile_set_describe(made, &info));
            (TileCount, ArrayCount) = ((int)info.tile_count, (int)info.array_count);
        }

        /// <summary>How many tiles it has.</summary>
        public int TileCount { get; }

        /// <summary>How many texture arrays they are drawn from.</summary>
        public int ArrayCount { get; }

        /// <summary>The index of a tile.</summary>
        /// <exception cref="KeyNotFoundException">There is none with that name.</exception>
        public int TileIndex(string name)
        {
            using var set = Borrow();
            using var scratch = new Scratch(stackalloc long[Scratch.Words]);
            long tile;
            Check(tactus_tile_set_find_tile(set, scratch.Text(name, nameof(name)), &tile));
            return tile >= 0 ? (int)tile : throw new KeyNotFoundException($"There is no tile \"{name}\".");
        }

        /// <summary>Describes a tile.</summary>
        public Tile GetTile(int tile)
        {
            using var set = Borrow();
            return new Tile(Describe(set, tile));
        }

        /// <summary>
        /// What a tile shows at a time on the shared clock. The shift is a further phase, for one use of it. Where
        /// that gives a time before zero, the tile shows its first frame.
        /// </summary>
        public TileFrame GetFrame(int tile, ulong milliseconds, long shiftMilliseconds = 0)
        {
            using var set = Borrow();
            var time = new tactus_tile_time { ms = milliseconds, has_phases = 1 };
            tactus_shown_frame shown;
            Check(tactus_flipbook_at(Describe(set, tile).flipbook, time, shiftMilliseconds, &shown));
            return new TileFrame(shown);
        }

        /// <summary>
        /// The size of a texture array. It has no width or height for a map that none of its layers has.
        /// </summary>
        public (int Width, int Height, int Layers) GetArraySize(int array, TileMap map = TileMap.Color)
        {
            using var set = Borrow();
            var info = new tactus_tile_array { struct_size = SizeOf<tactus_tile_array>() };
            Check(tactus_tile_set_array(set, Index(array, nameof(array)), &info));
            tactus_size size = map switch
            {
                TileMap.Color => info.sizes_0,
                TileMap.Normal => info.sizes_1,
                TileMap.Specular => info.sizes_2,
                _ => throw new ArgumentOutOfRangeException(nameof(map)),
            };
            return ((int)size.width, (int)size.height, (int)info.layer_count);
        }

        /// <summary>Copies a layer's pixels, as four bytes each, row by row from the top left.</summary>
        public void CopyLayer(int array, int layer, Span<byte> pixels, TileMap map = TileMap.Color)
        {
            using var set = Borrow();
            (int width, int height, _) = GetArraySize(array, map);
            RequireBytes(pixels, width * height * sizeof(tactus_rgba));
            var count = (UIntPtr)(width * height);
            fixed (byte* start = pixels)
            {
                Check(tactus_tile_set_layer_pixels(
                    set, Index(array, nameof(array)), Index(layer, nameof(layer)), (long)map,
                    (tactus_rgba*)start, &count));
            }
        }

        /// <summary>The texture that a shader finds a frame's layer in, with four floats to a texel.</summary>
        public (int Width, int Height, float[] Floats) GetLayerTable(int array, bool animatesLiquids = false)
        {
            using var set = Borrow();
            UIntPtr index = Index(array, nameof(array));
            int liquids = animatesLiquids ? 1 : 0;
            tactus_size size;
            UIntPtr count = UIntPtr.Zero;
            int status = tactus_tile_set_layer_table(set, index, liquids, &size, null, &count);
            Check(status == TACTUS_NO_ROOM ? TACTUS_OK : status);
            var floats = new float[(int)count];
            fixed (float* start = floats)
            {
                Check(tactus_tile_set_layer_table(set, index, liquids, &size, start, &count));
            }
            return ((int)size.width, (int)size.height, floats);
        }

        private static tactus_tile Describe(tactus_tile_set* set, int tile)
        {
            var info = new tactus_tile { struct_size = SizeOf<tactus_tile>() };
            Check(tactus_tile_set_tile(set, Index(tile, nameof(tile)), &info));
            return info;
        }
    }
}
