#pragma once

#include <fstream>
#include <sstream>
#include <string>

#include "support/must.hpp"
#include "tactus/pack/pack.hpp"

// Committed files, for the tests that have only the runtime.
namespace tactus::test {

inline std::string read_stored(const std::string& file) {
  const std::ifstream stream(file, std::ios::binary);
  if (!stream) {
    throw std::runtime_error(file + " cannot be opened");
  }
  std::ostringstream contents;
  contents << stream.rdbuf();
  return contents.str();
}

inline std::span<const std::byte> bytes_in(const std::string& contents) {
  return std::as_bytes(std::span(contents));
}

inline Pack stored_pack(const std::string& file) {
  const auto name_the_file = [&](const Error& error) { return fail(file, error).value(); };
  return must(Pack::from_bytes(bytes_in(read_stored(file))).map_error(name_the_file));
}

}  // namespace tactus::test
