#include <draco/compression/encode.h>
#include <meshoptimizer.h>
#include <nlohmann/json.hpp>

#include "import/gltf_fixture.hpp"

namespace tactus::test {
namespace {

/// A triangle whose vertices follow joints 0, 1 and 2, with weights in bytes.
std::string draco_triangle(draco::MeshEncoderMethod method) {
  draco::Mesh mesh;
  mesh.set_num_points(3);
  mesh.AddFace({draco::PointIndex(0), draco::PointIndex(1), draco::PointIndex(2)});
  const auto add = [&](draco::GeometryAttribute::Type use, draco::DataType type, const auto& rows) {
    auto values = std::make_unique<draco::PointAttribute>();
    values->Init(use, static_cast<std::int8_t>(rows[0].size()), type, false, 3);
    for (std::uint32_t vertex = 0; vertex < 3; ++vertex) {
      values->SetAttributeValue(draco::AttributeValueIndex(vertex), rows[vertex].data());
    }
    mesh.AddAttribute(std::move(values));
  };
  using Bytes = std::vector<std::array<std::uint8_t, 4>>;
  add(draco::GeometryAttribute::POSITION, draco::DT_FLOAT32,
      std::vector<std::array<float, 3>>{{0, 0, 0}, {1, 0, 0}, {2, 4, 0}});
  add(draco::GeometryAttribute::GENERIC, draco::DT_UINT8, Bytes{{0}, {1}, {2}});
  add(draco::GeometryAttribute::GENERIC, draco::DT_UINT8, Bytes{{255}, {255}, {255}});

  draco::Encoder encoder;
  encoder.SetEncodingMethod(method);
  encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 14);
  draco::EncoderBuffer stream;
  EXPECT_TRUE(encoder.EncodeMeshToBuffer(mesh, &stream).ok());
  return {stream.data(), stream.size()};
}

class CompressedGltf : public GltfFixture {
 protected:
  /// The arm with another triangle than its plain one, which stays as a fallback.
  static GltfFile draco_arm(const std::string& stream) {
    GltfFile arm = complete_arm();
    const nlohmann::ordered_json compression{
        {"bufferView", arm.add_view(stream)},
        {"attributes", {{"POSITION", 0}, {"JOINTS_0", 1}, {"WEIGHTS_0", 2}}}};
    arm.set("/accessors/8/componentType", "5121").set("/accessors/8/normalized", "true");
    arm.set("/extensionsRequired", R"(["KHR_draco_mesh_compression"])");
    return arm.set("/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression",
                   compression.dump());
  }

  /// Moves an accessor's view to a fallback buffer with no data, and adds the stream in its place.
  void compress(int accessor, const std::string& stream, nlohmann::ordered_json settings) {
    const std::string added = "/bufferViews/" + std::to_string(file.add_view(stream));
    settings.update(nlohmann::ordered_json::parse(file.get(added)));
    const std::string view = "/bufferViews/" + std::to_string(accessor);
    file.set("/buffers/1", R"({"byteLength": 9999})").set(view + "/buffer", "1");
    file.set(view + "/extensions/" + extension, settings.dump());
  }

  template <typename Element>
  void compress_attribute(int accessor, const std::vector<Element>& elements, const char* filter) {
    std::vector<unsigned char> stream(meshopt_encodeVertexBufferBound(3, sizeof(Element)));
    stream.resize(meshopt_encodeVertexBuffer(stream.data(), stream.size(), elements.data(),
                                             elements.size(), sizeof(Element)));
    compress(accessor, {stream.begin(), stream.end()},
             {{"mode", "ATTRIBUTES"},
              {"filter", filter},
              {"count", elements.size()},
              {"byteStride", sizeof(Element)}});
  }

  void store_as_normalized_shorts(int accessor) {
    const std::string pointer = "/accessors/" + std::to_string(accessor);
    file.set(pointer + "/componentType", "5122").set(pointer + "/normalized", "true");
  }

