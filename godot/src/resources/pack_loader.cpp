#include "resources/pack_loader.hpp"

#include "errors.hpp"
#include "resources/baked_library.hpp"
#include "tiles/tile_set_resource.hpp"

namespace tactus::godot {
namespace {

// Of the engine's Error.
constexpr int file_not_found = 7;
constexpr int file_corrupt = 16;

gd::PackedStringArray get_extensions(PackLoader& /*loader*/) {
  return gd::PackedStringArray(std::array<std::string, 1>{"tactus"});
}

bool handles_type(PackLoader& /*loader*/, const std::string& type) {
  return type == BakedLibrary::class_name || type == TileSetResource::class_name ||
         type == gd::Resource::class_name;
}

gd::String get_resource_type(PackLoader& /*loader*/, const gd::String& path) {
  if (!lower_case(path.text()).ends_with(".tactus")) {
    return "";
  }
  return TileSet::is_tile_pack(gd::FileAccess::get_file_as_bytes(path).items())
             ? TileSetResource::class_name
             : BakedLibrary::class_name;
}

gd::PackedStringArray list_dependencies(PackLoader& /*loader*/, const gd::String& path) {
  const auto library = gd::construct<gd::Instance<BakedLibrary>>();
  library->set_bytes(gd::FileAccess::get_file_as_bytes(path));
  return gd::PackedStringArray(library->dependencies());
}

gd::Variant load(PackLoader& /*loader*/, const gd::String& path) {
  if (!gd::FileAccess::file_exists(path)) {
    return file_not_found;
  }
  const auto library = gd::construct<gd::Instance<BakedLibrary>>();
  const gd::PackedByteArray bytes = gd::FileAccess::get_file_as_bytes(path);
  try {
    if (TileSet::is_tile_pack(bytes.items())) {
      const auto set = gd::construct<gd::Instance<TileSetResource>>();
      set->set_bytes(bytes);
      static_cast<void>(set->require_set());
      return set;
    }
    library->set_bytes(bytes);
    static_cast<void>(library->require_pack());
  } catch (const InputError& error) {
    gd::print_error(path.text() + ": " + error.what());
    return file_corrupt;
  }
  return library;
}

}  // namespace

void PackLoader::bind() {
  auto binder = gd::ClassBinder::add<PackLoader>(
      "Loads [code].tactus[/code] files.",
      "The extension adds one to the [ResourceLoader], so that [method @GDScript.load] gives a "
      "[TactusLibrary] for such a file.");
  binder.override<&get_extensions>("_get_recognized_extensions");
  binder.override<&handles_type>("_handles_type");
  binder.override<&get_resource_type>("_get_resource_type");
  binder.override<&list_dependencies>("_get_dependencies");
  binder.override<&load>("_load");
}

}  // namespace tactus::godot
