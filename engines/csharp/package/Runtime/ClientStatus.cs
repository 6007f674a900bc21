using System.Runtime.InteropServices;

namespace Tickwire
{
    /// <summary>Where a client's connection stands.</summary>
    public enum ConnectionState
    {
        /// <summary>It is joining, moving or reconnecting.</summary>
        Connecting,
        /// <summary>It is in the lobby or the queue.</summary>
        Waiting,
        /// <summary>It is in a match.</summary>
        Connected,
        /// <summary>It has ended for good.</summary>
        Disconnected,
    }

    /// <summary>A client as of its last update. What is not known yet is zero.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct ClientStatus
    {
        private readonly int size;

        internal ClientStatus(int size) : this() => this.size = size;

        /// <summary>Where it stands.</summary>
        public ConnectionState State { get; }

        /// <summary>The player's id, while it is connected.</summary>
        public uint Player { get; }

        /// <summary>How much of the world has come, from 0 to 1.</summary>
        public float Loaded { get; }

        /// <summary>The player's character.</summary>
        public Entity Character { get; }

        /// <summary>The time since the server's first tick.</summary>
        public double ServerSeconds { get; }

        /// <summary>The time to the server and back.</summary>
        public double RoundTripMs { get; }

        /// <summary>The time from this player's input to the screen of another whose link is as good.</summary>
        public double DelayMs { get; }

        /// <summary>Bytes from the server, over all connections. So are the counts below.</summary>
        public long BytesReceived { get; }

        /// <summary>Bytes to the server.</summary>
        public long BytesSent { get; }

        /// <summary>Ticks whose input was sent.</summary>
        public long InputsSent { get; }

        /// <summary>Those that the server had to guess.</summary>
        public long InputsLate { get; }

        /// <summary>States from the server that were compared with a prediction.</summary>
        public long Checks { get; }

        /// <summary>Those that differed.</summary>
        public long Rollbacks { get; }

        /// <summary>Entities interpolated, summed over the updates.</summary>
        public long Samples { get; }

        /// <summary>Those with no later state to blend to.</summary>
        public long Starved { get; }
    }
}
