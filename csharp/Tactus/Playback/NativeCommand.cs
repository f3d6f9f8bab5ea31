using System;
using Tactus.Native;
using static Tactus.Marshalling;
using static Tactus.Native.Api;

namespace Tactus
{
    /// <summary>A command as the C interface has it.</summary>
    internal unsafe struct NativeCommand
    {
        public tactus_command Main;
        public tactus_command_details Details;

        /// <summary>Its text lasts as long as the scratch memory.</summary>
        public static NativeCommand From(in Command command, Scratch scratch)
        {
            NativeCommand native;
            tactus_command_init(&native.Main, (long)command.Kind, null);
            tactus_command_details_init(&native.Details, SizeOf<tactus_command_details>());
            native.Fill(command, scratch);
            return native;
        }

        /// <summary>For what an owner can ask of a server.</summary>
        public static Command ToCommand(tactus_command* main, tactus_command_details* details)
        {
            string name = Strings.OfTerminated(main->name) ?? "";
            return (CommandKind)main->kind switch
            {
                CommandKind.Play =>
                    Command.Play(CueOf(name, main, details), freezeOutgoing: details->freeze_outgoing > 0),
                CommandKind.Queue => Command.Queue(CueOf(name, main, details)),
                CommandKind.Trigger => Command.Trigger(name),
                CommandKind.Stop => Command.Stop(Given(main->blend), details->reset > 0),
                CommandKind.Seek => Command.Seek(Given(main->position) ?? Fixed.MinValue, main->events > 0),
                CommandKind.Pause => Command.Pause(),
                CommandKind.Resume => Command.Resume(),
                CommandKind.SetRate => Command.SetRate(Given(main->rate) ?? Fixed.MinValue),
                CommandKind.SetSpeed => Command.SetSpeed(Given(main->speed) ?? Fixed.MinValue),
                CommandKind.SetWeight => Command.SetWeight(Given(main->weight) ?? Fixed.MinValue),
                var kind => throw new NotSupportedException($"An owner's {kind} is newer than this assembly."),
            };
        }

        private static Cue CueOf(string clip, tactus_command* main, tactus_command_details* details) => new Cue(clip)
        {
            Loop = main->loop != TACTUS_DEFAULT ? (LoopMode)main->loop : (LoopMode?)null,

            // These are always given, so TACTUS_DEFAULT would be the number itself.
            Rate = Fixed.FromRaw(main->rate),
            FadeIn = Fixed.FromRaw(main->fade_in),
            Begin = Given(details->begin) ?? 0,
            Offset = Given(main->offset),
            End = Given(details->end),
            Blend = Given(main->blend),
            FadeOut = Given(main->fade_out),
        };

        private void Fill(in Command command, Scratch scratch)
        {
            long amount = OrDefault(command.Amount);
            long flag = command.Flag ? 1 : 0;
            switch (command.Kind)
            {
                case CommandKind.Play:
                    SetCue(command.Cue, scratch);
                    SetCaptures(command.Captures ?? Array.Empty<(string, Value)>(), scratch);
                    Details.start = OrDefault(command.Start);
                    Details.freeze_outgoing = flag;
                    break;
                case CommandKind.Queue:
                case CommandKind.SetLoop:
                case CommandKind.SetSection:
                    SetCue(command.Cue, scratch);
                    break;
                case CommandKind.SetNext:
                    SetCue(command.Cue, scratch);
                    Details.after_clip = scratch.Text(command.Name, nameof(command));
                    break;
                case CommandKind.Trigger:
                case CommandKind.RunMachine:
                    Main.name = scratch.Text(command.Name, nameof(command));
                    Details.state = scratch.TextOrNull(command.State, nameof(command));
                    break;
                case CommandKind.SetRate:
                    Main.rate = amount;
                    break;
                case CommandKind.SetSpeed:
                    Main.speed = amount;
                    break;
                case CommandKind.SetWeight:
                    Main.weight = amount;
                    break;
                case CommandKind.Seek:
                    Main.position = amount;
                    Main.events = flag;
                    break;
                case CommandKind.Stop:
                    Main.blend = amount;
                    Details.reset = flag;
                    break;
                case CommandKind.Configure:
                    SetSettings(command.Settings, scratch);
                    break;
            }
        }

        private void SetCue(in Cue cue, Scratch scratch)
        {
            Main.name = scratch.TextOrNull(cue.Clip, nameof(cue));
            Main.loop = OrDefault((long?)cue.Loop);
            Main.rate = OrDefault(cue.Rate);
            Main.offset = OrDefault(cue.Offset);
            Main.blend = OrDefault(cue.Blend);
            Main.fade_in = OrDefault(cue.FadeIn);
            Main.fade_out = OrDefault(cue.FadeOut);
            Details.begin = OrDefault(cue.Begin);
            Details.end = OrDefault(cue.End);
        }

        private void SetCaptures((string Property, Value Value)[] captures, Scratch scratch)
        {
            Details.captures = scratch.Allocate<tactus_capture>(captures.Length);
            Details.capture_count = (UIntPtr)captures.Length;
            for (int index = 0; index < captures.Length; index++)
            {
                Details.captures[index].property = scratch.Text(captures[index].Property, nameof(captures));
                Details.captures[index].value = captures[index].Value.ToNative(scratch);
            }
        }

        private void SetSettings(in ControllerSettings settings, Scratch scratch)
        {
            Main.name = scratch.TextOrNull(settings.Mask, nameof(settings));
            Main.order = settings.Order;
            Main.weight = OrDefault(settings.Weight);
            Main.mixing = OrDefault((long?)settings.Mixing);
            Main.transition = OrDefault(settings.Transition);
            Main.blend_out = OrDefault(settings.BlendOut);
            Details.bone_reset = OrDefault(settings.BoneReset);
            Details.curve = (long)settings.Curve;
            Details.curve_end = (long)settings.CurveEnd;
            Details.keeps_properties = settings.KeepsProperties ? 1 : 0;
        }
    }
}
