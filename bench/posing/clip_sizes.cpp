#include "clip_sizes.hpp"

#include "bake/joints/curves.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/source/geometry.hpp"

namespace tactus::bench {
namespace {

/// The farthest that any joint strays from the source's curves, at every quarter of a tick.
template <typename PositionsAt>
double worst_error(const source::Model& model, std::size_t clip, PositionsAt positions_at) {
  const detail::ExactPose rest = detail::rest_pose_of(model);
  const detail::ClipCurves curves(model, rest, model.clips[clip], {});
  detail::ExactPose exact;
  double worst = 0;
  for (Fixed position = 0; position <= curves.length(); position += Fixed::ratio(1, 4)) {
    curves.evaluate(position.raw(), exact);
    const std::vector<source::Vector> played = positions_at(position);
    for (std::size_t joint = 0; joint < played.size(); ++joint) {
      worst =
          std::max(worst, source::distance(played[joint], source::position(exact.model[joint])));
    }
  }
  return worst;
}

double our_error(const source::Model& model, const Pack& pack, std::size_t clip) {
  Poser poser(pack.rig());
  ModelPose pose(pack.rig());
  return worst_error(model, clip, [&](Fixed position) {
    or_refuse(poser.pose(std::array{Layer{&pack.clips()[clip], position}}, pose));
    std::vector<source::Vector> positions(model.joints.size());
    for (std::size_t joint = 0; joint < positions.size(); ++joint) {
      positions[joint] = source::position(pose.matrix(joint));
    }
    return positions;
  });
}

}  // namespace

ClipSizes sizes_at_equal_error(const source::Model& model, const Baked& baked, Peer& peer) {
  // Coarsest first, from 64 mm to 1/16, in steps of the square root of 2.
  std::vector<Pack> packs;
  for (int step = 12; step >= -8; --step) {
    packs.push_back(or_refuse(bake(model, {.tolerance_mm = std::exp2(step / 2.0)})).pack);
  }
  const auto count = static_cast<double>(model.clips.size());
  const double to_mm = 2000 / baked.rig_size;
  ClipSizes sizes{.peer_bytes = peer.bytes_per_clip()};
  for (std::size_t clip = 0; clip < model.clips.size(); ++clip) {
    const double theirs =
        worst_error(model, clip, [&](Fixed position) { return peer.positions_at(clip, position); });
    const auto is_as_good = [&](const Pack& pack) {
      return our_error(model, pack, clip) <= theirs;
    };
    const Pack& chosen = *std::find_if(packs.begin(), packs.end() - 1, is_as_good);
    sizes.our_bytes += static_cast<double>(chosen.clips()[clip].byte_size()) / count;
    sizes.our_error += our_error(model, chosen, clip) * to_mm / count;
    sizes.peer_error += theirs * to_mm / count;
  }
  return sizes;
}

}  // namespace tactus::bench
