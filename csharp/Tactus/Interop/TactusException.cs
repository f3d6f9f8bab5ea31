using System;
using static Tactus.Native.Api;

namespace Tactus
{
    /// <summary>Why a call failed.</summary>
    public enum Status
    {
        /// <summary>It did not fail.</summary>
        Ok = TACTUS_OK,

        /// <summary>An index is out of range, or a number is none of its constants.</summary>
        BadArgument = TACTUS_BAD_ARGUMENT,

        /// <summary>Damaged bytes, an unknown name, a stale entity, or anything else that Tactus will not do.</summary>
        Refused = TACTUS_REFUSED,

        /// <summary>The span that was given is too small.</summary>
        NoRoom = TACTUS_NO_ROOM,

        /// <summary>Native memory ran out.</summary>
        NoMemory = TACTUS_NO_MEMORY,

        /// <summary>A native callback threw a C++ exception.</summary>
        CallbackThrew = TACTUS_CALLBACK_THREW,
    }

    /// <summary>A call to the native library failed. Unless the call says otherwise, it changed nothing.</summary>
    public sealed class TactusException : Exception
    {
        internal TactusException(Status status, string message) : base(message) => Status = status;

        /// <summary>The kind of failure. The message gives its cause.</summary>
        public Status Status { get; }

        /// <summary>
        /// Takes the status that a function of <see cref="Native.Api"/> returned. It throws what an event handler threw
        /// during that call, or else a <see cref="TactusException"/> if the call failed.
        /// </summary>
        public static unsafe void Check(int status)
        {
            Callback.RethrowPending();
            if (status != TACTUS_OK)
            {
                throw new TactusException((Status)status, Strings.Decode(tactus_last_error()));
            }
        }
    }
}
