#include <cmath>

#include "support/gltf_file.hpp"
#include "support/random.hpp"
#include "support/results.hpp"
#include "tactus/bake/bake.hpp"
#include "tactus/import/import.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::test {
namespace {

class BadGltf : public testing::Test {
 protected:
  /// Whether the error names both the file and the cause.
  testing::AssertionResult refused(const std::string& contents, const std::string& cause) {
    const Result<Imported> result = import_model(folder.write("bad.gltf", contents));
    const testing::AssertionResult named = fails_with(result, "bad.gltf: ");
    return named ? fails_with(result, cause) : named;
  }

  /// Damage may leave a valid file, so either answer is right. A crash or a hang is not.
  bool is_refused(const std::string& contents) {
    const Result<Imported> result = import_model(folder.write("bad.gltf", contents));
    if (!result) {
      EXPECT_TRUE(fails_with(result, "bad.gltf: "));
      return true;
    }
    return !bake(result->model, {.tolerance_mm = 10});
  }

  TemporaryFolder folder;
  const GltfFile arm = complete_arm();
};

TEST_F(BadGltf, EveryCutIsRefused) {
  const std::string whole = arm.glb();
  for (std::size_t size = 4; size < whole.size(); ++size) {
    ASSERT_TRUE(refused(whole.substr(0, size), "cut short")) << size;
  }
  const std::string text = arm.json("arm.bin");
  for (std::size_t size = 1; size < text.size(); size += 7) {
    ASSERT_TRUE(refused(text.substr(0, size), "JSON is not valid")) << size;
  }
  folder.write("arm.bin", arm.binary().substr(1));
  EXPECT_TRUE(refused(text, "\"arm.bin\" is cut short"));
}

TEST_F(BadGltf, OtherKindsOfFileAreNamed) {
  EXPECT_TRUE(refused("", "empty"));
  EXPECT_TRUE(refused("Kaydara FBX Binary", "not a glTF or GLB file"));
  EXPECT_TRUE(refused(R"({"format_version": "1.8.0"})", "not glTF"));
  EXPECT_TRUE(refused(R"({"asset": {"version": "1.0"}})", "version is \"1.0\""));
  EXPECT_TRUE(refused("\xFF\xFE{", "UTF-16"));
  EXPECT_TRUE(refused("// mine\n{}", "a comment"));
  EXPECT_TRUE(refused("version https://git-lfs.github.com/spec/v1", "Git LFS"));
  EXPECT_TRUE(refused("\x89TACTUS\n", "already a pack"));
  EXPECT_TRUE(refused(R"({"asset": {"version": "2.0"}})", "no joints or nodes"));
}

TEST_F(BadGltf, LyingGlbHeaders) {
  const auto with_byte = [&](std::size_t offset, char value) {
    std::string file = arm.glb();
    file[offset] = value;
    return file;
  };
  EXPECT_TRUE(refused(with_byte(4, 1), "GLB version 1"));
  EXPECT_TRUE(refused(with_byte(11, '\x7F'), "cut short"));
  EXPECT_TRUE(refused(with_byte(9, 0), "chunk 0 runs past"));
  EXPECT_TRUE(refused(with_byte(15, '\xFF'), "chunk 0 runs past"));
  EXPECT_TRUE(refused(with_byte(16, 'X'), "not JSON"));
}

TEST_F(BadGltf, LyingJson) {
  struct Lie {
    const char* pointer;
    const char* value;
    const char* cause;
  };
  for (const Lie& lie : std::initializer_list<Lie>{
           {"/accessors/0/count", "2000000000", "run past the end of buffer view 0"},
           {"/accessors/0/count", "1e12", "accessors[0].count must be a whole number"},
           {"/accessors/0/count", "0", "no keys"},
           {"/accessors/1/count", "1", "2 key times need 2 output values, but it has 1"},
           {"/accessors/1/type", R"("VEC3")", "each element must have 4 numbers"},
           {"/accessors/1/type", R"("VEC9")", "type"},
           {"/accessors/1/componentType", "5124", "component type"},
           {"/accessors/1/byteOffset", "4", "run past the end"},
           {"/accessors/1/bufferView", "99", "buffer view 99"},
           {"/accessors/4", R"({"componentType": 5126, "count": 2000000000, "type": "VEC3"})",
            "would unpack to more than"},
           {"/accessors/5/normalized", "true", "unsigned integers"},
           {"/accessors/6/count", "1", "replaces element 1"},
           {"/accessors/6/sparse/count", "1000000", "sparse part"},
           {"/bufferViews/0/byteLength", "2000000000", "runs past the end of buffer 0"},
           {"/bufferViews/0/buffer", "1", "buffer 1"},
           {"/bufferViews/4/byteStride", "4", "less than one element"},
           {"/buffers/0/byteLength", "2000000000", "cut short"},
           {"/buffers/0/uri", R"("gone.bin")", "gone.bin: cannot read"},
           {"/buffers/0/uri", R"(".")", "it is a folder"},
           {"/buffers/0/uri", R"("/elsewhere/a.bin")", "not a path relative to the model"},
           {"/buffers/0/uri", R"("file:///elsewhere/a.bin")", "not a path relative to the model"},
           {"/buffers/0/uri", R"("data:;base64,!!!")", "not base64"},
           {"/nodes/2/children", "[0]", "cycle"},
           {"/nodes/0/children", "[0, 1]", "cycle"},
           {"/nodes/2/children", "[1]", "child of both"},
           {"/nodes/2/children", "[7]", "node 7"},
           {"/nodes/2/children", "[-1]", "nodes[2].children[0] must be a whole number"},
           {"/nodes/2/scale", "[1, 1]", "nodes[2].scale must have 3 numbers"},
           {"/nodes/2/scale", R"([1, "1", 1])", "nodes[2].scale[1] must be a number"},
           {"/nodes/2/scale", "[1, 1e200, 1]", "range of a float"},
           {"/nodes/2/rotation", "[0, 0, 0, 0]", "joint \"c\": it holds a rotation of zero length"},
           {"/nodes/1", R"({"matrix": [1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,0,1]})", "must not shear"},
           {"/nodes/0/scale", "[2, 2, 2]", "node 0 has both a matrix and"},
           {"/accessors/0/componentType", "5123", "must hold floats or normalised integers"},
           {"/accessors/1/componentType", "5125", "must hold floats or normalised integers"},
           {"/asset/version", R"("25.0")", "version is"},
           {"/asset/minVersion", R"("2.1")", "needs glTF \"2.1\""},
           {"/nodes/3/mesh", "1", "mesh 1"},
           {"/nodes/3/skin", "1", "skin 1"},
           {"/nodes", "{}", "nodes must be an array"},
           {"/scenes/0/nodes", "[9]", "node 9"},
           {"/skins/0/joints", "[0, 1]", "skin joint 2"},
           {"/skins/0/joints", "[0, 1, 9]", "node 9"},
           {"/skins/0/joints", "[0, 1, 2, 3]", "4 joints but 3 inverse bind matrices"},
           {"/meshes/0/primitives/0/attributes/WEIGHTS_0", "1", "do not match its 3 vertices"},
           {"/animations/0/channels/0/sampler", "5",
            "clip \"Bend\": channel 0: it refers to sampler 5"},
           {"/animations/0/channels/0/target/node", "9", "node 9"},
           {"/animations/0/channels/0/target/path", R"("color")", "\"color\""},
           {"/animations/0/channels/1/target/node", "1", "has no morph targets"},
           {"/animations/0/channels/1",
            R"({"sampler": 0, "target": {"node": 1, "path": "rotation"}})",
            "the rotation of \"b\": it appears twice"},
           {"/animations/0/samplers/0/interpolation", R"("SMOOTH")", "\"SMOOTH\""},
           {"/animations/0/samplers/0/input", "null", "samplers[0].input is missing"},
       }) {
    EXPECT_TRUE(refused(GltfFile(arm).set(lie.pointer, lie.value).glb(), lie.cause)) << lie.pointer;
  }
}

TEST_F(BadGltf, UnusableKeys) {
  const auto with = [](const Keys& keys) { return three_joint_arm().animate(keys).glb(); };
  EXPECT_TRUE(refused(with({1, "scale", {1, 0.5}, {1, 1, 1, 1, 1, 1}}),
                      "the scale of \"b\": its key times go backwards"));
  EXPECT_TRUE(refused(with({1, "scale", {NAN}, {1, 1, 1}}), "nan"));
  EXPECT_TRUE(refused(with({1, "scale", {0}, {1, INFINITY, 1}}), "inf"));
  EXPECT_TRUE(refused(with({1, "rotation", {0}, {0, 0, 0, 0}}), "rotation of zero length"));
}

TEST_F(BadGltf, LimitsAreEnforced) {
  EXPECT_TRUE(refused(R"({"extras": )" + std::string(1'000'000, '['), "nests more than 256 deep"));

  std::string chain = "[";
  for (std::size_t node = 1; node <= limits::joint_depth; ++node) {
    chain += R"({"children": [)" + std::to_string(node) + "]},";
  }
  EXPECT_TRUE(refused(GltfFile(chain + "{}]").glb(), "1025 levels of nesting; the limit is 1024"));

  std::string flat = "[";
  for (std::size_t node = 0; node < limits::joints; ++node) {
    flat += "{},";
  }
  EXPECT_TRUE(refused(GltfFile(flat + "{}]").glb(), "16385 joints; the limit is 16384"));

  EXPECT_TRUE(refused(GltfFile(flat + flat.substr(1) + "{}]").glb(), "32769 nodes"));

  folder.write("a.bin", "12345678");
  const std::string twice =
      R"([{"uri": "a.bin", "byteLength": 8}, {"uri": "./a.bin", "byteLength": 8}])";
  EXPECT_TRUE(refused(three_joint_arm().set("/buffers", twice).glb(), "an earlier buffer"));

  const std::filesystem::path huge = folder.write("huge.glb", "");
  std::filesystem::resize_file(huge, limits::file_bytes + 1);
  EXPECT_TRUE(fails_with(import_model(huge), "the limit is 1073741824"));
}

TEST_F(BadGltf, NamesCannotDriveTheTerminal) {
  GltfFile file = GltfFile(arm).set("/nodes/2/name", R"("\u001b[2J")");
  EXPECT_TRUE(refused(file.set("/nodes/2/rotation", "[0, 0, 0, 0]").glb(), R"("\x1b[2J")"));
}

TEST_F(BadGltf, AnyValueMayBeReplaced) {
  int refusals = 0;
  for (const std::string& leaf : arm.leaves()) {
    for (const char* value : {"0", "3", "2147483647", "-1", "null", "[]"}) {
      SCOPED_TRACE(leaf + " = " + value);
      refusals += is_refused(GltfFile(arm).set(leaf, value).glb()) ? 1 : 0;
    }
  }
  EXPECT_GT(refusals, 500);
}

TEST_F(BadGltf, AnyBytesMayBeChanged) {
  Random random(1);
  int refusals = 0;
  for (int trial = 0; trial < 600; ++trial) {
    std::string file = arm.glb();
    const std::size_t reach = trial % 2 == 0 ? file.size() : arm.binary().size();
    const std::size_t offset = file.size() - 1 - random.below(reach);
    file[offset] = static_cast<char>(random.bits());
    SCOPED_TRACE(trial);
    refusals += is_refused(file) ? 1 : 0;
  }
  EXPECT_GT(refusals, 100);
}

}  // namespace
}  // namespace tactus::test
