#pragma once

#include "bind/class_binder.hpp"
#include "tactus/flipbook/clock.hpp"

namespace tactus::godot {

/// TactusTileClock: it steps a TileClock, and puts its time on the display.
class TileClockNode : public gd::Extends<gd::Node> {
 public:
  static constexpr const char* class_name = "TactusTileClock";
  static void bind();

  TileClockNode();

  void on_notification(int what) override;
  [[nodiscard]] std::string describe() const override;

 private:
  void show() const;
  void update_processing() const;
  void follow_source();

  void step(double seconds);
  void pin(double ms);
  void unpin();
  [[nodiscard]] bool is_pinned() const { return clock_.is_pinned(); }
  [[nodiscard]] std::int64_t ms() const { return static_cast<std::int64_t>(clock_.now().ms); }

  [[nodiscard]] std::int64_t kind() const { return static_cast<std::int64_t>(clock_.kind()); }
  void set_kind(std::int64_t kind);
  void set_automatic(bool is_automatic);
  void set_source(const gd::NodePath& path);
  void set_tick(Tick tick);
  void store_tick(Tick tick);
  [[nodiscard]] bool is_enabled() const { return clock_.is_enabled(); }
  void set_enabled(bool is_enabled);

  TileClock clock_;
  Tick tick_ = 0;
  bool is_automatic_ = true;
  gd::NodePath source_;
  bool has_source_ = false;
};

}  // namespace tactus::godot
