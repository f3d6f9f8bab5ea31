#include "playback/saving/saved_state.hpp"
#include "playback/saving/state_schema.hpp"

namespace tactus::detail {

class StateWriter::Archive {
 public:
  static constexpr bool reads = false;

  explicit Archive(StateWriter& writer) : writer_(writer) {}

  template <typename T>
  void number(const char* /*name*/, T value, T /*low*/, T /*high*/) {
    writer_.write_number(bits_of(value));
  }

  template <typename Items>
  void item(const char* /*name*/, std::uint32_t index, const Items& table) {
    write_hash(table[index].id);
  }

  template <typename Items>
  void optional_item(const char* name, std::uint32_t index, const Items& table) {
    writer_.write_number(index != none ? 1 : 0);
    if (index != none) {
      item(name, index, table);
    }
  }

  template <typename Items, typename Each>
  void list(const char* name, const Items& items, std::size_t /*limit*/, Each visit) {
    writer_.write_number(static_cast<std::int64_t>(items.size()));
    each(name, items, visit);
  }

  template <typename Items, typename Each>
  void each(const char* /*name*/, const Items& items, Each visit) {
    std::ranges::for_each(items, visit);
  }

  template <typename Each>
  void group(std::string_view /*name*/, Each visit) {
    visit();
  }

  template <typename Each>
  void variant(const ResolvedCommand& resolved, Each visit) {
    writer_.write_number(static_cast<std::int64_t>(resolved.index()));
    std::visit(visit, resolved);
  }

  void controller_name(std::uint32_t index) { target_name(index); }

  void target_name(std::uint32_t index) {
    const std::string_view name = index == none ? "" : writer_.registry_.controllers[index];
    writer_.write_number(std::ssize(name));
    write_bytes(std::as_bytes(std::span(name)));
  }

  void write_hash(std::uint64_t hash) { write_bytes(std::as_bytes(std::span(&hash, 1))); }
  void write_bytes(ByteSpan bytes) {
    writer_.out_.insert(writer_.out_.end(), bytes.begin(), bytes.end());
  }

 private:
  StateWriter& writer_;
};

void StateWriter::begin(SavedKind kind, Tick now, ByteSpan host_data) {
  Archive(*this).write_bytes(std::as_bytes(std::span(state_magic)));
  write_number(host_data.empty() ? plain_state_version : state_format_version);
  write_number(static_cast<std::int64_t>(kind));
  write_number(registry_.tick_rate);
  write_number(now);
  if (!host_data.empty()) {
    write_number(std::ssize(host_data));
    Archive(*this).write_bytes(host_data);
  }
}

void StateWriter::write_number(std::int64_t number) {
  // The sign goes into the lowest bit, and then seven bits into each byte.
  std::uint64_t bits =
      static_cast<std::uint64_t>(number) << 1 ^ static_cast<std::uint64_t>(number >> 63);
  for (; bits >= 0x80; bits >>= 7) {
    out_.push_back(static_cast<std::byte>(bits | 0x80));
  }
  out_.push_back(static_cast<std::byte>(bits));
}

void StateWriter::write_state(const EntityState& state) {
  const LibraryData& library = registry_.library(state.library);
  Archive archive(*this);
  archive.write_hash(library.id);
  StateSchema(archive, library).entity(state);
}

void StateWriter::finish() {
  Archive(*this).write_hash(hash_bytes(out_));
}

}  // namespace tactus::detail
