#include <algorithm>
#include <tuple>

#include "import/tiles/aseprite/aseprite.hpp"
#include "tactus/flipbook/limits.hpp"

namespace tactus::detail::tiles::aseprite {
namespace {

/// The entries whose names differ only in their numbers: one layer of a sprite, or of a tag.
struct EntryRun {
  EntryName name;

  /// How many runs before it have the same name.
  std::size_t copy = 0;

  /// By number.
  std::map<std::uint32_t, std::size_t> entries;

  [[nodiscard]] std::uint32_t first() const { return entries.begin()->first; }
  [[nodiscard]] std::uint32_t last() const { return entries.rbegin()->first; }
};

using RunKey = std::tuple<std::string, std::string, std::string>;
using RunsByName = std::map<RunKey, std::vector<std::size_t>>;

/// A format with no {layer} repeats each name once for each split layer.
void name_repeated_layers(std::vector<EntryRun>& runs, const RunsByName& by_name,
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

/// In the order that they begin.
std::vector<EntryRun> gather_runs(std::span<const EntryName> names, std::span<const Layer> layers) {
  std::vector<EntryRun> runs;
  RunsByName by_name;
  for (const EntryName& name : names) {
    std::vector<std::size_t>& copies = by_name[{name.title, name.layer, name.tag}];
    if (copies.empty() || (name.number && runs[copies.back()].entries.contains(*name.number))) {
      runs.push_back({.name = name, .copy = copies.size()});
      copies.push_back(runs.size() - 1);
    }
    EntryRun& run = runs[copies.back()];
    run.entries.emplace(name.number.value_or(run.entries.empty() ? 0 : run.last() + 1), name.entry);
  }
  name_repeated_layers(runs, by_name, layers);
  return runs;
}

/// For a sheet that is split by tags, and does not list them.
std::vector<Tag> tags_of_runs(std::span<const EntryRun> runs) {
  using TagKey = std::pair<std::string, std::string>;
  std::map<TagKey, std::uint32_t> lengths;
  for (const EntryRun& run : runs) {
    std::uint32_t& length = lengths[{run.name.title, run.name.tag}];
    length = std::max(length, run.last() + 1);
  }
  std::vector<Tag> tags;
  std::map<std::string, std::uint32_t> next_frames;
  for (const EntryRun& run : runs) {
    const std::uint32_t length = std::exchange(lengths[{run.name.title, run.name.tag}], 0);
    std::uint32_t& next = next_frames[run.name.title];
    if (!run.name.tag.empty() && length > 0 && next + length <= limits::frames_per_tile) {
      tags.push_back({.name = run.name.tag, .from = next, .to = next + length - 1});
      next += length;
    }
  }
  return tags;
}

/// The number that stands for a sprite's first frame. A format such as {frame1} adds to it.
std::uint32_t first_number(std::span<const EntryRun> runs, std::span<const Tag> tags) {
  std::uint32_t lowest = UINT32_MAX;
  std::uint32_t highest = 0;
  for (const EntryRun& run : runs) {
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

/// Tags and layers are listed sprite by sprite, and their names may repeat. So the first to ask
/// for a name gets the first of that name.
class SameNames {
 public:
  using Key = std::pair<std::string, std::size_t>;

  void add(const std::string& name, std::size_t index) { names_[name].indices.push_back(index); }

  std::optional<std::size_t> find(const std::string& name, const Key& key) {
    const auto found = names_.find(name);
    if (found == names_.end()) {
      return std::nullopt;
    }
    auto& [indices, turns] = found->second;
    const std::size_t turn = turns.try_emplace(key, turns.size()).first->second;
    return indices[std::min(turn, indices.size() - 1)];
  }

 private:
  struct OfOneName {
    std::vector<std::size_t> indices;
    std::map<Key, std::size_t> turns;
  };

  std::map<std::string, OfOneName> names_;
};

/// A run's name repeats for another layer of the same name, or else for another sprite.
SameNames::Key sprite_key(const EntryRun& run) {
  return {run.name.title, run.name.layer.empty() ? run.copy : 0};
}

class SpriteBuilder {
 public:
  SpriteBuilder(std::span<const Tag> tags, std::span<const Layer> layers)
      : tag_owners(tags.size()), tags_(tags), layers_(layers) {
    for (std::size_t index = 0; index < tags.size(); ++index) {
      tag_names_.add(tags[index].name, index);
    }
    for (std::size_t index = 0; index < layers.size(); ++index) {
      if (!layers[index].is_group) {
        layer_names_.add(layers[index].name, index);
      }
    }
  }

  void add_all(std::span<EntryRun> runs) {
    const std::uint32_t first = first_number(runs, tags_);
    std::vector<std::optional<std::size_t>> tags;
    bool count_from_tags = false;
    for (EntryRun& run : runs) {
      const std::optional<std::size_t> tag = tags.emplace_back(find_tag(run));
      if (tag &&
          (run.name.marks_tag || run.first() < tags_[*tag].from || run.last() > tags_[*tag].to)) {
        count_from_tags = true;
      }
    }
    for (std::size_t index = 0; index < runs.size(); ++index) {
      const EntryRun& run = runs[index];
      if (!tags[index]) {
        add(run, -std::int64_t{first});
        continue;
      }
      const Tag& tag = tags_[*tags[index]];
      const std::int64_t shift =
          std::min<std::int64_t>(tag.from, std::int64_t{tag.to} - run.last());
      const std::size_t owner = add(run, count_from_tags ? shift : 0);
      sprites[owner].is_split_by_tags = true;
      if (std::exchange(tag_owners[*tags[index]], owner) != owner) {
        sprites[owner].tags.push_back(tag);
      }
    }
  }

  std::vector<Sprite> sprites;
  std::vector<std::optional<std::size_t>> tag_owners;

 private:
  using LayerKey = std::tuple<std::size_t, std::string, std::size_t>;

  /// A name whose frames do not fit its tag was a title after all.
  std::optional<std::size_t> find_tag(EntryRun& run) {
    if (run.name.tag.empty()) {
      return std::nullopt;
    }
    const std::optional<std::size_t> tag = tag_names_.find(run.name.tag, sprite_key(run));
    if (tag && run.last() - run.first() < tags_[*tag].length()) {
      return tag;
    }
    run.name.title += (run.name.title.empty() ? "" : " ") + run.name.tag;
    return std::nullopt;
  }

  std::size_t layer_of(std::size_t sprite, const EntryRun& run) {
    std::vector<Layer>& layers = sprites[sprite].layers;
    const auto [found, is_new] =
        layer_numbers_.try_emplace({sprite, run.name.layer, run.copy}, layers.size());
    if (is_new) {
      const std::optional<std::size_t> listed =
          layer_names_.find(run.name.layer, {run.name.title, run.copy});
      layers.push_back(listed ? layers_[*listed]
                              : Layer{.name = run.name.layer, .height = std::ssize(layers)});
    }
    return found->second;
  }

  [[nodiscard]] bool overlaps(std::size_t sprite, const EntryRun& run, std::int64_t shift) const {
    return std::ranges::any_of(run.entries, [&](const auto& entry) {
      return taken_.contains({{sprite, run.name.layer, run.copy}, entry.first + shift});
    });
  }

  /// Returns its sprite.
  std::size_t add(const EntryRun& run, std::int64_t shift) {
    std::size_t& sprite = numbers_.try_emplace(sprite_key(run), sprites.size()).first->second;
    // With no titles, only frames that come again show where the next sprite begins.
    if (run.name.title.empty() && overlaps(sprite, run, shift)) {
      sprite = sprites.size();
    }
    if (sprite == sprites.size()) {
      sprites.push_back(
          {.title = run.name.title,
           .has_default_numbers = run.name.has_default_number && run.entries.size() > 1});
    }
    const std::size_t layer = layer_of(sprite, run);
    for (const auto& [number, entry] : run.entries) {
      // Tags that overlap each bring the frames that they share.
      if (taken_.insert({{sprite, run.name.layer, run.copy}, number + shift}).second) {
        sprites[sprite].frames[static_cast<std::uint32_t>(number + shift)].push_back(
            {entry, layer});
      }
    }
    return sprite;
  }

  std::span<const Tag> tags_;
  std::span<const Layer> layers_;
  SameNames tag_names_;
  SameNames layer_names_;
  std::map<SameNames::Key, std::size_t> numbers_;
  std::map<LayerKey, std::size_t> layer_numbers_;
  std::set<std::pair<LayerKey, std::int64_t>> taken_;
};

}  // namespace

bool Sprite::has_any_frame_of(const Tag& tag) const {
  const auto found = frames.lower_bound(tag.from);
  return found != frames.end() && found->first <= tag.to;
}

std::vector<Sprite> gather_sprites(std::span<const EntryName> names, std::vector<Tag> tags,
                                   std::span<const Layer> layers, ReadContext& context) {
  std::vector<EntryRun> runs = gather_runs(names, layers);
  const auto is_reordered_layer = [](const EntryRun& run) {
    const auto entry_of = [](const auto& numbered) { return numbered.second; };
    return !run.name.layer.empty() && !std::ranges::is_sorted(run.entries, {}, entry_of);
  };
  if (layers.empty() && std::ranges::any_of(runs, is_reordered_layer)) {
    context.warn(
        "its entries have been reordered, so its layers may be drawn in the wrong order; export "
        "with Layers on under Meta");
  }
  if (tags.empty()) {
    tags = tags_of_runs(runs);
  }
  SpriteBuilder builder(tags, layers);
  builder.add_all(runs);
  if (!assign_tags(builder.sprites, tags, builder.tag_owners, context)) {
    return gather_sprites(without_names(names), tags, {}, context);
  }
  for (Sprite& sprite : builder.sprites) {
    std::ranges::stable_sort(sprite.tags, is_listed_before);
    stack_layers(sprite, context);
  }
  return std::move(builder.sprites);
}

}  // namespace tactus::detail::tiles::aseprite
