using System.Diagnostics;
using System.Net.Sockets;
using Tactus;

// The library and the terms must be the server's.
using var pack = Pack.Load(args[0]);
using var library = new Library("hero", pack, """
    {"modifiers": [{"name": "aim", "type": "look_at", "joint": "head", "weight": 1}]}
    """);
var terms = new NetTerms { Libraries = { library }, PredictedControllers = { "arms" }, PredictedInputs = { "aim" } };
using var client = new Client(terms);
client.EventFired += fired => Console.WriteLine($"Tick {fired.Tick}: {fired.Name} of {fired.Clip}");

using var socket = new Socket(AddressFamily.InterNetwork, SocketType.Dgram, ProtocolType.Udp);
socket.Connect("127.0.0.1", int.Parse(args[1]));
ClientSender send = packet => socket.Send(packet);

Address hero = 7;
using var pose = new Pose(library);
var matrices = new Matrix3x4[library.JointCount];
var datagram = new byte[1500];
var serverChecksums = new Dictionary<long, ulong>();
int frame = 0, equal = 0, different = 0;

for (var clock = Stopwatch.StartNew(); equal + different < 100; Thread.Sleep(10))
{
    while (socket.Poll(0, SelectMode.SelectRead))
    {
        // This server's first byte says whether the rest is a packet, or a tick and its checksum.
        int size = socket.Receive(datagram);
        if (datagram[0] == 0) { client.Receive(datagram.AsSpan(1..size)); }
        else { serverChecksums[BitConverter.ToInt64(datagram, 1)] = BitConverter.ToUInt64(datagram, 9); }
    }
    client.Update(Fixed.Ratio(clock.ElapsedMilliseconds * 60, 1000), send);
    if (!client.Contains(hero)) { continue; }

    // Both of these show at once, and the server follows.
    if (frame++ == 10) { client.Apply(hero, "arms", Command.Play(new Cue("Wave") { Blend = 6 })); }
    client.SetParameter(hero, "aim.target", new Vec3(FixedMath.Sin(client.Time / 20), 2, 3));
    pose.WriteBatch(client, [hero], new PoseBuffers { Matrices = matrices });

    if (client.ConfirmedTick(hero) == client.Now && serverChecksums.Remove(client.Now, out ulong checksum))
    {
        if (checksum == client.Checksum(hero)) { equal++; } else { different++; }
    }
}
socket.Send(Array.Empty<byte>());
Console.WriteLine($"The head is {matrices[library.JointIndex("head")].Translation.Y:F2} m up.");
Console.WriteLine($"Checksums: {equal} equal, {different} different.");
return different == 0 ? 0 : 1;
