#pragma once

#include <cstddef>
#include <filesystem>
#include <list>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "import/gltf/container.hpp"
#include "import/json_field.hpp"
#include "tactus/math/result.hpp"

namespace tactus::detail::gltf {

using Buffer = std::vector<std::byte>;
using BufferSpan = std::span<const std::byte>;

Buffer decode_data_uri(std::string_view uri);

/// It refuses a URI that is not a relative path.
std::filesystem::path find_file(std::string_view uri, const std::filesystem::path& folder);

/// The contents of a file's buffers. Only local, relative files are opened.
class Buffers {
 public:
  /// It refuses a file only if none of its buffers can be read. The container must outlive it.
  Buffers(const Field& listed, const Container& container, const std::filesystem::path& folder);
  Buffers(const Buffers&) = delete;
  Buffers& operator=(const Buffers&) = delete;

  /// The bytes that an object's buffer, byteOffset and byteLength name.
  [[nodiscard]] BufferSpan slice(const Field& range) const;

  [[nodiscard]] std::size_t total_bytes() const { return total_bytes_; }
  [[nodiscard]] std::vector<std::filesystem::path> files() const;

 private:
  BufferSpan load(const Field& listed, const Container& container,
                  const std::filesystem::path& folder);
  BufferSpan load_file(const std::filesystem::path& file);

  std::vector<Result<BufferSpan>> contents_;
  std::list<Buffer> embedded_;
  std::map<std::filesystem::path, Buffer> files_;
  std::size_t total_bytes_ = 0;
};

}  // namespace tactus::detail::gltf
