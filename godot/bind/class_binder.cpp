#include "bind/class_binder.hpp"

#include <deque>
#include <map>
#include <stdexcept>

#include "bind/bound_method.hpp"

namespace tactus::gd {

struct ClassRecord {
  StringName name;

  /// Its page of the editor's help, in pieces of XML. The editor knows the types, and adds this
  /// text.
  struct {
    std::string head;
    std::string methods;
    std::string members;
    std::string signals;
    std::string constants;
  } help;

  /// The engine points to these.
  std::deque<BoundMethod> methods;
  std::map<std::string, GDExtensionClassCallVirtual> overrides;
};

namespace {

std::deque<ClassRecord>& records() {
  static std::deque<ClassRecord> all;
  return all;
}

/// Owns the text that a GDExtensionPropertyInfo points to.
struct Description {
  Description(const TypeInfo& type_info, std::string_view called, const PropertyStyle& shown = {})
      : type(type_info.type),
        name(called),
        class_name(type_info.class_name),
        hint_text(shown.hint_text),
        style(shown) {}

  GDExtensionPropertyInfo info() {
    constexpr std::uint32_t nil_is_variant = 1U << 17U;
    const std::uint32_t usage = static_cast<std::uint32_t>(style.usage) |
                                (type == GDEXTENSION_VARIANT_TYPE_NIL ? nil_is_variant : 0);
    return {type, &name, &class_name, static_cast<std::uint32_t>(style.hint), &hint_text, usage};
  }

  Type type;
  StringName name;
  StringName class_name;
  String hint_text;
  PropertyStyle style;
};

std::vector<GDExtensionPropertyInfo> infos_of(std::vector<Description>& descriptions) {
  std::vector<GDExtensionPropertyInfo> infos;
  infos.reserve(descriptions.size());
  for (Description& description : descriptions) {
    infos.push_back(description.info());
  }
  return infos;
}

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char character : text) {
    if (character == '<') {
      safe += "&lt;";
    } else if (character == '>') {
      safe += "&gt;";
    } else if (character == '&') {
      safe += "&amp;";
    } else {
      safe += character;
    }
  }
  return safe;
}

std::string attribute(std::string_view name, std::string_view value) {
  return ' ' + std::string(name) + "=\"" + std::string(value) + '"';
}

std::string element(std::string_view tag, const std::string& attributes, const std::string& xml) {
  return '<' + std::string(tag) + attributes + '>' + xml + "</" + std::string(tag) + '>';
}

std::string described(std::string_view tag, std::string_view name, std::string_view help) {
  return element(tag, attribute("name", name), element("description", "", escaped(help)));
}

void notify(void* instance, std::int32_t what, GDExtensionBool /*reversed*/) {
  auto& self = *static_cast<Extension*>(instance);
  const bool is_in_call = self.is_in_call();
  self.guard(nullptr, [&] {
    if (what == Object::notification_predelete && is_in_call) {
      self.put_off_freeing();
    }
    self.on_notification(what);
  });
}

GDExtensionBool set_dynamic(void* instance, const void* name, const void* value) {
  auto& self = *static_cast<Extension*>(instance);
  bool is_set = false;
  self.guard(nullptr, [&] {
    is_set = self.set_dynamic(*static_cast<const StringName*>(name),
                              *static_cast<const Variant*>(value));
  });
  return static_cast<GDExtensionBool>(is_set);
}

GDExtensionBool get_dynamic(void* instance, const void* name, void* result) {
  auto& self = *static_cast<Extension*>(instance);
  std::optional<Variant> value;
  self.guard(nullptr, [&] { value = self.get_dynamic(*static_cast<const StringName*>(name)); });
  if (value) {
    *static_cast<Variant*>(result) = *value;
  }
  return static_cast<GDExtensionBool>(value.has_value());
}

/// The engine copies each list and frees it before it asks for another.
struct DynamicList {
  std::vector<Description> descriptions;
  std::vector<GDExtensionPropertyInfo> infos;
};
thread_local DynamicList dynamic_list;

const GDExtensionPropertyInfo* list_dynamic(void* instance, std::uint32_t* count) {
  auto& self = *static_cast<Extension*>(instance);
  self.guard(nullptr, [&] {
    for (const auto& [name, type, style] : self.list_dynamic()) {
      dynamic_list.descriptions.emplace_back(TypeInfo{type}, name.text(), style);
    }
    dynamic_list.infos = infos_of(dynamic_list.descriptions);
  });
  *count = static_cast<std::uint32_t>(dynamic_list.infos.size());
  return dynamic_list.infos.data();
}

void free_dynamic_list(void* /*instance*/, const GDExtensionPropertyInfo* /*list*/) {
  dynamic_list = {};
}

void free_instance(void* /*record*/, void* instance) {
  static_cast<Extension*>(instance)->release();
}

GDExtensionClassCallVirtual find_override(void* record, const void* name) {
  const auto& overrides = static_cast<const ClassRecord*>(record)->overrides;
  const auto found = overrides.find(static_cast<const StringName*>(name)->text());
  return found != overrides.end() ? found->second : nullptr;
}

}  // namespace

