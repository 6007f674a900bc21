using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Tickwire
{
    /// <summary>The strings that a struct of options points to, for the length of one call.</summary>
    internal sealed class NativeStrings : IDisposable
    {
        private readonly List<GCHandle> pinned = new List<GCHandle>();

        public IntPtr Add(string? text)
        {
            if (text == null)
            {
                return IntPtr.Zero;
            }
            var bytes = GCHandle.Alloc(Native.Utf8(text), GCHandleType.Pinned);
            pinned.Add(bytes);
            return bytes.AddrOfPinnedObject();
        }

        public void Dispose() => pinned.ForEach(bytes => bytes.Free());
    }
}
