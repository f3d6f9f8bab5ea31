#include "tiles/stage.hpp"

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

bool has_gone(const TileStage::Follower& follower) {
  return follower.owner.expired() || !gd::Handle(follower.target);
}

}  // namespace

TileStage& TileStage::instance() {
  static TileStage stage;
  return stage;
}

void TileStage::declare_uniform() {
  constexpr const char* setting = "shader_globals/tactus_tile_clock";
  gd::Dictionary declaration;
  declaration.set("type", "ivec4");
  declaration.set("value", ClockUniform());
  gd::ProjectSettings::singleton().set_setting(setting, declaration);
  // A setting at its initial value is not saved in the project.
  gd::ProjectSettings::singleton().set_initial_value(setting, declaration);
}

void TileStage::show(TileTime time) {
  if (std::exchange(now_, time) != time) {
    publish(time);
  }
  if (is_showing_) {
    return;
  }
  if (has_newcomers_.load(std::memory_order_relaxed)) {
    take_newcomers();
  }
  if (const std::span<const FrameWatch::Change> changes = watch_.update(time); !changes.empty()) {
    show_changes(changes);
  }
}

void TileStage::follow(Follower follower) {
  follower.show(gd::Handle(follower.target), follower.flipbook.at(now_, follower.options.shift_ms));
  if (follower.flipbook.frame_count() > 1) {
    const std::scoped_lock lock(mutex_);
    newcomers_.push_back(std::move(follower));
    has_newcomers_ = true;
  }
}

std::weak_ptr<const void> TileStage::begin_binding(const gd::Material& material) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(bindings_, [](const auto& binding) { return !gd::Handle(binding.first); });
  return bindings_[material.id()] = std::make_shared<const bool>();
}

void TileStage::clear() {
  const std::scoped_lock lock(mutex_);
  newcomers_.clear();
  followers_.clear();
  watch_ = {};
}

void TileStage::take_newcomers() {
  // One that holds its last frame never changes again, so only this finds that it has gone.
  for (std::size_t id = 0; id < followers_.size(); ++id) {
    if (followers_[id].show && followers_[id].owner.expired()) {
      drop(id);
    }
  }
  const std::scoped_lock lock(mutex_);
  for (Follower& follower : std::exchange(newcomers_, {})) {
    const std::size_t id = watch_.add(std::move(follower.flipbook), follower.options);
    followers_.resize(std::max(followers_.size(), id + 1));
    followers_[id] = std::move(follower);
  }
  has_newcomers_ = false;
}

void TileStage::show_changes(std::span<const FrameWatch::Change> changes) {
  const WhileSet showing(is_showing_, true);
  for (const auto& [id, shown] : changes) {
    const Follower& follower = followers_[id];
    if (has_gone(follower)) {
      drop(id);
    } else {
      // This holds a reference, since a handler of its signals may drop the last other one.
      const auto target = gd::Handle(follower.target).as<gd::Object>();
      follower.show(target, shown);
    }
  }
}

void TileStage::drop(std::size_t id) {
  watch_.remove(id);
  followers_[id] = {};
}

}  // namespace tactus::godot
