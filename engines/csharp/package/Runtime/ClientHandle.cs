using System;
using System.Runtime.InteropServices;

namespace Tickwire
{
    internal sealed class ClientHandle : SafeHandle
    {
        public ClientHandle() : base(IntPtr.Zero, ownsHandle: true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle() => Native.tickwire_free(handle) == 0;
    }
}
