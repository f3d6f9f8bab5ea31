#include "import/bedrock/controllers.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "import/bedrock/clips.hpp"
#include "import/bedrock/state_fields.hpp"
#include "import/unique_names.hpp"
#include "io/path_text.hpp"
#include "pack/bedrock_data.hpp"
#include "source/refusal.hpp"

namespace tactus::detail::bedrock {
namespace {

using source::AnimationController;
using source::Ensemble;

struct ControllerSource {
  const Document* file = nullptr;
  const Json* body = nullptr;
};

/// Finds a full name, or else the first that ends with a short one. Keys are in lower case.
template <typename Map>
auto find_loosely(const Map& map, const std::string& name, bool may_be_short) {
  const auto ends_with_it = [&](const auto& entry) { return entry.first.ends_with('.' + name); };
  const auto found = map.find(name);
  return found == map.end() && may_be_short ? std::ranges::find_if(map, ends_with_it) : found;
}

class ControllerReader {
 public:
  ControllerReader(const Shelf& shelf, source::Model& model, Warnings& warnings)
      : model_(model), bedrock_(*model.bedrock), warnings_(warnings) {
    for (std::size_t clip = 0; clip < model.clips.size(); ++clip) {
      clips_.emplace(lower_case(model.clips[clip].name), clip);
    }
    for (const Document* file : shelf.of_kind(Document::Kind::controllers)) {
      within(path_text(file->path), [&] {
        for (const Json& body : file->json["animation_controllers"].members()) {
          sources_.emplace(lower_case(body.key()), ControllerSource{file, &body});
        }
      });
    }
  }

  void read_entity(const Document& entity) {
    const Json& description = entity.description();
    const Json& scripts = description["scripts"];
    for (const Json& alias : description["animations"].members()) {
      aliases_[lower_case(alias.key())] = lower_case(alias.text());
    }
    bedrock_.initialize =
        within("initialize", [&] { return read_script(lines_of(scripts["initialize"])); });
    bedrock_.pre_animation =
        within("pre_animation", [&] { return read_script(lines_of(scripts["pre_animation"])); });

    Ensemble animate{"animate"};
    within("animate", [&] { add_members(scripts["animate"], entity, animate); });

    // Older files list their controllers apart, and always run them. Some have both lists.
    Ensemble older;
    for (const Json& item : description["animation_controllers"].items()) {
      for (const Json& alias : item.members()) {
        const auto source = sources_.find(lower_case(alias.text()));
        if (source == sources_.end() || !used_.contains(source->second.body)) {
          add_member(alias.key(), lower_case(alias.text()), "", entity, older);
        }
      }
    }
    animate.members.insert(animate.members.begin(), older.members.begin(), older.members.end());
    if (std::optional<source::Clip> scale = read_entity_scale(scripts, model_)) {
      animate.members.push_back({model_.clips.size()});
      model_.clips.push_back(std::move(*scale));
    }
    bedrock_.animate = std::move(animate);
  }

  /// Those that no entity uses can be run by their full names.
  void finish() {
    guesses_short_names_ = true;
    for (const auto& [name, source] : sources_) {
      if (!used_.contains(source.body)) {
        add_controller(source.body->key(), source);
      }
    }
    make_names_unique(bedrock_.controllers, "controller");
    name_ensembles();
  }

 private:
  void warn(const Document& file, const std::string& text) {
    if (std::string warning = path_text(file.path) + ": " + text; warned_.insert(warning).second) {
      warnings_.push_back(std::move(warning));
    }
  }

  /// Takes a list of names, and of objects from name to weight.
  void add_members(const Json& list, const Document& file, Ensemble& ensemble) {
    const auto add = [&](const std::string& name, const std::string& weight) {
      const auto alias = aliases_.find(lower_case(name));
      add_member(name, alias != aliases_.end() ? alias->second : lower_case(name), weight, file,
                 ensemble);
    };
    for (const Json& item : list.items()) {
      if (item.type() != Json::Type::object) {
        add(item.text(), "");
        continue;
      }
      for (const Json& weighted : item.members()) {
        add(weighted.key(), within(quote(weighted.key()), [&] { return read_molang(weighted); }));
      }
    }
  }

