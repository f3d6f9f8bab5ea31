#include "playback/character/character.hpp"

#include <iterator>

#include "pack/pack_data.hpp"
#include "playback/character/hit_shape_check.hpp"
#include "playback/graph/compile/graph_compiler.hpp"
#include "playback/library/parameters.hpp"

namespace tactus {
namespace detail {
namespace {

Result<std::size_t> require_joint(const Rig& rig, const std::string& name) {
  if (const std::optional<std::size_t> joint = rig.find_joint(name)) {
    return *joint;
  }
  return fail("the rig has no joint named " + quote(name));
}

}  // namespace

Result<LibraryDefinition::Mask> resolve_mask(const CharacterDefinition::Mask& mask,
                                             const Rig& rig) {
  JointMask joints(rig);
  for (const auto& [name, weight] : mask.branches) {
    const Result<std::size_t> joint = require_joint(rig, name);
    if (!joint || weight < 0 || weight > 1) {
      return fail("mask " + quote(mask.name),
                  joint ? Error{"a weight must be from 0 to 1"} : joint.error());
    }
    joints.set_branch(*joint, weight);
  }
  return LibraryDefinition::Mask{mask.name, joints, mask.tracks};
}

Result<void> add_mask(const LibraryDefinition::Mask& mask, LibraryData& library) {
  if (mask.name.empty()) {
    return fail("a mask has no name");
  }
  return library.masks.add(mask.name).map([&](LibraryMask* added) {
    added->joints = mask.joints;
    if (mask.tracks) {
      std::vector<std::uint64_t>& ids = added->tracks.emplace();
      std::ranges::transform(*mask.tracks, std::back_inserter(ids),
                             [](const std::string& name) { return hash_text(name); });
      std::ranges::sort(ids);
    }
  });
}

Result<void> add_character(const CharacterDefinition& character, const std::string& prefix,
                           LibraryData& library) {
  Result<void> added = add_parameters(character.parameters, library);
  for (auto mask = character.masks.begin(); added && mask != character.masks.end(); ++mask) {
    added =
        resolve_mask(*mask, *library.rig).and_then([&](const LibraryDefinition::Mask& resolved) {
          return add_mask(resolved, library);
        });
  }
  for (auto graph = character.graphs.begin(); added && graph != character.graphs.end(); ++graph) {
    added = add_graph(*graph, prefix, library);
  }
  return added;
}

}  // namespace detail

Result<CharacterDefinition> character_of(const Pack& pack) {
  const detail::Bytes* bytes = detail::find_kept_section(pack, detail::character_section);
  return bytes != nullptr ? detail::decode_character(*bytes) : CharacterDefinition();
}

Result<Pack> with_character(const Pack& pack, const CharacterDefinition& character) {
  for (std::size_t index = 0; index < character.hit_shapes.size(); ++index) {
    if (const auto joint = detail::check_hit_shape(character.hit_shapes[index], index, pack.rig());
        !joint) {
      return fail(joint.error());
    }
  }
  for (const Graph& graph : character.graphs) {
    for (const Graph::Node& node : graph.nodes) {
      const auto* machine = std::get_if<StateMachine>(&node.kind);
      if (machine != nullptr && std::ranges::any_of(machine->states, [](const auto& state) {
            return state.cue.has_value();
          })) {
        return fail("node " + quote(node.name) + " has cues; add it with Graph::add()");
      }
    }
  }
  return detail::with_kept_section(pack,
                                   {detail::character_section, detail::encode_character(character)})
      .and_then([&](const Pack& whole) {
        return detail::check_library({.packs = {{whole}}}).map([&] { return whole; });
      });
}

}  // namespace tactus
