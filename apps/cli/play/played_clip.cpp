#include "cli/play/played_clip.hpp"

#include "pack/clip_data.hpp"
#include "pack/rig_data.hpp"
#include "playback/bedrock/scope.hpp"
#include "source/input_error.hpp"

namespace tactus::apps {
namespace {

using detail::none;
using detail::or_refuse;

/// Every tick up to the one that is asked for has to be run.
constexpr Tick latest_played_tick = 1'000'000;

const detail::BedrockData& bedrock_of(const Pack& pack) {
  return *pack.rig().data().bedrock;
}

bool has_own_clock(const detail::BedrockClip& clip) {
  return clip.time_update != none || clip.start_delay != none || clip.loop_delay != none;
}

template <typename Visit>
void for_each_set(const molang::Program& program, std::span<const molang::Cell> cells,
                  Visit visit) {
  for (std::size_t slot = 0; slot < cells.size(); ++slot) {
    if (cells[slot].is_set) {
      visit(program.data().slot_names[slot], cells[slot].value);
    }
  }
}

}  // namespace

bool depends_on_history(const Pack& pack, const Clip& clip) {
  if (pack.molang() == nullptr) {
    return false;
  }
  const detail::BedrockData& bedrock = bedrock_of(pack);
  const detail::BedrockClip& own = bedrock.clips[clip.data().index];
  return clip.data().index >= bedrock.first_group || has_own_clock(own) || !own.timeline.empty() ||
         bedrock.pre_animation != none;
}

Result<const Sample*> PlayedClip::sample_at(Fixed time) {
  return detail::catch_input_error([&]() -> const Sample* {
    if (time > latest_played_tick) {
      detail::refuse("tick ", time.to_string(), " is too late: this clip has to be played from ",
                     "its start, and the limit for that is ", latest_played_tick, " ticks");
    }
    time = std::max<Fixed>(time, 0);
    if (!world_ || time < world_->now()) {
      start();
    }
    while (world_->now() < floor(time)) {
      or_refuse(world_->advance(world_->now() + 1));
      set_variables();
    }
    or_refuse(world_->sample_at(entity_, time, sample_));
    if (world_->now() == 0) {
      show_scripts_at_spawn();
    }
    return &sample_;
  });
}

void PlayedClip::start() {
  const detail::BedrockClip& own = bedrock_of(pack_).clips[clip_.data().index];
  world_ = or_refuse(World::create({.tick_rate = pack_.tick_rate()}));
  entity_ = or_refuse(world_->spawn(or_refuse(Library::create({.packs = {{pack_}}}))));
  set_variables();

  // Past its end a clip's last pose holds, unless it is a loop that keeps its own time.
  const bool loops = own.loop == LoopMode::loop && has_own_clock(own);
  const Play play{{.clip = clip_.name(), .loop = loops ? own.loop : LoopMode::hold}};
  or_refuse(world_->apply(entity_, "pose", play));
  or_refuse(world_->end_tick());
}

void PlayedClip::set_variables() {
  for_each_set(given_.program(), given_.cells(),
               [&](const std::string& name, molang::Number value) {
                 or_refuse(world_->set_variable(entity_, name, value));
               });
}

/// A World runs the scripts before anything can be set, so the first pose would ignore the values.
void PlayedClip::show_scripts_at_spawn() {
  if (std::ranges::none_of(given_.cells(), &molang::Cell::is_set)) {
    return;
  }
  const detail::BedrockData& bedrock = bedrock_of(pack_);
  std::vector<molang::Cell> cells(given_.cells().begin(), given_.cells().end());
  const std::string_view seed = name_of(molang::Builtin::random_seed);
  cells[static_cast<std::size_t>(molang::Builtin::random_seed)] = {*sample_.variable(seed), true};
  detail::Scope scope(bedrock, cells, 0);
  const auto show = [&](const std::string& name, molang::Number value) {
    or_refuse(sample_.override_variable(name, value));
  };
  scope.run(bedrock.initialize);
  scope.run(bedrock.pre_animation);
  for_each_set(given_.program(), cells, show);
  for_each_set(given_.program(), given_.cells(), show);
}

}  // namespace tactus::apps
