// Batches, layers and edits, beside a Poser.

#include "capi/c_calls.hpp"
#include "support/stored.hpp"
#include "tactus/bake/bake.hpp"
#include "tactus/playback/world.hpp"
#include "tactus/pose/poser.hpp"

namespace tactus::test {
namespace {

class CPoses : public testing::Test, public CScene {
 protected:
  static const Pack& mannequin() {
    static const Pack stored = stored_pack(TESTS_FOLDER "/determinism/mannequin-v1.tactus");
    return stored;
  }

  CPoses() : CScene(mannequin()) {
    const Library same = must(Library::create({"puppet", {{mannequin()}}}));
    must(twin.spawn(same));
    for (const char* clip : {"Walk", "Idle", "Run"}) {
      const tactus_command play = command_of(TACTUS_PLAY, clip);
      entities.push_back(ask(tactus_world_spawn, world, library));
      ok(tactus_world_apply(world, entities.back(), "base", &play));
      twins.push_back(must(twin.spawn(same)));
      must(twin.apply(twins.back(), "base", Play{{clip}}));
    }
    advance(20);
    must(twin.advance(20));
  }

  tactus_status pose_all(tactus_pose_buffers buffers, tactus_fixed time = TACTUS_DEFAULT) {
    buffers.struct_size = sizeof buffers;
    return tactus_world_pose(world, pose, entities.data(), entities.size(), time, &buffers);
  }

