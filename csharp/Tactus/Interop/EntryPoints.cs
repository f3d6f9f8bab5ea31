using System;
using System.Runtime.InteropServices;
using Tactus.Native;
#if NET
using System.Runtime.CompilerServices;
#endif

namespace Tactus
{
    /// <summary>
    /// The functions that native code calls. They are static and declared as entry points, so an ahead-of-time compiler
    /// can build them. There is one for each signature, and each passes its call on to the object in its user data.
    /// </summary>
    internal static unsafe class EntryPoints
    {
#if NET
        public static readonly IntPtr Event = (IntPtr)(delegate* unmanaged[Cdecl]<void*, tactus_event*, void>)&OnEvent;
        public static readonly IntPtr Send =
            (IntPtr)(delegate* unmanaged[Cdecl]<void*, uint, void*, UIntPtr, void>)&OnSend;
        public static readonly IntPtr Request =
            (IntPtr)(delegate* unmanaged[Cdecl]<void*, tactus_request*, int>)&OnRequest;
        public static readonly IntPtr Input = (IntPtr)(delegate* unmanaged[Cdecl]<void*, tactus_input*, int>)&OnInput;
        public static readonly IntPtr Loss = (IntPtr)(delegate* unmanaged[Cdecl]<void*, ulong, ulong, void>)&OnLoss;
        public static readonly IntPtr Correction =
            (IntPtr)(delegate* unmanaged[Cdecl]<void*, tactus_correction*, void>)&OnCorrection;
        public static readonly IntPtr Direct =
            (IntPtr)(delegate* unmanaged[Cdecl]<void*, ulong, tactus_text, tactus_sample*, void>)&OnDirect;
        public static readonly IntPtr Sample =
            (IntPtr)(delegate* unmanaged[Cdecl]<void*, tactus_entity, long, tactus_sample*, int>)&OnSample;
#else
        public static readonly IntPtr Event = PointerTo<tactus_event_handler>(OnEvent);
        public static readonly IntPtr Send = PointerTo<tactus_sender>(OnSend);
        public static readonly IntPtr Request = PointerTo<tactus_detailed_judge>(OnRequest);
        public static readonly IntPtr Input = PointerTo<tactus_limiter>(OnInput);
        public static readonly IntPtr Loss = PointerTo<tactus_loss_handler>(OnLoss);
        public static readonly IntPtr Correction = PointerTo<tactus_correction_handler>(OnCorrection);
        public static readonly IntPtr Direct = PointerTo<tactus_director>(OnDirect);
        public static readonly IntPtr Sample = PointerTo<tactus_sampler>(OnSample);

        private static IntPtr PointerTo<T>(T function) where T : Delegate
        {
            // The pointer lasts only as long as the delegate, so this handle is never freed.
            GCHandle.Alloc(function);
            return Marshal.GetFunctionPointerForDelegate(function);
        }
#endif

#if NET
        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
#else
        [MonoPInvokeCallback(typeof(tactus_event_handler))]
#endif
        private static void OnEvent(void* user, tactus_event* fired)
        {
            using var callback = Callback.Enter();
            try
            {
                IEventSource? source = OwnerOf<IEventSource>(user);
                source?.Handlers.Raise(
                    source, (IntPtr)fired, (handler, native) => handler(new PlaybackEvent((tactus_event*)native)));
            }
            catch (Exception exception)
            {
                callback.Keep(exception);
            }
        }

#if NET
        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
#else
        [MonoPInvokeCallback(typeof(tactus_sender))]
#endif
        private static void OnSend(void* user, uint client, void* packet, UIntPtr size)
        {
            using var callback = Callback.Enter();
            try
            {
                OwnerOf<IPeer>(user)?.Send(client, Marshalling.Bytes(packet, size));
            }
            catch (Exception exception)
            {
                callback.Keep(exception);
            }
        }

#if NET
        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
#else
        [MonoPInvokeCallback(typeof(tactus_detailed_judge))]
#endif
        private static int OnRequest(void* user, tactus_request* request)
        {
            using var callback = Callback.Enter();
            try
            {
                return OwnerOf<Server>(user)?.Grants(new Request(request)) == true ? 1 : 0;
            }
            catch (Exception exception)
            {
                callback.Keep(exception);
                return 0;
            }
        }

#if NET
        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
#else
        [MonoPInvokeCallback(typeof(tactus_limiter))]
#endif
        private static int OnInput(void* user, tactus_input* input)
        {
            using var callback = Callback.Enter();
            try
            {
                return OwnerOf<Server>(user)?.Admits(new OwnerInput(input)) == true ? 1 : 0;
            }
            catch (Exception exception)
            {
                callback.Keep(exception);
                return 0;
            }
        }

#if NET
        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
#else
        [MonoPInvokeCallback(typeof(tactus_loss_handler))]
#endif
        private static void OnLoss(void* user, ulong address, ulong count)
        {
            using var callback = Callback.Enter();
            try
            {
                OwnerOf<Client>(user)?.RaiseLoss(Address.From(address), (long)count);
            }
            catch (Exception exception)
            {
                callback.Keep(exception);
            }
        }

#if NET
        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
#else
        [MonoPInvokeCallback(typeof(tactus_correction_handler))]
#endif
        private static void OnCorrection(void* user, tactus_correction* correction)
        {
            using var callback = Callback.Enter();
            try
            {
                OwnerOf<Client>(user)?.RaiseCorrection(new Correction(correction));
            }
            catch (Exception exception)
            {
                callback.Keep(exception);
            }
        }

#if NET
        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
#else
        [MonoPInvokeCallback(typeof(tactus_director))]
#endif
        private static void OnDirect(void* user, ulong address, tactus_text controller, tactus_sample* exact)
        {
            using var callback = Callback.Enter();
            try
            {
                OwnerOf<Client>(user)?.Direct(Address.From(address), Strings.Of(controller), exact);
            }
            catch (Exception exception)
            {
                callback.Keep(exception);
            }
        }

#if NET
        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
#else
        [MonoPInvokeCallback(typeof(tactus_sampler))]
#endif
        private static int OnSample(void* user, tactus_entity entity, long time, tactus_sample* sample)
        {
            using var callback = Callback.Enter();
            try
            {
                return OwnerOf<Crowd>(user)?.Fill(Entity.From(entity), Fixed.FromRaw(time), sample) == true ? 1 : 0;
            }
            catch (Exception exception)
            {
                callback.Keep(exception);
                return 0;
            }
        }

        /// <summary>Null if it has been disposed or collected, and so raises no more events.</summary>
        private static T? OwnerOf<T>(void* user) where T : class
        {
            var owner = (ICallbackOwner?)GCHandle.FromIntPtr((IntPtr)user).Target;
            return owner == null || owner.IsDisposed ? null : (T)owner;
        }
    }

    /// <summary>What the user data of a callback refers to.</summary>
    internal interface ICallbackOwner
    {
        bool IsDisposed { get; }
    }

    /// <summary>A World or a Client.</summary>
    internal interface IEventSource : ICallbackOwner
    {
        Subscribers<PlaybackHandler> Handlers { get; }
    }

    /// <summary>A Server or a Client.</summary>
    internal interface IPeer
    {
        void Send(uint client, ReadOnlySpan<byte> packet);
    }
}
