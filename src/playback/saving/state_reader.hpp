#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "pack/bits.hpp"
#include "playback/library/registry.hpp"
#include "playback/saving/envelope.hpp"
#include "playback/saving/state_schema.hpp"

namespace tactus::detail {

/// Reads an untrusted body, of the present version. After a fault its states must not be used.
class StateReader final : private StateArchive {
 public:
  /// Controller names that are new go into `names`, which the states then refer to.
  StateReader(const Envelope& saved, const Registry& registry, ControllerNames& names)
      : in_(saved.body), saved_at_(saved.tick), registry_(registry), names_(names) {}

  /// For the body of one entity.
  Result<void> read_entity(EntityState& state);

  /// For the body of a world. Calls visit(entity, state or null) for each slot up to any fault.
  template <typename Visit>
  Result<void> read_slots(EntityState& state, Visit visit) {
    const std::uint32_t count = read_slot_count();
    for (std::uint32_t slot = 0; slot < count && ok(); ++slot) {
      const auto generation = static_cast<std::uint32_t>(in_.take_number(none - 1) + 1);
      const bool is_alive = in_.take(1) != 0;
      if (is_alive) {
        read_state(state);
      }
      if (ok()) {
        visit(Entity{slot, generation}, is_alive ? &state : nullptr);
      }
    }
    return finish();
  }

 private:
  struct Block {
    const char* name = "";

    /// The newest tag that has been read, or zero at the block's end.
    std::uint64_t tag = 0;

    /// Whether that tag's field has been reached, so that the next tag is still to be read.
    bool is_used = false;
  };

  std::int64_t number(StateField field, std::int64_t value, std::int64_t by_default) override;
  std::uint32_t item(StateField field, std::uint32_t index, const NameList& names) override;
  std::uint32_t controller(StateField field, std::uint32_t name) override;
  void begin_block(StateField field, std::uint32_t index) override;
  void end_block() override;
  [[nodiscard]] bool ok() const override { return in_.ok(); }
  void set_fault(const std::string& cause) override;

  std::int64_t read_integer();
  std::int64_t read_fixed();
  std::uint32_t read_slot_count();
  void read_state(EntityState& state);
  Result<void> finish();

  /// Whether the field was saved, in which case its value comes next.
  bool has(StateField field);
  std::uint64_t next_tag();

  BitReader in_;
  Tick saved_at_;
  const Registry& registry_;
  ControllerNames& names_;
  std::string fault_;

  std::array<Block, max_depth> blocks_;
  std::size_t depth_ = 0;

  Tick last_tick_ = 0;
  std::uint64_t last_library_ = hash_text("");
};

}  // namespace tactus::detail
