#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "import/gltf/accessor.hpp"
#include "import/gltf/mesh/draco_mesh.hpp"
#include "source/checks.hpp"

namespace tactus::detail::gltf {

template <std::size_t Width>
using Attribute = std::vector<std::array<double, Width>>;

/// The vertices and the triangles of one part of a mesh, whether they are compressed or not.
class Primitive {
 public:
  Primitive(Document& document, Field listed);

  [[nodiscard]] const Field& listed() const { return listed_; }

  /// Whether it is of points or lines.
  [[nodiscard]] bool has_no_faces() const;

  [[nodiscard]] bool has(std::string_view attribute) const;
  [[nodiscard]] Accessor accessor(std::string_view attribute) const;

  /// `width` numbers for each vertex. The first attribute to be read sets the number of vertices.
  std::vector<double> numbers(std::string_view attribute, std::size_t width);

  /// Empty if it is absent. A missing fourth number is 1.
  template <std::size_t Width>
  Attribute<Width> read(std::string_view attribute) {
    if (!has(attribute)) {
      return {};
    }
    const std::size_t width = Width == 4 && accessor(attribute).width() == 3 ? 3 : Width;
    return grouped<Width>(numbers(attribute, width), width);
  }

  /// What a morph target adds to an attribute. Empty if it leaves that alone.
  Attribute<3> read_offsets(const Field& target, std::string_view attribute);

  /// The positions must have been read.
  std::vector<std::array<std::uint32_t, 3>> triangles();

 private:
  template <std::size_t Width>
  static Attribute<Width> grouped(const std::vector<double>& numbers, std::size_t width) {
    source::check_numbers(numbers);
    Attribute<Width> items(numbers.size() / width);
    for (std::size_t vertex = 0; vertex < items.size(); ++vertex) {
      items[vertex].back() = 1;
      std::copy_n(&numbers[vertex * width], width, items[vertex].begin());
    }
    return items;
  }

  void check_vertices(std::size_t count);
  std::vector<std::uint32_t> read_indices();

  Document& document_;
  Field listed_;
  Field attributes_;
  std::size_t mode_;
  std::optional<std::size_t> vertices_;
  Field draco_attributes_;
  std::optional<DracoMesh> draco_;
};

}  // namespace tactus::detail::gltf
