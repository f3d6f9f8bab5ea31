#include "bake/crowd/frame_writer.hpp"

#include <bit>

#include "bake/crowd/span_splitter.hpp"
#include "crowd/floats.hpp"
#include "crowd/split_table.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail {
namespace {

constexpr Bounds no_bounds{{1e30F, 1e30F, 1e30F}, {-1e30F, -1e30F, -1e30F}};

/// Joints may go a little farther between frames than on them.
constexpr float reach_margin = 1.05F;

class FrameWriter {
 public:
  FrameWriter(const WeldedMesh& mesh, const Pack& pack, Deformer& deformer,
              std::span<const ClipPlan> plans, CrowdModel& model)
      : mesh_(mesh),
        pack_(pack),
        deformer_(deformer),
        plans_(plans),
        model_(model),
        joints_(pack.rig().joint_count()),
        peaks_(joints_.size()) {}

  std::vector<FrameLoss> run() && {
    deformer_.pose(nullptr, 0);
    fill_vertices();
    const std::size_t frame_count = fill_clips();
    const std::vector<Word30> table = make_split_table();
    model_.range = no_bounds;
    model_.basis_range = 0;
    for_each_frame([&](std::size_t /*clip*/) { measure_ranges(); });
    const auto frame_words = static_cast<std::size_t>(words_of_frames(model_, frame_count));
    model_.frames = make_frames(model_.mode, frame_words + table.size());
    words_.reserve(model_.frames.words().size());

    std::vector<FrameLoss> losses(model_.clips.size());
    for_each_frame([&](std::size_t clip) { add_frame(model_.clips[clip].bounds, losses[clip]); });
    for (std::size_t index = 0; index < losses.size(); ++index) {
      CrowdClip& clip = model_.clips[index];
      clip.error += losses[index].total;
      clip.bounds = floats::grown(clip.bounds, clip.error);
    }
    model_.split_table = table.empty() ? 0 : static_cast<std::uint32_t>(words_.size());
    for (const Word30 word : table) {
      words_.push_back(std::bit_cast<std::uint32_t>(word));
    }
    words_.resize(model_.frames.words().size());
    TextureWriter(model_.frames).write(0, std::as_bytes(std::span(words_)));
    model_.reach = model_.mode == CrowdMode::bone ? find_reach() : 0;
    return losses;
  }

 private:
  /// The most that a joint is moved and scaled from its parent.
  struct Peak {
    float distance = 0;
    float scale = 0;
  };

  /// Poses each frame in the order that they are stored, and calls visit() with its clip's index.
  template <typename Visit>
  void for_each_frame(Visit visit) {
    for (std::size_t index = 0; index < plans_.size(); ++index) {
      const Clip& clip = pack_.clips()[index];
      const std::size_t spans = plans_[index].spacing.spans;
      for (std::size_t frame = 0; frame <= spans; ++frame) {
        deformer_.pose(&clip, frame_position(clip.length(), frame, spans));
        visit(index);
      }
    }
    deformer_.pose(nullptr, 0);
    visit(plans_.size());
    for (std::size_t index = 0; index < plans_.size(); ++index) {
      const Clip& clip = pack_.clips()[index];
      const FrameSpacing& spacing = plans_[index].spacing;
      for (const SplitSpan& split : spacing.splits) {
        for (const std::uint32_t step : split.steps) {
          deformer_.pose(&clip, split_position(clip.length(), spacing.spans, split.span, step));
          visit(index);
        }
      }
    }
  }

  /// Returns how many frames there are, of both kinds.
  std::size_t fill_clips() {
    model_.clips.clear();
    std::uint32_t even_frames = 0;
    std::size_t extra_frames = 0;
    const auto add = [&](const FrameSpacing& spacing) {
      model_.clips.push_back(
          {.first_frame = even_frames,
           .frame_count = static_cast<std::uint32_t>(spacing.spans + 1),
           .bounds = no_bounds,
           .error = spacing.error.distance,
           .extra_frame_count = static_cast<std::uint32_t>(spacing.extra_frame_count())});
      even_frames += model_.clips.back().frame_count;
      extra_frames += model_.clips.back().extra_frame_count;
    };
    for (const ClipPlan& plan : plans_) {
      add(plan.spacing);
    }
    add({});  // The rest pose.
    return even_frames + extra_frames;
  }

