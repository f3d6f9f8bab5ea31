#include <algorithm>
#include <iostream>

#include "cli/bake/crowd_report.hpp"
#include "cli/commands.hpp"
#include "cli/warnings.hpp"
#include "common/format.hpp"
#include "common/progress.hpp"
#include "tactus/import/character.hpp"
#include "tactus/io/file.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/text.hpp"

namespace tactus::apps {
namespace {

namespace fs = std::filesystem;

void print_report(const Baked& baked, std::size_t file_size, const BakeArguments& arguments) {
  const Pack& pack = baked.pack;

  // A Bedrock clip keeps its own keys, so it has no frames and no error.
  const bool is_sampled = pack.molang() == nullptr;
  Table table;
  const auto add_row = [&](std::vector<std::string> row) {
    row.resize(is_sampled ? row.size() : 2);
    table.add_row(std::move(row));
  };
  add_row({"clip", "ticks", "frames", "bytes", "error (mm)"});
  double worst = 0;
  for (std::size_t index = 0; index < pack.clips().size(); ++index) {
    const Clip& clip = pack.clips()[index];
    add_row({std::string(clip.name()), clip.length().to_string(),
             std::to_string(clip.frame_count()), std::to_string(clip.byte_size()),
             decimal(baked.errors_mm[index], 4)});
    worst = std::max(worst, baked.errors_mm[index]);
  }
  std::cout << table << "\nWrote " << path_text(arguments.output) << ": "
            << counted(pack.rig().joint_count(), "joint") << ", "
            << counted(pack.clips().size(), "clip") << ", " << pack.tick_rate()
            << " ticks a second, " << counted(file_size, "byte") << ".\n";
  if (is_sampled) {
    std::cout << "Worst error " << decimal(worst, 4) << " mm of " << arguments.options.tolerance_mm
              << " allowed, per 2 m of rig. This rig measures " << baked.rig_size << " units.\n";
  }
}

ImportedCharacter import_inputs(std::span<const fs::path> inputs, const BakeArguments& arguments) {
  const ImportOptions& options = arguments.import_options;
  if (std::ranges::any_of(inputs, has_character_suffix)) {
    if (inputs.size() != 1) {
      refuse("a character file must be the only input; list other files in its \"animations\"");
    }
    return or_refuse(import_character(inputs.front(), arguments.options.tick_rate, options));
  }
  if (arguments.finds_companions && inputs.size() != 1) {
    refuse("--companions takes one file: a Bedrock geometry or entity, or a .bbmodel");
  }
  // Warnings name these two options, for files that may be anywhere in the model's pack.
  std::error_code ignored;
  const bool chooses_files = (!options.texture.empty() || !options.animations.empty()) &&
                             inputs.size() == 1 && !fs::is_directory(inputs.front(), ignored);
  return {or_refuse(arguments.finds_companions || chooses_files
                        ? import_bedrock_model(inputs.front(), options)
                        : import_models(inputs, options))};
}

}  // namespace

bool is_among(const fs::path& file, std::span<const fs::path> files) {
  std::error_code ignored;
  return std::ranges::any_of(
      files, [&](const fs::path& other) { return fs::equivalent(other, file, ignored); });
}

Result<Baked> bake_model(Imported imported, const std::string& label,
                         const BakeArguments& arguments, std::vector<std::string>& warnings) {
  std::ranges::move(imported.warnings, std::back_inserter(warnings));
  return catch_input_error([&] {
    if (arguments.root_joint) {
      or_refuse(label, extract_root_motion(imported.model, *arguments.root_joint,
                                           arguments.root_channels));
    }
    Baked baked = or_refuse(label, bake(imported.model, arguments.options));
    if (!arguments.has_crowd) {
      return baked;
    }
    std::ranges::move(imported.mesh_warnings, std::back_inserter(warnings));
    Result<BakedCrowd> made = bake_crowd(imported.model, baked.pack, arguments.crowd_options);
    if (!made && bakes_folder(arguments)) {
      // A mod has rigs with no mesh too, whose clips are still worth a pack.
      warnings.push_back(words(label, ": ", made.error().message, "; its crowd is left out"));
      return baked;
    }
    const BakedCrowd crowd = or_refuse(label, std::move(made));
    for (const std::string& warning : crowd.warnings) {
      warnings.push_back(words(label, ": ", warning));
    }
    baked.pack = crowd.pack;
    return baked;
  });
}

void run_bake(BakeArguments arguments) {
  const std::vector<fs::path> inputs(arguments.inputs.begin(), arguments.inputs.end());
  auto [imported, character] = import_inputs(inputs, arguments);
  if (is_among(arguments.output, imported.files) || has_model_extension(arguments.output)) {
    refuse(path_text(arguments.output),
           ": the output would take the place of a model; name a .tactus file");
  }
  const std::string label =
      path_text(inputs.front()) + (inputs.size() > 1 ? " and the other inputs" : "");
  // It is no fault of the file's, so --strict allows it.
  if (imported.model.clips.empty()) {
    std::cerr << "tactus: warning: " << label << ": there are no animations, only a rig\n";
  }
  ProgressLine progress;
  arguments.options.on_progress = [&](std::string_view clip, double done) {
    progress.show("Baking", done, clip);
  };
  std::vector<std::string> warnings;
  Result<Baked> result = bake_model(std::move(imported), label, arguments, warnings);
  progress.clear();
  // A failed bake is the better message.
  report_warnings(warnings, arguments.is_strict && result);
  Baked baked = or_refuse(std::move(result));
  if (has_character_suffix(inputs.front())) {
    baked.pack = or_refuse(label, with_character(baked.pack, character));
  }
  const std::vector<std::byte> bytes = baked.pack.to_bytes();
  // The report is held until success. Writing comes last, so that nothing can fail after it.
  print_report(baked, bytes.size(), arguments);
  for (const Graph& graph : character.graphs) {
    std::cout << "Play " << quote(graph.name) << " for its graph.\n";
  }
  print_crowd(std::cout, baked.pack);
  or_refuse(write_file(arguments.output, bytes));
}

}  // namespace tactus::apps
