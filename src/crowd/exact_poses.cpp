#include "crowd/exact_poses.hpp"

#include "crowd/floats.hpp"
#include "crowd/texels.hpp"
#include "pack/tracks.hpp"

namespace tactus::detail {

ExactPoses::ExactPoses(const Pack& pack, const CrowdModel& model, SimdPath path,
                       CrowdDrawing& drawing)
    : bones_(model.bones),
      drawing_(drawing),
      poser_(pack.rig(), path),
      pose_(pack.rig()),
      matrices_(model.bones.bindings.size()) {}

void ExactPoses::reserve(std::size_t slots) {
  slots_.resize(std::max(slots, slots_.size()));
}

void ExactPoses::set_wanted(std::uint32_t slot, bool is_wanted) {
  slots_[slot].is_wanted = is_wanted;
  if (is_wanted && !std::exchange(slots_[slot].is_listed, true)) {
    listed_.push_back(slot);
  }
}

void ExactPoses::choose(const Culler& culler, const CrowdView& view) {
  chosen_.clear();
  std::erase_if(listed_, [&](std::uint32_t slot) {
    slots_[slot].is_listed = slots_[slot].is_wanted;
    return !slots_[slot].is_listed;
  });
  const auto distance_to = [&](std::uint32_t slot) {
    return floats::distance(culler.center(slot), view.eye);
  };
  for (const std::uint32_t slot : listed_) {
    if (culler.is_drawn(slot)) {
      chosen_.push_back({distance_to(slot), slot});
    }
  }
  for (const CrowdBatch& batch : drawing_.batches) {
    for (std::size_t index = 0; view.exact_distance > 0 && index < batch.count; ++index) {
      const std::uint32_t slot = Culler::slot_in(batch, index);
      if (!slots_[slot].is_wanted && distance_to(slot) < view.exact_distance) {
        chosen_.push_back({distance_to(slot), slot});
      }
    }
  }
  const std::size_t room = TextureWriter::max_texels / (3 * matrices_.size());
  if (const std::size_t most = std::min(view.max_exact_members, room); chosen_.size() > most) {
    const auto end = chosen_.begin() + static_cast<std::ptrdiff_t>(most);
    std::ranges::nth_element(chosen_, end, {}, &Candidate::distance);
    chosen_.resize(most);
  }
}

void ExactPoses::set_palette(std::uint32_t slot, std::uint32_t palette) {
  slots_[slot].palette = palette;
  auto record = read_item<Record>(drawing_.records, slot);
  record.palette = Word30(palette);
  write_item(drawing_.records, slot, record);
}

void ExactPoses::hand_out_palettes() {
  for (const Candidate& candidate : chosen_) {
    slots_[candidate.slot].is_chosen = true;
  }
  for (std::uint32_t& holder : holders_) {
    if (holder != none && !slots_[holder].is_chosen) {
      set_palette(std::exchange(holder, none), 0);
    }
  }
  holders_.resize(std::max(holders_.size(), chosen_.size()), none);
  std::uint32_t next = 0;
  for (const Candidate& candidate : chosen_) {
    slots_[candidate.slot].is_chosen = false;
    if (slots_[candidate.slot].palette == 0) {
      while (holders_[next] != none) {
        ++next;
      }
      holders_[next] = candidate.slot;
      set_palette(candidate.slot, next + 1);
    }
  }
}

Result<void> ExactPoses::update(const Culler& culler, const CrowdView& view,
                                const SlotSampler& sampler) {
  if (matrices_.empty()) {
    return {};
  }
  choose(culler, view);
  hand_out_palettes();
  drawing_.exact_count = chosen_.size();
  const std::size_t texels = 3 * matrices_.size();
  TextureWriter palettes(drawing_.palettes);
  palettes.reserve(holders_.size() * texels);
  for (const Candidate& candidate : chosen_) {
    if (!sampler(candidate.slot, sample_)) {
      continue;
    }
    Result<void> posed = poser_.pose(sample_, pose_).and_then([&] {
      return poser_.skinning_matrices(pose_, bones_, matrices_);
    });
    if (!posed) {
      return fail("entity " + std::to_string(candidate.slot), posed.error());
    }
    palettes.write((palette_of(candidate.slot) - 1) * texels, std::as_bytes(std::span(matrices_)));
  }
  return {};
}

}  // namespace tactus::detail
