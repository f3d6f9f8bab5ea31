#include "instance/host_data.hpp"

#include <algorithm>
#include <bit>

namespace tactus::godot {
namespace {

std::array<Fixed*, 10> numbers_of(Motion& motion) {
  auto& [position, rotation, scale] = motion;
  return {&position.x, &position.y, &position.z, &rotation.x, &rotation.y,
          &rotation.z, &rotation.w, &scale.x,    &scale.y,    &scale.z};
}

/// The motion's header has a bit for each number that is not that of no motion. Above those is how
/// many of their high bytes are left off.
constexpr int spare_bytes_shift = 10;

template <typename T>
void append(std::span<std::byte>& out, const T& value, std::size_t size = sizeof(T)) {
  std::ranges::copy(std::as_bytes(std::span(&value, 1)).first(size), out.begin());
  out = out.subspan(size);
}

/// The caller has checked that the bytes are there.
template <typename T>
T take(std::span<const std::byte>& in, std::size_t size = sizeof(T)) {
  T value{};
  std::ranges::copy(in.first(size), std::as_writable_bytes(std::span(&value, 1)).begin());
  in = in.subspan(size);
  return value;
}

/// The high bytes that only repeat the sign.
int spare_bytes_of(std::int64_t number) {
  return (std::countl_zero(static_cast<std::uint64_t>(number ^ number >> 63)) - 1) / 8;
}

void write_motion(Motion motion, std::span<std::byte>& out) {
  Motion none;
  const std::array numbers = numbers_of(motion);
  int given = 0;
  int spare = 7;
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    if (*numbers[index] != *numbers_of(none)[index]) {
      given |= 1 << index;
      spare = std::min(spare, spare_bytes_of(numbers[index]->raw()));
    }
  }
  append(out, static_cast<std::uint16_t>(given | spare << spare_bytes_shift));
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    if ((given >> index & 1) != 0) {
      append(out, numbers[index]->raw(), static_cast<std::size_t>(8 - spare));
    }
  }
}

std::optional<Motion> read_motion(std::span<const std::byte> in) {
  if (in.size() < sizeof(std::uint16_t)) {
    return std::nullopt;
  }
  const auto header = take<std::uint16_t>(in);
  const unsigned given = header & ((1U << spare_bytes_shift) - 1);
  const int spare = header >> spare_bytes_shift;
  if (spare > 7 || std::ssize(in) != std::ptrdiff_t{std::popcount(given)} * (8 - spare)) {
    return std::nullopt;
  }
  Motion motion;
  const std::array numbers = numbers_of(motion);
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    if ((given >> index & 1) != 0) {
      const auto low_bytes = take<std::int64_t>(in, static_cast<std::size_t>(8 - spare));
      *numbers[index] = Fixed::from_raw(low_bytes << 8 * spare >> 8 * spare);
    }
  }
  return motion;
}

}  // namespace

std::optional<HostData> HostData::read(std::span<const std::byte> bytes) {
  if (bytes.size() < 2 * sizeof(std::uint32_t) + SharedSetting::group_count) {
    return std::nullopt;
  }
  HostData data;
  data.settings.sum = take<std::uint32_t>(bytes);
  data.settings.weighted_sum = take<std::uint32_t>(bytes);
  data.settings.group_sums = take<decltype(data.settings.group_sums)>(bytes);
  data.motion_before = read_motion(bytes);
  return data.motion_before || bytes.empty() ? std::optional(data) : std::nullopt;
}

std::span<const std::byte> HostData::write(Buffer& buffer) const {
  std::span<std::byte> out = buffer;
  append(out, settings.sum);
  append(out, settings.weighted_sum);
  append(out, settings.group_sums);
  if (motion_before) {
    write_motion(*motion_before, out);
  }
  return std::span(buffer).first(buffer.size() - out.size());
}

}  // namespace tactus::godot
