#include "flipbook/tile_fixture.hpp"

namespace tactus::test {
namespace {

/// The fields of an animation, for the picture of that size.
TileFixture with_animation(PictureSize size, const std::string& fields) {
  TileFixture fixture{.pictures = {{"a.png", numbered_cells(1, size.height, {size.width, 1})}}};
  fixture.read("nodes.json", R"({"nodes": {"n": {"tiles": [{"name": "a.png", "animation": {)" +
                                 fields + "}}]}}}");
  return fixture;
}

TileFixture with_strip_of(PictureSize size, const std::string& fields) {
  return with_animation(size, R"("type": "vertical_frames", )" + fields);
}

/// The texture is a JSON string's contents.
TileFixture with_texture(const std::string& texture) {
  TileFixture fixture{.pictures = {{"grid.png", numbered_cells(2, 2, {1, 1})},
                                   {"grid_n.png", numbered_cells(2, 2, {1, 1})},
                                   {"dot.png", Picture::filled({1, 1}, {200, 100, 0, 255})},
                                   {"veil.png", Picture::filled({1, 1}, {0, 0, 255, 51})}}};
  fixture.read("nodes.json", R"({"nodes": {"n": {"tiles": [")" + texture + R"("]}}})");
  return fixture;
}

Picture painted(const std::string& texture) {
  const TileFixture fixture = with_texture(texture);
  EXPECT_EQ(fixture.messages(), "");
  return fixture.imported.tiles.tiles.at(0).frames.at(0).color;
}

Numbers painted_cells(const std::string& texture) {
  Numbers cells;
  for (const Rgba& pixel : painted(texture).pixels) {
    cells.push_back(pixel.r);
  }
  return cells;
}

TEST(LuantiAnimations, RoundAsTheEngineDoes) {
  EXPECT_EQ(with_strip_of({16, 128}, R"("length": 1.5)").times("a.png"), Numbers(8, 187));
  EXPECT_EQ(with_strip_of({16, 48}, R"("length": 2.01)").times("a.png"), Numbers(3, 670));
  EXPECT_EQ(with_strip_of({16, 80}, R"("length": 8.03)").times("a.png"), Numbers(5, 1605));
  EXPECT_EQ(with_strip_of({16, 240}, R"("aspect_w": 41, "aspect_h": 41)").times("a.png"),
            Numbers(16, 62));
  EXPECT_EQ(with_strip_of({16, 32}, R"("length": 140)").times("a.png"), Numbers(2, 4464));
  EXPECT_EQ(with_strip_of({16, 64}, R"("length": -1)").times("a.png"), Numbers(4, 65'286));
  EXPECT_EQ(with_strip_of({16, 256}, R"("length": 0.01)").times("a.png"), Numbers(16, 1));

  const Picture last = with_strip_of({16, 70}, R"("length": 1)").tile("a.png").frames.at(3).color;
  EXPECT_EQ(last.size, (PictureSize{16, 17}));
  EXPECT_EQ(last.at(0, 0).r, 51);
}

TEST(LuantiAnimations, ASheetPlaysRowByRow) {
  TileFixture fixture{.pictures = {{"a.png", numbered_cells(3, 2)}}};
  fixture.read("nodes.json", R"({"nodes": {"n": {"tiles": [{"image": "a.png", "animation":
    {"type": "sheet_2d", "frames_w": 3.0, "frames_h": 2.0, "frame_length": 0.5}}]}}})");
  EXPECT_EQ(fixture.cells("a.png"), (Numbers{0, 1, 2, 3, 4, 5}));
  EXPECT_EQ(fixture.times("a.png"), Numbers(6, 500));
}

TEST(LuantiAnimations, ZerosAreErrorsThatNameTheTile) {
  const std::string error = "error: nodes.json: tile \"a.png\": it has a ";
  EXPECT_TRUE(
      contains(with_strip_of({16, 8}, R"("length": 1)").messages(), error + "frame count of 0"));
  EXPECT_TRUE(
      contains(with_strip_of({16, 32}, R"("length": 0)").messages(), error + "duration of 0"));
  EXPECT_TRUE(contains(with_animation({4, 4}, R"("type": "sheet_2d", "frames_h": 2)").messages(),
                       error + "frame count of 0"));
  EXPECT_TRUE(
      contains(with_strip_of({4, 4}, R"("aspect_w": 0)").messages(), "\"a.png\": the aspect"));
}

