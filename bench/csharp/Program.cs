// The C# half of `tickwire-bench csharp`: Program ADDRESS FINGERPRINT
using System.Diagnostics;
using System.Numerics;
using System.Text.Json;
using ThousandGame;
using Tickwire;

const int FrameMs = 16;
const int WarmFrames = 240;
const int Frames = 240;

using var client = Client.Connect(new ConnectOptions(args[0]) { Fingerprint = args[1] });
TimeSpan busy = TimeSpan.Zero;
long allocated = 0;
int fewest = int.MaxValue;
Vector2 sum = Vector2.Zero;
for (int frame = 0; frame < WarmFrames + Frames; frame++)
{
    Thread.Sleep(FrameMs);
    long allocatedBefore = GC.GetAllocatedBytesForCurrentThread();
    long began = Stopwatch.GetTimestamp();
    int count = Frame(client, ref sum);
    if (frame >= WarmFrames)
    {
        busy += Stopwatch.GetElapsedTime(began);
        allocated += GC.GetAllocatedBytesForCurrentThread() - allocatedBefore;
        fewest = Math.Min(fewest, count);
    }
}
Console.WriteLine(JsonSerializer.Serialize(new
{
    frame_ms = busy.TotalMilliseconds / Frames,
    entities = fewest,
    checks = client.Status.Checks,
    allocated_bytes = allocated,
}));

static int Frame(Client client, ref Vector2 sum)
{
    client.SetStick("direction", Vector2.UnitX);
    client.Update();
    int count = 0;
    foreach (var (_, mover) in client.All<Mover>())
    {
        count++;
        sum += mover.Position;
    }
    return count;
}
