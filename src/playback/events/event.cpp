#include "tactus/playback/event.hpp"

#include <array>

#include "tactus/math/hash.hpp"

namespace tactus {

std::uint64_t Event::id() const {
  // A nested key has its own index in the outer clip, so the path adds nothing.
  const std::array<std::uint64_t, 9> parts{entity.index,
                                           entity.generation,
                                           hash_text(controller),
                                           hash_text(clip),
                                           static_cast<std::uint64_t>(played_at),
                                           ordinal,
                                           pass,
                                           key,
                                           static_cast<std::uint64_t>(kind)};
  return hash_bytes(std::as_bytes(std::span(parts)));
}

}  // namespace tactus
