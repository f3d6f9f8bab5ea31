#include <set>

#include "import/bedrock/shelf.hpp"
#include "import/tiles/formats.hpp"
#include "import/tiles/picture_files.hpp"
#include "import/tiles/survey.hpp"
#include "io/encoding.hpp"
#include "io/path_text.hpp"
#include "tactus/io/file.hpp"

namespace tactus {
namespace detail::tiles {
namespace {

namespace fs = std::filesystem;

/// A picture that has an animation beside it stands for that.
fs::path file_to_read(const fs::path& file, const TileImportOptions& options,
                      Spellings& spellings) {
  std::error_code ignored;
  const fs::path mcmeta = spellings.on_disk(mcmeta_of(file));
  const bool is_described = options.strip.frame_ms.empty() && fs::exists(mcmeta, ignored) &&
                            kind_of_file(mcmeta) == FileKind::description;
  return is_described ? mcmeta : file;
}

std::vector<fs::path> files_of_input(const fs::path& input, const TileImportOptions& options,
                                     Spellings& spellings) {
  if (std::error_code ignored; !fs::is_directory(input, ignored)) {
    if (kind_of_file(input) == FileKind::model) {
      refuse(path_text(input), ": a model cannot be baked together with tiles");
    }
    return {file_to_read(input, options, spellings)};
  }
  const FileKind wanted =
      options.strip.frame_ms.empty() ? FileKind::description : FileKind::picture;
  std::vector<fs::path> files = bedrock::files_under(input);
  std::erase_if(files, [&](const fs::path& file) { return kind_of_file(file) != wanted; });
  if (files.empty()) {
    refuse(path_text(input), ": the folder has no tiles");
  }
  return files;
}

/// One spelling for the ways that a file can be named.
fs::path folded(const fs::path& file) {
  return lower_case(file.lexically_normal().string());
}

/// Whether it is "lava_s.png" or its .mcmeta, where "lava.png" is being read too. The paths in
/// `all` are folded.
bool is_companion(const fs::path& file, const std::set<fs::path>& all) {
  fs::path picture = folded(file);
  if (picture.extension() == ".mcmeta") {
    picture.replace_extension();
  }
  const std::string stem = picture.stem().string();
  if (kind_of_file(picture) != FileKind::picture ||
      !(stem.ends_with("_n") || stem.ends_with("_s"))) {
    return false;
  }
  picture.replace_filename(stem.substr(0, stem.size() - 2) + picture.extension().string());
  return all.contains(picture) || all.contains(mcmeta_of(picture));
}

void read_tile_file(ImportedTiles& into, const fs::path& file, const TileImportOptions& options,
                    Spellings& spellings) {
  const std::vector<std::byte> bytes = or_refuse(read_file(file));
  into.files.push_back(file);
  const fs::path folder = file.has_parent_path() ? file.parent_path() : ".";
  const std::string extension = lower_case(file.extension().string());
  const auto reading_with = [&](FindPicture find) {
    return Reading(into, file.string(), std::move(find), options);
  };
  within(path_text(file), [&] {
    if (kind_of_file(file) == FileKind::picture) {
      Reading reading = reading_with(pictures_in({folder}, spellings, into.files));
      return read_strip(reading, file.filename().string());
    }
    if (extension == ".tsx" || extension == ".tmx" || extension == ".xml") {
      Reading reading = reading_with(pictures_in({folder}, spellings, into.files));
      return read_tiled_xml(reading, bytes);
    }
    const Json json = Json::parse(to_utf8(bytes));
    const Format format = format_of(file.string(), json);
    // Bedrock's paths start at the pack, and the file is in its textures folder.
    const auto folders =
        format == Format::bedrock ? std::vector{folder / "..", folder} : std::vector{folder};
    Reading reading =
        reading_with(format == Format::luanti ? pictures_of_game(folder, json, into.files)
                                              : pictures_in(folders, spellings, into.files));
    read_description(reading, json);
  });
}

/// Returns whether it gave any tile.
bool read_input(ImportedTiles& into, const std::vector<fs::path>& files,
                const TileImportOptions& options, Spellings& spellings) {
  const std::size_t tiles_before = into.tiles.tiles.size();
  const std::size_t errors_before = into.errors.size();
  for (const fs::path& file : files) {
    if (const auto read = catch_refusal([&] { read_tile_file(into, file, options, spellings); });
        !read) {
      into.errors.push_back(read.error().message);
    }
  }
  return into.tiles.tiles.size() > tiles_before || into.errors.size() == errors_before;
}

std::string as_lines(std::span<const std::string> errors) {
  std::string lines;
  for (const std::string& error : errors) {
    lines += (lines.empty() ? "" : "\n") + error;
  }
  return lines;
}

ImportedTiles read_inputs(std::span<const fs::path> inputs, const TileImportOptions& options) {
  std::vector<std::vector<fs::path>> files_by_input;
  std::set<fs::path> all;
  Spellings spellings;
  for (const fs::path& input : inputs) {
    files_by_input.push_back(files_of_input(input, options, spellings));
    for (const fs::path& file : files_by_input.back()) {
      all.insert(folded(file));
    }
  }
  ImportedTiles imported;
  std::set<fs::path> seen;
  for (std::vector<fs::path>& files : files_by_input) {
    std::erase_if(files, [&](const fs::path& file) {
      return is_companion(file, all) || !seen.insert(file).second;
    });
    const std::size_t errors_before = imported.errors.size();
    if (!read_input(imported, files, options, spellings)) {
      refuse(as_lines(std::span(imported.errors).subspan(errors_before)));
    }
  }
  if (imported.tiles.tiles.empty()) {
    refuse(inputs.empty() ? "there is no file to import"
                          : path_text(inputs.front()) + ": it has no tiles");
  }
  return imported;
}

}  // namespace
}  // namespace detail::tiles

Result<ImportedTiles> import_tiles(std::span<const std::filesystem::path> inputs,
                                   const TileImportOptions& options) {
  return detail::catch_refusal([&] { return detail::tiles::read_inputs(inputs, options); });
}

}  // namespace tactus
