#pragma once

#include <memory>

#include "common/crowd.hpp"
#include "tactus/bake/bake.hpp"

namespace tactus::bench {

/// Another runtime, posing the same crowd from the same source.
class Peer {
 public:
  enum class Setup {
    /// A context for each character and layer, as ozz is meant to play.
    forward,
    /// The same, with clips that have an iframe every 0.1 s.
    seeking,
    /// Iframes, and one context for everyone, which at least stays in the cache.
    seeking_shared,
  };

  Peer() = default;
  Peer(const Peer&) = delete;
  Peer& operator=(const Peer&) = delete;
  virtual ~Peer() = default;

  /// Copies the crowd's present positions, so that pose() does no converting.
  virtual void follow() = 0;
  virtual void pose() = 0;

  [[nodiscard]] virtual double bytes_per_clip() const = 0;

  /// The mean distance of its joints from the crowd's, in source units.
  [[nodiscard]] virtual double distance_from_crowd() const = 0;
};

/// Null in a build without ozz.
std::unique_ptr<Peer> make_ozz_peer(const source::Model& model, const Baked& baked,
                                    const apps::Crowd& crowd, Peer::Setup setup);

}  // namespace tactus::bench
