// A crowd in C keeps the textures that its C++ twin does.

#include "capi/c_calls.hpp"
#include "sample/mannequin.hpp"
#include "tactus/bake/bake.hpp"
#include "tactus/bake/crowd.hpp"
#include "tactus/crowd/shader_twin.hpp"
#include "tactus/playback/world.hpp"

namespace tactus::test {
namespace {

class CCrowd : public testing::Test, public CScene {
 protected:
  static const Pack& walkers() {
    static const Pack baked = [] {
      source::Model model = apps::make_mannequin();
      std::erase_if(model.clips, [](const source::Clip& clip) { return clip.name != "Walk"; });
      const Pack plain = must(bake(model, {.tolerance_mm = 10})).pack;
      return must(bake_crowd(model, plain, {.frame_rate = 10, .levels = 2})).pack;
    }();
    return baked;
  }

  CCrowd() : CScene(walkers()) {
    const Float4 red{1, 0, 0, 1};
    apply(command_of(TACTUS_PLAY, "Walk"));
    advance(7);
    ok(tactus_crowd_place(crowd, &entity, &aside, 1));
    ok(tactus_crowd_set_colors(crowd, &entity, red.data(), 1));
    must(twin_world.apply(member, "base", Play{{"Walk"}}));
    must(twin_world.advance(7));
    must(twin.place(member, std::bit_cast<Matrix3x4<float>>(aside)));
    must(twin.set_color(member, red));
  }

  void expect_same_texture(std::size_t which, const CrowdTexture& expected) {
    const tactus_texture texture = ask(tactus_crowd_texture, crowd, which);
    const std::span bytes(static_cast<const std::byte*>(texture.bytes),
                          texture.bytes_per_layer * texture.layer_count);
    EXPECT_EQ(bits_of(bytes), bits_of(expected.words())) << which;
    EXPECT_EQ(std::tuple(texture.rows, texture.layer_bits),
              std::tuple(expected.rows(), expected.layer_bits()));
    EXPECT_EQ(ask_all(tactus_crowd_changed_layers, crowd, which), expected.changed_layers());
  }

  void expect_same_drawing() {
    const CrowdDrawing& expected = twin.drawing();
    const tactus_crowd_drawing drawing = ask(tactus_crowd_describe_drawing, crowd);
    EXPECT_EQ(std::tuple(drawing.clock, drawing.exact_count, drawing.bounds.high[0]),
              std::tuple(expected.clock, expected.exact_count, expected.bounds.high[0]));
    expect_same_texture(TACTUS_TEXTURE_FRAMES, twin.model().frames);
    expect_same_texture(TACTUS_TEXTURE_PLACEMENTS, expected.placements);
    expect_same_texture(TACTUS_TEXTURE_RECORDS, expected.records);
    expect_same_texture(TACTUS_TEXTURE_PALETTES, expected.palettes);
    const std::vector batches = ask_all(tactus_crowd_batches, crowd);
    ASSERT_EQ(batches.size(), expected.batches.size());
    for (std::size_t index = 0; index < batches.size(); ++index) {
      EXPECT_EQ(batches[index].instance_count, expected.batches[index].count);
      expect_same_texture(TACTUS_TEXTURE_MEMBERS + index, expected.batches[index].members);
    }
  }

