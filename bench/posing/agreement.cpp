#include "peer.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/source/geometry.hpp"

namespace tactus::bench {

void check_agreement(const std::string& name, const Peer& peer,
                     const std::function<source::Vector(std::size_t)>& our_position,
                     double rig_size) {
  const std::vector<source::Vector> theirs = peer.positions();
  double mean = 0;
  for (std::size_t index = 0; index < theirs.size(); ++index) {
    mean +=
        source::distance(theirs[index], our_position(index)) / static_cast<double>(theirs.size());
  }
  if (mean > rig_size / 500) {
    refuse(name, ": the poses differ by ", mean, " units");
  }
}

void check_agreement(const std::string& name, const Peer& peer,
                     std::span<const Matrix3x4<float>> ours, double rig_size) {
  const auto position = [&](std::size_t index) {
    const auto& [x, y, z] = ours[index];
    return source::Vector{static_cast<double>(x[3]), static_cast<double>(y[3]),
                          static_cast<double>(z[3])};
  };
  check_agreement(name, peer, position, rig_size);
}

}  // namespace tactus::bench
