using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Tickwire
{
    /// <summary>tickwire.h. The library never calls back, so nothing here needs code made at run time.</summary>
    internal static class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "tickwire";
#endif
        private const CallingConvention C = CallingConvention.Cdecl;
        private const int Nothing = 1;

        internal const int TooSmall = (int)ErrorKind.TooSmall;

        internal enum Text : uint { Event, Schema, Match, Lobby, Address, Fingerprint }

        internal enum EventKind
        {
            Connected = 1, WorldReady, Reconnecting, Disconnected, Moving, MoveRefused, Spawned, Despawned, Added, Removed,
            Message, Effect, EffectCancelled, Reply, RequestFailed, CommandRefused, Log,
            KillCamBegan, KillCamEnded,
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Event
        {
            public int Size;
            public EventKind Kind;
            public ulong Entity;
            public uint Type;
            public uint Request;
            public FailureReason Reason;
            public int ValueSize;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct ConnectOptions
        {
            public int Size;
            public IntPtr Address, Fingerprint, Token, MatchRequest, SimulatedLink;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct HostOptions
        {
            public int Size;
            public int Bots;
            public IntPtr Game, Listen;
        }

        /// <summary>Throws on an error, and is false if there was nothing to do.</summary>
        internal static bool Check(int result)
        {
            if (result < 0)
            {
                throw new TickwireException((ErrorKind)result, Marshal.PtrToStringUTF8(tickwire_last_error()));
            }
            return result != Nothing;
        }

        internal static byte[] Utf8(string text)
        {
            if (text.Contains('\0'))
            {
                throw new ArgumentException("The text holds a NUL.", nameof(text));
            }
            return Encoding.UTF8.GetBytes(text + '\0');
        }

        internal static ref byte Start<T>(Span<T> items) where T : struct =>
            ref MemoryMarshal.GetReference(MemoryMarshal.AsBytes(items));

        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr tickwire_last_error();

        [DllImport(Library, CallingConvention = C)]
        internal static extern int tickwire_connect(ref ConnectOptions options, out ClientHandle client);

        [DllImport(Library, CallingConvention = C)]
        internal static extern int tickwire_host(ref HostOptions options, out ClientHandle client);

        [DllImport(Library, CallingConvention = C)]
        internal static extern int tickwire_move(ClientHandle client, byte[] request);

        [DllImport(Library, CallingConvention = C)]
        internal static extern int tickwire_free(IntPtr client);

        [DllImport(Library, CallingConvention = C)]
        internal static extern int tickwire_update(ClientHandle client, double seconds);

        [DllImport(Library, CallingConvention = C)]
        internal static extern int tickwire_next_event(ClientHandle client, ref Event next);

        [DllImport(Library, CallingConvention = C)]
        internal static extern int tickwire_event_value(ClientHandle client, uint type, byte[] buffer, nint capacity);

        [DllImport(Library, CallingConvention = C)]
        internal static extern int tickwire_status(ClientHandle client, ref ClientStatus status);

        [DllImport(Library, CallingConvention = C)]
        internal static extern int tickwire_text(ClientHandle client, Text which, byte[] buffer, nint capacity, out nint size);

        [DllImport(Library, CallingConvention = C)]
        internal static extern int tickwire_set_button(ClientHandle client, byte[] name, byte down);

        [DllImport(Library, CallingConvention = C)]
        internal static extern int tickwire_set_axis(ClientHandle client, byte[] name, float value);

        [DllImport(Library, CallingConvention = C)]
        internal static extern int tickwire_set_stick(ClientHandle client, byte[] name, float x, float y);

        [DllImport(Library, CallingConvention = C)]
        internal static extern int tickwire_set_input(ClientHandle client, uint type, byte[] value, nint size);

        [DllImport(Library, CallingConvention = C)]
        internal static extern int tickwire_send(ClientHandle client, uint type, byte[] value, nint size);

        [DllImport(Library, CallingConvention = C)]
        internal static extern int tickwire_request(
            ClientHandle client, uint type, byte[] value, nint size, uint replyType, double timeout, out uint request);

        [DllImport(Library, CallingConvention = C)]
        internal static extern int tickwire_type(ClientHandle client, byte[] name, byte[] shape, out uint type);

        [DllImport(Library, CallingConvention = C)]
        internal static extern int tickwire_read_all(
            ClientHandle client, uint type, ref byte entities, ref byte values, nint valueSize, nint capacity, out nint count);

        [DllImport(Library, CallingConvention = C)]
        internal static extern int tickwire_read(
            ClientHandle client, ulong entity, uint type, byte[] buffer, nint capacity, out nint size);
    }
}
