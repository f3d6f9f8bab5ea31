using System;
using System.Runtime.InteropServices;
using static Tactus.Native.Api;

namespace Tactus
{
    /// <summary>The C interface's conventions for numbers and lists.</summary>
    internal static unsafe class Marshalling
    {
        public static UIntPtr SizeOf<T>() where T : unmanaged => (UIntPtr)sizeof(T);

        /// <summary>Sets the struct_size of an array's first item, which counts for them all.</summary>
        public static T* Sized<T>(T* items) where T : unmanaged
        {
            *(UIntPtr*)items = SizeOf<T>();
            return items;
        }

        public static UIntPtr Index(int index, string name) =>
            index >= 0 ? (UIntPtr)index : throw new ArgumentOutOfRangeException(name, index, "It is negative.");

        public static UIntPtr SizeOr(int? size, UIntPtr usual, string name) =>
            size is int given ? Index(given, name) : usual;

        /// <summary>The smallest number means "not given" in C, so the next one stands in for it.</summary>
        public static long OrDefault(long? value) =>
            value is long given ? Math.Max(given, TACTUS_DEFAULT + 1) : TACTUS_DEFAULT;

        public static long OrDefault(Fixed? value) => OrDefault(value?.Raw);

        public static Fixed? Given(long raw) => raw != TACTUS_DEFAULT ? Fixed.FromRaw(raw) : (Fixed?)null;

        /// <summary>For pinning. Some builds of Mono cannot pin or index a ReadOnlySpan itself.</summary>
        public static ref T First<T>(ReadOnlySpan<T> items) => ref MemoryMarshal.GetReference(items);

        public static void RequireBytes(Span<byte> room, int needed)
        {
            if (room.Length < needed)
            {
                throw new TactusException(Status.NoRoom, $"the span needs room for {needed} bytes");
            }
        }

        public static ReadOnlySpan<byte> Bytes(void* bytes, UIntPtr size) =>
            new ReadOnlySpan<byte>(bytes, checked((int)size));
    }
}
