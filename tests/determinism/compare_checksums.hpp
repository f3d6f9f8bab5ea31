#pragma once

#include <functional>
#include <iostream>
#include <string>

#include "support/stored.hpp"

namespace tactus::test {

/// The main() of a scenario. `run` is given the folder of the checksums, and returns their lines.
inline int compare_checksums(int argc, char** argv, const std::string& file,
                             const std::function<std::string(const std::string&)>& run) {
  if (argc != 2) {
    std::cerr << "Give it the folder that has " << file << ".\n";
    return 2;
  }
  try {
    const std::string folder = argv[1];
    const std::string found = run(folder);
    const bool is_same = found == read_stored(folder + '/' + file);
    std::cout << (is_same ? "same bits\n" : "DIFFERENT\n" + found);
    return is_same ? 0 : 1;
  } catch (const std::exception& error) {
    std::cout << error.what() << '\n';
    return 1;
  }
}

}  // namespace tactus::test
