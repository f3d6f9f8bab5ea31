#pragma once

#include <cstddef>
#include <new>
#include <span>
#include <utility>

#include "playback/state/state.hpp"

// A state as one run of memory, for this process alone. saving/state_writer.hpp has the portable
// form.
//
// Each controller's head is followed by its entries. The root motion, the graphs and the other
// lists come after them all, so that firing events reads only the first few cache lines.
namespace tactus::detail {

/// Most root motion neither turns nor scales, and then takes a third of the room.
enum class PackedMotion : std::uint8_t { absent, positions, whole };

struct EntityHead {
  std::uint32_t library = 0;
  std::uint16_t controllers = 0;

  /// Most states have nothing but entries, and perhaps root motion.
  bool has_lists = false;
  PackedMotion motion = PackedMotion::absent;
};

struct ControllerHead {
  ControllerCore core;
  std::uint32_t entries = 0;
  std::uint32_t graphs = 0;
};

/// The lengths of a run's lists, which follow.
struct GraphHead {
  GraphRunCore core;
  std::uint16_t clips = 0;
  std::uint16_t selectors = 0;
  std::uint16_t shown = 0;
  std::uint16_t outgoing = 0;
};

struct PackedGraph {
  const GraphRunCore& core;
  std::span<const ClipState> clips;
  std::span<const SelectorState> selectors;
  std::span<const ShownNode> shown;
  std::span<const ShownNode> outgoing;
};

struct MotionPositions {
  Tick tick = 0;
  Vec3 before_last_tick;
  Vec3 total;
};

/// Added to a packed parameter's index once it has been set back to its initial value in place.
inline constexpr std::uint32_t unset_parameter_bit = 1U << 31;

template <typename Item>
const Item& read_packed(const std::byte*& packed) {
  return *std::launder(reinterpret_cast<const Item*>(std::exchange(packed, packed + sizeof(Item))));
}

inline std::uint32_t library_of(const std::byte* packed) {
  return read_packed<EntityHead>(packed).library;
}

/// Calls visit(controller, entry) for each controller that has any.
template <typename Visit>
void for_each_newest_entry(const std::byte* packed, Visit visit) {
  for (std::size_t left = read_packed<EntityHead>(packed).controllers; left > 0; --left) {
    const auto& head = read_packed<ControllerHead>(packed);
    if (head.entries != 0) {
      packed += (head.entries - 1) * sizeof(BlendEntry);
      visit(head.core, read_packed<BlendEntry>(packed));
    }
  }
}

PackedMotion form_of_motion(const EntityState& state);
EntityHead head_of(const EntityState& state);
std::size_t packed_size(const EntityHead& head, const EntityState& state);

/// Both take memory aligned to 8 bytes.
void pack_state(const EntityHead& head, const EntityState& state, std::byte* out);
void unpack_state(const std::byte* packed, EntityState& state);

struct PackedInputs {
  std::span<const ParameterValue> parameters;
  std::span<const molang::Cell> variables;

  /// The first of the graphs that they steer.
  const std::byte* graphs = nullptr;
  std::size_t graph_count = 0;
};

PackedGraph read_packed_graph(const std::byte*& packed);

/// Finds them without unpacking the rest.
PackedInputs inputs_of(const std::byte* packed);

/// Its lists keep their capacity.
void clear_state(EntityState& state);

}  // namespace tactus::detail
