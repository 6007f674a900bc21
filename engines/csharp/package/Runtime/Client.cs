using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Runtime.InteropServices;
using System.Text;

namespace Tickwire
{
    /// <summary>
    /// One player. Each frame, give it input, call <see cref="Update()"/>, and draw its view.
    /// Use it from one thread at a time. Its events are raised within <c>Update</c>, on that thread.
    /// </summary>
    public sealed partial class Client : IDisposable
    {
        private static readonly int StatusSize = Marshal.SizeOf<ClientStatus>();

        private readonly ClientHandle handle;
        private readonly Stopwatch clock = Stopwatch.StartNew();
        private readonly Dictionary<Type, uint> typeNumbers = new Dictionary<Type, uint>();
        private readonly ValueReader reader = new ValueReader();
        private bool isUpdating;

        private Client(ClientHandle handle) => this.handle = handle;

        /// <summary>Where it stands, and its statistics.</summary>
        public ClientStatus Status
        {
            get
            {
                var status = new ClientStatus(StatusSize);
                Native.Check(Native.tickwire_status(handle, ref status));
                return status;
            }
        }

        /// <summary>The game's name, and each type's name, use, shape and size. Null until the game has come.</summary>
        public string? SchemaJson => Text(Native.Text.Schema);

        /// <summary>The match that the player is in, with its code. Null on a server of one match.</summary>
        public string? MatchJson => Text(Native.Text.Match);

        /// <summary>The matches that it could join, while it is waiting.</summary>
        public string? LobbyJson => Text(Native.Text.Lobby);

        /// <summary>Begins to join a server. The stock library runs a Luau server's code, so join only those that you trust.</summary>
        public static Client Connect(ConnectOptions options)
        {
            RequireLibrary();
            using var strings = new NativeStrings();
            var native = new Native.ConnectOptions
            {
                Size = Marshal.SizeOf<Native.ConnectOptions>(),
                Address = strings.Add(options.Address),
                Fingerprint = strings.Add(options.Fingerprint),
                Token = strings.Add(options.Token),
                MatchRequest = strings.Add(options.Match?.ToJson()),
                SimulatedLink = strings.Add(options.SimulatedLink),
            };
            Native.Check(Native.tickwire_connect(ref native, out var handle));
            return new Client(handle);
        }

        /// <summary>Starts a server in this process, and joins it. It runs within this client's updates.</summary>
        public static Client Host(HostOptions options)
        {
            RequireLibrary();
            using var strings = new NativeStrings();
            var native = new Native.HostOptions
            {
                Size = Marshal.SizeOf<Native.HostOptions>(),
                Bots = options.Bots,
                Game = strings.Add(options.Game),
                Listen = strings.Add(options.Listen),
            };
            Native.Check(Native.tickwire_host(ref native, out var handle));
            return new Client(handle);
        }

        /// <summary>Where its hosted server listens, and its fingerprint. For 0.0.0.0, give guests this machine's own address.</summary>
        public ConnectOptions Invitation() =>
            new ConnectOptions(Text(Native.Text.Address)!) { Fingerprint = Text(Native.Text.Fingerprint) };

        /// <summary>Asks for another match, on the same connection. <c>Moving</c> or <c>MoveRefused</c> follows.</summary>
        public void MoveTo(MatchRequest request) => Native.Check(Native.tickwire_move(handle, Native.Utf8(request.ToJson())));

        /// <summary>Runs one frame, by the real clock: reads the network, predicts, and raises events.</summary>
        public void Update() => Update(clock.Elapsed.TotalSeconds);

        /// <summary>The same by a clock of your own, in seconds since any fixed start. Keep to one of the two.</summary>
        public void Update(double seconds)
        {
            if (isUpdating)
            {
                throw new InvalidOperationException("An event's handler called Update.");
            }
            isUpdating = true;
            try
            {
                // Those that a handler's exception left.
                RaiseEvents();
                Native.Check(Native.tickwire_update(handle, seconds));
                RaiseEvents();
            }
            finally
            {
                isUpdating = false;
            }
        }

        /// <summary>Leaves, and stops any server that it hosts. It waits up to 250 ms for its goodbye to arrive.</summary>
        public void Dispose()
        {
            handle.Dispose();
            AbandonRequests();
        }

        private static void RequireLibrary()
        {
            try
            {
                _ = Native.tickwire_last_error();
            }
            catch (DllNotFoundException missing)
            {
                throw new DllNotFoundException(
                    "There is no libtickwire for this platform. Build it with `cargo build --release -p libtickwire`, and copy it "
                    + "beside the program, or into the package's Runtime/Plugins/PLATFORM folder before packing.", missing);
            }
        }

        private uint NumberOf<T>() where T : struct, IGameType =>
            typeNumbers.TryGetValue(typeof(T), out uint number) ? number : NumberOf(default(T));

        private uint NumberOf(IGameType type)
        {
            if (!typeNumbers.TryGetValue(type.GetType(), out uint number))
            {
                Native.Check(Native.tickwire_type(handle, Native.Utf8(type.Name), Native.Utf8(type.Shape), out number));
                typeNumbers.Add(type.GetType(), number);
            }
            return number;
        }

        private string? Text(Native.Text which)
        {
            int result;
            nint size;
            while ((result = Native.tickwire_text(handle, which, reader.Buffer, reader.Buffer.Length, out size)) == Native.TooSmall)
            {
                reader.Reserve(size);
            }
            return Native.Check(result) ? Encoding.UTF8.GetString(reader.Buffer, 0, (int)size - 1) : null;
        }
    }
}
