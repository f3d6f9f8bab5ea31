// libFuzzer's entry points. It passes over options with two dashes, and these are ours:
//   --target=NAME    which target to run
//   --seeds=FOLDER   where to write its seeds first

#include <algorithm>
#include <fstream>
#include <iomanip>
#include <span>

#include "fuzz/mutator.hpp"
#include "fuzz/target.hpp"

namespace tactus::fuzz {
namespace {

const Target* chosen_target = nullptr;
std::vector<std::string> dictionary;

std::string option(std::span<char*> arguments, std::string_view prefix) {
  for (const std::string_view argument : arguments) {
    if (argument.starts_with(prefix)) {
      return std::string(argument.substr(prefix.size()));
    }
  }
  return "";
}

void prepare(std::span<char*> arguments) {
  chosen_target = &find_target(option(arguments, "--target="));
  if (const std::string folder = option(arguments, "--seeds="); !folder.empty()) {
    int number = 0;
    for (const std::string& seed : chosen_target->seeds()) {
      std::ofstream(folder + "/seed-" + std::to_string(number++), std::ios::binary) << seed;
    }
  }
  std::ifstream lines(option(arguments, "-dict="));
  for (std::string word; lines >> std::quoted(word);) {
    dictionary.push_back(word);
  }
}

}  // namespace
}  // namespace tactus::fuzz

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter)
extern "C" {

std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t most);

int LLVMFuzzerInitialize(int* argc, char*** argv) {
  tactus::fuzz::prepare(std::span(*argv, *argc));
  return 0;
}

int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  tactus::fuzz::chosen_target->run({data, size});
  return 0;
}

std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t most, unsigned seed) {
  const auto mutate_bytes = [most](std::string& bytes) {
    constexpr std::size_t max_growth = 64;
    const std::size_t length = std::min(bytes.size(), most);
    bytes.resize(std::min(length + max_growth, most));
    bytes.resize(LLVMFuzzerMutate(bytes.data(), length, bytes.size()));
  };
  const std::string changed =
      tactus::fuzz::mutate({data, size}, tactus::fuzz::dictionary, mutate_bytes, seed);
  return changed.copy(data, most);
}
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
