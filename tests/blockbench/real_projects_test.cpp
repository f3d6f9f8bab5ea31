// Real projects against the exports that lie beside them.

#include "blockbench/projects.hpp"
#include "support/files.hpp"
#include "tactus/source/geometry.hpp"

namespace tactus::test {
namespace {

namespace fs = std::filesystem;

/// The geometry and the animations that are named like a project.
std::vector<fs::path> exports_beside(const fs::path& project) {
  const std::string name = project.filename().string();
  const std::string stem = name.substr(0, name.find('.'));
  std::vector<fs::path> files{project.parent_path() / (stem + ".geo.json"),
                              project.parent_path() / (stem + ".animation.json")};
  std::erase_if(files, [](const fs::path& file) { return !fs::exists(file); });
  return files;
}

std::size_t count_without_a_match(const std::vector<PosedVertex>& vertices,
                                  const std::vector<PosedVertex>& others) {
  return static_cast<std::size_t>(std::ranges::count_if(vertices, [&](const PosedVertex& one) {
    return std::ranges::none_of(others, [&](const PosedVertex& other) {
      return source::distance(one.position, other.position) < 0.01 &&
             source::distance(one.normal, other.normal) < 0.01 && one.uv == other.uv;
    });
  }));
}

TEST(BlockbenchReal, AProjectLooksAndMovesAsItsExportsDo) {
  if (!real_data("bedrock")) {
    return;
  }
  std::size_t poses = 0;
  for (const fs::path& path : real_bedrock_models()) {
    if (path.extension() != ".bbmodel" || exports_beside(path).size() != 2) {
      continue;
    }
    const source::Model exported = must(import_models(exports_beside(path))).model;
    source::Model project = must(import_files({{"a.bbmodel", read_text(path)}})).model;

    // An export has no placeholders.
    project.bedrock->defaults = exported.bedrock->defaults;
    for (const source::Clip& clip : project.clips) {
      const Fixed middle = to_fixed(clip.length == 0 ? 17 : clip.length.value() * 60 * 0.43);
      const std::vector<PosedVertex> ours = vertices_of(project, clip.name, middle);
      const std::vector<PosedVertex> theirs = vertices_of(exported, clip.name, middle);
      EXPECT_EQ(ours.size(), theirs.size()) << path;
      EXPECT_EQ(count_without_a_match(ours, theirs), 0) << path << ' ' << clip.name;
      ++poses;
    }
  }
  EXPECT_GT(poses, 0);
}

}  // namespace
}  // namespace tactus::test
