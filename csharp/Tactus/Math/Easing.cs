using static Tactus.Native.Api;

namespace Tactus
{
    /// <summary>The shape of a fade.</summary>
    public enum Easing
    {
        /// <summary>At a steady speed.</summary>
        Linear = TACTUS_EASING_LINEAR,

        /// <summary>A quarter of a sine wave.</summary>
        Sine = TACTUS_EASING_SINE,

        /// <summary>The second power.</summary>
        Quadratic = TACTUS_EASING_QUADRATIC,

        /// <summary>The third power.</summary>
        Cubic = TACTUS_EASING_CUBIC,

        /// <summary>The fourth power.</summary>
        Quartic = TACTUS_EASING_QUARTIC,

        /// <summary>The fifth power.</summary>
        Quintic = TACTUS_EASING_QUINTIC,

        /// <summary>It doubles at a steady pace.</summary>
        Exponential = TACTUS_EASING_EXPONENTIAL,

        /// <summary>A quarter of a circle.</summary>
        Circular = TACTUS_EASING_CIRCULAR,

        /// <summary>It overshoots once.</summary>
        Back = TACTUS_EASING_BACK,

        /// <summary>It overshoots like a spring.</summary>
        Elastic = TACTUS_EASING_ELASTIC,

        /// <summary>It bounces like a ball.</summary>
        Bounce = TACTUS_EASING_BOUNCE,
    }

    /// <summary>Which end of a fade is eased.</summary>
    public enum EaseEnd
    {
        /// <summary>The start.</summary>
        In = TACTUS_EASE_IN,

        /// <summary>The end.</summary>
        Out = TACTUS_EASE_OUT,

        /// <summary>Both.</summary>
        InOut = TACTUS_EASE_IN_OUT,
    }
}
