#include <algorithm>
#include <fstream>

#include <nlohmann/json.hpp>

#include "bedrock/oracle.hpp"

namespace tactus::test {
namespace {

using Json = nlohmann::ordered_json;

Json load(const std::filesystem::path& file) {
  return Json::parse(std::ifstream(file), nullptr, true, true);
}

std::string text_of(const Json& value) {
  return value.is_string() ? value.get<std::string>() : value.dump();
}

Triple triple_of(const Json& holder, const char* name, const Triple& signs = {1, 1, 1}) {
  Triple triple{};
  for (std::size_t axis = 0; axis < 3 && holder.contains(name); ++axis) {
    triple[axis] = std::stod(text_of(holder[name][axis])) * signs[axis];
  }
  return triple;
}

std::array<std::string, 3> terms_of(const Json& value) {
  if (value.is_object()) {
    return value.contains("vector") ? terms_of(value["vector"])
                                    : terms_of(Json::array({value["x"], value["y"], value["z"]}));
  }
  const Json list = value.is_array() ? value : Json::array({value});
  return {text_of(list[0]), text_of(list[1 % list.size()]), text_of(list[2 % list.size()])};
}

RealKey key_with_easing(double time, const Json& given) {
  RealKey key{time};
  if (given.is_object()) {
    key.interpolation = given.value("lerp_mode", given.value("interpolation", ""));
    key.easing = given.contains("easing") ? in_lower_case(text_of(given["easing"])) : "";
    for (const Json& argument : given.value("easingArgs", Json())) {
      key.easing_arguments.push_back(argument);
    }
  }
  return key;
}

std::vector<RealKey> channel_of(const Json& given) {
  const bool has_times = given.is_object() && !given.contains("vector") && !given.contains("post");
  const Json by_time = has_times ? given : Json{{"0", given}};
  std::vector<RealKey> keys;
  for (const auto& [time, value] : by_time.items()) {
    if (std::isalpha(static_cast<unsigned char>(time[0])) == 0) {
      RealKey& key = keys.emplace_back(key_with_easing(std::stod(time), value));
      key.post = terms_of(value.contains("post") ? value["post"] : value);
      key.pre = value.contains("pre") ? terms_of(value["pre"]) : key.post;
    }
  }
  return keys;
}

void add_bedrock_file(const Json& file, BedrockOracle& oracle) {
  for (const Json& geometry : file.value("minecraft:geometry", file)) {
    const bool is_first = geometry.contains("bones") && oracle.bones.empty();
    for (const Json& bone : is_first ? geometry["bones"] : Json()) {
      oracle.bones[in_lower_case(bone["name"])] = {in_lower_case(bone.value("parent", "")),
                                                   triple_of(bone, "pivot", {-1, 1, 1}),
                                                   triple_of(bone, "rotation", {-1, -1, 1})};
    }
  }
  const Json clips = file.value("animations", Json());
  for (const auto& [name, given] : clips.items()) {
    RealClip& clip = oracle.clips[name];
    clip.loops = given.value("loop", Json()) == true;
    clip.overrides = given.value("override_previous_animation", false);
    clip.blend_weight = text_of(given.value("blend_weight", Json(1)));
    const Json bones = given.value("bones", Json());
    for (const auto& [bone_name, channels] : bones.items()) {
      RealClip::Bone& bone = clip.bones[in_lower_case(bone_name)];
      bone.is_detached = channels.contains("relative_to");
      for (const char* channel : {"rotation", "position", "scale"}) {
        if (channels.contains(channel)) {
          bone.keys[channel] = channel_of(channels[channel]);
        }
      }
    }
  }
}

void add_groups(const Json& file, const Json& nodes, const std::string& parent,
                std::map<std::string, std::string>& names, BedrockOracle& oracle) {
  for (const Json& node : nodes) {
    if (!node.is_object()) {
      continue;
    }
    Json group = node;
    for (const Json& listed : file.value("groups", Json())) {
      group = listed["uuid"] == node["uuid"] ? listed : group;
    }
    const std::string name = names[group["uuid"]] = in_lower_case(group["name"]);
    oracle.bones[name] = {parent, triple_of(group, "origin"), triple_of(group, "rotation")};
    add_groups(file, node["children"], name, names, oracle);
  }
}

RealKey project_key(const Json& given) {
  RealKey key = key_with_easing(given["time"], given);
  key.pre = terms_of(given["data_points"].front());
  key.post = terms_of(given["data_points"].back());
  const bool has_handles = given.contains("bezier_left_time");
  key.left_time = has_handles ? triple_of(given, "bezier_left_time") : Triple{-0.1, -0.1, -0.1};
  key.right_time = has_handles ? triple_of(given, "bezier_right_time") : Triple{0.1, 0.1, 0.1};
  key.left_value = triple_of(given, "bezier_left_value");
  key.right_value = triple_of(given, "bezier_right_value");
  return key;
}

void add_project(const Json& file, BedrockOracle& oracle) {
  oracle.has_editor_signs = text_of(file["meta"]["format_version"]).starts_with('5');
  std::map<std::string, std::string> names;
  add_groups(file, file["outliner"], "", names, oracle);
  for (const Json& given : file.value("animations", Json())) {
    RealClip& clip = oracle.clips[given["name"]];
    clip.loops = given["loop"] == "loop";
    clip.blend_weight = given.value("blend_weight", "");
    const Json animators = given.value("animators", Json());
    for (const auto& [id, animator] : animators.items()) {
      if (names.contains(id)) {
        RealClip::Bone& bone = clip.bones[names[id]];
        bone.is_detached = animator.value("rotation_global", false);
        for (const Json& key : animator.value("keyframes", Json())) {
          bone.keys[key["channel"]].push_back(project_key(key));
        }
      }
    }
  }
}

}  // namespace

std::string in_lower_case(std::string text) {
  for (char& letter : text) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return text;
}

BedrockOracle BedrockOracle::read(const std::filesystem::path& path) {
  BedrockOracle oracle;
  if (path.extension() == ".bbmodel") {
    add_project(load(path), oracle);
  } else {
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(path)) {
      if (file.extension() == ".json") {
        add_bedrock_file(load(file), oracle);
      }
    }
  }
  for (auto& [name, clip] : oracle.clips) {
    for (auto& [bone_name, bone] : clip.bones) {
      for (auto& [channel, keys] : bone.keys) {
        std::ranges::stable_sort(keys, {}, &RealKey::time);
      }
    }
  }
  return oracle;
}

}  // namespace tactus::test
