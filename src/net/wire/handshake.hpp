#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "tactus/net/policy.hpp"
#include "tactus/playback/library.hpp"

namespace tactus::detail {

inline constexpr std::uint32_t protocol_version = 3;

/// What peers must agree on.
struct Handshake {
  std::uint32_t protocol = protocol_version;
  std::uint32_t rules = 0;
  std::uint32_t tick_rate = 0;
  std::uint64_t libraries = 0;
  std::uint64_t policy = 0;

  friend bool operator==(const Handshake&, const Handshake&) = default;
};

/// It also checks that the tick rate is one that the libraries were baked for.
Result<Handshake> handshake_of(int tick_rate, const NetPolicy& policy,
                               std::span<const Library> libraries);

/// For handshakes that differ.
std::string describe_refusal(const Handshake& servers, const Handshake& own);

/// Later versions must begin with the same bits, so that any two can tell that they differ.
template <typename Bits, typename Field>
void transfer_handshake(Bits& bits, Field& handshake) {
  constexpr std::uint32_t signature = 0x54434154;
  std::uint32_t found = signature;
  bits.bits(found, 32);
  bits.require(found == signature);
  bits.number(handshake.protocol);
  bits.number(handshake.rules);
  bits.number(handshake.tick_rate);
  bits.bits(handshake.libraries, 64);
  bits.bits(handshake.policy, 64);
}

}  // namespace tactus::detail
