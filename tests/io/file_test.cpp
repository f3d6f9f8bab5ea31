#include "tactus/io/file.hpp"

#include <csignal>

#include <sys/resource.h>
#include <sys/stat.h>

#include "support/files.hpp"
#include "support/results.hpp"

namespace tactus::test {
namespace {

namespace fs = std::filesystem;

class FileAccess : public testing::Test {
 protected:
  static Result<void> write(const fs::path& file, const std::string& text) {
    return write_file(file, std::as_bytes(std::span(text)));
  }

  [[nodiscard]] std::ptrdiff_t file_count() const {
    return std::distance(fs::directory_iterator(folder.path()), fs::directory_iterator());
  }

  TemporaryFolder folder;
};

TEST_F(FileAccess, WritingReplacesTheFileAndKeepsItsPermissions) {
  const fs::path file = folder.write("a.tactus", "old and longer");
  fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
  must(write(file, "new"));
  EXPECT_EQ(read_text(file), "new");
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(file_count(), 1);
}

TEST_F(FileAccess, WritingGoesThroughALink) {
  const fs::path file = folder.write("real.tactus", "old");
  fs::create_symlink(file, folder.path() / "link");
  must(write(folder.path() / "link", "new"));
  EXPECT_EQ(read_text(file), "new");
}

TEST_F(FileAccess, AWriteThatFailsHalfwayLeavesTheOldFile) {
  const fs::path file = folder.write("a.tactus", "old");
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit small{1000, before.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  const Result<void> written = write(file, std::string(2000, 'x'));
  setrlimit(RLIMIT_FSIZE, &before);
  static_cast<void>(std::signal(SIGXFSZ, handler));

  EXPECT_TRUE(fails_with(written, "a.tactus: cannot write: File too large"));
  EXPECT_EQ(read_text(file), "old");
  EXPECT_EQ(file_count(), 1);
}

TEST_F(FileAccess, ErrorsNameTheFileAndTheCause) {
  EXPECT_TRUE(fails_with(read_file(folder.path() / "gone"), "gone: cannot read: No such file"));
  EXPECT_TRUE(fails_with(write(folder.path() / "gone/a", ""), "a: cannot write: No such file"));
  EXPECT_TRUE(fails_with(read_file(folder.path()), "it is a folder"));
  EXPECT_TRUE(fails_with(write(folder.path(), ""), "it is a folder"));
  EXPECT_TRUE(fails_with(load_pack(folder.write("a.glb", "glTF")), "a.glb: this is not a Tactus"));
}

TEST_F(FileAccess, APipeIsNeitherWaitedForNorReplaced) {
  const fs::path pipe = folder.path() / "pipe";
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  EXPECT_TRUE(fails_with(read_file(pipe), "not a regular file"));
  EXPECT_TRUE(fails_with(write(pipe, "new"), "not a regular file"));
}

}  // namespace
}  // namespace tactus::test
