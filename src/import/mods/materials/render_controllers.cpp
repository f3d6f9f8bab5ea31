#include "import/mods/materials/render_controllers.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "import/mods/materials/texture_search.hpp"
#include "import/mods/names.hpp"
#include "import/mods/resting_state.hpp"
#include "math/text.hpp"

namespace tactus::detail::bedrock {
namespace {

/// Each is a whole copy of a mesh.
constexpr std::size_t most_passes = 16;

constexpr const char* choose_geometry =
    "; to choose, bake it alone with --geometry, or set the Geometry import option";

/// A star stands for any letters.
bool matches_pattern(std::string_view pattern, std::string_view name) {
  const std::size_t star = pattern.find('*');
  if (star == std::string_view::npos) {
    return pattern == name;
  }
  if (!name.starts_with(pattern.substr(0, star))) {
    return false;
  }
  name.remove_prefix(star);
  pattern.remove_prefix(star + 1);
  for (std::size_t next = pattern.find('*'); next != std::string_view::npos;
       next = pattern.find('*')) {
    const std::size_t found = name.find(pattern.substr(0, next));
    if (found == std::string_view::npos) {
      return false;
    }
    name.remove_prefix(found + next);
    pattern.remove_prefix(next + 1);
  }
  return name.ends_with(pattern);
}

bool is_plain_controller(const std::string& name) {
  const std::string lower = lower_case(name);
  return lower == "controller.render.default" || lower == "controller.render.item_default";
}

/// The "baby" of "texture.baby".
std::string short_name(const std::string& resource) {
  return resource.substr(resource.find('.') + 1);
}

/// What one of an entity's tables gives for a short name. Empty if it has none.
std::string look_up(const Json& table, const std::string& name) {
  for (const Json& member : table.members()) {
    if (lower_case(member.key()) == name) {
      return member.text();
    }
  }
  return "";
}

class PassReader {
 public:
  explicit PassReader(Assembly& assembly)
      : index_(assembly.index),
        entity_(*assembly.choice.entity),
        description_(description_of(index_.parse(entity_))),
        geometry_(assembly.choice.geometry),
        role_(geometry_.empty() ? "default"
                                : lower_case(role_of_geometry(description_, geometry_))),
        is_texture_given_(!assembly.options.texture.empty()),
        warnings_(assembly.mesh_warnings) {}

  std::vector<RenderPass> run() && {
    for (const Json& item : description_["render_controllers"].items()) {
      if (item.type() != Json::Type::object) {
        add_pass(item.text(), "1");
        continue;
      }
      for (const Json& conditional : item.members()) {
        add_pass(conditional.key(), conditional.text());
      }
    }
    const auto own = std::ranges::find_if(passes_, [&](const RenderPass& pass) {
      return geometry_.empty() || geometry_key(pass.geometry) == geometry_key(geometry_);
    });
    if (own == passes_.end()) {
      return {plain_pass()};
    }
    std::rotate(passes_.begin(), own, own + 1);
    return std::move(passes_);
  }

 private:
  void add_pass(const std::string& name, const std::string& condition) {
    warnings_.attempt("render controller " + quote(name), [&] {
      const Json controller = find_controller(name);
      if (!controller) {
        // The game has controllers of its own, most of which draw just this.
        if (!is_plain_controller(name)) {
          warnings_.add("it is not among the files, so the texture is ",
                        quote(plain_pass().textures.front()), choose_texture);
        }
        if (passes_.empty()) {
          passes_.push_back(plain_pass());
        }
        return;
      }
      const RestingState state(description_, controller["arrays"]);
      const std::vector<std::string> geometries = state.resources_in(controller["geometry"].text());
      const bool has_role = std::ranges::count(geometries, "geometry." + role_) != 0;
      if (role_ != "default" && !has_role) {
        return;
      }
      // A geometry that only this controller draws is what was asked for, whatever the condition.
      const bool is_asked_for = role_ != "default" && passes_.empty();
      if (state.evaluate(condition) == 0 && !is_asked_for) {
        refuse("it is drawn only when ", quote(condition));
      }
      if (passes_.size() == most_passes) {
        refuse("an entity has at most ", most_passes);
      }
      passes_.push_back(read_pass(controller, state));
      warn_of_variants(controller, state);
    });
  }

  /// Null if no file has it.
  [[nodiscard]] Json find_controller(const std::string& name) const {
    const std::string wanted = lower_case(name);
    if (const SourceFile* file =
            index_.find_definition(SourceFile::Kind::render_controllers, name, entity_)) {
      for (const Json& controller : index_.parse(*file)["render_controllers"].members()) {
        if (lower_case(controller.key()) == wanted) {
          return controller;
        }
      }
    }
    return {};
  }

