#include "import/other_formats.hpp"

#include <array>
#include <fstream>
#include <optional>

#include "math/text.hpp"
#include "tactus/io/file.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail {
namespace {

constexpr const char* route_through_godot =
    "Put it in a Godot project, and open it as a New Inherited Scene. To play it there, add a "
    "TactusPlayer and bake the scene's AnimationPlayer. For a .tactus pack, choose Scene, Export "
    "As, glTF 2.0 Scene, and run tactus bake on that file";

bool starts_like_fbx(const std::filesystem::path& file) {
  using namespace std::string_view_literals;
  // A pipe could not be read a second time.
  if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored)) {
    return false;
  }
  std::array<char, 32> bytes{};
  std::ifstream stream(file, std::ios::binary);
  stream.read(bytes.data(), bytes.size());
  const std::string_view start(bytes.data(), static_cast<std::size_t>(stream.gcount()));
  return start.starts_with("Kaydara FBX Binary  \0"sv) || start.starts_with("; FBX ");
}

std::optional<std::string> advice_for_other_format(const std::filesystem::path& file) {
  const std::string extension = lower_case(utf8_of(file.extension()));
  if (extension == ".fbx" || starts_like_fbx(file)) {
    return words("FBX is read through Godot 4.3 or later. ", route_through_godot);
  }
  if (extension == ".dae") {
    return words("COLLADA is read through Godot. ", route_through_godot);
  }
  if (extension == ".blend") {
    return "Blender's own files are not read. In Blender, choose File, Export, glTF 2.0, and bake "
           "that file";
  }
  if (extension == ".aseprite" || extension == ".ase") {
    return "Aseprite's own files are not read. In Aseprite, choose File, Export, Export Sprite "
           "Sheet, turn on Output File and JSON Data, and bake the JSON file";
  }
  if (extension == ".mcpack" || extension == ".mcaddon" || extension == ".jar" ||
      extension == ".zip") {
    return "archives are not read. Unzip it, and bake the folder";
  }
  return std::nullopt;
}

}  // namespace

void refuse_other_format(const std::filesystem::path& file) {
  // A file that is not there has a message of its own.
  if (std::error_code ignored; !std::filesystem::exists(file, ignored)) {
    return;
  }
  if (const std::optional<std::string> advice = advice_for_other_format(file)) {
    refuse(path_text(file), ": ", *advice);
  }
}

}  // namespace tactus::detail
