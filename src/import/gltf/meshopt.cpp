#include "import/gltf/meshopt.hpp"

#include <meshoptimizer.h>

namespace tactus::detail::gltf {
namespace {

using MeshoptDecoder = int (*)(void* into, std::size_t count, std::size_t stride,
                               const unsigned char* stream, std::size_t stream_size);
using MeshoptFilter = void (*)(void* elements, std::size_t count, std::size_t stride);

// The library only asserts what these two check.

MeshoptDecoder decoder_of(const Field& compression, std::size_t count, std::size_t stride) {
  const std::string_view mode = compression["mode"].text();
  if (mode == "ATTRIBUTES") {
    if (stride == 0 || stride > 256 || stride % 4 != 0) {
      compression["byteStride"].refuse_as_not("a multiple of 4, from 4 to 256");
    }
    return meshopt_decodeVertexBuffer;
  }
  if (mode != "TRIANGLES" && mode != "INDICES") {
    compression["mode"].refuse_as_not("ATTRIBUTES, TRIANGLES or INDICES");
  }
  if (stride != 2 && stride != 4) {
    compression["byteStride"].refuse_as_not("2 or 4");
  }
  if (mode == "INDICES") {
    return meshopt_decodeIndexSequence;
  }
  if (count % 3 != 0) {
    compression["count"].refuse_as_not("a multiple of 3");
  }
  return meshopt_decodeIndexBuffer;
}

/// Null for none.
MeshoptFilter filter_of(const Field& compression, std::size_t stride) {
  const std::string_view filter = compression["filter"].text_or("NONE");
  if (filter == "NONE") {
    return nullptr;
  }
  if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
    return meshopt_decodeFilterOct;
  }
  if (filter == "QUATERNION" && stride == 8) {
    return meshopt_decodeFilterQuat;
  }
  if (filter == "EXPONENTIAL" && stride % 4 == 0) {
    return meshopt_decodeFilterExp;
  }
  if (filter == "COLOR") {
    refuse("meshopt's COLOR filter is not supported; export with EXT_meshopt_compression");
  }
  compression["filter"].refuse_as_not("OCTAHEDRAL, QUATERNION or EXPONENTIAL, and suit the stride");
}

}  // namespace

void check_meshopt_version(const Field& compression, BufferSpan stream) {
  constexpr bool library_reads_version_1 = MESHOPTIMIZER_VERSION >= 230;
  constexpr std::byte version_1_header{0xA1};
  if (!library_reads_version_1 && !stream.empty() && stream.front() == version_1_header) {
    refuse(compression.path(),
           " uses version 1 of meshopt's format, which this build's meshoptimizer cannot read; "
           "export with EXT_meshopt_compression, as \"gltfpack -cc\" does");
  }
}

Buffer decode_meshopt(const Field& compression, BufferSpan stream, Budget& budget) {
  check_meshopt_version(compression, stream);
  const std::size_t count = compression["count"].whole();
  const std::size_t stride = compression["byteStride"].whole();
  const MeshoptDecoder decode = decoder_of(compression, count, stride);
  const MeshoptFilter filter = filter_of(compression, stride);
  budget.spend_bytes(std::uint64_t{count} * stride);
  Buffer decoded(count * stride);
  if (decoded.empty()) {
    return decoded;
  }
  const auto* bytes = reinterpret_cast<const unsigned char*>(stream.data());
  if (decode(decoded.data(), count, stride, bytes, stream.size()) != 0) {
    refuse("the meshopt data of ", compression.path(), " is damaged");
  }
  if (filter != nullptr) {
    filter(decoded.data(), count, stride);
  }
  return decoded;
}

}  // namespace tactus::detail::gltf
