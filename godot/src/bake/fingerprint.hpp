#pragma once

#include <cstdint>
#include <string_view>

#include "tactus/source/model.hpp"

namespace tactus::godot {

/// A hash of what a bake reads. Numbers are rounded, so that saving them as text changes nothing.
class Fingerprint {
 public:
  void add(std::string_view text);
  void add(double number);
  void add(const source::Joint& joint);
  void add(const source::Clip& clip);

  [[nodiscard]] std::int64_t value() const { return static_cast<std::int64_t>(hash_); }

 private:
  template <typename... Whole>
  void add_whole(Whole... numbers);

  void add_value(const source::Value& value);
  void add_property(const source::PropertyTrack& track);
  void add_events(const source::Clip& clip);

  std::uint64_t hash_ = 0;
};

}  // namespace tactus::godot
