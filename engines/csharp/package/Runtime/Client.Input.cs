using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using System.Threading.Tasks;

namespace Tickwire
{
    // Input that is given before the game has come from the server is dropped, so give it on each frame.
    public sealed partial class Client
    {
        private readonly Dictionary<string, byte[]> actionNames = new Dictionary<string, byte[]>();
        private readonly ValueWriter writer = new ValueWriter();

        /// <summary>Each is given why it failed, or null once its reply is in the reader.</summary>
        private readonly Dictionary<uint, Action<RequestException?>> requests = new Dictionary<uint, Action<RequestException?>>();

        /// <summary>Says whether one of the game's buttons is down. Going down is a press, however soon it comes up again.</summary>
        public void SetButton(string name, bool down) =>
            Native.Check(Native.tickwire_set_button(handle, ActionName(name), down ? (byte)1 : (byte)0));

        /// <summary>Sets one of the game's axes.</summary>
        public void SetAxis(string name, float value) => Native.Check(Native.tickwire_set_axis(handle, ActionName(name), value));

        /// <summary>Sets one of the game's sticks.</summary>
        public void SetStick(string name, Vector2 value) =>
            Native.Check(Native.tickwire_set_stick(handle, ActionName(name), value.X, value.Y));

        /// <summary>Hands over the input itself, in place of actions. Each call with a press set is one press.</summary>
        public void SetInput<T>(T input) where T : struct, IGameType =>
            Native.Check(Native.tickwire_set_input(handle, NumberOf<T>(), writer.FromStart(input), writer.Size));

        /// <summary>Sends a command with the next tick. It is false if the player is in no match, and throws past 1 KiB, or eight a tick.</summary>
        public bool Send<T>(T command) where T : struct, IGameType =>
            Native.Check(Native.tickwire_send(handle, NumberOf<T>(), writer.FromStart(command), writer.Size));

        /// <summary>
        /// Sends a command that is answered. The task ends within a later <c>Update</c>, with the reply or a
        /// <see cref="RequestException"/>, so never block on it, nor await it in the loop that calls <c>Update</c>.
        /// </summary>
        public Task<TReply> RequestAsync<TReply>(IRequest<TReply> request, TimeSpan timeout) where TReply : struct, IGameType
        {
            byte[] value = writer.FromStart(request);
            if (!Native.Check(Native.tickwire_request(
                handle, NumberOf(request), value, writer.Size, NumberOf<TReply>(), timeout.TotalSeconds, out uint number)))
            {
                return Task.FromException<TReply>(new RequestException(FailureReason.Lost, "the player is in no match"));
            }
            var outcome = new TaskCompletionSource<TReply>();
            requests.Add(number, failure =>
            {
                if (failure == null)
                {
                    outcome.SetResult(reader.FromStart<TReply>());
                }
                else
                {
                    outcome.SetException(failure);
                }
            });
            return outcome.Task;
        }

        private void EndRequest(uint number, RequestException? failure)
        {
            if (requests.Remove(number, out var end))
            {
                end(failure);
            }
        }

        private void AbandonRequests()
        {
            foreach (uint number in requests.Keys.ToArray())
            {
                EndRequest(number, new RequestException(FailureReason.Lost, "the client was disposed of"));
            }
        }

        private byte[] ActionName(string name) =>
            actionNames.TryGetValue(name, out var bytes) ? bytes : actionNames[name] = Native.Utf8(name);
    }
}
