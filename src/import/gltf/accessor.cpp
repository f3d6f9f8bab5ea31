#include "import/gltf/accessor.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace tactus::detail::gltf {
namespace {

constexpr std::size_t float_code = 5126;

template <typename Component>
double decode(const std::byte* bytes, bool is_normalized) {
  Component component{};
  std::memcpy(&component, bytes, sizeof(component));
  const auto value = static_cast<double>(component);
  if (std::is_integral_v<Component> && is_normalized) {
    return std::max(value / static_cast<double>(std::numeric_limits<Component>::max()), -1.0);
  }
  return value;
}

struct ComponentFormat {
  std::size_t size = 0;
  double (*decode)(const std::byte* bytes, bool is_normalized) = nullptr;
  bool is_unsigned = false;
};

template <typename Component>
constexpr ComponentFormat format_for{sizeof(Component), decode<Component>,
                                     std::is_unsigned_v<Component>};

ComponentFormat format_of(const Field& object) {
  switch (const std::size_t code = object["componentType"].whole()) {
    case 5120:
      return format_for<std::int8_t>;
    case 5121:
      return format_for<std::uint8_t>;
    case 5122:
      return format_for<std::int16_t>;
    case 5123:
      return format_for<std::uint16_t>;
    case 5125:
      return format_for<std::uint32_t>;
    case float_code:
      return format_for<float>;
    default:
      refuse("its component type, ", code, ", is not one of glTF's");
  }
}

/// Nothing that we read is a MAT2 or a MAT3.
std::size_t width_of(const Field& type) {
  constexpr std::array<std::pair<std::string_view, std::size_t>, 5> widths{
      {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}}};
  for (const auto& [name, width] : widths) {
    if (type.text() == name) {
      return width;
    }
  }
  type.refuse_as_not("SCALAR, VEC2, VEC3, VEC4 or MAT4");
}

struct Elements {
  ComponentFormat format;
  bool is_normalized = false;
  std::size_t count = 0;
  std::size_t width = 1;
};

/// `place` has a bufferView and a byteOffset.
std::vector<double> read_elements(Document& document, const Field& place,
                                  const Elements& elements) {
  const auto& [format, is_normalized, count, width] = elements;
  const std::size_t view = place["bufferView"].whole();
  const std::size_t offset = place["byteOffset"].whole_or(0);
  const BufferSpan bytes = document.view(view);
  const std::size_t element_size = format.size * width;
  const std::size_t listed_stride = document.item(lists::views, view)["byteStride"].whole_or(0);
  const std::size_t stride = listed_stride != 0 ? listed_stride : element_size;
  if (stride < element_size) {
    refuse("the stride of buffer view ", view, " is less than one element");
  }
  if (count != 0 && offset + std::uint64_t{count - 1} * stride + element_size > bytes.size()) {
    refuse("its ", count, " elements run past the end of buffer view ", view);
  }
  document.budget.spend(std::uint64_t{count} * width);
  std::vector<double> numbers;
  numbers.reserve(count * width);
  for (std::size_t element = 0; element < count; ++element) {
    const std::size_t start = offset + element * stride;
    for (std::size_t component = 0; component < width; ++component) {
      numbers.push_back(format.decode(&bytes[start + component * format.size], is_normalized));
    }
  }
  return numbers;
}

}  // namespace

Accessor::Accessor(Document& document, const Field& reference)
    : document_(document),
      index_(reference.whole()),
      listed_(document.item(lists::accessors, index_)),
      width_(width_of(listed_["type"])),
      is_normalized_(listed_["normalized"].flag_or(false)) {}

bool Accessor::has_view() const {
  return catch_input_error([&] { return document_.view(listed_["bufferView"].whole()); })
      .has_value();
}

void Accessor::expect_width(std::size_t width) const {
  if (width_ != width) {
    refuse("accessor ", index_, ": its type is wrong: each element must have ", width, " numbers");
  }
}

void Accessor::expect_fractions() const {
  if (!is_normalized_ && listed_["componentType"].whole() != float_code) {
    refuse("accessor ", index_, " must hold floats or normalised integers");
  }
}

std::vector<double> Accessor::read(std::size_t width) const {
  expect_width(width);
  return within(words("accessor ", index_), [&] {
    const Elements elements{format_of(listed_), is_normalized_, listed_["count"].whole(), width};
    std::vector<double> numbers;
    if (listed_["bufferView"]) {
      numbers = read_elements(document_, listed_, elements);
    } else {
      document_.budget.spend(std::uint64_t{elements.count} * width);
      numbers.resize(elements.count * width);
    }
    if (const Field sparse = listed_["sparse"]) {
      within("its sparse part", [&] { apply_sparse(sparse, numbers); });
    }
    return numbers;
  });
}

std::vector<std::uint32_t> Accessor::to_indices(const std::vector<double>& numbers) const {
  // Some exporters store joints as floats, which loses nothing.
  const auto is_index = [](double number) {
    return number >= 0 && number <= std::numeric_limits<std::uint32_t>::max() &&
           number == std::floor(number);
  };
  if (is_normalized_ || !std::ranges::all_of(numbers, is_index)) {
    refuse("accessor ", index_, " must hold unsigned integers");
  }
  std::vector<std::uint32_t> indices(numbers.size());
  std::ranges::transform(numbers, indices.begin(),
                         [](double number) { return static_cast<std::uint32_t>(number); });
  return indices;
}

void Accessor::apply_sparse(const Field& sparse, std::vector<double>& numbers) const {
  const ComponentFormat index_format = format_of(sparse["indices"]);
  if (!index_format.is_unsigned) {
    refuse("its indices must be unsigned integers");
  }
  const std::size_t count = sparse["count"].whole();
  const std::vector<double> indices =
      read_elements(document_, sparse["indices"], {index_format, false, count, 1});
  const std::vector<double> values = read_elements(
      document_, sparse["values"], {format_of(listed_), is_normalized_, count, width_});
  for (std::size_t i = 0; i < count; ++i) {
    const auto element = static_cast<std::size_t>(indices[i]);
    if (element >= numbers.size() / width_) {
      refuse("it replaces element ", element, ", but there are only ", numbers.size() / width_);
    }
    std::copy_n(&values[i * width_], width_, &numbers[element * width_]);
  }
}

}  // namespace tactus::detail::gltf
