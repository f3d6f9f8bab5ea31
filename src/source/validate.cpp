#include <cmath>

#include "source/checks.hpp"

namespace tactus::source {
namespace {

void check_joints(const Model& model) {
  if (model.joints.empty() && model.clips.empty()) {
    refuse("it has no joints or nodes, so there is nothing to animate");
  }
  check_count(model.joints.size(), "joints", limits::joints);
  std::set<std::string> names;
  std::vector<std::size_t> depths;
  check_each(model.joints, "joint", [&](const Joint& joint) {
    check_unique(names, joint.name);
    if (joint.parent && *joint.parent >= depths.size()) {
      refuse("it does not follow its parent");
    }
    depths.push_back(joint.parent ? depths[*joint.parent] + 1 : 1);
    check_count(depths.back(), "levels of nesting", limits::joint_depth);
    check_numbers(joint.rest.translation);
    check_numbers(joint.rest.rotation);
    check_numbers(joint.rest.scale);
    check_rotation(joint.rest.rotation);
  });
}

void check_morphs(const Model& model) {
  check_count(model.morphs.size(), "morph weights", limits::morphs);
  std::set<std::pair<std::size_t, std::string>> names;
  check_each(model.morphs, "morph", [&](const Morph& morph) {
    check_unique(names, {morph.joint, morph.name});
    check_index(morph.joint, model.joints.size(), "joint");
    check_numbers({&morph.rest, 1});
  });
}

void check_keys(const Track& track) {
  const std::size_t numbers = track.times.size() * width_of(track.channel);
  const std::size_t tangents = track.interpolation == Interpolation::cubic ? numbers : 0;
  if (track.times.empty()) {
    refuse("it has no keys");
  }
  if (track.values.size() != numbers || track.in_tangents.size() != tangents ||
      track.out_tangents.size() != tangents) {
    refuse("its values do not match its ", track.times.size(), " key times");
  }
  for (const auto* list : {&track.times, &track.values, &track.in_tangents, &track.out_tangents}) {
    check_numbers(*list);
  }
  check_order(track.times);
  if (track.channel == Channel::rotation) {
    check_rotations(track.values);
  }
}

std::string label_of(const Track& track, const Model& model) {
  if (track.channel == Channel::morph_weight) {
    check_index(track.target, model.morphs.size(), "morph");
    return "the weight of " + quote(model.morphs[track.target].name);
  }
  check_index(track.target, model.joints.size(), "joint");
  constexpr std::array<std::string_view, 3> channels{"translation", "rotation", "scale"};
  return words("the ", channels.at(static_cast<std::size_t>(track.channel)), " of ",
               quote(model.joints[track.target].name));
}

void check_clips(const Model& model) {
  check_count(model.clips.size(), "clips", limits::clips);
  std::set<std::string> names;
  check_each(model.clips, "clip", [&](const Clip& clip) {
    check_unique(names, clip.name);
    std::set<std::pair<Channel, std::size_t>> targets;
    for (const Track& track : clip.tracks) {
      within(label_of(track, model), [&] {
        check_unique(targets, {track.channel, track.target});
        check_keys(track);
      });
    }
    check_other_tracks(clip, model);
  });
}

void check_skins(const Model& model) {
  check_count(model.skins.size(), "skins", limits::skins);
  check_each(model.skins, "skin", [&](const Skin& skin) {
    for (const Skin::Binding& binding : skin.bindings) {
      check_index(binding.joint, model.joints.size(), "joint");
      std::ranges::for_each(binding.inverse_bind, check_numbers);
    }
  });
}

/// What a mesh asks of the instances that use it.
struct MeshNeeds {
  std::size_t bindings = 0;
  std::size_t morphs = 0;
};

template <typename Item>
void check_attribute(const std::vector<Item>& items, std::size_t vertices, const char* what) {
  if (!items.empty() && items.size() != vertices) {
    refuse("its ", what, " do not match its ", vertices, " vertices");
  }
  std::ranges::for_each(items, check_numbers);
}

void check_material(const Material& material, std::size_t image_count) {
  std::vector<double> numbers(material.color.begin(), material.color.end());
  numbers.insert(numbers.end(), material.emission.begin(), material.emission.end());
  for (const float number :
       {material.metallic, material.roughness, material.normal_scale, material.alpha_cutoff}) {
    numbers.push_back(static_cast<double>(number));
  }
  if (!std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); })) {
    refuse("it has a number that is not finite");
  }
  for (const auto image : Material::images) {
    if (material.*image) {
      check_index(*(material.*image), image_count, "image");
    }
  }
  for (const Material::Mapping& mapping : material.mappings) {
    if (std::max(mapping.wrap_u, mapping.wrap_v) > Material::Wrap::mirror) {
      refuse("it has a wrap mode that does not exist");
    }
  }
}

