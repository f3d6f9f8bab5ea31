// Definitions as JSON, the rarer commands, samples and saving, beside their C++ twins.

#include "capi/c_calls.hpp"
#include "support/puppet.hpp"
#include "support/random_game.hpp"
#include "support/stored.hpp"
#include "support/test_scene.hpp"
#include "tactus/pack/bedrock_info.hpp"

namespace tactus::test {
namespace {

/// puppet_library(), whose times are in ticks.
constexpr const char* puppet_json = R"({
  "masks": [{"name": "upper body", "branches": [{"joint": "root", "weight": 0.25}, {"joint": "hips", "weight": 0}, "chest"]}],
  "chains": [{"name": "combo", "cues": ["Slash", {"clip": "Guard", "loop": "once"}, "Turn"]}],
  "next": [{"clip": "Blink", "next": "Idle"}],
  "parameters": ["pace", {"name": "strike", "is_trigger": true}],
  "machines": [{"name": "legs", "from_any_state": [{"to": "striking", "conditions": ["strike"]}], "states": [
    {"name": "still", "cue": "Idle", "transitions": [
      {"to": "moving", "conditions": [{"parameter": "pace", "test": ">", "value": 1}], "blend": 0.0833}]},
    {"name": "moving", "cue": "Walk", "transitions": [
      {"to": "still", "conditions": [{"parameter": "pace", "test": "<", "value": 1}], "blend": 0.05, "after": 0.1667},
      {"to": "off", "blend": 0.0667, "when_played": true}]},
    {"name": "striking", "cue": "Slash", "transitions": [{"to": "still", "blend": 0.0333, "when_played": true}]},
    {"name": "off", "transitions": [{"to": "still", "blend": 0.1, "after": 0.1167}]}]}]})";

class CPlayback : public testing::Test, public CScene {
 protected:
  CPlayback() : CScene(puppet_pack(), puppet_json) {}

  void both(const tactus_command& command, const Command& same, Tick ticks) {
    apply(command, &details);
    twin.apply(same);
    details = initialized(tactus_command_details_init);
    twin.advance(twin.world.now() + ticks);
    advance(twin.world.now());
    EXPECT_EQ(checksum(), twin.world.checksum()) << "command " << command.kind;
  }

  tactus_command_details details = initialized(tactus_command_details_init);
  TestScene twin{puppet_library(puppet_pack())};
};

TEST_F(CPlayback, JsonGivesTheSameLibraryAsCpp) {
  const tactus_library_info info = ask(tactus_library_describe, library);
  EXPECT_EQ(info.simulation_hash, puppet_library(puppet_pack()).simulation_hash());
  EXPECT_EQ(std::tuple(string_of(info.name), info.joint_count, info.tick_rate),
            std::tuple("puppet", 10, 60));
  EXPECT_EQ(ask_names(tactus_library_clip_names, library).size(), 7);
  EXPECT_EQ(string_of(ask(tactus_library_joint, library, 3).name), "foot");
  EXPECT_EQ(ask(tactus_library_find_joint, library, "wing"), -1);
  EXPECT_EQ(ask(tactus_pack_simulation_hash, pack), puppet_pack().simulation_hash());
  EXPECT_EQ(ask_bytes(tactus_pack_to_bytes, pack), puppet_pack().to_bytes());
}

TEST_F(CPlayback, AFaultInJsonGivesItsPlace) {
  const tactus_library_source source{pack, nullptr};
  const auto refuses = [&](const char* json, const char* cause) {
    tactus_library* made = nullptr;
    return fails_as(tactus_library_create_from_json("p", &source, 1, json, &made), TACTUS_REFUSED,
                    cause);
  };
  EXPECT_TRUE(refuses(R"({"chains": [{"name": "a", "cues": [{"clip": "Walk", "rat": 2}]}]})",
                      "chains[0].cues[0].rat"));
  EXPECT_TRUE(refuses(R"({"chains": [{"name": "a", "cues": ["Fly"]}]})", "\"Fly\""));
  EXPECT_TRUE(refuses(R"({"masks": [{"name": "a", "branches": ["wing"]}]})", "\"wing\""));
  EXPECT_TRUE(refuses("[]", "one JSON object"));
  EXPECT_TRUE(refuses("{\n\"masks\" 1}", "line 2"));
  EXPECT_NE(library_from(pack, "\xEF\xBB\xBF// With a byte-order mark.\r\n{}\r\n"), nullptr);
}

