#include <algorithm>
#include <array>

#include "import/tiles/aseprite/aseprite.hpp"
#include "import/tiles/name_finder.hpp"

// The default name is "title (layer) #tag frame.aseprite", less the parts that were not split. In
// any other format, the listed layers and tags are looked for, and a number at the end is the
// frame.
namespace tactus::detail::tiles::aseprite {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::string_view name_separators = " _-.:/#()[]";

/// What users put between the parts of --tagname-format.
constexpr std::array title_joints{"_", "-", "--", " ", "/", ":", ".", "#", " #"};

std::string without_separators(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(name_separators), text.size()));
  return std::string(text.substr(0, text.find_last_not_of(name_separators) + 1));
}

std::string take_extension(std::string& text) {
  constexpr std::array extensions{".aseprite", ".ase", ".gif", ".webp"};
  const std::size_t dot = std::min(text.rfind('.'), text.size());
  std::string extension = lower_case(text.substr(dot));
  if (!has_picture_extension(extension) && std::ranges::count(extensions, extension) == 0) {
    return "";
  }
  text.resize(dot);
  return extension;
}

std::optional<std::uint32_t> take_number(std::string& text) {
  constexpr std::size_t most_digits = 9;
  const std::size_t start = text.find_last_not_of(decimal_digits) + 1;
  if (start == text.size() || text.size() - start > most_digits) {
    return std::nullopt;
  }
  const auto number = static_cast<std::uint32_t>(*number_in(std::string_view(text).substr(start)));
  text.resize(start);
  return number;
}

class NameReader {
 public:
  NameReader(std::span<const Tag> tags, std::span<const Layer> layers, ReadContext& context)
      : context_(context) {
    for (const Tag& tag : tags) {
      tags_.add(tag.name);
    }
    for (const Layer& layer : layers) {
      if (!layer.is_group) {
        layers_.add(layer.name);
      }
    }
  }

  /// A title may happen to be a layer's or a tag's name, so one that is found proves nothing.
  void detect_format(std::span<const std::string> texts) {
    std::set<std::string> layers;
    std::set<std::string> tags;
    bool has_default_layers = false;
    bool has_default_tags = false;
    bool has_default_numbers = false;
    for (const std::string& text : texts) {
      const EntryName name = read(text);
      has_default_layers = has_default_layers || !name.layer.empty();
      has_default_tags = has_default_tags || !name.tag.empty();
      has_default_numbers = has_default_numbers || name.has_default_number;
      layers.emplace(layers_.find_in(text, context_));
      tags.emplace(tags_.find_in(text, context_));
    }
    has_default_numbers_ = has_default_numbers;
    const bool all_have_layers = layers.erase("") == 0;
    tags.erase("");
    seeks_layers_ = !has_default_layers && all_have_layers && layers.size() > 1;
    seeks_tags_ = !has_default_tags && tags.size() > std::max<std::size_t>(tags_.size() / 2, 1);
  }

  [[nodiscard]] EntryName read(std::string text) const {
    const std::string extension = take_extension(text);
    EntryName name{.names_sprite_file = extension.starts_with(".ase")};
    if (seeks_tags_) {
      name.tag = take_known(text, tags_);
    }
    if (seeks_layers_) {
      name.layer = take_known(text, layers_);
    }
    if (seeks_tags_ || seeks_layers_) {
      text = without_separators(text);
    }
    // A sprite or a tag of one frame has no number after it, and its own name may end in one.
    const bool is_spaced = text.substr(0, text.find_last_not_of(decimal_digits) + 1).ends_with(' ');
    if ((is_spaced || !has_default_numbers_) && !ends_with_listed_tag(text)) {
      name.number = take_number(text);
    }
    name.has_default_number = name.number && is_spaced && name.names_sprite_file;
    text.resize(text.find_last_not_of(' ') + 1);
    take_default_parts(text, name);
    if (!name.number && !name.layer.empty() && name.names_sprite_file) {
      name.number = 0;
    }
    name.title = text.substr(0, text.find_last_not_of(" _-.:/") + 1);
    return name;
  }

 private:
  std::string take_known(std::string& text, const NameFinder& known) const {
    const std::string_view found = known.find_in(text, context_);
    std::string name(found);
    if (!found.empty()) {
      text.replace(static_cast<std::size_t>(found.data() - text.data()), found.size(), " ");
    }
    return name;
  }

  [[nodiscard]] bool ends_with_listed_tag(const std::string& text) const {
    return tags_.size() > 0 && !default_tag(text).empty();
  }

  [[nodiscard]] std::string default_tag(const std::string& text) const {
    const std::size_t sign = text.rfind(" #");
    if (sign == std::string::npos || seeks_tags_) {
      return "";
    }
    std::string title = text.substr(0, sign);
    take_default_layer(title);
    return listed_tag(title, text.substr(sign + 2));
  }

  /// With no list to check it against, any name will do.
  [[nodiscard]] std::string listed_tag(const std::string& title, const std::string& tag) const {
    if (tags_.size() == 0 || tags_.contains(tag)) {
      return tag;
    }
    for (const char* joint : title_joints) {
      if (std::string joined = words(title, joint, tag); tags_.contains(joined)) {
        return joined;
      }
    }
    return "";
  }

  std::string take_default_layer(std::string& text) const {
    if (!text.ends_with(')')) {
      return "";
    }
    // Both the title and the layer may have brackets of their own.
    int depth = 0;
    for (std::size_t index = text.size() - 1; index > 0; --index) {
      depth += text[index] == ')' ? 1 : 0;
      depth -= text[index] == '(' ? 1 : 0;
      if (depth == 0) {
        std::string layer = text.substr(index + 1, text.size() - index - 2);
        if (text[index - 1] != ' ' || (layers_.size() > 0 && !layers_.contains(layer))) {
          return "";
        }
        text.resize(index - 1);
        return layer;
      }
    }
    return "";
  }

  void take_default_parts(std::string& text, EntryName& name) const {
    if (std::string tag = default_tag(text); !tag.empty()) {
      text.resize(text.rfind(" #"));
      name.tag = std::move(tag);
      name.marks_tag = true;
    }
    if (!seeks_layers_) {
      name.layer = take_default_layer(text);
    }
  }

  ReadContext& context_;
  NameFinder tags_;
  NameFinder layers_;
  bool has_default_numbers_ = false;
  bool seeks_tags_ = false;
  bool seeks_layers_ = false;
};

}  // namespace

std::vector<EntryName> without_names(std::span<const EntryName> names) {
  std::vector<EntryName> unnamed;
  unnamed.reserve(names.size());
  for (const EntryName& name : names) {
    unnamed.push_back({.entry = name.entry});
  }
  return unnamed;
}

std::vector<EntryName> read_names(std::span<const std::string> texts, std::span<const Tag> tags,
                                  std::span<const Layer> layers, ReadContext& context) {
  NameReader reader(tags, layers, context);
  reader.detect_format(texts);
  std::vector<EntryName> names;
  names.reserve(texts.size());
  for (const std::string& text : texts) {
    names.push_back(reader.read(text));
    names.back().entry = names.size() - 1;
  }
  const bool say_nothing = std::ranges::none_of(names, [](const EntryName& name) {
    return name.number || name.names_sprite_file || !name.layer.empty() || !name.tag.empty();
  });
  return say_nothing ? without_names(names) : names;
}

}  // namespace tactus::detail::tiles::aseprite
