#include "runtime/entity_values.hpp"
#include "runtime/handles.hpp"
#include "tactus/import/definition.hpp"

using namespace tactus;
using namespace tactus::capi;

static_assert(TACTUS_LOOP_PINGPONG == static_cast<int>(LoopMode::pingpong));

namespace {

const BedrockInfo& bedrock_info_of(const tactus_pack* handle) {
  const Pack& pack = pack_of(handle);
  return handle->bedrock_info.get([&] { return BedrockInfo(pack); });
}

}  // namespace

tactus_status tactus_pack_from_bytes(const void* bytes, size_t size, tactus_pack** pack) {
  return create(pack,
                [&] { return tactus_pack{take(Pack::from_bytes(require_bytes(bytes, size)))}; });
}

void tactus_pack_free(tactus_pack* pack) {
  delete pack;
}

tactus_status tactus_pack_to_bytes(const tactus_pack* pack, const void** bytes, size_t* size) {
  return guard([&] {
    const Pack& own = pack_of(pack);
    lend(pack->bytes.get([&] { return own.to_bytes(); }), bytes, size);
  });
}

tactus_status tactus_pack_with_character(const tactus_pack* pack, const char* json,
                                         tactus_pack** result) {
  return create(result, [&] {
    return tactus_pack{take(with_character_json(pack_of(pack), require_text(json, "the JSON")))};
  });
}

tactus_status tactus_pack_describe(const tactus_pack* pack, tactus_pack_info* info) {
  return guard([&] {
    const Pack& own = pack_of(pack);
    result(info) = {own.tick_rate(), own.rig().joint_count(), own.rig().morph_count(),
                    own.clips().size(), own.skins().size()};
  });
}

tactus_status tactus_pack_joint(const tactus_pack* pack, size_t joint, tactus_joint_info* info) {
  return guard([&] { result(info) = joint_to_c(pack_of(pack).rig(), joint); });
}

tactus_status tactus_pack_clip(const tactus_pack* pack, size_t clip, tactus_clip_info* info) {
  return guard([&] {
    const Clip& found = require_item(pack_of(pack).clips(), clip, "clip");
    result(info) = {text_to_c(found.name()), found.length().raw()};
  });
}

tactus_status tactus_pack_simulation_hash(const tactus_pack* pack, uint64_t* hash) {
  return guard([&] { result(hash) = pack_of(pack).simulation_hash(); });
}

tactus_status tactus_pack_skin(const tactus_pack* pack, size_t skin, tactus_skin_info* info) {
  return guard([&] {
    const auto& [name, bindings] = require_item(pack_of(pack).skins(), skin, "skin");
    write(info, {.name = text_to_c(name),
                 .bindings = same_layout<const tactus_binding>(bindings.data()),
                 .binding_count = bindings.size()});
  });
}

tactus_status tactus_pack_hit_shapes(const tactus_pack* pack, tactus_hit_shape* list,
                                     size_t* count) {
  return guard([&] {
    const Pack& own = pack_of(pack);
    const auto& shapes = pack->hit_shapes.get([&] { return take(character_of(own)).hit_shapes; });
    write_list(list, count, shapes, [](const HitShape& shape) {
      return tactus_hit_shape{shape.joint.c_str(), shape_to_c(shape.shape)};
    });
  });
}

tactus_status tactus_pack_names(const tactus_pack* pack, int64_t list, tactus_text* names,
                                size_t* count) {
  return guard([&] {
    const BedrockInfo& info = bedrock_info_of(pack);
    switch (require_choice(list, TACTUS_PACK_MACHINES, "a list of names")) {
      case TACTUS_PACK_QUERIES:
        return write_list(names, count, info.queries, text_to_c);
      case TACTUS_PACK_VARIABLES:
        return write_list(names, count, info.variables, text_to_c);
      case TACTUS_PACK_ASSIGNED_VARIABLES:
        return write_list(names, count, info.assigned, text_to_c);
      default:
        return write_list(names, count, info.machines, [](const BedrockInfo::Machine& machine) {
          return text_to_c(machine.name);
        });
    }
  });
}

tactus_status tactus_pack_machine_states(const tactus_pack* pack, size_t machine,
                                         tactus_text* names, size_t* count) {
  return guard([&] {
    const auto& found = require_item(bedrock_info_of(pack).machines, machine, "machine");
    write_list(names, count, found.states, text_to_c);
  });
}

tactus_status tactus_pack_molang_default(const tactus_pack* pack, const char* name,
                                         tactus_text* expression) {
  return guard([&] {
    const auto& defaults = bedrock_info_of(pack).defaults;
    const auto found = defaults.find(std::string(require_text(name, "the name")));
    result(expression) = found != defaults.end() ? text_to_c(found->second) : tactus_text();
  });
}

tactus_status tactus_pack_find_clip(const tactus_pack* pack, const char* name,
                                    const tactus_clip** clip) {
  return guard([&] {
    const Pack& own = pack_of(pack);
    result(clip) = clip_to_c(name != nullptr ? own.find_clip(name) : own.entity_clip());
  });
}

tactus_status tactus_clip_describe(const tactus_clip* clip, tactus_clip_details* details) {
  return guard([&] {
    const Clip& own = clip_of(clip);
    write(details, {.name = text_to_c(own.name()),
                    .length = own.length().raw(),
                    .loop = to_c(own.loop_mode()),
                    .simulation_hash = own.simulation_hash(),
                    .frame_count = own.frame_count(),
                    .byte_size = own.byte_size()});
  });
}

tactus_status tactus_clip_captures(const tactus_clip* clip, tactus_capture_info* captures,
                                   size_t* count) {
  return guard([&] {
    write_list(captures, count, clip_of(clip).captures(), [](const auto& capture) {
      return tactus_capture_info{text_to_c(capture.first), value_to_c(capture.second)};
    });
  });
}

tactus_status tactus_clip_texts(const tactus_clip* clip, tactus_text* texts, size_t* count) {
  return guard([&] { write_list(texts, count, clip_of(clip).texts(), text_to_c); });
}
