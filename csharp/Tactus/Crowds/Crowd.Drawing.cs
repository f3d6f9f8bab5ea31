using System;
using Tactus.Native;
using static Tactus.Marshalling;
using static Tactus.Native.Api;
using static Tactus.TactusException;

namespace Tactus
{
    // What a renderer reads.
    public sealed unsafe partial class Crowd
    {
        private ListReader<tactus_crowd_batch, CrowdBatch>? _batches;
        private ListReader<UIntPtr, int>? _changedLayers;
        private UIntPtr _askedTexture;

        /// <summary>What the shader needs to know about the model, and how many surfaces and levels it has.</summary>
        public tactus_crowd_model Model
        {
            get
            {
                using var crowd = Borrow();
                var model = new tactus_crowd_model { struct_size = SizeOf<tactus_crowd_model>() };
                Check(tactus_crowd_describe(crowd, &model));
                return model;
            }
        }

        /// <summary>The shader's one uniform that changes with time.</summary>
        public uint Clock
        {
            get
            {
                using var crowd = Borrow();
                var drawing = new tactus_crowd_drawing { struct_size = SizeOf<tactus_crowd_drawing>() };
                Check(tactus_crowd_describe_drawing(crowd, &drawing));
                return drawing.clock;
            }
        }

        /// <summary>
        /// A copy of one surface at one level of detail. Each triangle has three indices, counter-clockwise.
        /// </summary>
        public (tactus_crowd_vertex[] Vertices, uint[] Indices) GetSurface(int surface, int level)
        {
            using var crowd = Borrow();
            var info = new tactus_crowd_surface { struct_size = SizeOf<tactus_crowd_surface>() };
            Check(tactus_crowd_describe_surface(
                crowd, Index(surface, nameof(surface)), Index(level, nameof(level)), &info));
            var vertices = new ReadOnlySpan<tactus_crowd_vertex>(info.vertices, (int)info.vertex_count);
            return (vertices.ToArray(), new ReadOnlySpan<uint>(info.indices, (int)info.index_count).ToArray());
        }

        /// <summary>What to draw. The span lasts until this is called again.</summary>
        public ReadOnlySpan<CrowdBatch> GetBatches()
        {
            using var crowd = Borrow();
            _batches ??= new ListReader<tactus_crowd_batch, CrowdBatch>(
                (handle, batches, count) => tactus_crowd_batches((tactus_crowd*)handle, Sized(batches), count),
                batch => new CrowdBatch(*batch));
            return _batches.Read(crowd);
        }

        /// <summary>The size of a texture. Make it afresh if that has changed. Only Members needs a batch.</summary>
        public CrowdTextureInfo GetTexture(CrowdTexture texture, int batch = 0)
        {
            using var crowd = Borrow();
            return new CrowdTextureInfo(Describe(crowd, NumberOf(texture, batch)));
        }

        /// <summary>
        /// Its layers that have changed since <see cref="ForgetChanges"/>. The span lasts until the next call.
        /// </summary>
        public ReadOnlySpan<int> GetChangedLayers(CrowdTexture texture, int batch = 0)
        {
            using var crowd = Borrow();
            _askedTexture = NumberOf(texture, batch);
            _changedLayers ??= new ListReader<UIntPtr, int>(
                (handle, layers, count) =>
                    tactus_crowd_changed_layers((tactus_crowd*)handle, _askedTexture, layers, count),
                layer => (int)*layer);
            return _changedLayers.Read(crowd);
        }

        /// <summary>
        /// Copies a layer's texels to a span with room for <see cref="CrowdTextureInfo.BytesPerLayer"/>.
        /// </summary>
        public void CopyLayer(CrowdTexture texture, int layer, Span<byte> texels, int batch = 0)
        {
            using var crowd = Borrow();
            tactus_texture info = Describe(crowd, NumberOf(texture, batch));
            if (layer < 0 || layer >= (int)info.layer_count)
            {
                throw new ArgumentOutOfRangeException(nameof(layer), layer, $"There are {info.layer_count} layers.");
            }
            RequireBytes(texels, (int)info.bytes_per_layer);
            Bytes((byte*)info.bytes + (layer * (long)info.bytes_per_layer), info.bytes_per_layer).CopyTo(texels);
        }

        /// <summary>Call when the changed layers have been uploaded.</summary>
        public void ForgetChanges()
        {
            using var crowd = Borrow();
            Check(tactus_crowd_forget_changes(crowd));
        }

        private static UIntPtr NumberOf(CrowdTexture texture, int batch) =>
            texture == CrowdTexture.Members
                ? Index(TACTUS_TEXTURE_MEMBERS + (int)Index(batch, nameof(batch)), nameof(batch))
                : Index((int)texture, nameof(texture));

        private static tactus_texture Describe(tactus_crowd* crowd, UIntPtr texture)
        {
            var info = new tactus_texture { struct_size = SizeOf<tactus_texture>() };
            Check(tactus_crowd_texture(crowd, texture, &info));
            return info;
        }
    }
}
