#include "support/test_scene.hpp"

#include <array>

namespace tactus::test {

source::Clip clip_with_keys(const std::string& name, double length,
                            const std::vector<std::pair<double, std::string>>& keys) {
  source::Clip clip{.name = name, .length = seconds(length)};
  for (const auto& [tick, key] : keys) {
    clip.events.push_back({seconds(tick), key});
  }
  return clip;
}

source::PropertyTrack track_of(const std::string& name,
                               const std::vector<std::pair<double, source::Value>>& keys) {
  source::PropertyTrack track{name};
  for (const auto& [tick, value] : keys) {
    track.keys.push_back({seconds(tick), value});
  }
  return track;
}

Pack pack_of(std::vector<source::Clip> clips) {
  return must(bake({.clips = std::move(clips)})).pack;
}

Library library_of(std::vector<source::Clip> clips, LibraryDefinition definition) {
  definition.packs.push_back({pack_of(std::move(clips))});
  return must(Library::create(definition));
}

TestScene::TestScene(const Library& library, const WorldOptions& options)
    : world(must(World::create(options))), entity(must(world.spawn(library))) {
  must(world.on_event([this](const Event& event) {
    events.push_back(event);
    if (react) {
      react(event);
    }
  }));
}

Names TestScene::apply(const Command& command, std::string_view controller) {
  must(world.apply(entity, controller, command));
  must(world.end_tick());
  return take_events();
}

Names TestScene::advance(Tick tick) {
  must(world.advance(tick));
  return take_events();
}

Names TestScene::rewind(Tick tick) {
  must(world.rewind(tick));
  return take_events();
}

Names TestScene::take_events() {
  const std::array<std::string, 4> occasions{"", "replay:", "undo:", "cancel:"};
  Names names;
  for (; taken_ < events.size(); ++taken_) {
    const Event& event = events[taken_];
    const std::string state = event.kind == EventKind::enter  ? "enter "
                              : event.kind == EventKind::exit ? "exit "
                                                              : "";
    names.push_back(occasions.at(static_cast<std::size_t>(event.occasion)) + state +
                    std::string(event.name) + '@' + std::to_string(event.tick));
  }
  return names;
}

Sample& TestScene::sample() {
  must(world.sample(entity, sample_));
  return sample_;
}

ControllerStatus TestScene::status(std::string_view controller) {
  return sample().controller(controller).value();
}

double TestScene::share(std::string_view clip) {
  double total = 0;
  for (const ShownClip& shown : sample().clips()) {
    total += shown.clip == clip ? to_double(shown.share) : 0;
  }
  return total;
}

std::optional<double> TestScene::real(std::string_view property) {
  const std::optional<Value> value = sample().property(property);
  return value ? std::optional(to_double(std::get<Fixed>(*value))) : std::nullopt;
}

std::vector<std::byte> TestScene::save() {
  std::vector<std::byte> bytes;
  world.save(bytes);
  return bytes;
}

}  // namespace tactus::test