  /// Empty if there are no extra frames.
  [[nodiscard]] std::vector<Word30> make_split_table() const {
    const std::size_t even_frames = model_.clips.back().first_frame + 1;
    std::vector<Word30> table(even_frames);
    for (std::size_t index = 0; index < plans_.size(); ++index) {
      for (const auto& [span, steps] : plans_[index].spacing.splits) {
        table[model_.clips[index].first_frame + span] = split_entry(table.size(), steps.size());
        for (const std::uint32_t step : steps) {
          table.emplace_back(step);
        }
      }
    }
    return table.size() == even_frames ? std::vector<Word30>() : table;
  }

  void fill_vertices() {
    const bool has_bones = model_.mode == CrowdMode::bone;
    rest_ = has_bones ? deformer_.unskinned() : deformer_.vertices();
    model_.surfaces = mesh_.surfaces;
    model_.column_count = static_cast<std::uint32_t>(column_count_of(mesh_, model_.mode));
    for (const WeldedMesh::Point& point : mesh_.points) {
      heaviest_.push_back(heaviest_of(point.weights));
    }
    for (CrowdSurface& surface : model_.surfaces) {
      for (CrowdVertex& vertex : surface.vertices) {
        const std::uint32_t point = vertex.columns[0];
        vertex.position = rest_[point].position;
        vertex.normal = rest_[point].normal;
        std::ranges::copy(rest_[point].tangent, vertex.tangent.begin());
        for (std::size_t index = 0; has_bones && index < heaviest_[point].size(); ++index) {
          vertex.columns[index] = heaviest_[point][index].bone;
          vertex.weights[index] = heaviest_[point][index].weight;
        }
      }
    }
  }

  static std::vector<WeldedMesh::BoneWeight> heaviest_of(
      std::vector<WeldedMesh::BoneWeight> weights) {
    weights.resize(std::min(weights.size(), CrowdVertex().columns.size()));
    normalize_weights(weights);
    return weights;
  }

  void include_in_range(const Float3& position) {
    if (!floats::are_usable(position)) {
      refuse("a clip takes it too far to draw");
    }
    model_.range = floats::joined(model_.range, {position, position});
  }

  void measure_ranges() {
    if (model_.mode == CrowdMode::vertex) {
      for (const Float3& position : deformer_.positions()) {
        include_in_range(position);
      }
      return;
    }
    for (const Matrix3x4<float>& bone : deformer_.bones()) {
      include_in_range(floats::column(bone, 3));
      for (std::size_t axis = 0; axis < 3; ++axis) {
        model_.basis_range =
            std::max(model_.basis_range, floats::largest_magnitude(floats::column(bone, axis)));
      }
    }
    deformer_.joints().to_real(joints_);
    for (std::size_t joint = 0; joint < joints_.size(); ++joint) {
      Peak& peak = peaks_[joint];
      peak.distance = std::max(peak.distance, floats::distance({}, joints_[joint].translation));
      peak.scale = std::max(peak.scale, floats::largest_magnitude(joints_[joint].scale));
    }
  }

  /// These two return where a shader will put each unique position.
  std::vector<Float3> add_vertices() {
    std::vector<PackedVertex> frame;
    for (const PosedVertex& vertex : deformer_.vertices()) {
      const PackedVertex& packed = frame.emplace_back(pack_vertex(vertex, model_));
      words_.insert(words_.end(), packed.begin(), packed.end());
    }
    std::vector<Float3> drawn;
    for (const std::uint32_t point : deformer_.unique_positions().points()) {
      drawn.push_back(unpack_position(frame[point], model_));
    }
    return drawn;
  }

