#include <bit>

#include "crowd/floats.hpp"
#include "crowd/scene.hpp"
#include "support/random.hpp"
#include "support/simd_paths.hpp"

namespace tactus::test {
namespace {

namespace floats = detail::floats;

/// Every level has fewer triangles, whatever that does to the shape.
CrowdOptions with_levels(CrowdMode mode) {
  const auto drop_some = [](const Simplification& job) {
    std::vector<std::uint32_t> fewer = job.indices;
    const auto dropped = static_cast<std::size_t>(std::lround(std::log2(job.error / 0.005F)));
    fewer.resize(fewer.size() > 6 * dropped ? fewer.size() - 6 * dropped : fewer.size());
    return fewer;
  };
  return {.mode = mode, .levels = 4, .simplify = drop_some};
}

Float3 random_position(Random& random, double range) {
  const auto draw = [&] { return static_cast<float>(random.between(-range, range)); };
  return {draw(), draw(), draw()};
}

/// A pyramid with a right angle at its tip, cut off at 0.1 and 12.
CrowdView view_towards(const Float3& eye, const Float3& ahead) {
  const auto [right, up] = floats::axes_across(ahead);
  const auto plane = [&](const Float3& direction, float distance) {
    const Float3 normal = floats::unit(direction);
    return Float4{normal[0], normal[1], normal[2], -floats::dot(normal, eye) - distance};
  };
  const Float3 back = floats::add_scaled({}, -1, ahead);
  return {
      .planes = {plane(back, -0.1F), plane(ahead, 12), plane(floats::add_scaled(back, 1, right), 0),
                 plane(floats::add_scaled(back, -1, right), 0),
                 plane(floats::add_scaled(back, 1, up), 0),
                 plane(floats::add_scaled(back, -1, up), 0)},
      .eye = eye,
      .shadow_reach = 2};
}

/// How far the nearest of a member's vertices is outside the view.
float distance_outside(const CrowdScene& scene, Entity entity) {
  float nearest = 1e30F;
  for (const auto& [x, y, z] : scene.true_corners(entity)) {
    const Float3 corner{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
    const Float3 point = floats::transform_point(*scene.crowd.transform(entity), corner);
    float outside = -1e30F;
    for (const auto& [a, b, c, offset] : scene.view.planes) {
      outside = std::max(outside, floats::dot({a, b, c}, point) + offset);
    }
    nearest = std::min(nearest, outside);
  }
  return nearest;
}

/// Sheared, mirrored and unevenly scaled.
Matrix3x4<float> random_transform(Random& random) {
  Matrix3x4<float> transform{};
  const Float3 origin = random_position(random, 12);
  for (std::size_t row = 0; row < 3; ++row) {
    const auto [x, y, z] = random_position(random, 1.2);
    transform[row] = {x, y, z, origin[row]};
  }
  return transform;
}

struct Tally {
  int in_view = 0;
  int casting = 0;
  int culled = 0;
};

void check_visibility(const CrowdScene& scene, Entity entity, Tally& tally) {
  const float outside = distance_outside(scene, entity);
  const CrowdBatch* batch = scene.batch_of(entity);
  ASSERT_TRUE(batch != nullptr || outside > scene.view.shadow_reach);
  ASSERT_TRUE(outside > 0 || !batch->is_shadow_only);
  tally.in_view += outside <= 0 ? 1 : 0;
  tally.casting += batch != nullptr && batch->is_shadow_only ? 1 : 0;
  tally.culled += batch == nullptr ? 1 : 0;
}

TEST(CrowdCulling, NeverDropsAMemberThatIsSeenOrCastsAShadow) {
  constexpr std::array<std::string_view, 4> clips{"Left", "Right", "Swing", "Bend"};
  for (const SimdPath path : simd_paths_to_test()) {
    for (const CrowdMode mode : both_modes) {
      CrowdScene scene(make_arm(), with_levels(mode), path);
      Random random(3);
      std::vector<Entity> entities;
      while (entities.size() < 61) {
        entities.push_back(scene.add(random_transform(random)));
      }
      Tally tally;
      for (Tick tick = 0; tick < 60; tick += 4) {
        for (int change = 0; change < 12; ++change) {
          const Entity entity = entities[random.below(entities.size())];
          scene.apply(entity, Play{{.clip = clips[random.below(4)], .blend = 12}});
          must(scene.crowd.place(entities[random.below(61)], random_transform(random)));
        }
        const Float3 eye = random_position(random, 4);
        scene.view = view_towards(eye, floats::unit(random_position(random, 1)));

        // Frames blend positions, and so are not where a crossfade of joints is.
        scene.draw(mode == CrowdMode::bone ? tick : 10 * tick + 20);
        for (const Entity entity : entities) {
          ASSERT_NO_FATAL_FAILURE(check_visibility(scene, entity, tally));
        }
      }
      EXPECT_GT(tally.in_view, 100);
      EXPECT_GT(tally.casting, 50);
      EXPECT_GT(tally.culled, 150);
    }
  }
}

TEST(CrowdCulling, LevelsFollowApparentSizeAndDoNotFlicker) {
  for (const SimdPath path : simd_paths_to_test()) {
    CrowdScene scene(make_arm(), with_levels(CrowdMode::vertex), path);
    ASSERT_EQ(scene.crowd.model().level_count, 4U);
    const Entity entity = scene.add();
    const Entity giant = scene.add(at(0, 0, 0, 10));
    scene.view.detail_distance = 10;
    const auto level_from = [&](float distance) {
      scene.view.eye = {0, 1, distance};
      scene.draw(0);
      return scene.batch_of(entity)->level;
    };
    // The arm's size is 2, so the borders are at 20, 40 and 80.
    const std::vector<std::pair<float, std::size_t>> walk{
        {0, 0},  {20.5, 0}, {19.5, 0}, {22, 1},   {19.5, 1}, {20.5, 1},
        {18, 0}, {60, 2},   {81, 2},   {9000, 3}, {79, 3},   {300, 3}};
    for (const auto& [distance, level] : walk) {
      EXPECT_EQ(level_from(distance), level) << distance;
    }
    EXPECT_EQ(scene.batch_of(giant)->level, 1U);
    scene.view.detail_distance = 0;
    EXPECT_EQ(level_from(9000), 0U);
  }
}

TEST(CrowdCulling, BatchesHoldEachMemberOnceAsTheViewSweeps) {
  CrowdScene scene(make_arm(), with_levels(CrowdMode::bone));
  std::vector<Entity> entities;
  entities.reserve(5000);
  for (int index = 0; index < 5000; ++index) {
    entities.push_back(scene.add(at(static_cast<float>(index * 7 % 5000) * 10)));
  }
  for (const int edge : {4000, 17, 5000, 2500, 0}) {
    scene.view.planes[3] = {1, 0, 0, static_cast<float>(5 - 10 * edge)};
    scene.draw(0);
    std::vector<float> drawn;
    for (const CrowdBatch& batch : scene.crowd.drawing().batches) {
      for (const std::uint32_t texel : batch.members.words().first(batch.count)) {
        const auto index = static_cast<std::size_t>(std::bit_cast<float>(texel));
        drawn.push_back((*scene.crowd.transform(entities[index]))[0][3]);
      }
    }
    std::ranges::sort(drawn);
    ASSERT_EQ(std::ssize(drawn), edge);
    for (std::size_t index = 0; index < drawn.size(); ++index) {
      ASSERT_EQ(drawn[index], static_cast<float>(10 * index));
    }
  }
}

/// By entity, as its level plus 8 for a shadow. It is -1 if it is not drawn.
std::vector<int> visibilities_in(const CrowdDrawing& drawing, std::size_t count) {
  std::vector<int> visibilities(count, -1);
  for (const CrowdBatch& batch : drawing.batches) {
    for (const std::uint32_t texel : batch.members.words().first(batch.count)) {
      int& visibility = visibilities.at(static_cast<std::size_t>(std::bit_cast<float>(texel)));
      EXPECT_EQ(visibility, -1);
      visibility = static_cast<int>(batch.level) + (batch.is_shadow_only ? 8 : 0);
    }
  }
  return visibilities;
}

/// For an arm at rest, whose sphere is about a metre above its origin and a metre in radius.
void check_against_distances(const CrowdView& view, const Matrix3x4<float>& place, int visibility) {
  const float scale = place[0][0];
  const Float3 center = floats::transform_point(place, {0.075F, 1, 0.1F});
  float outside = -1e30F;
  for (const auto& [a, b, c, offset] : view.planes) {
    outside = std::max(outside, floats::dot({a, b, c}, center) + offset);
  }
  if (outside > 1.1F * scale + view.shadow_reach || outside < scale + view.shadow_reach) {
    ASSERT_EQ(visibility == -1, outside > scale + view.shadow_reach);
  }
  if (visibility != -1) {
    ASSERT_TRUE(visibility < 8 ? outside < 1.1F * scale : outside > scale);
    const float level =
        std::log2(floats::distance(center, view.eye) / scale / view.detail_distance);
    ASSERT_NEAR(visibility % 8 + 0.5F, std::clamp(level, 0.5F, 3.5F), 0.65F);
  }
}

TEST(CrowdCulling, GroupsAgreeWithEachMembersOwnDistances) {
  // In the wider field, members are too far apart for the first cells.
  for (const double range : {300, 30'000}) {
    CrowdScene scene(make_arm(), with_levels(CrowdMode::vertex));
    Random random(5);
    const auto anywhere = [&] {
      const auto [x, y, z] = random_position(random, range);
      return at(x, y / 20, z, random.below(20) == 0 ? 3 : 1);
    };
    std::vector<Entity> entities;
    while (entities.size() < 2500) {
      entities.push_back(scene.add(anywhere()));
    }
    for (int frame = 0; frame < 16; ++frame) {
      for (int change = 0; change < 60; ++change) {
        const Entity entity = entities[random.below(entities.size())];
        if (change % 2 == 0) {
          must(scene.crowd.remove(entity));
        }
        must(scene.crowd.place(entity, anywhere()));
      }
      const float heading = 0.1F * static_cast<float>(frame);
      scene.view = view_towards({heading * 100, 0, 0}, {std::sin(heading), 0, std::cos(heading)});
      scene.view.planes[1][3] -= static_cast<float>(range);
      scene.view.detail_distance = static_cast<float>(range) / 16;
      scene.draw(0);
      const std::vector<int> visibilities = visibilities_in(scene.crowd.drawing(), entities.size());
      for (const Entity entity : entities) {
        ASSERT_NO_FATAL_FAILURE(check_against_distances(scene.view, *scene.crowd.transform(entity),
                                                        visibilities[entity.index]));
      }
    }
  }
}

TEST(CrowdCulling, ARayFindsOnlyTheMembersNearIt) {
  CrowdScene scene(make_arm());
  const Entity ahead = scene.add(at(0, 0, 50));
  const Entity aside = scene.add(at(50, 0, 50));
  scene.add(at(0, 0, -200));
  must(scene.crowd.remove(scene.add(at(0, 0, 60))));
  EXPECT_EQ(scene.crowd.members_along({}, {0, 0, 3}), std::vector{ahead});
  EXPECT_EQ(scene.crowd.members_along({}, {0, 0, 3}, 50), (std::vector{ahead, aside}));
}

}  // namespace
}  // namespace tactus::test
