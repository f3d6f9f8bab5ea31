#include "scene/property_writer.hpp"

#include <algorithm>

#include "errors.hpp"

namespace tactus::godot {
namespace {

template <std::size_t... Kinds>
Value default_of(std::size_t kind, std::index_sequence<Kinds...> /*kinds*/) {
  return std::array{Value(std::in_place_index<Kinds>)...}[kind];
}

}  // namespace

PropertyWriter::Slot PropertyWriter::add_slot(const PropertyValue& value) {
  const PartName name = parse_part_name(value.name, value.value);
  auto binding = std::ranges::find_if(bindings_, [&](const Binding& other) {
    return other.target.path() == name.path && &other.target.layout() == name.layout;
  });
  if (binding == bindings_.end() || name.layout->parts.size() == 1) {
    binding = bindings_.emplace(bindings_.end(), name.path, *name.layout);

    // A pack from elsewhere may lack some of the parts.
    for (std::size_t part = 0; part < name.layout->parts.size(); ++part) {
      binding->parts[part] = default_of(name.layout->parts[part].kind,
                                        std::make_index_sequence<std::variant_size_v<Value>>());
    }
  }
  slots_.resize(std::max(slots_.size(), value.index + 1));
  slots_[value.index] = {static_cast<std::uint32_t>(binding - bindings_.begin()),
                         static_cast<std::uint32_t>(name.part)};
  return slots_[value.index];
}

void PropertyWriter::write(std::span<const PropertyValue> values, Origin lowest, Origin rewritten) {
  const bool retries = rewritten != Origin::continuous_track;
  for (const PropertyValue& value : values) {
    if (value.origin < lowest) {
      continue;
    }
    const Slot slot = slot_of(value);
    Binding& binding = bindings_[slot.binding];
    Value& part = binding.parts[slot.part];
    binding.has_value = true;
    binding.has_failed &= !retries;
    if (value.origin >= rewritten || !binding.is_written || part != value.value) {
      binding.is_due = true;
      part = value.value;
    }
  }
  for (Binding& binding : bindings_) {
    if ((binding.is_due || binding.is_written != binding.has_value) && !binding.has_failed) {
      flush(binding);
    }
    binding.has_value = false;
    binding.is_due = false;
  }
}

void PropertyWriter::flush(Binding& binding) {
  PropertyTarget& target = binding.target;
  try {
    gd::Object object = target.object();
    if (!binding.has_value) {
      binding.is_written = false;
      if (object) {
        target.set(object, std::exchange(binding.original, {}));
      }
      return;
    }
    if (!object) {
      object = target.bind(scene_);
      binding.is_written &= object.id() == binding.original_of;
    }
    if (!std::exchange(binding.is_written, true)) {
      binding.original = target.get(object);
      binding.original_of = object.id();
    }
    target.set(object, binding.parts.data(), constants_);
  } catch (const Refusal& refusal) {
    binding.has_failed = true;
    scene_.report(target.path(), refusal.what());
  }
}

void PropertyWriter::draw(std::span<const PropertyValue> values) {
  for (const PropertyValue& value : values) {
    if (value.origin != Origin::continuous_track) {
      continue;
    }
    // One part at a time, on top of those before it.
    const Slot slot = slot_of(value);
    const Binding& binding = bindings_[slot.binding];
    const gd::Object object = binding.target.object();
    if (!object) {
      continue;
    }
    if (undrawn_.empty() || undrawn_.back().first != slot.binding) {
      undrawn_.emplace_back(slot.binding, binding.target.get(object));
      drawn_parts_ = binding.parts;
    }
    drawn_parts_[slot.part] = value.value;
    binding.target.set(object, drawn_parts_.data(), constants_);
  }
}

void PropertyWriter::put_back() {
  for (; !undrawn_.empty(); undrawn_.pop_back()) {
    const PropertyTarget& target = bindings_[undrawn_.back().first].target;
    if (const gd::Object object = target.object()) {
      target.set(object, undrawn_.back().second);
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
    } catch (const Refusal& refusal) {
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
}

}  // namespace tactus::godot
