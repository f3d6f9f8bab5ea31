#include "tactus/pose/clip_preview.hpp"

#include <algorithm>

#include "pack/clip_data.hpp"
#include "pack/rig_data.hpp"
#include "playback/bedrock/scope.hpp"

namespace tactus {
namespace {

/// The limit for a clip that has to be played.
constexpr Tick latest_played_tick = 1'000'000;

bool depends_on_history(const detail::BedrockData& bedrock, const Clip& clip) {
  const detail::BedrockClip& own = bedrock.clips[clip.data().index];
  return clip.data().index >= bedrock.first_group || own.has_own_clock() || !own.timeline.empty() ||
         bedrock.pre_animation != detail::none;
}

/// Calls set() with the name and the value of each cell that has one, until it fails.
template <typename Set>
Result<void> copy_variables(const molang::Program& program, std::span<const molang::Cell> cells,
                            Set set) {
  Result<void> done;
  for (std::size_t slot = 0; done && slot < cells.size(); ++slot) {
    if (cells[slot].is_set) {
      done = set(program.data().slot_names[slot], cells[slot].value);
    }
  }
  return done;
}

}  // namespace

ClipPreview::ClipPreview(Pack pack, Clip clip, std::optional<molang::Memory> variables,
                         SimdPath path)
    : pack_(std::move(pack)),
      clip_(std::move(clip)),
      variables_(std::move(variables)),
      poser_(pack_.rig(), path) {
  if (!variables_ && pack_.molang() != nullptr) {
    variables_.emplace(*pack_.molang());
  }
}

Result<void> ClipPreview::pose(Fixed time, ModelPose& out) {
  const Clip* own = pack_.find_clip(clip_.name());
  if (own == nullptr || &own->data() != &clip_.data()) {
    return fail("the clip is not one of the pack's");
  }
  if (pack_.molang() == nullptr || !depends_on_history(*pack_.rig().data().bedrock, clip_)) {
    const Layer layer{
        .clip = &clip_, .position = time, .variables = variables_ ? &*variables_ : nullptr};
    return poser_.pose({&layer, 1}, out);
  }
  if (&variables_->program().data() != &pack_.molang()->data()) {
    return fail("the variables are not a Memory of the pack's program");
  }
  if (time > latest_played_tick) {
    return fail("tick " + time.to_string() +
                " is too late: this clip has to be played from its start, and the limit for that "
                "is " +
                std::to_string(latest_played_tick) + " ticks");
  }
  return play_to(std::max<Fixed>(time, 0)).and_then([&] { return poser_.pose(sample_, out); });
}

Result<void> ClipPreview::start() {
  // Past its end a clip's last pose holds, unless it is a loop that keeps its own time.
  const detail::BedrockClip& own = pack_.rig().data().bedrock->clips[clip_.data().index];
  const bool loops = own.loop == LoopMode::loop && own.has_own_clock();
  const Play play{{.clip = clip_.name(), .loop = loops ? own.loop : LoopMode::hold}};
  return World::create({.tick_rate = pack_.tick_rate()})
      .and_then([&](World&& world) {
        world_ = std::move(world);
        return Library::create({.packs = {{pack_}}});
      })
      .and_then([&](const Library& library) { return world_->spawn(library); })
      .and_then([&](Entity entity) {
        entity_ = entity;
        return set_variables();
      })
      .and_then([&] { return world_->apply(entity_, "pose", play); })
      .and_then([&] { return world_->end_tick(); });
}

Result<void> ClipPreview::play_to(Fixed time) {
  Result<void> done = !world_ || time < world_->now() ? start() : Result<void>();
  while (done && world_->now() < floor(time)) {
    done = world_->advance(world_->now() + 1).and_then([&] { return set_variables(); });
  }
  return done.and_then([&] { return world_->sample_at(entity_, time, sample_); }).and_then([&] {
    return world_->now() == 0 ? run_scripts_at_spawn() : Result<void>();
  });
}

Result<void> ClipPreview::set_variables() {
  return copy_variables(variables_->program(), variables_->cells(),
                        [&](const std::string& name, molang::Number value) {
                          return world_->set_variable(entity_, name, value);
                        });
}

/// A World runs the scripts before anything can be set, so the first pose would ignore the values.
Result<void> ClipPreview::run_scripts_at_spawn() {
  const std::span<const molang::Cell> given = variables_->cells();
  if (std::ranges::none_of(given, &molang::Cell::is_set)) {
    return {};
  }
  const detail::BedrockData& bedrock = *pack_.rig().data().bedrock;
  std::vector<molang::Cell> cells(given.begin(), given.end());
  const std::string_view seed = name_of(molang::Builtin::random_seed);
  cells[static_cast<std::size_t>(molang::Builtin::random_seed)] = {*sample_.variable(seed), true};
  detail::Scope scope(bedrock, cells, 0);
  scope.run(bedrock.initialize);
  scope.run(bedrock.pre_animation);
  const auto show = [&](const std::string& name, molang::Number value) {
    return sample_.override_variable(name, value);
  };
  return copy_variables(bedrock.program, cells, show).and_then([&] {
    return copy_variables(bedrock.program, given, show);
  });
}

}  // namespace tactus
