using System;
using System.IO;
using Tactus.Native;
using static Tactus.Marshalling;
using static Tactus.Native.Api;
using static Tactus.TactusException;

namespace Tactus
{
    /// <summary>A rig with its clips and skins, baked for one tick rate. Any number of threads may share it.</summary>
    public sealed unsafe class Pack : NativeObject<tactus_pack>
    {
        /// <summary>Reads a pack. Any bytes are safe, and they are not needed afterwards.</summary>
        /// <exception cref="TactusException">They are not a pack that this version can read.</exception>
        public Pack(ReadOnlySpan<byte> bytes) : base(Free)
        {
            tactus_pack* made;
            fixed (byte* start = &First(bytes))
            {
                Check(tactus_pack_from_bytes(start, (UIntPtr)bytes.Length, &made));
            }
            NativeBytes = bytes.Length;
            Own(made, NativeBytes);
        }

        private Pack(tactus_pack* made, int nativeBytes) : base(Free)
        {
            NativeBytes = nativeBytes;
            Own(made, nativeBytes);
        }

        /// <summary>Ticks a second.</summary>
        public int TickRate => (int)Describe().tick_rate;

        /// <summary>Covers all that can change a pose or an event. Peers must agree on it.</summary>
        public ulong SimulationHash
        {
            get
            {
                using var pack = Borrow();
                ulong hash;
                Check(tactus_pack_simulation_hash(pack, &hash));
                return hash;
            }
        }

        /// <summary>About how much memory it holds, and so does a crowd or a tile set that is made from it.</summary>
        internal int NativeBytes { get; }

        /// <summary>Reads a pack from a file.</summary>
        public static Pack Load(string path)
        {
            try
            {
                return new Pack(File.ReadAllBytes(path));
            }
            catch (TactusException failure)
            {
                throw new TactusException(failure.Status, $"{path}: {failure.Message}");
            }
        }

        /// <summary>
        /// A new pack, which also has the "masks", "parameters", "graphs", "modifiers", "locators" and "hit_shapes" of
        /// a JSON object. They are written as in a character file.
        /// </summary>
        public Pack WithCharacter(string json)
        {
            using var pack = Borrow();
            using var scratch = new Scratch(stackalloc long[Scratch.Words]);
            tactus_pack* made;
            Check(tactus_pack_with_character(pack, scratch.Text(json, nameof(json)), &made));
            return new Pack(made, NativeBytes);
        }

        /// <summary>The bytes of its file.</summary>
        public byte[] ToBytes()
        {
            using var pack = Borrow();
            void* bytes;
            UIntPtr size;
            Check(tactus_pack_to_bytes(pack, &bytes, &size));
            return Bytes(bytes, size).ToArray();
        }

        /// <summary>Its clips, with their lengths in ticks.</summary>
        public (string Name, Fixed Length)[] GetClips()
        {
            using var pack = Borrow();
            var clips = new (string, Fixed)[(int)Describe().clip_count];
            for (int index = 0; index < clips.Length; index++)
            {
                tactus_clip_info clip;
                Check(tactus_pack_clip(pack, (UIntPtr)index, &clip));
                clips[index] = (Strings.Of(clip.name), Fixed.FromRaw(clip.length));
            }
            return clips;
        }

        /// <summary>Its skins. They can be used until the pack is disposed.</summary>
        public Skin[] GetSkins()
        {
            using var pack = Borrow();
            var skins = new Skin[(int)Describe().skin_count];
            for (int index = 0; index < skins.Length; index++)
            {
                var skin = new tactus_skin_info { struct_size = SizeOf<tactus_skin_info>() };
                Check(tactus_pack_skin(pack, (UIntPtr)index, &skin));
                skins[index] = new Skin(this, index, skin);
            }
            return skins;
        }

        /// <summary>The joint of each of its hit shapes.</summary>
        public string[] GetHitShapeJoints()
        {
            using var pack = Borrow();
            return new ListReader<tactus_hit_shape, string>(
                (handle, shapes, count) => tactus_pack_hit_shapes((tactus_pack*)handle, shapes, count),
                shape => Strings.Decode(shape->joint)).Read(pack).ToArray();
        }

        private static void Free(IntPtr pack) => tactus_pack_free((tactus_pack*)pack);

        private tactus_pack_info Describe()
        {
            using var pack = Borrow();
            tactus_pack_info info;
            Check(tactus_pack_describe(pack, &info));
            return info;
        }
    }
}
