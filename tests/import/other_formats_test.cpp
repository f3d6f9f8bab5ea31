#include "support/files.hpp"
#include "support/results.hpp"
#include "tactus/import/import.hpp"

namespace tactus::test {
namespace {

std::string error_of_input(const std::filesystem::path& input) {
  const Result<Imported> imported = import_models({&input, 1});
  return imported ? "" : imported.error().message;
}

TEST(OtherFormats, EachIsNamedWithItsRouteAloneOrInAFolder) {
  using namespace std::string_literals;
  const std::vector<std::array<std::string, 3>> cases{
      {"a.fbx", "", "FBX is read through Godot"},
      {"A.FBX", "; FBX 7.4.0 project file", "Export As, glTF 2.0 Scene"},
      {"download", "Kaydara FBX Binary  \0\x1a"s, "FBX is read through Godot"},
      {"a.txt", "; FBX 6.1.0 project file", "FBX is read through Godot"},
      {"a.Dae", "<COLLADA/>", "COLLADA is read through Godot"},
      {"a.blend", "BLENDER", "In Blender, choose"},
      {"a.ase", "", "Export Sprite Sheet"},
      {"a.aseprite", "", "Export Sprite Sheet"}};
  for (const auto& [name, contents, advice] : cases) {
    TemporaryFolder folder;
    folder.write("skin.png", "");
    const std::string message = error_of_input(folder.write(name, contents));
    EXPECT_TRUE(contains(message, name + ": "));
    EXPECT_TRUE(contains(message, advice));
    EXPECT_EQ(error_of_input(folder.path()), message);
  }
}

TEST(OtherFormats, DoNotHideTheirExportsOrAMissingFile) {
  TemporaryFolder folder;
  folder.write("a.fbx", "");
  folder.write("a.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{"name": "root"}]})");
  EXPECT_EQ(error_of_input(folder.path()), "");
  EXPECT_TRUE(contains(error_of_input(folder.path() / "gone.fbx"), "cannot"));
}

}  // namespace
}  // namespace tactus::test
