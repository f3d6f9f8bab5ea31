using System;
using Tactus.Native;
using static Tactus.Native.Api;
using static Tactus.TactusException;

namespace Tactus
{
    // What a client shows, and what it knows of the server's exact state.
    public sealed unsafe partial class Client
    {
        private ListReader<ulong, Address>? _changed;

        internal Fixed Ahead => Time - Now;

        /// <summary>What <see cref="Sample"/> shows, given the same <c>ahead</c>. Send it with a shot.</summary>
        public ClientView GetView(Fixed? ahead = null)
        {
            using var client = Borrow();
            tactus_view view;
            Check(tactus_client_view(client, (ahead ?? Ahead).Raw, &view));
            return new ClientView(Fixed.FromRaw(view.time), view.confirmed);
        }

        /// <summary>Whether it is in range.</summary>
        public bool Contains(Address address)
        {
            using var client = Borrow();
            int isThere;
            Check(tactus_client_contains(client, address.Native, &isThere));
            return isThere != 0;
        }

        /// <summary>
        /// Writes those in range to a span that has room for them all, and returns how many there are.
        /// </summary>
        public int GetEntities(Span<Address> addresses)
        {
            using var client = Borrow();
            var count = (UIntPtr)addresses.Length;
            fixed (Address* start = addresses)
            {
                Check(tactus_client_addresses(client, (ulong*)start, &count));
            }
            return (int)count;
        }

        /// <summary>
        /// Those that came, went or may have changed in the last update, some perhaps twice. The span lasts until this
        /// is called again.
        /// </summary>
        public ReadOnlySpan<Address> GetChanged()
        {
            using var client = Borrow();
            _changed ??= new ListReader<ulong, Address>(
                (handle, addresses, count) => tactus_client_changed((tactus_client*)handle, addresses, count),
                address => Address.From(*address));
            return _changed.Read(client);
        }

        /// <summary>What it is attached to, if that is in range.</summary>
        public Address? GetParent(Address address)
        {
            using var client = Borrow();
            int hasParent;
            ulong parent;
            Check(tactus_client_parent(client, address.Native, &hasParent, &parent));
            return hasParent != 0 ? Address.From(parent) : (Address?)null;
        }

        /// <summary>Fills a sample with what to draw, with its own controllers and predictions.</summary>
        /// <param name="address">The entity.</param>
        /// <param name="sample">What to fill.</param>
        /// <param name="ahead">
        /// How far past <see cref="Now"/>, below 1. Unless given, it is at <see cref="Time"/>.
        /// </param>
        public void Sample(Address address, Sample sample, Fixed? ahead = null)
        {
            using var client = Borrow();
            using var borrowed = Tactus.Sample.Borrow(sample, nameof(sample));
            Check(tactus_client_sample_address(client, address.Native, (ahead ?? Ahead).Raw, borrowed));
        }

        /// <summary>
        /// Fills a sample with what the server had at <see cref="Now"/>, once its changes up to then have come.
        /// </summary>
        public void SampleExact(Address address, Sample sample)
        {
            using var client = Borrow();
            using var borrowed = Tactus.Sample.Borrow(sample, nameof(sample));
            Check(tactus_client_sample_exact(client, address.Native, borrowed));
        }

        /// <summary>
        /// The last tick, up to <see cref="Now"/>, for which it is known to have all of an entity's changes.
        /// </summary>
        public long ConfirmedTick(Address address)
        {
            using var client = Borrow();
            long tick;
            Check(tactus_client_confirmed_tick(client, address.Native, &tick));
            return tick;
        }

        /// <summary>
        /// A hash of the exact state. Compare it with what <see cref="Server.Checksum"/> gave in the same tick.
        /// </summary>
        public ulong Checksum(Address address)
        {
            using var client = Borrow();
            ulong checksum;
            Check(tactus_client_checksum(client, address.Native, &checksum));
            return checksum;
        }
    }
}
