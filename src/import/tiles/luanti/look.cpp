#include "import/tiles/luanti/look.hpp"

#include <algorithm>

namespace tactus::detail::tiles {
namespace {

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

}  // namespace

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

}  // namespace tactus::detail::tiles
