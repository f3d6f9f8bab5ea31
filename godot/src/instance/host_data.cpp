#include "instance/host_data.hpp"

#include <cstring>

#include "pack/bytes.hpp"

namespace tactus::godot {
namespace {

std::array<Fixed*, 10> numbers_of(Motion& motion) {
  auto& [position, rotation, scale] = motion;
  return {&position.x, &position.y, &position.z, &rotation.x, &rotation.y,
          &rotation.z, &rotation.w, &scale.x,    &scale.y,    &scale.z};
}

template <typename T>
void append(std::span<std::byte>& out, const T& value) {
  std::memcpy(out.data(), &value, sizeof(value));
  out = out.subspan(sizeof(value));
}

/// Most of its numbers are those of no motion, so a bit for each says which follow.
void write_motion(Motion motion, std::span<std::byte>& out) {
  Motion none;
  const std::array numbers = numbers_of(motion);
  std::uint16_t given = 0;
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    if (*numbers[index] != *numbers_of(none)[index]) {
      given = static_cast<std::uint16_t>(given | 1U << index);
    }
  }
  append(out, given);
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    if ((given >> index & 1) != 0) {
      append(out, numbers[index]->raw());
    }
  }
}

Motion read_motion(detail::ByteReader& reader) {
  Motion motion;
  const std::array numbers = numbers_of(motion);
  const auto given = reader.read<std::uint16_t>();
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    if ((given >> index & 1) != 0) {
      *numbers[index] = Fixed::from_raw(reader.read<std::int64_t>());
    }
  }
  return motion;
}

}  // namespace

std::optional<HostData> HostData::read(std::span<const std::byte> bytes) {
  constexpr std::size_t digest_bytes = 2 * sizeof(std::uint32_t) + SharedSetting::group_count;
  if (bytes.size() < digest_bytes) {
    return std::nullopt;
  }
  detail::ByteReader reader(bytes);
  HostData data;
  data.settings.sum = reader.read<std::uint32_t>();
  data.settings.weighted_sum = reader.read<std::uint32_t>();
  data.settings.group_sums = reader.read<decltype(data.settings.group_sums)>();
  if (bytes.size() > digest_bytes) {
    data.motion_before = read_motion(reader);
  }
  return reader.finish() ? std::optional(data) : std::nullopt;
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
