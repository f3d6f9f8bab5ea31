#include <algorithm>

#include "import/tiles/aseprite/cells.hpp"
#include "import/tiles/formats.hpp"

namespace tactus::detail::tiles {
namespace aseprite {
namespace {

constexpr const char* empty_frame_advice = "; export every frame, with Ignore Empty off";

struct PlayedFrame {
  std::uint32_t number = 0;
  const std::vector<Cel>* cels = nullptr;
};

using Sequence = std::vector<PlayedFrame>;

void append_frames(Sequence& sequence, const Sprite& sprite) {
  for (const auto& [number, cels] : sprite.frames) {
    sequence.push_back({number, &cels});
  }
}

/// Makes a tile of the whole sheet, of each sprite and of each tag, and then of their layers.
class TileMaker {
 public:
  TileMaker(ReadContext& context, Cells& cells)
      : context_(context), cells_(cells), name_(file_name_in(cells.picture())) {}

  void add_sprite(const Sprite& sprite) {
    add_whole(sprite, "");
    for (const Tag& tag : sprite.tags) {
      add_tag(sprite, tag, tag.name);
    }
  }

  void add_sprites(std::span<const Sprite> sprites) {
    add_all_in_turn(sprites);
    std::map<std::string, int> uses;
    for (const Sprite& sprite : sprites) {
      ++uses[sprite.title];
      for (const Tag& tag : sprite.tags) {
        ++uses[tag.name];
      }
    }
    std::map<std::string, int> copies;
    for (const Sprite& sprite : sprites) {
      const int copy = ++copies[sprite.title];
      std::string title = sprite.title;
      if (title.empty() || copy > 1) {
        title += words(title.empty() ? "" : " ", copy);
      }
      if (!sprite.title.empty() || !sprite.is_split_by_tags) {
        add_whole(sprite, title);
      }
      for (const Tag& tag : sprite.tags) {
        add_tag(sprite, tag, uses[tag.name] == 1 ? tag.name : title + '/' + tag.name);
      }
    }
  }

  /// These come last, so that they are the ones to go if the set is full.
  void add_layers() {
    for (const Layered& layered : layered_) {
      std::map<std::string, int> copies;
      for (std::size_t layer = 0; layer < layered.sprite->layers.size(); ++layer) {
        const std::string& own = layered.sprite->layers[layer].name;
        const int copy = ++copies[own];
        context_.count_work(work_per_tile);
        context_.add(words(name_, '#', layered.label, layered.label.empty() ? "(" : " (", own,
                           copy > 1 ? words(' ', copy) : "", ')'),
                     [&] { return draw(layered.sequence, layered.loops, layer); });
      }
    }
  }

 private:
  struct Layered {
    const Sprite* sprite = nullptr;
    std::string label;
    Sequence sequence;
    bool loops = true;
  };

  source::Tile draw(const Sequence& sequence, bool loops, std::optional<std::size_t> layer = {}) {
    source::Tile tile{.playback = {.loops = loops}};
    tile.frames = context_.frames(sequence.size(), [&](std::size_t place) {
      return within(words("frame ", sequence[place].number),
                    [&] { return cells_.draw(*sequence[place].cels, layer); });
    });
    tile.look = look_of_pixels(tile);
    return tile;
  }

  void add(const Sprite& sprite, const std::string& name, Layered layered,
           const std::function<Sequence()>& make_sequence) {
    const std::string added = context_.add(name, [&] {
      layered.sequence = make_sequence();
      return draw(layered.sequence, layered.loops);
    });
    if (!added.empty() && sprite.layers.size() > 1) {
      layered_.push_back(std::move(layered));
    }
  }

  /// An empty frame that was left out has lost its duration.
  void warn_of_gaps(const Sprite& sprite, std::uint32_t from, std::uint32_t to) {
    std::uint32_t first_missing = from;
    std::uint32_t missing = to - from + 1;
    for (auto frame = sprite.frames.lower_bound(from);
         frame != sprite.frames.end() && frame->first <= to; ++frame) {
      first_missing += frame->first == first_missing ? 1U : 0U;
      --missing;
    }
    if (missing > 0) {
      context_.warn(words("it plays without frame ", first_missing,
                          missing > 1 ? words(" and ", missing - 1, " more") : "",
                          ", which the sheet does not have", empty_frame_advice));
    }
  }

