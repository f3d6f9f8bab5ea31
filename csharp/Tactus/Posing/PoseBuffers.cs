using System;

namespace Tactus
{
    /// <summary>Where a batch's floats go: one entity's after another's. A span that is empty is left out.</summary>
    public ref struct PoseBuffers
    {
        /// <summary>
        /// For each entity, a model matrix for each joint, or a skinning matrix for each joint of the skin.
        /// </summary>
        public Span<Matrix3x4> Matrices { get; set; }

        /// <summary>Null for model matrices.</summary>
        public Skin? Skin { get; set; }

        /// <summary>For each entity, a transform for each joint.</summary>
        public Span<JointTransform> Transforms { get; set; }

        /// <summary>For each entity, a weight for each morph.</summary>
        public Span<float> MorphWeights { get; set; }
    }
}