ClassBinder::ClassBinder(const char* name, const char* base, GDExtensionClassCreateInstance create,
                         const char* brief, const char* description)
    : record_(&records().emplace_back(ClassRecord{name})) {
  record_->help.head = "<class" + attribute("name", name) + attribute("inherits", base) + '>' +
                       element("brief_description", "", escaped(brief)) +
                       element("description", "", escaped(description));
  const GDExtensionClassCreationInfo2 info{.is_exposed = 1,
                                           .set_func = set_dynamic,
                                           .get_func = get_dynamic,
                                           .get_property_list_func = list_dynamic,
                                           .free_property_list_func = free_dynamic_list,
                                           .notification_func = notify,
                                           .create_instance_func = create,
                                           .free_instance_func = free_instance,
                                           .get_virtual_func = find_override,
                                           .class_userdata = record_};
  const StringName base_name(base);
  api.classdb_register_extension_class2(api.library, &record_->name, &base_name, &info);
}

void ClassBinder::add_method(const std::string& name, Signature signature,
                             const std::vector<Parameter>& parameters, const char* help) {
  if (parameters.size() != signature.parameters.size() ||
      parameters.size() > BoundMethod::max_parameters) {
    throw std::logic_error(name + "() is bound with the wrong number of parameters");
  }
  BoundMethod& method = record_->methods.emplace_back(BoundMethod{name, std::move(signature)});
  std::vector<Description> descriptions;
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    const TypeInfo& type = method.signature.parameters[index];
    descriptions.emplace_back(type, parameters[index].name);
    if (const std::optional<Variant>& value = parameters[index].default_value) {
      const bool is_typed = type.type != GDEXTENSION_VARIANT_TYPE_NIL;
      method.defaults.push_back(is_typed ? value->converted(type.type) : *value);
    }
  }
  std::vector<void*> defaults;
  defaults.reserve(method.defaults.size());
  for (Variant& value : method.defaults) {
    defaults.push_back(&value);
  }
  Description result(method.signature.result.value_or(TypeInfo()), "");
  GDExtensionPropertyInfo result_info = result.info();
  std::vector<GDExtensionPropertyInfo> infos = infos_of(descriptions);
  std::vector<GDExtensionClassMethodArgumentMetadata> metadata(infos.size());
  StringName method_name(name);
  const GDExtensionClassMethodInfo info{
      .name = &method_name,
      .method_userdata = &method,
      .call_func = BoundMethod::call,
      .ptrcall_func = BoundMethod::call_typed,
      .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT,
      .has_return_value = static_cast<GDExtensionBool>(method.signature.result.has_value()),
      .return_value_info = &result_info,
      .argument_count = static_cast<std::uint32_t>(infos.size()),
      .arguments_info = infos.data(),
      .arguments_metadata = metadata.data(),
      .default_argument_count = static_cast<std::uint32_t>(defaults.size()),
      .default_arguments = defaults.data()};
  api.classdb_register_extension_class_method(api.library, &record_->name, &info);
  record_->help.methods += described("method", name, help);
}

void ClassBinder::add_override(const char* name, GDExtensionClassCallVirtual call) {
  record_->overrides[name] = call;
}

void ClassBinder::add_property(const char* name, const Signature& getter,
                               const std::optional<Signature>& setter, const char* help,
                               const PropertyStyle& style) {
  const std::string getter_name =
      style.getter != nullptr ? style.getter : std::string("get_") + name;
  add_method(getter_name, getter, {}, help);
  std::string setter_name;
  if (setter) {
    setter_name = style.setter != nullptr ? style.setter : std::string("set_") + name;
    add_method(setter_name, *setter, {"value"}, help);
  }
  Description description(*getter.result, name, style);
  const GDExtensionPropertyInfo info = description.info();
  const StringName set(setter_name);
  const StringName get(getter_name);
  api.classdb_register_extension_class_property(api.library, &record_->name, &info, &set, &get);
  record_->help.members +=
      element("member", attribute("name", name) + attribute("type", name_of(description.type)),
              escaped(help));
}

void ClassBinder::add_signal(const char* name, const std::vector<TypeInfo>& types,
                             std::span<const char* const> parameters, const char* help) {
  std::vector<Description> descriptions;
  descriptions.reserve(types.size());
  for (std::size_t index = 0; index < types.size(); ++index) {
    descriptions.emplace_back(types[index], parameters[index]);
  }
  const std::vector<GDExtensionPropertyInfo> infos = infos_of(descriptions);
  const StringName signal_name(name);
  api.classdb_register_extension_class_signal(api.library, &record_->name, &signal_name,
                                              infos.data(), std::ssize(infos));
  record_->help.signals += described("signal", name, help);
}

void ClassBinder::constant(const char* enumeration, const char* name, std::int64_t value,
                           const char* help) {
  const StringName enum_name(enumeration);
  const StringName constant_name(name);
  api.classdb_register_extension_class_integer_constant(api.library, &record_->name, &enum_name,
                                                        &constant_name, value, 0);
  record_->help.constants +=
      element("constant", attribute("name", name) + attribute("value", std::to_string(value)),
              escaped(help));
}

void ClassBinder::group(const char* heading, const char* prefix) {
  const String heading_text(heading);
  const String prefix_text(prefix);
  api.classdb_register_extension_class_property_group(api.library, &record_->name, &heading_text,
                                                      &prefix_text);
}

void ClassBinder::publish_help() {
  for (const ClassRecord& record : records()) {
    const auto& [head, methods, members, signals, constants] = record.help;
    load_editor_help(head + element("methods", "", methods) + element("members", "", members) +
                     element("signals", "", signals) + element("constants", "", constants) +
                     "</class>");
  }
}

void ClassBinder::remove_all() {
  for (; !records().empty(); records().pop_back()) {
    api.classdb_unregister_extension_class(api.library, &records().back().name);
  }
}

}  // namespace tactus::gd
