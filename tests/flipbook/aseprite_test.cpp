#include <algorithm>

#include "flipbook/tile_fixture.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::test {
namespace {

/// Three frames of one pixel, unless it is told otherwise.
TileFixture with_tags(const std::string& tags, std::uint32_t count = 3) {
  TileFixture fixture{.pictures = {{"a.png", numbered_cells(count, 1, {1, 1})}}};
  std::string frames;
  for (std::uint32_t frame = 0; frame < count; ++frame) {
    frames += (frame > 0 ? "," : "") + (R"({"frame": {"x": )" + std::to_string(frame)) +
              R"(, "y": 0, "w": 1, "h": 1}, "duration": 10})";
  }
  fixture.read("a.json",
               R"({"frames": [)" + frames + R"(], "meta": {"frameTags": [)" + tags + "]}}");
  return fixture;
}

Numbers order_of(const std::string& fields) {
  return with_tags(R"({"name": "t", )" + fields + "}").cells("a.png#t");
}

/// One frame, whose layers are the pixels of the image from left to right.
TileFixture with_layers(const std::vector<Rgba>& pixels, const std::string& layers) {
  TileFixture fixture{
      .pictures = {{"a.png", {{static_cast<std::uint32_t>(pixels.size()), 1}, pixels}}}};
  std::string frames;
  for (std::size_t layer = 0; layer < pixels.size(); ++layer) {
    frames += words(layer > 0 ? "," : "", "\"a (L", layer, R"end().ase": {"frame": {"x": )end",
                    layer, R"(, "y": 0, "w": 1, "h": 1}, "duration": 10})");
  }
  fixture.read("a.json",
               R"({"frames": {)" + frames + R"(}, "meta": {"layers": [)" + layers + "]}}");
  return fixture;
}

Rgba blended(Rgba under, Rgba over, const std::string& mode) {
  const TileFixture fixture =
      with_layers({under, over},
                  R"({"name": "L0"}, {"name": "L1", "opacity": 77, "blendMode": ")" + mode + "\"}");
  EXPECT_EQ(fixture.messages(), "");
  return fixture.tile("a.png").frames[0].color.at(0, 0);
}

void expect_near(Rgba actual, Rgba expected) {
  EXPECT_NEAR(actual.r, expected.r, 1);
  EXPECT_NEAR(actual.g, expected.g, 1);
  EXPECT_NEAR(actual.b, expected.b, 1);
  EXPECT_EQ(actual.a, expected.a);
}

TEST(Aseprite, PlaysTagsInEveryDirection) {
  EXPECT_EQ(order_of(R"("from": 1, "to": 2, "direction": "reverse")"), (Numbers{2, 1}));
  EXPECT_EQ(order_of(R"("from": 0, "to": 2, "direction": "pingpong")"), (Numbers{0, 1, 2, 1}));
  EXPECT_EQ(order_of(R"("from": 0, "to": 2, "direction": "pingpong_reverse")"),
            (Numbers{2, 1, 0, 1}));
  EXPECT_EQ(order_of(R"("from": 1, "to": 1, "direction": "pingpong")"), Numbers{1});
  EXPECT_EQ(order_of(R"("from": 0, "to": 2, "direction": "pingpong", "repeat": "3")"),
            (Numbers{0, 1, 2, 1, 0, 1, 2}));
  EXPECT_EQ(order_of(R"("from": 0, "to": 1, "repeat": "2")"), (Numbers{0, 1, 0, 1}));
}

TEST(Aseprite, PlaysATagInsideAnother) {
  const TileFixture fixture = with_tags(R"(
      {"name": "outer", "from": 0, "to": 4, "direction": "pingpong"},
      {"name": "inner", "from": 1, "to": 2, "direction": "reverse", "repeat": "2"})",
                                        5);
  EXPECT_EQ(fixture.cells("a.png#outer"), (Numbers{0, 2, 1, 2, 1, 3, 4, 3, 1, 2, 1, 2}));
  EXPECT_TRUE(fixture.tile("a.png#outer").playback.loops);
  EXPECT_FALSE(fixture.tile("a.png#inner").playback.loops);
  EXPECT_EQ(fixture.cells("a.png"), (Numbers{0, 1, 2, 3, 4}));
}

TEST(Aseprite, ABadTagCostsOnlyItself) {
  const TileFixture fixture = with_tags(R"({"name": "good", "from": 0, "to": 1},
      {"name": "odd", "from": 0, "to": 1, "direction": "sideways"}, {"name": "beyond", "from": 5, "to": 6})");
  EXPECT_EQ(fixture.cells("a.png#good"), (Numbers{0, 1}));
  EXPECT_TRUE(contains(fixture.messages(), "tile \"a.png#odd\": \"direction\" must be"));
  EXPECT_TRUE(contains(fixture.messages(), "tile \"a.png#beyond\": it runs from frame 5 to 6"));
}

