#include "import/bedrock/geometry/shapes.hpp"
#include "import/blockbench/elements.hpp"
#include "import/blockbench/mesh.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail::bedrock {
namespace {

struct SplineCurve {
  std::array<Vector, 4> points{};

  /// The handles at its ends.
  Json start;
  Json end;
};

/// A cross-section of the tube.
struct TubeRing {
  Vector center{};
  Vector tangent{};

  /// Before the tilt.
  Vector normal{};
  double tilt = 0;
  double radius = 0;
};

using TubeRings = std::vector<TubeRing>;

Vector between(const Vector& from, const Vector& to, double share) {
  return source::weighted_sum(1 - share, from, share, to);
}

/// As near to `hint` as it can be.
Vector normal_across(const Vector& tangent, const Vector& hint) {
  return direction_of(source::cross(source::cross(tangent, hint), tangent));
}

TubeRing ring_at(const SplineCurve& curve, double share) {
  const auto& [a, b, c, d] = curve.points;
  const Vector middle = between(b, c, share);
  const Vector before = between(between(a, b, share), middle, share);
  const Vector after = between(middle, between(c, d, share), share);
  const auto along = [&](const char* field, double usual) {
    return (1 - share) * read_measure(curve.start[field], usual) +
           share * read_measure(curve.end[field], usual);
  };
  // A control point on its joint leaves no slope there.
  const Vector slope = before != after ? minus(after, before) : minus(d, a);
  return {between(before, after, share), direction_of(slope), Vector(), along("tilt", 0),
          along("size", 1)};
}

/// Two ends take the mean of their directions, so that the tube has no gap.
void join_rings(TubeRing& one, TubeRing& other) {
  one.tangent = other.tangent = direction_of(plus(one.tangent, other.tangent));
  one.normal = other.normal = direction_of(plus(one.normal, other.normal));
}

class SplineReader {
 public:
  explicit SplineReader(const Json& given)
      : given_(given),
        sides_(count_in(given["radial_resolution"], 6)),
        steps_(count_in(given["tubular_resolution"], 12)),
        is_smooth_(given["shading"].text() == "smooth") {
    const NamedPoints points(given["vertices"]);
    const std::vector<Json> listed = given["handles"].members();
    std::map<std::string, Json> handles;
    for (const Json& handle : listed) {
      handles[handle.key()] = handle;
    }
    const auto at = [&](const Json& key) { return points.at(key.text()); };
    for (const Json& curve : given["curves"].members()) {
      curves_.push_back(
          {{at(curve["start"]), at(curve["start_ctrl"]), at(curve["end_ctrl"]), at(curve["end"])},
           handles[curve["start_handle"].text()],
           handles[curve["end_handle"].text()]});
    }
    is_closed_ = given["cyclic"].flag() && !curves_.empty() && !listed.empty();
    if (is_closed_) {
      const Json& last = listed.back();
      const Json& first = listed.front();
      curves_.push_back(
          {{at(last["joint"]), at(last["control2"]), at(first["control1"]), at(first["joint"])},
           last,
           first});
    }
  }

  [[nodiscard]] std::uint64_t face_count() const {
    return std::uint64_t{curves_.size()} * steps_ * sides_;
  }

  /// Its UVs span 0 to 1.
  [[nodiscard]] std::vector<Polygon> polygons() const {
    const std::vector<TubeRings> rings = make_rings();
    const std::vector<std::vector<double>> us = make_us(rings);
    const double radius = read_measure(given_["radius_multiplier"], 1);
    std::vector<Polygon> polygons;
    for (std::size_t curve = 0; curve < rings.size(); ++curve) {
      const auto corner = [&](std::size_t step, std::size_t side) {
        return corner_of(rings[curve][step], radius, us[curve][step], side);
      };
      for (std::size_t step = 0; step < steps_; ++step) {
        for (std::size_t side = 0; side < sides_; ++side) {
          polygons.push_back({{corner(step, side), corner(step + 1, side),
                               corner(step + 1, side + 1), corner(step, side + 1)}});
        }
      }
    }
    return polygons;
  }

