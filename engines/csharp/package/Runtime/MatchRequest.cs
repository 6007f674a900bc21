using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;

namespace Tickwire
{
    /// <summary>Which match to join. With nothing set it is a quick match: the fullest open one, or else a new one.</summary>
    public sealed class MatchRequest
    {
        /// <summary>Which of the server's games.</summary>
        public string? Game { get; set; }

        /// <summary>Choices for the game's options, such as its mode and map.</summary>
        public IDictionary<string, string> Options { get; } = new Dictionary<string, string>();

        /// <summary>The code of one match.</summary>
        public string? Code { get; set; }

        /// <summary>Starts a new match.</summary>
        public bool Create { get; set; }

        /// <summary>Starts a new match that only its code leads to.</summary>
        public bool Private { get; set; }

        /// <summary>Watches, with no character.</summary>
        public bool Spectate { get; set; }

        /// <summary>Waits in the queue, for players of about this skill.</summary>
        public int? Skill { get; set; }

        /// <summary>A name that friends share, to be placed together.</summary>
        public string? Party { get; set; }

        /// <summary>How many they are.</summary>
        public uint PartySize { get; set; }

        /// <summary>Joins no match, and is sent the list of them.</summary>
        public bool Lobby { get; set; }

        /// <summary>A signed ticket from your backend.</summary>
        public string? Ticket { get; set; }

        // .NET Standard has no JSON, and Unity trims the assemblies that do.
        private static string Json(string? text) =>
            text == null ? "null" : $"\"{Regex.Replace(text, @"[\x00-\x1f""\\]", it => $"\\u{(int)it.Value[0]:x4}")}\"";

        private static string Json(bool flag) => flag ? "true" : "false";

        private static string Json(long? number) => number?.ToString(CultureInfo.InvariantCulture) ?? "null";

        private static string Json(IEnumerable<KeyValuePair<string, string>> members) =>
            $"{{{string.Join(",", members.Select(member => $"{Json(member.Key)}:{member.Value}"))}}}";

        internal string ToJson() => Json(new Dictionary<string, string>
        {
            ["game"] = Json(Game),
            ["options"] = Json(Options.ToDictionary(option => option.Key, option => Json(option.Value))),
            ["code"] = Json(Code),
            ["create"] = Json(Create),
            ["private"] = Json(Private),
            ["spectate"] = Json(Spectate),
            ["skill"] = Json(Skill),
            ["party"] = Json(Party),
            ["party_size"] = Json(PartySize),
            ["lobby"] = Json(Lobby),
            ["ticket"] = Json(Ticket),
        });
    }
}
