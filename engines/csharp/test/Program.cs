// Plays the `kinds` game: Program ADDRESS FINGERPRINT GAME_FOLDER TICKET
using System.Diagnostics;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Text.Json.Nodes;
using KindsGame;
using Tickwire;

PlaysOnALossyLink();
FindsMatches();
HostsAndCarriesEveryKindOfField();
HearsEachEndOfAKillCam();
FramesAllocateNothing();
MistakesAreExceptions();
Console.WriteLine("C#: passed");

Client Connect(MatchRequest? match = null, string? token = null) =>
    Client.Connect(new ConnectOptions(args[0]) { Fingerprint = args[1], Match = match, Token = token, SimulatedLink = "mobile" });

void PlaysOnALossyLink()
{
    using var walker = Connect();
    using var watcher = Connect();
    var chat = new List<string>();
    var jumps = new List<(Entity, uint)>();
    watcher.OnMessage<Chat>(message => chat.Add(message.Text));
    walker.OnEffect<Jumped>((source, jumped) => jumps.Add((source, jumped.Count)));
    Check(!walker.Send(new Say()) && walker.All<Mover>().Values.IsEmpty);
    Until(() => walker.Status.Checks > 10 && watcher.All<Mover>().Values.Length == 2, walker, watcher);

    Entity character = walker.Status.Character;
    walker.SetStick("move", Vector2.UnitX);
    walker.SetButton("jump", true);
    Until(() => X(walker, character) > 0, walker, watcher);
    Check(jumps.SequenceEqual([(character, 1u)]));

    string[] lines = Enumerable.Range(0, 20).Select(number => $"héllo \0 {number}").ToArray();
    foreach (string line in lines)
    {
        long inputs = walker.Status.InputsSent;
        Check(walker.Send(new Say { Text = line }));
        Until(() => walker.Status.InputsSent > inputs, walker, watcher);
    }
    var sum = walker.RequestAsync(new Add { A = 2, B = -7 }, TimeSpan.FromSeconds(30));
    var unanswered = walker.RequestAsync(new Add(), TimeSpan.FromSeconds(0.5));
    Until(() => X(watcher, character) > 10 && chat.Count == 20 && sum.IsCompleted && unanswered.IsCompleted, walker, watcher);
    Check(chat.SequenceEqual(lines) && sum.Result.Sum == -5 && jumps.Count == 1);
    Check(unanswered.Exception?.InnerException is RequestException { Reason: FailureReason.TimedOut });
    // Prediction puts the walker's own view ahead by at least a round trip, at 5 a second.
    Check(X(walker, character) > X(watcher, character) + 0.5);
    Check(walker.Status is { State: ConnectionState.Connected, RoundTripMs: > 100, Loaded: 1, BytesReceived: > 0 });

    var gone = new List<Entity>();
    watcher.Despawned += gone.Add;
    walker.Dispose();
    Until(() => gone.Contains(character), watcher);
}

void FindsMatches()
{
    using var first = Connect(new MatchRequest { Private = true });
    using var second = Connect(new MatchRequest { Lobby = true });
    using var ticketed = Connect(new MatchRequest { Ticket = args[3] });
    using var stranger = Connect(token: "stranger");
    using var hasty = Connect();
    hasty.MoveTo(new MatchRequest { Lobby = true });
    Until(() => hasty.Status.State == ConnectionState.Waiting, hasty);
    var refusals = new List<(FailureReason Reason, string Text)>();
    stranger.Disconnected += (reason, text) => refusals.Add((reason, text));
    second.MoveRefused += (reason, text) => refusals.Add((reason, text));
    Client[] all = [first, second, ticketed, stranger];
    Until(() => first.Status.Checks > 0 && ticketed.Status.Checks > 0 && second.LobbyJson != null && refusals.Count == 1, all);
    Check(refusals[0] == (FailureReason.Rejected, "not admitted: no strangers") && CodeOf(ticketed) == "FINALS");
    second.MoveTo(new MatchRequest { Options = { ["no \"such\"\n\\"] = "option" } });
    Until(() => refusals.Count == 2, all);
    Check(refusals[1].Reason == FailureReason.NoMatch && refusals[1].Text.Contains("such"));
    second.MoveTo(new MatchRequest { Code = CodeOf(first) });
    Until(() => second.All<Mover>().Values.Length == 2, all);
    Check(CodeOf(second) == CodeOf(first) && InCoroutine(second).Contains(first.Status.Character));
}

