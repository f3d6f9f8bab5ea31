#include "blockbench/projects.hpp"

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include "import/pictures/codec.hpp"
#include "source/geometry.hpp"

namespace tactus::test {
namespace {

template <std::size_t Size>
std::array<double, Size> to_thousandths(std::array<double, Size> numbers) {
  for (double& number : numbers) {
    number = std::round(number * 1000) / 1000;
  }
  return numbers;
}

source::Matrix matrix_in(const ModelPose& pose, std::size_t joint) {
  source::Matrix matrix{};
  for (std::size_t row = 0; row < matrix.size(); ++row) {
    std::ranges::copy(pose.matrix(joint)[row], matrix[row].begin());
  }
  return matrix;
}

}  // namespace

std::string project_text(const std::string& format, const std::string& fields) {
  return R"({"meta": {"format_version": "5.0", "model_format": ")" + format + "\"}, " + fields +
         '}';
}

Imported import_project(const std::string& format, const std::string& fields) {
  return must(import_files({{"a.bbmodel", project_text(format, fields)}}));
}

std::string arm_outliner() {
  return R"("outliner": [{"uuid": "r", "name": "root", "children": [
      "e", {"uuid": "t", "name": "tip", "origin": [16, 0, 0]}]}])";
}

std::string clip_with(const std::string& animators) {
  return R"("animations": [{"uuid": "c", "name": "a", "loop": "hold", "length": 1, "animators": {)" +
         animators + "}}]";
}

std::string key_at(const std::string& channel, double time, const std::string& point) {
  return R"({"channel": ")" + channel + R"(", "time": )" + std::to_string(time) +
         R"(, "data_points": [{)" + point + "}]}";
}

std::string png_file(const Picture& picture) {
  const std::vector<std::byte> bytes = detail::encode_texture(picture);
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::string data_uri(const Picture& picture) {
  namespace iterators = boost::archive::iterators;
  using Encoder = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
  const std::string file = png_file(picture);
  return "data:image/png;base64," +
         std::string(Encoder(file.data()), Encoder(file.data() + file.size()));
}

std::vector<PosedVertex> vertices_of(const source::Model& model, std::string_view clip,
                                     Fixed tick) {
  const Pack pack = must(bake(model)).pack;
  ModelPose pose(pack.rig());
  const Layer layer{.clip = pack.find_clip(clip), .position = tick};
  must(Poser(pack.rig()).pose({&layer, clip.empty() ? 0U : 1U}, pose));
  std::vector<PosedVertex> vertices;
  for (const source::Surface& surface : model.meshes.at(0).surfaces) {
    std::vector<PosedVertex> own(surface.positions.size());
    for (const auto& [index, binding, weight] : surface.influences) {
      const auto& [joint, inverse_bind] = model.skins.at(0).bindings.at(binding);
      const source::Matrix skin = source::multiply(matrix_in(pose, joint), inverse_bind);
      PosedVertex& vertex = own.at(index);
      vertex.position = source::weighted_sum(
          1, vertex.position, 16 * weight, source::transform_point(skin, surface.positions[index]));
      vertex.normal = source::weighted_sum(
          1, vertex.normal, weight, source::transform_direction(skin, surface.normals[index]));
      vertex.uv = surface.uvs[index];
    }
    for (const auto& [position, normal, uv] : own) {
      vertices.push_back({to_thousandths(position), to_thousandths(normal), to_thousandths(uv)});
    }
  }
  return vertices;
}

std::set<Vector> points_of(const source::Model& model, std::string_view clip, Fixed tick) {
  std::set<Vector> points;
  for (const PosedVertex& vertex : vertices_of(model, clip, tick)) {
    points.insert(vertex.position);
  }
  return points;
}

std::size_t triangle_count(const source::Model& model) {
  std::size_t count = 0;
  for (const source::Surface& surface : model.meshes.at(0).surfaces) {
    count += surface.triangles.size();
  }
  return count;
}

Vector joint_place(const Pack& pack, std::string_view joint, std::string_view clip, Fixed tick,
                   const std::map<std::string, double>& variables) {
  const source::Matrix matrix =
      matrix_in(pose_at(pack, clip, tick, variables), pack.rig().find_joint(joint).value());
  return to_thousandths(source::scaled(source::position(matrix), 16));
}

testing::AssertionResult warns_of(const Imported& imported, const Names& texts) {
  Names warnings = imported.warnings;
  warnings.insert(warnings.end(), imported.mesh_warnings.begin(), imported.mesh_warnings.end());
  const auto is_given = [&](const std::string& text) {
    return std::ranges::any_of(warnings, [&](const std::string& warning) {
      return warning.find(text) != std::string::npos;
    });
  };
  if (warnings.size() != texts.size() || !std::ranges::all_of(texts, is_given)) {
    return testing::AssertionFailure() << "the warnings are " << testing::PrintToString(warnings);
  }
  return testing::AssertionSuccess();
}

}  // namespace tactus::test
