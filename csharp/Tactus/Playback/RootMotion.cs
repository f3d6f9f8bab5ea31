using Tactus.Native;
using static Tactus.Native.Api;
using static Tactus.TactusException;

namespace Tactus
{
    /// <summary>A movement of a character, in the frame that it had before it moved.</summary>
    public readonly struct RootMotion
    {
        internal RootMotion(in tactus_motion native)
        {
            Position = Vec3.From(native.position);
            Rotation = Quat.From(native.rotation);
            Scale = Vec3.From(native.scale);
        }

        /// <summary>How far it went.</summary>
        public Vec3 Position { get; }

        /// <summary>How it turned.</summary>
        public Quat Rotation { get; }

        /// <summary>What to add to its scale.</summary>
        public Vec3 Scale { get; }

        private tactus_motion Native =>
            new tactus_motion { position = Position.Native, rotation = Rotation.Native, scale = Scale.Native };

        /// <summary>The movement from one <see cref="Sample.MotionTotal"/> to a later one.</summary>
        public static unsafe RootMotion Between(RootMotion earlier, RootMotion later)
        {
            tactus_motion from = earlier.Native;
            tactus_motion to = later.Native;
            tactus_motion moved;
            Check(tactus_motion_between(&from, &to, &moved));
            return new RootMotion(moved);
        }
    }
}