TEST_F(CPlayback, EachDetailIsItsTwin) {
  details.begin = 5 * c_one;
  details.end = 30 * c_one;
  both(command_of(TACTUS_PLAY, "Walk"), Play{{.clip = "Walk", .begin = 5, .end = 30}}, 3);
  details.end = 20 * c_one;
  both(command_of(TACTUS_SET_SECTION), SetSection{0, 20}, 3);
  details.start = 100;
  details.freeze_outgoing = 1;
  both(command_of(TACTUS_PLAY, "Turn", &tactus_command::blend, 9 * c_one),
       Play{{.clip = "Turn", .blend = 9}, 100, true}, 2);
  both(command_of(TACTUS_START_NOW), StartNow(), 2);
  both(command_of(TACTUS_HALT), Halt(), 2);
  details.after_clip = "Slash";
  both(command_of(TACTUS_SET_NEXT, "Blink"), SetNext{"Slash", Cue{"Blink"}}, 1);
  details.after_clip = "Blink";
  both(command_of(TACTUS_SET_NEXT), SetNext{"Blink"}, 1);
  const tactus_capture glow{"glow", {TACTUS_VALUE_FIXED, {3 * c_one}}};
  const Capture same_glow{"glow", Fixed(3)};
  details.captures = &glow;
  details.capture_count = 1;
  both(command_of(TACTUS_PLAY, "Slash"), Play{.cue = {"Slash"}, .captures = {&same_glow, 1}}, 3);
  EXPECT_EQ(ask(tactus_sample_property, sample, "glow").numbers[0], 2 * c_one);
  details.bone_reset = 4 * c_one;
  details.curve = TACTUS_EASING_CUBIC;
  details.curve_end = TACTUS_EASE_OUT;
  details.keeps_properties = 0;
  both(command_of(TACTUS_CONFIGURE),
       Configure{.bone_reset = 4,
                 .curve = Easing::cubic,
                 .curve_end = EaseEnd::out,
                 .keeps_properties = false},
       1);
  both(command_of(TACTUS_CONFIGURE), Configure(), 20);
  details.reset = 1;
  both(command_of(TACTUS_STOP), Stop{.reset = true}, 1);
  both(command_of(TACTUS_TRIGGER, "combo"), Trigger{"combo"}, 1);
  EXPECT_EQ(ask_names(tactus_sample_queue, sample, "base"), (Names{"Guard", "Turn"}));
  details.state = "moving";
  both(command_of(TACTUS_RUN_MACHINE, "legs"), RunMachine{"legs", "moving"}, 15);
}

TEST_F(CPlayback, ASampleListsWhatItsTwinDoes) {
  both(command_of(TACTUS_PLAY, "Blink"), Play{{"Blink"}}, 2);
  details.begin = 2 * c_one;
  both(command_of(TACTUS_PLAY, "Walk", &tactus_command::blend, 20 * c_one),
       Play{{.clip = "Walk", .begin = 2, .blend = 20}}, 10);
  const tactus_controller_details base = ask_all(tactus_sample_controllers, sample).at(0);
  EXPECT_EQ(
      std::tuple(string_of(base.name), base.begin, base.end, base.played_at, base.status.position),
      std::tuple("base", 2 * c_one, 40 * c_one, 2, 12 * c_one));
  const std::vector clips = ask_all(tactus_sample_clips, sample);
  ASSERT_EQ(clips.size(), 2);
  EXPECT_EQ(std::tuple(string_of(clips[1].clip), clips[1].share), std::tuple("Walk", c_one / 2));
  EXPECT_EQ(ask_all(tactus_sample_parts, sample).size(), twin.sample().parts().size());
  EXPECT_EQ(ask(tactus_sample_is_still, sample), 0);

  const std::vector properties = ask_all(tactus_sample_properties, sample);
  const std::span expected = twin.sample().properties();
  ASSERT_EQ(properties.size(), expected.size());
  for (std::size_t index = 0; index < expected.size(); ++index) {
    EXPECT_EQ(string_of(properties[index].name), expected[index].name);
    EXPECT_EQ(std::to_array(properties[index].value.numbers),
              RawValue(expected[index].value).numbers);
  }
  const tactus_sound step = ask_all(tactus_sample_sounds, sample).at(0);
  EXPECT_EQ(std::tuple(string_of(step.name), step.position, step.remaining),
            std::tuple("step", 2 * c_one, 4 * c_one));
  EXPECT_TRUE(ask_all(tactus_sample_sound_arguments, sample, 0).empty());
  EXPECT_EQ(vec3_of(ask(tactus_sample_motion, sample, TACTUS_MOTION_TOTAL).position),
            twin.sample().motion_total().position);
  EXPECT_EQ(vec3_of(ask(tactus_sample_motion, sample, TACTUS_MOTION_DELTA).position),
            twin.sample().motion_delta().position);
}