TEST(LuantiGames, NameEachWayThatAnImagePlaysAndSurviveABadTile) {
  TileFixture fixture{.pictures = {{"a.png", numbered_cells(1, 2)},
                                   {"a_s.png", numbered_cells(1, 2)},
                                   {"b.png", numbered_cells(1, 1)}}};
  fixture.read("nodes.json", R"({"nodes": {
    "z": {"tiles": [{"name": "a.png", "animation": {"type": "vertical_frames", "length": 4}}]},
    "y": {"tiles": ["gone.png", {"name": "a.png", "animation": {"type": "vertical_frames"}}]},
    "x": {"tiles": ["a.png", "a.png^[brighten", "b.png^[brighten", "a_s.png", null, ""]},
    "w": {"tiles": [["a.png"]]}}})");
  EXPECT_EQ(fixture.times("a.png"), (Numbers{500, 500}));
  EXPECT_EQ(fixture.times("a.png#2"), (Numbers{2000, 2000}));
  EXPECT_EQ(fixture.times("a.png#3"), Numbers{0});
  EXPECT_EQ(fixture.times("a.png^[brighten"), Numbers{0});
  EXPECT_EQ(fixture.tile("b.png").frames[0].color.at(0, 0).r, 127);
  EXPECT_TRUE(fixture.tile("a.png").frames[0].specular.empty()) << "a_s.png is a tile's color";
  EXPECT_TRUE(contains(fixture.messages(), "tile \"gone.png\": the image \"gone.png\" is missing"));
  EXPECT_TRUE(contains(fixture.messages(), "node \"w\""));

  const TileSet set = fixture.baked();
  const std::vector<TileNode::Face>& faces = set.find_node("y")->faces[0];
  ASSERT_EQ(faces.size(), 6);
  EXPECT_FALSE(faces[0].tile);
  EXPECT_EQ(set.tiles()[faces[5].tile.value()].name, "a.png");
}

TEST(LuantiGames, PickThePathFromTheDefinition) {
  const auto look_of = [](const std::string& fields, const std::string& tile = R"("a.png")") {
    TileFixture fixture{.pictures = {{"a.png", numbered_cells(1, 1)}}};
    fixture.read("nodes.json", R"({"nodes": {"n": {)" + fields + R"(, "tiles": [)" + tile + "]}}}");
    return fixture.tile("a.png").look;
  };
  using Alpha = TileLook::Alpha;
  EXPECT_EQ(look_of(R"("drawtype": "normal")"), TileLook{.alpha = Alpha::opaque});
  EXPECT_EQ(look_of(R"("drawtype": "glasslike")"), TileLook{.alpha = Alpha::scissor});
  EXPECT_EQ(look_of(R"("use_texture_alpha": true)").path(), TilePath::array);
  EXPECT_EQ(look_of(R"("drawtype": "nodebox", "use_texture_alpha": true)").alpha, Alpha::blend);
  EXPECT_EQ(look_of(R"("use_texture_alpha": "blend")").path(), TilePath::single_image);
  EXPECT_EQ(look_of(R"("drawtype": "firelike")").path(), TilePath::single_image);
  EXPECT_EQ(look_of(R"("drawtype": "allfaces", "waving": 1)").waving, TileLook::Waving::leaves);
  EXPECT_EQ(
      look_of(R"("drawtype": "mesh")", R"({"name": "a.png", "backface_culling": true})").path(),
      TilePath::array);
  EXPECT_EQ(look_of(R"("drawtype": "liquid")").path(), TilePath::untouched);
  EXPECT_EQ(look_of(R"("drawtype": "flowingliquid")").path(true), TilePath::single_image);
}

TEST(LuantiGames, ATileThatALiquidSharesStillPlaysOnOtherNodes) {
  TileFixture fixture{.pictures = {{"a.png", numbered_cells(1, 2)}}};
  fixture.read("nodes.json", R"({"nodes": {
    "lava": {"drawtype": "liquid",
             "tiles": [{"name": "a.png", "animation": {"type": "vertical_frames"}}]},
    "spout": {"drawtype": "plantlike",
              "tiles": [{"name": "a.png", "animation": {"type": "vertical_frames"}}]}}})");
  const TileSet set = fixture.baked();
  EXPECT_EQ(set.find_tile("a.png")->look.path(), TilePath::single_image);
  EXPECT_EQ(set.find_node("lava")->faces[0][0].look.path(), TilePath::untouched);
}

