#include <sstream>

#include "flipbook/tile_fixture.hpp"
#include "import/tiles/luanti/animation.hpp"
#include "support/files.hpp"

namespace tactus::test {
namespace {

class RealTiles : public testing::Test {
 protected:
  void SetUp() override {
    if (!real_data("tiles")) {
      GTEST_SKIP();
    }
  }

  static TileFixture read(const std::string& input) {
    const std::filesystem::path path = *real_data("tiles") / input;
    return {.imported = must(import_tiles({&path, 1}))};
  }
};

TEST_F(RealTiles, EveryRowOfLuantisOwnOutputMatches) {
  using detail::tiles::LuantiAnimation;
  std::istringstream table(read_text(*real_data("tiles") / "luanti/params.tsv"));
  std::string line;
  std::getline(table, line);
  int rows = 0;
  for (; std::getline(table, line); ++rows) {
    std::string texture;
    std::string type;
    PictureSize picture;
    LuantiAnimation animation;
    detail::tiles::LuantiFrames expected;
    std::istringstream(line) >> texture >> type >> picture.width >> picture.height >>
        animation.width >> animation.height >> animation.seconds >> expected.count >> expected.ms >>
        expected.size.width >> expected.size.height;
    animation.type = type == "sheet_2d" ? LuantiAnimation::Type::sheet_2d
                                        : LuantiAnimation::Type::vertical_frames;
    const detail::tiles::LuantiFrames frames = detail::tiles::luanti_frames(animation, picture);
    EXPECT_EQ(frames.count, expected.count) << line;
    EXPECT_EQ(frames.ms, expected.ms) << line;
    EXPECT_EQ(frames.size, expected.size) << line;
  }
  EXPECT_GE(rows, 37);
}

TEST_F(RealTiles, MinetestGameBakesWithEachTileOnItsPath) {
  const TileFixture game = read("luanti/minetest_game");
  EXPECT_EQ(game.messages(), "");
  EXPECT_EQ(game.times("default_torch_on_floor_animated.png"), Numbers(16, 206));
  EXPECT_EQ(game.times("default_furnace_front_active.png"), Numbers(8, 187));
  EXPECT_EQ(
      game.baked().summary(),
      "33 tiles in 2 arrays (192 layers): 5 animated on the array path, 8 on the single-image "
      "path, 6 liquids untouched, 14 still");
}

TEST_F(RealTiles, ResourcePacksKeepTheirTimesAndTheirGlow) {
  EXPECT_EQ(read("mcmeta").times("command_block_front.png"), (Numbers{2000, 250, 500, 50}));
  EXPECT_EQ(read("mcmeta/lava_flow.png").times("lava_flow.png"), Numbers(16, 100));
  const TileFixture glowing = read("labpbr");
  ASSERT_EQ(glowing.imported.tiles.tiles.size(), 3);
  for (const source::Tile& tile : glowing.imported.tiles.tiles) {
    EXPECT_EQ(tile.frames[0].specular.size, tile.frames[0].color.size);
    EXPECT_NE(tile.frames[0].specular, tile.frames[1].specular) << tile.name;
  }
}

TEST_F(RealTiles, SheetsAndTilesetsAreRead) {
  EXPECT_EQ(read("aseprite").times("16x16Deliveryman.png#idle"), (Numbers{1000, 50}));
  EXPECT_EQ(read("aseprite").times("boonga.png"), (Numbers{250, 250}));
  const TileFixture tileset = read("tiled/grid");
  EXPECT_EQ(tileset.times("lava_fire.png#8"), (Numbers{50, 125, 50, 400}));

  // The tileset's first row is the game's lava, laid out with a margin and spacing.
  EXPECT_EQ(tileset.tile("lava_fire.png#0").frames,
            read("luanti/minetest_game").tile("default_lava_source_animated.png").frames);
}

TEST_F(RealTiles, AllBakeTogetherButThoseWhoseImagesAreAbsent) {
  const TileFixture all = read(".");
  EXPECT_EQ(all.imported.errors.size(), 10);
  for (const std::string& error : all.imported.errors) {
    EXPECT_TRUE(contains(error, "tile \"tile_0"));
  }
  EXPECT_NE(all.baked().find_tile("magma.png#2"), nullptr);
}

}  // namespace
}  // namespace tactus::test
