// Drives ozz-animation through its public API, set up to be as fast as it can: its default key
// reduction, scratch shared by all characters, and no blending job for a single clip.

#include <deque>
#include <map>

#include <ozz/animation/offline/animation_builder.h>
#include <ozz/animation/offline/animation_optimizer.h>
#include <ozz/animation/offline/raw_animation.h>
#include <ozz/animation/offline/raw_skeleton.h>
#include <ozz/animation/offline/skeleton_builder.h>
#include <ozz/animation/runtime/animation.h>
#include <ozz/animation/runtime/blending_job.h>
#include <ozz/animation/runtime/local_to_model_job.h>
#include <ozz/animation/runtime/sampling_job.h>
#include <ozz/animation/runtime/skeleton.h>
#include <ozz/base/maths/simd_math.h>
#include <ozz/base/maths/soa_transform.h>

#include "bake/joints/curves.hpp"
#include "ozz_ik.hpp"
#include "peer.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/real.hpp"
#include "tactus/source/geometry.hpp"

namespace tactus::bench {
namespace {

namespace runtime = ozz::animation;
namespace offline = ozz::animation::offline;

ozz::math::Float3 to_float3(std::span<const double> v) {
  return {static_cast<float>(v[0]), static_cast<float>(v[1]), static_cast<float>(v[2])};
}

ozz::math::Quaternion to_quaternion(const source::Rotation& q) {
  const ozz::math::Float3 axis = to_float3(q);
  return {axis.x, axis.y, axis.z, static_cast<float>(q[3])};
}

void add_children(const source::Model& model, std::optional<std::size_t> parent,
                  offline::RawSkeleton::Joint::Children& children) {
  for (std::size_t index = 0; index < model.joints.size(); ++index) {
    const source::Joint& joint = model.joints[index];
    if (joint.parent == parent) {
      offline::RawSkeleton::Joint& child = children.emplace_back();
      child.name = joint.name;
      child.transform = {to_float3(joint.rest.translation), to_quaternion(joint.rest.rotation),
                         to_float3(joint.rest.scale)};
      add_children(model, index, child.children);
    }
  }
}

/// Both libraries number joints depth first, so their indices agree.
ozz::unique_ptr<runtime::Skeleton> build_skeleton(const source::Model& model) {
  offline::RawSkeleton raw;
  add_children(model, std::nullopt, raw.roots);
  ozz::unique_ptr<runtime::Skeleton> skeleton = offline::SkeletonBuilder()(raw);
  if (!skeleton) {
    refuse("ozz cannot build this skeleton");
  }
  return skeleton;
}

/// ozz has only linear keys, so steps become pairs and cubics are sampled at 30 Hz.
std::vector<detail::Instant> key_instants(const detail::Curve& curve, int tick_rate) {
  std::vector<detail::Instant> instants;
  curve.list_corners(instants);
  if (curve.track().interpolation == source::Interpolation::cubic) {
    const detail::Instant end = instants.back();
    for (detail::Instant time = 0; time < end; time += tick_rate * Fixed::raw_one / 30) {
      instants.push_back(time);
    }
  }
  std::ranges::sort(instants);
  return instants;
}

void add_keys(const detail::Curve& curve, int tick_rate, offline::RawAnimation& raw) {
  const source::Channel channel = curve.track().channel;
  offline::RawAnimation::JointTrack& track = raw.tracks[curve.track().target];
  float previous = -1;
  for (const detail::Instant instant : key_instants(curve, tick_rate)) {
    const double seconds = to_double(Fixed::from_raw(instant)) / tick_rate;
    const float time = std::clamp(static_cast<float>(seconds), 0.0F, raw.duration);
    if (time <= std::exchange(previous, time)) {
      continue;
    }
    const detail::Curve::Value value = curve.at(instant);
    if (channel == source::Channel::translation) {
      track.translations.push_back({time, to_float3(value)});
    } else if (channel == source::Channel::rotation) {
      track.rotations.push_back({time, to_quaternion(value)});
    } else {
      track.scales.push_back({time, to_float3(value)});
    }
  }
}

offline::RawAnimation to_raw(const source::Model& model, std::size_t clip, const Pack& pack) {
  offline::RawAnimation raw;
  // ozz refuses a clip of no length.
  const double ticks = std::max(to_double(pack.clips()[clip].length()), 1.0);
  raw.duration = static_cast<float>(ticks / pack.tick_rate());
  raw.tracks.resize(model.joints.size());
  for (const source::Track& track : model.clips[clip].tracks) {
    if (track.channel != source::Channel::morph_weight) {
      add_keys(detail::Curve(track, {.tick_rate = pack.tick_rate()}), pack.tick_rate(), raw);
    }
  }
  for (std::size_t joint = 0; joint < model.joints.size(); ++joint) {
    const source::Transform& rest = model.joints[joint].rest;
    offline::RawAnimation::JointTrack& track = raw.tracks[joint];
    if (track.translations.empty()) {
      track.translations.push_back({0, to_float3(rest.translation)});
    }
    if (track.rotations.empty()) {
      track.rotations.push_back({0, to_quaternion(rest.rotation)});
    }
    if (track.scales.empty()) {
      track.scales.push_back({0, to_float3(rest.scale)});
    }
  }
  return raw;
}

ozz::unique_ptr<runtime::Animation> build_clip(const offline::RawAnimation& raw,
                                               const runtime::Skeleton& skeleton, double rig_size,
                                               Peer::Setup setup) {
  // Its defaults, 1 mm at 10 cm, are in metres.
  offline::AnimationOptimizer optimizer;
  optimizer.setting.tolerance *= static_cast<float>(rig_size / 2);
  optimizer.setting.distance *= static_cast<float>(rig_size / 2);
  offline::RawAnimation reduced;
  offline::AnimationBuilder builder;
  builder.iframe_interval = setup == Peer::Setup::forward ? 0 : 0.1F;
  ozz::unique_ptr<runtime::Animation> clip;
  if (optimizer(raw, skeleton, &reduced)) {
    clip = builder(reduced);
  }
  if (!clip) {
    refuse("ozz cannot build one of the clips");
  }
  return clip;
}

class OzzPeer : public Peer {
 public:
  OzzPeer(const source::Model& model, const Baked& baked, const apps::RandomCharacters& crowd,
          Setup setup)
      : crowd_(crowd),
        skeleton_(build_skeleton(model)),
        joints_(model.joints.size()),
        layers_each_(crowd.characters().front().layers.size()),
        layers_(crowd.characters().size() * layers_each_),
        contexts_(setup == Setup::seeking_shared ? 1 : layers_.size()),
        models_(crowd.characters().size() * joints_) {
    for (std::size_t clip = 0; clip < model.clips.size(); ++clip) {
      clips_.push_back(
          build_clip(to_raw(model, clip, baked.pack), *skeleton_, baked.rig_size, setup));
    }
    for (runtime::SamplingJob::Context& context : contexts_) {
      context.Resize(skeleton_->num_joints());
    }
    make_room_for(layers_each_);
  }

