#include "runtime/crowd_handle.hpp"
#include "runtime/entity_values.hpp"

using namespace tactus;
using namespace tactus::capi;

namespace {

static_assert(TACTUS_FORMAT_RGBA32F == static_cast<int>(CrowdTexture::Format::rgba32f));

template <std::size_t Count>
std::array<float, Count> floats_from_c(const float* floats, const char* name) {
  std::array<float, Count> copy{};
  std::ranges::copy(require_list(floats, Count, name), copy.begin());
  return copy;
}

tactus_crowd_view default_crowd_view() {
  const CrowdView usual;
  return {.max_exact_members = usual.max_exact_members, .detail_distance = usual.detail_distance};
}

CrowdView crowd_view_from_c(const tactus_crowd_view* view) {
  const tactus_crowd_view given = read_if_given(view, default_crowd_view());
  return {.planes = std::bit_cast<std::array<Float4, 6>>(given.planes),
          .eye = std::to_array(given.eye),
          .detail_distance = given.detail_distance,
          .shadow_reach = given.shadow_reach,
          .extra_cull_margin = given.extra_cull_margin,
          .exact_distance = static_cast<float>(given.exact_distance),
          .max_exact_members = given.max_exact_members};
}

const CrowdTexture& texture_of(const tactus_crowd* handle, std::size_t texture) {
  const Crowd& crowd = crowd_of(handle);
  const CrowdDrawing& drawing = crowd.drawing();
  if (texture >= TACTUS_TEXTURE_MEMBERS) {
    return require_item(drawing.batches, texture - TACTUS_TEXTURE_MEMBERS, "batch").members;
  }
  const std::array shared{&crowd.model().frames, &drawing.placements, &drawing.records,
                          &drawing.palettes};
  return *require_item(shared, texture, "texture");
}

/// Those of a World's entities that are members.
std::vector<SavedCrowd::Member> members_in(const Crowd& crowd, const World& world) {
  std::vector<SavedCrowd::Member> members;
  for (const Entity entity : world.entities()) {
    const std::optional transform = crowd.transform(entity);
    const std::optional color = crowd.color(entity);
    if (transform && color) {
      members.push_back({entity, *transform, *color});
    }
  }
  return members;
}

void remove_members(Crowd& crowd, std::span<const SavedCrowd::Member> members) {
  for (const SavedCrowd::Member& member : members) {
    take(crowd.remove(member.entity));
  }
}

}  // namespace

tactus_status tactus_crowd_create(const tactus_pack* pack, tactus_crowd** crowd) {
  return create(crowd, [&] { return tactus_crowd{take(Crowd::create(pack_of(pack)))}; });
}

void tactus_crowd_free(tactus_crowd* crowd) {
  delete crowd;
}

tactus_status tactus_crowd_place(tactus_crowd* crowd, const tactus_entity* entities,
                                 const tactus_matrix* transforms, size_t entity_count) {
  return guard([&] {
    Crowd& own = crowd_of(crowd);
    require_list(entities, entity_count, "the list of entities");
    require_list(transforms, entity_count, "the list of transforms");
    for (std::size_t index = 0; index < entity_count; ++index) {
      take(own.place(from_c(entities[index]), std::bit_cast<Matrix3x4<float>>(transforms[index])));
    }
  });
}

tactus_status tactus_crowd_set_colors(tactus_crowd* crowd, const tactus_entity* entities,
                                      const float* colors, size_t entity_count) {
  return guard([&] {
    Crowd& own = crowd_of(crowd);
    for (const tactus_entity entity :
         require_list(entities, entity_count, "the list of entities")) {
      const Float4 color = floats_from_c<4>(colors, "the list of colors");
      take(own.set_color(from_c(entity), color));
      colors += color.size();
    }
  });
}

tactus_status tactus_crowd_remove(tactus_crowd* crowd, tactus_entity entity) {
  return guard([&] { take(crowd_of(crowd).remove(from_c(entity))); });
}

tactus_status tactus_crowd_member(const tactus_crowd* crowd, tactus_entity entity,
                                  tactus_matrix* transform, float* color) {
  return guard([&] {
    const Crowd& own = crowd_of(crowd);
    constexpr const char* otherwise = "the entity is not a member";
    result(transform) =
        std::bit_cast<tactus_matrix>(take(own.transform(from_c(entity)), otherwise));
    std::ranges::copy(take(own.color(from_c(entity)), otherwise), &result(color));
  });
}

