#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <tiny_gltf.h>

#include "import/gltf/buffers.hpp"
#include "source/refusal.hpp"

namespace tactus::detail::gltf {

/// Checks an index from the file.
template <typename Item>
std::size_t index_into(const std::vector<Item>& items, int index, std::string_view what) {
  if (index < 0 || static_cast<std::size_t>(index) >= items.size()) {
    refuse("it refers to ", what, ' ', index, ", but there are only ", items.size());
  }
  return static_cast<std::size_t>(index);
}

template <typename Item>
const Item& at(const std::vector<Item>& items, int index, std::string_view what) {
  return items[index_into(items, index, what)];
}

/// A parsed file, with checked access to its accessors.
class Document {
 public:
  Document(tinygltf::Model model, std::vector<Buffer> buffers, std::size_t file_bytes);

  [[nodiscard]] const tinygltf::Model& model() const { return model_; }

  /// All the numbers of an accessor, `width` to an element, with sparse and normalised ones
  /// resolved.
  std::vector<double> read(int index, std::size_t width);

  /// The same for an accessor that must hold unsigned integers.
  std::vector<std::uint32_t> read_indices(int index, std::size_t width);

  /// The index must be in range.
  [[nodiscard]] Buffer read_view(std::size_t index) const;

  /// Counts numbers about to be made. A file can refer to the same data again and again, or declare
  /// billions of zeros, so the total is held in proportion to the file's size.
  void spend(std::size_t numbers);

 private:
  struct Range {
    int view = 0;
    std::size_t offset = 0;
    int component_type = 0;
    bool normalized = false;
    std::size_t count = 0;
    std::size_t width = 1;
  };

  std::vector<double> read_range(const Range& range);
  void apply_sparse(const tinygltf::Accessor& accessor, std::size_t width,
                    std::vector<double>& numbers);

  tinygltf::Model model_;
  std::vector<Buffer> buffers_;
  std::size_t allowance_ = 0;
  std::size_t spent_ = 0;
};

}  // namespace tactus::detail::gltf