TEST(TextureModifiers, ChangeColors) {
  const std::vector<std::pair<std::string, Rgba>> cases{
      {"^veil.png", {160, 80, 51, 255}},
      {"^(veil.png^[noalpha)", {0, 0, 255, 255}},
      {"^[brighten", {227, 177, 127, 255}},
      {"^[hsl:120", {0, 200, 100, 255}},
      {"^[hsl:-120:0:0", {100, 0, 200, 255}},
      {"^[hsl:0:-50", {150, 100, 50, 255}},
      {"^[hsl:0:-100:20", {131, 131, 131, 255}},
      {"^[hsl:0:300:-50", {100, 50, 0, 255}},
      {"^[opacity:51", {200, 100, 0, 51}},
      {"^[invert:ga", {200, 155, 0, 0}},
      {"^[multiply:#808080", {100, 50, 0, 255}},
      {"^[screen:Navy", {200, 100, 128, 255}},
      {"^[colorize:#00f:51", {160, 80, 51, 255}},
      {"^[colorize:red", {255, 0, 0, 255}},
      {"^[opacity:51^[colorize:red:alpha", {255, 0, 0, 51}},
      {"^[makealpha:200,100,0", {200, 100, 0, 0}},
      {R"(^[mask:veil.png\\^[invert\\:r)", {200, 0, 0, 51}},
      {"^[fill:1x1:0,0:lime#f", {0, 255, 0, 255}}};
  for (const auto& [modifiers, expected] : cases) {
    EXPECT_EQ(painted("dot.png" + modifiers).at(0, 0), expected) << modifiers;
  }
}

TEST(TextureModifiers, MovePixels) {
  const std::vector<std::pair<std::string, Numbers>> cases{
      {"grid.png^[transformR90", {1, 3, 0, 2}},
      {"grid.png^[transformFX", {1, 0, 3, 2}},
      {"grid.png^[transformFY", {2, 3, 0, 1}},
      {"grid.png^[transformFXR90", {0, 2, 1, 3}},
      {"grid.png^[transform7", {3, 1, 2, 0}},
      {"grid.png^[transformR90FX", {3, 1, 2, 0}},
      {"grid.png^[verticalframe:2:9", {2, 3}},
      {"grid.png^[sheet:2x2:1,0", {1}},
      {"grid.png^[resize:4x1", {0, 0, 1, 1}},
      {"grid.png^[lowpart:50:(dot.png^[resize:2x2)", {0, 1, 200, 200}},
      {"grid.png^dot.png", {200, 200, 200, 200}},
      {"grid.png^(dot.png)", {200, 1, 2, 3}},
      {"[combine:3x1:-1,-1=grid.png:2,0=(dot.png^[opacity:9)", {3, 0, 200}}};
  for (const auto& [texture, expected] : cases) {
    EXPECT_EQ(painted_cells(texture), expected) << texture;
  }
  EXPECT_FALSE(with_texture("grid.png^[brighten").tile("grid.png").frames[0].normal.empty());
  EXPECT_TRUE(with_texture("grid.png^[transform1").tile("grid.png").frames[0].normal.empty());
}

TEST(TextureModifiers, OthersAreNamedAndBadOnesRefused) {
  const TileFixture unknown = with_texture("dot.png^[sparkle:3^[opacity:51");
  EXPECT_TRUE(contains(unknown.messages(),
                       "warning: nodes.json: tile \"dot.png\": the modifier \"[sparkle\""));
  EXPECT_EQ(unknown.tile("dot.png").frames[0].color.at(0, 0).a, 51);

  const std::string deep = std::string(99, '(') + "dot.png" + std::string(99, ')');
  for (const std::string texture :
       {"dot.png^[sheet:0x1:0,0", "dot.png^[sheet:1x1:1,0", "dot.png^[resize:99999x99999",
        "(dot.png", "dot.png^[colorize:", "dot.png^[colorize:red#", "dot.png^[opacity", "[brighten",
        "^", "[", "dot.png^[transformQ", deep.c_str()}) {
    EXPECT_TRUE(contains(with_texture(texture).messages(), "error: nodes.json: tile ")) << texture;
  }
}

}  // namespace
}  // namespace tactus::test