TEST(Aseprite, KeysThatAToolHasSortedPlayByTheirNumbers) {
  TileFixture fixture{.pictures = {{"a.png", numbered_cells(3, 1)}}};
  fixture.read("b.json", R"({"frames": {
      "a10": {"frame": {"x": 4, "y": 0, "w": 4, "h": 4}, "duration": 20},
      "a11": {"frame": {"x": 8, "y": 0, "w": 4, "h": 4}, "duration": 30},
      "a9": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "duration": 10}},
    "meta": {"image": "C:\\art\\a.png"}})");
  EXPECT_EQ(fixture.times("a.png"), (Numbers{10, 20, 30}));
  EXPECT_EQ(fixture.messages(), "");
}

TEST(Aseprite, UnlistedLayersThatAToolHasSortedAreInDoubt) {
  TileFixture fixture{.pictures = {{"a.png", numbered_cells(1, 1)}}};
  fixture.read("a.json", R"end({"frames": {
      "a (hat) 1.ase": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "duration": 10},
      "a (hat) 0.ase": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "duration": 10},
      "a (body) 0.ase": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "duration": 10}}})end");
  EXPECT_TRUE(contains(fixture.messages(), "its layers may be drawn in the wrong order"));
}

TEST(Aseprite, TagsMayCountStraightThroughASheetThatAScriptHasJoined) {
  TileFixture fixture{.pictures = {{"a.png", numbered_cells(3, 1)}}};
  fixture.read("a.json", R"({"frames": {
      "x_0": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "duration": 10},
      "y_0": {"frame": {"x": 4, "y": 0, "w": 4, "h": 4}, "duration": 20},
      "y_1": {"frame": {"x": 8, "y": 0, "w": 4, "h": 4}, "duration": 30}},
    "meta": {"frameTags": [{"name": "rest", "from": 0, "to": 0}, {"name": "go", "from": 1, "to": 2}]}})");
  EXPECT_EQ(fixture.cells("a.png#go"), (Numbers{1, 2}));
  EXPECT_EQ(fixture.messages(), "");
}

// The colors are from the formulas of the W3C's Compositing and Blending, in real numbers.
TEST(Aseprite, LayersAreDrawnInTheirBlendModes) {
  const std::map<std::string, Rgba> results{
      {"normal", {30, 180, 120, 255}},         {"multiply", {24, 71, 19, 255}},
      {"screen", {206, 209, 141, 255}},        {"overlay", {158, 141, 38, 255}},
      {"darken", {30, 100, 40, 255}},          {"lighten", {200, 180, 120, 255}},
      {"color_dodge", {227, 255, 76, 255}},    {"color_burn", {0, 35, 0, 255}},
      {"hard_light", {47, 164, 38, 255}},      {"soft_light", {167, 125, 38, 255}},
      {"difference", {170, 80, 80, 255}},      {"exclusion", {183, 139, 122, 255}},
      {"addition", {230, 255, 160, 255}},      {"subtract", {170, 0, 0, 255}},
      {"divide", {255, 142, 85, 255}},         {"hsl_hue", {18, 178, 114, 255}},
      {"hsl_saturation", {195, 101, 45, 255}}, {"hsl_color", {25, 175, 115, 255}},
      {"hsl_luminosity", {205, 105, 45, 255}}};
  for (const auto& [mode, result] : results) {
    SCOPED_TRACE(mode);
    expect_near(blended({200, 100, 40, 255}, {30, 180, 120, 255}, mode), result);
    EXPECT_EQ(blended({}, {30, 180, 120, 99}, mode), (Rgba{30, 180, 120, 99}));
  }
  expect_near(blended({200, 100, 40, 255}, {0, 0, 0, 51}, "multiply"), {160, 80, 32, 255});
  expect_near(blended({255, 0, 0, 102}, {0, 0, 255, 102}, "normal"), {96, 0, 159, 163});
}

TEST(Aseprite, ACelIsMovedByItsZIndexPastLayersAndGroups) {
  const auto top = [](int z_index) {
    const std::string layers =
        R"({"name": "L0", "cels": [{"frame": 0, "zIndex": )" + std::to_string(z_index) +
        R"(}]}, {"name": "G"}, {"name": "L1", "group": "G", "blendMode": "normal"})";
    return with_layers({{0, 0, 0, 255}, {1, 0, 0, 255}}, layers).cells("a.png");
  };
  EXPECT_EQ(top(1), Numbers{1});
  EXPECT_EQ(top(2), Numbers{0});
}

TEST(Aseprite, AnUnknownBlendModeIsNamed) {
  const TileFixture fixture = with_layers({{0, 0, 0, 255}, {1, 0, 0, 255}},
                                          R"({"name": "L0"}, {"name": "L1", "blendMode": "glow"})");
  EXPECT_EQ(fixture.cells("a.png"), Numbers{1});
  EXPECT_TRUE(contains(fixture.messages(), "layer \"L1\": its blend mode \"glow\""));
}

