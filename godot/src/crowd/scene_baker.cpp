#include "crowd/scene_baker.hpp"

#include <iterator>
#include <set>

#include "bake/bone_tracks.hpp"
#include "crowd/scene_meshes.hpp"
#include "crowd/stale_scene.hpp"
#include "crowd/surface_arrays.hpp"
#include "errors.hpp"
#include "project_settings.hpp"
#include "resources/model_reader.hpp"
#include "tactus/bake/bake.hpp"
#include "tactus/source/geometry.hpp"
#include "values/layout.hpp"

namespace tactus::godot {
namespace {

/// Where model.gd notes the files that it read.
constexpr const char* model_origin = "_tactus_model";
constexpr const char* losses_script = "res://addons/tactus/crowd/scene_losses.gd";

gd::Instance<BakedLibrary> library_of(const BakedCrowd& baked,
                                      const std::vector<gd::Variant>& materials) {
  auto library = gd::construct<gd::Instance<BakedLibrary>>();
  library->set_pack(baked.pack);
  library.call("set_meta", "crowd_materials", gd::Array(materials));
  return library;
}

std::vector<std::string> find_scene_losses(const gd::Node& root) {
  const auto script = gd::ResourceLoader::singleton().call("load", losses_script).as<gd::Object>();
  if (!script) {
    refuse("it cannot be baked without ", losses_script);
  }
  const gd::Variant finder = script.call("new");
  std::vector<std::string> losses;
  for (const gd::Variant& loss :
       finder.as<gd::Object>().call("find", root).as<gd::Array>().items()) {
    losses.push_back(printable(loss.text()));
  }
  return losses;
}

/// Its Molang is in no track, so only the materials come from the scene.
BakedScene bake_model_files(const gd::Node& root, const CrowdOptions& options) {
  source::Model model =
      import_project_model(root.call("get_meta", model_origin).as<gd::Array>()).model;
  const gd::Node body = root.get_node_or_null(gd::NodePath("Skeleton3D/Mesh"));
  std::vector<gd::Variant> materials;
  std::vector<source::Surface>& surfaces = model.meshes.front().surfaces;
  if (body.as<gd::MeshInstance3D>() && model.meshes.size() == 1 &&
      body.call("get_surface_override_material_count").as<std::int64_t>() == std::ssize(surfaces)) {
    model.materials.assign(surfaces.size(), {});
    for (source::Surface& surface : surfaces) {
      surface.material = materials.size();
      materials.push_back(body.call("get_active_material", std::int64_t{std::ssize(materials)}));
    }
  }
  const Pack pack = or_refuse(bake(model, {.tick_rate = tick_rate()})).pack;
  const BakedCrowd baked = or_refuse(bake_crowd(model, pack, options));
  return {library_of(baked, materials), baked.warnings};
}

std::optional<source::Channel> channel_driven_by(const EngineTrack& track) {
  using Type = EngineTrack::Type;
  const auto is_value = [&](std::string_view property) {
    return track.type == Type::value && track.path.member == property;
  };
  if (track.type == Type::position_3d || is_value("position")) {
    return source::Channel::translation;
  }
  if (track.type == Type::rotation_3d || is_value("quaternion") || is_value("rotation")) {
    return source::Channel::rotation;
  }
  if (track.type == Type::scale_3d || is_value("scale")) {
    return source::Channel::scale;
  }
  return track.type == Type::blend_shape ? std::optional(source::Channel::morph_weight)
                                         : std::nullopt;
}

/// The rotation that Euler angles give a node, in its own order of axes.
gd::Variant turned_by(const gd::Node& node, const gd::Variant& angles) {
  const auto stand_in = gd::construct<gd::Node3D>();
  stand_in.set("rotation_order", node.get("rotation_order"));
  stand_in.set("rotation", angles);
  gd::Variant rotation = stand_in.get("quaternion");
  stand_in.call("free");
  return rotation;
}

/// The engine's own values, at its keys. Unless they are joined by straight lines, each tick too.
source::Track sample_track(const EngineTrack& track, source::Channel channel, std::size_t target) {
  const bool is_euler = track.path.member == "rotation";
  const auto is_eased = [](const EngineTrack::Key& key) { return key.transition != 1; };
  const bool is_curved = track.is_cubic() || is_euler || std::ranges::any_of(track.keys, is_eased);
  std::set<double> times{0, track.length};
  for (const EngineTrack::Key& key : track.keys) {
    times.insert(std::max(key.time, 0.0));
  }
  const double ticks = is_curved && !track.steps() ? track.length * tick_rate() : 0;
  for (int tick = 1; tick < std::min(ticks, 1e6); ++tick) {
    times.insert(static_cast<double>(tick) / tick_rate());
  }
  source::Track sampled{channel,
                        target,
                        track.steps() ? source::Interpolation::step : source::Interpolation::linear,
                        {times.begin(), times.end()}};
  for (const double time : times) {
    const gd::Variant value = is_euler ? turned_by(track.node, track.at(time)) : track.at(time);
    const std::vector parts = layout_of(value.type()).from_variant(value);
    std::ranges::copy(reals_of(parts.at(0)), std::back_inserter(sampled.values));
  }
  return sampled;
}

class SceneBaker {
 public:
  explicit SceneBaker(const gd::Node& root)
      : rig_(root, model_),
        meshes_(read_scene_meshes(root, rig_, model_)),
        player_(find_animation_player(root)),
        read_(read_crowd_source(player_)),
        problems_(meshes_.problems) {}

