#include "playback/saving/state_checksum.hpp"

#include "playback/saving/state_schema.hpp"

namespace tactus::detail {
namespace {

class ChecksumArchive final : public StateArchive {
 public:
  ChecksumArchive(Bytes& scratch, const ControllerNames& names)
      : scratch_(scratch), next_(scratch.data()), end_(next_ + scratch.size()), names_(names) {}

  [[nodiscard]] std::uint64_t hash() const { return hash_bytes({scratch_.data(), next_}); }

  void add_id(std::uint64_t id) { add_bytes(std::as_bytes(std::span(&id, 1))); }

  std::int64_t number(StateField field, std::int64_t value, std::int64_t by_default) override {
    if (!field.is_recent || value != by_default) {
      add_number(value);
    }
    return value;
  }

  std::uint32_t item(StateField field, std::uint32_t index, const NameList& names) override {
    if (field.kind == StateField::Kind::optional_item && !field.is_recent) {
      add_number(index != none ? 1 : 0);
    }
    if (index != none) {
      add_id(names.name_of(index).id);
    }
    return index;
  }

  std::uint32_t controller(StateField /*field*/, std::uint32_t name) override {
    const std::string_view text = name == none ? "" : names_[name];
    add_number(std::ssize(text));
    add_bytes(std::as_bytes(std::span(text)));
    return name;
  }

 private:
  void add_number(std::int64_t number) {
    reserve(max_varint_bytes);
    next_ = put_varint(next_, number);
  }

  void add_bytes(ByteSpan bytes) {
    reserve(bytes.size());
    next_ = std::ranges::copy(bytes, next_).out;
  }

  void reserve(std::size_t count) {
    if (static_cast<std::size_t>(end_ - next_) < count) [[unlikely]] {
      const auto used = static_cast<std::size_t>(next_ - scratch_.data());
      scratch_.resize(2 * (used + count));
      next_ = scratch_.data() + used;
      end_ = scratch_.data() + scratch_.size();
    }
  }

  Bytes& scratch_;
  std::byte* next_;
  std::byte* end_;
  const ControllerNames& names_;
};

}  // namespace

std::uint64_t checksum_of_state(const EntityState& state, const Registry& registry,
                                Bytes& scratch) {
  const LibraryData& library = registry.library(state.library);
  ChecksumArchive archive(scratch, registry.controllers);
  archive.add_id(library.id);
  write_fields(archive, state, library);
  return archive.hash();
}

}  // namespace tactus::detail
