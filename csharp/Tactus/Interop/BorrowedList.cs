using System;
using System.Collections.Generic;

namespace Tactus
{
    /// <summary>Borrows any number of handles, for a call that creates something from them.</summary>
    internal sealed unsafe class BorrowedList<T> : IDisposable where T : unmanaged
    {
        private readonly List<NativeObject<T>> _owners = new List<NativeObject<T>>();

        public T* Add(NativeObject<T>? owner, string name)
        {
            T* pointer = NativeObject<T>.Borrow(owner, name);
            _owners.Add(owner!);
            return pointer;
        }

        public void Dispose() => _owners.ForEach(owner => owner.Return());
    }
}
