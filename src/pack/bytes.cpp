#include "pack/bytes.hpp"

#include "math/text.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail {

void ByteWriter::write_name(std::string_view name) {
  write_count(name.size());
  write_bytes(std::as_bytes(std::span(name)));
}

void ByteWriter::write_bytes(ByteSpan bytes) {
  bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
}

std::size_t ByteReader::read_count(std::size_t limit, std::string_view what) {
  const auto count = read<std::uint32_t>();
  if (count > limit) {
    set_fault(over_limit(count, what, limit));
    return 0;
  }
  return count;
}

std::int64_t ByteReader::read_varint() {
  std::uint64_t bits = 0;
  for (int shift = 0; shift < 64; shift += 7) {
    const auto byte = read<std::uint8_t>();
    bits |= std::uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) {
      return unfold_sign(bits);
    }
  }
  set_fault("a number has too many bytes");
  return 0;
}

std::string ByteReader::read_name() {
  const std::vector<char> text = read_array<char>(read_count(limits::name_bytes, "bytes of name"));
  std::string name(text.begin(), text.end());
  if (!is_utf8(name)) {
    set_fault("the name " + quote(name) + " is not UTF-8");
    return {};
  }
  return name;
}

ByteSpan ByteReader::read_bytes(std::uint64_t count) {
  if (count > remaining_.size()) {
    set_fault("it holds less data than it declares");
    return {};
  }
  const ByteSpan bytes = remaining_.first(static_cast<std::size_t>(count));
  remaining_ = remaining_.subspan(bytes.size());
  return bytes;
}

Result<void> ByteReader::finish() const {
  if (!ok()) {
    return fail(fault_);
  }
  if (!remaining_.empty()) {
    return fail("it holds more data than it declares");
  }
  return {};
}

void ByteReader::set_fault(std::string message) {
  if (ok()) {
    fault_ = std::move(message);
  }
  remaining_ = {};
}

void ByteReader::require(bool condition, std::string_view fault) {
  if (!condition) {
    set_fault(std::string(fault));
  }
}

}  // namespace tactus::detail
