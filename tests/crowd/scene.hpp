#pragma once

#include <vector>

#include "support/results.hpp"
#include "tactus/bake/crowd.hpp"
#include "tactus/crowd/crowd.hpp"
#include "tactus/source/model.hpp"

namespace tactus::test {

inline constexpr std::array both_modes{CrowdMode::vertex, CrowdMode::bone};

source::Track turn_about_z(std::size_t joint, std::vector<double> times,
                           const std::vector<double>& degrees);

/// Two bones of a metre each along y, in a thin strip, with a rigid triangle at the tip. "Left" and
/// "Right" hold it 160 degrees apart, and "Swing" and "Bend" move it. "Bend" lasts 42.5 ticks.
source::Model make_arm();

Pack bake_for_crowd(const source::Model& model, const CrowdOptions& options);

/// A line for each.
std::string warnings_of(const source::Model& model, const CrowdOptions& options);

Matrix3x4<float> at(float x, float y = 0, float z = 0, float scale = 1);

/// A World, and a Crowd that draws it.
struct CrowdScene {
  explicit CrowdScene(source::Model source_model, const CrowdOptions& options = {},
                      SimdPath path = best_simd_path());

  Entity add(const Matrix3x4<float>& transform = at(0));
  Entity add_playing(const Cue& cue, const Matrix3x4<float>& transform = at(0));
  void apply(Entity entity, const Command& command, std::string_view controller = "base");

  /// Advances and updates. Returns how many bytes a renderer would have to upload.
  std::size_t draw(Fixed time);

  /// Each corner of each triangle, where the shader puts it.
  [[nodiscard]] std::vector<source::Vector> drawn_corners(Entity entity) const;

  /// The same from the source's meshes and the entity's joints, skinned in doubles.
  [[nodiscard]] std::vector<source::Vector> true_corners(Entity entity) const;

  /// The farthest apart that those two are.
  [[nodiscard]] double error_of(Entity entity) const;

  /// The batch that has it, if any.
  [[nodiscard]] const CrowdBatch* batch_of(Entity entity) const;

  source::Model source;
  Pack pack;
  Library library;
  World world;
  Crowd crowd;
  CrowdView view;
  Fixed drawn_time;
};

}  // namespace tactus::test
