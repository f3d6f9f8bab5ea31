using System;
using System.Runtime.InteropServices;

namespace Tactus
{
    /// <summary>Frees a native object once no call is using it, and then the user data of its callbacks.</summary>
    internal sealed class OwnedHandle : SafeHandle
    {
        private readonly Action<IntPtr> _free;
        private GCHandle _owner;

        public OwnedHandle(Action<IntPtr> free) : base(IntPtr.Zero, ownsHandle: true) => _free = free;

        public override bool IsInvalid => handle == IntPtr.Zero;

        public void Own(IntPtr pointer) => SetHandle(pointer);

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
            if (_owner.IsAllocated)
            {
                _owner.Free();
            }
            return true;
        }
    }
}
