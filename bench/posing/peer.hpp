#pragma once

#include <functional>
#include <memory>

#include "common/random_characters.hpp"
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

  struct Leg {
    std::size_t hip = 0;
    std::size_t knee = 0;
    std::size_t ankle = 0;
  };

  /// The head faces +z, and the knees bend about +x and point ahead.
  struct Limbs {
    std::size_t head = 0;
    std::array<Leg, 2> legs;
  };

  /// In the model's space.
  struct Goals {
    Vec3 gaze;
    std::array<Vec3, 2> feet;
  };

  Peer() = default;
  Peer(const Peer&) = delete;
  Peer& operator=(const Peer&) = delete;
  virtual ~Peer() = default;

  /// Copies the crowd's present positions, so that pose() does no converting.
  virtual void follow() = 0;
  virtual void pose() = 0;

  /// Moves its clips on by a tick, and the weight from the first to the second, and then poses.
  /// That is the least that a game's own controller would do.
  virtual void run_tick(float fade_step) = 0;

  /// For characters whose clips change. Layers with a mask lie over the others. This does all the
  /// converting, and pose_layers() the posing.
  virtual void set_layers(std::size_t character, std::span<const Layer> layers) = 0;
  virtual void pose_layers() = 0;

  /// Has pose_layers() also turn each character's head and bend its legs.
  virtual void set_goals(const Limbs& limbs, std::span<const Goals> goals) = 0;

  [[nodiscard]] virtual double bytes_per_clip() const = 0;

  /// Of every joint in model space: from the last pose(), character after character, or of one
  /// clip.
  [[nodiscard]] virtual std::vector<source::Vector> positions() const = 0;
  [[nodiscard]] virtual std::vector<source::Vector> positions_at(std::size_t clip,
                                                                 Fixed position) = 0;
};

// A ratio means nothing unless both compute the same poses. These throw if they do not.
void check_agreement(const std::string& name, const Peer& peer,
                     const std::function<source::Vector(std::size_t)>& our_position,
                     double rig_size);
void check_agreement(const std::string& name, const Peer& peer,
                     std::span<const Matrix3x4<float>> ours, double rig_size);

/// Null in a build without ozz.
std::unique_ptr<Peer> make_ozz_peer(const source::Model& model, const Baked& baked,
                                    const apps::RandomCharacters& crowd, Peer::Setup setup);

}  // namespace tactus::bench
