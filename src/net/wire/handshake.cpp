#include "net/wire/handshake.hpp"

#include "tactus/math/hash.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail {
namespace {

std::uint64_t hash_of(const NetPolicy& policy) {
  std::uint64_t hash = hash_combine(policy.controllers.size(), policy.events.size());
  for (const auto& [name, authority] : policy.controllers) {
    hash = hash_text(name, hash_combine(hash, static_cast<std::uint64_t>(authority)));
  }
  for (const auto& [name, side] : policy.events) {
    hash = hash_text(name, hash_combine(hash, static_cast<std::uint64_t>(side)));
  }
  for (const std::string& name : policy.parameters) {
    hash = hash_text(name, hash);
  }
  hash = hash_combine(hash, policy.sends_placements ? 1 : 0);
  hash = hash_combine(hash, policy.predicted_inputs.size());
  for (const std::string& name : policy.predicted_inputs) {
    hash = hash_text(name, hash);
  }
  return hash;
}

}  // namespace

Result<Handshake> handshake_of(int tick_rate, const NetPolicy& policy,
                               std::span<const Library> libraries) {
  if (tick_rate < 1 || tick_rate > limits::tick_rate) {
    return fail("the tick rate must be from 1 to " + std::to_string(limits::tick_rate));
  }
  Handshake handshake{.rules = rules_version,
                      .tick_rate = static_cast<std::uint32_t>(tick_rate),
                      .policy = hash_of(policy)};
  for (const Library& library : libraries) {
    if (library.tick_rate() != tick_rate) {
      return fail("a library was baked for " + std::to_string(library.tick_rate()) +
                  " ticks a second, and not " + std::to_string(tick_rate));
    }
    handshake.libraries += library.simulation_hash();
  }
  return handshake;
}

std::string describe_refusal(const Handshake& servers, const Handshake& own) {
  const auto differs = [](const char* what, std::uint32_t theirs, std::uint32_t ours) {
    return std::string("the server has ") + what + ' ' + std::to_string(theirs) +
           ", and this client " + std::to_string(ours);
  };
  if (servers.protocol != own.protocol) {
    return differs("protocol version", servers.protocol, own.protocol);
  }
  if (servers.rules != own.rules) {
    return differs("rules version", servers.rules, own.rules);
  }
  if (servers.tick_rate != own.tick_rate) {
    return differs("a tick rate of", servers.tick_rate, own.tick_rate);
  }
  return servers.libraries != own.libraries
             ? "the server has different packs, or a different library made of them"
             : "the server has a different policy for controllers, events or parameters";
}

}  // namespace tactus::detail
