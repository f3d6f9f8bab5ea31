#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace tactus::detail::gltf {

enum class Type : std::uint8_t { object, index, index_map, number, boolean, text };

/// A property of the glTF specification that we read.
struct Field {
  static constexpr int single = -1;
  static constexpr int any_length = 0;

  std::string_view name;
  Type type = Type::object;

  /// For an array, the number of items.
  int length = single;
  bool required = false;
  std::vector<Field> members;
};

const Field& document_schema();

}  // namespace tactus::detail::gltf
