#include "scene/property_writer.hpp"

#include <algorithm>

#include "errors.hpp"

namespace tactus::godot {
namespace {

template <std::size_t... Kinds>
Value default_of(std::size_t kind, std::index_sequence<Kinds...> /*kinds*/) {
  return std::array{Value(std::in_place_index<Kinds>)...}[kind];
}

bool holds(std::string_view whole, std::string_view part) {
  return part.starts_with(whole) && part.substr(whole.size()).starts_with(':');
}

}  // namespace

PropertyWriter::Slot& PropertyWriter::add_slot(const PropertyValue& value) {
  const PartName name = parse_part_name(value.name, value.value);
  auto binding = std::ranges::find_if(bindings_, [&](const Binding& other) {
    return other.target.path() == name.path && &other.target.layout() == name.layout;
  });
  if (binding == bindings_.end() || name.layout->parts.size() == 1) {
    binding = bindings_.emplace(bindings_.end(), name.path, *name.layout);
    for (Binding& other : bindings_) {
      if (holds(other.target.path(), name.path) || holds(name.path, other.target.path())) {
        other.overlaps = binding->overlaps = has_overlaps_ = true;
      }
    }

    // A pack from elsewhere may lack some of the parts.
    for (std::size_t part = 0; part < name.layout->parts.size(); ++part) {
      binding->parts[part] = default_of(name.layout->parts[part].kind,
                                        std::make_index_sequence<std::variant_size_v<Value>>());
    }
  }
  slots_.resize(std::max(slots_.size(), value.index + 1));
  Slot& slot = slots_[value.index];
  slot.binding = static_cast<std::uint32_t>(binding - bindings_.begin());
  slot.part = static_cast<std::uint8_t>(name.part);
  return slot;
}

void PropertyWriter::write(std::span<const PropertyValue> values, Origin lowest, Origin rewritten) {
  const auto keeps_its_value = [&](const PropertyValue& value) {
    return value.origin >= lowest && slot_of(value).has_value;
  };
  const bool has_lost =
      std::cmp_less(std::ranges::count_if(values, keeps_its_value), slots_with_values_);
  if (has_lost) {
    restore_lost(values, lowest);
  }
  if (has_overlaps_ && (has_lost || rewritten != Origin::continuous_track)) {
    forget_overlapping();
  }
  update(values, lowest, rewritten);
}

void PropertyWriter::update(std::span<const PropertyValue> values, Origin lowest,
                            Origin rewritten) {
  // Finding an object takes a lock, and its tracks usually come together.
  gd::ObjectId found_id{};
  GDExtensionObjectPtr found = nullptr;
  bool is_binding_due = false;
  for (std::size_t index = 0; index < values.size(); ++index) {
    const PropertyValue& value = values[index];
    if (value.origin < lowest) {
      continue;
    }
    Slot& slot = slot_of(value);
    const auto stamp = static_cast<std::uint16_t>(value.stamp);
    const bool is_at_a_key = stamp != 0 && stamp != std::exchange(slot.stamp, stamp);
    const bool is_due =
        value.origin >= rewritten || is_at_a_key || !slot.has_value || slot.value != value.value;
    if (!is_due && !is_binding_due) {
      continue;
    }
    slot.value = value.value;
    slots_with_values_ += std::exchange(slot.has_value, true) ? 0U : 1U;
    if (slot.setter && slot.object != found_id) {
      found_id = slot.object;
      found = gd::Object(found_id).pointer();
    }
    if (slot.setter && found != nullptr) {
      const PlainValue plain = to_plain(value.value);
      slot.setter.call_raw(found, &plain, nullptr);
      continue;
    }
    Binding& binding = bindings_[slot.binding];
    binding.parts[slot.part] = value.value;
    binding.has_failed &= rewritten == Origin::continuous_track;

    // The parts of one property come together, and it is set with the last of them.
    const std::uint32_t own_binding = slot.binding;
    is_binding_due = index + 1 < values.size() && slot_of(values[index + 1]).binding == own_binding;
    if (!is_binding_due && !bindings_[own_binding].has_failed) {
      flush(slots_[value.index]);

      // That may have run a script.
      found_id = {};
    }
  }
}

void PropertyWriter::restore_lost(std::span<const PropertyValue> values, Origin lowest) {
  std::vector<bool> is_given(slots_.size());
  for (const PropertyValue& value : values) {
    if (value.origin >= lowest) {
      is_given[value.index] = true;
    }
  }
  for (std::size_t index = 0; index < slots_.size(); ++index) {
    Slot& slot = slots_[index];
    if (is_given[index] || !std::exchange(slot.has_value, false)) {
      continue;
    }
    --slots_with_values_;
    slot.setter = {};
    Binding& binding = bindings_[slot.binding];
    const gd::Object object(binding.original_of);
    if (std::exchange(binding.is_written, false) && object) {
      binding.target.set(object, std::exchange(binding.original, {}));
    }
  }
}

void PropertyWriter::forget_overlapping() {
  for (Slot& slot : slots_) {
    if (slot.has_value && bindings_[slot.binding].overlaps) {
      slot.has_value = false;
      --slots_with_values_;
    }
  }
}

void PropertyWriter::assume(std::span<const PropertyValue> values) {
  for (const PropertyValue& value : values) {
    if (value.origin == Origin::held || value.origin == Origin::resting_clip) {
      Slot& slot = slot_of(value);
      slot.value = bindings_[slot.binding].parts[slot.part] = value.value;
      slot.stamp = static_cast<std::uint16_t>(value.stamp);
      slots_with_values_ += std::exchange(slot.has_value, true) ? 0U : 1U;
    }
  }
}

void PropertyWriter::flush(Slot& slot) {
  Binding& binding = bindings_[slot.binding];
  PropertyTarget& target = binding.target;
  slot.setter = {};
  try {
    gd::Object object = target.object();
    if (!object) {
      object = target.bind(scene_);
      binding.is_written &= object.id() == binding.original_of;
    }
    if (!std::exchange(binding.is_written, true)) {
      binding.original = target.get(object);
      binding.original_of = object.id();
    }
    slot.setter = target.plain_setter();
    slot.object = binding.original_of;
    target.set(object, binding.parts.data(), constants_);
  } catch (const InputError& refusal) {
    binding.has_failed = true;
    scene_.report(target.path(), refusal.what());
  }
}

void PropertyWriter::draw(std::span<const PropertyValue> values, Frame frame) {
  auto& undrawn = undrawn_[static_cast<std::size_t>(frame)];
  std::array<Value, max_parts> drawn_parts;
  for (const PropertyValue& value : values) {
    if (value.origin != Origin::continuous_track) {
      continue;
    }
    // One part at a time, on top of those before it.
    const Slot& slot = slot_of(value);
    const Binding& binding = bindings_[slot.binding];
    const gd::Object object = binding.target.object();
    const bool is_interpolated = binding.target.is_transform() && is_interpolated_by_engine(object);
    if (!object || is_interpolated != (frame == Frame::physics)) {
      continue;
    }
    if (undrawn.empty() || undrawn.back().first != slot.binding) {
      undrawn.emplace_back(slot.binding, binding.target.get(object));
      drawn_parts = binding.parts;
    }
    drawn_parts[slot.part] = value.value;
    binding.target.set(object, drawn_parts.data(), constants_);
  }
}

void PropertyWriter::put_back(Frame frame) {
  auto& undrawn = undrawn_[static_cast<std::size_t>(frame)];
  for (; !undrawn.empty(); undrawn.pop_back()) {
    const PropertyTarget& target = bindings_[undrawn.back().first].target;
    if (const gd::Object object = target.object()) {
      target.set(object, undrawn.back().second);
    }
  }
}

std::vector<Capture> PropertyWriter::capture(const Clip& clip) const {
  std::vector<Capture> captures;
  for (const auto& [property, first_key] : clip.captures()) {
    const PartName name = parse_part_name(property, first_key);
    PropertyTarget target(name.path, *name.layout);
    try {
      const gd::Variant present = target.get(target.bind(scene_));
      if (target.layout().split != nullptr && !present.is_nil()) {
        captures.push_back(
            {property, to_fixed_value(target.layout().from_variant(present)[name.part])});
      }
    } catch (const InputError& refusal) {
      scene_.report(target.path(), refusal.what());
    }
  }
  return captures;
}

void PropertyWriter::unbind() {
  for (Binding& binding : bindings_) {
    binding.target.unbind();
    binding.has_failed = false;
  }
  for (Slot& slot : slots_) {
    slot.setter = {};
  }
}

}  // namespace tactus::godot
