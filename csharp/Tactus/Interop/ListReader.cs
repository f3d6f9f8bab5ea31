using System;
using static Tactus.Native.Api;

namespace Tactus
{
    /// <summary>
    /// Reads a list whose length only the library knows. It keeps its arrays, so it soon stops allocating.
    /// </summary>
    internal sealed unsafe class ListReader<TNative, TItem> where TNative : unmanaged
    {
        private readonly Filler _fill;
        private readonly Converter _convert;
        private TNative[] _native = new TNative[8];
        private TItem[] _items = new TItem[8];

        public ListReader(Filler fill, Converter convert)
        {
            _fill = fill;
            _convert = convert;
        }

        /// <summary>It is given room for one item at least, so it may set the first one's struct_size.</summary>
        public delegate int Filler(void* handle, TNative* items, UIntPtr* count);

        public delegate TItem Converter(TNative* item);

        /// <summary>The span lasts until the next read.</summary>
        public ReadOnlySpan<TItem> Read(void* handle)
        {
            var count = (UIntPtr)_native.Length;
            fixed (TNative* native = _native)
            {
                int status = _fill(handle, native, &count);
                if (status == TACTUS_NO_ROOM)
                {
                    _native = new TNative[2 * (int)count];
                    _items = new TItem[_native.Length];
                    return Read(handle);
                }
                TactusException.Check(status);
                for (int index = 0; index < (int)count; index++)
                {
                    _items[index] = _convert(native + index);
                }
            }
            return _items.AsSpan(0, (int)count);
        }
    }
}
