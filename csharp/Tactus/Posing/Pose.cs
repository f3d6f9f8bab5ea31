using System;
using Tactus.Native;
using static Tactus.Marshalling;
using static Tactus.Native.Api;
using static Tactus.TactusException;

namespace Tactus
{
    /// <summary>
    /// Works out the joints of a library's entities, one at a time or many in one call. Give each thread its own. Its
    /// <see cref="Fixed"/> results are the same on every machine. Its floats are for drawing, and may not be.
    /// </summary>
    public sealed unsafe class Pose : NativeObject<tactus_pose>
    {
        /// <summary>It starts at rest.</summary>
        public Pose(Library library) : base(pose => tactus_pose_free((tactus_pose*)pose))
        {
            using var borrowed = Library.Borrow(library, nameof(library));
            tactus_pose* made;
            Check(tactus_pose_create(borrowed, &made));
            Own(made);
        }

        private delegate int BatchCall(
            void* source, tactus_pose* pose, void* items, UIntPtr count, long time, tactus_pose_buffers* buffers);

        /// <summary>
        /// Poses many entities, now or at a time in ticks. This is the quickest way to draw them. It only reads the
        /// World, so several threads may do so at once. A failure may leave the buffers part written.
        /// </summary>
        public void WriteBatch(World world, ReadOnlySpan<Entity> entities, PoseBuffers buffers, Fixed? time = null)
        {
            using var source = World.Borrow(world, nameof(world));
            WriteBatch(source, entities, OrDefault(time), buffers, (from, pose, items, count, at, into) =>
                tactus_world_pose((tactus_world*)from, pose, (tactus_entity*)items, count, at, into));
        }

        /// <summary>The same for what a client shows, with <c>ahead</c> as for <see cref="Client.Sample"/>.</summary>
        public void WriteBatch(Client client, ReadOnlySpan<Address> addresses, PoseBuffers buffers, Fixed? ahead = null)
        {
            using var source = Client.Borrow(client, nameof(client));
            WriteBatch(source, addresses, (ahead ?? client.Ahead).Raw, buffers, (from, pose, items, count, at, into) =>
                tactus_client_pose((tactus_client*)from, pose, (ulong*)items, count, at, into));
        }

        /// <summary>Poses one entity, for the methods that read or edit a pose.</summary>
        public void Update(Sample sample)
        {
            using var pose = Borrow();
            using var borrowed = Sample.Borrow(sample, nameof(sample));
            Check(tactus_pose_update(pose, borrowed));
        }

        /// <summary>Where a joint is, in the model's space.</summary>
        public Vec3 GetPosition(int joint)
        {
            using var pose = Borrow();
            tactus_vec3 position;
            Check(tactus_pose_position(pose, Index(joint, nameof(joint)), &position));
            return Vec3.From(position);
        }

        /// <summary>A joint's axes in the model's space, with their scale.</summary>
        public (Vec3 X, Vec3 Y, Vec3 Z) GetBasis(int joint)
        {
            using var pose = Borrow();
            tactus_vec3* axes = stackalloc tactus_vec3[3];
            Check(tactus_pose_basis(pose, Index(joint, nameof(joint)), axes));
            return (Vec3.From(axes[0]), Vec3.From(axes[1]), Vec3.From(axes[2]));
        }

        /// <summary>A joint relative to its parent.</summary>
        public (Vec3 Translation, Quat Rotation, Vec3 Scale) GetLocal(int joint)
        {
            using var pose = Borrow();
            tactus_vec3 translation, scale;
            tactus_quat rotation;
            Check(tactus_pose_local(pose, Index(joint, nameof(joint)), &translation, &rotation, &scale));
            return (Vec3.From(translation), Quat.From(rotation), Vec3.From(scale));
        }

        /// <summary>Edits what is only drawn: hit shapes do not follow.</summary>
        public void SetLocal(int joint, Vec3 translation, Quat rotation, Vec3 scale)
        {
            using var pose = Borrow();
            (tactus_vec3 moved, tactus_vec3 scaled) = (translation.Native, scale.Native);
            tactus_quat turned = rotation.Native;
            Check(tactus_pose_set_local(pose, Index(joint, nameof(joint)), &moved, &turned, &scaled));
        }

        /// <summary>The weight of a morph.</summary>
        public Fixed GetMorphWeight(int morph)
        {
            using var pose = Borrow();
            long weight;
            Check(tactus_pose_morph_weight(pose, Index(morph, nameof(morph)), &weight));
            return Fixed.FromRaw(weight);
        }

        /// <summary>A hash of the pose.</summary>
        public ulong Checksum()
        {
            using var pose = Borrow();
            ulong checksum;
            Check(tactus_pose_checksum(pose, &checksum));
            return checksum;
        }

        /// <summary>Writes each joint relative to its parent.</summary>
        public void WriteTransforms(Span<JointTransform> transforms)
        {
            using var pose = Borrow();
            var count = (UIntPtr)transforms.Length;
            fixed (JointTransform* start = transforms)
            {
                Check(tactus_pose_local_transforms(pose, (tactus_transform*)start, &count));
            }
        }

        /// <summary>Writes each joint in the model's space or, given a skin, its skinning matrices.</summary>
        public void WriteMatrices(Span<Matrix3x4> matrices, Skin? skin = null)
        {
            using var pose = Borrow();
            using var pack = skin != null ? skin.Pack.Borrow() : default;
            var count = (UIntPtr)matrices.Length;
            fixed (Matrix3x4* start = matrices)
            {
                Check(skin != null
                    ? tactus_pose_skinning_matrices(pose, pack, skin.Index, (tactus_matrix*)start, &count)
                    : tactus_pose_model_matrices(pose, (tactus_matrix*)start, &count));
            }
        }

        private void WriteBatch<T>(void* source, ReadOnlySpan<T> items, long time, PoseBuffers buffers, BatchCall call)
            where T : unmanaged
        {
            bool hasNoRoom = buffers.Matrices.IsEmpty && buffers.Transforms.IsEmpty && buffers.MorphWeights.IsEmpty;
            if (hasNoRoom && !items.IsEmpty)
            {
                throw new ArgumentException("All of its spans are empty.", nameof(buffers));
            }
            using var pose = Borrow();
            using var pack = buffers.Skin != null ? buffers.Skin.Pack.Borrow() : default;
            fixed (T* start = &First(items))
            fixed (void* matrices = buffers.Matrices, transforms = buffers.Transforms)
            fixed (float* weights = buffers.MorphWeights)
            {
                var native = new tactus_pose_buffers
                {
                    struct_size = SizeOf<tactus_pose_buffers>(),
                    matrices = (tactus_matrix*)matrices,
                    matrix_count = (UIntPtr)buffers.Matrices.Length,
                    pack = pack,
                    skin = buffers.Skin?.Index ?? UIntPtr.Zero,
                    transforms = (tactus_transform*)transforms,
                    transform_count = (UIntPtr)buffers.Transforms.Length,
                    morph_weights = weights,
                    morph_weight_count = (UIntPtr)buffers.MorphWeights.Length,
                };
                Check(call(source, pose, start, (UIntPtr)items.Length, time, &native));
            }
        }
    }
}