  BakedScene run(const CrowdOptions& options) && {
    for (const auto& [animation, problem] : read_.problems) {
      problems_.push_back(problem);
    }
    for (const source::Clip& clip : read_.model.clips) {
      if (read_.animations.contains(clip.name)) {
        add_clip(clip);
      }
    }
    const Pack pack =
        or_refuse(bake(model_, {.tick_rate = tick_rate(), .tolerance_mm = bone_tolerance_mm()}))
            .pack;
    const BakedCrowd baked = or_refuse(bake_crowd(model_, pack, options));
    problems_.insert(problems_.end(), baked.warnings.begin(), baked.warnings.end());

    const auto library = library_of(baked, meshes_.materials);
    for (const auto& [animation, details] : read_.animations) {
      library->set_details_of(animation, details);
    }
    return {library, std::move(problems_)};
  }

 private:
  /// From the rig that read_source() makes, in which each skeleton is a root named by its path.
  [[nodiscard]] std::optional<std::size_t> scene_joint(std::size_t joint) const {
    const std::vector<source::Joint>& joints = read_.model.joints;
    std::size_t top = joint;
    while (joints[top].parent) {
      top = *joints[top].parent;
    }
    const std::string& prefix = joints[top].name;
    const std::string& name = joints[joint].name;
    const gd::NodePath path(prefix.substr(0, prefix.size() - 1));
    const auto skeleton = root_of(player_).get_node_or_null(path).as<gd::Skeleton3D>();
    return rig_.find(skeleton,
                     skeleton.find_bone(name.substr(name.starts_with(prefix) ? prefix.size() : 0)));
  }

  void add_clip(source::Clip clip) {
    for (source::Track& track : std::exchange(clip.tracks, {})) {
      if (const std::optional<std::size_t> joint = scene_joint(track.target)) {
        track.target = *joint;
        clip.tracks.push_back(std::move(track));
      }
    }
    if (clip.root_motion.joint) {
      clip.root_motion.joint = scene_joint(*clip.root_motion.joint);
    }
    clip.properties.clear();
    clip.sounds.clear();
    clip.nested.clear();
    const gd::Animation animation = player_.get_animation(clip.name);
    for (std::int64_t index = 0; index < animation.get_track_count(); ++index) {
      const bool is_travel =
          animation.track_get_path(index).text() == player_.get_root_motion_track().text();
      if (animation.track_is_enabled(index) && !is_travel) {
        add_track({animation, index, root_of(player_), root_of(player_)}, clip);
      }
    }
    model_.clips.push_back(std::move(clip));
  }

