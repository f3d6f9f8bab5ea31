// Placing a World's entities, and attaching them to one another.

#include "playback/placement/world_placement.hpp"

#include <algorithm>

#include "playback/placement/placement_inputs.hpp"
#include "playback/sample/sample_data.hpp"

namespace tactus {
namespace detail {
namespace {

/// With what handlers have asked for, which is yet to be applied.
PlacementInputs coming_placement_of(const LibraryData& library, const EntityState& state) {
  std::vector<ParameterValue> parameters = state.parameters;
  for (const TimedCommand& command : state.deferred) {
    if (const auto* set = std::get_if<ParameterValue>(&command.resolved)) {
      parameters.push_back(*set);
    }
  }
  return {library, parameters};
}

/// Sets those of the inputs that change(inputs) has changed.
template <typename Change>
Result<void> change_placement(WorldData& world, Entity entity, Change change) {
  return world.find(entity).and_then([&](const StateRecord* record) {
    const LibraryData& library = world.registry.library(library_of(record->packed()));
    const bool is_deferred = world.dispatcher.caller() != Dispatcher::Caller::game;
    if (is_deferred) {
      record->unpack(world.state);
    }
    const PlacementInputs before =
        is_deferred ? coming_placement_of(library, world.state)
                    : PlacementInputs(library, inputs_of(record->packed()).parameters);
    PlacementInputs after = before;
    change(after);
    std::array<ParameterValue, PlacementInputs::count> changes;
    std::size_t count = 0;
    for (std::uint32_t index = 0; index < PlacementInputs::count; ++index) {
      changes[count] = {library.first_placement_input + index, after[index]};
      count += after[index] != before[index] ? 1U : 0U;
    }
    return give_parameters(world, entity, std::span(changes).first(count));
  });
}

Result<void> check_attachment(const Attachment& attachment, EntitySource& source, Entity child) {
  Sample sample;
  const SampleData& found = sample.data();
  if (!source.sample(attachment.parent, source.present(), sample) || !found.library) {
    return fail("the parent has been destroyed, or was never spawned");
  }
  if (!find_mount(found.library->data(), hash_text(attachment.joint))) {
    return fail("the parent has no joint or locator named " + quote(attachment.joint));
  }
  std::vector<Entity> above{attachment.parent};
  while (above.back() != child) {
    const Entity next = coming_placement_of(found.library->data(), found.state).parent();
    if (std::ranges::count(above, next) != 0 || !source.sample(next, source.present(), sample)) {
      return {};
    }
    above.push_back(next);
  }
  return fail("that would make a cycle: the parent is this entity, or is attached to it");
}

}  // namespace

ClientView WorldSource::present() const {
  return {world() != nullptr ? world()->now : 0};
}

Tick WorldSource::oldest() const {
  return world() != nullptr ? world()->oldest : 0;
}

void WorldSource::list(const ClientView& view, std::vector<Entity>& out) {
  const Tick tick = std::min(floor(view.time), view.confirmed);
  for (std::size_t slot = 0; world() != nullptr && slot < world()->history.slot_count(); ++slot) {
    if (const StateRecord* record = world()->history.find(slot, history_time_in(view, tick));
        record != nullptr && record->is_alive()) {
      out.push_back(record->entity);
    }
  }
}

bool WorldSource::sample(Entity entity, const ClientView& view, Sample& out) {
  return *owner_ != nullptr && (*owner_)->sample_at(entity, view, out);
}

Entity parent_of(const WorldData& world, const StateRecord& record) {
  return PlacementInputs(world.registry.library(library_of(record.packed())),
                         inputs_of(record.packed()).parameters)
      .parent();
}

Result<void> replace_parent(WorldData& world, Entity entity, Entity parent) {
  return change_placement(world, entity,
                          [&](PlacementInputs& inputs) { inputs.set_parent(parent); });
}

}  // namespace detail

Result<void> World::place(Entity entity, const Placement& placement, Arrival arrival) {
  return detail::change_placement(
      *data_, entity, [&](detail::PlacementInputs& inputs) { inputs.place(placement, arrival); });
}

Result<void> World::attach(Entity entity, const Attachment& attachment) {
  detail::WorldSource own(*this);
  return attach(entity, attachment, own, entity);
}

Result<void> World::attach(Entity entity, const Attachment& attachment, EntitySource& source,
                           Entity handle_there) {
  return detail::check_attachment(attachment, source, handle_there).and_then([&] {
    return detail::change_placement(
        *data_, entity, [&](detail::PlacementInputs& inputs) { inputs.attach(attachment); });
  });
}

Result<void> World::detach(Entity entity, const Placement& placement) {
  return detail::change_placement(*data_, entity, [&](detail::PlacementInputs& inputs) {
    inputs.detach();
    inputs.place(placement, Arrival::moved);
  });
}

}  // namespace tactus
