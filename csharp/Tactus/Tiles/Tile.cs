using Tactus.Native;
using static Tactus.Native.Api;

namespace Tactus
{
    /// <summary>The pictures that a frame can have.</summary>
    public enum TileMap
    {
        /// <summary>Its color. Alpha is not premultiplied.</summary>
        Color = TACTUS_MAP_COLOR,

        /// <summary>LabPBR's normal map.</summary>
        Normal = TACTUS_MAP_NORMAL,

        /// <summary>LabPBR's specular map.</summary>
        Specular = TACTUS_MAP_SPECULAR,
    }

    /// <summary>An animated tile.</summary>
    public readonly struct Tile
    {
        internal Tile(in tactus_tile native)
        {
            Name = Strings.Of(native.name);
            FrameCount = (int)native.frame_count;
            Array = (int)native.array;
            BaseLayer = (int)native.base_layer;
        }

        /// <summary>Its name in the pack.</summary>
        public string Name { get; }

        /// <summary>How many frames it has.</summary>
        public int FrameCount { get; }

        /// <summary>The texture array that has its first frame.</summary>
        public int Array { get; }

        /// <summary>The layer of that frame.</summary>
        public int BaseLayer { get; }
    }

    /// <summary>What a tile shows: a frame, which may be mixing into the next.</summary>
    public readonly struct TileFrame
    {
        internal TileFrame(in tactus_shown_frame native)
        {
            Frame = (int)native.frame;
            Next = (int)native.next;
            Mix = native.frame_ms != 0 ? (float)native.mixed_ms / native.frame_ms : 0;
        }

        /// <summary>The frame that is showing.</summary>
        public int Frame { get; }

        /// <summary>The frame after it.</summary>
        public int Next { get; }

        /// <summary>How far it has mixed into the next, from 0 to 1.</summary>
        public float Mix { get; }
    }
}