TEST_F(CPlayback, AClipDescribesItselfAndACaptureCanBeOverridden) {
  const tactus_clip* slash = ask(tactus_library_find_clip, library, "Slash");
  const tactus_clip_details about = ask(tactus_clip_describe, slash);
  EXPECT_EQ(std::tuple(about.length, about.loop, about.simulation_hash),
            std::tuple(18 * c_one, TACTUS_LOOP_ONCE,
                       puppet_pack().find_clip("Slash")->simulation_hash()));
  EXPECT_EQ(string_of(ask_all(tactus_clip_captures, slash).at(0).property), "glow");
  EXPECT_EQ(ask_names(tactus_clip_texts, ask(tactus_pack_find_clip, pack, "Blink")),
            (Names{"calm", "cross"}));
  EXPECT_EQ(ask(tactus_library_joint_channels, library, slash, 5), TACTUS_MOVES_ROTATION);
  EXPECT_EQ(ask(tactus_library_joint_channels, library, slash, 3), 0);
  std::int32_t channels = 0;
  const tactus_clip* foreign =
      ask(tactus_pack_find_clip, pack_from(pack_of({clip_with_keys("Slash", 1)})), "Slash");
  EXPECT_EQ(tactus_library_joint_channels(library, foreign, 5, &channels), TACTUS_REFUSED);

  both(command_of(TACTUS_PLAY, "Slash"), Play{{"Slash"}}, 3);
  const tactus_capture glow{"glow", {TACTUS_VALUE_FIXED, {9 * c_one}}};
  ok(tactus_sample_override_capture(sample, "base", "Slash", &glow));
  EXPECT_EQ(ask(tactus_sample_property, sample, "glow").numbers[0], 5 * c_one);
}

TEST_F(CPlayback, AnEventSaysWhichPlayItIsOf) {
  std::vector<std::tuple<std::string, std::string, tactus_tick>> heard;
  const auto note = [](void* user, const tactus_event* event) {
    static_cast<decltype(heard)*>(user)->emplace_back(string_of(event->path),
                                                      string_of(event->undo), event->played_at);
  };
  ok(tactus_world_on_event(world, note, &heard));
  both(command_of(TACTUS_PLAY, "Idle"), Play{{"Idle"}}, 8);
  both(command_of(TACTUS_PLAY, "Slash"), Play{{"Slash"}}, 4);
  EXPECT_EQ(heard, (decltype(heard){{"face/Blink", "", 0}, {"", "disarm", 8}}));
}

TEST_F(CPlayback, AWorldReportsItsEntitiesAndItsClock) {
  auto options = initialized(tactus_world_options_init);
  options.start = 100;
  options.history = 5;
  tactus_world* later = make(tactus_world_free, tactus_world_create_with, &options);
  const tactus_entity first = ask(tactus_world_spawn, later, library);
  const tactus_entity second = ask(tactus_world_spawn, later, library);
  const tactus_command slash = command_of(TACTUS_PLAY, "Slash");
  ok(tactus_world_advance(later, 120));
  ok(tactus_world_destroy(later, first));
  ok(tactus_world_apply(later, second, "base", &slash));
  ok(tactus_world_end_tick(later));
  EXPECT_EQ(ask(tactus_world_now, later), 120);
  EXPECT_EQ(ask(tactus_world_oldest, later), 115);
  EXPECT_LE(ask(tactus_world_next_busy_tick, later), 123);
  EXPECT_GT(ask(tactus_world_history_bytes, later), 0);
  EXPECT_EQ(ask(tactus_world_contains, later, first), 0);
  EXPECT_EQ(ask_all(tactus_world_entities, later).at(0).index, second.index);

  tactus_world* heir = make(tactus_world_free, tactus_world_create_with, &options);
  const std::uint64_t before = ask(tactus_world_checksum, later);
  ok(tactus_world_add_library(heir, library));
  ok(tactus_world_take_over_from(heir, later));
  EXPECT_EQ(ask(tactus_world_checksum, heir), before);
}