  void follow() override {
    std::size_t index = 0;
    for (const Character& character : crowd_.characters()) {
      for (const Layer& layer : character.layers) {
        const auto clip = static_cast<std::size_t>(layer.clip - crowd_.pack().clips().data());
        layers_[index] = playing(clip, layer.position, contexts_[index % contexts_.size()]);
        layers_[index].weight = static_cast<float>(to_double(layer.weight));
        ++index;
      }
    }
  }

  void pose() override {
    for (std::size_t character = 0; character < crowd_.characters().size(); ++character) {
      pose(std::span(layers_).subspan(character * layers_each_, layers_each_), character);
    }
  }

  void run_tick(float fade_step) override {
    for (std::size_t character = 0; character < crowd_.characters().size(); ++character) {
      const std::span layers = std::span(layers_).subspan(character * layers_each_, layers_each_);
      for (PlayingLayer& layer : layers) {
        layer.ratio += layer.step;
        layer.ratio -= layer.ratio >= 1 ? 1 : 0;
      }
      layers.front().weight -= fade_step;
      layers.back().weight += fade_step;
      pose(layers, character);
    }
  }

  void set_layers(std::size_t character, std::span<const Layer> layers) override {
    changing_.resize(crowd_.characters().size());
    Changing& own = changing_[character];
    own.layers.clear();
    double masked = 0;
    for (const Layer& layer : layers) {
      masked += layer.mask != nullptr ? to_double(layer.weight) : 0;
    }
    for (const Layer& layer : layers) {
      const auto clip = static_cast<std::size_t>(layer.clip - crowd_.pack().clips().data());
      auto& context = own.contexts.try_emplace(clip, skeleton_->num_joints()).first->second;
      PlayingLayer& added = own.layers.emplace_back(playing(clip, layer.position, context));

      // ozz normalises, so this covers the others without their needing joint weights too.
      const double scale = layer.mask != nullptr ? 1 / std::max(1 - masked, 1e-5) : 1;
      added.weight = static_cast<float>(to_double(layer.weight) * scale);
      added.joint_weights = layer.mask != nullptr ? joint_weights_of(*layer.mask) : JointWeights();
    }
    make_room_for(layers.size());
  }

  void pose_layers() override {
    for (std::size_t character = 0; character < changing_.size(); ++character) {
      pose(changing_[character].layers, character);
    }
  }

  void set_goals(const Limbs& limbs, std::span<const Goals> goals) override {
    ik_.set_goals(limbs, goals);
  }

  [[nodiscard]] double bytes_per_clip() const override {
    std::size_t bytes = 0;
    for (const auto& clip : clips_) {
      bytes += clip->size();
    }
    return static_cast<double>(bytes) / static_cast<double>(clips_.size());
  }