  std::vector<Float3> add_bones() {
    std::vector<Matrix3x4<float>> rounded;
    for (const Matrix3x4<float>& bone : deformer_.bones()) {
      const PackedBone packed = pack_bone(bone, model_);
      const auto words = std::bit_cast<std::array<std::uint32_t, PackedBone().size()>>(packed);
      words_.insert(words_.end(), words.begin(), words.end());
      rounded.push_back(unpack_bone(packed, model_));
    }
    std::vector<Float3> drawn;
    for (const std::uint32_t point : deformer_.unique_positions().points()) {
      drawn.push_back(floats::transform_point(blend_matrices(rounded, heaviest_[point]),
                                              rest_[point].position));
    }
    return drawn;
  }

  void add_frame(Bounds& bounds, FrameLoss& loss) {
    const bool has_bones = model_.mode == CrowdMode::bone;
    const std::vector<Float3> drawn = has_bones ? add_bones() : add_vertices();
    const std::vector<Float3> exact = deformer_.positions();
    for (std::size_t index = 0; index < drawn.size(); ++index) {
      bounds = floats::joined(bounds, {drawn[index], drawn[index]});
      loss.total = std::max(loss.total, floats::distance(drawn[index], exact[index]));
    }
    for (const std::uint32_t point : deformer_.unique_positions().points()) {
      if (has_bones && mesh_.points[point].weights.size() > heaviest_[point].size()) {
        loss.dropped_bones = std::max(loss.dropped_bones, loss_from_dropped_bones(point));
      }
    }
  }

  [[nodiscard]] float loss_from_dropped_bones(std::uint32_t point) const {
    const auto moved_by = [&](const std::vector<WeldedMesh::BoneWeight>& weights) {
      return floats::transform_point(blend_matrices(deformer_.bones(), weights),
                                     rest_[point].position);
    };
    return floats::distance(moved_by(mesh_.points[point].weights), moved_by(heaviest_[point]));
  }

  /// As if every chain of joints were pulled straight, at its longest.
  [[nodiscard]] float find_reach() const {
    std::vector<Peak> chains;
    for (std::size_t joint = 0; joint < peaks_.size(); ++joint) {
      const std::optional<std::size_t> parent = pack_.rig().parent(joint);
      const Peak above = parent ? chains[*parent] : Peak{0, 1};
      chains.push_back({above.distance + above.scale * peaks_[joint].distance,
                        above.scale * peaks_[joint].scale});
    }
    float reach = 0;
    for (std::size_t point = 0; point < rest_.size(); ++point) {
      float farthest = 0;
      for (const auto& [bone, weight] : heaviest_[point]) {
        const auto& [joint, inverse_bind] = mesh_.bones.bindings[bone];
        const Float3 local = floats::transform_point(inverse_bind, rest_[point].position);
        farthest +=
            weight * (chains[joint].distance + chains[joint].scale * floats::distance({}, local));
      }
      reach = std::max(reach, farthest);
    }
    return reach * reach_margin;
  }

  const WeldedMesh& mesh_;
  const Pack& pack_;
  Deformer& deformer_;
  std::span<const ClipPlan> plans_;
  CrowdModel& model_;
  std::vector<RealTransform> joints_;
  std::vector<Peak> peaks_;

  // For each point.
  std::vector<PosedVertex> rest_;
  std::vector<std::vector<WeldedMesh::BoneWeight>> heaviest_;

  std::vector<std::uint32_t> words_;
};

}  // namespace

std::size_t column_count_of(const WeldedMesh& mesh, CrowdMode mode) {
  return mode == CrowdMode::bone ? mesh.bones.bindings.size() : mesh.points.size();
}

std::vector<FrameLoss> write_frames(const WeldedMesh& mesh, const Pack& pack, Deformer& deformer,
                                    std::span<const ClipPlan> plans, CrowdModel& model) {
  return FrameWriter(mesh, pack, deformer, plans, model).run();
}

}  // namespace tactus::detail
