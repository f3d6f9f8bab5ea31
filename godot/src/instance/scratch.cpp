#include "instance/scratch.hpp"

#include <algorithm>

#include "errors.hpp"

namespace tactus::godot {

std::vector<std::unique_ptr<Scratch::Memory>>& Scratch::spare() {
  thread_local std::vector<std::unique_ptr<Memory>> unused;
  return unused;
}

Scratch::Scratch() {
  std::vector<std::unique_ptr<Memory>>& unused = spare();
  if (unused.empty()) {
    memory_ = std::make_unique<Memory>();
  } else {
    memory_ = std::move(unused.back());
    unused.pop_back();
  }
}

Scratch::~Scratch() {
  spare().push_back(std::move(memory_));
}

const Scratch::Pose& Scratch::pose(const Rig& rig) const {
  constexpr std::size_t max_rigs = 64;
  std::vector<Pose>& poses = memory_->poses;
  auto pose = std::ranges::find_if(
      poses, [&](const Pose& known) { return known.local.rig().is_copy_of(rig); });
  if (pose == poses.end()) {
    poses.erase(poses.begin(), poses.begin() + (poses.size() == max_rigs ? 1 : 0));
    pose = poses.emplace(poses.end(), rig);
  }
  or_refuse(pose->poser.blend(memory_->sample, pose->local));
  pose->local.to_real(pose->joints);
  return *pose;
}

}  // namespace tactus::godot
