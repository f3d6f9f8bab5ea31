#include "import/gltf/container.hpp"

#include <cstdint>

#include "io/encoding.hpp"
#include "pack/bytes.hpp"
#include "tactus/io/input_error.hpp"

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
  std::string_view text;
  std::optional<ByteSpan> binary;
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
      text = as_text(contents);
    } else if (index == 1 && chunk.type == binary_chunk) {
      binary = contents;
    }
  }
  // Some exporters pad the JSON with zeros, which the parser takes as the end.
  return {Json::parse(text), text.size(), binary};
}

/// Refuses other kinds of file by name, where a JSON syntax error would puzzle.
void check_is_json(std::string_view text) {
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
  if (text[start] != '{' && text[start] != '/') {
    refuse("this is not a glTF or GLB file");
  }
}

Container parse_text(std::string_view text) {
  check_is_json(text);
  return {Json::parse(text), text.size()};
}

}  // namespace

Container open_container(std::span<const std::byte> file) {
  const std::string_view bytes = as_text(file);
  if (bytes.starts_with("glTF")) {
    return split_glb(file);
  }
  const bool is_utf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  return is_utf16 ? parse_text(to_utf8(file)) : parse_text(bytes);
}

}  // namespace tactus::detail::gltf
