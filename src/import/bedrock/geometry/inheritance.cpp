#include "import/bedrock/geometry/inheritance.hpp"

#include <algorithm>
#include <map>

#include "math/text.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail::bedrock {

Json InheritedJson::operator[](std::string_view name) const {
  const auto newest = std::find_if(objects.rbegin(), objects.rend(), [&](const Json& object) {
    return static_cast<bool>(object[name]);
  });
  return newest != objects.rend() ? (*newest)[name] : Json();
}

InheritedJson inheritance_of(const GeometryDefinition& geometry,
                             std::span<const GeometryDefinition> all, Warnings& warnings) {
  constexpr std::size_t most_ancestors = 32;
  InheritedJson inherited{{geometry.body}};
  for (std::string parent = geometry.parent; !parent.empty();) {
    const auto found = std::ranges::find_if(all, [&](const GeometryDefinition& one) {
      return one.name.size() == parent.size() && lower_case(one.name) == lower_case(parent);
    });
    if (found == all.end()) {
      warnings.add("it inherits from ", quote(parent), ", which is not among the files");
      break;
    }
    if (std::ranges::count(inherited.objects, found->body) != 0) {
      refuse("it inherits from itself");
    }
    if (inherited.objects.size() > most_ancestors) {
      refuse("it inherits through more than ", most_ancestors, " geometries");
    }
    inherited.objects.insert(inherited.objects.begin(), found->body);
    parent = found->parent;
  }
  return inherited;
}

std::vector<InheritedJson> merge_bones(const InheritedJson& geometry, Warnings& warnings) {
  std::vector<InheritedJson> bones;
  std::map<std::string, std::size_t> places;
  for (const Json& body : geometry.objects) {
    const std::size_t inherited = bones.size();
    std::vector<bool> is_joined(inherited);
    std::size_t number = 0;
    for (const Json& bone : body["bones"].items()) {
      warnings.attempt(words("bone ", ++number), [&] {
        if (bone.type() != Json::Type::object) {
          bone.refuse_as_not("an object");
        }
        const std::size_t place =
            places.emplace(lower_case(bone["name"].text()), bones.size()).first->second;
        if (place < inherited && !is_joined[place]) {
          is_joined[place] = true;
          bones[place].objects.push_back(bone);
        } else {
          bones.push_back({{bone}});
        }
      });
    }
  }
  return bones;
}

std::span<const Json> drawn_objects(const InheritedJson& bone) {
  std::size_t after_reset = 0;
  std::size_t after_hiding = 0;
  for (std::size_t index = 0; index < bone.objects.size(); ++index) {
    const Json& object = bone.objects[index];
    if (object["reset"].flag()) {
      after_reset = index;
    }
    if (const Json hides = object["neverRender"]) {
      after_hiding = hides.flag() ? index + 1 : 0;
    }
  }
  return std::span(bone.objects).subspan(std::max(after_reset, after_hiding));
}

}  // namespace tactus::detail::bedrock
