#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "bake/engine_clip.hpp"
#include "tactus/source/model.hpp"

namespace tactus::godot {

/// A hash of what a bake reads, which is the same on every processor. Saving a scene changes
/// nothing in it: numbers count only as far as a float holds them, and a dictionary has no order.
class Fingerprint {
 public:
  void add_text(std::string_view text);
  void add_real(double number);

  template <typename... Whole>
  void add_whole(Whole... numbers) {
    (combine(static_cast<std::uint64_t>(numbers)), ...);
  }

  /// The items come out the same in any order. add_item() is given a fingerprint and an item.
  template <typename Items, typename AddItem>
  void add_unordered(const Items& items, AddItem add_item) {
    std::uint64_t sum = 0;
    for (const auto& item : items) {
      Fingerprint own;
      add_item(own, item);
      sum += own.hash_;
    }
    combine(sum);
  }

  /// Their names and parents.
  void add_bones(const source::Model& model);
  void add_rests(const source::Model& model);

  /// It must have been converted, which refuses a value that holds itself.
  void add_track(const EngineTrack& track);

  /// What a clip has besides its tracks' keys: its length, loop mode, undos and nested clips.
  void add_clip(const source::Clip& clip);

  [[nodiscard]] std::int64_t value() const { return static_cast<std::int64_t>(hash_); }

 private:
  void combine(std::uint64_t number);
  void add_reals(std::span<const double> numbers);
  void add_3d_keys(std::span<const EngineTrack::Key> keys);
  void add_value(const gd::Variant& value);

  std::uint64_t hash_ = 0;
};

}  // namespace tactus::godot
