#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "import/gltf/materials.hpp"

// tinygltf silently drops a value of the wrong type, trusts the images it is given and looks for
// buffers in the working directory. So it is shown only a checked copy of the parts that we use.
namespace tactus::detail::gltf {

struct BufferSource {
  /// Nothing for the binary chunk of a GLB.
  std::optional<std::string> uri;
  std::size_t length = 0;
};

struct Screened {
  /// Without buffers, materials, images or extensions.
  std::string json;

  std::vector<BufferSource> buffers;

  /// For each mesh, the names in its `extras.targetNames`.
  std::vector<std::vector<std::string>> morph_names;
  Looks looks;
};

Screened screen(std::string_view text, std::vector<std::string>& warnings);

}  // namespace tactus::detail::gltf
