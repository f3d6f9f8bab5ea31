#pragma once

#include <map>
#include <string>
#include <string_view>

#include "resources/baked_library.hpp"

namespace tactus::godot {

/// A player's libraries by name. The one with no name is the global library.
using LibrarySet = std::map<std::string, gd::Instance<BakedLibrary>>;

/// "sword/slash" is the animation "slash" of the library "sword".
struct AnimationName {
  std::string library;
  std::string animation;

  static AnimationName parse(std::string_view name) {
    // A nested clip's name may have slashes of its own.
    const std::size_t slash = BakedLibrary::owner_of(name).find('/');
    if (slash == std::string_view::npos) {
      return {"", std::string(name)};
    }
    return {std::string(name.substr(0, slash)), std::string(name.substr(slash + 1))};
  }

  [[nodiscard]] std::string text() const {
    return library.empty() ? animation : library + '/' + animation;
  }
};

/// The library that has an animation, and its name there. A tree's has all under their full names.
/// The library is null if there is none.
inline std::pair<gd::Instance<BakedLibrary>, std::string> find_animation(
    const LibrarySet& libraries, std::string_view full_name) {
  for (const AnimationName& name :
       {AnimationName::parse(full_name), AnimationName{"", std::string(full_name)}}) {
    const auto library = libraries.find(name.library);
    const Pack* pack = library != libraries.end() ? library->second->pack() : nullptr;
    if (pack != nullptr && pack->find_clip(name.animation) != nullptr) {
      return {library->second, name.animation};
    }
  }
  return {};
}

}  // namespace tactus::godot
