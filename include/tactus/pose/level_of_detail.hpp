#pragma once

#include <cstdint>
#include <vector>

#include "tactus/math/fixed.hpp"
#include "tactus/playback/entity.hpp"

namespace tactus {

/// Says which entities to pose in a frame: distant ones less often, and not all in the same frame.
///
/// It is for drawing alone. A World never sees it, so events, root motion and hit shapes cannot
/// depend on it, and a pose that was skipped costs nothing to catch up.
class LevelOfDetail {
 public:
  struct Band {
    /// From this distance on, unless a farther band applies.
    Fixed distance;

    /// Frames from one pose to the next. Zero counts as 1.
    std::uint32_t interval = 1;
  };

  /// In any order. Entities nearer than them all are posed in every frame.
  explicit LevelOfDetail(std::vector<Band> bands);

  /// Whether an entity is posed in every frame, however far it is.
  void set_exempt(Entity entity, bool exempt);

  /// Ask once a frame for each entity in view, and pose it if so. One that is new, or has been out
  /// of view for its interval, is due at once. `frame` is any count that rises by one a frame.
  [[nodiscard]] bool is_due(Entity entity, Fixed distance, std::uint64_t frame);

 private:
  /// For an index. A rollback can bring back an earlier generation.
  struct Record {
    std::uint32_t exempt_generation = 0;
    std::uint32_t posed_generation = 0;
    std::uint64_t posed_at = 0;
  };

  Record& record_of(Entity entity);

  /// Farthest first.
  std::vector<Band> bands_;
  std::vector<Record> records_;
};

}  // namespace tactus