 private:
  static std::size_t count_in(const Json& value, double usual) {
    return static_cast<std::size_t>(
        std::clamp<double>(value.number(usual), 1, most_spline_faces + 1));
  }

  /// Each normal is carried on from the one before, so that the tube does not twist.
  [[nodiscard]] std::vector<TubeRings> make_rings() const {
    std::vector<TubeRings> rings;
    std::optional<Vector> carried;
    for (const SplineCurve& curve : curves_) {
      const bool closes = is_closed_ && &curve == &curves_.back();
      TubeRings own;
      for (std::size_t step = 0; step <= steps_; ++step) {
        const double share = static_cast<double>(step) / static_cast<double>(steps_);
        TubeRing& ring = own.emplace_back(ring_at(curve, share));
        const Vector up = std::abs(ring.tangent[1]) > 0.999'999 ? Vector{1, 0, 0} : Vector{0, 1, 0};
        ring.normal = normal_across(
            ring.tangent, closes ? between(rings.back().back().normal, rings[0][0].normal, share)
                                 : carried.value_or(up));
        if (step == 0 && !rings.empty() && rings.back().back().center == ring.center) {
          join_rings(rings.back().back(), ring);
        }
        carried = ring.normal;
      }
      rings.push_back(std::move(own));
    }
    if (is_closed_) {
      join_rings(rings.back().back(), rings[0][0]);
    }
    return rings;
  }

  /// For each ring: by length, by count, or from 0 to 1 on every curve.
  [[nodiscard]] std::vector<std::vector<double>> make_us(
      const std::vector<TubeRings>& rings) const {
    const std::string mode = given_["uv_mode"].text();
    const bool restarts = mode == "per_segment";
    const bool counts = restarts || mode == "uniform";
    std::vector<std::vector<double>> us;
    double total = 0;
    for (const TubeRings& own : rings) {
      total = restarts ? 0 : total;
      std::vector<double>& row = us.emplace_back(1, total);
      for (std::size_t step = 1; step < own.size(); ++step) {
        row.push_back(total +=
                      counts ? 1 : source::distance(own[step - 1].center, own[step].center));
      }
    }
    for (std::vector<double>& row : us) {
      std::ranges::for_each(row, [&](double& u) { u = total > 0 ? u / total : 0; });
    }
    return us;
  }

  [[nodiscard]] Polygon::Corner corner_of(const TubeRing& ring, double radius, double u,
                                          std::size_t side) const {
    const double share = static_cast<double>(side) / static_cast<double>(sides_);
    const double angle = 360 * share - ring.tilt;
    const Vector outwards =
        source::weighted_sum(-cos_degrees(angle), ring.normal, sin_degrees(angle),
                             direction_of(source::cross(ring.tangent, ring.normal)));
    return {source::weighted_sum(1, ring.center, radius * ring.radius, outwards),
            {u, 1 - share},
            is_smooth_ ? outwards : Vector()};
  }

  const Json& given_;
  std::size_t sides_;
  std::size_t steps_;
  bool is_smooth_;
  bool is_closed_ = false;
  std::vector<SplineCurve> curves_;
};

}  // namespace

std::vector<Polygon> read_spline(const Json& given, ProjectTextures& textures,
                                 std::size_t& faces_left) {
  if (given["render_mode"].text() == "path") {
    return {};
  }
  const SplineReader reader(given);
  if (reader.face_count() > faces_left) {
    refuse("with it, the project's splines have more than ", most_spline_faces, " faces");
  }
  faces_left -= static_cast<std::size_t>(reader.face_count());
  const source::Matrix placement = placement_of_mesh(given);
  std::vector<Polygon> polygons = reader.polygons();
  const std::size_t texture = textures.use(given["texture"]);
  const auto [width, height] = textures.uv_size_of(texture);
  for (Polygon& polygon : polygons) {
    polygon.texture = texture;
    transform_polygon(placement, polygon);
    for (Polygon::Corner& corner : polygon.corners) {
      corner.uv = {corner.uv[0] * width, corner.uv[1] * height};
    }
  }
  return polygons;
}

}  // namespace tactus::detail::bedrock
