#include "bake/crowd/loss_warnings.hpp"

#include "crowd/floats.hpp"
#include "crowd/texels.hpp"
#include "math/text.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/real.hpp"

namespace tactus::detail {
namespace {

double to_hundredths(double number) {
  return std::round(number * 100) / 100;
}

class LossDescriber {
 public:
  LossDescriber(const BakedFrames& baked, Deformer& deformer)
      : baked_(baked), model_(baked.model), deformer_(deformer) {}

  std::vector<std::string> run() && {
    for (std::size_t clip = 0; clip < baked_.plans.size(); ++clip) {
      find_cause(clip);
    }
    add(morphing_, "bone mode leaves out morph targets; vertex mode keeps them");
    add(live_,
        "vertex mode bakes Molang with no variables set, and only for a clip's length; bone mode "
        "runs it");
    add(short_of_bones_, "bone mode keeps a vertex's four heaviest bones; vertex mode keeps all");
    if (!rounded_.empty()) {
      add(rounded_, words(miss_of(rounded_), " because frames are rounded over all that the clips ",
                          "reach, and ", widest_clip()));
    }
    return std::move(warnings_);
  }

 private:
  using Clips = std::vector<std::size_t>;

  void find_cause(std::size_t clip) {
    const bool has_bones = model_.mode == CrowdMode::bone;
    const bool morphs = has_bones && deformer_.moves_morphs(baked_.pack, baked_.pack.clips()[clip]);
    if (morphs) {
      morphing_.push_back(clip);
    }
    if (!has_bones && model_.clips[clip].is_live) {
      live_.push_back(clip);
    }
    if (model_.error_mm(model_.clips[clip]) <= baked_.options.tolerance_mm) {
      return;
    }
    const FrameLoss& loss = baked_.losses[clip];
    if (baked_.plans[clip].obstacle != ClipPlan::Obstacle::nothing) {
      add({clip}, obstacle_of(clip));
    } else if (loss.dropped_bones > loss.total / 2) {
      short_of_bones_.push_back(clip);
    } else if (!morphs && !baked_.options.frame_rate) {
      rounded_.push_back(clip);
    }
  }

  [[nodiscard]] std::string miss_of(const Clips& clips) const {
    double worst = 0;
    for (const std::size_t clip : clips) {
      worst = std::max(worst, model_.error_mm(model_.clips[clip]));
    }
    return words("the error is ", to_hundredths(worst), " mm, above the crowd's tolerance of ",
                 baked_.options.tolerance_mm, " mm,");
  }

  [[nodiscard]] std::string obstacle_of(std::size_t clip) const {
    const ClipPlan& plan = baked_.plans[clip];
    const double seconds = to_double(plan.spacing.error.position) / baked_.pack.tick_rate();
    const std::string miss = words(miss_of({clip}), " at ", to_hundredths(seconds), " s: ");
    if (plan.obstacle == ClipPlan::Obstacle::clip_limit) {
      return miss + "it moves too erratically to follow, even with over 1000 frames a second";
    }
    return words(miss, "the frames that would follow it do not fit in a crowd's ", max_crowd_frames,
                 " frames and ", TextureWriter::max_texels >> 18U,
                 " MiB; bake fewer clips, or raise the tolerance");
  }

  [[nodiscard]] std::string widest_clip() const {
    const auto width_of = [&](const CrowdClip& clip) {
      const auto [low, high] = floats::joined(clip.bounds, model_.clips.back().bounds);
      return floats::largest_magnitude(floats::add_scaled(high, -1, low));
    };
    const std::span clips = std::span(model_.clips).first(baked_.plans.size());
    const auto widest = std::ranges::max_element(clips, {}, width_of);
    const Clip& clip = baked_.pack.clips()[static_cast<std::size_t>(widest - clips.begin())];
    return words("clip ", quote(clip.name()), " reaches across ",
                 to_hundredths(static_cast<double>(width_of(*widest) / model_.size)),
                 " times the model's size");
  }

  /// Gives one warning for all the clips that have a fault.
  void add(const Clips& clips, std::string_view cause) {
    if (!clips.empty()) {
      const std::string others = clips.size() > 1 ? words(" and ", clips.size() - 1, " more") : "";
      const std::string_view name = baked_.pack.clips()[clips.front()].name();
      warnings_.push_back(words("clip ", quote(name), others, ": ", cause));
    }
  }

  const BakedFrames& baked_;
  const CrowdModel& model_;
  Deformer& deformer_;
  Clips morphing_;
  Clips live_;
  Clips short_of_bones_;
  Clips rounded_;
  std::vector<std::string> warnings_;
};

}  // namespace

std::vector<std::string> describe_losses(const BakedFrames& baked, Deformer& deformer) {
  return LossDescriber(baked, deformer).run();
}

}  // namespace tactus::detail
