#pragma once

#include <algorithm>
#include <sstream>

#include "flipbook/tile_fixture.hpp"

// A model of how Aseprite exports a sheet. A sprite is one pixel wide for each of its layers, and
// the pixel of a cel says which it is, so the right tile is known without reading any sheet.
namespace tactus::test {

struct DrawnTag {
  std::string name;
  std::uint32_t from = 0;
  std::uint32_t to = 0;
};

struct DrawnSprite {
  std::string title;
  std::uint8_t id = 0;
  std::uint32_t frames = 0;
  std::vector<DrawnTag> tags;
  std::vector<std::string> layers{"Layer 1"};

  /// Frame and layer.
  std::vector<std::pair<std::uint32_t, std::size_t>> empty_cels;

  [[nodiscard]] std::uint32_t duration(std::uint32_t frame) const { return 100U * id + frame; }

  [[nodiscard]] Picture picture(std::uint32_t frame, std::optional<std::size_t> only = {}) const {
    Picture drawn = Picture::filled({static_cast<std::uint32_t>(layers.size()), 1}, {});
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
      if (only.value_or(layer) == layer &&
          std::ranges::count(empty_cels, std::pair(frame, layer)) == 0) {
        drawn.pixels[layer] = {id, static_cast<std::uint8_t>(frame), 9, 255};
      }
    }
    return drawn;
  }

  [[nodiscard]] bool is_empty(std::uint32_t frame, std::optional<std::size_t> only = {}) const {
    return std::ranges::none_of(picture(frame, only).pixels, &Rgba::a);
  }

  [[nodiscard]] const DrawnTag* innermost_tag(std::uint32_t frame) const {
    const DrawnTag* found = nullptr;
    for (const DrawnTag& tag : tags) {
      found = tag.from <= frame && frame <= tag.to ? &tag : found;
    }
    return found;
  }
};

struct ExportOptions {
  bool as_array = false;
  bool split_layers = false;
  bool split_tags = false;
  bool ignore_empty = false;
  bool list_layers = true;
  bool list_tags = true;
  std::string only_tag;
  std::string name_format;
  std::string tag_format = "{tag}";
};

class SheetExport {
 public:
  SheetExport(const std::vector<DrawnSprite>& sprites, ExportOptions options)
      : options_(std::move(options)) {
    for (const DrawnSprite& sprite : sprites) {
      for (const DrawnTag& tag : sprite.tags) {
        if (options_.split_tags || tag.name == options_.only_tag) {
          add_layers(sprite, &tag);
        }
      }
      if (sprite.tags.empty() || (!options_.split_tags && options_.only_tag.empty())) {
        add_layers(sprite, nullptr);
      }
      describe(sprite);
    }
  }

  [[nodiscard]] TileFixture read(const std::string& file = "s.json") const {
    TileFixture fixture{
        .pictures = {{"s.png", {{static_cast<std::uint32_t>(row_.size()), 1}, row_}}}};
    const std::string frames = options_.as_array ? '[' + entries_ + ']' : '{' + entries_ + '}';
    fixture.read(file, R"({"frames": )" + frames +
                           R"(, "meta": {"image": "s.png", "frameTags": [)" +
                           (options_.list_tags ? tags_ : "") + R"(], "layers": [)" +
                           (options_.list_layers ? layers_ : "") + "]}}");
    return fixture;
  }

 private:
  static std::string filled_in(std::string format,
                               const std::map<std::string, std::string>& parts) {
    for (const auto& [key, value] : parts) {
      if (const std::size_t place = format.find(key); place != std::string::npos) {
        format.replace(place, key.size(), value);
      }
    }
    return format;
  }

  static void append(std::string& list, const std::ostringstream& item) {
    list += (list.empty() ? "" : ", ") + item.str();
  }

  void describe(const DrawnSprite& sprite) {
    for (const DrawnTag& tag : sprite.tags) {
      std::ostringstream item;
      item << R"({"name": ")"
           << filled_in(options_.tag_format, {{"{title}", sprite.title}, {"{tag}", tag.name}})
           << R"(", "from": )" << tag.from << R"(, "to": )" << tag.to << '}';
      append(tags_, item);
    }
    for (const std::string& layer : sprite.layers) {
      std::ostringstream item;
      item << R"({"name": ")" << layer << R"(", "opacity": 255, "blendMode": "normal"})";
      append(layers_, item);
    }
  }

  void add_layers(const DrawnSprite& sprite, const DrawnTag* tag) {
    if (!options_.split_layers) {
      return add_frames(sprite, tag, {});
    }
    for (std::size_t layer = 0; layer < sprite.layers.size(); ++layer) {
      add_frames(sprite, tag, layer);
    }
  }

  void add_frames(const DrawnSprite& sprite, const DrawnTag* tag,
                  std::optional<std::size_t> layer) {
    const DrawnTag range = tag != nullptr ? *tag : DrawnTag{"", 0, sprite.frames - 1};
    std::string format = options_.name_format;
    if (format.empty()) {
      format = std::string("{title}") + (layer ? " ({layer})" : "") +
               (tag != nullptr ? " #{tag}" : "") + (range.to > range.from ? " {frame}" : "") +
               ".aseprite";
    }
    for (std::uint32_t frame = range.from; frame <= range.to; ++frame) {
      if (options_.ignore_empty && sprite.is_empty(frame, layer)) {
        continue;
      }
      const DrawnTag* inner = tag != nullptr ? tag : sprite.innermost_tag(frame);
      const std::uint32_t number = frame - range.from;
      add_entry(
          filled_in(format, {{"{title}", sprite.title},
                             {"{layer}", layer ? sprite.layers[*layer] : ""},
                             {"{tag}", inner != nullptr ? inner->name : ""},
                             {"{frame}", std::to_string(number)},
                             {"{frame1}", std::to_string(number + 1)},
                             {"{tagframe}",
                              std::to_string(inner != nullptr ? frame - inner->from : number)}}),
          sprite.picture(frame, layer), sprite.duration(frame));
    }
  }

  void add_entry(const std::string& name, const Picture& picture, std::uint32_t ms) {
    std::ostringstream item;
    item << (options_.as_array ? R"({"filename": ")" + name + "\", " : '"' + name + "\": {")
         << R"("frame": {"x": )" << row_.size() << R"(, "y": 0, "w": )" << picture.size.width
         << R"(, "h": 1}, "duration": )" << ms << '}';
    append(entries_, item);
    row_.insert(row_.end(), picture.pixels.begin(), picture.pixels.end());
  }

  ExportOptions options_;
  std::vector<Rgba> row_;
  std::string entries_;
  std::string tags_;
  std::string layers_;
};

}  // namespace tactus::test
