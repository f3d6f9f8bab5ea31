#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tactus/source/model.hpp"

namespace tactus::detail::bedrock {

/// Answers the queries about a model's own bones and locators, in the pixels of a .geo.json.
class ModelQueries {
 public:
  explicit ModelQueries(const source::Model& model);

  /// Takes a name such as "query.bone_origin('head').y". Nothing for any other query, or for a bone
  /// that the model lacks.
  [[nodiscard]] std::optional<double> value_of(std::string_view name) const;

  /// Whether it is one of these queries, but with arguments that are not constant, or is about the
  /// posed model.
  static bool is_beyond_reach(std::string_view name);

 private:
  struct Bone {
    source::Vector pivot{};
    source::Vector angles{};

    /// The corners of the box around its own vertices.
    std::optional<std::pair<source::Vector, source::Vector>> bounds;
  };

  void add_bounds(const source::Surface& surface, const source::Skin& skin);

  std::vector<Bone> bones_;

  /// By name, in lower case.
  std::map<std::string, std::size_t> indices_;
};

}  // namespace tactus::detail::bedrock
