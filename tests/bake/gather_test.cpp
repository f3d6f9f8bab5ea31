#include "tactus/bake/gather.hpp"

#include "support/puppet.hpp"
#include "support/test_scene.hpp"

namespace tactus::test {
namespace {

TEST(GatherClips, OfAllTheClipsGivesTheSamePack) {
  const Pack& pack = puppet_pack();
  std::vector<ChosenClip> all;
  for (const Clip& clip : pack.clips()) {
    all.push_back({&pack, clip.name(), std::string(clip.name())});
  }
  EXPECT_EQ(must(gather_clips(pack, all)).to_bytes(), pack.to_bytes());
}

TEST(GatherClips, RenamesClipsAndKeepsWhatTheyNest) {
  const Pack& pack = puppet_pack();
  const std::vector<ChosenClip> chosen{{&pack, "Blink", "wink"}, {&pack, "Idle", "wait"}};
  TestScene scene(must(Library::create({.packs = {{must(gather_clips(pack, chosen))}}})));
  scene.apply(Play{{"wait"}});
  EXPECT_EQ(scene.advance(10), Names{"closed@7"});
  EXPECT_EQ(scene.sample().property("mood"), Value(std::string_view("cross")));
}

TEST(GatherClips, RefusesWhatCannotShareAPack) {
  const Pack& pack = puppet_pack();
  const Pack other = pack_of({clip_with_keys("flat", 5)});
  const auto gather = [&](const std::vector<ChosenClip>& clips) {
    return gather_clips(pack, clips);
  };
  EXPECT_TRUE(fails_with(gather({{&pack, "Idle", "Idle"}}), "it nests \"Blink\""));
  EXPECT_TRUE(fails_with(gather({{&pack, "Fly", "Fly"}}), "no such clip"));
  EXPECT_TRUE(fails_with(gather({{&other, "flat", "flat"}}), "another rig"));
  EXPECT_FALSE(gather({{&pack, "Walk", "same"}, {&pack, "Turn", "same"}}));
}

TEST(Clips, SayWhatTheyAnimateAndCapture) {
  const Pack& pack = puppet_pack();
  const Clip& slash = *pack.find_clip("Slash");
  const JointChannels arm = slash.animates_joint(*pack.rig().find_joint("arm"));
  EXPECT_TRUE(arm.rotation);
  EXPECT_FALSE(arm.translation || arm.scale);
  EXPECT_FALSE(slash.animates_joint(*pack.rig().find_joint("head")).rotation);
  ASSERT_EQ(slash.captures().size(), 1);
  EXPECT_EQ(slash.captures()[0].first, "glow");
  EXPECT_EQ(slash.captures()[0].second, Value(Fixed(1)));
}

}  // namespace
}  // namespace tactus::test