TEST_F(CPlayback, SavedBytesKeepHostDataAndShowADifference) {
  both(command_of(TACTUS_PLAY, "Walk"), Play{{"Walk"}}, 3);
  const std::vector saved = ask_bytes(tactus_world_save_with, world, "mine", 4);
  EXPECT_EQ(ask_bytes(tactus_world_host_data, world, saved.data(), saved.size()),
            bits_of(std::string("mine")));
  EXPECT_EQ(ask(tactus_world_compare, world, saved.data(), saved.size()).summary.size, 0);
  const std::vector one_entity = ask_bytes(tactus_world_save_entity, world, entity);

  both(command_of(TACTUS_SET_WEIGHT, nullptr, &tactus_command::weight, 0), SetWeight{0}, 0);
  const tactus_difference found = ask(tactus_world_compare, world, saved.data(), saved.size());
  EXPECT_EQ(string_of(found.summary), must(twin.world.compare(saved))->to_string());
  EXPECT_EQ(std::tuple(string_of(found.controller), string_of(found.field)),
            std::tuple("base", "settings.weight"));
  ok(tactus_world_load_entity(world, entity, one_entity.data(), one_entity.size()));
  EXPECT_EQ(ask(tactus_world_compare, world, saved.data(), saved.size()).summary.size, 0);
}

TEST_F(CPlayback, ASyncTestFindsStateThatIsNotRewound) {
  struct Game {
    CScene* scene;
    tactus_tick steps = 0;
  } game{this};
  const auto simulate = [](void* user, tactus_tick /*tick*/) {
    Game& own = *static_cast<Game*>(user);
    const tactus_fixed pace = ++own.steps * c_one;
    return tactus_world_set_parameter(own.scene->world, own.scene->entity, "pace", &pace, 1) ==
                   TACTUS_OK
               ? 1
               : 0;
  };
  const auto rewind = [](void* user, tactus_tick tick) { static_cast<Game*>(user)->steps = tick; };
  tactus_sync_test* right =
      make(tactus_sync_test_free, tactus_sync_test_create, world, 3, +simulate, +rewind, &game);
  for (int tick = 0; tick < 6; ++tick) {
    ok(tactus_sync_test_step(right));
  }
  tactus_sync_test* wrong =
      make(tactus_sync_test_free, tactus_sync_test_create, world, 3, +simulate, nullptr, &game);
  EXPECT_TRUE(fails_as(tactus_sync_test_step(wrong), TACTUS_REFUSED, "tick 7 differs"));
}

TEST(CLibrary, TheManualsChainLeadsToItsNextClip) {
  const std::string json = read_stored(TESTS_FOLDER "/../examples/c/library.json");
  const CScene c(stored_pack(TESTS_FOLDER "/determinism/mannequin-v1.tactus"), json.c_str());
  c.apply(command_of(TACTUS_TRIGGER, "combo"));
  c.advance(100);
  EXPECT_EQ(string_of(ask(tactus_sample_controller, c.sample, "base").clip), "Backflip");
  c.advance(200);
  EXPECT_EQ(string_of(ask(tactus_sample_controller, c.sample, "base").clip), "Idle");
}

TEST(CGraphs, AGraphTakesRequestsAndReportsItsNodes) {
  const CScene c(puppet_pack(), R"({
    "parameters": ["go"],
    "modifiers": [{"name": "turn", "type": "override", "joint": "head", "channel": "rotation"}],
    "graphs": [{"name": "graph", "nodes": [{"name": "legs", "type": "state_machine", "blend": 0.5, "states": [
      {"name": "a", "node": "Idle", "transitions": [{"to": "b", "conditions": ["go"]}]},
      {"name": "b", "node": "Walk", "transitions": [{"to": "c", "only_by_travel": true, "at_end": true}]},
      {"name": "c", "node": "Turn"}]}]}]})");
  EXPECT_EQ(ask_names(tactus_library_graph_names, c.library), Names{"graph"});
  EXPECT_TRUE(std::ranges::count(ask_names(tactus_library_choices, c.library, "legs"), "c") == 1);
  c.apply(command_of(TACTUS_PLAY, "graph"));
  c.advance(2);
  EXPECT_EQ(ask_names(tactus_sample_tested_parameters, c.sample), Names{"go"});
  ok(tactus_world_request(c.world, c.entity, "legs", "c"));
  EXPECT_EQ(tactus_world_request(c.world, c.entity, "legs", "fly"), TACTUS_REFUSED);
  c.advance(7);
  const tactus_node_status legs = ask(tactus_sample_node, c.sample, "legs");
  EXPECT_EQ(std::tuple(string_of(legs.state), string_of(legs.previous_state), legs.fade_length,
                       legs.repeats_in),
            std::tuple("b", "a", 30 * c_one, -1));
  EXPECT_EQ(ask_names(tactus_sample_node_route, c.sample, "legs"), Names{"c"});
  EXPECT_EQ(ask(tactus_sample_node_times, c.sample, "legs").length, 40 * c_one);
  EXPECT_GT(ask(tactus_sample_motion, c.sample, TACTUS_MOTION_ROOT_POSE).position.z, 0);
  auto unknown = sized<tactus_node_status>();
  EXPECT_TRUE(fails_as(tactus_sample_node(c.sample, "arms", &unknown), TACTUS_REFUSED, "\"arms\""));

  const tactus_parameter_info input = ask_all(tactus_library_modifier_inputs, c.library).back();
  EXPECT_EQ(std::tuple(string_of(input.name), input.type),
            std::tuple("turn.rotation", TACTUS_PARAMETER_ROTATION));
  EXPECT_EQ(ask_all(tactus_sample_parameter, c.sample, "turn.rotation"),
            (std::vector<tactus_fixed>{0, 0, 0, c_one}));
  EXPECT_EQ(ask_all(tactus_sample_parameter, c.sample, "go"), std::vector<tactus_fixed>{0});
  EXPECT_EQ(ask(tactus_library_joint_channels, c.library, nullptr, 8), TACTUS_MOVES_ROTATION);
}

