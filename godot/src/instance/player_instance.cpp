#include "instance/player_instance.hpp"

#include <algorithm>

#include "errors.hpp"
#include "player/while_set.hpp"

namespace tactus::godot {

PlayerInstance::PlayerInstance(std::shared_ptr<const CompiledLibrary> compiled, Scene& scene,
                               Tick history)
    : compiled_(std::move(compiled)),
      history_(history),
      world_(make_world()),
      entity_(or_refuse(world_.spawn(compiled_->library()))),
      takes_seed_(compiled_->animated().rigged_pack.molang() != nullptr ||
                  !compiled_->first_graph().empty()),
      properties_(scene, compiled_->constants()),
      pose_(scene, compiled_->animated()),
      sounds_(scene, compiled_->constants()),
      methods_(scene, compiled_->constants()) {}

World PlayerInstance::make_world() {
  World made = or_refuse(World::create({.tick_rate = compiled_->library().tick_rate(),
                                        .history = history_,
                                        .cosmetic_window = SoundPlayer::tolerance}));
  or_refuse(made.on_event([this](const Event& event) {
    if (event.kind == EventKind::finish) {
      finishes_.push_back(events.size());
    }
    events.push_back({event});
  }));
  return made;
}

World& PlayerInstance::world() {
  if (now_ != world_.now() && !remote_) {
    or_refuse(world_.advance(now_));
  }
  return world_;
}

World& PlayerInstance::world_to_change() {
  next_busy_tick_ = now_;
  return world();
}

void PlayerInstance::find_followers() {
  for (auto index = finishes_.begin(); index != finishes_.end(); ++index) {
    Fired& finish = events[*index];
    const auto later = std::find_if(index + 1, finishes_.end(), [&](std::size_t other) {
      return events[other].controller == finish.controller;
    });
    if (later != finishes_.end()) {
      finish.follower = events[*later].clip;
    } else if (const ControllerStatus now = status(finish.controller); !now.finished) {
      finish.follower = now.clip;
    }
  }
  finishes_.clear();
}

Sample& PlayerInstance::sample(const Scratch& scratch) {
  or_refuse(remote_ ? remote_->client->sample(remote_->id, scratch.sample())
                    : world().sample(entity_, scratch.sample()));
  return scratch.sample();
}

Sample& PlayerInstance::sample(const Scratch& scratch, Fixed time) {
  if (!remote_) {
    or_refuse(world().sample_at(entity_, time, scratch.sample()));
  } else if (time == now_) {
    or_refuse(remote_->client->sample_exact(remote_->id, scratch.sample()));
  } else {
    or_refuse(remote_->client->sample(remote_->id, scratch.sample(), time - now_));
  }
  return scratch.sample();
}

ControllerStatus PlayerInstance::status(std::string_view controller) {
  const Scratch scratch;
  return sample(scratch).controller(controller).value_or(ControllerStatus{.speed = 1, .weight = 1});
}

std::vector<std::string_view> PlayerInstance::controllers() {
  const Scratch scratch;
  std::vector<std::string_view> names;
  for (const ControllerStatus& controller : sample(scratch).controllers()) {
    names.push_back(controller.name);
  }
  return names;
}

void PlayerInstance::apply(std::string_view controller, const Command& command) {
  if (remote_) {
    remote_->apply(controller, command);
  } else {
    or_refuse(world_to_change().apply(entity_, controller, command));
  }
  find_followers();
  is_at_rest_ = false;
  may_be_waiting_ |= std::holds_alternative<Play>(command);
}

void PlayerInstance::play(std::string_view controller, const Play& play) {
  if (play.captures.empty() || is_served_ || remote_) {
    apply(controller, play);
    return;
  }
  apply(controller, Play{play.cue, play.start, play.freeze_outgoing});
  captures_.add(status(controller), play.captures, now_ - history_);
}

void PlayerInstance::set_seed(std::uint64_t seed) {
  const std::uint64_t old_seed = std::exchange(seed_, seed);
  if (old_seed == seed) {
    return;
  }
  const auto spawn_with = [&](std::uint64_t tried, const Scratch& scratch) -> const Sample& {
    const Library& library = compiled_->library();
    World trial = or_refuse(World::create({.tick_rate = library.tick_rate(), .seed = tried}));
    or_refuse(trial.sample(or_refuse(trial.spawn(library)), scratch.sample()));
    return scratch.sample();
  };
  const std::array<Scratch, 3> scratches;
  const Sample& before = spawn_with(old_seed, scratches[0]);
  const Sample& seeded = spawn_with(seed, scratches[1]);
  const Sample& present = sample(scratches[2]);
  const auto reseed = [&](std::string_view name) {
    const std::optional<molang::Number> value = seeded.variable(name);
    if (value && value != present.variable(name) &&
        present.variable(name) == before.variable(name)) {
      set_variable(name, *value);
    }
  };
  if (const std::optional<Fixed> of_graphs = seeded.parameter("random seed")) {
    set_request("random seed", *of_graphs);
  }
  reseed("query.random_seed");
  for (const molang::Name& name : compiled_->molang_names()) {
    reseed(name.text);
  }
}

void PlayerInstance::set_parameter(std::string_view name, const ParameterNumbers& numbers) {
  // On a client, any other goes to the World that is not being shown, which checks it all the same.
  const bool is_predicted = remote_ && remote_->client->is_predicted_input(remote_->id, name);
  or_refuse(numbers.visit([&](const auto& value) {
    return is_predicted ? remote_->client->set_parameter(remote_->id, name, value)
                        : world_to_change().set_parameter(entity_, name, value);
  }));
  is_at_rest_ &= compiled_->first_graph().empty() && compiled_->animated().modified.empty();
}

void PlayerInstance::set_request(std::string_view name, Fixed value) {
  const Scratch scratch;
  if (sample(scratch).parameter(name).value_or(value) != value) {
    set_parameter(name, {{value, 0, 0}});
  }
}

void PlayerInstance::set_variable(std::string_view name, molang::Number value) {
  if (!remote_) {
    or_refuse(world_to_change().set_variable(entity_, name, value));
  } else if (Client& client = *remote_->client; client.is_predicted_input(remote_->id, name)) {
    or_refuse(client.set_variable(remote_->id, name, value));
  }
}

void PlayerInstance::start_now(bool starts_graphs) {
  if (remote_) {
    return;
  }
  if (std::exchange(may_be_waiting_, false)) {
    const Scratch scratch;
    for (const ControllerStatus& controller : sample(scratch).controllers()) {
      if (controller.waiting && (starts_graphs || !compiled_->is_graph(controller.clip))) {
        apply(controller.name, StartNow());
      }
    }
  }
  // Start keys that have yet to fire make the next tick busy.
  if (next_busy_tick_ <= now_ + 1) {
    or_refuse(world().end_tick());
  }
}

void PlayerInstance::tick() {
  may_be_waiting_ = false;
  if (++now_ >= next_busy_tick_) {
    or_refuse(world_.advance(now_));
    next_busy_tick_ = world_.next_busy_tick();
    find_followers();
  }
}

void PlayerInstance::run_undos() {
  has_loaded_ = false;
  or_refuse(world_.advance(now_));
}

bool PlayerInstance::take_over_from(PlayerInstance& other) {
  // In place of its own, whose entity would stand in the way.
  World taken = make_world();
  or_refuse(taken.add_library(compiled_->library()));
  if (!taken.take_over_from(other.world_to_change())) {
    return false;
  }
  world_to_change() = std::move(taken);
  entity_ = other.entity_;
  now_ = next_busy_tick_ = world_.now();
  captures_ = other.captures_;
  takes_seed_ &= other.takes_seed_;
  seed_ = other.seed_;
  has_loaded_ = true;
  may_have_new_parent_ = true;
  may_be_waiting_ = true;
  const Scratch scratch;
  properties_.assume(scene_properties(sample(scratch)));
  return true;
}

void PlayerInstance::close() {
  for (const std::string_view controller : controllers()) {
    apply(controller, Halt());
  }
}

std::span<const std::byte> PlayerInstance::save(const HostData& host_data) {
  HostData::Buffer buffer;
  world().save(saved_, host_data.write(buffer));
  return saved_;
}

void PlayerInstance::save_entity(std::vector<std::byte>& out) {
  or_refuse(world().save(entity_, out));
}

std::optional<HostData> PlayerInstance::host_data_of(std::span<const std::byte> bytes) const {
  return HostData::read(world_.host_data_of(bytes));
}

void PlayerInstance::load(std::span<const std::byte> bytes) {
  if (remote_) {
    refuse("it follows a server, so it cannot load a state");
  }
  or_refuse(world_to_change().load(bytes));
  now_ = next_busy_tick_ = world_.now();
  if (!world_.contains(entity_)) {
    // A server's World, whose first entity has gone. A player always needs one.
    const std::vector<Entity> entities = world_.entities();
    entity_ = entities.empty() ? or_refuse(world_.spawn(compiled_->library())) : entities[0];
  }
  has_loaded_ = true;
  may_have_new_parent_ = true;
  takes_seed_ = false;
  may_be_waiting_ = true;
  rewrite(Origin::discrete_track);
  sounds_.note_load();
}

std::optional<Difference> PlayerInstance::compare(std::span<const std::byte> bytes) {
  return or_refuse(world().compare(bytes));
}

void PlayerInstance::rewrite(Origin from) {
  rewritten_ = std::min(rewritten_, from);
  is_at_rest_ = false;
}

void PlayerInstance::unbind() {
  properties_.unbind();
  pose_.unbind();
  methods_.unbind();
  rewrite(Origin::discrete_track);
}

bool PlayerInstance::show(bool shows_reset_clip, bool is_pose_due) {
  put_back(Frame::physics);
  if (is_writing_) {
    return false;
  }
  const WhileSet writing(is_writing_, true);
  const Scratch scratch;

  Sample& now = sample(scratch);
  Prefetcher::fetch(2);
  const bool has_sounds = !sounds_.is_silent() || !now.sounds().empty();
  is_at_rest_ = now.is_still();
  if (std::exchange(may_have_new_parent_, false) || remote_) {
    is_attached_ = now.parent().has_value();
  }
  if (may_be_waiting_) {
    may_be_waiting_ = std::ranges::any_of(now.controllers(), &ControllerStatus::waiting);
  }
  if (!compiled_->animated().is_empty() && (is_pose_due || is_at_rest_)) {
    show_pose(scratch);
  }
  write_properties(now, shows_reset_clip);
  if (!has_sounds) {
    sounds_.note_silence();
  }
  return has_sounds;
}

void PlayerInstance::show_properties(bool shows_reset_clip) {
  if (!is_writing_ && !is_at_rest_ && !remote_) {
    put_back(Frame::physics);
    const WhileSet writing(is_writing_, true);
    const Scratch scratch;
    write_properties(sample(scratch), shows_reset_clip);
  }
}

void PlayerInstance::write_properties(Sample& now, bool shows_reset_clip) {
  // A clip that is waiting has yet to have its turn.
  const Origin rewritten =
      std::exchange(rewritten_, may_be_waiting_ ? std::max(rewritten_, Origin::discrete_track)
                                                : Origin::continuous_track);
  const std::span<const PropertyValue> values = scene_properties(now);
  Prefetcher::fetch();
  properties_.write(values, shows_reset_clip ? Origin::reset_clip : Origin::held, rewritten);
}

void PlayerInstance::prefetch_next_player(std::span<const std::byte> player,
                                          std::span<const std::byte> node) {
  if (!prefetcher_.take_turn()) {
    return;
  }
  const auto* start = reinterpret_cast<const std::byte*>(this);
  const std::span own(start, reinterpret_cast<const std::byte*>(&methods_));
  Prefetcher::note(std::array{player, node, own});
  if (is_at_rest_) {
    Prefetcher::fetch();
    return;
  }
  Prefetcher::note(world_.working_set(entity_));
  Prefetcher::note(pose_.working_set());
  Prefetcher::note(std::array{properties_.working_set()});
  Prefetcher::fetch(2);
}

void PlayerInstance::follow_sounds() {
  const Scratch scratch;
  sounds_.follow(sample(scratch), now_, compiled_->library().tick_rate());
}

std::span<const PropertyValue> PlayerInstance::scene_properties(Sample& sample) const {
  captures_.apply_to(sample);
  return sample.properties();
}

void PlayerInstance::show_pose(const Scratch& scratch, std::optional<Frame> frame) {
  // Until a clip or a modifier moves it, the skeleton keeps the pose that the scene gave it.
  const std::span<const Clip* const> clips = scratch.sample().parts();
  const auto plays_graph = [&](const ControllerStatus& one) {
    return !one.waiting && compiled_->is_graph(one.clip);
  };
  const bool is_animated = !clips.empty() || !compiled_->animated().modified.empty() ||
                           std::ranges::any_of(scratch.sample().controllers(), plays_graph);
  if (std::exchange(is_posed_, is_animated) || is_animated) {
    const Scratch::Pose& pose = scratch.pose(compiled_->animated().rig);
    pose_.write(pose.local, pose.joints, clips, frame);
  }
}

void PlayerInstance::draw(Fixed time, bool is_pose_due, Frame frame) {
  put_back(frame);
  if (is_writing_) {
    return;
  }
  const WhileSet writing(is_writing_, true);
  const Scratch scratch;
  const bool draws_pose = is_posed_ && is_pose_due;
  drawn_[static_cast<std::size_t>(frame)] = {.properties = true, .pose = draws_pose};
  properties_.draw(scene_properties(sample(scratch, time)), frame);
  if (draws_pose) {
    show_pose(scratch, frame);
  }
}

void PlayerInstance::put_back(Frame frame) {
  Drawn& drawn = drawn_[static_cast<std::size_t>(frame)];
  if (is_writing_ || !std::exchange(drawn.properties, false)) {
    return;
  }
  const WhileSet writing(is_writing_, true);
  properties_.put_back(frame);
  if (std::exchange(drawn.pose, false)) {
    const Scratch scratch;
    sample(scratch);
    show_pose(scratch, frame);
  }
}

}  // namespace tactus::godot
