using Tactus.Native;
using static Tactus.Native.Api;

namespace Tactus
{
    /// <summary>The textures of a crowd.</summary>
    public enum CrowdTexture
    {
        /// <summary>The baked clips. Upload it once.</summary>
        Frames = TACTUS_TEXTURE_FRAMES,

        /// <summary>Each member's transform and color.</summary>
        Placements = TACTUS_TEXTURE_PLACEMENTS,

        /// <summary>What each member is playing.</summary>
        Records = TACTUS_TEXTURE_RECORDS,

        /// <summary>The skinning matrices of members with exact poses.</summary>
        Palettes = TACTUS_TEXTURE_PALETTES,

        /// <summary>The member that each instance of a batch is.</summary>
        Members = TACTUS_TEXTURE_MEMBERS,
    }

    /// <summary>What a texel holds.</summary>
    public enum TexelFormat
    {
        /// <summary>Four bytes.</summary>
        Rgba8 = TACTUS_FORMAT_RGBA8,

        /// <summary>One float.</summary>
        R32F = TACTUS_FORMAT_R32F,

        /// <summary>Four floats.</summary>
        Rgba32F = TACTUS_FORMAT_RGBA32F,
    }

    /// <summary>A row of texels, wrapped over the rows and layers of a texture array.</summary>
    public readonly struct CrowdTextureInfo
    {
        internal CrowdTextureInfo(in tactus_texture native)
        {
            Format = (TexelFormat)native.format;
            Width = (int)native.width;
            Rows = (int)native.rows;
            LayerCount = (int)native.layer_count;
            BytesPerLayer = (int)native.bytes_per_layer;
            LayerBits = (int)native.layer_bits;
        }

        /// <summary>What a texel holds.</summary>
        public TexelFormat Format { get; }

        /// <summary>Texels in a row.</summary>
        public int Width { get; }

        /// <summary>Rows in a layer.</summary>
        public int Rows { get; }

        /// <summary>Layers in the array.</summary>
        public int LayerCount { get; }

        /// <summary>The size of one layer.</summary>
        public int BytesPerLayer { get; }

        /// <summary>A texel's layer is its index shifted right by this.</summary>
        public int LayerBits { get; }
    }
}
