using System;
using System.Linq;
using System.Runtime.InteropServices;
using Kind = Tickwire.Native.EventKind;

namespace Tickwire
{
    public sealed partial class Client
    {
        private static readonly int EventSize = Marshal.SizeOf<Native.Event>();

        /// <summary>Replaced and never changed, so that a handler may subscribe or unsubscribe.</summary>
        private Subscription[] subscriptions = Array.Empty<Subscription>();

        /// <summary>The player was admitted to a match, or has resumed.</summary>
        public event Action? Connected;

        /// <summary>The view has everything that was in interest on joining.</summary>
        public event Action? WorldReady;

        /// <summary>The connection dropped, and the library is trying another.</summary>
        public event Action<FailureReason, string>? Reconnecting;

        /// <summary>The connection has ended for good, or was refused.</summary>
        public event Action<FailureReason, string>? Disconnected;

        /// <summary>The player has left its match for another, or for the lobby.</summary>
        public event Action? Moving;

        /// <summary>It could not go where it asked to.</summary>
        public event Action<FailureReason, string>? MoveRefused;

        /// <summary>An entity came into the view, with its first components.</summary>
        public event Action<Entity>? Spawned;

        /// <summary>An entity left the view.</summary>
        public event Action<Entity>? Despawned;

        /// <summary>The command of this name passed its rate limit.</summary>
        public event Action<string>? CommandRefused;

        /// <summary>The view has become a kill-cam, which follows this character.</summary>
        public event Action<Entity>? KillCamBegan;

        /// <summary>The view is live again.</summary>
        public event Action? KillCamEnded;

        /// <summary>A line that the game printed, or a warning. With no handler, it goes to standard error.</summary>
        public event Action<string>? Logged;

        /// <summary>Handles each message of one type, until the result is disposed of.</summary>
        public IDisposable OnMessage<T>(Action<T> handler) where T : struct, IGameType =>
            Subscribe<T>(Kind.Message, _ => handler(reader.FromStart<T>()));

        /// <summary>Handles each effect of one type, with the entity that it came from.</summary>
        public IDisposable OnEffect<T>(Action<Entity, T> handler) where T : struct, IGameType =>
            Subscribe<T>(Kind.Effect, source => handler(source, reader.FromStart<T>()));

        /// <summary>Handles each effect of one type that was predicted, and turned out not to happen.</summary>
        public IDisposable OnEffectCancelled<T>(Action<Entity, T> handler) where T : struct, IGameType =>
            Subscribe<T>(Kind.EffectCancelled, source => handler(source, reader.FromStart<T>()));

        /// <summary>Handles each entity of the view that gains a component. Its first ones come with <c>Spawned</c> alone.</summary>
        public IDisposable OnAdded<T>(Action<Entity> handler) where T : struct, IGameType => Subscribe<T>(Kind.Added, handler);

        /// <summary>Handles each entity of the view that loses a component.</summary>
        public IDisposable OnRemoved<T>(Action<Entity> handler) where T : struct, IGameType => Subscribe<T>(Kind.Removed, handler);

        private Subscription Subscribe<T>(Kind kind, Action<Entity> handler) where T : struct, IGameType
        {
            var subscription = new Subscription(this, kind, NumberOf<T>(), handler);
            subscriptions = subscriptions.Append(subscription).ToArray();
            return subscription;
        }

        private void RaiseEvents()
        {
            var next = new Native.Event { Size = EventSize };
            // A handler may dispose of the client.
            while (!handle.IsClosed && Native.Check(Native.tickwire_next_event(handle, ref next)))
            {
                Raise(next);
            }
        }

        private void Raise(in Native.Event raised)
        {
            switch (raised.Kind)
            {
                case Kind.Connected:
                    Connected?.Invoke();
                    break;
                case Kind.WorldReady:
                    WorldReady?.Invoke();
                    break;
                case Kind.Reconnecting:
                    Reconnecting?.Invoke(raised.Reason, EventText());
                    break;
                case Kind.Disconnected:
                    Disconnected?.Invoke(raised.Reason, EventText());
                    break;
                case Kind.Moving:
                    Moving?.Invoke();
                    break;
                case Kind.MoveRefused:
                    MoveRefused?.Invoke(raised.Reason, EventText());
                    break;
                case Kind.Spawned:
                    Spawned?.Invoke(new Entity(raised.Entity));
                    break;
                case Kind.Despawned:
                    Despawned?.Invoke(new Entity(raised.Entity));
                    break;
                case Kind.CommandRefused:
                    CommandRefused?.Invoke(EventText());
                    break;
                case Kind.KillCamBegan:
                    KillCamBegan?.Invoke(new Entity(raised.Entity));
                    break;
                case Kind.KillCamEnded:
                    KillCamEnded?.Invoke();
                    break;
                case Kind.Log:
                    (Logged ?? Console.Error.WriteLine)(EventText());
                    break;
                case Kind.Reply:
                    LoadValue(raised);
                    EndRequest(raised.Request, null);
                    break;
                case Kind.RequestFailed:
                    EndRequest(raised.Request, new RequestException(raised.Reason, EventText()));
                    break;
                default:
                    Deliver(raised);
                    break;
            }
        }

        private void Deliver(in Native.Event raised)
        {
            foreach (var subscription in subscriptions)
            {
                if (subscription.Kind == raised.Kind && subscription.Type == raised.Type && !handle.IsClosed)
                {
                    // Each time, since a handler's own calls use the reader too.
                    LoadValue(raised);
                    subscription.Handler?.Invoke(new Entity(raised.Entity));
                }
            }
        }

        private string EventText() => Text(Native.Text.Event) ?? "";

        private void LoadValue(in Native.Event raised)
        {
            reader.Reserve(raised.ValueSize);
            Native.Check(Native.tickwire_event_value(handle, raised.Type, reader.Buffer, reader.Buffer.Length));
        }

        private sealed class Subscription : IDisposable
        {
            private readonly Client client;

            public Subscription(Client client, Kind kind, uint type, Action<Entity> handler)
            {
                this.client = client;
                Kind = kind;
                Type = type;
                Handler = handler;
            }

            public Kind Kind { get; }

            public uint Type { get; }

            public Action<Entity>? Handler { get; private set; }

            public void Dispose()
            {
                Handler = null;
                client.subscriptions = client.subscriptions.Where(other => other != this).ToArray();
            }
        }
    }
}
