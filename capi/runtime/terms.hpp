#pragma once

#include <vector>

#include "runtime/handles.hpp"
#include "tactus/net/policy.hpp"

// What a server and a client share.
namespace tactus::capi {

struct Terms {
  int tick_rate = 0;
  NetPolicy policy;
  std::vector<Library> libraries;
};

/// The policy may be null.
Terms terms_from_c(const tactus_terms* terms, const tactus_policy* policy);

Side side_from_c(std::int64_t side);
tactus_traffic to_c(const Traffic& traffic);

}  // namespace tactus::capi
