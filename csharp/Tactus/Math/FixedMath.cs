using static Tactus.Native.Api;

namespace Tactus
{
    /// <summary>Functions that give the same bits on every machine. Angles are in radians.</summary>
    public static class FixedMath
    {
        /// <summary>Half a turn.</summary>
        public static Fixed Pi => Fixed.FromRaw(TACTUS_PI);

        /// <summary>The number without its sign.</summary>
        public static Fixed Abs(Fixed value) => value < 0 ? -value : value;

        /// <summary>The smaller of two.</summary>
        public static Fixed Min(Fixed a, Fixed b) => a < b ? a : b;

        /// <summary>The larger of two.</summary>
        public static Fixed Max(Fixed a, Fixed b) => a > b ? a : b;

        /// <summary>The nearest number from low to high.</summary>
        public static Fixed Clamp(Fixed value, Fixed low, Fixed high) => Min(Max(value, low), high);

        /// <summary>Rounds down.</summary>
        public static long Floor(Fixed value) => tactus_fixed_floor(value.Raw);

        /// <summary>Rounds up.</summary>
        public static long Ceiling(Fixed value) => tactus_fixed_ceil(value.Raw);

        /// <summary>The nearest whole number, with ties away from zero.</summary>
        public static long Round(Fixed value) => tactus_fixed_round(value.Raw);

        /// <summary>The square root. It is zero for a negative number.</summary>
        public static Fixed Sqrt(Fixed value) => Fixed.FromRaw(tactus_fixed_sqrt(value.Raw));

        /// <summary>The sine.</summary>
        public static Fixed Sin(Fixed angle) => Fixed.FromRaw(tactus_fixed_sin(angle.Raw));

        /// <summary>The cosine.</summary>
        public static Fixed Cos(Fixed angle) => Fixed.FromRaw(tactus_fixed_cos(angle.Raw));

        /// <summary>The tangent.</summary>
        public static Fixed Tan(Fixed angle) => Fixed.FromRaw(tactus_fixed_tan(angle.Raw));

        /// <summary>The angle with this sine.</summary>
        public static Fixed Asin(Fixed sine) => Fixed.FromRaw(tactus_fixed_asin(sine.Raw));

        /// <summary>The angle with this cosine.</summary>
        public static Fixed Acos(Fixed cosine) => Fixed.FromRaw(tactus_fixed_acos(cosine.Raw));

        /// <summary>The angle with this tangent.</summary>
        public static Fixed Atan(Fixed tangent) => Fixed.FromRaw(tactus_fixed_atan(tangent.Raw));

        /// <summary>The angle from the x axis to a point.</summary>
        public static Fixed Atan2(Fixed y, Fixed x) => Fixed.FromRaw(tactus_fixed_atan2(y.Raw, x.Raw));

        /// <summary>The number e, raised to a power.</summary>
        public static Fixed Exp(Fixed exponent) => Fixed.FromRaw(tactus_fixed_exp(exponent.Raw));

        /// <summary>Two, raised to a power.</summary>
        public static Fixed Exp2(Fixed exponent) => Fixed.FromRaw(tactus_fixed_exp2(exponent.Raw));

        /// <summary>The natural logarithm.</summary>
        public static Fixed Log(Fixed value) => Fixed.FromRaw(tactus_fixed_log(value.Raw));

        /// <summary>The logarithm to base two.</summary>
        public static Fixed Log2(Fixed value) => Fixed.FromRaw(tactus_fixed_log2(value.Raw));

        /// <summary>A number raised to a power.</summary>
        public static Fixed Pow(Fixed value, Fixed exponent) =>
            Fixed.FromRaw(tactus_fixed_pow(value.Raw, exponent.Raw));

        /// <summary>Interpolates. It is exact where t is 0 or 1.</summary>
        public static Fixed Lerp(Fixed from, Fixed to, Fixed t) =>
            Fixed.FromRaw(tactus_fixed_lerp(from.Raw, to.Raw, t.Raw));

        /// <summary>The eased progress at t, which is clamped to 0 to 1.</summary>
        public static unsafe Fixed Ease(Easing easing, EaseEnd end, Fixed t)
        {
            long progress;
            TactusException.Check(tactus_ease((long)easing, (long)end, t.Raw, &progress));
            return Fixed.FromRaw(progress);
        }
    }
}
