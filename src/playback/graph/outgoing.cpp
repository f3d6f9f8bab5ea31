#include "playback/graph/outgoing.hpp"

namespace tactus::detail {
namespace {

/// Dropping this much moves a hand by about a millimetre.
constexpr Fixed least_outgoing_weight = Fixed::ratio(1, 2048);

/// Beyond this many, the oldest lose a quarter of their weight to the others on each tick.
constexpr std::ptrdiff_t usual_outgoing = 12;

/// Multiplies a list of weights, and passes what each loses in rounding on to the next. Otherwise
/// their total would shrink with every interruption.
class WeightScaler {
 public:
  explicit WeightScaler(Fixed factor) : factor_(std::clamp(factor, -most, most)) {}

  Fixed operator()(Fixed weight) {
    const std::int64_t product = weight.raw() * factor_.raw() + remainder_;
    remainder_ = product % Fixed::raw_one;
    return std::clamp(Fixed::from_raw(product / Fixed::raw_one), -most, most);
  }

 private:
  static constexpr Fixed most = limits::graph_weight;
  Fixed factor_;
  std::int64_t remainder_ = 0;
};

bool is_clip(const NodeVisit& at, const ShownNode& shown) {
  return at.stepper.graph().nodes[shown.node].is_clip;
}

/// Those of one node are next to each other in the list.
std::span<ShownNode> outgoing_of(const NodeVisit& at) {
  std::vector<ShownNode>& all = at.stepper.run().outgoing;
  const auto is_own = [&](const ShownNode& shown) { return shown.owner == at.index; };
  const auto first = std::ranges::find_if(all, is_own);
  return {first, std::find_if_not(first, all.end(), is_own)};
}

/// Keeps the list short under constant interruption, and its total weight as it was.
void thin_out(const NodeVisit& at) {
  const std::span<ShownNode> own = outgoing_of(at);
  std::ptrdiff_t surplus =
      std::ranges::count_if(own, [&](auto& one) { return is_clip(at, one); }) - usual_outgoing;
  Fixed before;
  Fixed after;
  for (ShownNode& shown : own) {
    if (is_clip(at, shown)) {
      before += abs(shown.weight);
      shown.weight -= surplus-- > 0 ? shown.weight / 4 : 0;
      shown.weight = abs(shown.weight) < least_outgoing_weight ? 0 : shown.weight;
      after += abs(shown.weight);
    }
  }
  if (before == after) {
    return;
  }
  // From the end, so that a cover knows whether anything is left under it.
  int next_depth = 0;
  WeightScaler restore(after != 0 ? before / after : 0);
  for (std::size_t index = own.size(); index-- > 0;) {
    ShownNode& shown = own[index];
    const bool is_needed = is_clip(at, shown) ? shown.weight != 0 : next_depth > shown.depth;
    shown.weight = is_clip(at, shown) ? restore(shown.weight) : shown.weight;
    shown.node = is_needed ? shown.node : none;
    next_depth = is_needed ? shown.depth : next_depth;
  }
  std::erase_if(at.stepper.run().outgoing,
                [](const ShownNode& shown) { return shown.node == none; });
}

}  // namespace

void detach_shown(const NodeVisit& at, std::size_t first) {
  drop_outgoing(at);
  GraphRun& run = at.stepper.run();
  for (ShownNode shown : std::span(run.shown).subspan(first)) {
    if (!shown.only_moves && (shown.weight != 0 || !is_clip(at, shown))) {
      shown.owner = static_cast<std::uint16_t>(at.index);
      shown.depth = static_cast<std::uint8_t>(shown.depth - at.visit.depth);
      run.outgoing.push_back(shown);
    }
  }
  if (run.outgoing.size() > max_outgoing) {
    run.outgoing.erase(run.outgoing.begin(), run.outgoing.end() - max_outgoing);
  }
}

void show_outgoing(const NodeVisit& at, Fixed weight, Fixed slowing) {
  if (at.stepper.run().outgoing.empty()) {
    return;
  }
  thin_out(at);
  WeightScaler scale(weight);
  for (ShownNode& outgoing : outgoing_of(at)) {
    ShownNode shown{outgoing.node,
                    0,
                    static_cast<std::uint8_t>(outgoing.depth + at.visit.depth),
                    false,
                    outgoing.weight,
                    outgoing.phase};
    if (is_clip(at, outgoing)) {
      const ClipNode& clip = at.stepper.graph().nodes[outgoing.node].clip;
      Playhead playhead = clip.playhead;
      playhead.phase = outgoing.phase;
      outgoing.step *= slowing;
      playhead.move(at.visit.delta != 0 && clip.can_move() ? outgoing.step.raw() : 0);
      shown.weight = scale(outgoing.weight);
      shown.step =
          playhead.ends() || at.visit.delta == 0 ? playhead.phase - outgoing.phase : outgoing.step;
      shown.phase = outgoing.phase = playhead.phase;
    }
    at.stepper.run().shown.push_back(shown);
  }
}

void drop_outgoing(const NodeVisit& at) {
  std::erase_if(at.stepper.run().outgoing,
                [&](const ShownNode& shown) { return shown.owner == at.index; });
}

void hide_shown(const NodeVisit& at, std::size_t first) {
  for (ShownNode& shown : std::span(at.stepper.run().shown).subspan(first)) {
    shown.only_moves = true;
  }
}

void apply_own_weight(const NodeVisit& at, std::size_t first) {
  if (at.visit.weight == 1) {
    return;
  }
  WeightScaler scale(at.visit.weight);
  for (ShownNode& shown : std::span(at.stepper.run().shown).subspan(first)) {
    if (is_clip(at, shown)) {
      shown.weight = scale(shown.weight);
    }
  }
}

bool is_ending_within(const NodeTime& time, Fixed fade, const Visit& visit) {
  // A time scale below may make the clip's ticks longer or shorter than the fade's.
  const Fixed left = time.length - time.position;
  const bool is_near = time.delta != 0 && left * abs(visit.delta) <= fade * time.delta;
  return !time.is_endless && (time.length == 0 || time.reaches_end || is_near);
}

}  // namespace tactus::detail
