#include "support/modified_game.hpp"

#include "support/must.hpp"
#include "support/random.hpp"

namespace tactus::test {
namespace {

constexpr Fixed cm = Fixed::ratio(1, 100);

class RandomValues {
 public:
  RandomValues(std::uint64_t seed, bool is_wild) : random_(seed), is_wild_(is_wild) {}

  bool one_in(std::uint64_t count) { return random_.below(count) == 0; }
  std::size_t below(std::size_t count) { return static_cast<std::size_t>(random_.below(count)); }

  Fixed number(Fixed most) {
    if (is_wild_ && one_in(3)) {
      return one_in(4) ? 0 : Fixed::from_raw(random_.any_magnitude());
    }
    return most * Fixed::ratio(static_cast<std::int64_t>(random_.below(2001)) - 1000, 1000);
  }

  Vec3 vector(Fixed most) { return {number(most), number(most), number(most)}; }
  Quat rotation() { return {number(1), number(1), number(1), number(1)}; }

 private:
  Random random_;
  bool is_wild_;
};

void set_any(World& world, Entity entity, const Parameter& input, RandomValues& random) {
  if (input.type == ParameterType::rotation) {
    must(world.set_parameter(entity, input.name, random.rotation()));
  } else if (input.type == ParameterType::vector3) {
    const bool is_a_place = input.name.ends_with("target") || input.name.ends_with("pole");
    const Vec3 center = input.name.ends_with("position") ? Vec3() : Vec3{0, 1, 0};
    must(world.set_parameter(entity, input.name, center + random.vector(is_a_place ? 1 : 60 * cm)));
  } else {
    const bool is_rare = input.name == "bare.weight" && !random.one_in(4);
    must(world.set_parameter(
        entity, input.name,
        is_rare ? 0 : random.number(input.name.ends_with("weight") ? 3 : 30 * cm)));
  }
}

void include(std::uint64_t& hash, const Vec3& v) {
  for (const Fixed value : {v.x, v.y, v.z}) {
    hash = hash_combine(hash, static_cast<std::uint64_t>(value.raw()));
  }
}

void include(std::uint64_t& hash, const std::optional<SceneHit>& hit) {
  if (hit) {
    include(hash, {hit->entity.index, hit->shape, hit->distance});
    include(hash, hit->point);
    include(hash, hit->normal);
  }
}

}  // namespace

Pack with_every_modifier(const Pack& mannequin) {
  using namespace modifier;
  const LookAt look{.joint = "head",
                    .spine = {{"spine", 20 * cm}, {"chest", 30 * cm}},
                    .left = {2, 50 * cm},
                    .right = {1},
                    .upward = {1, 1}};
  const std::vector<ChainIk::Limit> limits{
      {.joint = "forearm.l", .hinge = Vec3{0, 1, 0}, .low = -2, .high = 0},
      {.joint = "arm.l", .cone = 1}};
  const GodotChainIk tail{.root = "spine",
                          .end = "head",
                          .tip = {0, 10 * cm, 0},
                          .joints = {{.hinge = {1, 0, 0}}, {.cone = 1, .cone_right = {1, 0, 0}}},
                          .max_step = 20 * cm};
  GodotChainIk other_tail = tail;
  other_tail.method = ChainIk::Method::ccd;
  return must(with_character(
      mannequin,
      {.hit_shapes = {{"head", Sphere{{0, 10 * cm, 0}, 15 * cm}},
                      {"hand.r", Capsule{{}, {0, 0, 80 * cm}, 3 * cm}},
                      {"shin.l", Box{{0, -20 * cm, 0}, {8 * cm, 20 * cm, 6 * cm}}}},
       .modifiers =
           {{"shift", Override{"hips", Override::Channel::position, true}},
            {"grow", Override{"chest", Override::Channel::scale}},
            {"nod", Override{"neck", Override::Channel::rotation, true}},
            {"feet",
             Feet{"hips",
                  {{"thigh.l", "shin.l", "foot.l"}, {"thigh.r", "shin.r", "foot.r", {}, 5 * cm}}}},
            {"sway", tail},
            {.name = "lean", .kind = other_tail, .joins_previous = true},
            {.name = "aim", .kind = look, .fade = 10},
            {"grab",
             TwoBoneIk{{"arm.r", "forearm.r", "hand.r", {}, 10 * cm, {-5 * cm, 0, 0}}, true, true}},
            {"reach", ChainIk{.root = "chest", .end = "hand.l", .limits = limits, .iterations = 3}},
            {"point", ChainIk{"arm.l", "hand.l", {5 * cm, 0, 0}, ChainIk::Method::ccd, limits, 3}},
            {"kick", GodotTwoBoneIk{"thigh.l", "shin.l", "foot.l", {}, {0, 0, 1}}},
            {"bare", Hide{"head"}}},
       .locators = {{"grip", "hand.r", {{0, 0, 10 * cm}, {0, 1, 0, 1}, 50 * cm}}}}));
}

void give_modifier_input(World& world, const Library& library, std::span<const Entity> entities,
                         std::uint64_t input, bool is_wild) {
  RandomValues random(input, is_wild);
  const std::vector<Parameter> inputs = library.modifier_inputs();
  const std::vector<std::string_view> clips = library.clip_names();
  for (const Entity entity : entities) {
    for (const Parameter& one : inputs) {
      if (random.one_in(5)) {
        set_any(world, entity, one, random);
      }
    }
    if (random.one_in(8)) {
      const bool adds = random.one_in(3);
      const char* controller = adds ? "added" : "base";
      must(world.apply(entity, controller,
                       Configure{.mixing = adds ? Mixing::add : Mixing::replace, .transition = 5}));
      must(world.apply(entity, controller, Play{{clips[random.below(clips.size())]}}));
    }
    const Placement placement{random.vector(3), random.rotation(), 1 + random.number(20 * cm)};
    const Attachment attachment{entities[random.below(entities.size())],
                                random.one_in(2) ? "grip" : "head",
                                {random.vector(20 * cm), random.rotation()}};
    const std::size_t choice = random.below(20);
    if (choice == 0) {
      // It may be refused as a cycle.
      static_cast<void>(world.attach(entity, attachment));
    } else if (choice == 1) {
      must(world.detach(entity, placement));
    } else if (choice < 10) {
      must(world.place(entity, placement, choice == 2 ? Arrival::teleported : Arrival::moved));
    }
  }
}

std::uint64_t checksum_of_modified(World& world, HitScene& scene, Poser& poser, const Rig& rig,
                                   Fixed time) {
  std::uint64_t hash = 0;
  Sample sample;
  ModelPose pose(rig);
  const HitQuery query{ClientView{time}};
  for (const Entity entity : world.entities()) {
    must(world.sample_at(entity, time, sample));
    must(poser.pose(sample, pose));
    hash = hash_combine(hash, pose.checksum());
    const Placement placement = scene.placement_of(entity, query.view).value_or(Placement());
    const Vec3 head =
        placement.position +
        rotate(placement.rotation, pose.position(*rig.find_joint("head")) * placement.scale);
    include(hash, placement.position);
    include(hash, placement.axes[0] * placement.scale);
    include(hash, scene.raycast({head + Vec3{4, 0, 1}, {-4, 0, -1}}, query));
    include(hash,
            scene.sweep(Box{head + Vec3{0, 3, 0}, {30 * cm, 5 * cm, 20 * cm}}, {0, -5, 0}, query));
  }
  for (const SceneHit& hit : must(scene.swing(world.entities().front(), 1, query))) {
    include(hash, hit);
  }
  return hash;
}

}  // namespace tactus::test