  void add_member(const std::string& name, const std::string& full_name, const std::string& weight,
                  const Document& file, Ensemble& ensemble) {
    const bool may_be_short = guesses_short_names_ && full_name == lower_case(name);
    if (const auto clip = find_loosely(clips_, full_name, may_be_short); clip != clips_.end()) {
      ensemble.members.push_back({clip->second, false, weight});
      return;
    }
    const auto source = find_loosely(sources_, full_name, may_be_short);
    if (source == sources_.end() || std::ranges::count(open_, source->second.body) != 0) {
      warn(file, quote(full_name) +
                     (source == sources_.end() ? " is not among the files" : " plays itself") +
                     ", and is left out");
      return;
    }
    if (++nested_count_ > max_nested_machines || open_.size() == deepest_machine) {
      refuse("it uses more than ", max_nested_machines, " controllers, or nests them more than ",
             deepest_machine, " deep");
    }
    ensemble.members.push_back({add_controller(name, source->second), true, weight});
  }

  /// Each use of a controller gets a copy, which comes before those that it nests.
  std::size_t add_controller(const std::string& name, const ControllerSource& source) {
    const std::size_t index = bedrock_.controllers.size();
    bedrock_.controllers.push_back({name});
    used_.insert(source.body);
    open_.push_back(source.body);
    std::vector<AnimationController::State> states =
        within(path_text(source.file->path) + ": controller " + quote(source.body->key()),
               [&] { return read_states(source); });
    open_.pop_back();
    bedrock_.controllers[index].states = std::move(states);
    return index;
  }

  std::vector<AnimationController::State> read_states(const ControllerSource& source) {
    const Json& initial = (*source.body)["initial_state"];
    std::vector<const Json*> given;
    for (const Json& state : (*source.body)["states"].members()) {
      const bool is_initial =
          lower_case(state.key()) == (initial ? lower_case(initial.text()) : "default");
      given.insert(is_initial ? given.begin() : given.end(), &state);
    }
    std::map<std::string, std::size_t> places;
    for (std::size_t place = 0; place < given.size(); ++place) {
      places.emplace(lower_case(given[place]->key()), place);
    }
    std::vector<AnimationController::State> states;
    for (const Json* state : given) {
      within("state " + quote(state->key()), [&] {
        AnimationController::State& made = states.emplace_back(read_state_fields(*state));
        add_members((*state)["animations"], *source.file, made.ensemble);
        add_transitions((*state)["transitions"], places, *source.file, made);
      });
    }
    states.resize(std::max<std::size_t>(states.size(), 1));
    make_names_unique(states, "state");
    return states;
  }

  void add_transitions(const Json& list, const std::map<std::string, std::size_t>& places,
                       const Document& file, AnimationController::State& state) {
    for (const Json& item : list.items()) {
      for (const Json& transition : item.members()) {
        const std::string label = "the transition to " + quote(transition.key());
        const std::string condition = within(label, [&] { return read_molang(transition); });
        if (const auto to = places.find(lower_case(transition.key())); to == places.end()) {
          warn(file, label + " is left out, since there is no such state");
        } else if (!condition.empty()) {
          state.transitions.push_back({to->second, condition});
        }
      }
    }
  }

  /// They become clips, and so must not take a clip's name.
  void name_ensembles() {
    std::vector<std::string*> names;
    names.reserve(model_.clips.size());
    for (source::Clip& clip : model_.clips) {
      names.push_back(&clip.name);
    }
    if (bedrock_.animate) {
      names.push_back(&bedrock_.animate->name);
    }
    for (AnimationController& controller : bedrock_.controllers) {
      for (AnimationController::State& state : controller.states) {
        names.push_back(&(state.ensemble.name = controller.name + '/' + state.name));
      }
    }
    std::vector<std::string> given(names.size());
    std::ranges::transform(names, given.begin(), [](const std::string* name) { return *name; });
    given = unique_names(given, "clip");
    for (std::size_t index = 0; index < names.size(); ++index) {
      *names[index] = given[index];
    }
  }

  source::Model& model_;
  source::Bedrock& bedrock_;
  Warnings& warnings_;
  std::set<std::string> warned_;

  // By name, in lower case.
  std::map<std::string, std::size_t> clips_;
  std::map<std::string, ControllerSource> sources_;
  std::map<std::string, std::string> aliases_;

  std::set<const Json*> used_;

  /// Only for a controller that has no entity to say what they stand for.
  bool guesses_short_names_ = false;

  /// The controllers that are being read, outermost first.
  std::vector<const Json*> open_;
  std::size_t nested_count_ = 0;
};

}  // namespace

void add_controllers(const Shelf& shelf, const Document* entity, source::Model& model,
                     Warnings& warnings) {
  ControllerReader reader(shelf, model, warnings);
  if (entity != nullptr) {
    within(path_text(entity->path), [&] { reader.read_entity(*entity); });
  }
  reader.finish();
}

}  // namespace tactus::detail::bedrock
