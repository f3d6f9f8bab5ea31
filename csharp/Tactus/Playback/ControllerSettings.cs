using static Tactus.Native.Api;

namespace Tactus
{
    /// <summary>How a controller joins those below it.</summary>
    public enum Mixing
    {
        /// <summary>It replaces them, by its weight.</summary>
        Replace = TACTUS_MIXING_REPLACE,

        /// <summary>It adds the difference from the rest pose.</summary>
        Add = TACTUS_MIXING_ADD,

        /// <summary>It adds the difference from each clip's first frame.</summary>
        AddMotion = TACTUS_MIXING_ADD_MOTION,
    }

    /// <summary>All of a controller's settings. The defaults are those of a new one. Times are in ticks.</summary>
    public struct ControllerSettings
    {
        private Fixed? _weight;
        private EaseEnd? _curveEnd;
        private bool _dropsProperties;

        /// <summary>Higher ones apply later.</summary>
        public int Order { get; set; }

        /// <summary>From 0 to 1, or from -1 for a controller that adds. It is 1 unless given.</summary>
        public Fixed Weight { readonly get => _weight ?? 1; set => _weight = value; }

        /// <summary>One of the library's masks, or null for every joint.</summary>
        public string? Mask { get; set; }

        /// <summary>Unless given, it replaces; but on a Bedrock rig it adds.</summary>
        public Mixing? Mixing { get; set; }

        /// <summary>The cross-fade from one clip to another.</summary>
        public Fixed Transition { get; set; }

        /// <summary>How long what the new clip leaves alone takes to return. Unless given, the cross-fade.</summary>
        public Fixed? BoneReset { get; set; }

        /// <summary>The fade to the controllers below after a stop.</summary>
        public Fixed BlendOut { get; set; }

        /// <summary>The shape of every fade.</summary>
        public Easing Curve { get; set; }

        /// <summary>Which end of that curve is eased: both, unless given.</summary>
        public EaseEnd CurveEnd { readonly get => _curveEnd ?? EaseEnd.InOut; set => _curveEnd = value; }

        /// <summary>Whether a clip's properties keep their last values. They do by default.</summary>
        public bool KeepsProperties { readonly get => !_dropsProperties; set => _dropsProperties = !value; }
    }
}
