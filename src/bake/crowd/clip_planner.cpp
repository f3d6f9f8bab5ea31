#include "bake/crowd/clip_planner.hpp"

#include "bake/crowd/frame_writer.hpp"
#include "bake/crowd/span_splitter.hpp"
#include "crowd/texels.hpp"
#include "math/text.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail {
namespace {

/// About 1,000 a second, or more while they are cheap. It keeps noise from filling a crowd.
std::size_t extra_frame_limit(std::size_t spans, std::size_t words_per_frame) {
  constexpr std::size_t cheap_words = std::size_t{1} << 22;
  return 16 * spans + std::clamp<std::size_t>(cheap_words / words_per_frame, 256, 16'384);
}

}  // namespace

ClipPlanner::ClipPlanner(const WeldedMesh& mesh, const Pack& pack, CrowdMode mode,
                         Deformer& deformer)
    : pack_(pack),
      deformer_(deformer),
      words_per_frame_(column_count_of(mesh, mode) * words_per_column(mode)),
      plans_(pack.clips().size()),
      frame_count_(plans_.size() + 1) {
  check_room(frame_count_);
}

void ClipPlanner::check_room(std::size_t frames) const {
  if (frames > max_crowd_frames) {
    refuse("the clips need more than the ", max_crowd_frames,
           " frames that a crowd can have; lower the frame rate, or raise the tolerance");
  }
  if (const std::uint64_t size = std::uint64_t{frames} * words_per_frame_;
      size > TextureWriter::max_texels) {
    refuse("the frames need at least ", size >> 18U, " MiB, and the limit is ",
           TextureWriter::max_texels >> 18U, "; use bone mode, or fewer frames");
  }
}

void ClipPlanner::replace(ClipPlan& plan, FrameSpacing spacing) {
  frame_count_ -= plan.spacing.spans + plan.spacing.extra_frame_count();
  plan.spacing = std::move(spacing);
  frame_count_ += plan.spacing.spans + plan.spacing.extra_frame_count();
  check_room(frame_count_);
}

void ClipPlanner::plan_by_rate(double frame_rate) {
  for (std::size_t index = 0; index < plans_.size(); ++index) {
    const Clip& clip = pack_.clips()[index];
    within("clip " + quote(clip.name()), [&] {
      // Measuring the error of too many frames would take minutes.
      const std::size_t spans = spans_by_rate(clip, pack_.tick_rate(), frame_rate);
      check_room(frame_count_ + spans);
      ErrorMeter meter(deformer_, pack_, clip);
      replace(plans_[index], space_evenly(meter, spans));
    });
  }
}

void ClipPlanner::plan_by_error(std::span<const float> allowances) {
  std::vector<std::size_t> changed;
  for (std::size_t index = 0; index < plans_.size(); ++index) {
    if (plans_[index].allowance != allowances[index]) {
      plans_[index].allowance = allowances[index];
      changed.push_back(index);
    }
  }
  for (const std::size_t index : changed) {
    const Clip& clip = pack_.clips()[index];
    within("clip " + quote(clip.name()), [&] {
      ErrorMeter meter(deformer_, pack_, clip);
      replace(plans_[index], space_by_error(meter, pack_.tick_rate(), allowances[index]));
    });
  }
  // Extra frames come last, so that they never take the room of another clip's even ones.
  for (const std::size_t index : changed) {
    if (plans_[index].spacing.error.distance > allowances[index]) {
      add_extra_frames(pack_.clips()[index], plans_[index]);
    }
  }
}

void ClipPlanner::add_extra_frames(const Clip& clip, ClipPlan& plan) {
  // The split table takes a word for each frame.
  const std::size_t capacity =
      std::min(max_crowd_frames, TextureWriter::max_texels / (words_per_frame_ + 1));
  const std::size_t room = capacity - std::min(capacity, frame_count_);
  const std::size_t limit = extra_frame_limit(plan.spacing.spans, words_per_frame_);
  ErrorMeter meter(deformer_, pack_, clip);
  if (auto split = split_spans(meter, plan.spacing.spans, plan.allowance, std::min(room, limit))) {
    replace(plan, std::move(*split));
  } else {
    plan.obstacle = room < limit ? ClipPlan::Obstacle::crowd_limit : ClipPlan::Obstacle::clip_limit;
  }
}

}  // namespace tactus::detail
