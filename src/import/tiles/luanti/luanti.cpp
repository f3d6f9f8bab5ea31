#include <algorithm>

#include "import/json.hpp"
#include "import/tiles/cutting.hpp"
#include "import/tiles/formats.hpp"
#include "import/tiles/luanti/animation.hpp"
#include "import/tiles/luanti/texture_string.hpp"
#include "source/checks.hpp"
#include "tactus/flipbook/look.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail::tiles {
namespace {

/// In the order of TileNode::faces.
enum class FaceList : std::uint8_t { tiles, overlay_tiles, special_tiles };

bool is_among(std::string_view word, std::initializer_list<std::string_view> list) {
  return std::ranges::find(list, word) != list.end();
}

TileLook::Alpha luanti_alpha(const Json& mode, const std::string& drawtype) {
  using Alpha = TileLook::Alpha;
  const std::string word = mode.text();
  if (word == "true") {
    return drawtype == "normal" ? Alpha::scissor : Alpha::blend;
  }
  if (word == "blend") {
    return Alpha::blend;
  }
  const bool is_solid =
      is_among(drawtype, {"normal", "liquid", "flowingliquid", "mesh", "nodebox"});
  return word == "opaque" || (word != "clip" && is_solid) ? Alpha::opaque : Alpha::scissor;
}

TileLook::Waving luanti_waving(double waving, const std::string& drawtype, FaceList list) {
  using Waving = TileLook::Waving;
  const bool is_ground = drawtype == "plantlike_rooted" && list != FaceList::special_tiles;
  if (waving < 1 || is_ground) {
    return Waving::none;
  }
  if (waving >= 3) {
    return Waving::liquid;
  }
  // Leaves were once declared with a 1, and Minetest Game's still are.
  return waving >= 2 || drawtype.starts_with("allfaces") ? Waving::leaves : Waving::plant;
}

/// How Luanti draws a tile of a node, with the engine's defaults filled in.
TileLook luanti_look(const Json& node, FaceList list, const Json& tile) {
  const std::string drawtype = node["drawtype"] ? node["drawtype"].text() : "normal";
  const bool is_rooted_plant = drawtype == "plantlike_rooted" && list == FaceList::special_tiles;
  const bool is_culled =
      !is_among(drawtype, {"plantlike", "firelike", "mesh", "liquid"}) && !is_rooted_plant;
  TileLook look{.alpha = luanti_alpha(node["use_texture_alpha"], drawtype),
                .waving = luanti_waving(node["waving"].number(), drawtype, list),
                .double_sided = !tile["backface_culling"].flag(is_culled),
                .liquid = is_among(drawtype, {"liquid", "flowingliquid"})};
  // An opaque overlay would hide the tile under it.
  if (list == FaceList::overlay_tiles && look.alpha == TileLook::Alpha::opaque) {
    look.alpha = TileLook::Alpha::scissor;
  }
  return look;
}

constexpr std::array face_list_keys{"tiles", "overlay_tiles", "special_tiles"};
constexpr std::size_t node_faces = 6;

/// A texture with one animation, which becomes one tile.
struct TextureVariant {
  std::string texture;
  Result<LuantiAnimation> animation;
  TileLook look;
  std::string name;

  [[nodiscard]] bool is_animated() const {
    return !animation || animation->type != LuantiAnimation::Type::none;
  }
};

struct NodeVariants {
  source::TileNode node;

  /// For each face, its place among the variants.
  std::array<std::vector<std::optional<std::size_t>>, 3> variants;
};

/// The client keeps a frame's length in 16 bits, and plays 0 as 1.
std::uint32_t played_ms(ReadContext& context, const LuantiAnimation& animation, std::int32_t ms) {
  if (animation.seconds == 0) {
    refuse("it has a duration of 0");
  }
  const std::uint32_t played = std::max<std::uint32_t>(static_cast<std::uint16_t>(ms), 1);
  if (std::int64_t{played} != ms) {
    context.warn(words("its frames of ", ms, " ms play as ", played, " ms, as they do in Luanti"));
  }
  return played;
}

source::Tile luanti_tile(ReadContext& context, const TextureVariant& variant) {
  const LuantiAnimation animation = or_refuse(variant.animation);
  const Texture texture = evaluate_texture(context, variant.texture);
  const PictureSize size = texture.picture.size;
  Sheet sheet{&texture.picture};
  if (const std::string base = first_picture_in(variant.texture);
      !texture.has_moved && !base.empty()) {
    sheet.normal = context.companion(base, "_n");
    sheet.specular = context.companion(base, "_s");
  }
  const LuantiFrames frames = luanti_frames(animation, size);
  source::Tile tile{.look = variant.look};
  if (frames.count == 1) {
    tile.frames = {
        cut_frame(context, sheet, {.size = size}, static_cast<std::uint16_t>(frames.ms))};
    return tile;
  }
  const std::uint32_t ms = played_ms(context, animation, frames.ms);
  // Luanti cuts a strip by its count, so leftover rows make the frames taller than their aspect.
  const bool is_sheet = animation.type == LuantiAnimation::Type::sheet_2d;
  const PictureSize cell =
      is_sheet ? frames.size
               : PictureSize{size.width, static_cast<std::uint32_t>(size.height / frames.count)};
  tile.frames = context.frames(frames.count, [&](std::size_t index) {
    return cut_frame(context, sheet, cell_of(index, is_sheet ? animation.width : 1, cell), ms);
  });
  return tile;
}

class Game {
 public:
  explicit Game(ReadContext& context) : context_(context) {}

