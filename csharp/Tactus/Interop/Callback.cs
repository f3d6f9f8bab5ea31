using System;
using System.Runtime.ExceptionServices;

namespace Tactus
{
    /// <summary>
    /// One call from native code. An exception must not cross that code, so the first one waits until the managed call
    /// that led to it checks its status. Later callbacks still run, so that no event is lost.
    /// </summary>
    internal readonly ref struct Callback
    {
        [ThreadStatic]
        private static ExceptionDispatchInfo? s_pending;

        // That of an earlier callback. It is held here, or a call that this handler makes would take it for its own.
        private readonly ExceptionDispatchInfo? _earlier;

        private Callback(ExceptionDispatchInfo? earlier) => _earlier = earlier;

        public static Callback Enter()
        {
            var callback = new Callback(s_pending);
            s_pending = null;
            return callback;
        }

        public static void RethrowPending()
        {
            ExceptionDispatchInfo? pending = s_pending;
            if (pending != null)
            {
                s_pending = null;
                pending.Throw();
            }
        }

        public void Keep(Exception exception) => s_pending = _earlier ?? ExceptionDispatchInfo.Capture(exception);

        public void Dispose() => s_pending = _earlier ?? s_pending;
    }
}
