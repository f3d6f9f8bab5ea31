#include "tactus/pack/pack.hpp"

#include <functional>

#include "pack/clip_data.hpp"
#include "pack/format/container.hpp"
#include "support/random.hpp"
#include "support/results.hpp"
#include "support/wild_pack.hpp"
#include "tactus/io/file.hpp"

namespace tactus::test {
namespace {

using detail::Bytes;
using detail::Section;

class PackFile : public testing::Test {
 protected:
  PackFile() {
    for (const detail::SectionView& view : must(detail::read_container(bytes))) {
      sections.push_back({view.kind, {view.payload.begin(), view.payload.end()}});
    }
  }

  /// With right checksums, whatever the sections hold.
  static Result<Pack> seal(const std::vector<Section>& changed) {
    return Pack::from_bytes(detail::write_container(changed));
  }

  Result<Pack> with_rig(const std::function<void(detail::RigRecord&)>& change) {
    detail::RigData rig = pack.rig().data();
    change(rig);
    std::vector<Section> changed = sections;
    changed[1].payload = detail::encode_rig(rig);
    return seal(changed);
  }

  Result<Pack> with_clip(const std::function<void(detail::ClipData&)>& change) {
    detail::ClipData clip = pack.clips()[0].data();
    change(clip);
    std::vector<Section> changed = sections;
    changed[2].payload = detail::encode_clip(clip);
    return seal(changed);
  }