  const tactus_matrix aside{{{1, 0, 0, 5}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
  tactus_crowd* crowd = make(tactus_crowd_free, tactus_crowd_create, pack);
  Crowd twin = must(Crowd::create(walkers()));
  World twin_world = must(World::create());
  Entity member = must(twin_world.spawn(must(Library::create({"puppet", {{walkers()}}}))));
};

TEST_F(CCrowd, ItsModelIsTheSame) {
  const CrowdModel& expected = twin.model();
  const tactus_crowd_model model = ask(tactus_crowd_describe, crowd);
  EXPECT_EQ(ask(tactus_pack_has_crowd, pack), 1);
  EXPECT_EQ(
      std::tuple(model.mode, model.level_count, model.column_count, model.size),
      std::tuple(TACTUS_CROWD_BONE, expected.level_count, expected.column_count, expected.size));
  EXPECT_EQ(bits_of(std::span(model.bones, model.bone_count)), bits_of(expected.bones.bindings));
  const tactus_crowd_surface surface =
      ask(tactus_crowd_describe_surface, crowd, 0, model.level_count - 1);
  EXPECT_EQ(bits_of(std::span(surface.indices, surface.index_count)),
            bits_of(expected.surfaces[0].levels.back()));
  const tactus_crowd_vertex& vertex = surface.vertices[surface.vertex_count - 1];
  const CrowdVertex& same = expected.surfaces[0].vertices.back();
  EXPECT_EQ(std::tuple(std::to_array(vertex.normal), std::to_array(vertex.color),
                       std::to_array(vertex.weights)),
            std::tuple(same.normal, same.color, same.weights));
  EXPECT_EQ(ask(tactus_crowd_describe_clip, crowd, 0).frame_count, expected.clips[0].frame_count);
}

TEST_F(CCrowd, ItDrawsTheSameFromAWorld) {
  auto view = initialized(tactus_crowd_view_init);
  ok(tactus_crowd_update(crowd, world, &view, c_one / 2));
  must(twin.update(twin_world, {}, Fixed::ratio(1, 2)));
  expect_same_drawing();
  EXPECT_EQ(ask_all(tactus_crowd_shader_frames, crowd, entity).at(0).place,
            shader_frames(twin, member).at(0).place);
  EXPECT_EQ(std::to_array(ask(tactus_crowd_shader_vertex, crowd, entity, 0, 9).position),
            shader_vertex(twin, member, twin.model().surfaces[0].vertices[9]).position);
  const Float3 origin{5, 1, -9};
  const Float3 forward{0, 0, 1};
  EXPECT_EQ(ask_all(tactus_crowd_members_along, crowd, origin.data(), forward.data(), 0.0F).size(),
            1);

  ok(tactus_crowd_forget_changes(crowd));
  twin.forget_changes();
  view.eye[0] = 4;
  view.exact_distance = 3;
  ok(tactus_crowd_update(crowd, world, &view, 0));
  must(twin.update(twin_world, {.eye = {4, 0, 0}, .exact_distance = 3}));
  EXPECT_EQ(twin.drawing().exact_count, 1);
  expect_same_drawing();

  view.planes[3][0] = 1;
  ok(tactus_crowd_update(crowd, world, &view, 0));
  must(twin.update(
      twin_world, {.planes = {{{}, {}, {}, {1, 0, 0, 0}}}, .eye = {4, 0, 0}, .exact_distance = 3}));
  EXPECT_EQ(twin.drawing().batches[0].count, 0);
  expect_same_drawing();
}

TEST_F(CCrowd, ItDrawsTheSameFromASampler) {
  const auto from_world = [](void* user, tactus_entity wanted, tactus_fixed time,
                             tactus_sample* out) {
    return tactus_world_sample_at(static_cast<tactus_world*>(user), wanted, time, out) == TACTUS_OK
               ? 1
               : 0;
  };
  const auto same = [&](Entity wanted, Fixed time, Sample& out) {
    return twin_world.sample_at(wanted, time, out).has_value();
  };
  ok(tactus_crowd_update_with(crowd, from_world, world, 7 * c_one, nullptr));
  must(twin.update(same, 7, {}));
  apply(command_of(TACTUS_PAUSE));
  must(twin_world.apply(member, "base", Pause()));
  ok(tactus_crowd_touch(crowd, &entity, 1));
  twin.touch(member);
  ok(tactus_crowd_update_with(crowd, from_world, world, 7 * c_one, nullptr));
  must(twin.update(same, 7, {}));
  expect_same_drawing();
}

TEST_F(CCrowd, SavedMembersComeBackAndOthersDoNot) {
  const tactus_entity outsider = ask(tactus_world_spawn, world, library);
  const std::vector saved = ask_bytes(tactus_crowd_save, crowd, world);
  const std::uint64_t before = checksum();
  EXPECT_EQ(must(SavedCrowd::from_bytes(saved)).members.size(), 1);
  ok(tactus_crowd_remove(crowd, entity));
  ok(tactus_crowd_place(crowd, &outsider, &aside, 1));
  const tactus_entity later = ask(tactus_world_spawn, world, library);
  ok(tactus_crowd_place(crowd, &later, &aside, 1));
  advance(20);
  EXPECT_EQ(tactus_crowd_load(crowd, world, saved.data(), saved.size() - 1), TACTUS_REFUSED);
  ok(tactus_crowd_load(crowd, world, saved.data(), saved.size()));

  tactus_matrix transform{};
  Float4 color{};
  ok(tactus_crowd_member(crowd, entity, &transform, color.data()));
  EXPECT_EQ(std::tuple(transform.rows[0][3], color, checksum()),
            std::tuple(5, Float4{1, 0, 0, 1}, before));
  EXPECT_TRUE(fails_as(tactus_crowd_member(crowd, outsider, &transform, color.data()),
                       TACTUS_REFUSED, "member"));
  EXPECT_EQ(tactus_crowd_member(crowd, later, &transform, color.data()), TACTUS_REFUSED);
}

}  // namespace
}  // namespace tactus::test
