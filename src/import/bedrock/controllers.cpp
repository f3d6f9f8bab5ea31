#include "import/bedrock/controllers.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "import/bedrock/clips.hpp"
#include "import/bedrock/molang/entity_scripts.hpp"
#include "import/bedrock/molang/model_molang.hpp"
#include "import/bedrock/state_fields.hpp"
#include "import/unique_names.hpp"
#include "math/text.hpp"
#include "pack/bedrock_data.hpp"
#include "source/checks.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail::bedrock {
namespace {

using source::ClipGroup;
using State = source::AnimationController::State;

/// Of a controller or a state. Empty, with a warning, if it is too long to be part of a clip's.
std::string usable_name(const std::string& name, Warnings& warnings) {
  if (name.size() > limits::name_bytes / 4) {
    warnings.add("its name is too long, so it is given a number");
    return "";
  }
  return name;
}

/// Each state becomes a clip named "controller/state", and no two clips may have the same name.
void name_groups(source::Model& model) {
  std::vector<std::string*> names;
  names.reserve(model.clips.size());
  for (source::Clip& clip : model.clips) {
    names.push_back(&clip.name);
  }
  if (model.bedrock->animate) {
    names.push_back(&model.bedrock->animate->name);
  }
  for (source::AnimationController& controller : model.bedrock->controllers) {
    for (State& state : controller.states) {
      names.push_back(&(state.group.name = controller.name + '/' + state.name));
    }
  }
  std::vector<std::string> given(names.size());
  std::ranges::transform(names, given.begin(), [](const std::string* name) { return *name; });
  given = unique_names(given, "clip");
  for (std::size_t index = 0; index < names.size(); ++index) {
    *names[index] = given[index];
  }
}

/// Finds a full name, or else the first that ends with a short one. Keys are in lower case.
template <typename Map>
auto find_loosely(const Map& map, const std::string& name, bool may_be_short) {
  const auto ends_with_it = [&](const auto& entry) { return entry.first.ends_with('.' + name); };
  const auto found = map.find(name);
  return found == map.end() && may_be_short ? std::ranges::find_if(map, ends_with_it) : found;
}

template <typename Item>
void cut_to_limit(std::vector<Item>& items, const char* what, std::size_t limit,
                  Warnings& warnings) {
  if (items.size() > limit) {
    warnings.add(over_limit(items.size(), what, limit), ", so the rest are left out");
    items.resize(limit);
  }
}

class ControllerReader {
 public:
  ControllerReader(std::span<const Located> controllers, source::Model& model, Warnings& warnings)
      : model_(model), bedrock_(*model.bedrock), warnings_(warnings) {
    for (std::size_t clip = 0; clip < model.clips.size(); ++clip) {
      clips_.emplace(lower_case(model.clips[clip].name), clip);
    }
    for (const Located& controller : controllers) {
      sources_.emplace(lower_case(controller.body.key()), controller);
    }
  }

  void read_entity(const Json& description) {
    const Json scripts = description["scripts"];
    read_entity_scripts(scripts, bedrock_, warnings_);
    warnings_.attempt("animations", [&] {
      for (const Json& alias : description["animations"].members()) {
        warnings_.attempt(quote(alias.key()),
                          [&] { aliases_[lower_case(alias.key())] = lower_case(alias.text()); });
      }
    });
    ClipGroup animate{"animate"};
    warnings_.within("animate", [&] { add_members(scripts["animate"], animate); });

    // Older files list their controllers apart, and always run them. Some have both lists.
    ClipGroup older;
    for (const Json& item : description["animation_controllers"].items()) {
      warnings_.attempt("animation_controllers", [&] { add_older_members(item, older); });
    }
    animate.members.insert(animate.members.begin(), older.members.begin(), older.members.end());

    // Two places are kept for the clips that scale the entity and hide its parts.
    cut_to_limit(animate.members, "animations", max_members - 2, warnings_);
    if (std::optional<source::Clip> scale = read_entity_scale(scripts, model_, warnings_)) {
      animate.members.push_back({model_.clips.size()});
      model_.clips.push_back(std::move(*scale));
    }
    bedrock_.animate = std::move(animate);
  }

  /// Those that no entity uses can be run by their full names.
  void finish() {
    guesses_short_names_ = true;
    for (const auto& [name, source] : sources_) {
      if (!used_.contains(name)) {
        add_controller(source.body.key(), source);
      }
    }
    make_names_unique(bedrock_.controllers, "controller");
    name_groups(model_);
  }

 private:
  /// Takes a list of names, and of objects from name to weight.
  void add_members(const Json& list, ClipGroup& group) {
    for (const Json& item : list.items()) {
      if (item.type() == Json::Type::array) {
        warnings_.add("a list is not the name of an animation, and is left out");
        continue;
      }
      if (item.type() != Json::Type::object) {
        add_by_short_name(item.text(), "", group);
        continue;
      }
      for (const Json& weighted : item.members()) {
        const std::string weight = warnings_.within(
            quote(weighted.key()), [&] { return read_molang(weighted, warnings_); });
        add_by_short_name(weighted.key(), weight, group);
      }
    }
  }

  void add_older_members(const Json& item, ClipGroup& group) {
    for (const Json& alias : item.members()) {
      if (const std::string full_name = lower_case(alias.text()); !used_.contains(full_name)) {
        add_member(alias.key(), full_name, "", group);
      }
    }
  }

  void add_by_short_name(const std::string& name, const std::string& weight, ClipGroup& group) {
    const auto alias = aliases_.find(lower_case(name));
    const std::string full_name = alias != aliases_.end() ? alias->second : lower_case(name);
    add_member(name, full_name, weight, group);
  }

