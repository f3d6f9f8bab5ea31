using System;
using System.Numerics;
using Tactus.Native;
using static Tactus.Marshalling;
using static Tactus.Native.Api;

namespace Tactus
{
    /// <summary>
    /// Where a crowd is seen from, in the space of its members' transforms. Each setting's help gives its default.
    /// Keep one, and change it on each frame.
    /// </summary>
    public sealed class CrowdView
    {
        /// <summary>Six planes, whose unit normals point out of the view. A plane of zeros culls nothing.</summary>
        public Plane[] Planes { get; } = new Plane[6];

        /// <summary>Where the camera is.</summary>
        public Vector3 Eye { get; set; }

        /// <summary>Where the second level of detail begins, in sizes of the member: 7. Zero keeps the first.</summary>
        public float? DetailDistance { get; set; }

        /// <summary>The longest shadow. Members that are out of view by less are drawn for their shadows.</summary>
        public float ShadowReach { get; set; }

        /// <summary>Added to every member's bounds.</summary>
        public float ExtraCullMargin { get; set; }

        /// <summary>In bone mode, members within this distance get exact poses from the CPU.</summary>
        public float ExactDistance { get; set; }

        /// <summary>In bone mode, the most that get exact poses: 8,192.</summary>
        public int? MaxExactMembers { get; set; }

        internal unsafe tactus_crowd_view ToNative()
        {
            tactus_crowd_view native;
            tactus_crowd_view_init(&native, SizeOf<tactus_crowd_view>());
            Planes.CopyTo(new Span<Plane>(native.planes, Planes.Length));
            (native.eye[0], native.eye[1], native.eye[2]) = (Eye.X, Eye.Y, Eye.Z);
            native.detail_distance = DetailDistance ?? native.detail_distance;
            native.shadow_reach = ShadowReach;
            native.extra_cull_margin = ExtraCullMargin;
            native.exact_distance = ExactDistance;
            native.max_exact_members = SizeOr(MaxExactMembers, native.max_exact_members, nameof(MaxExactMembers));
            return native;
        }
    }
}
