#include <iostream>
#include <map>

#include "cli/bake/crowd_options.hpp"
#include "cli/commands.hpp"
#include "cli/held_output.hpp"
#include "cli/molang_options.hpp"
#include "cli/net/net_options.hpp"
#include "cli/options.hpp"
#include "cli/out_of_memory.hpp"
#include "cli/tiles/tile_options.hpp"
#include "tactus/import/character.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/limits.hpp"
#include "tactus/math/text.hpp"

namespace tactus::apps {
namespace {

constexpr int exit_failure = 1;
constexpr int exit_usage = 2;

constexpr const char* overview = R"(
Start here:
  tactus bake Knight.glb -o knight.tactus        turn a model into a pack
  tactus info knight.tactus                      list its clips and joints
  tactus pose knight.tactus --clip Idle --tick 30
  tactus play knight.tactus moves.txt --until 120
  tactus simulate knight.tactus --loss 0.1       replicate over a bad link
  tactus bake nodes.json -o tiles.tactus         turn animated textures into a pack

"tactus COMMAND --help" explains a command. The exit status is 0 for success,
1 for a file that cannot be used or a lack of memory, and 2 for wrong usage.)";

constexpr const char* bake_notes = R"(
A pack holds one rig and its clips in fixed point. Ship the same pack to every
peer, and each gets the same bits from it.

The tolerance scales with the model, so its unit does not matter. Each clip is
played back and compared with the source; the table shows the worst error found.

With several inputs, the first that has a mesh gives the rig, and each adds its
clips, matching joints by name. If anything fails, PACK is left as it was.

A file such as hero.character.json names a model, and adds a graph, masks,
parameters and hit shapes. "tactus schema" prints its JSON Schema.

A Bedrock or GeckoLib model is its folder, its entity file, or its geometry with
its other files. Those and .bbmodel files keep their keys and Molang as they are.

If the output ends with a slash, or is a folder, each model and entity among the
inputs gets a pack there. summary.txt says what was paired and what was left out.

With --root-motion, the clips play on the spot, and the joint's travel becomes
root motion. "ground" takes only x and z, which suits hips; "ground-yaw" also
takes the turn about y.

With --crowd, the pack also gets meshes, materials and frames for drawing many
copies. "bone" is small and blends exactly; "vertex" also keeps morph targets.

Examples:
  tactus bake Knight.glb -o knight.tactus
  tactus bake hero.character.json -o hero.tactus
  tactus bake bat.geo.json bat.animation.json -o bat.tactus
  tactus bake my_mod/ -o packs/
  tactus bake hero.glb -o hero.tactus --root-motion Hips --root-channels ground
  tactus bake hero.glb moves/ -o hero.tactus --tick-rate 30 --tolerance 1)";

constexpr const char* info_notes = R"(
Peers can play together when their rules version and simulation hash are equal.

Examples:
  tactus info knight.tactus
  tactus info knight.tactus --json | jq -r '.clips[].name')";

constexpr const char* pose_notes = R"(
Joints are in the model's own space and units. A tick may be fractional, and
beyond either end of the clip that end's pose holds. The checksum covers every
bit of a pose: compare it between machines to see that they agree.

Examples:
  tactus pose knight.tactus --clip Walking_A --tick 12
  tactus pose knight.tactus --clip Walking_A --tick 0,7.5,15 --json
  tactus pose robot.tactus --clip animate --tick 30 --set q.modified_move_speed=1)";

constexpr const char* play_notes = R"(
A script has one command a line: TICK COMMAND CONTROLLER, and then its own words.
Times are in ticks. A # starts a comment, and double quotes hold an odd name.

  0 play base Walk rate=1 offset=0 loop=loop blend=0
  40 rate base 2
  50 seek base 12.5 events=false
  55 queue base Run
  60 pause base
  70 resume base
  90 stop base

