#include <cmath>
#include <map>

#include "bake/crowd/loss_warnings.hpp"
#include "bake/crowd/mesh/levels.hpp"
#include "crowd/crowd_section.hpp"
#include "crowd/floats.hpp"
#include "math/text.hpp"
#include "pack/pack_data.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus {
namespace detail {
namespace {

constexpr double millimetres_per_model = 2000;

/// Straight lines between frames may at first use this much of the tolerance, and rounding the
/// rest.
constexpr float spacing_share = 0.95F;

/// A clip whose frames lose more than this much of the tolerance would need too many to make up.
constexpr float largest_loss_share = 0.85F;
constexpr int max_passes = 4;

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

/// Refuses options that are out of range, and a pack that was not baked from the model.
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

class CrowdBaker {
 public:
  CrowdBaker(const source::Model& source, const Pack& pack, const CrowdOptions& options,
             const WeldedMesh& mesh)
      : source_(source),
        pack_(pack),
        options_(options),
        mesh_(mesh),
        deformer_(mesh, pack),
        planner_(mesh, pack, options.mode, deformer_) {}

  BakedCrowd run() && {
    model_.mode = options_.mode;
    if (model_.mode == CrowdMode::bone) {
      model_.bones = mesh_.bones;
    }
    measure();
    if (options_.frame_rate) {
      planner_.plan_by_rate(*options_.frame_rate);
      write();
    } else {
      write_within_tolerance();
    }
    for (std::size_t index = 0; index < pack_.clips().size(); ++index) {
      model_.clips[index].is_live = is_live(pack_, pack_.clips()[index]);
    }
    warnings_ = describe_losses({pack_, options_, model_, planner_.plans(), losses_}, deformer_);
    add_levels(mesh_, model_, options_.levels, options_.simplify);
    add_images();
    Pack baked = or_refuse(with_kept_section(pack_, {crowd_section, encode_crowd(model_)}));
    or_refuse(CrowdModel::read(baked));
    return {std::move(baked), std::move(warnings_)};
  }

 private:
  void measure() {
    deformer_.pose(nullptr, 0);
    model_.size = floats::longest_side(deformer_.positions());

    // A model may be scaled to nothing until a clip shows it.
    for (std::size_t index = 0; model_.size == 0 && index < pack_.clips().size(); ++index) {
      deformer_.pose(&pack_.clips()[index], pack_.clips()[index].length() / 2);
      model_.size = floats::longest_side(deformer_.positions());
    }
    if (model_.size == 0 || !floats::are_usable({&model_.size, 1})) {
      refuse("its meshes have no size, or are too large to draw");
    }
  }

  void write() { losses_ = write_frames(mesh_, pack_, deformer_, planner_.plans(), model_); }

  /// What rounding loses is known only once every clip has its frames. Where it takes more than its
  /// share, the clip gets closer frames in another pass.
  void write_within_tolerance() {
    const float tolerance =
        static_cast<float>(options_.tolerance_mm / millimetres_per_model) * model_.size;
    std::vector<float> allowances(pack_.clips().size(), spacing_share * tolerance);
    bool is_settled = false;
    for (int pass = 0; pass < max_passes && !is_settled; ++pass) {
      planner_.plan_by_error(allowances);
      write();
      is_settled = true;
      for (std::size_t clip = 0; clip < allowances.size(); ++clip) {
        const float loss = losses_[clip].total;
        if (model_.error_mm(model_.clips[clip]) > options_.tolerance_mm &&
            loss < largest_loss_share * tolerance &&
            planner_.plans()[clip].obstacle == ClipPlan::Obstacle::nothing) {
          allowances[clip] = spacing_share * spacing_share * (tolerance - loss);
          is_settled = false;
        }
      }
    }
  }

  /// Returns its index among the crowd's.
  std::optional<std::uint32_t> add_image(const source::Image& image) {
    if (image.bytes.empty()) {
      warnings_.push_back("image " + quote(image.name) + " could not be read, and is left out");
      return std::nullopt;
    }
    model_.images.push_back(image.bytes);
    return static_cast<std::uint32_t>(model_.images.size() - 1);
  }

  void add_images() {
    std::map<std::uint32_t, std::optional<std::uint32_t>> added;
    for (CrowdSurface& surface : model_.surfaces) {
      for (const auto field : Material::images) {
        std::optional<std::uint32_t>& image = surface.material.*field;
        if (image && !added.contains(*image)) {
          added[*image] = add_image(source_.images[*image]);
        }
        image = image ? added[*image] : std::nullopt;
      }
    }
  }

  const source::Model& source_;
  const Pack& pack_;
  const CrowdOptions& options_;
  const WeldedMesh& mesh_;
  Deformer deformer_;
  ClipPlanner planner_;
  CrowdModel model_;
  std::vector<FrameLoss> losses_;
  std::vector<std::string> warnings_;
};

}  // namespace
}  // namespace detail

Result<BakedCrowd> bake_crowd(const source::Model& model, const Pack& pack,
                              const CrowdOptions& options) {
  return catch_input_error([&] {
    detail::check_crowd_inputs(model, pack, options);
    const detail::WeldedMesh mesh = detail::weld(model, pack, options.supplied);
    if (mesh.points.empty()) {
      refuse("it has no mesh with triangles, so there is nothing for a crowd to draw");
    }
    return detail::CrowdBaker(model, pack, options, mesh).run();
  });
}

}  // namespace tactus
