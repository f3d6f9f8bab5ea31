#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/play/timeline.hpp"
#include "tactus/io/file.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/real.hpp"
#include "tactus/math/text.hpp"
#include "tactus/playback/world.hpp"
#include "tactus/pose/poser.hpp"

namespace tactus::apps {
namespace {

using Json = nlohmann::ordered_json;

/// One entity in a world of its own.
struct Scene {
  explicit Scene(const Library& library)
      : world(or_refuse(World::create({.tick_rate = library.tick_rate(), .history = 0}))),
        entity(or_refuse(world.spawn(library))) {}

  void apply(const ScriptLine& line) {
    within("line " + std::to_string(line.number), [&] {
      for (const auto& [name, value] : line.assignments) {
        or_refuse(world.set_variable(entity, name, value));
      }
      if (line.is_command()) {
        or_refuse(world.apply(entity, line.controller, line.command));
      } else if (!line.parameter.empty()) {
        or_refuse(set_parameter(line.parameter, line.numbers, line.choice));
      }
    });
  }

  Result<void> set_parameter(const std::string& name, std::span<const Fixed> numbers,
                             const std::string& choice) {
    switch (numbers.size()) {
      case 0:
        return world.request(entity, name, choice);
      case 1:
        return world.set_parameter(entity, name, numbers[0]);
      case 2:
        return world.set_parameter(entity, name, Vec2{numbers[0], numbers[1]});
      case 3:
        return world.set_parameter(entity, name, Vec3{numbers[0], numbers[1], numbers[2]});
      default:
        return world.set_parameter(entity, name,
                                   Quat{numbers[0], numbers[1], numbers[2], numbers[3]});
    }
  }

  World world;
  Entity entity;
};

/// Finds a bad command before anything is printed, even one after the last tick.
void check_commands(const Script& script, const Library& library, Tick until) {
  Scene scene(library);
  for (const ScriptLine& line : script.lines) {
    or_refuse(scene.world.advance(std::min(line.tick, until)));
    scene.apply(line);
    if (line.tick > until && line.is_command()) {
      or_refuse(scene.world.apply(scene.entity, line.controller, ClearQueue()));
    }
  }
}

/// A controller is made by naming it, so a mistyped one would go unnoticed.
void warn_of_idle_controllers(const Script& script, const std::string& label) {
  if (script.lines.empty()) {
    std::cerr << "tactus: warning: " << label << ": it has no commands\n";
  }
  std::set<std::string> accounted_for;
  for (const ScriptLine& line : script.lines) {
    if (std::holds_alternative<Play>(line.command) || std::holds_alternative<Queue>(line.command) ||
        std::holds_alternative<RunMachine>(line.command) || !line.is_command()) {
      accounted_for.insert(line.controller);
    }
  }
  for (const ScriptLine& line : script.lines) {
    if (accounted_for.insert(line.controller).second) {
      std::cerr << "tactus: warning: " << label << ": line " << line.number << ": controller "
                << quote(line.controller) << " never plays a clip\n";
    }
  }
}

/// Prints each tick as it comes, so that memory does not grow with their number.
class JsonReport {
 public:
  JsonReport(const Rig& rig, Scene& scene) : scene_(scene), poser_(rig), pose_(rig) {
    std::cout << R"({"ticks":[)";
  }

  void add_command(const ScriptLine& /*line*/) {}
  void add_event(const Event& event) { events_.push_back(event.name); }

  void add_tick(Tick tick, Sample& sample) {
    or_refuse(poser_.pose(sample, pose_));
    Json controllers = Json::object();
    for (const ControllerStatus& status : sample.controllers()) {
      if (status.playing) {
        controllers[std::string(status.name)] = {{"clip", status.clip},
                                                 {"position", to_double(status.position)}};
      }
    }
    for (const ShownClip& clip : sample.clips()) {
      if (const std::string controller(clip.controller);
          !clip.node.empty() && controllers.contains(controller)) {
        controllers[controller]["nodes"].push_back({{"node", clip.node},
                                                    {"clip", clip.clip},
                                                    {"position", to_double(clip.position)},
                                                    {"weight", to_double(clip.share)}});
      }
    }
    Json entry{{"tick", tick},
               {"checksum", hex(pose_.checksum())},
               {"state", hex(or_refuse(scene_.world.checksum(scene_.entity)))},
               {"controllers", controllers},
               {"events", std::exchange(events_, Json::array())}};
    if (const Motion motion = sample.motion_total(); motion != Motion()) {
      const auto [x, y, z] = motion.position;
      const Quat& q = motion.rotation;
      entry["motion"] = {
          {"position", {to_double(x), to_double(y), to_double(z)}},
          {"rotation", {to_double(q.x), to_double(q.y), to_double(q.z), to_double(q.w)}}};
    }
    std::cout << (tick == 0 ? "" : ",") << entry;
  }

  static void print() { std::cout << "]}\n"; }

 private:
  Scene& scene_;
  Poser poser_;
  ModelPose pose_;
  Json events_ = Json::array();
};

template <typename Report>
void run_script(const Script& script, Tick until, Scene& scene, Report report) {
  or_refuse(scene.world.on_event([&](const Event& event) { report.add_event(event); }));
  Sample sample;
  auto line = script.lines.begin();
  for (Tick tick = 0; tick <= until && std::cout; ++tick) {
    or_refuse(scene.world.advance(tick));
    for (; line != script.lines.end() && line->tick == tick; ++line) {
      report.add_command(*line);
      scene.apply(*line);
    }
    or_refuse(scene.world.end_tick());
    or_refuse(scene.world.sample(scene.entity, sample));
    report.add_tick(tick, sample);
  }
  report.print();
}

}  // namespace

void run_play(const PlayArguments& arguments) {
  const Pack pack = or_refuse(load_pack(arguments.pack));
  const std::vector<std::byte> text = or_refuse(read_file(arguments.script));
  const std::string label = printable(arguments.script);
  const Script script = or_refuse(label, parse_script(text, pack));
  const Library library = or_refuse(printable(arguments.pack), Library::create(script.library));
  within(label, [&] {
    check_commands(script, library, arguments.until);
    warn_of_idle_controllers(script, label);
    Scene scene(library);
    if (arguments.json) {
      run_script(script, arguments.until, scene, JsonReport(pack.rig(), scene));
    } else {
      run_script(script, arguments.until, scene, Timeline(script, arguments.until));
    }
  });
}

}  // namespace tactus::apps
