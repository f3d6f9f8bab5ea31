#include "runtime/entity_values.hpp"
#include "runtime/handles.hpp"
#include "tactus/math/real.hpp"
#include "tactus/pose/level_of_detail.hpp"

using namespace tactus;
using namespace tactus::capi;

struct tactus_detail {
  LevelOfDetail detail;
};

namespace {

/// One of a caller's buffers, with the same number of items for each entity.
template <typename T>
class EntityBuffer {
 public:
  EntityBuffer(T* items, std::size_t room, std::size_t width, std::size_t row_count,
               const char* name)
      : items_(items), width_(items != nullptr ? width : 0), row_count_(row_count) {
    if (width_ != 0 && room / width_ < row_count) {
      throw Failure{TACTUS_NO_ROOM, "there must be room for " +
                                        std::to_string(std::uint64_t{width_} * row_count) + ' ' +
                                        name};
    }
  }

  [[nodiscard]] std::span<T> all() const { return {items_, width_ * row_count_}; }
  [[nodiscard]] std::span<T> row(std::size_t index) const {
    return all().subspan(index * width_, width_);
  }

 private:
  T* items_;
  std::size_t width_;
  std::size_t row_count_;
};

struct BatchOutput {
  const Skin* skin;
  EntityBuffer<Matrix3x4<float>> matrices;
  EntityBuffer<RealTransform> transforms;
  EntityBuffer<float> morph_weights;
};

BatchOutput output_from_c(const tactus_pose_buffers* buffers, const Rig& rig, std::size_t count) {
  const tactus_pose_buffers given = read(buffers, "the pointer to the buffers");
  const Skin* skin =
      given.pack != nullptr ? &require_skin(pack_of(given.pack), given.skin, rig) : nullptr;
  const std::size_t matrices = skin != nullptr ? skin->bindings.size() : rig.joint_count();
  return {
      skin,
      {same_layout<Matrix3x4<float>>(given.matrices), given.matrix_count, matrices, count,
       "matrices"},
      {same_layout<RealTransform>(given.transforms), given.transform_count, rig.joint_count(),
       count, "transforms"},
      {given.morph_weights, given.morph_weight_count, rig.morph_count(), count, "morph weights"}};
}

/// Writes one entity's floats, from the pose's scratch sample.
void write_sampled(tactus_pose& pose, const BatchOutput& output, std::size_t index) {
  LocalPose& local = pose.spare_local;
  take(pose.poser.blend(pose.sample, local));
  if (const std::span matrices = output.matrices.row(index); !matrices.empty()) {
    take(pose.poser.to_matrices(local, matrices, output.skin));
  }
  local.to_real(output.transforms.row(index));
  const std::span weights = output.morph_weights.row(index);
  for (std::size_t morph = 0; morph < weights.size(); ++morph) {
    weights[morph] = static_cast<float>(to_double(local.morph_weight(morph)));
  }
}

}  // namespace

tactus_status tactus_world_pose(const tactus_world* world, tactus_pose* pose,
                                const tactus_entity* entities, size_t entity_count,
                                tactus_fixed time, const tactus_pose_buffers* buffers) {
  return guard([&] {
    const World& source = world_of(world);
    tactus_pose& own = require(pose, "the pose");
    const std::span list =
        require_list(same_layout<const Entity>(entities), entity_count, "the list of entities");
    const BatchOutput output = output_from_c(buffers, own.local.rig(), entity_count);
    if (output.transforms.all().empty() && !output.matrices.all().empty()) {
      take(own.poser.pose(source, {.entities = list,
                                   .time = unless_default(time),
                                   .skin = output.skin,
                                   .matrices = output.matrices.all(),
                                   .morph_weights = output.morph_weights.all()}));
      return;
    }
    for (std::size_t index = 0; index < list.size(); ++index) {
      take(source.sample_at(list[index], unless_default(time).value_or(source.now()), own.sample));
      write_sampled(own, output, index);
    }
  });
}

tactus_status tactus_client_pose(const tactus_client* client, tactus_pose* pose,
                                 const tactus_address* addresses, size_t address_count,
                                 tactus_fixed ahead, const tactus_pose_buffers* buffers) {
  return guard([&] {
    const Client& source = client_of(client);
    tactus_pose& own = require(pose, "the pose");
    const std::span list = require_list(addresses, address_count, "the list of addresses");
    const BatchOutput output = output_from_c(buffers, own.local.rig(), address_count);
    for (std::size_t index = 0; index < list.size(); ++index) {
      take(source.sample(address_from_c(list[index]), own.sample, from_c(ahead)));
      write_sampled(own, output, index);
    }
  });
}

tactus_status tactus_detail_create(const tactus_detail_band* bands, size_t band_count,
                                   tactus_detail** detail) {
  return create(detail, [&] {
    std::vector<LevelOfDetail::Band> converted;
    for (const auto& [distance, interval] : require_list(bands, band_count, "the list of bands")) {
      converted.push_back({from_c(distance), require_choice(interval, UINT32_MAX, "an interval")});
    }
    return tactus_detail{LevelOfDetail(std::move(converted))};
  });
}

void tactus_detail_free(tactus_detail* detail) {
  delete detail;
}

tactus_status tactus_detail_set_exempt(tactus_detail* detail, tactus_entity entity,
                                       int32_t is_exempt) {
  return guard([&] {
    require(detail, "the level of detail").detail.set_exempt(from_c(entity), is_exempt != 0);
  });
}

tactus_status tactus_detail_choose(tactus_detail* detail, const tactus_entity* entities,
                                   const tactus_fixed* distances, size_t entity_count,
                                   uint64_t frame, tactus_entity* due, size_t* count) {
  return guard([&] {
    LevelOfDetail& own = require(detail, "the level of detail").detail;
    require_list(entities, entity_count, "the list of entities");
    require_list(distances, entity_count, "the list of distances");
    require_room(due, count, entity_count);
    *count = 0;
    for (std::size_t index = 0; index < entity_count; ++index) {
      if (own.is_due(from_c(entities[index]), from_c(distances[index]), frame)) {
        due[(*count)++] = entities[index];
      }
    }
  });
}
