#include "tactus/io/file.hpp"

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <memory>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#else
#include <unistd.h>
#endif

#include "io/encoding.hpp"
#include "io/memory.hpp"
#include "math/text.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/limits.hpp"

namespace tactus {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};

using File = std::unique_ptr<std::FILE, CloseFile>;

std::error_code last_error() {
  return {errno, std::generic_category()};
}

tl::unexpected<Error> failure(std::error_code error) {
  detail::check_memory(error);
  return fail(error.message());
}

#ifdef _WIN32

// There, fopen() reads a name in the system's code page, and may not know the mode "x".

File open_to_read(const fs::path& path) {
  return File(_wfopen(path.c_str(), L"rb"));
}

File create_new(const fs::path& path) {
  const int descriptor =
      _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
  return File(descriptor == -1 ? nullptr : _fdopen(descriptor, "wb"));
}

bool flush_to_disk(std::FILE* file) {
  return std::fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

#else

File open_to_read(const fs::path& path) {
  return File(std::fopen(path.c_str(), "rb"));
}

File create_new(const fs::path& path) {
  return File(std::fopen(path.c_str(), "wbx"));
}

bool flush_to_disk(std::FILE* file) {
  return std::fflush(file) == 0 && fsync(fileno(file)) == 0;
}

#endif

Result<void> check_regular(const fs::file_status& status) {
  if (fs::is_directory(status)) {
    return fail("it is a folder");
  }
  if (!fs::is_regular_file(status)) {
    return fail("it is not a regular file");
  }
  return {};
}

Result<std::vector<std::byte>> read_bytes(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) {
    return failure(error);
  }
  if (const Result<void> regular = check_regular(status); !regular) {
    return fail(regular.error());
  }
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) {
    return failure(error);
  }
  if (size > limits::file_bytes) {
    return fail(detail::over_limit(size, "bytes", limits::file_bytes));
  }
  const File file = open_to_read(path);
  if (!file) {
    return failure(last_error());
  }
  std::vector<std::byte> bytes(static_cast<std::size_t>(size));
  if (size != 0 && std::fread(bytes.data(), 1, bytes.size(), file.get()) != size) {
    return fail("it could not be read to its end");
  }
  return bytes;
}

/// Writes a new file beside the target and renames it over the target.
std::error_code replace_file(const fs::path& target, std::span<const std::byte> bytes) {
  // Not std::random_device, which would make the addon need a newer glibc.
  auto number = std::chrono::system_clock::now().time_since_epoch().count();
  fs::path draft;
  File file;
  do {
    draft = target.parent_path() / (".tactus-" + std::to_string(number++) + ".tmp");
    file = create_new(draft);
  } while (!file && errno == EEXIST);
  if (!file) {
    return last_error();
  }
  std::error_code error;
  const bool written =
      bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size();
  if (!written || !flush_to_disk(file.get())) {
    error = last_error();
  }
  file.reset();

  std::error_code ignored;
  if (!error) {
    if (const fs::file_status old = fs::status(target, ignored); fs::exists(old)) {
      fs::permissions(draft, old.permissions(), ignored);
    }
    fs::rename(draft, target, error);
  }
  if (error) {
    fs::remove(draft, ignored);
  }
  return error;
}

Result<void> write_bytes(const fs::path& path, std::span<const std::byte> bytes) {
  std::error_code error;
  fs::path target = path;
  if (const fs::file_status status = fs::status(path, error); fs::exists(status)) {
    if (const Result<void> regular = check_regular(status); !regular) {
      return fail(regular.error());
    }
    target = fs::canonical(path, error);  // Writes through a link instead of replacing it.
  } else {
    error.clear();
  }
  if (!error) {
    error = replace_file(target, bytes);
  }
  if (error) {
    return failure(error);
  }
  return {};
}

}  // namespace

fs::path path_of(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

std::string utf8_of(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

std::string path_text(const fs::path& path) {
  return printable(utf8_of(path));
}

Result<std::string> decode_text(std::span<const std::byte> file) {
  return catch_input_error([&] { return detail::to_utf8(file); });
}

Result<std::vector<std::byte>> read_file(const fs::path& file) {
  Result<std::vector<std::byte>> bytes = read_bytes(file);
  if (!bytes) {
    return fail(path_text(file) + ": cannot read", bytes.error());
  }
  return bytes;
}

Result<void> write_file(const fs::path& file, std::span<const std::byte> bytes) {
  if (const Result<void> written = write_bytes(file, bytes); !written) {
    return fail(path_text(file) + ": cannot write", written.error());
  }
  return {};
}

Result<Pack> load_pack(const fs::path& file) {
  const Result<std::vector<std::byte>> bytes = read_file(file);
  if (!bytes) {
    return fail(bytes.error());
  }
  Result<Pack> pack = Pack::from_bytes(*bytes);
  if (!pack) {
    return fail(path_text(file), pack.error());
  }
  return pack;
}

Result<void> save_pack(const fs::path& file, const Pack& pack) {
  return write_file(file, pack.to_bytes());
}

}  // namespace tactus