  void add_member(const std::string& name, const std::string& full_name, const std::string& weight,
                  ClipGroup& group) {
    const bool is_short = full_name == lower_case(name);
    const bool may_be_short = guesses_short_names_ && is_short;
    if (const auto clip = find_loosely(clips_, full_name, may_be_short); clip != clips_.end()) {
      group.members.push_back({clip->second, false, weight});
      return;
    }
    const auto source = find_loosely(sources_, full_name, may_be_short);
    if (source == sources_.end()) {
      if (!is_short || !is_for_another_entity(full_name)) {
        warnings_.add(quote(full_name), " is not among the files, and is left out");
      }
    } else if (std::ranges::count(open_, source->second.body) != 0) {
      warnings_.add(quote(full_name), " plays itself, and is left out");
    } else if (nested_count_ == max_nested_machines || open_.size() == deepest_machine) {
      warnings_.add(quote(full_name), " is left out, since a model nests at most ",
                    max_nested_machines, " controllers, ", deepest_machine, " deep");
    } else {
      ++nested_count_;
      if (const std::optional<std::size_t> index = add_controller(name, source->second)) {
        group.members.push_back({*index, true, weight});
      }
    }
  }

  /// Entities share controllers, and the game plays only the short names that each one defines. If
  /// the model has a clip that fits the name, the entity has more likely forgotten it.
  [[nodiscard]] bool is_for_another_entity(const std::string& short_name) const {
    return !open_.empty() && !aliases_.empty() && !aliases_.contains(short_name) &&
           find_loosely(clips_, short_name, true) == clips_.end();
  }

  /// Each use of a controller gets a copy, which comes before those that it nests.
  std::optional<std::size_t> add_controller(const std::string& name, const Located& source) {
    const std::string place = source.file + ": controller " + quote(source.body.key());
    used_.insert(lower_case(source.body.key()));
    std::vector<Json> given;
    if (!warnings_.attempt(place, [&] { given = take_states(source.body); })) {
      return std::nullopt;
    }
    const std::size_t index = bedrock_.controllers.size();
    open_.push_back(source.body);
    warnings_.within(place, [&] {
      bedrock_.controllers.push_back({usable_name(name, warnings_)});
      std::vector<State> states = read_states(given);
      bedrock_.controllers[index].states = std::move(states);
    });
    open_.pop_back();
    return index;
  }

  /// Each state becomes a clip, and so do its exit commands. The entity may add two.
  std::vector<Json> take_states(const Json& controller) {
    std::vector<Json> states = states_in_order(controller, warnings_);
    const auto has_exit = [](const Json& state) { return state.has("on_exit"); };
    const std::size_t needed = std::max<std::size_t>(states.size(), 1) +
                               static_cast<std::size_t>(std::ranges::count_if(states, has_exit));
    source::check_count(model_.clips.size() + state_clips_ + needed + 2,
                        "clips and states in its model", limits::clips);
    state_clips_ += needed;
    return states;
  }

  std::vector<State> read_states(std::span<const Json> given) {
    std::map<std::string, std::size_t> places;
    for (std::size_t place = 0; place < given.size(); ++place) {
      places.emplace(lower_case(given[place].key()), place);
    }
    std::vector<State> states;
    for (const Json& state : given) {
      warnings_.within("state " + quote(state.key()), [&] {
        State& made = states.emplace_back(read_state_fields(state, warnings_));
        made.name = usable_name(made.name, warnings_);
        add_members(state["animations"], made.group);
        cut_to_limit(made.group.members, "animations", max_members, warnings_);
        for (const Json& item : state["transitions"].items()) {
          warnings_.attempt("transitions", [&] { add_transitions(item, places, made); });
        }
        cut_to_limit(made.transitions, "transitions", limits::list_in_state, warnings_);
      });
    }
    states.resize(std::max<std::size_t>(states.size(), 1));
    make_names_unique(states, "state");
    return states;
  }

  void add_transitions(const Json& item, const std::map<std::string, std::size_t>& places,
                       State& state) {
    for (const Json& transition : item.members()) {
      warnings_.attempt("to " + quote(transition.key()), [&] {
        const auto to = places.find(lower_case(transition.key()));
        if (to == places.end()) {
          refuse("there is no such state");
        }
        if (std::string condition = read_molang(transition, warnings_); !condition.empty()) {
          state.transitions.push_back({to->second, std::move(condition)});
        }
      });
    }
  }

  source::Model& model_;
  source::Bedrock& bedrock_;
  Warnings& warnings_;

  // By name, in lower case.
  std::map<std::string, std::size_t> clips_;
  std::map<std::string, Located> sources_;
  std::map<std::string, std::string> aliases_;

  std::set<std::string> used_;

  /// Only for a controller that has no entity to say what they stand for.
  bool guesses_short_names_ = false;

  /// The controllers that are being read, outermost first.
  std::vector<Json> open_;
  std::size_t nested_count_ = 0;
  std::size_t state_clips_ = 0;
};

}  // namespace

void add_controllers(std::span<const Located> controllers, const std::optional<Located>& entity,
                     source::Model& model, Warnings& warnings) {
  ControllerReader reader(controllers, model, warnings);
  if (entity) {
    warnings.within(entity->file, [&] { reader.read_entity(entity->body); });
  }
  reader.finish();
  if (entity) {
    add_full_effect_names(entity->body, model);
  }
  finish_molang(entity, model, warnings);
}

}  // namespace tactus::detail::bedrock