tactus_status tactus_crowd_members_along(const tactus_crowd* crowd, const float* origin,
                                         const float* direction, float margin,
                                         tactus_entity* members, size_t* count) {
  return guard([&] {
    const std::vector found =
        crowd_of(crowd).members_along(floats_from_c<3>(origin, "the origin"),
                                      floats_from_c<3>(direction, "the direction"), margin);
    write_list(members, count, found, entity_to_c);
  });
}

tactus_status tactus_crowd_save(tactus_crowd* crowd, tactus_world* world, const void** bytes,
                                size_t* size) {
  return guard([&] {
    SavedCrowd saved{.members = members_in(crowd_of(crowd), world_of(world))};
    world_of(world).save(saved.world);
    crowd->saved = saved.to_bytes();
    lend(crowd->saved, bytes, size);
  });
}

tactus_status tactus_crowd_load(tactus_crowd* crowd, tactus_world* world, const void* bytes,
                                size_t size) {
  return guard([&] {
    Crowd& own = crowd_of(crowd);
    const SavedCrowd saved = take(SavedCrowd::from_bytes(require_bytes(bytes, size)));
    const std::vector earlier = members_in(own, world_of(world));
    take(world_of(world).load(saved.world));
    remove_members(own, earlier);
    // The load may have brought back entities that were members before they were destroyed.
    remove_members(own, members_in(own, world_of(world)));
    for (const auto& [entity, transform, color] : saved.members) {
      take(own.place(entity, transform));
      take(own.set_color(entity, color));
    }
  });
}

void tactus_crowd_view_init(tactus_crowd_view* view, size_t struct_size) {
  initialize(view, struct_size, default_crowd_view());
}

tactus_status tactus_crowd_update(tactus_crowd* crowd, tactus_world* world,
                                  const tactus_crowd_view* view, tactus_fixed ahead) {
  return guard([&] {
    take(crowd_of(crowd).update(world_of(world), crowd_view_from_c(view), from_c(ahead)));
  });
}

tactus_status tactus_crowd_update_with(tactus_crowd* crowd, tactus_sampler sampler, void* user,
                                       tactus_fixed time, const tactus_crowd_view* view) {
  return guard([&] {
    require(sampler, "the sampler");
    const auto ask = [sampler, user](Entity entity, Fixed moment, Sample& out) {
      return sampler(user, entity_to_c(entity), moment.raw(), handle_of(out)) != 0;
    };
    take(crowd_of(crowd).update(ask, from_c(time), crowd_view_from_c(view)));
  });
}

tactus_status tactus_crowd_touch(tactus_crowd* crowd, const tactus_entity* entities,
                                 size_t entity_count) {
  return guard([&] {
    Crowd& own = crowd_of(crowd);
    for (const tactus_entity entity :
         require_list(entities, entity_count, "the list of entities")) {
      own.touch(from_c(entity));
    }
  });
}

tactus_status tactus_crowd_describe_drawing(const tactus_crowd* crowd,
                                            tactus_crowd_drawing* drawing) {
  return guard([&] {
    const CrowdDrawing& own = crowd_of(crowd).drawing();
    write(drawing, {.batch_count = own.batches.size(),
                    .exact_count = own.exact_count,
                    .clock = own.clock,
                    .has_mirrored = own.has_mirrored ? 1U : 0U,
                    .bounds = to_c(own.bounds)});
  });
}

tactus_status tactus_crowd_batches(const tactus_crowd* crowd, tactus_crowd_batch* batches,
                                   size_t* count) {
  return guard([&] {
    write_list(batches, count, crowd_of(crowd).drawing().batches, [](const CrowdBatch& batch) {
      return tactus_crowd_batch{.level = batch.level,
                                .instance_count = batch.count,
                                .is_shadow_only = to_c(batch.is_shadow_only)};
    });
  });
}

tactus_status tactus_crowd_texture(const tactus_crowd* crowd, size_t texture,
                                   tactus_texture* info) {
  return guard([&] {
    const CrowdTexture& own = texture_of(crowd, texture);
    write(info, {.width = CrowdTexture::width,
                 .rows = own.rows(),
                 .layer_count = own.layer_count(),
                 .bytes = own.words().data(),
                 .bytes_per_layer = own.layer_count() != 0 ? own.layer(0).size() : 0,
                 .format = to_c(own.format()),
                 .layer_bits = own.layer_bits()});
  });
}

tactus_status tactus_crowd_changed_layers(const tactus_crowd* crowd, size_t texture, size_t* layers,
                                          size_t* count) {
  return guard([&] { write_list(layers, count, texture_of(crowd, texture).changed_layers()); });
}

tactus_status tactus_crowd_forget_changes(tactus_crowd* crowd) {
  return guard([&] { crowd_of(crowd).forget_changes(); });
}
