using System;
using System.Collections.Generic;
using Tactus.Native;

namespace Tactus
{
    /// <summary>How a mesh of a pack is bound to the joints.</summary>
    public sealed class Skin
    {
        internal unsafe Skin(Pack pack, int index, tactus_skin_info info)
        {
            Pack = pack;
            Index = (UIntPtr)index;
            Name = Strings.Of(info.name);
            var joints = new int[(int)info.binding_count];
            for (int binding = 0; binding < joints.Length; binding++)
            {
                joints[binding] = (int)info.bindings[binding].joint;
            }
            Joints = joints;
        }

        /// <summary>Its name in the model.</summary>
        public string Name { get; }

        /// <summary>The joint of each skinning matrix, in the order that the mesh's joint indices refer to.</summary>
        public IReadOnlyList<int> Joints { get; }

        internal Pack Pack { get; }

        internal UIntPtr Index { get; }
    }
}
