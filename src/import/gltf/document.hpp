#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "import/gltf/budget.hpp"
#include "import/gltf/buffers.hpp"
#include "import/json_field.hpp"
#include "import/warnings.hpp"

namespace tactus::detail::gltf {

/// One of a file's top-level arrays.
struct List {
  std::string_view key;

  /// What messages call an item.
  std::string_view noun;
};

namespace lists {
inline constexpr List accessors{"accessors", "accessor"};
inline constexpr List animations{"animations", "clip"};
inline constexpr List buffers{"buffers", "buffer"};
inline constexpr List images{"images", "image"};
inline constexpr List materials{"materials", "material"};
inline constexpr List meshes{"meshes", "mesh"};
inline constexpr List nodes{"nodes", "node"};
inline constexpr List samplers{"samplers", "sampler"};
inline constexpr List scenes{"scenes", "scene"};
inline constexpr List skins{"skins", "skin"};
inline constexpr List textures{"textures", "texture"};
inline constexpr List views{"bufferViews", "buffer view"};
}  // namespace lists

/// A parsed file with its buffers, and the state of reading it.
class Document {
 public:
  /// The container must outlive it.
  Document(Field root, const Container& container, const std::filesystem::path& folder);

  [[nodiscard]] const Field& root() const { return root_; }
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] bool requires_extension(std::string_view name) const;

  [[nodiscard]] std::size_t size(const List& list) const { return root_[list.key].size(); }

  /// Returns the index, if the list has such an item.
  [[nodiscard]] std::size_t checked(const List& list, std::size_t index) const;
  [[nodiscard]] Field item(const List& list, std::size_t index) const;

  /// A unique one for each item.
  [[nodiscard]] std::vector<std::string> names(const List& list);

  /// The bytes of a buffer view, decompressed. They last as long as the document.
  BufferSpan view(std::size_t index);

  /// Reads a part whose fault costs only itself, with a warning. Passing the budget still refuses
  /// the file.
  template <typename Work>
  bool attempt(const std::string& place, Work work) {
    return attempt_with(warnings, place, work);
  }

  /// The same, for a part that only a crowd draws.
  template <typename Work>
  bool attempt_for_crowd(const std::string& place, Work work) {
    return attempt_with(mesh_warnings, place, work);
  }

  Budget budget{0};

  // As in Imported.
  Warnings warnings;
  Warnings mesh_warnings;
  std::vector<std::filesystem::path> files;

 private:
  template <typename Work>
  bool attempt_with(Warnings& list, const std::string& place, Work work) {
    const bool is_read = list.attempt(place, work);
    within(place, [&] { budget.check(); });
    return is_read;
  }

  /// Absent if the view has plain bytes to read instead.
  [[nodiscard]] Field compression_of(const Field& view) const;
  void check_compression() const;

  Field root_;
  std::filesystem::path folder_;
  Buffers buffers_;
  std::set<std::string_view> required_;
  std::map<std::size_t, Result<Buffer>> decompressed_;
};

}  // namespace tactus::detail::gltf
