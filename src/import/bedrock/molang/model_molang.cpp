#include "import/bedrock/molang/model_molang.hpp"

#include <iomanip>
#include <map>
#include <set>

#include "import/bedrock/manifest.hpp"
#include "import/bedrock/molang/engine_values.hpp"
#include "import/bedrock/molang/model_queries.hpp"
#include "math/text.hpp"
#include "molang/default_table.hpp"
#include "molang/lexer.hpp"
#include "molang/parser.hpp"
#include "tactus/io/file.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail::bedrock {
namespace {

using molang::Rules;

/// The game groups operators as it did at a pack's `min_engine_version`.
Rules rules_of_manifest(const Json& manifest) {
  // A version is text only in manifests that are newer than both changes.
  const Json version = manifest["header"]["min_engine_version"];
  if (!manifest["header"] || version.type() == Json::Type::string) {
    return Rules::present;
  }
  const source::Vector parts = version.vector();
  if (parts < source::Vector{1, 18, 10}) {
    return Rules::before_1_18_10;
  }
  return parts < source::Vector{1, 18, 20} ? Rules::before_1_18_20 : Rules::present;
}

/// By the manifest.json above a file of a resource pack. Without one, they are the present rules.
Rules rules_of_pack(const std::string& file) {
  const Json manifest = manifest_above(path_of(file));
  return catch_input_error([&] { return rules_of_manifest(manifest); }).value_or(Rules::present);
}

/// Adds the brackets that make the present rules read an expression as the given ones do.
std::string regrouped(const std::string& expression, Rules rules) {
  const molang::ParseDetails old = molang::parse_in_detail(expression, rules);
  const std::vector<molang::TextRange> present = molang::parse_in_detail(expression).operations;
  if (old.error || old.operations == present) {
    return expression;
  }
  std::multimap<std::size_t, char> brackets;
  for (const auto& [begin, end] : old.operations) {
    brackets.emplace(end, ')');
    brackets.emplace(begin, '(');
  }
  std::string text;
  std::size_t copied = 0;
  for (const auto& [offset, bracket] : brackets) {
    text.append(expression, copied, offset - copied).push_back(bracket);
    copied = offset;
  }
  text.append(expression, copied);

  // The brackets may take it past a limit.
  return molang::parse(text) ? text : expression;
}

/// Every expression of a model, but for its defaults.
class ExpressionList {
 public:
  explicit ExpressionList(source::Model& model) {
    for (source::Clip& clip : model.clips) {
      add_clip(clip.bedrock);
    }
    source::Bedrock& bedrock = *model.bedrock;
    for (source::AnimationController& controller : bedrock.controllers) {
      for (source::AnimationController::State& state : controller.states) {
        add_state(state);
      }
    }
    add(bedrock.initialize);
    add(bedrock.pre_animation);
    if (bedrock.animate) {
      add_group(*bedrock.animate);
    }
  }

  std::vector<std::string*> texts;

 private:
  void add(std::string& text) {
    if (!text.empty()) {
      texts.push_back(&text);
    }
  }

  void add_keys(std::vector<source::EulerKey>& keys) {
    for (source::EulerKey& key : keys) {
      for (std::size_t axis = 0; axis < key.post.size(); ++axis) {
        add(key.pre[axis].expression);
        add(key.post[axis].expression);
      }
      add(key.strength.expression);
    }
  }

  void add_clip(source::BedrockClip& clip) {
    for (source::Bone& bone : clip.bones) {
      add_keys(bone.rotation);
      add_keys(bone.position);
      add_keys(bone.scale);
    }
    add(clip.time_update);
    add(clip.blend_weight);
    add(clip.start_delay);
    add(clip.loop_delay);
    for (std::string& script : clip.timeline) {
      add(script);
    }
  }

  void add_group(source::ClipGroup& group) {
    add(group.each_tick);
    for (source::ClipGroup::Member& member : group.members) {
      add(member.weight);
    }
  }

