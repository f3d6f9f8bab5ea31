using System;
using System.Collections.Generic;
using Tactus.Native;
using static Tactus.Marshalling;
using static Tactus.Native.Api;
using static Tactus.TactusException;

namespace Tactus
{
    /// <summary>
    /// Tells clients what entities are doing, over any transport. Use it on the same thread as its Worlds, and dispose
    /// it there: until then, it and they keep one another alive.
    /// </summary>
    public sealed unsafe class Server : NativeObject<tactus_server>, IPeer
    {
        private ServerSender? _sender;

        /// <summary>With no entities and no clients.</summary>
        public Server(NetTerms terms, ServerOptions? options = null)
            : base(server => tactus_server_free((tactus_server*)server))
        {
            using var libraries = new BorrowedList<tactus_library>();
            using var scratch = new Scratch(stackalloc long[Scratch.Words]);
            tactus_terms shared = (terms ?? throw new ArgumentNullException(nameof(terms))).ToTerms(scratch, libraries);
            tactus_policy policy = terms.ToPolicy(scratch);
            tactus_server_options own = (options ?? new ServerOptions()).ToNative();
            tactus_server* made;
            Check(tactus_server_create_with(&shared, &policy, &own, &made));
            Own(made);

            using var server = Borrow();
            Check(tactus_server_on_detailed_request(server, EntryPoints.Request, UserData));
            Check(tactus_server_on_input(server, EntryPoints.Input, UserData));
        }

        /// <summary>
        /// Asked about an owner's commands, rates, speeds and seeks. If it is null or throws, they are refused.
        /// </summary>
        public Judge? Judge { get; set; }

        /// <summary>
        /// Asked about an owner's inputs, before the judge. If it is null they pass, and if it throws they do not.
        /// </summary>
        public Limiter? Limiter { get; set; }

        /// <summary>Of all clients, past and present.</summary>
        public Traffic Traffic
        {
            get
            {
                using var server = Borrow();
                var counts = new tactus_traffic { struct_size = SizeOf<tactus_traffic>() };
                Check(tactus_server_traffic(server, &counts));
                return new Traffic(counts);
            }
        }

        /// <summary>Those that it shares native data with. See <see cref="Link"/>.</summary>
        internal HashSet<World> Worlds { get; } = new HashSet<World>();

        /// <summary>
        /// Replicates an entity until it is destroyed or untracked. A World can have only one Server.
        /// </summary>
        public void Track(Address address, World world, Entity entity)
        {
            using var server = Borrow();
            using var borrowed = World.Borrow(world, nameof(world));
            Link(world);
            Check(tactus_server_track_address(server, address.Native, borrowed, entity.Native));
        }

        /// <summary>Stops replicating it. Once neither of its slots is tracked, an id can be used again.</summary>
        public void Untrack(Address address)
        {
            using var server = Borrow();
            Check(tactus_server_untrack_address(server, address.Native));
        }

        /// <summary>Puts an id in or out of a client's range. It starts out of everyone's.</summary>
        public void SetVisible(uint client, uint id, bool isVisible)
        {
            using var server = Borrow();
            Check(tactus_server_set_visible(server, client, id, isVisible ? 1 : 0));
        }

        /// <summary>Names the client that may predict it, or none.</summary>
        public void SetOwner(uint id, uint? client)
        {
            using var server = Borrow();
            Check(tactus_server_set_owner(server, id, client ?? -1L));
        }

        /// <summary>Sets its share of a slow link, from 1 to 1,000, for one client or for all.</summary>
        public void SetPriority(uint id, int priority, uint? client = null)
        {
            using var server = Borrow();
            Check(tactus_server_set_priority(server, id, priority, client ?? -1L));
        }

        /// <summary>A hash of what clients are told of it, as it is now.</summary>
        public ulong Checksum(Address address)
        {
            using var server = Borrow();
            ulong checksum;
            Check(tactus_server_checksum(server, address.Native, &checksum));
            return checksum;
        }

        /// <summary>For a handler of its World: whether the terms give an event to a side.</summary>
        public bool IsEventFor(Side side, PlaybackEvent fired)
        {
            using var server = Borrow();
            int isFor;
            Check(tactus_server_is_event_for(server, (long)side, fired.Native, &isFor));
            return isFor != 0;
        }

        /// <summary>Both slots of an id, for another server with the same clock.</summary>
        public byte[] ExportEntity(uint id)
        {
            using var server = Borrow();
            void* bytes;
            UIntPtr size;
            Check(tactus_server_export_entity(server, id, &bytes, &size));
            return Bytes(bytes, size).ToArray();
        }

        /// <summary>
        /// Spawns and tracks what another server exported. The World must have its libraries, and have reached the tick
        /// of the export. A slot that was empty gives no entity.
        /// </summary>
        public (Entity Entity, Entity Replacement) ImportEntity(uint id, World world, ReadOnlySpan<byte> exported)
        {
            using var server = Borrow();
            using var borrowed = World.Borrow(world, nameof(world));
            Link(world);
            tactus_entity entity, replacement;
            fixed (byte* start = &First(exported))
            {
                Check(tactus_server_import_entity(
                    server, id, borrowed, start, (UIntPtr)exported.Length, &entity, &replacement));
            }
            return (Entity.From(entity), Entity.From(replacement));
        }

        /// <summary>Adds a client, by the transport's own number for it.</summary>
        public void Connect(uint client)
        {
            using var server = Borrow();
            Check(tactus_server_connect(server, client));
        }

        /// <summary>Frees all that is kept for a client.</summary>
        public void Disconnect(uint client)
        {
            using var server = Borrow();
            Check(tactus_server_disconnect(server, client));
        }

        /// <summary>The state of a client's link. Disconnect one that is refused or has timed out.</summary>
        public LinkStatus GetStatus(uint client)
        {
            using var server = Borrow();
            long status;
            Check(tactus_server_status(server, client, &status));
            return (LinkStatus)status;
        }

        /// <summary>Takes a packet. Any bytes are safe. They take effect in the next update.</summary>
        public void Receive(uint client, ReadOnlySpan<byte> packet)
        {
            using var server = Borrow();
            fixed (byte* start = &First(packet))
            {
                Check(tactus_server_receive(server, client, start, (UIntPtr)packet.Length));
            }
        }

        /// <summary>Call once a tick, after its commands, with the tick of its Worlds.</summary>
        public void Update(long now, ServerSender send)
        {
            using var server = Borrow();
            ServerSender? outer = _sender;
            _sender = send ?? throw new ArgumentNullException(nameof(send));
            int status = tactus_server_update(server, now, EntryPoints.Send, UserData);
            _sender = outer;
            Check(status);
        }

        void IPeer.Send(uint client, ReadOnlySpan<byte> packet) => _sender?.Invoke(client, packet);

        internal bool Grants(Request request) => Judge?.Invoke(request) ?? false;

        internal bool Admits(OwnerInput input) => Limiter?.Invoke(input) ?? true;

        /// <summary>
        /// Freeing a Server or a World writes to data that the other uses. With a reference each way, neither can be
        /// finalised, on another thread, while the other can still be reached.
        /// </summary>
        internal void Link(World world)
        {
            Worlds.Add(world);
            world.Servers.Add(this);
        }

        private protected override void Unlink()
        {
            foreach (World world in Worlds)
            {
                world.Servers.Remove(this);
            }
            Worlds.Clear();
        }
    }
}
