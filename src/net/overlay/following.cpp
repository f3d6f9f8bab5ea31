#include "net/overlay/following.hpp"

#include <tuple>

#include "net/overlay/fade_override.hpp"
#include "playback/state/controller_clock.hpp"

namespace tactus::detail {
namespace {

/// Two that were paused at different places meet when they resume, if that is soon.
constexpr Tick longest_pause = 60;

/// For jitter in the lead.
constexpr Tick spare_ticks = 3;

const Playhead& playhead_of(const Controller& controller) {
  return controller.entries.back().playhead;
}

bool is_moving(const Controller& controller) {
  return controller.is_playing() && !controller.play.finished && pace_of(controller) != 0 &&
         playhead_of(controller).rate != 0;
}

bool will_end(const Controller& controller) {
  return is_moving(controller) && playhead_of(controller).ends();
}

bool are_alike_loops(const Controller& a, const Controller& b) {
  const auto terms_of = [](const Playhead& playhead) {
    return std::tuple(playhead.clip, playhead.loop, playhead.begin, playhead.span, playhead.rate);
  };
  return is_moving(a) && is_moving(b) && playhead_of(a).loop == LoopMode::loop &&
         terms_of(playhead_of(a)) == terms_of(playhead_of(b));
}

}  // namespace

bool is_following(const LibraryData& library, const Controller& servers, const Controller& own,
                  WaitTimes waited, Tick lead, Tick now) {
  if (servers.speed != own.speed || servers.paused != own.paused ||
      waited.since_answered > longest_lead) {
    return false;
  }
  // The owner has already shown this fade, and has had its root motion.
  if (is_fading(servers, now) && pace_of(servers) != 0) {
    return true;
  }
  if (!is_same_clip(servers, own)) {
    return will_end(servers) || waited.since_same_clip <= lead + spare_ticks;
  }
  if (is_in_step(library, servers, own, now) ||
      playhead_of(servers).rate != playhead_of(own).rate) {
    return false;
  }
  return will_end(servers) || will_end(own) || are_alike_loops(servers, own) ||
         waited.since_answered <= longest_pause;
}

std::optional<Seek> step_towards(const Controller& servers, const Controller& own, Tick now) {
  if (!are_alike_loops(servers, own)) {
    return std::nullopt;
  }
  const Playhead playhead = present_at(own, now).playhead;
  const Fixed gap =
      gap_in_loop(playhead.position(), present_at(servers, now).playhead.position(), playhead.span);
  const Fixed velocity = velocity_of(own, playhead.rate);
  const Fixed most = abs(velocity) / parts_of_speed;
  const Fixed position = playhead.position() + std::clamp(gap, -most, most);

  // A seek does not wrap, so at the seam it waits for the next tick.
  if (gap == 0 || position <= playhead.begin || position >= playhead.begin + playhead.span) {
    return std::nullopt;
  }
  return Seek{position, (gap > 0) == (velocity > 0)};
}

}  // namespace tactus::detail
