// Tiles, from pixels or files to the frame that shows, through the C interface.

#include "capi/c_calls.hpp"
#include "support/files.hpp"
#include "support/test_scene.hpp"
#include "tactus/bake/tiles.hpp"
#include "tactus/c/bake.h"
#include "tactus/flipbook/layer_table.hpp"
#include "tactus/flipbook/tile_set.hpp"

namespace tactus::test {
namespace {

/// A TGA file of two pixels, one above the other: black, and then gray.
const std::string two_pixels("\0\0\2\0\0\0\0\0\0\0\0\0\1\0\2\0\x18\x20\0\0\0\x64\x64\x64", 24);

class CTiles : public testing::Test, public COwner {
 protected:
  tactus_tile_set* baked(const tactus_source_tiles* tiles) {
    pack = make(tactus_pack_free, tactus_bake_tiles, tiles, 60, 256);
    return make(tactus_tile_set_free, tactus_tile_set_create, pack);
  }

  tactus_pack* pack = nullptr;
};

TEST_F(CTiles, PixelsBakeToTheSamePackAndMix) {
  const tactus_rgba black{0, 0, 0, 255};
  const tactus_rgba red{200, 0, 0, 255};
  const std::array<tactus_source_frame, 2> frames{
      {{sizeof(tactus_source_frame), {{{1, 1}, &black}}, 200},
       {0, {{{1, 1}, &red}, {{1, 1}, &black}}, 100, 3}}};
  const tactus_flipbook_options mixes{.struct_size = sizeof mixes,
                                      .mixing = TACTUS_FRAMES_MIX_COLOR};
  const tactus_tile_look liquid{.alpha = TACTUS_TILE_BLEND, .liquid = 1};
  const tactus_tile_settings later{.struct_size = sizeof later, .sets_phase = 1, .phase_ms = 50};
  tactus_source_tiles* tiles = make(tactus_source_tiles_free, tactus_source_tiles_create);
  ok(tactus_source_tiles_add(tiles, "lava", frames.data(), 2, &mixes, &liquid));
  ok(tactus_source_tiles_configure(tiles, "lava", &later));
  const tactus_tile_set* set = baked(tiles);

  const Picture dark = Picture::filled({1, 1}, {0, 0, 0, 255});
  const source::Tile same{
      "lava",
      {{.color = dark, .ms = 200}, {Picture::filled({1, 1}, {200, 0, 0, 255}), dark, {}, 100, 3}},
      {FrameMixing::color_only, true, 50},
      {.alpha = TileLook::Alpha::blend, .liquid = true}};
  const Pack expected = must(bake_tiles({{same}}));
  EXPECT_EQ(ask_bytes(tactus_pack_to_bytes, pack), expected.to_bytes());

  const tactus_tile lava =
      ask(tactus_tile_set_tile, set, ask(tactus_tile_set_find_tile, set, "lava"));
  EXPECT_EQ(ask_all(tactus_flipbook_frames, lava.flipbook), (std::vector<std::uint32_t>{200, 100}));
  EXPECT_EQ(ask(tactus_flipbook_describe, lava.flipbook).phase_ms, 50);
  EXPECT_EQ(ask(tactus_tile_look_path, &lava.look, 0), TACTUS_PATH_UNTOUCHED);
  tactus_shown_frame shown = ask(tactus_flipbook_at, lava.flipbook, tactus_tile_time{50, 1}, 0);
  EXPECT_EQ(ask_all(tactus_tile_set_shown_pixels, set, 0, &shown).at(0).r, 100);
  shown.next = 2;
  std::size_t count = 0;
  EXPECT_EQ(tactus_tile_set_shown_pixels(set, 0, &shown, nullptr, &count), TACTUS_BAD_ARGUMENT);

  const tactus_tile_frame second = ask(tactus_tile_set_frame, set, 0, 1);
  EXPECT_EQ(
      std::tuple(second.average.r, second.material_class, second.pictures[TACTUS_MAP_SPECULAR]),
      std::tuple(200, 3, -1));
  EXPECT_EQ(ask(tactus_tile_set_picture, set, 0, 1, TACTUS_MAP_COLOR).pixels[0].r, 200);
  EXPECT_EQ(ask(tactus_tile_set_array, set, second.array).layer_count, 2);
  EXPECT_EQ(ask_all(tactus_tile_set_layers, set, second.array).at(second.layer).frame, 1);
  EXPECT_EQ(ask_all(tactus_tile_set_layer_pixels, set, second.array, second.layer, TACTUS_MAP_COLOR)
                .at(0)
                .r,
            200);
  EXPECT_TRUE(
      ask_all(tactus_tile_set_layer_pixels, set, second.array, 0, TACTUS_MAP_SPECULAR).empty());
  const TileSet twin = must(TileSet::from_pack(expected));
  const LayerTable table = layer_table(twin, twin.arrays()[0], true);
  tactus_size size{};
  EXPECT_EQ(bits_of(ask_all(tactus_tile_set_layer_table, set, 0, 1, &size)), bits_of(table.texels));
  EXPECT_EQ(size.width, table.size.width);
}

TEST_F(CTiles, AStripIsCutFromMemory) {
  const std::uint32_t frame_ms = 80;
  const tactus_tile_import_options options{
      .struct_size = sizeof options, .frame_ms = &frame_ms, .frame_ms_count = 1};
  const tactus_memory_file file{"fire.tga", two_pixels.data(), two_pixels.size(), 1};
  const tactus_source_tiles* tiles =
      make(tactus_source_tiles_free, tactus_source_tiles_import_memory, &file, 1, &options);
  EXPECT_EQ(ask_names(tactus_source_tiles_list, tiles, TACTUS_LIST_ERRORS), Names());
  const tactus_tile_set* set = baked(tiles);
  EXPECT_EQ(ask(tactus_tile_set_tile, set, 0).frame_count, 2);
  EXPECT_EQ(ask(tactus_tile_set_picture, set, 0, 1, TACTUS_MAP_COLOR).pixels[0].g, 100);
}

TEST_F(CTiles, ALuantiNodeGivesItsFaces) {
  TemporaryFolder folder;
  folder.write("fire.tga", two_pixels);
  const std::string file = folder
                               .write("nodes.json", R"({"nodes": {"fire:flame": {"tiles": [
      {"name": "fire.tga", "animation": {"type": "vertical_frames", "length": 1}}]}}})")
                               .string();
  const char* path = file.c_str();
  const tactus_tile_set* set =
      baked(make(tactus_source_tiles_free, tactus_source_tiles_import, &path, 1, nullptr));
  EXPECT_EQ(ask(tactus_tile_set_describe, set).node_count, 1);
  EXPECT_EQ(ask(tactus_tile_set_find_node, set, "fire:flame"), 0);
  EXPECT_EQ(ask(tactus_tile_set_find_node, set, "air"), -1);
  EXPECT_EQ(string_of(ask(tactus_tile_set_node_name, set, 0)), "fire:flame");
  const std::vector faces = ask_all(tactus_tile_set_node_faces, set, 0, TACTUS_FACES_TILES);
  ASSERT_EQ(faces.size(), 6);
  EXPECT_EQ(ask(tactus_tile_set_tile, set, faces[5].tile).frame_count, 2);
}

