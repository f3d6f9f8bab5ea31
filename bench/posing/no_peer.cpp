#include "peer.hpp"

namespace tactus::bench {

std::unique_ptr<Peer> make_ozz_peer(const source::Model& /*model*/, const Baked& /*baked*/,
                                    const apps::RandomCharacters& /*crowd*/,
                                    Peer::Setup /*setup*/) {
  return nullptr;
}

}  // namespace tactus::bench