TEST(Aseprite, CompanionsShowTheUppermostLayer) {
  TileFixture fixture{
      .pictures = {{"a.png", {{4, 1}, {{0, 0, 0, 255}, {0, 0, 0, 255}, {}, {9, 0, 0, 255}}}},
                   {"a_n.png", numbered_cells(4, 1, {1, 1})}}};
  fixture.read("a.json", R"end({"frames": {
      "a (body).ase": {"frame": {"x": 0, "y": 0, "w": 2, "h": 1}, "duration": 10},
      "a (hat).ase": {"frame": {"x": 2, "y": 0, "w": 2, "h": 1}, "duration": 10}}})end");
  EXPECT_EQ(fixture.tile("a.png").frames[0].normal,
            (Picture{{2, 1}, {{0, 0, 0, 255}, {3, 0, 0, 255}}}));
}

TEST(Aseprite, PutsATrimmedFrameBackInItsPlace) {
  TileFixture fixture{.pictures = {{"a.png", numbered_cells(3, 3, {1, 1})}}};
  fixture.read("a.json", R"({"frames": [
    {"frame": {"x": 2, "y": 0, "w": 1, "h": 1}, "duration": 10,
     "spriteSourceSize": {"x": 1, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 2, "h": 1}},
    {"frame": {"x": 0, "y": 0, "w": 3, "h": 3}, "duration": 10,
     "spriteSourceSize": {"x": 0, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 2, "h": 1}}]})");
  EXPECT_EQ(fixture.tile("a.png").frames[0].color, (Picture{{2, 1}, {{}, {2, 0, 0, 255}}}));
  EXPECT_EQ(fixture.tile("a.png").frames[1].color, (Picture{{2, 1}, {{4, 0, 0, 255}, {}}}));
}

TEST(Aseprite, TurnsARotatedFrameUprightAndCutsOffWhatSticksOut) {
  TileFixture fixture{.pictures = {{"a.png", numbered_cells(2, 3, {1, 1})}}};
  fixture.read("a.json", R"({"frames": [
    {"frame": {"x": 0, "y": 0, "w": 3, "h": 2}, "rotated": true, "duration": 10},
    {"frame": {"x": 0, "y": 0, "w": 2, "h": 3}, "duration": 10,
     "spriteSourceSize": {"x": 2, "y": -1, "w": 2, "h": 3}, "sourceSize": {"w": 3, "h": 2}}]})");
  const auto reds = [&](std::size_t frame) {
    Numbers numbers;
    std::ranges::transform(fixture.tile("a.png").frames[frame].color.pixels,
                           std::back_inserter(numbers), packed_color);
    return numbers;
  };
  EXPECT_EQ(reds(0), (Numbers{1, 3, 5, 0, 2, 4}));
  EXPECT_EQ(reds(1), (Numbers{0, 0, 2, 0, 0, 4}));
}

TEST(Aseprite, ASpriteThatIsSplitByItsGridGivesATileForEachCell) {
  TileFixture fixture{.pictures = {{"a.png", numbered_cells(4, 1)}}};
  std::string frames;
  for (int cell = 0; cell < 4; ++cell) {
    frames += (cell > 0 ? ",\"a " : "\"a ") + std::to_string(cell / 2) +
              R"(.ase": {"frame": {"x": )" + std::to_string(4 * cell) +
              R"(, "y": 0, "w": 4, "h": 4}, "spriteSourceSize": {"x": )" +
              std::to_string(cell % 2 * 4) +
              R"(, "y": 0, "w": 4, "h": 4}, "sourceSize": {"w": 4, "h": 4}, "duration": 9})";
  }
  fixture.read(
      "a.json",
      R"({"frames": {)" + frames +
          R"(}, "meta": {"frameTags": [{"name": "back", "from": 0, "to": 1, "direction": "reverse"}]}})");
  EXPECT_EQ(fixture.cells("a.png#a 0,0"), (Numbers{0, 2}));
  EXPECT_EQ(fixture.cells("a.png#a 4,0/back"), (Numbers{3, 1}));
  EXPECT_EQ(fixture.messages(), "");
}

TEST(Aseprite, APictureThatWasRenamedOrEnlargedIsUsedWithAWarning) {
  TileFixture fixture{.pictures = {{"new.png", numbered_cells(2, 1, {3, 3})}}};
  fixture.read("art/new.aseprite.json",
               R"({"frames": [{"frame": {"x": 1, "y": 0, "w": 1, "h": 1}, "duration": 9}],
      "meta": {"image": "old.png", "size": {"w": 2, "h": 1}}})");
  EXPECT_EQ(fixture.tile("new.png").frames[0].color, Picture::filled({3, 3}, {1, 0, 0, 255}));
  EXPECT_TRUE(
      contains(fixture.messages(), "its image \"old.png\" is missing, so \"new.png\" is used"));
  EXPECT_TRUE(contains(fixture.messages(), "is 6 x 3, and was exported as 2 x 1"));
}

}  // namespace
}  // namespace tactus::test