The loop modes are once, hold, loop and pingpong. A loop never finishes, so a
queue waits behind it until "loop base once" makes the lap the last.

  play, queue   CLIP [rate offset loop begin end blend fade_in fade_out]
  play          also [start freeze]
  next          CLIP [NEXT_CLIP and the options of queue]
  rate, speed, weight   NUMBER
  seek          POSITION [events]
  loop          MODE
  stop          [blend reset]
  pause, resume, clear
  machine       NAME [STATE]
  configure     [order weight mask=JOINT mixing=replace|add|add_motion
                 transition bone_reset blend_out]; the rest take their defaults

Play a graph by its name, as a clip. Its inputs and Molang's have no controller:

  0 play base hero
  10 set move 0.5 1
  20 request attack fire
  30 set query.is_on_ground 1

The timeline shows the ticks in which something happens; --json gives them all.)";

CLI::App* add_bake(CLI::App& app, BakeArguments& arguments) {
  CLI::App* command =
      app.add_subcommand("bake", "Turn glTF, Bedrock or Blockbench models into a pack");
  BakeOptions& options = arguments.options;
  add_value(*command, "INPUT", "", arguments.inputs, "Model files, or folders of them")->required();
  add_value(*command, "-o,--output", "PACK", arguments.output,
            "The pack to write, or a folder for many")
      ->required();
  add_count(*command, "--tick-rate", options.tick_rate, "Your game's ticks per second", 1,
            limits::tick_rate)
      ->capture_default_str();
  add_value(*command, "--tolerance", "MM", options.tolerance_mm,
            "How far a joint may stray, in mm per 2 m of rig")
      ->check(between(BakeOptions::finest_tolerance_mm, BakeOptions::coarsest_tolerance_mm))
      ->capture_default_str();
  command->add_flag("--strict", arguments.is_strict, "Fail, and write nothing, on any warning");
  command->add_flag("--snap-keys", options.snap_all_keys,
                    "Move every key within 0.01 of a whole tick onto it");
  add_value(*command, "--geometry", "NAME", arguments.import_options.geometry,
            "Which Bedrock geometry, if there are several");
  add_value(*command, "--texture", "FILE", arguments.import_options.texture,
            "Which picture a Bedrock model has");
  command
      ->add_option("--animations", arguments.import_options.animations,
                   "Which animation file it has; may be repeated")
      ->type_name("FILE")
      ->allow_extra_args(false);
  command->add_flag("--companions", arguments.finds_companions,
                    "Find a Bedrock geometry's other files, as the Godot addon does");
  CLI::Option* root = add_value(*command, "--root-motion", "JOINT", arguments.root_joint,
                                "The joint whose travel moves the character");
  RootChannels turning = RootChannels::ground();
  turning.turning = RootChannels::Turning::yaw;
  const std::map<std::string, RootChannels> choices{
      {"all", {}}, {"ground", RootChannels::ground()}, {"ground-yaw", turning}};
  add_choice(*command, "--root-channels", "WHICH", arguments.root_channels,
             "Which of its travel; all by default", choices)
      ->needs(root);
  add_crowd_options(*command, arguments);
  return command->footer(bake_notes);
}

CLI::App* add_info(CLI::App& app, InfoArguments& arguments) {
  return add_pack_command(app, "info", "List a pack's clips and joints", arguments.pack,
                          arguments.json)
      ->footer(info_notes);
}

CLI::App* add_pose(CLI::App& app, PoseArguments& arguments) {
  CLI::App* command = add_pack_command(app, "pose", "Print where every joint is at given ticks",
                                       arguments.pack, arguments.json);
  add_value(*command, "--clip", "NAME", arguments.clip, "A clip, as \"tactus info\" names it")
      ->required();

  const auto read_tick = [&arguments](const std::string& text) {
    arguments.ticks.push_back(or_refuse(Fixed::parse(trimmed(text))));
  };
  add_repeated(*command, "--tick", "T[,T...]", "Ticks from the start of the clip", read_tick)
      ->delimiter(',')
      ->required();
  add_assignments(*command, arguments.assignments);

  std::map<std::string, SimdPath> paths;
  for (const SimdPath path : supported_simd_paths()) {
    paths.emplace(to_string(path), path);
  }
  add_choice(*command, "--simd", "PATH", arguments.path,
             "The kernel to use; all give the same bits", paths);
  return command->footer(pose_notes);
}

