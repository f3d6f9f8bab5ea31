#include "net/wire/plain_play.hpp"

namespace tactus::detail {
namespace {

template <typename Bits, typename Field>
void transfer_play(Bits& bits, Field& play, const LibraryData& library) {
  const auto optional_fixed = [&](auto& value, Fixed low, Fixed high) {
    bits.optional(value, [&](auto& given) { bits.fixed(given); });
    bits.require(!value || (*value >= low && *value <= high));
  };
  bits.bits(play.clip, width_for(library.clips.size()));
  bits.require(play.clip < library.clips.size());
  optional_fixed(play.blend, 0, limits::ticks_per_clip);
  optional_fixed(play.fade_in, 0, limits::ticks_per_clip);
  optional_fixed(play.rate, -limits::rate, limits::rate);
  bits.optional(play.loop, [&](auto& loop) { bits.bits(loop, 2); });
  bits.flag(play.freezes);
  bits.flag(play.starts_next_tick);
  bits.flag(play.has_offset);
}

}  // namespace

std::optional<PlainPlay> PlainPlay::of(const ResolvedCommand& command, const LibraryData& library,
                                       Tick tick) {
  const auto* play = std::get_if<ResolvedPlay>(&command);
  if (play == nullptr) {
    return std::nullopt;
  }
  const StoredCue& cue = play->cue;
  const Playhead& playhead = cue.playhead;
  const LibraryClip& clip = library.clips[playhead.clip];
  if (playhead.span != clip.length || playhead.phase != 0 || cue.fade_out != unset ||
      (play->has_start && play->start != tick + 1)) {
    return std::nullopt;
  }
  const auto unless = [](auto value, auto usual) {
    return value != usual ? std::optional(value) : std::nullopt;
  };
  return PlainPlay{playhead.clip,
                   unless(playhead.loop, clip.tracks->loop),
                   unless(playhead.rate, 1),
                   unless(cue.blend, unset),
                   unless(cue.fade_in, 0),
                   play->freeze_outgoing,
                   play->has_start,
                   cue.has_offset};
}

ResolvedPlay PlainPlay::command(const LibraryData& library, Tick tick) const {
  const LibraryClip& own = library.clips[clip];
  const Playhead playhead{
      clip, loop.value_or(own.tracks->loop), 0, own.length, 0, rate.value_or(1)};
  const StoredCue cue{playhead, has_offset, blend.value_or(unset), fade_in.value_or(0)};
  return {cue, starts_next_tick, freezes, starts_next_tick ? tick + 1 : 0};
}

void write_play(BitWriter& out, const PlainPlay& play, const LibraryData& library) {
  transfer_play(out, play, library);
}

PlainPlay read_play(BitReader& in, const LibraryData& library) {
  PlainPlay play;
  transfer_play(in, play, library);
  return play;
}

}  // namespace tactus::detail
