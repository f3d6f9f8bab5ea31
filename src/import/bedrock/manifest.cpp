#include "import/bedrock/manifest.hpp"

#include "io/encoding.hpp"
#include "tactus/io/file.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail::bedrock {

Json manifest_above(const std::filesystem::path& path) {
  constexpr int most_folders = 6;
  std::error_code error;
  std::filesystem::path folder = std::filesystem::absolute(path, error).lexically_normal();
  for (int level = 0; level < most_folders && !error; ++level) {
    folder = folder.parent_path();
    if (const Result<std::vector<std::byte>> bytes = read_file(folder / "manifest.json")) {
      return catch_input_error([&] { return Json::parse(to_utf8(*bytes)); }).value_or(Json());
    }
  }
  return {};
}

}  // namespace tactus::detail::bedrock