  void add_state(source::AnimationController::State& state) {
    add_group(state.group);
    add(state.on_entry);
    add(state.on_exit);
    for (source::AnimationController::Transition& transition : state.transitions) {
      add(transition.condition);
    }
  }
};

void regroup_all(molang::Rules rules, source::Model& model) {
  // A timeline's script runs with the event that has its text.
  for (source::Clip& clip : model.clips) {
    const std::set<std::string> scripts(clip.bedrock.timeline.begin(), clip.bedrock.timeline.end());
    for (source::Event& event : clip.events) {
      event.name = scripts.contains(event.name) ? regrouped(event.name, rules) : event.name;
    }
  }
  for (std::string* text : ExpressionList(model).texts) {
    *text = regrouped(*text, rules);
  }
}

void drop_unusable_defaults(source::Bedrock& bedrock, Warnings& warnings) {
  // Dropping one can uncover a later one of the same name.
  for (bool is_sound = false; !is_sound;) {
    const molang::DefaultTable table(bedrock.defaults);
    std::set<std::string> unusable;
    for (const auto& [index, cause] : table.faults()) {
      const std::string& name = bedrock.defaults[index].name;
      warnings.add("the default of ", quote(name), ": ", cause, "; it gives 0");
      unusable.insert(lower_case(name));
    }
    std::erase_if(bedrock.defaults, [&](const molang::Default& one) {
      return unusable.contains(lower_case(one.name));
    });
    is_sound = unusable.empty();
  }
}

/// Adds a default for each name that the model reads, and then for those that these defaults read.
void add_engine_defaults(const Json& description, source::Model& model, Warnings& warnings) {
  std::set<std::string> unique;
  for (const std::string* text : ExpressionList(model).texts) {
    unique.insert(*text);
  }
  const std::vector<molang::Default> given = model.bedrock->defaults;
  const molang::DefaultTable table(given);
  const molang::Program program =
      or_refuse(molang::Program::compile(std::vector(unique.begin(), unique.end()), given));
  const ModelQueries queries(model);
  const std::vector<molang::Default> engine = engine_defaults(description);
  const molang::DefaultTable engine_table(engine);
  std::vector<molang::Name> pending(program.names().begin(), program.names().end());
  std::set<std::string> seen;
  for (std::size_t index = 0; index < pending.size(); ++index) {
    const molang::Name name = pending[index];

    // A pack that sets a variable may mean something else by it.
    if (!seen.insert(name.text).second || name.is_assigned || table.find(name.text) != nullptr) {
      continue;
    }
    if (const std::optional<double> number = queries.value_of(name.text)) {
      model.bedrock->defaults.push_back({name.text, words(std::setprecision(12), *number)});
    } else if (const molang::DefaultTable::Entry* entry = engine_table.find(name.text)) {
      model.bedrock->defaults.push_back({name.text, engine[entry->index].expression});
      for (const std::string& read : entry->reads) {
        pending.push_back({read});
      }
    } else if (ModelQueries::is_beyond_reach(name.text)) {
      warnings.add(quote(name.text),
                   " is not worked out from the model; it reads 0 until it is set");
    }
  }
}

}  // namespace

void finish_molang(const std::optional<Located>& entity, source::Model& model, Warnings& warnings) {
  const molang::Rules rules = entity ? rules_of_pack(entity->file) : molang::Rules::present;
  if (rules != molang::Rules::present) {
    regroup_all(rules, model);
  }
  warnings.within(entity ? entity->file : "its Molang", [&] {
    drop_unusable_defaults(*model.bedrock, warnings);
    add_engine_defaults(entity ? entity->body : Json(), model, warnings);

    // A file's defaults and the game's may form a cycle only together.
    drop_unusable_defaults(*model.bedrock, warnings);
  });
}

}  // namespace tactus::detail::bedrock
