#include "net/state_codec.hpp"

#include "net/state_archive.hpp"
#include "playback/state_check.hpp"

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

  [[nodiscard]] PlayOrder to_order(const LibraryData& library, Tick tick) const {
    const LibraryClip& own = library.clips[clip];
    const Playhead playhead{
        clip, loop.value_or(own.tracks->loop), 0, own.length, 0, rate.value_or(1)};
    const StoredCue cue{playhead, has_offset, blend.value_or(unset), fade_in.value_or(0)};
    return {cue, starts_next_tick, freezes, starts_next_tick ? tick + 1 : 0};
  }
};

std::optional<PlainPlay> as_plain_play(const Deed& deed, const LibraryData& library) {
  const auto* play = std::get_if<PlayOrder>(std::get_if<Action>(&deed.what));
  if (play == nullptr) {
    return std::nullopt;
  }
  const StoredCue& cue = play->cue;
  const Playhead& playhead = cue.playhead;
  const LibraryClip& clip = library.clips[playhead.clip];
  if (playhead.span != clip.length || playhead.phase != 0 || cue.fade_out != unset ||
      (play->has_start && play->start != deed.tick + 1)) {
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
  archive.item("clip", play.clip, library.clips);
  const auto length = [&](auto& ticks) {
    archive.number("fade", ticks, Fixed(0), Fixed(limits::ticks_per_clip));
  };
  bits.optional(play.blend, length);
  bits.optional(play.fade_in, length);
  bits.optional(play.rate, [&](auto& rate) {
    archive.number("rate", rate, Fixed(-limits::rate), Fixed(limits::rate));
  });
  bits.optional(play.loop, [&](auto& loop) {
    archive.number("loop", loop, LoopMode::once, LoopMode::pingpong);
  });
  bits.flag(play.freezes);
  bits.flag(play.starts_next_tick);
  bits.flag(play.has_offset);
}

template <typename Bits>
void transfer_controller(Bits& bits, WireArchive<Bits>& archive, WireDeed& wire) {
  bool is_new = wire.place == none;
  bits.flag(is_new);
  if (is_new) {
    archive.controller_name(wire.deed.controller);
  } else {
    bits.number(wire.place, limits::controllers_per_entity - 1);
  }
}

/// The forms of a deed, in the order of their codes.
enum class Form : std::uint8_t { plain_play, action, start_keys, transition };

Form form_of(const Deed& deed, bool is_plain_play) {
  if (std::holds_alternative<Action>(deed.what)) {
    return is_plain_play ? Form::plain_play : Form::action;
  }
  return std::holds_alternative<StartKeys>(deed.what) ? Form::start_keys : Form::transition;
}

/// In reading, the deed does not hold it yet.
template <typename What>
What part_of(const Deed& deed) {
  const auto* part = std::get_if<What>(&deed.what);
  return part != nullptr ? *part : What();
}

template <typename Bits>
void transfer_deed(Bits& bits, WireArchive<Bits>& archive, WireDeed& wire,
                   const LibraryData& library, Tick now) {
  Deed& deed = wire.deed;
  std::optional<PlainPlay> play = Bits::reads ? PlainPlay() : as_plain_play(deed, library);
  Form form = form_of(deed, play.has_value());
  Tick age = now - deed.tick;
  bits.number(age, static_cast<std::uint64_t>(now + limits::tick));
  bits.bits(form, 2);
  deed.tick = now - age;
  switch (form) {
    case Form::plain_play:
      transfer_play(bits, archive, *play, library);
      if (play->clip != none) {
        deed.what = play->to_order(library, deed.tick);
      }
      break;
    case Form::action: {
      auto action = part_of<Action>(deed);
      StateSchema(archive, library).action(action);
      deed.what = action;
      if (is_for_entity(action)) {
        return;
      }
      break;
    }
    case Form::start_keys:
      deed.what = StartKeys();
      return;
    case Form::transition: {
      auto taken = part_of<TakenTransition>(deed);
      bits.number(taken.index);
      deed.what = taken;
      break;
    }
  }
  transfer_controller(bits, archive, wire);
}

}  // namespace

void write_snapshot(BitWriter& out, const EntityState& state, const LibraryData& library,
                    const ControllerNames& names, Tick now) {
  WireArchive archive(out, names, now);
  StateSchema(archive, library).entity(state);
}

void read_snapshot(BitReader& in, EntityState& state, const LibraryData& library,
                   ControllerNames& names, Tick now) {
  WireArchive archive(in, names, now);
  StateSchema(archive, library).entity(state);
  in.require(in.ok() && find_contradiction(state, library, now) == nullptr);
  if (in.ok()) {
    fit_to_clips(state, library, now);
  }
}

std::uint64_t hash_of(const EntityState& state, const LibraryData& library,
                      const ControllerNames& names) {
  BitWriter bits;
  write_snapshot(bits, state, library, names, 0);
  return hash_bytes(bits.bytes(), library.simulation_hash);
}

void write_deeds(BitWriter& out, std::span<const WireDeed> deeds, const LibraryData& library,
                 const ControllerNames& names, Tick now) {
  WireArchive archive(out, names, now);
  for (std::size_t index = 0; index < deeds.size(); ++index) {
    WireDeed deed = deeds[index];
    transfer_deed(out, archive, deed, library, now);
    out.flag(index + 1 < deeds.size());
  }
}

std::vector<WireDeed> read_deeds(BitReader& in, const LibraryData& library, ControllerNames& names,
                                 Tick now) {
  WireArchive archive(in, names, now);
  std::vector<WireDeed> deeds;
  do {
    WireDeed& wire = deeds.emplace_back();
    transfer_deed(in, archive, wire, library, now);
    in.require(deeds.size() <= max_deeds);
    if (const auto* action = std::get_if<Action>(&wire.deed.what)) {
      in.require(is_complete({0, std::min(wire.place, wire.deed.controller), *action}));
    }
  } while (in.take(1) != 0);
  return deeds;
}

WireDeed to_wire(const Deed& deed, const EntityState& before) {
  const ControllerList& controllers = before.controllers;
  const Controller* found = std::ranges::find(controllers, deed.controller, &Controller::name);
  return {deed, found != controllers.end() ? static_cast<std::uint32_t>(found - controllers.begin())
                                           : none};
}

std::optional<Deed> from_wire(const WireDeed& deed, const EntityState& before) {
  if (deed.place == none) {
    return deed.deed;
  }
  if (deed.place >= before.controllers.size()) {
    return std::nullopt;
  }
  return Deed{deed.deed.tick, before.controllers.begin()[deed.place].name, deed.deed.what};
}

}  // namespace tactus::detail
