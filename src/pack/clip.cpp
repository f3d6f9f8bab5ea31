#include "tactus/pack/clip.hpp"

#include "pack/clip_data.hpp"
#include "pack/format/container.hpp"

namespace tactus {

std::string_view Clip::name() const {
  return data_->name;
}

Fixed Clip::length() const {
  return data_->length;
}

LoopMode Clip::loop_mode() const {
  return data_->tracks.loop;
}

std::size_t Clip::frame_count() const {
  return data_->frames.times().size();
}

JointChannels Clip::animates_joint(std::size_t joint) const {
  const auto animates = [&](std::size_t row) {
    return data_->animates(detail::joint_slot(joint, row));
  };
  return {animates(detail::translation_row), animates(detail::rotation_row),
          animates(detail::scale_row)};
}

bool Clip::animates_morph(const Rig& rig, std::size_t morph) const {
  return data_->animates(rig.data().layout.morph_slot(morph));
}

std::vector<std::pair<std::string_view, Value>> Clip::captures() const {
  std::vector<std::pair<std::string_view, Value>> found;
  for (const detail::PropertyCurve& curve : data_->tracks.properties) {
    if (curve.update == detail::Update::capture) {
      const detail::Numbers first = curve.at(curve.keys.times.front(), 0);
      found.emplace_back(curve.name, to_value(curve.type, first, data_->tracks.texts));
    }
  }
  return found;
}

std::span<const std::string> Clip::texts() const {
  return data_->tracks.texts;
}

std::uint64_t Clip::simulation_hash() const {
  return data_->simulation_hash;
}

std::size_t Clip::byte_size() const {
  std::size_t size = detail::section_entry_bytes + detail::encode_clip(*data_).size();
  if (!data_->tracks.is_default()) {
    size += detail::section_entry_bytes + detail::encode_tracks(data_->tracks).size();
  }
  return size;
}

}  // namespace tactus
