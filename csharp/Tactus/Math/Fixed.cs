using System;
using System.Globalization;
using System.Text;
using static Tactus.Native.Api;

namespace Tactus
{
    /// <summary>
    /// A Q48.16 number, which gives the same bits on every machine and in C++. Results round to the nearest 1/65536,
    /// and saturate.
    /// </summary>
    public readonly struct Fixed : IEquatable<Fixed>, IComparable<Fixed>, IFormattable
    {
        private const int FractionBits = 16;

        private Fixed(long raw) => Raw = raw;

        /// <summary>The smallest number.</summary>
        public static Fixed MinValue => new Fixed(long.MinValue);

        /// <summary>The largest number.</summary>
        public static Fixed MaxValue => new Fixed(long.MaxValue);

        /// <summary>The number times 65536. Send or save this.</summary>
        public long Raw { get; init; }

        /// <summary>Whole numbers convert implicitly.</summary>
        public static implicit operator Fixed(long whole)
        {
            long raw = whole << FractionBits;
            return raw >> FractionBits == whole ? new Fixed(raw) : Limit(whole);
        }

        /// <summary>
        /// The nearest number, or zero for NaN. A float that each machine worked out for itself must not become
        /// simulation state.
        /// </summary>
        public static explicit operator Fixed(double value) => new Fixed(tactus_fixed_from_double(value));

        /// <summary>The nearest number.</summary>
        public static explicit operator Fixed(decimal value) =>
            Parse(Math.Clamp(value, (decimal)MinValue, (decimal)MaxValue).ToString(CultureInfo.InvariantCulture));

        /// <summary>For drawing.</summary>
        public static explicit operator double(Fixed value) => (double)value.Raw / TACTUS_ONE;

        /// <summary>For drawing.</summary>
        public static explicit operator float(Fixed value) => (float)(double)value;

        /// <summary>The nearest decimal.</summary>
        public static explicit operator decimal(Fixed value) => (decimal)value.Raw / TACTUS_ONE;

        /// <summary>Rounds towards zero.</summary>
        public static explicit operator long(Fixed value) => value.Raw / TACTUS_ONE;

        /// <summary>Negates.</summary>
        public static Fixed operator -(Fixed a) => default(Fixed) - a;

        /// <summary>Adds.</summary>
        public static Fixed operator +(Fixed a, Fixed b)
        {
            long sum = a.Raw + b.Raw;
            bool overflows = (sum < a.Raw) != (b.Raw < 0);
            return overflows ? Limit(a.Raw) : new Fixed(sum);
        }

        /// <summary>Subtracts.</summary>
        public static Fixed operator -(Fixed a, Fixed b)
        {
            long difference = a.Raw - b.Raw;
            bool overflows = (difference > a.Raw) != (b.Raw < 0);
            return overflows ? Limit(a.Raw) : new Fixed(difference);
        }

        /// <summary>Multiplies.</summary>
        public static Fixed operator *(Fixed a, Fixed b) => new Fixed(tactus_fixed_multiply(a.Raw, b.Raw));

        /// <summary>
        /// Divides. Dividing by zero gives the largest number, the smallest or zero, by the sign of a.
        /// </summary>
        public static Fixed operator /(Fixed a, Fixed b) => new Fixed(tactus_fixed_divide(a.Raw, b.Raw));

        /// <summary>The remainder, with the sign of a. It is zero if b is.</summary>
        public static Fixed operator %(Fixed a, Fixed b) => new Fixed(tactus_fixed_remainder(a.Raw, b.Raw));

        /// <summary>Whether they are equal.</summary>
        public static bool operator ==(Fixed a, Fixed b) => a.Raw == b.Raw;

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Fixed a, Fixed b) => a.Raw != b.Raw;

        /// <summary>Whether a is less than b.</summary>
        public static bool operator <(Fixed a, Fixed b) => a.Raw < b.Raw;

        /// <summary>Whether a is greater than b.</summary>
        public static bool operator >(Fixed a, Fixed b) => a.Raw > b.Raw;

        /// <summary>Whether a is at most b.</summary>
        public static bool operator <=(Fixed a, Fixed b) => a.Raw <= b.Raw;

        /// <summary>Whether a is at least b.</summary>
        public static bool operator >=(Fixed a, Fixed b) => a.Raw >= b.Raw;

        /// <summary>The number whose <see cref="Raw"/> this is.</summary>
        public static Fixed FromRaw(long raw) => new Fixed(raw);

        /// <summary>The nearest number to a fraction.</summary>
        public static Fixed Ratio(long numerator, long denominator) => new Fixed(numerator) / new Fixed(denominator);

        /// <summary>The nearest number to a decimal such as "-12.5" or "1e-3", whatever the culture.</summary>
        /// <exception cref="TactusException">It is not a number.</exception>
        public static unsafe Fixed Parse(string text)
        {
            using var scratch = new Scratch(stackalloc long[Scratch.Words]);
            long raw;
            TactusException.Check(tactus_fixed_parse(scratch.Text(text, nameof(text)), &raw));
            return new Fixed(raw);
        }

        /// <summary>The shortest decimal that parses to this number.</summary>
        public override unsafe string ToString()
        {
            const int Room = 32;
            byte* text = stackalloc byte[Room];
            var count = (UIntPtr)Room;
            TactusException.Check(tactus_fixed_to_text(Raw, text, &count));
            return Encoding.UTF8.GetString(text, (int)count);
        }

        /// <summary>Formats it as a decimal would be. With no format, it gives <see cref="ToString()"/>.</summary>
        public string ToString(string? format, IFormatProvider? formatProvider) =>
            string.IsNullOrEmpty(format) ? ToString() : ((decimal)this).ToString(format, formatProvider);

        /// <inheritdoc/>
        public int CompareTo(Fixed other) => Raw.CompareTo(other.Raw);

        /// <inheritdoc/>
        public bool Equals(Fixed other) => this == other;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Fixed other && this == other;

        /// <inheritdoc/>
        public override int GetHashCode() => Raw.GetHashCode();

        private static Fixed Limit(long sign) => sign < 0 ? MinValue : MaxValue;
    }
}
