#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "bind/variant.hpp"

// The packed arrays that meshes are made of.
namespace tactus::gd {

struct Color {
  static constexpr Type type = GDEXTENSION_VARIANT_TYPE_COLOR;
  std::array<float, 4> channels{1, 1, 1, 1};
};

/// Calls "size" or "resize" on a packed array, and returns the result.
std::int64_t call_packed(Variant& array, const char* method, const Variant* argument);

/// The first item of an array that has some. A writable one is no longer shared.
void* packed_items(Type type, const void* array, bool is_writable);

template <typename Item, Type TypeOfArray>
class PackedNumbers : public Opaque<TypeOfArray, 2 * sizeof(void*)> {
 public:
  PackedNumbers() = default;

  explicit PackedNumbers(std::span<const Item> given) {
    if (!given.empty()) {
      resize(given.size());
      std::ranges::copy(given, static_cast<Item*>(packed_items(TypeOfArray, this, true)));
    }
  }

  [[nodiscard]] std::span<const Item> items() const {
    Variant held(*this);
    const auto size = static_cast<std::size_t>(call_packed(held, "size", nullptr));
    return {size == 0 ? nullptr : static_cast<Item*>(packed_items(TypeOfArray, this, false)), size};
  }

 private:
  void resize(std::size_t size) {
    Variant held(*this);
    const Variant count(static_cast<std::int64_t>(size));
    call_packed(held, "resize", &count);
    *this = held.as<PackedNumbers>();
  }
};

using PackedInt32Array = PackedNumbers<std::int32_t, GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY>;
using PackedFloat32Array = PackedNumbers<float, GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY>;
using PackedVector2Array =
    PackedNumbers<std::array<float, 2>, GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY>;
using PackedVector3Array =
    PackedNumbers<std::array<float, 3>, GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY>;
using PackedColorArray =
    PackedNumbers<std::array<float, 4>, GDEXTENSION_VARIANT_TYPE_PACKED_COLOR_ARRAY>;

}  // namespace tactus::gd
