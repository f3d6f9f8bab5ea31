#include "import/gltf/buffers.hpp"

#include <algorithm>
#include <charconv>
#include <set>

#include "io/encoding.hpp"
#include "io/memory.hpp"
#include "math/text.hpp"
#include "source/checks.hpp"
#include "tactus/io/file.hpp"
#include "tactus/io/input_error.hpp"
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

/// The same for every spelling of a file's path.
fs::path real_path(const fs::path& file) {
  std::error_code error;
  const fs::path real = fs::canonical(file, error);
  check_memory(error);
  return error ? file : real;
}

/// Comes before any reading. A file that cannot be found is left for loading to report.
void check_total_size(const Field& listed, const Container& container, const fs::path& folder) {
  std::uintmax_t total = container.binary ? container.binary->size() : 0;
  std::set<fs::path> counted;
  for (std::size_t index = 0; index < listed.size(); ++index) {
    const std::string_view uri = listed.json().item(index)["uri"].verbatim();
    if (uri.starts_with("data:")) {
      total += uri.size() / 4 * 3;
    } else if (const auto file = catch_input_error([&] { return find_file(uri, folder); });
               file && counted.insert(real_path(*file)).second) {
      std::error_code error;
      const std::uintmax_t size = fs::file_size(*file, error);
      total += error ? 0 : size;
    }
    source::check_count(total, "bytes of buffers or more", limits::file_bytes);
  }
}

}  // namespace

Buffer decode_data_uri(std::string_view uri) {
  constexpr std::string_view marker = ";base64,";
  const std::size_t start = uri.find(marker);
  if (start == std::string_view::npos) {
    refuse("its data URI is not base64");
  }
  return decode_base64(uri.substr(start + marker.size()));
}

fs::path find_file(std::string_view uri, const fs::path& folder) {
  std::string relative = percent_decoded(uri);
  std::ranges::replace(relative, '\\', '/');
  if (relative.starts_with('/') || relative.find(":/") != std::string::npos ||
      relative.find('\0') != std::string::npos) {
    refuse(quote(uri), " is not a path relative to the model");
  }
  // Some exporters do not escape a file name that has a percent sign.
  std::error_code ignored;
  const fs::path decoded = folder / path_of(relative);
  const fs::path verbatim = folder / path_of(uri);
  return !fs::exists(decoded, ignored) && fs::exists(verbatim, ignored) ? verbatim : decoded;
}

Buffers::Buffers(const Field& listed, const Container& container, const fs::path& folder)
    : total_bytes_(container.binary ? container.binary->size() : 0) {
  check_total_size(listed, container, folder);
  for (std::size_t index = 0; index < listed.size(); ++index) {
    contents_.push_back(catch_input_error([&] {
      return within(words("buffer ", index),
                    [&] { return load(listed.item(index), container, folder); });
    }));
  }
  const auto is_read = [](const Result<BufferSpan>& buffer) { return buffer.has_value(); };
  if (!contents_.empty() && std::ranges::none_of(contents_, is_read)) {
    or_refuse(contents_.front());
  }
}

BufferSpan Buffers::slice(const Field& range) const {
  const std::size_t index = range["buffer"].whole();
  if (index >= contents_.size()) {
    refuse(range.path(), " refers to buffer ", index, ", but there are only ", contents_.size());
  }
  const BufferSpan buffer = or_refuse(contents_[index]);
  const std::size_t offset = range["byteOffset"].whole_or(0);
  const std::size_t length = range["byteLength"].whole();
  if (offset + length > buffer.size()) {
    refuse(range.path(), " runs past the end of buffer ", index);
  }
  return buffer.subspan(offset, length);
}

std::vector<fs::path> Buffers::files() const {
  std::vector<fs::path> paths;
  paths.reserve(files_.size());
  for (const auto& [path, bytes] : files_) {
    paths.push_back(path);
  }
  return paths;
}

BufferSpan Buffers::load(const Field& listed, const Container& container, const fs::path& folder) {
  const std::size_t length = listed["byteLength"].whole();
  const Field uri = listed["uri"];
  std::string name = "it";
  BufferSpan bytes;
  if (!uri) {
    if (!contents_.empty() || !container.binary) {
      refuse("it has no uri, and no GLB chunk holds it");
    }
    bytes = *container.binary;
  } else if (uri.text().starts_with("data:")) {
    bytes = embedded_.emplace_back(decode_data_uri(uri.text()));
    total_bytes_ += bytes.size();
  } else {
    name = quote(uri.text());
    bytes = load_file(find_file(uri.text(), folder));
  }
  if (bytes.size() < length) {
    refuse(name, " is cut short or damaged: it has ", bytes.size(), " of its ", length, " bytes");
  }
  return bytes.first(length);
}

BufferSpan Buffers::load_file(const fs::path& file) {
  const fs::path real = real_path(file);
  if (!files_.contains(real)) {
    total_bytes_ += files_.emplace(real, or_refuse(read_file(file))).first->second.size();
  }
  return files_.at(real);
}

}  // namespace tactus::detail::gltf
