#include "import/tiles/aseprite/runs.hpp"

#include <algorithm>

#include "tactus/flipbook/limits.hpp"

namespace tactus::detail::tiles::aseprite {
namespace {

using RunKey = std::tuple<std::string, std::string, std::string>;
using RunsByName = std::map<RunKey, std::vector<std::size_t>>;

/// A format with no {layer} repeats each name once for each split layer.
void name_repeated_layers(std::vector<Run>& runs, const RunsByName& by_name,
                          std::span<const Layer> layers) {
  std::vector<std::string> names;
  for (const Layer& layer : layers) {
    if (!layer.is_group) {
      names.push_back(layer.name);
    }
  }
  // Several sprites repeat names too, and their layers are mostly named alike.
  if (names.size() < 2 || std::set(names.begin(), names.end()).size() < names.size()) {
    return;
  }
  for (const auto& [key, copies] : by_name) {
    if (copies.size() == names.size() && runs[copies.front()].name.layer.empty()) {
      for (const std::size_t index : copies) {
        runs[index].name.layer = names[std::exchange(runs[index].copy, 0)];
      }
    }
  }
}

}  // namespace

std::vector<Run> gather_runs(std::span<const EntryName> names, std::span<const Layer> layers) {
  std::vector<Run> runs;
  RunsByName by_name;
  for (const EntryName& name : names) {
    std::vector<std::size_t>& copies = by_name[{name.title, name.layer, name.tag}];
    if (copies.empty() || (name.number && runs[copies.back()].entries.contains(*name.number))) {
      runs.push_back({.name = name, .copy = copies.size()});
      copies.push_back(runs.size() - 1);
    }
    Run& run = runs[copies.back()];
    run.entries.emplace(name.number.value_or(run.entries.empty() ? 0 : run.last() + 1), name.entry);
  }
  name_repeated_layers(runs, by_name, layers);
  return runs;
}

std::vector<Tag> tags_of_runs(std::span<const Run> runs) {
  using TagKey = std::pair<std::string, std::string>;
  std::map<TagKey, std::uint32_t> lengths;
  for (const Run& run : runs) {
    std::uint32_t& length = lengths[{run.name.title, run.name.tag}];
    length = std::max(length, run.last() + 1);
  }
  std::vector<Tag> tags;
  std::map<std::string, std::uint32_t> next_frames;
  for (const Run& run : runs) {
    const std::uint32_t length = std::exchange(lengths[{run.name.title, run.name.tag}], 0);
    std::uint32_t& next = next_frames[run.name.title];
    if (!run.name.tag.empty() && length > 0 && next + length <= limits::frames_per_tile) {
      tags.push_back({.name = run.name.tag, .from = next, .to = next + length - 1});
      next += length;
    }
  }
  return tags;
}

std::uint32_t first_number(std::span<const Run> runs, std::span<const Tag> tags) {
  std::uint32_t lowest = UINT32_MAX;
  std::uint32_t highest = 0;
  for (const Run& run : runs) {
    lowest = std::min(lowest, run.first());
    highest = std::max(highest, run.last());
  }
  // Otherwise the first frames were empty, and are left out.
  if (tags.empty()) {
    return runs.front().name.has_default_number && highest > lowest ? 0 : lowest;
  }
  const bool tags_fit = std::ranges::min(tags, {}, &Tag::from).from == 0 &&
                        std::ranges::max(tags, {}, &Tag::to).to <= highest - lowest;
  return tags_fit ? lowest : 0;
}

}  // namespace tactus::detail::tiles::aseprite
