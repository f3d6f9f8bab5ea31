#include "import/gltf/buffers.hpp"

#include <algorithm>
#include <charconv>

#include <tiny_gltf.h>

#include "io/memory.hpp"
#include "math/text.hpp"
#include "source/refusal.hpp"
#include "tactus/io/file.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail::gltf {
namespace {

namespace fs = std::filesystem;

std::string percent_decoded(std::string_view uri) {
  std::string text;
  while (!uri.empty()) {
    unsigned char byte = 0;
    const bool escape = uri.size() >= 3 && uri.front() == '%' &&
                        std::from_chars(&uri[1], uri.data() + 3, byte, 16).ptr == uri.data() + 3;
    text += escape ? static_cast<char>(byte) : uri.front();
    uri.remove_prefix(escape ? 3 : 1);
  }
  return text;
}

Buffer load(const BufferSource& source, const Container& container, const fs::path& folder,
            Buffers& loaded) {
  if (!source.uri) {
    if (!loaded.contents.empty() || !container.binary) {
      refuse("it has no uri, and no GLB chunk holds it");
    }
    return {container.binary->begin(), container.binary->end()};
  }
  if (source.uri->starts_with("data:")) {
    return decode_data_uri(*source.uri);
  }
  const fs::path file = find_file(*source.uri, folder);
  Buffer buffer = or_refuse(read_file(file));
  std::error_code error;
  const fs::path real_file = fs::canonical(file, error);
  check_memory(error);
  if (!loaded.files.insert(real_file).second) {
    refuse("an earlier buffer already is the file ", quote(*source.uri));
  }
  return buffer;
}

/// Comes before any reading. A file that cannot be found is left for load() to report.
void check_total_size(const std::vector<BufferSource>& sources, const Container& container,
                      const fs::path& folder) {
  std::uintmax_t total = container.binary ? container.binary->size() : 0;
  for (const BufferSource& source : sources) {
    if (source.uri && source.uri->starts_with("data:")) {
      total += std::min(source.length, source.uri->size());
    } else if (source.uri) {
      std::error_code error;
      const auto file = catch_refusal([&] { return find_file(*source.uri, folder); });
      const std::uintmax_t size = fs::file_size(file.value_or(fs::path()), error);
      total += error ? 0 : size;
    }
    if (total > limits::file_bytes) {
      refuse(over_limit(total, "bytes of buffers or more", limits::file_bytes));
    }
  }
}

}  // namespace

Buffer decode_data_uri(std::string_view uri) {
  constexpr std::string_view marker = ";base64,";
  const std::size_t start = uri.find(marker);
  std::vector<unsigned char> decoded;
  std::string media_type;
  // tinygltf knows only a few media types, and for a buffer the type does not matter.
  if (start == std::string_view::npos ||
      !tinygltf::DecodeDataURI(&decoded, media_type,
                               "data:application/octet-stream" + std::string(uri.substr(start)), 0,
                               false)) {
    refuse("its data URI is not base64");
  }
  const auto bytes = std::as_bytes(std::span(decoded));
  return {bytes.begin(), bytes.end()};
}

fs::path find_file(const std::string& uri, const fs::path& folder) {
  std::string relative = percent_decoded(uri);
  std::ranges::replace(relative, '\\', '/');
  if (relative.starts_with('/') || relative.find(":/") != std::string::npos ||
      relative.find('\0') != std::string::npos) {
    refuse(quote(uri), " is not a path relative to the model");
  }
  // Some exporters do not escape a file name that has a percent sign.
  std::error_code ignored;
  const bool unescaped =
      !fs::exists(folder / relative, ignored) && fs::exists(folder / uri, ignored);
  return folder / (unescaped ? uri : relative);
}

Buffers load_buffers(const std::vector<BufferSource>& sources, const Container& container,
                     const fs::path& folder) {
  check_total_size(sources, container, folder);
  Buffers buffers;
  for (const BufferSource& source : sources) {
    within(words("buffer ", buffers.contents.size()), [&] {
      Buffer buffer = load(source, container, folder, buffers);
      if (buffer.size() < source.length) {
        const bool is_file = source.uri && !source.uri->starts_with("data:");
        refuse(is_file ? quote(*source.uri) : "it", " is cut short or damaged: it has ",
               buffer.size(), " of its ", source.length, " bytes");
      }
      buffer.resize(source.length);
      buffers.contents.push_back(std::move(buffer));
    });
  }
  return buffers;
}

}  // namespace tactus::detail::gltf
