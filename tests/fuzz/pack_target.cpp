// Each part is a section: its tag, '!' if it is of the simulation, and its contents. The target
// adds the checksums. An input that begins like a pack file is taken as it is.

#include "fuzz/exercise.hpp"
#include "fuzz/input.hpp"
#include "fuzz/samples.hpp"
#include "fuzz/target.hpp"
#include "pack/format/container.hpp"
#include "support/modified_game.hpp"
#include "support/must.hpp"
#include "support/random_graph.hpp"
#include "tactus/bake/bake.hpp"
#include "tactus/bake/crowd.hpp"
#include "tactus/bake/gather.hpp"

namespace tactus::fuzz {
namespace {

detail::Bytes pack_file_of(std::string_view input) {
  std::vector<detail::Section> sections;
  for (std::string& part : split_parts(input)) {
    part.resize(std::max<std::size_t>(part.size(), 5));
    const detail::SectionKind kind{{part[0], part[1], part[2], part[3]}, part[4] == '!'};
    sections.push_back({kind, bytes_of(part.substr(5))});
  }
  return detail::write_container(sections);
}

std::string sections_of(const Pack& pack) {
  const detail::Bytes file = pack.to_bytes();
  Parts parts;
  for (const detail::SectionView& section : test::must(detail::read_container(file))) {
    const std::string tag(section.kind.tag.begin(), section.kind.tag.end());
    parts.push_back(tag + (section.kind.simulation ? '!' : ' ') + text_of(section.payload));
  }
  return join_parts(parts);
}

/// With extra frames and second UVs.
Pack bake_crowd_with_tail(source::Model model) {
  const source::Track jump{.interpolation = source::Interpolation::step,
                           .times = {0, 0.05},
                           .values = {0, 0, 0, 1, 0, 0}};
  model.clips = {{"jump", {jump}}};
  source::Surface& surface = model.meshes.front().surfaces.front();
  surface.second_uvs.assign(surface.positions.size(), {1, 2});
  return test::must(bake_crowd(model, test::must(bake(model)).pack)).pack;
}

}  // namespace

bool run_pack(std::string_view input) {
  const Result<Pack> pack =
      Pack::from_bytes(input.starts_with("\x89TAC") ? bytes_of(input) : pack_file_of(input));
  if (!is_accepted(pack)) {
    return false;
  }
  exercise_pack(*pack);
  return true;
}

Inputs make_pack_seeds() {
  using test::must;
  const Pack puppet = committed_pack("puppet");
  Inputs seeds{text_of(must(gather_clips(puppet, {})).to_bytes()), sections_of(puppet),
               sections_of(committed_pack("imp")),
               sections_of(test::with_every_modifier(committed_pack("mannequin")))};
  for (const test::GraphStyle style : {test::GraphStyle::any, test::GraphStyle::godot}) {
    for (const std::uint64_t seed : {0, 1, 2}) {
      seeds.push_back(
          sections_of(must(with_character(puppet, test::random_character(seed, style)))));
    }
  }
  const source::Model model = must(import_gltf_input(inputs_in("seeds/gltf").front())).model;
  const Pack plain = must(bake(model, {.tolerance_mm = 10})).pack;
  for (const CrowdMode mode : {CrowdMode::bone, CrowdMode::vertex}) {
    const BakedCrowd crowd = must(bake_crowd(model, plain, {.mode = mode, .frame_rate = 2}));
    seeds.push_back(sections_of(crowd.pack));
  }
  seeds.push_back(sections_of(bake_crowd_with_tail(model)));
  for (const std::string& tiles : inputs_in("seeds/tiles")) {
    seeds.push_back(sections_of(must(bake_tile_input(tiles))));
  }
  return seeds;
}

}  // namespace tactus::fuzz
