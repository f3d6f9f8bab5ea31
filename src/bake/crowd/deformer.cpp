#include "bake/crowd/deformer.hpp"

#include "crowd/floats.hpp"
#include "molang/bytecode.hpp"
#include "pack/bedrock_data.hpp"
#include "pack/clip_data.hpp"
#include "pack/rig_data.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/real.hpp"

namespace tactus::detail {
namespace {

constexpr std::string_view baking_controller = "base";

/// Whether a Molang slot gets its value from the clip that is being posed.
bool is_the_clips_own(std::size_t slot) {
  using molang::Builtin;
  constexpr std::array own{Builtin::anim_time, Builtin::delta_time, Builtin::key_frame_lerp_time,
                           Builtin::this_value};
  return slot < molang::builtin_names.size() &&
         std::ranges::count(own, static_cast<Builtin>(slot)) != 0;
}

}  // namespace

Deformer::Deformer(const WeldedMesh& mesh, const Pack& pack)
    : mesh_(mesh),
      unique_(mesh),
      poser_(pack.rig()),
      local_(pack.rig()),
      model_(pack.rig()),
      world_(or_refuse(World::create({.tick_rate = pack.tick_rate()}))),
      bones_(mesh.bones.bindings.size()),
      shaped_(mesh.points.size()) {
  if (pack.molang() == nullptr) {
    entity_ = or_refuse(world_.spawn(or_refuse(Library::create({.packs = {{pack}}}))));
  }
}

void Deformer::blend(const Clip* clip, Fixed position) {
  if (!entity_) {
    const Layer layer{clip, position};
    or_refuse(poser_.blend(std::span(&layer, clip != nullptr ? 1 : 0), local_));
    return;
  }
  const auto command = [&](const Command& given) {
    or_refuse(world_.apply(*entity_, baking_controller, given));
  };
  if (std::exchange(playing_, clip) != clip) {
    command(clip != nullptr ? Command(Play{{clip->name(), LoopMode::hold, 0}}) : Stop{});
  }
  command(Seek{position});
  or_refuse(world_.sample(*entity_, sample_));
  or_refuse(poser_.blend(sample_, local_));
}

float Deformer::weight_of(const WeldedMesh::Shape& shape, const Clip* clip, Fixed position) const {
  if (shape.supplied == nullptr) {
    return static_cast<float>(to_double(model_.morph_weight(shape.index)));
  }
  if (clip == nullptr || clip->name() != shape.supplied->clip) {
    return 0;
  }
  const double progress = clip->length() == 0 ? 0 : to_double(position) / to_double(clip->length());
  const double frame = progress * static_cast<double>(shape.supplied->frames.size() - 1);
  return static_cast<float>(std::max(1 - std::abs(frame - static_cast<double>(shape.index)), 0.0));
}

void Deformer::pose(const Clip* clip, Fixed position) {
  blend(clip, position);
  or_refuse(poser_.to_model(local_, model_));
  or_refuse(poser_.skinning_matrices(model_, mesh_.bones, bones_));
  if (std::exchange(is_displaced_, false)) {
    std::ranges::transform(mesh_.points, shaped_.begin(), &WeldedMesh::Point::unposed);
  }
  for (const WeldedMesh::Shape& shape : mesh_.shapes) {
    const float weight = weight_of(shape, clip, position);
    if (weight == 0) {
      continue;
    }
    is_displaced_ = true;
    for (const WeldedMesh::Shape::Offset& offset : shape.offsets) {
      PosedVertex& vertex = shaped_[offset.point];
      vertex.position = floats::add_scaled(vertex.position, weight, offset.position);
      vertex.normal = floats::add_scaled(vertex.normal, weight, offset.normal);
    }
  }
}

std::vector<PosedVertex> Deformer::vertices() const {
  std::vector<PosedVertex> vertices;
  vertices.reserve(shaped_.size());
  for (std::size_t point = 0; point < shaped_.size(); ++point) {
    const Matrix3x4<float> matrix = blend_matrices(bones_, mesh_.points[point].weights);
    vertices.push_back({floats::transform_point(matrix, shaped_[point].position),
                        floats::transform_normal(matrix, shaped_[point].normal),
                        floats::transform_direction(matrix, shaped_[point].tangent)});
  }
  light(vertices);
  return vertices;
}

std::vector<PosedVertex> Deformer::unskinned() const {
  std::vector<PosedVertex> vertices = shaped_;
  light(vertices);
  return vertices;
}

bool Deformer::moves_morphs(const Pack& pack, const Clip& clip) {
  std::vector<std::pair<std::size_t, Fixed>> resting;
  pose(nullptr, 0);
  for (const WeldedMesh::Shape& shape : mesh_.shapes) {
    if (shape.supplied == nullptr && !shape.offsets.empty() &&
        clip.animates_morph(pack.rig(), shape.index)) {
      resting.emplace_back(shape.index, model_.morph_weight(shape.index));
    }
  }
  const auto has_moved = [&](const std::pair<std::size_t, Fixed>& morph) {
    return abs(model_.morph_weight(morph.first) - morph.second) > Fixed::ratio(1, 1000);
  };
  return !resting.empty() && std::ranges::any_of(key_positions(pack, clip), [&](Fixed position) {
    pose(&clip, position);
    return std::ranges::any_of(resting, has_moved);
  });
}

void Deformer::light(std::vector<PosedVertex>& vertices) const {
  for (const auto& triangle : mesh_.smoothed_triangles) {
    const auto edge = [&](std::size_t corner) {
      return floats::add_scaled(vertices[triangle[corner]].position, -1,
                                vertices[triangle[0]].position);
    };
    const Float3 normal = floats::cross(edge(1), edge(2));
    for (const std::uint32_t point : triangle) {
      vertices[point].normal = floats::add_scaled(vertices[point].normal, 1, normal);
    }
  }
  // An engine may refuse a normal or a tangent that has no length.
  for (PosedVertex& vertex : vertices) {
    vertex.normal = floats::unit(vertex.normal);
    vertex.normal =
        floats::dot(vertex.normal, vertex.normal) > 0.5F ? vertex.normal : Float3{0, 1, 0};
    const Float3 across = floats::add_scaled(
        vertex.tangent, -floats::dot(vertex.tangent, vertex.normal), vertex.normal);
    vertex.tangent = floats::dot(across, across) > 1e-12F ? floats::unit(across)
                                                          : floats::axes_across(vertex.normal)[0];
  }
}

bool is_live(const Pack& pack, const Clip& clip) {
  if (pack.molang() == nullptr) {
    return false;
  }
  if (pack.rig().data().bedrock->clips[clip.data().index].blend_weight != none) {
    return true;
  }
  Poser poser(pack.rig());
  ModelPose pose(pack.rig());
  const auto checksum = [&](Fixed position, const molang::Memory* variables) {
    const Layer layer{.clip = &clip, .position = position, .variables = variables};
    or_refuse(poser.pose({&layer, 1}, pose));
    return pose.checksum();
  };
  molang::Memory memory(*pack.molang());
  constexpr std::size_t spans = 16;
  for (const Fixed base : {Fixed::ratio(37, 100), Fixed(1), Fixed(-53), Fixed(1009)}) {
    for (std::size_t slot = 0; slot < memory.cells().size(); ++slot) {
      if (!is_the_clips_own(slot)) {
        // Unequal, so that a difference of two is not zero.
        memory.set(slot, base == 1 ? base : base + Fixed::ratio(static_cast<Tick>(slot), 7));
      }
    }
    for (std::size_t frame = 0; frame <= spans; ++frame) {
      const Fixed position = frame_position(clip.length(), frame, spans);

      // A clip of no length counts on, and has only one frame.
      const Fixed later = clip.length() == 0 ? abs(base) * frame : position;
      if (checksum(position, nullptr) != checksum(later, &memory)) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace tactus::detail
