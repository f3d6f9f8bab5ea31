#include "flipbook/tile_fixture.hpp"
#include "pack/pack_data.hpp"
#include "support/random.hpp"
#include "tactus/flipbook/layer_table.hpp"

namespace tactus::test {
namespace {

source::Tile tile_of(const std::string& name, const std::vector<Picture>& pictures) {
  source::Tile tile{.name = name};
  for (const Picture& picture : pictures) {
    tile.frames.push_back({.color = picture, .ms = 100});
  }
  return tile;
}

TileSet set_of(const std::vector<source::Tile>& tiles) {
  return must(TileSet::from_pack(must(bake_tiles({tiles}))));
}

std::uint32_t cell_in_layer(const TileSet& set, std::uint32_t array, std::uint32_t layer) {
  return packed_color(set.layer_picture(set.arrays()[array], layer, TileMap::color).at(0, 0));
}

TEST(TileArrays, GroupBySizeAndAlphaAndKeepFramesTogether) {
  TileFixture fixture;
  fixture.pictures = {{"long.png", numbered_cells(1, 200)},
                      {"next.png", numbered_cells(1, 100)},
                      {"still.png", numbered_cells(1, 1)},
                      {"big.png", numbered_cells(1, 2, {8, 8})},
                      {"holed.png", numbered_cells(1, 3)}};
  fixture.pictures["holed.png"].at(3, 11).a = 0;
  for (const char* name : {"long.png", "next.png", "still.png", "big.png", "holed.png"}) {
    fixture.read_strip(name, {.frame_ms = {50}});
  }
  const TileSet set = fixture.baked();
  Numbers places;
  for (const Tile& tile : set.tiles()) {
    places.insert(places.end(), {tile.array, tile.base_layer});
    for (std::uint32_t frame = 0; frame < tile.frames.size(); ++frame) {
      ASSERT_EQ(cell_in_layer(set, tile.array, tile.base_layer + frame), frame);
    }
  }
  EXPECT_EQ(places, (Numbers{0, 0, 1, 0, 0, 200, 2, 0, 3, 0}));
  EXPECT_TRUE(set.arrays()[3].has_alpha);
  EXPECT_FALSE(set.arrays()[0].has_alpha);
  EXPECT_EQ(fixture.baked({.layers_per_array = 512}).arrays().size(), 3);
  EXPECT_EQ(set.summary(),
            "5 tiles in 4 arrays (306 layers): 4 animated on the array path, 0 on the single-image "
            "path, 0 liquids untouched, 1 still");
}

TEST(TileArrays, ALongTileRunsOnThroughSeveral) {
  for (const bool mixes : {false, true}) {
    TileFixture fixture;
    fixture.pictures["long.png"] = numbered_cells(1, 600);
    fixture.read_strip("long.png", {.frame_ms = {100}, .interpolate = mixes});
    const TileSet set = fixture.baked();
    const Tile& tile = set.tiles().front();
    ASSERT_EQ(set.arrays().size(), 3);
    EXPECT_EQ(set.arrays().front().layers.size(), 256);
    EXPECT_EQ(layer_table(set, set.arrays()[2]).size, (PictureSize{768, 3}));
    for (std::uint32_t frame = 0; frame < 600; ++frame) {
      ASSERT_EQ(cell_in_layer(set, tile.array_of(frame), tile.layer_of(frame)), frame);
      if (mixes) {
        ASSERT_EQ(cell_in_layer(set, tile.array_of(frame), tile.layer_of(frame) + 1),
                  (frame + 1) % 600);
      }
    }
  }
}

TEST(TileArrays, CompanionsShareOneSizeAndAnOpaqueOneDoesNotGlow) {
  const Picture grey = Picture::filled({2, 2}, {9, 9, 9, 255});
  source::Tile lamp = tile_of("lamp", {grey, grey});
  lamp.frames[0].specular = Picture::filled({8, 8}, {1, 2, 3, 255});
  lamp.frames[1].specular = Picture::filled({4, 4}, {1, 2, 3, 254});
  const TileSet set = set_of({lamp, tile_of("stone", {grey})});
  const TileArray& array = set.arrays().front();
  EXPECT_EQ(array.size_of(TileMap::normal), PictureSize());
  EXPECT_EQ(set.layer_picture(array, 0, TileMap::specular), Picture::filled({8, 8}, {1, 2, 3, 0}));
  EXPECT_EQ(set.layer_picture(array, 1, TileMap::specular),
            Picture::filled({8, 8}, {1, 2, 3, 254}));
  EXPECT_EQ(set.layer_picture(array, 2, TileMap::specular).at(7, 7).a, 0);
}

TEST(TileArrays, AnAverageIsInLinearLightAndIgnoresWhatIsClear) {
  const Picture picture{{4, 1}, {{255, 0, 0, 255}, {0, 0, 0, 255}, {0, 255, 0, 0}, {0, 255, 0, 0}}};
  EXPECT_EQ(set_of({tile_of("half", {picture})}).tiles()[0].frames[0].average,
            (Rgba{188, 0, 0, 128}));
}

TEST(TileArrays, MixingAlphaIsAChoice) {
  source::Tile tile = tile_of("fade", {Picture::filled({1, 1}, {0, 100, 201, 255}),
                                       Picture::filled({1, 1}, {200, 100, 0, 55})});
  const auto halfway = [&](FrameMixing mixing) {
    tile.playback.mixing = mixing;
    const TileSet set = set_of({tile});
    return set.shown_picture(set.tiles()[0], set.tiles()[0].flipbook.at({60})).at(0, 0);
  };
  EXPECT_EQ(halfway(FrameMixing::none), (Rgba{0, 100, 201, 255}));
  EXPECT_EQ(halfway(FrameMixing::color_only), (Rgba{100, 100, 100, 255}));
  EXPECT_EQ(halfway(FrameMixing::color_and_alpha), (Rgba{100, 100, 100, 155}));
}

TEST(TileBaking, NamesTheTileThatItRefuses) {
  const Picture dot = Picture::filled({1, 1}, {});
  const auto bake_one = [](const source::Tile& tile) { return bake_tiles({{tile}}); };
  EXPECT_TRUE(fails_with(bake_one(tile_of("none", {})), "\"none\": it has a frame count of 0"));
  EXPECT_TRUE(
      fails_with(bake_one(tile_of("odd", {dot, numbered_cells(1, 1)})), "\"odd\": frame 1"));
  EXPECT_TRUE(
      fails_with(bake_one(tile_of("short", {{{2, 2}, {{}}}})), "\"short\": a picture of 2 x 2"));
  EXPECT_TRUE(
      fails_with(bake_tiles({{tile_of("twin", {dot}), tile_of("twin", {dot})}}), "same name"));
  EXPECT_TRUE(fails_with(bake_tiles({}, {.layers_per_array = 1}), "from 2 to 2048"));
}

TEST(TileBaking, AnAlteredSectionIsRefusedOrSafeToDraw) {
  source::Tile tile = tile_of("a", {numbered_cells(1, 1, {2, 1}), Picture::filled({2, 1}, {})});
  tile.playback.mixing = FrameMixing::color_only;
  tile.frames[1].normal = Picture::filled({1, 1}, {});
  const source::TileNode node{.name = "n", .faces = {{{{.tile = "a"}}}}};
  const Pack pack = must(bake_tiles({{tile}, {node}}));
  const detail::Bytes section = *detail::find_kept_section(pack, detail::flipbook_section);
  const auto open = [&](detail::Bytes bytes) {
    return TileSet::from_pack(
        must(detail::with_kept_section(pack, {detail::flipbook_section, std::move(bytes)})));
  };
  for (auto end = section.begin(); end != section.end(); ++end) {
    ASSERT_FALSE(open({section.begin(), end}));
  }
  Random random(4);
  int accepted = 0;
  for (int round = 0; round < 2000; ++round) {
    detail::Bytes bytes = section;
    const std::size_t place = random.below(bytes.size());
    bytes[place] ^= static_cast<std::byte>(1U << random.below(8));
    if (const Result<TileSet> set = open(bytes)) {
      const Tile& read = set->tiles().front();
      accepted += set->shown_picture(read, read.flipbook.at({160})).empty() ? 0 : 1;
      EXPECT_FALSE(layer_table(*set, set->arrays()[read.array]).texels.empty());
    }
  }
  EXPECT_GT(accepted, 100);
  EXPECT_LT(accepted, 1500);
}

}  // namespace
}  // namespace tactus::test
