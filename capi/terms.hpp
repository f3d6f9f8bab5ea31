#pragma once

#include "handles.hpp"
#include "tactus/net/policy.hpp"

namespace tactus::capi {

static_assert(TACTUS_LINK_TIMED_OUT == static_cast<int>(LinkStatus::timed_out));

/// Those of a server or of a client. `inputs` may be null.
template <typename Options>
Options options_from(const tactus_terms* given, const tactus_input_terms* inputs) {
  const tactus_terms& terms = require(given, "the pointer to the terms");
  Options options{.tick_rate = require_choice(terms.tick_rate, INT32_MAX, "a tick rate")};
  for (const tactus_library* library :
       require_list(terms.libraries, terms.library_count, "the list of libraries")) {
    options.libraries.push_back(library_of(library));
  }
  const auto add_controllers = [&](const char* const* names, std::size_t count,
                                   Authority authority) {
    for (const char* name : require_list(names, count, "a list of controllers")) {
      options.policy.controllers.emplace(require_text(name, "a controller"), authority);
    }
  };
  add_controllers(terms.predicted_controllers, terms.predicted_count, Authority::predicted);
  add_controllers(terms.client_controllers, terms.client_count, Authority::client);
  const auto add_names = [](const char* const* names, std::size_t count, auto& set) {
    for (const char* name : require_list(names, count, "a list of inputs")) {
      set.emplace(require_text(name, "an input"));
    }
  };
  if (inputs != nullptr) {
    add_names(inputs->parameters, inputs->parameter_count, options.policy.parameters);
    add_names(inputs->predicted_inputs, inputs->predicted_count, options.policy.predicted_inputs);
  }
  return options;
}

}  // namespace tactus::capi
