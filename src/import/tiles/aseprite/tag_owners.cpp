#include <algorithm>
#include <iterator>

#include "import/tiles/aseprite/aseprite.hpp"
#include "import/tiles/name_finder.hpp"

// A sheet lists all the tags of all its sprites, exported or not, and does not say whose they are.
namespace tactus::detail::tiles::aseprite {
namespace {

constexpr const char* tag_format_advice = "; export with --tagname-format {title}_{tag}";

/// Tags that follow each other in the list, and could be one sprite's.
using TagBlock = std::span<const Tag>;

std::uint32_t last_frame_of(TagBlock block) {
  return std::ranges::max_element(block, {}, &Tag::to)->to;
}

std::string quoted_names(TagBlock tags) {
  constexpr std::size_t most = 8;
  std::string names;
  for (const Tag& tag : tags.first(std::min(tags.size(), most))) {
    names += (names.empty() ? "" : ", ") + quote(tag.name);
  }
  return tags.size() > most ? names + " and more" : names;
}

/// A block ends where the order starts again, or a name does. Two tags that start on one frame are
/// nested, or else those of two sprites.
std::vector<TagBlock> split_into_blocks(std::span<const Tag> tags, bool may_nest) {
  std::vector<TagBlock> blocks;
  std::set<std::string> names;
  for (std::size_t index = 0; index < tags.size(); ++index) {
    const Tag& tag = tags[index];
    if (index == 0 || is_listed_before(tag, tags[index - 1]) || names.contains(tag.name) ||
        (!may_nest && tag.from == tags[index - 1].from)) {
      blocks.push_back(tags.subspan(index, 0));
      names.clear();
    }
    blocks.back() = {blocks.back().data(), blocks.back().size() + 1};
    names.insert(tag.name);
  }
  return blocks;
}

/// Each block goes to the next sprite that it fits. Empty if some block finds none.
std::vector<Sprite*> match_in_order(std::span<const TagBlock> blocks,
                                    std::span<Sprite* const> sprites, bool must_fill) {
  std::vector<Sprite*> matched;
  auto sprite = sprites.begin();
  for (const TagBlock block : blocks) {
    const std::uint32_t last = last_frame_of(block);
    sprite = std::find_if(sprite, sprites.end(), [&](const Sprite* candidate) {
      return must_fill ? last == candidate->last_frame() : last <= candidate->last_frame();
    });
    if (sprite == sprites.end()) {
      return {};
    }
    matched.push_back(*sprite++);
  }
  return matched;
}

void give_blocks(std::span<const TagBlock> blocks, std::span<Sprite* const> owners) {
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    owners[index]->tags.assign(blocks[index].begin(), blocks[index].end());
  }
}

/// Sprites may have no tags. The match is certain if it is the same from either end.
bool assign_by_fit(std::vector<TagBlock> blocks, std::vector<Sprite*> sprites, bool must_fill,
                   ReadContext& context) {
  const std::vector<Sprite*> earliest = match_in_order(blocks, sprites, must_fill);
  if (earliest.empty()) {
    return false;
  }
  give_blocks(blocks, earliest);
  std::ranges::reverse(blocks);
  std::ranges::reverse(sprites);
  std::vector<Sprite*> latest = match_in_order(blocks, sprites, must_fill);
  std::ranges::reverse(latest);
  for (std::size_t index = 0; index < earliest.size(); ++index) {
    if (earliest[index] != latest[index]) {
      context.warn(words("the tags ", quoted_names(earliest[index]->tags), " go to ",
                         quote(earliest[index]->title), ", but may be those of ",
                         quote(latest[index]->title), tag_format_advice));
    }
  }
  return true;
}

bool assign_by_order(std::span<const Tag> tags, const std::vector<Sprite*>& sprites,
                     ReadContext& context) {
  const std::vector<TagBlock> flat = split_into_blocks(tags, false);
  const std::vector<TagBlock> nested = split_into_blocks(tags, true);
  for (const std::vector<TagBlock>* blocks : {&nested, &flat}) {
    // One block for each sprite is the usual case. Its last frames may be empty, and left out.
    const bool is_one_each = blocks->size() == sprites.size();
    if (is_one_each && (blocks == &nested || !match_in_order(*blocks, sprites, true).empty())) {
      give_blocks(*blocks, sprites);
      return true;
    }
  }
  return assign_by_fit(flat, sprites, true, context) ||
         assign_by_fit(nested, sprites, true, context) ||
         assign_by_fit(nested, sprites, false, context);
}

bool assign_by_title(std::span<const Tag> tags, std::span<Sprite* const> sprites,
                     ReadContext& context) {
  NameFinder titles;
  std::map<std::string, Sprite*, std::less<>> by_title;
  for (Sprite* sprite : sprites) {
    titles.add(sprite->title);
    by_title.emplace(sprite->title, sprite);
  }
  std::vector<Sprite*> owners;
  for (const Tag& tag : tags) {
    const std::string_view title = titles.find_in(tag.name, context);
    if (title.empty() || tag.from > by_title.find(title)->second->last_frame()) {
      return false;
    }
    owners.push_back(by_title.find(title)->second);
  }
  for (std::size_t index = 0; index < tags.size(); ++index) {
    owners[index]->tags.push_back(tags[index]);
  }
  return true;
}

/// The tags that an export of one tag could be of. The file's name may tell them apart.
std::vector<Tag> tags_as_long_as(const Sprite& sprite, std::span<const Tag> tags,
                                 ReadContext& context) {
  const std::size_t count = sprite.frames.size();
  if (sprite.last_frame() + 1 != count || last_frame_of(tags) < count) {
    return {};
  }
  std::vector<Tag> fitting;
  NameFinder names;
  for (const Tag& tag : tags) {
    if (tag.length() == count) {
      fitting.push_back(tag);
      names.add(lower_case(tag.name));
    }
  }
  const std::string hints = lower_case(stem_of(context.file()) + ' ' + sprite.title);
  if (const std::string_view named = names.find_in(hints, context); !named.empty()) {
    std::erase_if(fitting, [&](const Tag& tag) { return lower_case(tag.name) != named; });
  }
  return fitting;
}

/// An export of one tag numbers its frames from 0, and still lists the others.
void assign_to_lone_sprite(Sprite& sprite, std::span<const Tag> tags, ReadContext& context) {
  const std::vector<Tag> fitting = tags_as_long_as(sprite, tags, context);
  if (fitting.empty()) {
    sprite.tags.assign(tags.begin(), tags.end());
    return;
  }
  const std::uint32_t start = fitting.front().from;
  if (std::ranges::any_of(fitting, [&](const Tag& tag) { return tag.from != start; })) {
    context.warn("its frames are those of one tag among " + quoted_names(fitting) +
                 ", so no tag is baked; name the file after the tag");
    return;
  }
  if (start > 0 && start <= sprite.last_frame()) {
    context.warn("its frames are taken for those of the tag " + quote(fitting.front().name) +
                 ", which is as long; if they are not, export with Ignore Empty off");
  }
  for (auto& [frame, cels] : std::exchange(sprite.frames, {})) {
    sprite.frames[start + frame] = std::move(cels);
  }
  sprite.is_split_by_tags = true;
  std::ranges::copy_if(tags, std::back_inserter(sprite.tags),
                       [&](const Tag& tag) { return sprite.has_any_frame_of(tag); });
}

/// A tag that no entry names goes with its neighbours in the list. Returns those that have none.
std::vector<Tag> assign_to_neighbours(std::span<Sprite> sprites, std::span<const Tag> tags,
                                      std::span<const std::optional<std::size_t>> owners) {
  const auto is_owned = [](const std::optional<std::size_t>& owner) { return owner.has_value(); };
  const bool is_one_tag = std::ranges::count_if(owners, is_owned) == 1;
  std::vector<Tag> rest;
  for (const TagBlock block : split_into_blocks(tags, true)) {
    const auto known = owners.first(block.size());
    owners = owners.subspan(block.size());
    const auto first_owned = std::ranges::find_if(known, is_owned);
    if (first_owned == known.end()) {
      rest.insert(rest.end(), block.begin(), block.end());
      continue;
    }
    std::size_t neighbour = **first_owned;
    for (std::size_t index = 0; index < block.size(); ++index) {
      neighbour = known[index].value_or(neighbour);
      Sprite& sprite = sprites[neighbour];
      const Tag& tag = block[index];
      const bool is_within = sprite.frames.contains(tag.from) && sprite.frames.contains(tag.to);
      if (!known[index] && (is_one_tag ? is_within : sprite.has_any_frame_of(tag))) {
        sprite.tags.push_back(tag);
      }
    }
  }
  return rest;
}

}  // namespace

bool assign_tags(std::span<Sprite> sprites, std::span<const Tag> tags,
                 std::span<const std::optional<std::size_t>> owners, ReadContext& context) {
  const std::vector<Tag> rest = assign_to_neighbours(sprites, tags, owners);
  std::vector<Sprite*> untagged;
  std::size_t frames = 0;
  bool has_layers = false;
  for (Sprite& sprite : sprites) {
    frames += sprite.frames.size();
    has_layers = has_layers || sprite.layers.size() > 1;
    if (!sprite.is_split_by_tags) {
      untagged.push_back(&sprite);
    }
  }
  if (rest.empty() || untagged.empty()) {
    return true;
  }
  if (sprites.size() == 1) {
    assign_to_lone_sprite(sprites.front(), rest, context);
    return true;
  }
  if (assign_by_title(rest, untagged, context) || assign_by_order(rest, untagged, context)) {
    return true;
  }
  if (!has_layers && untagged.size() == sprites.size() && last_frame_of(rest) < frames &&
      split_into_blocks(rest, true).size() == 1) {
    return false;
  }
  context.warn("the tags " + quoted_names(rest) + " fit no sprite, and are left out" +
               tag_format_advice);
  return true;
}

}  // namespace tactus::detail::tiles::aseprite
