using System;
using Tactus.Native;
using static Tactus.Native.Api;

namespace Tactus
{
    /// <summary>What a <see cref="Value"/> holds.</summary>
    public enum ValueKind
    {
        /// <summary>Nothing.</summary>
        None = TACTUS_VALUE_NONE,

        /// <summary>True or false.</summary>
        Bool = TACTUS_VALUE_BOOL,

        /// <summary>A whole number.</summary>
        Whole = TACTUS_VALUE_INTEGER,

        /// <summary>A number.</summary>
        Fixed = TACTUS_VALUE_FIXED,

        /// <summary>Two numbers.</summary>
        Vec2 = TACTUS_VALUE_VEC2,

        /// <summary>Three numbers.</summary>
        Vec3 = TACTUS_VALUE_VEC3,

        /// <summary>Four numbers, such as a color.</summary>
        Vec4 = TACTUS_VALUE_VEC4,

        /// <summary>A rotation.</summary>
        Quat = TACTUS_VALUE_QUAT,

        /// <summary>A string.</summary>
        Text = TACTUS_VALUE_TEXT,

        /// <summary>Something of the host's, such as a path.</summary>
        Resource = TACTUS_VALUE_RESOURCE,
    }

    /// <summary>
    /// A property's value or an event's argument. Reading it as another kind throws an
    /// <see cref="InvalidCastException"/>.
    /// </summary>
    public readonly struct Value
    {
        private readonly Fixed _x, _y, _z, _w;
        private readonly string? _text;

        private Value(
            ValueKind kind, Fixed x, Fixed y = default, Fixed z = default, Fixed w = default, string? text = null)
        {
            Kind = kind;
            (_x, _y, _z, _w) = (x, y, z, w);
            _text = text;
        }

        /// <summary>What it holds.</summary>
        public ValueKind Kind { get; }

        /// <summary>True or false.</summary>
        public static implicit operator Value(bool flag) => new Value(ValueKind.Bool, Fixed.FromRaw(flag ? 1 : 0));

        /// <summary>A number.</summary>
        public static implicit operator Value(Fixed number) => new Value(ValueKind.Fixed, number);

        /// <summary>Two numbers.</summary>
        public static implicit operator Value(Vec2 v) => new Value(ValueKind.Vec2, v.X, v.Y);

        /// <summary>Three numbers.</summary>
        public static implicit operator Value(Vec3 v) => new Value(ValueKind.Vec3, v.X, v.Y, v.Z);

        /// <summary>A rotation.</summary>
        public static implicit operator Value(Quat q) => new Value(ValueKind.Quat, q.X, q.Y, q.Z, q.W);

        /// <summary>A whole number.</summary>
        public static Value FromWhole(long whole) => new Value(ValueKind.Whole, Fixed.FromRaw(whole));

        /// <summary>Four numbers, such as a color.</summary>
        public static Value FromVec4(Fixed x, Fixed y, Fixed z, Fixed w) => new Value(ValueKind.Vec4, x, y, z, w);

        /// <summary>A string.</summary>
        public static Value FromText(string text) => new Value(ValueKind.Text, 0, text: text);

        /// <summary>Its flag.</summary>
        public bool AsBool() => Of(ValueKind.Bool)._x != 0;

        /// <summary>Its whole number.</summary>
        public long AsWhole() => Of(ValueKind.Whole)._x.Raw;

        /// <summary>Its number.</summary>
        public Fixed AsFixed() => Of(ValueKind.Fixed)._x;

        /// <summary>Its two numbers.</summary>
        public Vec2 AsVec2() => new Vec2(Of(ValueKind.Vec2)._x, _y);

        /// <summary>Its three numbers.</summary>
        public Vec3 AsVec3() => new Vec3(Of(ValueKind.Vec3)._x, _y, _z);

        /// <summary>Its four numbers.</summary>
        public (Fixed X, Fixed Y, Fixed Z, Fixed W) AsVec4() => (Of(ValueKind.Vec4)._x, _y, _z, _w);

        /// <summary>Its rotation.</summary>
        public Quat AsQuat() => new Quat(Of(ValueKind.Quat)._x, _y, _z, _w);

        /// <summary>Its string, or its resource read as UTF-8.</summary>
        public string AsText() => (Kind == ValueKind.Resource ? _text : Of(ValueKind.Text)._text) ?? "";

        internal static unsafe Value From(tactus_value* value)
        {
            var numbers = (Fixed*)value->numbers;
            string text = Strings.Of(value->text);
            return new Value((ValueKind)value->type, numbers[0], numbers[1], numbers[2], numbers[3], text);
        }

        internal unsafe tactus_value ToNative(Scratch scratch)
        {
            var value = new tactus_value { type = (long)Kind };
            var numbers = (Fixed*)value.numbers;
            (numbers[0], numbers[1], numbers[2], numbers[3]) = (_x, _y, _z, _w);
            if (_text != null)
            {
                value.text.data = scratch.Text(_text, nameof(Value));
                value.text.size = (UIntPtr)System.Text.Encoding.UTF8.GetByteCount(_text);
            }
            return value;
        }

        private Value Of(ValueKind kind) =>
            Kind == kind ? this : throw new InvalidCastException($"The value is of kind {Kind}, not {kind}.");
    }
}
