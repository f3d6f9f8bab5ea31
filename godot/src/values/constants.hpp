#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "bind/engine.hpp"
#include "tactus/pack/value.hpp"
#include "tactus/source/tracks.hpp"

// A constant is an engine value that a pack has no type for. The pack holds its key:
//   "data:" and the value's bytes, for plain data
//   a path, for a resource with a file of its own
//   "held:" and a number, for anything else, which only the baked library can keep
namespace tactus::godot {

/// Empty unless it is a resource with a file of its own.
std::string file_of(const gd::Variant& value);

/// Gives keys to the constants of one animation.
class ConstantWriter {
 public:
  explicit ConstantWriter(std::string animation) : animation_(std::move(animation)) {}

  source::Resource add(const gd::Variant& value);

  /// A server can read the common types. If that rounds or changes any, the exact ones follow, as
  /// one more argument.
  std::vector<source::Value> add_arguments(const gd::Array& arguments);

  /// By key, all that are or hold resources. The library keeps them, so that exports have them.
  [[nodiscard]] const gd::Dictionary& held() const { return held_; }

 private:
  std::string animation_;
  gd::Dictionary held_;
};

class ConstantReader {
 public:
  void add(const gd::Dictionary& held);

  [[nodiscard]] gd::Variant read(const Resource& key) const;
  [[nodiscard]] std::vector<gd::Variant> read_arguments(std::span<const Value> arguments) const;

 private:
  std::map<std::string, gd::Variant, std::less<>> held_;
};

}  // namespace tactus::godot
