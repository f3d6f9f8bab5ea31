using System;
using System.Collections.Generic;
using Tactus.Native;
using static Tactus.Native.Api;
using static Tactus.TactusException;

namespace Tactus
{
    /// <summary>
    /// Entities, their clock and their history. Each tick: <see cref="Advance"/>, give commands, <see cref="EndTick"/>.
    /// </summary>
    public sealed unsafe partial class World : NativeObject<tactus_world>, IEventSource
    {
        private readonly Subscribers<PlaybackHandler> _handlers = new();
        private bool _isListening;

        /// <summary>With no entities.</summary>
        public World(WorldOptions? options = null) : base(world => tactus_world_free((tactus_world*)world))
        {
            tactus_world_options native = (options ?? new WorldOptions()).ToNative();
            tactus_world* made;
            Check(tactus_world_create_with(&native, &made));
            Own(made);
        }

        /// <summary>
        /// Raised within the call that fires the event. If a handler throws, that call still finishes, and then throws
        /// the same exception.
        /// </summary>
        public event PlaybackHandler? EventFired
        {
            add
            {
                Listen();
                _handlers.Add(value);
            }
            remove => _handlers.Remove(value);
        }

        /// <summary>The present tick.</summary>
        public long Now
        {
            get
            {
                using var world = Borrow();
                long now;
                Check(tactus_world_now(world, &now));
                return now;
            }
        }

        /// <summary>The earliest tick in the history.</summary>
        public long Oldest
        {
            get
            {
                using var world = Borrow();
                long oldest;
                Check(tactus_world_oldest(world, &oldest));
                return oldest;
            }
        }

        /// <summary>The Servers that it may share native data with. See <see cref="Server.Link"/>.</summary>
        internal HashSet<Server> Servers { get; } = new HashSet<Server>();

        /// <summary>Makes an entity. The library may be disposed afterwards.</summary>
        public Entity Spawn(Library library)
        {
            using var world = Borrow();
            using var borrowed = Library.Borrow(library, nameof(library));
            tactus_entity entity;
            Check(tactus_world_spawn(world, borrowed, &entity));
            return Entity.From(entity);
        }

        /// <summary>Removes an entity.</summary>
        public void Destroy(Entity entity)
        {
            using var world = Borrow();
            Check(tactus_world_destroy(world, entity.Native));
        }

        /// <summary>Whether it has been spawned, and not destroyed.</summary>
        public bool Contains(Entity entity)
        {
            using var world = Borrow();
            int isThere;
            Check(tactus_world_contains(world, entity.Native, &isThere));
            return isThere != 0;
        }

        /// <summary>Its entities, in order of index.</summary>
        public Entity[] GetEntities()
        {
            using var world = Borrow();
            return new ListReader<tactus_entity, Entity>(
                (handle, entities, count) => tactus_world_entities((tactus_world*)handle, entities, count),
                entity => Entity.From(*entity)).Read(world).ToArray();
        }

        /// <summary>Writes them to a span that has room for them all, and returns how many there are.</summary>
        public int GetEntities(Span<Entity> entities)
        {
            using var world = Borrow();
            var count = (UIntPtr)entities.Length;
            fixed (Entity* start = entities)
            {
                Check(tactus_world_entities(world, (tactus_entity*)start, &count));
            }
            return (int)count;
        }

        /// <summary>Runs the ticks after the present one, through the one given.</summary>
        public void Advance(long tick)
        {
            using var world = Borrow();
            Check(tactus_world_advance(world, tick));
        }

        /// <summary>
        /// Says that the tick's commands are all in, and fires the keys at the start of what they played.
        /// </summary>
        public void EndTick()
        {
            using var world = Borrow();
            Check(tactus_world_end_tick(world));
        }

        /// <summary>Goes back to a tick in the history, as it was after its commands.</summary>
        public void Rewind(long tick)
        {
            using var world = Borrow();
            Check(tactus_world_rewind(world, tick));
        }

        /// <summary>Sets the clock, and moves every entity in time with it. It forgets the history.</summary>
        public void ShiftClock(long tick)
        {
            using var world = Borrow();
            Check(tactus_world_shift_clock(world, tick));
        }

        /// <summary>Fills a sample with what an entity is doing at the present tick.</summary>
        public void Sample(Entity entity, Sample sample)
        {
            using var world = Borrow();
            using var borrowed = Tactus.Sample.Borrow(sample, nameof(sample));
            Check(tactus_world_sample(world, entity.Native, borrowed));
        }

        /// <summary>The same at a time in ticks, from the oldest in the history to just before the next.</summary>
        public void Sample(Entity entity, Sample sample, Fixed time)
        {
            using var world = Borrow();
            using var borrowed = Tactus.Sample.Borrow(sample, nameof(sample));
            Check(tactus_world_sample_at(world, entity.Native, time.Raw, borrowed));
        }

        /// <summary>The same as a client showed it, which may not have had the latest changes.</summary>
        public void Sample(Entity entity, Sample sample, ClientView view)
        {
            using var world = Borrow();
            using var borrowed = Tactus.Sample.Borrow(sample, nameof(sample));
            tactus_view native = view.Native;
            Check(tactus_world_sample_view(world, entity.Native, &native, borrowed));
        }

        Subscribers<PlaybackHandler> IEventSource.Handlers => _handlers;

        private protected override void Unlink()
        {
            foreach (Server server in Servers)
            {
                server.Worlds.Remove(this);
            }
            Servers.Clear();
        }

        // Not before it is needed, since a World that nobody listens to has less to do.
        private void Listen()
        {
            using var world = Borrow();
            if (!_isListening)
            {
                Check(tactus_world_on_event(world, EntryPoints.Event, UserData));
                _isListening = true;
            }
        }
    }
}
