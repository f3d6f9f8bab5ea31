// Programs that were built with a shorter or a longer form of a struct.

#include "capi/c_calls.hpp"
#include "support/puppet.hpp"

namespace tactus::test {
namespace {

/// What a later release might make of a struct.
template <typename Present>
struct Longer {
  Present present;
  std::int64_t added;
};

TEST(CGrowth, TheLibrarySaysItsVersions) {
  EXPECT_EQ(tactus_interface_version(), TACTUS_INTERFACE_VERSION);
  EXPECT_EQ(tactus_rules_version(), rules_version);
  EXPECT_EQ(std::ranges::count(std::string_view(tactus_version()), '.'), 2);
}

TEST(CGrowth, FieldsThatAnOlderProgramLacksKeepTheirDefaults) {
  // On the heap, so that ASan sees any access past its end.
  constexpr std::size_t size = offsetof(tactus_world_options, history);
  std::vector<std::int64_t> shorter(size / sizeof(std::int64_t));
  auto* options = reinterpret_cast<tactus_world_options*>(shorter.data());
  tactus_world_options_init(options, size);
  shorter.back() = 100;
  COwner owner;
  tactus_world* world = owner.make(tactus_world_free, tactus_world_create_with, options);
  ok(tactus_world_advance(world, 200));
  EXPECT_EQ(ask(tactus_world_oldest, world), 200 - 64);
  ok(tactus_world_rewind(world, 150));
  EXPECT_EQ(
      tactus_world_advance(owner.make(tactus_world_free, tactus_world_create_with, options), 99),
      TACTUS_REFUSED);
}

TEST(CGrowth, ANewerProgramRunsUntilItSetsAFieldThatThisReleaseLacks) {
  Longer<tactus_world_options> options{{}, 5};
  tactus_world_options_init(&options.present, sizeof options);
  tactus_world* world = nullptr;
  ok(tactus_world_create_with(&options.present, &world));
  tactus_world_free(world);
  options.added = 1;
  EXPECT_TRUE(fails_as(tactus_world_create_with(&options.present, &world), TACTUS_BAD_ARGUMENT,
                       "later Tactus"));
}

TEST(CGrowth, AnArrayIsWrittenWithTheCallersSize) {
  const CScene c(puppet_pack());
  c.apply(command_of(TACTUS_PLAY, "Walk"));
  c.apply(command_of(TACTUS_PLAY, "Blink"), nullptr, "face");
  c.advance(3);

  std::array<Longer<tactus_shown_clip>, 2> longer{
      {{{.struct_size = sizeof longer[0]}, 7}, {{}, 8}}};
  std::size_t count = 2;
  ok(tactus_sample_clips(c.sample, &longer[0].present, &count));
  EXPECT_EQ(std::tuple(longer[0].added, string_of(longer[1].present.clip), longer[1].added),
            std::tuple(7, "Blink", 8));

  struct Shorter {
    std::size_t struct_size;
    tactus_text controller;
  };
  std::vector<Shorter> shorter(2, {sizeof(Shorter)});
  ok(tactus_sample_clips(c.sample, reinterpret_cast<tactus_shown_clip*>(shorter.data()), &count));
  EXPECT_EQ(string_of(shorter[1].controller), "face");
}

TEST(CGrowth, ZerosDoNotPassForDefaults) {
  const CScene c(puppet_pack());
  const auto details = sized<tactus_command_details>();
  const tactus_command walk = command_of(TACTUS_PLAY, "Walk");
  EXPECT_TRUE(fails_as(tactus_world_apply_with(c.world, c.entity, "base", &walk, &details),
                       TACTUS_BAD_ARGUMENT, "init function"));
  tactus_placement placement{.position = {c_one, 0, 0}};
  EXPECT_TRUE(fails_as(tactus_world_place(c.world, c.entity, &placement, 0), TACTUS_BAD_ARGUMENT,
                       "scale is zero"));
  placement.scale = TACTUS_DEFAULT;
  ok(tactus_world_place(c.world, c.entity, &placement, 0));
  c.advance(1);
  placement = ask(tactus_sample_placement, c.sample);
  EXPECT_EQ(std::exchange(placement.scale, 0), c_one);
  ok(tactus_world_place(c.world, c.entity, &placement, 0));
}

TEST(CGrowth, ASizeThatWasNotSetIsRefused) {
  const CScene c(puppet_pack());
  for (const std::size_t size : {std::size_t{0}, std::size_t{13}, ~std::size_t{7}}) {
    tactus_library_info info{.struct_size = size};
    EXPECT_TRUE(
        fails_as(tactus_library_describe(c.library, &info), TACTUS_BAD_ARGUMENT, "struct_size"));
  }
}

}  // namespace
}  // namespace tactus::test
