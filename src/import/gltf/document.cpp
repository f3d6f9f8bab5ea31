#include "import/gltf/document.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

#include "tactus/math/limits.hpp"

namespace tactus::detail::gltf {
namespace {

template <typename Component>
double decode(const std::byte* bytes, bool normalized) {
  Component component{};
  std::memcpy(&component, bytes, sizeof(component));
  const auto value = static_cast<double>(component);
  if (std::is_integral_v<Component> && normalized) {
    return std::max(value / static_cast<double>(std::numeric_limits<Component>::max()), -1.0);
  }
  return value;
}

struct ComponentFormat {
  std::size_t size = 0;
  double (*decode)(const std::byte* bytes, bool normalized) = nullptr;
  bool is_index = false;
};

template <typename Component>
constexpr ComponentFormat format_for{sizeof(Component), decode<Component>,
                                     std::is_unsigned_v<Component>};

ComponentFormat format_of(int component_type) {
  switch (component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return format_for<std::int8_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return format_for<std::uint8_t>;
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return format_for<std::int16_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return format_for<std::uint16_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return format_for<std::uint32_t>;
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
      return format_for<float>;
    default:
      refuse("its component type, ", component_type, ", is not one of glTF's");
  }
}

}  // namespace

Document::Document(tinygltf::Model model, std::vector<Buffer> buffers, std::size_t file_bytes)
    : model_(std::move(model)), buffers_(std::move(buffers)) {
  for (const Buffer& buffer : buffers_) {
    file_bytes += buffer.size();
  }
  allowance_ = std::min(limits::numbers_for_any_file + limits::numbers_per_file_byte * file_bytes,
                        limits::numbers_per_file);
}

void Document::spend(std::size_t numbers) {
  spent_ += numbers;
  if (spent_ > allowance_) {
    refuse("the file would unpack to more than ", allowance_,
           " numbers, the limit for one of its size");
  }
}

std::vector<double> Document::read(int index, std::size_t width) {
  const tinygltf::Accessor& accessor = at(model_.accessors, index, "accessor");
  return within(words("accessor ", index), [&] {
    const int found = tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type));
    if (std::cmp_not_equal(found, width) || accessor.type == TINYGLTF_TYPE_MAT2) {
      refuse("its type is wrong: each element must have ", width, " numbers");
    }
    std::vector<double> numbers;
    if (accessor.bufferView >= 0) {
      numbers = read_range({accessor.bufferView, accessor.byteOffset, accessor.componentType,
                            accessor.normalized, accessor.count, width});
    } else {
      spend(accessor.count * width);
      numbers.resize(accessor.count * width);
    }
    if (accessor.sparse.isSparse) {
      within("its sparse part", [&] { apply_sparse(accessor, width, numbers); });
    }
    return numbers;
  });
}

std::vector<std::uint32_t> Document::read_indices(int index, std::size_t width) {
  const std::vector<double> numbers = read(index, width);
  const tinygltf::Accessor& accessor = at(model_.accessors, index, "accessor");
  if (!format_of(accessor.componentType).is_index || accessor.normalized) {
    refuse("accessor ", index, " must hold unsigned integers");
  }
  std::vector<std::uint32_t> indices(numbers.size());
  std::ranges::transform(numbers, indices.begin(),
                         [](double number) { return static_cast<std::uint32_t>(number); });
  return indices;
}

Buffer Document::read_view(std::size_t index) const {
  const tinygltf::BufferView& view = model_.bufferViews[index];
  const Buffer& buffer = at(buffers_, view.buffer, "buffer");
  if (view.byteOffset + view.byteLength > buffer.size()) {
    refuse("buffer view ", index, " runs past the end of buffer ", view.buffer);
  }
  const auto bytes = std::span(buffer).subspan(view.byteOffset, view.byteLength);
  return {bytes.begin(), bytes.end()};
}

std::vector<double> Document::read_range(const Range& range) {
  const tinygltf::BufferView& view = at(model_.bufferViews, range.view, "buffer view");
  const Buffer& buffer = at(buffers_, view.buffer, "buffer");
  if (view.byteOffset + view.byteLength > buffer.size()) {
    refuse("buffer view ", range.view, " runs past the end of buffer ", view.buffer);
  }
  const ComponentFormat format = format_of(range.component_type);
  const std::size_t element_size = format.size * range.width;
  const std::size_t stride = view.byteStride != 0 ? view.byteStride : element_size;
  if (stride < element_size) {
    refuse("the stride of buffer view ", range.view, " is less than one element");
  }
  if (range.count != 0 &&
      range.offset + (range.count - 1) * stride + element_size > view.byteLength) {
    refuse("its ", range.count, " elements run past the end of buffer view ", range.view);
  }
  spend(range.count * range.width);
  std::vector<double> numbers;
  numbers.reserve(range.count * range.width);
  for (std::size_t element = 0; element < range.count; ++element) {
    const std::size_t start = view.byteOffset + range.offset + element * stride;
    for (std::size_t component = 0; component < range.width; ++component) {
      numbers.push_back(format.decode(&buffer[start + component * format.size], range.normalized));
    }
  }
  return numbers;
}

void Document::apply_sparse(const tinygltf::Accessor& accessor, std::size_t width,
                            std::vector<double>& numbers) {
  const auto& sparse = accessor.sparse;
  if (!format_of(sparse.indices.componentType).is_index) {
    refuse("its indices must be unsigned integers");
  }
  const auto count = static_cast<std::size_t>(sparse.count);
  const std::vector<double> indices =
      read_range({sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset),
                  sparse.indices.componentType, false, count, 1});
  const std::vector<double> values =
      read_range({sparse.values.bufferView, static_cast<std::size_t>(sparse.values.byteOffset),
                  accessor.componentType, accessor.normalized, count, width});
  for (std::size_t i = 0; i < count; ++i) {
    const auto element = static_cast<std::size_t>(indices[i]);
    if (element >= accessor.count) {
      refuse("it replaces element ", element, ", but there are only ", accessor.count);
    }
    std::copy_n(&values[i * width], width, &numbers[element * width]);
  }
}

}  // namespace tactus::detail::gltf
