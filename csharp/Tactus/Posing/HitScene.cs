using System;
using Tactus.Native;
using static Tactus.Marshalling;
using static Tactus.Native.Api;
using static Tactus.TactusException;

namespace Tactus
{
    /// <summary>
    /// Rays and sweeps against the hit shapes of all entities, now or as a client saw them. Entities have the shapes of
    /// their packs: see <see cref="Pack.WithCharacter"/>. In a query, a null view is the present, and
    /// <c>ignore</c> is left out with all that is attached to it.
    /// </summary>
    public sealed unsafe class HitScene : NativeObject<tactus_hit_scene>
    {
        // Queries read it, so it must not be collected first. Freeing a scene does not touch it, so there is no
        // link back.
        private object? _source;

        /// <summary>Of a World's entities. A view more than maxRewind ticks back is moved up to that.</summary>
        public HitScene(World world, long maxRewind = 60) : base(Free)
        {
            using var borrowed = World.Borrow(world, nameof(world));
            tactus_hit_scene* made;
            Check(tactus_hit_scene_create(borrowed, maxRewind, &made));
            Own(made);
            _source = world;
        }

        /// <summary>
        /// Of what a client shows, so a null view is <see cref="Client.GetView"/>. Its entities come from
        /// <see cref="Address.ToEntity"/>.
        /// </summary>
        public HitScene(Client client) : base(Free)
        {
            using var borrowed = Client.Borrow(client, nameof(client));
            tactus_hit_scene* made;
            Check(tactus_hit_scene_create_for_client(borrowed, &made));
            Own(made);
            _source = client;
        }

        /// <summary>Call after each tick's commands. It only makes queries quicker.</summary>
        public void Update()
        {
            using var scene = Borrow();
            Check(tactus_hit_scene_update(scene));
        }

        /// <summary>The nearest hit of a ray, or null. The ray is endless unless it is given a length.</summary>
        public Hit? Raycast(
            Vec3 origin, Vec3 direction, Fixed? length = null, ClientView? view = null, Entity ignore = default)
        {
            using var scene = Borrow();
            using var scratch = new Scratch(stackalloc long[Scratch.Words]);
            (tactus_vec3 from, tactus_vec3 along) = (origin.Native, direction.Native);
            long reach = (length ?? Fixed.MaxValue).Raw;
            tactus_scene_hit hit;
            Check(tactus_hit_scene_raycast(scene, &from, &along, reach, ToNative(view, scratch), ignore.Native, &hit));
            return Hit.OrMiss(hit);
        }

        /// <summary>The first that a shape touches as it moves, or null.</summary>
        public Hit? Sweep(in Shape shape, Vec3 motion, ClientView? view = null, Entity ignore = default)
        {
            using var scene = Borrow();
            using var scratch = new Scratch(stackalloc long[Scratch.Words]);
            (tactus_shape swept, tactus_vec3 along) = (shape.Native, motion.Native);
            tactus_scene_hit hit;
            Check(tactus_hit_scene_sweep(scene, &swept, &along, ToNative(view, scratch), ignore.Native, &hit));
            return Hit.OrMiss(hit);
        }

        /// <summary>
        /// Sweeps one of an entity's shapes through the last tick. It writes the first touch of each entity, earliest
        /// first, and returns how many there are. A hit's distance is how far through the tick it was, from 0 to 1.
        /// </summary>
        public int Swing(Entity blade, int shape, Span<Hit> hits, ClientView? view = null, Entity ignore = default)
        {
            using var scene = Borrow();
            using var scratch = new Scratch(stackalloc long[Scratch.Words]);
            var found = scratch.Allocate<tactus_scene_hit>(hits.Length);
            var count = (UIntPtr)hits.Length;
            Check(tactus_hit_scene_swing(
                scene, blade.Native, Index(shape, nameof(shape)), ToNative(view, scratch), ignore.Native,
                found, &count));
            for (int index = 0; index < (int)count; index++)
            {
                hits[index] = new Hit(found[index]);
            }
            return (int)count;
        }

        /// <summary>Where an entity is, by way of its attachments. It is null if that is nowhere.</summary>
        public Placement? GetPlacement(Entity entity, ClientView? view = null)
        {
            using var scene = Borrow();
            using var scratch = new Scratch(stackalloc long[Scratch.Words]);
            tactus_placement placement;
            int status = tactus_hit_scene_placement(scene, entity.Native, ToNative(view, scratch), &placement);
            if (status == TACTUS_REFUSED)
            {
                return null;
            }
            Check(status);
            return Placement.From(placement);
        }

        private protected override void Unlink() => _source = null;

        private static void Free(IntPtr scene) => tactus_hit_scene_free((tactus_hit_scene*)scene);

        private tactus_view* ToNative(ClientView? view, Scratch scratch)
        {
            // C would take the client's whole tick, but samples and poses are drawn between ticks.
            view ??= _source is Client { IsDisposed: false } client ? client.GetView() : (ClientView?)null;
            if (view == null)
            {
                return null;
            }
            tactus_view* native = scratch.Allocate<tactus_view>(1);
            *native = view.Value.Native;
            return native;
        }
    }
}
