#include <numbers>

#include "source/repeatable_math.hpp"
#include "tactus/import/godot.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/source/geometry.hpp"

// A page begins with three 32-bit numbers for each track: where its list of packets is, how many
// there are, and where their data is. A packet is one whole key, and up to 15 differences.
namespace tactus::godot {
namespace {

using PackedKey = std::array<std::uint16_t, 3>;

/// Low bits come first.
class PageReader {
 public:
  PageReader(std::span<const std::byte> page, std::uint64_t byte) : page_(page), bit_(byte * 8) {}

  std::uint32_t read(std::uint32_t width) {
    if (bit_ + width > std::uint64_t{page_.size()} * 8) {
      refuse("an animation's compressed keys are damaged");
    }
    std::uint32_t number = 0;
    for (std::uint32_t place = 0; place < width; ++place, ++bit_) {
      const auto byte = std::to_integer<std::uint32_t>(page_[static_cast<std::size_t>(bit_ / 8)]);
      number |= (byte >> bit_ % 8 & 1) << place;
    }
    return number;
  }

  /// A magnitude, and then a bit that complements it. With no width, there is neither.
  std::uint32_t read_difference(std::uint32_t width) {
    const std::uint32_t magnitude = read(width);
    return width != 0 && read(1) != 0 ? ~magnitude : magnitude;
  }

 private:
  std::span<const std::byte> page_;
  std::uint64_t bit_;
};

/// From a point of an octahedron that is unfolded into the unit square.
source::Vector octahedral_axis(double u, double v) {
  const double x = 2 * u - 1;
  const double y = 2 * v - 1;
  const double z = 1 - std::abs(x) - std::abs(y);
  const double fold = std::max(-z, 0.0);
  return source::normalized(
      source::Vector{x - std::copysign(fold, x), y - std::copysign(fold, y), z});
}

TrackCurve::Numbers unpack_numbers(const CompressedTrack& track, const PackedKey& key) {
  const auto share = [&](std::size_t axis) { return key[axis] / 65535.0; };
  if (track.kind == CompressedTrack::Kind::blend_shape) {
    constexpr double largest_weight = 8;
    return {(2 * share(0) - 1) * largest_weight};
  }
  if (track.kind == CompressedTrack::Kind::rotation) {
    const double half_angle = share(2) * std::numbers::pi;
    const auto [x, y, z] =
        source::scaled(octahedral_axis(share(0), share(1)), repeatable::sin(half_angle));
    return {x, y, z, repeatable::cos(half_angle)};
  }
  TrackCurve::Numbers numbers{};
  for (std::size_t axis = 0; axis < key.size(); ++axis) {
    numbers[axis] = track.low[axis] + share(axis) * track.size[axis];
  }
  return numbers;
}

/// Appends the keys, with their times in frames.
void unpack_packet(const CompressedTrack& track, PageReader data, std::uint32_t frame,
                   std::uint32_t differences, std::vector<TrackCurve::Key>& keys) {
  const std::size_t axes = track.kind == CompressedTrack::Kind::blend_shape ? 1 : 3;
  PackedKey key{};
  for (std::size_t axis = 0; axis < axes; ++axis) {
    key[axis] = static_cast<std::uint16_t>(data.read(16));
  }
  keys.push_back({static_cast<double>(frame), unpack_numbers(track, key)});
  if (differences == 0) {
    return;
  }
  const std::array widths{data.read(4), data.read(4), data.read(4)};
  const std::uint32_t frame_width = data.read(4) + 1;
  for (std::uint32_t difference = 0; difference < differences; ++difference) {
    frame += data.read(frame_width);
    for (std::size_t axis = 0; axis < axes; ++axis) {
      key[axis] = static_cast<std::uint16_t>(key[axis] + data.read_difference(widths[axis]));
    }
    keys.push_back({static_cast<double>(frame), unpack_numbers(track, key)});
  }
}

std::vector<TrackCurve::Key> unpack_page(const CompressedTrack& track,
                                         std::span<const std::byte> page, double start) {
  PageReader header(page, std::uint64_t{track.index} * 12);
  PageReader packets(page, header.read(32));
  const std::uint32_t packet_count = header.read(32);
  const std::uint64_t data = header.read(32);

  std::vector<TrackCurve::Key> keys;
  for (std::uint32_t packet = 0; packet < packet_count; ++packet) {
    const std::uint32_t frame = packets.read(16);
    const std::uint64_t words = packets.read(12);
    const std::uint32_t differences = packets.read(4);
    unpack_packet(track, PageReader(page, data + 4 * words), frame, differences, keys);
  }
  for (TrackCurve::Key& key : keys) {
    key.time = start + key.time / track.frames_a_second;
  }
  return keys;
}

}  // namespace

Result<std::vector<TrackCurve::Key>> unpack_keys(const CompressedTrack& track,
                                                 std::span<const std::byte> page, double start) {
  return catch_input_error([&] { return unpack_page(track, page, start); });
}

}  // namespace tactus::godot
