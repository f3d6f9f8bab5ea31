using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Tactus
{
    /// <summary>
    /// Memory for the arguments of one call. It starts on the caller's stack, and goes on in the native heap, so it
    /// leaves nothing for the collector.
    /// </summary>
    internal readonly unsafe ref struct Scratch
    {
        /// <summary>What to stackalloc: room for the state and a few names.</summary>
        public const int Words = 32;

        private readonly State* _state;

        /// <summary>The span must come from stackalloc, since it is not pinned.</summary>
        public Scratch(Span<long> stack)
        {
            fixed (long* start = stack)
            {
                _state = (State*)start;
                *_state = new State { Next = start + State.Words, End = start + stack.Length };
            }
        }

        /// <summary>The items are not cleared.</summary>
        public T* Allocate<T>(int count) where T : unmanaged
        {
            int words = checked((count * sizeof(T)) + sizeof(long) - 1) / sizeof(long);
            if (words <= _state->End - _state->Next)
            {
                long* items = _state->Next;
                _state->Next += words;
                return (T*)items;
            }
            var block = (long*)Marshal.AllocHGlobal(checked((words + 1) * sizeof(long)));
            *(long**)block = _state->LastBlock;
            _state->LastBlock = block;
            return (T*)(block + 1);
        }

        /// <summary>As UTF-8, with a zero at the end. <c>name</c> is the parameter that an error blames.</summary>
        public byte* Text(string? text, string name)
        {
            if (text == null)
            {
                throw new ArgumentNullException(name);
            }
            if (text.Contains('\0'))
            {
                throw new ArgumentException("It has a zero character, where C would cut it short.", name);
            }
            int size = Encoding.UTF8.GetByteCount(text);
            byte* bytes = Allocate<byte>(size + 1);
            Encoding.UTF8.GetBytes(text.AsSpan(), new Span<byte>(bytes, size));
            bytes[size] = 0;
            return bytes;
        }

        public byte* TextOrNull(string? text, string name) => text == null ? null : Text(text, name);

        public byte** Texts(IList<string> texts, string name)
        {
            var pointers = (byte**)Allocate<IntPtr>(texts.Count);
            for (int index = 0; index < texts.Count; index++)
            {
                pointers[index] = Text(texts[index], name);
            }
            return pointers;
        }

        public void Dispose()
        {
            while (_state->LastBlock != null)
            {
                long* block = _state->LastBlock;
                _state->LastBlock = *(long**)block;
                Marshal.FreeHGlobal((IntPtr)block);
            }
        }

        private struct State
        {
            public const int Words = 3;

            public long* Next;
            public long* End;

            // Each block of the heap begins with a pointer to the one before.
            public long* LastBlock;
        }
    }
}
