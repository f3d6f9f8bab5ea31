#pragma once

#include "playback/library/library_data.hpp"
#include "tactus/playback/motion.hpp"

// How far one clip's root motion goes, and how such moves join up.
namespace tactus::detail {

FineMotion motion_at(const MotionCurves& curves, Fixed position);
FineMotion from_one_to(const FineMotion& from, const FineMotion& to);
FineMotion followed_by(const FineMotion& first, const FineMotion& second);

/// The same turn, the shorter way, by any number of times its angle.
UnitQuat power(const UnitQuat& turn, Fixed exponent);

/// A playhead on a clip's root motion. A wrap adds nothing: a lap goes on from where the last
/// ended.
class MotionCursor {
 public:
  MotionCursor() = default;
  MotionCursor(const LibraryClip& clip, const Playhead& playhead);

  /// Moves by a raw Fixed distance, and returns the motion on the way.
  FineMotion move(Wide distance);

  /// Most clips have only a position curve. For those, this is the same and several times as quick.
  [[nodiscard]] bool only_translates() const { return only_translates_; }
  Vec3 translate(Wide distance);

 private:
  [[nodiscard]] FineMotion value_at(Fixed position) const;
  [[nodiscard]] Vec3 position_at(Fixed position) const;

  /// Null if it goes nowhere.
  const LibraryClip* clip_ = nullptr;
  bool only_translates_ = true;
  Playhead playhead_;

  /// What the curves give there.
  FineMotion value_;
};

Motion rounded(const FineMotion& motion);

}  // namespace tactus::detail
