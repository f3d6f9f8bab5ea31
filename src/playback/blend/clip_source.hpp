#pragma once

#include <cstddef>
#include <cstdint>

#include "playback/library/library_data.hpp"
#include "tactus/playback/sample.hpp"

namespace tactus::detail {

/// What one lap adds to a stamp. It is even, since a lap's stamp must stay odd.
inline constexpr std::uint32_t stamp_of_a_lap = 0x9E37'79BA;

/// Answers what only some interpreters ask about a clip in a plan, so that the others do not pay
/// for it. It points into the state, and lasts until that changes.
class ClipSource {
 public:
  /// A RESET clip, or one that no entity plays.
  ClipSource() = default;

  explicit ClipSource(const HeldProperties& held) : has_lapped_(held.has_lapped), is_held_(true) {}

  /// `seams` are the wraps and turns since the anchor.
  ClipSource(const Controller& controller, std::size_t entry, std::uint64_t seams)
      : controller_(&controller),
        seams_(static_cast<std::uint32_t>(seams)),
        entry_(static_cast<std::uint8_t>(entry)),
        has_lapped_(controller.entries[entry].has_lapped || seams != 0) {}

  [[nodiscard]] bool has_lapped() const { return has_lapped_; }

  /// That of its continuous tracks.
  [[nodiscard]] PropertyValue::Origin origin() const;

  /// Stands for the play and its lap. Zero unless it is its controller's present clip.
  [[nodiscard]] std::uint32_t lap_stamp() const;

  /// Whether it will leave its properties behind.
  [[nodiscard]] bool keeps_properties() const;

  /// The value that a capture track was told to start from, or null.
  [[nodiscard]] const Numbers* captured(std::uint32_t property) const;

  // These need a clip that a controller plays.

  [[nodiscard]] const Controller& controller() const { return *controller_; }

  /// Clip ticks for each tick.
  [[nodiscard]] Fixed velocity() const;

  /// Its share of its layer, at any time until the state next changes.
  [[nodiscard]] Fixed share_at(Fixed time) const;

  /// Whether it is all that its layer shows, from a tick until the state next changes.
  [[nodiscard]] bool is_alone_from(Tick tick) const;

 private:
  const Controller* controller_ = nullptr;
  std::uint32_t seams_ = 0;
  std::uint8_t entry_ = 0;
  bool has_lapped_ = false;
  bool is_held_ = false;
};

}  // namespace tactus::detail
