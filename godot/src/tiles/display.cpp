#include "tiles/display.hpp"

#include <algorithm>

#include "player/while_set.hpp"

namespace tactus::godot {
namespace {

/// tactus_tile_clock, as tile.gdshaderinc declares it.
struct ClockUniform {
  static constexpr gd::Type type = GDEXTENSION_VARIANT_TYPE_VECTOR4I;
  std::uint32_t low_ms = 0;
  std::uint32_t high_ms = 0;
  std::uint32_t has_phases = 0;
  std::uint32_t unused = 0;
};

void publish(TileTime time) {
  static const gd::ConstantName name("tactus_tile_clock");
  static const gd::RenderingServer server = gd::RenderingServer::singleton();
  server.global_shader_parameter_set(
      name, ClockUniform{static_cast<std::uint32_t>(time.ms),
                         static_cast<std::uint32_t>(time.ms >> 32), time.has_phases ? 1U : 0U});
}

bool has_gone(const TileDisplay::Subscriber& subscriber) {
  return subscriber.owner.expired() || !gd::Handle(subscriber.target);
}

}  // namespace

TileDisplay& TileDisplay::instance() {
  static TileDisplay display;
  return display;
}

void TileDisplay::declare_uniform() {
  constexpr const char* setting = "shader_globals/tactus_tile_clock";
  const gd::Dictionary declaration{{"type", "ivec4"}, {"value", ClockUniform()}};
  gd::ProjectSettings::singleton().set_setting(setting, declaration);
  // A setting at its initial value is not saved in the project.
  gd::ProjectSettings::singleton().set_initial_value(setting, declaration);
}

void TileDisplay::show(TileTime time) {
  if (std::exchange(now_, time) != time) {
    publish(time);
  }
  if (is_showing_) {
    return;
  }
  if (has_pending_.load(std::memory_order_relaxed)) {
    take_pending();
  }
  if (const std::span<const FrameWatch::Change> changes = watch_.update(time); !changes.empty()) {
    show_changes(changes);
  }
}

void TileDisplay::subscribe(Subscriber subscriber) {
  subscriber.show(gd::Handle(subscriber.target),
                  subscriber.flipbook.at(now_, subscriber.options.shift_ms));
  if (subscriber.flipbook.frame_count() > 1) {
    const std::scoped_lock lock(mutex_);
    pending_.push_back(std::move(subscriber));
    has_pending_ = true;
  }
}

std::weak_ptr<const void> TileDisplay::begin_binding(const gd::Material& material) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(bindings_, [](const auto& binding) { return !gd::Handle(binding.first); });
  return bindings_[material.id()] = std::make_shared<const bool>();
}

void TileDisplay::clear() {
  const std::scoped_lock lock(mutex_);
  pending_.clear();
  subscribers_.clear();
  watch_ = {};
}

void TileDisplay::take_pending() {
  // One that holds its last frame never changes again, so only this finds that it has gone.
  for (std::size_t id = 0; id < subscribers_.size(); ++id) {
    if (subscribers_[id].show && subscribers_[id].owner.expired()) {
      drop(id);
    }
  }
  const std::scoped_lock lock(mutex_);
  for (Subscriber& subscriber : std::exchange(pending_, {})) {
    const std::size_t id = watch_.add(std::move(subscriber.flipbook), subscriber.options);
    subscribers_.resize(std::max(subscribers_.size(), id + 1));
    subscribers_[id] = std::move(subscriber);
  }
  has_pending_ = false;
}

void TileDisplay::show_changes(std::span<const FrameWatch::Change> changes) {
  const WhileSet showing(is_showing_, true);
  for (const auto& [id, shown] : changes) {
    const Subscriber& subscriber = subscribers_[id];
    if (has_gone(subscriber)) {
      drop(id);
    } else {
      // This holds a reference, since a handler of its signals may drop the last other one.
      const auto target = gd::Handle(subscriber.target).as<gd::Object>();
      subscriber.show(target, shown);
    }
  }
}

void TileDisplay::drop(std::size_t id) {
  watch_.remove(id);
  subscribers_[id] = {};
}

}  // namespace tactus::godot
