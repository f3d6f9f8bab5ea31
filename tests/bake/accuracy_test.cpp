// Whole files, imported, baked and posed, against the double-precision Oracle.

#include "support/accuracy.hpp"

#include "pack/clip_data.hpp"
#include "sample/mannequin.hpp"
#include "support/gltf_file.hpp"
#include "support/random.hpp"
#include "support/results.hpp"
#include "tactus/import/import.hpp"
#include "tactus/io/file.hpp"

namespace tactus::test {
namespace {

namespace fs = std::filesystem;

class Accuracy : public testing::Test {
 protected:
  Baked check(const GltfFile& file, const BakeOptions& options = {}, double rig_size = 0) {
    return expect_accurate(file.save(folder), options, rig_size);
  }

  fs::path mannequin() {
    fs::path file = folder.path() / "mannequin.glb";
    must(write_file(file, apps::to_glb(apps::make_mannequin())));
    return file;
  }

  TemporaryFolder folder;
};

std::string list(const std::vector<double>& numbers) {
  std::ostringstream text;
  const char* separator = "[";
  for (const double number : numbers) {
    text << std::exchange(separator, ", ") << number;
  }
  return text.str() + "]";
}

/// Turning about z by 0, 74 and 180 degrees.
Keys swing(int node) {
  return {node, "rotation", {0, 0.4, 1.1}, {0, 0, 0, 1, 0, 0, 0.6, 0.8, 0, 0, 1, 0}};
}

/// Checks the files that have animations, and counts them.
int check_folder(const fs::path& folder) {
  int checked = 0;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (has_model_extension(entry.path()) &&
        read_text(entry.path()).find("\"animations\"") != std::string::npos) {
      expect_accurate(entry.path());
      ++checked;
    }
  }
  return checked;
}

TEST_F(Accuracy, RealFiles) {
  const std::optional<fs::path> data = real_data("gltf");
  if (!data) {
    GTEST_SKIP() << "TACTUS_TEST_DATA is not set: skipping Knight, Fox and the Khronos samples";
  }
  EXPECT_GE(check_folder(*data), 8);
}

TEST_F(Accuracy, AssimpTestModels) {
  const fs::path models = "/usr/share/assimp/models/glTF2";
  if (!fs::exists(models)) {
    GTEST_SKIP() << "the package assimp-testmodels is not installed";
  }
  EXPECT_GE(check_folder(models), 2);
}

TEST_F(Accuracy, ToleranceTradesSizeForError) {
  std::size_t previous_size = SIZE_MAX;
  for (const double tolerance : {0.01, 0.25, 2.0, 100.0}) {
    const Baked baked = expect_accurate(mannequin(), {.tolerance_mm = tolerance});
    EXPECT_LT(baked.pack.to_bytes().size(),
              std::exchange(previous_size, baked.pack.to_bytes().size()));
  }
}

TEST_F(Accuracy, AnyTickRate) {
  for (const int tick_rate : {1, 20, 144, 10'000}) {
    EXPECT_EQ(expect_accurate(mannequin(), {.tick_rate = tick_rate}).pack.tick_rate(), tick_rate);
  }
}

TEST_F(Accuracy, AnyUnit) {
  for (const double unit : {1e-6, 0.001, 100.0, 1e6}) {
    GltfFile file = three_joint_arm();
    file.set("/nodes/1/translation", list({0, unit, 0}))
        .set("/nodes/2/translation", list({0, unit, 0}));
    file.animate(swing(1)).animate({0, "translation", {0, 1}, {0, 0, 0, 3 * unit, 0, -unit}});
    EXPECT_NEAR(check(file).rig_size, 2 * unit, unit * 1e-6);
  }
}

TEST_F(Accuracy, ArmaturesScaledUpDownAndBack) {
  for (const double scale : {0.0001, 0.01, 100.0, 10'000.0}) {
    GltfFile file = three_joint_arm().set("/nodes/0/scale", list({scale, scale, scale}));
    check(file.animate(swing(1)));
    check(file.set("/nodes/1/scale", list({1 / scale, 1 / scale, 1 / scale})));
  }
}

TEST_F(Accuracy, MirroredAndUnevenScale) {
  GltfFile file = three_joint_arm().set("/nodes/0/scale", "[-1, 3, 0.2]");
  file.animate(swing(1)).animate({1, "scale", {0, 1}, {1, 1, 1, -2, 0.5, -1}});
  check(file);
}

TEST_F(Accuracy, ScaleToZeroAndFarBeyondRest) {
  check(three_joint_arm().animate(swing(1)).animate({0, "scale", {0, 1}, {1, 1, 1, 0, 0, 0}}));
  check(
      three_joint_arm().animate(swing(1)).animate({2, "scale", {0, 1}, {1, 1, 1, 900, 900, 900}}));
}

TEST_F(Accuracy, RigHiddenAtRest) {
  for (const char* hidden : {"[0, 0, 0]", "[1e-6, 1e-6, 1e-6]"}) {
    GltfFile file = three_joint_arm().set("/nodes/0/scale", hidden).animate(swing(1));
    EXPECT_NEAR(check(file.animate({0, "scale", {0, 1}, {0, 0, 0, 1, 1, 1}}), {}, 2).rig_size, 2,
                1e-9);
  }
}

TEST_F(Accuracy, GrowingInOneClipDoesNotLoosenAnother) {
  check(three_joint_arm().animate(swing(2)).animate({2, "scale", {0, 1}, {1, 1, 1, 900, 900, 900}},
                                                    1));
}

TEST_F(Accuracy, AChildThatUndoesItsParentsScale) {
  GltfFile file = three_joint_arm().animate({0, "scale", {0, 0.1}, {1, 1, 1, 0.01, 0.01, 0.01}});
  file.animate({1, "scale", {0, 0.1}, {1, 1, 1, 100, 100, 100}});
  check(file);
}

TEST_F(Accuracy, MatrixNodesOfEveryKind) {
  for (const char* matrix : {
           "[0, 2, 0, 0,  -2, 0, 0, 0,  0, 0, 2, 0,  1, 2, 3, 1]",       // Turned and scaled.
           "[0, 1, 0, 0,  3, 0, 0, 0,  0, 0, 0.5, 0,  0, 0, 0, 1]",      // Mirrored and uneven.
           "[-1, 0, 0, 0,  0, -1, 0, 0,  0, 0, 1, 0,  0, 0, 0, 1]",      // A half turn.
           "[1, 0.3, 0, 0,  0.5, 1, 0.2, 0,  0, -1, 2, 0, 0, 0, 1, 1]",  // Sheared.
           "[0, 0, 0, 0,  0, 0, 1, 0,  0, 0, 0, 0,  0, 0, 0, 1]",        // Flattened to a line.
           "[1, 1, 0, 0,  2, 2, 0, 0,  0, 0, 1, 0,  0, 0, 0, 1]",        // Sheared flat.
       }) {
    SCOPED_TRACE(matrix);
    check(three_joint_arm().set("/nodes/0/matrix", matrix).animate(swing(1)));
  }
}

TEST_F(Accuracy, SkinsMorphsAndSparseData) {
  check(complete_arm());
}

TEST_F(Accuracy, LongTravelGetsWideTracks) {
  GltfFile file = three_joint_arm().animate(swing(1));
  file.animate({0, "translation", {0, 30, 60}, {0, 0, 0, 300, 0.1, 0, 1000, 0, -20}});
  const Baked baked = check(file);
  EXPECT_FALSE(baked.pack.clips()[0].data().wide.slots.empty());
}

TEST_F(Accuracy, ALongChain) {
  constexpr int length = 150;
  GltfFile file("[]");
  for (int node = 0; node < length; ++node) {
    const std::string child = node + 1 < length ? std::to_string(node + 1) : "";
    file.set("/nodes/-", R"({"translation": [0, 0.0133, 0], "children": [)" + child + "]}");
  }
  for (int node = 0; node < length; node += 5) {
    file.animate({node, "rotation", {0, 1}, {0.1, 0, 0, 1, -0.2, 0.3, 0.1, 1}});
  }
  check(file);
}

TEST_F(Accuracy, KeysThatAreCloseEqualOrLate) {
  GltfFile file = three_joint_arm();
  file.animate({0, "translation", {0.25, 0.250001, 0.5}, {0, 0, 0, 1, 0, 0, 0, 0, 1}});
  file.animate(
      {1, "rotation", {0.1, 0.31, 0.31, 0.7}, {0, 0, 0, 1, 0, 0, 1, 1, 1, 0, 0, 1, 0, 0, 0, 1}});
  file.animate({2, "scale", {0.1234, 0.4321}, {1, 1, 1, 2, 2, 2}, "STEP"});
  check(file);
}

TEST_F(Accuracy, ACubicThatSpinsBetweenNearlyOppositeQuaternions) {
  // The rotation is almost the same at both keys, and makes a whole turn in between.
  const std::vector<double> first{0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, -1.3};
  const std::vector<double> second{0, 0, 0, 0, 0, 0, 1e-5, -1, 0, 0, 0, 0};
  std::vector<double> output = first;
  output.insert(output.end(), second.begin(), second.end());
  const Baked baked =
      check(three_joint_arm().animate({1, "rotation", {0, 1}, output, "CUBICSPLINE"}));
  EXPECT_GT(baked.pack.clips()[0].frame_count(), 30);
}

std::vector<double> random_numbers(Random& random, std::size_t count, double low, double high) {
  std::vector<double> numbers;
  while (numbers.size() < count) {
    numbers.push_back(random.between(low, high));
  }
  return numbers;
}

TEST_F(Accuracy, RandomMatrixNodes) {
  Random random(1);
  for (int trial = 0; trial < 25; ++trial) {
    std::vector<double> matrix = random_numbers(random, 16, -2, 2);
    matrix[3] = matrix[7] = matrix[11] = 0;
    matrix[15] = 1;
    SCOPED_TRACE(list(matrix));
    check(three_joint_arm().set("/nodes/0/matrix", list(matrix)).animate(swing(1)));
  }
}

Keys random_keys(Random& random, int node, const std::string& path) {
  const std::array<std::string, 3> interpolations{"STEP", "LINEAR", "CUBICSPLINE"};
  Keys keys{node, path, random_numbers(random, 1 + random.below(4), 0, 2)};
  std::ranges::sort(keys.times);
  keys.interpolation = interpolations[random.below(3)];
  const std::size_t parts = keys.interpolation == "CUBICSPLINE" ? 3 : 1;
  const std::size_t width = path == "rotation" ? 4 : 3;
  const double middle = path == "scale" ? 1 : 0;
  keys.output =
      random_numbers(random, keys.times.size() * parts * width, middle - 0.4, middle + 0.4);
  return keys;
}

TEST_F(Accuracy, RandomRigs) {
  for (int seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    GltfFile file("[]");
    const int nodes = 3 + static_cast<int>(random.below(8));
    for (int node = 0; node < nodes; ++node) {
      const std::string at = "/nodes/" + std::to_string(node);
      file.set(at + "/translation", list(random_numbers(random, 3, -1, 1)));
      file.set(at + "/rotation", list(random_numbers(random, 4, -1, 1)));
      if (node > 0) {
        file.set("/nodes/" + std::to_string(random.below(node)) + "/children/-",
                 std::to_string(node));
      }
      for (const char* path : {"translation", "rotation", "scale", "weights"}) {
        if (path == std::string("weights") ? node == 0 : random.below(2) == 0) {
          file.animate(random_keys(random, node, path));
        }
      }
    }
    file.set("/nodes/0/mesh", std::to_string(file.add_triangle(3)));
    check(file);
  }
}

}  // namespace
}  // namespace tactus::test