  GltfFile file = complete_arm();
  std::string extension = "EXT_meshopt_compression";
};

TEST_F(CompressedGltf, DracoGivesTheVerticesAndTheirJoints) {
  for (const auto method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
    const Imported imported = import(draco_arm(draco_triangle(method)));
    EXPECT_EQ(imported.warnings, Names{});
    const source::Surface& surface = imported.model.meshes[0].surfaces[0];
    ASSERT_EQ(surface.influences.size(), 3);
    for (const source::Influence& influence : surface.influences) {
      EXPECT_NEAR(surface.positions[influence.vertex][0], influence.binding, 1e-3);
      EXPECT_EQ(influence.weight, 1);
    }
    // Draco may start a triangle at any corner, but keeps its winding.
    const auto [a, b, c] = surface.triangles.at(0);
    EXPECT_EQ((surface.influences[a].binding + 1) % 3, surface.influences[b].binding);
    EXPECT_EQ(imported.model.clips.at(0).tracks.size(), 2);
  }
}

TEST_F(CompressedGltf, DracoIsNotNeededWhereThereIsAPlainCopy) {
  const Imported imported = import(draco_arm("junk").erase("/extensionsRequired"));
  EXPECT_EQ(imported.model.meshes[0].surfaces[0].positions.at(2), (source::Vector{0, 2, 0}));
}

TEST_F(CompressedGltf, DracoDataThatIsCutShortCostsOnlyItsMesh) {
  const std::string stream = draco_triangle(draco::MESH_EDGEBREAKER_ENCODING);
  for (std::size_t size = 1; size < stream.size(); size += 5) {
    const Imported imported = import(draco_arm(stream.substr(0, size)));
    EXPECT_TRUE(says_only(imported.warnings, "primitive 0: its Draco data is damaged")) << size;
    EXPECT_EQ(imported.model.clips.at(0).tracks.size(), 2);
  }
}

TEST_F(CompressedGltf, MeshoptDecodesEachFilter) {
  const int normals = file.add_accessor(Numbers(9, 0), "VEC3");
  file.set("/accessors/10/bufferView", "9").set("/skins/0/inverseBindMatrices", "null");
  file.set("/meshes/0/primitives/0/attributes/NORMAL", std::to_string(normals));
  file.set("/bufferViews/9/byteStride", "8");

  std::vector<std::array<std::int16_t, 4>> shorts(3);
  const std::vector<float> directions{0, 0.6F, -0.8F, 0, 1, 0, 0, 0, 0, 0, 1, 0};
  meshopt_encodeFilterOct(shorts.data(), 3, 8, 16, directions.data());
  compress_attribute(9, shorts, "OCTAHEDRAL");
  store_as_normalized_shorts(normals);

  shorts.resize(2);
  const std::vector<float> rotations{0, 0, 0, 1, 0.28F, 0, 0, 0.96F};
  meshopt_encodeFilterQuat(shorts.data(), 2, 8, 16, rotations.data());
  compress_attribute(1, shorts, "QUATERNION");
  store_as_normalized_shorts(1);

  std::vector<std::array<std::uint32_t, 3>> words(3);
  const std::vector<float> positions{1, 2, 3, 4, 5, 6, 7, 8, -9.5F};
  meshopt_encodeFilterExp(words.data(), 3, 12, 15, positions.data());
  compress_attribute(4, words, "EXPONENTIAL");
  compress_attribute(0, std::vector<float>{0, 7}, "NONE");

  const Imported imported = import(file);
  EXPECT_EQ(imported.warnings, Names{});
  const source::Surface& surface = imported.model.meshes[0].surfaces[0];
  EXPECT_EQ(surface.positions.at(2), (source::Vector{7, 8, -9.5}));
  EXPECT_NEAR(surface.normals.at(0)[2], -0.8, 1e-3);
  const source::Track& track = imported.model.clips[0].tracks.at(0);
  EXPECT_EQ(track.times, (Numbers{0, 7}));
  EXPECT_NEAR(track.values[4], 0.28, 1e-3);
}

TEST_F(CompressedGltf, MeshoptDecodesBothKindsOfIndices) {
  const std::array<unsigned, 3> indices{0, 2, 1};
  using Encoder = std::size_t (*)(unsigned char*, std::size_t, const unsigned*, std::size_t);
  for (const auto& [mode, encode] :
       {std::pair<const char*, Encoder>{"TRIANGLES", meshopt_encodeIndexBuffer},
        {"INDICES", meshopt_encodeIndexSequence}}) {
    std::vector<unsigned char> stream(100);
    stream.resize(encode(stream.data(), stream.size(), indices.data(), 3));
    compress(5, {stream.begin(), stream.end()}, {{"mode", mode}, {"count", 3}, {"byteStride", 2}});
    EXPECT_EQ(import(file).model.meshes[0].surfaces[0].triangles.at(0), indices) << mode;
  }
}

TEST_F(CompressedGltf, FaultyMeshoptDataCostsOnlyWhatItHolds) {
  compress_attribute(0, std::vector<float>{0, 7}, "NONE");
  for (const auto& [member, value, cause] :
       {std::array{"byteLength", "9", "is damaged"},
        {"byteStride", "3", "byteStride must be a multiple of 4"},
        {"mode", R"("TRIANGLES")", "count must be a multiple of 3"},
        {"filter", R"("QUATERNION")", "suit the stride"},
        {"filter", R"("COLOR")", "COLOR filter is not supported"}}) {
    const std::string pointer = "/bufferViews/0/extensions/" + extension + '/' + member;
    const Imported imported = import(GltfFile(file).set(pointer, value));
    EXPECT_TRUE(says_only(imported.warnings, cause));
    EXPECT_EQ(imported.model.clips.at(0).tracks.size(), 1);
  }
}

TEST_F(CompressedGltf, KhronosMeshoptIsReadAsFarAsTheLibraryCan) {
  extension = "KHR_meshopt_compression";
  file.set("/extensionsRequired/0", '"' + extension + '"');
  compress_attribute(0, std::vector<float>{0, 7}, "NONE");
  EXPECT_EQ(import(file).model.clips[0].tracks.at(0).times, (Numbers{0, 7}));

  if constexpr (MESHOPTIMIZER_VERSION < 230) {
    compress(0, "\xA1 version 1", {{"mode", "ATTRIBUTES"}, {"count", 2}, {"byteStride", 4}});
    EXPECT_TRUE(fails_with(import_model(file.save(folder)), "export with EXT_meshopt_compression"));

    // A file that has the plain data too needs no decoding.
    file.erase("/extensionsRequired").set("/bufferViews/0/buffer", "0");
    EXPECT_EQ(import(file).model.clips[0].tracks.at(0).times, (Numbers{0, 1}));
  }
}

}  // namespace
}  // namespace tactus::test
