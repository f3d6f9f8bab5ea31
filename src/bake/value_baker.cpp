#include "bake/value_baker.hpp"

#include "tactus/math/real.hpp"
#include "tactus/source/geometry.hpp"

namespace tactus::detail {
namespace {

template <std::size_t Size>
Numbers raw_numbers(const std::array<double, Size>& reals) {
  Numbers numbers{};
  std::ranges::transform(reals, numbers.begin(), [](double real) { return to_fixed(real).raw(); });
  return numbers;
}

}  // namespace

Argument ValueBaker::bake(const source::Value& value) {
  const auto numbers_of = [&]<typename Held>(const Held& held) -> Numbers {
    if constexpr (std::is_integral_v<Held>) {
      return {static_cast<std::int64_t>(held)};
    } else if constexpr (std::is_same_v<Held, double>) {
      return {to_fixed(held).raw()};
    } else if constexpr (std::is_same_v<Held, source::Quaternion>) {
      return raw_numbers(source::normalized(held.xyzw));
    } else if constexpr (std::is_same_v<Held, std::string>) {
      return {index_of(held)};
    } else if constexpr (std::is_same_v<Held, source::Resource>) {
      return {index_of(held.bytes)};
    } else {
      return raw_numbers(held);
    }
  };
  return {static_cast<ValueType>(value.index()), std::visit(numbers_of, value)};
}

Argument ValueBaker::adopt(const Argument& value, const ValueBaker& owner) {
  if (!is_text(value.type)) {
    return value;
  }
  return {value.type, {index_of(owner.texts_[static_cast<std::size_t>(value.numbers[0])])}};
}

std::int64_t ValueBaker::index_of(const std::string& text) {
  const auto [entry, is_new] = indices_.try_emplace(text, std::ssize(texts_));
  if (is_new) {
    texts_.push_back(text);
  }
  return entry->second;
}

}  // namespace tactus::detail
