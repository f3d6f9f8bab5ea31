#include "demo/contact_sheet.hpp"

#include <limits>

#include "demo/figure.hpp"
#include "source/geometry.hpp"

namespace tactus::apps {
namespace {

using source::Vector;

constexpr int columns = 6;
constexpr int rows = 3;
constexpr int cell_width = 260;
constexpr int figure_height = 260;
constexpr int line_height = 18;
constexpr int cell_height = figure_height + 3 * line_height;

constexpr Colour background{0.09, 0.10, 0.13};
constexpr Colour ink{0.78, 0.80, 0.86};
constexpr std::array<Colour, 6> part_colours{{{0.98, 0.72, 0.36},
                                              {0.36, 0.74, 0.95},
                                              {0.92, 0.93, 0.96},
                                              {0.93, 0.45, 0.42},
                                              {0.55, 0.84, 0.60},
                                              {0.72, 0.62, 0.96}}};

/// Faces as the camera sees them, around the middle of their bounds.
struct View {
  std::vector<Face> faces;
  double extent = 0;
};

/// From the front left and a little above.
View view_of(std::vector<Face> faces) {
  const source::Matrix camera = source::multiply(source::to_matrix({.rotation = {0.12, 0, 0, 1}}),
                                                 source::to_matrix({.rotation = {0, -0.42, 0, 1}}));
  constexpr double infinity = std::numeric_limits<double>::infinity();
  Vector low{infinity, infinity, infinity};
  Vector high = source::scaled(low, -1);
  for (Face& face : faces) {
    for (Vector& corner : face.corners) {
      corner = source::transform_point(camera, corner);
      for (std::size_t axis = 0; axis < 3; ++axis) {
        low[axis] = std::min(low[axis], corner[axis]);
        high[axis] = std::max(high[axis], corner[axis]);
      }
    }
  }
  const Vector middle = source::weighted_sum(0.5, low, 0.5, high);
  for (Face& face : faces) {
    for (Vector& corner : face.corners) {
      corner = source::weighted_sum(1, corner, -1, middle);
    }
  }
  return {std::move(faces), std::max(high[0] - low[0], high[1] - low[1])};
}

Colour shade(const Face& face) {
  const auto& [a, b, c] = face.corners;
  const Vector normal =
      source::cross(source::weighted_sum(1, b, -1, a), source::weighted_sum(1, c, -1, a));
  const Vector light = source::normalized(Vector{-0.4, 0.6, 0.7});
  const double size = std::copysign(source::length(normal), normal[2]);  // Both sides are lit.
  const double lit = size == 0 ? 0 : std::max(0.0, source::dot(normal, light) / size);
  return source::scaled(part_colours[face.part % part_colours.size()], 0.3 + 0.7 * lit);
}

void draw_figure(Canvas& canvas, const View& view, double left, double top, double scale) {
  for (const Face& face : view.faces) {
    Triangle triangle = face.corners;
    for (Vector& corner : triangle) {
      corner = {left + cell_width / 2.0 + scale * corner[0],
                top + figure_height / 2.0 - scale * corner[1], scale * corner[2]};
    }
    canvas.draw(triangle, shade(face));
  }
}

void draw_caption(Canvas& canvas, std::span<const Layer> layers, double left, double top) {
  constexpr std::size_t longest_name = 18;
  for (const Layer& layer : layers) {
    canvas.write(left + 12, top,
                 std::to_string(round(layer.weight * 100)) + "% " +
                     std::string(layer.clip->name().substr(0, longest_name)) + " @" +
                     std::to_string(floor(layer.position)),
                 ink);
    top += line_height;
  }
}

}  // namespace

Result<std::vector<std::byte>> draw_contact_sheet(const source::Model& model, const Crowd& crowd) {
  const std::span<const Character> characters = crowd.characters();
  std::vector<View> views;
  double extent = 1e-30;  // Not zero, for a model that is a single point.
  while (views.size() < std::min(characters.size(), std::size_t{columns} * rows)) {
    Result<std::vector<Face>> faces =
        posed_faces(model, crowd.pack(), *characters[views.size()].pose);
    if (!faces) {
      return fail(faces.error());
    }
    views.push_back(view_of(std::move(*faces)));
    extent = std::max(extent, views.back().extent);
  }

  Canvas canvas(columns * cell_width, rows * cell_height, background);
  for (std::size_t cell = 0; cell < views.size(); ++cell) {
    const int left = static_cast<int>(cell % columns) * cell_width;
    const int top = static_cast<int>(cell / columns) * cell_height;
    draw_figure(canvas, views[cell], left, top, 0.94 * figure_height / extent);
    draw_caption(canvas, characters[cell].layers, left, top + figure_height);
  }
  return canvas.to_png();
}

}  // namespace tactus::apps
