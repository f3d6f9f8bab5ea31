#include <algorithm>

#include "handles.hpp"
#include "tactus/math/text.hpp"
#include "values.hpp"

using namespace tactus;
using namespace tactus::capi;

namespace {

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
  mask->joints.set_branch(*joint, Fixed::from_raw(given.weight));
}

Modifier modifier_from_c(const tactus_override& given) {
  const std::string joint(require_text(given.joint, "an override's joint"));
  const auto kind = require_choice(given.kind, TACTUS_OVERRIDE_HIDE, "a kind of override");
  Modifier converted{.name = std::string(require_text(given.name, "an override's name")),
                     .kind = modifier::Hide{joint},
                     .fade = Fixed::from_raw(given.fade)};
  if (kind != TACTUS_OVERRIDE_HIDE) {
    static_assert(TACTUS_OVERRIDE_SCALE == static_cast<int>(modifier::Override::Channel::scale));
    converted.kind =
        modifier::Override{joint, static_cast<modifier::Override::Channel>(kind), given.adds != 0};
  }
  return converted;
}

}  // namespace

tactus_status tactus_pack_from_bytes(const void* bytes, size_t size, tactus_pack** pack) {
  return create(pack,
                [&] { return tactus_pack{take(Pack::from_bytes(require_bytes(bytes, size)))}; });
}

void tactus_pack_free(tactus_pack* pack) {
  delete pack;
}

tactus_status tactus_pack_describe(const tactus_pack* pack, tactus_pack_info* info) {
  return guard([&] {
    const Pack& own = pack_of(pack);
    result(info) = {own.tick_rate(), own.rig().joint_count(), own.rig().morph_count(),
                    own.clips().size(), own.skins().size()};
  });
}

tactus_status tactus_pack_joint(const tactus_pack* pack, size_t joint, tactus_joint_info* info) {
  return guard([&] {
    const Rig& rig = pack_of(pack).rig();
    const std::optional parent = rig.parent(require_index(joint, rig.joint_count(), "joint"));
    result(info) = {to_c(rig.joint_name(joint)), parent ? static_cast<std::int64_t>(*parent) : -1};
  });
}

tactus_status tactus_pack_clip(const tactus_pack* pack, size_t clip, tactus_clip_info* info) {
  return guard([&] {
    const std::span<const Clip> clips = pack_of(pack).clips();
    const Clip& found = clips[require_index(clip, clips.size(), "clip")];
    result(info) = {to_c(found.name()), found.length().raw()};
  });
}

tactus_status tactus_pack_with_overrides(const tactus_pack* pack, const tactus_override* overrides,
                                         size_t count, tactus_pack** result) {
  return create(result, [&] {
    CharacterDefinition character = take(character_of(pack_of(pack)));
    for (const tactus_override& given : require_list(overrides, count, "the list of overrides")) {
      character.modifiers.push_back(modifier_from_c(given));
    }
    return tactus_pack{take(with_character(pack_of(pack), character))};
  });
}

tactus_status tactus_library_create(const char* name, const tactus_library_source* sources,
                                    size_t source_count, const tactus_mask* masks,
                                    size_t mask_count, tactus_library** library) {
  return tactus_library_create_with_parameters(name, sources, source_count, masks, mask_count,
                                               nullptr, 0, library);
}

tactus_status tactus_library_create_with_parameters(
    const char* name, const tactus_library_source* sources, size_t source_count,
    const tactus_mask* masks, size_t mask_count, const tactus_parameter* parameters,
    size_t parameter_count, tactus_library** library) {
  return create(library, [&] {
    LibraryDefinition definition{std::string(require_text(name, "the name"))};
    for (const auto& [pack, prefix] : require_list(sources, source_count, "the list of sources")) {
      definition.packs.push_back({pack_of(pack), prefix != nullptr ? prefix : ""});
    }
    for (const tactus_parameter& parameter :
         require_list(parameters, parameter_count, "the list of parameters")) {
      definition.parameters.push_back(from_c(parameter));
    }
    // Which of the packs has the rig is the library's to say.
    const Library bare = take(Library::create(definition));
    for (const tactus_mask& mask : require_list(masks, mask_count, "the list of masks")) {
      add_mask(mask, bare.rig(), definition.masks);
    }
    return tactus_library{mask_count == 0 ? bare : take(Library::create(definition))};
  });
}

void tactus_library_free(tactus_library* library) {
  delete library;
}