  const Bytes bytes = must(read_file(TESTS_FOLDER "/determinism/mannequin-v1.tactus"));
  const Pack pack = must(Pack::from_bytes(bytes));
  std::vector<Section> sections;
};

TEST_F(PackFile, AStoredVersion1PackOpensWhole) {
  const Rig& rig = pack.rig();
  EXPECT_EQ(pack.tick_rate(), 60);
  EXPECT_EQ(rig.joint_count(), 18);
  EXPECT_EQ(rig.parent(0), std::nullopt);
  EXPECT_EQ(rig.parent(rig.find_joint("visor").value()), rig.find_joint("head"));
  EXPECT_EQ(rig.find_joint("tail"), std::nullopt);
  EXPECT_EQ(rig.find_morph(rig.find_joint("visor").value(), "blink"), 0);
  EXPECT_EQ(rig.find_morph(0, "blink"), std::nullopt);
  EXPECT_EQ(pack.clips().size(), 6);
  EXPECT_EQ(pack.find_clip("Run")->length(), Fixed::ratio(85, 2));
  EXPECT_EQ(pack.find_clip("run"), nullptr);
  EXPECT_EQ(pack.skins()[0].bindings.size(), 17);
  EXPECT_FLOAT_EQ(pack.skins()[0].bindings[0].inverse_bind[1][3], -0.98F);

  // Only the envelope is written anew, with today's version.
  const Bytes saved = pack.to_bytes();
  EXPECT_TRUE(std::ranges::equal(must(detail::read_container(saved)),
                                 must(detail::read_container(bytes)), {},
                                 &detail::SectionView::checksum, &detail::SectionView::checksum));
}

TEST_F(PackFile, TheHeaderIsAsDocumented) {
  const auto text = [&](std::size_t offset, std::size_t size) {
    return std::string(reinterpret_cast<const char*>(&bytes[offset]), size);
  };
  using namespace std::string_literals;
  EXPECT_EQ(text(0, 16), "\x89TACTUS\n\1\0\0\0\x09\0\0\0"s);
  EXPECT_EQ(text(16, 16), "TICK\1\0\0\0\4\0\0\0\0\0\0\0"s);
  EXPECT_EQ(text(16 + 9 * 24 + 8, 4), "\x3C\0\0\0"s);
}

TEST_F(PackFile, AClipsSizeIsWhatItAddsToThePack) {
  sections.erase(sections.begin() + 2);
  EXPECT_EQ(bytes.size() - detail::write_container(sections).size(), pack.clips()[0].byte_size());
}

TEST_F(PackFile, EveryCutIsRefused) {
  for (std::size_t size = 1; size < bytes.size(); size += size < 400 ? 1 : 13) {
    const Bytes cut(bytes.data(), bytes.data() + size);  // Exactly sized, for ASan.
    ASSERT_TRUE(fails_with(Pack::from_bytes(cut), "cut short")) << size;
  }
  EXPECT_TRUE(fails_with(Pack::from_bytes({}), "empty"));
  Bytes longer = bytes;
  longer.emplace_back();
  EXPECT_TRUE(fails_with(Pack::from_bytes(longer), "other data follows"));
}

TEST_F(PackFile, EveryChangedByteIsNoticed) {
  Bytes changed = bytes;
  for (std::size_t offset = 0; offset < changed.size(); ++offset) {
    changed[offset] ^= std::byte{1} << offset % 8;
    ASSERT_TRUE(fails_with(Pack::from_bytes(changed), offset < 16 ? "pack" : "checksum")) << offset;
    changed[offset] = bytes[offset];
  }
}

TEST_F(PackFile, ANewerVersionIsNamed) {
  Bytes newer = bytes;
  newer[8] = std::byte{3};
  EXPECT_TRUE(fails_with(Pack::from_bytes(newer),
                         "format version 3, but this build reads versions 1 to 2"));
}

TEST_F(PackFile, OnlySimulationSectionsMatterToPeers) {
  sections.back() = {{{'M', 'E', 'S', 'H'}, false}, Bytes(5)};
  EXPECT_EQ(must(seal(sections)).simulation_hash(), pack.simulation_hash());
  const Pack changed = must(with_clip([](detail::ClipData& clip) { ++clip.narrow.keys[0]; }));
  EXPECT_NE(changed.simulation_hash(), pack.simulation_hash());

  sections.back().kind.simulation = true;
  EXPECT_TRUE(fails_with(seal(sections), "\"MESH\""));
}

TEST_F(PackFile, LiesWithRightChecksumsAreRefused) {
  using Rig = detail::RigRecord;
  EXPECT_TRUE(fails_with(with_rig([](Rig& r) { r.joints[3].parent = 3; }), "follow its parent"));
  EXPECT_TRUE(fails_with(with_rig([](Rig& r) { r.joints[3].parent = -2; }), "follow its parent"));
  EXPECT_TRUE(fails_with(with_rig([](Rig& r) { r.joints[3].name = "hips"; }), "two joints"));
  EXPECT_TRUE(fails_with(with_rig([](Rig& r) { r.joints[3].name = "\xC0\x80"; }), "not UTF-8"));
  EXPECT_TRUE(fails_with(with_rig([](Rig& r) { r.joints[3].scale_exponent = 127; }), "scale"));
  EXPECT_TRUE(fails_with(with_rig([](Rig& r) { r.position_bits = -128; }), "unit"));
  EXPECT_TRUE(fails_with(with_rig([](Rig& r) { r.joints.resize(20'000); }), "limit is 16384"));
  EXPECT_TRUE(fails_with(with_rig([](Rig& r) { r.morphs[0].joint = 18; }), "does not exist"));

  using Clip = detail::ClipData;
  EXPECT_TRUE(fails_with(with_clip([](Clip& c) { c.narrow.slots[0] = 248; }), "does not have"));
  EXPECT_TRUE(
      fails_with(with_clip([](Clip& c) { c.constants.push_back({~0U}); }), "does not have"));
  EXPECT_TRUE(fails_with(with_clip([](Clip& c) { c.narrow.shifts[0] = 16; }), "shift"));
  EXPECT_TRUE(fails_with(with_clip([](Clip& c) { c.narrow.keys.clear(); }), "less data"));
  EXPECT_TRUE(fails_with(with_clip([](Clip& c) { c.wide.keys.push_back(0); }), "more data"));
  EXPECT_TRUE(fails_with(with_clip([](Clip& c) { c.length = -1; }), "length"));
  EXPECT_TRUE(fails_with(with_clip([](Clip& c) { c.name = "Run"; }), "two clips"));

  sections[0].payload = Bytes(4);
  EXPECT_TRUE(fails_with(seal(sections), "tick rate"));
  EXPECT_TRUE(fails_with(seal({}), "does not begin with"));
}

TEST_F(PackFile, WhateverIsAcceptedPosesAlikeOnEveryPath) {
  Random random(1);
  int accepted = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    std::vector<Section> changed = sections;
    Bytes& payload = changed[random.below(changed.size())].payload;
    const std::size_t reach =
        trial % 2 == 0 ? payload.size() : std::min<std::size_t>(payload.size(), 40);
    const std::size_t offset = random.below(reach);
    payload[offset] = static_cast<std::byte>(random.any_magnitude());
    if (const Result<Pack> loaded = seal(changed)) {
      ++accepted;
      ASSERT_EQ(checksum_of_random_poses(*loaded, best_simd_path(), 4),
                checksum_of_random_poses(*loaded, SimdPath::scalar, 4));
    }
  }
  EXPECT_GT(accepted, 300);
  EXPECT_LT(accepted, 1200);
}

TEST(FrameTable, AgreesWithALinearSearch) {
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<std::int64_t> times{0};
    while (times.size() < 2 || random.below(20) != 0) {
      times.push_back(times.back() + 1 + std::abs(random.any_magnitude() >> 24));
    }
    const detail::FrameTable table(times);
    for (std::size_t frame = 0; frame + 1 < times.size(); ++frame) {
      const std::int64_t span = times[frame + 1] - times[frame];
      for (const std::int64_t offset : {std::int64_t{0}, span / 3, span - 1}) {
        const detail::Moment moment = table.find(Fixed::from_raw(times[frame] + offset));
        ASSERT_EQ(moment.frame, frame);
        ASSERT_NEAR(moment.fraction,
                    32768.0 * static_cast<double>(offset) / static_cast<double>(span), 0.51);
      }
    }
    EXPECT_EQ(table.find(Fixed::max()).frame, times.size() - 1);
    EXPECT_EQ(table.find(Fixed::min()).next_frame, 0);
  }
}

}  // namespace
}  // namespace tactus::test
