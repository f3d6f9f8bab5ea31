#pragma once

#include <string>
#include <vector>

#include "bind/marshal.hpp"

namespace tactus::gd {

/// A method as the engine calls it. The engine checks nothing, so this does.
struct BoundMethod {
  static constexpr std::size_t max_parameters = 8;

  std::string name;
  Signature signature;

  /// For the last parameters.
  std::vector<Variant> defaults;

  /// Both take a BoundMethod first.
  static void call(void* method, void* instance, const void* const* arguments, std::int64_t count,
                   void* result, GDExtensionCallError* error);
  static void call_typed(void* method, void* instance, const void* const* arguments, void* result);
};

}  // namespace tactus::gd
