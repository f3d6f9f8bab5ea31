#include "tactus/bake/bake.hpp"

#include "bake/bedrock_baker.hpp"
#include "bake/clock.hpp"
#include "bake/joints/frame_times.hpp"
#include "bake/joints/quantize.hpp"
#include "bake/joints/rig_fit.hpp"
#include "bake/tracks_baker.hpp"
#include "math/text.hpp"
#include "pack/pack_data.hpp"
#include "pack/pose_access.hpp"
#include "pose/kernel/model_layout.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/limits.hpp"
#include "tactus/pose/poser.hpp"

namespace tactus {
namespace detail {
namespace {

constexpr double millimetres_per_rig = 2000;

// Shares of the tolerance. Straight lines between frames may use the first, rounding brings the
// error up to the second, and the rest is for peaks that fall between probes.
constexpr double curve_share = 0.6;
constexpr double accepted_share = 0.85;

/// Shares of the tolerance for one track's rounding, tried in turn. How the errors of many tracks
/// add up depends on the rig, so the baker measures instead of predicting.
constexpr std::array<double, 7> track_shares{0.5, 0.15, 0.05, 0.015, 0.004, 0.001, 0};

void check_options(const BakeOptions& options) {
  if (options.tick_rate < 1 || options.tick_rate > limits::tick_rate) {
    refuse("the tick rate must be from 1 to ", limits::tick_rate);
  }
  if (!(options.tolerance_mm >= BakeOptions::finest_tolerance_mm &&
        options.tolerance_mm <= BakeOptions::coarsest_tolerance_mm)) {
    refuse("the tolerance must be from ", BakeOptions::finest_tolerance_mm, " to ",
           BakeOptions::coarsest_tolerance_mm, " mm");
  }
}

std::vector<ClipCurves> curves_of(const source::Model& model, const ExactPose& rest,
                                  const BakeOptions& options) {
  std::vector<ClipCurves> clips;
  for (const source::Clip& clip : model.clips) {
    within("clip " + quote(clip.name), [&] { clips.emplace_back(model, rest, clip, options); });
  }
  return clips;
}

std::vector<Skin> skins_of(const source::Model& model) {
  std::vector<Skin> skins;
  for (const source::Skin& source : model.skins) {
    Skin& skin = skins.emplace_back(Skin{.name = source.name});
    for (const source::Skin::Binding& binding : source.bindings) {
      Matrix3x4<float> inverse_bind{};
      for (std::size_t row = 0; row < inverse_bind.size(); ++row) {
        std::ranges::transform(binding.inverse_bind[row], inverse_bind[row].begin(),
                               [](double value) { return static_cast<float>(value); });
      }
      skin.bindings.push_back({static_cast<std::uint32_t>(binding.joint), inverse_bind});
    }
  }
  return skins;
}

Pack pack_of(const source::Model& model, const BakeOptions& options, const RigRecord& rig,
             std::vector<ClipData> poses, std::vector<Tracks> tracks) {
  std::vector<Clip> clips;
  for (std::size_t index = 0; index < poses.size(); ++index) {
    poses[index].tracks = std::move(tracks[index]);
    clips.emplace_back(std::make_shared<const ClipData>(std::move(poses[index])));
  }
  const Bytes bytes = encode_pack(options.tick_rate, rig, clips, skins_of(model));
  return within("the pack", [&] { return or_refuse(Pack::from_bytes(bytes)); });
}

Baked bake_without_joints(const source::Model& model, const BakeOptions& options,
                          std::vector<Tracks> tracks) {
  std::vector<ClipData> poses;
  for (const source::Clip& clip : model.clips) {
    ClipData& data = poses.emplace_back();
    data.name = clip.name;
    data.length = snapped_ticks(seconds_of(clip), options);
    data.frames = FrameTable({0});
  }
  return {pack_of(model, options, {}, std::move(poses), std::move(tracks)), 0,
          std::vector<double>(model.clips.size())};
}

class Baker {
 public:
  Baker(const source::Model& model, const BakeOptions& options)
      : model_(model),
        options_(options),
        rest_(rest_pose_of(model)),
        curves_(curves_of(model, rest_, options)),
        budget_(model, curves_, options),
        peaks_(measure_ranges(model, rest_, curves_, budget_)),
        proportions_(measure_proportions(model, rest_, peaks_)),
        tolerance_(options.tolerance_mm / millimetres_per_rig * proportions_.rig_size),
        rig_(std::make_shared<const RigData>(or_refuse(
            decode_rig(encode_rig(fit_rig(model, rest_, peaks_, proportions_, tolerance_)))))),
        poser_(rig_),
        pose_(rig_) {
    played_.model.resize(rig_.joint_count());
    played_.morphs.resize(rig_.morph_count());
  }

