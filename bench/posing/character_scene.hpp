#pragma once

#include "graph_scene.hpp"
#include "peer.hpp"

namespace tactus::bench {

/// Knight's joints, or else the sample character's. Nothing if the rig has neither.
std::optional<Peer::Limbs> find_limbs(const Rig& rig);

/// A fighter with a look-at, two legs of IK, and hit shapes on its head, its body and its legs.
Fighter aiming_fighter(const Pack& pack, const Peer::Limbs& limbs);

/// Fighters that also move their gaze and both feet on every tick.
class CharacterScene : public GraphScene {
 public:
  CharacterScene(const Fighter& fighter, const Peer::Limbs& limbs, std::size_t count);

  void read_sticks() override;

  std::vector<Peer::Goals> goals;

 protected:
  void give_inputs() override;

 private:
  Peer::Goals rest_;
  Fixed leg_length_;
};

}  // namespace tactus::bench
