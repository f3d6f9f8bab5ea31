#include "bake/crowd/crowd_inputs.hpp"

#include <cmath>

#include "math/text.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail {
namespace {

void check_crowd_options(const CrowdOptions& options) {
  using Options = CrowdOptions;
  const auto check = [](const char* what, double value, double low, double high) {
    if (std::isnan(value) || value < low || value > high) {
      refuse("the crowd's ", what, " must be from ", low, " to ", high);
    }
  };
  check("tolerance", options.tolerance_mm, Options::finest_tolerance_mm,
        Options::coarsest_tolerance_mm);
  check("frame rate", options.frame_rate.value_or(1), Options::lowest_frame_rate,
        Options::highest_frame_rate);
  check("levels of detail", static_cast<double>(options.levels), 1, CrowdModel::max_levels);
}

void check_supplied(const SuppliedFrames& supplied, const source::Model& model, const Pack& pack) {
  const std::string label = "the supplied frames of clip " + quote(supplied.clip);
  if (pack.find_clip(supplied.clip) == nullptr) {
    refuse(label, ": there is no such clip");
  }
  if (supplied.instance >= model.instances.size() ||
      supplied.surface >= model.meshes[model.instances[supplied.instance].mesh].surfaces.size()) {
    refuse(label, ": there is no surface ", supplied.surface, " of instance ", supplied.instance);
  }
  if (supplied.frames.empty()) {
    refuse(label, ": there are none");
  }
}

}  // namespace

void check_crowd_inputs(const source::Model& model, const Pack& pack, const CrowdOptions& options) {
  check_crowd_options(options);
  or_refuse(source::validate(model));
  const Rig& rig = pack.rig();
  bool is_same_rig =
      rig.joint_count() == model.joints.size() && rig.morph_count() == model.morphs.size();
  for (std::size_t joint = 0; is_same_rig && joint < rig.joint_count(); ++joint) {
    is_same_rig = rig.joint_name(joint) == model.joints[joint].name;
  }
  if (!is_same_rig) {
    refuse("the pack was baked from another model");
  }
  if (!options.supplied.empty() && options.mode != CrowdMode::vertex) {
    refuse("supplied frames need vertex mode");
  }
  for (const SuppliedFrames& supplied : options.supplied) {
    check_supplied(supplied, model, pack);
  }
}

}  // namespace tactus::detail
