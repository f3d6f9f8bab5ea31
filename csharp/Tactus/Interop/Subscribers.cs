using System;
using System.Runtime.ExceptionServices;

namespace Tactus
{
    /// <summary>
    /// The handlers of an event. Unlike with a multicast delegate, one that throws does not hide the event from the
    /// rest, and none is called after its owner has been disposed.
    /// </summary>
    internal sealed class Subscribers<THandler> where THandler : Delegate
    {
        private Delegate[] _handlers = Array.Empty<Delegate>();

        public bool IsEmpty => _handlers.Length == 0;

        public void Add(THandler? handler) => Set(Delegate.Combine(Delegate.Combine(_handlers), handler));

        public void Remove(THandler? handler) => Set(Delegate.Remove(Delegate.Combine(_handlers), handler));

        /// <summary>Afterwards it throws the first exception of any handler.</summary>
        public void Raise<T>(ICallbackOwner owner, T argument, Action<THandler, T> call)
        {
            ExceptionDispatchInfo? first = null;
            foreach (Delegate handler in _handlers)
            {
                if (owner.IsDisposed)
                {
                    break;
                }
                try
                {
                    call((THandler)handler, argument);
                }
                catch (Exception exception)
                {
                    first ??= ExceptionDispatchInfo.Capture(exception);
                }
            }
            first?.Throw();
        }

        private void Set(Delegate? combined) => _handlers = combined?.GetInvocationList() ?? Array.Empty<Delegate>();
    }
}
