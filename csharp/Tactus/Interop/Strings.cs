using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using Tactus.Native;

namespace Tactus
{
    /// <summary>
    /// Turns native text into strings. Each thread keeps those it has made, so a name allocates once.
    /// </summary>
    internal static unsafe class Strings
    {
        // A server chooses the names that a client sees, so the cache must not grow for ever.
        private const int MaxBytes = 1 << 20;
        private const int BytesOfEntry = 32;

        [ThreadStatic]
        private static Dictionary<ulong, (byte[] Bytes, string Text)>? s_known;

        [ThreadStatic]
        private static int s_bytes;

        /// <summary>For text that ends with a zero, and is not worth keeping.</summary>
        public static string Decode(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";

        public static string? OfTerminated(byte* text)
        {
            if (text == null)
            {
                return null;
            }
            int size = 0;
            while (text[size] != 0)
            {
                size++;
            }
            return Of(new tactus_text { data = text, size = (UIntPtr)size });
        }

        public static string Of(tactus_text text)
        {
            var bytes = new ReadOnlySpan<byte>(text.data, (int)text.size);
            if (bytes.IsEmpty)
            {
                return "";
            }
            s_known ??= new Dictionary<ulong, (byte[], string)>();
            ulong hash = Hash.OfBytes(bytes);
            if (s_known.TryGetValue(hash, out var known) && bytes.SequenceEqual(known.Bytes))
            {
                return known.Text;
            }
            if (s_bytes > MaxBytes)
            {
                s_known.Clear();
                s_bytes = 0;
            }
            string made = Encoding.UTF8.GetString(bytes);
            s_known[hash] = (bytes.ToArray(), made);
            s_bytes += bytes.Length + BytesOfEntry;
            return made;
        }
    }
}
