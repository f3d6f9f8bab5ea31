#include <set>

#include "import/folder_files.hpp"
#include "import/other_formats.hpp"
#include "import/tiles/file_kinds.hpp"
#include "import/tiles/formats.hpp"
#include "import/tiles/picture_files.hpp"
#include "io/encoding.hpp"
#include "tactus/io/file.hpp"

namespace tactus {
namespace detail::tiles {
namespace {

namespace fs = std::filesystem;

/// A picture that has an animation beside it stands for that.
fs::path file_to_read(const fs::path& file, const TileImportOptions& options,
                      CaseInsensitiveFinder& finder) {
  std::error_code ignored;
  const fs::path mcmeta = finder.on_disk(fs::path(file).concat(".mcmeta"));
  const bool is_described = options.strip.frame_ms.empty() && fs::exists(mcmeta, ignored) &&
                            kind_of_file(mcmeta) == FileKind::description;
  return is_described ? mcmeta : file;
}

std::vector<fs::path> files_of_input(const fs::path& input, const TileImportOptions& options,
                                     CaseInsensitiveFinder& finder) {
  if (std::error_code ignored; !fs::is_directory(input, ignored)) {
    refuse_other_format(input);
    if (kind_of_file(input) == FileKind::model) {
      refuse(path_text(input), ": a model cannot be baked together with tiles");
    }
    return {file_to_read(input, options, finder)};
  }
  const FileKind wanted =
      options.strip.frame_ms.empty() ? FileKind::description : FileKind::picture;
  std::vector<fs::path> files = files_under(input);
  std::erase_if(files,
                [&](const fs::path& file) { return kind_of_file_in_folder(file) != wanted; });
  if (files.empty()) {
    refuse(path_text(input), ": the folder has no tiles");
  }
  return files;
}

void read_tile_file(TileList& list, const fs::path& file, const TileImportOptions& options,
                    CaseInsensitiveFinder& finder) {
  const FileBytes bytes = or_refuse(read_file(file));
  std::vector<fs::path>& read = list.imported.files;
  read.push_back(file);
  const fs::path folder = file.has_parent_path() ? file.parent_path() : ".";
  Sources sources = sources_in({folder}, finder, read);
  within(path_text(file), [&] {
    if (has_picture_extension(utf8_of(file))) {
      ReadContext context(list, utf8_of(file), sources, options);
      return read_strip(context, utf8_of(file.filename()));
    }
    if (is_xml(utf8_of(file), bytes)) {
      ReadContext context(list, utf8_of(file), sources, options);
      return read_tiled_xml(context, bytes);
    }
    const Json json = Json::parse(to_utf8(bytes));
    const Format format = format_of(utf8_of(file), json);
    if (format == Format::bedrock) {
      // Its paths start at the pack, and the file is in the pack's textures folder.
      sources = sources_in({folder / "..", folder}, finder, read);
    } else if (format == Format::luanti) {
      sources.find_picture = pictures_of_game(folder, json, read);
    }
    ReadContext context(list, utf8_of(file), sources, options);
    read_description(context, json);
  });
}

/// Returns whether it gave any tile.
bool read_input(TileList& list, const std::vector<fs::path>& files,
                const TileImportOptions& options, CaseInsensitiveFinder& finder) {
  ImportedTiles& into = list.imported;
  const std::size_t tiles_before = into.tiles.tiles.size();
  const std::size_t errors_before = into.errors.size();
  for (const fs::path& file : files) {
    if (const auto read = catch_input_error([&] { read_tile_file(list, file, options, finder); });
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
  std::set<std::string> all;
  CaseInsensitiveFinder finder;
  for (const fs::path& input : inputs) {
    files_by_input.push_back(files_of_input(input, options, finder));
    for (const fs::path& file : files_by_input.back()) {
      all.insert(folded_path(utf8_of(file)));
    }
  }
  ImportedTiles imported;
  TileList list(imported);
  std::set<fs::path> seen;
  for (std::vector<fs::path>& files : files_by_input) {
    std::erase_if(files, [&](const fs::path& file) {
      return is_companion(utf8_of(file), all) || !seen.insert(file).second;
    });
    const std::size_t errors_before = imported.errors.size();
    if (!read_input(list, files, options, finder)) {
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
  return catch_input_error([&] { return detail::tiles::read_inputs(inputs, options); });
}

}  // namespace tactus
