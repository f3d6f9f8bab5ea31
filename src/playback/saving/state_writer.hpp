#pragma once

#include <array>
#include <cstdint>

#include "pack/bits.hpp"
#include "pack/bytes.hpp"
#include "playback/library/registry.hpp"
#include "playback/saving/state_schema.hpp"

namespace tactus::detail {

/// Writes the body of a saved state: one state, or a count of slots and then each of them. The bits
/// do not depend on the clock.
class StateWriter final : private StateArchive {
 public:
  enum class Ids : std::uint8_t { short_if_unique, whole };

  /// Clears `out`. The states' controllers are among `names`.
  StateWriter(BitWriter& out, const Registry& registry, const ControllerNames& names,
              Ids ids = Ids::short_if_unique);

  void write_slot_count(std::size_t count) { out_.number(count); }

  /// The state is null if the entity has been destroyed.
  void write_slot(std::uint32_t generation, const EntityState* state);
  void write_state(const EntityState& state);

 private:
  struct Block {
    /// Its own, in the block around it.
    std::uint8_t tag = 0;
    std::uint8_t last_field = 0;
  };

  std::int64_t number(StateField field, std::int64_t value, std::int64_t by_default) override;
  std::uint32_t item(StateField field, std::uint32_t index, const NameList& names) override;
  std::uint32_t controller(StateField field, std::uint32_t name) override;
  void begin_block(StateField field, std::uint32_t index) override;
  void end_block() override;

  /// First writes the tags of the blocks around it, if this is the first thing in them.
  void write_tag(std::uint8_t tag);
  void write_number(StateField field, std::int64_t value, std::int64_t by_default);
  void write_fixed(std::int64_t raw);

  BitWriter& out_;
  const Registry& registry_;
  const ControllerNames& names_;
  Ids ids_;

  /// From the outermost in. Those from `written_depth_` on have had only defaults so far.
  std::array<Block, max_depth> blocks_;
  std::size_t depth_ = 0;
  std::size_t written_depth_ = 0;

  Tick last_tick_ = 0;
  std::uint64_t last_library_ = hash_text("");
};

/// One state in its envelope. It replaces the contents of `scratch` and of `out`.
void write_saved_entity(const EntityState& state, const Registry& registry, Tick tick,
                        BitWriter& scratch, Bytes& out);

}  // namespace tactus::detail
