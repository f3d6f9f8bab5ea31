#include "playback/packed_state.hpp"

#include <cstring>
#include <new>

namespace tactus::detail {
namespace {

struct EntityHead {
  std::uint32_t library = 0;
  std::uint32_t controllers = 0;
  std::array<std::uint32_t, 4> counts{};
};

struct ControllerHead {
  ControllerCore core;
  std::array<std::uint16_t, 5> counts{};
};

template <typename State, typename Visit>
void for_each_entity_list(State& state, Visit visit) {
  visit(0U, state.parameters);
  visit(1U, state.latches);
  visit(2U, state.deferred);
  visit(3U, state.motion);
}

template <typename State, typename Visit>
void for_each_controller_list(State& controller, Visit visit) {
  visit(0U, controller.entries);
  visit(1U, controller.queue);
  visit(2U, controller.successors);
  visit(3U, controller.captures);
  visit(4U, controller.owed);
}

template <typename Item>
std::size_t bytes_of(const std::vector<Item>& list) {
  static_assert(std::is_trivially_copyable_v<Item> && sizeof(Item) % 8 == 0);
  return list.size() * sizeof(Item);
}

template <typename Item>
void pack_list(const std::vector<Item>& list, std::byte*& out) {
  for (const Item& item : list) {
    new (out) Item(item);
    out += sizeof(Item);
  }
}

template <typename Item>
const Item& next_item(const std::byte*& packed) {
  return *std::launder(reinterpret_cast<const Item*>(std::exchange(packed, packed + sizeof(Item))));
}

template <typename Item>
void unpack_list(const std::byte*& packed, std::size_t count, std::vector<Item>& list) {
  list.clear();
  for (std::size_t index = 0; index < count; ++index) {
    list.push_back(next_item<Item>(packed));
  }
}

}  // namespace

std::size_t packed_size(const EntityState& state) {
  std::size_t size = sizeof(EntityHead) + state.controllers.size() * sizeof(ControllerHead);
  const auto count = [&](std::size_t /*index*/, const auto& list) { size += bytes_of(list); };
  for (const Controller& controller : state.controllers) {
    for_each_controller_list(controller, count);
  }
  for_each_entity_list(state, count);
  return size;
}

void pack_state(const EntityState& state, std::byte* out) {
  auto* head =
      new (out) EntityHead{state.library, static_cast<std::uint32_t>(state.controllers.size())};
  out += sizeof(EntityHead);
  for (const Controller& controller : state.controllers) {
    auto* controller_head = new (out) ControllerHead{controller};
    out += sizeof(ControllerHead);
    for_each_controller_list(controller, [&](std::size_t index, const auto& list) {
      controller_head->counts[index] = static_cast<std::uint16_t>(list.size());
      pack_list(list, out);
    });
  }
  for_each_entity_list(state, [&](std::size_t index, const auto& list) {
    head->counts[index] = static_cast<std::uint32_t>(list.size());
    pack_list(list, out);
  });
}

void unpack_state(const std::byte* packed, EntityState& state) {
  const auto& head = next_item<EntityHead>(packed);
  state.library = head.library;
  state.controllers.resize(head.controllers);
  for (Controller& controller : state.controllers) {
    const auto& controller_head = next_item<ControllerHead>(packed);
    static_cast<ControllerCore&>(controller) = controller_head.core;
    for_each_controller_list(controller, [&](std::size_t index, auto& list) {
      unpack_list(packed, controller_head.counts[index], list);
    });
  }
  for_each_entity_list(
      state, [&](std::size_t index, auto& list) { unpack_list(packed, head.counts[index], list); });
}

}  // namespace tactus::detail
