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
class FieldLister final : public StateArchive {
 public:
  static std::vector<FieldText> fields_of(const NamedState& named, const Registry& registry) {
    FieldLister lister(named.names);
    const LibraryData& library = registry.library(named.state.library);
    lister.add("library", quote(library.name));
    write_fields(lister, named.state, library);
    lister.add("controllers", lister.controller_order_);
    return std::move(lister.fields_);
  }

  std::int64_t number(StateField field, std::int64_t value, std::int64_t /*by_default*/) override {
    if (field.kind == StateField::Kind::fixed || field.kind == StateField::Kind::length) {
      add(field.name, Fixed::from_raw(value).to_string());
    } else if (field.kind != StateField::Kind::count) {
      add(field.name, std::to_string(value));
    }
    return value;
  }

  std::uint32_t item(StateField field, std::uint32_t index, const NameList& names) override {
    const std::string name = index == none ? "nothing" : quote(names.name_of(index).name);
    if (std::string& path = blocks_.back().path; path.starts_with("parameters[")) {
      // Only those that are set are listed, so a place would not say which one it is.
      path = "parameters[" + name + ']';
    } else {
      add(field.name, name);
    }
    return index;
  }

  std::uint32_t controller(StateField field, std::uint32_t name) override {
    if (field.kind == StateField::Kind::target_name) {
      add(field.name, name == none ? "nothing" : quote(names_[name]));
    } else {
      // Its fields go by its name and not its place, so that a missing one does not shift the rest.
      blocks_.back() = {std::string(names_[name]), ""};
      controller_order_ += (controller_order_.empty() ? "" : ", ") + quote(names_[name]);
    }
    return name;
  }

  void begin_block(StateField field, std::uint32_t index) override {
    const std::string place = index == none ? "" : '[' + std::to_string(index) + ']';
    blocks_.push_back({blocks_.back().controller, path_to(field.name) + place});
  }

  void end_block() override { blocks_.pop_back(); }

 private:
  struct Block {
    std::string controller;
    std::string path;
  };

  explicit FieldLister(const ControllerNames& names) : names_(names) {}

  [[nodiscard]] std::string path_to(const std::string& name) const {
    const std::string& path = blocks_.back().path;
    return path.empty() || name.starts_with('[') ? path + name : path + '.' + name;
  }

  void add(const std::string& name, std::string value) {
    fields_.push_back({blocks_.back().controller, path_to(name), std::move(value)});
  }

  const ControllerNames& names_;
  std::vector<Block> blocks_{1};
  std::string controller_order_;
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