  RenderPass read_pass(const Json& controller, const RestingState& state) {
    RenderPass pass{.geometry = choose(controller["geometry"], "geometry", state),
                    .is_unlit = controller["ignore_lighting"].flag()};
    if (pass.geometry.empty()) {
      refuse("the entity has no geometry for ", quote(controller["geometry"].text()));
    }
    for (const Json& texture : controller["textures"].items()) {
      pass.textures.push_back(choose(texture, "textures", state));
    }
    for (const Json& item : controller["materials"].items()) {
      for (const Json& rule : item.members()) {
        pass.materials.push_back({lower_case(rule.key()), choose(rule, "materials", state)});
      }
    }
    for (const Json& item : controller["part_visibility"].items()) {
      for (const Json& rule : item.members()) {
        warnings_.within("part_visibility: " + quote(rule.key()), [&] {
          pass.visibility.push_back({lower_case(rule.key()), read_molang(rule, warnings_)});
        });
      }
    }
    for (const char* field : {"color", "overlay_color", "is_hurt_color", "on_fire_color", "uv_anim",
                              "light_color_multiplier"}) {
      if (controller[field]) {
        warnings_.add("its ", quote(field), " is not drawn");
      }
    }
    return pass;
  }

  /// The options choose only for the first pass.
  void warn_of_variants(const Json& controller, const RestingState& state) {
    const bool is_first = passes_.size() == 1;
    if (!is_first || geometry_.empty()) {
      warn_if_it_varies(controller["geometry"], "geometry", state, is_first ? choose_geometry : "");
    }
    if (const auto textures = controller["textures"].items();
        !textures.empty() && (!is_first || !is_texture_given_)) {
      warn_if_it_varies(textures.front(), "textures", state, is_first ? choose_texture : "");
    }
    for (const Json& item : controller["materials"].items()) {
      for (const Json& rule : item.members()) {
        warn_if_it_varies(rule, "materials", state, "");
      }
    }
  }

  void warn_if_it_varies(const Json& expression, const std::string& table,
                         const RestingState& state, const char* advice) {
    std::set<std::string> seen{""};
    std::vector<std::string> variants;
    for (const std::string& resource : state.resources_in(expression.text())) {
      if (seen.insert(look_up(description_[table], short_name(resource))).second) {
        variants.push_back(short_name(resource));
      }
    }
    if (variants.size() > 1) {
      warnings_.add(table, ": the game switches among ", list_names(variants), ", and only ",
                    quote(choose_name(expression, table, state)), " is baked", advice);
    }
  }

  [[nodiscard]] std::string choose(const Json& expression, const std::string& table,
                                   const RestingState& state) const {
    return look_up(description_[table], choose_name(expression, table, state));
  }

  /// A resource that is named for the role, or for no damage or the like, comes first. What the
  /// expression gives may hang on a query that is never 0 in the game.
  [[nodiscard]] std::string choose_name(const Json& expression, const std::string& table,
                                        const RestingState& state) const {
    const std::vector<std::string> resources = state.resources_in(expression.text());
    auto chosen = table == "materials" ? resources.end() : named_for_role(resources);
    if (chosen == resources.end()) {
      chosen = std::ranges::find_if(
          resources, [](const std::string& name) { return name.ends_with("_none"); });
    }
    if (chosen == resources.end()) {
      chosen =
          std::ranges::find(resources, state.evaluate(expression.text()), molang::Number::of_text);
    }
    if (chosen == resources.end()) {
      chosen = resources.begin();
    }
    return resources.empty() ? "" : short_name(*chosen);
  }

  [[nodiscard]] std::vector<std::string>::const_iterator named_for_role(
      const std::vector<std::string>& resources) const {
    const auto likeness = [&](const std::string& resource) {
      const std::string name = short_name(resource);
      const bool has_role = role_ != "default" && !role_.empty() && name.find(role_) != name.npos;
      return std::tuple(name == role_, has_role && name.find("default") != name.npos, has_role,
                        name == "default");
    };
    const auto best = std::ranges::max_element(resources, {}, likeness);
    return best != resources.end() && likeness(*best) != likeness("") ? best : resources.end();
  }

  /// What is drawn where no render controller says.
  [[nodiscard]] RenderPass plain_pass() const {
    const auto usual = [&](const char* table) {
      std::vector<std::string> names;
      for (const Json& member : description_[table].members()) {
        names.push_back('.' + lower_case(member.key()));
      }
      const auto chosen = named_for_role(names);
      return names.empty() ? ""
                           : look_up(description_[table],
                                     short_name(chosen != names.end() ? *chosen : names.front()));
    };
    return {.geometry = geometry_.empty() ? usual("geometry") : geometry_,
            .textures = {usual("textures")},
            .materials = {{"*", usual("materials")}}};
  }

  const FileIndex& index_;
  const SourceFile& entity_;
  Json description_;
  std::string geometry_;
  std::string role_;
  bool is_texture_given_;
  Warnings& warnings_;
  std::vector<RenderPass> passes_;
};

}  // namespace

std::string role_of_geometry(const Json& description, const std::string& geometry) {
  std::string role;
  for (const Json& named : description["geometry"].members()) {
    if (geometry_key(named.text()) == geometry_key(geometry) &&
        (role.empty() || named.key() == "default")) {
      role = named.key();
    }
  }
  return role;
}

std::vector<RenderPass> read_render_passes(Assembly& assembly) {
  return assembly.mesh_warnings.within(assembly.choice.entity->label(),
                                       [&] { return PassReader(assembly).run(); });
}

const std::string* find_rule(const std::vector<BoneRule>& rules, const std::string& bone) {
  const std::string name = lower_case(bone);
  const auto found = std::find_if(rules.rbegin(), rules.rend(), [&](const BoneRule& rule) {
    return matches_pattern(rule.pattern, name);
  });
  return found != rules.rend() ? &found->value : nullptr;
}

}  // namespace tactus::detail::bedrock