  [[nodiscard]] std::vector<source::Vector> positions() const override {
    return positions_of(models_);
  }

  [[nodiscard]] std::vector<source::Vector> positions_at(std::size_t clip,
                                                         Fixed position) override {
    pose(std::array{playing(clip, position, contexts_.front())}, 0);
    return positions_of(std::span(models_).first(joints_));
  }

 private:
  using JointWeights = decltype(runtime::BlendingJob::Layer::joint_weights);

  struct PlayingLayer {
    const runtime::Animation* clip = nullptr;
    runtime::SamplingJob::Context* context = nullptr;
    float ratio = 0;

    /// What a tick adds to the ratio.
    float step = 0;
    float weight = 0;
    JointWeights joint_weights;
  };

  /// A character of set_layers(). It keeps a context for each clip that it has played.
  struct Changing {
    std::vector<PlayingLayer> layers;
    std::map<std::size_t, runtime::SamplingJob::Context> contexts;
  };

  void make_room_for(std::size_t layers) {
    blend_layers_.resize(std::max(blend_layers_.size(), layers));
    locals_.resize(blend_layers_.size() + 1);
    for (auto& local : locals_) {
      local.resize(static_cast<std::size_t>(skeleton_->num_soa_joints()));
    }
  }

  /// There is only one mask.
  JointWeights joint_weights_of(const JointMask& mask) {
    while (mask_.size() < 4 * locals_.front().size()) {
      mask_.push_back(
          mask_.size() < joints_ ? static_cast<float>(to_double(mask.weight(mask_.size()))) : 0);
    }
    return {reinterpret_cast<const ozz::math::SimdFloat4*>(mask_.data()), mask_.size() / 4};
  }

  static std::vector<source::Vector> positions_of(std::span<const ozz::math::Float4x4> models) {
    std::vector<source::Vector> positions(models.size());
    for (std::size_t index = 0; index < models.size(); ++index) {
      std::array<float, 3> floats{};
      ozz::math::Store3PtrU(models[index].cols[3], floats.data());
      std::ranges::copy(floats, positions[index].begin());
    }
    return positions;
  }

  PlayingLayer playing(std::size_t clip, Fixed position, runtime::SamplingJob::Context& context) {
    const double ticks = std::max(to_double(crowd_.pack().clips()[clip].length()), 1.0);
    return {clips_[clip].get(), &context, static_cast<float>(to_double(position) / ticks),
            static_cast<float>(1 / ticks)};
  }

  void pose(std::span<const PlayingLayer> layers, std::size_t character) {
    bool done = true;
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
      done &= sample(layers[layer], layer);
    }
    if (layers.size() > 1) {
      done &= blend(layers.size());
    }
    runtime::LocalToModelJob job;
    job.skeleton = skeleton_.get();
    const auto locals = ozz::make_span(layers.size() > 1 ? locals_.back() : locals_.front());
    job.input = locals;
    job.output = {&models_[character * joints_], joints_};
    if (!done || !job.Run() || !ik_.run(character, {job.skeleton, locals, job.output})) {
      refuse("an ozz job failed");
    }
  }

  bool sample(const PlayingLayer& layer, std::size_t index) {
    runtime::SamplingJob job;
    job.animation = layer.clip;
    job.context = layer.context;
    job.ratio = layer.ratio;
    job.output = ozz::make_span(locals_[index]);
    blend_layers_[index].weight = layer.weight;
    blend_layers_[index].transform = job.output;
    blend_layers_[index].joint_weights = layer.joint_weights;
    return job.Run();
  }

  bool blend(std::size_t count) {
    runtime::BlendingJob job;
    job.layers = {blend_layers_.data(), count};
    job.rest_pose = skeleton_->joint_rest_poses();
    job.output = ozz::make_span(locals_.back());
    return job.Run();
  }

  const apps::RandomCharacters& crowd_;
  ozz::unique_ptr<runtime::Skeleton> skeleton_;
  std::size_t joints_;
  std::size_t layers_each_;
  std::vector<ozz::unique_ptr<runtime::Animation>> clips_;
  std::vector<PlayingLayer> layers_;
  std::vector<runtime::SamplingJob::Context> contexts_;
  std::vector<ozz::vector<ozz::math::SoaTransform>> locals_;
  ozz::vector<runtime::BlendingJob::Layer> blend_layers_;
  ozz::vector<ozz::math::Float4x4> models_;
  std::deque<Changing> changing_;
  detail::AlignedVector<float> mask_;
  OzzIk ik_;
};

}  // namespace

std::unique_ptr<Peer> make_ozz_peer(const source::Model& model, const Baked& baked,
                                    const apps::RandomCharacters& crowd, Peer::Setup setup) {
  return std::make_unique<OzzPeer>(model, baked, crowd, setup);
}

}  // namespace tactus::bench
