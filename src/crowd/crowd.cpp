#include "tactus/crowd/crowd.hpp"

#include <numbers>

#include "crowd/exact_poses.hpp"
#include "crowd/floats.hpp"
#include "crowd/lifetimes.hpp"
#include "crowd/recorder.hpp"
#include "playback/world/world_data.hpp"

namespace tactus {
namespace detail {

struct CrowdData {
  struct Member {
    /// Zero if the slot has no member.
    std::uint32_t generation = 0;

    /// Whether its entity existed at the last update.
    bool is_present = false;

    /// Around what it is playing, in the model's space.
    Float3 center{};
    float radius = 0;
  };

  CrowdData(const Pack& baked, CrowdModel read, SimdPath path)
      : pack(baked),
        model(std::move(read)),
        recorder(pack, model),
        culler(model, path, drawing.batches),
        exact(pack, model, path, drawing) {
    for (CrowdTexture* texture : shared_textures()) {
      *texture = TextureWriter::make_changing(CrowdTexture::Format::rgba32f);
    }
  }

  std::array<CrowdTexture*, 3> shared_textures() {
    return {&drawing.placements, &drawing.records, &drawing.palettes};
  }

  /// update() checks `lifetime` before each call of its sampler.
  void stop_callbacks() {}

  Lifetime lifetime;
  Pack pack;
  CrowdModel model;
  CrowdDrawing drawing;
  Recorder recorder;
  Culler culler;
  ExactPoses exact;
  Lifetimes lifetimes;
  std::vector<Member> members;
  bool has_bounds = false;

  /// The slots whose records must be written again. A World adds to it.
  std::shared_ptr<DirtySet> stale = std::make_shared<DirtySet>();

