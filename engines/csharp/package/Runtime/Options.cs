namespace Tickwire
{
    /// <summary>Where to connect.</summary>
    public sealed class ConnectOptions
    {
        /// <summary>To an address such as "play.example.com:4000".</summary>
        public ConnectOptions(string address) => Address = address;

        /// <summary>The server's host and port.</summary>
        public string Address { get; }

        /// <summary>That of a self-signed server's certificate. With none, the system must trust the certificate.</summary>
        public string? Fingerprint { get; set; }

        /// <summary>What the game's admission function sees.</summary>
        public string? Token { get; set; }

        /// <summary>Which match. With none it is a quick match.</summary>
        public MatchRequest? Match { get; set; }

        /// <summary>A bad link to try the game on: "lan", "wifi", "mobile" or "awful".</summary>
        public string? SimulatedLink { get; set; }
    }

    /// <summary>What to host.</summary>
    public sealed class HostOptions
    {
        /// <summary>The folder or file of a Luau game. Null for the Rust game that the library was built around.</summary>
        public string? Game { get; set; }

        /// <summary>How many bots join too, up to 255.</summary>
        public int Bots { get; set; }

        /// <summary>Where other players may join, such as "0.0.0.0:4000". Null to play alone.</summary>
        public string? Listen { get; set; }
    }
}
