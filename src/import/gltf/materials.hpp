#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "tactus/pack/material.hpp"

// Materials only change how a crowd looks, so an odd value gives the default, and is no fault.
namespace tactus::detail::gltf {

/// How a material finds its images. All follow its first one.
struct UvMapping {
  std::size_t set = 0;
  std::array<double, 2> offset{0, 0};
  std::array<double, 2> scale{1, 1};
  double rotation = 0;
};

struct ImageSource {
  std::string name;
  std::optional<std::string> uri;
  std::optional<std::size_t> view;
};

struct Looks {
  std::vector<Material> materials;
  std::vector<UvMapping> mappings;
  std::vector<ImageSource> images;

  /// For each primitive of each mesh.
  std::vector<std::vector<std::optional<std::size_t>>> used;
};

Looks read_looks(const nlohmann::json& document);

}  // namespace tactus::detail::gltf
