namespace Tactus.Tests;

internal static class NetTests
{
    public static void AClientsSceneTestsWhatItShowsBetweenTicks()
    {
        using var match = new Match(clientOptions: new ClientOptions { Delay = 3 });
        using HitScene shown = new(match.Client), past = new(match.World);
        for (int tick = 0; tick < 10; tick++)
        {
            match.World.Place(match.Hero, new Placement(new Vec3(tick, 0, 0)));
            match.Run(1);
        }
        match.Client.Update(match.World.Now + Fixed.Ratio(1, 3), _ => { });
        ClientView view = match.Client.GetView();
        True(view.Time % 1 != 0);
        Entity hero = new Address(Match.HeroId).ToEntity();
        Equal(past.GetPlacement(match.Hero, view)!.Value, shown.GetPlacement(hero));
        Equal(Match.HeroId, Address.Of(hero));
    }

    public static void APackNamesTheJointsOfItsHitShapes()
    {
        using Pack plain = Files.Stored("puppet");
        using Pack pack = plain.WithCharacter("""{"hit_shapes": [{"joint": "head", "type": "sphere", "radius": 1}]}""");
        SameItems(["head"], pack.GetHitShapeJoints());
    }

    public static void AClientGetsTheEventsAndTheStateOfTheServer()
    {
        using var match = new Match();
        List<string> forServer = [], forClient = [];
        match.World.EventFired += fired =>
        {
            if (fired.Kind == EventKind.Key && !match.Server.IsEventFor(Side.Clients, fired))
            {
                forServer.Add(fired.Name);
            }
        };
        match.Client.EventFired += fired => forClient.Add($"{fired.Address} {fired.Name}");
        match.World.Apply(match.Hero, "legs", Command.Play(new Cue("Walk") { Loop = LoopMode.Hold }));
        var checksums = new Dictionary<long, ulong>();
        for (int tick = 0; tick < 60; tick++)
        {
            match.Run(1);
            checksums[match.World.Now] = match.Server.Checksum(Match.HeroId);
        }
        SameItems(["right"], forServer);
        SameItems(["7 left", "7 step", "7 step", "7 end", "7 finish"], forClient);
        Equal(checksums[match.Client.Now], match.Client.Checksum(Match.HeroId));
        Equal(match.Server.Traffic.PacketsSent, match.Client.Traffic.PacketsReceived);

        SameItems([new Address(Match.HeroId)], match.Client.GetEntities());
        var addresses = new Address[4];
        Equal((1, new Address(Match.HeroId)), (match.Client.GetEntities(addresses), addresses[0]));
    }

    public static void TheJudgeSeesTheWholeCommand()
    {
        using var match = new Match();
        var requests = new List<Request>();
        match.Server.Judge = request =>
        {
            requests.Add(request);
            return true;
        };
        var cue = new Cue("Turn")
        {
            Loop = LoopMode.Hold,
            Rate = 2,
            Offset = 3,
            Begin = 1,
            End = 30,
            Blend = 4,
            FadeIn = 5,
            FadeOut = 6,
        };
        match.Client.Apply(Match.HeroId, "arms", Command.Play(cue, freezeOutgoing: true));
        match.Client.Apply(Match.HeroId, "arms", Command.Trigger("combo"));
        match.Client.Apply(Match.HeroId, "arms", Command.Stop(blend: 9));
        match.Run(10);

        var kinds = requests.Select(request => request.Command.Kind);
        SameItems([CommandKind.Play, CommandKind.Trigger, CommandKind.Stop], kinds);
        Equal((Match.ClientId, Match.HeroId), (requests[0].Client, requests[0].Address.Id));
        Equal("arms", requests[0].Controller);
        Equal((cue, true), (requests[0].Command.Cue, requests[0].Command.Flag));
        Equal("combo", requests[1].Command.Name);
        Equal(9, requests[2].Command.Amount);
    }