void HostsAndCarriesEveryKindOfField()
{
    using var host = Client.Host(new HostOptions { Game = args[2], Listen = "127.0.0.1:0" });
    using var guest = Client.Connect(host.Invitation());
    var log = new List<string>();
    var glowing = new List<Entity>();
    guest.Logged += log.Add;
    guest.OnAdded<Glowing>(glowing.Add);
    guest.OnRemoved<Glowing>(entity => glowing.Remove(entity));
    Until(() => guest.Status.Checks > 0, host, guest);
    Check(log.Any(line => line.Contains("hello from the script")) && guest.SchemaJson!.Contains("\"kinds\""));

    Entity character = guest.Status.Character;
    var drop = new Drop { At = new(1, 2, 3), Big = 1UL << 50, Flag = true, Friend = character, Maybe = 1.5f, Small = -4, Wide = 0.1 };
    drop.Order.Go.To = new(5, 6);
    drop.Cells[2] = 200;
    drop.Team = DropTeam.Blue;
    drop.Turn = Quaternion.Identity;
    guest.Send(drop);
    guest.Send(new Order { What = OrderWhat.Glow });
    string name = new('é', 300);
    var rename = new Rename { Name = name, Nickname = "b", Scores = [7, 8], Tags = [new() { Label = "tag", Weight = 2 }] };
    var previous = guest.RequestAsync(rename, TimeSpan.FromSeconds(30));
    Until(() => previous.IsCompleted && glowing.Count == 1 && host.All<Crate>().Values.Length == 1, host, guest);
    Check(previous.Result is { Name: "nobody", Nickname.HasValue: false, Scores: [], Tags: [] });
    Until(() => host.TryGet(character, out Profile profile) && profile.Name == name, host, guest);
    host.TryGet(character, out Profile renamed);
    Check(renamed is { Nickname.Value: "b", Scores: [7, 8], Tags: [{ Label: "tag", Weight: 2 }] });
    Crate crate = host.All<Crate>().Values[0];
    Check(crate is { Big: 1UL << 50, Maybe.Value: 1.5f, Small: -4, Wide: 0.1, Team: CrateTeam.Blue, Order.Kind: CrateOrderKind.Go });
    Check(crate.At == drop.At && crate.Flag && crate.Friend == character && crate.Order.Go.To.Y == 6 && crate.Cells[2] == 200);
    Check(crate.Turn.W > 0.99 && guest.EntitiesWith<Glowing>()[0] == character);
    Check(guest.TryGet(Entity.Globals, out Clock clock) && clock.Ticks > 0);
    guest.Send(new Order { What = OrderWhat.Fade });
    Until(() => glowing.Count == 0, host, guest);
}

void HearsEachEndOfAKillCam()
{
    using var killer = Client.Host(new HostOptions { Game = args[2], Listen = "127.0.0.1:0" });
    using var victim = Client.Connect(killer.Invitation());
    var followed = new List<Entity>();
    int ends = 0;
    victim.KillCamBegan += followed.Add;
    victim.KillCamEnded += () => ends++;
    Until(() => killer.Status.Checks > 20 && victim.Status.Checks > 20, killer, victim);

    Entity own = victim.Status.Character;
    victim.Send(new Follow { Character = killer.Status.Character, Begins = true });
    Until(() => followed.Count > 0, killer, victim);
    Check(followed.SequenceEqual([killer.Status.Character]) && ends == 0);
    victim.Send(new Follow { Begins = false });
    Until(() => ends == 1, killer, victim);
    Check(victim.Status.Character == own);
}

void FramesAllocateNothing()
{
    using var host = Client.Host(new HostOptions { Game = args[2], Bots = 2 });
    int effects = 0;
    host.OnEffect<Jumped>((_, _) => effects++);
    int read = 0;
    long before = 0;
    for (int frame = 0; frame < 1400; frame++)
    {
        if (frame == 1200)
        {
            before = GC.GetAllocatedBytesForCurrentThread();
            effects = 0;
        }
        if (frame < 1100)
        {
            host.Send(new Drop { Turn = Quaternion.Identity });
        }
        host.SetStick("move", Vector2.One);
        host.SetInput(new Pad { Jump = frame % 10 == 0 });
        host.Update(frame / 60.0);
        host.TryGet(host.Status.Character, out Mover _);
        read = 0;
        foreach (var (_, crate) in host.All<Crate>())
        {
            read += crate.Turn.W > 0 ? 1 : 0;
        }
    }
    Check(GC.GetAllocatedBytesForCurrentThread() == before && read >= 1000 && effects >= 20);
}

void MistakesAreExceptions()
{
    Check(Throws<TickwireException>(() => Client.Host(new HostOptions { Game = "nowhere" })).Message.Contains("nowhere"));
    var host = Client.Host(new HostOptions { Game = args[2] });
    Until(() => host.Status.Checks > 0, host);
    Check(Throws<TickwireException>(() => host.All<StarterGame.Mover>()).Message.Contains("tickwire types"));
    Check(Throws<TickwireException>(() => host.SetButton("fly", true)).Kind == ErrorKind.WrongType);
    Check(Throws<TickwireException>(() => host.CopyAll<Mover>([], [])).Kind == ErrorKind.TooSmall);

    // A handler's exception loses no later event.
    var heard = new List<string>();
    var strict = host.OnMessage<Chat>(message => host.Update());
    host.Send(new Say { Text = "one" });
    host.Send(new Say { Text = "two" });
    Throws<InvalidOperationException>(() => Until(() => false, host));
    strict.Dispose();
    host.OnMessage<Chat>(message => heard.Add(message.Text));
    host.Update();
    Check(heard is ["two"]);

    var abandoned = host.RequestAsync(new Add(), TimeSpan.FromHours(1));
    host.OnMessage<Chat>(_ => host.Dispose());
    host.Send(new Say());
    Until(() => abandoned.IsFaulted, host);
    Throws<ObjectDisposedException>(host.Update);
}

static IEnumerable<Entity> InCoroutine(Client client)
{
    foreach (var (entity, _) in client.All<Mover>())
    {
        yield return entity;
    }
}

static string CodeOf(Client client) => (string)JsonNode.Parse(client.MatchJson!)!["code"]!;

static float X(Client client, Entity entity) => client.TryGet(entity, out Mover mover) ? mover.Position.X : float.NaN;

static void Check(bool holds, [CallerArgumentExpression(nameof(holds))] string text = "")
{
    if (!holds)
    {
        throw new Exception($"failed: {text}");
    }
}

static T Throws<T>(Action action) where T : Exception
{
    try
    {
        action();
    }
    catch (T expected)
    {
        return expected;
    }
    throw new Exception($"no {typeof(T)} was thrown");
}

static void Until(Func<bool> isDone, params Client[] clients)
{
    var waited = Stopwatch.StartNew();
    while (!isDone())
    {
        Check(waited.Elapsed.TotalSeconds < 60);
        Thread.Sleep(16);
        Array.ForEach(clients, client => client.Update());
    }
}
