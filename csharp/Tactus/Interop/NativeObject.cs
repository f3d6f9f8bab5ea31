using System;

namespace Tactus
{
    /// <summary>
    /// Owns a handle of the C interface. Objects may be disposed or collected in any order, and a handler may dispose
    /// any of them. Unless a class says otherwise, it needs one thread at a time.
    /// </summary>
    /// <typeparam name="T">The handle's type in <see cref="Native"/>.</typeparam>
    public abstract unsafe class NativeObject<T> : IDisposable, ICallbackOwner where T : unmanaged
    {
        private readonly OwnedHandle _handle;

        private protected NativeObject(Action<IntPtr> free)
        {
            TactusRuntime.CheckVersion();
            _handle = new OwnedHandle(free);
        }

        /// <summary>Whether <see cref="Dispose"/> has been called.</summary>
        public bool IsDisposed { get; private set; }

        /// <summary>For <see cref="EntryPoints"/> to find it by.</summary>
        private protected void* UserData => (void*)_handle.UserDataFor(this);

        /// <summary>Lends the handle, for calls to <see cref="Native.Api"/>. Take it with <c>using</c>.</summary>
        /// <exception cref="ObjectDisposedException">This object has been disposed.</exception>
        public Borrowed<T> Borrow()
        {
            if (IsDisposed)
            {
                throw new ObjectDisposedException(GetType().Name);
            }
            bool wasAdded = false;
            _handle.DangerousAddRef(ref wasAdded);
            return new Borrowed<T>(this, (T*)_handle.DangerousGetHandle());
        }

        /// <summary>Frees it, as soon as any call that is using it has returned. It raises no more events.</summary>
        public void Dispose()
        {
            IsDisposed = true;
            _handle.Dispose();
            UnlinkIfFreed();
            GC.SuppressFinalize(this);
        }

        /// <summary>Null is taken as a missing argument.</summary>
        internal static Borrowed<T> Borrow(NativeObject<T>? argument, string name) =>
            (argument ?? throw new ArgumentNullException(name)).Borrow();

        internal void Return()
        {
            _handle.DangerousRelease();
            UnlinkIfFreed();
        }

        private protected void Own(T* pointer, int nativeBytes = 0) => _handle.Own((IntPtr)pointer, nativeBytes);

        /// <summary>Lets go of the other objects that it was keeping alive, once it has been freed.</summary>
        private protected virtual void Unlink()
        {
        }

        private void UnlinkIfFreed()
        {
            if (_handle.IsClosed)
            {
                Unlink();
            }

            // Its handlers, and the objects that it is linked to, must outlast the native call.
            GC.KeepAlive(this);
        }
    }

    /// <summary>A handle that cannot be freed until this is disposed. It converts to the pointer.</summary>
    /// <typeparam name="T">The handle's type in <see cref="Native"/>.</typeparam>
    public unsafe ref struct Borrowed<T> where T : unmanaged
    {
        private NativeObject<T>? _owner;
        private T* _pointer;

        internal Borrowed(NativeObject<T>? owner, T* pointer)
        {
            _owner = owner;
            _pointer = pointer;
        }

        /// <summary>The pointer.</summary>
        public static implicit operator T*(Borrowed<T> borrowed) => borrowed._pointer;

        /// <summary>Gives the handle back. After that it is null.</summary>
        public void Dispose()
        {
            NativeObject<T>? owner = _owner;
            _owner = null;
            _pointer = null;
            owner?.Return();
        }
    }
}
