#include "tactus/pack/rig.hpp"

#include "pack/rig_data.hpp"

namespace tactus {

std::size_t Rig::joint_count() const {
  return data_->joints.size();
}

std::string_view Rig::joint_name(std::size_t joint) const {
  return data_->joints[joint].name;
}

std::optional<std::size_t> Rig::find_joint(std::string_view name) const {
  return data_->joint_names.find(name);
}

std::optional<std::size_t> Rig::parent(std::size_t joint) const {
  const std::int32_t parent = data_->joints[joint].parent;
  if (parent == detail::no_parent) {
    return std::nullopt;
  }
  return static_cast<std::size_t>(parent);
}

std::size_t Rig::morph_count() const {
  return data_->morphs.size();
}

std::string_view Rig::morph_name(std::size_t morph) const {
  return data_->morphs[morph].name;
}

std::size_t Rig::morph_joint(std::size_t morph) const {
  return data_->morphs[morph].joint;
}

std::optional<std::size_t> Rig::find_morph(std::size_t joint, std::string_view name) const {
  for (std::size_t morph = 0; morph < morph_count(); ++morph) {
    if (morph_joint(morph) == joint && morph_name(morph) == name) {
      return morph;
    }
  }
  return std::nullopt;
}

}  // namespace tactus
