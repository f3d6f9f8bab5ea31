#include "playback/saving/saved_state.hpp"
#include "playback/saving/state_check.hpp"
#include "playback/saving/state_schema.hpp"

namespace tactus::detail {

class StateReader::Archive {
 public:
  static constexpr bool reads = true;

  explicit Archive(StateReader& state_reader) : owner_(state_reader), bytes_(owner_.reader_) {}

  template <typename T>
  void number(const char* name, T& value, T low, T high) {
    if constexpr (std::is_same_v<T, std::uint64_t>) {
      value = static_cast<T>(owner_.read_number());
    } else if constexpr (std::is_class_v<T>) {
      value = T::from_raw(owner_.read_number(name, low.raw(), high.raw()));
    } else {
      value = static_cast<T>(owner_.read_number(name, bits_of(low), bits_of(high)));
    }
  }

  template <typename Items>
  void item_or_none(std::uint32_t& index, const Items& table) {
    index = table.find_id(bytes_.read<std::uint64_t>()).value_or(none);
  }

  /// Gives `none` after a fault.
  template <typename Items>
  void item(const char* /*name*/, std::uint32_t& index, const Items& table) {
    item_or_none(index, table);
    if (index == none) {
      bytes_.set_fault("it uses a " + std::string(table.noun()) +
                       " that its library does not have");
    }
  }

  template <typename Items>
  void optional_item(const char* name, std::uint32_t& index, const Items& table) {
    index = none;
    if (owner_.read_number(name, 0, 1) != 0) {
      item(name, index, table);
    }
  }

  /// Grows the list as it reads, so that a false count costs no memory.
  template <typename Items, typename Each>
  void list(const char* name, Items& items, std::size_t limit, Each visit) {
    items.clear();
    for (std::int64_t left = owner_.read_number(name, 0, static_cast<std::int64_t>(limit));
         left > 0 && bytes_.ok(); --left) {
      visit(items.emplace_back());
    }
  }

  template <typename Items, typename Each>
  void each(const char* /*name*/, Items& items, Each visit) {
    std::ranges::for_each(items, visit);
  }

  template <typename Each>
  void group(std::string_view /*name*/, Each visit) {
    visit();
  }

  template <typename Each>
  void variant(ResolvedCommand& resolved, Each visit) {
    constexpr std::size_t kinds = std::variant_size_v<ResolvedCommand>;
    const auto kind = static_cast<std::size_t>(owner_.read_number("command", 0, kinds - 1));
    resolved = default_command(kind);
    std::visit(visit, resolved);
  }

  void controller_name(std::uint32_t& index) {
    target_name(index);
    if (index == none) {
      bytes_.set_fault("a controller has no name");
    }
  }

  void target_name(std::uint32_t& index) {
    const std::int64_t size = owner_.read_number("name", 0, limits::name_bytes);
    const ByteSpan text = bytes_.read_bytes(static_cast<std::uint64_t>(size));
    const Result<std::uint32_t> found =
        text.empty()
            ? none
            : owner_.names_.index_of({reinterpret_cast<const char*>(text.data()), text.size()});
    if (!found) {
      bytes_.set_fault(found.error().message);
    }
    index = found.value_or(none);
  }

 private:
  StateReader& owner_;
  ByteReader& bytes_;
};

StateReader::StateReader(ByteSpan bytes, const Registry& registry, ControllerNames& names)
    : bytes_(bytes),
      reader_(bytes.first(std::max(bytes.size(), sizeof(std::uint64_t)) - sizeof(std::uint64_t))),
      registry_(registry),
      names_(names) {}

Tick StateReader::begin(SavedKind kind) {
  const ByteSpan start = bytes_.first(std::min(bytes_.size(), state_magic.size()));
  if (!std::ranges::equal(start, std::as_bytes(std::span(state_magic)))) {
    reader_.set_fault("it does not begin like a Tactus state");
  }
  reader_.read_bytes(state_magic.size());
  const std::int64_t version = read_number();
  if (version < plain_state_version || version > state_format_version) {
    reader_.set_fault("it has format version " + std::to_string(version) +
                      ", but this build reads up to version " +
                      std::to_string(state_format_version));
  }
  if (ok()) {
    const ByteSpan trailer = bytes_.last(sizeof(std::uint64_t));
    if (ByteReader(trailer).read<std::uint64_t>() !=
        hash_bytes(bytes_.first(bytes_.size() - trailer.size()))) {
      reader_.set_fault("it is damaged or cut short, and fails its checksum");
    }
  }
  if (read_number() != static_cast<std::int64_t>(kind)) {
    reader_.set_fault(kind == SavedKind::world ? "it is of one entity, not of a world"
                                               : "it is of a world, not of one entity");
  }
  if (const std::int64_t tick_rate = read_number(); tick_rate != registry_.tick_rate) {
    reader_.set_fault("it was saved at " + std::to_string(tick_rate) +
                      " ticks a second, but the world runs at " +
                      std::to_string(registry_.tick_rate));
  }
  saved_at_ = read_number("tick", -limits::tick, limits::tick);
  if (version != plain_state_version) {
    const std::int64_t size = read_number("host data", 1, std::ssize(bytes_));
    host_data_ = reader_.read_bytes(static_cast<std::uint64_t>(size));
  }
  return saved_at_;
}

std::int64_t StateReader::read_number(const char* name, std::int64_t low, std::int64_t high) {
  const std::int64_t number = read_number();
  if (number < low || number > high) {
    reader_.set_fault("its " + quote(name) + " is out of range");
    return 0;
  }
  return number;
}

void StateReader::read_state(EntityState& state) {
  const std::optional<std::uint32_t> found = registry_.find(reader_.read<std::uint64_t>());
  if (!found) {
    reader_.set_fault("it uses a library that the world has not been given");
    return;
  }
  state.library = *found;
  const LibraryData& library = registry_.library(*found);
  Archive archive(*this);
  StateSchema(archive, library).entity(state);
  if (const char* fault = ok() ? find_contradiction(state, library, saved_at_) : nullptr) {
    reader_.set_fault(fault);
  }
  if (ok()) {
    fit_to_clips(state, library, saved_at_);
  }
}

Result<void> StateReader::finish() const {
  if (const Result<void> finished = reader_.finish(); !finished) {
    return fail("the saved state cannot be used", finished.error());
  }
  return {};
}

std::int64_t StateReader::read_number() {
  std::uint64_t bits = 0;
  for (int shift = 0; shift < 64; shift += 7) {
    const auto byte = reader_.read<std::uint8_t>();
    bits |= std::uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) {
      return static_cast<std::int64_t>(bits >> 1 ^ (0 - bits % 2));
    }
  }
  reader_.set_fault("a number has too many bytes");
  return 0;
}

}  // namespace tactus::detail
