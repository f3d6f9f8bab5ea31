#include "game_scene.hpp"

#include "tactus/io/input_error.hpp"

namespace tactus::bench {

GameScene::GameScene(const apps::RandomCharacters& crowd, Second second)
    : world_(or_refuse(World::create())),
      poser_(crowd.pack().rig()),
      pose_(crowd.pack().rig()),
      matrices_(crowd.characters().size() * crowd.pack().rig().joint_count()) {
  or_refuse(world_.on_event([this](const Event& /*event*/) { ++event_count_; }));
  const Library library = or_refuse(Library::create({.packs = {{crowd.pack()}}}));
  for (const Character& character : crowd.characters()) {
    const Entity entity = entities_.emplace_back(or_refuse(world_.spawn(library)));
    for (const Layer& layer : character.layers) {
      Play play{{.clip = layer.clip->name(), .loop = LoopMode::loop, .offset = layer.position}};
      std::string_view controller = "base";
      if (&layer != character.layers.data() && second == Second::controller) {
        controller = "second";
        or_refuse(world_.apply(entity, controller, SetWeight{layer.weight}));
      } else if (&layer != character.layers.data()) {
        // It began long enough ago for its fade to have reached the weight.
        play.start = -floor(layer.weight * fade_length);
        play.cue.offset = layer.position + *play.start;
        play.cue.blend = fade_length;
      }
      or_refuse(world_.apply(entity, controller, play));
    }
  }
}

void GameScene::advance() {
  or_refuse(world_.advance(world_.now() + 1));
  or_refuse(world_.end_tick());
}

void GameScene::run_batch() {
  advance();
  or_refuse(poser_.pose(world_, {.entities = entities_, .matrices = matrices_}));
}

void GameScene::run_one_by_one() {
  advance();
  const std::size_t joints = pose_.rig().joint_count();
  for (std::size_t index = 0; index < entities_.size(); ++index) {
    or_refuse(world_.sample(entities_[index], sample_));
    or_refuse(poser_.blend(sample_, pose_));
    or_refuse(poser_.to_matrices(pose_, std::span(matrices_).subspan(index * joints, joints)));
  }
}

}  // namespace tactus::bench
