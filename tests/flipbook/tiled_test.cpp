#include "flipbook/tile_fixture.hpp"

namespace tactus::test {
namespace {

TEST(Tiled, CutsAGridWithMarginAndSpacing) {
  TileFixture fixture{.pictures = {{"a.png", numbered_cells(6, 6, {1, 1})}}};
  fixture.read("a.tsj", R"({"tilewidth": 1, "tileheight": 1, "margin": 1, "spacing": 2,
    "image": "a.png", "transparentcolor": "#0a0000", "tiles": [
      {"id": 0, "animation": [{"tileid": 3, "duration": 50}, {"tileid": 2, "duration": 70}]},
      {"id": 2, "animation": [{"tileid": 3, "duration": 0}]},
      {"id": 3, "animation": [{"tileid": 4, "duration": 5}]}]})");
  EXPECT_EQ(fixture.cells("a.png#0"), (Numbers{28, 25}));
  EXPECT_EQ(fixture.times("a.png#0"), (Numbers{50, 70}));
  EXPECT_EQ(fixture.tile("a.png#1").frames[0].color.at(0, 0).a, 0);
  EXPECT_EQ(fixture.cells("a.png#2"), Numbers{28});
  EXPECT_TRUE(contains(fixture.messages(), "tile \"a.png#3\": there is no tile 4"));
}

TEST(Tiled, ReadsACollectionWithGapsAndSeveralSizes) {
  TileFixture fixture{.pictures = {{"../x/a.png", numbered_cells(1, 2, {1, 1})},
                                   {"b.png", numbered_cells(3, 1, {1, 1})}}};
  fixture.read("set.json", R"({"tilewidth": 1, "tileheight": 2, "columns": 0, "tiles": [
    {"id": 1, "image": "../x/a.png",
     "animation": [{"tileid": 1, "duration": 5}, {"tileid": 7, "duration": 5}]},
    {"id": 7, "image": "b.png", "x": 2, "y": 0, "width": 1, "height": 1}]})");
  EXPECT_EQ(fixture.tile("a.png").frames[1].color, (Picture{{1, 2}, {{}, {2, 0, 0, 255}}}));
  EXPECT_EQ(fixture.cells("b.png"), Numbers{2});
}

TEST(Tiled, AFrameWithNoDurationHoldsWhereverItIs) {
  TileFixture fixture{.pictures = {{"a.png", numbered_cells(3, 1)}}};
  fixture.read("a.tsj", R"({"tilewidth": 4, "tileheight": 4, "image": "a.png", "tiles": [
      {"id": 0, "animation": [{"tileid": 0, "duration": 100}, {"tileid": 1, "duration": 0}]},
      {"id": 1, "animation": [{"tileid": 1, "duration": 100}, {"tileid": 2, "duration": -1},
                              {"tileid": 0, "duration": 100}]}]})");
  EXPECT_EQ(fixture.messages(), "");
  EXPECT_EQ(fixture.cells("a.png#1"), (Numbers{1, 2}));
  const TileSet set = fixture.baked();
  for (const char* name : {"a.png#0", "a.png#1"}) {
    const Flipbook& flipbook = set.find_tile(name)->flipbook;
    EXPECT_EQ(flipbook.at({.ms = 99}).frame, 0);
    for (const std::uint64_t ms : {100U, 101U, 150U, 1'000'000U}) {
      EXPECT_EQ(flipbook.at({.ms = ms}).frame, 1);
    }
  }
}

TEST(Tiled, WhatIsNotHonouredIsNamedAndSparesTheTiles) {
  TileFixture fixture{.pictures = {{"a.png", numbered_cells(2, 1)}}};
  fixture.read("a.tsj",
               R"({"name": "trees", "tilewidth": 4, "tileheight": 4, "image": "/gone/a.png",
      "imagewidth": 16, "tileoffset": {"x": -8, "y": 2}, "tilerendersize": "grid",
      "transparentcolor": "#pink", "tiles": [{"id": "first"}]})");
  EXPECT_EQ(fixture.cells("a.png#1"), Numbers{1});
  for (const char* message :
       {"tileset \"trees\": its drawing offset of -8, 2", "scales them to the grid",
        "has 2 columns, and had 4", "its transparent color is left out",
        "\"/gone/a.png\" is missing", "a tile of tileset \"trees\": \"id\" must be"}) {
    EXPECT_TRUE(contains(fixture.messages(), message));
  }
}

TEST(Tiled, ASubRectangleWithNoSizeReachesTheEdge) {
  TileFixture fixture{.pictures = {{"a.png", numbered_cells(2, 2)}}};
  fixture.read(
      "a.tsj",
      R"({"tilewidth": 4, "tileheight": 4, "tiles": [{"id": 0, "image": "a.png", "x": 4, "y": 4}]})");
  EXPECT_EQ(fixture.cells("a.png"), Numbers{3});
}

}  // namespace
}  // namespace tactus::test