  // Scratch.
  std::vector<std::uint32_t> slots;
  Sample sample;
};

namespace {

/// How far beyond any blend of its clips a member is allowed for, if nothing bounds its pose.
constexpr float unbounded_reach = 2;

bool is_member(const CrowdData& crowd, Entity entity) {
  return entity.index < crowd.members.size() && entity.generation != 0 &&
         crowd.members[entity.index].generation == entity.generation;
}

tl::unexpected<Error> not_a_member(Entity entity) {
  return fail("the handle of entity " + std::to_string(entity.index) +
              " is stale: it has been removed from the crowd, or was never placed");
}

tl::unexpected<Error> already_updating() {
  return fail("a sampler cannot update the crowd");
}

void make_room(CrowdData& crowd, std::size_t slots) {
  crowd.members.resize(std::max(slots, crowd.members.size()));
  TextureWriter(crowd.drawing.placements).reserve(slots * texels_in<InstanceData>);
  TextureWriter(crowd.drawing.records).reserve(slots * texels_in<Record>);
  crowd.culler.reserve(slots);
  crowd.exact.reserve(slots);
}

void move_sphere(CrowdData& crowd, std::uint32_t slot, const Matrix3x4<float>& transform) {
  const CrowdData::Member& member = crowd.members[slot];
  const float scale = floats::max_stretch(transform);
  const Float3 center = floats::transform_point(transform, member.center);
  crowd.culler.set(slot, center, member.radius * scale, scale);
  const Bounds box = floats::grown({center, center}, member.radius * scale);
  Bounds& all = crowd.drawing.bounds;
  all = std::exchange(crowd.has_bounds, true) ? floats::joined(all, box) : box;
}

void set_extent(CrowdData::Member& member, const Recording& recording, const CrowdModel& model) {
  if (recording.wants_exact) {
    member.center = {};
    member.radius = model.reach * (recording.is_unbounded ? unbounded_reach : 1);
    return;
  }
  const auto& [low, high] = recording.bounds;
  member.center = floats::add_scaled(low, 0.5F, floats::add_scaled(high, -1, low));
  member.radius = floats::distance(low, high) / 2;
}

template <typename Sampler>
void write_record(CrowdData& crowd, std::uint32_t slot, Tick tick, const Sampler& sampler) {
  const std::uint32_t generation = crowd.members[slot].generation;
  const bool exists = sampler({slot, generation}, tick, crowd.sample);

  // Found afresh, since the sampler may have placed or removed members.
  CrowdData::Member& member = crowd.members[slot];
  member.is_present = exists && member.generation == generation;
  if (!member.is_present) {
    crowd.culler.hide(slot);
    crowd.exact.set_wanted(slot, false);
    crowd.lifetimes.set(slot, {});
    return;
  }
  Recording recording = crowd.recorder.record(crowd.sample.data());
  recording.record.palette = Word30(crowd.exact.palette_of(slot));
  write_item(crowd.drawing.records, slot, recording.record);
  crowd.exact.set_wanted(slot, recording.wants_exact);

  // Records are anchored afresh before the shader's clock wraps, a group at a time.
  const auto longest_life = half_clock_ticks + static_cast<Tick>(slot / Lifetimes::group_size);
  crowd.lifetimes.set(slot, {tick, tick + std::min(recording.life, longest_life)});
  set_extent(member, recording, crowd.model);
  move_sphere(crowd, slot, read_item<InstanceData>(crowd.drawing.placements, slot).transform);
}

void watch(CrowdData& crowd, WorldData& world) {
  const auto is_ours = [&](const std::weak_ptr<DirtySet>& one) {
    return one.lock() == crowd.stale;
  };
  if (std::ranges::any_of(world.dirty_sets, is_ours)) {
    return;
  }
  // A new set, so that any earlier World lets go.
  crowd.stale = std::make_shared<DirtySet>();
  std::erase_if(world.dirty_sets, [](const std::weak_ptr<DirtySet>& one) { return one.expired(); });
  world.dirty_sets.push_back(crowd.stale);
  for (std::uint32_t slot = 0; slot < crowd.members.size(); ++slot) {
    crowd.stale->mark(slot);
  }
}

/// A sphere about the model's origin that holds every clip, with as much again for the shapes.
float shape_reach(const CrowdModel& model) {
  float reach = model.reach;
  for (const CrowdClip& clip : model.clips) {
    const float corner = std::max(floats::largest_magnitude(clip.bounds.low),
                                  floats::largest_magnitude(clip.bounds.high));
    reach = std::max(reach, std::numbers::sqrt3_v<float> * corner);
  }
  return 2 * reach;
}

bool passes_near(const Float3& origin, const Float3& direction, const Matrix3x4<float>& transform,
                 float reach) {
  const Float3 center = floats::add_scaled(floats::column(transform, 3), -1, origin);
  const float along = std::max(floats::dot(center, direction), 0.0F);
  return floats::distance(center, floats::add_scaled({}, along, direction)) <=
         reach * floats::max_stretch(transform);
}

bool mirrors(const Matrix3x4<float>& transform) {
  const auto axis = [&](std::size_t index) { return floats::column(transform, index); };
  return floats::dot(floats::cross(axis(0), axis(1)), axis(2)) < 0;
}

bool is_usable(const CrowdView& view) {
  const std::array distances{view.detail_distance, view.shadow_reach, view.extra_cull_margin,
                             view.exact_distance};
  return std::ranges::all_of(view.planes, floats::are_usable) && floats::are_usable(view.eye) &&
         floats::are_usable(distances) && std::ranges::min(distances) >= 0;
}

}  // namespace
}  // namespace detail

Result<Crowd> Crowd::create(const Pack& pack, SimdPath path) {
  return CrowdModel::read(pack).map([&](CrowdModel&& model) {
    return Crowd(std::make_unique<detail::CrowdData>(pack, std::move(model), path));
  });
}

Crowd::Crowd(std::unique_ptr<detail::CrowdData> data) : data_(std::move(data)) {}
Crowd::Crowd(Crowd&& other) noexcept = default;

Crowd& Crowd::operator=(Crowd&& other) noexcept {
  replace_data(data_, std::move(other.data_));
  return *this;
}

Crowd::~Crowd() {
  replace_data(data_);
}

const CrowdModel& Crowd::model() const {
  return data_->model;
}

const CrowdDrawing& Crowd::drawing() const {
  return data_->drawing;
}

void Crowd::forget_changes() {
  for (CrowdTexture* texture : data_->shared_textures()) {
    detail::TextureWriter(*texture).forget_changes();
  }
  for (CrowdBatch& batch : data_->drawing.batches) {
    detail::TextureWriter(batch.members).forget_changes();
  }
}

bool Crowd::accepts(std::span<const float> numbers) {
  return detail::floats::are_usable(numbers);
}

Result<void> Crowd::place(Entity entity, const Matrix3x4<float>& transform) {
  detail::CrowdData& crowd = *data_;
  if (entity.generation == 0 || entity.index >= max_members) {
    return fail("a member must be an entity with an index below " + std::to_string(max_members));
  }
  if (!std::ranges::all_of(transform, accepts)) {
    return fail("a transform's numbers must be finite, and at most 1e12");
  }
  crowd.drawing.has_mirrored |= detail::mirrors(transform);
  const Float4 tint = color(entity).value_or(detail::InstanceData().color);
  if (!detail::is_member(crowd, entity)) {
    detail::make_room(crowd, entity.index + 1);
    crowd.members[entity.index] = {entity.generation};
    touch(entity);
  }
  detail::write_item(crowd.drawing.placements, entity.index, detail::InstanceData{transform, tint});
  if (crowd.members[entity.index].is_present) {
    detail::move_sphere(crowd, entity.index, transform);
  }
  return {};
}

Result<void> Crowd::set_color(Entity entity, const Float4& color) {
  const std::optional<Matrix3x4<float>> placed = transform(entity);
  if (!placed) {
    return detail::not_a_member(entity);
  }
  if (!accepts(color)) {
    return fail("a color's numbers must be finite");
  }
  detail::write_item(data_->drawing.placements, entity.index, detail::InstanceData{*placed, color});
  return {};
}

Result<void> Crowd::remove(Entity entity) {
  if (!detail::is_member(*data_, entity)) {
    return detail::not_a_member(entity);
  }
  touch(entity);
  data_->members[entity.index] = {};
  return {};
}

std::optional<Matrix3x4<float>> Crowd::transform(Entity entity) const {
  if (!detail::is_member(*data_, entity)) {
    return std::nullopt;
  }
  return detail::read_item<detail::InstanceData>(data_->drawing.placements, entity.index).transform;
}

std::optional<Float4> Crowd::color(Entity entity) const {
  if (!detail::is_member(*data_, entity)) {
    return std::nullopt;
  }
  return detail::read_item<detail::InstanceData>(data_->drawing.placements, entity.index).color;
}

std::vector<Entity> Crowd::members_along(const Float3& origin, const Float3& direction,
                                         float margin) const {
  const Float3 heading = detail::floats::unit(direction);
  const float reach = detail::shape_reach(data_->model) + margin;
  std::vector<Entity> found;
  for (std::uint32_t slot = 0; slot < data_->members.size(); ++slot) {
    const Entity entity{slot, data_->members[slot].generation};
    const std::optional<Matrix3x4<float>> placed = transform(entity);
    if (placed && detail::passes_near(origin, heading, *placed, reach)) {
      found.push_back(entity);
    }
  }
  return found;
}

void Crowd::touch(Entity entity) {
  if (detail::is_member(*data_, entity)) {
    data_->stale->mark(entity.index);
  }
}

Result<void> Crowd::update(World& world, const CrowdView& view, Fixed ahead) {
  if (ahead < 0 || ahead >= 1) {
    return fail("a crowd can be drawn ahead by 0 up to 1 tick, not " + ahead.to_string());
  }
  if (data_->lifetime.calls != 0) {
    return detail::already_updating();
  }
  detail::watch(*data_, world.data());
  const auto sampler = [&](Entity entity, Fixed time, Sample& out) {
    return world.contains(entity) && world.sample_at(entity, time, out).has_value();
  };
  return update(sampler, world.now() + ahead, view);
}

Result<void> Crowd::update(const Sampler& sampler, Fixed time, const CrowdView& view) {
  detail::CrowdData& crowd = *data_;
  if (!detail::is_usable(view)) {
    return fail("a view's numbers must be finite, and its distances not negative");
  }
  if (crowd.lifetime.calls != 0) {
    return detail::already_updating();
  }
  const detail::KeepAlive alive(crowd);
  const auto sample = [&](Entity entity, Fixed at, Sample& out) {
    return !crowd.lifetime.is_abandoned && entity.generation != 0 && sampler(entity, at, out);
  };
  crowd.lifetimes.find_lapsed(floor(time), *crowd.stale);
  crowd.stale->take(crowd.slots);
  for (const std::uint32_t slot : crowd.slots) {
    if (slot < crowd.members.size()) {
      detail::write_record(crowd, slot, floor(time), sample);
    }
  }
  crowd.drawing.clock = detail::to_clock(time).value();
  crowd.culler.cull(view);
  return crowd.exact.update(crowd.culler, view, [&](std::uint32_t slot, Sample& out) {
    return sample({slot, crowd.members[slot].generation}, time, out);
  });
}

}  // namespace tactus