void check_materials(const Model& model) {
  for (std::size_t index = 0; index < model.materials.size(); ++index) {
    within(words("material ", index),
           [&] { check_material(model.materials[index], model.images.size()); });
  }
}

void check_surface(const Surface& surface, MeshNeeds& needs) {
  const std::size_t vertices = surface.positions.size();
  std::ranges::for_each(surface.positions, check_numbers);
  for (const auto& triangle : surface.triangles) {
    check_index(std::ranges::max(triangle), vertices, "vertex");
  }
  for (const Influence& influence : surface.influences) {
    check_index(influence.vertex, vertices, "vertex");
    check_numbers({&influence.weight, 1});
    needs.bindings = std::max(needs.bindings, std::size_t{influence.binding} + 1);
  }
  for (const std::vector<Vector>& offsets : surface.morph_offsets) {
    if (!offsets.empty() && offsets.size() != vertices) {
      refuse("a morph target has ", offsets.size(), " vertices instead of ", vertices);
    }
    std::ranges::for_each(offsets, check_numbers);
  }
  check_attribute(surface.normals, vertices, "normals");
  check_attribute(surface.uvs, vertices, "UVs");
  check_attribute(surface.second_uvs, vertices, "second UVs");
  check_attribute(surface.tangents, vertices, "tangents");
  check_attribute(surface.colors, vertices, "colors");
  check_count(surface.morph_normals.size(), "sets of morph normals", surface.morph_offsets.size());
  for (const std::vector<Vector>& offsets : surface.morph_normals) {
    check_attribute(offsets, vertices, "morph normals");
  }
  needs.morphs = std::max(needs.morphs, surface.morph_offsets.size());
}

void check_instance(const MeshInstance& instance, const MeshNeeds& needs, const Model& model) {
  if (instance.skin) {
    check_index(*instance.skin, model.skins.size(), "skin");
    if (needs.bindings != 0) {
      check_index(needs.bindings - 1, model.skins[*instance.skin].bindings.size(), "skin joint");
    }
  } else {
    check_index(instance.joint, model.joints.size(), "joint");
  }
  if (needs.morphs != 0) {
    check_index(instance.first_morph, model.morphs.size(), "morph");
    check_index(instance.first_morph + needs.morphs - 1, model.morphs.size(), "morph");
  }
}

void check_meshes(const Model& model) {
  std::vector<MeshNeeds> needs;
  check_each(model.meshes, "mesh", [&](const Mesh& mesh) {
    needs.emplace_back();
    for (const Surface& surface : mesh.surfaces) {
      check_surface(surface, needs.back());
      if (surface.material) {
        check_index(*surface.material, model.materials.size(), "material");
      }
    }
  });
  for (const MeshInstance& instance : model.instances) {
    check_index(instance.mesh, model.meshes.size(), "mesh");
    within("mesh " + quote(model.meshes[instance.mesh].name),
           [&] { check_instance(instance, needs[instance.mesh], model); });
  }
}

}  // namespace

Result<void> validate(const Model& model) {
  return catch_input_error([&] {
    check_joints(model);
    check_morphs(model);
    check_clips(model);
    check_skins(model);
    check_materials(model);
    check_meshes(model);
    check_bedrock(model);
  });
}

}  // namespace tactus::source