TEST_F(CTiles, AWatchFollowsTheClock) {
  const std::array<std::uint32_t, 2> frame_ms{100, 100};
  const tactus_flipbook* flipbook =
      make(tactus_flipbook_free, tactus_flipbook_create, frame_ms.data(), 2, nullptr);
  tactus_tile_clock* clock =
      make(tactus_tile_clock_free, tactus_tile_clock_create, TACTUS_CLOCK_SHARED);
  tactus_frame_watch* watch = make(tactus_frame_watch_free, tactus_frame_watch_create);
  const std::size_t id = ask(tactus_frame_watch_add, watch, flipbook, 0, 0);
  const auto new_frame = [&]() -> std::int64_t {
    const tactus_frame_change* changes = nullptr;
    const std::size_t count =
        ask(tactus_frame_watch_update, watch, ask(tactus_tile_clock_now, clock), &changes);
    return count == 0 ? std::int64_t{-1} : changes->shown.frame;
  };
  EXPECT_EQ(new_frame(), 0);
  ok(tactus_tile_clock_set_tick(clock, 5, 60));
  EXPECT_EQ(new_frame(), -1);
  ok(tactus_tile_clock_set_tick(clock, 6, 60));
  EXPECT_EQ(new_frame(), 1);
  ok(tactus_tile_clock_pin(clock, 210));
  EXPECT_EQ(new_frame(), 0);
  ok(tactus_tile_clock_release(clock));
  EXPECT_EQ(new_frame(), 1);
  ok(tactus_tile_clock_set_kind(clock, TACTUS_CLOCK_LUANTI));
  EXPECT_EQ(new_frame(), 0);
  ok(tactus_tile_clock_step(clock, 0.125F));
  EXPECT_EQ(new_frame(), 1);
  ok(tactus_frame_watch_remove(watch, id));
  ok(tactus_tile_clock_set_enabled(clock, 0));
  EXPECT_EQ(new_frame(), -1);
  EXPECT_EQ(ask(tactus_tile_clock_now, clock).ms, 0);
}

}  // namespace
}  // namespace tactus::test
