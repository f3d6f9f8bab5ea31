#include "import/blockbench/keys.hpp"

#include <algorithm>
#include <set>
#include <sstream>

#include "import/bedrock/geometry/geometry.hpp"
#include "math/components.hpp"
#include "math/text.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail::bedrock {
namespace {

/// Before version 3.7 a key was its own one point.
std::vector<Json> points_of(const Json& key) {
  std::vector<Json> points = key["data_points"].items();
  for (Json& point : points) {
    point = point["values"] ? point["values"] : point;
  }
  return points.empty() ? std::vector{key} : points;
}

std::string label_of_key(const Json& key) {
  return printable(channel_of_key(key)) + ": at " + printable(id_of(key["time"]));
}

source::Term read_component(const Json& value, double usual, double sign, Warnings& warnings) {
  source::Term term = value ? read_term(value, warnings) : source::Term{usual};
  // The editor shows the value of the last statement, where the game would have 0.
  term.expression.erase(term.expression.find_last_not_of("; \t\r\n") + 1);
  term.number *= sign;
  term.is_negated = sign < 0 && !term.expression.empty();
  return term;
}

LooseKey read_project_key(const Json& given, const ProjectFormat& format, Warnings& warnings) {
  constexpr double usual_handle = 0.1;
  const std::string channel = channel_of_key(given);

  // From version 5, keys have the editor's signs.
  Vector signs{1, 1, 1};
  if (format.version.first >= 5 && channel != "scale") {
    signs = channel == "rotation" ? mirror_angles(signs) : mirror_point(signs);
  }
  const Vector in_times =
      read_triple(given["bezier_left_time"], {-usual_handle, -usual_handle, -usual_handle});
  const Vector out_times =
      read_triple(given["bezier_right_time"], {usual_handle, usual_handle, usual_handle});
  const Vector in_values = read_triple(given["bezier_left_value"]);
  const Vector out_values = read_triple(given["bezier_right_value"]);
  const std::vector<Json> points = points_of(given);
  const double usual = channel == "scale" ? 1 : 0;
  source::EulerKey key{.time = given["time"].number()};
  for (std::size_t axis = 0; axis < signs.size(); ++axis) {
    const std::string_view name = std::string_view("xyz").substr(axis, 1);
    key.pre[axis] = read_component(points.front()[name], usual, signs[axis], warnings);
    key.post[axis] = points.size() == 1
                         ? key.pre[axis]
                         : read_component(points.back()[name], usual, signs[axis], warnings);
    key.in_handles[axis] = {in_times[axis], in_values[axis] * signs[axis]};
    key.out_handles[axis] = {out_times[axis], out_values[axis] * signs[axis]};
  }
  return {key, interpolation_named(given["interpolation"].text()), given};
}

/// For a format whose keys turn a bone from its rest, where others add to its angles.
void turn_from_rest(const Vector& rest, std::array<source::Term, 3>& terms) {
  if (std::ranges::all_of(terms, &std::string::empty, &source::Term::expression)) {
    const Vector turn = mirror_angles({terms[0].number, terms[1].number, terms[2].number});
    const auto [x, y, z] =
        mirror_angles(minus(angles_of(compose(rotation_of(rest), rotation_of(turn))), rest));
    terms = {source::Term{x}, source::Term{y}, source::Term{z}};
  }
}

/// Repeats the last key before the start and the first after the end, where there is room.
void wrap_around(std::vector<LooseKey>& keys, double length) {
  if (keys.size() < 2) {
    return;
  }
  auto [first, last] =
      std::ranges::minmax(keys, {}, [](const LooseKey& one) { return one.key.time; });
  if (last.key.time - first.key.time < length) {
    first.key.time += length;
    last.key.time -= length;
    keys.insert(keys.end(), {first, last});
  }
}

void add_effect_key(const Json& key, source::Clip& clip, Warnings& warnings) {
  const std::string channel = channel_of_key(key);
  const double time = read_measure(key["time"]);
  for (const Json& point : points_of(key)) {
    if (channel == "sound") {
      add_sound(time, point, clip.events);
    } else if (channel == "particle") {
      add_particle(time, point, clip.events);
    } else if (channel == "timeline") {
      // The editor exports each line as a key of its own.
      std::istringstream lines((point["script"] ? point["script"] : point["instructions"]).text());
      for (std::string line; std::getline(lines, line);) {
        add_timeline_text(time, line.substr(0, line.find('\r')), clip, warnings);
      }
    } else {
      refuse("it is a kind of key that only a plug-in knows");
    }
  }
}

}  // namespace

/// The oldest files number them.
std::string channel_of_key(const Json& key) {
  constexpr std::array numbered{"rotation", "position", "scale"};
  const std::string name = id_of(key["channel"]);
  for (std::size_t index = 0; index < numbered.size(); ++index) {
    if (name == std::to_string(index)) {
      return numbered[index];
    }
  }
  return name.empty() ? numbered[0] : name;
}

std::vector<source::EulerKey> read_project_channel(std::span<const Json> given,
                                                   const ChannelRules& rules,
                                                   const ProjectFormat& format,
                                                   Warnings& warnings) {
  std::vector<LooseKey> keys;
  std::set<double> times;
  for (const Json& key : given) {
    warnings.attempt(label_of_key(key), [&] {
      // Of two keys at one time, the editor shows the first.
      if (times.insert(read_measure(key["time"])).second) {
        keys.push_back(read_project_key(key, format, warnings));
      }
    });
  }
  for (LooseKey& loose : rules.is_spherical ? keys : std::span<LooseKey>()) {
    if (loose.interpolation != SegmentShape::step) {
      loose.interpolation = SegmentShape::spherical;
    }
    if (format.quaternions == ProjectFormat::Quaternions::always) {
      turn_from_rest(rules.rest_angles, loose.key.pre);
      turn_from_rest(rules.rest_angles, loose.key.post);
    }
  }
  wrap_around(keys, rules.wrapped_length);
  return finish_keys(std::move(keys), warnings);
}

void add_effect_keys(std::span<const Json> given, source::Clip& clip, Warnings& warnings) {
  for (const Json& key : given) {
    warnings.attempt("its effects: " + label_of_key(key),
                     [&] { add_effect_key(key, clip, warnings); });
  }
}

}  // namespace tactus::detail::bedrock