  void add_node(const Json& definition) {
    source::check_count(definition.key().size(), "bytes of name", limits::name_bytes);
    if (definition.members().empty() || definition["drawtype"].text() == "airlike") {
      return;
    }
    NodeVariants read{.node = {.name = definition.key()}};
    for (std::size_t list = 0; list < face_list_keys.size(); ++list) {
      const std::vector<Json> listed = definition[face_list_keys[list]].items();
      const auto kind = static_cast<FaceList>(list);
      // The last entry fills the other faces.
      const bool fills = kind != FaceList::special_tiles && !listed.empty();
      for (std::size_t face = 0; face < node_faces && (fills || face < listed.size()); ++face) {
        const std::size_t entry = std::min(face, listed.size() - 1);
        TileLook& look = read.node.faces[list].emplace_back().look;
        std::optional<std::size_t>& variant = read.variants[list].emplace_back();
        const std::string place = words("node ", quote(definition.key()), ": entry ", entry,
                                        " of its ", face_list_keys[list]);
        context_.attempt(place, [&] {
          look = luanti_look(definition, kind, listed[entry]);
          variant = variant_of(listed[entry], look);
        });
      }
    }
    nodes_.push_back(std::move(read));
  }

  void finish() {
    choose_names();
    for (TextureVariant& variant : variants_) {
      variant.name = context_.add(variant.name, [&] { return luanti_tile(context_, variant); });
    }
    for (NodeVariants& read : nodes_) {
      for (std::size_t list = 0; list < read.variants.size(); ++list) {
        for (std::size_t face = 0; face < read.variants[list].size(); ++face) {
          const std::optional<std::size_t> variant = read.variants[list][face];
          read.node.faces[list][face].tile = variant ? variants_[*variant].name : "";
        }
      }
      context_.list().add_node(std::move(read.node));
    }
  }

 private:
  std::optional<std::size_t> variant_of(const Json& tile, const TileLook& look) {
    const Json named = tile["name"] ? tile["name"] : tile["image"];
    const std::string texture = (tile.type() == Json::Type::object ? named : tile).text();
    if (texture.empty()) {
      return std::nullopt;
    }
    const auto animation =
        catch_input_error([&] { return LuantiAnimation::from_json(tile["animation"]); });
    std::vector<std::size_t>& known = by_texture_[texture];
    for (const std::size_t index : known) {
      TextureVariant& variant = variants_[index];
      if (variant.animation && animation ? *variant.animation == *animation
                                         : !variant.animation && !animation) {
        // A liquid's look would hold the tile still for the other nodes.
        if (look.path() < variant.look.path()) {
          variant.look = look;
        }
        return index;
      }
    }
    context_.mark_as_color(first_picture_in(texture));
    known.push_back(variants_.size());
    variants_.push_back({texture, animation, look});
    return known.back();
  }

  /// A tile has its image's name. Where an image makes several, the modifiers tell them apart, and
  /// then a number. An animated variant comes before a still one.
  void choose_names() {
    constexpr std::size_t longest_name = 1000;
    std::map<std::string, int> textures_of_picture;
    for (const auto& entry : by_texture_) {
      ++textures_of_picture[first_picture_in(entry.first)];
    }
    std::map<std::string, int> uses;
    for (auto& [texture, known] : by_texture_) {
      const std::string picture = first_picture_in(texture);
      const bool is_alone = !picture.empty() && textures_of_picture[picture] == 1;
      std::string stem = is_alone ? picture : texture;
      if (stem.starts_with(inline_png)) {
        stem = "[png";
      } else if (stem.size() > longest_name) {
        stem = picture.empty() || picture.size() > longest_name ? "[texture" : picture + "^...";
      }
      std::ranges::sort(known, {}, [&](std::size_t variant) {
        return std::pair(!variants_[variant].is_animated(), variant);
      });
      for (const std::size_t variant : known) {
        const int use = ++uses[stem];
        variants_[variant].name = use == 1 ? stem : words(stem, '#', use);
      }
    }
  }

  ReadContext& context_;
  std::vector<TextureVariant> variants_;
  std::map<std::string, std::vector<std::size_t>> by_texture_;
  std::vector<NodeVariants> nodes_;
};

/// These belong to a node's mesh, and not to its textures.
void warn_of_mesh_fields(ReadContext& context, const std::map<std::string, Json>& definitions) {
  for (const char* field : {"color", "palette", "align_style"}) {
    std::vector<std::string> nodes;
    const auto has_field = [&](const Json& json) {
      const Json value = json[field];
      if (value.type() != Json::Type::string) {
        return static_cast<bool>(value);
      }
      return !value.text().empty() && value.text() != "white" && value.text() != "node";
    };
    for (const auto& entry : definitions) {
      const Json& definition = entry.second;
      if (has_field(definition) || std::ranges::any_of(face_list_keys, [&](const char* list) {
            return std::ranges::any_of(definition[list].items(), has_field);
          })) {
        nodes.push_back(entry.first);
      }
    }
    if (!nodes.empty()) {
      context.warn(words("node ", quote(nodes.front()),
                         nodes.size() > 1 ? words(" and ", nodes.size() - 1, " more") : "", ": ",
                         quote(field), " is left to the mesh"));
    }
  }
}

}  // namespace

void read_luanti(ReadContext& context, const Json& json) {
  // Lua's tables have no order, and the names must not depend on it.
  std::map<std::string, Json> definitions;
  for (const Json& definition : json["nodes"].members()) {
    definitions[definition.key()] = definition;
  }
  Game game(context);
  for (const auto& entry : definitions) {
    if (const Result<void> added = catch_input_error([&] { game.add_node(entry.second); });
        !added) {
      context.add_error("node " + quote(entry.first) + ": " + added.error().message);
    }
  }
  warn_of_mesh_fields(context, definitions);
  game.finish();
}

}  // namespace tactus::detail::tiles
