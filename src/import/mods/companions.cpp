#include "import/mods/companions.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include "import/mods/assemble.hpp"
#include "import/mods/names.hpp"
#include "import/mods/nearby_files.hpp"
#include "import/other_formats.hpp"
#include "math/text.hpp"
#include "tactus/io/file.hpp"

namespace tactus::detail::bedrock {
namespace {

namespace fs = std::filesystem;

SourceFile scan_model(const fs::path& file) {
  refuse_other_format(file);
  std::optional<SourceFile> model = scan_file(file);
  if (model && model->kind <= SourceFile::Kind::entity) {
    return std::move(*model);
  }
  if (model && model->kind == SourceFile::Kind::broken) {
    refuse(model->fault);
  }
  if (!model) {
    // If it cannot be read at all, that is the better message.
    parse_file(file);
  }
  refuse(path_text(file), ": this is not a Bedrock geometry or entity, or a Blockbench project");
}

/// Another model's broken file is no concern of this one's, but it may be what an entity needs.
void warn_of_broken_files(const FileIndex& index, const ModelChoice& choice, Imported& imported) {
  const auto is_missing = [&](const std::string& name) {
    using Kind = SourceFile::Kind;
    return std::ranges::none_of(
        std::array{Kind::geometry, Kind::animations, Kind::controllers},
        [&](Kind kind) { return index.find_definition(kind, name, *choice.entity) != nullptr; });
  };
  const bool lacks_parts =
      choice.entity != nullptr && std::ranges::any_of(choice.entity->uses, is_missing);
  const Files beside = NearbyFiles(index, choice.main_file()).find_beside(SourceFile::Kind::broken);
  for (const SourceFile* file : index.of_kind(SourceFile::Kind::broken)) {
    if (lacks_parts || similarity(file->title, choice.main_file().title) > 0 ||
        std::ranges::count(beside, file) != 0) {
      imported.warnings.push_back(file->fault + "; it is left out");
    }
  }
}

}  // namespace

std::vector<fs::path> files_named_by(const ImportOptions& options) {
  std::vector<fs::path> files;
  std::ranges::transform(options.animations, std::back_inserter(files), path_of);
  files.push_back(path_of(options.texture));
  std::erase_if(files, [](const fs::path& file) {
    std::error_code ignored;
    return !fs::is_regular_file(file, ignored);
  });
  return files;
}

}  // namespace tactus::detail::bedrock

namespace tactus {

struct BedrockImporter::Scan {
  Scan(std::deque<detail::bedrock::SourceFile> files, std::string of_folder)
      : index(std::move(files)), folder(std::move(of_folder)) {}

  detail::bedrock::FileIndex index;

  /// Empty if no other model can use the index.
  std::string folder;
};

Result<Imported> BedrockImporter::import(const std::filesystem::path& file,
                                         const ImportOptions& options) {
  using namespace detail::bedrock;
  using Path = std::filesystem::path;
  return catch_input_error([&] {
    const Path whole = whole_path(file);
    SourceFile model = scan_model(whole);
    const std::string folder(pack_folder(model.folder()).value_or(model.folder()));
    const std::vector<Path> named = files_named_by(options);
    if (!last_scan_ || folder != last_scan_->folder || !named.empty() ||
        last_scan_->index.find_file(whole) == nullptr) {
      // A project holds all that it needs.
      const bool is_whole = model.kind == SourceFile::Kind::project && options.animations.empty();
      std::set<Path> near = is_whole ? std::set<Path>() : files_near(whole.parent_path());
      std::ranges::transform(named, std::inserter(near, near.end()), whole_path);
      std::deque<SourceFile> files{std::move(model)};
      scan_new_files(std::move(near), files);
      last_scan_ =
          std::make_shared<Scan>(std::move(files), named.empty() && !is_whole ? folder : "");
    }
    const FileIndex& index = last_scan_->index;
    const ModelChoice choice = choose_model_of(index, *index.find_file(whole), options.geometry);
    Imported imported = assemble(index, choice, options);
    warn_of_broken_files(index, choice, imported);
    return imported;
  });
}

Result<Imported> import_bedrock_model(const std::filesystem::path& file,
                                      const ImportOptions& options) {
  return BedrockImporter().import(file, options);
}

Result<std::vector<std::filesystem::path>> possible_companions(const std::filesystem::path& file) {
  using Path = std::filesystem::path;
  const auto extension_of = [](const Path& path) { return lower_case(utf8_of(path.extension())); };
  const auto is_companion = [&](const Path& path) {
    const std::string kind = extension_of(path);
    return kind == ".json" || kind == ".material" || kind == ".png" || kind == ".tga";
  };
  return catch_input_error([&] {
    std::vector<Path> files;
    if (extension_of(file) != ".bbmodel") {
      const Path folder = detail::bedrock::whole_path(file).parent_path();
      std::ranges::copy_if(detail::bedrock::files_near(folder), std::back_inserter(files),
                           is_companion);
    }
    return files;
  });
}

}  // namespace tactus
