using Tactus.Native;
using static Tactus.Native.Api;
using static Tactus.TactusException;

namespace Tactus
{
    // Commands and inputs.
    public sealed unsafe partial class World
    {
        /// <summary>Gives a controller a command. The controller is created on first use.</summary>
        public void Apply(Entity entity, string controller, in Command command)
        {
            using var world = Borrow();
            using var scratch = new Scratch(stackalloc long[Scratch.Words]);
            var native = NativeCommand.From(command, scratch);
            Check(tactus_world_apply_with(
                world, entity.Native, scratch.Text(controller, nameof(controller)), &native.Main, &native.Details));
        }

        /// <summary>Sets a parameter, or a modifier's input such as "aim.target".</summary>
        public void SetParameter(Entity entity, string name, ParameterValue value)
        {
            using var world = Borrow();
            using var scratch = new Scratch(stackalloc long[Scratch.Words]);
            Check(tactus_world_set_parameter(
                world, entity.Native, scratch.Text(name, nameof(name)), value.ToNative(scratch), value.Count));
        }

        /// <summary>Asks a node of a graph to do something on the next tick, such as a one-shot to "fire".</summary>
        public void Request(Entity entity, string node, string choice)
        {
            using var world = Borrow();
            using var scratch = new Scratch(stackalloc long[Scratch.Words]);
            Check(tactus_world_request(
                world, entity.Native, scratch.Text(node, nameof(node)), scratch.Text(choice, nameof(choice))));
        }

        /// <summary>Sets a Molang query or variable to a number.</summary>
        public void SetVariable(Entity entity, string name, Fixed value)
        {
            using var world = Borrow();
            using var scratch = new Scratch(stackalloc long[Scratch.Words]);
            Check(tactus_world_set_variable(world, entity.Native, scratch.Text(name, nameof(name)), value.Raw));
        }

        /// <summary>Sets a Molang query or variable to a string.</summary>
        public void SetVariable(Entity entity, string name, string value)
        {
            using var world = Borrow();
            using var scratch = new Scratch(stackalloc long[Scratch.Words]);
            Check(tactus_world_set_variable_text(
                world, entity.Native, scratch.Text(name, nameof(name)), scratch.Text(value, nameof(value))));
        }

        /// <summary>
        /// Says where it is, for a <see cref="HitScene"/>. Nothing lies between the two ends of a teleport.
        /// </summary>
        public void Place(Entity entity, in Placement placement, bool isTeleport = false)
        {
            using var world = Borrow();
            tactus_placement native = placement.Native;
            Check(tactus_world_place(world, entity.Native, &native, isTeleport ? 1 : 0));
        }

        /// <summary>Has it ride on a joint or a locator of another. The offset must not have axes.</summary>
        public void Attach(Entity entity, Entity parent, string joint, in Placement offset = default)
        {
            using var world = Borrow();
            using var scratch = new Scratch(stackalloc long[Scratch.Words]);
            tactus_placement native = offset.Native;
            Check(tactus_world_attach(
                world, entity.Native, parent.Native, scratch.Text(joint, nameof(joint)), &native));
        }

        /// <summary>Takes it off its parent, and places it.</summary>
        public void Detach(Entity entity, in Placement placement)
        {
            using var world = Borrow();
            tactus_placement native = placement.Native;
            Check(tactus_world_detach(world, entity.Native, &native));
        }
    }
}
