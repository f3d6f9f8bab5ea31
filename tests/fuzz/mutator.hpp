#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace tactus::fuzz {

/// libFuzzer's own mutation, which knows the dictionary and the values that were compared.
using MutateBytes = std::function<void(std::string& bytes)>;

/// Changes one part of an input. JSON mostly stays valid, so that it reaches the importers.
/// `words` are tried as keys and as values.
std::string mutate(std::string_view input, const std::vector<std::string>& words,
                   const MutateBytes& mutate_bytes, std::uint64_t seed);

}  // namespace tactus::fuzz
