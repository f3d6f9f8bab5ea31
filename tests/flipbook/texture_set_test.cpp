#include "flipbook/tile_fixture.hpp"
#include "support/files.hpp"

namespace tactus::test {
namespace {

/// One pixel, as the simplest TGA file.
std::string tga_of(Rgba pixel) {
  const std::array<std::uint8_t, 22> bytes{
      0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 32, 8, pixel.b, pixel.g, pixel.r, pixel.a};
  return {bytes.begin(), bytes.end()};
}

TileFixture with_texture_set(const std::string& layers) {
  TemporaryFolder pack;
  pack.write("lava.tga", tga_of({1, 2, 3, 255}));
  pack.write("map.tga", tga_of({200, 255, 55, 255}));
  pack.write("lava.texture_set.json",
             R"({"minecraft:texture_set": {"color": "lava", )" + layers + "}}");
  const auto list = pack.write("flipbook_textures.json", R"([{"flipbook_texture": "lava"}])");
  return {.imported = must(import_tiles({&list, 1}))};
}

Rgba specular_of(const std::string& layers) {
  const TileFixture fixture = with_texture_set(layers);
  EXPECT_EQ(fixture.messages(), "");
  return fixture.tile("lava.tga").frames[0].specular.pixels.at(0);
}

TEST(TextureSets, BecomeLabPbrMaps) {
  EXPECT_EQ(specular_of(R"("metalness_emissive_roughness": "map")"), (Rgba{200, 255, 0, 254}));
  EXPECT_EQ(specular_of(R"("metalness_emissive_roughness_subsurface": "map")"),
            (Rgba{200, 255, 255, 254}));
  EXPECT_EQ(specular_of(R"("metalness_emissive_roughness": [0, 40, 255])"), (Rgba{0, 10, 0, 40}));
  EXPECT_EQ(specular_of(R"("metalness_emissive_roughness": "#0028ff")"), (Rgba{0, 10, 0, 40}));
  EXPECT_EQ(with_texture_set(R"("normal": "map")").tile("lava.tga").frames[0].normal.pixels.at(0),
            (Rgba{200, 255, 255, 255}));
}

TEST(TextureSets, AFaultCostsOnlyThatMap) {
  const TileFixture fixture =
      with_texture_set(R"("normal": "gone", "metalness_emissive_roughness": "map")");
  EXPECT_FALSE(fixture.tile("lava.tga").frames[0].specular.empty());
  EXPECT_TRUE(contains(fixture.messages(),
                       "\"normal\" of its texture set is left out: the image \"gone.png\""));
  EXPECT_TRUE(
      contains(with_texture_set("oops").messages(), "\"lava.texture_set.json\" is left out"));
}

}  // namespace
}  // namespace tactus::test
