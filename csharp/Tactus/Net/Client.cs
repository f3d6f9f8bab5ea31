using System;
using Tactus.Native;
using static Tactus.Marshalling;
using static Tactus.Native.Api;
using static Tactus.TactusException;

namespace Tactus
{
    /// <summary>Follows a server's clock and entities, and predicts those that it owns.</summary>
    public sealed unsafe partial class Client : NativeObject<tactus_client>, IPeer
    {
        private ClientSender? _sender;

        /// <summary>It starts to connect on its first update.</summary>
        public Client(NetTerms terms, ClientOptions? options = null)
            : base(client => tactus_client_free((tactus_client*)client))
        {
            using var libraries = new BorrowedList<tactus_library>();
            using var scratch = new Scratch(stackalloc long[Scratch.Words]);
            tactus_terms shared = (terms ?? throw new ArgumentNullException(nameof(terms))).ToTerms(scratch, libraries);
            tactus_policy policy = terms.ToPolicy(scratch);
            tactus_client_options own = (options ?? new ClientOptions()).ToNative(scratch);
            tactus_client* made;
            Check(tactus_client_create_with(&shared, &policy, &own, &made));
            Own(made);
            Listen();
        }

        /// <summary>The state of its link.</summary>
        public LinkStatus Status
        {
            get
            {
                using var client = Borrow();
                long status;
                Check(tactus_client_status(client, &status));
                return (LinkStatus)status;
            }
        }

        /// <summary>Its estimate of the server's clock, less the delay. It never goes back.</summary>
        public Fixed Time
        {
            get
            {
                using var client = Borrow();
                long time;
                Check(tactus_client_time(client, &time));
                return Fixed.FromRaw(time);
            }
        }

        /// <summary>The whole tick that it is showing.</summary>
        public long Now => FixedMath.Floor(Time);

        /// <summary>How many ticks it is running behind the server.</summary>
        public Fixed Delay
        {
            get
            {
                using var client = Borrow();
                long delay;
                Check(tactus_client_delay(client, &delay));
                return Fixed.FromRaw(delay);
            }
        }

        /// <summary>What it has sent and received.</summary>
        public Traffic Traffic
        {
            get
            {
                using var client = Borrow();
                var counts = new tactus_traffic { struct_size = SizeOf<tactus_traffic>() };
                Check(tactus_client_traffic(client, &counts));
                return new Traffic(counts);
            }
        }

        /// <summary>
        /// Adds a library that is not compared on connecting. Do so before an entity with it comes into range.
        /// </summary>
        public void AddLibrary(Library library)
        {
            using var client = Borrow();
            using var borrowed = Library.Borrow(library, nameof(library));
            Check(tactus_client_add_library(client, borrowed));
        }

        /// <summary>Takes a packet. Any bytes are safe. They take effect in the next update.</summary>
        public void Receive(ReadOnlySpan<byte> packet)
        {
            using var client = Borrow();
            fixed (byte* start = &First(packet))
            {
                Check(tactus_client_receive(client, start, (UIntPtr)packet.Length));
            }
        }

        /// <summary>Call at least once a tick. It raises the events that are due.</summary>
        /// <param name="localTime">In ticks, by any steady clock.</param>
        /// <param name="send">Takes its packets for the server.</param>
        /// <param name="shownTime">
        /// Takes the place of its own estimate, such as to follow another client's time.
        /// </param>
        /// <exception cref="TactusException">The server has refused it, or has gone silent.</exception>
        public void Update(Fixed localTime, ClientSender send, Fixed? shownTime = null)
        {
            using var client = Borrow();
            ClientSender? outer = _sender;
            _sender = send ?? throw new ArgumentNullException(nameof(send));
            int status = shownTime is Fixed shown
                ? tactus_client_update_to(client, localTime.Raw, shown.Raw, EntryPoints.Send, UserData)
                : tactus_client_update(client, localTime.Raw, EntryPoints.Send, UserData);
            _sender = outer;
            Check(status);
        }

        /// <summary>Asks for the whole state of everything in range.</summary>
        public void RequestResync()
        {
            using var client = Borrow();
            Check(tactus_client_request_resync(client));
        }

        /// <summary>
        /// Ends the link. Every entity leaves range, so the handlers get the resets that are outstanding.
        /// </summary>
        public void Disconnect()
        {
            using var client = Borrow();
            Check(tactus_client_disconnect(client));
        }

        /// <summary>
        /// Gives a command to one of its own controllers, or to a predicted one of an entity that it owns.
        /// </summary>
        public void Apply(Address address, string controller, in Command command)
        {
            using var client = Borrow();
            using var scratch = new Scratch(stackalloc long[Scratch.Words]);
            var native = NativeCommand.From(command, scratch);
            Check(tactus_client_apply_with(
                client, address.Native, scratch.Text(controller, nameof(controller)), &native.Main, &native.Details));
        }

        /// <summary>Sets a parameter or a modifier's input that is among the predicted inputs.</summary>
        public void SetParameter(Address address, string name, ParameterValue value)
        {
            using var client = Borrow();
            using var scratch = new Scratch(stackalloc long[Scratch.Words]);
            Check(tactus_client_set_parameter(
                client, address.Native, scratch.Text(name, nameof(name)), value.ToNative(scratch), value.Count));
        }

        /// <summary>Makes a request of a graph's node that is among the predicted inputs.</summary>
        public void Request(Address address, string node, string choice)
        {
            using var client = Borrow();
            using var scratch = new Scratch(stackalloc long[Scratch.Words]);
            Check(tactus_client_request(
                client, address.Native, scratch.Text(node, nameof(node)), scratch.Text(choice, nameof(choice))));
        }

        /// <summary>Sets a Molang variable that is among the predicted inputs.</summary>
        public void SetVariable(Address address, string name, Fixed value)
        {
            using var client = Borrow();
            using var scratch = new Scratch(stackalloc long[Scratch.Words]);
            Check(tactus_client_set_variable(client, address.Native, scratch.Text(name, nameof(name)), value.Raw));
        }

        void IPeer.Send(uint client, ReadOnlySpan<byte> packet) => _sender?.Invoke(packet);
    }
}
