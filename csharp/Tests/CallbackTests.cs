using System.Runtime.CompilerServices;

namespace Tactus.Tests;

internal static class CallbackTests
{
    public static void AHandlersExceptionComesOutOfTheCallWithItsStack()
    {
        using var match = new Match();
        var heard = new List<string>();
        match.World.EventFired += fired =>
        {
            heard.Add(fired.Name);
            ThrowFromHere(fired.Name);
        };
        long end = match.World.Now + 30;
        match.World.Apply(match.Hero, "legs", Command.Play("Slash"));
        var thrown = Throws<FormatException>(() => match.World.Advance(end));
        Equal("arm", thrown.Message);
        Mentions(nameof(ThrowFromHere), thrown.StackTrace);

        // The call finished, and left nothing for the next.
        SameItems(["arm", "hit", "sparks", "disarm", "finish"], heard);
        Equal(end, match.World.Now);
    }

    public static void AHandlerThatThrowsHidesNoEventFromTheOthers()
    {
        using var match = new Match();
        var heard = new List<string>();
        match.World.EventFired += fired => ThrowFromHere(fired.Name);
        match.World.EventFired += fired =>
        {
            heard.Add(fired.Name);
            if (fired.Name == "sparks")
            {
                match.World.Dispose();
            }
        };
        match.World.EventFired += fired => heard.Add("then " + fired.Name);
        match.World.Apply(match.Hero, "legs", Command.Play("Slash"));
        Equal("arm", Throws<FormatException>(() => match.World.Advance(match.World.Now + 30)).Message);
        SameItems(["arm", "then arm", "hit", "then hit", "sparks"], heard);
    }

    public static void ALoanMayBeEndedTwice()
    {
        using var world = new World();
        using (var loan = world.Borrow())
        {
            loan.Dispose();
        }
        Equal(0, world.Now);
    }

    public static void ANestedCallThrowsOnlyItsOwnException()
    {
        using Match outer = new(), inner = new();
        var caught = new List<string>();
        inner.World.EventFired += fired => ThrowFromHere("inner");
        outer.World.EventFired += fired =>
        {
            if (fired.Name == "arm")
            {
                ThrowFromHere("outer");
            }
            inner.World.Apply(inner.Hero, "legs", Command.Play("Blink"));
            caught.Add(Throws<FormatException>(() => inner.World.Advance(inner.World.Now + 3)).Message);
        };
        outer.World.Apply(outer.Hero, "legs", Command.Play("Slash"));
        Equal("outer", Throws<FormatException>(() => outer.World.Advance(outer.World.Now + 7)).Message);
        SameItems(["inner", "inner"], caught);
    }

    public static void EveryKindOfCallbackCanThrow()
    {
        Action<Match>[] setUps =
        [
            match => match.Server.Judge = _ => ThrowFromHere("thrown"),
            match => match.Server.Limiter = _ => ThrowFromHere("thrown"),
            match => match.World.EventFired += _ => ThrowFromHere("thrown"),
            match => match.Client.EventFired += _ => ThrowFromHere("thrown"),
            match => match.Client.Corrected += _ => ThrowFromHere("thrown"),
            match => match.Client.Director = (_, _, _) => ThrowFromHere("thrown") ? Command.Pause() : null,
        ];
        foreach (Action<Match> setUp in setUps)
        {
            using var match = new Match();
            setUp(match);
            Equal("thrown", Throws<FormatException>(() => PlayAndPredict(match)).Message);
        }
    }

    public static void ASenderCanThrow()
    {
        using var match = new Match();
        match.World.Advance(match.World.Now + 1);
        match.World.Apply(match.Hero, "legs", Command.Play("Walk"));
        match.Client.SetParameter(Match.HeroId, "pace", 1);
        Throws<FormatException>(() => match.Server.Update(match.World.Now, (_, _) => ThrowFromHere("")));
        Throws<FormatException>(() => match.Client.Update(match.World.Now, _ => ThrowFromHere("")));

        // Those packets count as lost.
        match.Run(60);
        using var sample = new Sample();
        match.Client.SampleExact(Match.HeroId, sample);
        Equal(("Walk", (Fixed)1), (sample.GetController("legs").Clip, sample.GetParameter("pace").AsFixed()));
    }

    public static void AJudgeThatThrowsRefuses()
    {
        using var match = new Match();
        using var sample = new Sample();
        match.Server.Judge = _ => ThrowFromHere("");
        Throws<FormatException>(() => PlayAndPredict(match));
        match.World.Sample(match.Hero, sample);
        True(!sample.GetController("arms").IsPlaying);
    }

    public static void EveryKindOfCallbackCanDisposeEverything()
    {
        Action<Match, Func<bool>>[] setUps =
        [
            (match, dispose) => match.Server.Judge = _ => dispose(),
            (match, dispose) => match.Server.Limiter = _ => dispose(),
            (match, dispose) => match.World.EventFired += _ => dispose(),
            (match, dispose) => match.Client.EventFired += _ => dispose(),
            (match, dispose) => match.Client.Corrected += _ => dispose(),
            (match, dispose) => match.Client.Director = (_, _, _) => dispose() ? Command.Pause() : null,
        ];
        foreach (Action<Match, Func<bool>> setUp in setUps)
        {
            var match = new Match();
            int calls = 0;
            setUp(match, () =>
            {
                calls++;
                match.Dispose();
                GC.Collect();
                GC.WaitForPendingFinalizers();
                return true;
            });
            Throws<ObjectDisposedException>(() => PlayAndPredict(match));
            Equal(1, calls);
        }
    }

    public static void AWorldThatIsDisposedInItsHandlerRaisesNoMore()
    {
        using var match = new Match();
        var heard = new List<string>();
        match.World.EventFired += fired =>
        {
            match.World.Dispose();
            heard.Add(fired.Name);
        };
        match.World.Apply(match.Hero, "legs", Command.Play("Slash"));
        match.World.Advance(match.World.Now + 30);
        SameItems(["arm"], heard);
    }

    private static void PlayAndPredict(Match match)
    {
        match.World.Apply(match.Hero, "legs", Command.Play("Slash"));
        match.Client.Apply(Match.HeroId, "arms", Command.Play("Walk"));
        match.Client.SetParameter(Match.HeroId, "pace", 1);
        match.Run(30);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static bool ThrowFromHere(string message) => throw new FormatException(message);
}
