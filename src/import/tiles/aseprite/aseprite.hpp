#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "import/tiles/aseprite/blend_modes.hpp"
#include "import/tiles/read_context.hpp"

// An Aseprite sheet is a flat list of entries. Only their names say which sprite, layer and frame
// each one is, while its tags count the frames of sprites that it does not name.
namespace tactus::detail::tiles::aseprite {

struct Tag {
  std::string name;
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  bool is_reversed = false;
  bool bounces = false;

  /// 0 for ever.
  std::uint32_t repeat = 0;

  [[nodiscard]] std::uint32_t length() const { return to - from + 1; }
};

/// Its opacity, and its cels', are in the sheet's pixels already.
struct Layer {
  std::string name;
  bool is_group = false;

  /// From the bottom, counting groups.
  std::int64_t height = 0;
  std::string blend_mode;

  /// By frame.
  std::map<std::uint32_t, std::int64_t> z_indices;
};

/// What the name of an entry says. Each part may be missing.
struct EntryName {
  std::size_t entry = 0;
  std::string title;
  std::string layer;
  std::string tag;
  std::optional<std::uint32_t> number;

  /// It ends in .ase or .aseprite, as it does by default.
  bool names_sprite_file = false;

  /// It ends like " 7.aseprite", which counts from 0.
  bool has_default_number = false;

  /// It has the default "#tag", after which frames count from the tag's start.
  bool marks_tag = false;
};

struct Cel {
  std::size_t entry = 0;

  /// Among its sprite's.
  std::size_t layer = 0;
  BlendMode mode = BlendMode::normal;
};

struct Sprite {
  std::string title;
  std::vector<Layer> layers;

  /// By the numbers that tags count, which may have gaps.
  std::map<std::uint32_t, std::vector<Cel>> frames;
  std::vector<Tag> tags;

  /// Its entries came tag by tag, so the frames of no tag are not meant to be there.
  bool is_split_by_tags = false;

  /// Its frames are known to count from 0.
  bool has_default_numbers = false;

  [[nodiscard]] std::uint32_t last_frame() const { return frames.rbegin()->first; }
  [[nodiscard]] bool has_any_frame_of(const Tag& tag) const;
};

Tag read_tag(const Json& json);

/// The frames that a tag plays. `all` are its sprite's tags, in Aseprite's order.
std::vector<std::uint32_t> order_of_tag(const Tag& tag, std::span<const Tag> all,
                                        ReadContext& context);

/// Whether Aseprite lists `a` before `b`: by their first frames, and then the longer first.
bool is_listed_before(const Tag& a, const Tag& b);

std::vector<Layer> read_layers(const Json& list, ReadContext& context);

/// Puts each frame's cels in the order that they are drawn, and gives them their blend modes.
void stack_layers(Sprite& sprite, ReadContext& context);

/// The same entries, as frames of one sprite in the order that they come.
std::vector<EntryName> without_names(std::span<const EntryName> names);

std::vector<EntryName> read_names(std::span<const std::string> texts, std::span<const Tag> tags,
                                  std::span<const Layer> layers, ReadContext& context);

/// Every sprite has a frame, and the tags that are its own.
std::vector<Sprite> gather_sprites(std::span<const EntryName> names, std::vector<Tag> tags,
                                   std::span<const Layer> layers, ReadContext& context);

/// Gives the sprites the tags that no entry has named. `owners` has the sprite of each tag that one
/// has. Returns false, and gives none, if the tags count frames straight through the sheet.
bool assign_tags(std::span<Sprite> sprites, std::span<const Tag> tags,
                 std::span<const std::optional<std::size_t>> owners, ReadContext& context);

}  // namespace tactus::detail::tiles::aseprite
