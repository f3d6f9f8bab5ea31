using Tactus.Native;

namespace Tactus
{
    /// <summary>One instanced draw of each surface.</summary>
    public readonly struct CrowdBatch
    {
        internal CrowdBatch(in tactus_crowd_batch native)
        {
            Level = (int)native.level;
            InstanceCount = (int)native.instance_count;
            IsShadowOnly = native.is_shadow_only != 0;
        }

        /// <summary>The level of detail to draw.</summary>
        public int Level { get; }

        /// <summary>How many members it has.</summary>
        public int InstanceCount { get; }

        /// <summary>Whether they are out of view, and drawn for their shadows.</summary>
        public bool IsShadowOnly { get; }
    }
}
