#include "import/gltf/container.hpp"

#include <cstdint>

#include "import/json.hpp"
#include "pack/bytes.hpp"
#include "source/refusal.hpp"

namespace tactus::detail::gltf {
namespace {

constexpr std::uint32_t json_chunk = 0x4E4F534A;
constexpr std::uint32_t binary_chunk = 0x004E4942;

struct GlbHeader {
  std::uint32_t magic = 0;
  std::uint32_t version = 0;
  std::uint32_t length = 0;
};

struct ChunkHeader {
  std::uint32_t length = 0;
  std::uint32_t type = 0;
};

std::string_view as_text(ByteSpan bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

Container split_glb(ByteSpan file) {
  ByteReader reader(file);
  const auto header = reader.read<GlbHeader>();
  if (!reader.ok()) {
    refuse("the file is cut short inside its GLB header");
  }
  if (header.version != 2) {
    refuse("it is GLB version ", header.version, ", and only version 2 is supported");
  }
  if (header.length > file.size()) {
    refuse("the file is cut short: it has ", file.size(), " of its ", header.length, " bytes");
  }
  Container container;
  std::size_t offset = sizeof(GlbHeader);
  for (std::size_t index = 0; index == 0 || offset < header.length; ++index) {
    const auto chunk = reader.read<ChunkHeader>();
    const ByteSpan contents = reader.read_bytes(chunk.length);
    offset += sizeof(ChunkHeader) + chunk.length;
    if (!reader.ok() || offset > header.length) {
      refuse("GLB chunk ", index, " runs past the length in the file's header");
    }
    if (index == 0 && chunk.type != json_chunk) {
      refuse("the first GLB chunk is not JSON");
    }
    if (index == 0) {
      container.json = as_text(contents);
    } else if (index == 1 && chunk.type == binary_chunk) {
      container.binary = contents;
    }
  }
  return container;
}

/// Refuses other kinds of file by name, where a JSON syntax error would puzzle.
void check_is_json(std::string_view text) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    refuse("the text is UTF-16, and glTF must be UTF-8");
  }
  if (text.starts_with("version https://git-lfs")) {
    refuse("this is a Git LFS pointer, not the model itself; run \"git lfs pull\"");
  }
  if (text.starts_with("\x89TACTUS")) {
    refuse("this is already a pack, not a model");
  }
  const std::size_t start = text.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
  if (start == std::string_view::npos) {
    refuse("the file is empty");
  }
  if (text.substr(start).starts_with("//") || text.substr(start).starts_with("/*")) {
    refuse("it begins with a comment, and glTF allows none");
  }
  if (text[start] != '{') {
    refuse("this is not a glTF or GLB file");
  }
}

}  // namespace

Container open_container(std::span<const std::byte> file) {
  const bool is_glb = as_text(file).starts_with("glTF");
  const Container container = is_glb ? split_glb(file) : Container{.json = as_text(file)};
  if (!is_glb) {
    check_is_json(container.json);
  }
  check_json_limits(container.json);
  return container;
}

}  // namespace tactus::detail::gltf
