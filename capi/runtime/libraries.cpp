#include "runtime/entity_values.hpp"
#include "runtime/handles.hpp"
#include "tactus/import/definition.hpp"
#include "tactus/math/text.hpp"

using namespace tactus;
using namespace tactus::capi;

namespace {

static_assert(TACTUS_PARAMETER_ROTATION == static_cast<int>(ParameterType::rotation));

LibraryDefinition definition_from_c(const char* name, const tactus_library_source* sources,
                                    std::size_t count) {
  LibraryDefinition definition{std::string(require_text(name, "the name"))};
  for (const auto& [pack, prefix] : require_list(sources, count, "the list of sources")) {
    definition.packs.push_back({pack_of(pack), std::string(text_or_empty(prefix))});
  }
  return definition;
}

void add_mask(const tactus_mask& given, const Rig& rig,
              std::vector<LibraryDefinition::Mask>& masks) {
  const std::string_view name = require_text(given.name, "a mask's name");
  const std::optional<std::size_t> joint =
      rig.find_joint(require_text(given.joint, "a mask's joint"));
  if (!joint) {
    throw Failure{TACTUS_REFUSED, "there is no joint named " + quote(given.joint)};
  }
  auto mask = std::ranges::find(masks, name, &LibraryDefinition::Mask::name);
  if (mask == masks.end()) {
    mask = masks.insert(mask, {std::string(name), JointMask(rig)});
  }
  mask->joints.set_branch(*joint, from_c(given.weight));
}

/// A clip can say nothing of another rig's joints.
const Clip& own_clip(const Library& library, const tactus_clip* handle) {
  const Clip& clip = clip_of(handle);
  const auto is_it = [&](std::string_view name) {
    return &library.find_clip(name)->data() == &clip.data();
  };
  if (std::ranges::none_of(library.clip_names(), is_it)) {
    throw Failure{TACTUS_REFUSED, "the library does not have the clip " + quote(clip.name())};
  }
  return clip;
}

}  // namespace

tactus_status tactus_library_create(const char* name, const tactus_library_source* sources,
                                    size_t source_count, const tactus_mask* masks,
                                    size_t mask_count, tactus_library** library) {
  return create(library, [&] {
    LibraryDefinition definition = definition_from_c(name, sources, source_count);
    // Which of the packs has the rig is the library's to say.
    const Library bare = take(Library::create(definition));
    for (const tactus_mask& mask : require_list(masks, mask_count, "the list of masks")) {
      add_mask(mask, bare.rig(), definition.masks);
    }
    return tactus_library{mask_count == 0 ? bare : take(Library::create(definition))};
  });
}

tactus_status tactus_library_create_from_json(const char* name,
                                              const tactus_library_source* sources,
                                              size_t source_count, const char* json,
                                              tactus_library** library) {
  return create(library, [&] {
    return tactus_library{take(library_with_json(definition_from_c(name, sources, source_count),
                                                 require_text(json, "the JSON")))};
  });
}

void tactus_library_free(tactus_library* library) {
  delete library;
}

tactus_status tactus_library_describe(const tactus_library* library, tactus_library_info* info) {
  return guard([&] {
    const Library& own = library_of(library);
    write(info, {.name = text_to_c(own.name()),
                 .joint_count = own.rig().joint_count(),
                 .morph_count = own.rig().morph_count(),
                 .tick_rate = own.tick_rate(),
                 .simulation_hash = own.simulation_hash()});
  });
}

tactus_status tactus_library_joint(const tactus_library* library, size_t joint,
                                   tactus_joint_info* info) {
  return guard([&] { result(info) = joint_to_c(library_of(library).rig(), joint); });
}

tactus_status tactus_library_morph(const tactus_library* library, size_t morph,
                                   tactus_morph_info* info) {
  return guard([&] {
    const Rig& rig = library_of(library).rig();
    require_morph(rig, morph);
    result(info) = {text_to_c(rig.morph_name(morph)), rig.morph_joint(morph)};
  });
}

tactus_status tactus_library_find_joint(const tactus_library* library, const char* name,
                                        int64_t* joint) {
  return guard([&] {
    result(joint) =
        index_to_c(library_of(library).rig().find_joint(require_text(name, "the name")));
  });
}

tactus_status tactus_library_find_morph(const tactus_library* library, size_t joint,
                                        const char* name, int64_t* morph) {
  return guard([&] {
    const Rig& rig = library_of(library).rig();
    result(morph) =
        index_to_c(rig.find_morph(require_joint(rig, joint), require_text(name, "the name")));
  });
}

tactus_status tactus_library_find_clip(const tactus_library* library, const char* name,
                                       const tactus_clip** clip) {
  return guard([&] {
    result(clip) = clip_to_c(library_of(library).find_clip(require_text(name, "the name")));
  });
}

tactus_status tactus_library_clip_names(const tactus_library* library, tactus_text* names,
                                        size_t* count) {
  return guard([&] { write_list(names, count, library_of(library).clip_names(), text_to_c); });
}

tactus_status tactus_library_graph_names(const tactus_library* library, tactus_text* names,
                                         size_t* count) {
  return guard([&] { write_list(names, count, library_of(library).graph_names(), text_to_c); });
}

tactus_status tactus_library_choices(const tactus_library* library, const char* name,
                                     tactus_text* choices, size_t* count) {
  return guard([&] {
    write_list(choices, count, library_of(library).choices_of(require_text(name, "the name")),
               text_to_c);
  });
}

tactus_status tactus_library_modifier_inputs(const tactus_library* library,
                                             tactus_parameter_info* inputs, size_t* count) {
  return guard([&] {
    const Library& own = library_of(library);
    const auto& list = library->modifier_inputs.get([&] { return own.modifier_inputs(); });
    write_list(inputs, count, list, [](const Parameter& input) {
      return tactus_parameter_info{text_to_c(input.name), to_c(input.type)};
    });
  });
}

tactus_status tactus_library_joint_channels(const tactus_library* library, const tactus_clip* clip,
                                            size_t joint, int32_t* channels) {
  return guard([&] {
    const Library& own = library_of(library);
    require_joint(own.rig(), joint);
    const auto [translation, rotation, scale] =
        clip != nullptr ? own_clip(own, clip).animates_joint(joint) : own.modified_channels(joint);
    result(channels) = (translation ? TACTUS_MOVES_TRANSLATION : 0) |
                       (rotation ? TACTUS_MOVES_ROTATION : 0) | (scale ? TACTUS_MOVES_SCALE : 0);
  });
}

tactus_status tactus_library_animates_morph(const tactus_library* library, const tactus_clip* clip,
                                            size_t morph, int32_t* is_animated) {
  return guard([&] {
    const Library& own = library_of(library);
    result(is_animated) =
        to_c(own_clip(own, clip).animates_morph(own.rig(), require_morph(own.rig(), morph)));
  });
}
