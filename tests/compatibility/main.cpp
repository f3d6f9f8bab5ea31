// Checks that what an earlier version stored still gives what it did then.

#include <algorithm>
#include <iostream>

#include "compatibility/fixtures.hpp"
#include "support/stored.hpp"

namespace tactus::test {
namespace {

std::string as_lines(const Checksums& checksums) {
  std::ostringstream lines;
  for (const auto& [name, checksum] : checksums) {
    lines << name << ' ' << std::hex << checksum << '\n';
  }
  return lines.str();
}

Checksums read_checksums(const std::string& file) {
  Checksums checksums;
  std::istringstream lines(read_stored(file));
  for (std::string name; lines >> name;) {
    lines >> std::hex >> checksums[name];
  }
  return checksums;
}

/// `outdated` names the checksums that follow from older rules. `read` checks those in another way.
int check(const std::string& folder, Checksums (*read)(const std::string&) = read_states,
          std::initializer_list<const char*> outdated = {}) {
  Checksums found = read(folder);
  Checksums expected = read_checksums(folder + "/checksums.txt");
  for (const char* name : outdated) {
    found.erase(name);
    expected.erase(name);
  }
  std::cout << (found == expected ? "The same:\n" : "DIFFERENT:\n") << as_lines(found);
  return found == expected ? 0 : 1;
}

int record(const std::string& folder, Checksums (*write)(const std::string&),
           Checksums (*read)(const std::string&)) {
  const std::string file = folder + "/checksums.txt";
  if (std::ifstream(file)) {
    std::cerr << file << " exists. A new format gets a new folder.\n";
    return 1;
  }
  const std::string lines = as_lines(write(folder));
  std::ofstream(file, std::ios::binary) << lines;
  return check(folder, read);
}

}  // namespace
}  // namespace tactus::test

int main(int argc, char** argv) {
  const std::string action = argc == 3 ? argv[1] : "";
  const std::array actions{"check",  "check-v1",      "check-packs",     "check-graphs",
                           "record", "record-graphs", "check-modifiers", "record-modifiers"};
  if (std::ranges::count(actions, action) == 0) {
    std::cerr << "Usage: tactus-compatibility "
                 "check[-v1|-packs|-graphs|-modifiers]|record[-graphs|-modifiers] FOLDER\n";
    return 2;
  }
  try {
    if (action == "check-v1") {
      return tactus::test::check(argv[2], tactus::test::read_version_1,
                                 {"puppet_world", "packets_100", "packets_200", "packets_300"});
    }
    if (action == "check-packs") {
      return tactus::test::check(argv[2], tactus::test::read_version_2_packs);
    }
    auto read = tactus::test::read_states;
    auto write = tactus::test::record_states;
    if (action.ends_with("-graphs")) {
      read = tactus::test::read_graphs;
      write = tactus::test::record_graphs;
    } else if (action.ends_with("-modifiers")) {
      read = tactus::test::read_modifiers;
      write = tactus::test::record_modifiers;
    }
    return action.starts_with("check") ? tactus::test::check(argv[2], read)
                                       : tactus::test::record(argv[2], write, read);
  } catch (const std::exception& error) {
    std::cout << error.what() << '\n';
    return 1;
  }
}
