#include "fuzz/target.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <stdexcept>

#include "support/files.hpp"

namespace tactus::fuzz {

Inputs Target::seeds() const {
  Inputs all = inputs_in("seeds/" + std::string(name));
  if (make_seeds != nullptr) {
    std::ranges::move(make_seeds(), std::back_inserter(all));
  }
  return all;
}

const Target& find_target(std::string_view name) {
  static constexpr std::array targets{Target{"bedrock", run_bedrock, make_bedrock_seeds},
                                      Target{"gltf", run_gltf},
                                      Target{"molang", run_molang},
                                      Target{"pack", run_pack, make_pack_seeds},
                                      Target{"packets", run_packets, make_packet_seeds},
                                      Target{"script", run_script},
                                      Target{"state", run_state, make_state_seeds},
                                      Target{"tiles", run_tiles, make_tile_seeds}};
  const auto* found = std::ranges::find(targets, name, &Target::name);
  if (found == targets.end()) {
    throw std::runtime_error("there is no target named \"" + std::string(name) + '"');
  }
  return *found;
}

Inputs inputs_in(const std::string& folder) {
  std::error_code absent;
  const std::filesystem::directory_iterator listing(TESTS_FOLDER "/fuzz/" + folder, absent);
  const std::set<std::filesystem::path> files(begin(listing), end(listing));
  Inputs inputs;
  std::ranges::transform(files, std::back_inserter(inputs), test::read_text);
  return inputs;
}

}  // namespace tactus::fuzz