CLI::App* add_play(CLI::App& app, PlayArguments& arguments) {
  CLI::App* command = add_pack_command(app, "play", "Run a script of commands, tick by tick",
                                       arguments.pack, arguments.json);
  add_value(*command, "SCRIPT", "", arguments.script, "A text file of commands")->required();
  add_count(*command, "--until", arguments.until, "The last tick to report", 0,
            limits::ticks_per_clip)
      ->type_name("T")
      ->required();
  return command->footer(play_notes);
}

int run(std::vector<std::string> words) {
  CLI::App app(
      "Bakes animated models, and poses and plays them with the same bits on every machine.",
      "tactus");
  app.set_version_flag("--version", "tactus " TACTUS_VERSION);
  app.require_subcommand(0, 1);
  BakeArguments bake_arguments;
  InfoArguments info_arguments;
  PoseArguments pose_arguments;
  PlayArguments play_arguments;
  MolangArguments molang_arguments;
  SimulateArguments simulate_arguments;
  ServeArguments serve_arguments;
  JoinArguments join_arguments;
  TileArguments tile_arguments;
  FrameArguments frame_arguments;
  CLI::App* bake = add_bake(app, bake_arguments);
  add_tile_options(*bake, tile_arguments);
  const CLI::App* info = add_info(app, info_arguments);
  const CLI::App* pose = add_pose(app, pose_arguments);
  const CLI::App* play = add_play(app, play_arguments);
  const CLI::App* molang = add_molang(app, molang_arguments);
  const CLI::App* simulate = add_simulate(app, simulate_arguments);
  const CLI::App* serve = add_serve(app, serve_arguments);
  const CLI::App* join = add_join(app, join_arguments);
  const CLI::App* frame = add_frame(app, frame_arguments);
  const CLI::App* schema =
      app.add_subcommand("schema", "Print the JSON Schema of a character file");
  app.footer(overview);
  hide_minus_signs(words);
  try {
    app.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : exit_usage;
  }

  HeldOutput output;
  if (frame->parsed()) {
    run_frame(frame_arguments);
  } else if (bake->parsed() && bakes_folder(bake_arguments) && !tile_arguments.is_chosen) {
    run_bake_folder(bake_arguments);
  } else if (bake->parsed() && bakes_tiles(bake_arguments, tile_arguments)) {
    run_bake_tiles(bake_arguments, tile_arguments);
  } else if (bake->parsed()) {
    run_bake(bake_arguments);
  } else if (info->parsed()) {
    run_info(info_arguments);
  } else if (pose->parsed()) {
    output.allow_streaming();
    run_pose(pose_arguments);
  } else if (play->parsed()) {
    output.allow_streaming();
    run_play(play_arguments);
  } else if (schema->parsed()) {
    std::cout << character_schema();
  } else if (molang->parsed()) {
    run_molang(molang_arguments);
  } else if (simulate->parsed()) {
    run_simulate(simulate_arguments);
  } else if (serve->parsed()) {
    run_serve(serve_arguments);
  } else if (join->parsed()) {
    run_join(join_arguments);
  } else {
    std::cerr << app.help();
    return exit_usage;
  }
  if (!std::cout.flush()) {
    refuse("cannot write to standard output");
  }
  return 0;
}

}  // namespace
}  // namespace tactus::apps

int main(int argc, char** argv) {
  tactus::apps::reserve_stack();
  try {
    return tactus::apps::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << "tactus: " << error.what() << '\n';
    return tactus::apps::exit_failure;
  }
}
