using System;
using System.Collections.Generic;
using Tactus.Native;
using static Tactus.Marshalling;
using static Tactus.Native.Api;
using static Tactus.TactusException;

namespace Tactus
{
    /// <summary>All that one kind of entity can play. Any number of threads may share it.</summary>
    public sealed unsafe class Library : NativeObject<tactus_library>
    {
        private readonly tactus_library_info _info;

        /// <summary>From one pack, which may be disposed afterwards.</summary>
        /// <param name="name">Saved state refers to it by this. Those in one World need different names.</param>
        /// <param name="pack">Its rig and clips.</param>
        /// <param name="json">
        /// An object with any of "masks", "parameters", "graphs", "modifiers", "locators", "machines", "chains" and
        /// "next". They are written as in a character file: times are in seconds, and angles in degrees.
        /// </param>
        public Library(string name, Pack pack, string json = "{}") : this(name, new[] { (pack, "") }, json)
        {
        }

        /// <summary>From several packs with one rig. Each prefix goes before the names of that pack's clips.</summary>
        public Library(string name, IReadOnlyList<(Pack Pack, string Prefix)> packs, string json = "{}")
            : base(library => tactus_library_free((tactus_library*)library))
        {
            using var borrowed = new BorrowedList<tactus_pack>();
            using var scratch = new Scratch(stackalloc long[Scratch.Words]);
            int count = (packs ?? throw new ArgumentNullException(nameof(packs))).Count;
            var sources = scratch.Allocate<tactus_library_source>(count);
            for (int index = 0; index < count; index++)
            {
                sources[index].pack = borrowed.Add(packs[index].Pack, nameof(packs));
                sources[index].prefix = scratch.TextOrNull(packs[index].Prefix, nameof(packs));
            }
            tactus_library* made;
            Check(tactus_library_create_from_json(
                scratch.Text(name, nameof(name)), sources, (UIntPtr)count, scratch.Text(json, nameof(json)), &made));
            Own(made);

            var info = new tactus_library_info { struct_size = SizeOf<tactus_library_info>() };
            Check(tactus_library_describe(made, &info));
            _info = info;
            Name = name;
        }

        /// <summary>What saved state knows it by.</summary>
        public string Name { get; }

        /// <summary>Ticks a second.</summary>
        public int TickRate => (int)_info.tick_rate;

        /// <summary>How many joints its rig has, and so how many model matrices an entity has.</summary>
        public int JointCount => (int)_info.joint_count;

        /// <summary>How many morph weights an entity has.</summary>
        public int MorphCount => (int)_info.morph_count;

        /// <summary>Covers its packs and the rest of its definition. Peers must agree on it.</summary>
        public ulong SimulationHash => _info.simulation_hash;

        /// <summary>The index of a joint.</summary>
        /// <exception cref="KeyNotFoundException">There is none with that name.</exception>
        public int JointIndex(string name)
        {
            using var library = Borrow();
            using var scratch = new Scratch(stackalloc long[Scratch.Words]);
            long joint;
            Check(tactus_library_find_joint(library, scratch.Text(name, nameof(name)), &joint));
            return joint >= 0 ? (int)joint : throw new KeyNotFoundException($"There is no joint \"{name}\".");
        }

        /// <summary>A joint's name, and its parent, which is an earlier joint or -1.</summary>
        public (string Name, int Parent) GetJoint(int joint)
        {
            using var library = Borrow();
            tactus_joint_info info;
            Check(tactus_library_joint(library, Index(joint, nameof(joint)), &info));
            return (Strings.Of(info.name), (int)info.parent);
        }

        /// <summary>A morph's name, and the joint that carries its mesh.</summary>
        public (string Name, int Joint) GetMorph(int morph)
        {
            using var library = Borrow();
            tactus_morph_info info;
            Check(tactus_library_morph(library, Index(morph, nameof(morph)), &info));
            return (Strings.Of(info.name), (int)info.joint);
        }

        /// <summary>The names of its clips, with their prefixes.</summary>
        public string[] GetClipNames()
        {
            using var library = Borrow();
            return new ListReader<tactus_text, string>(
                (handle, names, count) => tactus_library_clip_names((tactus_library*)handle, names, count),
                name => Strings.Of(*name)).Read(library).ToArray();
        }

        /// <summary>What a request to a node of a graph can ask for.</summary>
        public string[] GetChoices(string node)
        {
            using var library = Borrow();
            using var scratch = new Scratch(stackalloc long[Scratch.Words]);
            var text = (IntPtr)scratch.Text(node, nameof(node));
            return new ListReader<tactus_text, string>(
                (handle, choices, count) =>
                    tactus_library_choices((tactus_library*)handle, (byte*)text, choices, count),
                choice => Strings.Of(*choice)).Read(library).ToArray();
        }

        /// <summary>The parameters of its modifiers, such as "aim.target".</summary>
        public (string Name, ParameterType Type)[] GetModifierInputs()
        {
            using var library = Borrow();
            return new ListReader<tactus_parameter_info, (string, ParameterType)>(
                (handle, inputs, count) => tactus_library_modifier_inputs((tactus_library*)handle, inputs, count),
                input => (Strings.Of(input->name), (ParameterType)input->type)).Read(library).ToArray();
        }
    }
}
