#include "flipbook/tile_fixture.hpp"

namespace tactus::test {
namespace {

TileFixture with_mcmeta(const Picture& picture, const std::string& animation) {
  TileFixture fixture{.pictures = {{"a.png", picture}}};
  fixture.read("a.png.mcmeta", R"({"animation": )" + animation + "}");
  return fixture;
}

TEST(Strips, AreCutByGridSizeOrCount) {
  const auto cells = [](const Picture& picture, const StripOptions& options) {
    TileFixture fixture{.pictures = {{"a.png", picture}}};
    fixture.read_strip("a.png", options);
    return fixture.cells("a.png");
  };
  const Picture sheet = numbered_cells(3, 2, {4, 2});
  EXPECT_EQ(cells(numbered_cells(1, 3), {.frame_ms = {9}}), (Numbers{0, 1, 2}));
  EXPECT_EQ(cells(numbered_cells(3, 1), {.frame_ms = {9, 8, 7}}), (Numbers{0, 1, 2}));
  EXPECT_EQ(cells(numbered_cells(1, 2, {4, 6}), {.frames = 2, .frame_ms = {9}}), (Numbers{0, 1}));
  EXPECT_EQ(cells(sheet, {.columns = 3, .rows = 2, .frame_ms = {9}}), (Numbers{0, 1, 2, 3, 4, 5}));
  EXPECT_EQ(cells(sheet, {.frame_size = PictureSize{4, 2}, .frames = 4, .frame_ms = {9}}),
            (Numbers{0, 1, 2, 3}));
}

TEST(Strips, NameTheTileInEachError) {
  const auto message = [](const std::string& name, const StripOptions& options) {
    TileFixture fixture{.pictures = {{"a.png", numbered_cells(1, 3)}}};
    fixture.read_strip(name, options);
    EXPECT_TRUE(fixture.imported.tiles.tiles.empty());
    return fixture.messages();
  };
  EXPECT_TRUE(contains(message("a.png", {.frames = 0, .frame_ms = {9}}),
                       "tile \"a.png\": it has a frame count of 0"));
  EXPECT_TRUE(contains(message("a.png", {.frame_ms = {0}}), "duration of 0"));
  EXPECT_TRUE(contains(message("a.png", {.frame_ms = {1, 2}}), "3 frames, and 2 durations"));
  EXPECT_TRUE(contains(message("a.png", {.rows = 7, .frame_ms = {9}}), "not a whole number"));
  EXPECT_TRUE(contains(message("b.png", {}), "tile \"b.png\": the image \"b.png\" is missing"));
}

TEST(Companions, AreCutAtAnyResolutionOrElseStill) {
  TileFixture fixture{.pictures = {{"a.png", numbered_cells(2, 2)},
                                   {"a_n.png", numbered_cells(2, 2, {10, 10})},
                                   {"a_s.png", numbered_cells(2, 1)}}};
  fixture.read_strip("a.png", {.columns = 2, .rows = 2, .frame_ms = {9}});
  EXPECT_EQ(fixture.cells("a.png", &source::TileFrame::normal), (Numbers{0, 1, 2, 3}));
  EXPECT_EQ(fixture.tile("a.png").frames[3].normal.size, (PictureSize{10, 10}));
  EXPECT_EQ(fixture.tile("a.png").frames[3].specular, fixture.pictures["a_s.png"]);
}

TEST(Mcmeta, PlaysListsWithTheirOwnTimes) {
  const TileFixture fixture = with_mcmeta(
      numbered_cells(1, 3),
      R"({"frametime": 2, "interpolate": true, "frames": [2, {"index": 0, "time": 5}, {"index": 2}]})");
  EXPECT_EQ(fixture.cells("a.png"), (Numbers{2, 0, 2}));
  EXPECT_EQ(fixture.times("a.png"), (Numbers{100, 250, 100}));
  EXPECT_EQ(fixture.tile("a.png").playback.mixing, FrameMixing::color_and_alpha);
  EXPECT_EQ(fixture.messages(), "");
}

TEST(Mcmeta, HasTheGamesDefaults) {
  EXPECT_EQ(with_mcmeta(numbered_cells(3, 1), "{}").times("a.png"), (Numbers{50, 50, 50}));
  EXPECT_EQ(with_mcmeta(numbered_cells(1, 2, {8, 3}), R"({"height": 3})").cells("a.png"),
            (Numbers{0, 1}));
  EXPECT_EQ(with_mcmeta(numbered_cells(2, 2), R"({"width": 4, "height": 4})").cells("a.png"),
            (Numbers{0, 1, 2, 3}));
}

TEST(Mcmeta, CutsAFractionOfATickOff) {
  const TileFixture fixture = with_mcmeta(numbered_cells(1, 2), R"({"frametime": 2.5})");
  EXPECT_EQ(fixture.times("a.png"), (Numbers{100, 100}));
  EXPECT_TRUE(contains(fixture.messages(), "\"frametime\" of 2.5 plays as 2"));
  EXPECT_TRUE(contains(with_mcmeta(numbered_cells(1, 2), R"({"frametime": 0.5})").messages(),
                       "a duration of 0"));
}

TEST(Mcmeta, DropsBadEntriesAndRefusesBadTiles) {
  const Picture strip = numbered_cells(1, 2);
  const TileFixture dropped =
      with_mcmeta(strip, R"({"frames": [7, {"index": 0, "time": 0}, 1, -1]})");
  EXPECT_EQ(dropped.cells("a.png"), Numbers{1});
  EXPECT_EQ(dropped.imported.warnings.size(), 3);
  EXPECT_TRUE(contains(with_mcmeta(strip, R"({"frametime": 0})").messages(),
                       "error: a.png.mcmeta: tile \"a.png\": \"frametime\" gives a duration of 0"));
  EXPECT_TRUE(contains(with_mcmeta(strip, R"({"height": 3})").messages(), "not a whole number"));
}

TEST(BedrockFlipbooks, BlendByDefaultAndShareAnImage) {
  TileFixture fixture{.pictures = {{"textures/a.png", numbered_cells(1, 3)},
                                   {"textures/b.tga", numbered_cells(1, 3)}}};
  fixture.read("flipbook_textures.json", R"(// A comment, as in the game's own.
    [{"flipbook_texture": "textures/a", "atlas_tile": "x"},
     {"flipbook_texture": "textures/a", "atlas_tile": "y"},
     {"flipbook_texture": "textures/a", "ticks_per_frame": 4, "frames": [2, 0], "blend_frames": false},
     {"flipbook_texture": "textures/gone"},
     {"flipbook_texture": "textures/b", "frames": 0},
     {"flipbook_texture": "textures/b", "frames": 2, "replicate": 2}])");
  EXPECT_EQ(fixture.imported.tiles.tiles.size(), 3);
  EXPECT_EQ(fixture.times("a.png"), (Numbers{50, 50, 50}));
  EXPECT_NE(fixture.tile("a.png").playback.mixing, FrameMixing::none);
  EXPECT_EQ(fixture.cells("a.png#2"), (Numbers{2, 0}));
  EXPECT_EQ(fixture.times("a.png#2"), (Numbers{200, 200}));
  EXPECT_EQ(fixture.tile("a.png#2").playback.mixing, FrameMixing::none);
  EXPECT_EQ(fixture.cells("b.tga"), (Numbers{0, 1}));
  EXPECT_EQ(fixture.tile("b.tga").frames[0].color.size, (PictureSize{8, 8}));
  EXPECT_TRUE(contains(fixture.messages(), "tile \"gone.png\": the image"));
  EXPECT_TRUE(contains(fixture.messages(), "tile \"b.tga\": it has a frame count of 0"));
}

TEST(Mcmeta, NamesTheSectionsThatItLeavesOut) {
  TileFixture fixture{.pictures = {{"a.png", numbered_cells(1, 2)}}};
  fixture.read("a.png.mcmeta", R"({"animation": {"frames": [1, "last", 0]},
      "gui": {"scaling": {"type": "nine_slice"}}, "texture": {"mipmap_strategy": "dark_cutout"}})");
  EXPECT_EQ(fixture.cells("a.png"), (Numbers{1, 0}));
  for (const char* message : {"entry 1 is left out", "\"nine_slice\"", "mipmaps"}) {
    EXPECT_TRUE(contains(fixture.messages(), message));
  }
}

TEST(LuantiNodes, ABadFaceSparesTheOthersAndMeshFieldsAreNamed) {
  TileFixture fixture{.pictures = {{"a.png", numbered_cells(1, 1)}}};
  fixture.read("nodes.json",
               R"({"nodes": {"n": {"tiles": [["junk"], {"name": "a.png", "color": "red"}]}}})");
  const auto& faces = fixture.imported.tiles.nodes.at(0).faces[0];
  EXPECT_EQ(faces.at(0).tile, "");
  EXPECT_EQ(faces.at(5).tile, "a.png");
  EXPECT_TRUE(contains(fixture.messages(), "node \"n\": entry 0 of its tiles is left out"));
  EXPECT_TRUE(contains(fixture.messages(), "node \"n\": \"color\" is left to the mesh"));
}

}  // namespace
}  // namespace tactus::test
