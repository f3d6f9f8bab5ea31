#include "playback/saving/difference.hpp"

#include "playback/saving/state_schema.hpp"

namespace tactus {
namespace detail {
namespace {

struct FieldText {
  std::string controller;
  std::string name;
  std::string value;
};

/// Lists a state's fields as text, with names such as "entries[1].rate".
class FieldLister {
 public:
  static constexpr bool reads = false;

  static std::vector<FieldText> fields_of(const NamedState& named, const Registry& registry) {
    FieldLister lister(named.names);
    const LibraryData& library = registry.library(named.state.library);
    lister.add("library", quote(library.name));
    StateSchema(lister, library).entity(named.state);
    return std::move(lister.fields_);
  }

  template <typename T>
  void number(const char* name, T value, T /*low*/, T /*high*/) {
    if constexpr (std::is_same_v<T, Fixed>) {
      add(name, value.to_string());
    } else {
      add(name, std::to_string(bits_of(value)));
    }
  }

  template <typename Items>
  void item(const char* name, std::uint32_t index, const Items& table) {
    add(name, index == none ? "nothing" : quote(table[index].name));
  }

  template <typename Items>
  void optional_item(const char* name, std::uint32_t index, const Items& table) {
    item(name, index, table);
  }

  /// A controller's fields go by its name, so that one that is missing does not shift the rest.
  template <typename Each>
  void list(const char* /*name*/, const ControllerList& controllers, std::size_t /*limit*/,
            Each visit) {
    std::string order;
    for (const Controller& controller : controllers) {
      visit(controller);
      order += (order.empty() ? "" : ", ") + quote(controller_);
    }
    controller_.clear();
    add("controllers", order);
  }

  template <typename Items, typename Each>
  void list(const char* name, const Items& items, std::size_t /*limit*/, Each visit) {
    each(name, items, visit);
  }

  template <typename Items, typename Each>
  void each(const char* name, const Items& items, Each visit) {
    for (std::size_t index = 0; index < items.size(); ++index) {
      group(name + ('[' + std::to_string(index) + ']'), [&] { visit(items[index]); });
    }
  }

  template <typename Each>
  void group(std::string_view name, Each visit) {
    const std::string outer = std::exchange(path_, path_to(std::string(name)));
    visit();
    path_ = outer;
  }

  template <typename Each>
  void variant(const ResolvedCommand& resolved, Each visit) {
    add("command", std::to_string(resolved.index()));
    std::visit(visit, resolved);
  }

  void controller_name(std::uint32_t index) { controller_ = names_[index]; }

  void target_name(std::uint32_t index) {
    add("controller", index == none ? "nothing" : quote(names_[index]));
  }

 private:
  explicit FieldLister(const ControllerNames& names) : names_(names) {}

  [[nodiscard]] std::string path_to(const std::string& name) const {
    return path_.empty() || name.empty() ? path_ + name : path_ + '.' + name;
  }

  void add(const std::string& name, std::string value) {
    fields_.push_back({controller_, path_to(name), std::move(value)});
  }

  const ControllerNames& names_;
  std::string controller_;
  std::string path_;
  std::vector<FieldText> fields_;
};

using FieldValues = std::map<std::pair<std::string, std::string>, std::string>;

FieldValues by_name(const std::vector<FieldText>& fields) {
  FieldValues values;
  for (const FieldText& field : fields) {
    values[{field.controller, field.name}] = field.value;
  }
  return values;
}

std::string value_in(const FieldValues& values, const FieldText& field) {
  const auto found = values.find({field.controller, field.name});
  return found == values.end() ? "absent" : found->second;
}

}  // namespace

std::optional<Difference> first_difference(const NamedState& saved, const NamedState& present,
                                           const Registry& registry) {
  const std::vector<FieldText> saved_fields = FieldLister::fields_of(saved, registry);
  const std::vector<FieldText> present_fields = FieldLister::fields_of(present, registry);
  const FieldValues saved_values = by_name(saved_fields);
  const FieldValues present_values = by_name(present_fields);
  for (std::size_t index = 0; index < std::max(saved_fields.size(), present_fields.size());
       ++index) {
    for (const auto* fields : {&saved_fields, &present_fields}) {
      const FieldText& field = (*fields)[std::min(index, fields->size() - 1)];
      Difference found{{},
                       field.controller,
                       field.name,
                       value_in(saved_values, field),
                       value_in(present_values, field)};
      if (found.saved != found.present) {
        return found;
      }
    }
  }
  return std::nullopt;
}

}  // namespace detail

std::string Difference::to_string() const {
  std::string text;
  if (entity != Entity()) {
    text += "entity " + std::to_string(entity.index) + ", ";
  }
  if (!controller.empty()) {
    text += "controller " + quote(controller) + ", ";
  }
  return text + "field " + field + ": " + saved + " as saved, and " + present + " now";
}

}  // namespace tactus
