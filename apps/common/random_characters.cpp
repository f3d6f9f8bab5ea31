#include "common/random_characters.hpp"

#include "tactus/math/hash.hpp"

namespace tactus::apps {

RandomCharacters::RandomCharacters(Pack pack, std::size_t size, std::size_t clips_each)
    : pack_(std::move(pack)), layers_(size * clips_each), poses_(size, ModelPose(pack_.rig())) {
  const std::span<const Clip> clips = pack_.clips();
  std::uint64_t clip = 0;
  for (std::size_t character = 0; character < size; ++character) {
    const auto layers = std::span(layers_).subspan(character * clips_each, clips_each);
    Fixed weight_left = 1;
    for (Layer& layer : layers) {
      // Never the clip before, which a World would take for a restart.
      clip = (clip + 1 + random_below(std::max<std::size_t>(clips.size() - 1, 1))) % clips.size();
      layer.clip = &clips[static_cast<std::size_t>(clip)];
      const Fixed part = Fixed::ratio(static_cast<std::int64_t>(1 + random_below(99)), 100);
      layer.weight = &layer == &layers.back() ? weight_left : weight_left * part;
      weight_left -= layer.weight;
      phases_.push_back(random_position(*layer.clip));
    }
    characters_.push_back({layers, &poses_[character]});
  }
  go_to(0);
}

void RandomCharacters::go_to(Tick now) {
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    layers_[i].position = (phases_[i] + now) % layers_[i].clip->length();
  }
}

void RandomCharacters::scatter() {
  for (Layer& layer : layers_) {
    layer.position = random_position(*layer.clip);
  }
}

std::uint64_t RandomCharacters::checksum() const {
  std::uint64_t hash = 0;
  for (const ModelPose& pose : poses_) {
    hash = hash_combine(hash, pose.checksum());
  }
  return hash;
}

std::uint64_t RandomCharacters::random_below(std::uint64_t bound) {
  random_state_ = hash_combine(random_state_, bound);
  return random_state_ % bound;
}

Fixed RandomCharacters::random_position(const Clip& clip) {
  const auto positions = static_cast<std::uint64_t>(clip.length().raw()) + 1;
  return Fixed::from_raw(static_cast<std::int64_t>(random_below(positions)));
}

}  // namespace tactus::apps
