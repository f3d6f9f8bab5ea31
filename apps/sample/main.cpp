// Writes the sample characters to a folder, for the showcase, the benchmarks and the tests.

#include <iostream>

#include "sample/mannequin.hpp"
#include "tactus/bake/bake.hpp"
#include "tactus/io/file.hpp"

namespace tactus::apps {
namespace {

Result<void> write_samples(const std::filesystem::path& folder) {
  const source::Model mannequin = make_mannequin();
  return write_file(folder / "robot.glb", to_glb(make_robot()))
      .and_then([&] { return write_file(folder / "fighter.glb", to_glb(make_fighter())); })
      .and_then([&] { return write_file(folder / "sword.glb", to_glb(make_sword())); })
      .and_then([&] { return write_file(folder / "mannequin.glb", to_glb(mannequin)); })
      .and_then([&] { return bake(mannequin); })
      .and_then(
          [&](const Baked& baked) { return save_pack(folder / "mannequin.tactus", baked.pack); });
}

}  // namespace
}  // namespace tactus::apps

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "Usage: tactus-sample FOLDER\n";
    return 2;
  }
  if (const tactus::Result<void> written = tactus::apps::write_samples(argv[1]); !written) {
    std::cerr << "tactus-sample: " << written.error().message << '\n';
    return 1;
  }
  return 0;
}
