#include "tactus/import/tile_importer.hpp"

#include <algorithm>
#include <array>

#include "import/tiles/formats.hpp"
#include "import/tiles/luanti/texture_string.hpp"

namespace tactus {
namespace {

bool is_tile_description(const std::string& name) {
  constexpr std::array extensions{".json", ".mcmeta", ".tmj", ".tmx", ".tsj", ".tsx", ".xml"};
  const std::string lower = lower_case(name);
  return !lower.ends_with(".texture_set.json") &&
         std::ranges::any_of(extensions, [&](const char* end) { return lower.ends_with(end); });
}

}  // namespace

/// It has one or the other.
struct TileImporter::File {
  std::vector<std::byte> bytes;
  std::function<Picture()> pixels;
};

void TileImporter::add_file(const std::string& name, std::span<const std::byte> bytes) {
  const auto file = std::make_shared<const File>(File{{bytes.begin(), bytes.end()}});
  add(name, file);
  if (is_tile_description(name)) {
    descriptions_[name] = file;
  }
}

void TileImporter::add_picture(const std::string& name, std::function<Picture()> pixels) {
  add(name, std::make_shared<const File>(File{.pixels = std::move(pixels)}));
}

void TileImporter::add_strip(const std::string& picture, const StripOptions& options) {
  strips_.emplace_back(picture, options);
}

void TileImporter::add(const std::string& name, const std::shared_ptr<const File>& file) {
  by_path_[detail::tiles::path_from("", name)] = file;
  by_lower_name_[lower_case(detail::tiles::file_name_in(name))] = file;
}

const TileImporter::File* TileImporter::find(const std::string& folder,
                                             const std::string& name) const {
  // Bedrock's paths start a folder above its description.
  for (const std::string& start : {folder, folder + "..", std::string()}) {
    if (const auto found = by_path_.find(detail::tiles::path_from(start, name));
        found != by_path_.end()) {
      return found->second.get();
    }
  }
  const auto found = by_lower_name_.find(lower_case(detail::tiles::file_name_in(name)));
  return found != by_lower_name_.end() ? found->second.get() : nullptr;
}

ImportedTiles TileImporter::import(const TileDecoders& decoders, TileImportOptions options) const {
  using namespace detail::tiles;
  const auto sources_from = [&](const std::string& folder) {
    const auto find_picture = [&, folder](const std::string& name) {
      return catch_input_error([&] {
        if (name.starts_with(inline_png)) {
          return decoders.decode_picture(inline_png_file(name));
        }
        const File* file = find(folder, name);
        if (file == nullptr) {
          return Picture();
        }
        return file->pixels ? file->pixels() : decoders.decode_picture(file->bytes);
      });
    };
    const auto find_file = [this, folder](const std::string& name) {
      const File* file = find(folder, name);
      return file != nullptr && !file->pixels ? std::optional(file->bytes) : std::nullopt;
    };
    return Sources{find_picture, find_file, decoders};
  };

  ImportedTiles imported;
  TileList list(imported);
  std::set<std::string> described;
  for (const auto& [name, file] : descriptions_) {
    described.insert(folded_path(name));
  }
  for (const auto& [name, file] : descriptions_) {
    if (!is_companion(name, described)) {
      ReadContext context(list, name, sources_from(folder_of(name)), options);
      add_description(context, file->bytes);
    }
  }
  for (const auto& [picture, strip] : strips_) {
    options.strip = strip;
    ReadContext context(list, picture, sources_from(""), options);
    read_strip(context, picture);
  }
  return imported;
}

}  // namespace tactus
