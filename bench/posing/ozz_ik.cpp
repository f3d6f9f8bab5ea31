#include "ozz_ik.hpp"

#include <ozz/animation/runtime/ik_aim_job.h>
#include <ozz/animation/runtime/ik_two_bone_job.h>
#include <ozz/animation/runtime/local_to_model_job.h>
#include <ozz/base/maths/simd_quaternion.h>

#include "tactus/math/real.hpp"

namespace tactus::bench {
namespace {

namespace math = ozz::math;

math::Float3 to_floats(const Vec3& v) {
  return {static_cast<float>(to_double(v.x)), static_cast<float>(to_double(v.y)),
          static_cast<float>(to_double(v.z))};
}

void turn_joint(const OzzIk::Pose& pose, std::size_t joint, const math::SimdQuaternion& turn) {
  math::SoaQuaternion& rotations = pose.locals[joint / 4].rotation;
  std::array<math::SimdQuaternion, 4> four{};
  math::Transpose4x4(&rotations.x, &four[0].xyzw);
  four[joint % 4] = four[joint % 4] * turn;
  math::Transpose4x4(&four[0].xyzw, &rotations.x);
}

bool update_from(const OzzIk::Pose& pose, std::size_t joint) {
  ozz::animation::LocalToModelJob job;
  job.skeleton = pose.skeleton;
  job.from = static_cast<int>(joint);
  job.input = pose.locals;
  job.output = pose.models;
  return job.Run();
}

bool aim(const OzzIk::Pose& pose, std::size_t head, const math::Float3& target) {
  math::SimdQuaternion turn{};
  ozz::animation::IKAimJob job;
  job.target = math::simd_float4::Load3PtrU(&target.x);
  job.forward = math::simd_float4::z_axis();
  job.pole_vector = pose.models[head].cols[1];
  job.joint = &pose.models[head];
  job.joint_correction = &turn;
  const bool done = job.Run();
  turn_joint(pose, head, turn);
  return done && update_from(pose, head);
}

bool bend(const OzzIk::Pose& pose, const Peer::Leg& leg, const math::Float3& target) {
  math::SimdQuaternion hip_turn{};
  math::SimdQuaternion knee_turn{};
  ozz::animation::IKTwoBoneJob job;
  job.target = math::simd_float4::Load3PtrU(&target.x);
  job.mid_axis = math::simd_float4::Load(-1, 0, 0, 0);
  job.pole_vector = math::simd_float4::z_axis();
  job.start_joint = &pose.models[leg.hip];
  job.mid_joint = &pose.models[leg.knee];
  job.end_joint = &pose.models[leg.ankle];
  job.start_joint_correction = &hip_turn;
  job.mid_joint_correction = &knee_turn;
  const bool done = job.Run();
  turn_joint(pose, leg.hip, hip_turn);
  turn_joint(pose, leg.knee, knee_turn);
  return done && update_from(pose, leg.hip);
}

}  // namespace

void OzzIk::set_goals(const Peer::Limbs& limbs, std::span<const Peer::Goals> goals) {
  limbs_ = limbs;
  goals_.clear();
  for (const Peer::Goals& own : goals) {
    goals_.push_back({to_floats(own.gaze), {to_floats(own.feet[0]), to_floats(own.feet[1])}});
  }
}

bool OzzIk::run(std::size_t character, const Pose& pose) const {
  if (goals_.empty()) {
    return true;
  }
  const Goals& own = goals_[character];
  return aim(pose, limbs_.head, own.gaze) && bend(pose, limbs_.legs[0], own.feet[0]) &&
         bend(pose, limbs_.legs[1], own.feet[1]);
}

}  // namespace tactus::bench
