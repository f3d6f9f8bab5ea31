#include "crowd/culler.hpp"

#include <bit>
#include <utility>

#include "crowd/floats.hpp"
#include "crowd/texture_writer.hpp"
#include "tactus/math/compiler.hpp"

namespace tactus::detail {
namespace {

/// The level that a member may keep lies between these two.
std::int32_t finest_level(const CullJob& job, float squared_distance) {
  const auto bits = std::bit_cast<std::int32_t>(squared_distance);
  return std::clamp((bits - (job.first_level + level_slack)) >> level_shift, 0, job.last_level);
}

std::int32_t coarsest_level(const CullJob& job, float squared_distance) {
  const auto bits = std::bit_cast<std::int32_t>(squared_distance);
  return std::clamp((bits - (job.first_level - level_slack)) >> level_shift, 0, job.last_level);
}

std::int32_t visibility_of(const CullJob& job, std::size_t index) {
  const SphereBlock& block = job.blocks[index / SphereBlock::lanes];
  const std::size_t lane = index % SphereBlock::lanes;
  const Float3 center{block.x[lane], block.y[lane], block.z[lane]};
  float outside = -1e30F;
  for (const auto& [x, y, z, offset] : job.planes) {
    outside =
        std::max(outside, floats::dot({x, y, z}, center) + offset - radius_in(block.size[lane]));
  }
  if (outside > job.shadow_reach) {
    return out_of_sight;
  }
  const Float3 away = floats::add_scaled(center, -1, job.eye);
  const float squared = floats::dot(away, away) * shrink_in(block.size[lane]);
  const std::int32_t level = std::clamp(job.visibilities[index] & level_mask,
                                        finest_level(job, squared), coarsest_level(job, squared));
  return level + (outside > 0 ? shadow_only : 0);
}

void cull_one_by_one(const CullJob& job, std::vector<VisibilityChange>& changes) {
  for (std::uint32_t index = 0; index < job.blocks.size() * SphereBlock::lanes; ++index) {
    if (const std::int32_t visibility = visibility_of(job, index);
        visibility != job.visibilities[index]) {
      changes.push_back({index, visibility});
    }
  }
}

/// The visibility that every member of a cell must have, or `mixed` if a border may run through it.
std::int32_t shared_visibility(const CullJob& job, const SphereGrid::Cell& cell) {
  const Float3 half =
      floats::add_scaled({}, 0.5F, floats::add_scaled(cell.centers.high, -1, cell.centers.low));
  const Float3 middle = floats::add_scaled(cell.centers.low, 1, half);
  bool is_inside = true;
  for (const auto& [x, y, z, offset] : job.planes) {
    const float outside = floats::dot({x, y, z}, middle) + offset;
    const float spread = floats::dot({std::abs(x), std::abs(y), std::abs(z)}, half);
    if (outside - spread - cell.max_radius > job.shadow_reach) {
      return out_of_sight;
    }
    is_inside &= outside + spread <= 0;
  }
  if (!is_inside) {
    return SphereGrid::mixed;
  }
  const float distance = floats::distance(middle, job.eye);
  const float spread = floats::distance({}, half);
  const float nearest = std::max(distance - spread, 0.0F);
  const float farthest = distance + spread;
  const std::int32_t level = finest_level(job, nearest * nearest * cell.least_shrink);
  return level == coarsest_level(job, farthest * farthest * cell.max_shrink) ? level
                                                                             : SphereGrid::mixed;
}

}  // namespace

Culler::Culler(const CrowdModel& model, SimdPath path, std::vector<CrowdBatch>& batches)
    : model_(model),
      kernel_(find_cull_kernel(path) != nullptr ? find_cull_kernel(path) : cull_one_by_one),
      batches_(batches) {
  for (const bool is_shadow_only : {false, true}) {
    for (std::size_t level = 0; level < model.level_count; ++level) {
      batches.push_back(
          {level, is_shadow_only, 0, TextureWriter::make_changing(CrowdTexture::Format::r32f)});
    }
  }
}

void Culler::reserve(std::size_t slots) {
  grid_.reserve(slots);
  instances_.resize(std::max(slots, instances_.size()));
}

void Culler::set(std::uint32_t slot, const Float3& center, float radius, float scale) {
  grid_.set(slot, {center, pack_size(radius, 1 / std::max(scale * scale, 1e-12F))});
  view_.reset();
}

void Culler::hide(std::uint32_t slot) {
  apply({slot, grid_.visibility(slot), out_of_sight});
  grid_.erase(slot);
}

std::uint32_t Culler::slot_in(const CrowdBatch& batch, std::size_t instance) {
  return static_cast<std::uint32_t>(std::bit_cast<float>(batch.members.words()[instance]));
}

CullJob Culler::job_for(const CrowdView& view) const {
  const float start = std::clamp(view.detail_distance * model_.size / 2, 1e-15F, 1e15F);
  const std::size_t level_count = view.detail_distance > 0 ? model_.level_count : 1;
  CullJob job{.planes = view.planes,
              .eye = view.eye,
              .shadow_reach = view.shadow_reach,
              .first_level = std::bit_cast<std::int32_t>(start * start),
              .last_level = static_cast<std::int32_t>(level_count) - 1};
  for (Float4& plane : job.planes) {
    plane[3] -= view.extra_cull_margin;
  }
  return job;
}

void Culler::cull_cell(CullJob& job, SphereGrid::Cell& cell) {
  const std::int32_t shared = shared_visibility(job, cell);
  if (std::exchange(cell.shared, shared) == shared && shared != SphereGrid::mixed) {
    return;
  }
  job.blocks = cell.blocks;
  job.visibilities = cell.visibilities.data();
  changes_.clear();
  kernel_(job, changes_);
  for (const auto& [index, visibility] : changes_) {
    transfers_.push_back({cell.slots[index], cell.visibilities[index], visibility});
    cell.visibilities[index] = static_cast<std::uint8_t>(visibility);
  }
}

void Culler::cull(const CrowdView& view) {
  if (view_ == view) {
    return;
  }
  view_ = view;
  transfers_.clear();
  CullJob job = job_for(view);
  for (SphereGrid::Cell& cell : grid_.cells()) {
    cull_cell(job, cell);
  }
  constexpr std::size_t fetch_ahead = 16;
  for (std::size_t index = 0; index < transfers_.size(); ++index) {
    const Transfer& upcoming = transfers_[std::min(index + fetch_ahead, transfers_.size() - 1)];
    prefetch(&instances_[upcoming.slot]);
    apply(transfers_[index]);
  }
}

CrowdBatch& Culler::batch_of(std::int32_t visibility) {
  const auto level = static_cast<std::size_t>(visibility & level_mask);
  return batches_[level + ((visibility & shadow_only) != 0 ? model_.level_count : 0)];
}

void Culler::put(CrowdBatch& batch, std::size_t instance, std::uint32_t slot) {
  const auto texel = static_cast<float>(slot);
  TextureWriter(batch.members).write(instance, std::as_bytes(std::span(&texel, 1)));
  instances_[slot] = static_cast<std::uint32_t>(instance);
}

void Culler::apply(const Transfer& transfer) {
  if (transfer.from != out_of_sight) {
    CrowdBatch& left = batch_of(transfer.from);
    put(left, instances_[transfer.slot], slot_in(left, --left.count));
  }
  if (transfer.to != out_of_sight) {
    CrowdBatch& joined = batch_of(transfer.to);
    TextureWriter(joined.members).reserve(joined.count + 1);
    put(joined, joined.count++, transfer.slot);
  }
}

}  // namespace tactus::detail
