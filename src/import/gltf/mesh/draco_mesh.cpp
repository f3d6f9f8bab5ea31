#include "import/gltf/mesh/draco_mesh.hpp"

#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>
#include <draco/core/varint_decoding.h>

#include "math/text.hpp"

namespace tactus::detail::gltf {
namespace {

/// Draco allocates whatever a stream declares. This charges the budget before each stage does.
template <typename Decoder>
class BudgetedDecoder : public Decoder {
 public:
  explicit BudgetedDecoder(Budget& budget) : budget_(budget) {}

 private:
  bool DecodeConnectivity() override {
    // Both methods begin with the numbers of faces and of vertices, in one order or the other.
    draco::DecoderBuffer ahead = *this->buffer();
    std::uint32_t first = 0;
    std::uint32_t second = 0;
    if (!draco::DecodeVarint(&first, &ahead) || !draco::DecodeVarint(&second, &ahead)) {
      return false;
    }
    budget_.spend(3 * (std::uint64_t{first} + second));
    return Decoder::DecodeConnectivity();
  }

  bool DecodeAllAttributes() override {
    const draco::Mesh& decoded = *this->mesh();
    for (int index = 0; index < decoded.num_attributes(); ++index) {
      const auto width = static_cast<std::uint8_t>(decoded.attribute(index)->num_components());
      budget_.spend(std::uint64_t{decoded.num_points()} * width);
    }
    return Decoder::DecodeAllAttributes();
  }

  Budget& budget_;
};

void check_draco(const draco::Status& status) {
  if (!status.ok()) {
    refuse("its Draco data is damaged (", printable(status.error_msg_string()), ')');
  }
}

std::unique_ptr<draco::MeshDecoder> decoder_for(draco::DecoderBuffer stream, Budget& budget) {
  draco::DracoHeader header{};
  check_draco(draco::PointCloudDecoder::DecodeHeader(&stream, &header));
  if (header.encoder_type != draco::TRIANGULAR_MESH) {
    refuse("its Draco data is not a mesh of triangles");
  }
  if (header.version_major != 2 || header.version_minor != 2) {
    refuse("its Draco data is of version ", +header.version_major, '.', +header.version_minor,
           ", and glTF uses 2.2");
  }
  if (header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING) {
    return std::make_unique<BudgetedDecoder<draco::MeshEdgebreakerDecoder>>(budget);
  }
  return std::make_unique<BudgetedDecoder<draco::MeshSequentialDecoder>>(budget);
}

}  // namespace

DracoMesh::DracoMesh(BufferSpan stream, Budget& budget) : mesh_(std::make_unique<draco::Mesh>()) {
  budget.spend_bytes(stream.size());
  draco::DecoderBuffer buffer;
  buffer.Init(reinterpret_cast<const char*>(stream.data()), stream.size());
  check_draco(decoder_for(buffer, budget)->Decode({}, &buffer, mesh_.get()));
}

DracoMesh::~DracoMesh() = default;

std::vector<std::uint32_t> DracoMesh::indices() const {
  std::vector<std::uint32_t> corners;
  corners.reserve(std::size_t{3} * mesh_->num_faces());
  for (draco::FaceIndex face(0); face < mesh_->num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh_->face(face)) {
      corners.push_back(corner.value());
    }
  }
  return corners;
}

std::vector<double> DracoMesh::attribute(std::size_t id, std::size_t width, bool is_normalized) {
  const int index = mesh_->GetAttributeIdByUniqueId(static_cast<std::uint32_t>(id));
  if (index < 0) {
    refuse("its Draco data has no attribute ", id);
  }
  draco::PointAttribute& values = *mesh_->attribute(index);
  const std::size_t vertices = mesh_->num_points();
  const bool is_mapped = values.is_mapping_identity() || values.indices_map_size() >= vertices;
  if (static_cast<std::uint8_t>(values.num_components()) != width || !is_mapped) {
    refuse("Draco attribute ", id, " must have ", width, " numbers for each vertex");
  }
  // The accessor decides this, whatever the stream says.
  values.set_normalized(is_normalized);
  std::vector<double> numbers(vertices * width);
  for (draco::PointIndex vertex(0); vertex < mesh_->num_points(); ++vertex) {
    const draco::AttributeValueIndex value = values.mapped_index(vertex);
    if (value.value() >= values.size() ||
        !values.ConvertValue(value, &numbers[vertex.value() * width])) {
      refuse("Draco attribute ", id, " is damaged");
    }
  }
  return numbers;
}

}  // namespace tactus::detail::gltf
