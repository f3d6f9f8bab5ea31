#pragma once

#include <optional>

#include "pack/bits.hpp"
#include "playback/library/library_data.hpp"

namespace tactus::detail {

/// A play that gives no more than this, as most do, has a short form.
struct PlainPlay {
  std::uint32_t clip = 0;
  std::optional<LoopMode> loop;
  std::optional<Fixed> rate;
  std::optional<Fixed> blend;
  std::optional<Fixed> fade_in;
  bool freezes = false;
  bool starts_next_tick = false;

  /// An offset of 0 is not the same as none, which starts from the end when playing backwards.
  bool has_offset = false;

  /// Nothing unless the command is such a play. `tick` is when it was given.
  static std::optional<PlainPlay> of(const ResolvedCommand& command, const LibraryData& library,
                                     Tick tick);

  [[nodiscard]] ResolvedPlay command(const LibraryData& library, Tick tick) const;
};

void write_play(BitWriter& out, const PlainPlay& play, const LibraryData& library);

/// After a fault it must not be used.
PlainPlay read_play(BitReader& in, const LibraryData& library);

}  // namespace tactus::detail
