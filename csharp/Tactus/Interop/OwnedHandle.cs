using System;
using System.Runtime.InteropServices;

namespace Tactus
{
    /// <summary>Frees a native object once no call is using it, and then the user data of its callbacks.</summary>
    internal sealed class OwnedHandle : SafeHandle
    {
        private readonly Action<IntPtr> _free;
        private GCHandle _owner;
        private int _nativeBytes;

        public OwnedHandle(Action<IntPtr> free) : base(IntPtr.Zero, ownsHandle: true) => _free = free;

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>The size lets the collector see what a dropped object is holding on to.</summary>
        public void Own(IntPtr pointer, int nativeBytes)
        {
            SetHandle(pointer);
            _nativeBytes = nativeBytes;
            if (nativeBytes > 0)
            {
                GC.AddMemoryPressure(nativeBytes);
            }
        }

        /// <summary>It is weak, so that handlers which refer to their owner do not keep it alive.</summary>
        public IntPtr UserDataFor(object owner)
        {
            if (!_owner.IsAllocated)
            {
                _owner = GCHandle.Alloc(owner, GCHandleType.Weak);
            }
            return GCHandle.ToIntPtr(_owner);
        }

        protected override bool ReleaseHandle()
        {
            _free(handle);
            if (_nativeBytes > 0)
            {
                GC.RemoveMemoryPressure(_nativeBytes);
            }
            if (_owner.IsAllocated)
            {
                _owner.Free();
            }
            return true;
        }
    }
}
