// Runs inputs through a target without libFuzzer, so any compiler can build it.

#include <iostream>
#include <span>

#include "fuzz/target.hpp"
#include "support/files.hpp"

namespace tactus::fuzz {
namespace {

/// A seed that is refused no longer leads the fuzzer anywhere.
int replay_committed(const Target& target) {
  const Inputs seeds = target.seeds();
  for (std::size_t index = 0; index < seeds.size(); ++index) {
    if (!target.run(seeds[index])) {
      std::cout << "Seed " << index << " is refused.\n";
      return 1;
    }
  }
  const Inputs regressions = inputs_in("regressions/" + std::string(target.name));
  for (const std::string& input : regressions) {
    target.run(input);
  }
  std::cout << seeds.size() << " seeds and " << regressions.size() << " regressions pass.\n";
  return seeds.empty() ? 1 : 0;
}

int replay(const Target& target, std::span<char*> files) {
  for (const char* file : files) {
    const bool is_accepted = target.run(test::read_text(std::filesystem::canonical(file)));
    std::cout << file << (is_accepted ? ": accepted\n" : ": refused\n");
  }
  return files.empty() ? replay_committed(target) : 0;
}

}  // namespace
}  // namespace tactus::fuzz

int main(int argc, char** argv) {
  if (argc < 2) {
    std::cerr << "Usage: tactus-fuzz-replay TARGET [FILE...]\n";
    return 2;
  }
  try {
    const auto files = std::span(argv, argc).subspan(2);
    return tactus::fuzz::replay(tactus::fuzz::find_target(argv[1]), files);
  } catch (const std::exception& error) {
    std::cout << error.what() << '\n';
    return 1;
  }
}
