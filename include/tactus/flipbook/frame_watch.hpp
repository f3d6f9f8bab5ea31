#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "tactus/flipbook/flipbook.hpp"

namespace tactus {

struct WatchOptions {
  /// See Flipbook::at.
  std::int64_t shift_ms = 0;

  /// Also report each step of a mix, for a host that mixes pixels itself.
  bool reports_mixing = false;
};

/// The changed-frames query, for what is drawn from one image at a time.
class FrameWatch {
 public:
  struct Change {
    std::size_t id = 0;
    ShownFrame shown;
  };

  /// Ids count from 0, and those that were removed are used again.
  std::size_t add(Flipbook flipbook, const WatchOptions& options = {});
  void remove(std::size_t id);

  /// Those that are new, or show something other than what was last reported. Time may jump either
  /// way. While nothing is due it visits no flipbook. The span lasts until the next call or add().
  std::span<const Change> update(TileTime now) {
    return quiet_.holds(now) ? std::span<const Change>() : find_changes(now);
  }

 private:
  /// A stretch of time in which nothing changes.
  struct Quiet {
    std::uint64_t from_ms = 0;
    std::uint64_t until_ms = 0;
    bool has_phases = false;

    [[nodiscard]] bool holds(TileTime time) const {
      return time.ms >= from_ms && time.ms < until_ms && time.has_phases == has_phases;
    }
  };

  struct Entry {
    Flipbook flipbook;
    WatchOptions options;
    Quiet quiet;
    std::optional<ShownFrame> reported;
  };

  std::span<const Change> find_changes(TileTime now);
  static Quiet quiet_around(TileTime now, const ShownFrame& shown, const Entry& entry);

  Quiet quiet_;
  std::vector<std::optional<Entry>> entries_;
  std::vector<std::size_t> free_ids_;
  std::vector<Change> changes_;
};

}  // namespace tactus