  const Rig& rig = mannequin().rig();
  World twin = must(World::create());
  Poser poser{rig};
  std::vector<tactus_entity> entities;
  std::vector<Entity> twins;
};

TEST_F(CPoses, ABatchIsThePosersBatch) {
  const tactus_skin_info skin = ask(tactus_pack_skin, pack, 0);
  ASSERT_EQ(bits_of(std::span(skin.bindings, skin.binding_count)),
            bits_of(mannequin().skins()[0].bindings));
  std::vector<Matrix3x4<float>> expected(3 * skin.binding_count);
  std::vector<float> expected_weights(3 * rig.morph_count());
  must(poser.pose(
      twin, {twins, Fixed::ratio(35, 2), mannequin().skins().data(), expected, expected_weights}));

  std::vector<tactus_matrix> matrices(expected.size());
  std::vector<float> weights(expected_weights.size());
  tactus_pose_buffers buffers{.matrices = matrices.data(),
                              .matrix_count = matrices.size(),
                              .pack = pack,
                              .morph_weights = weights.data(),
                              .morph_weight_count = weights.size()};
  ok(pose_all(buffers, 35 * c_one / 2));
  EXPECT_EQ(bits_of(matrices), bits_of(expected));
  EXPECT_EQ(weights, expected_weights);
  EXPECT_GT(weights[1], 0) << "Idle has a morph";

  // Asking for transforms too takes another path, which must give the same.
  std::vector<tactus_transform> transforms(3 * rig.joint_count());
  std::ranges::fill(matrices, tactus_matrix());
  std::ranges::fill(weights, 0);
  buffers.transforms = transforms.data();
  buffers.transform_count = transforms.size();
  const std::uint64_t at_rest = ask(tactus_pose_checksum, pose);
  ok(pose_all(buffers, 35 * c_one / 2));
  EXPECT_EQ(bits_of(matrices), bits_of(expected));
  EXPECT_NEAR(weights[1], expected_weights[1], 1e-4);
  EXPECT_EQ(ask(tactus_pose_checksum, pose), at_rest);
  ok(tactus_world_sample_at(world, entities[2], 35 * c_one / 2, sample));
  ok(tactus_pose_update(pose, sample));
  EXPECT_EQ(bits_of(std::span(transforms).last(rig.joint_count())),
            bits_of(ask_all(tactus_pose_local_transforms, pose)));
}

TEST_F(CPoses, ABatchNeedsRoomAndLiveEntities) {
  std::vector<tactus_matrix> matrices(3 * rig.joint_count());
  EXPECT_TRUE(fails_as(pose_all({.matrices = matrices.data(), .matrix_count = 53}), TACTUS_NO_ROOM,
                       "54 matrices"));
  ok(pose_all({.matrices = matrices.data(), .matrix_count = 54}));
  ok(tactus_world_destroy(world, entities[1]));
  EXPECT_EQ(pose_all({.matrices = matrices.data(), .matrix_count = 54}), TACTUS_REFUSED);
}

TEST_F(CPoses, AnotherModelsSkinIsRefusedEvenIfItsIndicesFit) {
  const source::Model model{.joints = {{"stem"}}, .skins = {{"leaves", {{0}}}}};
  const tactus_pack* plant = pack_from(must(bake(model)).pack);
  std::vector<tactus_matrix> matrices(3 * rig.joint_count());
  tactus_pose_buffers buffers{
      .matrices = matrices.data(), .matrix_count = matrices.size(), .pack = plant};
  EXPECT_TRUE(fails_as(pose_all(buffers), TACTUS_REFUSED, "another rig"));
  EXPECT_EQ(tactus_pose_skinning_matrices(pose, plant, 0, matrices.data(), &buffers.matrix_count),
            TACTUS_REFUSED);
  buffers.pack = pack_from(mannequin());
  ok(pose_all(buffers));
}

TEST_F(CPoses, LayersAndEditsAreTheirTwins) {
  const std::size_t chest = rig.find_joint("chest").value();
  JointMask upper(rig);
  upper.set_branch(chest, 1);
  upper.set(0, Fixed::ratio(1, 2));
  const Layer first{mannequin().find_clip("Run"), 3};
  LocalPose reference(rig);
  LocalPose local(rig);
  ModelPose model(rig);
  must(poser.blend({&first, 1}, reference));
  must(poser.blend(std::array{Layer{mannequin().find_clip("Walk"), 9},
                              Layer{first.clip, 8, 1, BlendMode::add, &upper, &reference}},
                   local));
  local.set_translation(chest, {0, Fixed::ratio(1, 4), 0});
  local.set_rotation(chest, {1, 0, 0, 1});
  must(poser.to_model(local, model));

  tactus_joint_mask* mask = make(tactus_joint_mask_free, tactus_joint_mask_create, library, 0);
  ok(tactus_joint_mask_set(mask, chest, c_one, 1));
  ok(tactus_joint_mask_set(mask, 0, c_one / 2, 0));
  EXPECT_EQ(ask(tactus_joint_mask_weight, mask, 1), 0);
  const auto layer = [&](const char* clip, tactus_fixed position) {
    return tactus_layer{.struct_size = sizeof(tactus_layer),
                        .clip = ask(tactus_pack_find_clip, pack, clip),
                        .position = position * c_one,
                        .weight = c_one};
  };
  std::array layers{layer("Run", 3), layer("Run", 8)};
  ok(tactus_pose_blend(pose, layers.data(), 1));
  layers[0] = layer("Walk", 9);
  layers[1].mode = TACTUS_LAYER_ADD;
  layers[1].mask = mask;
  layers[1].reference = pose;
  ok(tactus_pose_blend(pose, layers.data(), 2));
  const tactus_vec3 raised{0, c_one / 4, 0};
  const tactus_quat bent{c_one, 0, 0, c_one};
  ok(tactus_pose_set_local(pose, chest, &raised, &bent, nullptr));
  EXPECT_EQ(ask(tactus_pose_checksum, pose), model.checksum());

  std::array<tactus_vec3, 3> axes{};
  tactus_vec3 translation{};
  tactus_quat rotation{};
  ok(tactus_pose_basis(pose, chest, axes.data()));
  EXPECT_EQ(vec3_of(axes[2]), model.basis(chest)[2]);
  EXPECT_EQ(vec3_of(ask(tactus_pose_local, pose, chest, &translation, &rotation)),
            local.scale(chest));
  EXPECT_EQ(vec3_of(translation), local.translation(chest));
  EXPECT_EQ(quat_of(rotation), local.rotation(chest));
}

TEST_F(CPoses, MorphsAndSkinsAreFoundAndFollowed) {
  const tactus_morph_info morph = ask(tactus_library_morph, library, 0);
  EXPECT_EQ(string_of(morph.name), rig.morph_name(0));
  EXPECT_EQ(ask(tactus_library_find_morph, library, morph.joint, string_of(morph.name).c_str()), 0);
  EXPECT_EQ(
      ask(tactus_library_animates_morph, library, ask(tactus_pack_find_clip, pack, "Idle"), 0), 1);
  EXPECT_EQ(
      ask(tactus_library_animates_morph, library, ask(tactus_pack_find_clip, pack, "Walk"), 0), 0);

  Sample same;
  ModelPose model(rig);
  std::vector<Matrix3x4<float>> expected(mannequin().skins()[0].bindings.size());
  must(twin.sample(twins[1], same));
  must(poser.pose(same, model));
  must(poser.skinning_matrices(model, mannequin().skins()[0], expected));
  ok(tactus_world_sample(world, entities[1], sample));
  ok(tactus_pose_update(pose, sample));
  EXPECT_EQ(ask(tactus_pose_morph_weight, pose, 0), model.morph_weight(0).raw());
  EXPECT_EQ(bits_of(ask_all(tactus_pose_skinning_matrices, pose, pack, 0)), bits_of(expected));
}

TEST_F(CPoses, DistantEntitiesAreDueLessOften) {
  const tactus_detail_band far_band{10 * c_one, 4};
  tactus_detail* detail = make(tactus_detail_free, tactus_detail_create, &far_band, 1);
  ok(tactus_detail_set_exempt(detail, entities[2], 1));
  const std::array distances{c_one, 20 * c_one, 20 * c_one};
  std::array<int, 4> times_due{};
  for (std::uint64_t frame = 0; frame < 41; ++frame) {
    std::array<tactus_entity, 3> due{};
    std::size_t count = due.size();
    ok(tactus_detail_choose(detail, entities.data(), distances.data(), 3, frame, due.data(),
                            &count));
    for (const tactus_entity chosen : std::span(due).first(frame != 0 ? count : 0)) {
      ++times_due.at(chosen.index);
    }
  }
  EXPECT_EQ(times_due, (std::array{0, 40, 10, 40}));
}

}  // namespace
}  // namespace tactus::test
