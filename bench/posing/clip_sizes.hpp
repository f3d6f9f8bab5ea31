#pragma once

#include "peer.hpp"

namespace tactus::bench {

/// Means over a model's clips. An error is a clip's worst, in mm for each 2 m of rig.
struct ClipSizes {
  double our_bytes = 0;
  double our_error = 0;
  double peer_bytes = 0;
  double peer_error = 0;
};

/// Bakes each clip as coarsely as it can be without erring more than the peer's does.
ClipSizes sizes_at_equal_error(const source::Model& model, const Baked& baked, Peer& peer);

}  // namespace tactus::bench
