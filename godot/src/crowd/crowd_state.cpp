#include "crowd/crowd_state.hpp"

#include "errors.hpp"
#include "instance/host_data.hpp"

namespace tactus::godot {
namespace {

Crowd crowd_of(const BakedLibrary& library) {
  return within(library.describe(),
                [&] { return or_refuse(Crowd::create(library.require_pack())); });
}

std::shared_ptr<const CompiledLibrary> compiled_library_of(
    const gd::Instance<BakedLibrary>& library, const gd::Dictionary& masks) {
  Definitions definitions{.masks = masks};
  definitions.libraries.set(gd::StringName(), library);
  return CompiledLibrary::of(definitions);
}

}  // namespace

Matrix3x4<float> to_rows(const gd::Transform3D& transform) {
  const auto& [x, y, z] = transform.basis.rows;
  const gd::Vector3& origin = transform.origin;
  return {{{x.x, x.y, x.z, origin.x}, {y.x, y.y, y.z, origin.y}, {z.x, z.y, z.z, origin.z}}};
}

gd::Transform3D from_rows(const Matrix3x4<float>& rows) {
  gd::Transform3D transform{.origin = {rows[0][3], rows[1][3], rows[2][3]}};
  for (std::size_t row = 0; row < rows.size(); ++row) {
    transform.basis.rows[row] = {rows[row][0], rows[row][1], rows[row][2]};
  }
  return transform;
}

CrowdState::CrowdState(const gd::Instance<BakedLibrary>& library, const gd::Dictionary& masks,
                       const WorldOptions& options)
    : compiled(compiled_library_of(library, masks)),
      world(or_refuse(World::create(options))),
      crowd(crowd_of(*library)),
      is_bedrock_model(library->require_pack().molang() != nullptr),
      has_history_(options.history > 0) {
  or_refuse(world.add_library(compiled->library()));
}

void CrowdState::take_over_from(CrowdState& other) {
  set_listening(other.is_listening_);
  or_refuse(world.take_over_from(other.world));
  for (const Entity entity : world.entities()) {
    if (other.has(entity)) {
      restore(other.saved(entity));
    }
  }
  removals_ = other.removals_;
}

bool CrowdState::has(Entity entity) const {
  return world.contains(entity) && crowd.color(entity);
}

Entity CrowdState::require(std::int64_t handle) const {
  if (!has(entity_of(handle))) {
    refuse("the handle ", handle, " is stale: its member has been removed, or was never added");
  }
  return entity_of(handle);
}

std::vector<Entity> CrowdState::require(const gd::PackedInt64Array& handles) const {
  std::vector<Entity> entities;
  for (const std::int64_t handle : handles.items()) {
    entities.push_back(require(handle));
  }
  return entities;
}

Entity CrowdState::add(const Matrix3x4<float>& transform) {
  const Entity entity = or_refuse(world.spawn(compiled->library()));
  if (const Result<void> placed = crowd.place(entity, transform); !placed) {
    or_refuse(world.destroy(entity));
    refuse(placed.error().message);
  }
  // After a rewind, the crowd may remember a color for this very handle.
  or_refuse(crowd.set_color(entity, {1, 1, 1, 1}));
  if (link) {
    link->add(entity);
  }
  return entity;
}

void CrowdState::remove(Entity entity) {
  or_refuse(world.destroy(entity));
  if (has_history_ && crowd.color(entity)) {
    removals_.push_back({world.now(), saved(entity)});
  }
  crowd.touch(entity);
}

void CrowdState::advance_to(Tick tick) {
  or_refuse(world.advance(tick));
  while (!removals_.empty() && removals_.front().tick <= world.oldest()) {
    removals_.pop_front();
  }
}

void CrowdState::rewind(Tick tick) {
  or_refuse(world.rewind(tick));
  for (; !removals_.empty() && removals_.back().tick > tick; removals_.pop_back()) {
    restore(removals_.back().member);
  }
}

SavedCrowd::Member CrowdState::saved(Entity entity) const {
  return {entity, *crowd.transform(entity), *crowd.color(entity)};
}

void CrowdState::restore(const SavedCrowd::Member& member) {
  if (world.contains(member.entity)) {
    or_refuse(crowd.place(member.entity, member.transform));
    or_refuse(crowd.set_color(member.entity, member.color));
  }
}

Tick CrowdState::now() const {
  return link && link->client() != nullptr ? link->client()->now() : world.now();
}

Sample* CrowdState::sample(Entity entity, Tick ticks_ago) {
  if (const Client* client = link ? link->client() : nullptr) {
    if (ticks_ago != 0) {
      refuse("a client keeps no past ticks");
    }
    return client->contains(entity.index) && client->sample(entity.index, sample_) ? &sample_
                                                                                   : nullptr;
  }
  const Fixed time = world.now() - Fixed(ticks_ago);
  if (time < world.oldest() || time > world.now()) {
    refuse("it can look back by 0 to ", world.now() - world.oldest(), " ticks, not ", ticks_ago);
  }
  return world.sample_at(entity, time, sample_) ? &sample_ : nullptr;
}

Sample& CrowdState::require_sample(Entity entity, Tick ticks_ago) {
  if (sample(entity, ticks_ago) == nullptr) {
    refuse("member ", handle_of(entity), " did not exist then, or has yet to come from the server");
  }
  return sample_;
}

void CrowdState::set_listening(bool is_heard) {
  if (std::exchange(is_listening_, is_heard) != is_heard) {
    const auto keep = [this](const Event& event) { events.push_back(event); };
    or_refuse(world.on_event(is_heard ? World::Handler(keep) : nullptr));
  }
}

void CrowdState::update_drawing(const CrowdView& view, Fixed ahead) {
  const Client* client = link ? link->client() : nullptr;
  if (client == nullptr) {
    or_refuse(crowd.update(world, view, ahead));
    return;
  }
  const auto sampler = [&](Entity entity, Fixed time, Sample& out) {
    return world.contains(entity) && client->contains(entity.index) &&
           client->sample(entity.index, out, time - client->now());
  };
  or_refuse(crowd.update(sampler, client->now() + ahead, view));
}

std::vector<std::byte> CrowdState::save(SettingsCheck& settings) {
  HostData::Buffer buffer;
  std::vector<std::byte> state;
  world.save(state, HostData{settings.digest()}.write(buffer));
  std::vector<SavedCrowd::Member> members;
  for (const Entity entity : world.entities()) {
    if (has(entity)) {
      members.push_back(saved(entity));
    }
  }
  return SavedCrowd{std::move(state), std::move(members)}.to_bytes();
}

void CrowdState::load(std::span<const std::byte> bytes, SettingsCheck& settings) {
  const auto [state, members] = or_refuse(SavedCrowd::from_bytes(bytes));
  if (const std::optional<HostData> data = HostData::read(world.host_data_of(state))) {
    settings.report(data->settings);
  }
  or_refuse(world.load(state));
  removals_.clear();
  for (const SavedCrowd::Member& member : members) {
    restore(member);
  }
}

}  // namespace tactus::godot
