#include "support/gltf_file.hpp"

#include <cstdint>
#include <map>

#include <nlohmann/json.hpp>

namespace tactus::test {
namespace {

using Json = nlohmann::ordered_json;

template <typename Number>
void append(std::string& bytes, Number number) {
  bytes.append(reinterpret_cast<const char*>(&number), sizeof(number));
}

void append(std::string& bytes, double number, Component component) {
  switch (component) {
    case Component::i8:
    case Component::u8:
      return append(bytes, static_cast<std::uint8_t>(static_cast<int>(number)));
    case Component::i16:
    case Component::u16:
      return append(bytes, static_cast<std::uint16_t>(static_cast<int>(number)));
    case Component::u32:
      return append(bytes, static_cast<std::uint32_t>(number));
    case Component::f32:
      return append(bytes, static_cast<float>(number));
  }
}

void pad(std::string& bytes, char filler) {
  bytes.resize((bytes.size() + 3) / 4 * 4, filler);
}

/// Appends to an array, making it if need be, and returns the new item's index.
int push(std::string& text, const std::string& pointer, const Json& item) {
  Json document = Json::parse(text);
  Json& array = document[Json::json_pointer(pointer)];
  array.push_back(item);
  text = document.dump();
  return static_cast<int>(array.size()) - 1;
}

}  // namespace

GltfFile::GltfFile(const std::string& nodes)
    : json_(R"({"asset": {"version": "2.0"}, "nodes": )" + nodes + "}") {}

GltfFile& GltfFile::set(const std::string& pointer, const std::string& json) {
  Json document = Json::parse(json_);
  document[Json::json_pointer(pointer)] = Json::parse(json);
  json_ = document.dump();
  return *this;
}

GltfFile& GltfFile::erase(const std::string& pointer) {
  Json document = Json::parse(json_);
  const Json::json_pointer member(pointer);
  document.at(member.parent_pointer()).erase(member.back());
  json_ = document.dump();
  return *this;
}

int GltfFile::add_view(const std::vector<double>& numbers, Component component) {
  std::string bytes;
  for (const double number : numbers) {
    append(bytes, number, component);
  }
  return add_view(bytes);
}

int GltfFile::add_view(std::string_view bytes) {
  const std::size_t start = binary_.size();
  binary_ += bytes;
  const Json view{{"buffer", 0}, {"byteOffset", start}, {"byteLength", binary_.size() - start}};
  pad(binary_, '\0');
  set("/buffers/0/byteLength", std::to_string(binary_.size()));
  return push(json_, "/bufferViews", view);
}

int GltfFile::add_accessor(const std::vector<double>& numbers, const std::string& type,
                           Component component) {
  const std::map<std::string, std::size_t> widths{
      {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
  const int view = add_view(numbers, component);
  return push(json_, "/accessors",
              {{"bufferView", view},
               {"componentType", component},
               {"count", numbers.size() / widths.at(type)},
               {"type", type}});
}

GltfFile& GltfFile::animate(const Keys& keys, int animation) {
  const std::map<std::string, std::string> types{
      {"translation", "VEC3"}, {"rotation", "VEC4"}, {"scale", "VEC3"}, {"weights", "SCALAR"}};
  const int input = add_accessor(keys.times, "SCALAR");
  const int output = add_accessor(keys.output, types.at(keys.path));
  const std::string root = "/animations/" + std::to_string(animation);
  const int sampler =
      push(json_, root + "/samplers",
           {{"input", input}, {"output", output}, {"interpolation", keys.interpolation}});
  push(json_, root + "/channels",
       {{"sampler", sampler}, {"target", {{"node", keys.node}, {"path", keys.path}}}});
  return *this;
}

GltfFile& GltfFile::animate_pointer(const std::string& pointer, const std::vector<double>& times,
                                    const std::vector<double>& output, int animation) {
  animate({0, "weights", times, output, "STEP"}, animation);
  const std::string channels = "/animations/" + std::to_string(animation) + "/channels";
  const std::size_t last = Json::parse(get(channels)).size() - 1;
  Json target{{"path", "pointer"}};
  target["extensions"]["KHR_animation_pointer"]["pointer"] = pointer;
  return set(channels + '/' + std::to_string(last) + "/target", target.dump());
}

int GltfFile::add_triangle(int morph_targets) {
  Json primitive;
  primitive["attributes"]["POSITION"] = add_accessor({0, 0, 0, 1, 0, 0, 0, 2, 0}, "VEC3");
  primitive["indices"] = add_accessor({0, 1, 2}, "SCALAR", Component::u16);
  for (int target = 1; target <= morph_targets; ++target) {
    const int offsets = add_accessor({0, 0, 0.1 * target, 0, 0, 0, 0, 0, 0}, "VEC3");
    primitive["targets"].push_back({{"POSITION", offsets}});
  }
  return push(json_, "/meshes", {{"primitives", Json::array({primitive})}});
}

std::string GltfFile::get(const std::string& pointer) const {
  return Json::parse(json_).at(Json::json_pointer(pointer)).dump();
}

std::vector<std::string> GltfFile::leaves() const {
  const Json flat = Json::parse(json_).flatten();
  std::vector<std::string> pointers;
  for (const auto& leaf : flat.items()) {
    pointers.push_back(leaf.key());
  }
  return pointers;
}

std::string GltfFile::json(const std::string& uri) const {
  return uri.empty() ? json_ : GltfFile(*this).set("/buffers/0/uri", Json(uri).dump()).json_;
}

std::string GltfFile::glb() const {
  std::string text = json_;
  pad(text, ' ');
  std::string chunks;
  append(chunks, static_cast<std::uint32_t>(text.size()));
  chunks += "JSON" + text;
  if (!binary_.empty()) {
    append(chunks, static_cast<std::uint32_t>(binary_.size()));
    chunks += std::string("BIN\0", 4) + binary_;
  }
  std::string file = "glTF";
  append(file, std::uint32_t{2});
  append(file, static_cast<std::uint32_t>(12 + chunks.size()));
  return file + chunks;
}

std::filesystem::path GltfFile::save(TemporaryFolder& folder, const std::string& name) const {
  return folder.write(name, glb());
}

GltfFile three_joint_arm() {
  return GltfFile(R"([{"name": "a", "children": [1]},
                      {"name": "b", "children": [2], "translation": [0, 1, 0]},
                      {"name": "c", "translation": [0, 1, 0]}])")
      .set("/skins/0/joints", "[0, 1, 2]");
}

GltfFile complete_arm() {
  GltfFile file = three_joint_arm();
  file.animate({1, "rotation", {0, 1}, {0, 0, 0, 1, 0, 0, 0.6, 0.8}});  // Accessors 0 and 1.
  file.animate({3, "weights", {0, 0.5}, {0, 1}, "STEP"});               // 2 and 3.
  file.add_triangle(1);                                                 // 4 to 6.
  file.add_accessor({0, 0, 0, 0, 0, 1, 0, 0, 2, 0, 0, 0}, "VEC4", Component::u8);
  file.add_accessor({1, 0, 0, 0, 0.5, 0.5, 0, 0, 1, 0, 0, 0}, "VEC4");
  std::vector<double> inverse_binds;
  for (const double y : {0, -1, -2}) {
    inverse_binds.insert(inverse_binds.end(), {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, y, 0, 1});
  }
  file.add_accessor(inverse_binds, "MAT4");
  file.add_view({1}, Component::u8);  // Views 10 and 11.
  file.add_view({0, 0, 0.5}, Component::f32);
  return file.set("/meshes/0/primitives/0/attributes/JOINTS_0", "7")
      .set("/meshes/0/primitives/0/attributes/WEIGHTS_0", "8")
      .set("/skins/0/inverseBindMatrices", "9")
      .set("/accessors/6/sparse", R"({"count": 1, "values": {"bufferView": 11},
                                      "indices": {"bufferView": 10, "componentType": 5121}})")
      .set("/bufferViews/4/byteStride", "12")
      .set("/nodes/3", R"({"name": "body", "mesh": 0, "skin": 0, "weights": [0.25]})")
      .set("/nodes/0/matrix", "[0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 1, 2, 3, 1]")
      .set("/nodes/2/rotation", "[0.6, 0, 0, 0.8]")
      .set("/nodes/2/scale", "[1, 2, 3]")
      .set("/animations/0/name", R"("Bend")")
      .set("/scenes/0/nodes", "[0, 3]");
}

}  // namespace tactus::test
