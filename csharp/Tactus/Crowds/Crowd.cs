using System;
using System.Collections.Generic;
using Tactus.Native;
using static Tactus.Marshalling;
using static Tactus.Native.Api;
using static Tactus.TactusException;

namespace Tactus
{
    /// <summary>Fills the sample for an entity at a time, or returns false if there is no such entity.</summary>
    public delegate bool Sampler(Entity entity, Fixed time, Sample sample);

    /// <summary>
    /// The textures from which a vertex shader animates the entities of one model. Each frame: update it, upload the
    /// changed layers, forget the changes, and draw the batches.
    /// </summary>
    public sealed unsafe partial class Crowd : NativeObject<tactus_crowd>
    {
        private readonly List<Entity> _unsampled = new();
        private Sampler? _sampler;
        private Sample? _lent;

        /// <summary>From a pack that was baked with a crowd.</summary>
        public Crowd(Pack pack) : base(crowd => tactus_crowd_free((tactus_crowd*)crowd))
        {
            using var borrowed = Pack.Borrow(pack, nameof(pack));
            tactus_crowd* made;
            Check(tactus_crowd_create(borrowed, &made));
            Own(made, pack.NativeBytes);
        }

        /// <summary>Moves entities, or makes them members. There is one transform for each.</summary>
        public void Place(ReadOnlySpan<Entity> entities, ReadOnlySpan<Matrix3x4> transforms)
        {
            using var crowd = Borrow();
            UIntPtr count = SameLength(entities.Length, transforms.Length, nameof(transforms));
            fixed (void* members = &First(entities), matrices = &First(transforms))
            {
                Check(tactus_crowd_place(crowd, (tactus_entity*)members, (tactus_matrix*)matrices, count));
            }
        }

        /// <summary>Gives each member four floats, which the shader gets as they are. A new member is white.</summary>
        public void SetColors(ReadOnlySpan<Entity> entities, ReadOnlySpan<System.Numerics.Vector4> colors)
        {
            using var crowd = Borrow();
            UIntPtr count = SameLength(entities.Length, colors.Length, nameof(colors));
            fixed (void* members = &First(entities), floats = &First(colors))
            {
                Check(tactus_crowd_set_colors(crowd, (tactus_entity*)members, (float*)floats, count));
            }
        }

        /// <summary>Stops drawing a member.</summary>
        public void Remove(Entity entity)
        {
            using var crowd = Borrow();
            Check(tactus_crowd_remove(crowd, entity.Native));
        }

        /// <summary>Brings it up to the World's tick, and <c>ahead</c> of that by less than one more.</summary>
        public void Update(World world, CrowdView view, Fixed ahead = default)
        {
            using var crowd = Borrow();
            using var borrowed = World.Borrow(world, nameof(world));
            tactus_crowd_view native = (view ?? throw new ArgumentNullException(nameof(view))).ToNative();
            Check(tactus_crowd_update(crowd, borrowed, &native, ahead.Raw));
        }

        /// <summary>
        /// The same for entities from elsewhere, such as a client. <see cref="Touch"/> each one that changes. For a
        /// client, make the members with <see cref="Address.ToEntity"/>, and pass <see cref="Client.Time"/>. The
        /// sampler then only has to call <see cref="Client.Sample"/>.
        /// </summary>
        public void Update(Sampler sampler, CrowdView view, Fixed time)
        {
            using var crowd = Borrow();
            tactus_crowd_view native = (view ?? throw new ArgumentNullException(nameof(view))).ToNative();
            Sampler? outer = _sampler;
            _sampler = sampler ?? throw new ArgumentNullException(nameof(sampler));
            int status = tactus_crowd_update_with(crowd, EntryPoints.Sample, UserData, time.Raw, &native);
            _sampler = outer;

            // A member whose sampler threw is not drawn now, and must be asked for again.
            foreach (Entity entity in _unsampled)
            {
                tactus_entity member = entity.Native;
                _ = tactus_crowd_touch(crowd, &member, (UIntPtr)1);
            }
            _unsampled.Clear();
            Check(status);
        }

        /// <summary>Has the next update sample these again.</summary>
        public void Touch(ReadOnlySpan<Entity> entities)
        {
            using var crowd = Borrow();
            fixed (Entity* members = &First(entities))
            {
                Check(tactus_crowd_touch(crowd, (tactus_entity*)members, (UIntPtr)entities.Length));
            }
        }

        internal bool Fill(Entity entity, Fixed time, tactus_sample* lent)
        {
            Sample sample = Sample.Lend(ref _lent, lent);
            try
            {
                return _sampler?.Invoke(entity, time, sample) ?? false;
            }
            catch
            {
                _unsampled.Add(entity);
                throw;
            }
            finally
            {
                sample.EndLoan();
            }
        }

        private static UIntPtr SameLength(int entities, int values, string name) => entities == values
            ? (UIntPtr)entities
            : throw new ArgumentException($"There are {values} of them, for {entities} entities.", name);
    }
}
