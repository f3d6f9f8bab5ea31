#include "tactus/flipbook/look.hpp"

namespace tactus {

std::string_view to_string(TilePath path) {
  if (path == TilePath::array) {
    return "array";
  }
  return path == TilePath::single_image ? "single_image" : "untouched";
}

TilePath TileLook::path(bool animate_liquids) const {
  if (liquid) {
    return animate_liquids ? TilePath::single_image : TilePath::untouched;
  }
  const bool needs_own_material =
      double_sided || waving != Waving::none || alpha == Alpha::blend || custom;
  return needs_own_material ? TilePath::single_image : TilePath::array;
}

}  // namespace tactus
