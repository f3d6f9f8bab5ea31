#include "runtime/entity_values.hpp"
#include "runtime/handles.hpp"

using namespace tactus;
using namespace tactus::capi;

namespace {

template <typename Handle>
auto& memory_of(Handle* handle) {
  return require(handle, "the Molang").memory;
}

}  // namespace

tactus_status tactus_molang_text(const char* text, tactus_fixed* value) {
  return guard([&] {
    result(value) = molang::Number::of_text(require_text(text, "the text")).to_fixed().raw();
  });
}

tactus_status tactus_molang_create(const char* const* expressions, size_t expression_count,
                                   const tactus_molang_default* defaults, size_t default_count,
                                   tactus_molang** molang) {
  return create(molang, [&] {
    std::vector<molang::Default> converted;
    for (const auto& [name, expression] :
         require_list(defaults, default_count, "the list of defaults")) {
      converted.push_back({std::string(require_text(name, "a default's name")),
                           std::string(require_text(expression, "a default's expression"))});
    }
    const std::vector texts =
        require_texts(expressions, expression_count, "the list of expressions");
    return tactus_molang{molang::Memory(take(molang::Program::compile(texts, converted)))};
  });
}

tactus_status tactus_molang_create_for_pack(const tactus_pack* pack, tactus_molang** molang) {
  return create(molang, [&] {
    const molang::Program* program = pack_of(pack).molang();
    if (program == nullptr) {
      throw Failure{TACTUS_REFUSED, "the pack has no Molang"};
    }
    return tactus_molang{molang::Memory(*program)};
  });
}

void tactus_molang_free(tactus_molang* molang) {
  delete molang;
}

tactus_status tactus_molang_names(const tactus_molang* molang, tactus_molang_name* names,
                                  size_t* count) {
  return guard([&] {
    write_list(names, count, memory_of(molang).program().names(), [](const molang::Name& name) {
      return tactus_molang_name{text_to_c(name.text), to_c(name.is_assigned)};
    });
  });
}

tactus_status tactus_molang_set(tactus_molang* molang, const char* name, tactus_fixed value) {
  return guard([&] { take(memory_of(molang).set(require_text(name, "the name"), from_c(value))); });
}

tactus_status tactus_molang_get(const tactus_molang* molang, const char* name,
                                tactus_fixed* value) {
  return guard([&] {
    result(value) = variable_to_c(memory_of(molang).get(require_text(name, "the name")));
  });
}

tactus_status tactus_molang_evaluate(tactus_molang* molang, size_t expression,
                                     tactus_fixed* value) {
  return guard([&] {
    molang::Memory& memory = memory_of(molang);
    tactus_fixed& place = result(value);
    require_index(expression, memory.program().size(), "expression");
    place = memory.evaluate(expression).to_fixed().raw();
  });
}
