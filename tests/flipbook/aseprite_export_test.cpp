#include "flipbook/sheet_export.hpp"

// The same sprites must give the same tiles, however they were exported.
namespace tactus::test {
namespace {

DrawnSprite hero() {
  return {.title = "hero (old) 2",
          .id = 1,
          .frames = 13,
          .tags = {{"idle", 0, 2}, {"attack", 4, 11}, {"swing", 6, 7}, {"hit2", 12, 12}},
          .layers = {"body", "hat (red)", "Layer 1"},
          .empty_cels = {{0, 0}, {1, 1}, {3, 0}, {3, 1}, {3, 2}, {11, 2}}};
}

DrawnSprite slime() {
  return {.title = "slime", .id = 2, .frames = 6, .tags = {{"idle", 0, 1}, {"jump", 2, 5}}};
}

DrawnSprite rock(std::uint32_t frames = 1) {
  return {.title = "rock2", .id = 3, .frames = frames};
}

void expect_frames(const TileFixture& fixture, const std::string& tile, const DrawnSprite& sprite,
                   const DrawnTag& tag, std::optional<std::size_t> layer = {}) {
  std::vector<source::TileFrame> expected;
  for (std::uint32_t frame = tag.from; frame <= tag.to; ++frame) {
    expected.push_back({.color = sprite.picture(frame, layer), .ms = sprite.duration(frame)});
  }
  EXPECT_TRUE(fixture.tile(tile).frames == expected) << tile;
}

void expect_tags(const TileFixture& fixture, const DrawnSprite& sprite,
                 const std::string& prefix = "") {
  for (const DrawnTag& tag : sprite.tags) {
    expect_frames(fixture, "s.png#" + prefix + tag.name, sprite, tag);
  }
  EXPECT_EQ(fixture.messages(), "");
}

ExportOptions options_from_bits(unsigned bits) {
  return {.as_array = (bits & 1U) != 0,
          .split_layers = (bits & 2U) != 0,
          .split_tags = (bits & 4U) != 0,
          .ignore_empty = (bits & 8U) != 0,
          .list_layers = (bits & 16U) != 0};
}

TEST(AsepriteExport, EveryMixOfOptionsGivesTheSameTags) {
  for (unsigned bits = 0; bits < 32; ++bits) {
    SCOPED_TRACE(bits);
    const ExportOptions options = options_from_bits(bits);
    const TileFixture fixture = SheetExport({hero()}, options).read();
    expect_tags(fixture, hero());
    if (options.split_layers) {
      expect_frames(fixture, "s.png#idle (hat (red))", hero(), hero().tags[0], 1);
    }
  }
}

TEST(AsepriteExport, NamesMayHaveAnyUsualFormat) {
  for (const bool ignore_empty : {false, true}) {
    for (const char* format : {"{frame}", "{frame1}", "{title}_{frame1}.png", "{tag}{tagframe}",
                               "{title}-{tag}-{frame}", "{title}/{tag}/{tagframe}.png"}) {
      SCOPED_TRACE(format);
      DrawnSprite sprite = hero();
      sprite.title = "hero";
      expect_tags(
          SheetExport({sprite}, {.ignore_empty = ignore_empty, .name_format = format}).read(),
          sprite);
    }
    for (const char* format : {"{layer}-{frame}", "{frame} {layer}", "{layer}/{tag}/{tagframe}"}) {
      SCOPED_TRACE(format);
      const ExportOptions options{
          .split_layers = true, .ignore_empty = ignore_empty, .name_format = format};
      expect_tags(SheetExport({hero()}, options).read(), hero());
    }
  }
  expect_tags(SheetExport({hero()}, {.split_layers = true, .name_format = "{frame}"}).read(),
              hero());
  expect_tags(SheetExport({slime()}, {.name_format = "{title}.png"}).read(), slime());
  expect_tags(SheetExport({slime()}, {.split_tags = true, .list_tags = false}).read(), slime());
}

TEST(AsepriteExport, ATagPlaysWithoutItsEmptyFramesAndSaysSo) {
  DrawnSprite sprite = slime();
  sprite.empty_cels = {{0, 0}, {3, 0}, {5, 0}};
  for (const bool split_tags : {false, true}) {
    const TileFixture fixture =
        SheetExport({sprite}, {.split_tags = split_tags, .ignore_empty = true}).read();
    EXPECT_EQ(fixture.times("s.png#idle"), Numbers{201});
    EXPECT_EQ(fixture.times("s.png#jump"), (Numbers{202, 204}));
    EXPECT_TRUE(contains(fixture.messages(),
                         "s.json: tile \"s.png#jump\": it plays without frame 3 and 1 more"));
  }
}

TEST(AsepriteExport, OneTagIsKnownByItsNameOrElseByItsLength) {
  for (const char* format : {"", "{title} {frame}.ase", "{tag}{frame}"}) {
    SCOPED_TRACE(format);
    const TileFixture fixture =
        SheetExport({hero()}, {.only_tag = "swing", .name_format = format}).read();
    expect_frames(fixture, "s.png#swing", hero(), hero().tags[2]);
    if (format[0] == 0) {
      EXPECT_EQ(fixture.messages(), "");
      EXPECT_EQ(fixture.imported.tiles.tiles.size(), 2);
    }
  }
  expect_frames(SheetExport({hero()}, {.only_tag = "attack"}).read(), "s.png#swing", hero(),
                hero().tags[2]);
}

TEST(AsepriteExport, TagsOfOneLengthAreToldApartByTheFileOrElseNamed) {
  DrawnSprite sprite = slime();
  sprite.tags = {{"idle", 0, 2}, {"jump", 3, 5}};
  const SheetExport sheet({sprite}, {.only_tag = "jump", .name_format = "{frame}"});
  expect_frames(sheet.read("Slime-Jump.json"), "s.png#jump", sprite, sprite.tags[1]);
  EXPECT_EQ(sheet.read("Slime-Jump.json").messages(), "");
  EXPECT_EQ(sheet.read().imported.tiles.tiles.size(), 1);
  EXPECT_TRUE(contains(sheet.read().messages(), "one tag among \"idle\", \"jump\""));
}

TEST(AsepriteExport, SeveralSpritesEachKeepTheirOwnTags) {
  for (unsigned bits = 0; bits < 32; ++bits) {
    SCOPED_TRACE(bits);
    const TileFixture fixture =
        SheetExport({rock(), hero(), slime()}, options_from_bits(bits)).read();
    expect_frames(fixture, "s.png#rock2", rock(), {});
    expect_frames(fixture, "s.png#slime", slime(), {"", 0, 5});
    expect_frames(fixture, "s.png#slime/idle", slime(), slime().tags[0]);
    expect_frames(fixture, "s.png#jump", slime(), slime().tags[1]);
    expect_frames(fixture, "s.png#hero (old) 2/idle", hero(), hero().tags[0]);
    EXPECT_EQ(fixture.messages(), "");
  }
}

TEST(AsepriteExport, TagNamesMayHoldTheirTitles) {
  for (const char* format : {"", "{title}_{tag}:{tagframe}"}) {
    for (const bool split_tags : {false, true}) {
      SCOPED_TRACE(format);
      const ExportOptions options{
          .split_tags = split_tags, .name_format = format, .tag_format = "{title}_{tag}"};
      const TileFixture fixture = SheetExport({rock(6), slime(), hero()}, options).read();
      expect_tags(fixture, slime(), "slime_");
      expect_tags(fixture, hero(), "hero (old) 2_");
    }
  }
}

TEST(AsepriteExport, TagsThatFitTwoSpritesNameBoth) {
  const TileFixture fixture = SheetExport({slime(), rock(6)}, {}).read();
  EXPECT_TRUE(
      contains(fixture.messages(),
               "go to \"slime\", but may be those of \"rock2\"; export with --tagname-format"));
  EXPECT_EQ(fixture.times("s.png").size(), 12);
}

}  // namespace
}  // namespace tactus::test
