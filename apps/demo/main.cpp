// Bakes a model, poses a crowd of it, and draws some of the poses.

#include <algorithm>
#include <chrono>
#include <iostream>

#include "common/crowd.hpp"
#include "common/format.hpp"
#include "common/progress.hpp"
#include "demo/contact_sheet.hpp"
#include "io/path_text.hpp"
#include "sample/mannequin.hpp"
#include "source/refusal.hpp"
#include "tactus/import/import.hpp"
#include "tactus/io/file.hpp"

namespace tactus::apps {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;
using detail::or_refuse;
using detail::path_text;

constexpr std::size_t crowd_size = 1000;
constexpr Tick ticks = 120;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

Pack bake_and_reload(const source::Model& model, const fs::path& input, const fs::path& output) {
  const Clock::time_point start = Clock::now();
  const Baked baked =
      detail::within(path_text(input), [&] { return or_refuse(bake_with_progress(model, {})); });
  or_refuse(save_pack(output, baked.pack));
  std::cout << "Baked " << path_text(input) << " in " << decimal(seconds_since(start), 2)
            << " s: " << counted(baked.pack.rig().joint_count(), "joint") << ", "
            << counted(baked.pack.clips().size(), "clip") << ", worst error "
            << decimal(std::ranges::max(baked.errors_mm), 3) << " mm per 2 m\n"
            << "Pack:      " << path_text(output) << '\n';
  return or_refuse(load_pack(output));
}

void pose_crowd(Crowd& crowd) {
  const Rig& rig = crowd.pack().rig();
  Poser poser(rig);
  const Clock::time_point start = Clock::now();
  for (Tick now = 1; now <= ticks; ++now) {
    crowd.go_to(now);
    or_refuse(poser.pose(crowd.characters()));
  }
  const double per_tick = seconds_since(start) / ticks;
  const double per_joint = per_tick / static_cast<double>(crowd_size * rig.joint_count());
  const std::uint64_t checksum = crowd.checksum();

  or_refuse(Poser(rig, SimdPath::scalar).pose(crowd.characters()));
  if (crowd.checksum() != checksum) {
    detail::refuse("the scalar and ", to_string(poser.path()), " paths disagree");
  }
  std::cout << "Posed:     " << crowd_size << " characters for " << ticks
            << " ticks, each blending two clips, on one thread with " << to_string(poser.path())
            << "\nSpeed:     " << decimal(per_tick * 1e3, 3) << " ms a tick, "
            << decimal(per_joint * 1e9, 1) << " ns a joint\n"
            << "Checksum:  " << hex(checksum) << " (the scalar path gives the same)\n";
}

void run(const fs::path& folder, const std::optional<fs::path>& given) {
  const fs::path input = given.value_or(folder / "mannequin.glb");
  if (!given) {
    or_refuse(write_file(input, to_glb(make_mannequin())));
  }
  const Imported imported = or_refuse(import_models({&input, 1}));
  for (const std::string& warning : imported.warnings) {
    std::cerr << "warning: " << warning << '\n';
  }
  if (imported.model.clips.empty()) {
    detail::refuse(path_text(input), ": there are no animations to show");
  }
  const std::string stem = input.has_stem() ? input.stem().string() : "model";
  Crowd crowd(bake_and_reload(imported.model, input, folder / (stem + ".tactus")), crowd_size, 2);
  pose_crowd(crowd);

  const fs::path picture = folder / (stem + ".png");
  or_refuse(write_file(picture, or_refuse(draw_contact_sheet(imported.model, crowd))));
  std::cout << "Picture:   " << path_text(picture) << '\n';
}

}  // namespace
}  // namespace tactus::apps

int main(int argc, char** argv) {
  if (argc != 2 && argc != 3) {
    std::cerr << "Usage: tactus-demo OUTPUT_FOLDER [MODEL]\n";
    return 2;
  }
  try {
    tactus::apps::run(argv[1], argc == 3 ? std::optional(argv[2]) : std::nullopt);
  } catch (const std::exception& error) {
    std::cerr << "tactus-demo: " << error.what() << '\n';
    return 1;
  }
  return 0;
}
