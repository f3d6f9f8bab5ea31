#pragma once

#include <span>
#include <vector>

#include "net/wire/input_series.hpp"
#include "playback/step/change_log.hpp"

namespace tactus::detail {

/// An update with more is sent as a snapshot.
inline constexpr std::size_t max_changes = 8192;

/// Codes one entity's updates, each against those before it. The server keeps one for the entity,
/// and each client keeps a copy in step by reading every update in turn.
///
/// While an entity is steered, an update is only a few bits for each input that it has lately set.
class UpdateCoder {
 public:
  /// For the updates that follow a state.
  void reset(const EntityState& state);

  /// There must be at least one change, and none after `now`.
  void write(BitWriter& out, std::span<const ChangeRecord> changes, const LibraryData& library,
             const ControllerNames& names, Tick now);
  std::vector<ChangeRecord> read(BitReader& in, const LibraryData& library, ControllerNames& names,
                                 Tick now);

  // The coder itself, for a client that starts from a snapshot of that state.
  void write_context(BitWriter& out, const EntityState& state, const LibraryData& library) const;
  void read_context(BitReader& in, const EntityState& state, const LibraryData& library);

 private:
  struct ReadContext {
    BitReader& in;
    const LibraryData& library;
    ControllerNames& names;
    Tick now = 0;
  };

  /// Whether the changes only set known inputs, each once and in the known order and tick.
  [[nodiscard]] bool is_steering(std::span<const ChangeRecord> changes, const LibraryData& library,
                                 Tick now) const;
  void write_steering(BitWriter& out, std::span<const ChangeRecord> changes,
                      const LibraryData& library);
  void read_steering(const ReadContext& reading, std::vector<ChangeRecord>& changes);

  void write_change(BitWriter& out, const ChangeRecord& change, const LibraryData& library,
                    const ControllerNames& names, Tick now);
  ChangeRecord read_change(const ReadContext& reading);

  void write_input(BitWriter& out, const InputSample& sample, Tick age, const LibraryData& library,
                   const ControllerNames& names);
  ChangeRecord read_input(const ReadContext& reading, Tick age);

  void write_controller(BitWriter& out, std::uint32_t name, const ControllerNames& names);
  std::uint32_t read_controller(const ReadContext& reading);

  /// Puts a series last, where the order of this update's changes has it.
  void move_to_end(std::size_t place, Tick age);
  void end_update();

  /// Names, in the order that they became known.
  std::vector<std::uint32_t> controllers_;
  std::vector<InputSeries> inputs_;
};

}  // namespace tactus::detail
