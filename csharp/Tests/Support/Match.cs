namespace Tactus.Tests;

/// <summary>A server and a client that hand packets straight to each other. The client owns one puppet.</summary>
internal sealed class Match : IDisposable
{
    public const uint HeroId = 7;
    public const uint ClientId = 3;

    private readonly ServerSender _toClient;
    private readonly ClientSender _toServer;

    public Match(ServerOptions? serverOptions = null, ClientOptions? clientOptions = null)
    {
        Terms = new NetTerms
        {
            Libraries = { Library },
            PredictedControllers = { "arms" },
            ClientControllers = { "face" },
            PredictedInputs = { "pace" },
            Events = { ["right"] = Side.Server },
        };
        Server = new Server(Terms, serverOptions);
        Client = new Client(Terms, clientOptions);
        Hero = World.Spawn(Library);
        Server.Track(HeroId, World, Hero);
        Server.Connect(ClientId);
        Server.SetVisible(ClientId, HeroId, true);
        Server.SetOwner(HeroId, ClientId);
        _toClient = (_, packet) => Client.Receive(IsCut ? default : packet);
        _toServer = packet => Server.Receive(ClientId, packet);
        Run(20);
        Equal(LinkStatus.Connected, Client.Status);
    }

    public Library Library { get; } = Puppet.Load();

    public World World { get; } = new();

    public NetTerms Terms { get; }

    public Server Server { get; }

    public Client Client { get; }

    public Entity Hero { get; }

    /// <summary>Whether the server's packets are being lost.</summary>
    public bool IsCut { get; set; }

    public void Run(int ticks)
    {
        for (int tick = 0; tick < ticks; tick++)
        {
            World.Advance(World.Now + 1);
            World.EndTick();
            Server.Update(World.Now, _toClient);
            Client.Update(World.Now, _toServer);
        }
    }

    public void Dispose()
    {
        Library.Dispose();
        World.Dispose();
        Server.Dispose();
        Client.Dispose();
    }
}
