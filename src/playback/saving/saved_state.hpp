#pragma once

#include <cstdint>

#include "pack/bytes.hpp"
#include "playback/library/registry.hpp"
#include "playback/state/state.hpp"
#include "tactus/math/limits.hpp"

// The portable bytes of a state. See docs/rollback.md.
namespace tactus::detail {

/// Version 2 adds the host's data, so a state with none is still written as version 1.
inline constexpr std::int64_t plain_state_version = 1;
inline constexpr std::int64_t state_format_version = 2;
inline constexpr std::array<std::uint8_t, 4> state_magic{0x89, 'T', 'S', 'V'};

enum class SavedKind : std::uint8_t { world, entity };

/// Appends to a vector.
class StateWriter {
 public:
  StateWriter(Bytes& out, const Registry& registry) : out_(out), registry_(registry) {}

  void begin(SavedKind kind, Tick now, ByteSpan host_data = {});
  void write_number(std::int64_t number);
  void write_state(const EntityState& state);

  /// Adds the checksum of all that the vector holds.
  void finish();

 private:
  class Archive;

  Bytes& out_;
  const Registry& registry_;
};

/// Reads untrusted bytes. After the first fault it gives only zeros and states that must not be
/// used.
class StateReader {
 public:
  /// Controller names that are new go into `names`, which the states then refer to.
  StateReader(ByteSpan bytes, const Registry& registry, ControllerNames& names);

  /// Checks the envelope, and returns the tick that the state was saved at.
  Tick begin(SavedKind kind);

  /// Part of the bytes, once begin() has read it.
  [[nodiscard]] ByteSpan host_data() const { return host_data_; }

  std::int64_t read_number(const char* name, std::int64_t low, std::int64_t high);
  void read_state(EntityState& state);

  [[nodiscard]] bool ok() const { return reader_.ok(); }
  [[nodiscard]] Result<void> finish() const;

 private:
  class Archive;

  std::int64_t read_number();

  ByteSpan bytes_;
  ByteReader reader_;
  const Registry& registry_;
  ControllerNames& names_;
  Tick saved_at_ = 0;
  ByteSpan host_data_;
};

/// Reads a saved world's slots in turn, calling visit(slot, generation, state or null).
template <typename Visit>
void read_slots(StateReader& reader, EntityState& state, Visit visit) {
  const std::int64_t count = reader.read_number("entity count", 0, limits::entities);
  for (std::uint32_t slot = 0; slot < count && reader.ok(); ++slot) {
    const std::int64_t generation = reader.read_number("generation", 1, none);
    const bool is_alive = reader.read_number("alive", 0, 1) != 0;
    if (is_alive) {
      reader.read_state(state);
    }
    if (reader.ok()) {
      visit(slot, static_cast<std::uint32_t>(generation), is_alive ? &state : nullptr);
    }
  }
}

}  // namespace tactus::detail
