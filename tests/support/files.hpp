#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace tactus::test {

/// A folder of real files under TACTUS_TEST_DATA. If there is none, this marks the test as skipped,
/// so that it cannot pass by doing less.
std::optional<std::filesystem::path> real_data(std::string_view folder);

/// An empty folder, removed with all that is in it at the end of the test.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Returns the new file's path.
  std::filesystem::path write(const std::string& name, std::string_view contents);

 private:
  std::filesystem::path path_;
};

std::string read_text(const std::filesystem::path& file);

}  // namespace tactus::test
