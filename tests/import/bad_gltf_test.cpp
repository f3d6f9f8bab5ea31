#include <cmath>

#include "import/gltf_fixture.hpp"
#include "support/random.hpp"
#include "support/results.hpp"
#include "tactus/bake/bake.hpp"
#include "tactus/import/import.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::test {
namespace {

class BadGltf : public GltfFixture {
 protected:
  /// Whether the error names both the file and the cause.
  testing::AssertionResult refused(const std::string& contents, const std::string& cause) {
    const Result<Imported> result = import_model(folder.write("bad.gltf", contents));
    const testing::AssertionResult named = fails_with(result, "bad.gltf: ");
    return named ? fails_with(result, cause) : named;
  }

  /// Damage may leave a valid file, so either answer is right. A crash or a hang is not.
  bool is_noticed(const std::string& contents) {
    const Result<Imported> result = import_model(folder.write("bad.gltf", contents));
    if (!result) {
      EXPECT_TRUE(fails_with(result, "bad.gltf: "));
      return true;
    }
    return !bake(result->model, {.tolerance_mm = 10}) || !result->warnings.empty();
  }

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

struct BadField {
  const char* pointer;
  const char* value;
  const char* cause;
};

TEST_F(BadGltf, FaultsOfTheWholeFileRefuseIt) {
  for (const BadField& field : std::initializer_list<BadField>{
           {"/accessors/4", R"({"componentType": 5126, "count": 2000000000, "type": "VEC3"})",
            "would unpack to more than"},
           {"/buffers/0/byteLength", "2000000000", "cut short"},
           {"/buffers/0/uri", R"("gone.bin")", "gone.bin: cannot read"},
           {"/buffers/0/uri", R"(".")", "it is a folder"},
           {"/buffers/0/uri", R"("/elsewhere/a.bin")", "not a path relative to the model"},
           {"/buffers/0/uri", R"("file:///elsewhere/a.bin")", "not a path relative to the model"},
           {"/buffers/0/uri", R"("data:;base64,!!!")", "not base64"},
           {"/nodes/2/children", "[0]", "cycle"},
           {"/nodes/0/children", "[0, 1]", "cycle"},
           {"/asset/version", R"("25.0")", "version is"},
           {"/asset/minVersion", R"("2.1")", "needs glTF \"2.1\""},
           {"/nodes", "{}", "nodes must be an array"},
       }) {
    EXPECT_TRUE(refused(GltfFile(arm).set(field.pointer, field.value).glb(), field.cause))
        << field.pointer;
  }
}

TEST_F(BadGltf, AFaultyChannelCostsOnlyItself) {
  for (const BadField& field : std::initializer_list<BadField>{
           {"/accessors/0/count", "2000000000", "run past the end of buffer view 0"},
           // In 32 bits, its size would wrap to that of one element.
           {"/accessors/0/count", "1073741825", "run past the end of buffer view 0"},
           {"/accessors/0/count", "1e12", "accessors[0].count must be a whole number"},
           {"/accessors/0/count", "0", "no keys"},
           {"/accessors/1/count", "1", "2 key times need 2 output values, but it has 1"},
           {"/accessors/1/type", R"("VEC3")", "each element must have 4 numbers"},
           {"/accessors/1/type", R"("VEC9")", "accessors[1].type must be"},
           {"/accessors/1/byteOffset", "4", "run past the end"},
           {"/accessors/1/bufferView", "99", "buffer view 99"},
           {"/accessors/0/componentType", "5123", "must hold floats or normalised integers"},
           {"/accessors/1/componentType", "5125", "must hold floats or normalised integers"},
           {"/bufferViews/0/byteLength", "2000000000", "runs past the end of buffer 0"},
           {"/bufferViews/0/buffer", "1", "buffer 1"},
           {"/nodes/1", R"({"matrix": [1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,0,1]})", "matrix shears"},
           {"/animations/0/channels/0/sampler", "5", "it refers to sampler 5"},
           {"/animations/0/channels/0/target/node", "9", "node 9"},
           {"/animations/0/channels/0/target", R"({"path": "scale"})", "it has no node"},
           {"/animations/0/channels/0/target/path", R"("weights")", "has no morph targets"},
           {"/animations/0/samplers/0/interpolation", R"("SMOOTH")", "\"SMOOTH\""},
           {"/animations/0/samplers/0/input", "null", "samplers[0].input is missing"},
       }) {
    SCOPED_TRACE(field.pointer);
    const Imported imported = import(GltfFile(arm).set(field.pointer, field.value));
    EXPECT_TRUE(says_only(imported.warnings, "model.glb: clip \"Bend\": channel 0: "));
    EXPECT_TRUE(says_only(imported.warnings, field.cause));
    ASSERT_EQ(imported.model.clips.at(0).tracks.size(), 1);
    EXPECT_EQ(imported.model.clips[0].tracks[0].channel, source::Channel::morph_weight);
    EXPECT_EQ(triangles_in(imported.model), 1);
  }
}

TEST_F(BadGltf, UnusableKeysCostTheirChannel) {
  const auto loses = [&](const Keys& keys, const std::string& cause) {
    const Imported imported = import(GltfFile(arm).animate(keys));
    EXPECT_EQ(imported.model.clips.at(0).tracks.size(), 2);
    return says_only(imported.warnings, cause);
  };
  EXPECT_TRUE(
      loses({1, "scale", {1, 0.5}, {1, 1, 1, 1, 1, 1}}, "channel 2: its key times go back"));
  EXPECT_TRUE(loses({1, "scale", {NAN}, {1, 1, 1}}, "nan"));
  EXPECT_TRUE(loses({1, "scale", {0}, {1, INFINITY, 1}}, "the scale of \"b\": it holds inf"));
  EXPECT_TRUE(loses({2, "rotation", {0}, {0, 0, 0, 0}}, "rotation of zero length"));
  EXPECT_TRUE(loses({1, "rotation", {0}, {0, 0, 0, 1}}, "an earlier channel already animates it"));
}

TEST_F(BadGltf, AFaultyClipCostsOnlyItself) {
  const Imported imported = import(
      GltfFile(arm).animate({0, "scale", {0}, {1, 1, 1}}, 1).erase("/animations/0/channels"));
  EXPECT_TRUE(says_only(imported.warnings, "clip \"Bend\": animations[0].channels is missing"));
  EXPECT_EQ(names_of(imported.model.clips), Names{"clip_1"});
}

TEST_F(BadGltf, AFaultyMeshCostsOnlyItself) {
  GltfFile two_meshes = arm;
  two_meshes.add_triangle();
  two_meshes.set("/nodes/2/mesh", "1");
  for (const BadField& field : std::initializer_list<BadField>{
           {"/accessors/5/normalized", "true", "unsigned integers"},
           {"/accessors/4/componentType", "5124", "component type"},
           {"/accessors/4/count", "2", "it refers to vertex 2"},
           {"/bufferViews/4/byteStride", "4", "less than one element"},
           {"/meshes/0/primitives/0/mode", "7", "mode must be from 0 to 6"},
           {"/skins/0/joints", "[0, 1]", "skin joint 2"},
       }) {
    SCOPED_TRACE(field.pointer);
    const Imported imported = import(GltfFile(two_meshes).set(field.pointer, field.value));
    EXPECT_TRUE(says_only(imported.warnings, "mesh \"mesh_0\": "));
    EXPECT_TRUE(says_only(imported.warnings, field.cause));
    EXPECT_EQ(triangles_in(imported.model), 1);
    EXPECT_EQ(imported.model.clips.at(0).tracks.size(), 2);
  }
}

TEST_F(BadGltf, SmallerFaultsLeaveTheMeshAndTheClip) {
  for (const BadField& field : std::initializer_list<BadField>{
           {"/accessors/6/count", "1", "morph target 0: accessor 6: its sparse part: it replaces"},
           {"/accessors/6/sparse/count", "1000000", "sparse part"},
           {"/meshes/0/primitives/0/attributes/WEIGHTS_0", "1", "2 elements for 3 vertices"},
           {"/meshes/0/primitives/0/attributes/WEIGHTS_0", "null", "WEIGHTS_0 is missing"},
           {"/nodes/2/children", "[1]", "node \"b\" is already a child of node \"a\""},
           {"/nodes/2/children", "[7]", "node 7"},
           {"/nodes/2/children", "[-1]", "nodes[2].children[0] must be a whole number"},
           {"/nodes/2/scale", "[1, 1]", "nodes[2].scale must have 3 numbers"},
           {"/nodes/2/scale", R"([1, "1", 1])", "nodes[2].scale[1] must be a number"},
           {"/nodes/2/scale", "[1, 1e200, 1]", "range of a float"},
           {"/nodes/2/rotation", "[0, 0, 0, 0]",
            "node \"c\": its rotation: it holds a rotation of"},
           {"/nodes/0/scale", "[2, 2, 2]", "node \"a\": its matrix: it overrides"},
           {"/nodes/2/mesh", "1", "mesh 1"},
           {"/nodes/3/skin", "1", "skin 1"},
           {"/scenes/0/nodes", "[9, 3]", "node 9"},
           {"/scene", "4", "scene 4"},
           {"/skins/0/joints", "[0, 1, 9]", "skin \"skin_0\": it refers to node 9"},
           {"/skins/0/joints", "[0, 1, 2, 3]", "4 joints but 3 inverse bind matrices"},
       }) {
    SCOPED_TRACE(field.pointer);
    const Imported imported = import(GltfFile(arm).set(field.pointer, field.value));
    EXPECT_TRUE(says_only(imported.warnings, field.cause));
    EXPECT_EQ(triangles_in(imported.model), 1);
    EXPECT_EQ(imported.model.clips.at(0).tracks.size(), 2);
  }
}

TEST_F(BadGltf, AMissingBufferCostsOnlyWhatItHolds) {
  GltfFile file = GltfFile(arm).set("/buffers/1", R"({"uri": "gone.bin", "byteLength": 99})");
  EXPECT_EQ(import(file).warnings, Names{});
  const Imported imported = import(file.set("/bufferViews/0/buffer", "1"));
  EXPECT_TRUE(says_only(imported.warnings, "gone.bin: cannot read"));
  EXPECT_EQ(imported.model.clips.at(0).tracks.size(), 1);
}

TEST_F(BadGltf, UnusableWeightsAreIgnored) {
  GltfFile file = arm;
  const int weights =
      file.add_accessor({1, 0, 0, 0, NAN, 0.5, 0, 0, NAN, NAN, -1, INFINITY}, "VEC4");
  file.set("/meshes/0/primitives/0/attributes/WEIGHTS_0", std::to_string(weights));
  const Imported imported = import(file);
  EXPECT_TRUE(
      says_only(imported.warnings, "primitive 0: its joints and weights: vertex 1 and 1 more"));

  // The last vertex has no weight left, and follows the first joint that it names.
  std::vector<std::uint32_t> bindings;
  for (const source::Influence& influence : imported.model.meshes[0].surfaces[0].influences) {
    bindings.push_back(influence.binding);
  }
  EXPECT_EQ(bindings, (std::vector<std::uint32_t>{0, 1, 2}));
  EXPECT_TRUE(bake(imported.model));
}

TEST_F(BadGltf, AnUnusableInverseBindMatrixCostsOnlyItself) {
  GltfFile file = arm;
  std::vector<double> numbers(48, 2);
  numbers[16] = NAN;
  file.set("/skins/0/inverseBindMatrices", std::to_string(file.add_accessor(numbers, "MAT4")));
  const Imported imported = import(file);
  EXPECT_TRUE(says_only(imported.warnings, "inverse bind matrix 1: it holds nan"));
  EXPECT_EQ(imported.model.skins.at(0).bindings[1].inverse_bind, source::identity);
  EXPECT_EQ(imported.model.skins.at(0).bindings[2].inverse_bind[0][0], 2);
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

  const std::filesystem::path huge = folder.write("huge.glb", "");
  std::filesystem::resize_file(huge, limits::file_bytes + 1);
  EXPECT_TRUE(fails_with(import_model(huge), "the limit is 1073741824"));
}

TEST_F(BadGltf, NamesCannotDriveTheTerminal) {
  GltfFile file = GltfFile(arm).set("/nodes/2/name", R"("\u001b[2J")");
  EXPECT_TRUE(
      says_only(import(file.set("/nodes/2/rotation", "[0, 0, 0, 0]")).warnings, R"("\x1b[2J")"));
}

TEST_F(BadGltf, AnyValueMayBeReplaced) {
  int noticed = 0;
  for (const std::string& leaf : arm.leaves()) {
    for (const char* value : {"0", "3", "2147483647", "-1", "null", "[]"}) {
      SCOPED_TRACE(leaf + " = " + value);
      noticed += is_noticed(GltfFile(arm).set(leaf, value).glb()) ? 1 : 0;
    }
  }
  EXPECT_GT(noticed, 500);
}

TEST_F(BadGltf, AnyBytesMayBeChanged) {
  Random random(1);
  int noticed = 0;
  for (int trial = 0; trial < 600; ++trial) {
    std::string file = arm.glb();
    const std::size_t reach = trial % 2 == 0 ? file.size() : arm.binary().size();
    const std::size_t offset = file.size() - 1 - random.below(reach);
    file[offset] = static_cast<char>(random.bits());
    SCOPED_TRACE(trial);
    noticed += is_noticed(file) ? 1 : 0;
  }
  EXPECT_GT(noticed, 100);
}

}  // namespace
}  // namespace tactus::test
