#include <algorithm>
#include <iostream>

#include "cli/bake/bake_model.hpp"
#include "cli/bake/crowd_report.hpp"
#include "cli/commands.hpp"
#include "cli/warnings.hpp"
#include "common/format.hpp"
#include "common/progress.hpp"
#include "io/path_text.hpp"
#include "tactus/import/import.hpp"
#include "tactus/io/file.hpp"

namespace tactus::apps {
namespace {

namespace fs = std::filesystem;

/// Guards against swapped arguments and stray wildcards, which would cost the user a model.
Result<void> check_output(const fs::path& output, std::span<const fs::path> inputs) {
  std::error_code ignored;
  const auto is_output = [&](const fs::path& input) {
    return fs::equivalent(input, output, ignored);
  };
  if (std::ranges::any_of(inputs, is_output) || has_model_extension(output)) {
    return fail(detail::path_text(output) +
                ": the output would take the place of a model; name a .tactus file");
  }
  return {};
}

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
  std::cout << table << "\nWrote " << detail::path_text(arguments.output) << ": "
            << counted(pack.rig().joint_count(), "joint") << ", "
            << counted(pack.clips().size(), "clip") << ", " << pack.tick_rate()
            << " ticks a second, " << counted(file_size, "byte") << ".\n";
  if (is_sampled) {
    std::cout << "Worst error " << decimal(worst, 4) << " mm of " << arguments.options.tolerance_mm
              << " allowed, per 2 m of rig. This rig measures " << baked.rig_size << " units.\n";
  }
}

}  // namespace

Result<void> run_bake(BakeArguments arguments) {
  const std::vector<fs::path> inputs(arguments.inputs.begin(), arguments.inputs.end());
  const ImportOptions& options = arguments.import_options;
  if (arguments.finds_companions && inputs.size() != 1) {
    return fail("--companions takes one file: a Bedrock geometry or entity, or a .bbmodel");
  }
  // Warnings name these two options, for files that may be anywhere in the model's pack.
  std::error_code ignored;
  const bool chooses_files = (!options.texture.empty() || !options.animations.empty()) &&
                             inputs.size() == 1 && !fs::is_directory(inputs.front(), ignored);
  Result<Imported> imported = arguments.finds_companions || chooses_files
                                  ? import_bedrock_model(inputs.front(), options)
                                  : import_models(inputs, options);
  if (!imported) {
    return fail(imported.error());
  }
  if (Result<void> checked = check_output(arguments.output, imported->files); !checked) {
    return checked;
  }
  const std::string label =
      detail::path_text(inputs.front()) + (inputs.size() > 1 ? " and the other inputs" : "");
  // It is no fault of the file's, so --strict allows it.
  if (imported->model.clips.empty()) {
    std::cerr << "tactus: warning: " << label << ": there are no animations, only a rig\n";
  }
  ProgressLine progress;
  arguments.options.on_progress = [&](std::string_view clip, double done) {
    progress.show("Baking", done, clip);
  };
  std::vector<std::string> warnings;
  const Result<Baked> baked = bake_model(std::move(*imported), label, arguments, warnings);
  progress.clear();
  const Result<void> allowed = report_warnings(warnings, arguments.is_strict);
  if (!baked || !allowed) {
    return fail(baked ? allowed.error() : baked.error());
  }
  const std::vector<std::byte> bytes = baked->pack.to_bytes();
  // The report is held until success. Writing comes last, so that nothing can fail after it.
  print_report(*baked, bytes.size(), arguments);
  return print_crowd(std::cout, baked->pack).and_then([&] {
    return write_file(arguments.output, bytes);
  });
}

}  // namespace tactus::apps