  void add_whole(const Sprite& sprite, const std::string& label) {
    add(sprite, label.empty() ? name_ : name_ + '#' + label, {&sprite, label}, [&] {
      // Empty frames between tags only keep them apart.
      if (sprite.tags.empty() && (label.empty() || sprite.has_default_numbers)) {
        warn_of_gaps(sprite, 0, sprite.last_frame());
      }
      Sequence sequence;
      append_frames(sequence, sprite);
      return sequence;
    });
  }

  void add_tag(const Sprite& sprite, const Tag& tag, const std::string& label) {
    const Layered layered{.sprite = &sprite, .label = label, .loops = tag.repeat == 0};
    add(sprite, name_ + '#' + label, layered, [&] {
      Sequence sequence;
      for (const std::uint32_t number : order_of_tag(tag, sprite.tags, context_)) {
        if (const auto frame = sprite.frames.find(number); frame != sprite.frames.end()) {
          sequence.push_back({number, &frame->second});
        }
      }
      if (sequence.empty()) {
        refuse("it runs from frame ", tag.from, " to ", tag.to, ", and the sheet has none of them",
               empty_frame_advice);
      }
      warn_of_gaps(sprite, tag.from, tag.to);
      return sequence;
    });
  }

  /// Only frames of one size can be a tile.
  void add_all_in_turn(std::span<const Sprite> sprites) {
    Sequence sequence;
    for (const Sprite& sprite : sprites) {
      append_frames(sequence, sprite);
    }
    const auto size = [&](const PlayedFrame& frame) {
      return cells_.full_size(frame.cels->front().entry);
    };
    if (std::ranges::adjacent_find(sequence, std::not_equal_to<>(), size) == sequence.end()) {
      context_.add(name_, [&] { return draw(sequence, true); });
    }
  }

  /// Layers times tags could ask for millions of tiles.
  static constexpr std::uint64_t work_per_tile = 65'536;

  ReadContext& context_;
  Cells& cells_;
  std::string name_;
  std::vector<Layered> layered_;
};

std::vector<Tag> read_tags(const Json& list, const std::string& picture, ReadContext& context) {
  std::vector<Tag> tags;
  for (const Json& json : list.items()) {
    if (const Result<Tag> tag = catch_input_error([&] { return read_tag(json); })) {
      tags.push_back(*tag);
    } else {
      const std::string name = json["name"].type() < Json::Type::array ? json["name"].text() : "";
      context.add_error(words("tile ", quote(words(file_name_in(picture), '#', name)), ": ",
                              tag.error().message));
    }
  }
  return tags;
}

/// Each cell of a split grid is a sprite of its own, with all the tags and layers.
std::vector<Sprite> read_sprites(const Cells& cells, const std::vector<Tag>& tags,
                                 std::span<const Layer> layers, ReadContext& context) {
  constexpr std::uint64_t work_per_part = 4096;
  const std::vector<EntryName> names = read_names(cells.names(), tags, layers, context);
  std::map<std::string, std::vector<EntryName>> by_place;
  for (const EntryName& name : names) {
    by_place[cells.grid_place(name.entry)].push_back(name);
  }
  std::vector<Sprite> sprites;
  for (const auto& [place, own] : by_place) {
    context.count_work(work_per_part * (tags.size() + layers.size()));
    for (Sprite& sprite : gather_sprites(own, tags, layers, context)) {
      sprite.title += (sprite.title.empty() || place.empty() ? "" : " ") + place;
      sprites.push_back(std::move(sprite));
    }
  }
  return sprites;
}

}  // namespace
}  // namespace aseprite

void read_aseprite(ReadContext& context, const Json& json) {
  using namespace aseprite;
  Cells cells(json, context);
  const std::vector<Tag> tags = read_tags(json["meta"]["frameTags"], cells.picture(), context);
  const std::vector<Layer> layers = read_layers(json["meta"]["layers"], context);
  const std::vector<Sprite> sprites = read_sprites(cells, tags, layers, context);
  TileMaker maker(context, cells);
  if (sprites.size() == 1) {
    maker.add_sprite(sprites.front());
  } else {
    maker.add_sprites(sprites);
  }
  maker.add_layers();
}

}  // namespace tactus::detail::tiles
