#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "bind/engine.hpp"
#include "tactus/flipbook/frame_watch.hpp"

namespace tactus::godot {

/// The time that all tiles show. There is one, since shaders read it from a global uniform.
class TileDisplay {
 public:
  /// Something that shows one frame at a time. It is dropped once its owner or its target has
  /// gone, so it must not keep the target alive.
  struct Subscriber {
    Flipbook flipbook;
    WatchOptions options;
    std::weak_ptr<const void> owner;
    gd::ObjectId target{};
    std::function<void(const gd::Handle& target, const ShownFrame& shown)> show;
  };

  static TileDisplay& instance();

  /// A shader that names the uniform compiles only if the project's settings have it.
  static void declare_uniform();

  [[nodiscard]] TileTime now() const { return now_; }

  /// Gives shaders the time, and subscribers their frames if those have changed.
  void show(TileTime time);

  /// Shows it its frame at once. Resources load on any thread, so any may call this.
  void subscribe(Subscriber subscriber);

  /// An owner for a material's subscriber. It goes when the material does, or is bound again.
  std::weak_ptr<const void> begin_binding(const gd::Material& material);

  /// Subscribers hold textures, which must go before the engine does.
  void clear();

 private:
  void take_pending();
  void show_changes(std::span<const FrameWatch::Change> changes);
  void drop(std::size_t id);

  TileTime now_{.has_phases = false};
  FrameWatch watch_;

  /// By the watch's ids.
  std::vector<Subscriber> subscribers_;

  /// A texture's signal can run a script, which may step the clock again.
  bool is_showing_ = false;

  std::mutex mutex_;
  std::vector<Subscriber> pending_;
  std::map<gd::ObjectId, std::shared_ptr<const bool>> bindings_;
  std::atomic<bool> has_pending_ = false;
};

}  // namespace tactus::godot