TEST(CMolang, ABedrockPackListsAndTakesItsVariables) {
  const Pack imp = stored_pack(TESTS_FOLDER "/determinism/imp-v1.tactus");
  const BedrockInfo info(imp);
  CScene c(imp);
  EXPECT_EQ(ask_names(tactus_pack_names, c.pack, TACTUS_PACK_QUERIES), info.queries);
  EXPECT_EQ(ask_names(tactus_pack_names, c.pack, TACTUS_PACK_VARIABLES), info.variables);
  EXPECT_EQ(ask_names(tactus_pack_names, c.pack, TACTUS_PACK_ASSIGNED_VARIABLES), info.assigned);
  EXPECT_EQ(ask_names(tactus_pack_names, c.pack, TACTUS_PACK_MACHINES).at(0),
            info.machines.at(0).name);
  EXPECT_EQ(ask_names(tactus_pack_machine_states, c.pack, 0), info.machines.at(0).states);
  EXPECT_EQ(ask(tactus_pack_molang_default, c.pack, "query.nothing").size, 0);

  c.advance(1);
  EXPECT_EQ(ask(tactus_sample_variable, c.sample, "query.speed"), TACTUS_DEFAULT);
  ok(tactus_world_set_variable(c.world, c.entity, "query.speed", c_one));
  ok(tactus_world_set_variable_text(c.world, c.entity, "query.look", "left"));
  c.advance(2);
  EXPECT_EQ(ask(tactus_sample_variable, c.sample, "query.speed"), c_one);
  EXPECT_EQ(ask(tactus_sample_variable, c.sample, "query.look"), ask(tactus_molang_text, "left"));
  ok(tactus_sample_override_variable(c.sample, "query.speed", 7));
  EXPECT_EQ(ask(tactus_sample_variable, c.sample, "query.speed"), 7);
  const tactus_molang* memory = c.make(tactus_molang_free, tactus_molang_create_for_pack, c.pack);
  EXPECT_EQ(ask_all(tactus_molang_names, memory).size(), imp.molang()->names().size());
}

TEST(CMolang, ExpressionsRunWithoutAWorld) {
  COwner owner;
  const std::array expressions{"v.sum = q.a + q.b; return v.sum;", "q.kind == 'imp'"};
  const tactus_molang_default b{"query.b", "10"};
  tactus_molang* molang =
      owner.make(tactus_molang_free, tactus_molang_create, expressions.data(), 2, &b, 1);
  ok(tactus_molang_set(molang, "q.a", c_one / 2));
  ok(tactus_molang_set(molang, "q.kind", ask(tactus_molang_text, "imp")));
  EXPECT_EQ(ask(tactus_molang_evaluate, molang, 0), 21 * c_one / 2);
  EXPECT_EQ(ask(tactus_molang_get, molang, "variable.sum"), 21 * c_one / 2);
  EXPECT_EQ(ask(tactus_molang_evaluate, molang, 1), c_one);
  tactus_fixed value = 0;
  EXPECT_TRUE(
      fails_as(tactus_molang_evaluate(molang, 2, &value), TACTUS_BAD_ARGUMENT, "no expression 2"));
}

}  // namespace
}  // namespace tactus::test
