#include "support/files.hpp"

#include <fstream>
#include <random>
#include <sstream>

namespace tactus::test {

namespace fs = std::filesystem;

TemporaryFolder::TemporaryFolder() {
  do {
    path_ = fs::temp_directory_path() / ("tactus-test-" + std::to_string(std::random_device()()));
  } while (!fs::create_directory(path_));
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path TemporaryFolder::write(const std::string& name, std::string_view contents) {
  fs::path file = path_ / name;
  fs::create_directories(file.parent_path());
  fs::remove(file);  // Truncating makes some file systems wait for the disk.
  std::ofstream(file, std::ios::binary) << contents;
  return file;
}

std::string read_text(const fs::path& file) {
  std::ostringstream text;
  text << std::ifstream(file, std::ios::binary).rdbuf();
  return text.str();
}

}  // namespace tactus::test
