namespace Tactus.Tests;

/// <summary>Ports the class of that name in tests/support/random_game.cpp. The order of the draws matters.</summary>
internal sealed class RandomCommands(Sequence random, long now)
{
    private static readonly string[] s_clips = ["Walk", "Turn", "Slash", "Slash", "Blink", "Idle", "Guard"];

    public Command Next() => random.Below(23) switch
    {
        0 or 1 => Command.Queue(AnyCue()),
        2 => Command.SetNext(random.Choose(s_clips), random.OneIn(4) ? (Cue?)null : AnyCue()),
        3 => Command.Trigger("combo"),
        4 => Command.RunMachine("legs"),
        5 => Command.SetRate(Between(-3, 3)),
        6 => Command.SetSpeed(random.OneIn(2) ? 1 : Between(-2, 3)),
        7 => Command.SetLoop(AnyLoop()),
        8 => Command.Seek(Between(-5, 50), random.OneIn(2)),
        9 => Command.Pause(),
        10 or 11 => Command.Resume(),
        12 => Command.Stop(Maybe(0, 9), random.OneIn(4)),
        13 => Command.SetWeight(Between(0, 1)),
        14 => Command.Configure(AnySettings()),
        15 => Command.ClearQueue(),
        16 => Command.StartNow(),
        17 => Command.SetSection(Between(-2, 10), Maybe(0, 40)),
        18 => Command.Halt(),
        _ => AnyPlay(),
    };

    private Fixed Between(int low, int high)
    {
        long raw = random.Below((high - low) * TACTUS_ONE);
        return low + (random.OneIn(2) ? Fixed.FromRaw(raw) : raw / TACTUS_ONE);
    }

    private Fixed? Maybe(int low, int high) => random.OneIn(2) ? Between(low, high) : null;

    private LoopMode AnyLoop() => (LoopMode)random.Below(4);

    private Cue AnyCue()
    {
        var cue = new Cue(random.Choose(s_clips))
        {
            Loop = AnyLoop(),
            Rate = Maybe(-2, 4) ?? 1,
            Offset = Maybe(-10, 60),
        };
        if (cue.Clip != "Guard" && random.OneIn(4))
        {
            cue.Begin = Between(0, 4);
            cue.End = Between(5, 30);
        }
        cue.Blend = Maybe(0, 12);
        cue.FadeIn = Maybe(0, 6) ?? 0;
        cue.FadeOut = Maybe(0, 6);
        return cue;
    }

    private Command AnyPlay()
    {
        Cue cue = AnyCue();
        bool freezes = random.OneIn(3);
        (string, Value)[] captures = random.OneIn(2) ? [] : [("glow", (Fixed)3)];
        long? start = random.OneIn(5) ? now + FixedMath.Floor(Between(-20, 6)) : null;
        return Command.Play(cue, start, freezes, captures);
    }

    private ControllerSettings AnySettings() => new()
    {
        Order = random.Below(3),
        Weight = Maybe(0, 1) ?? 1,
        Mask = random.OneIn(2) ? "upper body" : null,
        Mixing = random.OneIn(2) ? Mixing.Replace : (Mixing)random.Below(3),
        Transition = Between(0, 10),
        BoneReset = Maybe(0, 15),
        BlendOut = Between(0, 10),
        Curve = (Easing)random.Below(11),
        CurveEnd = (EaseEnd)random.Below(3),
        KeepsProperties = !random.OneIn(3),
    };
}
