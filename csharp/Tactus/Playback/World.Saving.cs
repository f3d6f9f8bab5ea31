using System;
using System.Buffers;
using Tactus.Native;
using static Tactus.Marshalling;
using static Tactus.Native.Api;
using static Tactus.TactusException;

namespace Tactus
{
    // Saving, loading and comparing state.
    public sealed unsafe partial class World
    {
        /// <summary>Needed only before loading state that uses a library which nothing has been spawned from.</summary>
        public void AddLibrary(Library library)
        {
            using var world = Borrow();
            using var borrowed = Library.Borrow(library, nameof(library));
            Check(tactus_world_add_library(world, borrowed));
        }

        /// <summary>The clock and every entity, in the same bytes on every machine.</summary>
        public byte[] Save()
        {
            using var world = Borrow();
            void* bytes;
            UIntPtr size;
            Check(tactus_world_save(world, &bytes, &size));
            return Bytes(bytes, size).ToArray();
        }

        /// <summary>The same, added to a buffer that can be used again.</summary>
        public void Save(IBufferWriter<byte> buffer)
        {
            using var world = Borrow();
            void* bytes;
            UIntPtr size;
            Check(tactus_world_save(world, &bytes, &size));
            (buffer ?? throw new ArgumentNullException(nameof(buffer))).Write(Bytes(bytes, size));
        }

        /// <summary>Takes the place of the clock and every entity. Any bytes are safe.</summary>
        public void Load(ReadOnlySpan<byte> saved)
        {
            using var world = Borrow();
            fixed (byte* start = &First(saved))
            {
                Check(tactus_world_load(world, start, (UIntPtr)saved.Length));
            }
        }

        /// <summary>The state of one entity.</summary>
        public byte[] Save(Entity entity)
        {
            using var world = Borrow();
            void* bytes;
            UIntPtr size;
            Check(tactus_world_save_entity(world, entity.Native, &bytes, &size));
            return Bytes(bytes, size).ToArray();
        }

        /// <summary>Gives an entity the state that any entity saved, and silently brings it up to now.</summary>
        public void Load(Entity entity, ReadOnlySpan<byte> saved)
        {
            using var world = Borrow();
            fixed (byte* start = &First(saved))
            {
                Check(tactus_world_load_entity(world, entity.Native, start, (UIntPtr)saved.Length));
            }
        }

        /// <summary>A hash of the whole state, for comparing with other peers.</summary>
        public ulong Checksum()
        {
            using var world = Borrow();
            ulong checksum;
            Check(tactus_world_checksum(world, &checksum));
            return checksum;
        }

        /// <summary>A hash of one entity's state.</summary>
        public ulong Checksum(Entity entity)
        {
            using var world = Borrow();
            ulong checksum;
            Check(tactus_world_entity_checksum(world, entity.Native, &checksum));
            return checksum;
        }

        /// <summary>Describes the first thing that differs from a saved state. It is null if they are equal.</summary>
        public string? Compare(ReadOnlySpan<byte> saved)
        {
            using var world = Borrow();
            var difference = new tactus_difference { struct_size = SizeOf<tactus_difference>() };
            fixed (byte* start = &First(saved))
            {
                Check(tactus_world_compare(world, start, (UIntPtr)saved.Length, &difference));
            }
            return difference.summary.size != UIntPtr.Zero ? Strings.Of(difference.summary) : null;
        }
    }
}