    public static void WithNoJudgeAPredictionIsCorrected()
    {
        using var match = new Match();
        using var sample = new Sample();
        var corrections = new List<Correction>();
        match.Client.Corrected += corrections.Add;
        match.Client.Apply(Match.HeroId, "arms", Command.Play("Walk"));
        match.Client.Sample(Match.HeroId, sample);
        Equal("Walk", sample.GetController("arms").Clip);
        match.Run(20);
        Equal(("arms", true), (corrections[0].Controller, corrections[0].IsRefusal));
        match.Client.Sample(Match.HeroId, sample);
        True(!sample.GetController("arms").IsPlaying);
    }

    public static void TheLimiterChangesAnInput()
    {
        using var match = new Match();
        using var sample = new Sample();
        match.Server.Limiter = input =>
        {
            Equal((InputKind.Parameter, "pace", 1), (input.Kind, input.Name, input.Values.Length));
            input.Values[0] = FixedMath.Min(input.Values[0], 2);
            return true;
        };
        match.Client.SetParameter(Match.HeroId, "pace", 5);
        match.Run(10);
        match.World.Sample(match.Hero, sample);
        Equal(2, sample.GetParameter("pace").AsFixed());
    }

    public static void ADirectorPlaysTheClientsOwnController()
    {
        using var match = new Match();
        Sample? kept = null;
        match.Client.Director = (_, controller, exact) =>
        {
            kept = exact;
            return controller == "face" && exact.GetController("legs").IsPlaying ? Command.Play("Blink") : null;
        };
        match.World.Apply(match.Hero, "legs", Command.Play("Walk"));
        match.Run(10);
        using var sample = new Sample();
        match.Client.Sample(Match.HeroId, sample);
        Equal("Blink", sample.GetController("face").Clip);
        match.Client.SampleExact(Match.HeroId, sample);
        True(!sample.GetController("face").IsPlaying);
        Fails(Status.BadArgument, "sample is null", () => kept!.GetClips());
    }

    public static void LostEventsThrowUnlessTheyAreHandled()
    {
        using var match = new Match(new ServerOptions { MaxEventBacklog = 4 });
        long lost = 0;
        void Count(Address address, long count) => lost += address == Match.HeroId ? count : 0;
        void FallBehind()
        {
            match.IsCut = true;
            for (int play = 0; play < 25; play++)
            {
                match.World.Apply(match.Hero, "legs", Command.Play("Slash"));
                match.Run(20);
            }
            match.IsCut = false;
            match.Run(200);
        }
        match.Client.EventsLost += Count;
        FallBehind();
        True(lost > 0, "No events were lost.");
        Equal(lost, match.Client.Traffic.EventsLost);

        match.Client.EventsLost -= Count;
        Fails(Status.Refused, "events", FallBehind);
    }

    public static void AClientWithOtherTermsIsRefused()
    {
        using var match = new Match();
        using var stranger = new Client(new NetTerms { Libraries = { match.Library } });
        match.Server.Connect(9);
        Fails(Status.Refused, "policy", () =>
        {
            for (int tick = 0; tick < 5; tick++)
            {
                stranger.Update(tick, packet => match.Server.Receive(9, packet));
                match.World.Advance(match.World.Now + 1);
                match.Server.Update(
                    match.World.Now, (to, packet) => (to == 9 ? stranger : match.Client).Receive(packet));
            }
        });
        Equal(LinkStatus.Refused, match.Server.GetStatus(9));
    }

    public static void AnEntityIsHandedToAnotherServer()
    {
        using var match = new Match();
        match.World.Apply(match.Hero, "legs", Command.Play("Walk"));
        match.Run(5);
        using var world = new World(new WorldOptions { Start = match.World.Now });
        using var server = new Server(match.Terms);
        world.AddLibrary(match.Library);
        byte[] exported = match.Server.ExportEntity(Match.HeroId);
        (Entity entity, Entity replacement) = server.ImportEntity(Match.HeroId, world, exported);
        True(world.Contains(entity) && replacement == default);
        Equal(match.Server.Checksum(Match.HeroId), server.Checksum(Match.HeroId));
    }
}
