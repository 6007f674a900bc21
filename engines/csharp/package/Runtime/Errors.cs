using System;

namespace Tickwire
{
    /// <summary>What kind of error a call met.</summary>
    public enum ErrorKind
    {
        /// <summary>An argument is malformed or out of range.</summary>
        BadArgument = -1,
        /// <summary>The client has been freed.</summary>
        BadHandle = -2,
        /// <summary>The game has no such type or action, or has it with another shape or use.</summary>
        WrongType = -3,
        /// <summary>A span is too short.</summary>
        TooSmall = -4,
        /// <summary>It could not be done.</summary>
        Failed = -5,
        /// <summary>The game's rules or the library have a bug. The client can only be disposed of.</summary>
        Panicked = -6,
    }

    /// <summary>An error from the library, with its cause.</summary>
    public sealed class TickwireException : Exception
    {
        internal TickwireException(ErrorKind kind, string message) : base(message) => Kind = kind;

        /// <summary>Its kind.</summary>
        public ErrorKind Kind { get; }
    }

    /// <summary>Why something ended or was refused.</summary>
    public enum FailureReason
    {
        /// <summary>None of these.</summary>
        Other,
        /// <summary>No server answered, or its certificate is not trusted.</summary>
        Unreachable,
        /// <summary>The server runs another game, or another version.</summary>
        Mismatch,
        /// <summary>The server or the match is full, or too busy.</summary>
        Full,
        /// <summary>The game or a ticket's check did not admit the player.</summary>
        Rejected,
        /// <summary>The game or an operator removed the player.</summary>
        Kicked,
        /// <summary>The server is stopping, or restarting its match.</summary>
        Closing,
        /// <summary>The connection was lost.</summary>
        Lost,
        /// <summary>The match is over, or has failed.</summary>
        MatchEnded,
        /// <summary>There is no match such as was asked for.</summary>
        NoMatch,
        /// <summary>No reply came in time.</summary>
        TimedOut,
        /// <summary>It passed a rate limit.</summary>
        TooOften,
    }

    /// <summary>A request will have no reply. The server may have acted on it all the same.</summary>
    public sealed class RequestException : Exception
    {
        internal RequestException(FailureReason reason, string message) : base(message) => Reason = reason;

        /// <summary>Why.</summary>
        public FailureReason Reason { get; }
    }
}
