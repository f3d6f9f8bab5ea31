using static Tactus.Native.Api;

namespace Tactus
{
    /// <summary>What a clip does at its end.</summary>
    public enum LoopMode
    {
        /// <summary>It finishes, and the controller moves on to its next clip or stops.</summary>
        Once = TACTUS_LOOP_ONCE,

        /// <summary>It finishes, and stays on its last frame.</summary>
        Hold = TACTUS_LOOP_HOLD,

        /// <summary>It starts again.</summary>
        Loop = TACTUS_LOOP_LOOP,

        /// <summary>It turns round.</summary>
        PingPong = TACTUS_LOOP_PINGPONG,
    }

    /// <summary>A clip and how to play it. Times are in ticks. A clip's name converts to one.</summary>
    public struct Cue
    {
        private Fixed? _rate;

        /// <summary>A clip or a graph, with every default.</summary>
        public Cue(string clip) : this() => Clip = clip;

        /// <summary>The name of a clip or a graph.</summary>
        public string Clip { get; set; }

        /// <summary>The clip's own, unless given.</summary>
        public LoopMode? Loop { get; set; }

        /// <summary>Clip ticks for each tick: 1, unless given. It may be zero, or negative to play backwards.</summary>
        public Fixed Rate { readonly get => _rate ?? 1; set => _rate = value; }

        /// <summary>
        /// The position to start from. Unless given, the section's start, or its end going backwards.
        /// </summary>
        public Fixed? Offset { get; set; }

        /// <summary>The start of the section to play.</summary>
        public Fixed Begin { get; set; }

        /// <summary>The end of the section to play. Unless given, the clip's.</summary>
        public Fixed? End { get; set; }

        /// <summary>The cross-fade from the clip before. Unless given, the controller's transition.</summary>
        public Fixed? Blend { get; set; }

        /// <summary>For a one-shot: the fade from the controllers below, when this one is showing nothing.</summary>
        public Fixed FadeIn { get; set; }

        /// <summary>The fade back to them when it stops. Unless given, the controller's blend-out.</summary>
        public Fixed? FadeOut { get; set; }

        /// <summary>A clip or a graph, with every default.</summary>
        public static implicit operator Cue(string clip) => new Cue(clip);
    }
}
