// "tactus bake" into a folder: a pack for each model, and a summary.

#include <iostream>
#include <set>

#include "cli/commands.hpp"
#include "cli/warnings.hpp"
#include "common/format.hpp"
#include "common/progress.hpp"
#include "tactus/import/model_folder.hpp"
#include "tactus/io/file.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/text.hpp"

namespace tactus::apps {
namespace {

namespace fs = std::filesystem;

void write_into_folder(const fs::path& file, std::span<const std::byte> bytes) {
  std::error_code error;
  fs::create_directories(file.parent_path(), error);
  if (error) {
    refuse(path_text(file.parent_path()) + ": cannot make the folder: " + error.message());
  }
  or_refuse(write_file(file, bytes));
}

class FolderBake {
 public:
  FolderBake(const BakeArguments& arguments, const ModelFolder& folder, ProgressLine& progress)
      : arguments_(arguments), folder_(folder), progress_(progress) {
    for (const fs::path& file : folder.animation_files()) {
      unpaired_.insert(path_text(file));
    }
    left_out_ = folder.warnings();
    warn(left_out_);
  }

  /// It throws only if the pack cannot be written, since then the next could not be either.
  void bake(std::size_t index) {
    const ModelFolder::Model& model = folder_.models()[index];
    const double done = static_cast<double>(index) / static_cast<double>(folder_.models().size());
    progress_.show("Baking", done, model.name);
    arguments_.options.on_progress = [&](std::string_view /*clip*/, double /*share*/) {
      progress_.show("Baking", done, model.name);
    };
    std::vector<std::string> warnings;
    std::vector<fs::path> files;
    std::size_t mesh_warnings = 0;
    const Result<Baked> baked = folder_.import(index).and_then([&](Imported imported) {
      files = imported.files;
      mesh_warnings = arguments_.has_crowd ? 0 : imported.mesh_warnings.size();
      return bake_model(std::move(imported), path_text(model.file), arguments_, warnings);
    });
    for (const fs::path& file : files) {
      unpaired_.erase(path_text(file));
    }
    warn(warnings);
    if (!baked) {
      left_out_.push_back(baked.error().message);
      warn({&left_out_.back(), 1});
      return;
    }
    if (arguments_.is_strict && !warnings.empty()) {
      left_out_.push_back(path_text(model.file) + ": --strict refuses it for " + warnings.front());
      return;
    }
    add_entry(model, baked->pack, files, warnings.size(), mesh_warnings);
    write_into_folder(fs::path(arguments_.output) / (model.name + ".tactus"),
                      baked->pack.to_bytes());
  }

  void finish() {
    progress_.clear();
    std::string summary = std::move(entries_);
    const auto add_section = [&](const char* title, const auto& lines) {
      summary += lines.empty() ? "" : std::string(title) + '\n';
      for (const std::string& line : lines) {
        summary += "  " + line + '\n';
      }
      summary += lines.empty() ? "" : "\n";
    };
    add_section("Left out:", left_out_);
    add_section("Animation files that no model has:", unpaired_);
    const std::size_t found = folder_.models().size();
    summary += words("Found ", counted(found, "model"), ": ", baked_, " baked, ", warned_,
                     " of them with warnings, and ", found - baked_, " refused.\n");

    const fs::path file = fs::path(arguments_.output) / "summary.txt";
    std::cout << summary << "Wrote " << counted(baked_, "pack") << " and " << path_text(file)
              << ".\n";
    write_into_folder(file, std::as_bytes(std::span(summary)));
    if (baked_ == 0 || (arguments_.is_strict && !left_out_.empty())) {
      refuse((baked_ == 0 ? "no model could be baked; see " : "--strict allows no warnings; see ") +
             path_text(file));
    }
  }

 private:
  void warn(std::span<const std::string> warnings) {
    if (!warnings.empty()) {
      progress_.clear();
      print_warnings(warnings);
    }
  }

  void add_entry(const ModelFolder::Model& model, const Pack& pack, std::span<const fs::path> files,
                 std::size_t warnings, std::size_t mesh_warnings) {
    ++baked_;
    warned_ += warnings != 0 ? 1 : 0;
    entries_ += printable(model.name) + ".tactus: " + counted(pack.rig().joint_count(), "joint") +
                ", " + counted(pack.clips().size(), "clip") +
                (warnings != 0 ? ", " + counted(warnings, "warning") : "") +
                (mesh_warnings != 0
                     ? " (--crowd has " + counted(mesh_warnings, "warning") + " about its looks)"
                     : "") +
                '\n';
    for (const fs::path& file : files) {
      entries_ += "  " + path_text(inside_input(file)) + '\n';
    }
    entries_ += '\n';
  }

  [[nodiscard]] fs::path inside_input(const fs::path& file) const {
    const fs::path inside = file.lexically_relative(arguments_.inputs.front());
    return arguments_.inputs.size() == 1 && !inside.empty() && inside != "." ? inside : file;
  }

  BakeArguments arguments_;
  const ModelFolder& folder_;
  ProgressLine& progress_;

  std::string entries_;
  std::vector<std::string> left_out_;
  std::set<std::string> unpaired_;
  std::size_t baked_ = 0;
  std::size_t warned_ = 0;
};

}  // namespace

bool bakes_folder(const BakeArguments& arguments) {
  std::error_code ignored;
  return arguments.output.ends_with('/') || fs::is_directory(arguments.output, ignored);
}

void run_bake_folder(const BakeArguments& arguments) {
  const ImportOptions& options = arguments.import_options;
  if (!options.geometry.empty() || !options.texture.empty() || !options.animations.empty() ||
      arguments.finds_companions) {
    refuse(
        "--geometry, --texture, --animations and --companions are for one model; "
        "name its file, and a .tactus file to write");
  }
  ProgressLine progress;
  const std::vector<fs::path> inputs(arguments.inputs.begin(), arguments.inputs.end());
  const ModelFolder folder =
      or_refuse(ModelFolder::open(inputs, [&](std::size_t done, std::size_t count) {
        progress.show("Looking for models", static_cast<double>(done) / static_cast<double>(count),
                      counted(count, "file"));
      }));
  progress.clear();
  FolderBake bake(arguments, folder, progress);
  for (std::size_t index = 0; index < folder.models().size(); ++index) {
    bake.bake(index);
  }
  bake.finish();
}

}  // namespace tactus::apps
