#pragma once

#include <span>
#include <vector>

#include "scene/property_target.hpp"
#include "tactus/pack/clip.hpp"
#include "tactus/playback/command.hpp"
#include "tactus/playback/sample.hpp"

namespace tactus::godot {

/// Brings the scene's properties into line with a sample.
///
/// A property is set when its value changes or a key is reached, and on every tick while a
/// continuous track is moving it. Otherwise the game may set it itself. When it loses its value, as
/// after a rollback to before its first key, it gets back the one that it had then.
class PropertyWriter {
 public:
  using Origin = PropertyValue::Origin;

  PropertyWriter(Scene& scene, const ConstantReader& constants)
      : scene_(scene), constants_(constants) {}

  /// Values from below `lowest` count as none. Those from `rewritten` up are set even if unchanged.
  void write(std::span<const PropertyValue> values, Origin lowest, Origin rewritten);

  /// Takes it that the scene already has the values that no clip is moving.
  void assume(std::span<const PropertyValue> values);

  /// Sets the continuous properties for drawing alone, until put_back().
  void draw(std::span<const PropertyValue> values, Frame frame);
  void put_back(Frame frame);

  /// What the scene has now for a clip's capture tracks.
  [[nodiscard]] std::vector<Capture> capture(const Clip& clip) const;

  /// Looks for every target again, on the next write.
  void unbind();

  /// What most writes read, for prefetching.
  [[nodiscard]] std::span<const std::byte> working_set() const {
    return std::as_bytes(std::span(slots_));
  }

 private:
  /// One of the library's properties. It is a cache line, and all that most writes need.
  struct alignas(64) Slot {
    /// What the scene was last given, if `has_value`.
    Value value;

    /// Null unless the value is a whole native property that has been bound and written.
    gd::MethodBind setter;
    gd::ObjectId object{};

    std::uint32_t binding = unseen;

    /// The low bits of the last key's.
    std::uint16_t stamp = 0;
    std::uint8_t part = 0;
    bool has_value = false;
  };

  /// One of the scene's properties, which may take several slots.
  struct Binding {
    Binding(std::string_view path, const Layout& layout) : target(path, layout) {}

    bool is_written = false;

    /// It is not tried again until everything is rewritten.
    bool has_failed = false;

    /// Whether another is a part of it or holds it, as "position:y" and "position".
    bool overlaps = false;
    PropertyTarget target;
    std::array<Value, max_parts> parts;

    /// What the object had before the first write.
    gd::Variant original;
    gd::ObjectId original_of{};
  };

  static constexpr std::uint32_t unseen = ~0U;

  Slot& slot_of(const PropertyValue& value) {
    const bool is_known = value.index < slots_.size() && slots_[value.index].binding != unseen;
    return is_known ? slots_[value.index] : add_slot(value);
  }

  Slot& add_slot(const PropertyValue& value);
  void update(std::span<const PropertyValue> values, Origin lowest, Origin rewritten);
  void restore_lost(std::span<const PropertyValue> values, Origin lowest);

  /// Which of two that overlap is on top may have changed, though neither value has.
  void forget_overlapping();

  /// Sets a slot's binding the long way, binding it first if need be.
  void flush(Slot& slot);

  std::vector<Slot> slots_;
  std::size_t slots_with_values_ = 0;
  bool has_overlaps_ = false;
  Scene& scene_;
  const ConstantReader& constants_;
  std::vector<Binding> bindings_;

  /// For each Frame, what draw() replaced, by binding.
  std::array<std::vector<std::pair<std::size_t, gd::Variant>>, 2> undrawn_;
};

}  // namespace tactus::godot