  Baked run(std::vector<Tracks> tracks) && {
    for (const ClipCurves& curves : curves_) {
      within("clip " + quote(curves.name()), [&] { add_clip(curves); });
    }
    return {pack_of(model_, options_, rig_.data(), std::move(clips_), std::move(tracks)),
            proportions_.rig_size, std::move(errors_mm_)};
  }

 private:
  void add_clip(const ClipCurves& curves) {
    const std::vector<Instant> times =
        choose_frame_times(curves, proportions_, curve_share * tolerance_, budget_);
    budget_.finish_pass(curves);
    const std::vector<Column> columns = tabulate(curves, times, rig_.data(), proportions_);

    const double limit = accepted_share * tolerance_;
    for (const double track_share : track_shares) {
      ClipData data = quantize(columns, times, rig_.data(), track_share * tolerance_);
      data.name = curves.name();
      data.length = curves.length();
      const Clip clip(std::make_shared<const ClipData>(std::move(data)));
      if (const double error = worst_error(curves, clip, times, limit); error <= limit) {
        clips_.push_back(clip.data());
        errors_mm_.push_back(error / proportions_.rig_size * millimetres_per_rig);
        budget_.finish_pass(curves);
        return;
      }
    }
    refuse("fixed point cannot hold it within ", options_.tolerance_mm,
           " mm; raise the tolerance, or make its scales and distances less extreme");
  }

  /// Plays a baked clip with the real runtime, and gives its worst error in source units, at
  /// `times` and at probes between them. Stops early once that passes `limit`.
  double worst_error(const ClipCurves& curves, const Clip& baked, std::span<const Instant> times,
                     double limit) {
    double worst = error_at(curves, baked, 0);
    for (std::size_t frame = 1; frame < times.size() && worst <= limit; ++frame) {
      for (const Instant probe : probes_between(times[frame - 1], times[frame])) {
        worst = std::max(worst, error_at(curves, baked, probe));
      }
      worst = std::max(worst, error_at(curves, baked, times[frame]));
      budget_.report(curves, times[frame]);
    }
    return worst;
  }

  double error_at(const ClipCurves& curves, const Clip& baked, Instant instant) {
    const Layer layer{.clip = &baked, .position = Fixed::from_raw(instant)};
    or_refuse(poser_.pose({&layer, 1}, pose_));
    for (std::size_t joint = 0; joint < played_.model.size(); ++joint) {
      played_.model[joint] = pose_.matrix(joint);
    }
    for (std::size_t morph = 0; morph < played_.morphs.size(); ++morph) {
      const std::size_t slot = model_morph_slot(pose_.rig().data(), morph);
      played_.morphs[morph] = std::ldexp(PoseAccess::values(pose_)[slot], -morph_bits);
    }
    curves.evaluate(instant, exact_);
    return proportions_.error(exact_, played_);
  }

  const source::Model& model_;
  const BakeOptions& options_;
  ExactPose rest_;
  std::vector<ClipCurves> curves_;
  BakeBudget budget_;
  std::vector<JointPeaks> peaks_;
  Proportions proportions_;

  /// In source units.
  double tolerance_;
  Rig rig_;
  Poser poser_;
  ModelPose pose_;
  ExactPose exact_;
  ExactPose played_;
  std::vector<ClipData> clips_;
  std::vector<double> errors_mm_;
};

}  // namespace
}  // namespace detail

Result<Baked> bake(const source::Model& model, const BakeOptions& options) {
  return catch_input_error([&] {
    detail::check_options(options);
    or_refuse(source::validate(model));
    if (model.bedrock) {
      const detail::Bytes bytes = detail::bake_bedrock(model, detail::skins_of(model), options);
      return Baked{or_refuse(Pack::from_bytes(bytes)), 0, std::vector<double>(model.clips.size())};
    }
    std::vector<detail::Tracks> tracks = detail::bake_tracks(model, options);
    return model.joints.empty() ? detail::bake_without_joints(model, options, std::move(tracks))
                                : detail::Baker(model, options).run(std::move(tracks));
  });
}

}  // namespace tactus
