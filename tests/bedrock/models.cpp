#include "bedrock/models.hpp"

#include <algorithm>

#include "molang/evaluate.hpp"
#include "support/files.hpp"

namespace tactus::test {

const char* const stick_geometry = R"({"minecraft:geometry": [{
    "description": {"identifier": "geometry.stick"},
    "bones": [{"name": "root"}, {"name": "tip", "parent": "root", "pivot": [0, 16, 0]}]}]})";

Result<Imported> import_files(const Files& files, const ImportOptions& options) {
  TemporaryFolder folder;
  for (const auto& [name, text] : files) {
    folder.write(name, text);
  }
  return import_models({&folder.path(), 1}, options);
}

Pack bake_path(const std::filesystem::path& path) {
  return must(bake(must(import_models({&path, 1})).model)).pack;
}

std::filesystem::path imp_folder() {
  return TESTS_FOLDER "/bedrock/imp";
}

Pack make_imp() {
  const std::filesystem::path folder = imp_folder();
  source::Model model = must(import_models({&folder, 1})).model;
  model.clips.at(1).properties.push_back(track_of("glow", {{0, 0.0}, {30, 1.0}}));
  return must(bake(model)).pack;
}

std::vector<std::filesystem::path> real_bedrock_models() {
  std::vector<std::filesystem::path> models;
  const std::optional<std::filesystem::path> data = real_data("bedrock");
  if (!data) {
    return models;
  }
  for (const std::filesystem::path& file : std::filesystem::recursive_directory_iterator(*data)) {
    if (file.extension() == ".bbmodel" || file.extension() == ".json") {
      models.push_back(file.extension() == ".json" ? file.parent_path() : file);
    }
  }
  std::ranges::sort(models);
  models.erase(std::unique(models.begin(), models.end()), models.end());
  return models;
}

Files stick_files(const std::string& clips, const std::string& controllers,
                  const std::string& scripts) {
  Files files{{"stick.geo.json", stick_geometry},
              {"clips.json", R"({"animations": {)" + clips + "}}"},
              {"controllers.json", R"({"animation_controllers": {)" + controllers + "}}"}};
  if (!scripts.empty()) {
    files["entity.json"] =
        R"({"minecraft:client_entity": {"description": {"scripts": {)" + scripts + "}}}}";
  }
  return files;
}

Pack stick_pack(const std::string& clips, const std::string& controllers,
                const std::string& scripts) {
  return must(bake(must(import_files(stick_files(clips, controllers, scripts))).model)).pack;
}

ModelPose pose_at(const Pack& pack, std::string_view clip, Fixed tick, const Variables& variables) {
  const molang::Memory memory = memory_of(*pack.molang(), variables);
  const Layer layer{.clip = pack.find_clip(clip), .position = tick, .variables = &memory};
  ModelPose pose(pack.rig());
  must(Poser(pack.rig()).pose({&layer, 1}, pose));
  return pose;
}

StickScene::StickScene(const Pack& pack, const WorldOptions& options)
    : TestScene(must(Library::create({.packs = {{pack}}})), options), rig_(pack.rig()) {}

void StickScene::set(std::string_view name, double value) {
  must(world.set_variable(entity, name, number_of(value)));
}

double StickScene::get(std::string_view name) {
  return real_of(sample().variable(name).value_or(0));
}

double StickScene::shift() {
  ModelPose pose(rig_);
  must(Poser(rig_).pose(sample(), pose));
  return std::round(pose.matrix(0)[2][3] * 16'000) / 1000;
}

}  // namespace tactus::test
