#include "net/wire/state_codec.hpp"

#include "net/wire/wire_archive.hpp"
#include "playback/saving/state_check.hpp"

namespace tactus::detail {
namespace {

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

  [[nodiscard]] ResolvedPlay to_command(const LibraryData& library, Tick tick) const {
    const LibraryClip& own = library.clips[clip];
    const Playhead playhead{
        clip, loop.value_or(own.tracks->loop), 0, own.length, 0, rate.value_or(1)};
    const StoredCue cue{playhead, has_offset, blend.value_or(unset), fade_in.value_or(0)};
    return {cue, starts_next_tick, freezes, starts_next_tick ? tick + 1 : 0};
  }
};

std::optional<PlainPlay> as_plain_play(const ChangeRecord& change, const LibraryData& library) {
  const auto* play = std::get_if<ResolvedPlay>(std::get_if<ResolvedCommand>(&change.what));
  if (play == nullptr) {
    return std::nullopt;
  }
  const StoredCue& cue = play->cue;
  const Playhead& playhead = cue.playhead;
  const LibraryClip& clip = library.clips[playhead.clip];
  if (playhead.span != clip.length || playhead.phase != 0 || cue.fade_out != unset ||
      (play->has_start && play->start != change.tick + 1)) {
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

template <typename Bits>
void transfer_play(Bits& bits, WireArchive<Bits>& archive, PlainPlay& play,
                   const LibraryData& library) {
  const auto optional_fixed = [&](std::optional<Fixed>& value, Fixed low, Fixed high) {
    bits.optional(value, [&](auto& given) { bits.fixed(given); });
    bits.require(!value || (*value >= low && *value <= high));
  };
  play.clip = archive.item({.kind = StateField::Kind::item}, play.clip, library.clips);
  optional_fixed(play.blend, 0, limits::ticks_per_clip);
  optional_fixed(play.fade_in, 0, limits::ticks_per_clip);
  optional_fixed(play.rate, -limits::rate, limits::rate);
  bits.optional(play.loop, [&](auto& loop) { bits.bits(loop, 2); });
  bits.flag(play.freezes);
  bits.flag(play.starts_next_tick);
  bits.flag(play.has_offset);
}

template <typename Bits>
void transfer_controller(Bits& bits, WireArchive<Bits>& archive, WireChange& wire) {
  bool is_new = wire.place == none;
  bits.flag(is_new);
  if (is_new) {
    wire.change.controller =
        archive.controller({.kind = StateField::Kind::own_name}, wire.change.controller);
  } else {
    bits.number(wire.place, limits::controllers_per_entity - 1);
  }
}

/// The forms of a change, in the order of their codes.
enum class Form : std::uint8_t { plain_play, resolved, start_keys, transition };

Form form_of(const ChangeRecord& change, bool is_plain_play) {
  if (std::holds_alternative<ResolvedCommand>(change.what)) {
    return is_plain_play ? Form::plain_play : Form::resolved;
  }
  return std::holds_alternative<StartKeys>(change.what) ? Form::start_keys : Form::transition;
}

/// In reading, the change does not hold it yet.
template <typename What>
What part_of(const ChangeRecord& change) {
  const auto* part = std::get_if<What>(&change.what);
  return part != nullptr ? *part : What();
}

template <typename Bits>
void transfer_change(Bits& bits, WireArchive<Bits>& archive, WireChange& wire,
                     const LibraryData& library, Tick now) {
  ChangeRecord& change = wire.change;
  std::optional<PlainPlay> play = Bits::reads ? PlainPlay() : as_plain_play(change, library);
  Form form = form_of(change, play.has_value());
  Tick age = now - change.tick;
  bits.number(age, static_cast<std::uint64_t>(now + limits::tick));
  bits.bits(form, 2);
  change.tick = now - age;
  switch (form) {
    case Form::plain_play:
      transfer_play(bits, archive, *play, library);
      if (play->clip != none) {
        change.what = play->to_command(library, change.tick);
      }
      break;
    case Form::resolved: {
      auto resolved = part_of<ResolvedCommand>(change);
      if constexpr (Bits::reads) {
        read_fields(archive, resolved, library);
      } else {
        write_fields(archive, resolved, library);
      }
      change.what = resolved;
      if (is_for_entity(resolved)) {
        return;
      }
      break;
    }
    case Form::start_keys:
      change.what = StartKeys();
      return;
    case Form::transition: {
      auto taken = part_of<TakenTransition>(change);
      bits.number(taken.index);
      change.what = taken;
      break;
    }
  }
  transfer_controller(bits, archive, wire);
}

}  // namespace

void write_snapshot(BitWriter& out, const EntityState& state, const LibraryData& library,
                    const ControllerNames& names, Tick now) {
  WireArchive archive(out, names, now);
  write_fields(archive, state, library);
}

void read_snapshot(BitReader& in, EntityState& state, const LibraryData& library,
                   ControllerNames& names, Tick now) {
  WireArchive archive(in, names, now);
  read_fields(archive, state, library, now);
}

std::uint64_t hash_of(const EntityState& state, const LibraryData& library,
                      const ControllerNames& names) {
  BitWriter bits;
  write_snapshot(bits, state, library, names, 0);
  return hash_bytes(bits.bytes(), library.simulation_hash);
}

void write_changes(BitWriter& out, std::span<const WireChange> changes, const LibraryData& library,
                   const ControllerNames& names, Tick now) {
  WireArchive archive(out, names, now);
  for (std::size_t index = 0; index < changes.size(); ++index) {
    WireChange change = changes[index];
    transfer_change(out, archive, change, library, now);
    out.flag(index + 1 < changes.size());
  }
}

std::vector<WireChange> read_changes(BitReader& in, const LibraryData& library,
                                     ControllerNames& names, Tick now) {
  WireArchive archive(in, names, now);
  std::vector<WireChange> changes;
  do {
    WireChange& wire = changes.emplace_back();
    transfer_change(in, archive, wire, library, now);
    in.require(changes.size() <= max_changes);
    if (const auto* resolved = std::get_if<ResolvedCommand>(&wire.change.what)) {
      in.require(is_complete({0, std::min(wire.place, wire.change.controller), *resolved}));
    }
  } while (in.take(1) != 0);
  return changes;
}

WireChange to_wire(const ChangeRecord& change, const EntityState& before) {
  const ControllerList& controllers = before.controllers;
  const Controller* found = std::ranges::find(controllers, change.controller, &Controller::name);
  return {change, found != controllers.end()
                      ? static_cast<std::uint32_t>(found - controllers.begin())
                      : none};
}

std::optional<ChangeRecord> from_wire(const WireChange& change, const EntityState& before) {
  if (change.place == none) {
    return change.change;
  }
  if (change.place >= before.controllers.size()) {
    return std::nullopt;
  }
  return ChangeRecord{change.change.tick, before.controllers.begin()[change.place].name,
                      change.change.what};
}

}  // namespace tactus::detail
