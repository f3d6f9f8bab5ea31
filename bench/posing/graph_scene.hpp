#pragma once

#include <vector>

#include "peer.hpp"
#include "tactus/playback/world.hpp"

namespace tactus::bench {

/// A character whose graph has a 2D blend space of five clips, a state machine for jumping, and a
/// one-shot on the upper body.
struct Fighter {
  /// Knight's clips, or else whatever the pack has.
  explicit Fighter(const Pack& pack);

  JointMask upper_body;
  Library library;
};

/// Fighters that are steered on every tick. Each attacks every 2 seconds, and jumps every 5.
class GraphScene {
 public:
  GraphScene(const Fighter& fighter, std::size_t count);
  GraphScene(const GraphScene&) = delete;
  GraphScene& operator=(const GraphScene&) = delete;
  virtual ~GraphScene() = default;

  /// The game's own work, so that the sticks' sines are not timed. It is for the next tick.
  virtual void read_sticks();

  /// Gives the inputs, and runs the tick that they are for. The sticks of the last 8 are kept.
  void run_tick();
  void play(Tick ticks);

  /// Gives a peer what each fighter is showing. `pack` is the peer's.
  void pass_clips(const Fighter& fighter, const Pack& pack, Peer& peer) const;

  World world;
  std::vector<Entity> entities;

 protected:
  virtual void give_inputs();

 private:
  [[nodiscard]] std::span<Vec2> sticks_for(Tick tick);

  std::vector<Vec2> sticks_;
  std::size_t event_count_ = 0;
};

}  // namespace tactus::bench