  /// Nothing if no mesh follows it.
  [[nodiscard]] std::optional<std::size_t> target_of(const EngineTrack& track) const {
    if (track.type != EngineTrack::Type::blend_shape) {
      return rig_.find(track.node);
    }
    const auto first = meshes_.first_morphs.find(track.node.id());
    if (first == meshes_.first_morphs.end()) {
      return std::nullopt;
    }
    const auto shape =
        track.node.as<gd::MeshInstance3D>().find_blend_shape_by_name(track.path.member);
    return shape < 0 ? std::nullopt
                     : std::optional(first->second + static_cast<std::size_t>(shape));
  }

  /// For what is not a bone's track or a key.
  void add_track(const EngineTrack& track, source::Clip& clip) {
    if (is_bone_track(track) || track.type == EngineTrack::Type::method || track.keys.empty()) {
      return;
    }
    const std::optional<source::Channel> channel = channel_driven_by(track);
    if (!channel) {
      problems_.push_back(words("animation ", quote(clip.name), ", track ", track.index, " (",
                                printable(track.path.text()),
                                "): a crowd plays only transforms, blend shapes and method keys"));
    } else if (const std::optional<std::size_t> target = target_of(track)) {
      clip.tracks.push_back(sample_track(track, *channel, *target));
    }
  }

  source::Model model_;
  SceneRig rig_;
  SceneMeshes meshes_;
  gd::AnimationPlayer player_;
  ReadSource read_;
  std::vector<std::string> problems_;
};

}  // namespace

gd::AnimationPlayer find_animation_player(const gd::Node& root) {
  const std::vector found =
      root.call("find_children", "", "AnimationPlayer", true, false).as<gd::Array>().items();
  if (found.empty()) {
    refuse("it has no AnimationPlayer");
  }
  return found.front().as<gd::AnimationPlayer>();
}

ReadSource read_crowd_source(const gd::AnimationPlayer& player) {
  return read_source(player, {tick_rate(), player.get_root_motion_track().text()});
}

bool is_from_model_files(const gd::Node& root) {
  return root.call("has_meta", model_origin).as<bool>();
}

std::vector<std::uint32_t> simplify_with_engine(const Simplification& job) {
  const auto tool = gd::construct("SurfaceTool").as<gd::Object>();
  if (!tool.has_method("generate_lod")) {
    return {};
  }
  std::array<gd::Variant, mesh_array::count> arrays;
  arrays[mesh_array::vertex] = gd::PackedVector3Array(job.positions);
  arrays[mesh_array::index] = to_index_array(job.indices);
  const auto mesh = gd::construct("ArrayMesh").as<gd::Object>();
  mesh.call("add_surface_from_arrays", primitive_triangles, gd::Array(arrays));
  tool.call("create_from", mesh, 0);

  // The engine would print an error whenever a small mesh collapses to nothing, and warn that this
  // call is deprecated. Its successor takes no error bound.
  const gd::Engine engine = gd::Engine::singleton();
  const gd::Variant was_printing = engine.get("print_error_messages");
  engine.set("print_error_messages", false);
  const gd::Variant fewer = tool.call("generate_lod", static_cast<double>(job.error),
                                      static_cast<std::int64_t>(job.fewest_indices));
  engine.set("print_error_messages", was_printing);
  return rewound<std::uint32_t>(fewer.as<gd::PackedInt32Array>().items());
}

BakedScene bake_scene(const gd::Node& root, const CrowdOptions& options) {
  if (!root) {
    refuse("it was given no scene");
  }
  const std::string file = root.get("scene_file_path").text();
  return within(file.empty() ? describe_node(root) : file, [&] {
    BakedScene baked =
        is_from_model_files(root) ? bake_model_files(root, options) : SceneBaker(root).run(options);
    std::ranges::move(find_scene_losses(root), std::back_inserter(baked.problems));
    record_source_scene(root, baked.library);
    return baked;
  });
}

}  // namespace tactus::godot
