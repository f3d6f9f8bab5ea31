// Writes the packs that the determinism scenario makes with internal C++, so that C# can play them.

#include <filesystem>
#include <fstream>
#include <iostream>

#include "support/modified_game.hpp"
#include "support/random_graph.hpp"
#include "support/stored.hpp"
#include "support/wild_pack.hpp"

namespace tactus::test {
namespace {

void write_pack(const std::filesystem::path& folder, const std::string& name, const Pack& pack) {
  const auto& bytes = pack.to_bytes();
  std::ofstream file;
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.open(folder / (name + ".tactus"), std::ios::binary);
  file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
  file.close();
}

void write_packs(const std::string& stored, const std::filesystem::path& folder) {
  write_pack(folder, "modified", with_every_modifier(stored_pack(stored + "/mannequin-v1.tactus")));
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    write_pack(folder, "wild-" + std::to_string(seed), make_wild_pack(seed));
  }
  const Pack puppet = stored_pack(stored + "/puppet-v1.tactus");
  const Pack imp = stored_pack(stored + "/imp-v1.tactus");
  for (std::uint64_t seed = 0; seed < 15; ++seed) {
    const auto style = static_cast<GraphStyle>(seed % 3);
    write_pack(folder, "graph-" + std::to_string(seed),
               seed < 12 ? must(with_character(puppet, random_character(seed, style)))
                         : with_bedrock_graph(imp, seed));
  }
}

}  // namespace
}  // namespace tactus::test

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "Usage: tactus-scenario-packs FOLDER_WITH_CHECKSUMS OUTPUT_FOLDER\n";
    return 2;
  }
  try {
    tactus::test::write_packs(argv[1], argv[2]);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
