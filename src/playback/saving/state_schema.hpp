#pragma once

#include <cstdint>
#include <string>
#include <type_traits>

#include "playback/library/library_data.hpp"

// state_schema.cpp describes each field of a state once. Saving, loading, checksums, comparing and
// the wire are archives that it walks through those fields.
namespace tactus::detail {

struct StateField {
  enum class Kind : std::uint8_t {
    // Numbers.
    flag,
    choice,
    integer,
    fixed,
    length,
    tick,
    count,

    // Items of the library. A droppable one is read as `none` if the library no longer has it.
    item,
    optional_item,
    droppable_item,

    // Controllers: the one whose fields follow, or the one that a command is for, if any.
    own_name,
    target_name,
  };

  const char* name = "";

  /// Saved state leaves out a field with a tag while it is at its default. A field without one is
  /// always there. It must come before the tagged ones, and only in a block that has no tag.
  std::uint8_t tag = 0;
  Kind kind = Kind::integer;

  /// For a choice, how many options it has.
  std::uint8_t options = 0;

  /// For one that released states lack. A checksum leaves it out while it is at its default.
  bool is_recent = false;
};

/// Each call for a field returns its value. An archive that reads ignores the one that it is given.
class StateArchive {
 public:
  /// How deep the schema's blocks may nest, with the entity's own.
  static constexpr std::size_t max_depth = 8;

  StateArchive() = default;
  StateArchive(const StateArchive&) = delete;
  StateArchive& operator=(const StateArchive&) = delete;

  virtual std::int64_t number(StateField field, std::int64_t value, std::int64_t by_default) = 0;

  /// An index into the names, or `none`.
  virtual std::uint32_t item(StateField field, std::uint32_t index, const NameList& names) = 0;
  virtual std::uint32_t controller(StateField field, std::uint32_t name) = 0;

  /// A block has tags of its own. The index is its place in a list, or `none`.
  virtual void begin_block(StateField /*field*/, std::uint32_t /*index*/) {}
  virtual void end_block() {}

  // Only for one that reads. The first fault is the one that counts.
  [[nodiscard]] virtual bool ok() const { return true; }
  virtual void set_fault(const std::string& /*cause*/) {}

 protected:
  ~StateArchive() = default;
};

void write_fields(StateArchive& archive, const EntityState& state, const LibraryData& library);
void write_fields(StateArchive& archive, const ResolvedCommand& command,
                  const LibraryData& library);

/// Checks that playback could have reached the state by `now`, and fits it to the library's clips.
/// After a fault it must not be used. `state.library` is left alone.
void read_fields(StateArchive& archive, EntityState& state, const LibraryData& library, Tick now);

/// Checks only that each field is in range.
void read_fields(StateArchive& archive, ResolvedCommand& command, const LibraryData& library);

/// Any number of a state as 64 bits.
template <typename T>
constexpr std::int64_t bits_of(T value) {
  if constexpr (std::is_class_v<T>) {
    return value.raw();
  } else {
    return static_cast<std::int64_t>(value);
  }
}

template <typename T>
constexpr T from_bits(std::int64_t bits) {
  if constexpr (std::is_class_v<T>) {
    return T::from_raw(bits);
  } else {
    return static_cast<T>(bits);
  }
}

// Numbers are coded by their differences, which may wrap.

constexpr std::int64_t wrapping_add(std::int64_t a, std::int64_t b) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) + static_cast<std::uint64_t>(b));
}

constexpr std::int64_t wrapping_subtract(std::int64_t a, std::int64_t b) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) - static_cast<std::uint64_t>(b));
}

}  // namespace tactus::detail
